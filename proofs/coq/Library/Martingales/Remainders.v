(** A remainder with a bounded exponential moment is lost when a sum is divided by √n: it does not
    change the limit of the covariance. *)
Require Export RRLA.Library.Analysis.Sequences RRLA.Library.Probability.Hoeffding.

Section Covariance.
Context {A} (E : Law A) {law : is_law E}.

Lemma covariance_comm f g : covariance E f g = covariance E g f.
Proof. rewrite !(covariance_centred E); apply (E_ext E); intro; ring. Qed.

Lemma covariance_split f part g :
  covariance E f g = covariance E part g + covariance E (fun a => f a - part a) g.
Proof.
  unfold covariance; rewrite (E_ext E (fun a => (_ - _) * _) (fun a => f a * g a - part a * g a)),
    !(E_sub E); intros; ring.
Qed.

Lemma covariance_scale c d f g :
  covariance E (fun a => c * f a) (fun a => d * g a) = c * d * covariance E f g.
Proof.
  unfold covariance; rewrite !(E_scale E), (E_scaled E _ (c * d) (fun a => f a * g a)); intros;
    ring.
Qed.

Lemma covariance_sum {B} (l : list B) f g :
  covariance E (fun a => sum l (fun b => f b a)) g = sum l (fun b => covariance E (f b) g).
Proof.
  unfold covariance; rewrite sum_sub, <- (E_sum E l (fun b a => f b a * g a)), (E_sum E l f).
  f_equal; [apply (E_ext E); intro |]; rewrite Rmult_comm, <- sum_scale; apply sum_ext; intros;
    ring.
Qed.

Lemma covariance_squared_le f g : covariance E f g ^ 2 <= covariance E f f * covariance E g g.
Proof. rewrite !(covariance_centred E); apply (cauchy_schwarz E). Qed.

Lemma covariance_of_sums n f g :
  covariance (iid E n) (fun s => sum s f) (fun s => sum s g) = INR n * covariance E f g.
Proof. unfold covariance; rewrite (iid_sum_product E), !(iid_sum E); ring. Qed.
End Covariance.

Lemma abs_le_exp s d : 0 < s -> Rabs d <= / s * exp (s * Rabs d).
Proof.
  intro; apply (Rmult_le_reg_l s); [assumption |]; rewrite <- Rmult_assoc, Rinv_r by lra.
  pose proof (exp_tangent (s * Rabs d)); lra.
Qed.

Section Light.
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.

(** D is light if E exp(s |D|) stays bounded as the process goes on, for some s > 0. *)
Definition light (D : list A -> R) : Prop :=
  exists s bound, 0 < s /\ forall n, after K n (fun past => exp (s * Rabs (D past))) <= bound.

