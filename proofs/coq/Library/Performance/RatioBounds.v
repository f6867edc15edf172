(** Corollary 4.1: how far τ is from 1. *)
Require Export RRLA.Library.Performance.Ratio RRLA.Library.Training.Consistency.

Section Valid.
Context (p : problem) {ok : valid p}.

(** The mean of r₀ − γ on D₀, and π(D₀). *)
Definition loss_on_D0 := input_law p (fun x => (r0 p x - gamma p x) * D0 p x).
Definition share_of_D0 := input_law p (D0 p).

Lemma D0_cases x :
  in_D0 p x = true /\ D0 p x = 1 /\ h_of p x = O \/ in_D0 p x = false /\ D0 p x = 0.
Proof. unfold in_D0, D0, is_right; destruct (h_of p x); simpl; auto. Qed.

Lemma share_of_D0_range : 0 <= share_of_D0 <= 1.
Proof. apply (chance_range (input_law p)). Qed.

(** λ differs from r only on D₀. *)
Lemma mean_lam : input_law p (fun x => lam_h p (h_of p x) x) = input_law p (r p) - loss_on_D0.
Proof.
  unfold loss_on_D0; rewrite <- (E_sub (input_law p)); apply (E_ext (input_law p)); intro x.
  unfold D0, is_right, r, r0; destruct (h_of p x); simpl; lra.
Qed.

Lemma loss_by_error a : a_tight p <= a -> Rabs loss_on_D0 <= sqrt (a * share_of_D0).
Proof.
  intro admissible; rewrite <- sqrt_Rsqr_abs, Rsqr_pow2; apply sqrt_le_1_alt.
  eapply Rle_trans; [apply (cauchy_schwarz (input_law p)) |].
  rewrite (E_ext (input_law p) (fun x => D0 p x * D0 p x) (D0 p))
    by (intro x; destruct (D0_cases x) as [(_ & -> & _) | (_ & ->)]; lra).
  apply Rmult_le_compat_r; [apply share_of_D0_range |].
  eapply Rle_trans; [| eapply Rle_trans; [apply (gamma_in_mean_square p) | exact admissible]].
  right; apply sum_ext; intros; ring.
Qed.

Lemma under_root_nonneg a : a_tight p <= a -> 0 <= a * share_of_D0.
Proof. pose proof (a_tight_nonneg p); pose proof share_of_D0_range; nra. Qed.

Hypotheses (unique : unique_best p) (one_gains : hypothesis_H1 p).

Lemma least_r_pos l : l <> [] -> incl l (inputs p) -> 0 < minimum l (r p).
Proof.
  intros (x & member & ->)%(minimum_attained _ (r p)) inside; apply (H1_signs p x); auto.
Qed.

Lemma least_mean_le :
  least_on_D0 p * share_of_D0 + least_off_D0 p * (1 - share_of_D0) <= input_law p (r p).
Proof.
  apply Rle_trans with
    (input_law p (fun x => least_off_D0 p + (least_on_D0 p - least_off_D0 p) * D0 p x)).
  { rewrite (E_add (input_law p)), (E_const (input_law p)), (E_scale (input_law p)).
    unfold share_of_D0; right; ring. }
  apply (input_mean_le p); intros x input; destruct (D0_cases x) as [(side & -> & _) | (side & ->)];
    ring_simplify; apply minimum_le, filter_In; rewrite side; auto.
Qed.

Lemma least_mean_pos :
  D0_splits p -> 0 < least_on_D0 p * share_of_D0 + least_off_D0 p * (1 - share_of_D0).
Proof.
  intros [on off]; apply least_r_pos in on, off; try apply incl_filter.
  pose proof share_of_D0_range; unfold least_on_D0, least_off_D0; nra.
Qed.

Hypothesis signs : sign_condition p.

Theorem tau_as_loss : tau_exists p /\ tau p = 1 - loss_on_D0 / input_law p (r p).
Proof.
  destruct (tau_value p unique one_gains signs) as [found ->]; split; [exact found |].
  rewrite mean_lam; field; apply Rgt_not_eq, (mean_r_pos p one_gains).
Qed.

(** Any bound on the loss, over any positive number up to E r, bounds 1 − τ. *)
Theorem tau_near_1 bound least : Rabs loss_on_D0 <= bound -> 0 < least <= input_law p (r p) ->
  Rabs (1 - tau p) <= bound / least.
Proof.
  intros small [positive below]; rewrite (proj2 tau_as_loss).
  assert (0 < / input_law p (r p)) by (apply Rinv_0_lt_compat; lra).
  replace (1 - _) with (loss_on_D0 * / input_law p (r p)) by lra.
  rewrite Rabs_mult, (Rabs_pos_eq (/ _)) by lra.
  apply Rmult_le_compat; [apply Rabs_pos | lra | assumption | apply Rinv_le_contravar; assumption].
Qed.

Corollary tau_at_least a least : a_tight p <= a -> 0 < least <= input_law p (r p) ->
  tau p >= 1 - sqrt (a * share_of_D0) / least.
Proof.
  intros small%loss_by_error range; pose proof (tau_near_1 _ _ small range) as ?%abs_le; lra.
Qed.

(** On D₀, both γ and r₀ lie between 0 and R_max. *)
Lemma loss_by_share : Rabs loss_on_D0 <= R_max p * share_of_D0.
Proof.
  eapply Rle_trans; [apply (E_abs (input_law p)) |].
  unfold share_of_D0; rewrite <- (E_scale (input_law p)); apply (input_mean_le p); intros x input.
  apply abs_le; destruct (D0_cases x) as [(_ & -> & model) | (_ & ->)]; [| lra].
  pose proof (proj1 (H1_signs p x one_gains input)) as gains.
  pose proof (proj1 (lam_signs p x one_gains signs input)) as fit_gains.
  unfold r in gains; rewrite model in gains, fit_gains; simpl in fit_gains.
  assert (range : forall f, In f (class p) -> - R_max p <= r_f p f x <= R_max p)
    by (intros; apply abs_le, (mean_reward_bounded p); auto using model_advises).
  pose proof (range _ (proj1 (best_spec p)) : _ <= r_h p 0 x <= _).
  pose proof (E_between (fitted p) _ _ _ _ (surely_fitted p) range : _ <= gamma p x <= _).
  unfold r0; lra.
Qed.
End Valid.

(** The long-run ratio, where every advisor loses at every input. *)
Lemma ratio_if_all_lose p {ok : valid p} : unique_best p -> hypothesis_H1 p ->
  maximum (inputs p) (fun x => maximum (advisors p) (fun h => lam_h p h x)) < 0 ->
  (forall x h, In x (inputs p) -> In h (advisors p) -> lam_h p h x < 0) /\
  long_run_ratio_exists p /\ long_run_ratio p = input_law p (fun x =>
    sum (advisors p) (fun _ => 1) / sum (advisors p)
      (fun h => 1 / lam_h p h x)) / input_law p (r p).
Proof.
  intros unique one_gains negative.
  assert (lose : forall x h, In x (inputs p) -> In h (advisors p) -> lam_h p h x < 0).
  { intros x h input advises; eapply Rle_lt_trans; [| exact negative].
    eapply Rle_trans; [| apply maximum_ge, input];
      exact (maximum_ge _ (fun h => lam_h p h x) h advises). }
  split; [exact lose |]; apply (long_run_by_input p unique one_gains); auto using all_losing_earn.
Qed.
