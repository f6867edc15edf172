(** From the finite horizons of Library/Probability to events of a realization.

    - [always_probability]: [for_ever] is the probability of "at every time from n on"
    - [eventually_probability]: [in_time] is the probability of "at every time from some n on"
    - [almost_surely_eventually], [almost_surely_tends]: almost sure statements
    - [almost_sure_limit_unique], [almost_sure_limit_in_probability]: consequences *)
Require Export RRLA.Library.Measure.NaturalFiltration RRLA.Library.Measure.Existence.
Require Export RRLA.Library.Probability.InfiniteHorizon RRLA.Library.Analysis.Sequences.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

(** Splits the goal by whether the outcome lies in each event whose indicator it mentions. *)
Ltac case_indicators :=
  repeat match goal with |- context [@indicator ?T ?B ?w] =>
    let value := fresh in destruct (@indicatorP T B w) as [[? value] | [? value]]; rewrite value
  end; try contradiction.

Section ProbabilitySpace.
Context {d} {Omega : measurableType d} (P : probability Omega Rreal).
Implicit Types (U : nat -> Omega -> R) (B C : set Omega).

Definition has_probability B c := measurable B /\ measure_of P B = c.

Lemma eq_has_probability B C c :
  has_probability B c -> (forall w, B w <-> C w) -> has_probability C c.
Proof. by move=> + /eq_event <-. Qed.

