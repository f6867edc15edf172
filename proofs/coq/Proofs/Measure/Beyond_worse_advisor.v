(** Locking onto a worse advisor: the probabilities of events of a whole run. *)
Require Import RRLA.Claims.Beyond_worse_advisor RRLA.Proofs.Beyond_worse_advisor.
Require Import RRLA.Claims.Measure.Beyond_worse_advisor.
Require Import RRLA.Library.Measure.CreditLimits RRLA.Library.Walks.UnitSteps.
Require Import RRLA.Library.Walks.RegretBound RRLA.Library.Walks.LeaderChange.

Section Realization.
Context (p : problem) {ok : valid p} (run : realization (rrla p)) (x : nat).
Notation leader_at k w := (advisor p (history run k w) x).

Lemma same_leader_iff k w :
  same_leader p x (history run k w) = true <-> leader_at k w = leader_at (pred k) w.
Proof. destruct k; apply leads_iff. Qed.

Lemma leader_constant_iff n w :
  (forall k, (S n <= k)%nat -> leader_at k w = leader_at (pred k) w)
  <-> forall k, (n <= k)%nat -> leader_at k w = leader_at n w.
Proof.
  split; intros each k later.
  - induction later as [| k later IH]; [reflexivity | rewrite each by lia; exact IH].
  - rewrite (each k), (each (pred k)) by lia; reflexivity.
Qed.

Lemma settled_probability n : has_probability (Pr run)
  (fun w => forall k, (n <= k)%nat -> leader_at k w = leader_at n w)
  (for_ever (rrla p) (same_leader p x) (S n)).
Proof.
  exact (eq_has_probability _ _ _ _ (always_probability run _ _ same_leader_iff (S n))
    (leader_constant_iff n)).
Qed.

Lemma settling_probability : has_probability (Pr run)
  (fun w => exists n, forall k, (n <= k)%nat -> leader_at k w = leader_at n w)
  (in_time (rrla p) (same_leader p x)).
Proof.
  apply (eq_has_probability _ _ _ _ (eventually_probability run _ _ same_leader_iff)); intro w.
  split; intros (n & each).
  - exists n; apply leader_constant_iff; intros k ?; apply each; lia.
  - exists (S n); apply leader_constant_iff, each.
Qed.

Lemma never_leads_probability h : has_probability (Pr run)
  (fun w => forall k, leader_at k w <> h) (for_ever (rrla p) (waits p x h) O).
Proof.
  eapply eq_has_probability; [apply (always_probability run _ (fun k w => leader_at k w <> h)) |].
  - intros k w; unfold waits; rewrite negb_true_iff, <- not_true_iff_false, leads_iff; reflexivity.
  - intro w; split; auto using Nat.le_0_l.
Qed.
End Realization.

Theorem settles_holds : settles_claim.
Proof.
  intros p ok _ run x input n t positive _ [rises%(some_rise p x input) shrinks]%Rmin_Rgt.
  use_probability (settled_probability p run x n); split; [has_value |].
  apply (fails_ever (rrla p)); intro N; apply lead_settles; auto; lra.
Qed.

Theorem surely_settles_holds : surely_settles_claim.
Proof.
  intros p ok _ run x input _ [[rises%(some_rise p x input) experts]%Rmin_Rgt none_fair]%Rmin_Rgt.
  use_probability (settling_probability p run x); apply (in_time_surely (rrla p)).
  pose proof (safe_tilt_pos p x input experts none_fair) as positive.
  pose proof (safe_tilt_shrinks p x input experts none_fair _ (conj positive (Rle_refl _))).
  set (t := safe_tilt p x) in *; pose proof (rate_nonneg p x t).
  apply (in_the_end_by_rate (rrla p) _
    (fun n => exp (t * height p x (c0 p x)) * settling_rate p t x ^ pred n) 1).
  - apply tends_scale, (CV_shift _ 1), (Un_cv_ext (pow (settling_rate p t x))), powers_vanish;
      [intro; rewrite Nat.add_1_r; reflexivity | lra].
  - intros [| n] N late; [lia |]; rewrite Rmult_comm; apply lead_settles; auto; lra.
Qed.

Theorem any_good_advisor_holds : any_good_advisor_claim.
Proof.
  intros p ok _ run x input h advises _ [rises falls]%Rmin_Rgt.
  use_probability (lock_in_probability p run x h).
  apply (may_lead_for_good p x input h rises advises
    (minimum (advisors p) (fun g => mean_fall p g x) / 2)); [lra |].
  intros g ?%(minimum_le _ (fun g => mean_fall p g x)); lra.
Qed.

Theorem first_leader_for_ever_holds : first_leader_for_ever_claim.
Proof.
  intros p ok _ run x input h _ n [first%first_leads rises]%Rmin_Rgt.
  pose proof (drift_range p x input h); change (0 < drift p x h) in rises.
  use_probability (keeps_lead_probability p run x n h); split; [lra |].
  apply Rle_ge, (for_ever_at_least (rrla p)); intro N; apply first_leader_stays; assumption.
Qed.

Theorem worse_for_ever_holds : worse_for_ever_claim.
Proof.
  intros p ok good worse run x input h advises n first.
  destruct (worse x input) as (_ & _ & rises & _).
  rewrite <- (proj1 (Nat.eqb_eq _ _) (first_leads p h x first)) in rises.
  apply (Rmult_lt_0_compat _ _ (pi_pos p ok x input)) in rises.
  destruct (first_leader_for_ever_holds p ok good run x input h advises n) as (event & _ & bound).
  { apply Rmin_Rgt; split; assumption. }
  split; [exact event | eapply Rge_gt_trans, Rdiv_lt_0_compat; [exact bound | exact rises |]].
  exact (Rlt_le_trans _ _ _ rises (proj2 (drift_range p x input h))).
Qed.

Theorem head_start_for_ever_holds : head_start_for_ever_claim.
Proof.
  intros p ok _ run x _ h _ g rival s positive [ahead safe]%Rmin_Rgt; unfold downward_mgf in safe.
  use_probability (never_leads_probability p run x h).
  apply (fails_ever (rrla p)); intro N; apply shut_out; auto; lra.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
