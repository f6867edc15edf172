(** The tails of a credit. Its gain less the drifts of its turns is a martingale. *)
Require Export RRLA.Library.Credits.LockInRate.

(** X has a moment generating function like that of a centred variable in a range of length √v. *)
Definition light_tailed {A} (E : Law A) X v :=
  0 <= v /\ forall s, E (fun a => exp (s * X a)) <= exp (s ^ 2 * v / 8).

Lemma light_on_turns {A} (E : Law A) {law : is_law E} X Y v sign turn :
  light_tailed E X v -> sign * sign = 1 -> (forall a, Y a = sign * ind turn * X a) ->
  light_tailed E Y v.
Proof.
  intros [nonneg mgf] unit scaled; split; [assumption | intro s].
  rewrite (E_ext E _ (fun a => exp (s * sign * ind turn * X a)))
    by (intro; rewrite scaled; f_equal; ring).
  eapply Rle_trans; [apply mgf | apply exp_le]. pose proof (pow2_ge_0 s).
  replace ((s * sign * ind turn) ^ 2) with (s ^ 2 * (sign * sign) * ind turn ^ 2) by ring.
  rewrite unit; destruct turn; cbn [ind]; nra.
Qed.

(** Azuma's inequality, for an event that needs X to reach y. *)
Theorem light_steps_tail {A} (K : Process A) {laws : forall past, is_law (K past)} {P}
    (sure : forall past, surely (K past) P) X v n y event :
  X [] = 0 -> (forall past, light_tailed (K past) (fun a => X (a :: past) - X past) v) ->
  (forall past, length past = n -> Forall P past -> event past = true -> 0 < y -> y <= X past) ->
  chance (after K n) event <= exp (- 2 * Rmax 0 y ^ 2 / (INR n * v)).
Proof.
  intros start light needs; destruct (Rle_lt_dec y 0).
  { rewrite Rmax_left by assumption; replace (_ / _) with 0 by (unfold Rdiv; ring).
    rewrite exp_0; apply (chance_range (after K n)). }
  rewrite Rmax_right by lra; eapply Rle_trans; [| apply (tail_from_mgf (after K n) X)].
  - apply (chance_le (after K n) _ _ _ (surely_after K P n sure)); intros ? [] ?; apply Rleb_true;
      auto.
  - apply Rmult_le_pos; [apply pos_INR | apply (light [])].
  - lra.
  - intros s _; eapply Rle_trans; [apply (potential_shrinks K sure _ (exp (s ^ 2 * v / 8))) |].
    + apply exp_nonneg.
    + intros past _; rewrite (E_scaled (K past) _ (exp (s * X past))
        (fun a => exp (s * (X (a :: past) - X past))))
          by (intro; rewrite <- exp_plus; f_equal; ring).
      rewrite Rmult_comm; apply Rmult_le_compat_r; [apply exp_nonneg | apply light].
    + cbv beta; rewrite start, <- exp_pow, <- exp_plus; apply exp_le; lra.
Qed.

Lemma chance_except {A} (E : Law A) {law : is_law E} usual event :
  chance E event <= chance E (fun a => negb (usual a)) + chance E (fun a => usual a && event a).
Proof.
  eapply Rle_trans; [| apply (chance_or E)].
  apply (chance_mono E); intros a ->; destruct usual; auto.
Qed.

Section Tails.
Context (p : problem) {ok : valid p} (x : nat) (input : In x (inputs p)).
Notation cycle_law := (cycle_with p []).
Notation surprise h := (fun o => gain p x h o - drift p x h).

Lemma step_light h : light_tailed cycle_law (surprise h) (step_range p h x ^ 2).
Proof.
  split; [apply pow2_ge_0 | intro s].
  destruct (centred_step cycle_law _ _ (gain_width p x h)) as [centred width].
  rewrite (mean_gain p x h input) in *; fold (drift p x h) in *.
  eapply Rle_trans; [apply (hoeffding_lemma cycle_law _ _ s width) | rewrite centred; apply exp_le;
    lra].
Qed.

(** An expert's V points are independent. The model's are not, as they share the fit. *)
Lemma expert_step_light h : h <> O ->
  light_tailed cycle_law (surprise h) (step_range p h x ^ 2 / INR (V p)).
Proof.
  intro expert; pose proof (INR_pos _ (V_pos p ok)).
  split; [apply Rle_mult_inv_pos; [apply pow2_ge_0 | assumption] | intro s].
  unfold gain; rewrite (cycle_by_fit p (fun f v => exp (s * (sum v (earned p x h f) / _ - _)))).
  apply (E_at_most (fitted p) (surely_fitted p)); intros f member.
  assert (mean : point p (earned p x h f) = drift p x h)
    by (rewrite (mean_earned p) by assumption; destruct h; [easy | reflexivity]).
  destruct (centred_step (point p) _ _ (width_of_range _ _ _ _ _ (surely_point p)
    (fun w => earned_range p x h f w member))) as [centred width]; rewrite mean in *.
  rewrite (surely_sample p (V p) _
    (fun v => exp (sum v (fun w => s / INR (V p) * (earned p x h f w - drift p x h)))))
    by (intros v [size _]; rewrite sum_scale, sum_sub, sum_const, size; f_equal; field; lra).
  eapply Rle_trans; [apply (potential_shrinks (fun _ => point p) (fun _ => surely_point p) _
    (exp ((s / INR (V p)) ^ 2 * step_range p h x ^ 2 / 8))); [apply exp_nonneg |] |].
  - intros v _; cbn [sum]; erewrite (E_scaled (point p))
      by (intro; rewrite exp_plus; apply Rmult_comm).
    rewrite Rmult_comm; apply Rmult_le_compat_r; [apply exp_nonneg |].
    eapply Rle_trans; [apply (hoeffding_lemma (point p) _ _ _ width) |].
    rewrite centred; apply exp_le; unfold step_range; lra.
  - cbn [sum]; rewrite <- exp_pow, <- exp_plus; apply exp_le; right; field; lra.
Qed.

Lemma deviation_tail h v sign n y event : light_tailed cycle_law (surprise h) v ->
  sign * sign = 1 ->
  (forall past, length past = n -> event past = true -> 0 < y ->
     y <= sign * (deviation p x (drift p x) h past - c0 p x h)) ->
  chance (after (rrla p) n) event <= exp (- 2 * Rmax 0 y ^ 2 / (INR n * v)).
Proof.
  intros light unit needs; apply (light_steps_tail (rrla p) (rrla_cycles p)
    (fun past => sign * (deviation p x (drift p x) h past - c0 p x h))); [| | auto].
  - unfold deviation; simpl; ring.
  - intro past; apply (light_on_turns cycle_law _ _ _ sign (leads p x h past) light unit).
    intro; unfold deviation; rewrite credit_step; cbn [turns_taken]; ring.
Qed.

Theorem upper_tail h v n a : light_tailed cycle_law (surprise h) v -> (1 <= n)%nat ->
  gains_at_least p n a x h <= exp (- 2 * INR n * Rmax 0 (a - Rmax 0 (drift p x h)) ^ 2 / v).
Proof.
  intros light ?%INR_pos; eapply Rle_trans.
  - apply (deviation_tail h v 1 n (INR n * (a - Rmax 0 (drift p x h))) _ light); [ring |].
    intros past <- high%Rleb_true _; pose proof (turns_range p x h past).
    unfold deviation, Rmax; destruct Rle_dec; nra.
  - rewrite <- (Rmult_0_r (INR n)) at 1; rewrite RmaxRmult by lra.
    apply exp_le; right; unfold Rdiv; rewrite Rinv_mult; generalize (/ v); intro; field; lra.
Qed.

Theorem lower_tail g n l a : 0 <= drift p x g ->
  gains_at_most p n a x g <= failure (rrla p) (leads p x g) l n
  + exp (- 2 * Rmax 0 ((INR n - INR l) * drift p x g - INR n * a) ^ 2 /
      (INR n * step_range p g x ^ 2)).
Proof.
  intro rises; eapply Rle_trans; [apply (chance_except (after _ n) (since l (leads p x g))) |].
  apply Rplus_le_compat_l, (deviation_tail g _ (-1) _ _ _ (step_light g)); [ring |].
  intros past <- [locked%(turns_once_locked p x g l g)%abs_le low%Rleb_true]%andb_true_iff _.
  rewrite Nat.eqb_refl in locked; unfold deviation; simpl in locked; nra.
Qed.

Theorem lower_tail_beside g h n l a : h <> g -> INR n * a + INR l * largest_fall p h x < 0 ->
  gains_at_most p n a x h <= failure (rrla p) (leads p x g) l n.
Proof.
  intros other%Nat.eqb_neq deep; pose proof (fall_nonneg p x h).
  apply (chance_le (after _ n) _ _ _ (surely_after _ _ n (rrla_cycles p))).
  intros past [_ possible] low%Rleb_true; destruct since eqn:locked; [exfalso | reflexivity].
  apply (turns_once_locked p x g l h), abs_le in locked; rewrite other in locked; simpl in locked.
  enough (- largest_fall p h x * turns_taken p x h past <= credit p past x h - c0 p x h) by nra.
  clear - possible ok; induction possible as [| o past real%(falls_at_most p x h)]; [simpl; lra |].
  rewrite credit_step; cbn [turns_taken]; destruct leads; simpl; lra.
Qed.
End Tails.
