(** Integration under a regular conditional distribution.

    - [disintegration]: E f(X, Y) = E ∫ f(X, y) k(X, dy), for a nonnegative f
    - [real_disintegration]: the same for an integrable f
    - [independent_conditional_law]: an independent draw has a constant conditional law *)
From Coq Require Import Reals.
From HB Require Import structures.
Require Export RRLA.Library.Measure.Distribution.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import topology normedtype sequences measure numfun measurable_realfun.
From mathcomp Require Import lebesgue_measure lebesgue_integral kernel probability Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.
Local Open Scope ereal_scope.

Section Kernel.
Context {e1 e2} {S1 : measurableType e1} {S2 : measurableType e2} (k : S1 -> probability S2 Rreal).
Hypothesis mk : forall B, measurable B -> measurable_fun setT (fun x => k x B).

Definition as_kernel : S1 -> {measure set S2 -> \bar Rreal} := let _ := mk in k.
HB.instance Definition _ := isKernel.Build _ _ _ _ _ as_kernel mk.
HB.instance Definition _ :=
  Kernel_isProbability.Build _ _ _ _ _ as_kernel (fun x => @probability_setT _ _ _ (k x)).
End Kernel.

Section Disintegration.
Context {d e1 e2} {T : measurableType d} {S1 : measurableType e1} {S2 : measurableType e2}.
Context (P : probability T Rreal) (X : T -> S1) (Y : T -> S2).
Hypothesis mX : measurable_fun setT X.

Lemma independent_conditional_law mu :
  is_independent_draw P X Y mu -> is_conditional_law P X Y (fun _ => mu).
Proof.
move=> [_ product] B mB; split=> [|A mA]; first exact: (is_measurable_cst is_sub_sigma_algebraT).
have mXA := measurable_preimage X A mX mA.
rewrite product // Rmult_comm -(integral_of_indicator P) // -integral_ofZ.
  by apply: eq_integral_of => w; exact: Rmult_comm.
exact: integrable_indic.
Qed.

Context (k : S1 -> probability S2 Rreal).
Hypotheses (mY : measurable_fun setT Y) (conditional_law : is_conditional_law P X Y k).

Let mk B : measurable B -> measurable_fun setT (fun x => k x B).
Proof.
move=> mB; have /is_measurableTP /measurable_EFinP := (conditional_law B mB).1.
by apply: eq_measurable_fun => x _; rewrite /= -measure_ofE.
Qed.

Lemma measurable_conditional_integral (f : S1 * S2 -> \bar Rreal) :
  measurable_fun setT f -> (forall z, 0 <= f z) ->
  measurable_fun setT (fun x => \int[k x]_y f (x, y)).
Proof. by move=> mf f0; exact: (measurable_fun_integral_finite_kernel f (as_kernel k mk)). Qed.

(** The law of (X w, Y) given X, as a kernel in the form that [kcomp] composes. *)
Let joint (t : unit * T) : probability (S1 * S2)%type Rreal :=
  distribution (k (X t.2)) (mfun_Sub (mem_set (measurable_pair1 (X t.2)) : pair (X t.2) \in mfun)).

Let measurable_joint C : measurable C -> measurable_fun setT (fun t => joint t C).
Proof.
move=> /mem_set /(measurable_fun_xsection_finite_kernel (as_kernel k mk)) sections.
apply: eq_measurable_fun (measurableT_comp sections (measurableT_comp mX measurable_snd)) => t _.
by rewrite /= xsectionE.
Qed.

Let composed : {measure set (S1 * S2)%type -> \bar Rreal} :=
  kcomp (as_kernel (fun _ : unit => P) (fun _ _ => measurable_cst _))
    (as_kernel joint measurable_joint) tt.

Let rectangleE A B : measurable A -> measurable B ->
  P [set w | A (X w) /\ B (Y w)] = composed (A `*` B).
Proof.
move=> mA mB; have mAB := measurableX mA mB.
have integrandE w :
    (Rmult (indicator A (X w)) (measure_of (k (X w)) B))%:E = joint (tt, w) (A `*` B).
  rewrite /joint /= /distribution /pushforward /= -xsectionE /indicator indicE RmultE.
  have [inside | outside] := boolP (X w \in A); first by rewrite in_xsectionX // mul1r -measure_ofE.
  by rewrite notin_xsectionX // mul0r measure0.
rewrite measure_ofE; last exact: (measurable_preimage _ _ (measurable_fun_prod mX mY) mAB).
rewrite (conditional_law B mB).2 // /integral_of /Rintegral.
under eq_integral do rewrite integrandE.
rewrite fineK // ge0_fin_numE; last exact: integral_ge0.
apply: (@le_lt_trans _ _ (\int[P]_w (cst 1 w))); last first.
  by rewrite integral_cst // mul1e [X in X < _]probability_setT ltry.
apply: ge0_le_integral => // [|w _]; last exact: probability_le1.
exact: (measurableT_comp (measurable_joint _ mAB) (measurable_pair1 tt)).
Qed.

Theorem disintegration (f : S1 * S2 -> \bar Rreal) :
  measurable_fun setT f -> (forall z, 0 <= f z) ->
  \int[P]_w f (X w, Y w) = \int[P]_w \int[k (X w)]_y f (X w, y).
Proof.
move=> mf f0; have [rho law] := law_exists P _ (measurable_fun_prod mX mY).
rewrite -(extended_integral_law P _ rho law) // (eq_measure_integral composed).
  by rewrite integral_kcomp //; apply: eq_integral => w _; exact: ge0_integral_pushforward.
