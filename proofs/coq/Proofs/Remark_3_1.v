(** Remark 3.1: the shift leaves f** as it is, so it moves each r_h(x₀) by C. *)
Require Import RRLA.Claims.Remark_3_1.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Definitions.Preliminaries.
Require Import RRLA.Library.Training.ModifiedRewards RRLA.Library.Witnesses.Examples.

Section Valid.
Context (p : problem) {ok : valid p}.

Lemma r_mod_is alpha h x z : In z (inputs p) ->
  r_mod p alpha h x z = r_h p h z + shift p alpha x * delta p x z.
Proof. exact (r_h_with_offsets p (fun z _ => shift p alpha x * delta p x z) h z). Qed.

Lemma r_mod_there alpha h x : In x (inputs p) ->
  r_mod p alpha h x x = r_h p h x - r p x + alpha * lead_over_next p x.
Proof.
  intro; rewrite r_mod_is by assumption; unfold shift, delta; rewrite Nat.eqb_refl; simpl; ring.
Qed.
End Valid.

Lemma lead_positive p x : one_best p x <> 0 -> 0 < lead_over_next p x.
Proof.
  unfold one_best, lead_over_next; destruct forallb eqn:behind; [intros _ | simpl; lra].
  rewrite forallb_forall in behind.
  destruct (other_advisors p x) as [| g others]; [lra |].
  destruct (maximum_attained (g :: others) (fun h => r_h p h x)) as (h & next%behind & ->);
    [discriminate |].
  apply negb_true_iff, Rleb_false in next; lra.
Qed.

Lemma lead_at_most p x h : In h (advisors p) -> h <> h_of p x ->
  lead_over_next p x <= r p x - r_h p h x.
Proof.
  intros advises differs%Nat.eqb_neq; unfold lead_over_next.
  assert (other : In h (other_advisors p x)) by (apply filter_In; rewrite differs; auto).
  pose proof (maximum_ge _ (fun h => r_h p h x) h other).
  destruct (other_advisors p x); [contradiction | lra].
Qed.

Theorem only_there_holds : only_there_claim.
Proof. intros p ok _ _ _ x _ z input h _ alpha _ _; apply (r_mod_is p), input. Qed.

Theorem best_gains_holds : best_gains_claim.
Proof.
  intros p ok _ _ _ x input alpha ? alone; split; [apply advisors_nonempty |].
  eapply Rlt_le_trans; [| apply maximum_ge, (h_of_advises p x)]; cbv beta.
  rewrite (r_mod_there p) by assumption; pose proof (lead_positive p x ltac:(lra)); unfold r; nra.
Qed.

Theorem others_lose_holds : others_lose_claim.
Proof.
  intros p ok _ _ _ x input h advises alpha ? some behind; rewrite (r_mod_there p) by assumption.
  assert (0 < lead_over_next p x) by (apply lead_positive; intro none; rewrite none in behind; lra).
  enough (lead_over_next p x <= r p x - r_h p h x) by nra.
  apply lead_at_most; [assumption | intros ->].
  destruct (maximum_attained _ (fun g => r_h p g x) some) as (g & member & top).
  assert (r_h p g x <= r_h p (h_of p x) x) by apply (leader_spec p (fun h => r_h p h x)), member.
  assert (0 <= one_best p x) by apply ind_range. nra.
Qed.

Theorem local_rewards_holds : local_rewards_claim.
Proof.
  intros p ok _ _ x input h advises other; set (modified := replaced p other h x).
  pose proof (valid_with_rewards p _ ok : valid modified) as modified_ok.
  pose proof (answer_is_label modified h _ x advises (proj1 (best_spec modified)) input) as label.
  unfold answers_replaced; rewrite (sum_pick _ _ _ label : sum (labels p) _ = _).
  apply sum_ext; intros y _; cbn [Reward replaced with_rewards]; rewrite !Nat.eqb_refl; reflexivity.
Qed.

