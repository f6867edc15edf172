(** Supermartingales, and a count that stays finite. *)
Require Export RRLA.Library.Probability.AlmostSure.

Section Stopping.
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.
Implicit Types (good : list A -> bool) (past : list A).

Lemma supermartingale_mean (X : list A -> R) n :
  (forall past, K past (fun a => X (a :: past)) <= X past) -> after K n X <= X [].
Proof.
  intro falls; induction n as [| n IH]; [simpl; lra |].
  eapply Rle_trans; [apply (E_le (after K n)), falls | exact IH].
Qed.

Lemma since_start_nil good : since O good [] = good [].
Proof. apply andb_true_r. Qed.
Lemma since_start_cons good a past :
  since O good (a :: past) = good (a :: past) && since O good past.
Proof. reflexivity. Qed.

(** If the number of failures is unlikely to be large, however long we wait, then they stop. *)
Section Count.
Context (good : list A -> bool) (count : list A -> R).
Context (counts : forall a past, count (a :: past) = count past + ind (negb (good past))).

(** The mean of the count, capped at m + 1, rises by the chance of each failure below m.
    So those chances are summable. *)
Lemma failures_below_stop m : surely_in_the_end K (fun past => good past || (m <=? count past)).
Proof.
  pose (capped n := after K n (fun past => Rmin (count past) (m + 1))).
  assert (rises : forall n, chance (after K n) (fun past => negb (good past || (m <=? count past)))
                            <= capped (S n) - capped n).
  { intro n; unfold capped; cbn [after]; rewrite <- (E_sub (after K n)); apply (E_le (after K n));
      intro past.
    erewrite (E_ext (K past)), (E_const (K past)) by (intro; rewrite counts; reflexivity).
    destruct (good past), (Rleb_spec m (count past)); simpl; unfold Rmin; repeat destruct Rle_dec;
      lra. }
  assert (grows : Un_growing capped).
  { intro n; eapply Rplus_le_reg_r, Rle_trans; [| eapply Rle_trans; [| apply rises]];
      [right; apply Rplus_opp_r | apply (chance_range (after K n))]. }
  destruct (growing_cv capped grows) as (top & tends).
  { exists (m + 1); intros _ (n & ->); rewrite <- (E_const (after K n) (m + 1)).
    apply (E_le (after K n)); intro; apply Rmin_r. }
  apply (in_the_end_by_rate K _ (fun n => top - capped n) O).
  - rewrite <- (Rminus_diag_eq top top eq_refl); apply (CV_minus (fun _ => top));
      auto using tends_const.
  - intros n N _; apply (failure_telescoped K _ n (fun n => top - capped n)); intros j _.
    pose proof (growing_ineq capped top grows tends j); specialize (rises j); lra.
Qed.

Theorem finitely_many_failures :
  (forall eps, 0 < eps -> exists m, forall N,
     chance (after K N) (fun past => m <=? count past) <= eps) ->
  surely_in_the_end K good.
Proof.
  intros tight eps ?; destruct (tight (eps / 2)) as (m & few); [lra |].
  destruct (failures_below_stop m (eps / 2)) as (n & small); [lra |].
  exists n; intro N; specialize (few N); specialize (small N).
  eapply Rle_lt_trans; [| eapply Rle_lt_trans; [apply (chance_or (after K N)) |]].
  2: { rewrite (double_var eps); apply Rplus_le_lt_compat; [exact few | exact small]. }
  apply (chance_mono (after K N)); intro past; destruct (Rleb_spec m (count past)) as [| below];
    [auto |].
  destruct (since n (fun past => good past || _) past) eqn:held; [| auto].
  rewrite (proj2 (since_spec n good past)); [auto |]. intros later earlier -> late.
  apply since_earlier, since_now in held; [| exact late].
  apply orb_true_iff in held as [| above%Rleb_true]; [assumption | exfalso].
  induction later as [| a later IH]; simpl in below; [lra |].
  rewrite counts in below; pose proof (ind_range (negb (good (later ++ earlier)))); apply IH; lra.
Qed.
End Count.
End Stopping.
