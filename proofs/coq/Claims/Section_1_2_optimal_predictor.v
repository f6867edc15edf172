(** Generated from the claims of section-1.2-optimal-predictor: The optimal predictor f*. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Losses.

(** answer_loss(x, u): the mean loss of answering $u$ at $x$ *)
Definition answer_loss (p : problem) (x : nat) (u : nat) :=
  sum (labels p) (fun y => L p x u y * p_given p y x).

(** loss_at(f, x): the mean loss of $f$ at $x$ *)
Definition loss_at (p : problem) (f : predictor) (x : nat) :=
  sum (labels p) (fun u => says p f x u * answer_loss p x u).

(** iterated_loss(f): the mean over $x$ of the mean loss of $f$ at $x$ *)
Definition iterated_loss (p : problem) (f : predictor) :=
  sum (inputs p) (fun x => pi p x * loss_at p f x).

(** least_loss_at(x): the least mean loss of an answer at $x$, which defines $f^{\ast}(x)$ *)
Definition least_loss_at (p : problem) (x : nat) :=
  minimum (labels p) (fun u => answer_loss p x u).
Definition least_loss_at_exists (p : problem) (x : nat) :=
  labels p <> [].

(** conditioning on X: tau_L(f) == iterated_loss(f), given: L is a loss *)
Definition conditioning_claim :=
  forall p, valid p -> is_loss p ->
  forall f : predictor, is_function p f ->
  tau_L p f = iterated_loss p f.

(** the expected loss of f*: tau_L(f) == E(least_loss_at(x)), where max(loss_at(f, x) -
    least_loss_at(x) for x) == 0, given: L is a loss *)
Definition optimum_claim :=
  forall p, valid p -> is_loss p ->
  forall f : predictor, is_function p f ->
  inputs p <> [] -> (forall x, In x (inputs p) -> least_loss_at_exists p x) -> maximum (inputs
      p) (fun x => loss_at p f x - least_loss_at p x) = 0 ->
  (forall x, In x (inputs p) -> least_loss_at_exists p x) /\
  tau_L p f = sum (inputs p) (fun x => pi p x * least_loss_at p x).

(** no predictor beats f*: tau_L(f) >= E(least_loss_at(x)), given: L is a loss *)
Definition none_better_claim :=
  forall p, valid p -> is_loss p ->
  forall f : predictor, is_function p f ->
  (forall x, In x (inputs p) -> least_loss_at_exists p x) /\
  tau_L p f >= sum (inputs p) (fun x => pi p x * least_loss_at p x).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ is_loss p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ is_loss p /\ exists f : predictor, is_function p f /\ inputs p <> [] /\
      (forall x, In x (inputs p) -> least_loss_at_exists p x) /\ maximum (inputs p) (fun x =>
      loss_at p f x - least_loss_at p x) = 0).
