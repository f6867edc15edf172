(** Remark 1: the risk of round i is measurable for the first i − 1 examples. *)
Require Import RRLA.Library.Measure.ExtendedRisk.
Require Import RRLA.Claims.Measure.Lecture_remark_1.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem measurable_holds : measurable_claim.
Proof.
move=> p valid i /in_seq ? k _ ?; have ? : (i <= S k)%nat by apply: INR_le; rewrite S_INR; lra.
by apply: is_measurable_extended_risk => //; lia.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists threshold_learner; have [[? ?] ?] := threshold_learnerP. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
exists threshold_learner; have [[? ?] ?] := threshold_learnerP; split=> //.
by do 2!(exists 1%nat; split; first by rewrite /=; auto); lra.
Qed.
