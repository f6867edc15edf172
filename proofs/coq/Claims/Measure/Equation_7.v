(** Generated from the claims of equation-7: The leader's credit is the largest. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Measure.Realization.

(** on any event: top_credit_on(n, x, A) >= credit_on(n, x, h, A) *)
Definition on_any_event_claim :=
  forall p, valid p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall A : Omega run -> Prop, is_event run A ->
  is_integrable (Pr run) (fun w =>
    let past := history run n w in
    indicator A w * (credit p past x (advisor p past x) / INR n)) /\
  is_integrable (Pr run) (fun w =>
    indicator A w * (credit p (history run n w) x h / INR n)) /\
  integral_of (Pr run) (fun w =>
    let past := history run n w in
    indicator A w * (credit p past x (advisor p past x) / INR n))
  >= integral_of (Pr run) (fun w =>
    indicator A w * (credit p (history run n w) x h / INR n)).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
