(** Laws of random variables, and the Radon–Nikodym theorem.

    - [law_exists], [law_ofP]: each random variable has a law
    - [extended_integral_law], [integral_of_law], [is_integrable_law]: integration under a law
    - [regression_density]: a function g with E[1_B(V) g(V)] = E[1_B(V) X] for each B *)
From Coq Require Import Reals Epsilon.
From HB Require Import structures.
Require Export RRLA.Definitions.Measure.Variables RRLA.Library.Measure.Interface.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import topology normedtype sequences measure numfun measurable_realfun.
From mathcomp Require Import lebesgue_measure lebesgue_integral charge probability Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.

Section Law.
Context {d e} {T : measurableType d} {S : measurableType e} (P : probability T Rreal).
Context (V : T -> S).

Lemma measurable_preimage B : measurable_fun setT V -> measurable B -> measurable (V @^-1` B).
Proof. by move=> mV mB; rewrite -[X in measurable X]setTI; exact: mV. Qed.

Lemma law_exists : measurable_fun setT V -> exists mu, has_law P V mu.
Proof. by move=> mV; exists (distribution P (mfun_Sub (mem_set mV : V \in mfun))). Qed.

Lemma law_ofP : measurable_fun setT V -> has_law P V (law_of P V).
Proof. by move=> /law_exists; exact: epsilon_spec. Qed.

Context (mu : probability S Rreal) (law : has_law P V mu).

Lemma has_lawE B : measurable B -> mu B = P (V @^-1` B).
Proof.
by move=> mB; rewrite !measure_ofE ?law.2 //; exact: measurable_preimage law.1 mB.
Qed.

Lemma eq_integral_law f : (\int[mu]_v f v = \int[pushforward P law.1]_v f v)%E.
Proof. by apply: eq_measure_integral => B mB _; exact: has_lawE. Qed.

Lemma extended_integral_law f : measurable_fun setT f -> (forall v, 0 <= f v)%E ->
  (\int[mu]_v f v = \int[P]_w f (V w))%E.
Proof. by move=> mf f0; rewrite eq_integral_law ge0_integral_pushforward. Qed.

Lemma is_integrable_law (g : S -> R) : is_measurable measurable g ->
  is_integrable mu g <-> is_integrable P (fun w => g (V w)).
Proof.
move=> /is_measurableTP /measurable_EFinP mg.
have absE := extended_integral_law _ (measurableT_comp (@abse_measurable _ _) mg)
  (fun v => abse_ge0 _).
split=> /integrableP [_ finite]; apply/integrableP; split=> //.
- exact: measurableT_comp mg law.1.
- by move: finite; rewrite absE.
- by rewrite absE.
Qed.

Lemma integral_of_law (g : S -> R) : is_measurable measurable g ->
  is_integrable P (fun w => g (V w)) -> integral_of mu g = integral_of P (fun w => g (V w)).
Proof.
move=> /is_measurableTP /measurable_EFinP mg Ig.
by rewrite /integral_of /Rintegral eq_integral_law integral_pushforward.
Qed.

Lemma almost_surely_law Q : almost_surely mu Q -> almost_surely P (fun w => Q (V w)).
Proof.
move=> [N [mN N0 QN]]; exists (V @^-1` N); split=> [||w /QN] //.
- exact: measurable_preimage law.1 mN.
- by rewrite -[LHS]has_lawE.
Qed.
End Law.

Lemma integral_of_restrict {d} {T : measurableType d} (mu : {measure set T -> \bar Rreal})
    A (f : T -> R) :
  integral_of mu (fun w => Rmult (indicator A w) (f w)) = fine (\int[mu]_(w in A) (f w)%:E).
Proof.
rewrite [in RHS]integral_mkcond; congr fine; apply: eq_integral => w _.
by rewrite patchE /indicator indicE RmultE; case: (_ \in _); rewrite ?mul1r ?mul0r.
Qed.

(** [g] is the density of B ↦ E[1_B(V) X] with respect to the law of [V]. *)
Theorem regression_density {d e} {T : measurableType d} {S : measurableType e}
    (P : probability T Rreal) (V : T -> S) mu X : has_law P V mu -> is_integrable P X ->
  exists2 g, is_integrable mu g & forall B, measurable B ->
    integral_of mu (fun v => Rmult (indicator B v) (g v))
    = integral_of P (fun w => Rmult (indicator (V @^-1` B) w) (X w)).
Proof.
move=> law IX; pose nu : {charge set S -> \bar Rreal} := pushforward (induced IX) law.1.
have dominated : nu `<< mu.
  move=> B mB /=; rewrite (has_lawE P V mu law B mB).
  have mVB := measurable_preimage V B law.1 mB.
  move=> /(dominates_induced IX mVB) null; apply/eqP; rewrite -abse_eq0 eq_le abse_ge0 andbT.
  rewrite -[leRHS]null; apply: le_abse_integral => //.
  exact/measurable_funTS/(measurable_int P IX).
have densityE v : (fine (Radon_Nikodym nu mu v))%:E = Radon_Nikodym nu mu v.
  by rewrite fineK // Radon_Nikodym_fin_num.
exists (fun v => fine (Radon_Nikodym nu mu v)) => [|B mB].
  rewrite /is_integrable (_ : _ \o _ = Radon_Nikodym nu mu); last exact/funext.
  exact: Radon_Nikodym_integrable.
rewrite !integral_of_restrict; under eq_integral do rewrite densityE.
by rewrite -Radon_Nikodym_integral.
Qed.
