(** Finite sums, maxima and indicators. *)
Require Export RRLA.Definitions.Probability.
From Coq Require Export Lra Lia Psatz.

Lemma Rleb_spec a b : BoolSpec (a <= b) (b < a) (a <=? b).
Proof. unfold Rleb; destruct Rle_dec; constructor; lra. Qed.
Lemma Rleb_true a b : (a <=? b) = true <-> a <= b.
Proof. destruct (Rleb_spec a b); split; intros; (reflexivity || discriminate || lra). Qed.
Lemma Rleb_false a b : (a <=? b) = false <-> b < a.
Proof. destruct (Rleb_spec a b); split; intros; (reflexivity || discriminate || lra). Qed.

Lemma abs_le a b : Rabs a <= b <-> - b <= a <= b.
Proof. unfold Rabs; destruct Rcase_abs; lra. Qed.
Lemma exp_le a b : a <= b -> exp a <= exp b.
Proof. intros [less | ->]; [left; apply exp_increasing, less | lra]. Qed.
Lemma INR_pos n : (1 <= n)%nat -> 0 < INR n.
Proof. intro; apply lt_0_INR; lia. Qed.

Lemma ind_range b : 0 <= ind b <= 1.
Proof. destruct b; simpl; lra. Qed.
Lemma ind_negb b : ind (negb b) = 1 - ind b.
Proof. destruct b; simpl; lra. Qed.
Lemma ind_andb a b : ind (a && b) = ind a * ind b.
Proof. destruct a, b; simpl; lra. Qed.

Section Sums.
Context {A : Type}.
Implicit Types (l : list A) (f g : A -> R).

Lemma sum_add l f g : sum l (fun a => f a + g a) = sum l f + sum l g.
Proof. induction l; simpl; lra. Qed.
Lemma sum_sub l f g : sum l (fun a => f a - g a) = sum l f - sum l g.
Proof. induction l; simpl; lra. Qed.
Lemma sum_scale l c f : sum l (fun a => c * f a) = c * sum l f.
Proof. induction l as [| a l IH]; simpl; [| rewrite IH]; lra. Qed.
Lemma sum_const l c : sum l (fun _ => c) = INR (length l) * c.
Proof. induction l; cbn [sum length]; [simpl | rewrite S_INR]; lra. Qed.
Lemma sum_app l l' f : sum (l ++ l') f = sum l f + sum l' f.
Proof. induction l; simpl; lra. Qed.
Lemma sum_le l f g : (forall a, In a l -> f a <= g a) -> sum l f <= sum l g.
Proof. induction l; simpl; intro; [lra | apply Rplus_le_compat; auto]. Qed.
Lemma sum_ext l f g : (forall a, In a l -> f a = g a) -> sum l f = sum l g.
Proof. intro equal; apply Rle_antisym; apply sum_le; intros; rewrite equal; auto; lra. Qed.
Lemma sum_zero l f : (forall a, In a l -> f a = 0) -> sum l f = 0.
Proof. intro zero; rewrite (sum_ext _ _ _ zero), sum_const; lra. Qed.
Lemma sum_nonneg l f : (forall a, In a l -> 0 <= f a) -> 0 <= sum l f.
Proof. intro; rewrite <- (sum_zero l (fun _ => 0)) by reflexivity; apply sum_le; assumption. Qed.
Lemma sum_abs l f : Rabs (sum l f) <= sum l (fun a => Rabs (f a)).
Proof.
  induction l; simpl; [rewrite Rabs_R0; lra |]. eapply Rle_trans; [apply Rabs_triang | lra].
Qed.

Lemma term_le_sum l f a : (forall b, In b l -> 0 <= f b) -> In a l -> f a <= sum l f.
Proof.
  intros nonneg (front & back & ->)%in_split. rewrite sum_app; simpl.
  assert (0 <= sum front f) by (apply sum_nonneg; auto with datatypes).
  assert (0 <= sum back f) by (apply sum_nonneg; auto with datatypes). lra.
Qed.

Lemma sum_single l f a :
  NoDup l -> In a l -> (forall b, In b l -> b <> a -> f b = 0) -> sum l f = f a.
Proof.
  intros distinct (front & back & ->)%in_split zero. apply NoDup_remove_2 in distinct.
  rewrite sum_app; simpl. rewrite !sum_zero; [lra | ..];
    intros; apply zero; auto with datatypes; intros ->; auto with datatypes.
Qed.

Lemma maximum_ge l f a : In a l -> f a <= maximum l f.
Proof.
  induction l as [| b [| c l] IH]; [intros [] | intros [-> | []]; simpl; lra |].
  intros [-> | later]; [apply Rmax_l | eapply Rle_trans; [apply IH, later | apply Rmax_r]].
Qed.
Lemma maximum_attained l f : l <> [] -> exists a, In a l /\ maximum l f = f a.
Proof.
  induction l as [| b [| c l] IH]; [tauto | exists b; simpl; auto |]. intros _.
  change (maximum (b :: c :: l) f) with (Rmax (f b) (maximum (c :: l) f)).
  destruct IH as (a & member & ->); [discriminate |].
  apply Rmax_case; [exists b | exists a]; auto with datatypes.
Qed.
Lemma minimum_le l f a : In a l -> minimum l f <= f a.
Proof. intro member; pose proof (maximum_ge l (fun a => - f a) a member); unfold minimum; lra. Qed.
Lemma minimum_attained l f : l <> [] -> exists a, In a l /\ minimum l f = f a.
Proof.
  intro some; destruct (maximum_attained l (fun a => - f a) some) as (a & ? & top).
  exists a; unfold minimum; split; [assumption | lra].
Qed.

Lemma in_maximisers f l a :
  In a (maximisers f l) <-> In a l /\ forall b, In b l -> f b <= f a.
Proof.
  unfold maximisers; rewrite filter_In, Rleb_true. split; intros [member top]; split; auto.
  - intros b ?; eapply Rle_trans; [apply maximum_ge; eassumption | exact top].
  - destruct (maximum_attained l f) as (b & ? & ->); auto. intros ->; contradiction.
Qed.
Lemma maximisers_nonempty f l : l <> [] -> maximisers f l <> [].
Proof.
  intros some none. destruct (maximum_attained l f some) as (a & member & top).
  apply (in_nil (a := a)); rewrite <- none. apply filter_In; rewrite Rleb_true; split; auto; lra.
Qed.
End Sums.

Lemma sum_map {A B} (g : A -> B) l f : sum (map g l) f = sum l (fun a => f (g a)).
Proof. induction l; simpl; lra. Qed.

Lemma sum_swap {A B} (l : list A) (l' : list B) f :
  sum l (fun a => sum l' (f a)) = sum l' (fun b => sum l (fun a => f a b)).
Proof.
  induction l as [| a l IH]; simpl; [rewrite sum_const; lra | rewrite sum_add, IH; reflexivity].
Qed.

Lemma sum_pick n x f : In x (seq 0 n) -> sum (seq 0 n) (fun a => ind (a =? x)%nat * f a) = f x.
Proof.
  intro member. rewrite (sum_single _ _ x (seq_NoDup n 0) member).
  - rewrite Nat.eqb_refl; simpl; lra.
  - intros b _ ->%Nat.eqb_neq; simpl; lra.
Qed.
