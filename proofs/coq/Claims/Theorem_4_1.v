(** Generated from the claims of theorem-4.1: The limit of NRLA's credits. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.NrlaFit.

(** the law of the fit, in its proof: nrla_q(n, f) == pooled_q(n, f), given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition fit_law_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall f, In f (class p) -> forall n : nat, (1 <= n)%nat ->
  nrla_q p n f = pooled_q p n f.

(** convergence in L², in its proof: nrla_square_error_limit(x) == 0, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition in_mean_square_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  nrla_square_error_limit_exists p x /\
  nrla_square_error_limit p x = 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p).
