(** Generated from the claims of beyond-no-good-advisor: When no advisor is good. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Walks.

(** mu(h, x): $\lambda_h(x)\,\pi(x)$, the drift of $h$'s credit at $x$ *)
Definition mu (p : problem) (h : nat) (x : nat) :=
  pi p x * lam_h p h x.

(** sinking_speed(x): the speed at which all the credits at $x$ sink *)
Definition sinking_speed (p : problem) (x : nat) :=
  1 / sum (advisors p) (fun g => 1 / Rabs (mu p g x)).
Definition sinking_speed_exists (p : problem) (x : nat) :=
  (forall g, In g (advisors p) -> Rabs (mu p g x) <> 0) /\
  sum (advisors p) (fun g => 1 / Rabs (mu p g x)) <> 0.

(** sinking_share(h, x): $h$'s share of the turns while all the credits at $x$ sink *)
Definition sinking_share (p : problem) (h : nat) (x : nat) :=
  sinking_speed p x / Rabs (mu p h x).
Definition sinking_share_exists (p : problem) (h : nat) (x : nat) :=
  sinking_speed_exists p x /\
  Rabs (mu p h x) <> 0.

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

(** step_range(h, x): the length of the range of $h$'s step at $x$ *)
Definition step_range (p : problem) (h : nat) (x : nat) :=
  highest_step p h x - lowest_step p h x.

(** mean_stray(h, x): a bound on the mean of the farthest that $h$'s walk goes against its drift
    *)
Definition mean_stray (p : problem) (h : nat) (x : nat) :=
  step_range p h x ^ 2 / (8 * Rabs (mu p h x)).
Definition mean_stray_exists (p : problem) (h : nat) (x : nat) :=
  8 * Rabs (mu p h x) <> 0.

(** gain_gap(x): a bound, for all $n$, on the difference between two advisors' mean gains at $x$
    *)
Definition gain_gap (p : problem) (x : nat) :=
  first_spread p x + pack_width p x + maximum (advisors p) (fun g => mean_stray p g x).
Definition gain_gap_exists (p : problem) (x : nat) :=
  first_spread_exists p x /\
  pack_width_exists p x /\
  advisors p <> [] /\
  (forall g, In g (advisors p) -> mean_stray_exists p g x).

(** turns: abs(turns(n, x, h) - n*sinking_share(h, x)) <= (1 - sinking_share(h, x)) *
    gain_gap(x) / abs(mu(h, x)), where max(mu(g, x) for g) < 0 *)
Definition turns_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  advisors p <> [] -> maximum (advisors p) (fun g => mu p g x) < 0 ->
  sinking_share_exists p h x /\
  gain_gap_exists p x /\
  Rabs (mu p h x) <> 0 /\
  Rabs (turns p n x h - INR n * sinking_share p h x) <= (1 - sinking_share p h x) * gain_gap p x
      / Rabs (mu p h x).

(** credits: abs(mean_credit(n, x, h) - c0(x, h)/n + sinking_speed(x)) <= (1 - sinking_share(h,
    x)) * gain_gap(x) / n, where max(mu(g, x) for g) < 0 *)
Definition credits_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  advisors p <> [] -> maximum (advisors p) (fun g => mu p g x) < 0 ->
  INR n <> 0 /\
  sinking_speed_exists p x /\
  sinking_share_exists p h x /\
  gain_gap_exists p x /\
  Rabs (mean_credit p n x h - c0 p x h / INR n + sinking_speed p x) <= (1 - sinking_share p h x)
      * gain_gap p x / INR n.

(** the limit of their means: mean_credit_limit(x, h) == -sinking_speed(x), where max(mu(g, x)
    for g) < 0 *)
Definition mean_credit_limit_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  advisors p <> [] -> maximum (advisors p) (fun g => mu p g x) < 0 ->
  mean_credit_limit_exists p x h /\
  sinking_speed_exists p x /\
  mean_credit_limit p x h = - sinking_speed p x.

(** the chance of leading, on average: chosen_on_average(x, h) == sinking_share(h, x), where
    max(mu(g, x) for g) < 0 *)
Definition chosen_on_average_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  advisors p <> [] -> maximum (advisors p) (fun g => mu p g x) < 0 ->
  chosen_on_average_exists p x h /\
  sinking_share_exists p h x /\
  chosen_on_average p x h = sinking_share p h x.

(** turns beside an advisor who breaks even: abs(mu(h, x)) * turns(n, x, h) <= max(0, c0(x, h) -
    c0(x, g) + largest_fall(h, x)) + step_range(g, x)*sqrt(n)/2, where abs(mu(g, x)) + max(0,
    mu(h, x)) == 0 *)
Definition turns_beside_fair_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall g, In g (advisors p) ->
      forall n : nat, (1 <= n)%nat ->
  Rabs (mu p g x) + Rmax 0 (mu p h x) = 0 ->
  0 <= INR n /\
  Rabs (mu p h x) * turns p n x h <= Rmax 0 (c0 p x h - c0 p x g + largest_fall p h x) +
      step_range p g x * sqrt (INR n) / 2.

(** credits beside an advisor who breaks even: mean_credit_limit(x, h) == 0, where abs(mu(g, x))
    + max(0, mu(h, x)) == 0 *)
Definition credits_beside_fair_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall g, In g (advisors p) ->
  Rabs (mu p g x) + Rmax 0 (mu p h x) = 0 ->
  mean_credit_limit_exists p x h /\
  mean_credit_limit p x h = 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ exists x, In x (inputs p) /\ advisors p <> [] /\ maximum (advisors p)
      (fun g => mu p g x) < 0) /\
  (exists p, valid p /\ exists x, In x (inputs p) /\ exists h, In h (advisors p) /\ exists g, In
      g (advisors p) /\ Rabs (mu p g x) + Rmax 0 (mu p h x) = 0).
