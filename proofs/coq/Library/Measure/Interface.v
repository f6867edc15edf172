(** Measurability, integration and almost sure properties, restated with the operations of the
    standard library's [R], so that client files can use [lra] and [nra]. Client files must not
    import [ssrnat] or [ssralg], which redefine those notations.

    - [is_measurableD], [is_measurableM], [is_measurable_comp], [is_measurable_cvg]: closure
    - [almost_surelyW], [almost_surelyS], [almost_surely_forall]: almost sure properties
    - [integral_ofD], [integral_ofZ], [integral_of_ge0], [integral_of_eq0]: linearity, positivity
    - [integral_of_dominated_cvg]: dominated convergence
    - [almost_surely_cover]: continuity of probability *)
From Coq Require Import Reals Lra.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import interval_inference topology normedtype sequences measure numfun
  measurable_realfun.
From mathcomp Require Import lebesgue_measure lebesgue_integral Rstruct Rstruct_topology.
Require Export RRLA.Definitions.Measure.Space.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.
Local Open Scope R_scope.
Delimit Scope ring_scope with ring.

Lemma indicatorP {T} (A : set T) w : A w /\ indicator A w = 1 \/ ~ A w /\ indicator A w = 0.
Proof.
by rewrite /indicator indicE; case: (pselect (A w)) => h;
  [left; rewrite mem_set | right; rewrite memNset].
Qed.

Lemma Un_cvP (u : nat -> R) (l : R) : Un_cv u l <-> (u : nat -> Rreal^o) @ \oo --> (l : Rreal^o).
Proof.
rewrite cvgrPdistC_lt; split=> [h e /RltP /h [n hn] | h e /RltP /h [n _ hn]].
- by exists n => // k /ssrnat.leP /hn /RltP.
- by exists n => k /ssrnat.leP /hn /RltP.
Qed.

Lemma continuity_measurable (g : R -> R) : continuity g -> measurable_fun setT (g : Rreal -> Rreal).
Proof. by move=> cg; apply: continuous_measurable_fun => x; apply/continuity_pt_cvg. Qed.

Section Measurability.
Context {d} {T : measurableType d}.
Implicit Types (G H : set (set T)) (f g : T -> R).

Lemma is_sub_sigma_algebraT : is_sub_sigma_algebra (@measurable d T).
Proof. by split=> //; exact: sigma_algebra_measurable. Qed.

Lemma is_measurableTP f : is_measurable measurable f <-> measurable_fun setT (f : T -> Rreal).
Proof. by split=> [h _ B /h | h B /(h measurableT)]; rewrite setTI. Qed.

Lemma is_measurableS G H f : G `<=` H -> is_measurable G f -> is_measurable H f.
Proof. by move=> GH h B /h /GH. Qed.

Context {G} (subG : is_sub_sigma_algebra G).

Lemma is_measurableP f : is_measurable G f <-> measurable_fun setT (f :
  g_sigma_algebraType G -> Rreal).
Proof.
split=> [h _ B /h GB | h B /(h measurableT)]; rewrite setTI; first exact: sub_sigma_algebra.
by rewrite -[in X in _ -> X](sigma_algebra_id subG.1).
Qed.

Lemma is_measurable_cst c : is_measurable G (fun _ => c).
Proof. by apply/is_measurableP; exact: measurable_cst. Qed.

Lemma is_measurableD f g : is_measurable G f -> is_measurable G g ->
  is_measurable G (fun w => f w + g w).
Proof.
by move=> /is_measurableP mf /is_measurableP mg; apply/is_measurableP;
  exact: (measurable_funD mf mg).
Qed.

Lemma is_measurableM f g : is_measurable G f -> is_measurable G g ->
  is_measurable G (fun w => f w * g w).
Proof.
by move=> /is_measurableP mf /is_measurableP mg; apply/is_measurableP;
  exact: (measurable_funM mf mg).
Qed.

Lemma is_measurable_comp (h : R -> R) f :
  continuity h -> is_measurable G f -> is_measurable G (fun w => h (f w)).
Proof.
move=> /continuity_measurable mh /is_measurableP mf; apply/is_measurableP.
exact: (measurableT_comp mh mf).
Qed.

Lemma is_measurable_indicator A : G A -> is_measurable G (indicator A).
Proof.
move=> GA; apply/is_measurableP; apply: (@measurable_indic _ (g_sigma_algebraType G) Rreal).
exact: sub_sigma_algebra.
Qed.

