(** Generated from the claims of lecture-remark-2: The loss depends on the examples so far. *)

Require Import RRLA.Definitions.Learners.

(** fixed by i examples: loss_changes(i, k) == 0, where k >= i *)
Definition fixed_claim :=
  forall p, valid_learner p ->
  forall i, In i (seq 1 (rounds p)) -> forall k, In k (seq 0 (S (rounds p))) ->
  INR k >= INR i ->
  loss_changes p i k = 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_learner p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_learner p /\ exists i, In i (seq 1 (rounds p)) /\ exists k, In k (seq 0 (S
      (rounds p))) /\ INR k >= INR i).
