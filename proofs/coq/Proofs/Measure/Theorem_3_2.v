(** Theorem 3.2: the limit in law, and facts a) and b) of its proof. *)
Require Import RRLA.Claims.Measure.Theorem_3_2.
Require Import RRLA.Library.Measure.CreditCentralLimit.

Lemma corrected_covariance p {ok : valid p} x h z g : In x (inputs p) -> In z (inputs p) ->
  is_right p h x * is_right p g z
  * ((delta p x z * pi p x * theta p x - pi p x * pi p z * lam p x * lam p z) / INR (V p)
     + (INR (V p) - 1) / INR (V p) * pi p x * pi p z * D0 p x * D0 p z * fit_covariance p x z)
  = limit_covariance p x h z g.
Proof.
  assert (lam_of_leader : forall x, lam p x = lam_h p (h_of p x) x).
  { intro; unfold lam, D0, is_right, r; destruct h_of; simpl; lra. }
  intros first second; unfold limit_covariance; rewrite !lam_of_leader.
  destruct (is_right_spec p h x) as [[-> _] | [_ ->]]; [| lra].
  destruct (is_right_spec p g z) as [[-> _] | [_ ->]]; [| lra].
  rewrite (gain_covariance p x z first second); reflexivity.
Qed.

Theorem normal_limit_holds : normal_limit_claim.
Proof.
  intros p ok _ _ one_gains signs run; pose proof (INR_pos _ (V_pos p ok)); split; [intros; lra |].
  apply (fluctuations_converge_to_normal p one_gains signs run), corrected_covariance, ok.
Qed.

Theorem conditional_covariances_holds : conditional_covariances_claim.
Proof.
  intros p ok _ _ one_gains signs run x first z second h _ g _.
  pose proof (INR_pos _ (V_pos p ok)); split; [lra | split].
  - eexists; exact (conditional_covariances p run x h z g first second).
  - intros C versions; rewrite corrected_covariance by assumption.
    apply conditional_covariance_limit; assumption.
Qed.

Theorem shares_holds : shares_claim.
Proof.
  intros p ok _ _ one_gains signs run x input h _.
  apply (almost_surelyS _ _ _ (almost_surely_locks_in p run one_gains signs x input)).
  intros w (first & locked).
  apply (tends_within _ _ (fun n => INR first / sqrt (INR n)) 1); [| apply over_root_vanishes].
  intros n positive%INR_pos; pose proof (sqrt_lt_R0 _ positive) as root_positive.
  assert (since_first : since first (leads p x (h_of p x)) (history run n w) = true)
    by (apply since_history; intros k [? _]; auto).
  apply (turns_once_locked p x _ _ h) in since_first; unfold nu; rewrite length_history in *.
  replace (_ - 0)
    with ((turns_taken p x h (history run n w) - is_right p h x * INR n) * / sqrt (INR n)).
  - apply Rinv_0_lt_compat in root_positive; rewrite Rabs_mult, (Rabs_pos_eq (/ _)) by lra.
    apply Rmult_le_compat_r; [lra | exact since_first].
  - pose proof (sqrt_sqrt _ (pos_INR n)) as square; set (root := sqrt _) in *.
    rewrite <- square; field; lra.
Qed.

(** ** The printed forms *)

(** On the base problem the printed variance is negative, so no normal law has it. *)
Theorem normal_limit_refuted : normal_limit_refutation.
Proof.
  unfold normal_limit_refutation; change normal_limit_witness with base; cbv zeta.
  destruct base_meets as (ok & ? & ? & ? & _ & _ & ? & ?); repeat (split; [assumption |]).
  destruct (realization_exists (rrla base)) as [run]; intro printed.
  destruct (printed run) as (_ & (columns & factors) & _).
  specialize (factors O O (or_introl eq_refl) (or_introl eq_refl)).
  apply (Rlt_not_le 0 (sum columns (fun a => a O * a O))); [| apply sum_nonneg; intros; nra].
  rewrite <- factors; unfold flatten; rewrite Nat.Div0.div_0_l, Nat.Div0.mod_0_l.
  clear; on_fractions base; compare.
Qed.

Theorem conditional_covariances_refuted : conditional_covariances_refutation.
Proof.
  unfold conditional_covariances_refutation; change conditional_covariances_witness with base;
    cbv zeta.
  destruct base_meets as (ok & ? & ? & one_gains & signs & _ & ? & ?);
    repeat (split; [assumption |]).
  destruct (realization_exists (rrla base)) as [run]; intro printed.
  assert (input : In O (inputs base)) by (left; reflexivity).
  destruct (printed run O input O input O (model_advises base) O (model_advises base))
    as (_ & (C & versions) & tends).
  pose proof (limit_in_probability_unique _ _ _ _
    (is_measurable_covariance_average base run O O O O C versions) (tends C versions)
    (conditional_covariance_limit base run one_gains signs O O O O C input input versions))
      as equal.
  rewrite <- corrected_covariance in equal by assumption.
  contradict equal; clear; on_fractions base; compare.
Qed.

(** Where every drift is negative, the expert is not h(x) and keeps a positive share. *)
Theorem shares_refuted : shares_refutation.
Proof.
  refute_on_rare_label; intros p x ok _ one_gains input some flipped printed.
  destruct (realization_exists (rrla p)) as [run].
  destruct (expert_falls p x input one_gains some flipped) as (advises & wrong & _).
  pose proof (all_lose p x input one_gains flipped) as lose.
  assert (none : common_rate p (drift p x) / drift p x 1 = 0).
  { apply (almost_sure_limit_unique _ _ _ _
      (almost_surely_tends run _ _ (rrla_falling_shares p x 1 input lose advises))).
    apply (almost_surelyS _ _ _ (printed run x input _ advises)); intros w tends.
    rewrite <- (Rmult_0_l 0); eapply tends_like;
      [| exact (CV_mult _ _ _ _ tends (over_root_vanishes 1))].
    intros n ?%INR_pos%sqrt_lt_R0; cbv beta; rewrite wrong; fold (nu p x 1 (history run n w)).
    field; lra. }
  pose proof (common_rate_negative p x input lose).
  pose proof (Rinv_lt_0_compat _ (drift_negative p x _ input (lose _ advises))).
  unfold Rdiv in none; nra.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