Lemma almost_sure_limit_unique U l l' :
  almost_surely P (fun w => Un_cv (fun n => U n w) l) ->
  almost_surely P (fun w => Un_cv (fun n => U n w) l') -> l = l'.
Proof.
move=> first second; suff [] : exists w : Omega, l = l' by [].
apply: (almost_surely_exists P); apply: (almost_surelyS2 _ _ _ _ first second) => w.
exact: UL_sequence.
Qed.

Lemma measurable_and B C : measurable B -> measurable C -> measurable (fun w => B w /\ C w).
Proof. exact: measurableI. Qed.

Lemma measurable_not B : measurable B -> measurable (fun w => ~ B w).
Proof. exact: measurableC. Qed.

Lemma integral_of_constant_on_event B c :
  measurable B -> integral_of P (fun w => indicator B w * c) = c * measure_of P B.
Proof.
move=> event; rewrite -integral_of_indicator // -integral_ofZ; last prove_bounded.
by apply: eq_integral_of => w; exact: Rmult_comm.
Qed.

Lemma measurable_from (Q : nat -> set Omega) n : (forall k, measurable (Q k)) ->
  measurable (fun w => forall k, (n <= k)%nat -> Q k w).
Proof.
move=> each; have := measurable_forall _ (fun k => each (k + n)%nat); congr measurable.
apply: eq_event => w; split=> holds k; last by apply: holds; lia.
by move=> /Nat.sub_add <-.
Qed.

Lemma measurable_deviation (U : Omega -> R) l eps :
  is_measurable measurable U -> measurable (fun w => eps <= Rabs (U w - l)).
Proof.
move=> mU; apply: is_measurable_ge.
by apply: (is_measurable_comp is_sub_sigma_algebraT (fun u => Rabs (u - l))) => //; reg.
Qed.

Lemma measurable_tends U l : (forall n, is_measurable measurable (U n)) ->
  measurable (fun w => Un_cv (fun n => U n w) l).
Proof.
move=> mU; pose close m k w := ~ RinvN m <= Rabs (U k w - l).
have : measurable (fun w => forall m, exists n, forall k, (n <= k)%nat -> close m k w).
  apply: measurable_forall => m; apply: measurable_exists => n; apply: measurable_from => k.
  exact/measurableC/measurable_deviation.
congr measurable; apply: eq_event => w; split=> [each eps /RinvN_cv [m small] | tends m].
- have [n later] := each m; exists n => k /later; have /Rabs_def2 := small m (le_n m).
  by rewrite /close /R_dist; lra.
- have [n later] := tends _ (cond_pos (RinvN m)); exists n => k /later.
  by rewrite /close /R_dist; lra.
Qed.

Lemma almost_sure_limit_in_probability U l : (forall n, is_measurable measurable (U n)) ->
  almost_surely P (fun w => Un_cv (fun n => U n w) l) -> converges_in_probability P U l.
Proof.
move=> mU tends eps positive; pose far k w := eps <= Rabs (U k w - l).
have mfar k : measurable (far k) by exact: measurable_deviation.
pose far_later n w := exists k, far (k + n)%nat w.
have mlater n : measurable (far_later n) by exact: measurable_exists.
have decreasing n w : far_later (S n) w -> far_later n w.
  by move=> [k]; rewrite Nat.add_succ_r; exists (S k).
have := measure_of_decreasing P _ mlater decreasing.
have /(almost_surely_not_iff P _ (measurable_forall _ mlater)) -> :
    almost_surely P (fun w => ~ forall n, far_later n w).
  apply: (almost_surelyS _ _ _ tends) => w /(_ eps positive) [n close] /(_ n) [k].
  by apply/Rlt_not_le/close; lia.
apply: (tends_within _ _ _ O) => n _.
rewrite Rminus_0_r Rabs_pos_eq; last exact: (proj1 (measure_of_range P _ (mfar n))).
by apply: le_measure_of (mfar n) (mlater n) _ => w; exists O.
Qed.

Lemma limit_in_probability_unique U l l' : (forall n, is_measurable measurable (U n)) ->
  converges_in_probability P U l -> converges_in_probability P U l' -> l = l'.
Proof.
move=> mU first second; case: (Req_dec (l - l') 0) => [|/Rabs_pos_lt apart]; first lra.
pose eps := Rabs (l - l') / 2; have positive : 0 < eps by rewrite /eps; lra.
suff : 1 <= 0 + 0 by lra.
apply: (limit_at_least O _ _ _ (CV_plus _ _ _ _ (first eps positive) (second eps positive))) => n _.
have far c := measurable_deviation (U n) c eps (mU n).
have either := measurableU _ _ (far l) (far l').
apply: Rle_trans (measure_ofU2 P _ _ (far l) (far l')); right.
apply/esym/almost_surely_iff => //; apply: almost_surelyW => w.
by rewrite /= /eps; split_Rabs; lra.
Qed.
End ProbabilitySpace.

Section Realization.
Context {A} {K : Process A} (run : realization K) {finite : is_finite_process K}.
Let laws := @process_law A K finite.
Local Existing Instance laws.
Local Notation P := (Pr run).
Local Notation history := (history run).
Implicit Types good : list A -> bool.

Lemma is_integrable_on_event B (f : list A -> R) n :
  measurable B -> is_integrable P (fun w => indicator B w * f (history n w)).
Proof.
move=> event; apply/is_bounded_integrable/(is_boundedM P _ is_sub_sigma_algebraT).
- exact: (is_bounded_indicator P _ is_sub_sigma_algebraT).
- exact: is_bounded_historyT.
Qed.

Lemma since_history good n N w : since n good (history N w) = true <->
  forall k, (n <= k <= N)%nat -> good (history k w) = true.
Proof.
elim: N => [|N IH].
  case: n => [|n] /=; last by split=> // *; lia.
  rewrite andb_true_r; split=> [? k ? | /(_ O)]; last by apply; lia.
  by have -> : k = O by lia.
rewrite history_S since_cons -history_S length_history IH.
split=> [[earlier now] k range | each]; last by split=> *; apply: each; lia.
by case: (Nat.eq_dec k (S N)) => [same | ?]; [rewrite same; apply: now | apply: earlier]; lia.
Qed.

Section Events.
Context good (Q : nat -> set (Omega run)).
Hypothesis goodP : forall k w, good (history k w) = true <-> Q k w.

Theorem always_probability n :
  has_probability P (fun w => forall k, (n <= k)%nat -> Q k w) (for_ever K good n).
Proof.
pose so_far N w := since n good (history N w) = true.
have mso_far N : measurable (so_far N).
  exact: (measurable_history run (fun past => since n good past = true)).
apply: (eq_has_probability P (fun w => forall N, so_far N w)) => [|w]; last first.
  split=> [each k ? | each N]; last by apply/since_history => k [? _]; exact/goodP/each.
  by apply/goodP; move/since_history: (each k); apply; lia.
split; first exact: measurable_forall.
apply/esym/lim_is; apply: Un_cv_ext (measure_of_decreasing P _ mso_far _) => [N | N w].
- exact: measure_of_history.
- by rewrite /so_far history_S => /since_cons [].
Qed.

Theorem eventually_probability :
  has_probability P (fun w => exists n, forall k, (n <= k)%nat -> Q k w) (in_time K good).
Proof.
have malways n := proj1 (always_probability n); split; first exact: measurable_exists.
apply/esym/lim_is; apply: Un_cv_ext (measure_of_increasing P _ malways _) => [n | n w each k ?].
- exact: (proj2 (always_probability n)).
- by apply: each; lia.
Qed.

Theorem almost_surely_eventually : surely_in_the_end K good ->
  almost_surely P (fun w => exists n, forall k, (n <= k)%nat -> Q k w).
Proof.
have [event value] := eventually_probability.
by move=> /(in_time_surely K) certain; apply/almost_surely_iff => //; rewrite value.
Qed.
End Events.

Theorem almost_surely_tends f l : tends_almost_surely K f l ->
  almost_surely P (fun w => Un_cv (fun n => f (history n w)) l).
Proof.
move=> tends; apply: almost_surely_Un_cv => eps /tends.
by apply: almost_surely_eventually => k w; exact: Rleb_true.
Qed.

Corollary sure_limit_tends f l : has_sure_limit K f /\ sure_limit K f = l ->
  almost_surely P (fun w => Un_cv (fun n => f (history n w)) l).
Proof. by move=> [[_ /almost_surely_tends tends] <-]. Qed.

(** The same for an average, with the length of the history written as n. *)
Corollary sure_limit_average_tends (total : list A -> R) l :
  let average past := total past / INR (length past) in
  has_sure_limit K average /\ sure_limit K average = l ->
  almost_surely P (fun w => Un_cv (fun n => total (history n w) / INR n) l).
Proof.
move=> average /sure_limit_tends /almost_surelyS; apply=> w.
by apply: Un_cv_ext => n; rewrite /average length_history.
Qed.
End Realization.
