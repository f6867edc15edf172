(** Generated from the claims of beyond-concentration: Concentration of the credits. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Walks.

(** mu(h, x): $\lambda_h(x)\,\pi(x)$, the drift of $h$'s credit at $x$ *)
Definition mu (p : problem) (h : nat) (x : nat) :=
  pi p x * lam_h p h x.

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

(** upper tail: gains_at_least(n, a, x, h) <= exp(-2*n*max(0, a - max(0, mu(h, x)))^2 /
    step_range(h, x)^2), where step_range(h, x) > 0 *)
Definition upper_tail_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall a : R,
  step_range p h x > 0 ->
  step_range p h x ^ 2 <> 0 /\
  gains_at_least p n a x h <= exp (- 2 * INR n * Rmax 0 (a - Rmax 0 (mu p h x)) ^ 2 / step_range
      p h x ^ 2).

(** upper tail of an expert: gains_at_least(n, a, x, h) <= exp(-2*n*V*max(0, a - max(0, mu(h,
    x)))^2 / step_range(h, x)^2), where min(1 - is_model(h), step_range(h, x)) > 0 *)
Definition expert_upper_tail_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall a : R,
  Rmin (1 - is_model p h) (step_range p h x) > 0 ->
  step_range p h x ^ 2 <> 0 /\
  gains_at_least p n a x h <= exp (- 2 * INR n * INR (V p) * Rmax 0 (a - Rmax 0 (mu p h x)) ^ 2
      / step_range p h x ^ 2).

(** lower tail of h(x): gains_at_most(n, d, x, h) <= handicap(t, x)*settling_rate(t, x)^l +
    exp(-2*max(0, (n - l)*mu(h, x) - n*d)^2 / (n*step_range(h, x)^2)), where min(right(h, x),
    step_range(h, x), 1 - settling_rate(t, x)) > 0, given: (H1); (S) *)
Definition lower_tail_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall d : R, forall l : nat, forall t : R, 0 < t ->
  Rmin (Rmin (is_right p h x) (step_range p h x)) (1 - settling_rate p t x) > 0 ->
  handicap_exists p t x /\
  INR n * step_range p h x ^ 2 <> 0 /\
  gains_at_most p n d x h <= handicap p t x * settling_rate p t x ^ l + exp (- 2 * Rmax 0 ((INR
      n - INR l) * mu p h x - INR n * d) ^ 2 / (INR n * step_range p h x ^ 2)).

(** lower tail of a wrong advisor: gains_at_most(n, d, x, h) <= handicap(t, x)*settling_rate(t,
    x)^l, where min(1 - right(h, x), -n*d - l*largest_fall(h, x), 1 - settling_rate(t, x)) > 0,
    given: (H1); (S) *)
Definition wrong_lower_tail_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall d : R, forall l : nat, forall t : R, 0 < t ->
  Rmin (Rmin (1 - is_right p h x) (- INR n * d - INR l * largest_fall p h x)) (1 - settling_rate
      p t x) > 0 ->
  handicap_exists p t x /\
  gains_at_most p n d x h <= handicap p t x * settling_rate p t x ^ l.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ exists x, In x (inputs p) /\ exists h, In h (advisors p) /\ step_range p
      h x > 0) /\
  (exists p, valid p /\ exists x, In x (inputs p) /\ exists h, In h (advisors p) /\ Rmin (1 -
      is_model p h) (step_range p h x) > 0) /\
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists h, In h (advisors p) /\ exists t : R, 0 < t /\ Rmin (Rmin (is_right p h x)
      (step_range p h x)) (1 - settling_rate p t x) > 0) /\
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists h, In h (advisors p) /\ exists n : nat, (1 <= n)%nat /\ exists d : R, exists l :
      nat, exists t : R, 0 < t /\ Rmin (Rmin (1 - is_right p h x) (- INR n * d - INR l *
      largest_fall p h x)) (1 - settling_rate p t x) > 0).
