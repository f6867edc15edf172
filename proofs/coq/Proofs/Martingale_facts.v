(** What the prover of formulas assumes of a martingale, beside the claims of the statements. *)
Require Import RRLA.Claims.Martingale_facts.
Require Import RRLA.Definitions.Rises.
Require Import RRLA.Library.Martingales.Trees.

Section Martingale.
Context (p : tree) {ok : valid_tree p} (fair : is_martingale p).
Local Notation until := (after (next (variables p))).
Local Notation step := (next (variables p)).
Local Notation occurring := (surely_histories (variables p)).

Lemma rise_step past u : rise p (u :: past) = rise p past + W_step p past u.
Proof. unfold rise, W_step; ring. Qed.

Lemma rise_centred n : (n <= m p)%nat -> until n (rise p) = 0.
Proof.
  induction n as [| n IH]; intro early; [unfold rise; simpl; ring |].
  rewrite <- IH by lia; cbn [after]; apply (occurring n); intros past listed%(is_past p n _ early).
  rewrite (E_ext (step past) _ _ (rise_step past)), (E_add (step past)), (E_const (step past)).
  rewrite (fair_steps p) by assumption; ring.
Qed.

(** A step is uncorrelated with the past, so it adds its own mean square. *)
Lemma square_grows n : (n <= m p)%nat ->
  until n (fun past => rise p past ^ 2) <= INR n * (c p / INR (m p)) ^ 2.
Proof.
  induction n as [| n IH]; intro early; [unfold rise; simpl; lra |].
  apply Rle_trans with (until n (fun past => rise p past ^ 2 + (c p / INR (m p)) ^ 2)).
  2: rewrite (E_add (until n)), (E_const (until n)), S_INR; specialize (IH ltac:(lia)); lra.
  cbn [after]; apply (E_le_surely _ _ _ _ (occurring n)); intros past listed%(is_past p n _ early).
  apply Rle_trans with (step past (fun u =>
    rise p past ^ 2 + (c p / INR (m p)) ^ 2 + 2 * rise p past * W_step p past u)).
  - apply (E_le_surely _ _ _ _ (surely_next _ past)); intros u choice; rewrite rise_step.
    pose proof (pow_maj_Rabs _ _ 2 (step_at_most_c p past u listed choice)); lra.
  - rewrite (E_add (step past)), (E_const (step past)), (E_scale (step past)).
    rewrite (fair_steps p) by assumption; lra.
Qed.

(** Hoeffding's lemma bounds each step's factor, for a tilt of either sign. *)
Lemma mgf_grows s n : (n <= m p)%nat ->
  until n (fun past => exp (s * rise p past)) <= exp (INR n * (s * c p / INR (m p)) ^ 2 / 2).
Proof.
  induction n as [| n IH]; intro early; [apply exp_le; unfold rise; simpl; lra |].
  pose (factor := exp ((s * c p / INR (m p)) ^ 2 / 2)).
  apply Rle_trans with (until n (fun past => factor * exp (s * rise p past))).
  - cbn [after]; apply (E_le_surely _ _ _ _ (occurring n)); intros past occurs.
    destruct (steps_within_twice_c p fair n past early occurs) as [centred width].
    rewrite (E_scaled (step past) _ (exp (s * rise p past)) (fun u => exp (s * W_step p past u)))
      by (intro; rewrite rise_step, <- exp_plus; f_equal; ring).
    rewrite (Rmult_comm factor); apply Rmult_le_compat_l; [apply exp_nonneg |].
    eapply Rle_trans; [apply (hoeffding_lemma (step past)), width |].
    apply exp_le; rewrite centred; unfold Rdiv; lra.
  - rewrite (E_scale (until n)).
    eapply Rle_trans; [apply Rmult_le_compat_l; [apply exp_nonneg | apply IH; lia] |].
    unfold factor; rewrite <- exp_plus, S_INR; apply exp_le; lra.
Qed.

Lemma mgf_at_most s : rise_mgf p s <= exp (s ^ 2 * c p ^ 2 / (2 * INR (m p))).
Proof.
  pose proof (INR_pos _ (proj1 ok)); eapply Rle_trans; [apply mgf_grows, le_n |].
  right; f_equal; field; lra.
Qed.

