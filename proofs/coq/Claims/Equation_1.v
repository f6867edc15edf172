(** Generated from the claims of equation-1: The mean reward of the fitted predictor. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Preliminaries.

(** (1): fresh_reward == sum(Gamma(f) * q(f) for f) *)
Definition over_inputs_claim :=
  forall p, valid p ->
  fresh_reward p = sum (class p) (fun f => Gamma p f * q p f).

(** at one input: gamma(x) == sum(r_f(f, x) * q(f) for f) *)
Definition at_one_input_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) ->
  gamma p x = sum (class p) (fun f => r_f p f x * q p f).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).
