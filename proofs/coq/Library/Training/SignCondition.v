(** With an a(T) that never rises, T ≥ T₀ gives γ the sign of r₀. *)
Require Export RRLA.Definitions.Crossings RRLA.Library.Training.Consistency.

Lemma same_sign_ratio a b : 0 < a * b -> a / b > 0.
Proof.
  intro positive; assert (b <> 0) by nra.
  replace (a / b) with (a * b / (b * b)) by (field; assumption); apply Rdiv_lt_0_compat; nra.
Qed.

Lemma close_enough_below (a b : problem -> R) p :
  valid p -> a p <= b p -> close_enough b p -> close_enough a p.
Proof.
  intros ok below close x input; eapply Rle_lt_trans; [| apply close, input].
  apply sqrt_le_1_alt, Rmult_le_compat_r; [left; apply Rinv_0_lt_compat, ok |]; assumption.
Qed.

(** At a size where the inequality of Remark 3.3 holds, γ is nearer to r₀ than 0 is. *)
Lemma close_gives_signs p : valid p -> close_enough a_tight p -> sign_condition p.
Proof.
  intros ok close x input; specialize (close x input).
  pose proof (gamma_close p _ x (Rle_refl _) input) as ?%abs_le.
  pose proof (minimum_le _ (fun x => Rabs (r0 p x)) x input) as least; fold (eta p) in least.
  unfold Rabs in least; destruct Rcase_abs; nra.
Qed.

Theorem non_increasing_gives_signs p : valid p -> past_T0_non_increasing p -> sign_condition p.
Proof.
  intros ok (a & admissible & first & [some reached] & close).
  assert (falls : a (T p) <= a first).
  { induction reached as [| t ? IH]; [lra |]. destruct (admissible t); [lia | lra]. }
  apply close_gives_signs, (close_enough_below _ (fun _ => a first)); auto.
  eapply Rle_trans; [apply (admissible (T p)), ok | exact falls].
Qed.

Lemma hoeffding_is_non_increasing p : valid p -> past_T0 a_hoeffding p -> past_T0_non_increasing p.
Proof.
  intros ok past; exists (fun t => a_hoeffding (with_T p t)); split; [| exact past].
  intros t sized%(valid_with_T p t ok); split; [| apply a_hoeffding_never_rises; auto].
  eapply Rle_trans; [apply a_tight_le_proof | apply a_proof_le_hoeffding]; exact sized.
Qed.

Theorem hoeffding_gives_signs p : valid p -> past_T0 a_hoeffding p -> sign_condition p.
Proof. auto using non_increasing_gives_signs, hoeffding_is_non_increasing. Qed.

(** ** T₀ is finite *)

Lemma r_h_nonzero p h x : hypothesis_H1 p -> In x (inputs p) -> In h (advisors p) -> r_h p h x <> 0.
Proof.
  intros holds input advises; destruct (holds x input) as (good & _ & gains & others).
  destruct (Nat.eq_dec h good) as [-> | other]; [| specialize (others h advises other)]; lra.
Qed.

Lemma eta_pos p : valid p -> hypothesis_H1 p -> 0 < eta p.
Proof.
  intros ok holds; unfold eta.
  destruct (minimum_attained _ (fun x => Rabs (r0 p x)) (inputs_nonempty p)) as (x & input & ->).
  apply Rabs_pos_lt, r_h_nonzero; auto using model_advises.
Qed.

Lemma close_enough_by_squares a p : valid p -> 0 < eta p ->
  (forall x, In x (inputs p) -> a p < eta p ^ 2 * pi p x) -> close_enough a p.
Proof.
  intros ok positive small x input; specialize (small x input); pose proof (pi_pos p ok x input).
  destruct (Rle_dec (a p / pi p x) 0); [rewrite sqrt_neg_0; assumption |].
  rewrite <- (sqrt_pow2 (eta p)) by lra; apply sqrt_lt_1_alt; split; [lra |].
  apply (Rmult_lt_reg_r (pi p x)); [assumption |]. unfold Rdiv; rewrite Rmult_assoc, Rinv_l; lra.
Qed.

Lemma least_pi_pos p : valid p -> 0 < minimum (inputs p) (pi p).
Proof.
  intro ok; destruct (minimum_attained _ (pi p) (inputs_nonempty p)) as (x & input & ->).
  apply ok, input.
Qed.

Theorem hoeffding_T0_exists p : valid p -> unique_best p -> hypothesis_H1 p ->
  exists t, (1 <= t)%nat /\ past_T0 a_hoeffding (with_T p t).
Proof.
  intros ok unique holds; pose proof (eta_pos p ok holds); pose proof (least_pi_pos p ok).
  destruct (a_hoeffding_vanishes p unique (eta p ^ 2 * minimum (inputs p) (pi p))) as (t & small).
  { apply Rmult_lt_0_compat; [apply pow_lt |]; assumption. }
  exists (S t); split; [lia |]. exists (S t); split; [simpl; lia |].
  apply (close_enough_by_squares _ (with_T p (S t)));
    [apply valid_with_T; auto with arith | auto |].
  intros x input; destruct (Rabs_def2 _ _ (small (S t) ltac:(lia))) as [below _].
  rewrite Rminus_0_r in below; apply (Rlt_le_trans _ _ _ below).
  apply Rmult_le_compat_l; [apply pow2_ge_0 | apply (minimum_le _ (pi p)), input].
Qed.

Theorem gamma_tends_to_r0 p x : valid p -> unique_best p -> In x (inputs p) ->
  Un_cv (fun t => gamma (with_T p t) x) (r0 p x).
Proof.
  intros ok unique input; apply (tends_within _ _ (fun t => 2 * R_max p * miss_bound p t) 1).
  - intros t sized%(valid_with_T p t ok); set (at_t := with_T p t) in *.
    unfold gamma; rewrite <- (E_const (fitted at_t) (r0 p x)), <- (E_sub (fitted at_t)).
    eapply Rle_trans; [apply (E_abs (fitted at_t)) |].
    apply Rle_trans with (2 * R_max p * p_miss at_t).
    + unfold p_miss, chance; rewrite <- (E_scale (fitted at_t)).
      apply (E_le_surely _ _ _ _ (surely_fitted at_t)); intros f member.
      apply (change_on_miss p (fun f => r_f p f x)); apply (mean_reward_bounded p);
        auto using model_advises; apply (best_spec p).
    + apply Rmult_le_compat_l; [pose proof (R_max_nonneg p); lra | apply (p_miss_at_most at_t)].
  - apply tends_scale, miss_bound_vanishes; assumption.
Qed.
