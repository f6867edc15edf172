(** Remark 1.1: from a loss to a reward, and back. *)
Require Import RRLA.Claims.Remark_1_1.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Training.Losses RRLA.Library.Witnesses.Examples.

Lemma in_mistakes p x u y : In (x, (u, y)) (mistakes p) <->
  In x (inputs p) /\ In u (labels p) /\ In y (labels p) /\ u <> y.
Proof. unfold mistakes; rewrite filter_In, !in_prod_iff, negb_true_iff, Nat.eqb_neq; tauto. Qed.

(** There are finitely many mistakes, so one of them costs least. *)
Lemma offset_suits p : is_loss p ->
  0 < loss_offset p /\ forall x u y, In (x, (u, y)) (mistakes p) -> loss_offset p < L p x u y.
Proof.
  intro loss; pose proof (in_mistakes p) as listed; unfold loss_offset.
  destruct (mistakes p) as [| first rest]; [split; [lra | contradiction] |].
  set (cost := fun '(x, (u, y)) => L p x u y).
  assert (positive : 0 < minimum (first :: rest) cost).
  { destruct (minimum_attained (first :: rest) cost) as ((x & u & y) & mistake%listed & ->);
      [discriminate |].
    destruct (loss x u y) as [[| zero] right]; try tauto. symmetry in zero; tauto. }
  split; [lra |]. intros x u y least%(minimum_le _ cost); change (cost _) with (L p x u y) in least.
  lra.
Qed.

Theorem to_reward_holds : to_reward_claim.
Proof.
  intros p _ [positive below]%offset_suits x ? u ? y ?; unfold same_label.
  destruct (Nat.eqb_spec u y) as [-> |]; simpl; [unfold L; lra |].
  enough (loss_offset p < L p x u y) by lra. apply below, in_mistakes; auto.
Qed.

Theorem ranks_as_loss_holds : ranks_as_loss_claim.
Proof.
  intros p ok _ f _; unfold offset_reward; rewrite (E_sub (point p)), (E_const (point p)).
  reflexivity.
Qed.

Theorem to_loss_holds : to_loss_claim.
Proof.
  intros p _ signs x ? u ? y ? differ; apply wrong_answer_loses; try assumption.
  intros ->; unfold same_label in differ; rewrite Nat.eqb_refl in differ; simpl in differ; lra.
Qed.

Theorem ranks_as_reward_holds : ranks_as_reward_claim.
Proof.
  intros p ok _ [| h] _ f _ model; [| cbn in model; lra].
  rewrite (tau_by_score p), (point_by_input p); reflexivity.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base; apply signs_give_loss; assumption. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
