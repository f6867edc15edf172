(** The expected loss of a predictor, on measurable spaces.

    - [tau_L_joint], [tau_L_iterated]: the expected loss under ρ, and by conditioning on X
    - [pointwise_optimal_le]: f* is optimal
    - [coin_prediction]: an instance *)
Require Export RRLA.Library.Measure.ExtendedMean RRLA.Library.Measure.Disintegration.
From Coq Require Import Lra.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import measure numfun measurable_realfun lebesgue_integral.
From mathcomp Require Import probability Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.
Local Open Scope ereal_scope.

Lemma is_measurable_loss {d} {S : measurableType d} p x u y : has_measurable_loss p ->
  measurable_fun setT x -> measurable_fun setT u -> measurable_fun setT y ->
  is_measurable measurable (fun s : S => L p (x s) (u s) (y s)).
Proof.
move=> mL mx mu my.
exact: (is_measurable_compose _ _ (measurable_fun_prod (measurable_fun_prod mx mu) my) mL).
Qed.

Lemma is_measurable_loss_on p f : has_measurable_loss p -> is_function p f ->
  is_measurable measurable (loss_on p f).
Proof. by move=> mL mf; apply: is_measurable_loss => //; exact: measurableT_comp. Qed.

Lemma loss_ge0 p x u y : is_loss p -> 0 <= (L p x u y : Rreal)%:E.
Proof. by move=> /(_ x u y) [/RleP]. Qed.

Section Prediction.
Context (p : prediction) (valid : valid_prediction p) (loss : is_loss p).

Let mL := valid.1.
Let joint_law := valid.2.1.
Let input_law := valid.2.2.1.
Let conditional_law := valid.2.2.2.
Let m_loss f mf := measurable_extended _ (is_measurable_loss_on p f mL mf).
Let loss0 f z : 0 <= (loss_on p f z : Rreal)%:E := loss_ge0 p _ _ _ loss.

Lemma measurable_Y : measurable_fun setT (Y p).
Proof. exact: (measurableT_comp measurable_snd joint_law.1). Qed.

Lemma tau_L_joint f : is_function p f -> tau_L p f = joint_loss p f.
Proof. by move=> mf; exact/esym/(extended_integral_law _ _ _ joint_law _ (m_loss f mf)). Qed.

Lemma measurable_answer_loss f : is_function p f ->
  measurable_fun setT (fun x => answer_loss p x (f x) : \bar Rreal).
Proof.
by move=> mf; exact:
  (measurable_conditional_integral _ _ _ _ conditional_law _ (m_loss f mf) (loss0 f)).
Qed.

Lemma answer_loss_ge0 x u : 0 <= (answer_loss p x u : \bar Rreal).
Proof. by apply: integral_ge0 => y _; exact: loss_ge0. Qed.

Theorem tau_L_iterated f : is_function p f -> tau_L p f = iterated_loss p f.
Proof.
move=> mf; rewrite /iterated_loss (extended_integral_law _ _ _ input_law).
- exact: (disintegration _ _ _ input_law.1 _ measurable_Y conditional_law _ (m_loss f mf)
    (loss0 f)).
- exact: measurable_answer_loss.
- by move=> x; exact: answer_loss_ge0.
Qed.

Theorem pointwise_optimal_le g f : is_pointwise_optimal p g -> is_function p f ->
  extended_le (tau_L p g) (tau_L p f).
Proof.
move=> [mg least] mf; rewrite !tau_L_iterated //; apply: ae_ge0_le_integral => //;
  try by [move=> x _; exact: answer_loss_ge0 | exact: measurable_answer_loss].
by apply: (almost_surelyS _ _ _ least) => x + _; apply.
Qed.
End Prediction.

(** ** The 0–1 loss *)

