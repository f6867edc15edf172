(** The lecture's Example 1: two real random variables on any probability space, and their sum. *)
From mathcomp Require Import classical_sets measure.
Export (coercions) measure.
Require Export RRLA.Definitions.Measure.Variables RRLA.Definitions.Measure.Normal.
Local Open Scope R_scope.

Record variable_pair := {
  space : measurable_space;
  P : probability space Rreal;
  X : space -> R;
  Y : space -> R }.
Definition valid_pair p := is_measurable measurable (X p) /\ is_measurable measurable (Y p).

Definition laws_of_example_1 p :=
  (measure_of (P p) (fun w => X p w = 0) = 1 / 2 /\
   measure_of (P p) (fun w => X p w = 1) = 1 / 2) /\
  (measure_of (P p) (fun w => Y p w = 0) = 1 / 2 /\
   measure_of (P p) (fun w => Y p w = 2) = 1 / 2).
Definition independent p := forall A B : set real_line, measurable A -> measurable B ->
  measure_of (P p) (fun w => A (X p w) /\ B (Y p w))
  = measure_of (P p) (fun w => A (X p w)) * measure_of (P p) (fun w => B (Y p w)).

Definition total p w := X p w + Y p w.            (* Z *)

Definition mean_sum p := integral_of (P p) (total p).
Definition mean_sum_exists p := is_integrable (P p) (total p).
Definition mean_Y p := integral_of (P p) (Y p).
Definition mean_Y_exists p := is_integrable (P p) (Y p).
Definition chance_sum p z := measure_of (P p) (fun w => total p w = INR z).
Definition chance_sum_exists p z := measurable (fun w => total p w = INR z).
Definition chance_first p x := measure_of (P p) (fun w => X p w = INR x).

(** E[Z | X = x]. E[Z | X] is this function of X. *)
Definition sum_regression p := regression (S := real_line) (P p) (X p) (total p).
Definition sum_given p x := sum_regression p (INR x).
Definition sum_given_exists p (x : nat) :=
  is_regression (S := real_line) (P p) (X p) (total p) (sum_regression p).
