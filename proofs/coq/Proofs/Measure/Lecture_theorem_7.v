(** Theorem 7: the average risk is close to the average loss. *)
Require Import RRLA.Library.Measure.OnlineLearning.
Require Import RRLA.Claims.Measure.Lecture_theorem_7.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem confidence_holds : confidence_claim.
Proof. by move=> p valid bounded delta ? eps ? _ _ _ _; exact: f_S_confidence. Qed.

Theorem mean_holds : mean_claim.
Proof.
move=> p valid bounded; have start := excess_doob p valid bounded 0 (Nat.le_0_l _).
split; first by case: start.
rewrite /mean_f -(total_expectation _ _
  (is_sub_sigma_algebra_F p valid 0 (Nat.le_0_l _)) _ _ start).
by rewrite (funext (excess0 p)) integral_of_cst.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists threshold_learner; have [[? ?] ?] := threshold_learnerP. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
exists threshold_learner; have [[? ?] ?] := threshold_learnerP; do 2!split=> //.
exact: confidence_conditions.
Qed.
