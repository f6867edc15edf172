(** Corollary 4.1 (ii), which Remark 4.7 repeats: the bound under (S), and a witness without it. *)
Require Export RRLA.Library.Performance.RatioBounds RRLA.Library.Witnesses.Examples.

(** The bound for a limit [ratio], where [found] says that this limit exists. *)
Definition second_bound p (found : Prop) (ratio : R) := forall a, a >= a_tight p ->
  let least := least_on_D0 p * share_of_D0 p + least_off_D0 p * (1 - share_of_D0 p) in
  found /\ 0 <= a * share_of_D0 p /\ least_on_D0_exists p /\ least_off_D0_exists p /\ least <> 0
  /\ ratio >= 1 - sqrt (a * share_of_D0 p) / least.

Section Valid.
Context (p : problem) {ok : valid p} (unique : unique_best p) (one_gains : hypothesis_H1 p).

Lemma passes_to_long_run : second_bound p (tau_exists p) (tau p) ->
  second_bound p (long_run_ratio_exists p) (long_run_ratio p).
Proof.
  intros for_tau a [found bound]%for_tau.
  destruct (tau_is_long_run p unique one_gains found) as [? ->]; split; assumption.
Qed.

Hypotheses (signs : sign_condition p) (splits : D0_splits p).

Theorem second_bound_for_tau : second_bound p (tau_exists p) (tau p).
Proof.
  intros a admissible%Rge_le; pose proof (least_mean_pos p one_gains splits) as positive.
  destruct splits as [on off], (tau_as_loss p unique one_gains signs) as [found _].
  refine (conj found (conj _ (conj on (conj off (conj _ _))))).
  - exact (under_root_nonneg p a admissible).
  - exact (Rgt_not_eq _ _ positive).
  - apply (tau_at_least p unique one_gains signs a _ admissible).
    exact (conj positive (least_mean_le p)).
Qed.

Theorem second_bound_for_long_run : second_bound p (long_run_ratio_exists p) (long_run_ratio p).
Proof. exact (passes_to_long_run second_bound_for_tau). Qed.
End Valid.

(** ** The witness *)

(** The comparison with a root, by squares. *)
Lemma below_bound ratio u d :
  0 < d -> ratio < 1 -> u < ((1 - ratio) * d) ^ 2 -> ~ ratio >= 1 - sqrt u / d.
Proof.
  intros ? ? small bound. assert (0 < (1 - ratio) * d) by nra.
  assert (root : sqrt u < (1 - ratio) * d).
  { destruct (Rle_dec u 0); [rewrite sqrt_neg_0; assumption |].
    rewrite <- (sqrt_pow2 (_ * d)) by lra; apply sqrt_lt_1_alt; lra. }
  replace (sqrt u) with (sqrt u / d * d) in root by (field; lra). nra.
Qed.

Definition expert_rewards := [[[9; -9]; [-9; 9]]; [[9; -9]; [-9; 9]]]%Z.
Definition two_inputs :=
  tabulated 3 1 keep_first [[1; 0]; [4; 2]]%Z [[1; 0]; [1; 1]; [1; 1]; [1; 1]]%nat
  [[0; 0]; [1; 1]]%nat
  [[[[5; -4]; [-4; 7]]; [[1; -17]; [-9; 4]]];
   expert_rewards; expert_rewards; expert_rewards; expert_rewards]%Z
  [[0; 0; 0; 0; 0]; [0; 0; 0; 0; 0]]%Z 1.

Lemma first_in_D0 t : filter (in_D0 (with_T two_inputs t)) (inputs two_inputs) = [O]
  /\ filter (fun x => negb (in_D0 (with_T two_inputs t) x)) (inputs two_inputs) = [1%nat].
Proof.
  change (in_D0 (with_T two_inputs t)) with (in_D0 two_inputs);
    change (inputs two_inputs) with [0; 1]%nat.
  on_fractions two_inputs; unfold in_D0; cbn [filter]; rewrite !lift_h_of; vm_compute; split;
    reflexivity.
Qed.

Lemma two_inputs_split t : D0_splits (with_T two_inputs t).
Proof.
  destruct (first_in_D0 t) as [on off].
  split; intro none;
    [discriminate (eq_trans (eq_sym none) on) | discriminate (eq_trans (eq_sym none) off)].
Qed.

Lemma refutes_second_bound (failure : Prop) : failure ->
  valid two_inputs /\ reward_signs two_inputs /\ unique_best two_inputs /\ hypothesis_H1 two_inputs
  /\ past_T0 a_tight two_inputs /\ no_ties two_inputs /\ D0_splits two_inputs /\ failure.
Proof.
  generalize (two_inputs_split 3 : D0_splits two_inputs); on_fractions two_inputs; intros.
  do 6 (split; [meets |]); split; assumption.
Qed.

Theorem fails_for_long_run :
  ~ second_bound two_inputs (long_run_ratio_exists two_inputs) (long_run_ratio two_inputs).
Proof.
  destruct (refutes_second_bound True I) as (ok & _ & unique & one_gains & _).
  intro printed; destruct (printed _ (Rge_refl _)) as (_ & _ & _ & _ & _ & bound); contradict bound.
  (* At the first input every advisor loses. At the second, only the first expert gains. *)
  pose (earned x := match x with
    | O => sum (advisors two_inputs) (fun _ => 1)
           / sum (advisors two_inputs) (fun h => 1 / lam_h two_inputs h O)
    | _ => lam_h two_inputs 1 1 end).
  destruct (long_run_by_input two_inputs unique one_gains earned) as [_ ->].
  - intros x input; generalize input; intros [<- | [<- | []]].
    + apply (all_losing_earn two_inputs); [exact input |].
      intros h advises; repeat destruct advises as [<- | advises]; [.. | contradiction];
        clear; on_fractions two_inputs; compare.
    + apply (lone_gainer_earns two_inputs); [exact input | right; left; reflexivity | ..].
      * clear; on_fractions two_inputs; compare.
      * intros h advises ?; repeat destruct advises as [<- | advises]; try contradiction;
          clear; on_fractions two_inputs; compare.
  - destruct (first_in_D0 3) as [on off].
    replace (least_on_D0 two_inputs) with (minimum [O] (r two_inputs))
      by (rewrite <- on; reflexivity).
    replace (least_off_D0 two_inputs) with (minimum [1%nat] (r two_inputs))
      by (rewrite <- off; reflexivity).
    change (input_law two_inputs earned)
      with (pi two_inputs 0 * earned 0%nat + (pi two_inputs 1 * earned 1%nat + 0)).
    unfold earned; apply below_bound; clear; on_fractions two_inputs; compare.
Qed.

Theorem fails_for_tau : ~ second_bound two_inputs (tau_exists two_inputs) (tau two_inputs).
Proof.
  destruct (refutes_second_bound True I) as (ok & _ & unique & one_gains & _).
  intro bound; exact (fails_for_long_run (passes_to_long_run two_inputs unique one_gains bound)).
Qed.

(** With T = 1, the witness meets (S). *)
Theorem second_bound_applies : exists p, valid p /\ reward_signs p /\ unique_best p
  /\ hypothesis_H1 p /\ sign_condition p /\ D0_splits p.
Proof.
  exists (with_T two_inputs 1); generalize (two_inputs_split 1); on_fractions two_inputs.
  change (with_T (lift w) 1) with (lift (QS.with_T w 1)); intro; meets_all; assumption.
Qed.
