(** How far an advisor g whose walk does not rise can get ahead of another, on average. *)
Require Export RRLA.Library.Walks.CreditWalks RRLA.Library.Probability.Fubini.

Lemma positive_part_square a b : a <= b -> Rmax 0 a ^ 2 <= b ^ 2.
Proof. intro; unfold Rmax; destruct Rle_dec; nra. Qed.

Section Sinking.
Context (p : problem) {ok : valid p} (x : nat) (input : In x (inputs p)).
Notation cycle_law := (cycle_with p []).

Lemma mean_square_after g y : cycle_law (fun o => (y + gain p x g o) ^ 2)
  = y ^ 2 + 2 * y * drift p x g + cycle_law (fun o => gain p x g o ^ 2).
Proof.
  rewrite (E_ext cycle_law _ (fun o => y ^ 2 + 2 * y * gain p x g o + gain p x g o ^ 2))
    by (intro; ring).
  rewrite !(E_add cycle_law), (E_const cycle_law), (E_scale cycle_law), (mean_gain p); auto.
Qed.

Section Pair.
Context (g h : nat) (g_advises : In g (advisors p)) (h_advises : In h (advisors p)).
Notation ahead past := (credit p past x g - credit p past x h).

Lemma mean_ahead n : after (rrla p) n (fun past => ahead past)
  = c0 p x g - c0 p x h + drift p x g * turns p n x g - drift p x h * turns p n x h.
Proof. rewrite (E_sub (after _ n)), !(credit_in_the_mean p x input); ring. Qed.

