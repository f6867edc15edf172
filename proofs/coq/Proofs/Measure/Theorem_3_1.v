(** Theorem 3.1: true under (S), false under T ≥ T₀ as printed, and decided by Λ₀ = D₀. *)
Require Import RRLA.Claims.Measure.Theorem_3_1.
Require Import RRLA.Library.Measure.CreditLimits RRLA.Library.Training.SignCondition.
Require Import RRLA.Library.Witnesses.ThresholdCounterexample.

(** ** The printed claims *)

Theorem credits_holds : credits_claim.
Proof.
  intros p ok _ _ one_gains signs run x input h advises.
  apply credit_limit_tends; auto using credits_after_lock_in, rrla_locks_in.
Qed.

Theorem advisor_holds : advisor_claim.
Proof.
  intros p ok _ _ one_gains signs run x input h _.
  apply (almost_surely_tends run (fun past => ind (leads p x h past))).
  apply (locked_leader p x (rrla p)), rrla_locks_in; assumption.
Qed.

Theorem credits_by_proof_holds : credits_by_proof_claim.
Proof. intros p ok ? ? ? ?; apply credits_holds; auto using non_increasing_gives_signs. Qed.

Theorem advisor_by_proof_holds : advisor_by_proof_claim.
Proof. intros p ok ? ? ? ?; apply advisor_holds; auto using non_increasing_gives_signs. Qed.

Lemma printed_limits_fail p x : valid p -> hypothesis_H1 p -> In x (inputs p) -> some_expert p ->
  gamma p x < 0 < r0 p x ->
  ~ forall (run : realization (rrla p)) x, In x (inputs p) -> forall h, In h (advisors p) ->
    almost_surely (Pr run) (fun w => Un_cv (fun n => credit p (history run n w) x h / INR n)
      (lam_h p h x * pi p x * is_right p h x)).
Proof.
  intros ok one_gains input some flipped printed.
  destruct (expert_falls p x input one_gains some flipped) as (advises & wrong & _).
  destruct (realization_exists (rrla p)) as [run].
  pose proof (expert_credit_falls p run x _ input one_gains some flipped
    (printed run x input _ advises)) as negative.
  rewrite wrong in negative; lra.
Qed.

Theorem credits_refuted : credits_refutation.
Proof. refute_on_rare_label; intros p x ok _; apply printed_limits_fail, ok. Qed.

Theorem credits_by_proof_refuted : credits_by_proof_refutation.
Proof.
  destruct proof_a_counterexample as (p & ? & ? & ? & ? & ? & ? & one_input & one_expert & ?).
  exists p; repeat (split; [assumption |]).
  apply (printed_limits_fail p O); auto; [apply in_seq | unfold some_expert]; lia.
Qed.

(** The printed limit would make lock-in certain, and its probability is 0. *)
Lemma printed_leader_fails p x : valid p -> reward_signs p -> hypothesis_H1 p -> In x (inputs p) ->
  some_expert p -> gamma p x < 0 < r0 p x ->
  ~ forall (run : realization (rrla p)) x, In x (inputs p) -> forall h, In h (advisors p) ->
    almost_surely (Pr run)
      (fun w => Un_cv (fun n => ind (leads p x h (history run n w))) (is_right p h x)).
Proof.
  intros ok signs one_gains input some flipped printed.
  destruct (realization_exists (rrla p)) as [run].
  destruct (lock_in_probability p run x (h_of p x)) as [event value].
  apply R1_neq_R0; rewrite <- (model_never_locks p x input one_gains signs some) by lra.
  unfold ever_locks; rewrite <- value; symmetry; apply (almost_surely_iff _ _ event).
  apply (almost_surelyS _ _ _ (printed run x input _ (h_of_advises p x))); intros w tends.
  destruct (tends 1 Rlt_0_1) as (n & near); exists n; intros k close%near%Rabs_def2.
  apply leads_iff; unfold is_right in close; rewrite Nat.eqb_refl in close.
  destruct leads; [reflexivity | simpl in close; lra].
Qed.

Theorem advisor_refuted : advisor_refutation.
Proof. refute_on_rare_label; exact printed_leader_fails. Qed.

Theorem advisor_by_proof_refuted : advisor_by_proof_refutation.
Proof.
  destruct proof_a_counterexample as (p & ? & ? & ? & ? & ? & ? & one_input & one_expert & ?).
  exists p; repeat (split; [assumption |]).
  apply (printed_leader_fails p O); auto; [apply in_seq | unfold some_expert]; lia.
