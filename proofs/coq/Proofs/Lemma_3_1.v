(** Lemma 3.1: the fitted predictor approaches f**. *)
Require Import RRLA.Claims.Lemma_3_1.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Definitions.Fit.
Require Import RRLA.Library.Training.Consistency RRLA.Library.Martingales.StrongLaw
  RRLA.Library.Witnesses.Examples.

Section Valid.
Context (p : problem) {ok : valid p}.

Lemma hoeffding_sum_defined : reward_signs p -> forall f, In f (class p) -> 8 * R_max p ^ 2 <> 0.
Proof. intros ?%(R_max_pos p) _ _; nra. Qed.

Lemma p_miss_vanishes : unique_best p -> Un_cv (by_size p_miss p) 0.
Proof.
  intro unique; apply tends_within with (first := 1%nat) (2 := miss_bound_vanishes p unique).
  intros t sized%(valid_with_T p t ok); rewrite Rminus_0_r, Rabs_pos_eq.
  - apply (p_miss_at_most (with_T p t)).
  - apply (chance_range (fitted (with_T p t))).
Qed.

(** The mean of a bounded function of the fit is near its value at f**. *)
Lemma mean_near_best value c t :
  (1 <= t)%nat -> (forall f, In f (class p) -> Rabs (value f) <= c) ->
  Rabs (fitted (with_T p t) value - value (best p)) <= 2 * c * p_miss (with_T p t).
Proof.
  intros sized%(valid_with_T p t ok) bounded; set (at_t := with_T p t) in *.
  rewrite <- (E_const (fitted at_t) (value (best p))), <- (E_sub (fitted at_t)).
  eapply Rle_trans; [apply (E_abs (fitted at_t)) |].
  unfold p_miss, chance; rewrite <- (E_scale (fitted at_t)).
  apply (E_le_surely _ _ _ _ (surely_fitted at_t)); intros f member.
  apply (change_on_miss p); apply bounded; [exact member | apply (best_spec p)].
Qed.
End Valid.

Theorem gamma_as_printed_holds : gamma_as_printed_claim.
Proof.
  intros p ok _ x _; unfold q, chance.
  erewrite sum_ext by (intros; symmetry; apply (E_scale (fitted p))).
  rewrite <- (E_sum (fitted p)); apply (surely_fitted p); intros f member.
  rewrite (sum_single _ _ f (class_distinct p ok) member).
  - destruct (same_spec f f); simpl; [lra | tauto].
  - intros g _ ?; destruct (same_spec g f); simpl; [tauto | lra].
Qed.

Theorem in_law_holds : in_law_claim.
Proof.
  intros p ok unique u _; apply converges_to.
  apply tends_within with (first := 1%nat) (2 := tends_scale (2 * 1) _ (p_miss_vanishes p unique)).
  intros t ?; apply (mean_near_best p (fun f => answers p f u)); [assumption | intros f _].
  pose proof (chance_range (input_law p) (fun x => answer p 0 f x =? u)%nat : 0 <= answers p f u
    <= 1).
  apply abs_le; lra.
Qed.

Theorem misses_vanish_holds : misses_vanish_claim.
Proof. intros p ok unique; apply converges_to, p_miss_vanishes; assumption. Qed.

Theorem error_bounded_holds : error_bounded_claim.
Proof. intros p ok _; apply (a_tight_le_proof p). Qed.

Theorem bound_vanishes_holds : bound_vanishes_claim.
Proof.
  intros p ok unique; apply converges_to.
  exact (tends_scale ((2 * R_max p) ^ 2) _ (p_miss_vanishes p unique)).
Qed.

Theorem in_mean_square_holds : in_mean_square_claim.
Proof. intros p ok _; apply (gamma_in_mean_square p). Qed.

Theorem at_each_input_holds : at_each_input_claim.
Proof.
  intros p ok _ x input; pose proof (pi_pos p ok x input); repeat apply conj.
  - lra.
  - apply Rle_mult_inv_pos; [apply (a_tight_nonneg p) | assumption].
  - apply (gamma_close p); [apply Rle_refl | assumption].
Qed.

Theorem hoeffding_bounds_holds : hoeffding_bounds_claim.
Proof.
  intros p ok _ signs; split;
    [exact (hoeffding_sum_defined p signs) | apply (a_proof_le_hoeffding p)].
Qed.

Theorem hoeffding_never_rises_holds : hoeffding_never_rises_claim.
Proof.
  intros p ok _ signs t _ later%Rge_le%INR_le.
  do 2 (split; [exact (hoeffding_sum_defined p signs) |]).
  exact (a_hoeffding_never_rises p (T p) t later).
Qed.

Theorem hoeffding_vanishes_holds : hoeffding_vanishes_claim.
Proof. intros p ok unique; apply converges_to, (a_hoeffding_vanishes p unique). Qed.

Theorem miss_at_every_size_holds : miss_at_every_size_claim.
Proof.
  intros p ok _ signs t _; split;
    [exact (hoeffding_sum_defined p signs) | apply (miss_at_most p t)].
Qed.

Theorem gamma_at_every_size_holds : gamma_at_every_size_claim.
Proof.
  intros p ok _ x input t ?; apply (mean_near_best p (fun f => r_f p f x)); [assumption |].
  intros; apply (mean_reward_bounded p); auto using model_advises.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
