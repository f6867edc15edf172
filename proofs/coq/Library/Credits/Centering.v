(** The credits, centred at their limits as in Theorem 3.2.

    - [selection_count_near_limit], [selection_count_mean_deviation]: E |n ν_n(h) − n 1{h = h(x)}|
      is bounded
    - [centred_product_tends]: the second moments tend to [limit_covariance] *)
Require Export RRLA.Library.Credits.Covariance RRLA.Library.Credits.AlmostSureLimits.

(** The covariance of what one cycle adds to c(x, h) and to c(z, g), once h(x) and h(z) lead. *)
Definition limit_covariance p x h z g :=
  is_right p h x * is_right p g z * covariance (cycle_with p []) (gain p x h) (gain p z g).

(** How far E c_n(x, h) is from the centre that Theorem 3.2 gives it. *)
Definition offset p x h n :=
  after (rrla p) n (fun past => credit p past x h)
  - INR n * (lam_h p h x * pi p x * is_right p h x).

Lemma centred_by_offsets p x h z g n : valid p -> (1 <= n)%nat ->
  centred_product p x h z g n
    = scaled_covariance p x h z g n + offset p x h n * offset p z g n / INR n.
Proof.
  intros ok ?%INR_pos; unfold centred_product, scaled_covariance, covariance, offset, fluctuation.
  set (a := lam_h p h x * _ * _); set (b := lam_h p g z * _ * _); pose (E := after (rrla p) n).
  rewrite (E_ext (after (rrla p) n) _
    (fun past => INR n * a * b + / INR n * (credit p past x h * credit p past z g)
                 - b * credit p past x h - a * credit p past z g)).
  - rewrite !(E_sub (after _ n)), (E_add (after _ n)), (E_const (after _ n)),
      !(E_scale (after _ n)); field; lra.
  - intro past; transitivity
      (sqrt (INR n) * sqrt (INR n) *
        ((credit p past x h / INR n - a) * (credit p past z g / INR n - b)));
      [ring | rewrite sqrt_sqrt by lra; field; lra].
Qed.

Section LockIn.
Context (p : problem) {ok : valid p} (one_gains : hypothesis_H1 p) (signs : sign_condition p).

(** The probabilities of a wrong leader have a finite sum. *)
Lemma selection_count_near_limit x h : In x (inputs p) ->
  exists B, forall n, Rabs (turns p n x h - INR n * is_right p h x) <= B.
Proof.
  intro input; destruct (rarely_wrong p x one_gains signs input) as (c & ratio & ? & ? & rare).
  pose (total := c / (1 - ratio)); assert (0 <= total) by (apply Rle_mult_inv_pos; lra).
  assert (each : forall n, Rabs (chosen p n x h - is_right p h x)
    <= total * (1 - ratio) * ratio ^ n).
  { intro n; replace (total * _) with c by (unfold total; field; lra).
    eapply Rle_trans; [| apply rare].
    unfold chosen, chance;
      rewrite <- (E_const (after (rrla p) n) (is_right p h x)), <- (E_sub (after _ n)).
    eapply Rle_trans; [apply (E_abs (after _ n)) | apply (E_le (after _ n))]; intro past;
      apply abs_le.
    unfold is_right, leads; destruct (Nat.eqb_spec (h_of p x) (advisor p past x)) as [-> |]; simpl;
      [lra |].
    do 2 destruct Nat.eqb; simpl; lra. }
  assert (summed : forall n, Rabs (turns p n x h - INR n * is_right p h x)
    <= total * (1 - ratio ^ n)).
  { induction n as [| n IH]; [apply abs_le; unfold turns; simpl; lra |].
    specialize (each n); rewrite (turns_by_chances p), S_INR, abs_le in *; simpl pow; lra. }
  exists total; intro n; specialize (summed n); pose proof (pow_le ratio n); nra.
Qed.

(** The deviation has a constant sign, so its mean size is the size of its mean. *)
Lemma selection_count_mean_deviation x h : In x (inputs p) -> exists B, forall n,
  after (rrla p) n (fun past => Rabs (turns_taken p x h past - INR n * is_right p h x)) <= B.
Proof.
  intros (B & near)%(selection_count_near_limit x h); exists B; intro n.
  apply Rle_trans with (after (rrla p) n
    (fun past => (1 - 2 * is_right p h x) * (turns_taken p x h past - INR n * is_right p h x))).
  - apply (E_le_surely _ _ _ _ (surely_length (rrla p) n)); intros past <-.
    pose proof (turns_range p x h past).
    destruct (is_right_spec p h x) as [[_ ->] | [_ ->]]; apply abs_le; lra.
  - rewrite (E_scale (after _ n)), (E_sub (after _ n)), (E_const (after _ n)).
    specialize (near n); apply abs_le in near; unfold turns in near.
    destruct (is_right_spec p h x) as [[_ value] | [_ value]]; rewrite value in *; lra.
Qed.

Lemma offset_bounded x h : In x (inputs p) -> exists B, forall n, Rabs (offset p x h n) <= B.
Proof.
  intro input; destruct (selection_count_near_limit x h input) as (B & near).
  exists (Rabs (c0 p x h) + Rabs (drift p x h) * B); intro n; unfold offset.
  rewrite (credit_in_the_mean p x input).
  replace (_ - _) with (c0 p x h + drift p x h * (turns p n x h - INR n * is_right p h x))
    by (unfold drift; ring).
  eapply Rle_trans; [apply Rabs_triang | rewrite Rabs_mult].
  apply Rplus_le_compat_l, Rmult_le_compat_l; [apply Rabs_pos | apply near].
Qed.

Theorem centred_product_tends x h z g :
  In x (inputs p) -> In h (advisors p) -> In z (inputs p) -> In g (advisors p) ->
  Un_cv (centred_product p x h z g) (limit_covariance p x h z g).
Proof.
  intros first advises second also.
  destruct (offset_bounded x h first) as (B & one), (offset_bounded z g second) as (B' & two).
  eapply tends_like; [intros n late; apply centred_by_offsets; assumption |].
  rewrite <- Rplus_0_r; apply CV_plus; [apply scaled_covariance_tends; assumption |].
  apply (tends_within _ _ (fun n => B * B' / INR n) 1); [| apply over_n_vanishes].
  intros n late%INR_pos%Rinv_0_lt_compat.
  rewrite Rminus_0_r; unfold Rdiv; rewrite !Rabs_mult, (Rabs_pos_eq (/ _)) by lra.
  apply Rmult_le_compat_r, Rmult_le_compat; auto using Rabs_pos; lra.
Qed.
End LockIn.