move=> C mC _; pose rectangles := [set A `*` B | A in @measurable _ S1 & B in @measurable _ S2].
apply: (measure_unique rectangles (fun _ => setT)) => //.
- exact: measurable_prod_measurableType.
- move=> _ _ [A1 mA1 [B1 mB1 <-]] [A2 mA2 [B2 mB2 <-]]; rewrite -setXI.
  by exists (A1 `&` A2); [exact: measurableI | exists (B1 `&` B2) => //; exact: measurableI].
- by move=> _; exists setT => //; exists setT => //; rewrite setXTT.
- by rewrite bigcup_const.
- move=> _ [A mA [B mB <-]]; rewrite -rectangleE //.
  exact: (has_lawE P _ rho law _ (measurableX mA mB)).
- by move=> _; rewrite [X in X < _]probability_setT ltry.
Qed.

Context (g : S1 * S2 -> R) (mg : is_measurable measurable g).
Let f := EFin \o (g : _ -> Rreal).
Let mf : measurable_fun setT f. Proof. exact/measurable_EFinP/is_measurableTP. Qed.
Let m_pos := measurable_conditional_integral _ (measurable_funepos mf) (funepos_ge0 f).
Let m_neg := measurable_conditional_integral _ (measurable_funeneg mf) (funeneg_ge0 f).

Let partsE x : \int[k x]_y f (x, y) = \int[k x]_y f^\+ (x, y) - \int[k x]_y f^\- (x, y).
Proof.
by rewrite integralE; congr (_ - _); apply: eq_integral => y _; rewrite ?funeposE ?funenegE.
Qed.

Lemma is_measurable_conditional_integral :
  is_measurable measurable (fun x => integral_of (k x) (fun y => g (x, y))).
Proof.
apply/is_measurableTP; apply: (measurableT_comp (fine_measurable measurableT)).
by apply: eq_measurable_fun (emeasurable_funB m_pos m_neg) => x _; rewrite -partsE.
Qed.

Lemma integrable_conditional_integral h : measurable_fun setT h -> (forall z, 0 <= h z) ->
  P.-integrable setT (fun w => h (X w, Y w)) ->
  P.-integrable setT (fun w => \int[k (X w)]_y h (X w, y)).
Proof.
move=> mh h0 /integrableP [_ finite]; apply/integrableP; split.
  exact: (measurableT_comp (measurable_conditional_integral h mh h0) mX).
under eq_integral do rewrite gee0_abs ?integral_ge0 //.
by rewrite -disintegration //; move: finite; under eq_integral do rewrite gee0_abs //.
Qed.

Lemma is_integrable_sections : is_integrable P (fun w => g (X w, Y w)) ->
  for_almost_every w under P, is_integrable (k (X w)) (fun y => g (X w, y)).
Proof.
move=> Ig; have m_abs : measurable_fun setT (abse \o f) by exact: measurableT_comp.
have := integrable_conditional_integral _ m_abs (fun z => abse_ge0 _) (integrable_abse Ig).
move=> /(integrable_ae measurableT) /(almost_surelyS P); apply=> w /(_ I) /fin_numPlt /andP [_ ?].
by apply/integrableP; split=> //; exact: (measurableT_comp mf (measurable_pair1 (X w))).
Qed.

Theorem real_disintegration : is_integrable P (fun w => g (X w, Y w)) ->
  is_integrable P (fun w => integral_of (k (X w)) (fun y => g (X w, y))) /\
  integral_of P (fun w => integral_of (k (X w)) (fun y => g (X w, y)))
  = integral_of P (fun w => g (X w, Y w)).
Proof.
move=> Ig; have integrable := integrable_conditional_integral.
have I_pos : P.-integrable setT (fun w => \int[k (X w)]_y f^\+ (X w, y)).
  apply: (integrable _ (measurable_funepos mf) (funepos_ge0 f)).
  by apply: eq_integrable (integrable_funepos measurableT Ig) => // w _; rewrite !funeposE.
have I_neg : P.-integrable setT (fun w => \int[k (X w)]_y f^\- (X w, y)).
  apply: (integrable _ (measurable_funeneg mf) (funeneg_ge0 f)).
  by apply: eq_integrable (integrable_funeneg measurableT Ig) => // w _; rewrite !funenegE.
have I_inner : P.-integrable setT (fun w => \int[k (X w)]_y f (X w, y)).
  by apply: eq_integrable (integrableB measurableT I_pos I_neg) => // w _; rewrite partsE.
have /is_measurableTP /measurable_EFinP m_real := is_measurable_conditional_integral.
have {}m_real := measurableT_comp m_real mX; split.
  apply: le_integrable I_inner => // w _ /=; rewrite /integral_of /Rintegral.
  by case: (\int[k (X w)]_y _) => //=; rewrite leey.
congr fine; rewrite (ae_eq_integral (fun w => \int[k (X w)]_y f (X w, y))) //; last first.
- by apply: (almost_surelyS P _ _ (integrable_ae measurableT I_inner)) => w finite /finite /fineK.
- exact: measurable_int I_inner.
under eq_integral do rewrite partsE.
rewrite integralB // -!disintegration //;
  try by [exact: measurable_funepos | exact: measurable_funeneg].
by rewrite [RHS]integralE; congr (_ - _); apply: eq_integral => w _; rewrite ?funeposE ?funenegE.
Qed.
End Disintegration.