(** With the rewards at the other input tripled, f** changes, and r₀(x₀) falls from 2 to −2. *)
Theorem model_rewards_refuted : model_rewards_refutation.
Proof.
  set (p := model_rewards_witness).
  assert (valid p /\ reward_signs p /\ unique_best p /\ r_h p 0 0 = 2) as (ok & ? & ? & before)
    by (unfold p; on_fractions model_rewards_witness; meets_all; compare).
  red; fold p; cbv zeta; do 3 (split; [assumption |]); intro printed.
  pose (tripled x u y h := 3 * Reward p x u y h); pose (modified := replaced p tripled O O).
  specialize (printed O (or_introl eq_refl) O (model_advises p) tripled); rewrite before in printed.
  change (mean_reward modified 0 (best modified) 0 = 2) in printed.
  destruct (@best_spec modified (valid_with_rewards p _ ok)) as [member largest].
  specialize (largest [1; 1]%nat (or_intror (or_introl eq_refl))).
  revert printed largest; destruct member as [<- | [<- | []]];
    cbv -[IZR Rplus Rmult Rdiv Rle]; lra.
Qed.

Theorem expert_rewards_holds : expert_rewards_claim.
Proof.
  intros p _ _ _ x _ [| h] _ other is_expert; [cbv in is_expert; lra |].
  apply sum_ext; intros y _; cbn [Reward replaced with_rewards]; rewrite !Nat.eqb_refl; reflexivity.
Qed.

Theorem unique_gives_H1_holds : unique_gives_H1_claim.
Proof.
  intros p ok _ _ alpha ? _ everywhere; apply (H1_with_offsets p); intros x input; unfold shift.
  pose proof (minimum_le _ (fun x => one_best p x) x input) as unique; cbv beta in unique.
  pose proof (lead_positive p x ltac:(lra)).
  split; [| intros g advises ?%(lead_at_most p x g advises)]; nra.
Qed.

Theorem H1_gives_unique_holds : H1_gives_unique_claim.
Proof.
  intros p _ _ _ holds x [gains others]%(H1_signs p x holds); unfold one_best.
  rewrite (proj2 (forallb_forall _ _)); [reflexivity |].
  intros g [advises differs%negb_true_iff%Nat.eqb_neq]%filter_In; apply Rltb_true.
  specialize (others g advises differs); lra.
Qed.

Theorem ties_broken_holds : ties_broken_claim.
Proof.
  intros p ok _ _ eps ?; apply (H1_with_offsets p); intros x _; unfold is_right.
  split; [rewrite Nat.eqb_refl | intros g advises ->%Nat.eqb_neq]; cbn [ind]; [lra |].
  assert (r_h p g x <= r p x) by apply (leader_spec p (fun h => r_h p h x)), advises; lra.
Qed.

Theorem partition_holds : partition_claim.
Proof.
  intros p _ _ _ holds x (h & advises & gains & others)%holds; unfold in_D.
  rewrite (sum_single _ _ h (seq_NoDup _ _) advises), (proj2 (Rltb_true _ _) gains);
    [reflexivity |].
  intros g member ?%(others g member); rewrite (proj2 (Rleb_true _ _)) by lra; reflexivity.
Qed.

(** Two equally likely labels. The model earns −1 in the mean, and the expert −2. *)
Definition both_lose := tabulated 1 1 keep_first [[1; 1]]%Z [[1]]%nat [[0]]%nat
  [[[[1; -3]; [-1; 1]]]; [[[1; -5]; [-5; 1]]]]%Z [[0; 0]]%Z 1.

Lemma both_lose_has_one_best : one_best both_lose 0 = 1.
Proof.
  on_fractions both_lose.
  assert (model : h_of (lift w) 0 = O) by (rewrite lift_h_of; vm_compute; reflexivity).
  unfold one_best, other_advisors, r; rewrite model.
  change (filter _ _) with [1%nat]; cbn [forallb].
  rewrite !(proj2 (Rleb_false _ _)) by compare; reflexivity.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  split; [| met_by_base]; exists both_lose; do 3 (split; [on_fractions both_lose; meets |]).
  exists O; split; [member | exact both_lose_has_one_best].
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  assert (unique : one_best both_lose 0 = 1) by exact both_lose_has_one_best.
  assert (one_best_somewhere both_lose) by (exists O; split; [member | exact unique]).
  split_conditions; exists both_lose; do 3 (split; [on_fractions both_lose; meets |]).
  - split; [assumption |]; exists O; split; [member | exact unique].
  - split; [assumption |]; exists O; split; [member |].
    rewrite unique; on_fractions both_lose; satisfy.
  - exists 1%nat; split; [member | reflexivity].
  - split; [discriminate |]; change (- - one_best both_lose 0 = 1); lra.
Qed.
