(** Theorem 4: a Doob martingale is a martingale. *)
Require Import RRLA.Library.Measure.Doob.
Require Import RRLA.Claims.Measure.Lecture_theorem_4.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem martingale_holds : martingale_claim.
Proof.
move=> p valid /doob_is_martingale martingale i /martingale step.
have [chosen /almost_surelyS] := conditionalE _ _ (proj1 (is_filtration_F p valid i)) _ _ step.
by apply.
Qed.

Theorem finite_mean_holds : finite_mean_claim.
Proof.
move=> p valid doob i /in_seq listed; have version := doob i ltac:(lia).
split; first by case: version.
exact: (conditional_expectation_abs _ _ (proj1 (is_filtration_F p valid i)) _ _ version).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by have [p [[? _] [? _]]] := bounded_doob_exists; exists p. Qed.
