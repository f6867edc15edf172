(** The credits at one input as random walks: a step's range and mean, and how closely the advisors
    who wait stay together. *)
Require Export RRLA.Definitions.Walks RRLA.Library.Credits.AlmostSureLimits
  RRLA.Library.Martingales.Potentials.
From Coq Require Export FunctionalExtensionality.

Definition waits p x h past := negb (leads p x h past).

(** The latest cycle has not changed the leader. *)
Definition same_leader p x (past : list cycle) := leads p x (advisor p (tl past) x) past.

(** ** Who leads *)
Section Leader.
Context (p : problem).
Implicit Types c : nat -> R.

Lemma leader_advises c : In (leader p c) (advisors p).
Proof. apply leader_spec. Qed.

Lemma leader_beats c g : In g (advisors p) ->
  c g <= c (leader p c) /\ (c (leader p c) <= c g -> (g <= leader p c)%nat).
Proof.
  intro advises; destruct (leader_spec p c) as [_ top]; split; [auto | intro level].
  assert (tied : In g (maximisers c (advisors p)))
    by (apply in_maximisers; split; [| intros b ?%top]; auto; lra).
  revert tied; unfold leader, maximisers; generalize (maximum (advisors p) c); intro highest.
  unfold advisors; generalize (S (expert_count p)); induction n as [| n IH]; [intros [] |].
  intro tied; pose proof tied as [?%in_seq _]%filter_In.
  rewrite seq_S, filter_app in *; cbn [filter Nat.add] in *; destruct (highest <=? c n).
  - rewrite last_last; lia.
  - rewrite app_nil_r in *; auto.
Qed.

Lemma leader_is c h : In h (advisors p) ->
  (forall g, In g (advisors p) -> c g <= c h /\ (c h <= c g -> (g <= h)%nat)) -> leader p c = h.
Proof.
  intros advises beats; destruct (beats _ (leader_advises c)), (leader_beats c h advises).
  apply Nat.le_antisymm; auto.
Qed.

