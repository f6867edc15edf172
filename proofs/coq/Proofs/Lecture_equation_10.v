(** (10): the risk of a hypothesis drawn from those held. *)
Require Import RRLA.Claims.Lecture_equation_10.
Require Import RRLA.Library.Martingales.OnlineLearning.

(** The risk of Q is the average risk. *)
Lemma risk_of_Q_is p sample : length sample = rounds p ->
  risk_of_Q p sample = f_S p sample + cumulative_loss p sample / INR (rounds p).
Proof.
  intro size; assert (length (played sample) = rounds p) as count
    by (rewrite <- size; clear size; induction sample; simpl; auto).
  unfold risk_of_Q, f_S, uniform; rewrite count.
  enough (sum (played sample) (fun '(past, _) => risk p past) / INR (rounds p) = sum (examples p)
    (fun z => D p z * (sum (played sample) (fun '(past, _) => loss p past z) / INR (rounds p))))
      by lra.
  clear; induction (played sample) as [| [past z] earlier IH]; simpl.
  - rewrite sum_zero; intros; lra.
  - rewrite Rdiv_plus_distr, IH; unfold risk, Rdiv; rewrite Rmult_comm, <- sum_scale, <- sum_add.
    apply sum_ext; intros; ring.
Qed.

Theorem confidence_holds : confidence_claim.
Proof.
  intros p ok bounded delta small eps _ _ _ _ _ margin%Rge_le.
  apply Rle_ge, (Rle_trans _ _ _ (f_is_small p bounded delta eps small margin)).
  apply (chance_le (mean (samples p)) _ _ _ (surely_histories _ _)).
  intros sample size%histories_length; rewrite !Rleb_true, (risk_of_Q_is p sample size); lra.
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
