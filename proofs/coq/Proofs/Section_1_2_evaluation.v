(** Section 1.2: given f̂, the evaluation error is an average of independent losses. *)
Require Import RRLA.Claims.Section_1_2_evaluation.
Require Import RRLA.Library.Training.Losses RRLA.Library.Witnesses.Examples.

Lemma evaluation_error_is p {ok : valid p} : evaluation_error p = fitted p (tau_L p).
Proof. apply (E_ext (fitted p)); intro f; apply (mean_of_average (point p)), ok. Qed.

Theorem unbiased_holds : unbiased_claim.
Proof. intros p ok _; rewrite (evaluation_error_is p); symmetry; apply (true_error_is_mean p). Qed.

Theorem detects_holds : detects_claim.
Proof.
  intros p ok _; rewrite (evaluation_error_is p); apply Rle_ge, (training_error_optimistic p).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base; apply signs_give_loss; assumption. Qed.
