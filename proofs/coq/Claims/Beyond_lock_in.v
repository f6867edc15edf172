(** Generated from the claims of beyond-lock-in: The speed of lock-in. *)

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

(** a wrong advisor at cycle n: 1 - chosen(n, x, h) <= handicap(t, x) * settling_rate(t, x)^n,
    where min(right(h, x), 1 - settling_rate(t, x)) > 0, given: (H1); (S) *)
Definition wrong_at_cycle_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, forall t : R, 0 <
      t ->
  Rmin (is_right p h x) (1 - settling_rate p t x) > 0 ->
  handicap_exists p t x /\
  1 - chosen p n x h <= handicap p t x * settling_rate p t x ^ n.

(** cycles lost: turns(n, x, h) <= exp(-s*max(0, c0(x, g) - c0(x, h))) * (max(0, c0(x, h) -
    c0(x, g)) + 1/s + largest_fall(h, x)) / abs(mu(h, x)), where min(mu(g, x), -mu(h, x), 1 -
    downward_mgf(s, g, x)) > 0, given: (H1); (S) *)
Definition cycles_lost_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall g, In g (advisors p) ->
      forall n : nat, forall s : R, 0 < s ->
  Rmin (Rmin (mu p g x) (- mu p h x)) (1 - downward_mgf p s g x) > 0 ->
  s <> 0 /\
  Rabs (mu p h x) <> 0 /\
  turns p n x h <= exp (- s * Rmax 0 (c0 p x g - c0 p x h)) * (Rmax 0 (c0 p x h - c0 p x g) + 1
      / s + largest_fall p h x) / Rabs (mu p h x).

(** a range for t: settling_rate(t, x) < 1, where min(expert_count, min(8*abs(mu(h, x)) -
    t*expert_count*step_range(h, x)^2 for h)) > 0, given: (H1); (S) *)
Definition range_for_t_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall t : R, 0 < t ->
  advisors p <> [] -> Rmin (INR (expert_count p)) (minimum (advisors p) (fun h => 8 * Rabs (mu p
      h x) - t * INR (expert_count p) * step_range p h x ^ 2)) > 0 ->
  settling_rate p t x < 1.

(** a range for s: downward_mgf(s, g, x) < 1, where s * step_range(g, x)^2 < 8*mu(g, x), given:
    (H1); (S) *)
Definition range_for_s_claim :=
  forall p, valid p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall g, In g (advisors p) -> forall s : R, 0 < s ->
  s * step_range p g x ^ 2 < 8 * mu p g x ->
  downward_mgf p s g x < 1.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists h, In h (advisors p) /\ exists t : R, 0 < t /\ Rmin (is_right p h x) (1 -
      settling_rate p t x) > 0) /\
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists h, In h (advisors p) /\ exists g, In g (advisors p) /\ exists s : R, 0 < s /\ Rmin
      (Rmin (mu p g x) (- mu p h x)) (1 - downward_mgf p s g x) > 0) /\
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists t : R, 0 < t /\ advisors p <> [] /\ Rmin (INR (expert_count p)) (minimum (advisors
      p) (fun h => 8 * Rabs (mu p h x) - t * INR (expert_count p) * step_range p h x ^ 2)) > 0)
      /\
  (exists p, valid p /\ hypothesis_H1 p /\ sign_condition p /\ exists x, In x (inputs p) /\
      exists g, In g (advisors p) /\ exists s : R, 0 < s /\ s * step_range p g x ^ 2 < 8 * mu p
      g x).
