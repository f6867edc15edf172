(** Probabilities of events, restated with the operations of the standard library's [R].

    - [measure_of_range], [le_measure_of], [measure_of_complement]: basic inequalities
    - [measure_of_increasing], [measure_of_decreasing]: continuity of probability
    - [almost_surely_iff], [almost_surely_not_iff]: almost surely means with probability 1
    - [limsup_mean_between]: bounds on a lim sup *)
From Coq Require Import Reals Lra.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import topology normedtype sequences measure Rstruct Rstruct_topology.
Require Export RRLA.Definitions.Measure.Limsup RRLA.Library.Measure.Interface.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.
Local Open Scope R_scope.

Section Events.
Context {d} {T : measurableType d} (P : probability T Rreal).
Implicit Types (A B : set T) (F : nat -> set T).

Lemma eq_event A B : (forall w, A w <-> B w) -> A = B.
Proof. by move=> same; apply/predeqP. Qed.

Lemma measurable_exists F : (forall n, measurable (F n)) -> measurable (fun w => exists n, F n w).
Proof.
move=> /bigcupT_measurable; congr measurable; apply: eq_event => w.
by split=> -[n]; exists n.
Qed.

Lemma measurable_forall F : (forall n, measurable (F n)) -> measurable (fun w => forall n, F n w).
Proof.
move=> /bigcapT_measurable; congr measurable; apply: eq_event => w.
by split=> each n *; exact: each.
Qed.

Lemma le_measure_of A B :
  measurable A -> measurable B -> (forall w, A w -> B w) -> measure_of P A <= measure_of P B.
Proof.
move=> mA mB AB; apply/RleP; rewrite -lee_fin -!measure_ofE //.
by apply: le_measure; rewrite ?inE.
Qed.

Lemma measure_of_complement A : measurable A -> measure_of P (fun w => ~ A w) = 1 - measure_of P A.
Proof. by move=> mA; rewrite {1}/measure_of [X in fine X]probability_setC // measure_ofE. Qed.

Lemma measure_of_range A : measurable A -> 0 <= measure_of P A <= 1.
Proof.
have nonneg B : 0 <= measure_of P B by apply/RleP/fine_ge0.
by move=> /measure_of_complement; have := nonneg A; have := nonneg (fun w => ~ A w); lra.
Qed.

Lemma almost_surely_not_iff A :
  measurable A -> almost_surely P (fun w => ~ A w) <-> measure_of P A = 0.
Proof.
move=> mA; transitivity (P.-negligible A).
  by split; apply: negligibleS => w /=; [move=> ? /(_ _) | exact: contrapT].
rewrite negligibleP // [X in X = _]measure_ofE //.
by split=> [[] | ->].
Qed.

Lemma almost_surely_iff A : measurable A -> almost_surely P A <-> measure_of P A = 1.
Proof.
move=> mA; have := negligibleP P (measurableC mA).
rewrite [X in X = _]measure_ofE ?[measure_of _ _](measure_of_complement A) //;
  last exact: measurableC.
move=> null; split=> [/null [] | certain]; first by rewrite -[GRing.zero]/R0; lra.
by apply/null; rewrite certain Rminus_diag.
Qed.

Lemma almost_surely_exists A : almost_surely P A -> exists w, A w.
Proof.
move=> sure; apply: contrapT => /forallNP none.
have /(almost_surely_iff _ measurable0) : almost_surely P set0 by exact: almost_surelyS sure none.
by rewrite measure_of0; lra.
Qed.

Lemma measure_of_increasing F : (forall n, measurable (F n)) -> (forall n w, F n w -> F (S n) w) ->
  Un_cv (fun n => measure_of P (F n)) (measure_of P (fun w => exists n, F n w)).
Proof.
move=> mF increasing; have mU := bigcupT_measurable _ mF.
rewrite (eq_event (fun w => exists n, F n w) (\bigcup_n F n)) => [|w]; last first.
  by split=> -[n]; exists n.
have nested : nondecreasing_seq F by apply/nondecreasing_seqP => n; apply/subsetPset/increasing.
have := @nondecreasing_cvg_mu _ _ _ P _ mF mU nested.
by move=> tends; apply/Un_cvP/fine_cvg; rewrite -measure_ofE.
Qed.

Lemma measure_of_decreasing F : (forall n, measurable (F n)) -> (forall n w, F (S n) w -> F n w) ->
  Un_cv (fun n => measure_of P (F n)) (measure_of P (fun w => forall n, F n w)).
Proof.
move=> mF decreasing; have mI := bigcapT_measurable mF.
rewrite (eq_event (fun w => forall n, F n w) (\bigcap_n F n)) => [|w]; last first.
  by split=> each n *; exact: each.
have nested : nonincreasing_seq F by apply/nonincreasing_seqP => n; apply/subsetPset/decreasing.
have finite : (P (F O) < +oo)%E by rewrite measure_ofE // ltry.
have := @nonincreasing_cvg_mu _ _ _ P _ finite mF mI nested.
by move=> tends; apply/Un_cvP/fine_cvg; rewrite -measure_ofE.
Qed.

Lemma limsup_mean_between U low high :
  (forall n, low <= integral_of P (U n) <= high) -> low <= limsup_mean P U <= high.
Proof.
pose u n : Rreal := integral_of P (U n) => between.
have above n : ((low : Rreal) <= u n)%O by apply/RleP; case: (between n).
have below n : (u n <= high)%O by apply/RleP; case: (between n).
have upper : has_ubound (range u) by exists high => _ [n _ <-].
have lower : has_lbound (range u) by exists low => _ [n _ <-].
have tends := cvgP _ (cvg_sups_inf upper lower).
split; apply/RleP; [apply: (limr_ge tends) | apply: (limr_le tends)]; apply: nearW => n.
- apply: le_trans (above n) _; apply: sup_ubound; first exact: has_ubound_sdrop.
  by exists n => /=.
- by apply: sup_le_ub => [|_ [k _ <-] //]; exists (u n), n => /=.
Qed.
End Events.
