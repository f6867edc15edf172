(** The lecture's Remark 1. The loss need not be integrable, so the risk is an extended real. *)
From mathcomp Require Import all_ssreflect all_algebra classical_sets reals ereal measure.
From mathcomp Require Import measurable_realfun lebesgue_integral Rstruct.
Require Export RRLA.Definitions.Measure.Learners.

Definition extended_risk p i w : \bar Rreal := (\int[D p]_z (loss_of p (h p i w, z))%:E)%E.

Definition is_extended_measurable {T} (G : set (set T)) (f : T -> \bar Rreal) :=
  forall B, measurable B -> G (preimage f B).
