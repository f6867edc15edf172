(** The tail of a martingale whose differences have conditional ranges of length c/m.

    - [conditional_hoeffding]: Hoeffding's lemma, given a σ-algebra
    - [mcdiarmid_inequality]: P(W_m − W_0 > ε) ≤ exp(−2 m ε²/c²)
    - [mcdiarmid_confidence]: the same bound, solved for ε
    - [bounded_conditional_range]: |D| ≤ b gives a range of 2b, and so Azuma's constant *)
Require Export RRLA.Library.Measure.ConditionalExistence.
Require Import RRLA.Library.Analysis.Limits RRLA.Library.Probability.Hoeffding.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets reals measure.
Local Open Scope R_scope.

(** The chord of exp(s x) over [low, low + width], with its value at 0 bounded. *)
Lemma exp_le_chord s width low x : - width <= low <= 0 -> low <= x <= low + width ->
  exp (s * x) <= exp (s ^ 2 * width ^ 2 / 8) + exp (s * low) * ((exp (s * width) - 1) / width) * x.
Proof.
move=> low_range x_range; case: (Req_dec width 0) => width0.
  have -> : x = 0 by lra.
  by rewrite (Rmult_0_r (_ * _)) Rplus_0_r width0; apply: exp_le; lra.
pose t := (x - low) / width; pose q := - low / width.
have tE : x - low = t * width by rewrite /t; field.
have qE : - low = q * width by rewrite /q; field.
have /(exp_convex t (s * width)) convex : 0 <= t <= 1 by nra.
have /(coin_mgf_le q (s * width)) coin : 0 <= q <= 1 by nra.
have -> : exp (s * x) = exp (s * low) * exp (t * (s * width)).
  by rewrite -exp_plus /t; congr exp; field.
have -> : exp (s ^ 2 * width ^ 2 / 8)
    = exp (s * low) * exp (q * (s * width) + s * width * (s * width) / 8).
  by rewrite -exp_plus /q; congr exp; field.
have -> : exp (s * low) * ((exp (s * width) - 1) / width) * x
    = exp (s * low) * ((exp (s * width) - 1) * (t - q)) by rewrite /t /q; field.
by rewrite -Rmult_plus_distr_l; apply: Rmult_le_compat_l; [exact: exp_nonneg | lra].
Qed.

Section McDiarmid.
Context {d} {T : measurableType d} (P : probability T Rreal).
Local Notation E := (integral_of P).

Lemma bounded_conditional_range G D b : is_sub_sigma_algebra G ->
  (for_almost_every w under P, Rabs (D w) <= b) -> has_conditional_range P G D (2 * b).
Proof.
move=> subG bound; exists (fun _ => - b); first exact: is_measurable_cst.
by apply: (almost_surelyS _ _ _ bound) => w /abs_le; lra.
Qed.

Lemma centered_range G D width : is_sub_sigma_algebra G ->
  is_conditional_expectation P G D (fun _ => 0) -> has_conditional_range P G D width ->
  exists2 low, is_measurable G low &
    for_almost_every w under P, - width <= low w <= 0 /\ low w <= D w <= low w + width.
Proof.
move=> subG centered [low mlow range]; exists low => //.
have vanishes A s := centered_vanishes P G subG D A s centered.
have above := vanishes _ 1 (is_measurable_ge low 0 mlow).
have below := vanishes _ (-1) (is_measurable_le subG _ _ mlow (is_measurable_cst subG (- width))).
have low_le0 : for_almost_every w under P, low w <= 0.
  apply: (almost_surelyS2 _ _ _ _ range (above _)) => [|w]; last lra.
  by apply: (almost_surelyS _ _ _ range) => w; lra.
have low_ge : for_almost_every w under P, - width <= low w /\ low w <= D w <= low w + width.
  apply: (almost_surelyS2 _ _ _ _ range (below _)) => [|w]; last lra.
  by apply: (almost_surelyS _ _ _ range) => w; lra.
by apply: (almost_surelyS2 _ _ _ _ low_le0 low_ge) => w; lra.
Qed.

Lemma centered_abs_le G D width : is_sub_sigma_algebra G ->
  is_conditional_expectation P G D (fun _ => 0) -> has_conditional_range P G D width ->
  for_almost_every w under P, Rabs (D w) <= width.
Proof.
move=> subG centered /(centered_range G D width subG centered) [low _ /almost_surelyS].
by apply=> w ?; apply/abs_le; lra.
Qed.

Theorem conditional_hoeffding G D width s Z : is_sub_sigma_algebra G ->
  is_conditional_expectation P G D (fun _ => 0) -> has_conditional_range P G D width ->
  is_bounded P G Z -> (forall w, 0 <= Z w) ->
  E (fun w => Z w * exp (s * D w)) <= exp (s ^ 2 * width ^ 2 / 8) * E Z.
Proof.
move=> subG centered ranged bZ Z0;
  have [low mlow range] := centered_range _ _ _ subG centered ranged.
have bD : is_bounded P measurable D.
  split; last by exists width; exact: (centered_abs_le G).
  by apply: (is_integrable_measurable P); case: centered.
have blow : is_bounded P G low.
  by split=> //; exists width; apply: (almost_surelyS _ _ _ range) => w ?; apply/abs_le; lra.
have bZT := is_boundedT P G subG _ bZ; have blowT := is_boundedT P G subG _ blow.
pose slope := (exp (s * width) - 1) / width; set a := exp (s ^ 2 * _ / 8).
apply: (Rle_trans _ (E (fun w => a * Z w + Z w * exp (s * low w) * slope * D w))).
  apply: le_integral_of; try prove_bounded.
  apply: (almost_surelyS _ _ _ range) => w [low_range /(exp_le_chord s _ _ _ low_range)].
  by move=> /(Rmult_le_compat_l _ _ _ (Z0 w)); rewrite -/a -/slope; lra.
rewrite integral_ofD ?integral_ofZ -?(conditional_expectationM P G subG _ _ _ centered);
  try prove_bounded.
by rewrite (eq_integral_of P (fun w => _ * 0) (fun _ => 0)) ?integral_of_cst => [|w]; lra.
Qed.

Context (F : nat -> set (set T)) (W : nat -> T -> R) (m : nat) (c : R).
Hypothesis subF : forall i, (i < m)%nat -> is_sub_sigma_algebra (F i).
Hypothesis increasing : forall i, subset (F 0%nat) (F i).
Hypothesis martingale :
  forall i, (i < m)%nat -> is_conditional_expectation P (F i) (W (S i)) (W i).
Hypothesis ranges : forall i, (i < m)%nat ->
  has_conditional_range P (F i) (fun w => W (S i) w - W i w) (c / INR m).
Hypothesis m_gt0 : (1 <= m)%nat.

Lemma difference_centered i : (i < m)%nat ->
  is_conditional_expectation P (F i) (fun w => W (S i) w - W i w) (fun _ => 0).
Proof.
move=> im; have step := martingale i im; have [_ IW mW _] := step.
by apply: (conditional_expectation_linear P _ (subF i im) 1 (-1) _ _ (W i) (W i) _ _ step) => // w;
  lra.
Qed.

Lemma rise_abs_le n : (n <= m)%nat ->
  for_almost_every w under P, Rabs (W n w - W 0%nat w) <= INR n * (c / INR m).
Proof.
elim: n => [|n IH] nm; first by apply: almost_surelyW => w /=; apply/abs_le; lra.
have step := centered_abs_le _ _ _ (subF n nm) (difference_centered n nm) (ranges n nm).
apply: (almost_surelyS2 _ _ _ _ step (IH _)) => [|w]; first lia.
by rewrite S_INR !abs_le; lra.
Qed.

Lemma is_bounded_rise n : (n < m)%nat -> is_bounded P (F n) (fun w => W n w - W 0%nat w).
Proof.
move=> nm; split; last by eexists; apply: rise_abs_le; lia.
apply: (is_measurableB (subF n nm)); first by case: (martingale n nm).
by apply: is_measurableS (increasing n) _; case: (martingale 0%nat m_gt0).
Qed.

Lemma is_measurable_rise : is_measurable measurable (fun w => W m w - W 0%nat w).
Proof.
apply: (is_integrable_measurable P); apply: is_integrableB; last by case: (martingale 0%nat m_gt0).
have -> : m = S (m - 1) by lia.
by case: (martingale (m - 1)%nat) => //; lia.
Qed.

Lemma rise_mgf_le s n : (n <= m)%nat ->
  E (fun w => exp (s * (W n w - W 0%nat w))) <= exp (INR n * (s ^ 2 * (c / INR m) ^ 2 / 8)).
Proof.
elim: n => [|n IH] nm.
  rewrite (eq_integral_of P _ (fun _ => exp 0)) ?integral_of_cst => [|w]; last by congr exp; ring.
  by apply: exp_le; rewrite /=; lra.
have subG := subF n nm; have := is_bounded_rise n nm.
pose rise w := W n w - W 0%nat w; rewrite -/rise => bounded.
rewrite (eq_integral_of P _ (fun w => exp (s * rise w) * exp (s * (W (S n) w - W n w)))) => [|w];
  last by rewrite -exp_plus /rise; congr exp; ring.
apply: Rle_trans (conditional_hoeffding _ _ _ s _ subG (difference_centered n nm) (ranges n nm) _
  (fun w => exp_nonneg _)) _; first prove_bounded.
apply: Rle_trans (Rmult_le_compat_l _ _ _ (exp_nonneg _) (IH _)) _; first lia.
by rewrite -exp_plus S_INR; apply: exp_le; lra.
Qed.

Let measurable_above eps := is_measurable_lt is_sub_sigma_algebraT _ _
  (is_measurable_cst is_sub_sigma_algebraT eps) is_measurable_rise.
Let measurable_within eps := is_measurable_le is_sub_sigma_algebraT _ _
  is_measurable_rise (is_measurable_cst is_sub_sigma_algebraT eps).

Theorem mcdiarmid_inequality eps : 0 < c -> 0 <= eps ->
  measurable (fun w => eps < W m w - W 0%nat w) /\
  measure_of P (fun w => eps < W m w - W 0%nat w) <= exp (- 2 * INR m * eps ^ 2 / c ^ 2).
Proof.
move=> c0 eps0; have mA := measurable_above eps; split=> //; have m0 := INR_pos m m_gt0.
pose s := 4 * INR m * eps / c ^ 2; have s0 : 0 <= s by apply: Rle_mult_inv_pos; nra.
pose rise w := W m w - W 0%nat w; have bounded : is_bounded P measurable rise.
  by split; [exact: is_measurable_rise | eexists; exact: rise_abs_le].
apply: (Rle_trans _ (E (fun w => exp (- (s * eps)) * exp (s * rise w)))).
  rewrite -integral_of_indicator //; apply: le_integral_of; try prove_bounded.
  apply: almost_surelyW => w; rewrite -exp_plus /rise.
  case: (indicatorP (fun w => eps < W m w - W 0%nat w) w) => -[? ->]; last exact: exp_nonneg.
  by rewrite -exp_0; apply: exp_le; nra.
rewrite integral_ofZ; last prove_bounded.
apply: Rle_trans (Rmult_le_compat_l _ _ _ (exp_nonneg _) (rise_mgf_le s m (le_n m))) _.
by rewrite -exp_plus /s; apply: exp_le; right; field; lra.
Qed.

Theorem mcdiarmid_confidence eps delta : 0 <= c -> 0 <= eps -> 0 < delta ->
  0 <= ln (1 / delta) / (2 * INR m) -> eps >= c * sqrt (ln (1 / delta) / (2 * INR m)) ->
  measurable (fun w => W m w - W 0%nat w <= eps) /\
  measure_of P (fun w => W m w - W 0%nat w <= eps) >= 1 - delta.
Proof.
move=> c0 eps0 delta0 radicand margin; have m0 := INR_pos m m_gt0.
have mA := measurable_above eps; have mB := measurable_within eps; split=> //.
suff : measure_of P (fun w => eps < W m w - W 0%nat w) <= delta.
  rewrite -!integral_of_indicator // => tail.
  rewrite (eq_integral_of P _ (fun w => 1 - indicator (fun w => eps < W m w - W 0%nat w) w)).
    rewrite integral_ofB ?integral_of_cst; try prove_bounded.
    exact/Rle_ge/Rplus_le_compat_l/Ropp_le_contravar.
  move=> w; case: (indicatorP (fun w => eps < W m w - W 0%nat w) w) => -[? ->];
    case: (indicatorP (fun w => W m w - W 0%nat w <= eps) w) => -[? ->]; lra.
case: c0 => c0.
  apply: Rle_trans (proj2 (mcdiarmid_inequality eps c0 eps0)) _.
  rewrite -[X in _ <= X]exp_ln //; apply: exp_le.
  have : c ^ 2 * (ln (1 / delta) / (2 * INR m)) <= eps ^ 2.
    rewrite -(pow2_sqrt _ radicand) -Rpow_mult_distr; apply: pow_incr.
    by have := sqrt_pos (ln (1 / delta) / (2 * INR m)); nra.
  have factor : 0 <= 2 * INR m / c ^ 2 by apply: Rle_mult_inv_pos; nra.
  move=> /(Rmult_le_compat_l _ _ _ factor).
  rewrite (_ : _ * (c ^ 2 * _) = - ln delta); first lra.
  by rewrite Rdiv_1_l ln_Rinv //; field; lra.
rewrite -integral_of_indicator // -(integral_of_cst P delta); apply: le_integral_of;
  try prove_bounded.
apply: (almost_surelyS _ _ _ (rise_abs_le m (le_n m))) => w /abs_le; rewrite -c0.
by case: (indicatorP (fun w => eps < W m w - W 0%nat w) w) => -[? ->]; lra.
Qed.
End McDiarmid.

Lemma confidence_radicand m delta : (1 <= m)%nat -> 0 < delta <= 1 ->
  0 <= ln (1 / delta) / (2 * INR m).
Proof.
move=> /INR_pos m0 [delta0 [delta1 | ->]]; last by rewrite Rdiv_1_r ln_1; lra.
apply: Rle_mult_inv_pos; last lra.
by rewrite Rdiv_1_l ln_Rinv //; have := ln_increasing _ _ delta0 delta1; rewrite ln_1; lra.
Qed.

(** With δ = 1 the margin is 0, so the conditions of a confidence bound can be met. *)
Lemma confidence_conditions m c : (1 <= m)%nat ->
  exists delta, 0 < delta <= 1 /\ exists eps, 0 <= eps /\ delta <> 0 /\ 0 < 1 / delta /\
  2 * INR m <> 0 /\ 0 <= ln (1 / delta) / (2 * INR m) /\
  eps >= c * sqrt (ln (1 / delta) / (2 * INR m)).
Proof.
move=> /INR_pos m0; exists 1; split; first lra.
by exists 0; rewrite Rdiv_1_r ln_1 Rdiv_0_l sqrt_0; repeat split; lra.
Qed.
