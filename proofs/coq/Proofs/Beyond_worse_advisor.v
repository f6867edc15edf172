(** Locking onto a worse advisor. *)
Require Import RRLA.Claims.Beyond_worse_advisor.
Require Import RRLA.Library.Walks.Conditions.
Require Import RRLA.Library.Witnesses.Computation RRLA.Library.Walks.UnitSteps
  RRLA.Library.Walks.RegretBound.
Require Import RRLA.Library.Walks.LeaderChange.

Lemma some_rise p {ok : valid p} x : In x (inputs p) ->
  maximum (advisors p) (fun g => mu p g x) > 0 -> exists g, In g (advisors p) /\ 0 < lam_h p g x.
Proof.
  intro input; pose proof (pi_pos p ok x input).
  destruct (maximum_attained _ (fun g => mu p g x) (advisors_nonempty p)) as (g & ? & ->).
  exists g; unfold mu in *; split; [assumption | nra].
Qed.

(** Where there is an expert and no drift is 0, some t > 0 makes κ < 1. *)
Section NoneFair.
Context p {ok : valid p} x (input : In x (inputs p)) (experts : INR (expert_count p) > 0).
Context (none_fair : minimum (advisors p) (fun h => Rabs (mu p h x)) > 0).

Lemma scale_pos : 0 < INR (expert_count p) * R_max p ^ 2.
Proof.
  apply Rmult_lt_0_compat, pow_lt; [assumption |].
  eapply Rlt_le_trans, Rle_trans; [exact none_fair | apply minimum_le, model_advises |].
  change (Rabs (drift p x 0) <= R_max p); unfold drift; rewrite <- (mean_gain p) by assumption.
  apply abs_le, (E_between _ _ _ _ _ (surely_cycle p [])); intros o real.
  apply abs_le, (gain_bounded p); auto using model_advises.
Qed.

Lemma safe_tilt_has_value : safe_tilt_exists p x.
Proof. split; [has_value | apply Rgt_not_eq, scale_pos]. Qed.
Lemma safe_tilt_pos : 0 < safe_tilt p x.
Proof. exact (Rdiv_lt_0_compat _ _ none_fair scale_pos). Qed.

Lemma safe_tilt_shrinks t : 0 < t <= safe_tilt p x -> settling_rate p t x < 1.
Proof.
  intros [positive small]; apply rate_below_1; try assumption; intros h advises.
  apply (Rmult_le_compat_r _ _ _ (Rlt_le _ _ scale_pos)) in small.
  unfold safe_tilt, Rdiv in small;
    rewrite Rmult_assoc, Rinv_l in small by apply Rgt_not_eq, scale_pos.
  pose proof (minimum_le _ (fun h => Rabs (mu p h x)) h advises : _ <= Rabs (drift p x h)).
  eapply Rle_lt_trans; [apply Rmult_le_compat_l, (step_range_bounded p x h advises) | lra].
  apply Rmult_le_pos; lra.
Qed.
End NoneFair.

Theorem range_not_empty_holds : range_not_empty_claim.
Proof.
  intros p ok _ x input _ [experts none_fair]%Rmin_Rgt.
  split; [apply safe_tilt_has_value | apply safe_tilt_pos]; assumption.
Qed.

Theorem range_for_t_holds : range_for_t_claim.
Proof.
  intros p ok _ x input t positive [_ defined] small.
  assert (experts : INR (expert_count p) > 0).
  { destruct (pos_INR (expert_count p)) as [| none]; [assumption |].
    rewrite <- none in defined; lra. }
  apply safe_tilt_shrinks; auto; apply Rnot_le_gt; intro none.
  assert (0 < / (INR (expert_count p) * R_max p ^ 2)) by (apply Rinv_0_lt_compat; nra).
  unfold safe_tilt, Rdiv in small; nra.
Qed.

Theorem dips_least_holds : dips_least_claim.
Proof.
  intros p ok _ x input h _ n t positive _ [rises%(some_rise p x input) shrinks]%Rmin_Rgt.
  split; [has_value |]; rewrite (chosen_leading p).
  apply (leading_near_wins p x t positive ltac:(lra) rises h n (c0 p x) (fun _ => n));
    [| reflexivity].
  exact (packed_below_top p x [] (Forall_nil _)).
Qed.

Theorem unit_steps_holds : unit_steps_claim.
Proof.
  intros p ok _ unit x input h advises n t positive _.
  intros [rises%(some_rise p x input) shrinks]%Rmin_Rgt.
  split; [| split; [has_value | apply chosen_near_closed_form; auto; lra]].
  apply Rminus_eq_contra, Rgt_not_eq; eapply odds_all_below_1; eassumption.
Qed.

Lemma first_leads p h x : first_leader p h x > 0 -> leads p x h [] = true.
Proof. unfold first_leader; destruct leads; simpl; [auto | lra]. Qed.

