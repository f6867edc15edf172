(** Theorem 4.2: the limits of the mean rewards of RRLA and NRLA, and of their ratio. *)
Require Export RRLA.Definitions.Performance RRLA.Library.Performance.Nrla
  RRLA.Library.Credits.AlmostSureLimits.
Require Export RRLA.Library.Analysis.Sequences.

Section Valid.
Context (p : problem) {ok : valid p}.

Lemma input_mean_tends u l : (forall x, In x (inputs p) -> Un_cv (fun n => u n x) (l x)) ->
  Un_cv (fun n => input_law p (u n)) (input_law p l).
Proof. intro; apply tends_termwise; intros; apply tends_times; auto. Qed.

Lemma mean_r_pos : hypothesis_H1 p -> 0 < input_law p (r p).
Proof.
  intro holds; destruct (minimum_attained _ (r p) (inputs_nonempty p)) as (x & input & least).
  apply Rlt_le_trans with (input_law p (fun _ => r p x)).
  - rewrite (E_const (input_law p)); apply (H1_signs p x holds input).
  - apply (input_mean_le p); intros; rewrite <- least; apply minimum_le; assumption.
Qed.

(** The mean reward of cycle j's advice at one input. *)
Definition performance_at (K : Process cycle) j x :=
  after K j (fun past => K past (fun o => mean_reward p (advisor p past x) (fit o) x)).

Lemma performance_by_input K {laws : forall past, is_law (K past)} j :
  performance p K j = input_law p (performance_at K j).
Proof.
  unfold input_law, performance_at.
  erewrite sum_ext by (intros; symmetry; apply (E_scale (after K j))).
  rewrite <- (E_sum (after K j)); apply (E_ext (after K j)); intro past.
  erewrite sum_ext by (intros; symmetry; apply (E_scale (K past))).
  rewrite <- (E_sum (K past)); apply (E_ext (K past)); intro o; apply (point_by_input p).
Qed.

(** ** RRLA. Its fit is independent of its choice of advisor. *)

Lemma rrla_performance j x :
  performance_at (rrla p) j x = sum (advisors p) (fun h => lam_h p h x * chosen p j x h).
Proof.
  erewrite sum_ext by (intros; symmetry; apply (E_scale (after (rrla p) j))).
  rewrite <- (E_sum (after (rrla p) j)); apply (E_ext (after (rrla p) j)); intro past.
  rewrite (sum_ext _ _ _ (fun h _ => Rmult_comm _ _)); symmetry.
  etransitivity; [apply (sum_pick _ (advisor p past x) (fun h => lam_h p h x)), leader_spec |].
  rewrite (lam_is_mean p); symmetry.
  etransitivity; [apply (cycle_by_fit p (fun f _ => mean_reward p (advisor p past x) f x)) |].
  apply (E_ext (fitted p)); intro; apply (E_const (iid (point p) (V p))).
Qed.

Lemma locked_performance x g : In g (advisors p) -> surely_in_the_end (rrla p) (leads p x g) ->
  Un_cv (fun j => performance_at (rrla p) j x) (lam_h p g x).
Proof.
  intros advises locked; rewrite <- (sum_pick _ g (fun h => lam_h p h x) advises).
  apply tends_like with (1 := fun j _ => rrla_performance j x), tends_termwise; intros h _.
  rewrite Rmult_comm; apply tends_times, (locked_chances p x (rrla p)), locked.
Qed.

Theorem rrla_reward_tends : hypothesis_H1 p -> sign_condition p ->
  Un_cv (rrla_reward p) (input_law p (fun x => lam_h p (h_of p x) x)).
Proof.
  intros; apply tends_like with (1 := fun j _ => performance_by_input (rrla p) j).
  apply input_mean_tends; intros; apply locked_performance; auto using h_of_advises, rrla_locks_in.
Qed.

(** ** NRLA. Its advice earns r(x) unless the leader is wrong or the fit misses. *)

Lemma nrla_performance_near j x : In x (inputs p) ->
  Rabs (performance_at (nrla p) j x - r p x) <= 2 * R_max p * (1 - nrla_chosen p j x (h_of p x))
    + 2 * R_max p * chance (after (nrla p) (S j)) (fun past => negb (latest_fit_best p past)).
Proof.
  intro input; set (E := after (nrla p) (S j));
    assert (law : is_law E) by apply (law_after (nrla p)).
  pose (earns past := match past with
    [] => 0 | o :: earlier => mean_reward p (advisor p earlier x) (fit o) x end).
  change (performance_at _ j x) with (E earns).
  replace (nrla_chosen p j x (h_of p x)) with
    (chance E (fun past => leads p x (h_of p x) (tl past))).
  2: { apply (E_ext (after (nrla p) j)); intro past; cbn [tl]; apply (E_const (nrla p past)). }
  rewrite <- (chance_negb E), <- (E_const E (r p x)), <- (E_sub E); unfold chance.
  rewrite <- !(E_scale E), <- (E_add E); eapply Rle_trans; [apply (E_abs E) |].
  apply (E_le_surely E _ _ _ (surely_after _ _ (S j) (nrla_cycles p))).
  intros [| o past] [size possible]; [discriminate |];
    apply Forall_inv in possible as (_ & member & _).
  generalize (mean_reward_bounded p _ _ x (h_of_advises p x) (proj1 (best_spec p)) input),
    (mean_reward_bounded p (advisor p past x) _ x (proj1 (leader_spec _ _)) member input).
  rewrite !abs_le; unfold r, r_h, leads; cbn [earns tl latest_fit_best].
  destruct (Nat.eqb_spec (h_of p x) (advisor p past x)) as [<- |],
    (same_spec (best p) (fit o)) as [<- |]; simpl; lra.
Qed.

Hypotheses (unique : unique_best p) (one_gains : hypothesis_H1 p).

Theorem nrla_reward_tends : Un_cv (nrla_reward p) (input_law p (r p)).
Proof.
  apply tends_like with (1 := fun j _ => performance_by_input (nrla p) j).
  apply input_mean_tends; intros x input.
  apply tends_within with (first := O) (1 := fun j _ => nrla_performance_near j x input).
  rewrite <- (Rplus_0_r 0); apply CV_plus; apply tends_scale.
  - replace 0 with (1 - is_right p (h_of p x) x)
      by (unfold is_right; rewrite Nat.eqb_refl; simpl; lra).
    apply CV_minus; auto using tends_const, nrla_chosen_tends.
  - intros eps positive.
    destruct (in_the_end_chance (nrla p) _ (rarely_in_the_end _ _ (nrla_rarely_misses p unique))
      eps positive) as (N & small).
    exists N; intros; apply small; lia.
Qed.

(** ** The ratio *)

Theorem tau_value : sign_condition p ->
  tau_exists p /\ tau p = input_law p (fun x => lam_h p (h_of p x) x) / input_law p (r p).
Proof.
  intro; apply converges_to, tends_ratio; auto using rrla_reward_tends, nrla_reward_tends.
  apply Rgt_not_eq, mean_r_pos, one_gains.
Qed.

Lemma long_run_from_average l : Un_cv (fun n => sum (seq 0 n) (rrla_reward p) / INR n) l ->
  long_run_ratio_exists p /\ long_run_ratio p = l / input_law p (r p).
Proof.
  intro tends; apply converges_to, tends_like with (2 := tends_ratio _ _ _ _ tends
    (averages_tend _ _ nrla_reward_tends) (Rgt_not_eq _ _ (mean_r_pos one_gains))).
  intros n ?%INR_pos; unfold ratio_of_totals, Rdiv; rewrite Rinv_mult, Rinv_inv.
  generalize (/ sum (seq 0 n) (nrla_reward p)); intro; field; lra.
Qed.

(** If τ_j has a limit, it is the long-run ratio. *)
Theorem tau_is_long_run : tau_exists p -> long_run_ratio_exists p /\ long_run_ratio p = tau p.
Proof.
  intro tends; pose proof (mean_r_pos one_gains) as positive.
  replace (tau p) with (tau p * input_law p (r p) / input_law p (r p)) by (field; lra).
  apply long_run_from_average, averages_tend; intros eps small.
  destruct (nrla_reward_tends _ positive) as (N & near).
  destruct (CV_mult _ _ _ _ tends nrla_reward_tends eps small) as (N' & product).
  exists (N + N')%nat; intros j ?; specialize (near j ltac:(lia)); apply Rabs_def2 in near.
  replace (rrla_reward p j) with (tau_at p j * nrla_reward p j) by (unfold tau_at; field; lra).
  apply product; lia.
Qed.

(** ** The long run without (S) *)

(** RRLA's reward at x, on average over the cycles, tends to l. *)
Definition earns_in_the_long_run x l :=
  Un_cv (fun n => sum (seq 0 n) (fun j => performance_at (rrla p) j x) / INR n) l.

Theorem long_run_by_input l : (forall x, In x (inputs p) -> earns_in_the_long_run x (l x)) ->
  long_run_ratio_exists p /\ long_run_ratio p = input_law p l / input_law p (r p).
Proof.
  intros tends%input_mean_tends; apply long_run_from_average, tends_like with (2 := tends).
  intros n _; rewrite (sum_ext _ _ _ (fun j _ => performance_by_input (rrla p) j)).
  rewrite <- (E_sum (input_law p)); unfold Rdiv; rewrite Rmult_comm; symmetry.
  apply (E_scaled (input_law p)); intro; apply Rmult_comm.
Qed.

Lemma lone_gainer_earns x g : In x (inputs p) -> In g (advisors p) -> 0 < lam_h p g x ->
  (forall h, In h (advisors p) -> h <> g -> lam_h p h x < 0) ->
    earns_in_the_long_run x (lam_h p g x).
Proof.
  intros input advises gains others; apply averages_tend, locked_performance; [assumption |].
  apply (lone_riser_locks_in p x _ (rrla p) (rrla_cycles p) (rrla_on_track p x input));
    auto using drift_negative. apply Rmult_lt_0_compat; [apply ok |]; assumption.
Qed.

Lemma turns_as_sum n x h : turns p n x h = sum (seq 0 n) (fun j => chosen p j x h).
Proof.
  induction n as [| n IH]; [reflexivity |].
  rewrite seq_S, sum_app, (turns_by_chances p), IH; simpl; lra.
Qed.

(** If every advisor loses, the credits fall together, and RRLA earns the harmonic mean of the λ. *)
Lemma all_losing_earn x : In x (inputs p) -> (forall h, In h (advisors p) -> lam_h p h x < 0) ->
  earns_in_the_long_run x
    (sum (advisors p) (fun _ => 1) / sum (advisors p) (fun h => 1 / lam_h p h x)).
Proof.
  intros input lose; pose proof (pi_pos p ok x input).
  apply tends_like with (v := fun n =>
    sum (advisors p) (fun h => / pi p x * (mean_credit p n x h - c0 p x h / INR n))).
  - intros n ?%INR_pos; rewrite (sum_ext _ _ _ (fun j _ => rrla_performance j x)), sum_swap.
    unfold Rdiv at 1; rewrite Rmult_comm, <- sum_scale; apply sum_ext; intros h _.
    unfold mean_credit;
      rewrite (surely_length (rrla p) n _ (fun past => / INR n * credit p past x h))
      by (intros past <-; apply Rmult_comm).
    rewrite (E_scale (after (rrla p) n)), (credit_in_the_mean p x input), turns_as_sum, sum_scale.
    unfold drift; field; lra.
  - eapply tends_to_equal.
    + apply tends_termwise; intros h advises; apply tends_times, CV_minus;
        [apply (falling_mean_credit p x h input lose advises) | apply over_n_vanishes].
    + unfold common_rate, drift; rewrite !sum_const.
      rewrite (sum_ext _ _ (fun h => / pi p x * (1 / lam_h p h x)))
        by (intros; rewrite Rinv_mult; lra).
      rewrite sum_scale, Rinv_mult, Rinv_inv; unfold Rdiv at 2.
      generalize (/ sum (advisors p) (fun h => 1 / lam_h p h x)); intro; field; lra.
Qed.
End Valid.
