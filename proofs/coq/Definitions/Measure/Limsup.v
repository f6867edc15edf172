(** lim sup E U_n. A claim that uses it also asserts [has_limsup_mean]. *)
From Coq Require Import Reals.
From mathcomp Require Import measure sequences.
Require Export RRLA.Definitions.Measure.Space.

Section ProbabilitySpace.
Context {d} {T : measurableType d} (P : probability T Rreal) (U : nat -> T -> R).

Definition limsup_mean : R := @limn_sup Rreal (fun n => integral_of P (U n)).
Definition has_limsup_mean :=
  exists B, forall n, is_integrable P (U n) /\ Rle (Rabs (integral_of P (U n))) B.
End ProbabilitySpace.
