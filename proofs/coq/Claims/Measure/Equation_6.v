(** Generated from the claims of equation-6: A share ε of the turns locks h(x) in. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.
Require Import RRLA.Definitions.Measure.Realization.

(** h(x) keeps the lead: lead_lost(n, eps, x) == 0, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1); (S) *)
Definition keeps_the_lead_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall n : nat, (1 <= n)%nat -> forall eps : R, 0 < eps < 1 ->
  is_event run (fun w =>
    (forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\
    eps <= nu p x (h_of p x) (history run n w) /\
    ~ (forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x)) /\
  measure_of (Pr run) (fun w =>
    (forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\
    eps <= nu p x (h_of p x) (history run n w) /\
    ~ (forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x)) = 0.

(** h(x) keeps the lead: it is false that lead_lost(n, eps, x) == 0, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least
    a(T); no ties in training *)
Definition keeps_the_lead_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition keeps_the_lead_refutation :=
  let p := keeps_the_lead_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall n : nat, (1 <= n)%nat -> forall eps : R, 0 < eps < 1 ->
     is_event run (fun w =>
       (forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\
       eps <= nu p x (h_of p x) (history run n w) /\
       ~ (forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x)) /\
     measure_of (Pr run) (fun w =>
       (forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\
       eps <= nu p x (h_of p x) (history run n w) /\
       ~ (forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x)) = 0).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
