(** Lebesgue measure, restated with the operations of the standard library's [R].

    - [uniform_probability], [uniform_probability_co]: the uniform distribution on [0, 1)
    - [integral_of_derivative]: the fundamental theorem of calculus
    - [normal_densityE], [integral_of_normal_density]: the normal density and its total mass *)
Require RRLA.Definitions.Measure.Normal.
From Coq Require Import Reals Lra.
From HB Require Import structures.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import interval_inference topology normedtype sequences measure numfun derive
  realfun.
From mathcomp Require Import measurable_realfun lebesgue_measure lebesgue_integral ftc probability
  Rstruct.
Require Import RRLA.Library.Measure.Interface.
Import Order.TTheory GRing.Theory Num.Theory numFieldNormedType.Exports.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.

Section AnyRealType.
Context (K : realType).

Definition unit_uniform : set (measurableTypeR K) -> \bar K :=
  mrestr lebesgue_measure (measurable_itv `[0 : K, 1[).
HB.instance Definition _ := Measure.on unit_uniform.

Lemma unit_uniform_itv (a b : K) : 0 <= a -> a <= b -> b <= 1 -> unit_uniform `[a, b[ = (b - a)%:E.
Proof.
move=> a0 ab b1; rewrite /unit_uniform /mrestr setIidl; last first.
  by move=> x /=; rewrite !in_itv /= => /andP [ax xb]; rewrite (le_trans a0 ax) (lt_le_trans xb b1).
by rewrite /= lebesgue_measure_itv /= lte_fin; case: ltgtP ab => // -> _; rewrite subrr.
Qed.

Lemma unit_uniformT : unit_uniform setT = 1%E.
Proof.
by rewrite /unit_uniform /mrestr setTI /= lebesgue_measure_itv /= lte_fin ltr01 oppr0 adde0.
Qed.
HB.instance Definition _ := Measure_isProbability.Build _ _ _ unit_uniform unit_uniformT.

Lemma epsilon_delta_FTC2 (F f : K -> K) a b :
  a < b -> measurable_fun setT f ->
  (forall x e, 0 < e -> exists2 r, 0 < r & forall y, `|y - x| < r -> `|f y - f x| < e) ->
  (forall x e, 0 < e -> exists2 r, 0 < r & forall h, h != 0 -> `|h| < r ->
  `|(F (x + h) - F x) / h - f x| < e) -> \int[lebesgue_measure]_x (\1_`[a, b] x * f x) = F b - F a.
Proof.
move=> ab mf cf dF.
have quotient (x : K) : h^-1 *: ((F \o shift x) (h *: 1) - F x) @[h --> (0 : K)^'] --> f x.
  apply/cvgrPdistC_lt => e /(dF x) [r r0 close]; exists r => // h /=; rewrite sub0r normrN => hr h0.
  by rewrite [h *: 1]mulr1 (addrC h) [_ *: _]mulrC; exact: close.
have derivableF (x : K) : derivable F x 1 by exact: cvgP (quotient x).
have cF : continuous F by move=> x; exact/differentiable_continuous/derivable1_diffP.
transitivity (\int[lebesgue_measure]_(x in `[a, b]) f x).
  rewrite [RHS]Rintegral_mkcond; apply: eq_Rintegral => x _.
  by rewrite patchE indicE; case: (_ \in _); rewrite ?mul1r ?mul0r.
rewrite /Rintegral (@continuous_FTC2 _ f F) //.
- apply: continuous_subspaceT => x; apply/cvgrPdistC_lt => e /(cf x) [r r0 close].
  by exists r => // y /=; rewrite distrC; exact: close.
- by split=> //; [exact/cvg_at_right_filter/cF | exact/cvg_at_left_filter/cF].
- by move=> x _; rewrite derive1E; exact: cvg_lim (quotient x).
Qed.

Lemma integrable_normal_density (s : K) :
  lebesgue_measure.-integrable setT (EFin \o normal_pdf 0 s).
Proof.
apply/integrableP; split; first by apply/measurable_EFinP; exact: measurable_normal_pdf.
under eq_integral do rewrite /= ger0_norm ?normal_pdf_ge0 //.
by rewrite integral_normal_pdf ltry.
Qed.

Lemma normal_pdf_centered (s : K) :
  s != 0 -> exists2 c, 0 < c & forall x, normal_pdf 0 s x = c * expR (- (x * x) / (s * s + s * s)).
Proof.
move=> s0; exists (normal_pdf 0 s 0); first exact: normal_pdf_gt0.
by move=> x; rewrite /normal_pdf (negbTE s0) !subr0 !expr2 mul0r oppr0 mul0r exp.expR0 mulr1.
Qed.
End AnyRealType.

Lemma RexpE (x : R) : exp x = expR (x : Rreal).
Proof.
apply: (UL_sequence (fun n => series (exp_coeff (x : Rreal)) n.+1)); last first.
  by apply/Un_cvP; have := @is_cvg_series_exp_coeff Rreal x; rewrite -cvg_shiftS.
rewrite /exp; case: exist_exp => y /= sums; apply: Un_cv_ext sums => n.
have factE k : fact k = k`! by elim: k => // k IH; rewrite factS -IH.
have coeffE k : Rmult (Rinv (INR (fact k))) (pow x k) = exp_coeff (x : Rreal) k.
  by rewrite RpowE INRE factE RmultE mulrC.
elim: n => [|n IH]; first by rewrite /series /= big_nat1; exact: (coeffE 0%N).
by rewrite seriesSr -IH -coeffE.
Qed.

Local Open Scope R_scope.

Export RRLA.Definitions.Measure.Normal.

Definition uniform_probability : probability real_line Rreal := unit_uniform Rreal.

Lemma is_measurable_id : is_measurable (@measurable _ real_line) (fun x => x).
Proof. by []. Qed.

Lemma itv_coE (a b : R) : (fun x => a <= x < b) = [set` `[(a : Rreal), b[%ring].
Proof.
apply/funext => x; rewrite /= in_itv /=; apply/propext.
by split=> [[/RleP -> /RltP ->] | /andP [/RleP ? /RltP ?]].
Qed.

Lemma itv_ccE (a b : R) : (fun x => a <= x <= b) = [set` `[(a : Rreal), b]%ring].
Proof.
apply/funext => x; rewrite /= in_itv /=; apply/propext.
by split=> [[/RleP -> /RleP ->] | /andP [/RleP ? /RleP ?]].
Qed.

Lemma measurable_co a b : @measurable _ real_line (fun x => a <= x < b).
Proof. by rewrite itv_coE; exact: measurable_itv. Qed.

Lemma measurable_cc a b : @measurable _ real_line (fun x => a <= x <= b).
Proof. by rewrite itv_ccE; exact: measurable_itv. Qed.

Lemma uniform_probability_co a b :
  0 <= a -> a <= b -> b <= 1 -> measure_of uniform_probability (fun x => a <= x < b) = b - a.
Proof.
by move=> /RleP a0 /RleP ab /RleP b1; rewrite itv_coE;
  exact: (congr1 fine (unit_uniform_itv Rreal _ _ a0 ab b1)).
Qed.

Lemma integral_of_derivative F f a b :
  a < b -> continuity f -> (forall x, derivable_pt_lim F x (f x)) ->
  integral_of lebesgue (fun x => indicator (fun x => a <= x <= b) x * f x) = F b - F a.
Proof.
move=> /RltP ab cf dF; rewrite itv_ccE; apply: (epsilon_delta_FTC2 Rreal) => //.
- exact: continuity_measurable.
- move=> x e /RltP e0; have [r [/RltP r0 close]] := cf x e e0; exists r => // y /RltP yr.
  by case: (eqVneq x y) => [-> | /eqP xy]; [rewrite subrr normr0; exact/RltP | apply/RltP/close].
- move=> x e /RltP /(dF x) [[r r0] close]; exists r; first exact/RltP.
  by move=> h /eqP h0 /RltP hr; apply/RltP/close.
Qed.

Lemma is_integrable_normal_density s : is_integrable lebesgue (normal_density s).
Proof. exact: integrable_normal_density. Qed.

Lemma integral_of_normal_density s : integral_of lebesgue (normal_density s) = 1.
Proof. exact: (congr1 fine (@integral_normal_pdf Rreal 0 s)). Qed.

Lemma normal_densityE s : s <> 0 -> exists c, 0 < c /\ forall x,
  normal_density s x = c * exp (- (x * x) / (s * s + s * s)).
Proof.
move=> /eqP /(normal_pdf_centered Rreal) [c /RltP c0 cE]; exists c; split=> // x.
by rewrite RexpE; exact: cE.
Qed.
