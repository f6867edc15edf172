(** Training misses f** with an exponentially small chance, so γ is close to r₀. *)
Require Export RRLA.Library.Analysis.Limits RRLA.Library.Probability.Hoeffding
  RRLA.Library.Training.WellDefined.

Definition misses p (f : predictor) : bool := negb (same (best p) f).

(** Hoeffding's bound on the chance that f scores as well as f** on n points, summed over f. *)
Definition miss_bound p (n : nat) := sum (class p) (fun f => ind (misses p f)
  * exp (- INR n * (Gamma p (best p) - Gamma p f) ^ 2 / (8 * R_max p ^ 2))).

Lemma a_hoeffding_at p t : a_hoeffding (with_T p t) = (2 * R_max p) ^ 2 * miss_bound p t.
Proof. reflexivity. Qed.

Lemma miss_bound_nonneg p n : 0 <= miss_bound p n.
Proof. apply sum_nonneg; intros; apply Rmult_le_pos; [apply ind_range | apply exp_nonneg]. Qed.

Lemma miss_bound_never_rises p n m : (n <= m)%nat -> miss_bound p m <= miss_bound p n.
Proof.
  intros later%le_INR; apply sum_le; intros f _.
  apply Rmult_le_compat_l; [apply ind_range | apply exp_le, Rmult_le_compat_r].
  - destruct (Req_dec (R_max p) 0) as [-> | ?]; [| left; apply Rinv_0_lt_compat; nra].
    replace (8 * 0 ^ 2) with 0 by ring; rewrite Rinv_0; lra.
  - apply Rmult_le_compat_r; [apply pow2_ge_0 | lra].
Qed.

Lemma a_hoeffding_never_rises p t u :
  (t <= u)%nat -> a_hoeffding (with_T p u) <= a_hoeffding (with_T p t).
Proof.
  intro; rewrite !a_hoeffding_at.
  apply Rmult_le_compat_l; [apply pow2_ge_0 | apply miss_bound_never_rises; assumption].
Qed.

Section Valid.
Context (p : problem) {ok : valid p}.

Lemma score_bounded f w : In f (class p) -> is_point p w -> Rabs (score p f w) <= R_max p.
Proof.
  destruct w; intros ? []; apply (reward_bounded p); auto using model_advises, answer_is_label.
Qed.

Lemma R_max_pos : reward_signs p -> 0 < R_max p.
Proof.
  intro signs; destruct (maximum_attained _ (pi p) (inputs_nonempty p)) as (x & input & _).
  pose proof (answer_is_label p O _ x (model_advises p) (proj1 (best_spec p)) input) as label.
  specialize (signs _ _ _ _ input label label (model_advises p)); rewrite Nat.eqb_refl in signs.
  pose proof (reward_bounded p _ _ _ _ input label label (model_advises p)) as bound%abs_le; lra.
Qed.

(** ** The chance of a miss *)

(** The lead of f over f** on one point has mean Γ(f) − Γ(f** ), and lies within ±2 R_max. *)
Lemma rival_catches_up f n : In f (class p) ->
  chance (iid (point p) n) (fun s => sum s (score p (best p)) <=? sum s (score p f))
  <= exp (- INR n * (Gamma p (best p) - Gamma p f) ^ 2 / (8 * R_max p ^ 2)).
Proof.
  intro member; destruct (best_spec p) as [top highest]; specialize (highest f member).
  set (gap := Gamma p (best p) - Gamma p f); pose (lead w := score p f w - score p (best p) w).
  assert (mean : point p lead = - gap) by (unfold lead, gap, Gamma; rewrite (E_sub (point p)); lra).
  assert (width : has_width (point p) lead (2 * R_max p - - (2 * R_max p))).
  { apply (width_of_range _ _ _ _ _ (surely_point p)); intros w here; unfold lead.
    pose proof (score_bounded f w member here) as ?%abs_le.
    pose proof (score_bounded _ w top here) as ?%abs_le. lra. }
  assert (far : 0 <= INR n * gap) by (apply Rmult_le_pos; [apply pos_INR | unfold gap; lra]).
  eapply Rle_trans; [| eapply Rle_trans; [apply (hoeffding (point p) _ _ n _ far width) |]].
  - apply (chance_le _ _ _ _ (surely_true _)); intros s _; rewrite !Rleb_true, mean.
    unfold lead; rewrite sum_sub; lra.
  - apply exp_le; right; unfold Rdiv.
    destruct (Req_dec (INR n) 0) as [-> | ?]; [ring |].
    destruct (Req_dec (R_max p) 0) as [-> | ?]; [| field; lra].
    replace (INR n * (2 * 0 - - (2 * 0)) ^ 2) with 0 by ring; replace (8 * 0 ^ 2) with 0 by ring.
    rewrite Rinv_0; ring.
Qed.

(** A fit misses f** only if some other predictor scores as well on the sample. *)
Lemma miss_needs_rival s : chance (fit_to p s) (misses p) <= sum (class p)
  (fun f => ind (misses p f) * ind (sum s (score p (best p)) <=? sum s (score p f))).
Proof.
  set (rival f := ind (misses p f) * ind (sum s (score p (best p)) <=? sum s (score p f))).
  rewrite <- (E_const (fit_to p s) (sum (class p) rival)).
  apply (E_le_surely _ _ _ _ (surely_fit_to p s)); intros f [member wins].
  apply Rle_trans with (rival f).
  - unfold rival; rewrite (proj2 (Rleb_true _ _)); [simpl; lra |].
    specialize (wins _ (proj1 (best_spec p))); destruct s as [| w s]; [simpl; lra |].
    apply Rmult_le_reg_r in wins; [assumption | apply Rinv_0_lt_compat, INR_pos; simpl; lia].
  - apply term_le_sum; [intros; apply Rmult_le_pos; apply ind_range | assumption].
Qed.

Theorem miss_at_most n :
  iid (point p) n (fun s => chance (fit_to p s) (misses p)) <= miss_bound p n.
Proof.
  eapply Rle_trans; [apply (E_le (iid _ _)), miss_needs_rival |].
  rewrite (E_sum (iid (point p) n) (class p)); apply sum_le; intros f member.
  rewrite (E_scale (iid _ _)); apply Rmult_le_compat_l; [apply ind_range |].
  apply rival_catches_up, member.
Qed.

Corollary p_miss_at_most : p_miss p <= miss_bound p (T p).
Proof. apply miss_at_most. Qed.

(** With one f**, each term of the bound is a power of a ratio below 1. *)
Theorem miss_bound_geometric : unique_best p ->
  exists K ratio, 0 <= K /\ 0 <= ratio < 1 /\ forall n, miss_bound p n <= K * ratio ^ n.
Proof.
  intro unique.
  pose (decay f := exp (- ((Gamma p (best p) - Gamma p f) ^ 2 / (8 * R_max p ^ 2)))).
  pose (base f := ind (misses p f) * decay f).
  assert (below_one : forall f, In f (class p) -> 0 <= base f < 1).
  { intros f member; unfold base, misses; destruct (same_spec (best p) f); simpl; [lra |].
    rewrite Rmult_1_l; split; [apply exp_nonneg |]. specialize (unique f member ltac:(auto)).
    assert (range : forall g, In g (class p) -> - R_max p <= Gamma p g <= R_max p).
    { intros; apply (E_between _ _ _ _ _ (surely_point p)); intros.
      apply abs_le, score_bounded; assumption. }
    pose proof (range f member); pose proof (range _ (proj1 (best_spec p))).
    rewrite <- exp_0; apply exp_increasing, Ropp_lt_gt_0_contravar, Rdiv_lt_0_compat; nra. }
  destruct (maximum_attained _ base (class_nonempty p ok)) as (slowest & member & top).
  exists (INR (length (class p))), (base slowest); repeat apply conj;
    [apply pos_INR | apply below_one, member .. | intro n].
  rewrite <- sum_const; apply sum_le; intros f other.
  eapply Rle_trans; [| apply pow_incr; rewrite <- top; split; [| apply maximum_ge, other]].
  2: apply below_one, other.
  unfold base; destruct misses; simpl ind; [| rewrite !Rmult_0_l; apply pow_le; lra].
  unfold decay; rewrite !Rmult_1_l, <- exp_pow; apply exp_le; lra.
Qed.

Lemma miss_bound_vanishes : unique_best p -> Un_cv (miss_bound p) 0.
Proof.
  intros (K & ratio & _ & small & bound)%miss_bound_geometric.
  apply (tends_within _ _ (fun n => K * ratio ^ n) O); [| apply tends_scale, powers_vanish, small].
  intros n _; rewrite Rminus_0_r, Rabs_pos_eq; auto using miss_bound_nonneg.
Qed.

Theorem a_hoeffding_vanishes : unique_best p -> Un_cv (fun t => a_hoeffding (with_T p t)) 0.
Proof. intro unique; exact (tends_scale ((2 * R_max p) ^ 2) _ (miss_bound_vanishes unique)). Qed.

(** ** The three choices of a(T), in order *)

(** What is bounded by c changes by at most 2c on a miss, and not at all otherwise. *)
Lemma change_on_miss (value : predictor -> R) c f :
  Rabs (value f) <= c -> Rabs (value (best p)) <= c ->
  Rabs (value f - value (best p)) <= 2 * c * ind (misses p f).
Proof. rewrite !abs_le; unfold misses; destruct (same_spec (best p) f) as [-> |]; simpl; lra. Qed.

Lemma a_tight_nonneg : 0 <= a_tight p.
Proof.
  apply (E_nonneg (fitted p)); intro; apply (E_nonneg (input_law p)); intro; apply pow2_ge_0.
Qed.

Theorem a_tight_le_proof : a_tight p <= a_proof p.
Proof.
  unfold a_proof, p_miss, chance; rewrite <- (E_scale (fitted p)).
  apply (E_le_surely _ _ _ _ (surely_fitted p)); intros f member.
  rewrite <- (E_const (input_law p) (_ * ind _)); apply sum_le; intros x input.
  apply Rmult_le_compat_l; [left; apply ok, input |].
  eapply Rle_trans; [apply pow_maj_Rabs, (change_on_miss (fun f => r_f p f x) (R_max p)) |].
  1, 2: apply (mean_reward_bounded p); auto using model_advises; apply (best_spec p).
  unfold misses; destruct same; simpl; lra.
Qed.

Theorem a_proof_le_hoeffding : a_proof p <= a_hoeffding p.
Proof. apply Rmult_le_compat_l; [apply pow2_ge_0 | apply p_miss_at_most]. Qed.

(** ** Lemma 3.1 (iv). The square of a mean is at most the mean of the squares. *)
Theorem gamma_in_mean_square :
  sum (inputs p) (fun x => pi p x * (gamma p x - r0 p x) ^ 2) <= a_tight p.
Proof.
  unfold a_tight; rewrite (E_sum (fitted p) (inputs p)); apply sum_le; intros x input.
  rewrite (E_scale (fitted p)); apply Rmult_le_compat_l; [left; apply ok, input |].
  eapply Rle_trans; [| apply (square_of_mean (fitted p))].
  rewrite (E_sub (fitted p)), (E_const (fitted p)); apply Rle_refl.
Qed.

Theorem gamma_close a x : a_tight p <= a -> In x (inputs p) ->
  Rabs (gamma p x - r0 p x) <= sqrt (a / pi p x).
Proof.
  intros admissible input; pose proof (pi_pos p ok x input).
  assert (one_term : pi p x * (gamma p x - r0 p x) ^ 2 <= a).
  { eapply Rle_trans; [| eapply Rle_trans; [apply gamma_in_mean_square | assumption]].
    apply (term_le_sum _ (fun x => pi p x * (gamma p x - r0 p x) ^ 2)); [intros | assumption].
    apply Rmult_le_pos; [left; apply ok; assumption | apply pow2_ge_0]. }
  rewrite <- sqrt_Rsqr_abs, Rsqr_pow2; apply sqrt_le_1_alt, (Rmult_le_reg_l (pi p x));
    [assumption |].
  replace (pi p x * (a / pi p x)) with a by (field; lra); assumption.
Qed.
End Valid.
