(** Fractions in the place of the reals. Over this file the other definitions can be run: to compare
    them with the enumeration, and to find the values on a witness. No theorem's statement uses it. *)
From Coq Require Export List Bool Arith QArith.
From Coq Require Import Qabs.
Export ListNotations.

Definition R := Q.
Definition add (a b : R) : R := Qred (a + b).
Definition subtract (a b : R) : R := Qred (a - b).
Definition multiply (a b : R) : R := Qred (a * b).
Definition divide (a b : R) : R := Qred (a / b).
Definition negate (a : R) : R := Qopp a.
Fixpoint power (a : R) (n : nat) : R := match n with O => 1 | S m => multiply a (power a m) end.
Definition Rleb (a b : R) : bool := Qle_bool a b.
Definition Rabs (a : R) : R := Qabs a.
Definition Rmax (a b : R) : R := if Rleb a b then b else a.
Definition Rmin (a b : R) : R := if Rleb a b then a else b.
Definition IZR (n : Z) : R := inject_Z n.
Definition INR (n : nat) : R := inject_Z (Z.of_nat n).

Declare Scope R_scope.
Delimit Scope R_scope with R.
Bind Scope R_scope with R.
Global Open Scope R_scope.
Infix "+" := add : R_scope.
Infix "-" := subtract : R_scope.
Infix "*" := multiply : R_scope.
Infix "/" := divide : R_scope.
Infix "^" := power : R_scope.
Notation "- a" := (negate a) : R_scope.
Notation "/ a" := (divide 1 a) : R_scope.
Notation "a <=? b" := (Rleb a b) : R_scope.
Notation "a <? b" := (negb (Rleb b a)) : R_scope.
Notation "a =? b" := (Rleb a b && Rleb b a) : R_scope.

(** These have no value among the fractions. They only let the same text compile. *)
Definition sqrt (_ : R) : R := 0.
Definition exp (_ : R) : R := 0.
Definition ln (_ : R) : R := 0.
Definition Rpower (_ _ : R) : R := 0.
Definition lim (_ : nat -> R) : R := 0.
Definition Un_cv (_ : nat -> R) (_ : R) : Prop := False.
Definition converges (_ : nat -> R) : Prop := False.
