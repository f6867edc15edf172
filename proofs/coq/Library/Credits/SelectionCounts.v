(** One path of the algorithm at one input. If every credit stays near its drift times its number
    of turns, then the turns are shared out as the drifts dictate. There is no chance here. *)
Require Export RRLA.Library.Training.WellDefined RRLA.Library.Martingales.StrongLaw.

(** ** Turns and credits *)
Section Turns.
Context (p : problem) (x : nat).

Lemma leads_spec h past : reflect (h = advisor p past x) (leads p x h past).
Proof. apply Nat.eqb_spec. Qed.
Lemma advisor_advises past : In (advisor p past x) (advisors p).
Proof. apply leader_spec. Qed.
Lemma advisor_on_top past g : In g (advisors p) ->
  credit p past x g <= credit p past x (advisor p past x).
Proof. apply (leader_spec p (credit p past x)). Qed.
Lemma leads_if_ahead g past : In g (advisors p) ->
  (forall h, In h (advisors p) -> h <> g -> credit p past x h < credit p past x g) ->
  leads p x g past = true.
Proof.
  intros advises ahead; destruct (leads_spec g past) as [| other]; [reflexivity |].
  pose proof (advisor_on_top past g advises);
    pose proof (ahead _ (advisor_advises past) ltac:(auto)); lra.
Qed.

Lemma credit_step h o past :
  credit p (o :: past) x h = credit p past x h + ind (leads p x h past) * gain p x h o.
Proof. reflexivity. Qed.

Lemma turns_range h past : 0 <= turns_taken p x h past <= INR (length past).
Proof.
  induction past as [| o past]; cbn [turns_taken length]; [simpl; lra |].
  rewrite S_INR; pose proof (ind_range (leads p x h past)); lra.
Qed.
Lemma turns_add_up past : sum (advisors p) (fun h => turns_taken p x h past) = INR (length past).
Proof.
  induction past as [| o past IH]; cbn [turns_taken length]; [apply sum_zero; reflexivity |].
  rewrite sum_add, IH, S_INR; f_equal.
  etransitivity; [| exact (sum_pick _ _ (fun _ => 1) (advisor_advises past))].
  apply sum_ext; intros; unfold leads; lra.
Qed.

(** Only the first n turns can have gone elsewhere, if g has led since n. *)
Lemma turns_once_locked g n h past : since n (leads p x g) past = true ->
  Rabs (turns_taken p x h past - ind (h =? g)%nat * INR (length past)) <= INR n.
Proof.
  induction past as [| o past IH]; [intros _; apply abs_le; pose proof (pos_INR n); simpl; lra |].
  intros [held _]%since_cons; destruct (le_lt_dec n (length past)) as [late | early%le_INR].
  - eapply Rle_trans; [right | apply IH, held]. apply since_now, Nat.eqb_eq in held; auto.
    f_equal; cbn [turns_taken length]; unfold leads; rewrite S_INR, <- held; ring.
  - pose proof (turns_range h (o :: past)); apply abs_le.
    destruct (h =? g)%nat; cbn [ind length] in *; lra.
Qed.

Lemma credit_by_turns {ok : valid p} h past : In h (advisors p) -> Forall (is_cycle p) past ->
  Rabs (credit p past x h - c0 p x h) <= R_max p * turns_taken p x h past.
Proof.
  intros advises possible; apply abs_le; induction possible as [| o past real _ IH]; [simpl; lra |].
  rewrite credit_step; cbn [turns_taken].
  pose proof (gain_bounded p x h o advises real) as step; apply abs_le in step.
  destruct (leads p x h past); simpl; lra.
Qed.
Lemma credit_range {ok : valid p} h past : In h (advisors p) -> Forall (is_cycle p) past ->
  Rabs (credit p past x h - c0 p x h) <= R_max p * INR (length past).
Proof.
  intros; eapply Rle_trans; [apply credit_by_turns; assumption |].
  apply Rmult_le_compat_l; [apply R_max_nonneg, ok | apply turns_range].
Qed.

Lemma credit_per_cycle_bounded {ok : valid p} h past : In h (advisors p) ->
  Forall (is_cycle p) past ->
  Rabs (credit_per_cycle p x h past) <= Rabs (c0 p x h) + R_max p.
Proof.
  intros advises possible; pose proof (credit_range h past advises possible) as range.
  pose proof (R_max_nonneg p); pose proof (Rle_refl (Rabs (c0 p x h))) as start.
  rewrite abs_le in *; unfold credit_per_cycle; destruct (length past) as [| n].
  { unfold Rdiv; simpl; rewrite Rinv_0; lra. }
  pose proof (le_INR 1 (S n) ltac:(lia)) as late; change (INR 1) with 1 in late.
  set (average := credit p past x h / _).
  replace (credit p past x h) with (average * INR (S n)) in range by (unfold average; field; lra).
  nra.
Qed.
End Turns.

