(** Remark 2.2: each term of a credit's change has an indicator that is 0. *)
Require Import RRLA.Claims.Remark_2_2.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Definitions.Preliminaries.
Require Import RRLA.Library.Training.WellDefined RRLA.Library.Witnesses.Examples.

Lemma credit_change_is p past x h o :
  credit_change p past x h o = most_credible p past x h * gain p x h o.
Proof. unfold credit_change, most_credible, leads, advisor; cbn [credit]; ring. Qed.

Lemma unseen_gains_nothing p x h o : unseen x o = true -> gain p x h o = 0.
Proof.
  unfold unseen, gain; rewrite forallb_forall; intro absent; rewrite sum_zero; [lra |].
  intros w other%absent%negb_true_iff; unfold earned; rewrite other; simpl; lra.
Qed.

Theorem not_seen_holds : not_seen_claim.
Proof.
  intros p ok x _ h _ past; rewrite <- (E_const (rrla p past) 0); apply (E_ext (rrla p past)).
  intro o; rewrite credit_change_is.
  destruct (unseen x o) eqn:absent; [rewrite unseen_gains_nothing by assumption |]; simpl; ring.
Qed.

Theorem not_leading_holds : not_leading_claim.
Proof.
  intros p ok x _ h _ past behind; rewrite <- (E_const (rrla p past) 0).
  apply (E_ext (rrla p past)); intro o; rewrite credit_change_is, behind; ring.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  exists base; split; [apply base_meets |]; do 2 (exists O; split; [member |]); exists [].
  unfold most_credible, leads, advisor, leader, maximisers; cbn.
  rewrite Rmax_left, !(proj2 (Rleb_true _ _)) by lra; reflexivity.
Qed.
