(** Generated from the claims of section-1.2-conditional-mean: The conditional mean minimises
    the MISE. *)

Require Import RRLA.Definitions.Norms.

(** the mean is optimal: mise_at_mean <= mise(u), given: the labels lie in a separable Hilbert
    space *)
Definition optimal_claim :=
  forall p, valid_normed p -> is_separable_hilbert p ->
  forall u : vector,
  mise_at_mean p <= mise p u.

(** the mean is optimal: it is false that mise_at_mean <= mise(u) *)
Definition optimal_witness :=
  on_plane taxicab [1; 1; 1]%Z [[0; 0]; [1; 0]; [0; 1]]%Z.
Definition optimal_refutation :=
  let p := optimal_witness in
  valid_normed p /\
  ~ (forall u : vector,
     mise_at_mean p <= mise p u).

(** the cost of any other answer: mise(u) == mise_at_mean + squared_distance(u), given: the
    labels lie in a separable Hilbert space *)
Definition cost_claim :=
  forall p, valid_normed p -> is_separable_hilbert p ->
  forall u : vector,
  mise p u = mise_at_mean p + squared_distance p u.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_normed p /\ is_separable_hilbert p).
