(** The martingale central limit theorem in dimension [m]. The covariance matrix may be singular.

    - [factorization_exists]: each covariance matrix is A Aᵀ for some A
    - [conditional_expectation_sum], [converges_in_probability_sum]: linear combinations
    - [is_vector_functional_law]: the law of a bounded random vector
    - [martingale_central_limit_vector]: Remark 3.5, with M_n = Σ Δ_i *)
Require Export RRLA.Library.Measure.CentralLimit RRLA.Library.Measure.LevyVector.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Section Covariance.
Context (m : nat).
Local Notation coordinates := (seq 0 m).
Implicit Types M : nat -> vector.

Local Notation quadratic_form := (quadratic_form m).
Local Notation is_covariance_matrix := (is_covariance_matrix m).
Local Notation is_factorization := (is_factorization m).

Lemma quadratic_form_factorization M columns t :
  is_factorization M columns -> quadratic_form M t = sum columns (fun a => dot m t a ^ 2).
Proof.
move=> factors;
  transitivity (sum coordinates (fun s => sum columns (fun a => dot m t a * (t s * a s)))).
  apply: sum_ext => s hs;
    transitivity (sum coordinates (fun r => sum columns (fun a => t s * a s * (t r * a r)))).
    rewrite /dot -sum_scale; apply: sum_ext => r hr; rewrite factors // -!sum_scale.
    by apply: sum_ext => *; ring.
  by rewrite sum_swap; apply: sum_ext => a _; rewrite sum_scale /dot; ring.
by rewrite sum_swap; apply: sum_ext => a _; rewrite sum_scale /dot; ring.
Qed.

