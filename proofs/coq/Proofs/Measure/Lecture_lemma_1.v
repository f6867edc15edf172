(** Lemma 1: the law of total expectation. *)
Require Import RRLA.Library.Measure.Doob.
Require Import RRLA.Claims.Measure.Lecture_lemma_1.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem total_expectation_holds : total_expectation_claim.
Proof.
move=> p [_ [mU IX]] j _; have subG := is_sub_sigma_algebra_generated _ (mU j).
have version := conditionalP _ _ subG _ IX; split=> //.
exact: (esym (total_expectation _ _ subG _ _ version)).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by have [p [[? _] [? _]]] := bounded_doob_exists; exists p. Qed.
