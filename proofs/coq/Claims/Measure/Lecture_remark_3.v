(** Generated from the claims of lecture-remark-3: A round's mean loss is the risk. *)

Require Import RRLA.Definitions.Measure.Learners.

(** the mean over one example: next_loss(past) == fresh_loss(past) *)
Definition one_example_claim :=
  forall p, valid_integrable_learner p ->
  forall time, (time < rounds p)%nat -> for_almost_every omega under P p, let past := (time,
      omega) in
  next_loss_exists p past /\
  fresh_loss_exists p past /\
  next_loss p past = fresh_loss p past.

(** the risk: fresh_loss(past) == risk(past) *)
Definition risk_claim :=
  forall p, valid_integrable_learner p ->
  forall time, (time < rounds p)%nat -> for_almost_every omega under P p, let past := (time,
      omega) in
  fresh_loss_exists p past /\
  fresh_loss p past = risk p past.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_integrable_learner p).
