(** With the a(T) of Lemma 3.1's own proof, T ≥ T₀ does not give γ the sign of r₀.

    The witness is the member of ResidueFamily.v with T = n + 1 = 70,000, m = 700,000, N = 10¹² m
    and α = 1/10,000. It is never listed: its sizes are known only by their values as reals. *)
Require Export RRLA.Library.Witnesses.ResidueFamily.
Require Import RRLA.Library.Witnesses.Computation.

Lemma power_between x k j low high :
  0 <= low -> low <= x ^ k <= high -> low ^ j <= x ^ (k * j) <= high ^ j.
Proof. intros; rewrite pow_mult; split; apply pow_incr; lra. Qed.

(** The chance that 70,000 points hold no b is close to e⁻⁷ = 0.000912. *)
Lemma chance_of_no_b :
  exists n, INR n = 69999 /\ 0.0009 <= (1 - 1 / 10000) ^ S n <= 0.00092.
Proof.
  set (x := 1 - 1 / 10000).
  assert (tenfold : forall j k size low high low' high',
    INR k = size /\ low <= x ^ k <= high -> 0 <= low /\ low' <= low ^ j /\ high ^ j <= high' ->
    INR (k * j) = size * INR j /\ low' <= x ^ (k * j) <= high').
  { intros j k size low high ? ? [<- range] ?; rewrite mult_INR.
    apply (power_between x k j) in range; lra. }
  assert (range : INR 1 = 1 /\ 0.9999 <= x ^ 1 <= 0.9999) by (unfold x; simpl; lra).
  apply (tenfold 10%nat _ _ _ _ 0.9990004 0.9990005) in range; [| lra].
  apply (tenfold 10%nat _ _ _ _ 0.990048 0.990050) in range; [| lra].
  apply (tenfold 10%nat _ _ _ _ 0.9048 0.9049) in range; [| lra].
  apply (tenfold 10%nat _ _ _ _ 0.3677 0.3682) in range; [| lra].
  apply (tenfold 7%nat _ _ _ _ 0.0009 0.00092) in range; [| lra].
  revert range; generalize (1 * 10 * 10 * 10 * 10 * 7)%nat; intros [| n] [size range].
  - simpl in size; lra.
  - exists n; rewrite (S_INR n) in size; simpl in size; lra.
Qed.

Lemma whole_number z : (0 < z)%Z -> exists k, (1 <= k)%nat /\ INR k = IZR z.
Proof. exists (Z.to_nat z); rewrite INR_IZR_INZ, Znat.Z2Nat.id; [split |]; (reflexivity || lia). Qed.

Theorem proof_a_counterexample : exists p,
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_proof p
  /\ no_ties p /\ input_count p = 1%nat /\ expert_count p = 1%nat /\ gamma p 0 < 0 < r0 p 0.
Proof.
  pose proof keep_first_keeps as keeps_some; unfold keeps in keeps_some.
  destruct chance_of_no_b as (n & n_is & no_b); set (alpha := 1 / 10000) in *.
  destruct (whole_number 700000 eq_refl) as (m & m_pos & m_is).
  destruct (whole_number 1000000000000 eq_refl) as (blocks & blocks_pos & blocks_is).
  assert (n_pos : (1 <= n)%nat) by (apply (INR_le 1); simpl; lra).
  assert (alpha_range : 0 <= alpha <= 1) by (unfold alpha; lra).
  assert (b_mean : mean_of_b n alpha = 11.0003) by (unfold mean_of_b, alpha; lra).
  assert (list_mean : mean_of_list n m blocks <= -139999).
  { unfold mean_of_list; rewrite mult_INR, n_is, m_is, blocks_is; lra. }
  assert (b_better : mean_of_list n m blocks < mean_of_b n alpha) by lra.
  set (p := member n m blocks alpha keep_first).
  assert (r0_is : forall t, r0 (p t) 0 = 11.0003).
  { intro; rewrite <- b_mean; apply member_r0; auto. }
  exists (p (S n)).
  split; [apply member_valid; auto |]. split; [apply member_reward_signs; auto |].
  split; [apply member_unique_best; auto |].
  split; [apply member_H1; auto; unfold alpha in *; lra |].
  split; [| split; [apply member_no_ties; auto |]].
  2: do 2 (split; [reflexivity |]); rewrite r0_is; split; [| lra].
  - (* At T = n a miss is so rare that a(n) < 121 < η². *)
    exists n; split; [simpl; lia |]. change (with_T _ n) with (p n); intros x [<- | []].
    assert (ok : valid (p n)) by (apply member_valid; auto).
    assert (rare : p_miss (p n) <= 0.001 / 690000).
    { eapply Rle_trans; [apply miss_is_rare_at_n; auto |].
      rewrite mult_INR, n_is, m_is, blocks_is; simpl in no_b; unfold alpha in *; lra. }
    assert (bounded : R_max (p n) <= 2 * INR n + 2 + 1) by (apply member_R_max; auto).
    assert (0 <= p_miss (p n)) by (apply chance_range; exact _); pose proof (R_max_nonneg (p n)).
    assert (small : a_proof (p n) <= 280002 ^ 2 * (0.001 / 690000)).
    { apply Rmult_le_compat; auto using pow2_ge_0; apply pow_incr; lra. }
    replace (pi _ _) with 1 by (symmetry; apply pi_one; auto).
    change (eta (p n)) with (- - Rabs (r0 (p n) 0)); rewrite r0_is, Rabs_pos_eq by lra.
    apply Rle_lt_trans with (sqrt (11 * 11)); [apply sqrt_le_1_alt | rewrite sqrt_square]; lra.
  - (* At T = n + 1 it is common enough to outweigh r₀. *)
    assert (common : 0.0009 * 0.095 <= p_miss (p (S n))).
    { eapply Rle_trans; [| apply miss_is_common_after_n; auto]. rewrite S_INR, n_is, m_is; lra. }
    eapply Rle_lt_trans; [apply member_gamma; auto |]. fold p; nra.
Qed.