(** ** Credits that follow the drifts [mu] *)
Section Tracking.
Context (p : problem) {ok : valid p} (x : nat) (mu : nat -> R).

Definition deviation h past := credit p past x h - mu h * turns_taken p x h past.
Definition all_within D past := forallb (fun h => Rabs (deviation h past) <=? D) (advisors p).

(** Every deviation is at most ε n, as in the paper's (5); and so were all the earlier ones. *)
Definition on_track eps past := all_within (eps * INR (length past)) past.
Definition tracked eps past := since O (all_within (eps * INR (length past))) past.

Lemma all_within_spec D past :
  all_within D past = true <-> forall h, In h (advisors p) -> - D <= deviation h past <= D.
Proof.
  unfold all_within; rewrite forallb_forall.
  split; intros all h advises; [apply abs_le, Rleb_true | apply Rleb_true, abs_le]; auto.
Qed.

(** Early deviations are bounded outright, and in time ε n outgrows them. *)
Lemma on_track_tracked eps : 0 < eps -> exists L, (1 <= L)%nat /\ forall n past,
  Forall (is_cycle p) past -> (L * n <= length past)%nat -> since n (on_track eps) past = true ->
  tracked eps past = true.
Proof.
  intro positive. pose (pace h := Rabs (c0 p x h) + R_max p + Rabs (mu h)).
  destruct (slope_wins (maximum (advisors p) pace) eps positive) as (L & outgrows).
  exists (S L); split; [lia |]. intros n past possible late%le_INR held; rewrite mult_INR in late.
  apply since_spec; intros later earlier parts _; apply all_within_spec; intros h advises.
  assert (INR (length earlier) <= INR (length past))
    by (apply le_INR; subst; rewrite app_length; lia).
  destruct (le_lt_dec n (length earlier)) as [covered | early%le_INR].
  - rewrite since_spec in held. specialize (held later earlier parts covered).
    apply all_within_spec with (h := h) in held; [nra | assumption].
  - rewrite parts in possible; apply Forall_app in possible as [_ possible].
    pose proof (credit_range p x h earlier advises possible) as moved; apply abs_le in moved.
    assert (room : pace h * (INR (length earlier) + 1) <= eps * INR (length past)).
    { pose proof (maximum_ge _ pace h advises); specialize (outgrows (S L) ltac:(lia)).
      rewrite (S_INR (length earlier)) in early; pose proof (pos_INR (length earlier)).
      apply Rle_trans with (eps * INR (S L) * INR n); [| nra].
      pose proof (pos_INR (S L));
        apply Rle_trans with (eps * INR (S L) * (INR (length earlier) + 1));
        [nra | apply Rmult_le_compat_l; nra]. }
    pose proof (turns_range p x h earlier); pose proof (R_max_nonneg p).
    pose proof (proj1 (abs_le (c0 p x h) _) (Rle_refl _));
      pose proof (proj1 (abs_le (mu h) _) (Rle_refl _)).
    assert (Rabs (mu h * turns_taken p x h earlier) <= Rabs (mu h) * INR (length earlier))
      as drifted%abs_le
      by (rewrite Rabs_mult, (Rabs_pos_eq (turns_taken _ _ _ _)); nra).
    assert (0 <= Rabs (c0 p x h) * INR (length earlier)) by nra.
    unfold deviation, pace in *; lra.
Qed.

(** The one idea: h takes a turn only while its credit is at least g's. So if h is falling, it
    cannot fall much below the lowest that g's drift has brought g. *)
Lemma falls_no_further D h g past : In h (advisors p) -> In g (advisors p) -> mu h <= 0 ->
  since O (all_within D) past = true ->
  Rmin (mu g) 0 * turns_taken p x g past - 2 * D + mu h <= mu h * turns_taken p x h past.
Proof.
  intros advises other falls; induction past as [| o past IH]; intro held.
  { apply since_now, all_within_spec with (h := h) in held; simpl; auto; lra. }
  apply since_cons in held as [held _]; specialize (IH held).
  apply since_now in held; [rewrite all_within_spec in held | lia].
  pose proof (Rmin_l (mu g) 0); pose proof (Rmin_r (mu g) 0); cbn [turns_taken].
  assert (Rmin (mu g) 0 * ind (leads p x g past) <= 0) by (destruct leads; simpl; lra).
  destruct (leads_spec p x h past) as [leading |]; cbn [ind]; [| lra].
  pose proof (advisor_on_top p x past g other) as ahead; rewrite <- leading in ahead.
  pose proof (held h advises); pose proof (held g other); pose proof (turns_range p x g past).
  unfold deviation in *; nra.
Qed.

(** ** One drift is positive: lock-in *)
Theorem tracked_leads g : In g (advisors p) -> 0 < mu g ->
  (forall h, In h (advisors p) -> h <> g -> mu h < 0) ->
  exists eps first, 0 < eps /\
  forall past, (first <= length past)%nat -> tracked eps past = true -> leads p x g past = true.
Proof.
  intros advises rises others. pose (weight := sum (advisors p) (fun h => / Rabs (mu h))).
  assert (size : forall h, In h (advisors p) -> 0 < Rabs (mu h)).
  { intros h member; apply Rabs_pos_lt; destruct (Nat.eq_dec h g) as [-> | ?%(others h member)];
      lra. }
  assert (0 < weight).
  { apply Rlt_le_trans with (/ Rabs (mu g)); [| apply (term_le_sum _ (fun h => / Rabs (mu h)))];
      auto using Rlt_le, Rinv_0_lt_compat. }
  destruct (slope_wins (INR (length (advisors p))) (1 / 2)) as (first & long); [lra |].
  exists (/ (4 * weight)), first; split; [apply Rinv_0_lt_compat; lra |].
  intros past late%long held; unfold tracked in held. set (D := _ * INR (length past)) in held.
  destruct (leads_spec p x g past) as [| wrong]; [reflexivity | exfalso].
  pose proof (since_now _ _ _ held ltac:(lia)) as now; rewrite all_within_spec in now.
  (* If another advisor leads, then g too has had few turns, and the turns do not add up to n. *)
  assert (few : forall h, In h (advisors p) -> turns_taken p x h past <= 1 + 2 * D * / Rabs (mu h)).
  { intros h member; specialize (size h member).
    apply (Rmult_le_reg_l (Rabs (mu h))); [assumption |].
    replace (Rabs (mu h) * (1 + _)) with (Rabs (mu h) + 2 * D) by (field; lra).
    destruct (Nat.eq_dec h g) as [-> | falls%(others h member)].
    - pose proof (advisor_advises p x past) as leader; pose proof (others _ leader ltac:(auto)).
      pose proof (now _ leader); pose proof (now g advises);
        pose proof (advisor_on_top p x past g advises).
      pose proof (turns_range p x (advisor p past x) past).
      rewrite Rabs_pos_eq by lra; unfold deviation in *; nra.
    - pose proof (falls_no_further D h g past member advises ltac:(lra) held) as floor.
      rewrite Rmin_right in floor by lra; rewrite Rabs_left; lra. }
  apply sum_le in few; rewrite turns_add_up, sum_add, sum_const, sum_scale in few;
    fold weight in few.
  replace (2 * D * weight) with (INR (length past) / 2) in few by (unfold D; field; lra). lra.
Qed.

(** ** Every drift is negative: all credits fall at one rate *)
Definition common_rate := / sum (advisors p) (fun h => / mu h).

Lemma inverses_negative : (forall h, In h (advisors p) -> mu h < 0) ->
  sum (advisors p) (fun h => / mu h) < 0.
Proof.
  intro fall. pose proof (Rinv_lt_0_compat _ (fall O (model_advises p))).
  enough (sum (seq 1 (expert_count p)) (fun h => / mu h)
    <= sum (seq 1 (expert_count p)) (fun _ => 0))
    as rest by (rewrite sum_const in rest; simpl; lra).
  apply sum_le; intros; left; apply Rinv_lt_0_compat, fall; right; assumption.
Qed.

Theorem tracked_falls D h past : (forall g, In g (advisors p) -> mu g < 0) -> In h (advisors p) ->
  since O (all_within D) past = true ->
  Rabs (mu h * turns_taken p x h past - common_rate * INR (length past))
  <= 2 * D - minimum (advisors p) mu.
Proof.
  intros fall advises held; pose proof (inverses_negative fall) as total.
  set (room := 2 * D - _); set (own := mu h * _).
  assert (each : forall g, In g (advisors p) ->
    (own + room) * / mu g <= turns_taken p x g past <= (own - room) * / mu g).
  { intros g other; pose proof (fall g other); pose proof (fall h advises).
    pose proof (falls_no_further D h g past advises other ltac:(lra) held) as one.
    pose proof (falls_no_further D g h past other advises ltac:(lra) held) as two.
    rewrite Rmin_left in one, two by lra.
    pose proof (minimum_le _ mu g other); pose proof (minimum_le _ mu h advises).
    replace (turns_taken p x g past) with (mu g * turns_taken p x g past * / mu g) by (field; lra).
    rewrite !(Rmult_comm _ (/ mu g)).
    split; (apply Rmult_le_compat_neg_l; [left; apply Rinv_lt_0_compat | unfold own, room]; lra). }
  pose proof (sum_le _ _ _ (fun g other => proj1 (each g other))) as low.
  pose proof (sum_le _ _ _ (fun g other => proj2 (each g other))) as high.
  rewrite turns_add_up, sum_scale in low, high; unfold common_rate.
  set (inverses := sum (advisors p) _) in *; apply abs_le.
  set (level := / inverses * _).
  replace (INR (length past)) with (level * inverses) in low, high by (unfold level; field; lra).
  nra.
Qed.
End Tracking.
