(** An online learner on independent examples.

    - [is_measurable_risk], [is_measurable_suffered]: Remarks 1 and 2
    - [suffered_conditional]: Remark 3
    - [excess], [excess_doob]: the Doob martingale of f(S), explicitly
    - [f_S_confidence]: Theorem 7
    - [threshold_learner]: an instance *)
Require Export RRLA.Definitions.Measure.Learners RRLA.Library.Measure.McDiarmid.
Require Import RRLA.Library.Measure.Disintegration RRLA.Library.Measure.Lebesgue.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets reals measure.
Local Open Scope R_scope.

Section Learner.
Context (p : learner) (valid : valid_learner p).
Local Notation m := (rounds p).
Local Notation E := (integral_of (P p)).
Local Notation samples := (prefixes (fun _ => examples p)).

Let m_gt0 := proj1 valid.
Let measurable_loss := proj1 (proj2 valid).
Let draws := proj2 (proj2 (proj2 valid)).

Lemma measurable_first_examples k : (k <= m)%nat -> measurable_fun setT (first_examples p k).
Proof.
by move=> km; apply: measurable_prefix => -[|j] ?; [lia | apply: (proj1 (draws j _)); lia].
Qed.

Lemma is_sub_sigma_algebra_F k : (k <= m)%nat -> is_sub_sigma_algebra (F p k).
Proof. by move=> /measurable_first_examples; exact: is_sub_sigma_algebra_generated. Qed.

Lemma measurable_held i k : (i <= k)%nat -> measurable_fun setT (fun z : samples k => held p z i).
Proof.
elim: i => [|i IH] ik /=; first exact: measurable_cst.
apply: (measurableT_comp (proj1 (proj2 (proj2 valid)))); apply: measurable_fun_prod.
- by apply: IH; lia.
- by apply: (measurable_coordinate (S := fun _ => examples p)); lia.
Qed.

(** l(h_i; z), as a function of the first examples and of z. *)
Let loss_given i k (t : samples k * examples p) := loss_of p (held p (fst t) i, snd t).

Let measurable_loss_given i k : (i <= k)%nat -> is_measurable measurable (loss_given i k).
Proof.
move=> /measurable_held mh; apply: (is_measurable_compose _ _ _ measurable_loss).
exact: (measurable_fun_prod (measurableT_comp mh measurable_fst) measurable_snd).
Qed.

Let next_law i (im : (i < m)%nat) := independent_conditional_law (P p) _ _
  (measurable_first_examples i (Nat.lt_le_incl _ _ im)) _ (draws i im).

Theorem is_measurable_risk i k : (i < m)%nat -> (i <= k)%nat -> is_measurable (F p k) (risk_of p i).
Proof.
move=> im ik; apply: (is_measurableS _ _ _ (generated_prefix_le _ i k ik)).
exact: (is_measurable_generated (first_examples p i) _
  (is_measurable_conditional_integral _ _ _ _ (next_law i im) _
    (measurable_loss_given i i (le_n i)))).
Qed.

Theorem is_measurable_suffered i k : (i < k)%nat -> is_measurable (F p k) (suffered p i).
Proof.
move=> ik; apply: (is_measurable_generated (first_examples p k)
  (fun z => loss_of p (held p z i, z (S i)))).
apply: (is_measurable_compose _ _ _ measurable_loss); apply: measurable_fun_prod.
- by apply: measurable_held; lia.
- by apply: (measurable_coordinate (S := fun _ => examples p)); lia.
Qed.

Lemma is_measurable_loss_section hypothesis :
  is_measurable measurable (fun z => loss_of p (hypothesis, z)).
Proof. exact: (is_measurable_compose _ _ (measurable_pair1 hypothesis) measurable_loss). Qed.

Lemma example_law i : (i < m)%nat -> has_law (P p) (example p (S i)) (D p).
Proof.
move=> /draws [mZ product]; split=> // B /(product setT B measurableT).
rewrite preimage_setT measure_ofT Rmult_1_l => <-.
by congr measure_of; apply/funext => w; apply/propext; split=> [|[]].
Qed.

Theorem suffered_conditional i : (i < m)%nat -> is_integrable (P p) (suffered p i) ->
  is_conditional_expectation (P p) (F p i) (suffered p i) (risk_of p i).
Proof.
move=> im Iloss; have mV := measurable_first_examples i (Nat.lt_le_incl _ _ im).
have mloss := measurable_loss_given i i (le_n i).
have disintegrate := real_disintegration _ _ _ mV _ (proj1 (draws i im)) (next_law i im).
split=> // [||A [B mB ->]]; [by case: (disintegrate _ mloss Iloss) | exact: is_measurable_risk |].
have mA := measurable_preimage _ B mV mB.
have [||_ same] := disintegrate (fun t => indicator B (fst t) * loss_given i i t).
- apply: (is_measurableM is_sub_sigma_algebraT) => //.
  exact: (is_measurable_compose _ _ measurable_fst
    (is_measurable_indicator is_sub_sigma_algebraT _ mB)).
