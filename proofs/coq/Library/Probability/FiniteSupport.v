(** The laws of finite-valued draws, and the histories that can occur. *)
Require Export RRLA.Definitions.Draws RRLA.Library.Probability.Hoeffding.

Existing Class valid_draws.

Lemma in_histories U n path : In path (histories U (S n)) <->
  exists past u, path = u :: past /\ In past (histories U n) /\ In u (choices U past).
Proof.
  cbn [histories]; rewrite in_flat_map; split.
  - intros (past & ? & (u & <- & ?)%in_map_iff); eauto.
  - intros (past & u & -> & ? & ?); exists past; split; [| apply (in_map (fun u => u :: past))];
      auto.
Qed.
Lemma extended U n past u :
  In past (histories U n) -> In u (choices U past) -> In (u :: past) (histories U (S n)).
Proof. intros; apply in_histories; eauto. Qed.
Lemma histories_length U n : forall past, In past (histories U n) -> length past = n.
Proof.
  induction n; [intros ? [<- | []]; reflexivity |].
  intros ? (past & u & -> & ? & _)%in_histories; simpl; auto.
Qed.

Lemma surely_next U past : surely (next U past) (fun u => In u (choices U past)).
Proof. intros f g equal; apply sum_ext; intros; rewrite equal; auto. Qed.
Lemma surely_histories U n : surely (after (next U) n) (fun past => In past (histories U n)).
Proof.
  apply (surely_invariant (next U) (fun n past => In past (histories U n))); [left; reflexivity |].
  intros k past ? f g equal; apply surely_next; auto using extended.
Qed.
Lemma surely_onward U n : forall past,
  surely (onward U n past) (fun path => exists later, path = later ++ past).
Proof.
  induction n as [| n IH]; intros past f g equal; [apply equal; exists []; reflexivity |].
  apply surely_next; intros u _; apply IH; intros ? (later & ->).
  apply equal; exists (later ++ [u]); rewrite <- app_assoc; reflexivity.
Qed.

Lemma after_onward U n : forall i f,
  after (next U) (n + i) f = after (next U) i (fun past => onward U n past f).
Proof. induction n as [| n IH]; intros; [| rewrite Nat.add_succ_comm, IH]; reflexivity. Qed.

Section Valid.
Context (U : draws) {ok : valid_draws U}.

Global Instance law_next past : is_law (next U past).
Proof. apply law_weights; [intros; left |]; apply ok; assumption. Qed.
Global Instance law_onward n : forall past, is_law (onward U n past).
Proof.
  induction n; intro past; [split; simpl; auto |].
  apply (law_bind (next U past) (fun u => onward U n (u :: past))); auto using law_next.
Qed.

Lemma choices_nonempty past : choices U past <> [].
Proof. intro none; destruct (ok past) as [_ total]; rewrite none in total; simpl in total; lra. Qed.

(** Each history that can occur has a positive chance. *)
Lemma mean_positive n : forall g past,
  In past (histories U n) -> (forall path, 0 <= g path) -> 0 < g past -> 0 < after (next U) n g.
Proof.
  induction n as [| n IH]; [intros ? ? [<- | []]; auto |].
  intros g ? (past & u & -> & possible & choice)%in_histories nonneg positive.
  apply (IH _ past possible); [intro other; apply (E_nonneg (next U other)); auto |].
  destruct (ok past) as [weights _]. eapply Rlt_le_trans; [| apply term_le_sum; [| exact choice]].
  - apply Rmult_lt_0_compat; auto.
  - intros; apply Rmult_le_pos; auto with real.
Qed.
Lemma chance_positive n event past :
  In past (histories U n) -> event past = true -> 0 < chance (after (next U) n) event.
Proof.
  intros possible happens; apply (mean_positive n _ past possible); [intro; apply ind_range |].
  rewrite happens; simpl; lra.
Qed.

(** A finite mean can be exchanged with any other. *)
Lemma means_commute {A} (E : Law A) {law : is_law E} n : forall F,
  after (next U) n (fun path => E (F path)) = E (fun a => after (next U) n (fun path => F path a)).
Proof.
  induction n as [| n IH]; intro F; [reflexivity |]; cbn [after].
  rewrite <- (IH (fun past a => next U past (fun u => F (u :: past) a))).
  apply (E_ext (after _ n)); intro past; unfold next; rewrite (E_sum E).
  apply sum_ext; intros; rewrite (E_scale E); reflexivity.
Qed.

(** Azuma's inequality in the form "with probability at least 1 - δ". *)
Theorem azuma_confidence D w n delta eps : (1 <= n)%nat -> 0 <= w -> 0 < delta <= 1 ->
  (forall i past, (i < n)%nat -> In past (histories U i) ->
     next U past (D past) = 0 /\ has_width (next U past) (D past) (w / INR n)) ->
  w * sqrt (ln (1 / delta) / (2 * INR n)) <= eps ->
  1 - delta <= chance (after (next U) n) (fun path => accumulated D path <=? eps).
Proof.
  intros size%INR_pos width small steps margin.
  set (L := ln (1 / delta)) in *. pose proof (sqrt_pos (L / (2 * INR n))).
  assert (0 <= eps) by nra.
  destruct width as [wide | <-].
  - enough (chance (after (next U) n) (fun path => eps <? accumulated D path) <= delta) as tail
      by (rewrite (chance_negb (after _ n)) in tail; lra).
    eapply Rle_trans; [| eapply Rle_trans].
    2: { apply (azuma (next U) _ (surely_histories U) D (w / INR n) n eps); [assumption |].
         intros i past ? ?; destruct (steps i past); auto with real. }
    + apply (chance_le (after _ n) _ _ _ (surely_histories U n)).
      intros ? _ ?%negb_true_iff%Rleb_false; apply Rleb_true; lra.
    + assert (log : delta = exp (- L)).
      { unfold L; rewrite exp_Ropp, exp_ln; [field | apply Rdiv_lt_0_compat]; lra. }
      rewrite log; apply exp_le.
      assert (root : sqrt (L / (2 * INR n)) <= sqrt ((eps / w) ^ 2)).
      { rewrite sqrt_pow2 by (apply Rle_mult_inv_pos; lra).
        apply (Rmult_le_reg_l w); [| field_simplify (w * (eps / w))]; lra. }
      assert (squared : L / (2 * INR n) <= (eps / w) ^ 2).
      { apply Rnot_lt_le; intro; eapply Rle_not_lt; [exact root |].
        apply sqrt_lt_1_alt; split; [apply pow2_ge_0 | assumption]. }
      apply (Rmult_le_compat_l (2 * INR n)) in squared; [| lra].
      replace (2 * INR n * (L / (2 * INR n))) with L in squared by (field; lra).
      replace (_ / _) with (- (2 * INR n * (eps / w) ^ 2)) by (field; lra). lra.
  - (* Steps of width 0 and mean 0 are 0. *)
    assert (still : forall F i,
      (i <= n)%nat -> after (next U) i (fun path => F (accumulated D path)) = F 0).
    { intro F; induction i as [| i IH]; [reflexivity |]. intro early; rewrite <- IH by lia.
      apply (surely_histories U i); intros past possible.
      destruct (steps i past early possible) as (centred & low & sure).
      pose proof (E_between (next U past) _ (D past) _ _ sure (fun _ range => range)).
      rewrite <- (E_const (next U past)); apply sure; intros; simpl; f_equal; lra. }
    unfold chance; rewrite (still (fun x => ind (x <=? eps))) by lia.
    destruct (Rleb_spec 0 eps); simpl; lra.
Qed.
End Valid.
