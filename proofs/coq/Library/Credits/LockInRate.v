(** How soon the lead settles. Weigh the credits so that every step lowers their sum on average.
    The exponential of that sum then shrinks geometrically, yet it is large whenever the lead is
    in doubt. *)
Require Export RRLA.Library.Walks.CreditWalks.

(** The weighted sum, raised so that it is not negative when the lead changes hands. *)
Definition height p x (c : nat -> R) := sum (advisors p) (fun h =>
  Rmax 0 (tilt p h x) * pack_width p x + tilt p h x * (c h - first_top p x)).

(** The same where h(x) alone rises, raised so that it is not negative while another leads. *)
Definition deficit p x (c : nat -> R) :=
  sum (advisors p) (fun h => c h - c (h_of p x)) + (INR (expert_count p) - 1) * pack_width p x.

(** The K of the lock-in bound, written as the claims write it. *)
Definition handicap p t x :=
  exp (t * (sum (advisors p) (fun h => c0 p x h - sum (advisors p)
    (fun g => is_right p g x * c0 p x g))
            + (INR (expert_count p) - 1) * pack_width p x)).

Lemma right_advisor p h x : is_right p h x > 0 -> h = h_of p x.
Proof. unfold is_right; destruct (Nat.eqb_spec h (h_of p x)); simpl; [auto | lra]. Qed.

Section Settling.
Context (p : problem) {ok : valid p} (x : nat) (t : R) (positive : 0 < t).
Notation cycle_law := (cycle_with p []).
Notation rate := (settling_rate p t x).

Lemma mgf_within_rate h : In h (advisors p) -> step_mgf p (t * tilt p h x) h x <= rate.
Proof. apply (maximum_ge _ (fun h => step_mgf p (t * tilt p h x) h x)). Qed.
Lemma rate_nonneg : 0 <= rate.
Proof. eapply Rle_trans; [apply (mgf_nonneg p) | apply mgf_within_rate, model_advises]. Qed.

Lemma tilted_step (F : (nat -> R) -> R) c :
  (forall o, F (moved p x c o) = F c + tilt p (leader p c) x * gain p x (leader p c) o) ->
  cycle_law (fun o => exp (t * F (moved p x c o))) <= rate * exp (t * F c).
Proof.
  intro step; rewrite (E_scaled cycle_law _ (exp (t * F c))
    (fun o => exp (t * tilt p (leader p c) x * gain p x (leader p c) o)))
    by (intro; rewrite step, <- exp_plus; f_equal; ring).
  rewrite Rmult_comm; apply Rmult_le_compat_r; [apply exp_nonneg |].
  apply mgf_within_rate, leader_advises.
Qed.

(** ** Any number of rising walks *)

