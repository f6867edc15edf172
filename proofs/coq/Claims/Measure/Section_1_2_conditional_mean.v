(** Generated from the claims of section-1.2-conditional-mean: The conditional mean minimises
    the MISE. *)

Require Import RRLA.Definitions.Measure.Norms.

(** the mean is optimal: mise_at_mean <= mise(u), given: the labels lie in a separable Hilbert
    space *)
Definition optimal_claim :=
  forall p, valid_normed p -> is_separable_hilbert p ->
  forall u : answer p, is_answer p u ->
  mise_at_mean_exists p /\
  mise_exists p u /\
  mise_at_mean p <= mise p u.

(** the cost of any other answer: mise(u) == mise_at_mean + squared_distance(u), given: the
    labels lie in a separable Hilbert space *)
Definition cost_claim :=
  forall p, valid_normed p -> is_separable_hilbert p ->
  forall u : answer p, is_answer p u ->
  mise_exists p u /\
  mise_at_mean_exists p /\
  squared_distance_exists p u /\
  mise p u = mise_at_mean p + squared_distance p u.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_normed p /\ is_separable_hilbert p).
