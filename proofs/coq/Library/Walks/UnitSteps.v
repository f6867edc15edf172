(** With steps of ±1 from a level start, the lead goes round: k, k − 1, …, 0, and k again one
    level lower. The gambler's ruin then gives the chance that h keeps it in the end. *)
Require Export RRLA.Library.Walks.RunningMinimum.

Section UnitSteps.
Context (p : problem) {ok : valid p} (x : nat) (input : In x (inputs p)) (unit : unit_steps p).
Notation cycle_law := (cycle_with p []).
Notation k := (expert_count p).

(** ** A step *)
Lemma unit_gain h o : In h (advisors p) -> is_cycle p o ->
  (gain p x h o = 1 \/ gain p x h o = 0 \/ gain p x h o = -1) /\
  gain p x h o * gain p x h o = sum (validation o) (fun w => ind (fst w =? x)%nat * 1).
Proof.
  intros advises (_ & member & size & points); destruct unit as [single rewards].
  unfold gain; rewrite single in *; destruct (validation o) as [| w []]; try discriminate.
  apply Forall_inv in points as []; destruct (rewards x h input advises) as [_ sizes].
  specialize (sizes (answer p h (fit o) x) (snd w) ltac:(auto using answer_is_label) ltac:(auto)).
  simpl; unfold earned; revert sizes; generalize (Reward p x (answer p h (fit o) x) (snd w) h).
  intro r; unfold Rabs; destruct Rcase_abs, (fst w =? x)%nat; simpl; intro; split; nra.
Qed.

(** The chances of a step up and of a step down. *)
Definition up h := pi p x * (1 + lam_h p h x) / 2.
Definition down h := pi p x * (1 - lam_h p h x) / 2.

Lemma unit_law h F : In h (advisors p) -> cycle_law (fun o => F (gain p x h o))
  = F 0 + up h * (F 1 - F 0) + down h * (F (-1) - F 0).
Proof.
  intro advises; pose proof (law_given p x input).
  assert (moves : cycle_law (fun o => gain p x h o * gain p x h o) = pi p x).
  { rewrite (surely_cycle p [] _ _ (fun o real => proj2 (unit_gain h o advises real))).
    rewrite (cycle_by_fit p (fun _ v => sum v _)), (E_const (fitted p)), (iid_sum (point p)).
    rewrite (point_at p x (fun _ => 1) input), (E_const (given p x)), (proj1 unit); simpl; ring. }
  (* On three points, F is a quadratic. *)
  rewrite (surely_cycle p [] _ (fun o => F 0 + (F 1 - F (-1)) / 2 * gain p x h o
    + ((F 1 + F (-1)) / 2 - F 0) * (gain p x h o * gain p x h o)))
    by (intros o [[-> | [-> | ->]] _]%(unit_gain h o advises); lra).
  rewrite !(E_add cycle_law), (E_const cycle_law), !(E_scale cycle_law), moves, (mean_gain p)
    by assumption.
  unfold up, down; field.
Qed.

Lemma down_nonneg h : In h (advisors p) -> 0 <= down h.
Proof.
  intro advises; pose proof (unit_law h (fun step => Rmax 0 (- step)) advises) as mean.
  pose proof (E_nonneg cycle_law (fun o => Rmax 0 (- gain p x h o)) (fun _ => Rmax_l _ _)).
  cbv beta in mean; rewrite (Rmax_left 0 (- 0)), (Rmax_left 0 (- (1))), (Rmax_right 0 (- -1))
    in mean; lra.
Qed.

Lemma odds_cases h : In h (advisors p) -> lam_h p h x <= 0 /\ odds p h x = 1
  \/ 0 < lam_h p h x /\ 0 < up h /\ 0 <= odds p h x < 1 /\ down h = up h * odds p h x.
Proof.
  intros falls%down_nonneg; pose proof (pi_pos p ok x input); unfold odds.
  destruct (Rle_dec (lam_h p h x) 0); [left; rewrite Rmax_left | right; rewrite Rmax_right];
    try lra.
  assert (0 < up h) by (unfold up; nra). assert (down h < up h) by (unfold up, down; nra).
  set (o := _ / _); assert (down h = up h * o) by (unfold o, up, down; field; lra). nra.
Qed.
Lemma odds_range h : In h (advisors p) -> 0 <= odds p h x <= 1.
Proof. intros ?%odds_cases; lra. Qed.

Lemma falls_by_one h : In h (advisors p) -> lam_h p h x <= 0 -> 1 <= pack_width p x.
Proof.
  intros advises ?; pose proof (pi_pos p ok x input); pose proof (fall_within_pack p x h advises).
  apply Rnot_lt_le; intro; pose proof (unit_law h (fun step => step * (step - 1)) advises) as mean.
  rewrite (surely_cycle p [] _ (fun _ => 0)), (E_const cycle_law) in mean;
    [unfold down in mean; nra |].
  intros o real; pose proof (falls_at_most p x h o real).
  destruct (unit_gain h o advises real) as [[-> | [-> | ?]] _]; lra.
Qed.

(** ** The credits: L leads, y above a level; those after L have fallen below that level *)
Definition staircase (c : nat -> R) L y := In L (advisors p) /\
  exists level, level <= first_top p x /\ forall g, In g (advisors p) ->
  c g = level + if (g =? L)%nat then INR y else if (L <? g)%nat then -1 else 0.

Lemma staircase_leader c L y : staircase c L y -> leader p c = L.
Proof.
  intros (advises & level & _ & shape); apply leader_is; [assumption |]; intros g other.
  rewrite (shape g), (shape L), Nat.eqb_refl by assumption; pose proof (pos_INR y).
  destruct (Nat.eqb_spec g L), (Nat.ltb_spec L g); split; intros; (lia || lra).
Qed.

Lemma staircase_start : staircase (c0 p x) k 0.
Proof.
  split; [apply in_advisors; lia |]; exists (c0 p x 0); split;
    [apply below_first_top, model_advises |].
  intros g advises; destruct (proj2 unit x g input advises) as [-> _]; apply in_advisors in advises.
  destruct (g =? k)%nat, (Nat.ltb_spec k g); simpl; (lia || lra).
Qed.

Lemma staircase_climbs c L y z o : staircase c L y -> INR z = INR y + gain p x L o ->
  staircase (moved p x c o) L z.
Proof.
  intros stairs step; pose proof stairs as (advises & level & low & shape).
  split; [assumption | exists level; split; [assumption |]]; intros g other.
  unfold moved; rewrite (staircase_leader _ _ _ stairs), shape by assumption.
  destruct (Nat.eqb_spec g L) as [-> |]; simpl; lra.
Qed.

Definition next L := match L with O => k | S before => before end.

Lemma staircase_turns c L o : staircase c L 0 -> gain p x L o = -1 ->
  staircase (moved p x c o) (next L) 0.
Proof.
  intros stairs step; pose proof stairs as (advises%in_advisors & level & low & shape).
  split; [apply in_advisors; destruct L; simpl; lia |].
  exists (match L with O => level - 1 | _ => level end); split; [destruct L; lra |]; intros g other.
  unfold moved; rewrite (staircase_leader _ _ _ stairs), shape by assumption;
    apply in_advisors in other.
  destruct (Nat.eqb_spec g L) as [-> |]; [rewrite step |];
    destruct (Nat.eqb_spec g (next L)), (Nat.ltb_spec (next L) g), (Nat.ltb_spec L g) ||
    destruct (Nat.eqb_spec L (next L)), (Nat.ltb_spec (next L) L);
    destruct L; simpl in *; (lia || lra).
Qed.

(** ** The chance of ending with h *)
Context (h : nat) (advises : In h (advisors p)).
Context (rises : exists g, In g (advisors p) /\ 0 < lam_h p g x).

(** As the lead passes from n − 1 down to 0: the chances that all fall, and that h stops it. *)
Definition all_fall n := odds_among p x (seq 0 n).
Definition stops n := ind (h <? n)%nat * ((1 - odds p h x) * odds_among p x (seq (S h) (n - S h))).

Lemma odds_among_last first n :
  odds_among p x (seq first (S n)) = odds p (first + n) x * odds_among p x (seq first n).
Proof.
  rewrite seq_S; unfold odds_among; induction (seq first n) as [| g l IH]; simpl; [| rewrite IH];
    ring.
Qed.
Lemma stops_step n : stops (S n) = (1 - odds p n x) * ind (h =? n)%nat + odds p n x * stops n.
Proof.
  unfold stops; destruct (Nat.ltb_spec h (S n)), (Nat.ltb_spec h n), (Nat.eqb_spec h n); try lia.
  - replace (S n - S h)%nat with (S (n - S h)) by lia. rewrite odds_among_last.
    replace (S h + (n - S h))%nat with n by lia; cbn [ind]; ring.
  - subst n; rewrite Nat.sub_diag; simpl; ring.
  - simpl; ring.
Qed.

Lemma round_range n : (n <= S k)%nat -> 0 <= stops n /\ 0 <= all_fall n /\ stops n + all_fall n <= 1
  /\ forall g, (g < n)%nat -> all_fall n <= odds p g x.
Proof.
  induction n as [| n IH]; intro.
  { unfold stops, all_fall; simpl; repeat split; intros; (lia || lra). }
  destruct IH as (? & ? & ? & each); [lia |].
  pose proof (odds_range n ltac:(apply in_advisors; lia)).
  rewrite stops_step; unfold all_fall in *; rewrite odds_among_last; cbn [Nat.add].
  assert (0 <= odds p n x * stops n) by nra.
  assert (0 <= odds p n x * odds_among p x (seq 0 n)) by nra.
  repeat split; [destruct (h =? n)%nat; simpl; nra .. |].
  intros g ?; destruct (Nat.eq_dec g n) as [-> |]; [| specialize (each g ltac:(lia))]; nra.
Qed.

Lemma odds_all_below_1 : odds_all p x < 1.
Proof.
  destruct rises as (g & other & ?), (round_range (S k)) as (_ & _ & _ & each); [lia |].
  pose proof (odds_cases g other); apply in_advisors in other; specialize (each g ltac:(lia)).
  change (odds_all p x) with (all_fall (S k)); lra.
Qed.

Definition closed_form := (1 - odds p h x) * odds_after p h x / (1 - odds_all p x).
Definition once_fallen L := stops L + all_fall L * closed_form.
Definition ending L y := ind (h =? L)%nat + odds p L x ^ S y * (once_fallen L - ind (h =? L)%nat).

Lemma ending_level L : ending L 0 = once_fallen (S L).
Proof. unfold ending, once_fallen, all_fall; rewrite stops_step, odds_among_last; simpl; ring. Qed.

Lemma full_round : once_fallen (S k) = closed_form.
Proof.
  pose proof odds_all_below_1; apply in_advisors in advises as within.
  unfold once_fallen, stops, closed_form, odds_after; change (all_fall (S k)) with (odds_all p x).
  destruct (Nat.ltb_spec h (S k)); [cbn [ind Nat.sub]; field; lra | lia].
Qed.

Lemma ending_next L : ending (next L) 0 = once_fallen L.
Proof.
  rewrite ending_level; destruct L; [simpl next; rewrite full_round | reflexivity].
  unfold once_fallen, stops, all_fall; simpl; ring.
Qed.

Lemma once_fallen_range L : In L (advisors p) -> 0 <= once_fallen L <= 1.
Proof.
  intros ?%in_advisors; pose proof full_round as round; pose proof odds_all_below_1.
  destruct (round_range (S k)) as (? & ? & ? & _), (round_range L) as (? & ? & ? & _); try lia.
  unfold once_fallen in *; change (odds_all p x) with (all_fall (S k)) in *.
  assert (0 <= closed_form <= 1) by nra. nra.
Qed.

(** ** The error *)
Context (t : R) (positive : 0 < t) (shrinks : settling_rate p t x < 1).

Lemma odds_within_tilt L : In L (advisors p) -> odds p L x <= exp (t * tilt p L x).
Proof.
  intro other; pose proof (mgf_within_rate p x t L other) as mean; pose proof (pos_INR k).
  destruct (odds_cases L other) as [[? ->] | (? & ? & ? & balance)],
    (tilt_cases p x L) as [[? tilted] | [? tilted]]; try lra; [apply exp_ge_1; nra |].
  assert (exp (t * tilt p L x) <= 1) by (apply exp_le_1; nra). set (a := t * tilt p L x) in *.
  unfold step_mgf in mean; rewrite (unit_law L (fun step => exp (a * step)) other) in mean.
  rewrite Rmult_0_r, Rmult_1_r, exp_0, balance in mean; pose proof (exp_pos a).
  (* The mean less 1 factors, and would not be negative if the odds were above exp a. *)
  assert (inverse : exp (a * -1) * exp a = 1) by (rewrite <- exp_plus, <- exp_0; f_equal; ring).
  assert (factored : up L * (exp a - 1) + up L * odds p L x * (exp (a * -1) - 1)
    = up L * (exp (a * -1) - 1) * (odds p L x - exp a)).
  { replace (a * -1) with (- a) by ring; rewrite exp_Ropp; field; lra. }
  assert (1 <= exp (a * -1)) by nra. assert (0 <= up L * (exp (a * -1) - 1)) by nra.
  apply Rnot_lt_le; intro; clear inverse balance; nra.
Qed.

Lemma ruin_within_doubt c L y : staircase c L y -> odds p L x ^ S y <= exp (t * height p x c).
Proof.
  intros (other & level & low & shape).
  eapply Rle_trans; [apply pow_incr; split; [apply odds_range | apply odds_within_tilt];
    assumption |].
  rewrite <- exp_pow; apply exp_le.
  pose (fallen g := c g - ind (g =? L)%nat * INR (S y)).
  assert (high : 0 <= height p x fallen).
  { apply (height_nonneg p x rises _ level low); intros g member; unfold fallen.
    pose proof (falls_by_one g member); rewrite shape, S_INR by assumption.
    destruct (g =? L)%nat, (L <? g)%nat; simpl; lra. }
  rewrite (height_difference p x c), <- sum_sub in high.
  rewrite (sum_ext _ _ (fun g => ind (g =? L)%nat * (- tilt p g x * INR (S y)))),
    (sum_at p L _ other) in high
    by (intros; unfold fallen; ring).
  nra.
Qed.

Theorem leading_near_ending n : forall c L y, staircase c L y ->
  Rabs (leading p x h n c - ending L y) <= settling_rate p t x ^ n * exp (t * height p x c).
Proof.
  induction n as [| n IH]; intros c L y stairs; pose proof (proj1 stairs) as other.
  { rewrite Rmult_1_l; eapply Rle_trans; [| apply ruin_within_doubt, stairs].
    change (leading _ _ _ _ _) with (ind (h =? leader p c)%nat);
      rewrite (staircase_leader _ _ _ stairs).
    pose proof (once_fallen_range L other);
      pose proof (pow_le _ (S y) (proj1 (odds_range L other))).
    apply abs_le; unfold ending; destruct (h =? L)%nat; cbn [ind]; nra. }
  (* [ending] is the mean of its values one step later. *)
  pose (lower := match y with O => ending (next L) 0 | S z => ending L z end).
  pose (later step := ending L y + step * (step + 1) / 2 * (ending L (S y) - ending L y)
                                 + step * (step - 1) / 2 * (lower - ending L y)).
  assert (fair : ending L y = cycle_law (fun o => later (gain p x L o))).
  { rewrite (unit_law L later other); unfold later.
    replace lower with (ind (h =? L)%nat + odds p L x ^ y * (once_fallen L - ind (h =? L)%nat))
      by (destruct y; [unfold lower; rewrite ending_next; ring | reflexivity]).
    unfold ending; cbn [pow]; destruct (odds_cases L other) as [[_ ->] | (_ & _ & _ & ->)]; field. }
  rewrite leading_step, fair; eapply Rle_trans; [| apply (shrinks_further p x t)].
  apply (E_close cycle_law (surely_cycle p [])); intros o [steps _]%(unit_gain L o other).
  destruct steps as [step | [step | step]]; rewrite step.
  - replace (later 1) with (ending L (S y)) by (unfold later; field).
    apply IH, (staircase_climbs _ _ _ _ _ stairs); rewrite S_INR; lra.
  - replace (later 0) with (ending L y) by (unfold later; field).
    apply IH, (staircase_climbs _ _ _ _ _ stairs); lra.
  - replace (later (-1)) with lower by (unfold later; field).
    destruct y; apply IH; [apply staircase_turns; assumption |].
    apply (staircase_climbs _ _ _ _ _ stairs); rewrite S_INR; lra.
Qed.

Corollary chosen_near_closed_form n :
  Rabs (chosen p n x h - closed_form) <= settling_rate p t x ^ n * exp (t * height p x (c0 p x)).
Proof.
  rewrite (chosen_leading p), <- full_round, <- ending_level.
  apply leading_near_ending, staircase_start.
Qed.
End UnitSteps.
