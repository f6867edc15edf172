(** Fact 6, with Azuma's and McDiarmid's constants. The finite tier refutes the printed forms. *)
Require Import RRLA.Library.Measure.Doob.
Require Import RRLA.Claims.Measure.Lecture_fact_6.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem larger_constant_holds : larger_constant_claim.
Proof.
move=> p valid martingale b b0 eps eps0 /Rge_le cb.
by have [? ?] := azuma_tail p valid martingale b eps cb b0 eps0; do 2!split=> //; nra.
Qed.

Theorem general_bound_holds : general_bound_claim.
Proof. by move=> p ? ? eps ? ?; apply: larger_constant_holds => //; lra. Qed.

Theorem first_bound_holds : first_bound_claim.
Proof. by move=> p valid /doob_is_martingale; exact: general_bound_holds. Qed.

Theorem upper_tail_holds : upper_tail_claim.
Proof.
move=> p valid /doob_is_martingale martingale eps eps0 range0.
by have [? ?] := mcdiarmid_tail p valid martingale eps range0 eps0; do 2!split=> //; nra.
Qed.

Theorem confidence_holds : confidence_claim.
Proof. by move=> p valid /doob_is_martingale ? delta ? eps ? _ _ _ _; exact: azuma_confidence. Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
by have [p [? [/[dup] ? /doob_is_martingale ? _]]] := bounded_doob_exists; split; exists p.
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
have [p [valid [/[dup] ? /doob_is_martingale ? [? ?]]]] := bounded_doob_exists.
repeat split; exists p; do 2!split=> //; try lra.
- exact: (confidence_conditions _ _ (proj1 (proj1 valid))).
- by exists 1; lra.
Qed.