(** Chernoff's bound at its best tilt, upwards or downwards. *)
Lemma tail_at_most sign s : sign ^ 2 = 1 -> 0 < s -> 0 < c p ->
  chance (mean p) (fun path => s <=? sign * rise p path)
  <= exp (- INR (m p) * s ^ 2 / (2 * c p ^ 2)).
Proof.
  intros unit ? ?; pose proof (INR_pos _ (proj1 ok)); pose (tilt := INR (m p) * s / c p ^ 2).
  eapply Rle_trans; [apply (chernoff (mean p) _ s tilt); left; apply Rdiv_lt_0_compat; nra |].
  rewrite (E_ext (mean p) _ (fun path => exp (tilt * sign * rise p path)))
    by (intro; f_equal; ring).
  eapply Rle_trans; [apply Rmult_le_compat_l; [apply exp_nonneg | apply mgf_at_most] |].
  rewrite <- exp_plus, Rpow_mult_distr, unit; right; f_equal; unfold tilt; field; lra.
Qed.
End Martingale.

Theorem c_not_negative_holds : c_not_negative_claim.
Proof. intros p ok _; apply (c_nonneg p). Qed.
Theorem some_steps_holds : some_steps_claim.
Proof. intros p ok _; apply (le_INR 1), ok. Qed.

Theorem keeps_mean_holds : keeps_mean_claim.
Proof.
  intros p ok fair; assert (centred : mean p (rise p) = 0) by apply (rise_centred p fair), le_n.
  unfold rise in centred; rewrite (E_sub (mean p)), (E_const (mean p)) in centred.
  apply Rminus_diag_uniq, centred.
Qed.
Theorem always_keeps_mean_holds : always_keeps_mean_claim.
Proof.
  intros p ok fair i ?%in_seq; unfold mean_at; rewrite (mean_earliest p i (W p)) by lia.
  pose proof (rise_centred p fair i ltac:(lia)) as centred; unfold rise in centred.
  rewrite (E_sub (after _ i)), (E_const (after _ i)) in centred; apply Rminus_diag_uniq, centred.
Qed.
Theorem square_of_end_holds : square_of_end_claim.
Proof.
  intros p ok fair; assert (centred : mean p (rise p) = 0) by apply (rise_centred p fair), le_n.
  unfold end_square, rise_square, W_start.
  rewrite (E_ext (mean p) _ (fun path => rise p path ^ 2 + W p [] ^ 2 + 2 * W p [] * rise p path))
    by (intro; unfold rise; ring).
  rewrite !(E_add (mean p)), (E_const (mean p)), (E_scale (mean p)), centred; ring.
Qed.
Theorem steps_add_up_holds : steps_add_up_claim.
Proof.
  intros p ok fair; pose proof (INR_pos _ (proj1 ok)); split; [lra |].
  eapply Rle_trans; [apply (square_grows p fair), le_n | right; field; lra].
Qed.

Theorem size_not_negative_holds : size_not_negative_claim.
Proof. intros p ok _; apply (E_nonneg (mean p)); intro; apply Rabs_pos. Qed.
Theorem size_below_spread_holds : size_below_spread_claim.
Proof.
  intros p ok _; eapply Rle_trans; [apply (square_of_mean (mean p)) |].
  apply (E_le (mean p)); intro; rewrite pow2_abs; apply Rle_refl.
Qed.

(** Compare the indicators, path by path. *)
Ltac by_paths p :=
  apply (E_le (mean p)); intro; unfold Rabs; try destruct Rcase_abs; decide_tests; simpl; lra.

Theorem up_within_holds : up_within_claim.
Proof. intros p ok _ s; by_paths p. Qed.
Theorem down_within_holds : down_within_claim.
Proof. intros p ok _ s; by_paths p. Qed.
Theorem away_within_holds : away_within_claim.
Proof. intros p ok _ s; by_paths p. Qed.
Theorem either_way_holds : either_way_claim.
Proof. intros p ok _ s; unfold up_to, down_to, chance; rewrite <- (E_add (mean p)); by_paths p. Qed.
Theorem up_at_most_1_holds : up_at_most_1_claim.
Proof. intros p ok _ s; apply (chance_range (mean p)). Qed.
Theorem down_at_most_1_holds : down_at_most_1_claim.
Proof. intros p ok _ s; apply (chance_range (mean p)). Qed.

Theorem chebyshev_holds : chebyshev_claim.
Proof.
  intros p ok _ s ?; unfold away_to, chance; rewrite <- (E_scale (mean p)).
  apply (E_le (mean p)); intro path; rewrite <- (pow2_abs (rise p path)).
  decide_tests; simpl; nra.
Qed.

Theorem mgf_bounded_holds : mgf_bounded_claim.
Proof.
  intros p ok fair s; pose proof (INR_pos _ (proj1 ok)); split; [lra | apply (mgf_at_most p fair)].
Qed.
Theorem upper_tail_holds : upper_tail_claim.
Proof.
  intros p ok fair s [? ?]%Rmin_Rgt; split; [nra |].
  eapply Rle_trans; [| apply (tail_at_most p fair 1); lra]; by_paths p.
Qed.
Theorem lower_tail_holds : lower_tail_claim.
Proof.
  intros p ok fair s [? ?]%Rmin_Rgt; split; [nra |].
  eapply Rle_trans; [| apply (tail_at_most p fair (-1)); lra]; by_paths p.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  destruct one_toss_fits as [ok is_it]; exists one_toss; auto using doob_is_martingale.
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  destruct one_toss_fits as [ok is_it].
  split; exists one_toss; do 2 (split; [auto using doob_is_martingale |]); exists 1; [| lra].
  apply Rmin_glb_lt; [lra |].
  evaluate; unfold Rmax, Rabs; repeat destruct Rcase_abs; destruct Rle_dec; lra.
Qed.
