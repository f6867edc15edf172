(** Generated from the claims of lecture-remark-4: The learner's martingale has small steps. *)

Require Import RRLA.Definitions.Measure.Learners.

(** a martingale: mean_difference(past) == 0, given: the loss lies in [0, c] *)
Definition martingale_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall time, (time < rounds p)%nat -> for_almost_every omega under P p, let past := (time,
      omega) in
  mean_difference_exists p past /\
  mean_difference p past = 0.

(** bounded differences: abs(difference(past, z)) <= c/m, given: the loss lies in [0, c] *)
Definition bounded_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall time, (time < rounds p)%nat -> for_almost_every omega under P p, let past := (time,
      omega) in let z := next_example p past in
  difference_exists p past z /\
  INR (rounds p) <> 0 /\
  Rabs (difference p past z) <= loss_bound p / INR (rounds p).

(** the difference: difference(past, z) == (risk(past) - loss(past, z))/m, given: the loss lies
    in [0, c] *)
Definition exact_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall time, (time < rounds p)%nat -> for_almost_every omega under P p, let past := (time,
      omega) in let z := next_example p past in
  difference_exists p past z /\
  INR (rounds p) <> 0 /\
  difference p past z = (risk p past - loss p past z) / INR (rounds p).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_learner p /\ bounded_loss p).
