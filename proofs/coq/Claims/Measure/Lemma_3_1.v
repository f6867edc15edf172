(** Generated from the claims of lemma-3.1: The fitted predictor approaches f**. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Fit.
Require Import RRLA.Definitions.Measure.Realization.

(** (iii): average_r0j_limit(x) == gamma(x), given: f** is unique *)
Definition average_claim :=
  forall p, valid p -> unique_best p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => sum (history run n w) (fun o => r_f p (fit o) x) / INR n)
      (gamma p x)).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
