(** (8): the signs of the drifts and of a(x). The event A is in Measure/Equation_8.v. *)
Require Import RRLA.Claims.Equation_8.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Credits.AlmostSureLimits RRLA.Library.Training.Consistency.

Theorem others_lose_holds : others_lose_claim.
Proof.
  intros p ok _ _ one_gains signs x input h advises.
  destruct (is_right_spec p h x) as [[_ ->] | [? _]]; [lra | left; apply lam_signs; assumption].
Qed.

(** At the first input of the witness the model gains and starts ahead, though it is not h(x). *)
Lemma witness_facts : let p := others_lose_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\
  no_ties p /\ is_right p 0 0 = 0 /\ 0 < gamma p 0 /\ 0 < lam_h p 1 0 /\
  c0 p 0 1 < c0 p 0 0 - 1 / 2.
Proof. on_fractions others_lose_witness; meets_all; repeat apply conj; compare. Qed.

Theorem others_lose_refuted : others_lose_refutation.
Proof.
  destruct witness_facts as (? & ? & ? & ? & ? & ? & wrong & gains & _).
  hnf; repeat (split; [assumption |]); intro printed.
  exact (Rlt_not_le _ _ gains (printed O (or_introl eq_refl) O (model_advises _) wrong)).
Qed.

Theorem negative_constant_holds : negative_constant_claim.
Proof.
  intros p ok signs _ one_gains x input; split; [apply advisors_nonempty | unfold best_wrong_r].
  edestruct (maximum_attained (advisors p)) as (h & advises & ->); [apply advisors_nonempty |].
  destruct (is_right_spec p h x) as [[_ ->] | [wrong ->]].
  - pose proof (R_max_pos p signs).
    pose proof (mean_reward_bounded p h _ x advises (proj1 (best_spec p)) input) as ?%abs_le;
      unfold r_h; lra.
  - apply (H1_signs p x one_gains input) in wrong; [lra | assumption].
Qed.

Theorem remaining_bound_holds : remaining_bound_claim.
Proof.
  intros p ok _ _ _ x input h advises n ?%INR_pos wrong; repeat apply conj;
    [lra | apply advisors_nonempty |].
  repeat apply Rmult_le_compat_r.
  - left; apply Rinv_0_lt_compat; assumption.
  - apply (E_nonneg (after (rrla p) n)); intro; apply turns_range.
  - left; apply ok, input.
  - eapply Rle_trans; [| apply maximum_ge, advises]; cbv beta; rewrite wrong; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
