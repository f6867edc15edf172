(** Section 1.2: the training error is optimistic. *)
Require Import RRLA.Library.Measure.EmpiricalRisk.
Require Import RRLA.Claims.Measure.Section_1_2_optimism.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem optimistic_holds : optimistic_claim.
Proof. exact: training_error_le. Qed.

Theorem perfect_fit_holds : perfect_fit_claim.
Proof.
move=> p valid loss rich w differ; have zero := tau_n_distinct p valid loss w rich differ.
by split=> // i; exact: tau_n_eq0.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists coin_training; have [[? ?] ?] := coin_trainingP. Qed.
