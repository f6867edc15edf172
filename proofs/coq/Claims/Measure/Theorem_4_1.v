(** Generated from the claims of theorem-4.1: The limit of NRLA's credits. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.NrlaFit.
Require Import RRLA.Definitions.Measure.Realization.

(** the limit: nrla_limit(x, h) == r_h(h, x)*pi(x)*right(h, x), given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1) *)
Definition credits_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall run : realization (nrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n)
      (r_h p h x * pi p x * is_right p h x)).

(** the limit: it is false that nrla_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x), given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with
    the proof's a(T); no ties in training *)
Definition credits_witness :=
  tabulated 1 2 keep_first [[7; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition credits_refutation :=
  let p := credits_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_proof p /\ no_ties
      p /\
  ~ (forall run : realization (nrla p),
     forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     almost_surely (Pr run) (fun w =>
       Un_cv (fun n => credit p (history run n w) x h / INR n)
         (lam_h p h x * pi p x * is_right p h x))).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (nrla p)).
