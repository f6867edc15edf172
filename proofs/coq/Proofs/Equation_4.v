(** Equation (4): a mean square is a squared bias plus a variance. *)
Require Import RRLA.Claims.Equation_4.
Require Import RRLA.Library.Training.Averages RRLA.Library.Witnesses.Examples.

Theorem slack_holds : slack_claim.
Proof.
  intros p ok _; rewrite (a_tight_by_input p), <- sum_add; apply sum_ext; intros; ring.
Qed.

Theorem mean_square_holds : mean_square_claim.
Proof.
  intros p ok unique; rewrite (slack_holds p ok unique).
  enough (0 <= input_law p (fun x => fit_covariance p x x)) by (unfold input_law in *; lra).
  apply (E_nonneg (input_law p)); intro; apply (variance_nonneg (fitted p)).
Qed.

Theorem one_term_holds : one_term_claim.
Proof.
  intros p ok _ z input.
  apply Rle_ge, (term_le_sum _ (fun x => (gamma p x - r0 p x) ^ 2 * pi p x)); [intros | assumption].
  apply Rmult_le_pos; [apply pow2_ge_0 | left; apply ok; assumption].
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.
