(** Generated from the claims of lecture-remark-3: A round's mean loss is the risk. *)

Require Import RRLA.Definitions.Learners.

(** fresh_loss(past): the mean loss over the next example alone, with the hypothesis held fixed
    *)
Definition fresh_loss (p : learner) (past : history) :=
  sum (examples p) (fun z => D p z * loss p past z).

(** the mean over one example: next_loss(past) == fresh_loss(past) *)
Definition one_example_claim :=
  forall p, valid_learner p ->
  forall past, In past (pasts (samples p)) ->
  next_loss p past = fresh_loss p past.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_learner p).
