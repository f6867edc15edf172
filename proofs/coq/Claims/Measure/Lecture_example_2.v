(** Generated from the claims of lecture-example-2: Averaging in two stages. *)

Require Import RRLA.Definitions.Measure.Doob.

(** the mean in two stages: mean_X == nested(k) *)
Definition two_stages_claim :=
  forall p, valid_process p ->
  forall k, In k (seq 1 (m p)) ->
  nested_exists p k /\
  mean_X p = nested p k.

(** the inner mean is Z: nested(k) == mean_Z(k) *)
Definition inner_mean_claim :=
  forall p, valid_process p ->
  forall k, In k (seq 1 (m p)) ->
  nested_exists p k /\
  mean_Z_exists p k /\
  nested p k = mean_Z p k.

(** the conclusion: mean_X == mean_Z(k) *)
Definition conclusion_claim :=
  forall p, valid_process p ->
  forall k, In k (seq 1 (m p)) ->
  mean_Z_exists p k /\
  mean_X p = mean_Z p k.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_process p).
