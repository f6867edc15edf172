(** Numbers drawn uniformly below a multiple of m: how often they repeat, and how often their sum,
    or a sum that leaves one of them out, is a multiple of m. *)
Require Export RRLA.Library.Probability.Expectation.

Definition among (l : list nat) (y : nat) : bool := existsb (Nat.eqb y) l.

Lemma among_spec l y : reflect (In y l) (among l y).
Proof.
  apply iff_reflect; unfold among; rewrite existsb_exists; split.
  - exists y; auto using Nat.eqb_refl.
  - intros (z & member & ->%Nat.eqb_eq); exact member.
Qed.

Fixpoint repeats (l : list nat) : bool :=
  match l with [] => false | y :: rest => among rest y || repeats rest end.

Lemma no_repeats l : repeats l = false -> NoDup l.
Proof.
  induction l as [| y l IH]; simpl; [constructor |].
  destruct (among_spec l y); [discriminate | constructor; auto].
Qed.

Lemma ind_orb a b : ind (a || b) = ind a + ind b - ind a * ind b.
Proof. destruct a, b; simpl; lra. Qed.

Lemma chance_orb_le {A} (E : Law A) {law : is_law E} (a b : A -> bool) :
  chance E (fun w => a w || b w) <= chance E a + chance E b.
Proof.
  unfold chance; rewrite <- (E_add E); apply (E_le E); intro w; destruct (a w), (b w); simpl; lra.
Qed.

Section Residues.
Variables m blocks : nat.
Hypothesis m_pos : (1 <= m)%nat.
Hypothesis blocks_pos : (1 <= blocks)%nat.
Let N := (blocks * m)%nat.

Definition number : Law nat := uniform (seq 0 N).
Definition multiple (y : nat) : bool := (y mod m =? 0)%nat.

Instance law_number : is_law number.
Proof. apply law_uniform; destruct N eqn:size; [nia | discriminate]. Qed.

(** ** Repeats *)

Lemma chance_among l : chance number (among l) <= INR (length l) / INR N.
Proof.
  induction l as [| z l IH]; [unfold chance; simpl; rewrite (E_const number); lra |].
  eapply Rle_trans; [apply (chance_orb_le number (fun y => y =? z)%nat (among l)) |].
  cbn [length]; rewrite S_INR.
  enough (chance number (fun y => y =? z)%nat <= 1 / INR N) by lra.
  unfold chance, number, uniform; rewrite seq_length.
  apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat, INR_pos; nia |].
  destruct (in_dec Nat.eq_dec z (seq 0 N)) as [inside | outside].
  - rewrite <- (sum_pick N z (fun _ => 1) inside); apply sum_le; intros; lra.
  - rewrite sum_zero; [lra |]. intros y ?; destruct (Nat.eqb_spec y z); subst; tauto.
Qed.

Theorem chance_repeats n : chance (iid number n) repeats <= INR n * (INR n - 1) / 2 / INR N.
Proof.
  induction n as [| n IH]; [cbn; lra |]. rewrite S_INR.
  apply Rle_trans with (iid number n (fun l => INR n / INR N + ind (repeats l))).
  - unfold chance; rewrite iid_S; apply (E_le_surely (iid number n) _ _ _ (surely_length _ n)).
    intros l <-; eapply Rle_trans; [apply (chance_orb_le number (among l) (fun _ => repeats l)) |].
    apply Rplus_le_compat; [apply chance_among | right; apply (E_const number (ind (repeats l)))].
  - rewrite (E_add (iid _ _)), (E_const (iid _ _)); unfold chance in IH; lra.
Qed.

(** ** Sums *)

(** Any m consecutive numbers hold one multiple of m. *)
Lemma one_multiple_in_a_block first : sum (seq first m) (fun y => ind (multiple y)) = 1.
Proof.
  induction first as [| first IH].
  - rewrite <- (sum_pick m 0 (fun _ => 1)) by (apply in_seq; lia).
    apply sum_ext; intros y ?%in_seq; unfold multiple; rewrite Nat.mod_small by lia; lra.
  - pose proof (f_equal (fun l => sum l (fun y => ind (multiple y))) (seq_S m first)) as slide.
    cbn [seq sum] in slide; rewrite sum_app, IH in slide; cbn [sum] in slide.
    enough (multiple (first + m) = multiple first) as periodic by (rewrite periodic in slide; lra).
    unfold multiple; rewrite <- (Nat.mod_add first 1 m), Nat.mul_1_l by lia; reflexivity.
Qed.

