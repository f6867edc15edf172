(** The martingale of the proofs of Theorems 3.1 and 3.2, on any realization of RRLA.

    - [conditional_drift]: E[c_{j+1} − c_j | F_j] = λ_h(x) π(x) 1{x ∈ U_h^j}
    - [is_martingale_difference_Delta], [Delta_bounded]: the hypotheses of Lemma 3.2
    - [sum_of_Delta]: Σ Δ_j = c_n − c_0 − λ_h(x) π(x) n ν_n(h)
    - [conditional_covariances], [conditional_covariance_average]: fact a) *)
Require Import RRLA.Library.Measure.ConditionalExistence.
Require Export RRLA.Definitions.Measure.Credits RRLA.Library.Measure.Transfer.
Require Export RRLA.Library.Credits.Centering.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Section Realization.
Context (p : problem) {ok : valid p} (run : realization (rrla p)).
Local Notation P := (Pr run).
Local Notation F := (natural_filtration run).
Local Notation history := (history run).
Local Notation Delta := (centred_increment p run).
Local Notation one_cycle := (cycle_with p []).

(** Δ_j, as a function of the first j cycles and of the next one. *)
Definition centred_step x h past o := ind (leads p x h past) * (gain p x h o - drift p x h).

Lemma DeltaE x h j : Delta x h j = fun w => centred_step x h (history j w) (draw run j w).
Proof.
by apply/funext => w; rewrite /centred_increment history_S credit_step /centred_step /drift; ring.
Qed.

Lemma sum_of_Delta x h n w : sum_below n (fun j => Delta x h j w)
  = credit p (history n w) x h - c0 p x h - drift p x h * turns_taken p x h (history n w).
Proof.
elim: n => [|n IH]; first by rewrite /=; ring.
cbn [sum_below]; rewrite IH /centred_increment history_S; cbn [turns_taken]; rewrite /drift; ring.
Qed.

Theorem conditional_drift x h j : In x (inputs p) -> is_conditional_expectation P (F j)
  (fun w => credit p (history (S j) w) x h - credit p (history j w) x h)
  (fun w => lam_h p h x * pi p x * ind (leads p x h (history j w))).
Proof.
move=> input; apply: (conditional_expectation_history run
  (fun past o => credit p (o :: past) x h - credit p past x h)
  (fun past => lam_h p h x * pi p x * ind (leads p x h past))) => past.
rewrite /rrla (E_scaled one_cycle _ (ind (leads p x h past)) (gain p x h)) => [|o].
- by rewrite mean_gain //; ring.
- by rewrite credit_step; ring.
Qed.

Theorem is_martingale_difference_Delta x h : In x (inputs p) ->
  is_martingale_difference P F (Delta x h).
Proof.
move=> input j; rewrite DeltaE; split.
  exact: (is_measurable_history run
    (fun past => if past is o :: earlier then centred_step x h earlier o else 0) (S j)).
apply: (conditional_expectation_history run (centred_step x h) (fun _ => 0)) => past.
rewrite /rrla /centred_step (E_scale one_cycle) (E_sub one_cycle) (E_const one_cycle).
by rewrite mean_gain // /drift; ring.
Qed.

Lemma measurable_Delta_bounded x h B : measurable (fun w => forall j, Rabs (Delta x h j w) <= B).
Proof.
apply: measurable_forall => j; rewrite DeltaE.
exact: (measurable_history run
  (fun past => if past is o :: earlier then Rabs (centred_step x h earlier o) <= B else True)
    (S j)).
Qed.

Theorem Delta_bounded x h : In x (inputs p) -> In h (advisors p) ->
  almost_surely P (fun w => forall j, Rabs (Delta x h j w) <= 2 * R_max p).
Proof.
move=> input advises.
have bounded o : is_cycle p o -> - R_max p <= gain p x h o <= R_max p.
  by move=> possible; apply/abs_le; exact: gain_bounded.
have mean_range : - R_max p <= pi p x * lam_h p h x <= R_max p.
  by rewrite -mean_gain //; exact: (E_between one_cycle _ _ _ _ (surely_cycle p []) bounded).