Lemma is_measurable_ge f c : is_measurable G f -> G (fun w => c <= f w).
Proof.
move=> /(_ _ (@measurable_itv Rreal `[c, +oo[%ring)); congr G; apply/funext => w /=.
by rewrite in_itv /= andbT; apply/propext; split=> /RleP.
Qed.

Lemma is_measurable_cvg (u : nat -> T -> R) f :
  (forall n, is_measurable G (u n)) -> (forall w, Un_cv (fun n => u n w) (f w)) ->
  is_measurable G f.
Proof.
move=> mu uf; apply/is_measurableP;
  apply: (@measurable_fun_cvg _ (g_sigma_algebraType G) Rreal setT u).
- by move=> n; apply/is_measurableP.
- by move=> w _; exact: (Un_cvP _ _).1 (uf w).
Qed.
End Measurability.

Section Integration.
Context {d} {T : measurableType d} (mu : {measure set T -> \bar Rreal}).
Implicit Types (f g : T -> R) (Q : T -> Prop).

Lemma almost_surelyW Q : (forall w, Q w) -> almost_surely mu Q.
Proof. exact: aeW. Qed.

Lemma almost_surelyS Q Q' : almost_surely mu Q -> (forall w, Q w -> Q' w) -> almost_surely mu Q'.
Proof. by move=> h QQ'; apply: negligibleS h => w /= nQ' /QQ'. Qed.

Lemma almost_surely_forall (Q : nat -> T -> Prop) :
  (forall n, almost_surely mu (Q n)) -> almost_surely mu (fun w => forall n, Q n w).
Proof. by move=> /negligible_bigcup; apply: negligibleS => w /= /existsNP [n ?]; exists n. Qed.

Lemma almost_surelyS2 Q1 Q2 Q :
  almost_surely mu Q1 -> almost_surely mu Q2 -> (forall w, Q1 w -> Q2 w -> Q w) ->
  almost_surely mu Q.
Proof.
move=> h1 h2 h; apply: negligibleS (negligibleU h1 h2) => w /= nQ.
by apply/not_andP => -[/h Q2Q /Q2Q].
Qed.

Lemma is_integrable_measurable f : is_integrable mu f -> is_measurable measurable f.
Proof. by move=> /integrableP [/measurable_EFinP mf _]; apply/is_measurableTP. Qed.

Lemma is_integrable_le f g : is_measurable measurable f -> is_integrable mu g ->
  almost_surely mu (fun w => Rabs (f w) <= g w) -> is_integrable mu f.
Proof.
move=> /is_measurableTP /measurable_EFinP mf /integrableP [mg ig] fg; apply/integrableP; split=> //.
apply: le_lt_trans ig; apply: ae_ge0_le_integral => //;
  try by [move=> w _; exact: abse_ge0 | exact: measurableT_comp].
apply: (almost_surelyS _ _ fg) => w fgw _; rewrite /= lee_fin; apply/RleP.
exact: Rle_trans fgw (Rle_abs _).
Qed.

Lemma is_integrableD f g : is_integrable mu f -> is_integrable mu g ->
  is_integrable mu (fun w => f w + g w).
Proof. by move=> If Ig; exact: (integrableD measurableT If Ig). Qed.

Lemma is_integrableZ c f : is_integrable mu f -> is_integrable mu (fun w => c * f w).
Proof. by move=> If; exact: (integrableZl measurableT c If). Qed.

Lemma is_integrable_abs f : is_integrable mu f -> is_integrable mu (fun w => Rabs (f w)).
Proof. by move=> If; exact: (integrable_abse If). Qed.

Lemma eq_integral_of f g : (forall w, f w = g w) -> integral_of mu f = integral_of mu g.
Proof. by move=> /funext ->. Qed.

Lemma integral_ofD f g : is_integrable mu f -> is_integrable mu g ->
  integral_of mu (fun w => f w + g w) = integral_of mu f + integral_of mu g.
Proof.
move=> If Ig; rewrite /integral_of /Rintegral RplusE -fineD; try exact: integral_fune_fin_num.
by rewrite -integralD_EFin.
Qed.

Lemma integral_ofZ c f : is_integrable mu f ->
  integral_of mu (fun w => c * f w) = c * integral_of mu f.
Proof. by move=> If; exact: (RintegralZl c measurableT If). Qed.

Lemma integral_of_abs f : is_integrable mu f -> almost_surely mu (fun w => 0 <= f w) ->
  (\int[mu]_w (f w)%:E = \int[mu]_w `|(f w)%:E|)%E.
Proof.
move=> /integrableP [mf _] f0; apply: ae_eq_integral => //; first exact: measurableT_comp.
by apply: (almost_surelyS _ _ f0) => w /RleP fw _; rewrite gee0_abs.
Qed.

Lemma integral_of_ge0 f : is_integrable mu f -> almost_surely mu (fun w => 0 <= f w) ->
  0 <= integral_of mu f.
Proof.
move=> If f0; apply/RleP; rewrite /integral_of /Rintegral integral_of_abs //.
by apply: fine_ge0; apply: integral_ge0 => w _; exact: abse_ge0.
Qed.

Lemma integral_of_eq0 f : is_integrable mu f -> almost_surely mu (fun w => 0 <= f w) ->
  integral_of mu f = 0 -> almost_surely mu (fun w => f w = 0).
Proof.
move=> If f0 I0; have /integrableP [mf _] := If.
have : ae_eq mu setT (EFin \o f) (cst 0%E).
  apply/ae_eq_integral_abs => //; rewrite -integral_of_abs //.
  by rewrite -[LHS]fineK; [congr EFin | exact: integral_fune_fin_num].
by move=> h; apply: (almost_surelyS _ _ h) => w /(_ I) [].
Qed.

Lemma integral_of_indicator A : measurable A -> integral_of mu (indicator A) = measure_of mu A.
Proof. by move=> mA; rewrite /integral_of /Rintegral integral_indic // setIT. Qed.

Lemma integral_of_dominated_cvg (u : nat -> T -> R) f g :
  (forall n, is_measurable measurable (u n)) -> is_measurable measurable f -> is_integrable mu g ->
  (forall w, Un_cv (fun n => u n w) (f w)) -> (forall n w, Rabs (u n w) <= g w) ->
  Un_cv (fun n => integral_of mu (u n)) (integral_of mu f).
Proof.
move=> mun /is_measurableTP /measurable_EFinP mf Ig uf ug.
have [] := @dominated_convergence _ T Rreal mu setT measurableT
  (fun n => EFin \o u n) _ _ _ mf _ Ig.
- by move=> n; apply/measurable_EFinP/is_measurableTP.
- by apply: aeW => w _; apply/fine_cvgP; split; [exact: nearW | exact: (Un_cvP _ _).1 (uf w)].
- by apply: aeW => w n _; rewrite /= lee_fin; apply/RleP/ug.
move=> If _; rewrite -[X in _ --> X]fineK; last exact: integral_fune_fin_num.
by move=> /fine_cvgP [_ h]; apply/Un_cvP.
Qed.
End Integration.

Section Probability.
Context {d} {T : measurableType d} (P : probability T Rreal).

Lemma measure_ofE A : measurable A -> P A = (measure_of P A)%:E.
Proof. by move=> mA; rewrite fineK // fin_num_measure. Qed.

Lemma is_integrable_cst c : is_integrable P (fun _ => c).
Proof. exact: finite_measure_integrable_cst. Qed.

Lemma integral_of_cst c : integral_of P (fun _ => c) = c.
Proof. by rewrite /integral_of Rintegral_cst // [X in fine X]probability_setT mulr1. Qed.

Lemma measure_of0 : measure_of P set0 = 0.
Proof. by rewrite /measure_of measure0. Qed.

Lemma measure_ofU2 A B : measurable A -> measurable B ->
  measure_of P (A `|` B) <= measure_of P A + measure_of P B.
Proof.
move=> mA mB; apply/RleP; rewrite -lee_fin RplusE EFinD -!measure_ofE //; last exact: measurableU.
exact: measureU2.
Qed.

(** [Q] holds almost surely if, for each [eps], it holds outside an increasing union of events whose
    probabilities are at most [eps]. *)
Lemma almost_surely_cover (Q : T -> Prop) :
  (forall eps, 0 < eps -> exists A :
  nat -> set T, (forall n, measurable (A n) /\ (A n `<=` A (S n)) /\ measure_of P (A n) <= eps) /\
  forall w, (forall n, ~ A n w) -> Q w) -> almost_surely P Q.
Proof.
move=> cover.
have /choice [B hB] (k : nat) : exists B,
  [/\ measurable B, (P B <= (k.+1%:R^-1)%ring%:E)%E & ~` Q `<=` B].
  have [|A [hA AQ]] := cover (k.+1%:R^-1)%ring; first by apply/RltP; rewrite invr_gt0.
  have mA n := (hA n).1; have mU := bigcupT_measurable _ mA.
  exists (\bigcup_n A n); split=> //; last first.
    by move=> w nQ; apply: contrapT => nA; apply/nQ/AQ => n An; apply: nA; exists n.
  have ndA : nondecreasing_seq A by apply/nondecreasing_seqP => n; apply/subsetPset;
    exact: (hA n).2.1.
  have cvA := @nondecreasing_cvg_mu _ _ _ P _ mA mU ndA.
  rewrite -(cvg_lim _ cvA) //; apply: lime_le; first exact: cvgP cvA.
  by apply: nearW => n /=; rewrite measure_ofE // lee_fin; apply/RleP; exact: (hA n).2.2.
have mB : measurable (\bigcap_k B k) by apply: bigcapT_measurable => k; case: (hB k).
exists (\bigcap_k B k); split=> //; last by move=> w nQ k _; case: (hB k) => _ _; apply.
apply/eqP; rewrite eq_le measure_ge0 andbT; apply/lee_addgt0Pr => e e0; rewrite add0e.
have [k _ /(_ k (leqnn k)) /ltW ke] := near_infty_natSinv_lt (PosNum e0).
have [mBk PBk _] := hB k; apply: le_trans (le_trans PBk _); last by rewrite lee_fin.
by apply: le_measure; rewrite ?inE //; exact: bigcap_inf.
Qed.
End Probability.
