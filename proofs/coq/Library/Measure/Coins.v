(** Two independent fair coins.

    - [fair_pair_exists]: independent real variables, each uniform on two given values *)
From HB Require Import structures.
Require Import RRLA.Library.Measure.Prediction.
From Coq Require Import Lra.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import measure numfun measurable_realfun lebesgue_integral.
From mathcomp Require Import fsbigop probability Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.

Definition two_coins : set (coin * coin) -> \bar Rreal := (fair_coin \x fair_coin)%E.
HB.instance Definition _ := Measure.on two_coins.

Lemma two_coinsT : two_coins setT = 1%E.
Proof.
rewrite -setXTT /two_coins product_measure1E // -[RHS]mule1.
by congr (_ * _)%E; exact: probability_setT.
Qed.
HB.instance Definition _ := Measure_isProbability.Build _ _ _ two_coins two_coinsT.

Lemma fair_coin_set1 (b : coin) : measure_of fair_coin [set b] = 2^-1 :> Rreal.
Proof.
rewrite /measure_of /fair_coin /= /bernoulli invr_ge0 ler0n invf_le1 ?ler1n ?ltr0n //= fsbig_set1.
by case: b => //=; rewrite {1}(splitr 1) mul1r addrK.
Qed.

Local Open Scope R_scope.

Lemma two_coins_rectangle (A B : set coin) :
  measure_of two_coins (fun w => A w.1 /\ B w.2) = measure_of fair_coin A * measure_of fair_coin B.
Proof.
rewrite /measure_of RmultE -fineM ?fin_num_measure //; congr fine.
exact: (product_measure1E fair_coin fair_coin (A1 := A) (A2 := B)).
Qed.

Theorem fair_pair_exists (a b c e : R) : a <> b -> c <> e ->
  exists (S : measurable_space) (Q : probability S Rreal) (U V : S -> R),
  (is_measurable measurable U /\ is_measurable measurable V) /\
  ((measure_of Q (fun w => U w = a) = 1 / 2 /\ measure_of Q (fun w => U w = b) = 1 / 2) /\
   (measure_of Q (fun w => V w = c) = 1 / 2 /\ measure_of Q (fun w => V w = e) = 1 / 2)) /\
  forall A B : set R, measure_of Q (fun w => A (U w) /\ B (V w))
    = measure_of Q (fun w => A (U w)) * measure_of Q (fun w => B (V w)).
Proof.
move=> ab ce; pose select (x y : R) (t : coin) := if (t : bool) then x else y.
have first_law (A : set coin) : measure_of two_coins (fun w => A w.1) = measure_of fair_coin A.
  rewrite -[RHS]Rmult_1_r -(measure_ofT fair_coin) -two_coins_rectangle.
  by congr measure_of; apply/funext => w; apply/propext; split=> [|[]].
have second_law (B : set coin) : measure_of two_coins (fun w => B w.2) = measure_of fair_coin B.
  rewrite -[RHS]Rmult_1_l -(measure_ofT fair_coin) -two_coins_rectangle.
  by congr measure_of; apply/funext => w; apply/propext; split=> [|[]].
have fair x y t : x <> y -> measure_of fair_coin (fun s => select x y s = select x y t) = 1 / 2.
  move=> xy; rewrite (_ : (fun s => _) = [set t]).
    by rewrite fair_coin_set1 -INRE -RinvE /=; lra.
  by apply/funext => s; apply/propext; case: s; case: t; split=> //= /esym.
exists {| points := (coin * coin)%type |}, two_coins.
exists (fun w => select a b w.1), (fun w => select c e w.2); split.
  by split; apply: (is_measurable_compose _ (select _ _)).
split=> [|A B].
  split; split.
  - exact: etrans (first_law _) (fair a b true ab).
  - exact: etrans (first_law _) (fair a b false ab).
  - exact: etrans (second_law _) (fair c e true ce).
  - exact: etrans (second_law _) (fair c e false ce).
apply: etrans (two_coins_rectangle (A \o select a b) (B \o select c e)) _.
by rewrite -first_law -second_law.
Qed.
