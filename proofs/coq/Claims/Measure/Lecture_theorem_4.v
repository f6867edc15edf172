(** Generated from the claims of lecture-theorem-4: A Doob martingale is a martingale. *)

Require Import RRLA.Definitions.Measure.Doob.

(** the martingale property: next_W(past) == W(past), given: W is the Doob martingale of f
    (Definition 3) *)
Definition martingale_claim :=
  forall p, valid_process p -> is_doob p ->
  forall time, (time < m p)%nat -> for_almost_every omega under P p, let past := (time, omega)
      in
  next_W_exists p past /\
  next_W p past = W p past.

(** a finite mean: size_W(i) <= size_X, given: W is the Doob martingale of f (Definition 3) *)
Definition finite_mean_claim :=
  forall p, valid_process p -> is_doob p ->
  forall i, In i (seq 0 (S (m p))) ->
  size_W_exists p i /\
  size_W p i <= size_X p.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_process p /\ is_doob p).
