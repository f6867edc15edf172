(** Lemma 3.3: the central limit theorem for bounded martingale differences. *)
Require Import RRLA.Library.Measure.MartingaleLimits.
Require Import RRLA.Claims.Measure.Lemma_3_3.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem normal_limit_holds : normal_limit_claim.
Proof.
move=> p valid bounded /(as_vectorsP p valid bounded) [? [? ?]].
exact: (martingale_converges_to_normal (as_vectors p)).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by have [p [? _]] := fair_walk_exists; exists p. Qed.
