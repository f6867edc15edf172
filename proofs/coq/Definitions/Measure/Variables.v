(** Random variables with values in any measurable space: their laws, the σ-algebras that they
    generate, and conditional expectations. *)
From Coq Require Import Epsilon.
From mathcomp Require Import ssreflect boolp classical_sets reals measure.
Require Export RRLA.Definitions.Measure.Martingale.
Local Open Scope R_scope.

Record measurable_space := { display : measure_display; points :> measurableType display }.

Notation "'for_almost_every' w 'under' P , Q" := (almost_surely P (fun w => Q))
  (at level 200, w name, right associativity).

Section RandomVariable.
Context {d e} {T : measurableType d} {S : measurableType e} (P : probability T Rreal).

(** σ(V). *)
Definition generated_by (V : T -> S) : set (set T) :=
  fun A => exists2 B, measurable B & A = preimage V B.

Definition has_law (V : T -> S) (mu : probability S Rreal) :=
  measurable_fun setT V /\ forall B, measurable B -> measure_of P (preimage V B) = measure_of mu B.

(** [g v] is E[X | V = v]. *)
Definition is_regression (V : T -> S) (X : T -> R) (g : S -> R) :=
  is_measurable measurable g /\
  is_conditional_expectation P (generated_by V) X (fun w => g (V w)).

(** [epsilon _ Q] is some object with the property [Q], if there is one. Each theorem that uses one
    of the next three also asserts that it has the property. *)
Definition law_of (V : T -> S) : probability S Rreal :=
  epsilon (inhabits (dirac (point : S) : probability S Rreal)) (has_law V).
Definition regression (V : T -> S) (X : T -> R) : S -> R :=
  epsilon (inhabits (fun _ => 0)) (is_regression V X).
Definition conditional (G : set (set T)) (X : T -> R) : T -> R :=
  epsilon (inhabits (fun _ => 0)) (is_conditional_expectation P G X).
Definition conditional_exists G X := is_conditional_expectation P G X (conditional G X).
End RandomVariable.

Section Pair.
Context {d e1 e2} {T : measurableType d} {S1 : measurableType e1} {S2 : measurableType e2}.
Context (P : probability T Rreal) (X : T -> S1) (Y : T -> S2).

(** [Y] has the law [mu], and is independent of [X]. *)
Definition is_independent_draw (mu : probability S2 Rreal) := measurable_fun setT Y /\
  forall A B, measurable A -> measurable B ->
  measure_of P (fun w => A (X w) /\ B (Y w)) = measure_of P (preimage X A) * measure_of mu B.

(** [k x] is the regular conditional distribution of [Y] given [X = x]. *)
Definition is_conditional_law (k : S1 -> probability S2 Rreal) := forall B, measurable B ->
  is_measurable measurable (fun x => measure_of (k x) B) /\
  forall A, measurable A -> measure_of P (fun w => A (X w) /\ B (Y w))
    = integral_of P (fun w => indicator A (X w) * measure_of (k (X w)) B).
End Pair.

(** Given [G], the variable [D] lies in an interval of length [width]. *)
Definition has_conditional_range {d} {T : measurableType d} (P : probability T Rreal)
    (G : set (set T)) (D : T -> R) (width : R) :=
  exists2 low, is_measurable G low & for_almost_every w under P, low w <= D w <= low w + width.

(** Sequences (u_1, u_2, ...), with the σ-algebra that their first [k] coordinates generate. *)
Section Sequences.
Context (S : nat -> measurable_space).

Definition cylinders (k : nat) : set (set (forall j, S j)) := fun A =>
  exists j (B : set (S j)), (1 <= j <= k)%nat /\ measurable B /\ A = fun u => B (u j).
Definition prefixes (k : nat) : measurableType _ := g_sigma_algebraType (cylinders k).
End Sequences.

(** The random vector (U_1, ..., U_k). *)
Definition prefix {T} {S : nat -> measurable_space} (U : forall j, T -> S j) (k : nat) :
  T -> prefixes S k := fun w j => U j w.
