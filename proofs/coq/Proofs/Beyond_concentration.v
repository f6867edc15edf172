(** Concentration of the credits. *)
Require Import RRLA.Claims.Beyond_concentration.
Require Import RRLA.Library.Walks.Conditions.
Require Import RRLA.Library.Witnesses.Examples RRLA.Library.Credits.TailBounds.

Theorem upper_tail_holds : upper_tail_claim.
Proof.
  intros p ok x input h _ n late a varies; split; [nra |].
  exact (upper_tail p x h _ n a (step_light p x input h) late).
Qed.

Theorem expert_upper_tail_holds : expert_upper_tail_claim.
Proof.
  intros p ok x input h _ n late a [expert varies]%Rmin_Rgt; split; [nra |].
  assert (other : h <> O) by (intros ->; cbn in expert; lra). pose proof (INR_pos _ (V_pos p ok)).
  eapply Rle_trans; [exact (upper_tail p x h _ n a (expert_step_light p x input h other) late) |].
  change (Beyond_concentration.step_range p h x) with (step_range p h x) in *.
  apply exp_le; right; unfold mu, drift; field; lra.
Qed.

Theorem lower_tail_holds : lower_tail_claim.
Proof.
  intros p ok holds signs x input h _ n late%INR_pos d l t positive.
  intros [[->%right_advisor varies]%Rmin_Rgt shrinks]%Rmin_Rgt.
  split; [has_value | split; [apply Rgt_not_eq, Rmult_lt_0_compat; nra |]].
  eapply Rle_trans; [apply (lower_tail p x input _ n l); left; apply right_rises; assumption |].
  apply Rplus_le_compat_r, wrong_leader_rare; auto; lra.
Qed.

Theorem wrong_lower_tail_holds : wrong_lower_tail_claim.
Proof.
  intros p ok holds signs x input h _ n _ d l t positive [[wrong deep]%Rmin_Rgt shrinks]%Rmin_Rgt.
  split; [has_value |]. eapply Rle_trans; [apply (lower_tail_beside p x (h_of p x) h n l) |].
  - intros ->; unfold is_right in wrong; rewrite Nat.eqb_refl in wrong; simpl in wrong; lra.
  - change (- INR n * d - INR l * largest_fall p h x > 0) in deep; lra.
  - apply wrong_leader_rare; auto; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  pose proof base_rate_below_1; split_conditions; [satisfy_with base .. | |].
  - choose_problem base; choose_index O; choose_index O; choose_index (1 / 10).
    satisfy_minimum base.
  - choose_problem base; choose_index O; choose_index 1%nat; choose_index 1%nat.
    exists (-1), O; choose_index (1 / 10); satisfy_minimum base.
Qed.