(** Cholesky's factorization; a zero pivot gives a zero column. *)
Theorem factorization_exists M :
  is_covariance_matrix M -> exists columns, is_factorization M columns.
Proof.
suff claim : forall l M, List.Forall (fun j => In j coordinates) l -> is_covariance_matrix M ->
  (forall s r, In s coordinates -> In r coordinates -> ~ In s l -> M s r = 0) -> exists columns,
  is_factorization M columns.
  by move=> covariance; apply: (claim coordinates) => //; exact/Forall_forall.
elim=> [|j l IH] {}M included [symmetric nonneg] support; first by exists [] => s r ? ?;
  exact: support.
have member := Forall_inv included;
  pose move_along (x : vector) i c s := x s + c * ind (s =? i)%nat.
have dot_along x i c y : In i coordinates -> dot m (move_along x i c) y = dot m x y + c * y i.
  by move=> ?; rewrite -(sum_pick m i y) // /dot -sum_scale -sum_add; apply: sum_ext => *;
    rewrite /move_along; ring.
have dot0 y : dot m (fun _ => 0) y = 0 by apply: sum_zero => *; ring.
have along x c : 0 <= quadratic_form M x + 2 * c * dot m x (M j) + c * c * M j j.
  have := nonneg (move_along x j c); rewrite /Normal.quadratic_form.
  have -> : (fun s => dot m (move_along x j c) (M s)) = fun s => dot m x (M s) + c * M j s.
    by apply/funext => s; rewrite dot_along // symmetric.
  by rewrite dot_along // dot_shift; lra.
have pivot0 : 0 <= M j j by have := along (fun _ => 0) 1; rewrite /Normal.quadratic_form !dot0; lra.
have [|||columns factors] := IH (fun s r => M s r + - (M j s / M j j) * M j r).
- exact: Forall_inv_tail included.
- split=> [s r | x]; first by rewrite (symmetric s r) /Rdiv; ring.
  rewrite /Normal.quadratic_form (_ :
    (fun s => _) = fun s => dot m x (M s) + - (dot m x (M j) / M j j) * M j s); last first.
    by apply/funext => s; rewrite dot_shift /Rdiv; ring.
  rewrite dot_shift -/(quadratic_form M x); case: pivot0 => [? | <-]; last by rewrite /Rdiv Rinv_0;
    have := nonneg x; lra.
  by apply: Rle_trans (along x (- (dot m x (M j) / M j j))) _; right; field; lra.
- move=> s r hs hr outside; case: (Nat.eq_dec j s) => [<- | ?]; last first.
    by rewrite (symmetric j s) !(support s) //=; [lra | tauto | tauto].
  case: pivot0 => [? | zero]; first by field; lra.
  suff -> : M j r = 0 by lra.
  case: (Req_dec (M j r) 0) => // ?; pose x := move_along (fun _ => 0) r 1.
  have := along x (- (quadratic_form M x + 1) / (2 * M j r)); rewrite -zero dot_along // dot0.
  by rewrite (_ : _ + _ = -1); [lra | field].
exists ((fun s => M j s * / sqrt (M j j)) :: columns) => s r hs hr /=; rewrite -factors //.
by rewrite /Rdiv -{3}(sqrt_sqrt _ pivot0) Rinv_mult; ring.
Qed.
End Covariance.

Section Linearity.
Context {d} {T : measurableType d} (P : probability T Rreal) {A : Type}.
Implicit Types (l : list A) (c : A -> R).
Local Notation E := (integral_of P).

Lemma is_bounded_list_sum G l (U : A -> T -> R) :
  is_sub_sigma_algebra G -> (forall s, In s l -> is_bounded P G (U s)) ->
  is_bounded P G (fun w => sum l (fun s => U s w)).
Proof.
by move=> subG; elim: l => [|s l IH] /= each; [prove_bounded | apply: is_boundedD; auto].
Qed.

Lemma conditional_expectation_sum G l c (X Y : A -> T -> R) :
  is_sub_sigma_algebra G -> (forall s, In s l -> is_conditional_expectation P G (X s) (Y s)) ->
  is_conditional_expectation P G (fun w => sum l (fun s => c s * X s w))
  (fun w => sum l (fun s => c s * Y s w)).
Proof.
move=> subG; elim: l => [|s l IH] /= each.
  by split=> //; [exact: is_integrable_cst | exact: is_integrable_cst | exact: is_measurable_cst].
have [IX IY mY same] := each s (or_introl erefl);
  have [IX' IY' mY' same'] := IH (fun r h => each r (or_intror h)).
split; try by apply: is_integrableD => //; exact: is_integrableZ.
  by apply: is_measurableD => //; apply: is_measurableM => //; exact: is_measurable_cst.
move=> B GB; have expand U U' : is_integrable P U -> is_integrable P U' ->
  E (fun w => indicator B w * (c s * U w + U' w))
  = c s * E (fun w => indicator B w * U w) + E (fun w => indicator B w * U' w).
  have product Z := is_integrableM P G subG _ Z (is_bounded_indicator P G subG B GB).
  move=> /product IU /product IU'; rewrite -integral_ofZ // -integral_ofD //;
    last exact: is_integrableZ.
  by apply: eq_integral_of => w; ring.
by rewrite !expand // same // same'.
Qed.

Lemma converges_in_probability_sum l c (U : A -> nat -> T -> R) (limit : A -> R) :
  (forall s, In s l -> (forall n, is_bounded P measurable (U s n)) /\
  converges_in_probability P (U s) (limit s)) ->
  converges_in_probability P (fun n w => sum l (fun s => c s * U s n w))
  (sum l (fun s => c s * limit s)).
Proof.
have event (Z : T -> R) z eps : is_bounded P measurable Z ->
  measurable (fun w => eps <= Rabs (Z w - z)).
  by move=> ?; apply: is_measurable_ge; suff [] : is_bounded P measurable (fun w => Rabs (Z w - z))
    by []; prove_bounded.
elim: l => [|s l IH] /= each eps eps0.
  rewrite (_ : (fun _ : T => _) = set0) ?measure_of0; first exact: tends_const.
  by apply/funext => w; apply/propext; split=> // ?; split_Rabs; lra.
have [bU Ul] := each s (or_introl erefl); have c0 := Rabs_pos (c s).
have bS n : is_bounded P measurable (fun w => sum l (fun r => c r * U r n w)).
  by apply: (is_bounded_list_sum _ _ _ is_sub_sigma_algebraT) => r hr;
    have [? _] := each r (or_intror hr); prove_bounded.
pose e := eps / (Rabs (c s) + 1); have eE : e * (Rabs (c s) + 1) = eps by rewrite /e; field; lra.
have e0 : 0 < e by nra.
have := CV_plus _ _ _ _ (Ul e e0) (IH (fun r h => each r (or_intror h)) e e0); rewrite Rplus_0_l.
apply: (tends_within _ _ _ O) => n _; have m1 := event _ (limit s) e (bU n).
have m2 := event _ (sum l (fun s => c s * limit s)) e (bS n); set B := fun w => eps <= _.
have mB : measurable B by apply: event; prove_bounded.
rewrite Rminus_0_r -!integral_of_indicator // -integral_ofD; try prove_bounded.
apply: le_abs_integral_of; try prove_bounded.
apply: almost_surelyW => w.
repeat match goal with |- context [indicator ?C w] => case: (indicatorP C w) => -[+ ->] end;
  rewrite ?Rabs_R0 ?Rabs_R1 /B; try lra.
move=> /Rnot_le_lt /Rabs_def2 ? /Rnot_le_lt near far; exfalso.
have : Rabs (c s * (U s n w - limit s)) <= Rabs (c s) * e by apply: Rabs_mult_le; lra.
by move=> /abs_le ?; apply: (Rle_not_lt _ _ far); apply: Rabs_def1; lra.
Qed.
End Linearity.

Section RandomVector.
Context {d} {T : measurableType d} (P : probability T Rreal) (m : nat) (U : T -> vector).
Hypothesis bU : forall s, In s (seq 0 m) -> is_bounded P measurable (fun w => U w s).

(** A continuous function is a pointwise limit of bounded ones,
    and these of trigonometric polynomials. *)
Lemma is_measurable_vector_comp f :
  is_continuous m f -> is_measurable measurable (fun w => f (U w)).
Proof.
have trig h : is_vector_trig m h -> is_bounded P measurable (fun w => h (U w)).
  elim=> [t phase | a b g k l _ ? _ ? /funext ->]; last prove_bounded.
  have ? : is_bounded P measurable (fun w => dot m t (U w)).
    by apply: (is_bounded_list_sum _ _ _ _ is_sub_sigma_algebraT) => s /bU ?; prove_bounded.
  prove_bounded.
move=> cf; pose clamp n v := (Rabs (v + INR n) - Rabs (v - INR n)) * / 2.
apply: (is_measurable_cvg is_sub_sigma_algebraT (fun n w => clamp n (f (U w)))) => [n | w];
  last first.
  have [k ?] := INR_unbounded (Rabs (f (U w)));
    apply: (tends_within _ _ _ k _ (tends_const 0)) => n /le_INR ?.
  by rewrite /clamp; split_Rabs; lra.
have cg : is_continuous m (fun x => clamp n (f x)).
  by move=> u x /cf; apply: (continuity_seq (clamp n)); rewrite /clamp; reg.
have gB x : Rabs (clamp n (f x)) <= INR n by have := pos_INR n; rewrite /clamp; split_Rabs; lra.
have /choice [h close] k := vector_trig_approximation m _ _ (RinvN k) cg gB (cond_pos _).
apply: (is_measurable_cvg is_sub_sigma_algebraT (fun k w => h k (U w))) => [k | w];
  first exact: (proj1 (trig _ (proj1 (close k)))).
apply: (tends_within _ _ _ O _ (tends_scale (1 + dot m (U w) (U w)) _ RinvN_cv)) => k _.
by rewrite Rabs_minus_sym Rmult_comm; exact: (proj2 (close k)).
Qed.

Lemma is_bounded_square : is_bounded P measurable (fun w => dot m (U w) (U w)).
Proof. by apply: (is_bounded_list_sum _ _ _ _ is_sub_sigma_algebraT) => s /bU ?; prove_bounded. Qed.

Lemma is_vector_functional_law : is_vector_functional m (fun f => integral_of P (fun w => f (U w))).
Proof.
have integrable f : is_vector_test m f -> is_integrable P (fun w => f (U w)).
  move=> [/is_measurable_vector_comp mf [C [_ fC]]].
  apply: (is_integrable_le P _ _ mf _ (almost_surelyW P _ (fun w => fC (U w)))).
  by have ? := is_bounded_square; prove_bounded.
split=> [a b f g | f g] /integrable If /integrable Ig.
- by rewrite integral_ofD ?integral_ofZ //; exact: is_integrableZ.
- by move=> fg; apply: le_integral_of => //; exact: almost_surelyW.
Qed.
End RandomVector.

Section CentralLimit.
Context {d} {T : measurableType d} (P : probability T Rreal) (m : nat) (F : nat -> set (set T)).
Context (Delta : nat -> nat -> T -> R) (V : nat -> nat -> nat -> T -> R) (K : R) (M :
  nat -> vector).
Local Notation coordinates := (seq 0 m).
Local Notation E := (integral_of P).

Hypothesis filtration : is_filtration F.
Hypothesis differences : forall s, In s coordinates -> is_martingale_difference P F (Delta s).
Hypothesis Delta_le : forall s, In s coordinates ->
  almost_surely P (fun w => forall i, Rabs (Delta s i w) <= K).
Hypothesis covariances : forall s r, In s coordinates -> In r coordinates -> forall i,
  is_conditional_expectation P (F i) (fun w => Delta s i w * Delta r i w) (V s r i).
Hypothesis covariances_cvg : forall s r, In s coordinates -> In r coordinates ->
  converges_in_probability P (fun n w => sum_below n (fun i => V s r i w) / INR n) (M s r).

Let subF i := proj1 (filtration i).
Let bD s hs := is_bounded_difference P F (Delta s) (differences s hs) _ (Delta_le s hs).

Lemma sum_below_dot n t u z : sum_below n (fun i => dot m t (u i)) / z
  = dot m t (fun s => sum_below n (fun i => u i s) / z).
Proof.
elim: n => [|n IH] /=; first by rewrite /dot sum_zero => *; lra.
rewrite Rdiv_plus_distr IH /Rdiv Rmult_comm -dot_shift.
by congr dot; apply/funext => s; ring.
Qed.

Lemma is_bounded_covariance_average s r n :
  In s coordinates -> In r coordinates ->
  is_bounded P measurable (fun w => sum_below n (fun i => V s r i w) / INR n).
Proof.
move=> hs hr; suff /(is_boundedT P _ (subF n)) ? :
  is_bounded P (F n) (fun w => sum_below n (fun i => V s r i w)) by prove_bounded.
apply: is_bounded_sum => // i; apply: (is_boundedS P _ _ _ (proj2 (filtration i))).
have conditional := covariances s r hs hr i; split; first exact: conditional_measurable conditional.
have bound sign : sign = 1 \/ sign = -1 -> almost_surely P (fun w => sign * V s r i w <= K * K).
  move=> unit; apply: (conditional_expectation_le P _ (subF i) _ _ _ _ conditional).
  apply: (almost_surelyS2 _ _ _ _ (Delta_le s hs) (Delta_le r hr)) => w /(_ i) Ds /(_ i) Dr.
  by have /abs_le := Rabs_mult_le _ _ _ _ Ds Dr; case: unit => ->; lra.
exists (K * K);
  apply: (almost_surelyS2 _ _ _ _ (bound 1 (or_introl erefl)) (bound (-1) (or_intror erefl)))
  => w ? ?.
by apply/abs_le; lra.
Qed.

(** The Cramér-Wold device: the projection on each direction [t] satisfies Lemma 3.3. *)
Lemma projected_characteristic_cvg t phase :
  0 <= quadratic_form m M t ->
  Un_cv (fun n =>
  E (fun w => cos (dot m t (fun s => sum_below n (fun i => Delta s i w) / sqrt (INR n)) + phase)))
  (cos phase * exp (- (quadratic_form m M t / 2))).
Proof.
move=> nonneg; rewrite -[quadratic_form m M t]pow2_sqrt // -[sqrt (quadratic_form m M t)]Rmult_1_l.
apply: (Un_cv_ext _ _ _ _
  (martingale_characteristic_cvg P F (fun i w => dot m t (fun s => Delta s i w))
  (fun i w => quadratic_form m (fun s r => V s r i w) t)
  (sum coordinates (fun s => Rabs (t s) * K)) _ filtration _ _ _ _ 1 phase)).
- by move=> n; apply: eq_integral_of => w; rewrite Rmult_1_l sum_below_dot.
- move=> i; split.
    suff [] : is_bounded P (F (S i)) (fun w => dot m t (fun s => Delta s i w)) by [].
    by apply: is_bounded_list_sum => // s hs; have ? := bD s hs i; prove_bounded.
  have := conditional_expectation_sum P _ coordinates t _ _ (subF i)
    (fun s hs => proj2 (differences s hs i)).
  by rewrite (sum_zero coordinates (fun s => t s * 0)) // => *; ring.
- apply: (almost_surelyS _ _ _ (almost_surely_forall_in P _ _ Delta_le)) => w bound i.
  by apply: Rle_trans (sum_abs _ _) _; apply: sum_le => s /bound /(_ i) ?; apply: Rabs_mult_le; lra.
- move=> i; have :=
    conditional_expectation_sum P _ coordinates t _ _ (subF i)
    (fun s hs => conditional_expectation_sum P _ coordinates t _ _ (subF i)
    (fun r hr => covariances s r hs hr i)).
  congr is_conditional_expectation; apply/funext => w; rewrite /= Rmult_1_r {2}/dot -sum_scale.
  by apply: sum_ext => s _;
    rewrite Rmult_comm [RHS]Rmult_comm /dot -sum_scale Rmult_comm -sum_scale; apply: sum_ext => *;
    ring.
- rewrite pow2_sqrt // (_ :
    (fun n w => _) = fun n w
    => dot m t (fun s => dot m t (fun r => sum_below n (fun i => V s r i w) / INR n))); last first.
    by apply/funext => n; apply/funext => w; rewrite sum_below_dot; congr dot; apply/funext => s;
      exact: sum_below_dot.
  apply: converges_in_probability_sum => s hs; split=> [n|].
    apply: (is_bounded_list_sum _ _ _ _ is_sub_sigma_algebraT) => r hr.
    by have ? := is_bounded_covariance_average s r n hs hr; prove_bounded.
  by apply: converges_in_probability_sum => r hr; split=> [n|];
    [exact: is_bounded_covariance_average | exact: covariances_cvg].
Qed.

Theorem martingale_central_limit_vector columns :
  is_factorization m M columns -> forall f B, is_continuous m f -> (forall x, Rabs (f x) <= B) ->
  Un_cv (fun n => E (fun w => f (fun s => sum_below n (fun i => Delta s i w) / sqrt (INR n))))
  (gaussian_mean columns f).
Proof.
move=> factors; pose U n w s := sum_below n (fun i => Delta s i w) / sqrt (INR n).
have bM n s hs := is_boundedT P _ (subF n) _ (is_bounded_sum P F (Delta s) n filtration (bD s hs)).
have bU n s : In s coordinates -> is_bounded P measurable (fun w => U n w s) by move=> /(bM n) ?;
  rewrite /U; prove_bounded.
apply: (vector_levy_continuity m (fun n f => E (fun w => f (U n w))) _
  (1 + sum coordinates (fun _ => K ^ 2))).
- by move=> n; apply: is_vector_functional_law; exact: bU.
- exact: is_vector_functional_gaussian.
- move=> n; have ? := is_bounded_square P m (U n) (bU n); rewrite integral_ofD ?integral_of_cst;
    try prove_bounded.
  apply: Rplus_le_compat_l; rewrite /dot.
  have : List.Forall (fun s => In s coordinates) coordinates by exact/Forall_forall.
  elim=> [|s l hs /Forall_forall included IH]; cbn [sum]; first by rewrite integral_of_cst; lra.
  have ? := bU n s hs; have ? := bM n s hs;
    have ? : is_bounded P measurable (fun w => sum l (fun r => U n w r * U n w r)).
    by apply: (is_bounded_list_sum _ _ _ _ is_sub_sigma_algebraT) => r /included /(bU n) ?;
      prove_bounded.
  rewrite integral_ofD; try prove_bounded.
  apply: Rplus_le_compat IH; have [inverse range] := inv_sqrt_INR n.
  rewrite (eq_integral_of P _ (fun w => / INR n * sum_below n (fun i => Delta s i w) ^ 2)) => [|w];
    last by rewrite /U -inverse /Rdiv; ring.
  rewrite integral_ofZ; last prove_bounded.
  have := martingale_second_moment P F (Delta s) K filtration (differences s hs) (Delta_le s hs) n.
  by have := pow2_ge_0 (/ sqrt (INR n)); have := pow2_ge_0 K; rewrite inverse; nra.
- move=> t phase; rewrite gaussian_mean_cos -(quadratic_form_factorization m M) //;
    apply: projected_characteristic_cvg.
  by rewrite (quadratic_form_factorization m M columns) //; apply: sum_nonneg => *;
    exact: pow2_ge_0.
Qed.
End CentralLimit.
