(** Generated from the claims of equation-7: The leader's credit is the largest. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).
