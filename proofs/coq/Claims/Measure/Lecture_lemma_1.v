(** Generated from the claims of lecture-lemma-1: The law of total expectation. *)

Require Import RRLA.Definitions.Measure.Doob.

(** total expectation: mean_X == in_stages(j) *)
Definition total_expectation_claim :=
  forall p, valid_process p ->
  forall j, In j (seq 1 (m p)) ->
  in_stages_exists p j /\
  mean_X p = in_stages p j.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_process p).
