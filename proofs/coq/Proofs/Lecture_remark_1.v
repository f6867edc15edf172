(** Remark 1: the first i - 1 examples fix the risk of round i. *)
Require Import RRLA.Claims.Lecture_remark_1.
Require Import RRLA.Library.Martingales.OnlineLearning.

Theorem fixed_holds : fixed_claim.
Proof.
  intros p ok i ?%in_seq k ?%in_seq enough.
  assert (i <= S k)%nat by (apply INR_le; rewrite S_INR; lra).
  apply (never_changes p); [lia |]; intros sample other same ? ?; unfold risk_in.
  rewrite <- (earliest_twice (i - 1) k other), same, earliest_twice by lia; reflexivity.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists one_guess; apply one_guess_fits. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  exists one_guess; split; [apply one_guess_fits |].
  exists 1%nat; split; [simpl; auto |]; exists 1%nat; simpl; split; [auto | lra].
Qed.