Lemma leader_stays c c' : c (leader p c) <= c' (leader p c) ->
  (forall g, g <> leader p c -> c' g <= c g) -> leader p c' = leader p c.
Proof.
  intros gains others; apply leader_is; [apply leader_advises |]; intros g advises.
  destruct (Nat.eq_dec g (leader p c)) as [-> | ?%others]; [split; [lra | lia] |].
  destruct (leader_beats c g advises) as [? ties]; split; [| intro; apply ties]; lra.
Qed.

Lemma sum_at h f : In h (advisors p) -> sum (advisors p) (fun g => ind (g =? h)%nat * f g) = f h.
Proof. apply sum_pick. Qed.
Lemma sum_over_advisors a : sum (advisors p) (fun _ => a) = (INR (expert_count p) + 1) * a.
Proof. unfold advisors; rewrite sum_const, seq_length, S_INR; reflexivity. Qed.
End Leader.

(** ** The constants, written as the claims write them *)
Definition largest_fall p h x := Rmax 0 (- lowest_step p h x).
Definition step_range p h x := highest_step p h x - lowest_step p h x.
Definition first_top p x := maximum (advisors p) (fun g => c0 p x g).
Definition first_spread p x := first_top p x - minimum (advisors p) (fun g => c0 p x g).
Definition pack_width p x :=
  Rmax (first_spread p x) (maximum (advisors p) (fun h => largest_fall p h x)).
Definition mean_stray p h x := step_range p h x ^ 2 / (8 * Rabs (drift p x h)).

(** ** One cycle from any credits c *)
Definition moved p x (c : nat -> R) o h := c h + ind (h =? leader p c)%nat * gain p x h o.
Fixpoint credits_from p x c past :=
  match past with [] => c | o :: earlier => moved p x (credits_from p x c earlier) o end.

Lemma moved_leader p x c o : moved p x c o (leader p c) = c (leader p c) + gain p x (leader p c) o.
Proof. unfold moved; rewrite Nat.eqb_refl; simpl; lra. Qed.
Lemma moved_other p x c o h : h <> leader p c -> moved p x c o h = c h.
Proof. unfold moved; intros ->%Nat.eqb_neq; simpl; lra. Qed.

Lemma credit_moved p x o past : credit p (o :: past) x = moved p x (credit p past x) o.
Proof. reflexivity. Qed.
Lemma credit_from_start p x past : credit p past x = credits_from p x (c0 p x) past.
Proof. induction past as [| o past IH]; [| rewrite credit_moved, IH]; reflexivity. Qed.
Lemma credits_from_first p x c o later :
  credits_from p x c (later ++ [o]) = credits_from p x (moved p x c o) later.
Proof. induction later; simpl; congruence. Qed.

Lemma iid_first {A} (E : Law A) n F :
  iid E (S n) F = E (fun a => iid E n (fun later => F (later ++ [a]))).
Proof. rewrite <- Nat.add_1_r; exact (iid_app E n 1 F). Qed.

Section Walks.
Context (p : problem) {ok : valid p} (x : nat).
Notation cycle_law := (cycle_with p []).

(** ** A step *)
Lemma earned_range h f w : In f (class p) -> is_point p w ->
  lowest_step p h x <= earned p x h f w <= highest_step p h x.
Proof.
  destruct w as [z y]; intros member [input label]; split.
  - eapply Rle_trans; [apply minimum_le, member |]. eapply Rle_trans; [apply minimum_le, input |].
    exact (minimum_le _ (fun y => earned p x h f (z, y)) y label).
  - eapply Rle_trans; [| apply maximum_ge, member]. eapply Rle_trans; [| apply maximum_ge, input].
    exact (maximum_ge _ (fun y => earned p x h f (z, y)) y label).
Qed.

Lemma gain_range h o : is_cycle p o -> lowest_step p h x <= gain p x h o <= highest_step p h x.
Proof.
  intros (_ & member & size & points); pose proof (INR_pos _ (V_pos p ok)).
  assert (total : INR (V p) * lowest_step p h x <= INR (V p) * gain p x h o
                  <= INR (V p) * highest_step p h x); [| nra].
  replace (INR (V p) * gain p x h o) with (sum (validation o) (earned p x h (fit o)))
    by (unfold gain; field; lra).
  rewrite <- size, <- !sum_const, Forall_forall in *.
  split; apply sum_le; intros; apply earned_range; auto.
Qed.

Lemma gain_width h : has_width cycle_law (gain p x h) (step_range p h x).
Proof. exact (width_of_range _ _ _ _ _ (surely_cycle p []) (gain_range h)). Qed.

Lemma step_range_bounded h : In h (advisors p) -> step_range p h x ^ 2 <= (2 * R_max p) ^ 2.
Proof.
  intro advises.
  assert (bounded : forall extreme : forall A : Type, list A -> (A -> R) -> R,
    (forall A (l : list A) f, l <> [] -> exists a, In a l /\ extreme A l f = f a) ->
    Rabs (over_earnings extreme p h x) <= R_max p).
  { intros extreme attained; unfold over_earnings.
    edestruct (attained _ (class p)) as (f & ? & ->); [apply ok |].
    edestruct (attained _ (inputs p)) as (z & ? & ->); [apply inputs_nonempty, ok |].
    edestruct (attained _ (labels p)) as (y & ? & ->).
    { pose proof (answer_is_label p h f z) as said; intro none.
      rewrite none in said; apply said; auto. }
    apply (earned_bounded p); [assumption .. | split; assumption]. }
  pose proof (bounded _ (@maximum_attained)) as high%abs_le.
  pose proof (bounded _ (@minimum_attained)) as low%abs_le.
  apply pow_maj_Rabs, abs_le; unfold step_range, highest_step, lowest_step; lra.
Qed.

Lemma fall_nonneg h : 0 <= largest_fall p h x.
Proof. apply Rmax_l. Qed.
Lemma falls_at_most h o : is_cycle p o -> - largest_fall p h x <= gain p x h o.
Proof. intros ?%(gain_range h); unfold largest_fall; by_cases. Qed.

Lemma sum_moved c o a : sum (advisors p) (fun h => a h * moved p x c o h)
  = sum (advisors p) (fun h => a h * c h) + a (leader p c) * gain p x (leader p c) o.
Proof.
  rewrite <- (sum_at p _ (fun h => a h * gain p x h o) (leader_advises p c)), <- sum_add.
  apply sum_ext; intros; unfold moved; ring.
Qed.

(** ** The pack

    An advisor who waits is never more than [pack_width] above any other, nor above a [ceiling]
    that those who wait at the start are not above. *)
Definition trails ceiling (c : nat -> R) h :=
  c h <= ceiling /\ forall g, In g (advisors p) -> c h <= c g + pack_width p x.
Definition packed ceiling c := forall h, In h (advisors p) -> h <> leader p c -> trails ceiling c h.

Lemma fall_within_pack h : In h (advisors p) -> largest_fall p h x <= pack_width p x.
Proof.
  intro advises; eapply Rle_trans; [| apply Rmax_r].
  exact (maximum_ge _ (fun h => largest_fall p h x) h advises).
Qed.
Lemma pack_width_nonneg : 0 <= pack_width p x.
Proof. eapply Rle_trans; [apply fall_nonneg | apply fall_within_pack, model_advises]. Qed.
Lemma below_first_top h : In h (advisors p) -> c0 p x h <= first_top p x.
Proof. apply (maximum_ge _ (fun g => c0 p x g)). Qed.
Lemma starts_within h g : In h (advisors p) -> In g (advisors p) ->
  c0 p x h - c0 p x g <= first_spread p x.
Proof.
  intros ?%below_first_top ?%(minimum_le _ (fun g => c0 p x g)); unfold first_spread; lra.
Qed.
Lemma starts_in_pack h g : In h (advisors p) -> In g (advisors p) ->
  c0 p x h <= c0 p x g + pack_width p x.
Proof. intros one other; pose proof (starts_within h g one other); unfold pack_width; by_cases. Qed.

Lemma still_trails ceiling c o h : packed ceiling c -> is_cycle p o ->
  In h (advisors p) -> h <> leader p c -> trails ceiling (moved p x c o) h.
Proof.
  intros pack real advises waits; destruct (pack h advises waits) as [low near].
  unfold trails; rewrite moved_other by assumption; split; [assumption | intros g other].
  destruct (Nat.eq_dec g (leader p c)) as [-> | ?]; [| rewrite moved_other; auto].
  pose proof (falls_at_most (leader p c) o real); pose proof (fall_within_pack _ other).
  destruct (leader_beats p c h advises); rewrite moved_leader; lra.
Qed.

Lemma packed_moved ceiling c o : packed ceiling c -> is_cycle p o -> packed ceiling (moved p x c o).
Proof.
  intros pack real h advises waits.
  destruct (Nat.eq_dec h (leader p c)) as [-> | ?]; [| apply still_trails; assumption].
  (* The old leader is now below the new one, who trailed. *)
  destruct (still_trails _ c o _ pack real (leader_advises p (moved p x c o))) as [low near]; auto.
  destruct (leader_beats p (moved p x c o) _ advises); split; [| intros g ?%near]; lra.
Qed.

Theorem always_packed ceiling past :
  (forall h, In h (advisors p) -> h <> advisor p [] x -> c0 p x h <= ceiling) ->
  Forall (is_cycle p) past -> packed ceiling (credit p past x).
Proof.
  intro low; induction 1; [| rewrite credit_moved; apply packed_moved; assumption].
  split; simpl; auto using starts_in_pack.
Qed.
Corollary packed_below_top past :
  Forall (is_cycle p) past -> packed (first_top p x) (credit p past x).
Proof. apply always_packed; auto using below_first_top. Qed.

(** ** Turns *)
Lemma turns_by_cycle n h : turns p n x h = sum (seq 0 n) (fun j => chosen p j x h).
Proof.
  induction n as [| n IH]; [reflexivity |].
  rewrite seq_S, sum_app, <- IH, (turns_by_chances p); simpl; ring.
Qed.

Lemma turns_within n h : 0 <= turns p n x h <= INR n.
Proof.
  apply (E_between (after _ n) _ _ _ _ (surely_length (rrla p) n)); intros past <-.
  apply turns_range.
Qed.
Lemma mean_turns_add_up n : sum (advisors p) (fun h => turns p n x h) = INR n.
Proof.
  unfold turns; rewrite <- (E_sum (after _ n)), <- (E_const (after (rrla p) n) (INR n)).
  apply (surely_length (rrla p) n); intros past <-; apply turns_add_up.
Qed.

(** ** Means *)
Context (input : In x (inputs p)).

Lemma drift_range h : lowest_step p h x <= drift p x h <= highest_step p h x.
Proof.
  unfold drift; rewrite <- (mean_gain p) by assumption.
  exact (E_between _ _ _ _ _ (surely_cycle p []) (gain_range h)).
Qed.

Lemma mean_moved c h :
  cycle_law (fun o => moved p x c o h) = c h + drift p x h * ind (h =? leader p c)%nat.
Proof.
  unfold moved, drift; rewrite (E_add cycle_law), (E_const cycle_law), (E_scale cycle_law).
  rewrite (mean_gain p) by assumption; ring.
Qed.

Lemma mgf_nonneg t h : 0 <= step_mgf p t h x.
Proof. apply (E_nonneg cycle_law); intro; apply exp_nonneg. Qed.

Lemma mgf_at_most t h :
  step_mgf p t h x <= exp (t * drift p x h + t ^ 2 * step_range p h x ^ 2 / 8).
Proof.
  unfold drift; rewrite <- (mean_gain p) by assumption;
    apply (hoeffding_lemma cycle_law), gain_width.
Qed.

Lemma against_drift h u :
  u * (8 * drift p x h + u * step_range p h x ^ 2) < 0 -> step_mgf p u h x < 1.
Proof.
  intro; eapply Rle_lt_trans; [apply mgf_at_most |].
  rewrite <- exp_0; apply exp_increasing; lra.
Qed.

(** Against the drift, every exponent below 1 / [mean_stray] keeps that mean at most 1. *)
Lemma safe_exponent h r : drift p x h <> 0 -> mean_stray p h x < r -> 0 < r /\
  (drift p x h < 0 -> step_mgf p (/ r) h x <= 1)
    /\ (0 < drift p x h -> step_mgf p (- / r) h x <= 1).
Proof.
  intros moves large; apply Rabs_pos_lt in moves as size.
  assert (square : step_range p h x ^ 2 = 8 * Rabs (drift p x h) * mean_stray p h x)
    by (unfold mean_stray; field; lra).
  assert (0 < r) by (pose proof (pow2_ge_0 (step_range p h x)); nra).
  assert (small : (/ r) ^ 2 * step_range p h x ^ 2 / 8 <= / r * Rabs (drift p x h)).
  { replace (/ r * Rabs _) with ((/ r) ^ 2 * (Rabs (drift p x h) * r)) by (field; lra).
    unfold Rdiv; rewrite Rmult_assoc; apply Rmult_le_compat_l; [apply pow2_ge_0 | nra]. }
  repeat split; [assumption | ..]; intro; (eapply Rle_trans; [apply mgf_at_most | apply exp_le_1]).
  - rewrite Rabs_left in small; lra.
  - rewrite Rabs_pos_eq in small; lra.
Qed.
End Walks.

(** Proves that a constant has a value, where that needs only that there are advisors. *)
Ltac has_value := repeat split; intros; apply advisors_nonempty.
