(** Generated from the claims of section-1.2-map: The mode minimises the error rate. *)

Require Import RRLA.Definitions.Measure.Losses.

(** the 0–1 loss gives the error rate: zero_one_loss(f) == error_rate(f) *)
Definition zero_one_claim :=
  forall p, valid_classification p ->
  forall f : predictor p, is_function p f ->
  zero_one_loss p f = error_rate p f.

(** a mode is optimal: error_rate(phi) <= error_rate(f), where is_mode(phi) == 1 *)
Definition optimal_claim :=
  forall p, valid_classification p ->
  forall f : predictor p, is_function p f -> forall phi : predictor p, is_function p phi ->
  is_mode p phi ->
  error_rate p phi <= error_rate p f.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_classification p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_classification p /\ exists phi : predictor p, is_function p phi /\ is_mode p
      phi).
