(** Example 1: the sum of two independent variables. *)
Require RRLA.Library.Measure.Coins.
Require Import RRLA.Library.Measure.FairVariables RRLA.Definitions.Measure.Pairs.
Require Import RRLA.Claims.Measure.Lecture_example_1.
From Coq Require Import Lra.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Lemma is_measurable_total p : valid_pair p -> is_measurable measurable (total p).
Proof. by move=> [mX mY]; exact: (is_measurableD is_sub_sigma_algebraT). Qed.

(** The four pairs have probability 1/4 each. *)
Lemma mean_of_pair p g : valid_pair p -> laws_of_example_1 p -> independent p ->
  is_measurable measurable (fun w => g (X p w) (Y p w)) ->
  is_integrable (P p) (fun w => g (X p w) (Y p w)) /\
  integral_of (P p) (fun w => g (X p w) (Y p w)) = (g 0 0 + g 0 2 + g 1 0 + g 1 2) / 4.
Proof.
move=> [mX mY] [law_X law_Y] product mg.
pose term x y w := g x y * indicator (fun w => X p w = x /\ Y p w = y) w.
have m_cell x y : measurable (fun w => X p w = x /\ Y p w = y).
  exact: (measurableI _ _ (measurable_level _ x mX) (measurable_level _ y mY)).
have Iterm x y : is_integrable (P p) (term x y) by exact/is_integrableZ/is_integrable_indicator.
have termE x y : integral_of (P p) (term x y)
    = g x y * (measure_of (P p) (fun w => X p w = x) * measure_of (P p) (fun w => Y p w = y)).
  rewrite integral_ofZ ?integral_of_indicator //; last exact: is_integrable_indicator.
  by rewrite (product _ _ (measurable_singleton x) (measurable_singleton y)).
have Irow x := is_integrableD (P p) _ _ (Iterm x 0) (Iterm x 2).
have [|Ig ->] := integral_of_almost_equal (P p) _ _ mg (is_integrableD _ _ _ (Irow 0) (Irow 1)).
  apply: (almost_surelyS2 _ _ _ _ (fair_values _ _ 0 1 mX ltac:(lra) law_X)
    (fair_values _ _ 0 2 mY ltac:(lra) law_Y)) => w.
  by rewrite /term; case=> Xw [] Yw; rewrite [in LHS]Xw [in LHS]Yw; case_indicators; lra.
split=> //; rewrite !integral_ofD // !termE.
by case: law_X => -> ->; case: law_Y => -> ->; lra.
Qed.

Theorem weights_holds : weights_claim.
Proof.
move=> p valid laws product z listed.
have level := measurable_level _ (INR z) (is_measurable_total p valid).
split=> //; rewrite /chance_sum -integral_of_indicator //.
have [_ average] := mean_of_pair p (fun x y => indicator (fun t => t = INR z) (x + y)) valid laws product
  (is_measurable_indicator is_sub_sigma_algebraT _ level).
apply: (etrans average).
by case: listed => [<- | [<- | [<- | [<- | []]]]] /=; case_indicators; lra.
Qed.

Theorem mean_holds : mean_claim.
Proof.
move=> p valid laws product.
have [? average] := mean_of_pair p Rplus valid laws product (is_measurable_total p valid).
by split=> //; apply: etrans average _; lra.
Qed.

Theorem chances_holds : chances_claim.
Proof. by move=> p _ [[? ?] _] _ x [<- | [<- | []]]. Qed.

Theorem conditional_value_holds : conditional_value_claim.
Proof.
move=> p valid laws product x listed; have [Itotal _] := mean_holds p valid laws product.
have regression : sum_given_exists p x.
  by apply: regressionP => //; exact: (proj1 (is_measurableTP _) (proj1 valid)).
split=> //; have [_ [_ Iconditional _ same]] := regression.
pose A t := t = INR x.
have restricted g : is_integrable (P p) (fun w => g (X p w) (Y p w)) ->
    is_measurable measurable (fun w => indicator A (X p w) * g (X p w) (Y p w)).
  move=> /is_integrable_measurable; apply: (is_measurableM is_sub_sigma_algebraT).
  exact: (is_measurable_indicator is_sub_sigma_algebraT _ (measurable_level _ _ (proj1 valid))).
have average g Ig := proj2 (mean_of_pair p (fun s t => indicator A s * g s t) valid laws product
  (restricted g Ig)).
have /same equal : generated_by (S := real_line) (X p) (fun w => A (X p w)).
  by exists A => //; exact: measurable_singleton.
have := etrans (esym (average (fun s _ => sum_regression p s) Iconditional))
  (etrans equal (average Rplus Itotal)).
by rewrite /sum_given /A; case: listed => [<- | [<- | []]]; rewrite [INR _]/=; case_indicators; lra.
Qed.

Theorem conditional_mean_holds : conditional_mean_claim.
Proof.
move=> p valid laws product x listed.
have [? ->] := conditional_value_holds p valid laws product x listed.
have [? average] := mean_of_pair p (fun _ y => y) valid laws product (proj2 valid).
by do 2!split=> //; rewrite [mean_Y p]average; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
have [||S [Q [U [V [valid [laws product]]]]]] := Coins.fair_pair_exists 0 1 0 2; try lra.
by exists {| space := S; P := Q; X := U; Y := V |}; do 2!split=> //.
Qed.
