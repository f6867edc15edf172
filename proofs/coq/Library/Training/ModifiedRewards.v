(** What an offset or a positive factor on the rewards does to f**, h(x), the fit and (H1).

    [r_h_with_offsets], [H1_indicator_one]; [r_scaled], [lam_scaled], [scaled_hypotheses]. *)
Require Export RRLA.Definitions.ScaledRewards RRLA.Library.Training.WellDefined.

Lemma maximisers_same_order {A} (l : list A) f g :
  (forall a b, g a <= g b <-> f a <= f b) -> maximisers g l = maximisers f l.
Proof.
  intro order; apply filter_ext_in; intros a member; apply eq_iff_eq_true.
  assert (passes : forall u, (maximum l u <=? u a) = true <-> In a (maximisers u l)).
  { intro; unfold maximisers; rewrite filter_In; tauto. }
  rewrite !passes, !in_maximisers.
  split; intros [_ top]; (split; [assumption |]); intros b above%top; apply order, above.
Qed.

Lemma maximisers_scaled {A} (l : list A) f g c :
  0 < c -> (forall a, g a = c * f a) -> maximisers g l = maximisers f l.
Proof. intros ? factor; apply maximisers_same_order; intros; rewrite !factor; split; nra. Qed.

Lemma valid_with_rewards p rewards : valid p -> valid (with_rewards p rewards).
Proof. intros []; split; assumption. Qed.

Lemma Rltb_true a b : (a <? b) = true <-> a < b.
Proof. rewrite negb_true_iff; apply Rleb_false. Qed.

(** ** Offsets *)

Lemma H1_indicator_one p : hypothesis_H1 p -> H1_indicator p = 1.
Proof.
  intro holds; unfold H1_indicator; rewrite (proj2 (forallb_forall _ _)); [reflexivity |].
  intros x (h & advises & gains & others)%holds; apply existsb_exists; exists h.
  rewrite andb_true_iff, Rltb_true, forallb_forall; repeat split; try assumption.
  intros g member; destruct (Nat.eqb_spec g h); [reflexivity | apply Rltb_true; auto].
Qed.

Section Offsets.
Context (p : problem) {ok : valid p} (offset : nat -> nat -> R).

Lemma best_with_offsets : best (with_offsets p offset) = best p.
Proof.
  unfold best; f_equal; apply maximisers_same_order.
  enough (raised : forall f,
    Gamma (with_offsets p offset) f = Gamma p f + point p (fun w => offset (fst w) O))
    by (intros; rewrite !raised; lra).
  intro f; unfold Gamma; rewrite <- (E_add (point p)); apply (E_ext (point p)); intros [];
    reflexivity.
Qed.

Lemma r_h_with_offsets h x : In x (inputs p) ->
  r_h (with_offsets p offset) h x = r_h p h x + offset x h.
Proof.
  intros ?%(law_given p); unfold r_h; rewrite best_with_offsets.
  rewrite <- (E_const (given p x) (offset x h)); apply (E_add (given p x)).
Qed.
End Offsets.

Lemma nth_map_seq {A} (f : nat -> A) n i default :
  In i (seq 0 n) -> nth i (map f (seq 0 n)) default = f i.
Proof.
  intros [_ below]%in_seq; rewrite (nth_indep _ _ (f O)), map_nth, seq_nth; auto.
  rewrite map_length, seq_length; assumption.
Qed.

Lemma memoized_spec p f x h : In x (inputs p) -> In h (advisors p) -> memoized p f x h = f x h.
Proof. intros; unfold memoized, inputs, advisors; rewrite !nth_map_seq; auto. Qed.

(** (H1) holds if the offsets make h(x) gain and every other advisor lose. *)
Lemma H1_with_offsets p {ok : valid p} offset :
  (forall x, In x (inputs p) -> 0 < r p x + offset x (h_of p x) /\
     forall g, In g (advisors p) -> g <> h_of p x -> r_h p g x + offset x g < 0) ->
  H1_indicator (with_offsets p (memoized p offset)) = 1.
Proof.
  intro signs; apply H1_indicator_one; intros x input; destruct (signs x input) as [gains others].
  pose proof (h_of_advises p x) as advises; exists (h_of p x); split; [exact advises |].
  split; [| intros g ? ?]; rewrite (r_h_with_offsets p), memoized_spec by assumption; auto.
Qed.

(** ** A positive factor *)

Section Scaled.
Context (p : problem) {ok : valid p} (c : R) (positive : 0 < c).

Lemma score_scaled f w : score (scaled p c) f w = c * score p f w.
Proof. destruct w; reflexivity. Qed.

Lemma Gamma_scaled f : Gamma (scaled p c) f = c * Gamma p f.
Proof. apply (E_scaled (point p)), score_scaled. Qed.

Lemma best_scaled : best (scaled p c) = best p.
Proof. unfold best; f_equal; apply (maximisers_scaled _ _ _ c positive), Gamma_scaled. Qed.

Lemma mean_reward_scaled h f x : mean_reward (scaled p c) h f x = c * mean_reward p h f x.
Proof.
  unfold mean_reward, given; rewrite <- sum_scale; apply sum_ext; intros y _.
  change (p_given p y x * (c * Reward p x (answer p h f x) y h)
    = c * (p_given p y x * Reward p x (answer p h f x) y h)); ring.
Qed.

Lemma r_h_scaled h x : r_h (scaled p c) h x = c * r_h p h x.
Proof. unfold r_h; rewrite best_scaled; apply mean_reward_scaled. Qed.

Lemma h_of_scaled x : h_of (scaled p c) x = h_of p x.
Proof.
  unfold h_of, leader; f_equal; apply (maximisers_scaled _ _ _ c positive); intro; apply r_h_scaled.
Qed.

Lemma r_scaled x : r (scaled p c) x = c * r p x.
Proof. unfold r; rewrite h_of_scaled; apply r_h_scaled. Qed.

Lemma fitted_scaled F : fitted (scaled p c) F = fitted p F.
Proof.
  apply (E_ext (iid (point p) (T p))); intro s; unfold fit_to.
  change (keep (scaled p c)) with (keep p); do 2 f_equal.
  apply (maximisers_scaled _ _ _ c positive); intro f; unfold Gamma_T.
  rewrite (sum_ext _ _ _ (fun w _ => score_scaled f w)), sum_scale; lra.
Qed.

Lemma gamma_scaled x : gamma (scaled p c) x = c * gamma p x.
Proof.
  unfold gamma; rewrite fitted_scaled; apply (E_scaled (fitted p)); intro; apply mean_reward_scaled.
Qed.

Lemma lam_scaled h x : lam_h (scaled p c) h x = c * lam_h p h x.
Proof. destruct h; [apply gamma_scaled | apply r_h_scaled]. Qed.

Lemma scaled_hypotheses : unique_best p -> hypothesis_H1 p -> sign_condition p ->
  unique_best (scaled p c) /\ hypothesis_H1 (scaled p c) /\ sign_condition (scaled p c).
Proof.
  intros unique one_gains signs; repeat split.
  - intros f member; rewrite best_scaled, !Gamma_scaled; intros ?%(unique f member); nra.
  - intros x (h & advises & gains & others)%one_gains; exists h; split; [exact advises |].
    split; [| intros g member ?%(others g member)]; rewrite r_h_scaled; nra.
  - intros x agree%signs; unfold r0 in *; rewrite gamma_scaled, r_h_scaled.
    replace (_ * _) with (c * (c * (gamma p x * r_h p 0 x))) by ring.
    auto using Rmult_lt_0_compat.
Qed.
End Scaled.
