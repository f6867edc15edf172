(** Generated from the claims of section-1.2-evaluation: An evaluation sample shows overfitting.
    *)

Require Import RRLA.Definitions.Measure.Losses.

(** unbiased: evaluation_error == true_error, given: L is a loss *)
Definition unbiased_claim :=
  forall p, valid_evaluation p -> is_loss p ->
  evaluation_error p = true_error p.

(** detects overfitting: evaluation_error >= training_error, given: L is a loss *)
Definition detects_claim :=
  forall p, valid_evaluation p -> is_loss p ->
  evaluation_error p >= training_error p.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_evaluation p /\ is_loss p).
