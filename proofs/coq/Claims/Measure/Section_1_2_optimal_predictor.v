(** Generated from the claims of section-1.2-optimal-predictor: The optimal predictor f*. *)

Require Import RRLA.Definitions.Measure.Losses.

(** the integral under ρ: tau_L(f) == joint_loss(f), given: L is a loss *)
Definition joint_claim :=
  forall p, valid_prediction p -> is_loss p ->
  forall f : predictor p, is_function p f ->
  tau_L p f = joint_loss p f.

(** conditioning on X: tau_L(f) == iterated_loss(f), given: L is a loss *)
Definition conditioning_claim :=
  forall p, valid_prediction p -> is_loss p ->
  forall f : predictor p, is_function p f ->
  tau_L p f = iterated_loss p f.

(** f* is optimal: tau_L(phi) <= tau_L(f), where is_optimal(phi) == 1, given: L is a loss *)
Definition optimal_claim :=
  forall p, valid_prediction p -> is_loss p ->
  forall f : predictor p, is_function p f -> forall phi : predictor p, is_function p phi ->
  is_pointwise_optimal p phi ->
  tau_L p phi <= tau_L p f.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_prediction p /\ is_loss p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_prediction p /\ is_loss p /\ exists phi : predictor p, is_function p phi /\
      is_pointwise_optimal p phi).
