(** (5): each credit follows its drift in the mean, and the sign of the tolerance. The almost sure
    statements are in Measure/Equation_5.v. *)
Require Import RRLA.Claims.Equation_5.
Require Import RRLA.Library.Credits.AlmostSureLimits.

Theorem in_the_mean_holds : in_the_mean_claim.
Proof.
  intros p ok _ _ _ x input h _ n ?%INR_pos; split; [lra |]. unfold mean_credit.
  rewrite (surely_length (rrla p) n _ (fun past => / INR n * credit p past x h))
    by (intros past <-; apply Rmult_comm).
  rewrite (E_scale (after (rrla p) n)), credit_in_the_mean by assumption; unfold drift; lra.
Qed.

Theorem tolerance_holds : tolerance_claim.
Proof.
  intros p ok _ _ one_gains signs x input; split; [apply advisors_nonempty |].
  destruct (lam_signs p x one_gains signs input) as [gains others].
  apply (least_drift_positive p x input); intros h advises.
  destruct (Nat.eq_dec h (h_of p x)) as [-> | ?%(others h advises)]; lra.
Qed.

(** ** The witness has γ = 0, so that a = 0 and (5) never holds *)

Notation witness := tolerance_witness.

Lemma refuted_by_no_tolerance (printed : Prop) : (least_drift witness 0 = 0 -> ~ printed) ->
  valid witness /\ reward_signs witness /\ unique_best witness /\ hypothesis_H1 witness
  /\ past_T0 a_tight witness /\ no_ties witness /\ ~ printed.
Proof. on_fractions witness; intro fails; meets_all; apply fails; compare. Qed.

Theorem tolerance_refuted : tolerance_refutation.
Proof.
  apply refuted_by_no_tolerance; intros none printed.
  exact (Rgt_not_eq _ _ (proj2 (printed O (or_introl eq_refl))) none).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.
