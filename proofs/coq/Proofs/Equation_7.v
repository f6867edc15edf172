(** (7): its hypotheses can be met. The inequality is in Measure/Equation_7.v. *)
Require Import RRLA.Claims.Equation_7.
Require Import RRLA.Library.Witnesses.Examples.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists base; apply base_meets. Qed.
