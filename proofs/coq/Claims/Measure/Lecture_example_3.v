(** Generated from the claims of lecture-example-3: The random walk is a martingale. *)

Require Import RRLA.Definitions.Measure.Walks.

(** the martingale property: next_W(past) == W(past), given: W sums steps that each have the law
    in (6); U₁, …, U_m are independent *)
Definition martingale_claim :=
  forall p, valid_walk p -> is_fair_walk p -> independent p ->
  forall time, (time < m p)%nat -> for_almost_every omega under P p, let past := (time, omega)
      in
  next_W_exists p past /\
  next_W p past = W p past.

(** a finite mean: size_W(i) <= i, given: W sums steps that each have the law in (6); U₁, …, U_m
    are independent *)
Definition finite_mean_claim :=
  forall p, valid_walk p -> is_fair_walk p -> independent p ->
  forall i, In i (seq 0 (S (m p))) ->
  size_W_exists p i /\
  size_W p i <= INR i.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_walk p /\ is_fair_walk p /\ independent p).
