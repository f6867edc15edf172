(** Means that may be infinite.

    - [meanD_integrable]: a nonnegative function plus an integrable one
    - [mean_integrable_sub]: E[g − f] = E g − E f, for an integrable g and a nonnegative f
    - [mean_average]: an average of nonnegative functions that all have one mean *)
Require Export RRLA.Definitions.Measure.Losses RRLA.Library.Measure.ConditionalExistence.
From Coq Require Import Lra Lia.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import measure numfun measurable_realfun lebesgue_integral Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.
Local Open Scope ereal_scope.

Lemma measurable_extended {d} {S : measurableType d} (f : S -> R) :
  is_measurable measurable f -> measurable_fun setT (fun s => (f s : Rreal)%:E).
Proof. by move=> /is_measurableTP /measurable_EFinP. Qed.

Lemma extended_ge0 (x : R) : Rle R0 x -> 0 <= (x : Rreal)%:E.
Proof. by move=> /RleP. Qed.

Section Mean.
Context {d} {S : measurableType d} (mu : probability S Rreal).
Implicit Types f g : S -> R.

Lemma probability_integral_cst (c : \bar Rreal) : \int[mu]_s c = c.
Proof. by rewrite (integral_cst mu measurableT c) [X in _ * X]probability_setT mule1. Qed.

Lemma meanE f : is_integrable mu f -> mean mu f = (integral_of mu f)%:E.
Proof. by move=> If; rewrite fineK //; exact: (integral_fune_fin_num measurableT If). Qed.

Section Sum.
Context f g (mf : is_measurable measurable f) (f0 : forall s, Rle R0 (f s)).
Hypothesis Ig : is_integrable mu g.
Let h s := (Rplus (f s) (g s) : Rreal)%:E.
Let mh : is_measurable measurable (fun s => Rplus (f s) (g s)).
Proof. exact: (is_measurableD is_sub_sigma_algebraT _ _ mf (is_integrable_measurable _ _ Ig)). Qed.

Lemma negative_part_integrable : mu.-integrable setT h^\-.
Proof.
apply: le_integrable (integrable_funeneg measurableT Ig) => //.
  exact/measurable_funeneg/measurable_extended.
move=> s _; rewrite !gee0_abs // !funenegE ge_max !le_max lexx orbT andbT leeN2 lee_fin /=.
by apply/orP; left; apply/RleP; have := f0 s; lra.
Qed.

Lemma meanD_integrable : mean mu (fun s => Rplus (f s) (g s)) = mean mu f + mean mu g.
Proof.
have [If | not_integrable] := pselect (is_integrable mu f); first exact: integralD_EFin If Ig.
have infinite (u : S -> \bar Rreal) : measurable_fun setT u -> (forall s, 0 <= u s) ->
    ~ mu.-integrable setT u -> \int[mu]_s u s = +oo.
  move=> m_u u0; apply: contra_notP => /eqP finite; apply/integrableP; split=> //.
  by under eq_integral do rewrite gee0_abs //; rewrite ltey.
rewrite (meanE g Ig) [mean mu f](infinite _ (measurable_extended f mf)) //; last first.
  by move=> s; exact: extended_ge0.
rewrite /mean integralE -/h (infinite h^\+) //.
- by rewrite -(fineK (integral_fune_fin_num measurableT negative_part_integrable)).
- exact/measurable_funepos/measurable_extended.
move=> positive; apply: not_integrable.
have Ih : is_integrable mu (fun s => Rplus (f s) (g s)).
  apply: eq_integrable (integrableB measurableT positive negative_part_integrable) => // s _.
  by rewrite [RHS](congr1 (fun u => u s) (funeposneg h)).
by apply: (eq_is_integrable mu _ _ (is_integrableB mu _ _ Ih Ig)) => s; lra.
Qed.
End Sum.

Lemma mean_integrable_sub g f : is_integrable mu g ->
  is_measurable measurable f -> (forall s, Rle R0 (f s)) ->
  mean mu (fun s => Rminus (g s) (f s)) = mean mu g - mean mu f.
Proof.
move=> Ig mf f0; have opposite := is_integrableZ mu (IZR (-1)) g Ig.
transitivity (- mean mu (fun s => Rplus (f s) (Rmult (IZR (-1)) (g s)))).
  rewrite -integralN; first by apply: eq_integral => s _; congr EFin; rewrite -RoppE; lra.
  rewrite fin_num_adde_defl // fin_numN.
  exact: (integral_fune_fin_num measurableT (negative_part_integrable f _ mf f0 opposite)).
rewrite meanD_integrable // (meanE _ opposite) (meanE _ Ig) integral_ofZ //.
rewrite oppeD ?fin_num_adde_defl // addeC; congr (_%:E + _).
by rewrite -RoppE; lra.
Qed.

Lemma sum_below_ge0 n u : (forall i, Rle R0 (u i)) -> Rle R0 (sum_below n u).
Proof. by move=> u0; elim: n => [|n IH] /=; [|have := u0 n]; lra. Qed.

Lemma is_measurable_sum_below n (u : nat -> S -> R) :
  (forall i, (i < n)%coq_nat -> is_measurable measurable (u i)) ->
  is_measurable measurable (fun s => sum_below n (fun i => u i s)).
Proof.
elim: n => [|n IH] each /=; first exact: (is_measurable_cst is_sub_sigma_algebraT).
by apply: (is_measurableD is_sub_sigma_algebraT); auto.
Qed.

Lemma mean_average n (u : nat -> S -> R) c : (1 <= n)%coq_nat -> (forall i s, Rle R0 (u i s)) ->
  (forall i, (i < n)%coq_nat -> is_measurable measurable (u i)) ->
  (forall i, (i < n)%coq_nat -> mean mu (u i) = c) ->
  mean mu (fun s => Rdiv (sum_below n (fun i => u i s)) (INR n)) = c.
Proof.
move=> /ssrnat.leP n0 u0 m_u same.
have sum0 k s := extended_ge0 _ (sum_below_ge0 k _ (fun i => u0 i s)).
have sumE : mean mu (fun s => sum_below n (fun i => u i s)) = n%:R%:E * c.
  elim: n m_u same {n0} => [|n IH] m_u same; first by rewrite mul0e; exact: integral0.
  rewrite -[n.+1%:R]natr1 EFinD ge0_muleDl ?lee_fin // mul1e -IH; auto; rewrite -(same n) //.
  rewrite -ge0_integralD // => [|s _|].
  - by apply/measurable_extended/is_measurable_sum_below; auto.
  - exact: extended_ge0 (u0 n s).
  - by apply/measurable_extended; auto.
rewrite /mean; under eq_integral do rewrite RdivE INRE EFinM.
have m_sum := measurable_extended _ (is_measurable_sum_below n u m_u).
rewrite ge0_integralZr // ?lee_fin ?invr_ge0 //.
by rewrite [X in X * _]sumE muleAC -EFinM divff ?mul1e // pnatr_eq0 -lt0n.
Qed.
End Mean.
