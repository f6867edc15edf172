(** The probability of a wrong leader at any cycle from n on. *)
Require Import RRLA.Claims.Measure.Beyond_lock_in.
Require Import RRLA.Library.Measure.CreditLimits RRLA.Library.Credits.LockInRate.

Theorem wrong_ever_again_holds : wrong_ever_again_claim.
Proof.
  intros p ok holds signs run x input h _ n t positive [->%right_advisor shrinks]%Rmin_Rgt.
  use_probability (keeps_lead_probability p run x n (h_of p x)); split; [has_value |].
  apply (fails_ever (rrla p)); intro N; apply wrong_leader_rare; auto; lra.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
