(** On a valid problem the algorithm's laws are laws, and its rewards are bounded. *)
Require Export RRLA.Definitions.Algorithm RRLA.Library.Probability.Expectation.

Existing Class valid.

Lemma in_advisors p h : In h (advisors p) <-> (h <= expert_count p)%nat.
Proof. unfold advisors; rewrite in_seq; lia. Qed.
Lemma model_advises p : In O (advisors p).
Proof. left; reflexivity. Qed.
Lemma advisors_nonempty p : advisors p <> [].
Proof. discriminate. Qed.

Lemma same_spec f g : reflect (f = g) (same f g).
Proof. unfold same; destruct list_eq_dec; constructor; assumption. Qed.

Lemma leader_spec p value :
  In (leader p value) (advisors p) /\ forall h, In h (advisors p) -> value h <= value (leader p value).
Proof.
  apply in_maximisers; unfold leader.
  destruct (exists_last (maximisers_nonempty value _ (advisors_nonempty p))) as (front & top & ->).
  rewrite last_last; auto with datatypes.
Qed.
Lemma h_of_advises p x : In (h_of p x) (advisors p).
Proof. apply leader_spec. Qed.

Lemma valid_with_T p t : valid p -> (1 <= t)%nat -> valid (with_T p t).
Proof. intros [] ?; split; assumption. Qed.

(** Under (H1), [h_of] is the paper's h(x). *)
Lemma H1_signs p x : hypothesis_H1 p -> In x (inputs p) ->
  0 < r p x /\ forall g, In g (advisors p) -> g <> h_of p x -> r_h p g x < 0.
Proof.
  intros holds input; destruct (holds x input) as (h & advises & gains & others).
  enough (h_of p x = h) as found by (unfold r; rewrite found; auto).
  destruct (leader_spec p (fun h => r_h p h x)) as [member top]; fold (h_of p x) in member, top.
  destruct (Nat.eq_dec (h_of p x) h) as [| differs]; [assumption |].
  specialize (top h advises); specialize (others _ member differs); lra.
Qed.

(** Under (S) as well, λ has the signs of r. *)
Lemma lam_signs p x : hypothesis_H1 p -> sign_condition p -> In x (inputs p) ->
  0 < lam_h p (h_of p x) x /\ forall g, In g (advisors p) -> g <> h_of p x -> lam_h p g x < 0.
Proof.
  intros holds signs input; destruct (H1_signs p x holds input) as [gains others].
  specialize (signs x input); unfold r, r0 in *; split.
  - destruct (h_of p x); simpl; nra.
  - intros g advises differs; specialize (others g advises differs); destruct g; simpl; nra.
Qed.

Definition is_point p (w : nat * nat) := In (fst w) (inputs p) /\ In (snd w) (labels p).
Definition is_sample p n (s : sample) := length s = n /\ Forall (is_point p) s.
Definition is_cycle p o :=
  is_sample p (T p) (training o) /\ In (fit o) (class p) /\ is_sample p (V p) (validation o).

Section Valid.
Context (p : problem) {ok : valid p}.

Lemma inputs_nonempty : inputs p <> [].
Proof. intro none; pose proof (pi_total p ok) as total; rewrite none in total; simpl in total; lra. Qed.

Lemma best_spec : In (best p) (class p) /\ forall f, In f (class p) -> Gamma p f <= Gamma p (best p).
Proof.
  apply in_maximisers; unfold best. pose proof (maximisers_nonempty (Gamma p) _ (class_nonempty p ok)).
  destruct maximisers; simpl; tauto.
Qed.

Lemma answer_is_label h f x :
  In h (advisors p) -> In f (class p) -> In x (inputs p) -> In (answer p h f x) (labels p).
Proof.
  intros advises member input; destruct h; [| apply ok; assumption].
  destruct (class_predicts p ok f member) as [size inside].
  apply inside, nth_In; apply in_seq in input; lia.
Qed.

(** ** The laws *)

(** The law of X. *)
Definition input_law : Law nat := fun f => sum (inputs p) (fun x => pi p x * f x).
Global Instance law_input : is_law input_law.
Proof. apply law_weights; [intros; left |]; apply ok; assumption. Qed.

Lemma input_mean_le f g :
  (forall x, In x (inputs p) -> f x <= g x) -> input_law f <= input_law g.
Proof. intro; apply sum_le; intros; apply Rmult_le_compat_l; [left; apply ok |]; auto. Qed.

Lemma law_given x : In x (inputs p) -> is_law (given p x).
Proof.
  intro input; pose proof (pi_pos p ok x input). apply law_weights; unfold p_given.
  - intros; apply Rmult_le_pos; [apply ok | left; apply Rinv_0_lt_compat]; assumption.
  - rewrite (sum_ext _ _ (fun y => / pi p x * rho p x y)), sum_scale by (intros; lra).
    fold (pi p x); field; lra.
Qed.
Lemma surely_given x : surely (given p x) (fun y => In y (labels p)).
Proof. intros f g equal; apply sum_ext; intros; rewrite equal; auto. Qed.

Lemma point_by_input f : point p f = input_law (fun x => given p x (fun y => f (x, y))).
Proof.
  apply sum_ext; intros x input; pose proof (pi_pos p ok x input).
  unfold given, p_given; rewrite <- sum_scale; apply sum_ext; intros; field; lra.
Qed.

Global Instance law_point : is_law (point p).
Proof.
  split; unfold point; intros.
  - rewrite (sum_ext _ _ (fun x => c * pi p x)), sum_scale, (pi_total p ok); [lra |].
    intros; unfold pi; rewrite <- sum_scale; apply sum_ext; intros; lra.
  - do 2 (rewrite <- sum_add; apply sum_ext; intros); lra.
  - do 2 (rewrite <- sum_scale; apply sum_ext; intros); lra.
  - do 2 (apply sum_le; intros). apply Rmult_le_compat_l; [apply ok |]; auto.
Qed.
Lemma surely_point : surely (point p) (is_point p).
Proof. intros f g equal; do 2 (apply sum_ext; intros); rewrite equal; split; assumption. Qed.
Lemma surely_sample n : surely (iid (point p) n) (is_sample p n).
Proof. apply surely_after; intro; apply surely_point. Qed.

Global Instance law_fit_to s : is_law (fit_to p s).
Proof. apply law_uniform, ok, maximisers_nonempty, ok. Qed.
Lemma surely_fit_to s : surely (fit_to p s)
  (fun f => In f (class p) /\ forall g, In g (class p) -> Gamma_T p s g <= Gamma_T p s f).
Proof.
  eapply surely_weaken; [apply surely_uniform |]. intros f kept; apply in_maximisers.
  revert f kept; apply ok, maximisers_nonempty, ok.
Qed.

Global Instance law_fitted : is_law (fitted p).
Proof. apply (law_bind (iid (point p) (T p)) (fit_to p)); exact _. Qed.
Lemma surely_fitted : surely (fitted p) (fun f => In f (class p)).
Proof. intros F G equal; apply (E_ext (iid _ _)); intro; apply surely_fit_to; intros f []; auto. Qed.

Global Instance law_cycle remembered : is_law (cycle_with p remembered).
Proof.
  apply (law_bind (iid _ _) (fun s F => fit_to p _ (fun f => iid _ _ (fun v => F (Build_cycle s f v)))));
    [exact _ | intro s].
  apply (law_bind (fit_to p _) (fun f F => iid _ _ (fun v => F (Build_cycle s f v)))); [exact _ | intro f].
  apply law_map; exact _.
Qed.
Lemma surely_cycle remembered : surely (cycle_with p remembered) (is_cycle p).
Proof.
  intros F G equal; apply surely_sample; intros s ?; apply surely_fit_to; intros f [].
  apply surely_sample; intros v ?; apply equal; split; auto.
Qed.
Global Instance law_rrla past : is_law (rrla p past) := law_cycle _.
Global Instance law_nrla past : is_law (nrla p past) := law_cycle _.

(** A cycle of RRLA is a fit, and then a validation sample. *)
Lemma cycle_by_fit F : cycle_with p [] (fun o => F (fit o) (validation o))
  = fitted p (fun f => iid (point p) (V p) (F f)).
Proof. apply (E_ext (iid _ _)); intro s; rewrite app_nil_r; reflexivity. Qed.

(** ** Bounds *)

Lemma reward_bounded x u y h :
  In x (inputs p) -> In u (labels p) -> In y (labels p) -> In h (advisors p) ->
  Rabs (Reward p x u y h) <= R_max p.
Proof.
  intros input said true advises.
  eapply Rle_trans; [| apply maximum_ge, input]; eapply Rle_trans; [| apply maximum_ge, said].
  eapply Rle_trans; [| apply maximum_ge, true]. exact (maximum_ge _ (fun h => Rabs _) h advises).
Qed.

Lemma mean_reward_bounded h f x : In h (advisors p) -> In f (class p) -> In x (inputs p) ->
  Rabs (mean_reward p h f x) <= R_max p.
Proof.
  intros ? ? input; pose proof (law_given x input).
  apply abs_le, (E_between (given p x) _ _ _ _ (surely_given x)).
  intros; apply abs_le, reward_bounded; auto using answer_is_label.
Qed.

Lemma R_max_nonneg : 0 <= R_max p.
Proof.
  destruct (maximum_attained _ (pi p) inputs_nonempty) as (x & input & _).
  eapply Rle_trans; [apply Rabs_pos | apply (mean_reward_bounded O (best p) x)];
    auto using model_advises; apply best_spec.
Qed.

Lemma earned_bounded x h f w : In h (advisors p) -> In f (class p) -> is_point p w ->
  Rabs (earned p x h f w) <= R_max p.
Proof.
  intros ? ? []; unfold earned; destruct (Nat.eqb_spec (fst w) x) as [<- |]; simpl.
  - rewrite Rmult_1_l; apply reward_bounded; auto using answer_is_label.
  - rewrite Rmult_0_l, Rabs_R0; apply R_max_nonneg.
Qed.

Lemma gain_bounded x h o : In h (advisors p) -> is_cycle p o -> Rabs (gain p x h o) <= R_max p.
Proof.
  intros advises (_ & member & size & points); pose proof (INR_pos _ (V_pos p ok)).
  assert (total : Rabs (sum (validation o) (earned p x h (fit o))) <= INR (V p) * R_max p).
  { eapply Rle_trans; [apply sum_abs |]. rewrite <- size, <- sum_const; apply sum_le.
    rewrite Forall_forall in points; auto using earned_bounded. }
  replace (sum _ _) with (INR (V p) * gain p x h o) in total by (unfold gain; field; lra).
  rewrite Rabs_mult, Rabs_pos_eq in total; nra.
Qed.

(** ** Means *)

Lemma point_at x g : In x (inputs p) ->
  point p (fun w => ind (fst w =? x)%nat * g (snd w)) = pi p x * given p x g.
Proof.
  intro input; rewrite point_by_input, <- (sum_pick _ x (fun z => pi p z * given p z g) input).
  apply sum_ext; intros z other; pose proof (law_given z other); cbn [fst snd].
  rewrite (E_scale (given p z)); ring.
Qed.

Lemma mean_earned x h f : In x (inputs p) -> point p (earned p x h f) = pi p x * mean_reward p h f x.
Proof. apply (point_at x (fun y => Reward p x (answer p h f x) y h)). Qed.

Lemma Gamma_by_input f : Gamma p f = input_law (r_f p f).
Proof. apply point_by_input. Qed.

Lemma lam_is_mean h x : lam_h p h x = fitted p (fun f => mean_reward p h f x).
Proof. destruct h; [reflexivity | symmetry; apply (E_const (fitted p) (r_h p (S h) x))]. Qed.

Lemma mean_gain_given_fit x h f : In x (inputs p) ->
  iid (point p) (V p) (fun v => sum v (earned p x h f) / INR (V p)) = pi p x * mean_reward p h f x.
Proof.
  intro; pose proof (INR_pos _ (V_pos p ok)).
  rewrite (E_scaled (iid _ _) _ (/ INR (V p)) (fun v => sum v (earned p x h f))) by (intro; lra).
  rewrite (iid_sum (point p)), mean_earned by assumption; field; lra.
Qed.

(** The drift of h's credit on its own turns. *)
Theorem mean_gain x h : In x (inputs p) -> cycle_with p [] (gain p x h) = pi p x * lam_h p h x.
Proof.
  intro; rewrite lam_is_mean.
  etransitivity; [apply (cycle_by_fit (fun f v => sum v (earned p x h f) / INR (V p))) |].
  apply (E_scaled (fitted p)); intro; apply mean_gain_given_fit; assumption.
Qed.
End Valid.

(* Left alone, the search tries [law_nrla] first, and spends seconds unfolding it. *)
Global Hint Extern 0 (is_law (cycle_with _ _)) => apply law_cycle : typeclass_instances.
Global Hint Extern 0 (is_law (rrla _ _)) => simple apply @law_rrla : typeclass_instances.
