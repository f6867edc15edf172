(** Generated from the claims of lecture-theorem-7: Average risk is close to average loss. *)

Require Import RRLA.Definitions.Measure.Learners.

(** (8): f_at_most(eps) >= 1 - delta, where eps >= c*sqrt(log(1/delta) / (2*m)), given: the loss
    lies in [0, c] *)
Definition confidence_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall delta : R, 0 < delta <= 1 -> forall eps : R, 0 <= eps ->
  delta <> 0 -> 0 < 1 / delta -> 2 * INR (rounds p) <> 0 -> 0 <= ln (1 / delta) / (2 * INR
      (rounds p)) -> eps >= loss_bound p * sqrt (ln (1 / delta) / (2 * INR (rounds p))) ->
  f_at_most_exists p eps /\
  f_at_most p eps >= 1 - delta.

(** the mean in (9): mean_f == 0, given: the loss lies in [0, c] *)
Definition mean_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  mean_f_exists p /\
  mean_f p = 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_learner p /\ bounded_loss p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_learner p /\ bounded_loss p /\ exists delta : R, 0 < delta <= 1 /\ exists eps
      : R, 0 <= eps /\ delta <> 0 /\ 0 < 1 / delta /\ 2 * INR (rounds p) <> 0 /\ 0 <= ln (1 /
      delta) / (2 * INR (rounds p)) /\ eps >= loss_bound p * sqrt (ln (1 / delta) / (2 * INR
      (rounds p)))).
