(** Finite sums, laws, and random processes. *)
Require Export RRLA.Rational.Numbers.

Fixpoint sum {A} (l : list A) (f : A -> R) : R :=
  match l with [] => 0 | a :: rest => f a + sum rest f end.

(** A claim that takes a maximum or a minimum also asserts that its list is not empty. *)
Fixpoint maximum {A} (l : list A) (f : A -> R) : R :=
  match l with [] => 0 | [a] => f a | a :: rest => Rmax (f a) (maximum rest f) end.
Definition minimum {A} (l : list A) (f : A -> R) : R := - maximum l (fun a => - f a).

(** The members of a list at which [f] is largest, in their order. *)
Definition maximisers {A} (f : A -> R) (l : list A) : list A :=
  let top := maximum l f in filter (fun a => top <=? f a) l.

Definition ind (b : bool) : R := if b then 1 else 0.

(** ** Laws

    A law is given by its expectation: [E f] is the mean of [f] under the law [E]. *)
Definition Law (A : Type) := (A -> R) -> R.

Class is_law {A} (E : Law A) : Prop := {
  E_const : forall c, E (fun _ => c) = c;
  E_add : forall f g, E (fun a => f a + g a) = E f + E g;
  E_scale : forall c f, E (fun a => c * f a) = c * E f;
  E_le : forall f g, (forall a, f a <= g a) -> E f <= E g }.

Definition chance {A} (E : Law A) (event : A -> bool) : R := E (fun a => ind (event a)).
Definition covariance {A} (E : Law A) (f g : A -> R) : R := E (fun a => f a * g a) - E f * E g.
Definition uniform {A} (l : list A) : Law A := fun f => sum l f / INR (length l).

(** ** Processes

    A history lists the draws so far, the latest first. A process gives the law of the next draw
    after each history, and [after K n] is the law of the history of its first n draws. *)
Definition Process (A : Type) := list A -> Law A.

Fixpoint after {A} (K : Process A) (n : nat) : Law (list A) := fun f =>
  match n with
  | O => f []
  | S m => after K m (fun past => K past (fun a => f (a :: past)))
  end.

Definition iid {A} (E : Law A) : nat -> Law (list A) := after (fun _ => E).
