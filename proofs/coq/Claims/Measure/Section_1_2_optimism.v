(** Generated from the claims of section-1.2-optimism: The training error is optimistic. *)

Require Import RRLA.Definitions.Measure.Losses.

(** optimistic: training_error <= true_error, given: L is a loss *)
Definition optimistic_claim :=
  forall p, valid_training p -> is_loss p ->
  training_error p <= true_error p.

(** a perfect fit: fits_distinct_inputs == 1, given: L is a loss; F holds all functions *)
Definition perfect_fit_claim :=
  forall p, valid_training p -> is_loss p -> all_functions p ->
  fits_distinct_inputs p.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_training p /\ is_loss p /\ all_functions p).