Qed.

(** ** The exact condition *)

Theorem common_fall_holds : common_fall_claim.
Proof.
  intros p ok _ _ _ run x input h advises _ top.
  assert (lose : forall g, In g (advisors p) -> lam_h p g x < 0).
  { intros g member; eapply Rle_lt_trans;
      [exact (maximum_ge _ (fun g => lam_h p g x) g member) | exact top]. }
  pose proof (fun g member => drift_negative p x g input (lose g member)) as fall.
  pose proof (inverses_negative p _ fall) as total.
  destruct (rrla_falls p x h input lose advises) as [tends value].
  assert (inverses : sum (advisors p) (fun g => 1 / mu p g x)
    = sum (advisors p) (fun g => / drift p x g))
    by (apply sum_ext; intros; apply Rmult_1_l).
  rewrite inverses; repeat apply conj.
  - intros g member; apply Rlt_not_eq, fall, member.
  - lra.
  - apply (credit_limit_tends p run); split; [exact tends |].
    unfold credit_limit; rewrite value; symmetry; apply Rmult_1_l.
Qed.

Lemma agreement_locks_in p x : valid p -> reward_signs p -> hypothesis_H1 p -> gains_agree p ->
  In x (inputs p) -> surely_in_the_end (rrla p) (leads p x (h_of p x)).
Proof.
  intros ok signs one_gains agree input; destruct (H1_signs p x one_gains input) as [gains others].
  assert (same : forall h, 0 < lam_h p h x <-> 0 < r_h p h x)
    by (intros [| h]; [apply agree, input | tauto]).
  pose proof (pi_pos p ok x input).
  apply (only_riser_locks_in p x input); auto using h_of_advises; unfold drift.
  - apply Rmult_lt_0_compat, same; assumption.
  - intros h advises wrong; specialize (others h advises wrong); specialize (same h).
    assert (lam_h p h x <= 0) by lra; nra.
Qed.

Theorem sharp_credits_holds : sharp_credits_claim.
Proof.
  intros p ok ? _ ? ? run x input h advises.
  apply credit_limit_tends; auto using credits_after_lock_in, agreement_locks_in.
Qed.

Theorem sharp_lock_in_holds : sharp_lock_in_claim.
Proof.
  intros p ok ? _ ? ? run x input; use_probability (lock_in_probability p run x (h_of p x)).
  apply (in_time_surely (rrla p)), agreement_locks_in; assumption.
Qed.

Theorem never_locks_holds : never_locks_claim.
Proof.
  intros p ok signs _ one_gains some run x input flipped.
  use_probability (lock_in_probability p run x (h_of p x)).
  pose proof (Rmax_l (gamma p x) (- r0 p x)); pose proof (Rmax_r (gamma p x) (- r0 p x)).
  pose proof (r_h_nonzero p O x one_gains input (model_advises p)).
  apply model_never_locks; auto; unfold r0 in *; lra.
Qed.

Theorem may_not_lock_holds : may_not_lock_claim.
Proof.
  intros p ok _ _ one_gains run x input _ [[rises wrong]%Rmin_Rgt ahead]%Rmin_Rgt.
  use_probability (lock_in_probability p run x (h_of p x)); fold (ever_locks p x).
  assert (kept : 0 < for_ever (rrla p) (leads p x O) O).
  { apply (may_keep_the_lead p x input O (head_start p x / 2) (model_advises p)); [| lra |].
    - apply Rmult_lt_0_compat; [apply ok, input | exact rises].
    - intros [| h] advises ?; [tauto |].
      eassert (least : head_start p x <= _) by apply minimum_le, advises.
      cbv beta in least; unfold is_model at 1, advisors in least.
      rewrite (sum_pick _ O (c0 p x) (model_advises p)) in least; unfold is_model in least;
        simpl in least; lra. }
  pose proof (for_ever_in_time (rrla p) (leads p x O) O).
  enough (ever_locks p x + in_time (rrla p) (leads p x O) <= 1) by lra.
  apply (in_time_exclusive (rrla p)); intros past right%Nat.eqb_eq model%Nat.eqb_eq.
  destruct (H1_signs p x one_gains input) as [gains _].
  unfold r in gains; rewrite right, <- model in gains; unfold r0 in wrong; lra.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