(** ** g falls. Its lead beyond the pack's width is no more than the wait in a queue. *)
Lemma excess_tail s : 0 < s -> step_mgf p s g x <= 1 -> forall n a,
  after (rrla p) n (fun past => Rmax 0 (ahead past - pack_width p x - a)) <= exp (- s * a) * / s.
Proof.
  intros positive safe; pose proof (Rinv_0_lt_compat s positive);
    pose proof (pack_width_nonneg p x).
  assert (extend : forall n, (forall a, 0 <= a -> after (rrla p) n
      (fun past => Rmax 0 (ahead past - pack_width p x - a)) <= exp (- s * a) * / s) ->
    forall a, after (rrla p) n
      (fun past => Rmax 0 (ahead past - pack_width p x - a)) <= exp (- s * a) * / s).
  { intros n bound a; destruct (Rle_dec 0 a); [auto |]. specialize (bound 0 (Rle_refl 0)).
    rewrite Rmult_0_r, exp_0 in bound.
    eapply Rle_trans; [| apply Rmult_le_compat_r; [lra | apply exp_tangent]].
    apply Rle_trans with (after (rrla p) n
      (fun past => Rmax 0 (ahead past - pack_width p x - 0) - a)).
    - apply (E_le (after _ n)); intro; by_cases.
    - rewrite (E_sub (after _ n)), (E_const (after _ n)).
      replace (_ * / s) with (/ s - a) by (field; lra). lra. }
  induction n as [| n IH]; apply extend; intros a nonneg; pose proof (exp_pos (- s * a)).
  { pose proof (starts_in_pack p x g h g_advises h_advises); simpl; rewrite Rmax_left; nra. }
  apply Rle_trans with (after (rrla p) n (fun past => cycle_law (fun o =>
    Rmax 0 (ahead past - pack_width p x - (a - gain p x g o))))).
  - apply (mean_le (rrla p) (rrla_cycles p) n); intros past _ pack%(packed_below_top p x).
    apply (E_le_surely cycle_law _ _ _ (surely_cycle p [])); intros o real; rewrite credit_moved.
    destruct (Nat.eq_dec g (leader p (credit p past x))) as [leads | waits].
    + destruct (Nat.eq_dec h g) as [-> | ?]; [by_cases |].
      rewrite (moved_other p x _ o h), leads, moved_leader by congruence; right; f_equal; ring.
    + destruct (still_trails p x _ _ o g pack real g_advises waits) as [_ near].
      specialize (near h h_advises); by_cases.
  - rewrite (commutes_cycle p [] _ (after (rrla p) n) _).
    eapply Rle_trans; [apply (E_le cycle_law); intro; apply IH |].
    rewrite (E_scaled cycle_law _ (exp (- s * a) * / s) (fun o => exp (s * gain p x g o))).
    + rewrite <- Rmult_1_r; apply Rmult_le_compat_l; [nra | exact safe].
    + intro o; replace (- s * (a - _)) with (- s * a + s * gain p x g o) by ring.
      rewrite exp_plus; ring.
Qed.

Theorem falling_lead n : drift p x g < 0 ->
  drift p x g * turns p n x g - drift p x h * turns p n x h
  <= first_spread p x + pack_width p x + mean_stray p g x.
Proof.
  intro falls; apply le_from_above; intros r (positive & safe & _)%(safe_exponent p x input);
    [| lra].
  pose proof (excess_tail (/ r) (Rinv_0_lt_compat r positive) (safe falls) n 0) as excess.
  rewrite Rmult_0_r, exp_0, Rinv_inv in excess;
    pose proof (starts_within p x h g h_advises g_advises).
  enough (after (rrla p) n (fun past => ahead past - pack_width p x) <= 1 * r) as mean
    by (rewrite (E_sub (after _ n)), mean_ahead, (E_const (after _ n)) in mean; lra).
  eapply Rle_trans; [| exact excess]; apply (E_le (after _ n)); intro; by_cases.
Qed.

(** ** g breaks even. The square of its lead grows by at most a step's variance. *)
Lemma fair_variance : drift p x g = 0 ->
  cycle_law (fun o => gain p x g o ^ 2) <= step_range p g x ^ 2 / 4.
Proof.
  intro fair; unfold step_range; set (low := lowest_step p g x); set (high := highest_step p g x).
  apply Rle_trans with (cycle_law (fun o => (low + high) * gain p x g o - low * high)).
  - apply (E_le_surely cycle_law _ _ _ (surely_cycle p [])); intros o range%(gain_range p x g).
    fold low high in range; nra.
  - rewrite (E_sub cycle_law), (E_scale cycle_law), (E_const cycle_law), (mean_gain p)
      by assumption.
    fold (drift p x g); rewrite fair; pose proof (pow2_ge_0 (low + high)); lra.
Qed.

Definition clear_lead (c : nat -> R) := Rmax 0 (c g - c h - largest_fall p h x).

Lemma clear_lead_spreads c : drift p x g = 0 ->
  cycle_law (fun o => clear_lead (moved p x c o) ^ 2)
    <= clear_lead c ^ 2 + step_range p g x ^ 2 / 4.
Proof.
  intro fair; pose proof (fair_variance fair); pose proof (pow2_ge_0 (step_range p g x)).
  pose proof (pow2_ge_0 (clear_lead c)); destruct (Nat.eq_dec h (leader p c)) as [h_leads | ?].
  - apply (E_at_most cycle_law (surely_cycle p [])); intros o ?%(falls_at_most p x h).
    destruct (leader_beats p c g g_advises) as [below _]; pose proof (moved_leader p x c o).
    unfold clear_lead at 1; rewrite Rmax_left; [lra |]. pose proof (fall_nonneg p x h).
    destruct (Nat.eq_dec g h) as [-> |]; [| rewrite moved_other, h_leads in * by congruence]; lra.
  - destruct (Nat.eq_dec g (leader p c)) as [g_leads | ?].
    + apply Rle_trans with (cycle_law (fun o => (clear_lead c + gain p x g o) ^ 2));
        [| rewrite mean_square_after, fair; lra].
      apply (E_le cycle_law); intro o; apply positive_part_square; unfold clear_lead.
      rewrite (moved_other p x c o h), g_leads, moved_leader by assumption; by_cases.
    + apply (E_at_most cycle_law (surely_cycle p [])); intros; unfold clear_lead.
      rewrite !moved_other by assumption; lra.
Qed.

Theorem loss_beside_fair n : drift p x g = 0 -> - drift p x h * turns p n x h
  <= Rmax 0 (c0 p x h - c0 p x g + largest_fall p h x) + step_range p g x * sqrt (INR n) / 2.
Proof.
  intro fair; pose (lead past := clear_lead (credit p past x)).
  pose proof (potential_grows (rrla p) (rrla_cycles p) (fun past => lead past ^ 2) _ n
    (fun past _ => clear_lead_spreads (credit p past x) fair)) as grows; cbv beta in grows.
  pose proof (square_of_mean (after (rrla p) n) lead) as square.
  assert (0 <= lead []) by apply Rmax_l. set (spread := _ * sqrt _ / 2).
  assert (0 <= spread /\ spread ^ 2 = INR n * (step_range p g x ^ 2 / 4)) as [].
  { pose proof (drift_range p x input g); pose proof (sqrt_pos (INR n)); unfold spread; split.
    - unfold step_range; nra.
    - rewrite <- (sqrt_sqrt (INR n)) at 2 by apply pos_INR; field. }
  assert (mean : after (rrla p) n (fun past => ahead past - largest_fall p h x)
    <= lead [] + spread).
  { apply Rle_trans with (after (rrla p) n lead);
      [apply (E_le (after _ n)); intro; apply Rmax_r | nra]. }
  rewrite (E_sub (after _ n)), mean_ahead, (E_const (after _ n)), fair in mean.
  clear - mean; unfold lead, clear_lead in mean; simpl in mean; by_cases.
Qed.
End Pair.

(** ** All fall. The mean gains are close, and with weights 1/|μ| they add up to −n. *)
Definition sinking_speed := 1 / sum (advisors p) (fun g => 1 / Rabs (drift p x g)).
Definition gain_gap :=
  first_spread p x + pack_width p x + maximum (advisors p) (fun g => mean_stray p g x).

Context (all_fall : forall g, In g (advisors p) -> drift p x g < 0).

Lemma inverse_speeds : sum (advisors p) (fun g => 1 / Rabs (drift p x g))
  = - sum (advisors p) (fun g => / drift p x g).
Proof.
  rewrite (sum_ext _ _ (fun g => -1 * / drift p x g)), sum_scale; [ring |].
  intros g ?%all_fall; rewrite Rabs_left by assumption; field; lra.
Qed.
Lemma inverse_speeds_pos : 0 < sum (advisors p) (fun g => 1 / Rabs (drift p x g)).
Proof. rewrite inverse_speeds; pose proof (inverses_negative p _ all_fall); lra. Qed.
Lemma speed_is_common_rate : common_rate p (drift p x) = - sinking_speed.
Proof.
  pose proof (inverses_negative p _ all_fall); unfold sinking_speed, common_rate.
  rewrite inverse_speeds; field; lra.
Qed.

Theorem mean_gain_sinks n h : In h (advisors p) ->
  Rabs (drift p x h * turns p n x h + INR n * sinking_speed)
  <= (1 - sinking_speed / Rabs (drift p x h)) * gain_gap.
Proof.
  intro advises; pose proof inverse_speeds_pos.
  pose (share g := sinking_speed / Rabs (drift p x g)); pose (won g := drift p x g * turns p n x g).
  assert (shares : sum (advisors p) share = 1).
  { rewrite (sum_ext _ _ (fun g => sinking_speed * (1 / Rabs (drift p x g)))), sum_scale
      by (intros; unfold share; lra).
    unfold sinking_speed; field; lra. }
  replace (_ + _) with (sum (advisors p) (fun g => share g * (won h - won g))).
  2: { rewrite (sum_ext _ _ (fun g => won h * share g + sinking_speed * turns p n x g)).
       - rewrite sum_add, !sum_scale, shares, (mean_turns_add_up p); unfold won; ring.
       - intros g ?%all_fall; unfold share, won; rewrite Rabs_left by assumption; field; lra. }
  replace (_ * gain_gap)
    with (sum (advisors p) (fun g => gain_gap * share g - ind (g =? h)%nat * (gain_gap * share g)))
    by (rewrite sum_sub, sum_scale, shares, (sum_at p h _ advises); unfold share; ring).
  eapply Rle_trans; [apply sum_abs | apply sum_le]; intros g other.
  assert (0 < share g).
  { pose proof (all_fall g other); apply Rdiv_lt_0_compat;
      [apply Rdiv_lt_0_compat | rewrite Rabs_left]; lra. }
  assert (- gain_gap <= won h - won g <= gain_gap).
  { pose proof (falling_lead g h other advises n (all_fall g other)).
    pose proof (falling_lead h g advises other n (all_fall h advises)).
    apply (maximum_ge _ (fun g => mean_stray p g x)) in other, advises; unfold gain_gap, won; lra. }
  apply abs_le; destruct (Nat.eqb_spec g h) as [-> |]; cbn [ind]; nra.
Qed.
End Sinking.

Lemma mean_credit_is p {ok : valid p} n x h : In x (inputs p) ->
  mean_credit p n x h = (c0 p x h + drift p x h * turns p n x h) / INR n.
Proof.
  intro input; rewrite <- (credit_in_the_mean p x input); unfold Rdiv.
  rewrite Rmult_comm, <- (E_scale (after (rrla p) n)).
  apply (surely_length (rrla p) n); intros past <-; apply Rmult_comm.
Qed.
