(** Section 1.2: an evaluation sample measures the fitted predictor without bias. *)
Require Import RRLA.Library.Measure.EmpiricalRisk.
Require Import RRLA.Claims.Measure.Section_1_2_evaluation.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem unbiased_holds : unbiased_claim.
Proof. by move=> p valid loss; exact: (evaluation_errorE p (proj1 valid) loss valid). Qed.

Theorem detects_holds : detects_claim.
Proof.
by move=> p valid loss; rewrite unbiased_holds //; exact: (training_error_le p (proj1 valid)).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists coin_training; have [[? ?] ?] := coin_trainingP. Qed.
