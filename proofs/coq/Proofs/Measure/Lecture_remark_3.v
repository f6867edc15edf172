(** Remark 3: given the past, the mean loss of a round is the risk. *)
Require Import RRLA.Library.Measure.OnlineLearning.
Require Import RRLA.Claims.Measure.Lecture_remark_3.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem risk_holds : risk_claim.
Proof.
by move=> p [valid integrable] i im; exact: (fresh_lossE p valid i im (integrable i im)).
Qed.

Theorem one_example_holds : one_example_claim.
Proof.
move=> p [valid integrable] i im; have subF := is_sub_sigma_algebra_F p valid i ltac:(lia).
have [chosen same] := conditionalE _ _ subF _ _
  (suffered_conditional p valid i im (integrable i im)).
apply: (almost_surelyS2 _ _ _ _ same (fresh_lossE p valid i im (integrable i im))).
by move=> w ? [? fresh]; cbv zeta; rewrite fresh.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists threshold_learner; have [[? ?] ?] := threshold_learnerP. Qed.
