(** On a realization, the finite sums of a process are integrals and conditional expectations.

    - [is_filtration_natural], [is_bounded_history]: functions of the first n draws
    - [almost_surely_history], [almost_surely_draws]: what holds surely holds almost surely
    - [integral_of_history]: E f(first n draws) = [after K n f]
    - [conditional_expectation_history]: E[f(past, next draw) | past] = [K past (f past)] *)
Require Export RRLA.Library.Measure.Events RRLA.Library.Measure.Martingale.
Require Export RRLA.Definitions.Measure.Realization RRLA.Library.Measure.FiniteProcesses.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

Section Realization.
Context {A} {K : Process A} (run : realization K).
Local Notation P := (Pr run).
Local Notation E := (integral_of P).
Local Notation F := (natural_filtration run).
Local Notation history := (history run).
Implicit Types (f : list A -> R) (Q : list A -> Prop).

Lemma history_S n w : history (S n) w = draw run n w :: history n w.
Proof. by []. Qed.

Lemma length_history n w : length (history n w) = n.
Proof. by elim: n => // n IH; rewrite history_S /= IH. Qed.

Lemma history_eventE Q n :
  (fun w => Q (history n w)) = fun w => asbool (Q (history n w)) = true.
Proof. by apply: eq_event => w; case: asboolP. Qed.

Lemma measurable_history Q n : measurable (fun w => Q (history n w)).
Proof.
rewrite history_eventE; exact: (proj1 (has_distribution K run n (fun past => asbool (Q past)))).
Qed.

Lemma measure_of_history (event : list A -> bool) n :
  measure_of P (fun w => event (history n w) = true) = chance (after K n) event.
Proof. exact: (proj2 (has_distribution K run n event)). Qed.

Lemma is_filtration_natural : is_filtration F.
Proof.
move=> n; split; last by move=> B [Q ->]; exists (fun past => Q (tl past)).
split; last by move=> B [Q ->]; exact: measurable_history.
split=> [|B [Q ->] | B /choice [Q /funext ->]].
- by exists set0.
- by exists (setD setT Q).
- by exists (bigcup setT Q).
Qed.

Lemma is_measurable_history f n : is_measurable (F n) (fun w => f (history n w)).
Proof. by move=> B _; exists (fun past => B (f past)). Qed.

Context {finite : is_finite_process K}.
Let laws := @process_law A K finite.
Local Existing Instance laws.

Lemma almost_surely_history Q n : surely (after K n) Q ->
  almost_surely P (fun w => Q (history n w)).
Proof.
move=> sure; pose fails past := negb (asbool (Q past)).
suff : almost_surely P (fun w => fails (history n w) <> true).
  by move=> /almost_surelyS; apply=> w; rewrite /fails; case: asboolP.
apply/almost_surely_not_iff; first exact: (measurable_history (fun past => fails past = true)).
rewrite measure_of_history /chance (sure _ (fun _ => 0)) ?E_const // => past holds.
by rewrite /fails asboolT.
Qed.

Lemma almost_surely_draws (possible : A -> Prop) : (forall past, surely (K past) possible) ->
  almost_surely P (fun w => forall n, possible (draw run n w)).
Proof.
move=> sure; apply: almost_surely_forall => n.
have /almost_surely_history /almost_surelyS := surely_after K possible (S n) sure.
by apply=> w [_ each]; exact: (Forall_inv each).
Qed.

Lemma history_support n : exists support, surely (after K n) (fun past => In past support).
Proof. exact/finite_support/is_finitely_supported_after/process_support. Qed.

Lemma is_bounded_history f n : is_bounded P (F n) (fun w => f (history n w)).
Proof.
split; first exact: is_measurable_history.
have [support /almost_surely_history /almost_surelyS inside] := history_support n.
exists (maximum support (fun past => Rabs (f past))); apply: inside => w.
exact: (maximum_ge _ (fun past => Rabs (f past))).
Qed.

Lemma is_bounded_historyT f n : is_bounded P measurable (fun w => f (history n w)).
Proof. exact: (is_boundedT P _ (proj1 (is_filtration_natural n)) _ (is_bounded_history f n)). Qed.

Lemma is_integrable_history f n : is_integrable P (fun w => f (history n w)).
Proof. exact/is_bounded_integrable/is_bounded_historyT. Qed.

Lemma integral_of_history_event (event : list A -> bool) n :
  E (fun w => ind (event (history n w))) = chance (after K n) event.
Proof.
rewrite -measure_of_history -integral_of_indicator.
  apply: eq_integral_of => w.
  by case: (indicatorP (fun w => event (history n w) = true) w) => -[+ ->]; case: (event _).
exact: (measurable_history (fun past => event past = true)).
Qed.

(** By induction on the support, [f] is a linear combination of indicators. *)
Lemma integral_of_history_supported n support f : (forall past, ~ In past support -> f past = 0) ->
  E (fun w => f (history n w)) = after K n f.
Proof.
elim: support f => [|first rest IH] f vanishes.
  have -> : f = fun _ => 0 by apply/funext => past; exact: vanishes.
  by rewrite integral_of_cst E_const.
pose at_first past := ind (asbool (first = past)); pose g past := f past - f first * at_first past.
have : E (fun w => g (history n w)) = after K n g.
  apply: IH => past outside; rewrite /g /at_first; case: asboolP => [<- | other] /=; first lra.
  by rewrite (vanishes past) /=; [lra | tauto].
have integrable := is_integrable_history at_first n.
rewrite /g integral_ofB ?integral_ofZ //; [| exact: is_integrable_history | exact: is_integrableZ].
rewrite (E_sub (after K n)) (E_scale (after K n)).
by rewrite (integral_of_history_event (fun past => asbool (first = past))) /chance -/at_first; lra.
Qed.

Theorem integral_of_history f n : E (fun w => f (history n w)) = after K n f.
Proof.
have [support sure] := history_support n; pose g past := ind (asbool (In past support)) * f past.
have agree past : In past support -> f past = g past by move=> ?; rewrite /g asboolT //=; lra.
rewrite (sure f g agree) -(integral_of_history_supported n support) => [|past ?]; last first.
  by rewrite /g asboolF //=; lra.
have /almost_surely_history /almost_surelyS inside := sure.
apply: Rle_antisym; apply: le_integral_of; try exact: is_integrable_history.
all: by apply: inside => w /agree; lra.
Qed.

Theorem conditional_expectation_history (f : list A -> A -> R) g n :
  (forall past, K past (f past) = g past) ->
  is_conditional_expectation P (F n)
    (fun w => f (history n w) (draw run n w)) (fun w => g (history n w)).
Proof.
move=> mean; pose latest past := if past is a :: earlier then f earlier a else 0.
split=> [|||B [Q ->]].
- exact: (is_integrable_history latest (S n)).
- exact: is_integrable_history.
- exact: is_measurable_history.
transitivity (after K n (fun past => indicator Q past * g past)).
  exact: (integral_of_history (fun past => indicator Q past * g past)).
transitivity (after K (S n) (fun past => indicator Q (tl past) * latest past)).
  by apply: (E_ext (after K n)) => past; rewrite -mean -E_scale.
by rewrite -integral_of_history.
Qed.
End Realization.
