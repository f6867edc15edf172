(** Remark 2: the loss of round i is measurable for the first i examples. *)
Require Import RRLA.Library.Measure.OnlineLearning.
Require Import RRLA.Claims.Measure.Lecture_remark_2.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem measurable_holds : measurable_claim.
Proof.
by move=> p valid i /in_seq ? k _ /Rge_le /INR_le ?; apply: is_measurable_suffered => //; lia.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists threshold_learner; have [[? ?] ?] := threshold_learnerP. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
exists threshold_learner; have [[? ?] ?] := threshold_learnerP; split=> //.
by do 2!(exists 1%nat; split; first by rewrite /=; auto); lra.
Qed.
