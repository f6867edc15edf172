(** The characteristic function of a normalized sum of bounded martingale differences.

    - [bounded_convergence_in_probability]: bounded convergence
    - [martingale_second_moment]: E M_n² ≤ n K²
    - [martingale_characteristic_cvg]: E cos(t M_n/√n + phase) tends to its value under N(0, σ²) *)
Require Export RRLA.Library.Measure.Martingale RRLA.Library.Measure.Levy.
Require Import RRLA.Library.Probability.Hoeffding RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Lemma cos_compensated_step x u y r :
  Rabs u <= r -> r <= 1 -> 0 <= y <= r ^ 2 ->
  Rabs (cos (x + u) - cos x * exp (- y) + u * sin x + (u ^ 2 / 2 - y) * cos x) <= 2 * r ^ 3.
Proof.
move=> ur r1 yr; have r0 := Rle_trans _ _ _ (Rabs_pos u) ur.
have /abs_le taylor := Rle_trans _ _ _ (cos_taylor2 x u) (pow_incr _ _ 3 (conj (Rabs_pos u) ur)).
have /abs_le remainder : Rabs (cos x * (exp (- y) - 1 + y)) <= 1 * r ^ 3.
  apply: Rabs_mult_le; first exact/abs_le/COS_bound.
  have : exp (- y) <= 1 - y + y ^ 2.
    apply: Rle_trans (exp_neg_le y (proj1 yr)) _; apply: (Rmult_le_reg_l (1 + y)); first lra.
    by rewrite Rinv_r; nra.
  have : y ^ 2 <= r ^ 2 * r by have : (y <= r) by [nra]; nra.
  by have := exp_tangent (- y) => *; apply/abs_le; nra.
by apply/abs_le; lra.
Qed.

Section Convergence.
Context {d} {T : measurableType d} (P : probability T Rreal).
Local Notation E := (integral_of P).

Lemma bounded_convergence_in_probability U l h C :
  (forall n, is_bounded P measurable (U n)) -> converges_in_probability P U l -> continuity h ->
  (forall n, almost_surely P (fun w => Rabs (h (U n w) - h l) <= C)) ->
  Un_cv (fun n => E (fun w => Rabs (h (U n w) - h l))) 0.
Proof.
move=> bU Ul ch hC eps eps0; have [|r [r0 close]] := ch l (eps / 2); first lra.
have [|N small] := tends_scale C _ (Ul r r0) (eps / 2); first lra.
exists N => n /small /Rabs_def2; set A := fun w => r <= _ => PA; rewrite /R_dist Rminus_0_r.
have [/(is_measurable_ge _ r) mA _] : is_bounded P measurable (fun w => Rabs (U n w - l))
  by prove_bounded.
apply: (Rle_lt_trans _ (E (fun w => eps / 2 + C * indicator A w))); last first.
  by rewrite integral_ofD ?integral_ofZ ?integral_of_cst ?integral_of_indicator //;
    try prove_bounded; lra.
apply: le_abs_integral_of; try prove_bounded.
apply: (almost_surelyS _ _ _ (hC n)) => w; rewrite Rabs_Rabsolu.
case: (indicatorP A w) => -[+ ->]; first lra.
move=> /Rnot_le_lt near _; case: (Req_dec l (U n w)) => [<- | different]; first by split_Rabs; lra.
by have := close (U n w) (conj (conj I different) near); rewrite /= /R_dist; lra.
Qed.

Context (F : nat -> set (set T)) (Delta V : nat -> T -> R) (K sigma : R).
Hypothesis filtration : is_filtration F.
Hypothesis differences : is_martingale_difference P F Delta.
Hypothesis Delta_le : almost_surely P (fun w => forall i, Rabs (Delta i w) <= K).
Hypothesis variances : forall i, is_conditional_expectation P (F i) (fun w => Delta i w ^ 2) (V i).
Local Notation M n w := (sum_below n (fun i => Delta i w)).
Local Notation W n w := (sum_below n (fun i => V i w)).

Let subF i := proj1 (filtration i).

Lemma conditional_variance_range : almost_surely P (fun w => forall i, 0 <= V i w <= K ^ 2).
Proof.
apply: almost_surely_forall => i;
  have bound := conditional_expectation_le P _ (subF i) _ _ _ _ (variances i).
apply: (almost_surelyS2 _ _ _ _ (bound 0 (-1) _) (bound (K ^ 2) 1 _)) => [||w]; try lra;
  by apply: (almost_surelyS _ _ _ Delta_le) => w /(_ i) /abs_le; nra.
Qed.

Lemma variance_sum_range n w : (forall i, 0 <= V i w <= K ^ 2) -> 0 <= W n w <= INR n * K ^ 2.
Proof.
by move=> range; elim: n => [|n IH]; rewrite ?S_INR; cbn [sum_below];
  [rewrite /= | have := range n]; lra.
Qed.

