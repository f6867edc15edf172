(** What an advisor h can lose beside an advisor g whose walk rises. *)
Require Export RRLA.Library.Walks.CreditWalks.

(** A bound on h's mean further loss, when g is y ahead of it and h's largest fall is b. *)
Definition further_loss s b y := exp (- s * Rmax 0 y) * (Rmax 0 (- y) + 1 / s + b).

Section Shape.
Context (s b : R) (positive : 0 < s) (nonneg : 0 <= b).

Lemma further_loss_behind y : y <= 0 -> further_loss s b y = 1 / s + b - y.
Proof.
  intro; unfold further_loss; rewrite Rmax_left, Rmax_right, Rmult_0_r, exp_0; lra.
Qed.
Lemma further_loss_ahead y : 0 <= y -> further_loss s b y = (1 / s + b) * exp (- s * y).
Proof. intro; unfold further_loss; rewrite Rmax_right, Rmax_left; lra. Qed.

Lemma further_loss_range y : Rmax 0 (- y) <= further_loss s b y <= Rmax 0 (- y) + 1 / s + b.
Proof.
  assert (0 < 1 / s) by (apply Rdiv_lt_0_compat; lra). destruct (Rle_dec y 0).
  - rewrite further_loss_behind, Rmax_right; lra.
  - rewrite further_loss_ahead, Rmax_left by lra.
    pose proof (exp_pos (- s * y)); assert (exp (- s * y) <= 1) by (apply exp_le_1; nra). nra.
Qed.

(** Each of its two pieces, continued, lies above it as far as one step can reach. *)
Lemma below_line y : y <= b -> further_loss s b y <= 1 / s + b - y.
Proof.
  intro; destruct (Rle_dec y 0); [rewrite further_loss_behind; lra |].
  assert (0 < 1 / s) by (apply Rdiv_lt_0_compat; lra). assert (0 < s * y) by nra.
  rewrite further_loss_ahead, Ropp_mult_distr_l_reverse by lra.
  eapply Rle_trans; [apply Rmult_le_compat_l; [| apply exp_neg_le]; lra |].
  replace (1 / s + b - y) with ((1 / s + b + s * y * (b - y)) * / (1 + s * y)) by (field; lra).
  apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; lra | nra].
Qed.
Lemma below_curve y : further_loss s b y <= (1 / s + b) * exp (- s * y).
Proof.
  destruct (Rle_dec 0 y); [rewrite further_loss_ahead; lra |].
  assert (0 < 1 / s) by (apply Rdiv_lt_0_compat; lra). assert (0 < - s * y) by nra.
  rewrite further_loss_behind by lra.
  eapply Rle_trans; [| apply Rmult_le_compat_l; [lra | apply exp_tangent]].
  replace (_ * (1 + _)) with (1 / s + b - y + b * (- s * y)) by (field; lra). nra.
Qed.
End Shape.