Lemma light_below D D' P a b : light D' -> 0 <= b -> (forall n, surely (after K n) (P n)) ->
  (forall n past, P n past -> Rabs (D past) <= a + b * Rabs (D' past)) -> light D.
Proof.
  intros (s & bound & ? & moment) ? sure below. pose (t := s / (b + 1)).
  assert (0 < t) by (apply Rdiv_lt_0_compat; lra).
  assert (t * b <= s) by (replace s with (t * (b + 1)) by (unfold t; field; lra); lra).
  exists t, (exp (t * a) * bound); split; [assumption | intro n].
  eapply Rle_trans; [| apply Rmult_le_compat_l; [apply exp_nonneg | apply (moment n)]].
  rewrite <- (E_scale (after K n)); apply (E_le_surely _ _ _ _ (sure n)); intros past here%below.
  rewrite <- exp_plus; apply exp_le; pose proof (Rabs_pos (D' past)); nra.
Qed.

(** The number of times that an event has happened so far. *)
Definition occurrences (event : list A -> bool) := accumulated (fun past _ => ind (event past)).

Lemma occurrences_range event past : 0 <= occurrences event past <= INR (length past).
Proof.
  unfold occurrences; induction past as [| a past IH]; [simpl; lra |].
  cbn [accumulated length]; rewrite S_INR; pose proof (ind_range (event past)); lra.
Qed.

(** It is light if the event's chance falls geometrically: an occurrence at time n adds at most
    exp(s (n + 1)) to the exponential, and for a small s the means of these terms are summable. *)
Theorem light_occurrences event c ratio : 0 <= ratio < 1 ->
  (forall n, chance (after K n) event <= c * ratio ^ n) -> light (occurrences event).
Proof.
  intros small rare. pose (growth := 2 / (1 + ratio)); pose (decay := growth * ratio).
  assert (growth * (1 + ratio) = 2) by (unfold growth; field; lra).
  assert (1 < growth) by nra. assert (0 <= decay < 1) by (unfold decay; nra).
  assert (0 < ln growth) by (rewrite <- ln_1; apply ln_increasing; lra).
  assert (0 <= c) by (pose proof (rare O); pose proof (chance_range (after K 0) event); lra).
  pose (total := c * growth / (1 - decay)).
  assert (0 <= total) by (apply Rle_mult_inv_pos; nra).
  exists (ln growth), (1 + total); split; [assumption | intro n].
  apply Rle_trans with (1 + total * (1 - decay ^ n)); [| pose proof (pow_le decay n); nra].
  induction n as [| n IH]; [cbn; rewrite Rabs_R0, Rmult_0_r, exp_0; lra |].
  apply Rle_trans with (after K n (fun past =>
    exp (ln growth * Rabs (occurrences event past)) + growth ^ S n * ind (event past))).
  - apply (E_le_surely (after K n) _ _ _ (surely_length K n)); intros past <-.
    pose proof (occurrences_range event past); pose proof (ind_range (event past)).
    unfold occurrences in *; cbn [accumulated]; rewrite (E_const (K past)), !Rabs_pos_eq by lra.
    destruct (event past); simpl ind; [| rewrite Rplus_0_r; lra].
    rewrite <- (Rplus_0_l (exp _)) at 1; apply Rplus_le_compat; [apply exp_nonneg |].
    rewrite <- (exp_ln growth) at 2 by lra; rewrite <- exp_pow, S_INR, Rmult_1_r; apply exp_le; nra.
  - rewrite (E_add (after K n)), (E_scale (after K n)).
    eapply Rle_trans; [apply Rplus_le_compat; [exact IH |] |].
    + apply Rmult_le_compat_l; [apply pow_le; lra | apply rare].
    + unfold total; simpl; unfold decay in *; rewrite !Rpow_mult_distr; right; field; lra.
Qed.

Lemma light_variance D : light D -> Un_cv (fun n => covariance (after K n) D D / INR n) 0.
Proof.
  intros (s & bound & ? & moment); apply (vanishes_like_over_n _ ((2 / s) ^ 2 * bound) 1).
  intros n ?%INR_pos; split;
    [apply Rle_mult_inv_pos; [apply variance_nonneg; exact _ | assumption] |].
  apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; assumption |].
  apply Rle_trans with (after K n (fun past => D past * D past)); [unfold covariance; nra |].
  eapply Rle_trans; [| apply Rmult_le_compat_l; [apply pow2_ge_0 | apply (moment n)]].
  rewrite <- (E_scale (after K n)); apply (E_le (after K n)); intro past.
  replace (s * Rabs (D past)) with (INR 2 * (s / 2 * Rabs (D past))) by (simpl; field).
  pose proof (pow_maj_Rabs _ _ 2 (abs_le_exp (s / 2) (D past) ltac:(lra))) as squared.
  replace (/ (s / 2)) with (2 / s) in squared by (field; lra). rewrite exp_pow; lra.
Qed.

(** ** What a light remainder leaves unchanged *)

Lemma cross_term_vanishes D X l : light D ->
  Un_cv (fun n => covariance (after K n) X X / INR n) l ->
  Un_cv (fun n => covariance (after K n) D X / INR n) 0.
Proof.
  intros small%light_variance settles; apply square_below_vanishes with (2 := settles) (3 := small).
  intros n _; pose proof (covariance_squared_le (after K n) D X) as bound.
  apply (Rmult_le_compat_r _ _ _ (pow2_ge_0 (/ INR n))) in bound; lra.
Qed.

Theorem covariance_without_remainders X X' Y Y' l lx ly :
  light (fun past => X past - X' past) -> light (fun past => Y past - Y' past) ->
  Un_cv (fun n => covariance (after K n) X' X' / INR n) lx ->
  Un_cv (fun n => covariance (after K n) Y' Y' / INR n) ly ->
  Un_cv (fun n => covariance (after K n) X' Y' / INR n) l ->
  Un_cv (fun n => covariance (after K n) X Y / INR n) l.
Proof.
  intros of_X of_Y settles_X settles_Y main.
  pose proof (cross_term_vanishes _ _ _ of_X settles_Y) as first.
  pose proof (cross_term_vanishes _ _ _ of_Y settles_X) as second.
  pose proof (cross_term_vanishes _ _ _ of_Y (light_variance _ of_X)) as both.
  replace l with (l + 0 + (0 + 0)) by lra. apply tends_like with
    (2 := CV_plus _ _ _ _ (CV_plus _ _ _ _ main second) (CV_plus _ _ _ _ first both)).
  intros n _; set (E := after K n); assert (is_law E) by exact _.
  rewrite (covariance_split E X X'), !(covariance_comm E _ Y), !(covariance_split E Y Y').
  rewrite !(covariance_comm E Y'); lra.
Qed.
End Light.
