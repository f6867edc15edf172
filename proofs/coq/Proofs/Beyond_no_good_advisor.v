(** When no advisor is good. *)
Require Import RRLA.Claims.Beyond_no_good_advisor.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Witnesses.Examples RRLA.Library.Analysis.Sequences
  RRLA.Library.Walks.NonpositiveDrift.

Section AllFall.
Context p {ok : valid p} x (input : In x (inputs p)).
Context (sinks : maximum (advisors p) (fun g => mu p g x) < 0).

Lemma all_fall g : In g (advisors p) -> drift p x g < 0.
Proof.
  intro advises; exact (Rle_lt_trans _ _ _ (maximum_ge _ (fun g => mu p g x) g advises) sinks).
Qed.
Lemma all_lose g : In g (advisors p) -> lam_h p g x < 0.
Proof. intros falls%all_fall; pose proof (pi_pos p ok x input); unfold drift in falls; nra. Qed.
Lemma moves g : In g (advisors p) -> Rabs (mu p g x) <> 0.
Proof. intros falls%all_fall; apply Rabs_no_R0, Rlt_not_eq, falls. Qed.

Lemma speed_has_value : sinking_speed_exists p x.
Proof. split; [exact moves | apply Rgt_not_eq, (inverse_speeds_pos p x all_fall)]. Qed.
Lemma share_has_value h : In h (advisors p) -> sinking_share_exists p h x.
Proof. split; [apply speed_has_value | apply moves; assumption]. Qed.
Lemma gap_has_value : gain_gap_exists p x.
Proof. do 3 (split; [has_value |]); intros g ?%moves; unfold mean_stray_exists; lra. Qed.

Lemma share_is h : In h (advisors p) -> sinking_share p h x = sinking_speed p x / - drift p x h.
Proof. intros falls%all_fall; rewrite <- (Rabs_left _ falls); reflexivity. Qed.

Lemma shares_tend h : In h (advisors p) ->
  has_sure_limit (rrla p) (nu p x h) /\ sure_limit (rrla p) (nu p x h) = sinking_share p h x.
Proof.
  intro advises; pose proof (all_fall h advises); apply (bounded_sure_limit (rrla p) _ 1).
  - intro n; apply (surely_weaken _ _ _ (surely_length (rrla p) n)); intros past _; apply abs_le.
    pose proof (turns_range p x h past); unfold nu;
      destruct (Req_dec (INR (length past)) 0) as [-> |].
    + unfold Rdiv; rewrite Rinv_0; lra.
    + assert (turns_taken p x h past / INR (length past) * INR (length past)
        = turns_taken p x h past)
        by (field; assumption).
      nra.
  - replace (sinking_share p h x) with (common_rate p (drift p x) / drift p x h)
      by (rewrite share_is, (speed_is_common_rate p x all_fall) by assumption; field; lra).
    exact (rrla_falling_shares p x h input all_lose advises).
Qed.
End AllFall.

Theorem turns_holds : turns_claim.
Proof.
  intros p ok x input h advises n _ _ sinks; pose proof (all_fall p x sinks h advises) as falls.
  repeat (apply conj; [auto using share_has_value, gap_has_value, moves |]).
  replace (turns p n x h - _)
    with ((drift p x h * turns p n x h + INR n * sinking_speed p x) * / drift p x h)
    by (rewrite share_is by assumption; field; lra).
  rewrite Rabs_mult, Rabs_inv; apply Rmult_le_compat_r.
  - left; apply Rinv_0_lt_compat, Rabs_pos_lt, Rlt_not_eq, falls.
  - exact (mean_gain_sinks p x input (all_fall p x sinks) n h advises).
Qed.

Theorem credits_holds : credits_claim.
Proof.
  intros p ok x input h advises n late%INR_pos _ sinks.
  repeat (apply conj; [auto using speed_has_value, share_has_value, gap_has_value with real |]).
  replace (_ + _) with ((drift p x h * turns p n x h + INR n * sinking_speed p x) * / INR n)
    by (rewrite (mean_credit_is p n x h input);
        change (Beyond_no_good_advisor.sinking_speed p x) with (sinking_speed p x); field; lra).
  apply Rinv_0_lt_compat in late; rewrite Rabs_mult, (Rabs_pos_eq (/ _)) by lra.
  apply Rmult_le_compat_r; [lra | exact
    (mean_gain_sinks p x input (all_fall p x sinks) n h advises)].
