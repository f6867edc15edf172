(** Section 1.2: the answer that is best at each input makes the best predictor. *)
Require Import RRLA.Library.Measure.Prediction.
Require Import RRLA.Claims.Measure.Section_1_2_optimal_predictor.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem joint_holds : joint_claim.
Proof. exact: tau_L_joint. Qed.

Theorem conditioning_holds : conditioning_claim.
Proof. exact: tau_L_iterated. Qed.

Theorem optimal_holds : optimal_claim.
Proof. by move=> p valid loss f ? phi _ ?; exact: pointwise_optimal_le. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
exists coin_prediction; split; first exact: (proj1 coin_predictionP).
split; first exact: (zero_one_is_loss _ coin_predictionP).
exists id; split; first exact: (proj1 coin_mode).
exact: (mode_pointwise_optimal _ coin_predictionP _ coin_mode).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by have [p [? [? _]]] := conditions_hold; exists p. Qed.
