(** Fact 6: Azuma's inequality with its right constant, and the printed forms refuted. *)
Require Import RRLA.Claims.Lecture_fact_6.
Require Import RRLA.Library.Martingales.Trees.

Theorem larger_constant_holds : larger_constant_claim.
Proof.
  intros p ok fair b ? eps ? ?; split; [nra |].
  replace (_ / (2 * b ^ 2)) with (- 2 * INR (m p) * eps ^ 2 / (2 * b) ^ 2) by (field; lra).
  apply (rise_tail p); [intros i past early listed | lra ..].
  destruct (steps_within_twice_c p fair i past early listed) as (centred & low & inside).
  split; [exact centred | exists low; apply (surely_weaken _ _ _ inside)].
  pose proof (Rinv_0_lt_compat _ (INR_pos _ (proj1 ok))); intros; unfold Rdiv in *; nra.
Qed.

Theorem general_bound_holds : general_bound_claim.
Proof. intros p ok fair eps ? ?; apply larger_constant_holds; assumption || lra. Qed.

Theorem first_bound_holds : first_bound_claim.
Proof. intros p ok is_it; apply general_bound_holds, doob_is_martingale; assumption. Qed.

Theorem upper_tail_holds : upper_tail_claim.
Proof.
  intros p ok fair%(doob_is_martingale p) eps ? ?; split; [nra |].
  apply (rise_tail p); [apply steps_within_range | ..]; assumption.
Qed.

Theorem confidence_holds : confidence_claim.
Proof.
  intros p ok fair%(doob_is_martingale p) delta ? eps _ _ _ _ _ margin; pose proof (c_nonneg p).
  apply Rle_ge,
    (Rle_trans _ _ _ (azuma_confidence (variables p) (W_step p) (2 * c p) (m p) delta (2 * eps)
    (proj1 ok) ltac:(lra) ltac:(lra) (steps_within_twice_c p fair) ltac:(lra))).
  right; apply (E_ext (mean p)); intro; unfold W_step; rewrite accumulated_steps; reflexivity.
Qed.

(** ** The witness: one fair step of +1 or -1 *)

Notation step := first_bound_witness.

Lemma step_valid : valid_tree step.
Proof.
  split; [constructor | intros [| v past]; simpl].
  - split; [intros u [<- | [<- | []]] |]; lra.
  - split; [intros u [<- | []] |]; lra.
Qed.
Lemma step_is_doob : is_doob step.
Proof. intros ? [<- | []]; evaluate; simpl; lra. Qed.
Lemma step_c : c step = 1.
Proof. evaluate; unfold Rmax, Rabs; repeat destruct Rcase_abs; destruct Rle_dec; lra. Qed.
Lemma step_range : c_range step > 0.
Proof. evaluate; unfold Rmax; repeat destruct Rle_dec; lra. Qed.

(** Each event of Fact 6 has chance 1/2. *)
Lemma step_halves eps : -1 < eps < 1 ->
  rises_less step eps = 1 / 2 /\ rises_more step eps = 1 / 2 /\ within step eps = 1 / 2.
Proof. intro; repeat apply conj; evaluate; decide_tests; simpl; lra. Qed.

Lemma printed_bound_small : exp (- 2 * INR (m step) * (3 / 4) ^ 2 / c step ^ 2) < 1 / 2.
Proof.
  rewrite step_c; replace (_ / 1 ^ 2) with (- (9 / 8)) by (simpl; field).
  pose proof (exp_neg_le (9 / 8)); lra.
Qed.

Theorem first_bound_refuted : first_bound_refutation.
Proof.
  refine (conj step_valid (conj step_is_doob _)); intro printed.
  pose proof step_c; pose proof printed_bound_small.
  destruct (printed (3 / 4)), (step_halves (3 / 4)); lra.
Qed.

Theorem upper_tail_refuted : upper_tail_refutation.
Proof.
  refine (conj step_valid (conj step_is_doob _)); change upper_tail_witness with step;
    intro printed.
  pose proof step_range; pose proof printed_bound_small.
  destruct (printed (3 / 4)), (step_halves (3 / 4)); lra.
Qed.

(** With δ = 2/5 the printed margin is below 9/10, since log(5/2) ≤ 3/2. *)
Theorem confidence_refuted : confidence_refutation.
Proof.
  refine (conj step_valid (conj step_is_doob _)); change confidence_witness with step;
    intro printed.
  specialize (printed (2 / 5) ltac:(lra) (9 / 10)); rewrite step_c in printed.
  change (INR (m step)) with 1 in printed; replace (1 / (2 / 5)) with (5 / 2) in printed by field.
  pose proof (exp_tangent (ln (5 / 2))) as log; rewrite exp_ln in log by lra.
  assert (0 < ln (5 / 2)) by (rewrite <- ln_1; apply ln_increasing; lra).
  assert (sqrt (ln (5 / 2) / (2 * 1)) <= 9 / 10).
  { rewrite <- (sqrt_square (9 / 10)) by lra; apply sqrt_le_1_alt; lra. }
  destruct (step_halves (9 / 10)); lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. split; exists step; auto using step_valid, step_is_doob, doob_is_martingale. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  pose proof step_c; pose proof step_range.
  red; repeat apply conj; exists step; (split; [exact step_valid |]).
  all: split; [auto using step_valid, step_is_doob, doob_is_martingale |]; try lra.
  - exists 1; split; [lra |]; exists 0.
    replace (1 / 1) with 1 by lra; rewrite ln_1; change (INR (m step)) with 1.
    replace (0 / (2 * 1)) with 0 by lra; rewrite sqrt_0; lra.
  - exists 1; lra.
Qed.
