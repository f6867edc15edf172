(** Bounded martingale differences, for any filtration.

    - [almost_surely_Un_cv], [borel_cantelli_geometric]: criteria for almost sure convergence
    - [martingale_difference_orthogonal]: E[Z Δ_i] = 0 for a bounded F_i-measurable Z
    - [martingale_mgf_le], [azuma_signed]: Azuma's inequality
    - [martingale_strong_law]: Lemma 3.2 *)
Require Export RRLA.Library.Measure.Conditional.
Require Import RRLA.Library.Analysis.Limits RRLA.Library.Probability.Hoeffding.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Lemma sum_below_cst n c : sum_below n (fun _ => c) = INR n * c.
Proof. by elim: n => [|n IH]; rewrite ?S_INR /= ?IH; lra. Qed.

Lemma le_sum_below n u v : (forall i, u i <= v i) -> sum_below n u <= sum_below n v.
Proof. by move=> uv; elim: n => [|n IH] /=; [|have := uv n]; lra. Qed.

Lemma exp_le_affine s c : exists b, forall x, Rabs x <= c ->
  exp (s * x) <= exp (s ^ 2 * c ^ 2 / 2) + b * x.
Proof.
exists (exp (- (s * c)) * (exp (2 * s * c) - 1) / (2 * c)) => x /abs_le xc.
case: (Req_dec c 0) => c0.
  have -> : x = 0 by lra.
  by rewrite (Rmult_0_r (_ / _)) Rplus_0_r c0; apply: exp_le; lra.
pose t := (x + c) / (2 * c); have xE : x = 2 * c * t - c by rewrite /t; field.
have /(exp_convex t (2 * s * c)) convex : 0 <= t <= 1 by nra.
have coin := coin_mgf_le (1 / 2) (2 * s * c) ltac:(lra).
have -> : exp (s * x) = exp (- (s * c)) * exp (t * (2 * s * c)) by rewrite -exp_plus xE; congr exp;
  ring.
have -> : exp (s ^ 2 * c ^ 2 / 2)
  = exp (- (s * c)) * exp (1 / 2 * (2 * s * c) + 2 * s * c * (2 * s * c) / 8).
  by rewrite -exp_plus; congr exp; field.
have -> : exp (- (s * c)) * (exp (2 * s * c) - 1) / (2 * c) * x
  = exp (- (s * c)) * ((exp (2 * s * c) - 1) * (t - 1 / 2)).
  by rewrite xE; field.
by rewrite -Rmult_plus_distr_l; apply: Rmult_le_compat_l; [exact: exp_nonneg | lra].
Qed.

Section Martingale.
Context {d} {T : measurableType d} (P : probability T Rreal).
Local Notation E := (integral_of P).
Implicit Types F : nat -> set (set T).

Lemma is_bounded_sum F (U : nat -> T -> R) n :
  is_filtration F -> (forall i, is_bounded P (F (S i)) (U i)) ->
  is_bounded P (F n) (fun w => sum_below n (fun i => U i w)).
Proof.
move=> filtration bU; have subF i := proj1 (filtration i); elim: n => [|n IH] /=;
  first prove_bounded.
by apply: is_boundedD => //; exact: is_boundedS (proj2 (filtration n)) IH.
Qed.

Lemma almost_surely_Un_cv (u : nat -> T -> R) l :
  (forall eps, 0 < eps ->
  almost_surely P (fun w => exists n, forall k, (n <= k)%nat -> Rabs (u k w - l) <= eps)) ->
  almost_surely P (fun w => Un_cv (fun n => u n w) l).
Proof.
move=> close; have inv_gt0 m : 0 < / INR (S m) by apply/Rinv_0_lt_compat/lt_0_INR; lia.
apply: (almost_surelyS _ _ _ (almost_surely_forall P _ (fun m => close _ (inv_gt0 m))))
  => w hw eps eps0.
have [[|m] [small m0]] := archimed_cor1 eps eps0; first lia.
by have [n hn] := hw m; exists n => k /hn; rewrite /R_dist; lra.
Qed.

Lemma almost_surely_forall_in (l : list nat) (Q : nat -> T -> Prop) :
  (forall i, In i l -> almost_surely P (Q i)) ->
  almost_surely P (fun w => forall i, In i l -> Q i w).
