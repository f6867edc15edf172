(** Generated from the claims of equation-2: The empirical reward is unbiased. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Preliminaries.

(** the empirical law: mean_rho_T(x, y) == rho(x, y) *)
Definition empirical_law_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall y, In y (labels p) ->
  mean_rho_T p x y = rho p x y.

(** (2): mean_Gamma_T(f) == Gamma(f) *)
Definition unbiased_claim :=
  forall p, valid p ->
  forall f, In f (class p) ->
  mean_Gamma_T p f = Gamma p f.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).
