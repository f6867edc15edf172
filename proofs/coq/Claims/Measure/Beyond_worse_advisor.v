(** Generated from the claims of beyond-worse-advisor: Locking onto a worse advisor. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LowestPoints.
Require Import RRLA.Definitions.Measure.Realization.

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

(** any good advisor may lead for good: leads_for_good(x, h) > 0, where min(mu(h, x),
    min(mean_fall(g, x) for g)) > 0, given: some λ is positive *)
Definition any_good_advisor_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  advisors p <> [] -> Rmin (mu p h x) (minimum (advisors p) (fun g => mean_fall p g x)) > 0 ->
  is_event run (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h) /\
  measure_of (Pr run) (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h) > 0.

(** a worse advisor who starts in the lead may keep it: keeps_lead(n, x, h) > 0, where
    first_leader(h, x) > 0, given: some λ is positive; at each input, the first leader has a
    positive λ, and another advisor has a larger one *)
Definition worse_for_ever_claim :=
  forall p, valid p -> some_good_advisor p -> worse_leads_first p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat,
  first_leader p h x > 0 ->
  is_event run (fun w =>
    forall k, (n <= k)%nat -> advisor p (history run k w) x = h) /\
  measure_of (Pr run) (fun w =>
    forall k, (n <= k)%nat -> advisor p (history run k w) x = h) > 0.

(** the lead settles: ever_settles(x) == 1, where min(max(mu(g, x) for g), expert_count,
    min(abs(mu(h, x)) for h)) > 0, given: some λ is positive *)
Definition surely_settles_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  advisors p <> [] -> Rmin (Rmin (maximum (advisors p) (fun g => mu p g x)) (INR (expert_count
      p))) (minimum (advisors p) (fun h => Rabs (mu p h x))) > 0 ->
  is_event run (fun w =>
    exists n, forall k, (n <= k)%nat ->
    advisor p (history run k w) x = advisor p (history run n w) x) /\
  measure_of (Pr run) (fun w =>
    exists n, forall k, (n <= k)%nat ->
    advisor p (history run k w) x = advisor p (history run n w) x) = 1.

(** how soon it settles: 1 - settled(n, x) <= unsettled(n, t, x), where min(max(mu(g, x) for g),
    1 - settling_rate(t, x)) > 0, given: some λ is positive *)
Definition settles_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall n : nat, forall t : R, 0 < t ->
  advisors p <> [] -> Rmin (maximum (advisors p) (fun g => mu p g x)) (1 - settling_rate p t x)
      > 0 ->
  is_event run (fun w =>
    forall k, (n <= k)%nat ->
    advisor p (history run k w) x = advisor p (history run n w) x) /\
  unsettled_exists p n t x /\
  1 - measure_of (Pr run) (fun w =>
    forall k, (n <= k)%nat ->
    advisor p (history run k w) x = advisor p (history run n w) x) <= unsettled p n t x.

(** the first leader, for ever: keeps_lead(n, x, h) >= mu(h, x) / highest_step(h, x), where
    min(first_leader(h, x), mu(h, x)) > 0, given: some λ is positive *)
Definition first_leader_for_ever_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat,
  Rmin (first_leader p h x) (mu p h x) > 0 ->
  is_event run (fun w =>
    forall k, (n <= k)%nat -> advisor p (history run k w) x = h) /\
  highest_step p h x <> 0 /\
  measure_of (Pr run) (fun w =>
    forall k, (n <= k)%nat -> advisor p (history run k w) x = h) >= mu p h x / highest_step p h
      x.

(** a head start, for ever: 1 - never_leads(x, h) <= exp(-s * (c0(x, g) - c0(x, h))), where
    min(c0(x, g) - c0(x, h), 1 - downward_mgf(s, g, x)) > 0, given: some λ is positive *)
Definition head_start_for_ever_claim :=
  forall p, valid p -> some_good_advisor p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall g, In g (advisors p) ->
      forall s : R, 0 < s ->
  Rmin (c0 p x g - c0 p x h) (1 - downward_mgf p s g x) > 0 ->
  is_event run (fun w =>
    forall k, advisor p (history run k w) x <> h) /\
  1 - measure_of (Pr run) (fun w =>
    forall k, advisor p (history run k w) x <> h) <= exp (- s * (c0 p x g - c0 p x h)).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