Proof.
move=> each; apply: almost_surely_forall => i; case: (pselect (In i l)) => [/each h | absent].
- exact: (almost_surelyS _ _ _ h).
- by apply: almost_surelyW => w /absent.
Qed.

(** The Borel-Cantelli lemma for geometrically decreasing probabilities. *)
Lemma borel_cantelli_geometric (B : nat -> set T) C q :
  0 <= q < 1 -> 0 <= C -> (forall k, measurable (B k) /\ measure_of P (B k) <= C * q ^ k) ->
  almost_surely P (fun w => exists n, forall k, (n <= k)%nat -> ~ B k w).
Proof.
move=> q01 C0 hB; apply: almost_surely_cover => eps eps0.
have [n /(_ n (le_n n)) /Rabs_def2 small] :=
  tends_scale (C / (1 - q)) _ (powers_vanish q q01) eps eps0.
pose fix U k := if k is S j then setU (U j) (B (n + j)%nat) else set0.
have hU k : measurable (U k) /\ measure_of P (U k) <= C / (1 - q) * (q ^ n - q ^ (n + k)).
  elim: k => [|k [mU PU]] /=; first by rewrite measure_of0 Nat.add_0_r; split=> //; lra.
  have [mB PB] := hB (n + k)%nat; split; first exact: measurableU.
  apply: Rle_trans (measure_ofU2 P _ _ mU mB) _; apply: Rle_trans (Rplus_le_compat _ _ _ _ PU PB) _.
  by rewrite Nat.add_succ_r /=; right; field; lra.
exists U; split=> [k | w outside].
- have [mU PU] := hU k; split=> //; split; first by left.
  have : 0 <= C / (1 - q) * q ^ (n + k) by apply: Rmult_le_pos;
    [apply: Rle_mult_inv_pos | apply: pow_le]; lra.
  lra.
- by exists n => k nk Bk; apply: (outside (S (k - n))); right; have -> : (n + (k - n) = k)%nat
    by lia.
Qed.

Context F (Delta : nat -> T -> R) (filtration : is_filtration F) (differences :
  is_martingale_difference P F Delta).
Local Notation M n w := (sum_below n (fun i => Delta i w)).

Lemma martingale_difference_orthogonal i Z :
  is_bounded P (F i) Z -> E (fun w => Z w * Delta i w) = 0.
Proof.
move=> bZ; rewrite -(conditional_expectationM P _ (proj1 (filtration i)) _ _ Z
  (proj2 (differences i)) bZ).
by rewrite (eq_integral_of P _ (fun _ => 0)) ?integral_of_cst // => w; lra.
Qed.

Section Azuma.
Context (c : nat -> R) (Delta_le : almost_surely P (fun w => forall i, Rabs (Delta i w) <= c i)).
Local Notation variance_bound n := (sum_below n (fun i => c i ^ 2)).

Lemma is_bounded_difference i : is_bounded P (F (S i)) (Delta i).
Proof.
by split; [exact: (proj1 (differences i)) | exists (c i); exact: (almost_surelyS _ _ _ Delta_le)].
Qed.

Let subF i := proj1 (filtration i).
Let boundedM n := is_bounded_sum F Delta n filtration is_bounded_difference.
Let boundedMT n := is_boundedT P _ (subF n) _ (boundedM n).
Let boundedDT i := is_boundedT P _ (subF (S i)) _ (is_bounded_difference i).

Lemma martingale_mgf_le s n : E (fun w => exp (s * M n w)) <= exp (s ^ 2 * variance_bound n / 2).
Proof.
elim: n => [|n IH]; cbn [sum_below]; first by rewrite integral_of_cst; apply: exp_le; lra.
have [b affine] := exp_le_affine s (c n); set a := exp (s ^ 2 * c n ^ 2 / 2) in affine.
apply: (Rle_trans _ (E (fun w => a * exp (s * M n w) + b * exp (s * M n w) * Delta n w))).
  apply: le_integral_of; try prove_bounded.
  apply: (almost_surelyS _ _ _ Delta_le) => w /(_ n) /affine step.
  by rewrite Rmult_plus_distr_l exp_plus; have := exp_pos (s * M n w); nra.
