(** (7): on any event, the leader's mean credit is the largest. *)
Require Import RRLA.Claims.Measure.Equation_7.
Require Import RRLA.Library.Measure.Transfer RRLA.Library.Credits.SelectionCounts.

Theorem on_any_event_holds : on_any_event_claim.
Proof.
  intros p ok run x _ h advises n positive%INR_pos%Rinv_0_lt_compat A event.
  pose proof (is_integrable_on_event run A (fun past => credit p past x h / INR n) n event) as one.
  pose proof (is_integrable_on_event run A
    (fun past => credit p past x (advisor p past x) / INR n) n event) as top.
  split; [exact top | split; [exact one |]].
  apply Rle_ge, (le_integral_of _ _ _ one top), almost_surelyW; intro w; cbv zeta.
  pose proof (advisor_on_top p x (history run n w) h advises).
  case_indicators; unfold Rdiv; nra.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
