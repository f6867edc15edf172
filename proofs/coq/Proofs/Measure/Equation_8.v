(** (8): under (S) the event A is null, and each side is 0. Under T ≥ T₀ as printed, A can have
    positive probability, and then (8) is negative. *)
Require Import RRLA.Claims.Measure.Equation_8 RRLA.Definitions.Measure.Equation_8.
Require Import RRLA.Library.Measure.CreditLimits.
Require RRLA.Proofs.Equation_8.

Section Realization.
Context (p : problem) {ok : valid p} (run : realization (rrla p)) (x : nat).
Notation P := (Pr run).
Notation A := (share_vanishes p run x).
Notation a := (maximum (other_advisors p x) (fun h => r_h p h x)).

Lemma measurable_share_vanishes : is_event run A.
Proof.
  apply (measurable_tends (fun n w => nu p x (h_of p x) (history run n w))); intro n.
  exact (proj1 (is_bounded_historyT run (nu p x (h_of p x)) n)).
Qed.

(** ** Means over A *)
Section Bounds.
Context (f : list cycle -> R) (low high : R) (range : forall past, low <= f past <= high).
Let term n w := indicator A w * f (history run n w).

Lemma mean_on_event_between n :
  low * measure_of P A <= integral_of P (term n) <= high * measure_of P A.
Proof.
  pose proof measurable_share_vanishes as event.
  rewrite <- !(integral_of_constant_on_event P A _ event).
  split; apply le_integral_of.
  all: try exact (is_integrable_on_event run A f n event).
  all: try exact (is_integrable_on_event run A (fun _ => _) n event).
  all: apply almost_surelyW; intro w; unfold term; specialize (range (history run n w)).
  all: case_indicators; lra.
Qed.

Lemma limsup_on_event : has_limsup_mean P term /\
  low * measure_of P A <= limsup_mean P term <= high * measure_of P A.
Proof.
  split; [| apply limsup_mean_between, mean_on_event_between].
  exists (Rabs (low * measure_of P A) + Rabs (high * measure_of P A)); intro n; split.
  - exact (is_integrable_on_event run A f n measurable_share_vanishes).
  - pose proof (mean_on_event_between n); split_Rabs; lra.
Qed.
End Bounds.

Definition leader_value past :=
  lam_h p (advisor p past x) x * pi p x * nu p x (advisor p past x) past.
Definition wrong_leader_value past := a * pi p x * ind (negb (leads p x (h_of p x) past)).

Lemma leader_value_bounded : exists B, forall past, - B <= leader_value past <= B.
Proof.
  exists (maximum (advisors p) (fun h => Rabs (lam_h p h x * pi p x))); intro past.
  pose proof (maximum_ge _ (fun h => Rabs (lam_h p h x * pi p x)) _ (advisor_advises p x past))
    as ?%abs_le.
  pose proof (nu_range p x (advisor p past x) past); unfold leader_value; nra.
Qed.

Lemma wrong_leader_value_range past :
  - Rabs (a * pi p x) <= wrong_leader_value past <= Rabs (a * pi p x).
Proof. unfold wrong_leader_value; destruct negb; simpl ind; split_Rabs; lra. Qed.

Context (one_gains : hypothesis_H1 p) (input : In x (inputs p)).

(** ** Under (S) *)

(** The share of h(x) tends to 1. *)
Lemma share_vanishes_null : sign_condition p -> measure_of P A = 0.
Proof.
  intro signs; apply (almost_surely_not_iff _ _ measurable_share_vanishes).
  pose proof (locked_shares p x (rrla p) (rrla_cycles p) _ (h_of p x)
    (rrla_locks_in p x one_gains signs input)) as shares.
  rewrite Nat.eqb_refl in shares.
  apply (almost_surelyS _ _ _ (almost_surely_tends run _ _ shares)); intros w to_one to_zero.
  exact (R1_neq_R0 (UL_sequence _ _ _ to_one to_zero)).
Qed.

