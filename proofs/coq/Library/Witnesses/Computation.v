(** Values and hypotheses on a tabulated problem, by computation.

    [on_fractions W] turns the problem W into one over fractions. Then [meets] proves a hypothesis,
    [member] that an index is in range, and [compare] an equality or inequality of closed terms;
    [value_of t as H] states t as a fraction. *)
Require Export RRLA.Library.Witnesses.RationalTransfer.
From Coq Require Import QArith Qreals.
Local Open Scope R_scope.

(** ** Closed terms *)

(** Finds the fraction that mirrors a term. Any other definition is unfolded. *)
Ltac mirror :=
  cbv beta zeta;
  lazymatch goal with
  | |- forall _, _ => intro; mirror
  | |- mirrors ?t _ =>
    lazymatch t with
    | IZR _ => apply mirror_IZR
    | INR ?n => let n' := eval vm_compute in n in exact (mirror_INR n')
    | ind _ => rewrite ?lift_best, ?lift_h_of; apply mirror_ind
    | _ + _ => eapply mirror_add; mirror
    | _ - _ => eapply mirror_subtract; mirror
    | _ * _ => eapply mirror_multiply; mirror
    | _ / _ => eapply mirror_divide; mirror
    | - _ => eapply mirror_negate; mirror
    | _ ^ _ => eapply mirror_power; mirror
    | Rabs _ => eapply mirror_abs; mirror
    | Rmax _ _ => eapply mirror_max; mirror
    | Rmin _ _ => eapply mirror_min; mirror
    | sum _ _ => eapply mirror_sum; mirror
    | maximum _ _ => eapply mirror_maximum; mirror
    | minimum _ _ => eapply mirror_minimum; mirror
    | point _ _ => eapply mirror_point; mirror
    | given _ _ _ => eapply mirror_given; mirror
    | fitted _ _ => eapply mirror_fitted; mirror
    | rho _ _ _ => apply mirror_rho
    | Reward _ _ _ _ _ => rewrite ?lift_best, ?lift_h_of; apply mirror_Reward
    | c0 _ _ _ => apply mirror_c0
    | r_h _ _ _ => rewrite ?lift_h_of; apply mirror_r_h
    | lam_h _ _ _ => rewrite ?lift_h_of; apply mirror_lam_h
    | is_right _ _ _ => apply mirror_is_right
    | Gamma _ _ => rewrite ?lift_best; apply mirror_Gamma
    | R_max _ => apply mirror_R_max
    | p_miss _ => apply mirror_p_miss
    | a_tight _ => apply mirror_a_tight
    | _ => let unfolded := eval red in t in change t with unfolded; mirror
    end
  end.

Lemma by_computing {b a a'} : mirrors b a -> a = a' -> b = IZR (Qnum a') / IZR (Zpos (Qden a')).
Proof. intros -> ->; reflexivity. Qed.

Tactic Notation "value_of" constr(t) "as" ident(name) :=
  eassert (name : t = _) by (eapply by_computing; [mirror | vm_compute; reflexivity]);
  cbn [Qnum Qden] in name.

Lemma by_values (relation : R -> R -> Prop) {a b a' b'} :
  a = a' -> b = b' -> relation a' b' -> relation a b.
Proof. intros -> ->; trivial. Qed.

Ltac compare :=
  let sides relation a b :=
    let left := fresh in let right := fresh in
    value_of a as left; value_of b as right; apply (by_values relation left right); clear; lra in
  lazymatch goal with
  | |- ~ ?relation ?a ?b => sides (fun u v : R => ~ relation u v) a b
  | |- ?relation ?a ?b => sides relation a b
  end.

Ltac on_fractions W :=
  let t := eval red in W in
  let w := fresh "w" in
  cbv zeta; change W with t; rewrite tabulated_lifts;
  set (w := RRLA.Rational.Tables.tabulated _ _ _ _ _ _ _ _ _).

Ltac member := vm_compute; repeat (left; reflexivity) || right.

(** ** Hypotheses, as tests that Coq can run *)

Lemma all_pass {A} {l : list A} {test a} : forallb test l = true -> In a l -> test a = true.
Proof. rewrite forallb_forall; auto. Qed.

Definition less (a b : Q) := negb (QN.Rleb b a).
Lemma less_true {a b a' b'} : less a' b' = true -> mirrors a a' -> mirrors b b' -> a < b.
Proof.
  intros passes%negb_true_iff first second; rewrite <- (mirror_test second first) in passes.
  apply Rleb_false, passes.
