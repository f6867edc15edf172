(** After a change of distribution, the old advisor h must spend the credit that it has saved. *)
Require Export RRLA.Definitions.Change RRLA.Library.Walks.RegretBound
  RRLA.Library.Credits.TailBounds.
Require Export RRLA.Library.Walks.NonpositiveDrift RRLA.Library.Analysis.Sequences.

Section Change.
Context (p : problem) {ok : valid p} (new : nat -> nat -> R) {new_ok : valid (with_rho p new)}.
Context (x : nat) (input : In x (inputs p)) (h : nat) (advises : In h (advisors p)) (m : nat).
Notation p' := (with_rho p new).
Notation K := (changing p new m).

(** ** The process *)
Lemma before_change past : (length past < m)%nat -> K past = cycle_with p [].
Proof. unfold changing; intros ->%Nat.ltb_lt; reflexivity. Qed.
Lemma after_change past : (m <= length past)%nat -> K past = cycle_with p' [].
Proof. unfold changing; intros ->%Nat.ltb_ge; reflexivity. Qed.

Global Instance law_changing past : is_law (K past).
Proof. unfold changing; destruct (_ <? _)%nat; apply law_cycle; assumption. Qed.
Lemma changing_cycles past : surely (K past) (is_cycle p).
Proof.
  unfold changing; destruct (_ <? _)%nat; [exact (surely_cycle p []) | exact (surely_cycle p' [])].
Qed.

Lemma until_change n : (n <= m)%nat -> forall F, after K n F = after (rrla p) n F.
Proof.
  induction n as [| n IH]; intros ? F; [reflexivity |]. cbn [after]; rewrite IH by lia.
  apply (surely_length (rrla p) n); intros; rewrite before_change by lia; reflexivity.
Qed.

(** The mean of a function of the credits at x, n cycles after the change. *)
Definition later n (F : (nat -> R) -> R) := after K (n + m) (fun past => F (credit p past x)).

Instance law_later n : is_law (later n).
Proof. apply (law_map (after K (n + m))); exact _. Qed.
Lemma later_start F : later 0 F = after (rrla p) m (fun past => F (credit p past x)).
Proof. apply until_change; reflexivity. Qed.
Lemma later_step n F : later (S n) F = later n
  (fun c => cycle_with p' [] (fun o => F (moved p' x c o))).
Proof. apply (surely_length K (n + m)); intros; rewrite after_change by lia; reflexivity. Qed.
Lemma later_packed n : surely (later n) (packed p x (first_top p x)).
Proof.
  intros F G equal; apply (surely_after K _ (n + m) changing_cycles); intros past [_ possible].
  apply equal, packed_below_top; assumption.
Qed.

Lemma turns_after_step n :
  turns_after p new m (S n) x h = turns_after p new m n x h + chosen_after p new m n x h.
Proof. unfold turns_after; rewrite seq_S, sum_app; simpl; ring. Qed.

Lemma credit_later n :
  later n (fun c => c h) = later 0 (fun c => c h) + drift p' x h * turns_after p new m n x h.
