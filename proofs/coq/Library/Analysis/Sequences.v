(** More rules for limits of sequences. *)
Require Export RRLA.Library.Analysis.Limits.

Lemma tends_like u v l : (forall n, (1 <= n)%nat -> u n = v n) -> Un_cv v l -> Un_cv u l.
Proof.
  intros equal tends eps positive; destruct (tends eps positive) as (N & near).
  exists (S N); intros n ?; rewrite equal by lia; apply near; lia.
Qed.

Lemma some_size_exceeds c : exists n, c < INR n.
Proof.
  destruct (archimed_cor1 (/ (Rabs c + 1))) as (n & small & ?).
  { apply Rinv_0_lt_compat; pose proof (Rabs_pos c); lra. }
  exists n; apply Rnot_le_lt; intro; pose proof (Rle_abs c).
  apply (Rlt_not_le _ _ small), Rinv_le_contravar; [apply INR_pos; lia | lra].
Qed.

Lemma tends_to_equal u l l' : Un_cv u l -> l = l' -> Un_cv u l'.
Proof. intros ? <-; assumption. Qed.

Lemma tends_times c u l : Un_cv u l -> Un_cv (fun n => c * u n) (c * l).
Proof. apply (CV_mult (fun _ => c) u), tends_const. Qed.

Lemma tends_termwise {A} (terms : list A) u l :
  (forall a, In a terms -> Un_cv (fun n => u n a) (l a)) ->
  Un_cv (fun n => sum terms (u n)) (sum terms l).
Proof. induction terms; simpl; intro; [apply tends_const | apply CV_plus; auto]. Qed.

Lemma tends_ratio u v a b : Un_cv u a -> Un_cv v b -> b <> 0 -> Un_cv (fun n => u n / v n) (a / b).
Proof.
  intros; apply CV_mult; [assumption |].
  apply (continuity_seq (fun t => / t)); [reg | ..]; assumption.
Qed.

(** The form in which the Cauchy–Schwarz inequality makes a cross term vanish. *)
Lemma square_below_vanishes u a b l :
  (forall n, (1 <= n)%nat -> u n ^ 2 <= a n * b n) -> Un_cv a l -> Un_cv b 0 -> Un_cv u 0.
Proof.
  intros below ? ?; apply (tends_within _ _ (fun n => sqrt (a n * b n)) 1).
  - intros; rewrite Rminus_0_r, <- sqrt_Rsqr_abs, Rsqr_pow2; apply sqrt_le_1_alt; auto.
  - rewrite <- sqrt_0; apply (continuity_seq sqrt); [apply continuity_pt_sqrt; lra |].
    rewrite <- (Rmult_0_r l); apply CV_mult; assumption.
Qed.

Lemma vanishes_like_over_n u c first :
  (forall n, (first <= n)%nat -> 0 <= u n <= c / INR n) -> Un_cv u 0.
Proof.
  intro range; apply (tends_within _ _ _ first) with (2 := over_n_vanishes c).
  intros n ?%range; apply abs_le; lra.
Qed.

(** The averages of a convergent sequence have its limit. *)
Lemma averages_tend u l : Un_cv u l -> Un_cv (fun n => sum (seq 0 n) u / INR n) l.
Proof.
  intro tends; apply tends_like with (2 := Cesaro_1 u l tends); intros [| n] ?; [lia |].
  f_equal; clear; simpl pred; induction n as [| n IH]; [simpl; lra |].
  rewrite seq_S, sum_app, IH; simpl; lra.
Qed.
