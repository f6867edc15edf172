(** Real variables that take two values with probability 1/2 each.

    - [integral_of_almost_equal]: almost surely equal variables have one mean
    - [fair_values]: such a variable almost surely takes one of its two values *)
Require Export RRLA.Library.Measure.ConditionalExistence RRLA.Definitions.Measure.Normal.
From Coq Require Import Lra.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets reals measure.
Local Open Scope R_scope.

Lemma measurable_singleton (a : R) : @measurable _ real_line (fun x => x = a).
Proof. exact: (@measurable_realfun.measurable_set1 Rreal a). Qed.

(** Replaces each [indicator] of the goal by its value, and discards contradictory cases. *)
Ltac case_indicators :=
  repeat match goal with |- context [indicator ?A ?w] =>
    case: (indicatorP A w) => -[? ->]; try (exfalso; cbv beta in *; solve [tauto | lra]) end.

Section FairVariable.
Context {d} {T : measurableType d} (P : probability T Rreal).

Lemma measurable_level (U : T -> R) a : is_measurable measurable U -> measurable (fun w => U w = a).
Proof. by move=> /(_ _ (measurable_singleton a)). Qed.

Lemma is_integrable_indicator (A : set T) : measurable A -> is_integrable P (indicator A).
Proof. by move=> mA; prove_bounded. Qed.

Lemma integral_of_almost_equal f g : is_measurable measurable f -> is_integrable P g ->
  (for_almost_every w under P, f w = g w) ->
  is_integrable P f /\ integral_of P f = integral_of P g.
Proof.
move=> mf Ig equal; have If : is_integrable P f.
  apply: (is_integrable_le P _ _ mf (is_integrable_abs P g Ig)).
  by apply: (almost_surelyS _ _ _ equal) => w ->; lra.
by split=> //; apply: Rle_antisym; apply: le_integral_of => //;
  apply: (almost_surelyS _ _ _ equal) => w ->; lra.
Qed.

Lemma fair_values (U : T -> R) a b : is_measurable measurable U -> a <> b ->
  measure_of P (fun w => U w = a) = 1 / 2 /\ measure_of P (fun w => U w = b) = 1 / 2 ->
  for_almost_every w under P, U w = a \/ U w = b.
Proof.
move=> mU ab [Pa Pb]; have level c := measurable_level U c mU.
have Ilevel c := is_integrable_indicator _ (level c); have I1 := is_integrable_cst P 1.
have Isum := is_integrableD P _ _ (Ilevel a) (Ilevel b).
have := integral_of_eq0 P _ (is_integrableB P _ _ I1 Isum).
rewrite integral_ofB // integral_ofD // integral_of_cst !integral_of_indicator // Pa Pb => vanishes.
apply: (almost_surelyS _ _ _ (vanishes _ _)) => [||w]; [| lra | by case_indicators; auto; lra].
by apply: almost_surelyW => w; case_indicators; lra.
Qed.
End FairVariable.