rewrite integral_ofD ?martingale_difference_orthogonal ?integral_ofZ; try prove_bounded.
rewrite Rplus_0_r; apply: Rle_trans (Rmult_le_compat_l a _ _ (exp_nonneg _) IH) _.
by rewrite -exp_plus; apply: exp_le; lra.
Qed.

Lemma measurable_tail sign t n : measurable (fun w => t <= sign * M n w).
Proof.
by apply: is_measurable_ge; suff [] : is_bounded P measurable (fun w => sign * M n w) by [];
  prove_bounded.
Qed.

Lemma azuma_signed sign t n : sign ^ 2 = 1 -> 0 <= t ->
  measure_of P (fun w => t <= sign * M n w) <= exp (- t ^ 2 / (2 * variance_bound n)).
Proof.
move=> sign1 t0; have mA := measurable_tail sign t n.
have chernoff s : 0 <= s ->
  measure_of P (fun w => t <= sign * M n w) <= exp (- (s * t) + s ^ 2 * variance_bound n / 2).
  move=> s0; rewrite -integral_of_indicator // exp_plus (_ : s ^ 2 = (s * sign) ^ 2); last by nra.
  apply: Rle_trans (Rmult_le_compat_l _ _ _ (exp_nonneg _) (martingale_mgf_le _ n)).
  rewrite -integral_ofZ; last prove_bounded.
  apply: le_integral_of; try prove_bounded.
  apply: almost_surelyW => w; rewrite -exp_plus.
  case: (indicatorP (fun w => t <= sign * M n w) w) => -[? ->]; last exact: exp_nonneg.
  by rewrite -exp_0; apply: exp_le; nra.
have : sum_below n (fun _ => 0) <= variance_bound n by apply: le_sum_below => i; nra.
rewrite sum_below_cst Rmult_0_r => -[v0 | v0].
- by apply: Rle_trans (chernoff _ (Rle_mult_inv_pos _ _ t0 v0)) _; apply: exp_le; right; field; lra.
- by apply: Rle_trans (chernoff _ (Rle_refl 0)) _; rewrite -v0 !Rmult_0_r /Rdiv Rinv_0;
    apply: exp_le; lra.
Qed.
End Azuma.

(** Lemma 3.2. *)
Theorem martingale_strong_law K :
  almost_surely P (fun w => forall i, Rabs (Delta i w) <= K) ->
  almost_surely P (fun w => Un_cv (fun n => M n w / INR n) 0).
Proof.
move=> Delta_le; pose L := Rabs K + 1; have [L0 KL] : 0 < L /\ K <= L by rewrite /L; split_abs; lra.
have {}Delta_le : almost_surely P (fun w => forall i, Rabs (Delta i w) <= L).
  by apply: (almost_surelyS _ _ _ Delta_le) => w h i; have := h i; lra.
apply: almost_surely_Un_cv => eps eps0.
have tail sign : sign ^ 2 = 1 ->
  almost_surely P (fun w => exists n, forall k, (n <= k)%nat -> ~ INR k * eps <= sign * M k w).
  move=> sign1; have rate0 : 0 < eps ^ 2 / (2 * L ^ 2) by apply: Rdiv_lt_0_compat; nra.
  apply: (borel_cantelli_geometric _ 1 (exp (- (eps ^ 2 / (2 * L ^ 2))))) => [||k]; try lra.
    by split; [exact: exp_nonneg | rewrite -exp_0; apply: exp_increasing; lra].
  split; first exact: (measurable_tail (fun _ => L)).
  apply: Rle_trans (azuma_signed (fun _ => L) Delta_le sign _ k sign1 _) _;
    first by have := pos_INR k; nra.
  rewrite sum_below_cst Rmult_1_l -exp_pow; apply: exp_le; right.
  by case: (Req_dec (INR k) 0) => [-> | ?]; [rewrite /Rdiv; ring | field; lra].
apply: (almost_surelyS2 _ _ _ _ (tail 1 ltac:(lra)) (tail (-1) ltac:(lra)))
  => w [n upper] [m lower].
exists (S (n + m)) => k late; have k0 : 0 < INR k by apply: lt_0_INR; lia.
have := upper k ltac:(lia); have := lower k ltac:(lia).
have : M k w = M k w / INR k * INR k by field; lra.
by move=> *; apply/abs_le; nra.
Qed.
End Martingale.