Proof.
  induction n as [| n IH]; [unfold turns_after; simpl sum; ring |].
  rewrite later_step, (E_ext (later n) _ _ (fun c => mean_moved p' x input c h)).
  rewrite (E_add (later n)), (E_scale (later n)), IH, turns_after_step.
  change (later n (fun _ => ind _)) with (chosen_after p new m n x h); ring.
Qed.

Context (rose : 0 < drift p x h) (falls : drift p' x h < 0).

(** ** At most so many turns *)
Section Successor.
Context (g : nat) (successor : In g (advisors p)) (rises : 0 < drift p' x g).

Lemma saved_lead : later 0 (fun c => Rmax 0 (c h - c g))
  <= INR m * drift p x h + Rmax 0 (c0 p x h - c0 p x g) + largest_fall p g x + mean_stray p h x.
Proof.
  apply le_from_above; intros r (positive & _ & safe)%(safe_exponent p x input); [| lra].
  apply Rinv_0_lt_compat in positive as inverse.
  pose proof (further_loss_range _ _ inverse (fall_nonneg p x g)) as range.
  pose proof (mean_total_loss p x _ h g inverse (safe rose) advises successor
    ltac:(intros ->; lra) m) as total.
  apply Rle_trans with (later 0 (fun c => c h + total_loss p x (/ r) h g c)).
  { apply (E_le (later 0)); intro c; specialize (range (c h - c g)); unfold total_loss; by_cases. }
  rewrite (E_add (later 0)), !later_start, (credit_in_the_mean p x input).
  assert (drift p x h * turns p m x h <= INR m * drift p x h)
    by (pose proof (turns_within p x m h); nra).
  specialize (range (c0 p x h - c0 p x g)); replace (1 / / r) with r in range by (field; lra).
  unfold total_loss at 2 in total; by_cases.
Qed.

Theorem spends_savings n : - drift p' x h * turns_after p new m n x h
  <= later 0 (fun c => Rmax 0 (c h - c g)) + largest_fall p h x + mean_stray p' g x.
Proof.
  apply le_from_above; intros r (positive & _ & safe)%(safe_exponent p' x input); [| lra].
  apply Rinv_0_lt_compat in positive as inverse.
  pose proof (further_loss_range _ _ inverse (fall_nonneg p x h)) as range.
  replace (1 / / r) with r in range by (field; lra).
  assert (total : later n (total_loss p x (/ r) g h) <= later 0 (total_loss p x (/ r) g h)).
  { induction n as [| n IH]; [lra |]. eapply Rle_trans; [| exact IH].
    rewrite later_step; apply (E_le (later n)).
    exact (total_loss_falls p' x _ g h inverse (safe rises) successor advises ltac:(intros ->;
      lra)). }
  assert (now : later n (fun c => 0 - c h) <= later n (total_loss p x (/ r) g h)).
  { apply (E_le (later n)); intro c; specialize (range (c g - c h)); unfold total_loss; by_cases. }
  assert (before : later 0 (total_loss p x (/ r) g h)
    <= later 0 (fun c => Rmax 0 (c h - c g) + (largest_fall p h x + r) - c h)).
  { apply (E_le (later 0)); intro c; specialize (range (c g - c h)); unfold total_loss; by_cases. }
  rewrite (E_sub (later n)), (E_const (later n)), credit_later in now.
  rewrite (E_sub (later 0)), (E_add (later 0)), (E_const (later 0)) in before. lra.
Qed.
End Successor.

(** ** At least so many in all. If h's mean credit stayed well above the first top, the mean
    square of that excess would fall for ever. *)
Definition step_square := cycle_with p' [] (fun o => gain p' x h o ^ 2).
Definition excess_square (c : nat -> R) := Rmax 0 (c h - first_top p x) ^ 2.

Lemma excess_square_step c : packed p x (first_top p x) c ->
  cycle_with p' [] (fun o => excess_square (moved p' x c o))
  <= excess_square c + 2 * drift p' x h * (c h - first_top p x) + step_square.
Proof.
  intro pack; pose proof (Rmax_r 0 (c h - first_top p x)).
  destruct (Nat.eq_dec h (leader p' c)) as [leads | waits].
  - apply Rle_trans with (cycle_with p' []
      (fun o => (Rmax 0 (c h - first_top p x) + gain p' x h o) ^ 2)).
    + apply (E_le (cycle_with p' [])); intro o; apply positive_part_square.
      pose proof (moved_leader p' x c o) as step; rewrite <- leads in step; lra.
    + rewrite (mean_square_after p' x input); unfold excess_square, step_square; nra.
  - destruct (pack h advises waits) as [low _].
    assert (0 <= step_square) by (apply (E_nonneg (cycle_with p' [])); intro; apply pow2_ge_0).
    apply (E_at_most (cycle_with p' []) (surely_cycle p' [])); intros o _.
    unfold excess_square; rewrite moved_other by assumption; nra.
Qed.

Theorem must_spend_savings total : (forall n, turns_after p new m n x h <= total) ->
  later 0 (fun c => c h) - first_top p x + step_square / (2 * drift p' x h)
    <= - drift p' x h * total.
Proof.
  intro most; set (saved := later 0 _).
  pose (slope := 2 * drift p' x h * (saved + drift p' x h * total - first_top p x) + step_square).
  assert (linear : forall n, later n excess_square <= later 0 excess_square + INR n * slope).
  { induction n as [| n IH]; [simpl INR; lra |]. rewrite later_step, S_INR.
    eapply Rle_trans; [apply (E_le_surely (later n) _ _ _ (later_packed n) excess_square_step) |].
    rewrite !(E_add (later n)), (E_scale (later n)), (E_sub (later n)), !(E_const (later n)),
      credit_later.
    pose proof (Rmult_le_compat_l _ _ _ (pow2_ge_0 (drift p' x h)) (most n)).
    fold saved; unfold slope in *; lra. }
  assert (level : 0 <= slope).
  { apply Rnot_lt_le; intro; destruct (slope_wins (later 0 excess_square) (- slope)) as (n & wins);
      [lra |].
    specialize (wins n (le_n n)); specialize (linear n).
    pose proof (E_nonneg (later n) excess_square (fun _ => pow2_ge_0 _)); lra. }
  unfold slope in level; set (share := step_square / _).
  replace step_square with (2 * drift p' x h * share) in level by (unfold share; field; lra). nra.
Qed.

(** ** Still in the lead *)
Definition drift_at (past : list cycle) :=
  if (length past <? m)%nat then drift p x h else drift p' x h.
Definition bad_luck := accumulated (fun past o => ind (leads p x h past) *
  (drift_at past - gain p x h o)).

Lemma bad_luck_light past :
  light_tailed (K past) (fun o => bad_luck (o :: past) - bad_luck past) (step_range p h x ^ 2).
Proof.
  assert (light : light_tailed (K past) (fun o => gain p x h o - drift_at past)
    (step_range p h x ^ 2)).
  { unfold changing, drift_at; destruct (_ <? _)%nat;
      [exact (step_light p x input h) | exact (step_light p' x input h)]. }
  apply (light_on_turns (K past) _ _ _ (-1) (leads p x h past) light); intros; unfold bad_luck;
    simpl; ring.
Qed.

Lemma credit_by_luck l n : forall past, length past = (n + m)%nat ->
  since l (leads p x h) (skipn n past) = true ->
  c0 p x h + (INR m - INR l) * drift p x h + INR n * drift p' x h - bad_luck past
    <= credit p past x h.
Proof.
  induction n as [| n IH]; intros past size locked.
  - apply (turns_once_locked p x h l h), abs_le in locked; rewrite Nat.eqb_refl in locked.
    simpl in locked, size; rewrite size in locked; simpl INR.
    enough (credit p past x h = c0 p x h + drift p x h * turns_taken p x h past - bad_luck past)
      by nra.
    apply Nat.eq_le_incl in size; clear - size; unfold bad_luck.
    induction past as [| o past IH]; [simpl; ring |]; cbn [accumulated turns_taken].
    rewrite credit_step, IH by (simpl in size; lia).
    unfold drift_at at 3; destruct (Nat.ltb_spec (length past) m); [ring | simpl in size; lia].
  - destruct past as [| o past]; [discriminate | injection size as size].
    specialize (IH past size locked); rewrite credit_step, S_INR; unfold bad_luck in *;
      cbn [accumulated].
    unfold drift_at at 2; destruct (Nat.ltb_spec (length past) m); [lia |].
    destruct (leads p x h past); cbn [ind]; lra.
Qed.

Lemma settled_before n (event : list cycle -> bool) :
  chance (after K (n + m)) (fun past => event (skipn n past)) = chance (after (rrla p) m) event.
Proof.
  induction n as [| n IH]; [apply until_change; reflexivity |].
  rewrite <- IH; apply (E_ext (after K (n + m))); intro past;
    apply (E_const (K past) (ind (event (skipn n past)))).
Qed.

Definition reserve l n :=
  c0 p x h - runner_up p x + (INR m - INR l) * drift p x h + INR n * drift p' x h.
Definition unlucky l n := exp (- 2 * Rmax 0 (reserve l n) ^ 2 /
  ((INR m + INR n) * step_range p h x ^ 2)).

Theorem still_leads l n :
  1 - (failure (rrla p) (leads p x h) l m + unlucky l n) <= chosen_after p new m n x h.
Proof.
  enough (chance (after K (n + m)) (fun past => negb (leads p x h past))
    <= failure (rrla p) (leads p x h) l m + unlucky l n) as ousted
    by (rewrite (chance_negb (after K _)) in ousted; unfold chosen_after; lra).
  eapply Rle_trans; [apply (chance_except (after K _)
    (fun past => since l (leads p x h) (skipn n past))) |].
  rewrite (settled_before n (fun past => negb (since l (leads p x h) past)));
    apply Rplus_le_compat_l.
  unfold unlucky; rewrite Rplus_comm, <- plus_INR.
  apply (light_steps_tail K changing_cycles bad_luck); [reflexivity | apply bad_luck_light |].
  intros past size possible [locked waits%negb_true_iff%Nat.eqb_neq]%andb_true_iff _.
  pose proof (credit_by_luck l n past size locked).
  enough (credit p past x h <= runner_up p x) by (unfold reserve; lra).
  apply (always_packed p x (runner_up p x) past); auto.
  intros g ? second%Nat.eqb_neq; apply maximum_ge, filter_In; unfold leads; rewrite second; auto.
Qed.

Lemma unlucky_grows l j n : (1 <= m)%nat -> step_range p h x <> 0 -> (j <= n)%nat ->
  unlucky l j <= unlucky l n.
Proof.
  intros ?%INR_pos ? ?%le_INR; pose proof (pos_INR j); assert (0 < step_range p h x ^ 2) by nra.
  assert (0 <= Rmax 0 (reserve l n) <= Rmax 0 (reserve l j)).
  { split; [apply Rmax_l | apply Rle_max_compat_l; unfold reserve; nra]. }
  enough (Rmax 0 (reserve l n) ^ 2 * / ((INR m + INR n) * step_range p h x ^ 2)
    <= Rmax 0 (reserve l j) ^ 2 * / ((INR m + INR j) * step_range p h x ^ 2))
      by (apply exp_le; lra).
  apply Rmult_le_compat; [apply pow2_ge_0 | left; apply Rinv_0_lt_compat | apply pow_incr |
    apply Rinv_le_contravar];
    try assumption; try apply Rmult_lt_0_compat; try apply Rmult_le_compat_r; lra.
Qed.

Theorem keeps_turns l n : (1 <= m)%nat -> step_range p h x <> 0 ->
  INR n * (1 - (failure (rrla p) (leads p x h) l m + unlucky l n)) <= turns_after p new m n x h.
Proof.
  intros old varies; rewrite <- (seq_length n 0) at 1; rewrite <- sum_const; apply sum_le.
  intros j ?%in_seq; pose proof (still_leads l j);
    pose proof (unlucky_grows l j n old varies ltac:(lia)); lra.
Qed.
End Change.

(** ** In proportion to age *)
Section Age.
Context (p : problem) {ok : valid p} (new : nat -> nat -> R) {new_ok : valid (with_rho p new)}.
Context (x : nat) (input : In x (inputs p)) (h g : nat).
Context (advises : In h (advisors p)) (successor : In g (advisors p)).
Notation p' := (with_rho p new).
Context (rose : 0 < drift p x h) (falls : drift p' x h < 0) (rises : 0 < drift p' x g).

Definition delay := Rmax 0 (c0 p x h - c0 p x g) + largest_fall p g x + mean_stray p h x
  + largest_fall p h x + mean_stray p' g x.

Theorem turns_after_at_most m n :
  - drift p' x h * turns_after p new m n x h <= INR m * drift p x h + delay.
Proof.
  pose proof (saved_lead p new x input h advises m rose falls g successor rises).
  pose proof (spends_savings p new x input h advises m falls g successor rises n).
  unfold delay; lra.
Qed.

Lemma all_turns_range m : converges (fun n => turns_after p new m n x h) /\
  after (rrla p) m (fun past => credit p past x h) - first_top p x
  + step_square p new x h / (2 * drift p' x h)
  <= - drift p' x h * all_turns_after p new x h m <= INR m * drift p x h + delay.
Proof.
  assert (grows : Un_growing (fun n => turns_after p new m n x h)).
  { intro n; rewrite turns_after_step.
    pose proof (chance_range (after (changing p new m) (n + m)) (leads p x h)); unfold chosen_after;
      lra. }
  pose (most := (INR m * drift p x h + delay) / - drift p' x h).
  assert (scaled : INR m * drift p x h + delay = - drift p' x h * most)
    by (unfold most; field; lra).
  destruct (growing_limit _ most grows) as [tends below].
  { intro n; pose proof (turns_after_at_most m n); nra. }
  split; [exact tends | split; [| unfold all_turns_after; nra]].
  rewrite <- (later_start p new x m (fun c => c h)).
  apply must_spend_savings; auto. apply (growing_ineq _ _ grows tends).
Qed.

Theorem turns_per_age_tends : Un_cv (fun m => mean_credit p m x h) (drift p x h) ->
  Un_cv (fun m => all_turns_after p new x h m / INR m) (drift p x h / - drift p' x h).
Proof.
  intro gains; pose (short := step_square p new x h / (2 * drift p' x h) - first_top p x).
  (* Both bounds, over m, tend to the old drift. *)
  apply (tends_like _ (fun m => / - drift p' x h *
    (- drift p' x h * all_turns_after p new x h m / INR m)));
    [intros m ?%INR_pos; field; lra |].
  unfold Rdiv at 2; rewrite (Rmult_comm (drift p x h)); apply tends_times.
  intros eps ?; destruct (over_n_vanishes delay eps) as (N1 & above); [lra |].
  destruct (CV_plus _ _ _ _ gains (over_n_vanishes short) eps) as (N2 & below); [lra |].
  exists (S (N1 + N2)); intros m ?; pose proof (INR_pos m ltac:(lia)) as old.
  specialize (above m ltac:(lia)); specialize (below m ltac:(lia)).
  rewrite (mean_credit_is p m x h input), <- (credit_in_the_mean p x input) in below.
  destruct (all_turns_range m) as (_ & least & most).
  apply (Rmult_le_compat_r (/ INR m)) in least, most; try (left; apply Rinv_0_lt_compat, old).
  replace ((INR m * _ + _) * _) with (drift p x h + delay / INR m) in most by (field; lra).
  apply Rabs_def2 in above, below; apply Rabs_def1; unfold short in below; lra.
Qed.
End Age.
