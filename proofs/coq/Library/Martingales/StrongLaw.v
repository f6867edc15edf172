(** Chances that fall geometrically, and the strong law for bounded martingale differences. *)
Require Export RRLA.Library.Probability.AlmostSure.

Definition geometric (u : nat -> R) : Prop :=
  exists C ratio, 0 <= C /\ 0 < ratio < 1 /\ forall n, u n <= C * ratio ^ n.

Lemma pow_falls ratio n m : 0 <= ratio <= 1 -> (n <= m)%nat -> ratio ^ m <= ratio ^ n.
Proof.
  intros ? later; induction later as [| m _ IH]; simpl; [| pose proof (pow_le ratio m)]; nra.
Qed.

Lemma slope_wins c slope : 0 < slope ->
  exists first, forall n, (first <= n)%nat -> c < slope * INR n.
Proof.
  intro positive; destruct (over_n_vanishes c slope positive) as (first & small).
  exists (S first); intros n ?; pose proof (INR_pos n ltac:(lia)).
  destruct (Rabs_def2 _ _ (small n ltac:(lia))).
  replace c with (c / INR n * INR n) by (field; lra); nra.
Qed.

(** A sequence of chances need only be bounded from some term on. *)
Lemma geometric_below first u v : geometric v -> (forall n, u n <= 1) ->
  (forall n, (first <= n)%nat -> u n <= v n) -> geometric u.
Proof.
  intros (C & ratio & ? & ? & bound) chances below.
  pose proof (pow_lt ratio first ltac:(lra)) as positive.
  pose proof (Rinv_0_lt_compat _ positive); pose proof (Rinv_l (ratio ^ first) ltac:(lra)).
  exists (C + / ratio ^ first), ratio; repeat split; try lra. intro n.
  pose proof (pow_lt ratio n ltac:(lra)). destruct (le_lt_dec first n) as [late%below | early].
  - specialize (bound n); nra.
  - pose proof (pow_falls ratio n first ltac:(lra) ltac:(lia)); specialize (chances n); nra.
Qed.

Lemma geometric_sum {B} (l : list B) u :
  (forall b, In b l -> geometric (u b)) -> geometric (fun n => sum l (fun b => u b n)).
Proof.
  induction l as [| b l IH]; intro each; [exists 0, (1 / 2); repeat split; intros; simpl; lra |].
  destruct (each b) as (C & s & ? & ? & one), IH as (D & t & ? & ? & rest); auto with datatypes.
  exists (C + D), (Rmax s t); split; [lra |]. split; [apply Rmax_case; assumption |].
  intro n; specialize (one n); specialize (rest n); simpl.
  assert (s ^ n <= Rmax s t ^ n) by (apply pow_incr; split; [lra | apply Rmax_l]).
  assert (t ^ n <= Rmax s t ^ n) by (apply pow_incr; split; [lra | apply Rmax_r]). nra.
Qed.

(** Time may run L times slower. *)
Lemma geometric_slowed L u : (1 <= L)%nat -> geometric u -> geometric (fun n => u (n / L)%nat).
Proof.
  intros slow (C & ratio & ? & ? & bound); pose proof (INR_pos L slow).
  pose (root := exp (ln ratio / INR L)).
  assert (power : root ^ L = ratio).
  { unfold root; rewrite <- exp_pow, <- exp_ln by lra; f_equal; field; lra. }
  assert (0 < root < 1).
  { split; [apply exp_pos | apply Rnot_le_lt; intros ?%(pow_R1_Rle root L); lra]. }
  assert (0 <= C / ratio) by (apply Rle_mult_inv_pos; lra).
  exists (C / ratio), root; repeat split; try lra. intro n; eapply Rle_trans; [apply bound |].
  replace (C * ratio ^ (n / L)) with (C / ratio * root ^ (L * S (n / L)))
    by (rewrite pow_mult, power; simpl; field; lra).
  apply Rmult_le_compat_l, pow_falls, Nat.lt_le_incl, Nat.mul_succ_div_gt; lra || lia.
Qed.

(** The chance that [good] fails at time n falls geometrically in n. *)
Definition rarely_fails {A} (K : Process A) (good : list A -> bool) : Prop :=
  geometric (fun n => chance (after K n) (fun past => negb (good past))).

Section Rarely.
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.
Implicit Types (good : list A -> bool) (past : list A).

Theorem rarely_ever good : rarely_fails K good ->
  exists C ratio, 0 <= C /\ 0 < ratio < 1 /\ forall n N, failure K good n N <= C * ratio ^ n.
Proof.
  intros (C & ratio & ? & ? & bound); exists (C / (1 - ratio)), ratio.
  split; [apply Rle_mult_inv_pos; lra |]. split; [assumption |]. intros n N.
  eapply Rle_trans; [apply (failure_geometric K good n C ratio); auto |]; lra.
Qed.

Theorem rarely_in_the_end good : rarely_fails K good -> surely_in_the_end K good.
Proof.
  intros (C & ratio & ? & ? & ?); apply (in_the_end_geometric K good C ratio O); auto; lra.
Qed.

