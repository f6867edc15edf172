(** Section 1.2: under the 0–1 loss, a mode is optimal. *)
Require Import RRLA.Library.Measure.Prediction.
Require Import RRLA.Claims.Measure.Section_1_2_map.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem zero_one_holds : zero_one_claim.
Proof. exact: zero_one_error_rate. Qed.

Theorem optimal_holds : optimal_claim.
Proof.
move=> p valid f mf phi mphi /(mode_pointwise_optimal p valid) optimal.
rewrite -!zero_one_error_rate //.
exact: (pointwise_optimal_le p (proj1 valid) (zero_one_is_loss p valid)).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by exists coin_prediction; exact: coin_predictionP. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
exists coin_prediction; split; first exact: coin_predictionP.
by exists id; split; [exact: (proj1 coin_mode) | exact: coin_mode].
Qed.
