(** Generated from the claims of beyond-no-good-advisor: When no advisor is good. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Walks.
Require Import RRLA.Definitions.Measure.Realization.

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

(** the limit of the credits: credit_limit(x, h) == -sinking_speed(x), where max(mu(g, x) for g)
    < 0 *)
Definition credit_limit_claim :=
  forall p, valid p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  advisors p <> [] -> maximum (advisors p) (fun g => mu p g x) < 0 ->
  sinking_speed_exists p x /\
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n)
      (- sinking_speed p x)).

(** the limit of the shares: share_limit(x, h) == sinking_share(h, x), where max(mu(g, x) for g)
    < 0 *)
Definition share_limit_claim :=
  forall p, valid p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  advisors p <> [] -> maximum (advisors p) (fun g => mu p g x) < 0 ->
  sinking_share_exists p h x /\
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => nu p x h (history run n w))
      (sinking_share p h x)).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
