(** The lecture's Example 3: a process with real steps U_1, ..., U_m, on any probability space. *)
From mathcomp Require Import classical_sets measure.
Export (coercions) measure.
Require Export RRLA.Definitions.Measure.Normal RRLA.Definitions.Measure.Doob.
Local Open Scope R_scope.

Record walk := {
  walk_space : measurable_space;
  walk_probability : probability walk_space Rreal;
  step_count : nat;                               (* m *)
  step : nat -> walk_space -> R;                  (* U_1, U_2, ... *)
  position : nat -> walk_space -> R }.            (* W_0, W_1, ... *)

(** The example does not use the field [X]. *)
Coercion as_process (p : walk) : process :=
  {| space := walk_space p; P := walk_probability p; m := step_count p;
     values _ := {| points := real_line |}; U := step p; X _ := 0; W_i := position p |}.
Definition valid_walk (p : walk) := valid_process p.

(** (5) and (6). *)
Definition is_fair_walk (p : walk) := (forall w, position p 0 w = 0) /\ forall i, (i < m p)%nat ->
  (forall w, position p (S i) w = position p i w + step p (S i) w) /\
  measure_of (P p) (fun w => step p (S i) w = 1) = 1 / 2 /\
  measure_of (P p) (fun w => step p (S i) w = -1) = 1 / 2.

(** Each step is independent of the σ-algebra of the earlier steps. *)
Definition independent (p : walk) := forall i A (B : set real_line),
  (i < m p)%nat -> F p i A -> measurable B ->
  measure_of (P p) (fun w => A w /\ B (step p (S i) w))
  = measure_of (P p) A * measure_of (P p) (fun w => B (step p (S i) w)).
