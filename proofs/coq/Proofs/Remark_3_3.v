(** Remark 3.3 holds with an a(T) that never rises, and fails with the least a(T) and with that of
    Lemma 3.1's proof. *)
Require Import RRLA.Claims.Remark_3_3.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Training.SignCondition RRLA.Library.Witnesses.ThresholdCounterexample
  RRLA.Library.Witnesses.Examples.

Lemma same_signs p : hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  r_h p h x <> 0 /\ lam_h p h x / r_h p h x > 0.
Proof.
  intros holds signs x input h advises; pose proof (r_h_nonzero p h x holds input advises).
  split; [assumption |]. apply same_sign_ratio.
  destruct h; [apply signs, input | simpl; nra].
Qed.

Theorem signs_holds : signs_claim.
Proof. intros p ? _ _ ? ?; apply same_signs, non_increasing_gives_signs; assumption. Qed.

Theorem signs_refuted : signs_refutation.
Proof.
  unfold signs_refutation; on_fractions signs_witness; meets_all.
  intro printed; destruct (printed O ltac:(member) O ltac:(member)) as [_ positive].
  revert positive; change (~ lam_h (lift w) 0 0 / r_h (lift w) 0 0 > 0); compare.
Qed.

Theorem explicit_signs_holds : explicit_signs_claim.
Proof. intros p ? _ _ ? ?; apply same_signs, hoeffding_gives_signs; assumption. Qed.

Theorem explicit_signs_refuted : explicit_signs_refutation.
Proof.
  destruct proof_a_counterexample as (p & ? & ? & ? & ? & ? & ? & one_input & _ & loses & gains).
  exists p; repeat apply conj; try assumption; intro printed.
  destruct (printed O ltac:(apply in_seq; lia) O (model_advises p)) as [_ positive].
  change (gamma p 0 / r0 p 0 > 0) in positive; apply Rinv_0_lt_compat in gains; nra.
Qed.

Theorem experts_holds : experts_claim.
Proof. intros p _ _ _ _ x _ [| h] _ expert; [cbn in expert; lra | reflexivity]. Qed.

Theorem signs_in_the_end_holds : signs_in_the_end_claim.
Proof.
  intros p ok _ unique holds x input h advises; pose proof (r_h_nonzero p h x holds input advises).
  destruct (converges_to (fun t => lam_h (with_T p t) h x) (r_h p h x)) as [settles limit].
  { destruct h; [apply gamma_tends_to_r0; assumption | apply (tends_const (r_h p (S h) x))]. }
  unfold lam_for_large_T; rewrite limit; repeat apply conj; try assumption.
  apply same_sign_ratio; nra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  destruct base_meets as (ok & ? & unique & holds & _).
  destruct (hoeffding_T0_exists base ok unique holds)
    as (t & sized%(valid_with_T base t ok) & past).
  pose proof (hoeffding_is_non_increasing _ sized past).
  split; exists (with_T base t); repeat apply conj; assumption.
Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
