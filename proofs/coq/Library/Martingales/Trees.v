(** Conditional means on a finite tree, and Azuma's inequality for the lecture's martingales. *)
Require Export RRLA.Definitions.Trees RRLA.Library.Probability.FiniteSupport.

Existing Class valid_tree.
Global Instance valid_variables p {ok : valid_tree p} : valid_draws (variables p) := proj2 ok.
Global Instance law_mean p {ok : valid_tree p} : is_law (mean p).
Proof. unfold mean; exact _. Qed.

Lemma earliest_app later past : earliest (length past) (later ++ past) = past.
Proof.
  unfold earliest; rewrite app_length, Nat.add_sub, skipn_app, skipn_all, Nat.sub_diag; reflexivity.
Qed.
Lemma earliest_all past : earliest (length past) past = past.
Proof. apply (earliest_app []). Qed.
Lemma earliest_cons i u past : (i <= length past)%nat -> earliest i (u :: past) = earliest i past.
Proof. intro; unfold earliest; cbn [length]; rewrite Nat.sub_succ_l by assumption; reflexivity. Qed.
Lemma earliest_before i later past :
  (i <= length past)%nat -> earliest i (later ++ past) = earliest i past.
Proof.
  intro; induction later; simpl; [| rewrite earliest_cons by (rewrite app_length; lia)]; auto.
Qed.
Lemma earliest_length i path : (i <= length path)%nat -> length (earliest i path) = i.
Proof. intro; unfold earliest; rewrite skipn_length; lia. Qed.
Lemma earliest_twice i k path :
  (i <= k <= length path)%nat -> earliest i (earliest k path) = earliest i path.
Proof.
  intro; rewrite <- (firstn_skipn (length path - k) path) at 2.
  symmetry; apply earliest_before; rewrite (earliest_length k); lia.
Qed.

Lemma begins_with_spec past path :
  reflect (earliest (length past) path = past) (begins_with past path).
Proof. unfold begins_with; destruct list_eq_dec; constructor; assumption. Qed.

Lemma in_pasts p past :
  In past (pasts p) <-> (length past < m p)%nat /\ In past (histories (variables p) (length past)).
Proof.
  unfold pasts; rewrite in_flat_map; split.
  - intros (i & ?%in_seq & possible); rewrite (histories_length _ _ _ possible); split;
      [lia | auto].
  - intros []; exists (length past); rewrite in_seq; split; [lia | assumption].
Qed.
Lemma is_past p i past : (i < m p)%nat -> In past (histories (variables p) i) -> In past (pasts p).
Proof. intros ? possible; apply in_pasts; rewrite (histories_length _ _ _ possible); auto. Qed.

(** Whatever comes later, the first draws stay as they are. *)
Lemma onward_known U n past (F : history -> history -> R) :
  onward U n past (fun path => F (earliest (length past) path) path) = onward U n past (F past).
Proof. apply surely_onward; intros ? (later & ->); rewrite earliest_app; reflexivity. Qed.

Section Tree.
Context (p : tree) {ok : valid_tree p}.
Local Notation possible := (histories (variables p)).
Local Notation until := (after (next (variables p))).
Local Notation step := (next (variables p)).

Lemma mean_in_two i (F : history -> history -> R) : (i <= m p)%nat ->
  mean p (fun path => F (earliest i path) path)
  = until i (fun past => onward (variables p) (m p - i) past (F past)).
Proof.
  intro; unfold mean; replace (m p) with (m p - i + i)%nat at 1 by lia; rewrite after_onward.
  apply surely_histories; intros past <-%histories_length; apply onward_known.
Qed.
Lemma mean_earliest i g : (i <= m p)%nat -> mean p (fun path => g (earliest i path)) = until i g.
Proof.
  intro; rewrite (mean_in_two i (fun past _ => g past)) by assumption.
  apply (E_ext (until i)); intro; apply (E_const (onward _ _ _)).
Qed.

(** To condition on a history is to go on drawing from it. *)
Theorem mean_given_past i past Y : (i <= m p)%nat -> In past (possible i) ->
  mean_given p Y (begins_with past) = onward (variables p) (m p - i) past Y.
Proof.
  intros early occurs; pose proof (histories_length _ _ _ occurs) as size.
  pose (is_it other := if list_eq_dec Z.eq_dec other past then true else false).
  assert (0 < chance (until i) is_it).
  { apply (chance_positive _ i _ past occurs); unfold is_it; destruct list_eq_dec; tauto. }
  unfold mean_given, chance in *.
  replace (begins_with past) with (fun path => is_it (earliest i path))
    by (rewrite <- size; reflexivity).
  rewrite (mean_in_two i (fun other path => ind (is_it other) * Y path) early).
  rewrite (mean_earliest i (fun other => ind (is_it other)) early).
  rewrite (E_scaled (until i) _ (onward (variables p) (m p - i) past Y)
    (fun other => ind (is_it other))).
  - field; lra.
  - intro other; rewrite (E_scale (onward _ _ _)); unfold is_it.
    destruct list_eq_dec as [-> |]; simpl; lra.
Qed.

