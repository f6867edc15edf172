(** Generated from the claims of lecture-equation-10: From online losses to a batch risk. *)

Require Import RRLA.Definitions.Measure.Learners.

(** (10): covered(eps) >= 1 - delta, where eps >= c*sqrt(log(1/delta) / (2*m)), given: the loss
    lies in [0, c] *)
Definition confidence_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall delta : R, 0 < delta <= 1 -> forall eps : R, 0 <= eps ->
  delta <> 0 -> 0 < 1 / delta -> 2 * INR (rounds p) <> 0 -> 0 <= ln (1 / delta) / (2 * INR
      (rounds p)) -> eps >= loss_bound p * sqrt (ln (1 / delta) / (2 * INR (rounds p))) ->
  covered_exists p eps /\
  covered p eps >= 1 - delta.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_learner p /\ bounded_loss p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_learner p /\ bounded_loss p /\ exists delta : R, 0 < delta <= 1 /\ exists eps
      : R, 0 <= eps /\ delta <> 0 /\ 0 < 1 / delta /\ 2 * INR (rounds p) <> 0 /\ 0 <= ln (1 /
      delta) / (2 * INR (rounds p)) /\ eps >= loss_bound p * sqrt (ln (1 / delta) / (2 * INR
      (rounds p)))).
