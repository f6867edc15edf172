(** Explicit bounds on the chance that training misses f**, and on T₀. *)
Require Import RRLA.Claims.Beyond_explicit_rate.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Definitions.Rates.
Require Import RRLA.Library.Training.SignCondition RRLA.Library.Witnesses.Examples.

Lemma mgf_of_sum {A} (E : Law A) {law : is_law E} X n :
  iid E n (fun s => exp (sum s X)) = E (fun a => exp (X a)) ^ n.
Proof.
  induction n as [| n IH]; [apply exp_0 |]. rewrite iid_S; cbn [sum pow]; rewrite <- IH.
  apply (E_scaled (iid E n)); intro s; rewrite Rmult_comm.
  apply (E_scaled E); intro; rewrite exp_plus; ring.
Qed.

Section Valid.
Context (p : problem) {ok : valid p}.
Notation samples := (iid (point p) (T p)).

(** ** One predictor against f** *)

Let lead f w := score p f w - score p (best p) w.
Let keeps_up f (s : sample) := sum s (score p (best p)) <=? sum s (score p f).

Lemma fit_scores_most s : surely (fit_to p s) (fun f =>
  In f (class p) /\ forall g, In g (class p) -> sum s (score p g) <= sum s (score p f)).
Proof.
  apply (surely_weaken _ _ _ (surely_fit_to p s)); intros f [member wins]; split; [assumption |].
  intros g beaten%wins; destruct s as [| w s]; [simpl; lra |].
  apply Rmult_le_reg_r in beaten; [assumption | apply Rinv_0_lt_compat, INR_pos; simpl; lia].
Qed.

Lemma picked_needs_lead f : q p f <= chance samples (fun s => 0 <=? sum s (lead f)).
Proof.
  apply (E_le samples); intro s; apply (E_between (fit_to p s) _ _ 0 _ (fit_scores_most s)).
  intros g [_ wins]; split; [apply ind_range |];
    destruct (same_spec f g) as [-> |]; [| apply ind_range].
  specialize (wins _ (proj1 (best_spec p))); unfold lead.
  rewrite sum_sub, (proj2 (Rleb_true _ _)); lra.
Qed.

Lemma chernoff_bound f s : 0 <= s -> q p f <= advantage_mgf p f s ^ T p.
Proof.
  intro tilt; eapply Rle_trans; [apply picked_needs_lead |].
  eapply Rle_trans; [apply (chernoff samples _ _ s tilt) |].
  change (advantage_mgf p f s) with (point p (fun w => exp (s * lead f w))).
  rewrite Rmult_0_r, Ropp_0, exp_0, Rmult_1_l, <- (mgf_of_sum (point p)).
  right; apply (E_ext samples); intro; rewrite sum_scale; reflexivity.
Qed.

Lemma hoeffding_bound f : In f (class p) -> advantage_range p f > 0 ->
  q p f <= exp (- 2 * INR (T p) * gap p f ^ 2 / advantage_range p f ^ 2).
Proof.
  intros lower%(best_spec p) wide; pose proof (INR_pos _ (T_pos p ok)).
  assert (mean : point p (lead f) = - gap p f)
    by (unfold lead, gap, Gamma; rewrite (E_sub (point p)); lra).
  assert (width : has_width (point p) (lead f) (advantage_range p f)).
  { apply (width_of_range _ _ _ _ _ (surely_point p)); intros [x y] [input label]; split.
    - eapply Rle_trans; [apply minimum_le, input | exact (minimum_le _ (advantage p f x) y label)].
    - eapply Rle_trans; [| apply maximum_ge, input];
        exact (maximum_ge _ (advantage p f x) y label). }
  assert (far : 0 <= INR (T p) * gap p f) by (apply Rmult_le_pos; unfold gap; lra).
  eapply Rle_trans; [apply picked_needs_lead |].
  eapply Rle_trans; [| eapply Rle_trans; [apply (hoeffding (point p) _ _ (T p) _ far width) |]].
  - apply (chance_le _ _ _ _ (surely_true _)); intros s _; rewrite !Rleb_true, mean; lra.
  - apply exp_le; right; field; lra.
Qed.

(** ** Among all functions, a miss needs one changed answer to keep up with f** *)