Lemma is_bounded_variance i : is_bounded P (F i) (V i).
Proof.
split; first exact: conditional_measurable (variances i).
by exists (K ^ 2); apply: (almost_surelyS _ _ _ conditional_variance_range) => w /(_ i) ?;
  apply/abs_le; lra.
Qed.

Let bD := is_bounded_difference P F Delta differences _ Delta_le.
Let bV := is_bounded_variance.
Let bM n := is_bounded_sum P F Delta n filtration bD.
Let bW n := is_bounded_sum P F V n filtration
  (fun i => is_boundedS P _ _ _ (proj2 (filtration i)) (bV i)).
Let bDT i := is_boundedT P _ (subF (S i)) _ (bD i).
Let bVT i := is_boundedT P _ (subF i) _ (bV i).
Let bMT n := is_boundedT P _ (subF n) _ (bM n).
Let bWT n := is_boundedT P _ (subF n) _ (bW n).
Let orthogonal := martingale_difference_orthogonal P F Delta filtration differences.

Lemma martingale_second_moment n : E (fun w => M n w ^ 2) <= INR n * K ^ 2.
Proof.
elim: n => [|n IH]; rewrite ?S_INR; cbn [sum_below]; first by rewrite integral_of_cst /=; lra.
apply: (Rle_trans _ (E (fun w => M n w ^ 2 + 2 * M n w * Delta n w + K ^ 2))).
  by apply: le_integral_of; try prove_bounded;
    apply: (almost_surelyS _ _ _ Delta_le) => w /(_ n) /abs_le; nra.
by rewrite !integral_ofD ?orthogonal ?integral_of_cst; try prove_bounded; lra.
Qed.

(** Each step changes the mean of [exp (a² W / 2) cos (a M + phase)]
    by O(r³), where [|a| K <= r]. *)
Lemma compensated_cos_mean a phase r n :
  Rabs a * Rabs K = r -> r <= 1 -> forall k, (k <= n)%nat ->
  Rabs (E (fun w => exp (a ^ 2 / 2 * W k w) * cos (a * M k w + phase)) - cos phase)
  <= INR k * (exp (INR n * r ^ 2) * (2 * r ^ 3)).
Proof.
move=> rE r1; have r2 : r ^ 2 = a ^ 2 * K ^ 2 by rewrite -rE -(pow2_abs a) -(pow2_abs K); ring.
elim=> [|k IH] kn.
  by cbn [sum_below]; rewrite integral_of_cst !Rmult_0_r exp_0 Rplus_0_l /=; apply/abs_le; lra.
have /abs_le {}IH := IH ltac:(lia); rewrite S_INR; cbn [sum_below].
pose G w := exp (a ^ 2 / 2 * (W k w + V k w)); pose x w := a * M k w + phase.
have : Rabs (E
  (fun w => G w * cos (a * (M k w + Delta k w) + phase) - exp (a ^ 2 / 2 * W k w) * cos (x w)
  + a * G w * sin (x w) * Delta k w
  + (a ^ 2 / 2 * G w * cos (x w) * Delta k w ^ 2 - a ^ 2 / 2 * G w * cos (x w) * V k w)))
  <= E (fun _ => exp (INR n * r ^ 2) * (2 * r ^ 3)).
  apply: le_abs_integral_of; try by rewrite /G /x; prove_bounded.
  apply: (almost_surelyS2 _ _ _ _ Delta_le conditional_variance_range) => w /(_ k) DK range.
  have -> : exp (a ^ 2 / 2 * W k w) = G w * exp (- (a ^ 2 / 2 * V k w)) by rewrite -exp_plus;
    congr exp; ring.
  have -> : a * (M k w + Delta k w) + phase = x w + a * Delta k w by rewrite /x; ring.
  have G_le : Rabs (G w) <= exp (INR n * r ^ 2).
    rewrite Rabs_pos_eq; last exact: exp_nonneg.
    apply: exp_le; have := variance_sum_range (S k) w range; cbn [sum_below] => ?.
    have : W k w + V k w <= INR n * K ^ 2 by have := le_INR _ _ kn; nra.
    by rewrite r2; have := pow2_ge_0 a; nra.
  have u_le : Rabs (a * Delta k w) <= r by rewrite -rE; apply: Rabs_mult_le; have := Rle_abs K; lra.
  have y_le : 0 <= a ^ 2 / 2 * V k w <= r ^ 2 by rewrite r2; have := range k; have := pow2_ge_0 a;
    nra.
  have := Rabs_mult_le _ _ _ _ G_le (cos_compensated_step (x w) _ _ r u_le r1 y_le).
  by congr (Rabs _ <= _); field.
rewrite /G /x integral_of_cst integral_ofD; try prove_bounded.
rewrite integral_ofD; try prove_bounded.
rewrite !integral_ofB; try prove_bounded.
rewrite orthogonal; last prove_bounded.
rewrite (conditional_expectationM P _ (subF k) _ _ _ (variances k)); last prove_bounded.
by move=> /abs_le ?; apply/abs_le; lra.
Qed.