Lemma limsups_vanish : sign_condition p ->
  (has_limsup_mean P (leader_term p run x) /\ limsup_mean P (leader_term p run x) = 0) /\
  has_limsup_mean P (wrong_leader_term p run x) /\ limsup_mean P (wrong_leader_term p run x) = 0.
Proof.
  intros null%share_vanishes_null; destruct leader_value_bounded as (B & bounded).
  destruct (limsup_on_event _ _ _ bounded) as [first first_range].
  destruct (limsup_on_event _ _ _ wrong_leader_value_range) as [second second_range].
  rewrite null, !Rmult_0_r in first_range, second_range.
  split; split.
  - exact first.
  - exact (Rle_antisym _ _ (proj2 first_range) (proj1 first_range)).
  - exact second.
  - exact (Rle_antisym _ _ (proj2 second_range) (proj1 second_range)).
Qed.

(** ** Where the model is not h(x), and may lead at every cycle *)
Context (wrong : O <> h_of p x) (may_lead : 0 < for_ever (rrla p) (leads p x O) O).
Notation model_leads := (fun w => forall k, (0 <= k)%nat -> advisor p (history run k w) x = O).

Lemma model_leads_share_vanishes w : model_leads w -> A w.
Proof.
  intro leading; apply (Un_cv_ext (fun _ => 0)); [intro n | apply tends_const].
  enough (none : turns_taken p x (h_of p x) (history run n w) = 0)
    by (unfold nu; rewrite none; lra).
  induction n as [| n IH]; [reflexivity |]; rewrite history_S; cbn [turns_taken].
  unfold leads; rewrite IH, leading by lia; destruct (h_of p x); [tauto | simpl; lra].
Qed.

Lemma share_vanishes_positive : 0 < measure_of P A.
Proof.
  destruct (keeps_lead_probability p run x O O) as [event value]; rewrite <- value in may_lead.
  exact (Rlt_le_trans _ _ _ may_lead
    (le_measure_of P _ _ event measurable_share_vanishes model_leads_share_vanishes)).
Qed.

Lemma other_reward_negative : a < 0.
Proof.
  assert (other : forall h, In h (other_advisors p x) <-> In h (advisors p) /\ h <> h_of p x).
  { intro h; unfold other_advisors; rewrite filter_In, negb_true_iff, Nat.eqb_neq; reflexivity. }
  destruct (maximum_attained (other_advisors p x) (fun h => r_h p h x)) as (h & member & ->).
  - intro none; apply (in_nil (a := O)); rewrite <- none; apply other; auto using model_advises.
  - apply other in member as []; apply (H1_signs p x one_gains input); assumption.
Qed.

Lemma wrong_leader_limsup_negative : limsup_mean P (wrong_leader_term p run x) < 0.
Proof.
  destruct (keeps_lead_probability p run x O O) as [event value]; rewrite <- value in may_lead.
  assert (a * pi p x < 0)
    by (pose proof other_reward_negative; pose proof (pi_pos p ok x input); nra).
  apply Rle_lt_trans with (a * pi p x * measure_of P model_leads); [| nra].
  eapply limsup_mean_between; intro n.
  split; [apply (mean_on_event_between _ _ _ wrong_leader_value_range) |].
  rewrite <- (integral_of_constant_on_event P _ _ event); apply le_integral_of.
  - exact (is_integrable_on_event run A wrong_leader_value n measurable_share_vanishes).
  - exact (is_integrable_on_event run _ (fun _ => _) n event).
  - apply almost_surelyW; intro w; unfold wrong_leader_term; cbv zeta.
    assert (cases : model_leads w -> A w /\ leads p x (h_of p x) (history run n w) = false).
    { intro leading; split; [exact (model_leads_share_vanishes w leading) |].
      unfold leads; rewrite leading by lia; apply Nat.eqb_neq; auto. }
    destruct leads; cbn [negb ind]; case_indicators; try lra; exfalso; intuition discriminate.
Qed.

Lemma leader_limsup_nonneg : (forall h, In h (advisors p) -> 0 < lam_h p h x) ->
  0 <= limsup_mean P (leader_term p run x).