- exact: (is_integrableM _ _ is_sub_sigma_algebraT _ _
    (is_bounded_indicator _ _ is_sub_sigma_algebraT _ mA) Iloss).
apply: (etrans _ same); apply: eq_integral_of => w /=.
rewrite -[indicator _ w]/(indicator B (first_examples p i w)).
case: (indicatorP B (first_examples p i w)) => -[_ ->].
- by rewrite Rmult_1_l; apply: eq_integral_of => z; rewrite Rmult_1_l.
- by rewrite (eq_integral_of _ _ (fun _ => 0)) ?integral_of_cst => [|z]; lra.
Qed.

Lemma fresh_lossE i : (i < m)%nat -> is_integrable (P p) (suffered p i) ->
  for_almost_every w under P p, fresh_loss_exists p (i, w) /\ fresh_loss p (i, w) = risk_of p i w.
Proof.
move=> im Iloss; have mV := measurable_first_examples i (Nat.lt_le_incl _ _ im).
have := is_integrable_sections _ _ _ mV _ (proj1 (draws i im)) (next_law i im) _
  (measurable_loss_given i i (le_n i)) Iloss.
have law := example_law i im; move=> /almost_surelyS; apply=> w.
have section := is_measurable_loss_section (h p i w).
move=> /(is_integrable_law _ _ _ law _ section) Ifresh.
by split=> //; rewrite /risk_of (integral_of_law _ _ _ law).
Qed.

(** ** A bounded loss *)

Hypothesis bounded : bounded_loss p.

Lemma loss_bound_ge0 : 0 <= loss_bound p.
Proof. by have := bounded (h0 p) point; lra. Qed.

Lemma is_integrable_loss_section hypothesis :
  is_integrable (D p) (fun z => loss_of p (hypothesis, z)).
Proof.
apply: is_bounded_integrable; split; first exact: is_measurable_loss_section.
by exists (loss_bound p); apply: almost_surelyW => z; apply/abs_le; have := bounded hypothesis z;
  lra.
Qed.

Lemma risk_range i w : 0 <= risk_of p i w <= loss_bound p.
Proof.
rewrite -(integral_of_cst (D p) 0) -(integral_of_cst (D p) (loss_bound p)).
by split; apply: le_integral_of; auto using is_integrable_cst, is_integrable_loss_section;
  apply: almost_surelyW => z; case: (bounded (h p i w) z).
Qed.

Lemma is_bounded_suffered i k : (i < k)%nat -> is_bounded (P p) (F p k) (suffered p i).
Proof.
move=> ik; split; first exact: is_measurable_suffered.
exists (loss_bound p); apply: almost_surelyW => w; apply/abs_le.
by have := bounded (h p i w) (example p (S i) w); rewrite /suffered; lra.
Qed.

Lemma is_bounded_risk i k : (i < m)%nat -> (i <= k)%nat -> is_bounded (P p) (F p k) (risk_of p i).
Proof.
move=> im ik; split; first exact: is_measurable_risk.
by exists (loss_bound p); apply: almost_surelyW => w; apply/abs_le; have := risk_range i w; lra.
Qed.

(** The first [n] terms of f(S). *)
Definition excess n w :=
  (sum_below n (fun i => risk_of p i w) - sum_below n (fun i => suffered p i w)) / INR m.

Lemma excessS n w : excess (S n) w = excess n w + (risk_of p n w - suffered p n w) / INR m.
Proof. by rewrite /excess /=; lra. Qed.

Lemma is_bounded_excess n k : (n <= k <= m)%nat -> is_bounded (P p) (F p k) (excess n).
Proof.
move=> nk; have subF := is_sub_sigma_algebra_F k (proj2 nk).
elim: n nk => [|n IH] nk; first by rewrite /excess /=; prove_bounded.
have ? := IH ltac:(lia); have ? := is_bounded_suffered n k ltac:(lia).
have ? := is_bounded_risk n k ltac:(lia) ltac:(lia).
by rewrite (funext (excessS n)); prove_bounded.
Qed.

Lemma excess_self n :
  (n <= m)%nat -> is_conditional_expectation (P p) (F p n) (excess n) (excess n).
Proof.
move=> nm; have bn := is_bounded_excess n n ltac:(lia).
apply: conditional_expectation_self (proj1 bn).
exact/is_bounded_integrable/(is_boundedT _ _ (is_sub_sigma_algebra_F n nm)).
Qed.

Lemma excess_martingale i : (i < m)%nat ->
  is_conditional_expectation (P p) (F p i) (excess (S i)) (excess i).
Proof.
move=> im; have subF := is_sub_sigma_algebra_F i ltac:(lia).
have loss_step := suffered_conditional i im (is_bounded_integrable _ _
  (is_boundedT _ _ (is_sub_sigma_algebra_F m (le_n m)) _ (is_bounded_suffered i m im))).
have [_ Irisk mrisk _] := loss_step.
have centered : is_conditional_expectation (P p) (F p i)
    (fun w => risk_of p i w - suffered p i w) (fun _ => 0).
  by apply: (conditional_expectation_linear _ _ subF (-1) 1 _ _ (risk_of p i) (risk_of p i) _ _
    loss_step) => // w; lra.
