(** Generated from the claims of lecture-remark-4: The learner's martingale has small steps. *)

Require Import RRLA.Definitions.Learners.

(** mean_difference(past): the mean of the next difference, given this history *)
Definition mean_difference (p : learner) (past : history) :=
  sum (examples p) (fun z => D p z * difference p past z).

(** a martingale: mean_difference(past) == 0, given: the loss lies in [0, c] *)
Definition martingale_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall past, In past (pasts (samples p)) ->
  mean_difference p past = 0.

(** bounded differences: abs(difference(past, z)) <= c/m, given: the loss lies in [0, c] *)
Definition bounded_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall past, In past (pasts (samples p)) -> forall z, In z (examples p) ->
  INR (rounds p) <> 0 /\
  Rabs (difference p past z) <= loss_bound p / INR (rounds p).

(** the difference: difference(past, z) == (risk(past) - loss(past, z))/m, given: the loss lies
    in [0, c] *)
Definition exact_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall past, In past (pasts (samples p)) -> forall z, In z (examples p) ->
  INR (rounds p) <> 0 /\
  difference p past z = (risk p past - loss p past z) / INR (rounds p).

(** the conditional range: difference(past, z) - difference(past, w) <= c/m, given: the loss
    lies in [0, c] *)
Definition range_claim :=
  forall p, valid_learner p -> bounded_loss p ->
  forall past, In past (pasts (samples p)) -> forall z, In z (examples p) -> forall w, In w
      (examples p) ->
  INR (rounds p) <> 0 /\
  difference p past z - difference p past w <= loss_bound p / INR (rounds p).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_learner p /\ bounded_loss p).
