(** (10): the risk of a hypothesis drawn from those that the learner held. *)
Require Import RRLA.Library.Measure.OnlineLearning.
Require Import RRLA.Claims.Measure.Lecture_equation_10.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Lemma risk_of_QE p w : valid_learner p -> bounded_loss p ->
  risk_of_Q p w = sum_below (rounds p) (fun i => risk_of p i w) / INR (rounds p).
Proof.
move=> valid bounded; pose total n z := sum_below n (fun i => loss_of p (h p i w, z)).
suff /(_ (rounds p)) [? <-] : forall n, is_integrable (D p) (total n) /\
    integral_of (D p) (total n) = sum_below n (fun i => risk_of p i w).
  by rewrite /Rdiv Rmult_comm -integral_ofZ //; apply: eq_integral_of => z; exact: Rmult_comm.
elim=> [|n [integrable IH]]; first by split; [exact: is_integrable_cst | exact: integral_of_cst].
have next := is_integrable_loss_section p valid bounded (h p n w).
by split; [exact: is_integrableD | rewrite /= -IH; exact: integral_ofD].
Qed.

Theorem confidence_holds : confidence_claim.
Proof.
move=> p valid bounded delta ? eps ? _ _ _ _; rewrite /covered_exists /covered.
suff -> : is_covered p eps = fun w => f_S p w <= eps by exact: f_S_confidence.
by apply/funext => w; apply/propext; rewrite /is_covered risk_of_QE // /f_S; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists threshold_learner; have [[? ?] ?] := threshold_learnerP. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
exists threshold_learner; have [[? ?] ?] := threshold_learnerP; do 2!split=> //.
exact: confidence_conditions.
Qed.