Qed.
Lemma at_most_true {a b a' b'} : QN.Rleb a' b' = true -> mirrors a a' -> mirrors b b' -> a <= b.
Proof. intros passes first second; rewrite <- (mirror_test first second) in passes; apply Rleb_true, passes. Qed.

Definition keeps (keep : list predictor -> list predictor) :=
  forall tied, tied <> [] -> keep tied <> [] /\ incl (keep tied) tied.
Lemma keep_first_keeps : keeps keep_first.
Proof. intros [| f rest] ?; [tauto | split; [discriminate | intros g [<- | []]; left; reflexivity]]. Qed.
Lemma keep_last_keeps : keeps keep_last.
Proof.
  intros tied (front & f & ->)%exists_last; unfold keep_last; rewrite rev_unit.
  split; [discriminate | intros g [<- | []]; auto with datatypes].
Qed.
Lemma keep_uniform_keeps : keeps keep_uniform.
Proof. split; auto using incl_refl. Qed.

Section Tests.
Variable p : QS.problem.
Let each_input test := forallb test (QS.inputs p).
Let each_label test := forallb test (QS.labels p).
Let each_advisor test := forallb test (QS.advisors p).
Let is_label u := (u <? QS.label_count p)%nat.
Let zero := mirror_IZR 0.

Lemma is_label_true u : is_label u = true -> In u (labels (lift p)).
Proof. intros ?%Nat.ltb_lt; apply in_seq; simpl; lia. Qed.

Lemma valid_test : keeps (QS.keep p) ->
  nodup (list_eq_dec Nat.eq_dec) (QS.class p) = QS.class p ->
  each_input (fun x => each_label (fun y => QN.Rleb 0%Q (QS.rho p x y))) = true ->
  QP.sum (QS.inputs p) (QS.pi p) = 1%Q ->
  each_input (fun x => less 0 (QS.pi p x)) = true ->
  forallb (Nat.leb 1) [QS.T p; QS.V p; length (QS.class p)] = true ->
  forallb (fun f => (length f =? QS.input_count p)%nat && forallb is_label f) (QS.class p) = true ->
  each_advisor (fun h => (h =? 0)%nat || each_input (fun x => is_label (QS.expert p h x))) = true ->
  valid (lift p).
Proof.
  intros rule distinct nonneg total positive sizes predictors experts.
  pose proof (fun n member => proj1 (Nat.leb_le 1 n) (all_pass sizes member)) as size; simpl in size.
  split; try exact rule; try (apply size; auto).
  - intros x y input label. exact (at_most_true (all_pass (all_pass nonneg input) label) zero eq_refl).
  - rewrite (mirror_sum _ _ _ (mirror_pi p) : _ = _).
    change (Q2R (QP.sum (QS.inputs p) (QS.pi p)) = 1); rewrite total; apply RMicromega.Q2R_1.
  - intros x input. exact (less_true (all_pass positive input) zero (mirror_pi p x)).
  - simpl; intro none; rewrite none in size; specialize (size O); simpl in size; lia.
  - simpl; rewrite <- distinct; apply NoDup_nodup.
  - intros f [?%Nat.eqb_eq labelled]%(all_pass predictors)%andb_prop; split; [assumption |].
    intros u said; exact (is_label_true u (all_pass labelled said)).
  - intros h x advises input. exact (is_label_true _ (all_pass (all_pass experts advises) input)).
Qed.

Lemma reward_signs_test :
  each_input (fun x => each_label (fun u => each_label (fun y => each_advisor (fun h =>
    if (u =? y)%nat then less 0 (QS.Reward p x u y h) else less (QS.Reward p x u y h) 0)))) = true ->
  reward_signs (lift p).
Proof.
  intros passes x u y h input said true advises.
  pose proof (all_pass (all_pass (all_pass (all_pass passes input) said) true) advises) as sign.
  cbv beta in sign; destruct (u =? y)%nat; apply (less_true sign); (exact zero || reflexivity).
Qed.

Lemma unique_best_test : (let top := QS.best p in
  forallb (fun f => same f top || less (QS.Gamma p f) (QS.Gamma p top)) (QS.class p)) = true ->
  unique_best (lift p).
