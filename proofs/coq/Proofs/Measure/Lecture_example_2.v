(** Example 2: averaging in two stages. *)
Require Import RRLA.Library.Measure.Doob.
Require Import RRLA.Claims.Measure.Lecture_example_2.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem two_stages_holds : two_stages_claim.
Proof.
move=> p [_ [mU IX]] k _; have mV := measurable_prefix (U p) k (fun j _ => mU j).
have law := law_ofP (P p) _ mV; have [mg version] := regressionP _ (P p) _ mV IX.
split=> //; rewrite /nested (integral_of_law _ _ _ law) //; last by case: version.
exact: (esym (total_expectation _ _ (is_sub_sigma_algebra_generated _ mV) _ _ version)).
Qed.

Theorem conclusion_holds : conclusion_claim.
Proof.
move=> p valid k _; have subF := proj1 (is_filtration_F p valid k).
have version := conditionalP _ _ subF _ (proj2 (proj2 valid)).
by split=> //; exact: (esym (total_expectation _ _ subF _ _ version)).
Qed.

Theorem inner_mean_holds : inner_mean_claim.
Proof.
move=> p valid k listed; have [? <-] := two_stages_holds p valid k listed.
by have [? <-] := conclusion_holds p valid k listed.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by have [p [[? _] [? _]]] := bounded_doob_exists; exists p. Qed.