Lemma mean_given_step past g : In past (pasts p) ->
  mean_given p (fun path => g (earliest (S (length past)) path)) (begins_with past)
  = step past (fun u => g (u :: past)).
Proof.
  intros [early occurs]%in_pasts; rewrite (mean_given_past (length past)) by (auto; lia).
  destruct (m p - length past)%nat as [| n] eqn:left; [lia |]. apply (E_ext (step past)); intro u.
  etransitivity; [apply (onward_known _ n (u :: past) (fun known _ => g known)) |].
  apply (E_const (onward _ _ _)).
Qed.

Lemma next_W_by_step past :
  In past (pasts p) -> next_W p past = step past (fun u => W p (u :: past)).
Proof. apply mean_given_step. Qed.

(** Lemma 1, for any Y whose values can be told apart. *)
Theorem total_expectation {A} (Y : history -> A) (same : A -> A -> bool) Z :
  (forall a b, reflect (a = b) (same a b)) ->
  mean p (fun path => mean_given p Z (fun other => same (Y other) (Y path))) = mean p Z.
Proof.
  intro decides. pose (mass path := chance (mean p) (fun other => same (Y other) (Y path))).
  rewrite (E_ext (mean p) _
    (fun path => mean p (fun other => Z other / mass other * ind (same (Y path) (Y other))))).
  - etransitivity; [apply (means_commute _ (mean p)) |].
    apply surely_histories; intros other occurs; fold (mean p).
    assert (0 < mass other).
    { apply (chance_positive _ _ _ other occurs); destruct (decides (Y other) (Y other)); tauto. }
    rewrite (E_scale (mean p)); change (Z other / mass other * mass other = Z other); field; lra.
  - intro path; unfold mean_given, Rdiv; rewrite Rmult_comm, <- (E_scale (mean p)).
    apply (E_ext (mean p)); intro other; unfold mass.
    destruct (decides (Y other) (Y path)) as [equal |], (decides (Y path) (Y other));
      try congruence; [rewrite equal |]; simpl; lra.
Qed.

