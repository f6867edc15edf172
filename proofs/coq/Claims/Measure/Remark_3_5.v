(** Generated from the claims of remark-3.5: The multivariate central limit theorem. *)

Require Import RRLA.Definitions.Measure.Differences.

(** the normal limit: sums_limit(s, t) == matrix_M(s, t), given: E{Δ_i(s) / F_i} = 0 and
    |Δ_i(s)| ≤ K for every i and s; (1/n) Σ E{Δ_i(s)Δ_i(t) / F_i} tends to M(s, t) in
    probability *)
Definition normal_limit_claim :=
  forall p, valid_vectors p -> each_bounded_differences p -> covariances_settle p ->
  converges_to_normal (P p) (dimension p) (fun n w r => vector_sum p n w r / sqrt (INR n)) (fun
      s t => matrix_M p s t).

(** the normal limit: it is false that averages_limit(s, t) == matrix_M(s, t), given: E{Δ_i(s) /
    F_i} = 0 and |Δ_i(s)| ≤ K for every i and s; (1/n) Σ E{Δ_i(s)Δ_i(t) / F_i} tends to M(s, t)
    in probability *)
Definition normal_limit_refutation :=
  exists p,
  valid_vectors p /\ each_bounded_differences p /\ covariances_settle p /\
  ~ (converges_to_normal (P p) (dimension p) (fun n w r => vector_average p n w r / sqrt (INR
      n)) (fun s t => matrix_M p s t)).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_vectors p /\ each_bounded_differences p /\ covariances_settle p).
