(** A potential is a function of the history whose mean change in one step is under control.
    What follows for its mean after n steps, and Ville's inequality for its chance of ever being
    large. *)
Require Export RRLA.Library.Probability.InfiniteHorizon.

(** Proves a linear statement with maxima and minima, by cases. *)
Ltac by_cases := unfold Rmax, Rmin in *; repeat destruct Rle_dec; lra.

Lemma le_from_above a b least : (forall r, least < r -> a <= b + r) -> a <= b + least.
Proof. intro below; apply Rnot_lt_le; intro; specialize (below ((least + a - b) / 2)); lra. Qed.

Lemma exp_ge_1 u : 0 <= u -> 1 <= exp u.
Proof. rewrite <- exp_0; apply exp_le. Qed.

Lemma growing_limit u bound : Un_growing u -> (forall n, u n <= bound) ->
  converges u /\ lim u <= bound.
Proof.
  intros grows below; destruct (growing_cv u grows) as (l & tends).
  - exists bound; intros ? (n & ->); apply below.
  - destruct (converges_to u l tends) as [? ->]; split; [assumption |].
    exact (Rle_cv_lim below tends (tends_const bound)).
Qed.

Section OneLaw.
Context {A} (E : Law A) {law : is_law E} {P} (sure : surely E P).

Lemma E_at_most f c : (forall a, P a -> f a <= c) -> E f <= c.
Proof. intro; rewrite <- (E_const E c); apply (E_le_surely E P); assumption. Qed.

Lemma E_close f g d : (forall a, P a -> Rabs (f a - g a) <= d a) -> Rabs (E f - E g) <= E d.
Proof.
  intro; rewrite <- (E_sub E); eapply Rle_trans; [apply (E_abs E) |].
  apply (E_le_surely E P); assumption.
Qed.
End OneLaw.

Section Potentials.
(** P is what is known of every draw. *)
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.
Context {P} (sure : forall past, surely (K past) P).
Implicit Types (Z : list A -> R) (good : list A -> bool).

Lemma mean_le n Z Z' : (forall past, length past = n -> Forall P past -> Z past <= Z' past) ->
  after K n Z <= after K n Z'.
Proof.
  intro; apply (E_le_surely (after K n) _ _ _ (surely_after K P n sure)); intros ? []; auto.
Qed.

Lemma potential_grows Z d n :
  (forall past, Forall P past -> K past (fun a => Z (a :: past)) <= Z past + d) ->
  after K n Z <= Z [] + INR n * d.
Proof.
  intro step; induction n as [| n IH]; [simpl; lra |].
  eapply Rle_trans; [apply (mean_le n _ (fun past => Z past + d)); auto |].
  rewrite (E_add (after K n)), (E_const (after K n)), S_INR; lra.
Qed.

Lemma potential_shrinks Z rate n : 0 <= rate ->
  (forall past, Forall P past -> K past (fun a => Z (a :: past)) <= rate * Z past) ->
  after K n Z <= Z [] * rate ^ n.
Proof.
  intros ? step; induction n as [| n IH]; [simpl; lra |].
  eapply Rle_trans; [apply (mean_le n _ (fun past => rate * Z past)); auto |].
  rewrite (E_scale (after K n)); simpl; nra.
Qed.

(** Ville's inequality, for a supermartingale that is at least 1 wherever [good] fails. *)
Theorem ville_from good Z n N : (forall past, 0 <= Z past) ->
  (forall past, Forall P past -> K past (fun a => Z (a :: past)) <= Z past) ->
  (forall past, Forall P past -> good past = false -> 1 <= Z past) ->
  failure K good n N <= after K n Z.
Proof.
  intros nonneg step large; destruct (le_lt_dec n N) as [late | early].
  2: { rewrite (failure_early K) by assumption; apply (E_nonneg (after K n)), nonneg. }
  pose (stopped past := if since n good past then Z past else 1).
  assert (running : forall past, Forall P past ->
    (past <> [] -> since n good (tl past) = true) -> stopped past <= Z past).
  { intros past possible so_far; unfold stopped.
    destruct (since n good past) eqn:now; [lra | apply large; [assumption |]].
    destruct (good past) eqn:fine; [rewrite <- now | reflexivity].
    destruct past; cbn [since tl] in *; rewrite fine, ?so_far, orb_true_r; easy. }
  apply Rle_trans with (after K N stopped).
  { apply (E_le (after K N)); intro past; unfold stopped; destruct since; simpl; auto; lra. }
  induction late as [| N _ IH].
  - apply mean_le; intros past size ?; apply running; [assumption |].
    intro; apply since_early; destruct past; [easy | simpl in *; lia].
  - eapply Rle_trans; [| exact IH]. apply (mean_le N); intros past _ possible.
    unfold stopped at 2; destruct (since n good past) eqn:held.
    + eapply Rle_trans; [| apply step, possible]. apply (E_le_surely _ _ _ _ (sure past)); auto.
    + apply (E_at_most (K past) (sure past)); intros a _; unfold stopped.
      destruct (since n good (a :: past)) eqn:now; [| lra].
      apply since_cons in now as []; congruence.
Qed.

Corollary ville_geometric good Z rate n N : 0 <= rate <= 1 -> (forall past, 0 <= Z past) ->
  (forall past, Forall P past -> K past (fun a => Z (a :: past)) <= rate * Z past) ->
  (forall past, Forall P past -> good past = false -> 1 <= Z past) ->
  failure K good n N <= Z [] * rate ^ n.
Proof.
  intros [] nonneg step large; eapply Rle_trans; [| apply potential_shrinks; eassumption].
  apply ville_from; auto. intros past ?%step; specialize (nonneg past); nra.
Qed.

Lemma fails_ever good n bound : (forall N, failure K good n N <= bound) ->
  1 - for_ever K good n <= bound.
Proof.
  intro rare; enough (1 - bound <= for_ever K good n) by lra.
  apply (for_ever_at_least K); intro N; specialize (rare N); lra.
Qed.
End Potentials.