Lemma rarely_weaken first good good' : rarely_fails K good ->
  (forall past, (first <= length past)%nat -> good past = true -> good' past = true) ->
  rarely_fails K good'.
Proof.
  intros rare implies; apply (geometric_below first _ _ rare).
  - intro n; apply (chance_range (after K n)).
  - intros n ?; apply (chance_le (after K n) _ _ _ (surely_length K n)); intros past <-.
    destruct (good past) eqn:held; [rewrite implies |]; auto.
Qed.

Lemma rarely_forallb {B} (l : list B) (good : B -> list A -> bool) :
  (forall b, In b l -> rarely_fails K (good b)) ->
  rarely_fails K (fun past => forallb (fun b => good b past) l).
Proof.
  intro each; apply (geometric_below O _ _ (geometric_sum l _ each)); intro n.
  - apply (chance_range (after K n)).
  - intros _; apply (chance_not_all (after K n)).
Qed.

(** Path by path, with a delay that is linear in n. *)
Lemma rarely_follows P L good good' : (forall past, surely (K past) P) -> (1 <= L)%nat ->
  rarely_fails K good ->
  (forall n past, Forall P past -> (L * n <= length past)%nat -> since n good past = true ->
     good' past = true) ->
  rarely_fails K good'.
Proof.
  intros sure slow (C & ratio & ? & ? & bound)%rarely_ever follows.
  apply (geometric_below O _ (fun n => C * ratio ^ (n / L))).
  - apply (geometric_slowed L (fun n => C * ratio ^ n) slow); exists C, ratio; auto with real.
  - intro n; apply (chance_range (after K n)).
  - intros n _; eapply Rle_trans;
      [apply (failure_now K good' (L * (n / L))), Nat.mul_div_le; lia |].
    eapply Rle_trans; [apply (failure_follows K P _ _ _ _ _ sure (follows _)) | apply bound].
Qed.

(** By Azuma's inequality, a martingale with bounded steps is rarely as large as t n. *)
Theorem martingale_rarely_large D B start t : 0 < t ->
  (forall past, K past (D past) = 0 /\ surely (K past) (fun a => Rabs (D past a) <= B)) ->
  rarely_fails K (fun past => Rabs (start + accumulated D past) <=? t * INR (length past)).
Proof.
  intros ? steps. pose (w := Rabs B + 1 - - (Rabs B + 1)).
  assert (0 < w) by (unfold w; pose proof (Rabs_pos B); lra).
  pose (rate := t ^ 2 / (2 * w ^ 2)). assert (0 < rate) by (apply Rdiv_lt_0_compat; nra).
  destruct (slope_wins (Rabs start) (t / 2)) as (first & forgotten); [lra |].
  apply (geometric_below first _ (fun n => 2 * exp (- rate) ^ n)).
  - exists 2, (exp (- rate)); repeat split; intros; try lra; [apply exp_pos |].
    rewrite <- exp_0; apply exp_increasing; lra.
  - intro n; apply (chance_range (after K n)).
  - intros n late%forgotten; pose proof (Rabs_pos start). assert (0 < INR n) by nra.
    replace (exp (- rate) ^ n) with (exp (- 2 * (t / 2 * INR n) ^ 2 / (INR n * w ^ 2)))
      by (rewrite <- exp_pow; f_equal; unfold rate; field; lra).
    eapply Rle_trans; [| apply (azuma_two_sided K _ (surely_length K) D); [lra |]].
    + apply (chance_le (after K n) _ _ _ (surely_length K n)); intros past ->.
      rewrite negb_true_iff, Rleb_false, Rleb_true.
      pose proof (Rabs_triang start (accumulated D past)); lra.
    + intros m past _ _; destruct (steps past) as [fair bounded]; split; [exact fair |].
      apply (width_of_range _ _ _ _ _ bounded); intros a ?%abs_le; pose proof (Rle_abs B); lra.
Qed.

Lemma tends_by_slope X l :
  (forall t, 0 < t -> surely_in_the_end K
     (fun past => Rabs (X past - l * INR (length past)) <=? t * INR (length past))) ->
  tends_almost_surely K (fun past => X past / INR (length past)) l.
Proof.
  intros close t positive; apply (in_the_end_weaken K 1 _ _ (close t positive)).
  intros past ?%INR_pos; rewrite !Rleb_true, !abs_le; set (average := X past / _).
  replace (X past) with (average * INR (length past)) by (unfold average; field; lra). nra.
Qed.

(** The strong law, for a bounded function whose mean is the same after every history. *)
Theorem strong_law z B mean :
  (forall past, K past z = mean /\ surely (K past) (fun a => Rabs (z a) <= B)) ->
  tends_almost_surely K (fun past => sum past z / INR (length past)) mean.
Proof.
  intro steps; apply (tends_by_slope (fun past => sum past z)); intros t positive.
  eapply rarely_in_the_end, (rarely_weaken O).
  - apply (martingale_rarely_large (fun _ a => z a - mean) (B + Rabs mean) 0 t positive).
    intro past; destruct (steps past) as [value bounded].
    split; [rewrite (E_sub (K past)), (E_const (K past)); lra |].
    apply (surely_weaken _ _ _ bounded); intros a ?.
    eapply Rle_trans; [apply Rabs_triang | rewrite Rabs_Ropp; lra].
  - intros past _ <-; do 2 f_equal.
    induction past; cbn [length sum accumulated]; [simpl | rewrite S_INR]; lra.
Qed.
End Rarely.
