(** Generated from the claims of lecture-remark-1: The risk depends on the earlier examples. *)

Require Import RRLA.Definitions.Measure.Risks.

(** a random variable: risk_is_measurable(i, k) == 1, where k >= i - 1 *)
Definition measurable_claim :=
  forall p, valid_learner p ->
  forall i, In i (seq 1 (rounds p)) -> forall k, In k (seq 0 (S (rounds p))) ->
  INR k >= INR i - 1 ->
  is_extended_measurable (F p k) (extended_risk p (i - 1)).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_learner p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_learner p /\ exists i, In i (seq 1 (rounds p)) /\ exists k, In k (seq 0 (S
      (rounds p))) /\ INR k >= INR i - 1).
