(** The training error and the evaluation error of an empirical risk minimizer.

    - [training_error_le]: the training error is optimistic
    - [tau_n_distinct]: it is 0 on distinct inputs, if the class holds every function
    - [tau_n_eq0]: it is 0 only if each training label is predicted
    - [evaluation_errorE]: the evaluation error is unbiased
    - [coin_training]: an instance *)
Require Export RRLA.Library.Measure.Prediction.
From Coq Require Import Lra Lia.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import measure numfun measurable_realfun lebesgue_integral Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.
Local Open Scope ereal_scope.

Section Training.
Context (p : training) (valid : valid_training p) (loss : is_loss p).

Let mL := valid.1.
Let T_gt0 := valid.2.1.
Let laws := valid.2.2.1.
Let m_data := valid.2.2.2.1.
Let m_fit := valid.2.2.2.2.1.
Let minimizes := valid.2.2.2.2.2.

(** The loss of the predictor fitted to [t.1], at the point [t.2]. *)
Let fitted_loss (t : datasets p * (inputs p * labels p)) := loss_on p (fit p t.1) t.2.

Let m_fitted_loss : is_measurable measurable fitted_loss.
Proof.
apply: is_measurable_loss => //; try exact: measurableT_comp.
exact: (measurableT_comp m_fit
  (measurable_fun_prod measurable_fst (measurableT_comp measurable_fst measurable_snd))).
Qed.

Let fitted_loss0 t : 0 <= (fitted_loss t : Rreal)%:E := loss_ge0 p _ _ _ loss.

Lemma average_loss_ge0 n z f w : Rle R0 (average_loss p n z f w).
Proof.
apply/RleP; rewrite /average_loss RdivE INRE divr_ge0 //.
by apply/RleP/sum_below_ge0 => i; exact: (loss _ _ _).1.
Qed.

Lemma measurable_tau_n (s : Losses.space p -> datasets p) : measurable_fun setT s ->
  measurable_fun setT (fun w => (tau_n p (fit p (s w)) w : Rreal)%:E).
Proof.
move=> ms; apply/measurable_extended/(is_measurableM is_sub_sigma_algebraT).
  apply: is_measurable_sum_below => i /laws [mz _].
  exact: (is_measurable_compose _ _ (measurable_fun_prod ms mz) m_fitted_loss).
exact: (is_measurable_cst is_sub_sigma_algebraT).
Qed.

Lemma mean_tau_n s : mean (P p) (tau_n p (fit p s)) = joint_loss p (fit p s).
Proof.
have m_loss := is_measurable_compose _ _ (measurable_pair1 s) m_fitted_loss.
apply: mean_average => // [i w | i /laws [mz _] | i /laws law]; first exact: (loss _ _ _).1.
- exact: (is_measurable_compose _ _ mz m_loss).
- exact/esym/(extended_integral_law _ _ _ law _ (measurable_extended _ m_loss)
    (fun z => fitted_loss0 _)).
Qed.

Theorem training_error_le : extended_le (training_error p) (true_error p).
Proof.
have tau0 f w := extended_ge0 _ (average_loss_ge0 (T p) (training_point p) f w).
rewrite /extended_le -(probability_integral_cst (P p) (training_error p)).
apply: ge0_le_integral => // [w _|w _||v _]; try by apply: integral_ge0 => *;
  [exact: tau0 || exact: loss_ge0].
  exact: (measurableT_comp (measurable_fun_fubini_tonelli_F (m2 := rho p) _
    (measurable_extended _ m_fitted_loss) fitted_loss0) m_data).
rewrite -mean_tau_n; apply: ge0_le_integral => // [w _||w _||w _]; try exact: tau0.
- exact: measurable_tau_n.
- exact: (measurable_tau_n _ (measurable_cst _)).
- by rewrite lee_fin; apply/RleP/(minimizes w).2/(minimizes v).1.
Qed.

Lemma interpolation w n : inputs_differ p w -> (n <= T p)%coq_nat ->
  exists (f : predictor p) exceptions, (forall x, ~ In x exceptions -> f x = point) /\
    forall i, (i < n)%coq_nat -> f (training_point p i w).1 = (training_point p i w).2.
