(** Generated from the claims of equation-4: From the mean square to one input. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.

(** the first inequality: a_tight >= sum((gamma(x) - r0(x))^2 * pi(x) for x), given: f** is
    unique *)
Definition mean_square_claim :=
  forall p, valid p -> unique_best p ->
  a_tight p >= sum (inputs p) (fun x => (gamma p x - r0 p x) ^ 2 * pi p x).

(** the second: sum((gamma(x) - r0(x))^2 * pi(x) for x) >= (gamma(z) - r0(z))^2 * pi(z), given:
    f** is unique *)
Definition one_term_claim :=
  forall p, valid p -> unique_best p ->
  forall z, In z (inputs p) ->
  sum (inputs p) (fun x => (gamma p x - r0 p x) ^ 2 * pi p x) >= (gamma p z - r0 p z) ^ 2 * pi p
      z.

(** the slack: a_tight == sum((gamma(x) - r0(x))^2 * pi(x) for x) + E(C(x, x)), given: f** is
    unique *)
Definition slack_claim :=
  forall p, valid p -> unique_best p ->
  a_tight p = sum (inputs p) (fun x => (gamma p x - r0 p x) ^ 2 * pi p x) + sum (inputs p) (fun
      x => pi p x * fit_covariance p x x).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ unique_best p).
