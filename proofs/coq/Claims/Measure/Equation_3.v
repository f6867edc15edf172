(** Generated from the claims of equation-3: Γ_T tends to Γ over the whole class. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Preliminaries.
Require Import RRLA.Definitions.Measure.Realization.

(** the empirical law: rho_error_limit == 0 *)
Definition empirical_law_claim :=
  forall p, valid p ->
  forall run : realization (growing_sample p),
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => rho_error p (history run n w))
      0).

(** (3): Gamma_error_limit == 0 *)
Definition whole_class_claim :=
  forall p, valid p ->
  forall run : realization (growing_sample p),
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => Gamma_error p (history run n w))
      0).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (growing_sample p)).