Proof.
move=> differ; elim: n => [|n IH] nT; first by exists (fun _ => point), nil; split=> // i ?; lia.
have [|f [exceptions [constant fits]]] := IH; first lia.
pose z := training_point p n w;
  exists (fun x => if x == z.1 then z.2 else f x), (z.1 :: exceptions).
split=> [x /= outside | i iS]; first by case: eqP => [/esym ? | _];
  [tauto | apply: constant; tauto].
have [-> | earlier] : i = n \/ (i < n)%coq_nat by lia.
- by rewrite eqxx.
- by case: eqP => [/(differ i n earlier nT) [] | _]; exact: fits.
Qed.

Theorem tau_n_distinct w : all_functions p -> inputs_differ p w -> tau_n p (fitted p w) w = R0.
Proof.
move=> rich differ; apply: Rle_antisym; last exact: average_loss_ge0.
have [f [exceptions [/rich member fits]]] := interpolation w (T p) differ (le_n _).
apply: Rle_trans ((minimizes w).2 f member) _; rewrite /tau_n /average_loss.
suff -> : sum_below (T p) (fun i => loss_on p f (training_point p i w)) = R0 by lra.
elim: (T p) fits => [|n IH] fits //=; rewrite IH; auto.
by rewrite /loss_on (loss _ _ _).2.2 ?fits //; lra.
Qed.

Theorem tau_n_eq0 f w i : tau_n p f w = R0 -> (i < T p)%coq_nat ->
  f (training_point p i w).1 = (training_point p i w).2.
Proof.
pose term j := loss_on p f (training_point p j w).
have term0 j : Rle R0 (term j) := (loss _ _ _).1.
move=> /Rmult_integral [total iT | /Rinv_neq_0_compat []]; last first.
  by apply: not_0_INR; have := T_gt0; lia.
apply/(loss (training_point p i w).1 _ _).2/Rle_antisym/term0.
suff : Rle (term i) (sum_below (T p) term) by rewrite [sum_below _ _]total.
elim: (T p) iT => [|n IH] iS /=; first lia.
have [-> | /IH] : i = n \/ (i < n)%coq_nat by lia.
- by have := sum_below_ge0 n term term0; lra.
- by have := term0 n; lra.
Qed.

Theorem evaluation_errorE : valid_evaluation p -> evaluation_error p = true_error p.
Proof.
move=> [_ [V_gt0 draws]]; apply: mean_average => // [i w | i /draws [mz _] | i /draws draw].
- exact: (loss _ _ _).1.
- exact: (is_measurable_compose _ _ (measurable_fun_prod m_data mz) m_fitted_loss).
- exact: (disintegration _ _ _ m_data _ draw.1 (independent_conditional_law _ _ _ m_data _ draw) _
    (measurable_extended _ m_fitted_loss) fitted_loss0).
Qed.
End Training.

(** A fair coin is both the input and the label. The class holds every function, and the rule that
    breaks ties always gives the identity, so that it needs no data. *)
Definition coin_training : training :=
  {| trained := coin_problem; class _ := True; T := 1; training_point _ w := (w, w);
     datasets := {| points := unit |}; data _ := tt; fit _ := id;
     V := 1; evaluation_point _ w := (w, w) |}.

Lemma coin_trainingP : valid_evaluation coin_training /\ is_loss coin_training.
Proof.
have [[mL [law _]] _] := coin_predictionP; have loss := zero_one_is_loss _ coin_predictionP.
split=> //; split.
  do 4!split=> //; split=> [|w]; first exact: measurable_snd.
  split=> // f _; rewrite /tau_n /average_loss /= /loss_on.
  by have := (loss w w w).2.2 erefl; have := (loss w (f w) w).1; rewrite /= /fitted /=; lra.
split=> // i _; split=> [|A B _ mB]; first exact: law.1.
rewrite -law.2 //; have [inside | outside] := pselect (A tt).
- rewrite (_ : _ @^-1` A = setT) ?measure_ofT ?Rmult_1_l; last by rewrite -subTset.
  by congr measure_of; apply/funext => w; apply/propext; split=> [[]|].
- rewrite (_ : _ @^-1` A = set0) ?measure_of0 ?Rmult_0_l; last by rewrite -subset0.
  by rewrite -(measure_of0 fair_coin); congr measure_of; rewrite -subset0 => w [].
Qed.
