(** [lim] is the limit, and sequences that tend to 0. *)
Require Export RRLA.Library.Probability.Expectation.

Lemma lim_is u l : Un_cv u l -> lim u = l.
Proof.
  intro tends. pose (below b := exists n, forall m, (n <= m)%nat -> b <= u m).
  assert (upper : is_upper_bound below l).
  { intros b (n & above); apply Rnot_lt_le; intro.
    destruct (tends (b - l)) as (N & near); [lra |].
    specialize (near (n + N)%nat ltac:(lia)); specialize (above (n + N)%nat ltac:(lia)).
    apply Rabs_def2 in near; lra. }
  assert (lower : forall b, b < l -> below b).
  { intros b ?; destruct (tends (l - b)) as (N & near); [lra |].
    exists N; intros m late%near; apply Rabs_def2 in late; lra. }
  unfold lim; destruct ClassicalDedekindReals.sig_not_dec as [found | none].
  - destruct completeness as (top & bounds & least); simpl.
    apply Rle_antisym; [apply least, upper | apply Rnot_lt_le; intro].
    specialize (bounds ((top + l) / 2) (lower ((top + l) / 2) ltac:(lra))); lra.
  - elim none; split; [exists l; exact upper | exists (l - 1); apply lower; lra].
Qed.

(** The two things that a theorem asserts of a limit. *)
Lemma converges_to u l : Un_cv u l -> converges u /\ lim u = l.
Proof. intro tends; unfold converges; rewrite (lim_is u l tends); auto. Qed.

Lemma tends_const c : Un_cv (fun _ => c) c.
Proof. intros eps ?; exists O; intros; unfold R_dist; rewrite Rminus_diag_eq, Rabs_R0; auto. Qed.

(** A sequence that is in the end within a vanishing distance of l tends to l. *)
Lemma tends_within u l d first :
  (forall n, (first <= n)%nat -> Rabs (u n - l) <= d n) -> Un_cv d 0 -> Un_cv u l.
Proof.
  intros close vanishes eps positive; destruct (vanishes eps positive) as (N & small).
  exists (N + first)%nat; intros n ?. specialize (small n ltac:(lia)); specialize (close n ltac:(lia)).
  apply Rabs_def2 in small; unfold R_dist; lra.
Qed.

Lemma tends_scale c u : Un_cv u 0 -> Un_cv (fun n => c * u n) 0.
Proof. intro; rewrite <- (Rmult_0_r c); apply (CV_mult (fun _ => c) u); auto using tends_const. Qed.

Lemma over_n_vanishes c : Un_cv (fun n => c / INR n) 0.
Proof.
  apply tends_scale; intros eps positive; destruct (archimed_cor1 eps positive) as (N & small & ?).
  exists N; intros n late. assert (0 < INR N) by (apply INR_pos; lia). apply le_INR in late.
  unfold R_dist; rewrite Rminus_0_r, Rabs_pos_eq by (left; apply Rinv_0_lt_compat; lra).
  eapply Rle_lt_trans; [apply Rinv_le_contravar; eassumption | exact small].
Qed.

Lemma powers_vanish ratio : 0 <= ratio < 1 -> Un_cv (fun n => ratio ^ n) 0.
Proof.
  intros ? eps positive; destruct (pow_lt_1_zero ratio) with (y := eps) as (N & small); auto.
  - rewrite Rabs_pos_eq; lra.
  - exists N; intros; unfold R_dist; rewrite Rminus_0_r; auto.
Qed.

Lemma sqrt_vanishes u : Un_cv u 0 -> Un_cv (fun n => sqrt (u n)) 0.
Proof.
  intro; rewrite <- sqrt_0; apply continuity_seq; [apply continuity_pt_sqrt; lra | assumption].
Qed.

Lemma over_root_vanishes c : Un_cv (fun n => c / sqrt (INR n)) 0.
Proof.
  apply tends_scale, (Un_cv_ext (fun n => sqrt (1 / INR n))), sqrt_vanishes, over_n_vanishes.
  intro; rewrite <- sqrt_inv; f_equal; lra.
Qed.
