(** Equation (1): a mean over f̂, split by its value. *)
Require Import RRLA.Claims.Equation_1.
Require Import RRLA.Definitions.Preliminaries.
Require Import RRLA.Library.Training.Averages RRLA.Library.Witnesses.Examples.

Theorem over_inputs_holds : over_inputs_claim.
Proof.
  intros p ok; unfold fresh_reward; rewrite (fitted_by_value p).
  apply sum_ext; intros f _; rewrite (Gamma_by_input p); reflexivity.
Qed.

Theorem at_one_input_holds : at_one_input_claim.
Proof. intros p ok x _; apply (fitted_by_value p). Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.
