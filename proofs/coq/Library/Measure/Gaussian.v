(** The standard normal distribution.

    - [is_positive_functional_normal], [normal_mean_cst]: [normal_mean] is an expectation
    - [stein_identity]: E[h'(Z) − Z h(Z)] = 0
    - [normal_mean_cos]: the characteristic function *)
Require Export RRLA.Library.Measure.Lebesgue RRLA.Library.Measure.Conditional.
Require Export RRLA.Library.Measure.Levy.
Require Import RRLA.Library.Probability.Hoeffding RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Local Notation phi := (normal_density 1).

Lemma is_measurable_continuous f : continuity f -> is_measurable (@measurable _ real_line) f.
Proof. by move=> cf; exact: (is_measurable_comp is_sub_sigma_algebraT f _ cf is_measurable_id). Qed.

Lemma phiE : exists c, 0 < c /\ phi = fun z => c * exp (- (z * z) / 2).
Proof.
have [c [c0 cE]] := normal_densityE 1 R1_neq_R0; exists c; split=> //.
by apply/funext => z; rewrite cE; congr (_ * exp _); field.
Qed.

Lemma phi_gt0 z : 0 < phi z.
Proof. by have [c [c0 ->]] := phiE; apply: Rmult_lt_0_compat => //; exact: exp_pos. Qed.

Lemma derivable_pt_lim_phi z : derivable_pt_lim phi z (- z * phi z).
Proof.
have [c [_ ->]] := phiE; have inner : derivable_pt_lim (fun z => - (z * z) / 2) z (- z).
  have -> : (fun z => - (z * z) / 2) = fun z => - / 2 * (z * z) by apply/funext => x; lra.
  by derive; lra.
apply: derivative_is
  (derivable_pt_lim_scal _ c _ _
  (derivable_pt_lim_comp _ exp _ _ _ inner (derivable_pt_lim_exp _))) _.
ring.
Qed.

Lemma continuity_phi : continuity phi.
Proof. by move=> z; apply: derivable_continuous_pt; eexists; exact: derivable_pt_lim_phi. Qed.

(** [(1 + z²) φ(z)] is at most a multiple of the normal density with standard deviation 2. *)
Lemma is_integrable_test_function f :
  is_test_function f -> is_integrable lebesgue (fun z => f z * phi z).
Proof.
move=> [cf [C fC]]; have [|b [b0 bE]] := normal_densityE 2; first lra.
have C0 : 0 <= C by have := fC 0; have := Rabs_pos (f 0); lra.
have [c [c0 cE]] := phiE;
  apply: (is_integrable_le lebesgue _ (fun z => 3 * C * c / b * normal_density 2 z)).
- exact: (is_measurable_continuous _ (continuity_mult _ _ cf continuity_phi)).
- exact/is_integrableZ/is_integrable_normal_density.
apply: almost_surelyW => z; rewrite Rabs_mult (Rabs_pos_eq (phi z)); last exact/Rlt_le/phi_gt0.
have -> : 3 * C * c / b * normal_density 2 z = 3 * C * exp (3 / 8 * z ^ 2) * phi z.
  rewrite bE cE (_ : - (z * z) / (2 * 2 + 2 * 2) = 3 / 8 * z ^ 2 + - (z * z) / 2); last field.
  by rewrite exp_plus; field; lra.
apply: Rmult_le_compat_r; first exact/Rlt_le/phi_gt0.
apply: Rle_trans (fC z) _; have : 1 + z ^ 2 <= 3 * exp (3 / 8 * z ^ 2)
  by have := exp_tangent (3 / 8 * z ^ 2); nra.
nra.
Qed.

Lemma normal_mean_cst c : normal_mean (fun _ => c) = c.
Proof.
by rewrite /normal_mean integral_ofZ ?integral_of_normal_density;
  [lra | exact: is_integrable_normal_density].
Qed.

Lemma is_positive_functional_normal : is_positive_functional normal_mean.
Proof.
split=> [a b f g | f g] /is_integrable_test_function If /is_integrable_test_function Ig.
- rewrite /normal_mean -!integral_ofZ // -integral_ofD; try exact: is_integrableZ.
  by apply: eq_integral_of => z; ring.
- by move=> fg; apply: le_integral_of => //; apply: almost_surelyW => z; have := fg z;
    have := phi_gt0 z; nra.
Qed.

Lemma stein_identity h h' : (forall z, derivable_pt_lim h z (h' z)) ->
  (forall z, Rabs (h z) <= 1) -> is_test_function (fun z => h' z - z * h z) ->
  normal_mean (fun z => h' z - z * h z) = 0.
Proof.
move=> dh h1 test; pose f z := (h' z - z * h z) * phi z.
have cf : continuity f := continuity_mult _ _ (proj1 test) continuity_phi.
pose truncated n (z : real_line) := indicator (fun z => - INR n <= z <= INR n) z * f z.
apply: (UL_sequence (fun n => integral_of lebesgue (truncated n))).
  apply: (integral_of_dominated_cvg lebesgue truncated f (fun z => Rabs (f z))) => [n|||z|n z].
  - apply: (is_measurableM is_sub_sigma_algebraT); last exact: is_measurable_continuous.
    exact: (is_measurable_indicator is_sub_sigma_algebraT _ (measurable_cc _ _)).
  - exact: is_measurable_continuous.
  - exact/is_integrable_abs/is_integrable_test_function.
  - have [m zm] := INR_unbounded (Rabs z);
      apply: (tends_within _ _ _ m _ (tends_const 0)) => n /le_INR ?.
    by rewrite /truncated -/(f z);
      case: (indicatorP (fun z => - INR n <= z <= INR n) z) => -[? ->]; split_Rabs; lra.
  - by rewrite /truncated; case: (indicatorP (fun z => - INR n <= z <= INR n) z) => -[_ ->];
      split_Rabs; lra.
have [c [c0 cE]] := phiE;
  apply: (tends_within _ _ _ 1%nat _ (over_n_vanishes (2 * c))) => n /INR_pos n0.
rewrite (integral_of_derivative (fun z => h z * phi z)) //; [| lra |]; last first.
  by move=> z; apply: derivative_is
    (derivable_pt_lim_mult _ _ _ _ _ (dh z) (derivable_pt_lim_phi z)) _; rewrite /f; ring.
have small z : z * z = INR n * INR n -> Rabs (h z * phi z) <= 1 * (c * / INR n).
  move=> zn; apply: Rabs_mult_le => //; rewrite Rabs_pos_eq; last exact/Rlt_le/phi_gt0.
  rewrite cE zn Ropp_div; apply: Rmult_le_compat_l; first lra.
  apply: Rle_trans (exp_neg_le _ _) _; first nra.
  by apply: Rinv_le_contravar => //; have := pow2_ge_0 (INR n - 1); lra.
have /abs_le ? := small (INR n) erefl; have /abs_le ? := small (- INR n) ltac:(ring).
by apply/abs_le; lra.
Qed.

Lemma is_test_function_mul_sin t phase : is_test_function (fun z => z * sin (t * z + phase)).
Proof.
split; first reg.
exists 1 => z; rewrite Rmult_comm; apply: Rabs_mult_le; first exact/abs_le/SIN_bound.
by apply/abs_le; nra.
Qed.

Lemma derivable_pt_lim_quadratic_error g t l C :
  (forall h, Rabs (g (t + h) - g t - h * l) <= h ^ 2 * C) -> derivable_pt_lim g t l.
Proof.
move=> error eps eps0; have C0 : 0 <= C by have := Rle_trans _ _ _ (Rabs_pos _) (error 1); lra.
have r0 : 0 < eps / (C + 1) by apply: Rdiv_lt_0_compat; lra.
exists (mkposreal _ r0) => h h0 /= small; have habs := Rabs_pos_lt h h0.
have := error h; rewrite -pow2_abs (_ : _ - h * l = h * ((g (t + h) - g t) / h - l)); last by field.
rewrite Rabs_mult => ?; have : Rabs ((g (t + h) - g t) / h - l) <= Rabs h * C by nra.
have : eps / (C + 1) * (C + 1) = eps by field; lra.
nra.
Qed.

(** The characteristic function: [phase = 0] and [phase = - PI / 2] give its real and imaginary
    parts. *)
Theorem normal_mean_cos t phase :
  normal_mean (fun z => cos (t * z + phase)) = cos phase * exp (- (t ^ 2 / 2)).
Proof.
pose g t := normal_mean (fun z => cos (t * z + phase)).
have positive := is_positive_functional_normal; have linear := functional_linear _ positive.
have tcos s := is_test_function_cos s phase; have tsin s := is_test_function_mul_sin s phase.
have stein s : normal_mean (fun z => z * sin (s * z + phase)) = s * g s.
  have := stein_identity _ _
    (fun z => derivable_pt_lim_affine sin cos s phase z derivable_pt_lim_sin).
  have -> : (fun z => cos (s * z + phase) * s - z * sin (s * z + phase)) = fun z
    => s * cos (s * z + phase) + -1 * (z * sin (s * z + phase)) by apply/funext => z; ring.
  move=> /(_ (fun z => proj2 (abs_le _ _) (SIN_bound _))
    (is_test_function_combination _ _ _ _ (tcos s) (tsin s))).
  by rewrite linear // -/(g s); lra.
have dg s : derivable_pt_lim g s (- s * g s).
  apply: (derivable_pt_lim_quadratic_error _ _ _ (normal_mean (fun z => 1 + z ^ 2))) => h.
  have := functional_distance _ _ _ (h ^ 2) positive (tcos (s + h))
    (is_test_function_combination 1 (- h) _ _ (tcos s) (tsin s)).
  rewrite linear // stein -/(g s) -/(g (s + h)) (_ :
    _ - (1 * g s + _) = g (s + h) - g s - h * (- s * g s)); last ring.
  apply=> z; rewrite (_ : (s + h) * z + phase = s * z + phase + h * z); last ring.
  by have := cos_taylor1 (s * z + phase) (h * z); rewrite pow2_abs !abs_le; nra.
pose u s := g s * exp (s * s / 2).
have du s : derivable_pt_lim u s 0.
  have inner : derivable_pt_lim (fun z => z * z / 2) s s by derive; rewrite /Rsqr; try field; lra.
  apply: derivative_is
    (derivable_pt_lim_mult _ _ _ _ _ (dg s)
    (derivable_pt_lim_comp _ exp _ _ _ inner (derivable_pt_lim_exp _))) _.
  by rewrite /Ranalysis1.comp; ring.
have := null_derivative_1 u (fun s => exist _ 0 (du s)) (fun _ => erefl) t 0.
rewrite /u {2}/g (_ : (fun z => cos (0 * z + phase)) = fun _ => cos phase);
  last by apply/funext => z; congr cos; ring.
rewrite normal_mean_cst (_ : 0 * 0 / 2 = 0) ?exp_0 ?Rmult_1_r; last lra.
by move=> <-; rewrite Rmult_assoc -exp_plus (_ : _ + - _ = 0) ?exp_0 /g; lra.
Qed.
