(** Generated from the claims of lemma-3.3: The central limit theorem for martingales. *)

Require Import RRLA.Definitions.Differences.

(** the variance at each n: sum_square(n)/n == mean_variance(n), given: E{Δ_i / F_i} = 0 and
    |Δ_i| ≤ K for every i *)
Definition variance_claim :=
  forall p, valid_sequence p -> bounded_differences p ->
  forall n : nat, (1 <= n)%nat ->
  INR n <> 0 /\
  sum_square p n / INR n = mean_variance p n.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_sequence p /\ bounded_differences p).
