(** Section 1.2: in a separable Hilbert space, E(Y | X) exists and minimizes the MISE. *)
Require Import RRLA.Library.Measure.ConditionalMean.
Require Import RRLA.Claims.Measure.Section_1_2_conditional_mean.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Lemma mise_at_meanP p : valid_normed p -> is_separable_hilbert p -> mise_at_mean_exists p.
Proof.
move=> valid hilbert; have version := conditional_meanP p valid hilbert.
by split=> //; apply: is_measurable_squared_error => //; case: version.
Qed.

Theorem optimal_holds : optimal_claim.
Proof.
move=> p valid hilbert u measurable_u.
by auto using mise_at_meanP, is_measurable_squared_error, mise_at_mean_le.
Qed.

Theorem cost_holds : cost_claim.
Proof.
move=> p valid hilbert u measurable_u.
by auto 7 using mise_at_meanP, is_measurable_squared_error, is_measurable_squared_bias,
  mise_decomposition.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists line_prediction; exact: line_predictionP. Qed.
