(** Generated from the claims of lecture-lemma-1: The law of total expectation. *)

Require Import RRLA.Definitions.Trees.

(** total expectation: mean_X == in_stages(j) *)
Definition total_expectation_claim :=
  forall p, valid_tree p ->
  forall j, In j (seq 1 (m p)) ->
  mean_X p = in_stages p j.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_tree p).
