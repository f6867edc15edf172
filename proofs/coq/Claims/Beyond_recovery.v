(** Generated from the claims of beyond-recovery: Recovery from a change. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Change.

(** mu(h, x): $\lambda_h(x)\,\pi(x)$, the drift of $h$'s credit at $x$ *)
Definition mu (p : problem) (h : nat) (x : nat) :=
  pi p x * lam_h p h x.

(** savings(new, m, n, l, x, h): how far above the runner-up's start $h$'s drifts take it, if it
    leads from cycle $l$ to $m + n$ *)
Definition savings (p : problem) (new : nat -> nat -> R) (m : nat) (n : nat) (l : nat) (x : nat) (h : nat) :=
  c0 p x h - runner_up p x + (INR m - INR l) * mu p h x + INR n * mu_after p new h x.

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

(** step_range(h, x): the length of the range of $h$'s step at $x$ *)
Definition step_range (p : problem) (h : nat) (x : nat) :=
  highest_step p h x - lowest_step p h x.

(** mean_stray(h, x): a bound on the mean of the farthest that $h$'s walk goes against its drift
    *)
Definition mean_stray (p : problem) (h : nat) (x : nat) :=
  step_range p h x ^ 2 / (8 * Rabs (mu p h x)).
Definition mean_stray_exists (p : problem) (h : nat) (x : nat) :=
  8 * Rabs (mu p h x) <> 0.

(** turns for each cycle of age: turns_per_age(new, x, h) == mu(h, x) / abs(mu_after(new, h,
    x)), where min(right(h, x), -mu_after(new, h, x), mu_after(new, g, x)) > 0, given: (H1); (S)
    *)
Definition turns_per_age_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall g, In g (advisors p) ->
      forall new : nat -> nat -> R, valid (with_rho p new) ->
  Rmin (Rmin (is_right p h x) (- mu_after p new h x)) (mu_after p new g x) > 0 ->
  turns_per_age_exists p new x h /\
  Rabs (mu_after p new h x) <> 0 /\
  turns_per_age p new x h = mu p h x / Rabs (mu_after p new h x).

(** at most this many turns: abs(mu_after(new, h, x)) * turns_after(new, m, n, x, h) <= m*mu(h,
    x) + max(0, c0(x, h) - c0(x, g)) + largest_fall(g, x) + mean_stray(h, x) + largest_fall(h,
    x) + step_range(g, x)^2 / (8*mu_after(new, g, x)), where min(right(h, x), -mu_after(new, h,
    x), mu_after(new, g, x)) > 0, given: (H1); (S) *)
Definition at_most_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall g, In g (advisors p) ->
      forall new : nat -> nat -> R, valid (with_rho p new) -> forall m : nat, (1 <= m)%nat ->
      forall n : nat,
  Rmin (Rmin (is_right p h x) (- mu_after p new h x)) (mu_after p new g x) > 0 ->
  mean_stray_exists p h x /\
  8 * mu_after p new g x <> 0 /\
  Rabs (mu_after p new h x) * turns_after p new m n x h <= INR m * mu p h x + Rmax 0 (c0 p x h -
      c0 p x g) + largest_fall p g x + mean_stray p h x + largest_fall p h x + step_range p g x
      ^ 2 / (8 * mu_after p new g x).

(** still in the lead: chosen_after(new, m, n, x, h) >= 1 - (handicap(t, x)*settling_rate(t,
    x)^l + exp(-2*max(0, savings(new, m, n, l, x, h))^2 / ((m + n)*step_range(h, x)^2))), where
    min(right(h, x), -mu_after(new, h, x), 1 - settling_rate(t, x)) > 0, given: (H1); (S) *)
Definition still_in_the_lead_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall new : nat -> nat -> R,
      valid (with_rho p new) -> forall m : nat, (1 <= m)%nat -> forall n : nat, forall l : nat,
      forall t : R, 0 < t ->
  Rmin (Rmin (is_right p h x) (- mu_after p new h x)) (1 - settling_rate p t x) > 0 ->
  handicap_exists p t x /\
  (INR m + INR n) * step_range p h x ^ 2 <> 0 /\
  chosen_after p new m n x h >= 1 - (handicap p t x * settling_rate p t x ^ l + exp (- 2 * Rmax
      0 (savings p new m n l x h) ^ 2 / ((INR m + INR n) * step_range p h x ^ 2))).

(** at least this many turns: turns_after(new, m, n, x, h) >= n * (1 - (handicap(t,
    x)*settling_rate(t, x)^l + exp(-2*max(0, savings(new, m, n, l, x, h))^2 / ((m +
    n)*step_range(h, x)^2)))), where min(right(h, x), -mu_after(new, h, x), 1 - settling_rate(t,
    x)) > 0, given: (H1); (S) *)
Definition at_least_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall new : nat -> nat -> R,
      valid (with_rho p new) -> forall m : nat, (1 <= m)%nat -> forall n : nat, forall l : nat,
      forall t : R, 0 < t ->
  Rmin (Rmin (is_right p h x) (- mu_after p new h x)) (1 - settling_rate p t x) > 0 ->
  handicap_exists p t x /\
  (INR m + INR n) * step_range p h x ^ 2 <> 0 /\
  turns_after p new m n x h >= INR n * (1 - (handicap p t x * settling_rate p t x ^ l + exp (- 2
      * Rmax 0 (savings p new m n l x h) ^ 2 / ((INR m + INR n) * step_range p h x ^ 2)))).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists h, In h (advisors p) /\ exists g, In g (advisors p) /\ exists new : nat -> nat ->
      R, valid (with_rho p new) /\ Rmin (Rmin (is_right p h x) (- mu_after p new h x)) (mu_after
      p new g x) > 0) /\
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists h, In h (advisors p) /\ exists new : nat -> nat -> R, valid (with_rho p new) /\
      exists t : R, 0 < t /\ Rmin (Rmin (is_right p h x) (- mu_after p new h x)) (1 -
      settling_rate p t x) > 0).