Lemma inv_sqrt_INR n : (/ sqrt (INR n)) ^ 2 = / INR n /\ 0 <= INR n * / INR n <= 1.
Proof.
rewrite pow_inv pow2_sqrt; last exact: pos_INR.
by split=> //; case: (Req_dec (INR n) 0) => [-> | ?]; [| rewrite Rinv_r //]; lra.
Qed.

Hypothesis variances_cvg : converges_in_probability P (fun n w => W n w / INR n) (sigma ^ 2).

Theorem martingale_characteristic_cvg t phase :
  Un_cv (fun n => E (fun w => cos (t * (M n w / sqrt (INR n)) + phase)))
  (cos phase * exp (- ((t * sigma) ^ 2 / 2))).
Proof.
pose h v := exp (t ^ 2 / 2 * v); have ch : continuity h by rewrite /h; reg.
have gap : Un_cv (fun n => E (fun w => Rabs (h (W n w / INR n) - h (sigma ^ 2)))) 0.
  apply: (bounded_convergence_in_probability _ _ h (h (K ^ 2) + h (sigma ^ 2)) _ variances_cvg ch)
    => n; first prove_bounded.
  apply: (almost_surelyS _ _ _ conditional_variance_range) => w /(variance_sum_range n) range.
  have : h (W n w / INR n) <= h (K ^ 2).
    apply/exp_le/Rmult_le_compat_l; first nra.
    have [inverse] := inv_sqrt_INR n; have := pow2_ge_0 (/ sqrt (INR n)); have := pow2_ge_0 K;
      rewrite inverse /Rdiv; nra.
  by rewrite /h; have := exp_pos (t ^ 2 / 2 * (W n w / INR n));
    have := exp_pos (t ^ 2 / 2 * sigma ^ 2) => *; apply/abs_le; lra.
pose c := Rabs t * Rabs K; have [N small] := over_root_vanishes c 1 Rlt_0_1.
have := CV_plus _ _ _ _ (tends_scale (2 * c ^ 2 * exp (c ^ 2)) _ (over_root_vanishes c)) gap;
  rewrite Rplus_0_l => vanishes.
apply: (tends_within _ _ _ (S N) _ vanishes) => n late; have n0 : 0 < INR n by apply: INR_pos; lia.
have root0 := sqrt_lt_R0 _ n0; have [inverse _] := inv_sqrt_INR n.
set a := t / sqrt (INR n); set r := c / sqrt (INR n).
have a2 : a ^ 2 = t ^ 2 / INR n by rewrite /a /Rdiv -inverse; ring.
have r2 : INR n * r ^ 2 = c ^ 2 by rewrite /r /Rdiv Rpow_mult_distr inverse; field; lra.
have rE : Rabs a * Rabs K = r by rewrite /a /r /c /Rdiv Rabs_mult Rabs_inv (Rabs_pos_eq (sqrt _));
  lra.
have r1 : r <= 1 by have /Rabs_def2 := small n ltac:(lia); rewrite -/r; lra.
have := compensated_cos_mean a phase r n rE r1 n (le_n n).
rewrite r2 (_ : INR n * (_ * _) = 2 * c ^ 2 * exp (c ^ 2) * r); last by rewrite -{2}r2; ring.
set Y := E _ => /abs_le compensated; set Z := E (fun w => cos _); set D := E (fun w => Rabs _).
have /abs_le replaced : Rabs (Y - h (sigma ^ 2) * Z) <= D.
  rewrite /Y /Z -integral_ofZ -?integral_ofB; try prove_bounded.
  apply: le_abs_integral_of; try prove_bounded.
  apply: almost_surelyW => w; rewrite -[X in _ <= X]Rmult_1_r.
  have -> : exp (a ^ 2 / 2 * W n w) = h (W n w / INR n) by rewrite a2; congr exp; field; lra.
  rewrite (_ : t * (M n w / _) = a * M n w) -?Rmult_minus_distr_r; last by rewrite /a; field; lra.
  by apply: Rabs_mult_le; [lra | exact/abs_le/COS_bound].
have -> : Z - cos phase * exp (- ((t * sigma) ^ 2 / 2))
  = exp (- ((t * sigma) ^ 2 / 2)) * (h (sigma ^ 2) * Z - cos phase).
  rewrite exp_Ropp (_ : (t * sigma) ^ 2 / 2 = t ^ 2 / 2 * sigma ^ 2) /h; last field.
  by field; exact: exp_neq_0.
rewrite -[X in _ <= X]Rmult_1_l; apply: Rabs_mult_le; last by apply/abs_le; lra.
by rewrite Rabs_pos_eq; [apply: exp_le_1; have := pow2_ge_0 (t * sigma); lra | exact: exp_nonneg].
Qed.
End Convergence.
