(** Generated from the claims of section-1.2-map: The mode minimises the error rate. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Losses.

(** accuracy(f, x): the probability that $f$ is right at $x$ *)
Definition accuracy (p : problem) (f : predictor) (x : nat) :=
  sum (labels p) (fun u => says p f x u * p_given p u x).

(** mode(x): the probability of the mode *)
Definition mode (p : problem) (x : nat) :=
  maximum (labels p) (fun u => p_given p u x).
Definition mode_exists (p : problem) (x : nat) :=
  labels p <> [].

(** the error rate: error_rate(f) == 1 - E(accuracy(f, x)) *)
Definition by_input_claim :=
  forall p, valid p ->
  forall f : predictor, is_function p f ->
  error_rate p f = 1 - sum (inputs p) (fun x => pi p x * accuracy p f x).

(** a mode's error rate: error_rate(f) == 1 - E(mode(x)), where max(mode(x) - accuracy(f, x) for
    x) == 0 *)
Definition at_modes_claim :=
  forall p, valid p ->
  forall f : predictor, is_function p f ->
  inputs p <> [] -> (forall x, In x (inputs p) -> mode_exists p x) -> maximum (inputs p) (fun x
      => mode p x - accuracy p f x) = 0 ->
  (forall x, In x (inputs p) -> mode_exists p x) /\
  error_rate p f = 1 - sum (inputs p) (fun x => pi p x * mode p x).

(** any other is larger: error_rate(f) > 1 - E(mode(x)), where max(mode(x) - accuracy(f, x) for
    x) > 0 *)
Definition elsewhere_claim :=
  forall p, valid p ->
  forall f : predictor, is_function p f ->
  inputs p <> [] -> (forall x, In x (inputs p) -> mode_exists p x) -> maximum (inputs p) (fun x
      => mode p x - accuracy p f x) > 0 ->
  (forall x, In x (inputs p) -> mode_exists p x) /\
  error_rate p f > 1 - sum (inputs p) (fun x => pi p x * mode p x).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ exists f : predictor, is_function p f /\ inputs p <> [] /\ (forall x, In
      x (inputs p) -> mode_exists p x) /\ maximum (inputs p) (fun x => mode p x - accuracy p f
      x) = 0) /\
  (exists p, valid p /\ exists f : predictor, is_function p f /\ inputs p <> [] /\ (forall x, In
      x (inputs p) -> mode_exists p x) /\ maximum (inputs p) (fun x => mode p x - accuracy p f
      x) > 0).
