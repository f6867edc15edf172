(** Every fact that the prover of formulas assumes, beside the claims of the statements. *)
Require Import RRLA.Claims.Prover_facts.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Definitions.Facts.
Require Import RRLA.Library.Training.Averages RRLA.Library.Training.Consistency
  RRLA.Library.Credits.Covariance.
Require Import RRLA.Library.Witnesses.Examples RRLA.Library.Credits.AlmostSureLimits
  RRLA.Library.Performance.Nrla RRLA.Library.Training.SignCondition.
Require Import RRLA.Definitions.LongRun.
Import RRLA.Claims.Prover_facts.  (* so that no name of the library hides one of the claims' *)

(** Every fact starts with the problem and the standing hypotheses. *)
Ltac standing := intros p ok _ _ holds.

(** ** Definitions *)

Ltac by_indicators :=
  standing; intros; unfold D0, is_right, is_model, delta, r, r0;
  repeat match goal with |- context [(?a =? ?b)%nat] => destruct (Nat.eqb_spec a b) end;
  subst; try congruence; cbn [ind]; ring.

Theorem least_r0_holds : least_r0_claim.
Proof. standing; split; [apply (inputs_nonempty p) | reflexivity]. Qed.
Theorem D0_indicator_holds : D0_indicator_claim.
Proof. by_indicators. Qed.
Theorem delta_indicator_holds : delta_indicator_claim.
Proof. by_indicators. Qed.
Theorem right_indicator_holds : right_indicator_claim.
Proof. by_indicators. Qed.
Theorem model_indicator_holds : model_indicator_claim.
Proof. by_indicators. Qed.
Theorem r_on_D0_holds : r_on_D0_claim.
Proof.
  standing; intros x _; unfold D0, is_right, r, r0; destruct (h_of p x); cbn [ind Nat.eqb]; ring.
Qed.
Theorem r_of_right_holds : r_of_right_claim.
Proof. by_indicators. Qed.
Theorem r_of_model_holds : r_of_model_claim.
Proof. by_indicators. Qed.
Theorem right_is_model_holds : right_is_model_claim.
Proof. by_indicators. Qed.
Theorem model_is_right_holds : model_is_right_claim.
Proof. by_indicators. Qed.
Theorem lam_by_advisor_holds : lam_by_advisor_claim.
Proof. standing; intros x _ [| h] _; unfold is_model; simpl; ring. Qed.
Theorem theta_of_right_holds : theta_of_right_claim.
Proof.
  unfold theta_of_right_claim; change theta with (fun p x => theta_h p (h_of p x) x); by_indicators.
Qed.
Theorem rho_by_input_holds : rho_by_input_claim.
Proof. standing; intros x ?%(pi_pos p ok) y _; unfold p_given; field; lra. Qed.

Lemma lam_is p x : lam p x = lam_h p (h_of p x) x.
Proof. unfold lam, D0, is_right, r; destruct (h_of p x); simpl; ring. Qed.

(** ** Chances, sizes and counts *)

Lemma one_advisor p g : In g (advisors p) -> sum (advisors p) (fun h => ind (h =? g)%nat) = 1.
Proof.
  intro advises; rewrite <- (sum_pick _ g (fun _ => 1) advises); apply sum_ext; intros; ring.
Qed.

Theorem pi_positive_holds : pi_positive_claim.
Proof. standing; apply ok. Qed.
Theorem pi_at_most_1_holds : pi_at_most_1_claim.
Proof.
  standing; intro; rewrite <- (pi_total p ok); apply term_le_sum; left; apply ok; assumption.
Qed.
Theorem p_nonneg_holds : p_nonneg_claim.
Proof. standing; intros; apply Rle_mult_inv_pos; apply ok; assumption. Qed.
Theorem p_total_holds : p_total_claim.
Proof.
  standing; intros x ?%(law_given p); rewrite <- (E_const (given p x) 1); apply sum_ext; intros;
    ring.
Qed.
Theorem miss_nonneg_holds : miss_nonneg_claim.
Proof. standing; apply (chance_range (fitted p)). Qed.
Theorem miss_at_most_1_holds : miss_at_most_1_claim.
Proof. standing; apply (chance_range (fitted p)). Qed.
Theorem chosen_nonneg_holds : chosen_nonneg_claim.
Proof. standing; intros; apply (chance_range (after (rrla p) n)). Qed.
Theorem chosen_at_most_1_holds : chosen_at_most_1_claim.
Proof. standing; intros; apply (chance_range (after (rrla p) n)). Qed.
Theorem chosen_total_holds : chosen_total_claim.
Proof.
  standing; intros x _ n _; unfold chosen, chance;
    rewrite <- (E_sum (after (rrla p) n) (advisors p)).
  rewrite <- (E_const (after (rrla p) n) 1); apply (E_ext (after (rrla p) n)); intro.
  apply one_advisor, advisor_advises.
Qed.

Theorem some_training_holds : some_training_claim.
Proof. standing; apply (le_INR 1), ok. Qed.
Theorem some_validation_holds : some_validation_claim.
Proof. standing; apply (le_INR 1), ok. Qed.

Theorem turns_nonneg_holds : turns_nonneg_claim.
Proof. standing; intros; apply (E_nonneg (after (rrla p) n)); intro; apply turns_range. Qed.
Theorem turns_total_holds : turns_total_claim.
Proof.
  standing; intros x _ n _; unfold turns; rewrite <- (E_sum (after (rrla p) n) (advisors p)).
  rewrite <- (E_const (after (rrla p) n) (INR n)); apply (surely_length (rrla p) n).
  intros past <-; apply turns_add_up.
Qed.
Theorem turns_at_most_n_holds : turns_at_most_n_claim.
Proof.
  standing; intros x _ h _ n _; unfold turns; rewrite <- (E_const (after (rrla p) n) (INR n)).
  apply Rle_trans with (after (rrla p) n (fun past => INR (length past))).
  - apply (E_le (after (rrla p) n)); intro; apply turns_range.
  - right; apply (surely_length (rrla p) n); intros past <-; reflexivity.
Qed.
Theorem turns_grow_holds : turns_grow_claim.
Proof.
  standing; intros x _ h _ n _ j _ next; rewrite <- S_INR in next; apply INR_eq in next; subst j.
  unfold turns, chosen, chance; cbn [after turns_taken]; rewrite <- (E_add (after (rrla p) n)).
  apply (E_ext (after (rrla p) n)); intro past; apply (E_const (rrla p past)).
Qed.

Theorem credit_by_turns_holds : credit_by_turns_claim.
Proof.
  standing; intros x input h _ n _; unfold expected_credit.
  rewrite credit_in_the_mean by assumption; unfold drift; ring.
Qed.

(** ** Limits *)

Theorem chosen_in_the_end_holds : chosen_in_the_end_claim.
Proof. standing; intros; apply converges_to, rrla_chosen_tends; assumption. Qed.
Theorem nrla_in_the_end_holds : nrla_in_the_end_claim.
Proof. intros p ok _ ? ? x ? h _; apply converges_to, nrla_chosen_tends; assumption. Qed.
Theorem credit_in_the_end_holds : credit_in_the_end_claim.
Proof.
  standing; intros signs x input h advises.
  assert (credit_limit_exists p x h /\ credit_limit p x h = lam_h p h x * pi p x * is_right p h x)
    as [[found _] value] by auto using credits_after_lock_in, rrla_locks_in.
  exact (conj found value).
Qed.
Theorem least_a_in_the_end_holds : least_a_in_the_end_claim.
Proof.
  intros p ok _ unique _; apply converges_to.
  apply (tends_within _ _ (fun t => a_hoeffding (with_T p t)) 1);
    [| apply (a_hoeffding_vanishes p unique)].
  intros t sized%(valid_with_T p t ok).
  rewrite Rminus_0_r, Rabs_pos_eq by apply (a_tight_nonneg (with_T p t)).
  exact (Rle_trans _ _ _ (a_tight_le_proof (with_T p t)) (a_proof_le_hoeffding (with_T p t))).
Qed.
Theorem lam_in_the_end_holds : lam_in_the_end_claim.
Proof.
  intros p ok _ unique _ x input h _; apply converges_to.
  destruct h; [apply gamma_tends_to_r0; assumption | apply (tends_const (r_h p (S h) x))].
Qed.

(** ** Signs *)

Lemma signs_by_advisor p x (value : nat -> R) h :
  0 < value (h_of p x) /\ (forall g, In g (advisors p) -> g <> h_of p x -> value g < 0) ->
  In h (advisors p) -> 0 < (2 * is_right p h x - 1) * value h.
Proof.
  intros [gains others] advises; specialize (others h advises); unfold is_right.
  destruct (Nat.eqb_spec h (h_of p x)) as [-> | ?%others]; simpl; lra.
Qed.

Theorem r_positive_holds : r_positive_claim.
Proof. standing; intros; apply H1_signs; assumption. Qed.
Theorem r_h_sign_holds : r_h_sign_claim.
Proof.
  standing; intros x input h; apply (signs_by_advisor p x (fun h => r_h p h x)), H1_signs;
    assumption.
Qed.
Theorem r0_sign_holds : r0_sign_claim.
Proof. intros p ? ? ? ? x ?; apply r_h_sign_holds; auto using model_advises. Qed.
Theorem one_right_holds : one_right_claim.
Proof. standing; intros; apply one_advisor, h_of_advises. Qed.

Theorem gamma_sign_holds : gamma_sign_claim.
Proof.
  standing; intros signs x input.
  apply (signs_by_advisor p x (fun h => lam_h p h x) O); auto using lam_signs, model_advises.
Qed.
Theorem lam_positive_holds : lam_positive_claim.
Proof. standing; intros; rewrite lam_is; apply lam_signs; assumption. Qed.

(** ** The best in the class *)

Theorem any_below_best_holds : any_below_best_claim.
Proof.
  standing; intros f member; eapply Rle_trans; [apply (best_spec p), member |].
  right; apply (Gamma_by_input p).
Qed.
Theorem fit_below_best_holds : fit_below_best_claim.
Proof.
  intros p ok ? ? ?; apply Rle_trans with (fitted p (fun f => input_law p (r_f p f))).
  - unfold input_law; rewrite (E_sum (fitted p) (inputs p)); apply sum_le; intros.
    rewrite (E_scale (fitted p)); apply Rle_refl.
  - rewrite <- (E_const (fitted p) (sum _ _)); apply (E_le_surely _ _ _ _ (surely_fitted p)).
    intros f ?; rewrite <- (Gamma_by_input p); apply any_below_best_holds; assumption.
Qed.

(** ** Covariances. The quadratic form is the variance of a weighted sum. *)

Lemma form_is_variance {A} (E : Law A) {law : is_law E} (l : list nat) w X :
  let weighted a := sum l (fun x => w x * X x a) in
  sum l (fun x => sum l (fun z => w x * covariance E (X x) (X z) * w z))
  = covariance E weighted weighted.
Proof.
  cbv zeta; rewrite (covariance_sum E l); apply sum_ext; intros x _.
  rewrite (covariance_comm E), (covariance_sum E l); apply sum_ext; intros z _.
  rewrite (covariance_scale E), (covariance_comm E); change (fun a => X ?y a) with (X y); ring.
Qed.

Theorem C_symmetric_holds : C_symmetric_claim.
Proof. standing; intros; apply (covariance_comm (fitted p)). Qed.
Theorem C_diagonal_holds : C_diagonal_claim.
Proof. standing; intros; apply (variance_nonneg (fitted p)). Qed.
Theorem C_off_diagonal_holds : C_off_diagonal_claim.
Proof. standing; intros; apply (covariance_squared_le (fitted p)). Qed.
Theorem C_form_holds : C_form_claim.
Proof.
  standing; intro w; unfold fit_covariance, weight.
  rewrite (form_is_variance (fitted p) _ w (fun x f => r_f p f x));
    apply (variance_nonneg (fitted p)).
Qed.

(** ** Mean squares *)

Section Squares.
Context (p : problem) {ok : valid p}.

Lemma mean_reward_square h x : In x (inputs p) ->
  fitted p (fun f => mean_reward p h f x * mean_reward p h f x) <= theta_h p h x.
Proof.
  intros ?%(law_given p); apply (E_le (fitted p)); intro f.
  eapply Rle_trans; [| apply (square_of_mean (given p x))]; unfold mean_reward; lra.
Qed.

Lemma theta_above x : In x (inputs p) -> lam p x ^ 2 + D0 p x * fit_covariance p x x <= theta p x.
Proof.
  intro input; eapply Rle_trans; [| apply (mean_reward_square (h_of p x) x input)].
  rewrite (mean_reward_product p), lam_is; unfold D0, is_right; destruct Nat.eqb; simpl; lra.
Qed.

Lemma theta_h_below h x : In h (advisors p) -> In x (inputs p) -> theta_h p h x <= R_max p ^ 2.
Proof.
  intros advises input; pose proof (law_given p x input).
  apply (E_between _ _ _ 0 _ (surely_fitted p)); intros f ?.
  apply (E_between _ _ _ _ _ (surely_given p x)); intros y ?; split; [apply pow2_ge_0 |].
  apply pow_maj_Rabs, reward_bounded; auto using answer_is_label.
Qed.

Lemma best_reward_bounded h x : In h (advisors p) -> In x (inputs p) -> Rabs (r_h p h x) <= R_max p.
Proof. intros; apply (mean_reward_bounded p); try assumption; apply (best_spec p). Qed.

Lemma error_square x : fit_covariance p x x + (gamma p x - r0 p x) ^ 2
  = fitted p (fun f => (r_f p f x - r0 p x) ^ 2).
Proof. symmetry; apply (mean_square_about (fitted p)). Qed.
End Squares.

Theorem theta_at_least_holds : theta_at_least_claim.
Proof. standing; intros _; apply (theta_above p). Qed.
Theorem theta_h_at_least_holds : theta_h_at_least_claim.
Proof.
  standing; intros x input h _; eapply Rle_trans; [| apply (mean_reward_square p), input].
  pose proof (variance_nonneg (fitted p) (fun f => mean_reward p h f x)) as spread.
  rewrite (lam_is_mean p); unfold covariance in spread; lra.
Qed.

Theorem r_bounded_holds : r_bounded_claim.
Proof. standing; intros; apply abs_le, (best_reward_bounded p); auto using h_of_advises. Qed.
Theorem r0_bounded_holds : r0_bounded_claim.
Proof. standing; intros; apply (best_reward_bounded p); auto using model_advises. Qed.
Theorem r_h_bounded_holds : r_h_bounded_claim.
Proof. standing; intros; apply (best_reward_bounded p); assumption. Qed.
Theorem fit_bounded_holds : fit_bounded_claim.
Proof.
  standing; intros x input; eapply Rle_trans;
    [| apply (theta_h_below p O x (model_advises p) input)].
  eapply Rle_trans; [| apply (mean_reward_square p), input].
  unfold fit_covariance, covariance, gamma, r_f; lra.
Qed.
Theorem theta_h_bounded_holds : theta_h_bounded_claim.
Proof. standing; intros; apply (theta_h_below p); assumption. Qed.
Theorem theta_bounded_holds : theta_bounded_claim.
Proof. standing; intros _ x; apply (theta_h_below p), h_of_advises. Qed.

(** ** Only a miss moves the reward *)

Theorem mean_on_miss_holds : mean_on_miss_claim.
Proof.
  standing; intros x input.
  replace (gamma p x - _) with (fitted p (fun f => r_f p f x - r0 p x + r0 p x * ind (misses p f))).
  - eapply Rle_trans; [apply (E_abs (fitted p)) |].
    rewrite Rmult_comm; unfold p_miss, chance; rewrite <- (E_scale (fitted p)).
    apply (E_le_surely _ _ _ _ (surely_fitted p)); intros f member.
    pose proof (mean_reward_bounded p O f x (model_advises p) member input) as ?%abs_le.
    apply abs_le; unfold misses, r0, r_h, r_f; destruct (same_spec (best p) f) as [-> |]; simpl;
      lra.
  - rewrite (E_add (fitted p)), (E_sub (fitted p)), (E_const (fitted p)), (E_scale (fitted p)).
    unfold gamma, p_miss, chance, misses; ring.
Qed.

Theorem square_on_miss_holds : square_on_miss_claim.
Proof.
  standing; intros x input; rewrite (error_square p).
  unfold a_proof, p_miss, chance; rewrite <- (E_scale (fitted p)).
  apply (E_le_surely _ _ _ _ (surely_fitted p)); intros f member.
  eapply Rle_trans; [apply pow_maj_Rabs, (change_on_miss p (fun f => r_f p f x) (R_max p)) |].
  1, 2: apply (mean_reward_bounded p); auto using model_advises; apply (best_spec p).
  unfold misses; destruct same; simpl; lra.
Qed.

(** Cauchy–Schwarz, for the indicator of a miss and the error. *)
Theorem bias_on_miss_holds : bias_on_miss_claim.
Proof.
  standing; intros x _; rewrite (error_square p).
  pose proof (cauchy_schwarz (fitted p) (fun f => ind (misses p f)) (fun f => r_f p f x - r0 p x))
    as bound; cbv beta in bound.
  rewrite (E_ext (fitted p) _ (fun f => r_f p f x - r0 p x)),
    (E_ext (fitted p) (fun f => ind _ * ind _) (fun f => ind (misses p f))),
    (E_ext (fitted p) (fun f => (_ - _) * _) (fun f => (r_f p f x - r0 p x) ^ 2)),
    (E_sub (fitted p)), (E_const (fitted p)) in bound; [exact bound | ..];
    intro f; unfold misses, r0, r_h, r_f; destruct (same_spec (best p) f); subst; simpl; ring.
Qed.

Theorem least_a_nonneg_holds : least_a_nonneg_claim.
Proof. standing; apply (a_tight_nonneg p). Qed.
Theorem least_a_term_holds : least_a_term_claim.
Proof.
  standing; intro x; rewrite (a_tight_by_input p).
  apply (input_term_le p (fun x => fit_covariance p x x + (gamma p x - r0 p x) ^ 2)); intros z _.
  rewrite (error_square p); apply (E_nonneg (fitted p)); intro; apply pow2_ge_0.
Qed.

(** ** M is the covariance of the gains of one cycle *)

Section Limit.
Context (p : problem) {ok : valid p} (holds : hypothesis_H1 p) (signs : sign_condition p).
Variable w : nat -> R.
Let weighted_gain o := sum (inputs p) (fun x => w x * gain p x (h_of p x) o).

Lemma M_has_value : forall x, In x (inputs p) -> forall z, In z (inputs p) -> M_exists p x z.
Proof. intros; apply (M_value p holds signs); assumption. Qed.

Lemma M_is x z : In x (inputs p) -> In z (inputs p) ->
  M p x z = covariance (cycle_with p []) (gain p x (h_of p x)) (gain p z (h_of p z)).
Proof. intros; apply (M_value p holds signs); assumption. Qed.

Lemma M_form_is : sum (inputs p) (fun x => sum (inputs p) (fun z => w x * M p x z * w z))
  = covariance (cycle_with p []) weighted_gain weighted_gain.
Proof.
  etransitivity; [| apply (form_is_variance (cycle_with p []) _ w (fun x => gain p x (h_of p x)))].
  do 2 (apply sum_ext; intros); rewrite M_is by assumption; reflexivity.
Qed.

Lemma weighted_gain_mean : cycle_with p [] weighted_gain = input_law p (fun x => w x * lam p x).
Proof.
  unfold weighted_gain; rewrite (E_sum (cycle_with p []) (inputs p)); apply sum_ext; intros.
  rewrite (E_scale (cycle_with p [])), (mean_gain p), lam_is by assumption; ring.
Qed.

(** Given the fit, it is an average over the V points, and so has no larger a mean square than
    one point has. A point earns at its own input alone. *)
Lemma weighted_gain_square : cycle_with p [] (fun o => weighted_gain o * weighted_gain o)
  <= input_law p (fun x => w x ^ 2 * theta p x).
Proof.
  pose (earning f seen := sum (inputs p) (fun x => w x * earned p x (h_of p x) f seen)).
  rewrite (E_ext (cycle_with p []) _
    (fun o => (sum (validation o) (earning (fit o)) / INR (V p)) ^ 2)).
  - rewrite (cycle_by_fit p (fun f v => (sum v (earning f) / INR (V p)) ^ 2)).
    eapply Rle_trans; [apply (E_le (fitted p)); intro; apply (square_of_average (point p)), ok |].
    rewrite (E_ext (fitted p) _ _ (fun f => point_by_input p _)); unfold input_law.
    rewrite (E_sum (fitted p) (inputs p)); apply sum_le; intros x input;
      pose proof (law_given p x input).
    right; rewrite <- Rmult_assoc; apply (E_scaled (fitted p)); intro f.
    rewrite Rmult_assoc; f_equal; apply (E_scaled (given p x)); intro y.
    unfold earning, earned; cbn [fst snd]; rewrite (sum_single _ _ x (seq_NoDup _ _) input).
    + rewrite Nat.eqb_refl; simpl; ring.
    + intros z _ ->%not_eq_sym%Nat.eqb_neq; simpl; ring.
  - intro o;
      enough (weighted_gain o = sum (validation o) (earning (fit o)) / INR (V p)) as -> by ring.
    unfold earning, Rdiv; rewrite sum_swap, Rmult_comm, <- sum_scale; apply sum_ext; intros.
    rewrite sum_scale; unfold gain, Rdiv; change (fun a => ?g a) with g; ring.
Qed.
End Limit.

Theorem M_symmetric_holds : M_symmetric_claim.
Proof.
  standing; intros signs x ? z ?; repeat apply conj; try (apply (M_has_value p); assumption).
  rewrite !(M_is p) by assumption; apply (covariance_comm (cycle_with p [])).
Qed.
Theorem M_diagonal_holds : M_diagonal_claim.
Proof.
  standing; intros signs x ?; split; [apply (M_has_value p); assumption |].
  rewrite (M_is p) by assumption; apply (variance_nonneg (cycle_with p [])).
Qed.
Theorem M_off_diagonal_holds : M_off_diagonal_claim.
Proof.
  standing; intros signs x ? z ?; repeat apply conj; try (apply (M_has_value p); assumption).
  rewrite !(M_is p) by assumption; apply (covariance_squared_le (cycle_with p [])).
Qed.
Theorem M_form_holds : M_form_claim.
Proof.
  standing; intros signs w; split; [apply (M_has_value p); assumption |]; unfold weight.
  rewrite (M_form_is p holds signs w); apply (variance_nonneg (cycle_with p [])).
Qed.
Theorem M_form_at_most_holds : M_form_at_most_claim.
Proof.
  standing; intros signs w; split; [apply (M_has_value p); assumption |]; unfold weight.
  rewrite (M_form_is p holds signs w); unfold covariance; rewrite (weighted_gain_mean p w).
  pose proof (weighted_gain_square p w) as bound; unfold input_law in *; cbv beta in bound; lra.
Qed.

(** The same bound, with all the weight on x. *)
Theorem M_diagonal_at_most_holds : M_diagonal_at_most_claim.
Proof.
  intros p ok ? ? holds signs x input; split; [apply (M_has_value p); assumption |].
  destruct (M_form_at_most_holds p) with (w := fun z => ind (z =? x)%nat) as [_ bound];
    try assumption.
  assert (only_x : forall f, (forall z, (z =? x)%nat = false -> f z = 0) -> sum (inputs p) f = f x).
  { intros f zero; apply (sum_single _ _ _ (seq_NoDup _ _) input); intros z _ ?%Nat.eqb_neq; auto. }
  unfold weight in bound; rewrite !only_x, Nat.eqb_refl in bound.
  - pose proof (pow2_ge_0 (pi p x * lam p x)); simpl ind in bound; lra.
  - intros z ->; simpl; ring.
  - intros z ->; simpl; ring.
  - intros z ->; simpl; ring.
  - intros z ->; apply sum_zero; intros; simpl; ring.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