Qed.

Lemma credits_sink p {ok : valid p} x h : In x (inputs p) -> In h (advisors p) ->
  maximum (advisors p) (fun g => mu p g x) < 0 ->
  credit_limit_exists p x h /\ sinking_speed_exists p x /\ credit_limit p x h = - sinking_speed p x.
Proof.
  intros input advises sinks.
  destruct (rrla_falls p x h input (all_lose p x input sinks) advises) as [tends value].
  rewrite (speed_is_common_rate p x (all_fall p x sinks)) in value.
  exact (conj tends (conj (speed_has_value p x sinks) value)).
Qed.

Theorem mean_credit_limit_holds : mean_credit_limit_claim.
Proof.
  intros p ok x input h advises _ sinks.
  destruct (credits_sink p x h input advises sinks) as [[means _] value].
  exact (conj means value).
Qed.

(** The mean share of the turns is the average of the chances of leading. *)
Theorem chosen_on_average_holds : chosen_on_average_claim.
Proof.
  intros p ok x input h advises _ sinks.
  destruct (shares_tend p x input sinks h advises) as [[means _] value].
  unfold chosen_on_average_exists, chosen_on_average.
  replace (chosen_so_far p x h) with (fun n => after (rrla p) n (nu p x h));
    [auto using share_has_value |].
  extensionality n; unfold chosen_so_far, Rdiv; rewrite <- (turns_by_cycle p), Rmult_comm.
  unfold turns; rewrite <- (E_scale (after _ n)).
  apply (surely_length (rrla p) n); intros past <-; apply Rmult_comm.
Qed.

Lemma beside_fair p x g h : Rabs (mu p g x) + Rmax 0 (mu p h x) = 0 ->
  drift p x g = 0 /\ drift p x h <= 0.
Proof. unfold Rabs, drift, mu; destruct Rcase_abs; by_cases. Qed.

Theorem turns_beside_fair_holds : turns_beside_fair_claim.
Proof.
  intros p ok x input h advises g other n _ [fair falls]%beside_fair; split; [apply pos_INR |].
  rewrite (Rabs_left1 (mu p h x) falls);
    exact (loss_beside_fair p x input g h other advises n fair).
Qed.

Theorem credits_beside_fair_holds : credits_beside_fair_claim.
Proof.
  intros p ok x input h advises g other [fair falls]%beside_fair; apply converges_to.
  pose (fixed := Rabs (c0 p x h) + Rmax 0 (c0 p x h - c0 p x g + largest_fall p h x)).
  apply (tends_within _ _ (fun n => fixed / INR n + step_range p g x / 2 *
    (sqrt (INR n) / INR n)) 1).
  - intros n late%INR_pos%Rinv_0_lt_compat; rewrite (mean_credit_is p n x h input), Rminus_0_r.
    unfold Rdiv at 1; rewrite Rabs_mult, (Rabs_pos_eq (/ _)) by lra.
    enough (Rabs (c0 p x h + drift p x h * turns p n x h)
      <= fixed + step_range p g x * sqrt (INR n) / 2) by nra.
    pose proof (loss_beside_fair p x input g h other advises n fair);
      pose proof (turns_within p x n h).
    eapply Rle_trans; [apply Rabs_triang |]; rewrite (Rabs_left1 (_ * _)) by nra; unfold fixed; lra.
  - rewrite <- (Rplus_0_r 0); apply CV_plus; [apply over_n_vanishes | apply tends_scale].
    apply (square_below_vanishes _ _ _ 1) with (2 := tends_const 1) (3 := over_n_vanishes 1).
    intros n ?%INR_pos; right; unfold Rdiv; rewrite Rpow_mult_distr, pow2_sqrt by lra; field; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split; [satisfy_with negative_drifts | satisfy_with zero_drifts]. Qed.
