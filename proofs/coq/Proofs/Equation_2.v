(** Equation (2): an average has the mean of one of its terms. *)
Require Import RRLA.Claims.Equation_2.
Require Import RRLA.Definitions.Preliminaries.
Require Import RRLA.Library.Training.Averages RRLA.Library.Witnesses.Examples.

Theorem empirical_law_holds : empirical_law_claim.
Proof.
  intros p ok x input y label; unfold mean_rho_T, rho_T.
  rewrite (mean_of_average (point p)) by apply ok. apply (point_indicator p); assumption.
Qed.

Theorem unbiased_holds : unbiased_claim.
Proof. intros p ok f _; apply (mean_of_average (point p)), ok. Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.
