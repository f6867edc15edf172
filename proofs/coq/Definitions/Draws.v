(** Random variables U_1, U_2, ..., each with finitely many values, which may depend on each other.
    The lecture and the paper's martingale lemmas allow any variables: here they are
    finite-valued. *)
Require Export RRLA.Definitions.Probability.

(** The values drawn so far, the latest first. Any finite set of values can be named by integers. *)
Notation history := (list Z).

(** After each history, the values that can come next, and their chances. *)
Record draws := { choices : history -> list Z; weight : history -> Z -> R }.

Definition valid_draws (U : draws) : Prop := forall past,
  (forall u, In u (choices U past) -> 0 < weight U past u) /\
  sum (choices U past) (weight U past) = 1.

Definition next (U : draws) : Process Z := fun past f =>
  sum (choices U past) (fun u => weight U past u * f u).

(** The histories of n draws that can occur. *)
Fixpoint histories (U : draws) (n : nat) : list history :=
  match n with
  | O => [[]]
  | S k => flat_map (fun past => map (fun u => u :: past) (choices U past)) (histories U k)
  end.

(** The law of the history once [past] has been continued by n more draws. *)
Fixpoint onward (U : draws) (n : nat) (past : history) : Law history := fun f =>
  match n with O => f past | S k => next U past (fun u => onward U k (u :: past) f) end.
