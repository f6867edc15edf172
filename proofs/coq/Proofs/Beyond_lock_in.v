(** The speed of lock-in. *)
Require Import RRLA.Claims.Beyond_lock_in.
Require Import RRLA.Library.Walks.Conditions.
Require Import RRLA.Library.Witnesses.Examples RRLA.Library.Credits.LockInRate
  RRLA.Library.Walks.RegretBound.

Theorem wrong_at_cycle_holds : wrong_at_cycle_claim.
Proof.
  intros p ok holds signs x input h _ n t positive [->%right_advisor shrinks]%Rmin_Rgt.
  split; [has_value |]. unfold chosen; rewrite <- (chance_negb (after _ n)).
  eapply Rle_trans; [apply (failure_now (rrla p) _ n); reflexivity |].
  apply wrong_leader_rare; auto; lra.
Qed.

Theorem cycles_lost_holds : cycles_lost_claim.
Proof.
  intros p ok _ _ x input h advises g rival n s positive [[rises falls]%Rmin_Rgt safe]%Rmin_Rgt.
  rewrite Rabs_left by lra; repeat apply conj; try lra.
  apply (Rmult_le_reg_l (- mu p h x)); [lra |].
  eapply Rle_trans; [apply (turns_lost p x s g h); auto; [unfold downward_mgf in safe | intros ->];
    lra |].
  unfold further_loss; rewrite Ropp_minus_distr; right.
  change (Beyond_lock_in.largest_fall p h x) with (largest_fall p h x); field; lra.
Qed.

Theorem range_for_t_holds : range_for_t_claim.
Proof.
  intros p ok _ _ x input t positive _ [experts small]%Rmin_Rgt.
  apply rate_below_1; try assumption; intros h advises; apply Rminus_gt_0_lt.
  eapply Rlt_le_trans; [exact small | exact (minimum_le _ _ h advises)].
Qed.

Theorem range_for_s_holds : range_for_s_claim.
Proof.
  intros p ok _ _ x input g _ s positive small; apply (against_drift p x input).
  change (s * step_range p g x ^ 2 < 8 * drift p x g) in small; nra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  pose proof base_rate_below_1; pose proof base_mgf_below_1.
  split_conditions; choose_problem base; choose_index O.
  - choose_index O; choose_index (1 / 10); satisfy_minimum base.
  - choose_index 1%nat; choose_index O; choose_index (1 / 10); satisfy_minimum base.
  - choose_index (1 / 10); satisfy_minimum base.
  - choose_index O; choose_index (1 / 10); satisfy_minimum base.
Qed.
