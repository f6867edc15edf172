(** Generated from the claims of equation-3: Γ_T tends to Γ over the whole class. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Preliminaries.

(** the rate for one predictor: square_error(f) == reward_variance(f)/T *)
Definition rate_for_one_claim :=
  forall p, valid p ->
  forall f, In f (class p) ->
  INR (T p) <> 0 /\
  square_error p f = reward_variance p f / INR (T p).

(** the rate for the class: worst_square_error <= sum(square_error(f) for f) *)
Definition rate_for_all_claim :=
  forall p, valid p ->
  worst_square_error p <= sum (class p) (fun f => square_error p f).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).