Lemma zero_one_is_loss (p : prediction) : valid_classification p -> is_loss p.
Proof.
move=> [_ LE] x u y; rewrite LE; case: (indicatorP (fun u => u <> y) u) => -[h ->].
- by split; [lra | split=> // ?; lra].
- by split; [lra | split=> // _; exact: contrapT].
Qed.

Lemma mean_indicator {d} {S : measurableType d} (mu : probability S Rreal) A :
  is_measurable measurable (indicator A) -> measurable A /\ mean mu (indicator A) = mu A.
Proof.
move=> /(is_measurable_ge _ R1); rewrite (_ : (fun s => _) = A) => [mA|].
  by split=> //; rewrite /mean integral_indic // setIT.
by apply/funext => s; apply/propext; case: (indicatorP A s) => -[? ->]; split=> // ?; lra.
Qed.

Section Classification.
Context (p : prediction) (valid : valid_classification p).

Theorem zero_one_error_rate f : is_function p f -> tau_L p f = error_rate p f.
Proof.
move=> mf; have := is_measurable_compose _ _ valid.1.2.1.1 (is_measurable_loss_on p f valid.1.1 mf).
rewrite /tau_L (_ : (fun w => loss_on _ _ _) = indicator (fun w => f (X p w) <> Y p w)).
  by move=> /(mean_indicator (P p)) [].
by apply/funext => w; rewrite /loss_on valid.2.
Qed.

Lemma zero_one_answer_loss x u : answer_loss p x u = 1 - p_given p x [set u].
Proof.
have := is_measurable_loss p _ _ id valid.1.1 (measurable_cst x) (measurable_cst u)
  (@measurable_id _ _ _).
rewrite /answer_loss -/(L p x u) (_ : L p x u = indicator (~` [set u])).
  by move=> /(mean_indicator (p_given p x)) [/measurableC + ->]; rewrite setCK;
    exact: probability_setC.
apply/funext => y; rewrite valid.2; case: (indicatorP (fun u => u <> y) u) => -[h ->];
  case: (indicatorP (~` [set u]) y) => -[h' ->] //; exfalso.
- by apply: h' => /esym.
- by apply: h => /esym.
Qed.

Theorem mode_pointwise_optimal g : is_mode p g -> is_pointwise_optimal p g.
Proof.
move=> [mg largest]; split=> //; apply: (almost_surelyS _ _ _ largest) => x most u.
by rewrite /extended_le !zero_one_answer_loss leeB //; exact: most.
Qed.
End Classification.

(** ** An instance: a fair coin is both the input and the label, under the 0–1 loss *)

Definition coin : measurable_space := {| points := bool |}.
Definition fair_coin : probability coin Rreal := bernoulli (2^-1 : Rreal).

Lemma dirac_conditional_law {d} {S : measurableType d} (mu : probability S Rreal) :
  is_conditional_law mu id id (fun s => \d_s : probability S Rreal).
Proof.
move=> B mB; split=> [|A mA]; first exact: (is_measurable_indicator is_sub_sigma_algebraT B mB).
rewrite -(integral_of_indicator mu _ (measurableI _ _ mA mB)); apply: eq_integral_of => s.
by rewrite /indicator indicI.
Qed.

Definition coin_problem : loss_problem :=
  {| Losses.space := coin; P := fair_coin; inputs := coin; labels := coin;
     rho := law_of fair_coin (fun w : coin => (w, w)); L _ u y := indicator (fun u => u <> y) u |}.
Definition coin_prediction : prediction :=
  {| problem := coin_problem; X := id; Y := id; Losses.pi := fair_coin;
     p_given x := \d_x |}.

Lemma coin_predictionP : valid_classification coin_prediction.
Proof.
split=> //; split; last first.
  split; first exact/law_ofP/measurable_fun_prod.
  by split; [split | exact: dirac_conditional_law].
apply/is_measurableTP.
pose differ (t : bool * bool * bool) := if t.1.2 then ~~ t.2 else t.2.
have : measurable_fun setT differ.
  by apply: measurable_fun_ifT => //; [exact: measurableT_comp | exact: measurable_neg].
move=> /(measurableT_comp (@measurable_indic _ bool Rreal setT [set true] I)).
apply: eq_measurable_fun => -[[x u] y] _ /=; rewrite /indicator !indicE /differ /=.
by congr (nat_of_bool _)%:R%R; apply/asbool_equiv_eq; case: u; case: y.
Qed.

Lemma coin_mode : is_mode coin_prediction id.
Proof.
split; first exact: measurable_id.
apply: almost_surelyW => x u;
  apply: le_trans (@probability_le1 _ _ _ (p_given coin_prediction x) [set u] I) _.
by rewrite /= diracE mem_set.
Qed.
