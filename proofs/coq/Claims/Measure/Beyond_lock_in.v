(** Generated from the claims of beyond-lock-in: The speed of lock-in. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Walks.
Require Import RRLA.Definitions.Measure.Realization.

(** first_spread(x): the highest initial credit at $x$ less the lowest *)
Definition first_spread (p : problem) (x : nat) :=
  maximum (advisors p) (fun g => c0 p x g) - minimum (advisors p) (fun g => c0 p x g).
Definition first_spread_exists (p : problem) (x : nat) :=
  advisors p <> [].

(** largest_fall(h, x): the most that $h$'s credit at $x$ can fall in a cycle *)
Definition largest_fall (p : problem) (h : nat) (x : nat) :=
  Rmax 0 (- lowest_step p h x).

(** pack_width(x): a bound on how far an advisor who does not lead at $x$ can be above any other
    *)
Definition pack_width (p : problem) (x : nat) :=
  Rmax (first_spread p x) (maximum (advisors p) (fun h => largest_fall p h x)).
Definition pack_width_exists (p : problem) (x : nat) :=
  first_spread_exists p x /\
  advisors p <> [].

(** handicap(t, x): the constant of the lock-in bound: 1 for two advisors who start level *)
Definition handicap (p : problem) (t : R) (x : nat) :=
  exp (t * (sum (advisors p) (fun h => c0 p x h - sum (advisors p) (fun g => is_right p g x * c0
      p x g)) + (INR (expert_count p) - 1) * pack_width p x)).
Definition handicap_exists (p : problem) (t : R) (x : nat) :=
  pack_width_exists p x.

(** a wrong advisor from cycle n on: 1 - keeps_lead(n, x, h) <= handicap(t, x) *
    settling_rate(t, x)^n, where min(right(h, x), 1 - settling_rate(t, x)) > 0, given: (H1); (S)
    *)
Definition wrong_ever_again_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, forall t : R, 0 <
      t ->
  Rmin (is_right p h x) (1 - settling_rate p t x) > 0 ->
  is_event run (fun w =>
    forall k, (n <= k)%nat -> advisor p (history run k w) x = h) /\
  handicap_exists p t x /\
  1 - measure_of (Pr run) (fun w =>
    forall k, (n <= k)%nat -> advisor p (history run k w) x = h) <= handicap p t x *
      settling_rate p t x ^ n.

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
