(** RRLA's long run as events of a realization.

    - [credit_limit_tends], [expert_credit_falls]: almost sure limits of c_n/n
    - [lock_in_probability], [keeps_lead_probability]: h leads from some cycle on, or from n on *)
Require Export RRLA.Library.Measure.Transfer.
Require Export RRLA.Library.Credits.AlmostSureLimits.

Lemma leads_iff p x h past : leads p x h past = true <-> advisor p past x = h.
Proof. unfold leads; rewrite Nat.eqb_eq; split; congruence. Qed.

Section Realization.
Context (p : problem) {ok : valid p} (run : realization (rrla p)) (x : nat).
Notation history := (history run).

Lemma credit_limit_tends h l : credit_limit_exists p x h /\ credit_limit p x h = l ->
  almost_surely (Pr run) (fun w => Un_cv (fun n => credit p (history n w) x h / INR n) l).
Proof. exact (sure_limit_average_tends run (fun past => credit p past x h) l). Qed.

(** Where γ(x) < 0 < r₀(x), the first expert is not h(x), and its c_n/n has a negative limit. *)
Lemma expert_credit_falls l :
  In x (inputs p) -> hypothesis_H1 p -> some_expert p -> gamma p x < 0 < r0 p x ->
  almost_surely (Pr run) (fun w => Un_cv (fun n => credit p (history n w) x 1 / INR n) l) -> l < 0.
Proof.
  intros input one_gains some flipped tends.
  destruct (expert_falls p x input one_gains some flipped) as (_ & _ & defined & negative).
  rewrite (almost_sure_limit_unique _ _ _ _ tends (credit_limit_tends 1 _ (conj defined eq_refl))).
  exact negative.
Qed.

Lemma lock_in_probability h : has_probability (Pr run)
  (fun w => exists n, forall k, (n <= k)%nat -> advisor p (history k w) x = h)
  (in_time (rrla p) (leads p x h)).
Proof.
  apply (eventually_probability run _ (fun k w => advisor p (history k w) x = h)).
  intros; apply leads_iff.
Qed.

Lemma keeps_lead_probability n h : has_probability (Pr run)
  (fun w => forall k, (n <= k)%nat -> advisor p (history k w) x = h)
  (for_ever (rrla p) (leads p x h) n).
Proof.
  apply (always_probability run _ (fun k w => advisor p (history k w) x = h)).
  intros; apply leads_iff.
Qed.
End Realization.

(** On a goal [is_event run B /\ ...], replaces the probability of B by its value in [fact]. *)
Ltac use_probability fact :=
  let event := fresh "event" in
  destruct fact as [event ->]; split; [exact event | clear event].
