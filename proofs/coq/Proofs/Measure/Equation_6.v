(** (6): the paper's induction is sound under (S), and its conclusion fails without it. *)
Require Import RRLA.Claims.Measure.Equation_6.
Require Import RRLA.Library.Measure.CreditLimits.

Section Induction.
Context (p : problem) {ok : valid p} (x : nat) (eps : R).
Context (one_gains : hypothesis_H1 p) (signs : sign_condition p) (input : In x (inputs p)).
Context (small : 0 < eps < 1).
Notation right := (h_of p x).

Lemma takes_the_turn past : (1 <= length past)%nat -> display_5 p x eps past = true ->
  eps <= nu p x right past -> leads p x right past = true.
Proof.
  intros ?%INR_pos close enough; rewrite display_5_spec in close.
  destruct (lam_signs p x one_gains signs input) as [gains others];
    pose proof (pi_pos p ok x input).
  apply leads_if_ahead; [apply h_of_advises | intros h advises wrong].
  apply (Rmult_lt_reg_r (/ INR (length past))); [apply Rinv_0_lt_compat; assumption |].
  eassert (least : least_drift p x <= _) by apply minimum_le, (h_of_advises p x).
  cbv beta in least; rewrite Rabs_pos_eq in least by lra.
  assert (least_drift p x * eps <= lam_h p right x * pi p x * nu p x right past).
  { apply Rle_trans with (lam_h p right x * pi p x * eps); [| apply Rmult_le_compat_l]; nra. }
  assert (0 <= - lam_h p h x * pi p x * nu p x h past).
  { specialize (others h advises wrong); apply Rmult_le_pos; [nra | apply nu_range]. }
  destruct (Rabs_def2 _ _ (close h advises)), (Rabs_def2 _ _ (close _ (h_of_advises p x))).
  unfold off_drift, credit_per_cycle in *; lra.
Qed.

Lemma keeps_its_share o past : (1 <= length past)%nat -> leads p x right past = true ->
  nu p x right past <= nu p x right (o :: past).
Proof.
  intros ?%INR_pos leading; pose proof (turns_range p x right past).
  unfold nu; cbn [turns_taken length]; rewrite leading, S_INR; cbn [ind].
  apply (Rmult_le_reg_r (INR (length past) * (INR (length past) + 1))); [nra | field_simplify; lra].
Qed.

Lemma keeps_leading (run : realization (rrla p)) n w : (1 <= n)%nat ->
  (forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) ->
  eps <= nu p x right (history run n w) ->
  forall k, (n <= k)%nat -> advisor p (history run k w) x = right.
Proof.
  intros late close enough.
  assert (turn : forall k, (n <= k)%nat -> eps <= nu p x right (history run k w) ->
    leads p x right (history run k w) = true).
  { intros k ? share; apply takes_the_turn; auto; rewrite length_history; lia. }
  intros k later; apply leads_iff, turn; [exact later |].
  induction later as [| k later IH]; [exact enough |].
  apply (Rle_trans _ _ _ IH); rewrite history_S.
  apply keeps_its_share; [rewrite length_history; lia | auto].
Qed.
End Induction.

Section Events.
Context (p : problem) {ok : valid p} (run : realization (rrla p)) (x n : nat) (eps : R).

(** (5) holds from cycle n on and (6) holds at n, and yet h(x) does not lead from n on. *)
Definition lead_is_lost w :=
  (forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\
  eps <= nu p x (h_of p x) (history run n w) /\
  ~ (forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x).

Lemma measurable_lead_is_lost : is_event run lead_is_lost.
Proof.
  apply measurable_and; [| apply measurable_and].
  - apply measurable_from; intro k.
    exact (measurable_history run (fun past => display_5 p x eps past = true) k).
  - exact (measurable_history run (fun past => eps <= nu p x (h_of p x) past) n).
  - apply measurable_not, (keeps_lead_probability p run).
Qed.
End Events.

Theorem keeps_the_lead_holds : keeps_the_lead_claim.
Proof.
  intros p ok _ _ one_gains signs run x input n late eps small.
  pose proof (measurable_lead_is_lost p run x n eps) as event; split; [exact event |].
  apply (almost_surely_not_iff _ _ event), almost_surelyW; intros w (close & enough & lost).
  apply lost, (keeps_leading p x eps); assumption.
Qed.

(** When every drift is negative, (5) and (6) come to hold for a small ε. *)
Lemma premise_is_met p x : valid p -> In x (inputs p) ->
  (forall h, In h (advisors p) -> lam_h p h x < 0) ->
  exists eps, 0 < eps < 1 /\
  surely_in_the_end (rrla p)
    (fun past => display_5 p x eps past && (eps <=? nu p x (h_of p x) past)).
Proof.
  intros ok input lose; pose proof (rrla_falling_shares p x _ input lose (h_of_advises p x))
    as tends.
  set (share := common_rate _ _ / _) in tends. assert (0 < share).
  { pose proof (common_rate_negative p x input lose).
    pose proof (Rinv_lt_0_compat _ (drift_negative p x _ input (lose _ (h_of_advises p x)))).
    unfold share, Rdiv; nra. }
  pose (eps := Rmin share 1 / 2).
  assert (0 < eps < 1 /\ 2 * eps <= share) as [small ?]
    by (unfold eps, Rmin; destruct Rle_dec; lra).
  exists eps; split; [exact small | apply (in_the_end_and (rrla p))].
  - apply (display_5_in_the_end p x input); [| apply small].
    apply least_drift_positive; auto using Rlt_not_eq.
  - apply (in_the_end_weaken (rrla p) O _ _ (tends eps ltac:(lra)));
      intros past _ ?%Rleb_true%abs_le.
    apply Rleb_true; unfold nu; lra.
Qed.

(** Almost surely the premise holds from some n on, and h(x) does not lock in. So for some n the
    lead is lost with positive probability. *)
Theorem keeps_the_lead_refuted : keeps_the_lead_refutation.
Proof.
  refute_on_rare_label; intros p x ok signs one_gains input some flipped printed.
  destruct (realization_exists (rrla p)) as [run].
  destruct (premise_is_met p x ok input (all_lose p x input one_gains flipped))
    as (eps & small & met).
  apply (almost_surely_eventually run _ (fun k w => display_5 p x eps (history run k w) = true
    /\ eps <= nu p x (h_of p x) (history run k w))) in met;
    [| intros k w; rewrite andb_true_iff, Rleb_true; reflexivity].
  assert (kept : almost_surely (Pr run) (fun w => forall n, ~ lead_is_lost p run x (S n) eps w)).
  { apply almost_surely_forall; intro n.
    destruct (printed run x input (S n) ltac:(lia) eps small) as [event null].
    exact (proj2 (almost_surely_not_iff _ _ event) null). }
  destruct (lock_in_probability p run x (h_of p x)) as [event value].
  apply R1_neq_R0; rewrite <- (model_never_locks p x input one_gains signs some) by lra.
  unfold ever_locks; rewrite <- value; symmetry; apply (almost_surely_iff _ _ event).
  apply (almost_surelyS2 _ _ _ _ met kept); intros w (n & premise) never_lost; exists (S n).
  apply Classical_Prop.NNPP; intro lost; apply (never_lost n).
  split; [intros k ? | split; [| exact lost]]; apply premise; lia.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
