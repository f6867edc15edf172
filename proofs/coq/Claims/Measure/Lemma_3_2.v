(** Generated from the claims of lemma-3.2: The strong law for martingales. *)

Require Import RRLA.Definitions.Measure.Differences.

(** the limit: average_limit == 0, given: E{Δ_i / F_i} = 0 and |Δ_i| ≤ K for every i *)
Definition strong_law_claim :=
  forall p, valid_sequence p -> bounded_differences p ->
  for_almost_every w under P p, Un_cv (fun n => M_n p n w / INR n) 0.

(** a summable bound: strays(n, eps) <= 2*exp(-n*eps^2 / (2*step_bound^2)), where step_bound >
    0, given: E{Δ_i / F_i} = 0 and |Δ_i| ≤ K for every i *)
Definition tail_claim :=
  forall p, valid_sequence p -> bounded_differences p ->
  forall n : nat, (1 <= n)%nat -> forall eps : R, 0 <= eps ->
  step_bound p > 0 ->
  strays_exists p n eps /\
  2 * step_bound p ^ 2 <> 0 /\
  strays p n eps <= 2 * exp (- INR n * eps ^ 2 / (2 * step_bound p ^ 2)).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_sequence p /\ bounded_differences p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_sequence p /\ bounded_differences p /\ step_bound p > 0).