(** h's loss so far, and the most that is still to come on average. *)
Definition total_loss p x s g h (c : nat -> R) :=
  further_loss s (largest_fall p h x) (c g - c h) - c h.

Section CatchingUp.
Context (p : problem) {ok : valid p} (x : nat) (s : R) (g h : nat).
Context (positive : 0 < s) (safe : step_mgf p (- s) g x <= 1).
Context (rival : In g (advisors p)) (advises : In h (advisors p)) (distinct : g <> h).
Notation cycle_law := (cycle_with p []).

Lemma rising_step y : cycle_law (fun o => exp (- s * (y + gain p x g o))) <= exp (- s * y).
Proof.
  rewrite (E_scaled cycle_law _ (exp (- s * y)) (fun o => exp (- s * gain p x g o)))
    by (intro; rewrite <- exp_plus; f_equal; ring).
  pose proof (exp_pos (- s * y)); unfold step_mgf in safe; nra.
Qed.

Theorem total_loss_falls c :
  cycle_law (fun o => total_loss p x s g h (moved p x c o)) <= total_loss p x s g h c.
Proof.
  pose proof (fall_nonneg p x h) as nonneg; assert (0 < 1 / s) by (apply Rdiv_lt_0_compat; lra).
  destruct (leader_beats p c g rival) as [g_below _], (leader_beats p c h advises) as [h_below _].
  unfold total_loss; destruct (Nat.eq_dec g (leader p c)) as [g_leads | g_waits].
  - rewrite <- g_leads in h_below; rewrite further_loss_ahead by lra.
    apply Rle_trans with (cycle_law (fun o =>
      (1 / s + largest_fall p h x) * exp (- s * (c g - c h + gain p x g o)) - c h)).
    + apply (E_le cycle_law); intro o; rewrite (moved_other p x c o h) by congruence.
      replace (moved p x c o g - c h) with (c g - c h + gain p x g o)
        by (rewrite g_leads, moved_leader; ring).
      apply Rplus_le_compat_r, below_curve; assumption.
    + rewrite (E_sub cycle_law), (E_scale cycle_law), (E_const cycle_law).
      apply Rplus_le_compat_r, Rmult_le_compat_l; [lra | apply rising_step].
  - apply (E_at_most cycle_law (surely_cycle p [])); intros o falls%(falls_at_most p x h).
    rewrite (moved_other p x c o g) by assumption.
    destruct (Nat.eq_dec h (leader p c)) as [h_leads | ?]; [| rewrite moved_other; auto; lra].
    pose proof (moved_leader p x c o) as step; rewrite <- h_leads in *.
    pose proof (below_line s (largest_fall p h x) positive (c g - moved p x c o h) ltac:(lra)).
    rewrite (further_loss_behind _ _ (c g - c h)); lra.
Qed.

Corollary mean_total_loss n :
  after (rrla p) n (fun past => total_loss p x s g h (credit p past x))
  <= total_loss p x s g h (c0 p x).
Proof.
  eapply Rle_trans; [apply (potential_grows (rrla p) (rrla_cycles p) _ 0) |].
  - intros; rewrite Rplus_0_r; apply total_loss_falls.
  - rewrite Rmult_0_r, Rplus_0_r; apply Rle_refl.
Qed.

Theorem turns_lost n : In x (inputs p) ->
  - drift p x h * turns p n x h <= further_loss s (largest_fall p h x) (c0 p x g - c0 p x h).
Proof.
  intro input; pose proof (mean_total_loss n) as total; unfold total_loss in total.
  rewrite (E_sub (after _ n)), (credit_in_the_mean p x input) in total.
  enough (0 <= after (rrla p) n (fun past =>
    further_loss s (largest_fall p h x) (credit p past x g - credit p past x h))) by lra.
  apply (E_nonneg (after _ n)); intro.
  eapply Rle_trans; [apply Rmax_l | apply further_loss_range; auto using fall_nonneg].
Qed.

(** Lundberg's inequality: h leads only once g has fallen to its level. *)
Theorem shut_out N : failure (rrla p) (fun past => negb (leads p x h past)) 0 N
  <= exp (- s * (c0 p x g - c0 p x h)).
Proof.
  pose (danger (c : nat -> R) := Rmin 1 (exp (- s * (c g - c h)))).
  assert (at_lead : forall c, h = leader p c -> danger c = 1).
  { intros c h_leads; destruct (leader_beats p c g rival) as [below _]; rewrite <- h_leads in below.
    apply Rmin_left, exp_ge_1; nra. }
  eapply Rle_trans; [| apply (Rmin_r 1)].
  apply (ville_from (rrla p) (rrla_cycles p) _ (fun past => danger (credit p past x)) O).
  - intro; apply Rmin_glb; [lra | apply exp_nonneg].
  - intros past _; change (cycle_law (fun o => danger (moved p x (credit p past x) o))
      <= danger (credit p past x)); generalize (credit p past x); intro c.
    assert (capped : cycle_law (fun o => danger (moved p x c o)) <= 1)
      by (apply (E_at_most cycle_law (surely_cycle p [])); intros; apply Rmin_l).
    destruct (Nat.eq_dec h (leader p c)); [rewrite at_lead; assumption |].
    apply Rmin_glb; [exact capped |]; destruct (Nat.eq_dec g (leader p c)) as [g_leads | ?].
    + eapply Rle_trans; [| apply rising_step]; apply (E_le cycle_law); intro o.
      eapply Rle_trans; [apply Rmin_r | right; do 2 f_equal].
      rewrite (moved_other p x c o h), g_leads, moved_leader by assumption; ring.
    + apply (E_at_most cycle_law (surely_cycle p [])); intros; unfold danger.
      rewrite !moved_other by assumption; apply Rmin_r.
  - intros past _ ?%negb_false_iff%Nat.eqb_eq; rewrite at_lead; auto; lra.
Qed.
End CatchingUp.
