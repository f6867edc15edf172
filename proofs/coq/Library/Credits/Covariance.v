(** Theorem 3.2. Once h(x) leads for good, c_n is a sum of independent gains and a light
    remainder. *)
Require Export RRLA.Definitions.Fluctuations RRLA.Library.Credits.LockIn.
Require Export RRLA.Library.Martingales.Remainders.

Section Valid.
Context (p : problem) {ok : valid p}.
Notation one_cycle := (cycle_with p []).

(** ** The covariance of the gains of one cycle *)

(** A point has one input, so it earns at both x and z only if they are the same. *)
Lemma earned_product x z f : In x (inputs p) ->
  point p (fun w => earned p x (h_of p x) f w * earned p z (h_of p z) f w)
  = delta p x z * pi p x * given p x
    (fun y => Reward p x (answer p (h_of p x) f x) y (h_of p x) ^ 2).
Proof.
  intro input; rewrite Rmult_assoc, <- (point_at p x _ input); apply (E_scaled (point p));
    intros [w y].
  unfold earned, delta; cbn [fst snd].
  destruct (Nat.eqb_spec w x), (Nat.eqb_spec w z), (Nat.eqb_spec x z); subst; simpl; (lia || ring).
Qed.

(** Only the model's mean reward varies with the fit. *)
Lemma mean_reward_product x z :
  fitted p (fun f => mean_reward p (h_of p x) f x * mean_reward p (h_of p z) f z)
  = lam_h p (h_of p x) x * lam_h p (h_of p z) z + D0 p x * D0 p z * fit_covariance p x z.
Proof.
  unfold D0, is_right; destruct (h_of p x) as [| h]; [destruct (h_of p z) as [| g] |]; simpl.
  - unfold fit_covariance, covariance, gamma, r_f; ring.
  - rewrite (E_scaled (fitted p) _ (r_h p (S g) z) (fun f => r_f p f x))
      by (intro; apply Rmult_comm).
    unfold gamma; ring.
  - rewrite (lam_is_mean p), <- (E_scale (fitted p)), !Rmult_0_l, Rplus_0_r; reflexivity.
Qed.

(** Given the fit, the V points are independent: V products are of a point with itself, and
    V (V − 1) of two points. *)
Theorem gain_covariance x z : In x (inputs p) -> In z (inputs p) ->
  covariance one_cycle (gain p x (h_of p x)) (gain p z (h_of p z))
  = (delta p x z * pi p x * mean_square p x x
     - pi p x * pi p z * lam_h p (h_of p x) x * lam_h p (h_of p z) z) / INR (V p)
    + (INR (V p) - 1) / INR (V p) * pi p x * pi p z * D0 p x * D0 p z * fit_covariance p x z.
Proof.
  intros; pose proof (INR_pos _ (V_pos p ok)); unfold covariance;
    rewrite !(mean_gain p) by assumption.
  unfold gain; rewrite (cycle_by_fit p (fun f v =>
    sum v (earned p x (h_of p x) f) / INR (V p) * (sum v (earned p z (h_of p z) f) / INR (V p)))).
  rewrite (E_ext (fitted p) _ (fun f => delta p x z * pi p x / INR (V p)
      * given p x (fun y => Reward p x (answer p (h_of p x) f x) y (h_of p x) ^ 2)
    + (INR (V p) - 1) / INR (V p) * pi p x * pi p z
      * (mean_reward p (h_of p x) f x * mean_reward p (h_of p z) f z))).
  - rewrite (E_add (fitted p)), !(E_scale (fitted p)), mean_reward_product.
    unfold mean_square; field; lra.
  - intro f; rewrite (E_scaled (iid _ _) _ (/ INR (V p) ^ 2)
      (fun v => sum v (earned p x (h_of p x) f) * sum v (earned p z (h_of p z) f)))
      by (intro; field; lra).
    rewrite (iid_sum_product (point p)), earned_product, !(mean_earned p) by assumption; field; lra.
Qed.

(** ** The credits *)

(** What a cycle adds to c(x, h) if h(x) leads. *)
Definition settled_gain x h o := is_right p h x * gain p x h o.

(** Only a cycle with a wrong leader adds anything else. *)
Lemma credit_near_sum x h past : In h (advisors p) -> Forall (is_cycle p) past ->
  Rabs (credit p past x h - sum past (settled_gain x h))
  <= Rabs (c0 p x h) + R_max p * occurrences (fun past => negb (leads p x (h_of p x) past)) past.
Proof.
  intro advises; unfold occurrences; induction 1 as [| o past possible _ IH];
    cbn [credit sum accumulated].
  - rewrite Rminus_0_r; lra.
  - apply (gain_bounded p x h o advises) in possible.
    unfold settled_gain at 1, leads at 2, is_right; fold (advisor p past x).
    revert IH possible; rewrite !abs_le.
    destruct (Nat.eqb_spec (h_of p x) (advisor p past x)) as [<- |]; [simpl; lra |].
    destruct (h =? advisor p past x)%nat, (h =? h_of p x)%nat; simpl; lra.
Qed.

Hypotheses (one_gains : hypothesis_H1 p) (signs : sign_condition p).

Lemma remainder_light x h : In x (inputs p) -> In h (advisors p) ->
  light (rrla p) (fun past => credit p past x h - sum past (settled_gain x h)).
Proof.
  intros (c & ratio & _ & ? & rare)%(rarely_wrong p x one_gains signs) advises.
  assert (small : 0 <= ratio < 1) by lra.
  apply (light_below _ _ _ _ (Rabs (c0 p x h)) _ (light_occurrences _ _ c ratio small rare)
    (R_max_nonneg p) (fun n => surely_after _ _ n (fun _ => surely_cycle p []))).
  intros n past [_ possible]; rewrite (Rabs_pos_eq (occurrences _ _)) by apply occurrences_range.
  apply credit_near_sum; assumption.
Qed.

Theorem scaled_covariance_tends x h z g :
  In x (inputs p) -> In h (advisors p) -> In z (inputs p) -> In g (advisors p) ->
  Un_cv (scaled_covariance p x h z g)
    (is_right p h x * is_right p g z * covariance one_cycle (gain p x h) (gain p z g)).
Proof.
  intros. assert (sums : forall f f', Un_cv (fun n => covariance (after (rrla p) n)
    (fun past => sum past f) (fun past => sum past f') / INR n) (covariance one_cycle f f')).
  { intros; apply tends_like with (2 := tends_const _); intros n ?%INR_pos.
    etransitivity; [apply Rmult_eq_compat_r; exact (covariance_of_sums one_cycle n f f') |].
    field; lra. }
  apply tends_to_equal with (covariance one_cycle (settled_gain x h) (settled_gain z g)).
  - eapply (covariance_without_remainders (rrla p)).
    1, 2: apply remainder_light; assumption.
    all: apply sums.
  - apply (covariance_scale one_cycle).
Qed.

Corollary M_value x z : In x (inputs p) -> In z (inputs p) ->
  M_exists p x z /\ M p x z = covariance one_cycle (gain p x (h_of p x)) (gain p z (h_of p z)).
Proof.
  intros; eapply converges_to, tends_to_equal;
    [apply scaled_covariance_tends; auto using h_of_advises |].
  unfold is_right; rewrite !Nat.eqb_refl; simpl; ring.
Qed.
End Valid.
