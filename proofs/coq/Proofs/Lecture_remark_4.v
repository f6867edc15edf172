(** Remark 4: the Doob martingale of f(S) has small differences. *)
Require Import RRLA.Claims.Lecture_remark_4.
Require Import RRLA.Library.Martingales.OnlineLearning.

Lemma rounds_nonzero p : valid_learner p -> INR (rounds p) <> 0.
Proof. intros [?%INR_pos _]; lra. Qed.

Theorem martingale_holds : martingale_claim.
Proof.
  intros p ok _ past listed; rewrite <- (surprise_fair p past).
  apply sum_ext; intros; rewrite difference_is_surprise by assumption; reflexivity.
Qed.

Theorem exact_holds : exact_claim.
Proof.
  intros p ok _ past ? z ?; split;
    [apply rounds_nonzero | apply difference_is_surprise]; assumption.
Qed.

Theorem bounded_holds : bounded_claim.
Proof.
  intros p ok bounded past ? z example; split; [apply rounds_nonzero, ok |].
  pose proof (surprise_range p bounded past z example); pose proof (risk_range p bounded past).
  pose proof (Rinv_0_lt_compat _ (INR_pos _ (proj1 ok))).
  rewrite difference_is_surprise by assumption; apply abs_le; unfold Rdiv in *; nra.
Qed.

Theorem range_holds : range_claim.
Proof.
  intros p ok bounded past ? z one w other; split; [apply rounds_nonzero, ok |].
  pose proof (surprise_range p bounded past z one);
    pose proof (surprise_range p bounded past w other).
  rewrite !difference_is_surprise by assumption; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists one_guess; apply one_guess_fits. Qed.
