(** Theorem 7: the average risk is little above the average loss. *)
Require Import RRLA.Claims.Lecture_theorem_7.
Require Import RRLA.Library.Martingales.OnlineLearning.

Theorem confidence_holds : confidence_claim.
Proof. intros p ok bounded delta ? eps _ _ _ _ _ ?; apply Rle_ge, f_is_small; auto; lra. Qed.

Theorem mean_holds : mean_claim.
Proof.
  intros p ok _; unfold mean_f, mean; rewrite <- (Nat.add_0_r (m _)), after_onward.
  simpl; rewrite (onward_f p); apply f_by_rounds.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists one_guess; apply one_guess_fits. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  exists one_guess; do 2 (split; [apply one_guess_fits |]).
  exists 1; split; [lra |]; exists 0.
  replace (1 / 1) with 1 by lra; rewrite ln_1; simpl.
  replace (0 / (2 * 1)) with 0 by lra; rewrite sqrt_0; lra.
Qed.
