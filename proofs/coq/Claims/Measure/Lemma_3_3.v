(** Generated from the claims of lemma-3.3: The central limit theorem for martingales. *)

Require Import RRLA.Definitions.Measure.Differences.

(** the normal limit: limit_variance == sigma2, given: E{Δ_i / F_i} = 0 and |Δ_i| ≤ K for every
    i; (1/n) Σ E{Δ_i² / F_i} tends to σ² in probability *)
Definition normal_limit_claim :=
  forall p, valid_sequence p -> bounded_differences p -> variances_settle p ->
  converges_to_normal (P p) 1 (fun n w _ => M_n p n w / sqrt (INR n)) (fun _ _ => (sigma2 p)).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_sequence p /\ bounded_differences p /\ variances_settle p).
