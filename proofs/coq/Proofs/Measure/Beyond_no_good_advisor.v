(** When no advisor is good: the almost sure limits of the credits and of the shares. *)
Require Import RRLA.Claims.Measure.Beyond_no_good_advisor.
Require Import RRLA.Library.Measure.CreditLimits RRLA.Proofs.Beyond_no_good_advisor.

Theorem credit_limit_holds : credit_limit_claim.
Proof.
  intros p ok run x input h advises _ sinks.
  destruct (credits_sink p x h input advises sinks) as (tends & defined & value).
  exact (conj defined (credit_limit_tends p run x h _ (conj tends value))).
Qed.

Theorem share_limit_holds : share_limit_claim.
Proof.
  intros p ok run x input h advises _ sinks; split.
  - exact (share_has_value p x sinks h advises).
  - exact (sure_limit_tends run _ _ (shares_tend p x input sinks h advises)).
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
