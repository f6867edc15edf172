(** Section 1.2: the answer that is best at each input makes the best predictor. *)
Require Import RRLA.Claims.Section_1_2_optimal_predictor.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Training.Losses RRLA.Library.Witnesses.Examples.

Theorem conditioning_holds : conditioning_claim.
Proof.
  intros p ok _ f total; unfold tau_L; rewrite (point_by_input p); apply sum_ext; intros x input.
  unfold loss_at; rewrite sum_says by assumption; f_equal; apply sum_ext; intros; apply Rmult_comm.
Qed.

Lemma least_at_each_input p f : is_function p f ->
  forall x, In x (inputs p) -> least_loss_at p x <= loss_at p f x.
Proof.
  intros; unfold loss_at; rewrite sum_says by assumption.
  apply (minimum_le _ (answer_loss p x)), function_answers; assumption.
Qed.

Theorem optimum_holds : optimum_claim.
Proof.
  intros p ok loss f total _ defined optimal; split; [assumption |].
  rewrite conditioning_holds by assumption; symmetry.
  apply (input_means_compared p _ _ (least_at_each_input p f total)), optimal.
Qed.

Theorem none_better_holds : none_better_claim.
Proof.
  intros p ok loss f total; split; [intros x _; apply (labels_nonempty p) |].
  rewrite conditioning_holds by assumption.
  apply Rle_ge, (input_mean_le p), least_at_each_input, total.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base; apply signs_give_loss; assumption. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  destruct base_meets as (? & ? & _); exists base; split; [assumption |].
  split; [apply signs_give_loss; assumption |]; exists [O].
  split; [split; [reflexivity | intros ? [<- | []]; member] | on_fractions base; satisfy].
Qed.
