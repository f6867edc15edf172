(** Remark 4: the Doob martingale of f(S) has c/m-bounded differences. *)
Require Import RRLA.Library.Measure.OnlineLearning.
Require Import RRLA.Claims.Measure.Lecture_remark_4.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem martingale_holds : martingale_claim.
Proof.
move=> p valid bounded i im; have subF := is_sub_sigma_algebra_F p valid i ltac:(lia).
have versions := doobP p valid bounded; have now := versions i ltac:(lia); have [_ ? ? _] := now.
have step := conditional_expectation_tower _ _ _ _ _ _
  (generated_prefix_le _ i (S i) (Nat.le_succ_diag_r i)) (versions (S i) im) now.
have centered : is_conditional_expectation (P p) (F p i) (doob_step p i) (fun _ => 0).
  by apply: (conditional_expectation_linear _ _ subF 1 (-1) _ _ (doob p i) (doob p i) _ _ step)
    => // w; rewrite /doob_step /doob; lra.
by have [? /almost_surelyS] := conditionalE _ _ subF _ _ centered; apply.
Qed.

Theorem exact_holds : exact_claim.
Proof.
move=> p valid bounded i im; apply: (almost_surelyS _ _ _ (doob_stepE p valid bounded i im)) => w ?.
by have ? := INR_pos _ (proj1 valid); split; [exact: doobP | split=> //; lra].
Qed.

Theorem bounded_holds : bounded_claim.
Proof.
move=> p valid bounded i im; apply: (almost_surelyS _ _ _ (exact_holds p valid bounded i im)).
cbv zeta => w [? [? ->]]; do 2!split=> //; apply/abs_le; rewrite /= /Rdiv.
have := risk_range p valid bounded i w; have := bounded (h p i w) (example p (S i) w).
by have := Rinv_0_lt_compat _ (INR_pos _ (proj1 valid)); nra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists threshold_learner; have [[? ?] ?] := threshold_learnerP. Qed.
