(** The conditional mean minimizes the MISE, in a separable Hilbert space.

    - [conditional_meanP]: a measurable E(Y | X) exists if E‖Y‖² is finite
    - [mean_squared_norm]: E‖u − Y‖² = E‖E Y − Y‖² + ‖u − E Y‖²
    - [mise_decomposition], [mise_at_mean_le]: the same for a predictor, given X
    - [line_prediction]: an instance *)
Require Export RRLA.Library.Measure.Hilbert RRLA.Library.Measure.Prediction.
Require Import RRLA.Library.Measure.Lebesgue.
From Coq Require Import Epsilon Lra.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import topology normedtype measure numfun measurable_realfun.
From mathcomp Require Import set_interval lebesgue_integral Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.

Section InnerProduct.
Context {E : normedModType Rreal} (inner : E -> E -> R) (innerP : is_inner_product inner).

Theorem mean_squared_norm (mu : probability (borel E) Rreal) (v u : E) : is_mean mu v ->
  is_measurable measurable (fun y : borel E => `|v - y| ^+ 2) ->
  mean mu (fun y => `|u - y| ^+ 2) = (mean mu (fun y => `|v - y| ^+ 2)%R + (`|u - v| ^+ 2)%:E)%E.
Proof.
move=> weak mv; have [|Il meanl] := weak (inner (u - v)) (innerP _).1.
  by exists `|u - v| => y; exact/RleP/(inner_le_norms inner innerP).
pose c : R := Rplus (`|u - v| ^+ 2) (Rmult (IZR 2) (inner (u - v) v)).
pose g (y : borel E) := Rplus c (Rmult (IZR (-2)) (inner (u - v) y)).
have Ig : is_integrable mu g by apply: is_integrableD;
  [exact: is_integrable_cst | exact: is_integrableZ].
have -> : (fun y : borel E => `|u - y| ^+ 2) = fun y : borel E => Rplus (`|v - y| ^+ 2) (g y).
  apply/funext => y; have := inner_squareD inner innerP (u - v) (v - y).
  by rewrite subrKA (innerB inner innerP (u - v) v y) /g /c !(innerP _).2.2 => ->; lra.
rewrite meanD_integrable //; last by move=> y; exact/RleP/sqr_ge0.
rewrite (meanE mu g Ig) integral_ofD ?integral_ofZ ?integral_of_cst //;
  [| exact: is_integrable_cst | exact: is_integrableZ].
by rewrite meanl /c; congr (_ + _%:E)%E; lra.
Qed.
End InnerProduct.

Section Prediction.
Context (p : normed_prediction) (valid : valid_normed p) (hilbert : is_separable_hilbert p).
Local Notation labels := (borel (normed_space p)).

Lemma is_measurable_squared_norm_loss {d} {S : measurableType d} (u y : S -> labels) :
  measurable_fun setT u -> measurable_fun setT y ->
  is_measurable measurable (fun s => squared_norm_loss p (u s) (y s)).
Proof.
have [[inner innerP] [_ separable]] := hilbert.
move=> /(weakly_measurableP inner innerP separable) m_u.
move=> /(weakly_measurableP inner innerP separable) my.
have := is_measurable_square inner innerP separable _
  (is_weakly_measurableB inner innerP _ _ m_u my).
by congr is_measurable; apply/funext => s; exact/esym/(innerP _).2.2.
Qed.

(** Where p(· | x) has an infinite second moment, the function is 0. *)
Theorem conditional_meanP : is_conditional_mean p (conditional_mean p).
Proof.
apply: epsilon_spec; have [[inner innerP] [complete separable]] := hilbert.
have [mX [mY [law second_moment]]] := valid.
have m_snd := (weakly_measurableP inner innerP separable _).1
  (@measurable_snd _ _ (patterns p) labels).
