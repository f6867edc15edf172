(** Section 1.2: the mean is optimal for an inner product, and not for the norm |a| + |b|. *)
Require Import RRLA.Claims.Section_1_2_conditional_mean.
Require Import RRLA.Definitions.Norms.
Require Import RRLA.Library.Probability.Expectation.

Lemma law_of_labels p : valid_normed p -> is_law (label_law p).
Proof.
  intro ok; apply (law_map (fun f => sum (outcomes p) (fun o => fst o * f o)) snd).
  apply law_weights; apply ok.
Qed.

(** For each pair of axes, the terms that are linear in Y have the same mean on both sides. *)
Theorem cost_holds : cost_claim.
Proof.
  intros p law%law_of_labels (G & form) u; unfold mise_at_mean, mise, squared_distance.
  rewrite form, !(E_ext (label_law p) _ _ (fun y => form _)).
  do 2 (rewrite !(E_sum (label_law p) (axes p)), <- sum_add; apply sum_ext; intros ? _).
  rewrite !(E_scale (label_law p)), <- Rmult_plus_distr_l; f_equal.
  assert (expanded : forall i j b c, label_law p (fun y => (b - y i) * (c - y j))
    = label_law p (fun y => y i * y j) - b * mean_label p j - c * mean_label p i + b * c).
  { intros i j b c; rewrite (E_ext (label_law p) _ (fun y => y i * y j - b * y j - c * y i + b * c))
      by (intro; ring).
    rewrite (E_add (label_law p)), !(E_sub (label_law p)), (E_const (label_law p)).
    rewrite !(E_scale (label_law p)); reflexivity. }
  rewrite !expanded; ring.
Qed.

Theorem optimal_holds : optimal_claim.
Proof.
  intros p ok inner u; rewrite (cost_holds p ok inner u).
  enough (0 <= squared_distance p u) by lra. apply ok.
Qed.

(** ** The witness *)

Lemma taxicab_norm v : norm optimal_witness v = Rabs (v 0%nat) + Rabs (v 1%nat).
Proof. apply sqrt_pow2, Rplus_le_le_0_compat; apply Rabs_pos. Qed.

Lemma witness_valid : valid_normed optimal_witness.
Proof.
  split; [intros o [<- | [<- | [<- | []]]]; simpl; lra | simpl; lra | intro; apply pow2_ge_0 | ..];
    intros; rewrite !taxicab_norm.
  - split; [| intro zero; rewrite !zero, Rabs_R0 by (simpl; auto); lra].
    intros zero i [<- | [<- | []]]; split_Rabs; lra.
  - rewrite !Rabs_mult; ring.
  - pose proof (Rabs_triang (u 0%nat) (v 0%nat)); pose proof (Rabs_triang (u 1%nat) (v 1%nat)); lra.
Qed.

(** The origin is the one best answer, so the witness has the unique f* that the paper assumes. *)
Lemma origin_is_best u : norm optimal_witness u <> 0 ->
  mise optimal_witness (fun _ => 0) < mise optimal_witness u.
Proof.
  rewrite taxicab_norm; unfold mise, label_law; cbn -[pow]; unfold taxicab, whole_point; cbn [nth].
  rewrite !Rminus_0_r, Rabs_R0, (Rabs_left (0 - 1)) by lra.
  set (a := u 0%nat); set (b := u 1%nat); intro away.
  set (first := Rabs (a - 1) + Rabs b); set (second := Rabs a + Rabs (b - 1)).
  assert (2 <= first + second) by (unfold first, second; clear; split_Rabs; lra).
  assert (2 <= first ^ 2 + second ^ 2) by (pose proof (pow2_ge_0 (first - second)); nra).
  assert (0 < (Rabs a + Rabs b) ^ 2) by (clear - away; nra). lra.
Qed.

Theorem optimal_refuted : optimal_refutation.
Proof.
  split; [exact witness_valid | intro printed].
  apply (Rle_not_lt _ _ (printed (fun _ => 0))), origin_is_best.
  rewrite taxicab_norm; unfold mean_label, label_law; cbn; unfold whole_point; cbn [nth].
  rewrite !Rabs_pos_eq; lra.
Qed.

(** ** The real line has an inner product *)
Definition on_a_line :=
  {| dimension := 1; squared_norm v := v O ^ 2; outcomes := [(1, fun _ => 0)] |}.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  exists on_a_line; split; [| exists (fun _ _ => 1); intro; simpl; ring].
  assert (size : forall v, norm on_a_line v = Rabs (v O)).
  { intro; rewrite <- sqrt_Rsqr_abs, Rsqr_pow2; reflexivity. }
  split; [intros o [<- | []]; simpl; lra | simpl; lra | intro; apply pow2_ge_0 | ..];
    intros; rewrite !size; [| apply Rabs_mult | apply Rabs_triang].
  split; [intros zero i [<- | []]; split_Rabs; lra |].
  intros ->; [apply Rabs_R0 | left; reflexivity].
Qed.