Let changed (f : predictor) x u : predictor :=
  map (fun z => if (z =? x)%nat then u else nth z f O) (inputs p).

Lemma changed_answer f x u z : In z (inputs p) ->
  nth z (changed f x u) O = if (z =? x)%nat then u else nth z f O.
Proof.
  intros ?%in_seq; unfold changed, inputs; set (new z := if (z =? x)%nat then u else nth z f O).
  rewrite (nth_indep _ O (new O)), map_nth, seq_nth by (rewrite ?map_length, ?seq_length; lia).
  reflexivity.
Qed.

Lemma changed_in_class f x u :
  all_functions p -> In f (class p) -> In u (labels p) -> In (changed f x u) (class p).
Proof.
  intros all member label; apply all; unfold changed; [rewrite map_length; apply seq_length |].
  intros y (z & <- & input)%in_map_iff; destruct (z =? x)%nat; [assumption |].
  exact (answer_is_label p O f z (model_advises p) member input).
Qed.

Lemma changed_score f x u w : is_point p w -> score p (changed f x u) w - score p f w
  = ind (fst w =? x)%nat * (Reward p x u (snd w) 0 - Reward p x (nth x f O) (snd w) 0).
Proof.
  destruct w as [z y]; intros [input _]; simpl; rewrite changed_answer by assumption.
  destruct (Nat.eqb_spec z x) as [-> |]; simpl; lra.
Qed.

Lemma changed_gap x u : In x (inputs p) -> gap p (changed (best p) x u) = answer_gap p x u.
Proof.
  intro input; pose proof (law_given p x input).
  enough (point p (lead (changed (best p) x u)) = - answer_gap p x u) as mean.
  { unfold lead in mean; rewrite (E_sub (point p)) in mean; unfold gap, Gamma; lra. }
  unfold lead; rewrite (surely_point p _ _ (changed_score (best p) x u)).
  rewrite (point_at p x (fun y => Reward p x u y 0 - Reward p x (nth x (best p) O) y 0) input).
  rewrite (E_sub (given p x)); unfold answer_gap, r0, r_h, mean_reward; simpl; ring.
Qed.

Lemma differs_somewhere f g : In f (class p) -> In g (class p) -> f <> g ->
  exists x, In x (inputs p) /\ nth x f O <> nth x g O.
