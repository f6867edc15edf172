(** Conditional expectation, filtrations, martingales and convergence in probability. *)
Require Export RRLA.Definitions.Probability RRLA.Definitions.Measure.Space.
From mathcomp Require Import classical_sets measure.
Local Open Scope R_scope.

(** [u 0 + ... + u (n - 1)]. *)
Fixpoint sum_below (n : nat) (u : nat -> R) : R :=
  match n with O => 0 | S k => sum_below k u + u k end.

Section ProbabilitySpace.
Context {d} {T : measurableType d} (P : probability T Rreal).
Local Notation E := (integral_of P).

(** [Y] is a version of E[X | G]. *)
Record is_conditional_expectation (G : set (set T)) (X Y : T -> R) : Prop := {
  conditioned_integrable : is_integrable P X;
  conditional_integrable : is_integrable P Y;
  conditional_measurable : is_measurable G Y;
  conditional_integral : forall A, G A ->
    E (fun w => indicator A w * Y w) = E (fun w => indicator A w * X w) }.

Definition is_filtration (F : nat -> set (set T)) :=
  forall i, is_sub_sigma_algebra (F i) /\ subset (F i) (F (S i)).

(** Hypotheses (i) and (ii) of Lemma 3.2. *)
Definition is_martingale_difference (F : nat -> set (set T)) (Delta : nat -> T -> R) := forall i,
  is_measurable (F (S i)) (Delta i) /\ is_conditional_expectation (F i) (Delta i) (fun _ => 0).

Definition converges_in_probability (U : nat -> T -> R) (l : R) :=
  forall eps, 0 < eps -> Un_cv (fun n => measure_of P (fun w => eps <= Rabs (U n w - l))) 0.
End ProbabilitySpace.