Proof.
  intro gains; destruct leader_value_bounded as (B & bounded).
  rewrite <- (Rmult_0_l (measure_of P A)); apply (limsup_on_event leader_value 0 B); intro past.
  split; [| apply bounded]; apply Rmult_le_pos; [| apply nu_range].
  apply Rlt_le, Rmult_lt_0_compat; [apply gains, advisor_advises | apply ok, input].
Qed.
End Realization.

Theorem null_event_holds : null_event_claim.
Proof.
  intros p ok _ _ one_gains signs run x input.
  exact (conj (measurable_share_vanishes p run x)
    (share_vanishes_null p run x one_gains input signs)).
Qed.

Theorem display_bounds_holds : display_bounds_claim.
Proof.
  intros p ok _ _ one_gains signs run x input.
  destruct (limsups_vanish p run x one_gains input signs) as ([? ->] & ? & ->); auto with real.
Qed.

Theorem display_nonnegative_holds : display_nonnegative_claim.
Proof.
  intros p ok _ _ one_gains signs run x input.
  destruct (limsups_vanish p run x one_gains input signs) as (_ & ? & ->); auto with real.
Qed.

(** To refute a claim on the witness, refute it at any input where every advisor gains credit, and
    the model is not h(x) and yet may lead at every cycle. *)
Lemma refuted_by_wrong_leader (printed : problem -> Prop) :
  (forall p x, valid p -> hypothesis_H1 p -> In x (inputs p) -> O <> h_of p x ->
     0 < for_ever (rrla p) (leads p x O) O -> (forall h, In h (advisors p) -> 0 < lam_h p h x) ->
     realization (rrla p) -> ~ printed p) ->
  let p := Claims.Equation_8.others_lose_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\
  no_ties p /\ ~ printed p.
Proof.
  intros fails p; pose proof Proofs.Equation_8.witness_facts as facts; cbv zeta in facts;
    fold p in facts.
  assert (input : In O (inputs p)) by (left; reflexivity).
  assert (one_expert : expert_count p = 1%nat) by reflexivity.
  clearbody p; destruct facts as (ok & ? & ? & ? & ? & ? & wrong & gains & expert_gains & ahead).
  repeat (split; [assumption |]); destruct (realization_exists (rrla p)) as [run].
  apply (fails p O); try assumption.
  - destruct (is_right_spec p O O) as [[_ ?] | [? _]]; [lra | assumption].
  - apply (may_keep_the_lead p O input O (1 / 2) (model_advises p)); [| lra |].
    + apply Rmult_lt_0_compat; [apply ok, input | exact gains].
    + intros h ?%in_advisors ?; replace h with 1%nat by lia; exact ahead.
  - intros [| [| h]] ?%in_advisors; [exact gains | exact expert_gains | lia].
Qed.

Ltac refute_by_wrong_leader :=
  lazymatch goal with |- ?refutation => let body := eval red in refutation in
    lazymatch body with let p := _ in _ /\ _ /\ _ /\ _ /\ _ /\ _ /\ ~ @?printed p =>
      apply (refuted_by_wrong_leader printed) end end.

Theorem null_event_refuted : null_event_refutation.
Proof.
  refute_by_wrong_leader; intros p x ok _ input wrong may_lead _ run printed.
  exact (Rgt_not_eq _ _ (share_vanishes_positive p run x wrong may_lead)
    (proj2 (printed run x input))).
Qed.

Theorem display_bounds_refuted : display_bounds_refutation.
Proof.
  refute_by_wrong_leader; intros p x ok one_gains input wrong may_lead gains run printed.
  destruct (printed run x input) as (_ & _ & bound).
  pose proof (wrong_leader_limsup_negative p run x one_gains input wrong may_lead).
  pose proof (leader_limsup_nonneg p run x input gains); lra.
Qed.

Theorem display_nonnegative_refuted : display_nonnegative_refutation.
Proof.
  refute_by_wrong_leader; intros p x ok one_gains input wrong may_lead _ run printed.
  destruct (printed run x input) as [_ nonneg].
  pose proof (wrong_leader_limsup_negative p run x one_gains input wrong may_lead); lra.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
