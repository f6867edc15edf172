(** Remark 3.5: the central limit theorem in several dimensions, and its stray 1/n. *)
Require Import RRLA.Library.Measure.MartingaleLimits.
Require Import RRLA.Claims.Measure.Remark_3_5.
Require Import RRLA.Library.Probability.Hoeffding RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem normal_limit_holds : normal_limit_claim.
Proof. exact: martingale_converges_to_normal. Qed.

(** As printed, |M_n| ≤ K almost surely, so E cos(M_n/√n) tends to 1. *)
Lemma printed_cos_cvg p : valid_sequence p -> bounded_differences p ->
  Un_cv (fun n => integral_of (P p) (fun w => cos (M_n p n w / INR n / sqrt (INR n)))) 1.
Proof.
move=> [filtration _] [differences bound].
apply: (tends_within _ _ _ 1%nat _ (over_root_vanishes (step_bound p))) => n /INR_pos n0.
have bounded : is_bounded (P p) measurable (M_n p n).
  exact: (is_boundedT _ _ (proj1 (filtration n)) _ (is_bounded_sum _ _ _ n filtration
    (is_bounded_difference _ _ _ differences _ bound))).
rewrite -[X in _ - X](integral_of_cst (P p)) -integral_ofB; try prove_bounded.
rewrite -[X in _ <= X](integral_of_cst (P p)); apply: le_abs_integral_of; try prove_bounded.
apply: (almost_surelyS _ _ _ bound) => w steps.
have total : Rabs (M_n p n w) <= INR n * step_bound p.
  elim: n {n0 bounded} => [|n /abs_le IH]; apply/abs_le; first by rewrite /M_n /=; lra.
  by move: IH (steps n); rewrite S_INR /M_n /= abs_le; lra.
have := cos_taylor0 0 (M_n p n w / INR n / sqrt (INR n)); rewrite Rplus_0_l cos_0 pow_1.
move=> /Rle_trans; apply; have root := Rinv_0_lt_compat _ (sqrt_lt_R0 _ n0).
apply: Rabs_mult_le; last by apply/abs_le; lra.
have : M_n p n w = M_n p n w / INR n * INR n by field; lra.
by move/abs_le: total => *; apply/abs_le; nra.
Qed.

(** The witness is the walk with independent fair steps ±1. *)
Theorem normal_limit_refuted : normal_limit_refutation.
Proof.
have [p [[valid [bounded settle]] [_ variance]]] := fair_walk_exists.
have [? [? ?]] := as_vectorsP p valid bounded settle; exists (as_vectors p); do 3!split=> //.
move=> [_ limit].
have [continuous _] := is_vector_test_cos 1 (fun _ => 1) 0.
have /limit /(_ _ 1 continuous (fun _ => proj2 (abs_le _ _) (COS_bound _))) :
    is_factorization 1 (fun _ _ => sigma2 p) ((fun _ => 1) :: nil) by move=> s r _ _ /=; lra.
rewrite gaussian_mean_cos cos_0 Rmult_1_l; set normal := exp _ => converges.
have : normal < exp 0 by apply: exp_increasing; rewrite /dot /=; lra.
suff -> : normal = 1 by rewrite exp_0; lra.
apply: (UL_sequence _ _ _ converges); apply: Un_cv_ext (printed_cos_cvg p valid bounded) => n.
by apply: eq_integral_of => w; congr cos; rewrite /dot /vector_average /vector_sum /M_n /=; ring.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by have [p [? [? [? _]]]] := normal_limit_refuted; exists p. Qed.
