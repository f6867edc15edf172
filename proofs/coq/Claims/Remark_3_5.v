(** Generated from the claims of remark-3.5: The multivariate central limit theorem. *)

Require Import RRLA.Definitions.Differences.

(** the covariance at each n: sums_product(n, s, t) == mean_covariance(n, s, t), given: E{Δ_i(s)
    / F_i} = 0 and |Δ_i(s)| ≤ K for every i and s *)
Definition covariance_claim :=
  forall p, valid_vectors p -> each_bounded_differences p ->
  forall n : nat, (1 <= n)%nat -> forall s, In s (coordinates p) -> forall t, In t (coordinates
      p) ->
  sums_product p n s t = mean_covariance p n s t.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_vectors p /\ each_bounded_differences p).