Lemma chance_multiple c : chance number (fun y => multiple (c + y)) = / INR m.
Proof.
  assert (count : forall k first, sum (seq first (k * m)) (fun y => ind (multiple y)) = INR k).
  { induction k as [| k IH]; intro first; [reflexivity |].
    cbn [Nat.mul]; rewrite seq_app, sum_app, one_multiple_in_a_block, IH, S_INR; lra. }
  assert (shift : forall f k first,
    sum (seq first k) (fun y => f (c + y)%nat) = sum (seq (c + first) k) f).
  { induction k as [| k IH]; intro; simpl; rewrite ?IH, ?Nat.add_succ_r; reflexivity. }
  unfold chance, number, uniform, N.
  rewrite (shift (fun y => ind (multiple y))), count, seq_length, mult_INR.
  field; split; apply not_0_INR; lia.
Qed.

Theorem chance_sum_multiple n c : (1 <= n)%nat ->
  chance (iid number n) (fun l => multiple (c + list_sum l)) = / INR m.
Proof.
  destruct n as [| n]; [lia | intros _]. unfold chance; rewrite iid_S.
  rewrite <- (E_const (iid number n) (/ INR m)); apply (E_ext (iid _ _)); intro l.
  rewrite <- (chance_multiple (c + list_sum l)); apply (E_ext number); intro y.
  do 2 f_equal; simpl; lia.
Qed.

(** ** Sums that leave one number out *)

(** Whether c and all the numbers of l but one add up to a multiple of m. *)
Fixpoint all_but_one (c : nat) (l : list nat) : bool :=
  match l with
  | [] => false
  | y :: rest => multiple (c + list_sum rest) || all_but_one (c + y) rest
  end.

Lemma all_but_one_splits l : forall c, all_but_one c l = true ->
  exists front y back, l = front ++ y :: back /\ multiple (c + list_sum (front ++ back)) = true.
Proof.
  induction l as [| y l IH]; [discriminate |]. intros c [first | later]%orb_prop.
  - exists [], y, l; auto.
  - destruct (IH _ later) as (front & z & back & -> & total).
    exists (y :: front), z, back; simpl; rewrite Nat.add_assoc; auto.
Qed.

Lemma all_but_one_at_most l :
  forall c, chance number (fun y => all_but_one (c + y) l) <= INR (length l) / INR m.
Proof.
  induction l as [| z l IH]; intro c; [unfold chance; simpl; rewrite (E_const number); lra |].
  apply Rle_trans with
    (chance number (fun y => multiple (c + list_sum l + y) || all_but_one (c + z + y) l)).
  - right; apply (E_ext number); intro y; simpl; do 3 f_equal; lia.
  - eapply Rle_trans; [apply (chance_orb_le number) |].
    specialize (IH (c + z)%nat); cbn [length]; rewrite chance_multiple, S_INR; lra.
Qed.

(** Leaving out the newest number works, or leaving out another does; seldom both. *)
Lemma all_but_one_step n c :
  (1 - INR n / INR m) * chance (iid number n) (fun l => multiple (c + list_sum l))
  + number (fun y => chance (iid number n) (all_but_one (c + y)))
  <= chance (iid number (S n)) (all_but_one c).
Proof.
  replace (number _) with (iid number n (fun l => chance number (fun y => all_but_one (c + y) l))).
  - unfold chance at 1 3; rewrite iid_S, <- (E_scale (iid _ _)), <- (E_add (iid _ _)).
    apply (E_le_surely (iid number n) _ _ _ (surely_length _ n)); intros l <-.
    pose proof (all_but_one_at_most l c); simpl; destruct multiple; simpl.
    + rewrite (E_const number); lra.
    + unfold chance; lra.
  - unfold chance; unfold number at 2 3; unfold uniform, Rdiv; rewrite Rmult_comm.
    rewrite <- (E_sum (iid number n) _ (fun y l => ind (all_but_one (c + y) l))).
    apply (E_scaled (iid _ _)); intro; apply Rmult_comm.
Qed.

(** Bonferroni's inequality, for the n + 1 sums that leave one number out. *)
Theorem chance_all_but_one n : (1 <= n)%nat -> forall c,
  INR (S n) / INR m * (1 - INR n / 2 / INR m) <= chance (iid number (S n)) (all_but_one c).
Proof.
  induction 1 as [| n some IH]; intro c; (eapply Rle_trans; [| apply all_but_one_step]);
    rewrite chance_sum_multiple by lia.
  - rewrite (E_ext number _ (fun y => ind (multiple (c + y)))).
    + fold (chance number (fun y => multiple (c + y))); rewrite chance_multiple; simpl; lra.
    + intro y; cbn; rewrite Nat.add_0_r, orb_false_r; apply (E_const number).
  - eapply Rle_trans; [| apply Rplus_le_compat_l, (E_le number); intro; apply IH].
    rewrite (E_const number), !S_INR; lra.
Qed.
End Residues.