Theorem first_leader_at_cycle_holds : first_leader_at_cycle_claim.
Proof.
  intros p ok _ x input h _ n [first%first_leads rises]%Rmin_Rgt.
  pose proof (drift_range p x input h); change (0 < drift p x h) in rises; split; [lra |].
  pose proof (first_leader_stays p x h n n input first rises) as stays.
  pose proof (failure_now (rrla p) (leads p x h) n n (le_n n)) as now.
  rewrite (chance_negb (after _ n)) in now; unfold chosen, mu, drift in *; lra.
Qed.

Theorem head_start_at_cycle_holds : head_start_at_cycle_claim.
Proof.
  intros p ok _ x _ h _ g rival n s positive [ahead safe]%Rmin_Rgt; unfold downward_mgf in safe.
  eapply Rle_trans; [| apply (shut_out p x s g h) with (N := n); auto; lra].
  eapply Rle_trans; [| apply (failure_now (rrla p)), Nat.le_0_l].
  apply (chance_mono (after _ n)); intro past; rewrite negb_involutive; auto.
Qed.

(** Rewards of ±1, and an expert who always gives the likelier label. Its λ is 3/4, and that of
    the model, which is fitted to one point, is 9/16. The model has the given head start. *)
Notation two_good start := (tabulated 1 1 keep_first [[7; 1]]%Z [[0]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z [[start; 0]]%Z 1).
Definition level := two_good 0%Z.
Definition model_ahead := two_good 1%Z.

Lemma model_leads_first : advisor model_ahead [] 0 = O.
Proof.
  apply leader_is; [left; reflexivity |].
  intros g [<- | [<- | []]]; cbn; split; lra || lia || (intro; exfalso; lra).
Qed.

Lemma model_ahead_meets :
  valid model_ahead /\ some_good_advisor model_ahead /\ worse_leads_first model_ahead.
Proof.
  split; [on_fractions model_ahead; meets |].
  split; [exists O, O; on_fractions model_ahead; satisfy |].
  intros x [<- | []]; rewrite model_leads_first; on_fractions model_ahead; satisfy.
Qed.

Lemma level_meets : valid level /\ some_good_advisor level /\ unit_steps level.
Proof.
  split; [on_fractions level; meets |].
  split; [exists O, O; on_fractions level; satisfy |].
  split; [reflexivity |]; intros x h [<- | []] [<- | [<- | []]].
  all: split; [reflexivity | intros u y [<- | [<- | []]] [<- | [<- | []]]].
  all: cbn; unfold Rabs; destruct Rcase_abs; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. split; eexists; [exact model_ahead_meets | exact level_meets]. Qed.

(** Both advisors always give the likelier label. *)
Definition twins := tabulated 1 1 keep_first [[7; 1]]%Z [[0]]%nat [[0]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z [[0; 0]]%Z 1.

Lemma twins_can_fall g : In g (advisors twins) -> 0 < mean_fall twins g 0.
Proof.
  assert (only_fit : forall s F, fit_to twins s F = F [O]).
  { intros; unfold fit_to, maximisers; cbn [class twins tabulated maximum filter].
    rewrite (proj2 (Rleb_true _ _)) by lra; unfold uniform; simpl; lra. }
  unfold mean_fall, cycle_with; cbn [iid after T V twins tabulated point inputs labels].
  unfold iid; simpl after; unfold point; simpl sum; rewrite !only_fit.
  intros [<- | [<- | []]]; unfold gain, earned; simpl.
  all: unfold Rmax; repeat destruct Rle_dec; lra.
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  destruct model_ahead_meets as (? & ? & ?), level_meets as (? & ? & ?).
  assert (some_good_advisor twins) by (exists O, O; on_fractions twins; satisfy).
  assert (first_leader model_ahead 0 0 = 1).
  { unfold first_leader, leads; rewrite model_leads_first; reflexivity. }
  assert (settling_rate level (1 / 10) 0 < 1) by bound_rate level.
  assert (downward_mgf model_ahead (1 / 10) 0 0 < 1) by bound_rate model_ahead.
  split_conditions.
  - choose_problem twins; do 2 choose_index O; split; [discriminate |].
    apply Rmin_glb_lt; [on_fractions twins; compare |].
    edestruct (minimum_attained (advisors twins)) as (g & ? & ->); [discriminate |].
    apply twins_can_fall; assumption.
  - choose_problem model_ahead; do 2 choose_index O; lra.
  - choose_problem level; on_fractions level; satisfy.
  - choose_problem level; choose_index O; choose_index (1 / 10); on_fractions level; satisfy.
  - choose_problem level; on_fractions level; satisfy.
  - choose_problem level; choose_index O; choose_index (1 / 10); satisfy_minimum level.
  - choose_problem level; choose_index O; choose_index (1 / 10); satisfy_minimum level.
  - choose_problem model_ahead; do 2 choose_index O; satisfy_minimum model_ahead.
  - choose_problem model_ahead; choose_index O; choose_index 1%nat; choose_index O.
    choose_index (1 / 10); satisfy_minimum model_ahead.
Qed.
