(** Remark 4.7: when τ is close to 1. *)
Require Import RRLA.Claims.Remark_4_7.
Require Import RRLA.Library.Training.SignCondition RRLA.Library.Performance.MinimumRewardBound.
Require Import RRLA.Library.Training.ModifiedRewards RRLA.Library.Witnesses.Examples.

Lemma signs_for_large_T p {ok : valid p} : unique_best p -> hypothesis_H1 p ->
  exists first, forall t, (first <= t)%nat -> valid (with_T p t) /\ sign_condition (with_T p t).
Proof.
  intros unique one_gains.
  destruct (hoeffding_T0_exists p ok unique one_gains) as (first & ? & crossing & early & close).
  exists first; intros t ?;
    assert (sized : valid (with_T p t)) by (apply valid_with_T; [assumption | lia]).
  split; [exact sized |]; apply (hoeffding_gives_signs _ sized).
  exists crossing; split; [simpl in *; lia | exact close].
Qed.

Theorem large_T_holds : large_T_claim.
Proof.
  intros p ok _ unique one_gains;
    destruct (signs_for_large_T p unique one_gains) as (first & large).
  pose proof (mean_r_pos p one_gains) as positive.
  enough (Un_cv (fun t => tau (with_T p t)) 1) as [found value]%converges_to.
  { refine (conj (conj found _) value); exists first; intros t [sized signs]%large.
    exact (proj1 (tau_as_loss (with_T p t) unique one_gains signs)). }
  pose (root t := sqrt (a_hoeffding (with_T p t) * share_of_D0 p)).
  apply (tends_within _ _ (fun t => / input_law p (r p) * root t) first).
  - intros t [sized signs]%large; rewrite Rabs_minus_sym, Rmult_comm.
    apply (tau_near_1 (with_T p t) unique one_gains signs); [| exact (conj positive (Rle_refl _))].
    apply (loss_by_error (with_T p t)); eapply Rle_trans;
      [apply (a_tight_le_proof (with_T p t)) | apply (a_proof_le_hoeffding (with_T p t))].
  - apply tends_scale; rewrite <- sqrt_0; apply (continuity_seq sqrt);
      [apply continuity_pt_sqrt; lra |].
    rewrite <- (Rmult_0_l (share_of_D0 p)).
    apply CV_mult; [exact (a_hoeffding_vanishes p unique) | apply tends_const].
Qed.

(** The remark's bound is the corollary's, with its witness. *)
Theorem second_bound_holds : second_bound_claim.
Proof. intros p ok _; exact (second_bound_for_tau p). Qed.
Theorem long_run_second_bound_holds : long_run_second_bound_claim.
Proof. intros p ok _; exact (second_bound_for_long_run p). Qed.
Theorem second_bound_refuted : second_bound_refutation.
Proof. exact (refutes_second_bound _ fails_for_tau). Qed.
Theorem long_run_second_bound_refuted : long_run_second_bound_refutation.
Proof. exact (refutes_second_bound _ fails_for_long_run). Qed.
Theorem hypotheses_hold : hypotheses_claim.
Proof. exact second_bound_applies. Qed.

Theorem near_by_error_holds : near_by_error_claim.
Proof.
  intros p ok _ unique one_gains signs; pose proof (mean_r_pos p one_gains) as positive.
  refine (conj (proj1 (tau_as_loss p unique one_gains signs))
    (conj (under_root_nonneg p _ (Rle_refl _)) (conj (Rgt_not_eq _ _ positive) _))).
  exact (tau_near_1 p unique one_gains signs _ _ (loss_by_error p _ (Rle_refl _))
    (conj positive (Rle_refl _))).
Qed.

Theorem near_by_share_holds : near_by_share_claim.
Proof.
  intros p ok _ unique one_gains signs; pose proof (mean_r_pos p one_gains) as positive.
  refine (conj (proj1 (tau_as_loss p unique one_gains signs)) (conj (Rgt_not_eq _ _ positive) _)).
  exact (tau_near_1 p unique one_gains signs _ _ (loss_by_share p one_gains signs)
    (conj positive (Rle_refl _))).
Qed.

(** ** A or B is large *)

Lemma larger_term_range p {ok : valid p} : hypothesis_H1 p -> D0_splits p ->
  0 < Rmax (least_on_D0 p * share_of_D0 p) (least_off_D0 p * (1 - share_of_D0 p))
    <= input_law p (r p).
Proof.
  intros one_gains splits; pose proof (least_mean_pos p one_gains splits).
  pose proof (least_mean_le p); pose proof (share_of_D0_range p); destruct splits as [on off].
  apply (least_r_pos p one_gains) in on, off; try apply incl_filter.
  fold (least_on_D0 p) in on; fold (least_off_D0 p) in off.
  unfold Rmax; destruct Rle_dec; nra.
Qed.

Theorem large_A_or_B_holds : large_A_or_B_claim.
Proof.
  intros p ok _ unique one_gains signs splits a admissible%Rge_le.
  pose proof (larger_term_range p one_gains splits) as range; destruct splits as [on off].
  refine (conj (proj1 (tau_as_loss p unique one_gains signs))
    (conj (under_root_nonneg p a admissible) (conj on (conj off (conj _ _))))).
  - exact (Rgt_not_eq _ _ (proj1 range)).
  - exact (tau_near_1 p unique one_gains signs _ _ (loss_by_error p a admissible) range).
Qed.

(** ** A change of units *)

Theorem scales_rewards_holds : scales_rewards_claim.
Proof. intros p ok _ _ _ x _ c positive; apply (r_scaled p c positive). Qed.

Theorem scale_invariant_holds : scale_invariant_claim.
Proof.
  intros p ok _ unique one_gains signs c positive; unfold scaled_tau, scaled_tau_exists.
  pose proof (valid_with_rewards p _ ok : valid (scaled p c)) as scaled_ok.
  destruct (scaled_hypotheses p c positive unique one_gains signs) as (unique' & gains' & signs').
  destruct (tau_value p unique one_gains signs) as [found ->].
  destruct (tau_value (scaled p c) unique' gains' signs') as [found' ->].
  do 2 (split; [assumption |]); change (input_law (scaled p c)) with (input_law p).
  rewrite (E_scaled (input_law p) (r (scaled p c)) c (r p) (r_scaled p c positive)).
  rewrite (E_scaled (input_law p) _ c (fun x => lam_h p (h_of p x) x))
    by (intro; rewrite (h_of_scaled p c positive); apply (lam_scaled p c positive)).
  pose proof (mean_r_pos p one_gains); field; lra.
Qed.

(** With the base problem's rewards multiplied by 10⁶, τ is still 3/4. *)
Theorem large_rewards_refuted : large_rewards_refutation.
Proof.
  destruct base_meets as (ok & signed & unique & one_gains & signs & _).
  hnf; change large_rewards_witness with base; repeat (split; [assumption |]); intro printed.
  destruct (printed 1000000) as (_ & _ & bound); [lra |].
  destruct (scale_invariant_holds base ok signed unique one_gains signs 1000000) as (_ & _ & same);
    [lra |].
  assert (value : tau base = 3 / 4).
  { rewrite (proj2 (tau_value base unique one_gains signs)); clear; on_fractions base; compare. }
  rewrite same, value in bound; apply abs_le in bound; lra.
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  destruct second_bound_applies as (p & meets); exists p.
  repeat (split; [apply meets |]); eexists; apply Rge_refl.
Qed.