Proof.
  intros [size _]%(class_predicts p ok) [size' _]%(class_predicts p ok) differs.
  apply Classical_Prop.NNPP; intro nowhere; apply differs, (nth_ext _ _ O O); [congruence |].
  intros x ?; apply Classical_Prop.NNPP; intro; apply nowhere; exists x.
  split; [apply in_seq; lia | assumption].
Qed.

Lemma miss_needs_one_change s : all_functions p -> Forall (is_point p) s ->
  chance (fit_to p s) (misses p) <= sum (inputs p) (fun x => sum (labels p) (fun u =>
    is_other_answer p x u * ind (keeps_up (changed (best p) x u) s))).
Proof.
  intros all points; rewrite Forall_forall in points; destruct (best_spec p) as [top _].
  set (term x u := is_other_answer p x u * ind (keeps_up (changed (best p) x u) s)).
  assert (nonneg : forall x u, 0 <= term x u) by (intros; apply Rmult_le_pos; apply ind_range).
  apply (E_between (fit_to p s) _ _ 0 _ (fit_scores_most s)); intros f [member wins].
  split; [apply ind_range |]; unfold misses; destruct (same_spec (best p) f) as [| other].
  { do 2 (apply sum_nonneg; intros); apply nonneg. }
  destruct (differs_somewhere f (best p)) as (x & input & differs); auto.
  pose proof (fun g inside => answer_is_label p O g x (model_advises p) inside input) as says.
  apply Rle_trans with (sum (labels p) (term x)).
  2: apply (term_le_sum _ (fun x => sum (labels p) (term x))); auto using sum_nonneg.
  eapply Rle_trans; [| apply term_le_sum; [auto | apply (says f member)]].
  (* f gains by its answer at x exactly what f** would gain by taking that answer. *)
  specialize (wins _ (changed_in_class f x _ all member (says _ top))); cbn [answer] in *.
  assert (mirrored :
    sum s (fun w => score p (changed (best p) x (nth x f O)) w - score p (best p) w)
    = sum s (fun w => -1 * (score p (changed f x (nth x (best p) O)) w - score p f w))).
  { apply sum_ext; intros; rewrite !changed_score by auto; ring. }
  rewrite sum_scale, !sum_sub in mirrored; unfold term, is_other_answer, keeps_up; cbn [answer].
  rewrite (proj2 (Nat.eqb_neq _ _) differs), (proj2 (Rleb_true _ _)); simpl; lra.
Qed.

Lemma single_answers_bound : all_functions p ->
  p_miss p <= sum (inputs p) (fun x => sum (labels p) (fun u =>
    is_other_answer p x u * exp (- INR (T p) * answer_gap p x u ^ 2 / (8 * R_max p ^ 2)))).
Proof.
  intro all; eapply Rle_trans.
  { eapply (E_le_surely samples _ _ _ (surely_sample p _)); intros s [_ points].
    exact (miss_needs_one_change s all points). }
  rewrite (E_sum samples (inputs p)); apply sum_le; intros x input.
  rewrite (E_sum samples (labels p)); apply sum_le; intros u label.
  rewrite (E_scale samples), <- changed_gap by assumption.
  apply Rmult_le_compat_l; [apply ind_range |].
  apply (rival_catches_up p), changed_in_class; auto; apply (best_spec p).
Qed.

(** ** The least gap *)

Context (unique : unique_best p) (rival : has_rival p).

Lemma least_gap_range : 0 < least_gap p <= 2 * R_max p.
Proof.
  unfold least_gap;
    destruct (minimum_attained _ (gap p) rival) as (f & [member other]%filter_In & ->).
  destruct (same_spec (best p) f); [discriminate |]; specialize (unique f member ltac:(auto)).
  assert (range : forall g, In g (class p) -> - R_max p <= Gamma p g <= R_max p).
  { intros; apply (E_between _ _ _ _ _ (surely_point p)); intros;
      apply abs_le, score_bounded; auto. }
  pose proof (range f member); pose proof (range _ (proj1 (best_spec p))); unfold gap; lra.
Qed.

Lemma scale_pos : 0 < 8 * R_max p ^ 2.
Proof. pose proof least_gap_range; nra. Qed.

Lemma least_gap_bound :
  miss_bound p (T p) <= rival_count p * exp (- INR (T p) * least_gap p ^ 2 / (8 * R_max p ^ 2)).
Proof.
  assert (over_rivals : forall g,
    sum (class p) (fun f => ind (misses p f) * g f) = sum (rivals p) g).
  { intro g; unfold rivals, misses; induction (class p) as [| f l IH]; simpl; [reflexivity |].
    rewrite IH; destruct same; simpl; lra. }
  unfold miss_bound, rival_count; rewrite over_rivals, <- sum_const; apply sum_le; intros f member.
  apply exp_le, Rmult_le_compat_r; [left; apply Rinv_0_lt_compat, scale_pos |].
  apply Rmult_le_compat_neg_l; [pose proof (pos_INR (T p)); lra |].
  apply pow_incr; split; [left; apply least_gap_range | exact (minimum_le _ (gap p) f member)].
Qed.

Lemma small_past_explicit_size x : In x (inputs p) ->
  T_explicit_exists p -> INR (T p) > T_explicit p -> a_hoeffding p < eta p ^ 2 * pi p x.
Proof.
  intros input (gap_nonzero & _ & nonzero & positive) past; unfold T_explicit in past.
  pose proof least_gap_range; pose proof scale_pos.
  set (allowed := eta p ^ 2 * minimum _ _) in *; set (ratio := _ / allowed) in *.
  set (decay := - INR (T p) * least_gap p ^ 2 / (8 * R_max p ^ 2)).
  assert (0 <= allowed) by (apply Rmult_le_pos; [apply pow2_ge_0 | left; apply least_pi_pos, ok]).
  assert (decayed : ratio * exp decay < 1).
  { rewrite <- (exp_ln ratio positive), <- exp_plus, <- exp_0; apply exp_increasing.
    apply (Rmult_lt_reg_l (8 * R_max p ^ 2 / least_gap p ^ 2)); [apply Rdiv_lt_0_compat; nra |].
    rewrite Rmult_plus_distr_l;
      replace (_ * decay) with (- INR (T p)) by (unfold decay; field; lra).
    lra. }
  apply Rle_lt_trans with (allowed * (ratio * exp decay)).
  - eapply Rle_trans; [apply Rmult_le_compat_l; [apply pow2_ge_0 | apply least_gap_bound] |].
    fold decay; right; unfold ratio; field; assumption.
  - apply Rlt_le_trans with allowed; [nra |].
    apply Rmult_le_compat_l; [apply pow2_ge_0 | apply (minimum_le _ (pi p)), input].
Qed.
End Valid.

Theorem by_chernoff_holds : by_chernoff_claim.
Proof. intros p ? _ f _ s ? _; apply chernoff_bound; assumption. Qed.

Theorem by_hoeffding_holds : by_hoeffding_claim.
Proof.
  intros p ? _ f ? ? ?; split; [assumption | split; [nra | apply hoeffding_bound; assumption]].
Qed.

Theorem by_least_gap_holds : by_least_gap_claim.
Proof.
  intros p ok ? ?; split; [apply Rgt_not_eq, scale_pos; assumption |].
  eapply Rle_trans; [apply p_miss_at_most | apply least_gap_bound]; assumption.
Qed.

Theorem by_single_answers_holds : by_single_answers_claim.
Proof.
  intros p ? ? ? ?;
    split; [intros; apply Rgt_not_eq, scale_pos | apply single_answers_bound]; assumption.
Qed.

Theorem past_explicit_size_holds : past_explicit_size_claim.
Proof.
  intros p ? ? ? x ? ? ?.
  split; [intros f _; apply Rgt_not_eq, scale_pos | apply small_past_explicit_size]; assumption.
Qed.

Theorem signs_past_explicit_size_holds : signs_past_explicit_size_claim.
Proof.
  intros p ok ? ? x input defined past.
  assert (0 < eta p).
  { destruct defined as (_ & _ & nonzero & _); revert nonzero; unfold eta.
    destruct (minimum_attained _ (fun x => Rabs (r0 p x)) (inputs_nonempty p)) as (z & _ & ->).
    destruct (Rabs_pos (r0 p z)) as [| <-]; lra. }
  assert (signs : sign_condition p).
  { apply close_gives_signs, (close_enough_below _ a_hoeffding); auto.
    - eapply Rle_trans; [apply a_tight_le_proof | apply a_proof_le_hoeffding]; assumption.
    - apply close_enough_by_squares; auto using small_past_explicit_size. }
  specialize (signs x input); split; [nra | apply same_sign_ratio, signs].
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  destruct base_meets as (? & _ & ? & _); exists base; repeat apply conj; try assumption.
  - intro none; assert (only : forall f, In f (class base) -> best base = f).
    { intros f ?; destruct (same (best base) f) eqn:equal;
        [destruct (same_spec (best base) f); easy |].
      elim (in_nil (a := f)); rewrite <- none; apply filter_In; rewrite equal; auto. }
    discriminate (eq_trans (eq_sym (only [0%nat] ltac:(member))) (only [1%nat] ltac:(member))).
  - intros [| u [|]] [=] labelled; destruct (labelled u) as [<- | [<- | []]]; simpl; auto.
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  assert (one_rival : rivals base = [[1%nat]]).
  { unfold rivals; replace (best base) with [O]; [reflexivity |].
    on_fractions base; rewrite lift_best; vm_compute; reflexivity. }
  split_conditions.
  1, 2: exists base; on_fractions base; meets_all; exists [1%nat]; satisfy.
  assert (exists t, INR t > T_explicit base) as [t large].
  { generalize (T_explicit base); intro bound; exists (Z.to_nat (up bound)).
    rewrite INR_IZR_INZ; eapply Rlt_le_trans; [apply archimed | apply IZR_le; lia]. }
  destruct base_meets as ([] & _ & unique & _).
  exists (with_T base (S t)); split; [constructor; try assumption; simpl; lia |].
  change (unique_best base /\ has_rival base /\ T_explicit_exists base
          /\ INR (S t) > T_explicit base).
  split; [exact unique |]; split; [unfold has_rival; rewrite one_rival; discriminate |].
  split; [| rewrite S_INR; lra].
  unfold T_explicit_exists, least_gap, rival_count; rewrite one_rival; clear.
  on_fractions base; satisfy.
Qed.
