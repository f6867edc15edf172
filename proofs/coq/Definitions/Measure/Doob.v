(** The lecture's Sections 1 to 3, for variables U_1, U_2, ... with values in any measurable spaces.
    Only the first m are used. *)
From mathcomp Require Import classical_sets measure.
Export (coercions) measure.
Require Export RRLA.Definitions.Measure.Variables.
Local Open Scope R_scope.

(** X is any integrable variable, such as f(U_1, ..., U_m). *)
Record process := {
  space : measurable_space;
  P : probability space Rreal;
  m : nat;
  values : nat -> measurable_space;
  U : forall j, space -> values j;
  X : space -> R;
  W_i : nat -> space -> R }.
Definition valid_process p :=
  (1 <= m p)%nat /\ (forall j, measurable_fun setT (U p j)) /\ is_integrable (P p) (X p).

(** σ(U_1, ..., U_i). *)
Definition F p i := generated_by (prefix (U p) i).

(** ** Section 1 *)

Definition mean_X p := integral_of (P p) (X p).

(** Lemma 1, with U_j for Y. *)
Definition in_stages p j := integral_of (P p) (conditional (P p) (generated_by (U p j)) (X p)).
Definition in_stages_exists p j := conditional_exists (P p) (generated_by (U p j)) (X p).

(** Example 2. [nested] integrates E[X | U_1 = u_1, ..., U_k = u_k] under the law of the first k. *)
Definition nested p k := let V := prefix (U p) k in
  integral_of (law_of (P p) V) (regression (P p) V (X p)).
Definition nested_exists p k := let V := prefix (U p) k in
  has_law (P p) V (law_of (P p) V) /\ is_regression (P p) V (X p) (regression (P p) V (X p)).
Definition mean_Z p k := integral_of (P p) (conditional (P p) (F p k) (X p)).
Definition mean_Z_exists p k := conditional_exists (P p) (F p k) (X p).

(** ** Sections 2 and 3 *)

(** Definitions 2 and 3. *)
Definition is_martingale p := forall i, (i < m p)%nat ->
  is_conditional_expectation (P p) (F p i) (W_i p (S i)) (W_i p i).
Definition is_doob p := forall i, (i <= m p)%nat ->
  is_conditional_expectation (P p) (F p i) (X p) (W_i p i).

(** W_i and E[W_{i+1} | U_1, ..., U_i], where [past] is a time i and an outcome. *)
Definition W p '(i, w) := W_i p i w.
Definition next_W p '(i, w) := conditional (P p) (F p i) (W_i p (S i)) w.
Definition next_W_exists p (past : nat * space p) :=
  conditional_exists (P p) (F p (fst past)) (W_i p (S (fst past))).

Definition size_W p i := integral_of (P p) (fun w => Rabs (W_i p i w)).
Definition size_W_exists p i := is_integrable (P p) (W_i p i).
Definition size_X p := integral_of (P p) (fun w => Rabs (X p w)).

(** Fact 6. [c] is any constant of Definition 5. [c_range] is any constant such that, given the
    past, each difference lies in an interval of length c_range/m; 2c is one. *)
Record bounded_process := { underlying :> process; c : R; c_range : R }.
Definition valid_bounded_process (p : bounded_process) :=
  valid_process p /\ 0 <= c p /\ forall i, (i < m p)%nat ->
  let difference w := W_i p (S i) w - W_i p i w in
  (for_almost_every w under P p, Rabs (difference w) <= c p / INR (m p)) /\
  has_conditional_range (P p) (F p i) difference (c_range p / INR (m p)).

Definition rise p w := W_i p (m p) w - W_i p 0 w.
Definition rises_more p eps := measure_of (P p) (fun w => eps < rise p w).
Definition rises_more_exists p eps := measurable (fun w => eps < rise p w).
Definition within_twice p eps := measure_of (P p) (fun w => rise p w <= 2 * eps).
Definition within_twice_exists p eps := measurable (fun w => rise p w <= 2 * eps).
