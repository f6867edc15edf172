(** Example 3: the walk with fair steps is a martingale. *)
Require RRLA.Library.Measure.Coins.
Require Import RRLA.Library.Measure.FairVariables RRLA.Library.Measure.Doob.
Require Import RRLA.Definitions.Measure.Walks RRLA.Claims.Measure.Lecture_example_3.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Section Walk.
Context (p : walk) (valid : valid_walk p) (fair : is_fair_walk p).

Let subF i := proj1 (is_filtration_F p valid i).
Let m_step j : is_measurable measurable (step p j) :=
  proj2 (is_measurableTP _) (proj1 (proj2 valid) j).

Lemma step_values i : (i < m p)%nat ->
  for_almost_every w under P p, step p (S i) w = 1 \/ step p (S i) w = -1.
Proof. by move=> /(proj2 fair) [_ law]; apply: fair_values => //; lra. Qed.

Lemma position_adapted i : (i <= m p)%nat -> is_measurable (F p i) (position p i).
Proof.
elim: i => [_ | i IH im].
  by rewrite (funext (proj1 fair)); exact: (is_measurable_cst (subF _)).
rewrite (funext (proj1 (proj2 fair i im))); apply: (is_measurableD (subF _)).
  by apply: (is_measurableS _ _ _ (proj2 (is_filtration_F p valid i))); apply: IH; lia.
apply: (is_measurable_generated (prefix (U p) (S i)) (fun u => u (S i))); apply/is_measurableTP.
by apply: (measurable_coordinate (S := values p)); lia.
Qed.

Lemma position_bound i : (i <= m p)%nat ->
  for_almost_every w under P p, Rabs (position p i w) <= INR i.
Proof.
elim: i => [_ | i IH im].
  by apply: almost_surelyW => w; rewrite (proj1 fair) Rabs_R0 /=; lra.
apply: (almost_surelyS2 _ _ _ _ (IH ltac:(lia)) (step_values i im)) => w.
by rewrite (proj1 (proj2 fair i im)) S_INR !abs_le; lra.
Qed.

Lemma position_integrable i : (i <= m p)%nat -> is_integrable (P p) (position p i).
Proof.
move=> im; apply: (is_integrable_le _ _ _ _ (is_integrable_cst _ _) (position_bound i im)).
exact: (is_measurableS _ _ _ (proj2 (subF i)) (position_adapted i im)).
Qed.

Lemma step_centered i : independent p -> (i < m p)%nat ->
  is_conditional_expectation (P p) (F p i) (step p (S i)) (fun _ => 0).
Proof.
move=> product im; split=> [|||A FA].
- apply: (is_integrable_le _ _ _ (m_step _) (is_integrable_cst _ 1)).
  by apply: (almost_surelyS _ _ _ (step_values i im)) => w; rewrite abs_le; lra.
- exact: is_integrable_cst.
- exact: (is_measurable_cst (subF i)).
have mA := proj2 (subF i) A FA.
have m_cell u : measurable (fun w => A w /\ step p (S i) w = u).
  exact: (measurableI _ _ mA (measurable_level _ u (m_step _))).
have Icell u := is_integrable_indicator (P p) _ (m_cell u).
have [|_ ->] := integral_of_almost_equal (P p) _ _
  (is_measurableM is_sub_sigma_algebraT _ _ (is_measurable_indicator is_sub_sigma_algebraT _ mA)
    (m_step (S i))) (is_integrableB _ _ _ (Icell 1) (Icell (-1))).
  by apply: (almost_surelyS _ _ _ (step_values i im)) => w [] ?; case_indicators; lra.
rewrite integral_ofB // !integral_of_indicator //.
rewrite !(product i A _ im FA (measurable_singleton _)); have [_ [-> ->]] := proj2 fair i im.
by rewrite (eq_integral_of _ _ (fun _ => 0)) ?integral_of_cst => [|w]; lra.
Qed.

Theorem walk_is_martingale : independent p -> is_martingale p.
Proof.
move=> product i im; have im' := Nat.lt_le_incl _ _ im.
apply: (conditional_expectation_linear _ _ (subF i) 1 1 _ _ _ _ _ _
  (conditional_expectation_self _ _ _ (position_integrable i im') (position_adapted i im'))
  (step_centered i product im)) => w /=; rewrite ?(proj1 (proj2 fair i im)); lra.
Qed.
End Walk.

Theorem martingale_holds : martingale_claim.
Proof.
move=> p valid fair product i /(walk_is_martingale p valid fair product) version.
have [chosen /almost_surelyS] := conditionalE _ _ (proj1 (is_filtration_F p valid i)) _ _ version.
by apply.
Qed.

Theorem finite_mean_holds : finite_mean_claim.
Proof.
move=> p valid fair _ i /in_seq listed; have im : (i <= m p)%nat by lia.
have integrable := position_integrable p valid fair i im; split=> //.
rewrite -(integral_of_cst (P p) (INR i)).
apply: le_integral_of; [exact: is_integrable_abs | exact: is_integrable_cst |].
exact: position_bound.
Qed.

(** One step, for which the earlier σ-algebra is trivial. *)
Theorem hypotheses_hold : hypotheses_claim.
Proof.
have [||T [Q [V [? [[mV _] [[law _] _]]]]]] := Coins.fair_pair_exists 1 (-1) 1 (-1); try lra.
exists {| walk_space := T; walk_probability := Q; step_count := 1; step _ := V;
          position i w := INR i * V w |}; split.
  by split=> //; split=> [j|]; [exact: (proj1 (is_measurableTP V) mV) | exact: is_integrable_cst].
split.
  split=> [w | i _]; first by rewrite /=; lra.
  by split=> // w; rewrite /position /step S_INR; lra.
move=> [|i] A B /= im; last lia.
move=> [C /measurable_prefixes0 [] -> ->] _.
- rewrite preimage_set0 measure_of0 Rmult_0_l -(measure_of0 Q).
  by congr measure_of; rewrite -subset0 => w [].
- rewrite preimage_setT measure_ofT Rmult_1_l.
  by congr measure_of; apply/funext => w; apply/propext; split=> [[]|].
Qed.
