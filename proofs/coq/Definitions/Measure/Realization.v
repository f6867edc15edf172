(** A process on a probability space. *)
Require Export RRLA.Definitions.Probability RRLA.Definitions.Measure.Space.
From mathcomp Require Import classical_sets measure.
Export (coercions, canonicals) measure.
Local Open Scope R_scope.

(** [u (n - 1); ...; u 0]: the first n terms, the latest first. *)
Fixpoint first_terms {A} (u : nat -> A) (n : nat) : list A :=
  match n with O => [] | S k => u k :: first_terms u k end.

(** Any probability space with a sequence of random draws, of which the first n have the law
    [after K n]. The space may carry any other random variables. *)
Record realization {A} (K : Process A) := {
  display : measure_display;  (* a tag that MathComp-Analysis uses for printing only *)
  Omega : measurableType display;
  Pr : probability Omega Rreal;
  draw : nat -> Omega -> A;
  has_distribution : forall n (event : list A -> bool),
    let outcomes w := event (first_terms (fun i => draw i w) n) = true in
    measurable outcomes /\ measure_of Pr outcomes = chance (after K n) event }.
Arguments Omega {A K}.
Arguments Pr {A K}.
Arguments draw {A K}.

Section Realization.
Context {A} {K : Process A} (run : realization K).

(** The first n draws at the outcome w. *)
Definition history n w := first_terms (fun i => draw run i w) n.

Definition is_event (outcomes : Omega run -> Prop) := measurable outcomes.

(** The σ-algebra that the first n draws generate. *)
Definition natural_filtration n (outcomes : Omega run -> Prop) :=
  exists Q : list A -> Prop, outcomes = fun w => Q (history n w).
End Realization.