(** The lecture's own formula: the sum of y P(Y = y | B) over the values y. *)
Theorem mean_given_by_values Y B values : NoDup values ->
  (forall path, In path (possible (m p)) -> In (Y path) values) ->
  mean_given p Y B
  = sum values (fun y =>
      y * (chance (mean p) (fun path => (Y path =? y) && B path) / chance (mean p) B)).
Proof.
  intros distinct listed; unfold mean_given, Rdiv; set (scale := / _).
  rewrite (sum_ext _ _ (fun y => scale * mean p (fun path => y * ind ((Y path =? y) && B path))))
    by (intros; rewrite (E_scale (mean p)); unfold chance; ring).
  rewrite sum_scale, <- (E_sum (mean p)), Rmult_comm; f_equal.
  apply surely_histories; intros path value%listed; rewrite (sum_single _ _ _ distinct value).
  - destruct (Rleb_spec (Y path) (Y path)); simpl; lra.
  - intros y _ ?; destruct (Rleb_spec (Y path) y), (Rleb_spec y (Y path)); simpl; lra.
Qed.

(** An independent variable has its own law after every history. *)
Lemma independent_step past g : independent p -> In past (pasts p) ->
  step past g = mean p (fun path => g (U (S (length past)) path)).
Proof.
  intros alike listed; pose proof (proj1 (in_pasts _ _) listed) as [early _].
  unfold U; rewrite (mean_earliest _ (fun known => g (hd 0%Z known)) early).
  rewrite <- (E_const (until (length past)) (step past g)).
  apply (surely_histories _ (length past)); intros other occurs.
  apply alike; [| apply (is_past p _ _ early occurs) | rewrite (histories_length _ _ _ occurs)];
    auto.
Qed.

(** ** Doob martingales *)

Lemma doob_onward i past : (i <= m p)%nat -> In past (possible i) ->
  doob p past = onward (variables p) (m p - i) past (X p).
Proof. apply mean_given_past. Qed.

Lemma doob_step past : In past (pasts p) -> step past (fun u => doob p (u :: past)) = doob p past.
Proof.
  intros [early occurs]%in_pasts; rewrite (doob_onward (length past)) by (auto; lia).
  replace (m p - length past)%nat with (S (m p - S (length past))) by lia.
  apply surely_next; intros; apply doob_onward; auto using extended.
Qed.

Lemma is_doob_throughout i past : is_doob p -> (i <= m p)%nat -> In past (possible i) ->
  W p past = doob p past.
Proof.
  intros is_it early occurs; destruct (Nat.eq_dec i (m p)) as [-> |].
  - rewrite (doob_onward _ _ early occurs), Nat.sub_diag; reflexivity.
  - apply is_it, (is_past p i); [lia | assumption].
Qed.

Theorem doob_is_martingale : is_doob p -> is_martingale p.
Proof.
  intros is_it past listed; rewrite next_W_by_step, (is_it past), <- doob_step by assumption.
  apply in_pasts in listed as [early occurs].
  apply surely_next; intros; apply (is_doob_throughout _ _ is_it early), extended; assumption.
Qed.

(** ** Azuma's inequality *)

Definition W_step past u := W p (u :: past) - W p past.

(** Given the past, the next step has mean 0 and lies in an interval of length w/m. *)
Definition steps_within w := forall i past, (i < m p)%nat -> In past (possible i) ->
  step past (W_step past) = 0 /\ has_width (step past) (W_step past) (w / INR (m p)).

Lemma fair_steps past : is_martingale p -> In past (pasts p) -> step past (W_step past) = 0.
Proof.
  intros fair listed; unfold W_step.
  rewrite (E_sub (step past)), (E_const (step past)), <- next_W_by_step, fair by assumption; lra.
Qed.

Lemma step_at_most_c past u : In past (pasts p) -> In u (choices (variables p) past) ->
  Rabs (W_step past u) <= c p / INR (m p).
Proof.
  intros listed choice; pose proof (INR_pos _ (proj1 ok)); unfold c, Rdiv.
  rewrite Rinv_r_simpl_m by lra. eapply Rle_trans; [| apply maximum_ge, listed].
  exact (maximum_ge _ (fun u => Rabs (W_step past u)) u choice).
Qed.

Lemma c_nonneg : 0 <= c p.
Proof.
  pose proof (INR_pos _ (proj1 ok)).
  destruct (maximum_attained _ IZR (choices_nonempty (variables p) [])) as (u & choice & _).
  apply (step_at_most_c [] u (is_past p 0 [] (proj1 ok) (in_eq _ _))) in choice.
  pose proof (Rabs_pos (W_step [] u)).
  replace (c p) with (c p / INR (m p) * INR (m p)) by (field; lra); nra.
Qed.

(** Definition 5 allows an interval of length 2c/m. *)
Lemma steps_within_twice_c : is_martingale p -> steps_within (2 * c p).
Proof.
  intros fair i past early listed%(is_past p i _ early); split; [apply fair_steps; assumption |].
  exists (- (c p / INR (m p))); apply (surely_weaken _ _ _ (surely_next _ past)).
  intros u ?%(step_at_most_c past u listed)%abs_le; lra.
Qed.

Lemma steps_within_range : is_martingale p -> steps_within (c_range p).
Proof.
  intros fair i past early listed%(is_past p i _ early); split; [apply fair_steps; assumption |].
  pose proof (INR_pos _ (proj1 ok)). pose (value u := W p (u :: past)).
  exists (minimum (choices (variables p) past) value - W p past).
  apply (surely_weaken _ _ _ (surely_next _ past)); intros u choice.
  unfold c_range, Rdiv; rewrite Rinv_r_simpl_m by lra.
  pose proof (minimum_le _ value u choice); pose proof (maximum_ge _ value u choice).
  set (range := fun past : history => _ - _); pose proof (maximum_ge _ range past listed) as widest.
  unfold range at 1 in widest; unfold W_step, value in *; lra.
Qed.

Theorem rise_tail w eps : steps_within w -> 0 < w -> 0 <= eps ->
  rises_more p eps <= exp (- 2 * INR (m p) * eps ^ 2 / w ^ 2).
Proof.
  intros steps ? ?; pose proof (INR_pos _ (proj1 ok)).
  replace (_ / w ^ 2) with (- 2 * eps ^ 2 / (INR (m p) * (w / INR (m p)) ^ 2)) by (field; lra).
  eapply Rle_trans; [| apply (azuma _ _ (surely_histories (variables p)) W_step); [assumption |]].
  - apply (chance_le (mean p) _ _ _ (surely_true _)); intros path _ ?%negb_true_iff%Rleb_false.
    apply Rleb_true; unfold W_step; rewrite accumulated_steps; left; assumption.
  - intros i past ? ?; destruct (steps i past); auto with real.
Qed.
End Tree.

(** ** Small trees *)

(** On a tree that is written out, leave only arithmetic. *)
Ltac evaluate :=
  cbv -[Rplus Rminus Rmult Rdiv Ropp Rinv IZR Rabs Rmax Rleb Rle Rlt Rge Rgt sqrt exp ln negb ind].
Ltac decide_tests :=
  repeat match goal with
  |- context [Rleb ?a ?b] => destruct (Rleb_spec a b); try (exfalso; lra)
  end.

(** Independent fair tosses, and their sum. The values of U_(i+1) are [a i] and [b i]. *)
Definition tosses n (a b : nat -> Z) : tree :=
  {| m := n; W := total;
     variables := {| choices past := [a (length past); b (length past)]; weight _ _ := 1 / 2 |} |}.
Global Instance tosses_valid n a b : valid_tree (tosses (S n) a b).
Proof. split; [simpl; lia | intro; simpl; split; intros; lra]. Qed.
Lemma tosses_independent n a b : independent (tosses n a b).
Proof. intros past other _ _ size g; unfold next; simpl; rewrite size; reflexivity. Qed.

Definition one_toss := tosses 1 (fun _ => 1%Z) (fun _ => (-1)%Z).
Lemma one_toss_fits : valid_tree one_toss /\ is_doob one_toss.
Proof. split; [apply tosses_valid | intros ? [<- | []]; evaluate; simpl; lra]. Qed.