apply: (conditional_expectation_linear _ _ subF (/ INR m) 1 _ _ _ _ _ _ centered (excess_self i _));
  by [lia | move=> w; rewrite ?excessS; lra].
Qed.

Theorem excess_doob i : (i <= m)%nat -> is_conditional_expectation (P p) (F p i) (f_S p) (excess i).
Proof.
move=> im; have [k km] : exists k, (i + k = m)%nat by exists (m - i)%nat; lia.
elim: k i km {im} => [|k IH] i km; first by rewrite (_ : i = m); [exact: excess_self | lia].
have [If _ _ later] := IH (S i) ltac:(lia); have [_ Ii mi step] := excess_martingale i ltac:(lia).
by split=> // A FA; rewrite step // later //; apply: generated_prefix_le FA; lia.
Qed.

Lemma doobP : doob_exists p.
Proof.
by move=> i im; case: (conditionalE _ _ (is_sub_sigma_algebra_F i im) _ _ (excess_doob i im)).
Qed.

Theorem doob_stepE i : (i < m)%nat -> for_almost_every w under P p,
  doob_step p i w = (risk_of p i w - suffered p i w) / INR m.
Proof.
move=> im; have same k km :=
  proj2 (conditionalE _ _ (is_sub_sigma_algebra_F k km) _ _ (excess_doob k km)).
apply: (almost_surelyS2 _ _ _ _ (same i _) (same (S i) im)) => [|w]; first lia.
by rewrite /doob_step /doob excessS; lra.
Qed.

Lemma excess0 w : excess 0 w = 0.
Proof. by rewrite /excess /=; lra. Qed.

Theorem f_S_confidence eps delta : 0 <= eps -> 0 < delta <= 1 ->
  eps >= loss_bound p * sqrt (ln (1 / delta) / (2 * INR m)) ->
  f_at_most_exists p eps /\ f_at_most p eps >= 1 - delta.
Proof.
move=> eps0 delta01 margin; rewrite /f_at_most_exists /f_at_most.
have -> : (fun w => f_S p w <= eps) = fun w => excess m w - excess 0 w <= eps.
  by apply/funext => w; rewrite excess0 Rminus_0_r.
apply: (mcdiarmid_confidence (P p) (F p) excess m (loss_bound p)) => //;
  try by [exact: loss_bound_ge0 | exact: excess_martingale | exact: confidence_radicand | lra].
- by move=> i im; apply: is_sub_sigma_algebra_F; lia.
- by move=> i; apply: generated_prefix_le; lia.
move=> i im; have subF := is_sub_sigma_algebra_F i ltac:(lia).
have ? := is_bounded_risk i i im (le_n i).
exists (fun w => (risk_of p i w - loss_bound p) / INR m).
  by suff [] : is_bounded (P p) (F p i) (fun w => (risk_of p i w - loss_bound p) / INR m);
    last prove_bounded.
apply: almost_surelyW => w; rewrite excessS /suffered /Rdiv.
have := bounded (h p i w) (example p (S i) w); have := Rinv_0_lt_compat _ (INR_pos m m_gt0); nra.
Qed.
End Learner.

(** One uniform example on [0, 1). The hypothesis is a threshold, which loses 1 below it. *)
Definition threshold_learner : learner :=
  let line := {| points := real_line |} in
  {| space := line; P := uniform_probability; rounds := 1; loss_bound := 1;
     examples := line; D := uniform_probability; example _ w := w; hypotheses := line; h0 := / 2;
     loss_of := indicator (fun t : real_line * real_line => snd t <= fst t); update := snd |}.

Lemma threshold_learnerP :
  valid_integrable_learner threshold_learner /\ bounded_loss threshold_learner.
Proof.
have bounded : bounded_loss threshold_learner.
  by move=> a z /=; set A := fun _ => _ <= _; case: (indicatorP A (a, z)) => -[_ ->]; lra.
suff valid : valid_learner threshold_learner.
  split=> //; split=> // i im; apply: is_bounded_integrable.
  exact: (is_boundedT _ _ (is_sub_sigma_algebra_F _ valid _ im) _
    (is_bounded_suffered _ valid bounded i _ (le_n _))).
split=> //; split; [|split; first exact: measurable_snd].
  apply: (is_measurable_indicator is_sub_sigma_algebraT);
    apply: (is_measurable_le is_sub_sigma_algebraT).
  - exact: (is_measurable_compose _ _ measurable_snd is_measurable_id).
  - exact: (is_measurable_compose _ _ measurable_fst is_measurable_id).
move=> [|i] /= ?; last lia.
split=> [|A B /measurable_prefixes0 [-> | ->] mB]; first exact: measurable_id.
- rewrite preimage_set0 (_ : (fun _ => _) = set0) ?measure_of0; first lra.
  by apply/funext => w; apply/propext; split=> [[]|].
- rewrite preimage_setT measure_ofT Rmult_1_l; congr measure_of.
  by apply/funext => w; apply/propext; split=> [[]|].
Qed.
