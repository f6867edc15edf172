(** The lecture's Section 4: an online learner on m independent examples z = (x, y). Examples and
    hypotheses lie in any measurable spaces. *)
From mathcomp Require Import classical_sets measure.
Export (coercions) measure.
Require Export RRLA.Definitions.Measure.Variables.
Local Open Scope R_scope.

Record learner := {
  space : measurable_space;
  P : probability space Rreal;
  rounds : nat;                                   (* m *)
  loss_bound : R;                                 (* c *)
  examples : measurable_space;
  D : probability examples Rreal;
  example : nat -> space -> examples;             (* z_1, z_2, ... *)
  hypotheses : measurable_space;
  h0 : hypotheses;
  loss_of : hypotheses * examples -> R;           (* l(h; z) *)
  update : hypotheses * examples -> hypotheses }. (* A(h; z) *)

(** (z_1, ..., z_i), and the σ-algebra that it generates. *)
Definition first_examples p i := prefix (S := fun _ => examples p) (example p) i.
Definition F p i := generated_by (first_examples p i).

(** Each example has the law D, and is independent of those before it. *)
Definition valid_learner p :=
  (1 <= rounds p)%nat /\ is_measurable measurable (loss_of p) /\ measurable_fun setT (update p) /\
  forall i, (i < rounds p)%nat ->
    is_independent_draw (P p) (first_examples p i) (example p (S i)) (D p).
Definition bounded_loss p := forall h z, 0 <= loss_of p (h, z) <= loss_bound p.

(** h_i; its risk l(h_i; D); and its loss in round i + 1. *)
Fixpoint held p (z : nat -> examples p) (i : nat) : hypotheses p :=
  match i with O => h0 p | S k => update p (held p z k, z (S k)) end.
Definition h p i w := held p (fun j => example p j w) i.
Definition risk_of p i w := integral_of (D p) (fun z => loss_of p (h p i w, z)).
Definition suffered p i w := loss_of p (h p i w, example p (S i) w).

Definition valid_integrable_learner p :=
  valid_learner p /\ forall i, (i < rounds p)%nat -> is_integrable (P p) (suffered p i).

Definition cumulative_loss p w := sum_below (rounds p) (fun i => suffered p i w).
Definition f_S p w :=
  (sum_below (rounds p) (fun i => risk_of p i w) - cumulative_loss p w) / INR (rounds p).

(** ** Remarks 3 and 4. [past] is a number i of rounds played, and an outcome. *)

Definition next_example p '(i, w) := example p (S i) w.
Definition loss p '(i, w) z := loss_of p (h p i w, z).
Definition risk p '(i, w) := risk_of p i w.

Definition next_loss p '(i, w) := conditional (P p) (F p i) (suffered p i) w.
Definition next_loss_exists p (past : nat * space p) :=
  conditional_exists (P p) (F p (fst past)) (suffered p (fst past)).

(** The mean over the next example alone, with h_i held at its value. *)
Definition fresh_loss p '(i, w) :=
  integral_of (P p) (fun other => loss_of p (h p i w, example p (S i) other)).
Definition fresh_loss_exists p '(i, w) :=
  is_integrable (P p) (fun other => loss_of p (h p i w, example p (S i) other)).

(** W_i, and W_{i+1} − W_i. The claims take the next example for z, so the outcome determines it. *)
Definition doob p i := conditional (P p) (F p i) (f_S p).
Definition doob_step p i w := doob p (S i) w - doob p i w.
Definition doob_exists p :=
  forall i, (i <= rounds p)%nat -> conditional_exists (P p) (F p i) (f_S p).

Definition difference p '(i, w) (z : examples p) := doob_step p i w.
Definition difference_exists p (past : nat * space p) (z : examples p) := doob_exists p.
Definition mean_difference p '(i, w) := conditional (P p) (F p i) (doob_step p i) w.
Definition mean_difference_exists p (past : nat * space p) :=
  doob_exists p /\ conditional_exists (P p) (F p (fst past)) (doob_step p (fst past)).

(** ** Theorem 7 and (10) *)

Definition mean_f p := integral_of (P p) (f_S p).
Definition mean_f_exists p := is_integrable (P p) (f_S p).
Definition f_at_most p eps := measure_of (P p) (fun w => f_S p w <= eps).
Definition f_at_most_exists p eps := measurable (fun w => f_S p w <= eps).

(** Q draws one of the m rounds, and takes the hypothesis held in it. *)
Definition risk_of_Q p w := integral_of (D p) (fun z =>
  sum_below (rounds p) (fun i => loss_of p (h p i w, z)) / INR (rounds p)).
Definition is_covered p eps w := risk_of_Q p w <= cumulative_loss p w / INR (rounds p) + eps.
Definition covered p eps := measure_of (P p) (is_covered p eps).
Definition covered_exists p eps := measurable (is_covered p eps).
