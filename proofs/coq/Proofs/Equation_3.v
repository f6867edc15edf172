(** Equation (3): rates in mean square. The limits are in Measure/Equation_3.v. *)
Require Import RRLA.Claims.Equation_3.
Require Import RRLA.Definitions.Preliminaries.
Require Import RRLA.Library.Training.Averages
  RRLA.Library.Witnesses.Examples.

Theorem rate_for_one_holds : rate_for_one_claim.
Proof.
  intros p ok f _; split; [apply Rgt_not_eq, INR_pos, ok |].
  apply (variance_of_average (point p)), ok.
Qed.

Theorem rate_for_all_holds : rate_for_all_claim.
Proof.
  intros p ok; unfold square_error; rewrite <- (E_sum (iid (point p) (T p)) (class p)).
  apply (E_le (iid _ _)); intro s; unfold Gamma_error.
  destruct (maximum_attained _ (fun f => Rabs (Gamma_T p s f - Gamma p f)) (class_nonempty p ok))
    as (f & member & ->).
  rewrite pow2_abs; apply (term_le_sum _ (fun f => (Gamma_T p s f - Gamma p f) ^ 2));
    auto using pow2_ge_0.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.