Lemma height_difference c c' : height p x c' = height p x c
  + (sum (advisors p) (fun h => tilt p h x * c' h) - sum (advisors p) (fun h => tilt p h x * c h)).
Proof. unfold height; rewrite <- sum_sub, <- sum_add; apply sum_ext; intros; ring. Qed.

Lemma height_shrinks c :
  cycle_law (fun o => exp (t * height p x (moved p x c o))) <= rate * exp (t * height p x c).
Proof. apply (tilted_step (height p x)); intro; rewrite (height_difference c), sum_moved; ring. Qed.

Lemma shrinks_further n c : cycle_law (fun o => rate ^ n * exp (t * height p x (moved p x c o)))
  <= rate ^ S n * exp (t * height p x c).
Proof.
  rewrite (E_scale cycle_law); pose proof (height_shrinks c); pose proof (pow_le _ n rate_nonneg).
  simpl; nra.
Qed.

Lemma tilt_cases h :
  0 < lam_h p h x /\ tilt p h x = - INR (expert_count p) \/ lam_h p h x <= 0 /\ tilt p h x = 1.
Proof. unfold tilt; destruct (Rleb_spec (lam_h p h x) 0); simpl; auto. Qed.

(** By Hoeffding's lemma, a small t makes κ < 1, whatever the signs of the drifts. *)
Lemma rate_below_1 : In x (inputs p) -> 0 < INR (expert_count p) ->
  (forall h, In h (advisors p) ->
     t * INR (expert_count p) * step_range p h x ^ 2 < 8 * Rabs (drift p x h)) -> rate < 1.
Proof.
  intros input experts small; unfold settling_rate.
  edestruct (maximum_attained (advisors p)) as (h & room%small & ->); [apply advisors_nonempty |].
  assert (1 <= INR (expert_count p)) by (apply (le_INR 1), INR_lt; assumption).
  pose proof (pi_pos p ok x input); apply (against_drift p x input).
  pose proof (pow2_ge_0 (step_range p h x)); set (square := step_range p h x ^ 2) in *.
  destruct (tilt_cases h) as [[? ->] | [? ->]].
  - rewrite Rabs_pos_eq in room by (apply Rmult_le_pos; lra).
    apply (Rmult_lt_compat_l (t * INR (expert_count p))) in room;
      [lra | apply Rmult_lt_0_compat; assumption].
  - rewrite Rabs_left1 in room by (clear room; unfold drift; nra).
    assert (t * square * 1 <= t * square * INR (expert_count p))
      by (apply Rmult_le_compat_l; [apply Rmult_le_pos |]; lra).
    assert (against : 8 * drift p x h + t * square < 0) by lra.
    apply (Rmult_lt_compat_l t) in against; lra.
Qed.

Section SomeRise.
Context (rises : exists g, In g (advisors p) /\ 0 < lam_h p g x).

Lemma tilts_balance : sum (advisors p) (fun h => tilt p h x) <= 0.
Proof.
  destruct rises as (g & advises & ?); pose proof (pos_INR (expert_count p)).
  apply Rle_trans with (sum (advisors p)
    (fun h => 1 - ind (h =? g)%nat * (INR (expert_count p) + 1))).
  - apply sum_le; intros h _; pose proof (tilt_cases h).
    destruct (Nat.eqb_spec h g) as [-> |]; simpl; lra.
  - rewrite sum_sub, sum_over_advisors, (sum_at p g (fun _ => _) advises); lra.
Qed.

Lemma height_nonneg c top : top <= first_top p x ->
  (forall h, In h (advisors p) -> c h <= top
    /\ (lam_h p h x <= 0 -> top <= c h + pack_width p x)) ->
  0 <= height p x c.
Proof.
  intros low close; pose proof tilts_balance; pose proof (pos_INR (expert_count p)).
  apply Rle_trans with (sum (advisors p) (fun h => (top - first_top p x) * tilt p h x)).
  { rewrite sum_scale; nra. }
  apply sum_le; intros h []%close; destruct (tilt_cases h) as [[? ->] | [? ->]].
  - rewrite Rmax_left; nra.
  - rewrite Rmax_right; lra.
Qed.

Lemma high_at_change c o : packed p x (first_top p x) c -> is_cycle p o ->
  leader p (moved p x c o) <> leader p c -> 1 <= exp (t * height p x (moved p x c o)).
Proof.
  intros pack real changes; apply exp_ge_1, Rmult_le_pos; [lra |].
  destruct (still_trails p x _ c o _ pack real (leader_advises p _) changes) as [low near].
  apply (height_nonneg _ _ low); intros h advises; split; [apply leader_beats |]; auto.
Qed.

Theorem lead_settles n N : rate <= 1 ->
  failure (rrla p) (same_leader p x) (S n) N <= rate ^ n * exp (t * height p x (c0 p x)).
Proof.
  intro shrinks; pose proof rate_nonneg.
  eapply Rle_trans; [apply (failure_later (rrla p) _ n); lia |]. rewrite Rmult_comm.
  apply (ville_geometric (rrla p) (rrla_cycles p) _
    (fun past => exp (t * height p x (credit p past x))));
    [lra | intro; apply exp_nonneg | intros; apply height_shrinks |].
  intros past [| o earlier real possible] changes%Nat.eqb_neq; [easy |].
  apply high_at_change; auto using packed_below_top.
Qed.
End SomeRise.

(** ** One rising walk *)
Context (holds : hypothesis_H1 p) (signs : sign_condition p) (input : In x (inputs p)).

Lemma right_rises : 0 < drift p x (h_of p x).
Proof. apply Rmult_lt_0_compat; [apply ok | apply lam_signs]; assumption. Qed.

Lemma deficit_shrinks c :
  cycle_law (fun o => exp (t * deficit p x (moved p x c o))) <= rate * exp (t * deficit p x c).
Proof.
  apply (tilted_step (deficit p x)); intro o; unfold deficit; rewrite !sum_sub, !sum_over_advisors.
  pose proof (sum_moved p x c o (fun _ => 1)) as total; cbv beta in total.
  rewrite !(sum_scale _ 1), !Rmult_1_l in total.
  rewrite total; destruct (lam_signs p x holds signs input) as [gains others].
  destruct (Nat.eq_dec (leader p c) (h_of p x)) as [same | wrong].
  - rewrite <- same in *; rewrite moved_leader; destruct (tilt_cases (leader p c)) as [[_ ->] | ];
      lra.
  - specialize (others _ (leader_advises p c) wrong); rewrite moved_other by auto.
    destruct (tilt_cases (leader p c)) as [| [_ ->]]; lra.
Qed.

Lemma deficit_nonneg ceiling c :
  packed p x ceiling c -> h_of p x <> leader p c -> 0 <= deficit p x c.
Proof.
  intros pack waits; destruct (pack _ (h_of_advises p x) waits) as [_ near].
  destruct (leader_beats p c _ (h_of_advises p x)) as [behind _].
  (* Each term is at least −B, and those of h(x) and of the leader are not negative. *)
  assert (terms : sum (advisors p) (fun h => ind (h =? h_of p x)%nat * pack_width p x
    + ind (h =? leader p c)%nat * pack_width p x - pack_width p x)
    <= sum (advisors p) (fun h => c h - c (h_of p x))).
  { apply sum_le; intros h ?%near.
    destruct (Nat.eqb_spec h (h_of p x)), (Nat.eqb_spec h (leader p c)); try congruence;
      subst; simpl; lra. }
  rewrite sum_sub, sum_add, !(sum_at p _ (fun _ => _)), sum_over_advisors in terms
    by auto using h_of_advises, leader_advises.
  unfold deficit; lra.
Qed.

Theorem wrong_leader_rare n N : rate <= 1 ->
  failure (rrla p) (leads p x (h_of p x)) n N <= handicap p t x * rate ^ n.
Proof.
  intro; pose proof rate_nonneg; unfold handicap, is_right.
  rewrite (sum_at p _ (fun g => c0 p x g) (h_of_advises p x)).
  apply (ville_geometric (rrla p) (rrla_cycles p) _
    (fun past => exp (t * deficit p x (credit p past x))));
    [lra | intro; apply exp_nonneg | intros; apply deficit_shrinks |].
  intros past pack%(packed_below_top p x) wrong%Nat.eqb_neq.
  apply exp_ge_1, Rmult_le_pos; [lra | exact (deficit_nonneg _ _ pack wrong)].
Qed.
End Settling.