have m_square := is_measurable_square inner innerP separable _ m_snd.
have square0 (z : patterns p * labels) := extended_ge0 _ (inner_ge0 inner innerP z.2).
pose has_moment x := is_integrable (label_given p x) (fun y => inner y y).
have m_moment : measurable has_moment.
  have := emeasurable_fun_infty_o measurableT
    (measurable_conditional_integral _ _ _ _ law _ (measurable_extended _ m_square) square0) +oo%E.
  rewrite setTI; congr measurable; apply/funext => x /=.
  under eq_integral => y _ do rewrite -(gee0_abs (square0 (x, y))).
  apply/propext; split=> [finite | /integrableP [] //]; apply/integrableP; split=> //.
  exact: (measurableT_comp (measurable_extended _ m_square) (measurable_pair1 x)).
have /choice [g gE] x : exists v : labels, forall a,
    inner a v = Rmult (indicator has_moment x) (integral_of (label_given p x) (inner a)) :> R.
  case: (indicatorP has_moment x) => -[moment ->].
  - have [v vE] := mean_exists inner innerP complete _ moment.
    by exists v => a; rewrite Rmult_1_l vE.
  - by exists (0 : normed_space p) => a; rewrite Rmult_0_l; exact: (is_linear0 _ (innerP a).1).
exists g; split.
  apply/(weakly_measurableP inner innerP separable) => a; rewrite (funext (gE^~ a)).
  exact: (is_measurableM is_sub_sigma_algebraT _ _
    (is_measurable_indicator is_sub_sigma_algebraT _ m_moment)
    (is_measurable_conditional_integral _ _ _ _ law _ (m_snd a))).
have /almost_surelyS := is_integrable_sections _ _ _ mX _ mY law _ m_square
  (eq_is_integrable _ _ _ second_moment (fun w => (innerP _).2.2)).
apply=> w moment; apply: (is_mean_inner inner innerP complete _ moment) => a; rewrite gE.
by case: (indicatorP has_moment (pattern p w)) => -[? ->] //; rewrite Rmult_1_l.
Qed.

Lemma is_measurable_squared_error f : is_answer p f -> mise_exists p f.
Proof.
by move=> mf; exact: (is_measurable_squared_norm_loss _ _ (measurableT_comp mf valid.1) valid.2.1).
Qed.

Lemma is_measurable_squared_bias f : is_answer p f -> squared_distance_exists p f.
Proof.
move=> mf; exact: (is_measurable_squared_norm_loss _ _ (measurableT_comp mf valid.1)
  (measurableT_comp conditional_meanP.1 valid.1)).
Qed.

Theorem mise_decomposition f : is_answer p f ->
  mise p f = extended_add (mise_at_mean p) (squared_distance p f).
Proof.
move=> mf; have [mX [mY [law _]]] := valid; have [[inner innerP] _] := hilbert.
have [m_mean means] := conditional_meanP.
have m_loss := @is_measurable_squared_norm_loss.
have loss0 u y : (0 <= (squared_norm_loss p u y : Rreal)%:E)%E by rewrite lee_fin sqr_ge0.
have m_joint g (mg : is_answer p g) :=
  measurable_extended _ (m_loss _ _ _ _ (measurableT_comp mg measurable_fst) measurable_snd).
have iterate g mg := disintegration _ _ _ mX _ mY law _ (m_joint g mg) (fun _ => loss0 _ _).
have m_inner g mg := measurableT_comp
  (measurable_conditional_integral _ _ _ _ law _ (m_joint g mg) (fun _ => loss0 _ _)) mX.
have m_distance := measurable_extended _ (is_measurable_squared_bias f mf).
rewrite /extended_add [mise p f](iterate f mf) [mise_at_mean p](iterate _ m_mean) -ge0_integralD //;
  [| by move=> w _; exact: integral_ge0 | exact: (m_inner _ m_mean) | by move=> w _; exact: loss0].
apply: ae_eq_integral => //; first exact: (m_inner f mf).
  exact: (emeasurable_funD (m_inner _ m_mean) m_distance).
apply: (almost_surelyS _ _ _ means) => w weak _.
exact: (mean_squared_norm inner innerP _ _ (f (pattern p w)) weak
  (m_loss _ _ _ _ (measurable_cst (conditional_mean p (pattern p w))) (@measurable_id _ _ _))).
Qed.

Corollary mise_at_mean_le f : is_answer p f -> extended_le (mise_at_mean p) (mise p f).
Proof.
move=> /mise_decomposition ->; apply: leeDl.
by apply: integral_ge0 => w _; rewrite lee_fin sqr_ge0.
Qed.
End Prediction.

(** A real label that is a function of the input: a fair coin's value, 0 or 1. *)
Definition line : normedModType Rreal := Rreal^o.
Definition coin_value (b : coin) : borel line := (b : bool)%:R : Rreal.
Definition line_prediction : normed_prediction :=
  {| normed_space := line; outcomes := coin; Pr := fair_coin; patterns := coin; pattern := id;
     label := coin_value; label_given x := \d_(coin_value x) |}.

Lemma line_complete : is_complete line.
Proof.
move=> u cauchy; have [|v limit] := Rcomplete.R_complete u.
  by move=> eps /RltP /cauchy [N close]; exists N => i j Ni Nj; exact/RltP/(close i j Ni Nj).
by exists v => eps /RltP /limit [N close]; exists N => i /close /RltP.
Qed.

Lemma line_separable : is_separable line.
Proof.
exists (fun n => ratr (odflt 0 (unpickle n)) : Rreal) => v eps eps0.
have [|q] := @rat_in_itvoo Rreal (v - eps) (v + eps); first by rewrite ltrD2l gtrN.
by rewrite in_itv /= -ltr_distlC => close; exists (pickle q); rewrite pickleK.
Qed.

Lemma line_predictionP : valid_normed line_prediction /\ is_separable_hilbert line_prediction.
Proof.
split; last first.
  split; last by split; [exact: line_complete | exact: line_separable].
  exists (fun v w : Rreal => v * w) => v; split=> [a x y|]; first by rewrite mulrDr mulrCA.
  by split; [exact: mulrC | rewrite -expr2 -[RHS]real_normK ?num_real].
split=> //; split=> //; split.
  move=> B mB; split=> // A mA;
    exact: ((dirac_conditional_law fair_coin (coin_value @^-1` B) I).2 A mA).
apply: (is_integrable_le _ _ _ _ (is_integrable_cst fair_coin R1)) => //.
apply: almost_surelyW => w; apply/RleP; rewrite -[Rabs _]/`|_ : Rreal|.
by case: w; rewrite /= /coin_value /= ?normr1 ?normr0 ?expr1n ?expr0n ?normr1 ?normr0.
Qed.
