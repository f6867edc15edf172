(** Hoeffding's lemma with the sharp constant, and the inequalities of Azuma and Hoeffding. *)
Require Export RRLA.Library.Probability.Expectation.

(** ** The exponential function *)

Lemma exp_nonneg u : 0 <= exp u.
Proof. left; apply exp_pos. Qed.
Lemma exp_le_1 u : u <= 0 -> exp u <= 1.
Proof. rewrite <- exp_0; apply exp_le. Qed.
Lemma exp_tangent u : 1 + u <= exp u.
Proof. apply exp_ineq1_le. Qed.
Lemma exp_pow n u : exp (INR n * u) = exp u ^ n.
Proof.
  induction n as [| n IH]; [simpl; rewrite Rmult_0_l; apply exp_0 |].
  rewrite S_INR; simpl; rewrite <- IH, <- exp_plus; f_equal; ring.
Qed.
Lemma exp_neg_le u : 0 <= u -> exp (- u) <= / (1 + u).
Proof. intro; rewrite exp_Ropp; apply Rinv_le_contravar; [lra | apply exp_tangent]. Qed.

Lemma exp_convex t u : 0 <= t <= 1 -> exp (t * u) <= 1 - t + t * exp u.
Proof.
  intro weight. assert (tangent : forall v, exp (t * u) * (1 + (v - t * u)) <= exp v).
  { intro v. replace (exp v) with (exp (t * u) * exp (v - t * u))
      by (rewrite <- exp_plus; f_equal; lra).
    apply Rmult_le_compat_l; [apply exp_nonneg | apply exp_tangent]. }
  pose proof (Rmult_le_compat_l (1 - t) _ _ ltac:(lra) (tangent 0)).
  pose proof (Rmult_le_compat_l t _ _ ltac:(lra) (tangent u)). rewrite exp_0 in *; lra.
Qed.

(** [derive] differentiates an expression, leaving side conditions and the final simplification. *)
Lemma derivative_is f x a b : derivable_pt_lim f x a -> a = b -> derivable_pt_lim f x b.
Proof. intros ? <-; assumption. Qed.
Ltac by_rules := lazymatch goal with
  | |- derivable_pt_lim (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
  | |- derivable_pt_lim (fun u => u) _ _ => apply derivable_pt_lim_id
  | |- derivable_pt_lim exp _ _ => apply derivable_pt_lim_exp
  | |- derivable_pt_lim (fun u => exp u) _ _ => apply derivable_pt_lim_exp
  | |- derivable_pt_lim (fun u => @?f u + @?g u) _ _ => eapply (derivable_pt_lim_plus f g); by_rules
  | |- derivable_pt_lim (fun u => @?f u - @?g u) _ _ =>
      eapply (derivable_pt_lim_minus f g); by_rules
  | |- derivable_pt_lim (fun u => @?f u * @?g u) _ _ => eapply (derivable_pt_lim_mult f g); by_rules
  | |- derivable_pt_lim (fun u => @?f u / @?g u) _ _ =>
      eapply (derivable_pt_lim_div f g); [by_rules | by_rules |]
  | |- derivable_pt_lim (fun u => ln (@?f u)) _ _ =>
      eapply (derivable_pt_lim_comp f ln); [by_rules | apply derivable_pt_lim_ln]
  | |- derivable_pt_lim (Rmult ?c) ?x ?l => change (derivable_pt_lim (fun u => c * u) x l); by_rules
  end.
Ltac derive := eapply derivative_is; [by_rules | ].

(** A convex function is least where its slope is 0. *)
Lemma least_where_flat f slope bend :
  (forall u, derivable_pt_lim f u (slope u)) -> (forall u, derivable_pt_lim slope u (bend u)) ->
  (forall u, 0 <= bend u) -> slope 0 = 0 -> forall u, f 0 <= f u.
Proof.
  intros first second convex flat u. destruct (Rtotal_order u 0) as [? | [-> | ?]]; [| lra |].
  - destruct (MVT_cor2 f slope u 0) as (c & ? & ?); auto.
    destruct (MVT_cor2 slope bend c 0) as (d & ? & _); auto; [lra |].
    specialize (convex d). assert (slope c <= 0) by nra. nra.
  - destruct (MVT_cor2 f slope 0 u) as (c & ? & ?); auto.
    destruct (MVT_cor2 slope bend 0 c) as (d & ? & _); auto; [lra |].
    specialize (convex d). assert (0 <= slope c) by nra. nra.
Qed.

(** Hoeffding's lemma for a coin that shows 1 with chance t. *)
Lemma coin_mgf_le t u : 0 <= t <= 1 -> 1 - t + t * exp u <= exp (t * u + u * u / 8).
Proof.
  intro weight. assert (positive : forall v, 0 < 1 - t + t * exp v).
  { intro v; pose proof (exp_convex t v weight); pose proof (exp_pos (t * v)); lra. }
  rewrite <- (exp_ln _ (positive u)); apply exp_le.
  pose (gap v := t * v + v * v / 8 - ln (1 - t + t * exp v)).
  enough (least : gap 0 <= gap u).
  { unfold gap in least; rewrite exp_0 in least.
    replace (1 - t + t * 1) with 1 in least by lra. rewrite ln_1 in least; lra. }
  apply (least_where_flat gap (fun v => t + v / 4 - t * exp v / (1 - t + t * exp v))
                              (fun v => Rsqr (1 / 2 - t * exp v / (1 - t + t * exp v)))).
  1, 2: intro v; specialize (positive v); unfold gap; derive; unfold Rsqr; try field; lra.
  - intro; apply Rle_0_sqr.
  - rewrite exp_0; field; lra.
Qed.

(** ** One law *)

(** X surely lies in some interval of length w. *)
Definition has_width {A} (E : Law A) (X : A -> R) (w : R) : Prop :=
  exists low, surely E (fun a => low <= X a <= low + w).

Section OneLaw.
Context {A} (E : Law A) {law : is_law E}.

Lemma width_of_range P X low high :
  surely E P -> (forall a, P a -> low <= X a <= high) -> has_width E X (high - low).
Proof. intros sure range; exists low; apply (surely_weaken E P _ sure); intros a ?%range; lra. Qed.
Lemma width_ext X Y w : has_width E X w -> (exists c, forall a, Y a = X a + c) -> has_width E Y w.
Proof.
  intros (low & sure) (c & shifted); exists (low + c).
  apply (surely_weaken E _ _ sure); intro a; rewrite shifted; lra.
Qed.
Lemma width_opp X w : has_width E X w -> has_width E (fun a => - X a) w.
Proof. intros (low & sure); exists (- low - w); apply (surely_weaken E _ _ sure); intros; lra. Qed.

Lemma chance_le (event other : A -> bool) P :
  surely E P -> (forall a, P a -> event a = true -> other a = true) ->
  chance E event <= chance E other.
Proof.
  intros sure implies; apply (E_le_surely E P _ _ sure); intros a here; specialize (implies a here).
  destruct (event a); [rewrite implies; auto; lra | apply ind_range].
Qed.

Theorem markov X t : 0 < t -> (forall a, 0 <= X a) -> chance E (fun a => t <=? X a) <= E X / t.
Proof.
  intros ? nonneg. apply (Rmult_le_reg_l t); [assumption |].
  replace (t * (E X / t)) with (E X) by (field; lra). unfold chance; rewrite <- (E_scale E).
  apply (E_le E); intro a; specialize (nonneg a); destruct (Rleb_spec t (X a)); simpl; lra.
Qed.

Theorem chernoff X t s : 0 <= s ->
  chance E (fun a => t <=? X a) <= exp (- (s * t)) * E (fun a => exp (s * X a)).
Proof.
  intro; rewrite <- (E_scale E); apply (E_le E); intro a; rewrite <- exp_plus.
  destruct (Rleb_spec t (X a)); simpl; [| apply exp_nonneg].
  rewrite <- exp_0; apply exp_le; nra.
Qed.

Lemma two_tails X t : chance E (fun a => t <=? Rabs (X a))
  <= chance E (fun a => t <=? X a) + chance E (fun a => t <=? - X a).
Proof.
  unfold chance; rewrite <- (E_add E); apply (E_le E); intro a.
  pose proof (ind_range (t <=? X a)); pose proof (ind_range (t <=? - X a)).
  unfold Rabs; destruct Rcase_abs; lra.
Qed.

(** Chernoff's bound at its best s. *)
Lemma tail_from_mgf X v t : 0 <= v -> 0 <= t ->
  (forall s, 0 <= s -> E (fun a => exp (s * X a)) <= exp (s ^ 2 * v / 8)) ->
  chance E (fun a => t <=? X a) <= exp (- 2 * t ^ 2 / v).
Proof.
  intros [? | <-] ? mgf; [| unfold Rdiv; rewrite Rinv_0, Rmult_0_r, exp_0; apply chance_range, law].
  assert (best : 0 <= 4 * t / v) by (apply Rle_mult_inv_pos; lra).
  eapply Rle_trans; [apply (chernoff X t _ best) |].
  eapply Rle_trans; [apply Rmult_le_compat_l; [apply exp_nonneg | apply mgf, best] |].
  rewrite <- exp_plus; apply exp_le; right; field; lra.
Qed.

Theorem hoeffding_lemma X w s : has_width E X w ->
  E (fun a => exp (s * X a)) <= exp (s * E X + s ^ 2 * w ^ 2 / 8).
Proof.
  intros (low & sure). pose proof (E_between E _ X _ _ sure (fun _ range => range)) as mean.
  destruct (Req_dec w 0) as [-> | ?].
  { rewrite (sure _ (fun _ => exp (s * E X))), (E_const E) by (intros; do 2 f_equal; lra).
    apply exp_le; lra. }
  (* X is low + w t with t between 0 and 1; by convexity the worst t is a coin. *)
  pose (t a := (X a - low) / w).
  assert (rescaled : forall a, X a = low + w * t a) by (intro; unfold t; field; lra).
  assert (unit : forall a, low <= X a <= low + w -> 0 <= t a <= 1)
    by (intro a; rewrite rescaled; nra).
  rewrite (E_affine E _ _ _ _ rescaled),
    (E_scaled E _ (exp (s * low)) (fun a => exp (t a * (s * w))))
    by (intro; rewrite <- exp_plus, rescaled; f_equal; ring).
  replace (s * (low + w * E t) + s ^ 2 * w ^ 2 / 8)
    with (s * low + (E t * (s * w) + s * w * (s * w) / 8)) by field.
  rewrite exp_plus; apply Rmult_le_compat_l; [apply exp_nonneg |].
  apply Rle_trans with (E (fun a => 1 - t a + t a * exp (s * w))).
  { apply (E_le_surely E _ _ _ sure); intros; apply exp_convex; auto. }
  eapply Rle_trans; [| apply coin_mgf_le, (E_between E _ _ _ _ sure unit)].
  rewrite (E_affine E _ 1 (exp (s * w) - 1) t); intros; lra.
Qed.
End OneLaw.

(** ** Processes *)

(** The sum of the increments along a history: [D past a] is what the draw a adds after [past]. *)
Fixpoint accumulated {A} (D : list A -> A -> R) (history : list A) : R :=
  match history with [] => 0 | a :: past => accumulated D past + D past a end.

Lemma accumulated_opp {A} (D : list A -> A -> R) history :
  accumulated (fun past a => - D past a) history = - accumulated D history.
Proof. induction history; simpl; lra. Qed.
Lemma accumulated_steps {A} (M : list A -> R) history :
  accumulated (fun past a => M (a :: past) - M past) history = M history - M [].
Proof. induction history; simpl; lra. Qed.

Section Azuma.
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.
(** The conditions are needed only on the histories that can occur. *)
Context (possible : nat -> list A -> Prop) (sure : forall m, surely (after K m) (possible m)).

Lemma azuma_mgf D (w : nat -> R) s n : 0 <= s ->
  (forall m past, (m < n)%nat -> possible m past ->
     K past (D past) <= 0 /\ has_width (K past) (D past) (w m)) ->
  after K n (fun past => exp (s * accumulated D past))
  <= exp (s ^ 2 * sum (seq 0 n) (fun m => w m ^ 2) / 8).
Proof.
  intro; induction n as [| n IH]; intro steps; [apply exp_le; simpl; lra |].
  rewrite seq_S, sum_app; cbn [after accumulated sum Nat.add].
  apply Rle_trans with
    (after K n (fun past => exp (s ^ 2 * w n ^ 2 / 8) * exp (s * accumulated D past))).
  - apply (E_le_surely (after K n) _ _ _ (sure n)); intros past here.
    destruct (steps n past) as [drift width]; auto.
    rewrite (E_scaled (K past) _ (exp (s * accumulated D past)) (fun a => exp (s * D past a)))
      by (intro; rewrite <- exp_plus; f_equal; ring).
    rewrite Rmult_comm; apply Rmult_le_compat_r; [apply exp_nonneg |].
    eapply Rle_trans; [apply (hoeffding_lemma (K past) _ _ s width) | apply exp_le; nra].
  - rewrite (E_scale (after K n)).
    eapply Rle_trans; [apply Rmult_le_compat_l; [apply exp_nonneg | apply IH; auto] |].
    rewrite <- exp_plus; apply exp_le; lra.
Qed.

(** Azuma's inequality, with a width for each step. *)
Theorem azuma_widths D (w : nat -> R) n t : 0 <= t ->
  (forall m past, (m < n)%nat -> possible m past ->
     K past (D past) <= 0 /\ has_width (K past) (D past) (w m)) ->
  chance (after K n) (fun past => t <=? accumulated D past)
  <= exp (- 2 * t ^ 2 / sum (seq 0 n) (fun m => w m ^ 2)).
Proof.
  intros; apply (tail_from_mgf (after K n)); auto using azuma_mgf.
  apply sum_nonneg; intros; apply pow2_ge_0.
Qed.

Theorem azuma_widths_two_sided D (w : nat -> R) n t : 0 <= t ->
  (forall m past, (m < n)%nat -> possible m past ->
     K past (D past) = 0 /\ has_width (K past) (D past) (w m)) ->
  chance (after K n) (fun past => t <=? Rabs (accumulated D past))
  <= 2 * exp (- 2 * t ^ 2 / sum (seq 0 n) (fun m => w m ^ 2)).
Proof.
  intros ? steps; eapply Rle_trans; [apply (two_tails (after K n)) |].
  rewrite double; apply Rplus_le_compat.
  - apply azuma_widths; auto. intros m past ? ?; destruct (steps m past); auto with real.
  - unfold chance; erewrite (E_ext (after K n)) by (intro; rewrite <- accumulated_opp; reflexivity).
    apply azuma_widths; auto. intros m past ? ?; destruct (steps m past); auto.
    rewrite (E_scaled (K past) _ (-1) (D past)) by (intro; lra).
    split; [lra | apply width_opp; auto].
Qed.

(** The same with one width for all steps. *)
Theorem azuma D w n t : 0 <= t ->
  (forall m past, (m < n)%nat -> possible m past ->
     K past (D past) <= 0 /\ has_width (K past) (D past) w) ->
  chance (after K n) (fun past => t <=? accumulated D past) <= exp (- 2 * t ^ 2 / (INR n * w ^ 2)).
Proof.
  intros; rewrite <- (seq_length n 0) at 2; rewrite <- sum_const.
  apply (azuma_widths D (fun _ => w)); assumption.
Qed.

Theorem azuma_two_sided D w n t : 0 <= t ->
  (forall m past, (m < n)%nat -> possible m past ->
     K past (D past) = 0 /\ has_width (K past) (D past) w) ->
  chance (after K n) (fun past => t <=? Rabs (accumulated D past))
  <= 2 * exp (- 2 * t ^ 2 / (INR n * w ^ 2)).
Proof.
  intros; rewrite <- (seq_length n 0) at 2; rewrite <- sum_const.
  apply (azuma_widths_two_sided D (fun _ => w)); assumption.
Qed.
End Azuma.

(** ** Independent draws *)

Section Independent.
Context {A} (E : Law A) {law : is_law E}.

Lemma centred_sum X n (test : R -> bool) :
  chance (iid E n) (fun s => test (sum s X - INR n * E X))
  = chance (iid E n) (fun s => test (accumulated (fun _ a => X a - E X) s)).
Proof.
  apply (surely_length (fun _ => E) n); intros s <-; do 2 f_equal.
  induction s; cbn [length sum accumulated]; [simpl | rewrite S_INR]; lra.
Qed.
Lemma centred_step X w : has_width E X w ->
  E (fun a => X a - E X) = 0 /\ has_width E (fun a => X a - E X) w.
Proof.
  intro width; split; [rewrite (E_sub E), (E_const E); lra |].
  apply (width_ext E X _ _ width); exists (- E X); reflexivity.
Qed.

Theorem hoeffding X w n t : 0 <= t -> has_width E X w ->
  chance (iid E n) (fun s => t <=? sum s X - INR n * E X) <= exp (- 2 * t ^ 2 / (INR n * w ^ 2)).
Proof.
  intros ? []%centred_step; rewrite (centred_sum X n (Rleb t)).
  apply (azuma (fun _ => E) _ (surely_length _)); auto with real.
Qed.

Theorem hoeffding_two_sided X w n t : 0 <= t -> has_width E X w ->
  chance (iid E n) (fun s => t <=? Rabs (sum s X - INR n * E X))
  <= 2 * exp (- 2 * t ^ 2 / (INR n * w ^ 2)).
Proof.
  intros ? ?%centred_step; rewrite (centred_sum X n (fun u => t <=? Rabs u)).
  apply (azuma_two_sided (fun _ => E) _ (surely_length _)); auto.
Qed.
End Independent.
