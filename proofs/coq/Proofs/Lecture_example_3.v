(** Example 3: the walk with fair steps is a martingale. *)
Require Import RRLA.Claims.Lecture_example_3.
Require Import RRLA.Library.Martingales.Trees.

Lemma walk_step p past g : valid_tree p -> is_fair_walk p -> independent p -> In past (pasts p) ->
  next (variables p) past (fun u => g (W p (u :: past)))
  = (g (W p past + 1) + g (W p past - 1)) / 2.
Proof.
  intros ok [fair sums] alike listed; pose proof (proj1 (in_pasts _ _) listed) as [early occurs].
  rewrite (surely_next _ past _ (fun u => g (W p past + IZR u))).
  - rewrite (independent_step p past _ alike listed).
    etransitivity;
      [apply (fair (S (length past)) ltac:(lia) (fun u => g (W p past + IZR u))) | reflexivity].
  - intros u choice; rewrite (sums _ _ early (extended _ _ _ _ occurs choice)).
    rewrite (sums _ _ (Nat.lt_le_incl _ _ early) occurs); f_equal; apply Rplus_comm.
Qed.

Theorem martingale_holds : martingale_claim.
Proof.
  intros p ok walk alike past listed.
  rewrite next_W_by_step, (walk_step p past (fun w => w)) by assumption; lra.
Qed.

Theorem finite_mean_holds : finite_mean_claim.
Proof.
  intros p ok walk alike i [_ early]%in_seq; apply le_S_n in early; unfold size_W.
  rewrite (mean_earliest p i (fun past => Rabs (W p past)) early). induction i as [| i IH].
  - simpl; rewrite (proj2 walk O [] early (in_eq _ _)); apply abs_le; unfold total; simpl; lra.
  - rewrite S_INR;
      apply Rle_trans with (after (next (variables p)) i (fun past => Rabs (W p past) + 1)).
    + apply (E_le_surely (after _ i) _ _ _ (surely_histories _ i));
        intros past ?%(is_past p i _ early).
      rewrite (walk_step p past Rabs) by assumption. unfold Rabs; repeat destruct Rcase_abs; lra.
    + rewrite (E_add (after _ i)), (E_const (after _ i)); apply Rplus_le_compat_r, IH; lia.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  exists one_toss; split; [apply tosses_valid | split; [| apply tosses_independent]].
  split; [| reflexivity]. intros j ? g; replace j with 1%nat by (simpl in *; lia). evaluate; lra.
Qed.
