(** Section 1.2: the error rate is least just where each answer is a mode. *)
Require Import RRLA.Claims.Section_1_2_map.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Training.Losses RRLA.Library.Witnesses.Examples.

Theorem by_input_holds : by_input_claim.
Proof.
  intros p ok f total; unfold error_rate; rewrite (chance_negb (point p)); f_equal.
  unfold chance; rewrite (point_by_input p); apply sum_ext; intros x _.
  f_equal; apply sum_ext; intros; apply Rmult_comm.
Qed.

Lemma mode_at_each_input p f : is_function p f ->
  forall x, In x (inputs p) -> accuracy p f x <= mode p x.
Proof.
  intros; unfold accuracy; rewrite sum_says by assumption.
  apply (maximum_ge _ (fun u => p_given p u x)), function_answers; assumption.
Qed.

Theorem at_modes_holds : at_modes_claim.
Proof.
  intros p ok f total _ defined modes; split; [assumption |].
  rewrite by_input_holds by assumption; f_equal.
  apply (input_means_compared p _ _ (mode_at_each_input p f total)), modes.
Qed.

Theorem elsewhere_holds : elsewhere_claim.
Proof.
  intros p ok f total _ defined other; split; [assumption |].
  rewrite by_input_holds by assumption; apply Rplus_lt_compat_l, Ropp_lt_contravar.
  apply (input_means_compared p _ _ (mode_at_each_input p f total)), other.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  split; exists base; (split; [apply base_meets |]); [exists [O] | exists [1%nat]].
  all: split; [split; [reflexivity | intros ? [<- | []]; member] | on_fractions base; satisfy].
Qed.
