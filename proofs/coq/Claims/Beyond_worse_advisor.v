(** Generated from the claims of beyond-worse-advisor: Locking onto a worse advisor. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LowestPoints.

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

(** unsettled(n, t, x): a bound on the probability that the lead at $x$ changes hands after
    cycle $n$ *)
Definition unsettled (p : problem) (n : nat) (t : R) (x : nat) :=
  settling_rate p t x ^ n * exp (t * sum (advisors p) (fun h => Rmax 0 (tilt p h x) * pack_width
      p x + tilt p h x * (c0 p x h - maximum (advisors p) (fun g => c0 p x g)))).
Definition unsettled_exists (p : problem) (n : nat) (t : R) (x : nat) :=
  (forall h, In h (advisors p) -> pack_width_exists p x) /\
  (forall h, In h (advisors p) -> advisors p <> []).

(** ends_with(h, x): the probability that RRLA ends with $h$ at $x$, for steps of $\pm 1$ *)
Definition ends_with (p : problem) (h : nat) (x : nat) :=
  (1 - odds p h x) * odds_after p h x / (1 - odds_all p x).
Definition ends_with_exists (p : problem) (h : nat) (x : nat) :=
  1 - odds_all p x <> 0.

(** safe_tilt(x): an exponent up to which every $t > 0$ makes $\kappa < 1$ *)
Definition safe_tilt (p : problem) (x : nat) :=
  minimum (advisors p) (fun h => Rabs (mu p h x)) / (INR (expert_count p) * R_max p ^ 2).
Definition safe_tilt_exists (p : problem) (x : nat) :=
  advisors p <> [] /\
  INR (expert_count p) * R_max p ^ 2 <> 0.

(** a range for t: settling_rate(t, x) < 1, where t <= safe_tilt(x), given: some λ is positive
    *)
Definition range_for_t_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall x, In x (inputs p) -> forall t : R, 0 < t ->
  safe_tilt_exists p x -> t <= safe_tilt p x ->
  settling_rate p t x < 1.

(** that range is not empty: safe_tilt(x) > 0, where min(expert_count, min(abs(mu(h, x)) for h))
    > 0, given: some λ is positive *)
Definition range_not_empty_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall x, In x (inputs p) ->
  advisors p <> [] -> Rmin (INR (expert_count p)) (minimum (advisors p) (fun h => Rabs (mu p h
      x))) > 0 ->
  safe_tilt_exists p x /\
  safe_tilt p x > 0.

(** the advisor who dips least: abs(chosen(n, x, h) - dips_least(n, x, h)) <= unsettled(n, t,
    x), where min(max(mu(g, x) for g), 1 - settling_rate(t, x)) > 0, given: some λ is positive
    *)
Definition dips_least_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, forall t : R, 0 <
      t ->
  advisors p <> [] -> Rmin (maximum (advisors p) (fun g => mu p g x)) (1 - settling_rate p t x)
      > 0 ->
  unsettled_exists p n t x /\
  Rabs (chosen p n x h - dips_least p n x h) <= unsettled p n t x.

(** steps of ±1: abs(chosen(n, x, h) - ends_with(h, x)) <= unsettled(n, t, x), where
    min(max(mu(g, x) for g), 1 - settling_rate(t, x)) > 0, given: some λ is positive; V = 1,
    every reward is ±1, and the advisors start level *)
Definition unit_steps_claim :=
  forall p, valid p -> some_good_advisor p -> unit_steps p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, forall t : R, 0 <
      t ->
  advisors p <> [] -> Rmin (maximum (advisors p) (fun g => mu p g x)) (1 - settling_rate p t x)
      > 0 ->
  ends_with_exists p h x /\
  unsettled_exists p n t x /\
  Rabs (chosen p n x h - ends_with p h x) <= unsettled p n t x.

(** the first leader, at cycle n: chosen(n, x, h) >= mu(h, x) / highest_step(h, x), where
    min(first_leader(h, x), mu(h, x)) > 0, given: some λ is positive *)
Definition first_leader_at_cycle_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat,
  Rmin (first_leader p h x) (mu p h x) > 0 ->
  highest_step p h x <> 0 /\
  chosen p n x h >= mu p h x / highest_step p h x.

(** a head start, at cycle n: chosen(n, x, h) <= exp(-s * (c0(x, g) - c0(x, h))), where
    min(c0(x, g) - c0(x, h), 1 - downward_mgf(s, g, x)) > 0, given: some λ is positive *)
Definition head_start_at_cycle_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall g, In g (advisors p) ->
      forall n : nat, forall s : R, 0 < s ->
  Rmin (c0 p x g - c0 p x h) (1 - downward_mgf p s g x) > 0 ->
  chosen p n x h <= exp (- s * (c0 p x g - c0 p x h)).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ some_good_advisor p /\ worse_leads_first p) /\
  (exists p, valid p /\ some_good_advisor p /\ unit_steps p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ some_good_advisor p /\ exists x, In x (inputs p) /\ exists h, In h
      (advisors p) /\ advisors p <> [] /\ Rmin (mu p h x) (minimum (advisors p) (fun g =>
      mean_fall p g x)) > 0) /\
  (exists p, valid p /\ some_good_advisor p /\ worse_leads_first p /\ exists x, In x (inputs p)
      /\ exists h, In h (advisors p) /\ first_leader p h x > 0) /\
  (exists p, valid p /\ some_good_advisor p /\ exists x, In x (inputs p) /\ advisors p <> [] /\
      Rmin (Rmin (maximum (advisors p) (fun g => mu p g x)) (INR (expert_count p))) (minimum
      (advisors p) (fun h => Rabs (mu p h x))) > 0) /\
  (exists p, valid p /\ some_good_advisor p /\ exists x, In x (inputs p) /\ exists t : R, 0 < t
      /\ safe_tilt_exists p x /\ t <= safe_tilt p x) /\
  (exists p, valid p /\ some_good_advisor p /\ exists x, In x (inputs p) /\ advisors p <> [] /\
      Rmin (INR (expert_count p)) (minimum (advisors p) (fun h => Rabs (mu p h x))) > 0) /\
  (exists p, valid p /\ some_good_advisor p /\ exists x, In x (inputs p) /\ exists t : R, 0 < t
      /\ advisors p <> [] /\ Rmin (maximum (advisors p) (fun g => mu p g x)) (1 - settling_rate
      p t x) > 0) /\
  (exists p, valid p /\ some_good_advisor p /\ unit_steps p /\ exists x, In x (inputs p) /\
      exists t : R, 0 < t /\ advisors p <> [] /\ Rmin (maximum (advisors p) (fun g => mu p g x))
      (1 - settling_rate p t x) > 0) /\
  (exists p, valid p /\ some_good_advisor p /\ exists x, In x (inputs p) /\ exists h, In h
      (advisors p) /\ Rmin (first_leader p h x) (mu p h x) > 0) /\
  (exists p, valid p /\ some_good_advisor p /\ exists x, In x (inputs p) /\ exists h, In h
      (advisors p) /\ exists g, In g (advisors p) /\ exists s : R, 0 < s /\ Rmin (c0 p x g - c0
      p x h) (1 - downward_mgf p s g x) > 0).