apply: (almost_surelyS _ _ _ (almost_surely_draws run _ (rrla_cycles p))) => w possible j.
have := bounded _ (possible j); rewrite DeltaE /centred_step /drift abs_le.
by case: (leads _ _ _ _); cbn [ind]; lra.
Qed.

(** ** Conditional covariances *)

Definition conditional_covariance x h z g past :=
  ind (leads p x h past) * ind (leads p z g past) * covariance one_cycle (gain p x h) (gain p z g).

Theorem conditional_covariances x h z g : In x (inputs p) -> In z (inputs p) ->
  are_conditional_covariances p run x h z g
    (fun j w => conditional_covariance x h z g (history j w)).
Proof.
move=> first second j; rewrite !DeltaE.
apply: (conditional_expectation_history run
  (fun past o => centred_step x h past o * centred_step z g past o)) => past.
rewrite /conditional_covariance (covariance_centred one_cycle) !mean_gain //.
by apply: (E_scaled one_cycle) => o; rewrite /centred_step /drift; ring.
Qed.

Lemma is_measurable_covariance_average x h z g C : are_conditional_covariances p run x h z g C ->
  forall n, is_measurable measurable (fun w => sum_below n (fun j => C j w) / INR n).
Proof.
move=> versions n; have constant := @is_measurable_cst _ (Omega run) _ is_sub_sigma_algebraT.
apply: (is_measurableM is_sub_sigma_algebraT); last exact: constant.
elim: n => [|n IH]; first exact: constant.
apply: (is_measurableD is_sub_sigma_algebraT _ _ IH).
by case: (versions n) => _ /is_integrable_measurable.
Qed.

Context (one_gains : hypothesis_H1 p) (signs : sign_condition p).

Lemma almost_surely_locks_in x : In x (inputs p) -> almost_surely P (fun w =>
  exists n, forall k, (n <= k)%nat -> leads p x (h_of p x) (history k w) = true).
Proof.
move=> input.
by apply: (almost_surely_eventually run (leads p x (h_of p x))) => //; exact: rrla_locks_in.
Qed.

Lemma sum_below_seq n u : sum_below n u = sum (seq 0 n) u.
Proof. by elim: n => // n IH; rewrite seq_S sum_app -IH /=; lra. Qed.

(** The conditional covariances are constant once h(x) and h(z) lead. *)
Theorem conditional_covariance_average x h z g : In x (inputs p) -> In z (inputs p) ->
  almost_surely P (fun w =>
    Un_cv (fun n => sum_below n (fun j => conditional_covariance x h z g (history j w)) / INR n)
      (limit_covariance p x h z g)).
Proof.
move=> /almost_surely_locks_in first /almost_surely_locks_in second.
apply: (almost_surelyS2 _ _ _ _ first second) => w [n locked] [n' locked'].
apply: (Un_cv_ext _ _ _ _
  (averages_tend (fun j => conditional_covariance x h z g (history j w)) _ _)).
  by move=> k; rewrite sum_below_seq.
apply: (tends_within _ _ _ (n + n')%nat _ (tends_const 0)) => k late.
have /Nat.eqb_eq right := locked k ltac:(lia); have /Nat.eqb_eq right' := locked' k ltac:(lia).
by rewrite /conditional_covariance /limit_covariance /leads /is_right -right -right' abs_le; lra.
Qed.

(** Fact a), for any versions of the conditional covariances. *)
Theorem conditional_covariance_limit x h z g C : In x (inputs p) -> In z (inputs p) ->
  are_conditional_covariances p run x h z g C ->
  converges_in_probability P (fun n w => sum_below n (fun j => C j w) / INR n)
    (limit_covariance p x h z g).
Proof.
move=> first second versions; have subF j := proj1 (is_filtration_natural run j).
apply: almost_sure_limit_in_probability; first exact: is_measurable_covariance_average versions.
have same : almost_surely P
    (fun w => forall j, conditional_covariance x h z g (history j w) = C j w).
  apply: almost_surely_forall => j.
  exact: (conditional_expectation_unique P _ (subF j) _ _ _
    (conditional_covariances x h z g first second j) (versions j)).
apply: (almost_surelyS2 _ _ _ _ same (conditional_covariance_average x h z g first second)).
by move=> w /funext ->.
Qed.
End Realization.