Proof.
  intros passes f [equal | worse]%(all_pass passes)%orb_prop; rewrite lift_best; intro differs.
  - unfold same in equal; destruct list_eq_dec; [contradiction | discriminate].
  - apply (less_true worse); apply mirror_Gamma.
Qed.

Lemma H1_test :
  each_input (fun x => existsb (fun h => less 0 (QS.r_h p h x) &&
    each_advisor (fun g => (g =? h)%nat || less (QS.r_h p g x) 0)) (QS.advisors p)) = true ->
  hypothesis_H1 (lift p).
Proof.
  intros passes x (h & advises & [gains others]%andb_prop)%(all_pass passes)%existsb_exists.
  exists h; repeat split; [exact advises | exact (less_true gains zero (mirror_r_h p h x)) |].
  intros g [?%Nat.eqb_eq | loses]%(all_pass others)%orb_prop ?; [contradiction |].
  exact (less_true loses (mirror_r_h p g x) zero).
Qed.

Lemma sign_condition_test :
  each_input (fun x => less 0 (QN.multiply (QS.gamma p x) (QS.r0 p x))) = true ->
  sign_condition (lift p).
Proof.
  intros passes x input; apply (less_true (all_pass passes input) zero).
  apply mirror_multiply; [apply mirror_gamma | apply mirror_r_h].
Qed.

Lemma no_ties_test : forallb (fun t =>
    Qeq_bool (QP.chance (QP.iid (QS.point p) t) (QS.has_tie p)) 0) (seq 1 (QS.T p)) = true ->
  no_ties (lift p).
Proof.
  intros passes t size; rewrite (mirror_tie_chance p t : _ = _), <- RMicromega.Q2R_0.
  apply Qeq_eqR, Qeq_bool_eq, (all_pass passes), in_seq; simpl in size; lia.
Qed.

Fixpoint some_size (test : nat -> bool) first count :=
  match count with O => false | S m => if test first then true else some_size test (S first) m end.
Lemma some_size_true test first count : some_size test first count = true ->
  exists t, (first <= t < first + count)%nat /\ test t = true.
Proof.
  revert first; induction count as [| m IH]; intro first; simpl; [discriminate |].
  destruct (test first) eqn:here; [exists first | intros (t & ? & ?)%IH; exists t]; split; auto; lia.
Qed.

Lemma past_T0_test a a' : (forall q, mirrors (a (lift q)) (a' q)) ->
  less 0 (QS.eta p) = true ->
  some_size (fun t => let error := a' (QS.with_T p t) in
    each_input (fun x => less (QN.divide error (QS.pi p x)) (QN.power (QS.eta p) 2))) 1 (QS.T p) = true ->
  past_T0 a (lift p).
Proof.
  intros mirrored positive (t & ? & passes)%some_size_true; exists t; split; [simpl; lia |].
  apply (fun passes => less_true passes zero (mirror_eta p)) in positive. intros x input.
  pose proof (less_true (all_pass passes input)
    (mirror_divide (mirrored (QS.with_T p t)) (mirror_pi p x)) (mirror_power 2 (mirror_eta p))) as small.
  change (sqrt (a (lift (QS.with_T p t)) / pi (lift p) x) < eta (lift p)).
  destruct (Rle_dec 0 (a (lift (QS.with_T p t)) / pi (lift p) x)); [| rewrite sqrt_neg_0; lra].
  rewrite <- (sqrt_pow2 (eta _)) by lra; apply sqrt_lt_1_alt; auto.
Qed.
End Tests.

Ltac meets :=
  lazymatch goal with
  | |- valid _ =>
      apply valid_test;
      [first [exact keep_first_keeps | exact keep_last_keeps | exact keep_uniform_keeps] | ..]
  | |- reward_signs _ => apply reward_signs_test
  | |- unique_best _ => apply unique_best_test
  | |- hypothesis_H1 _ => apply H1_test
  | |- sign_condition _ => apply sign_condition_test
  | |- no_ties _ => apply no_ties_test
  | |- past_T0 a_tight _ => apply (past_T0_test _ _ _ mirror_a_tight)
  | |- past_T0 _ _ => apply (past_T0_test _ _ _ mirror_a_proof)
  end;
  vm_compute; reflexivity.

(** Proves as many leading conjuncts as are hypotheses. *)
Ltac meets_all := repeat lazymatch goal with |- _ /\ _ => split; [meets |] end; try meets.
