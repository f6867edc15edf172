(** Existence and uniqueness of conditional expectation, and the σ-algebras of a sequence.

    - [regressionP], [conditionalP]: E[X | V = v] and E[X | G] exist for each integrable X
    - [conditional_expectation_unique]: two versions are almost surely equal
    - [total_expectation], [conditional_expectation_tower], [conditional_expectation_abs]
    - [is_filtration_prefix]: σ(U_1, ..., U_i) is a filtration *)
From Coq Require Import Epsilon.
Require Export RRLA.Library.Measure.Conditional RRLA.Library.Measure.Distribution.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets reals measure.
Local Open Scope R_scope.

Lemma measure_ofT {d} {T : measurableType d} (P : probability T Rreal) : measure_of P setT = 1.
Proof. exact: (congr1 constructive_ereal.fine (@probability_setT _ _ _ P)). Qed.

Section Events.
Context {d} {T : measurableType d} {G : set (set T)} (subG : is_sub_sigma_algebra G).

Lemma is_measurableN f : is_measurable G f -> is_measurable G (fun w => - f w).
Proof. by apply: (is_measurable_comp subG Ropp); reg. Qed.

Lemma is_measurableB f g : is_measurable G f -> is_measurable G g ->
  is_measurable G (fun w => f w - g w).
Proof. by move=> mf /is_measurableN; exact: is_measurableD. Qed.

Lemma is_measurable_le f g : is_measurable G f -> is_measurable G g -> G (fun w => f w <= g w).
Proof.
move=> mf mg; have := is_measurable_ge _ 0 (is_measurableB _ _ mg mf).
by congr G; apply/funext => w; apply/propext; lra.
Qed.

Lemma is_measurable_lt f g : is_measurable G f -> is_measurable G g -> G (fun w => f w < g w).
Proof.
move=> mf mg; have [[_ complement _] _] := subG.
have := complement _ (is_measurable_le _ _ mg mf); congr G; apply/funext => w.
by apply/propext; split=> [[_ ?] | ?]; [lra | split=> // ?; lra].
Qed.

Lemma is_measurable_list_sum {A} (l : list A) (U : A -> T -> R) :
  (forall a, In a l -> is_measurable G (U a)) -> is_measurable G (fun w => sum l (fun a => U a w)).
Proof.
by elim: l => [|a l IH] /= each; [exact: is_measurable_cst | apply: is_measurableD; auto].
Qed.
End Events.

Section Generated.
Context {d e} {T : measurableType d} {S : measurableType e} (V : T -> S).

Lemma is_sub_sigma_algebra_generated :
  measurable_fun setT V -> is_sub_sigma_algebra (generated_by V).
Proof.
move=> mV; split; last by move=> A [B mB ->]; exact: measurable_preimage.
split=> [|A [B mB ->] | A each]; first by exists set0.
  by exists (setD setT B) => //; exact: measurableD.
have /choice [B AB] n : exists B, measurable B /\ A n = preimage V B.
  by have [B ? ?] := each n; exists B.
exists (bigcup setT B); first by apply: bigcupT_measurable => n; case: (AB n).
by rewrite preimage_bigcup; apply: eq_bigcupr => n _; case: (AB n).
Qed.

Lemma is_measurable_generated g :
  is_measurable measurable g -> is_measurable (generated_by V) (fun w => g (V w)).
Proof. by move=> mg B /mg mB; exists (preimage g B). Qed.

Lemma is_measurable_compose g : measurable_fun setT V -> is_measurable measurable g ->
  is_measurable measurable (fun w => g (V w)).
Proof. by move=> mV mg B /mg; exact: measurable_preimage. Qed.

Theorem regressionP (P : probability T Rreal) X : measurable_fun setT V -> is_integrable P X ->
  is_regression P V X (regression P V X).
Proof.
move=> /(law_exists P) [mu law] IX; apply: epsilon_spec.
have [g Ig same] := regression_density P V mu X law IX; have mg := is_integrable_measurable _ _ Ig.
have IgV := proj1 (is_integrable_law P V mu law g mg) Ig.
exists g; split=> //; split=> // [|A [B mB ->]]; first exact: is_measurable_generated.
have mVB := measurable_preimage V B (proj1 law) mB.
rewrite -same // (integral_of_law P V mu law) //.
- exact: (is_measurableM is_sub_sigma_algebraT _ _
    (is_measurable_indicator is_sub_sigma_algebraT _ mB)).
- by apply: (is_integrableM P _ is_sub_sigma_algebraT (indicator (preimage V B))) => //;
    prove_bounded.
Qed.
End Generated.

Section Properties.
Context {d} {T : measurableType d} (P : probability T Rreal).
Context (G : set (set T)) (subG : is_sub_sigma_algebra G).
Local Notation E := (integral_of P).
Local Notation is_version := (is_conditional_expectation P G).

Theorem conditionalP X : is_integrable P X -> is_version X (conditional P G X).
Proof.
move=> IX; apply: epsilon_spec; pose V : T -> g_sigma_algebraType G := id.
have GE : generated_by V = G.
  have same : @measurable _ (g_sigma_algebraType G) = G := sigma_algebra_id (proj1 subG).
  apply/funext => A; apply/propext; rewrite /generated_by same.
  by split=> [[B GB ->] | GA] //; exists A.
have [|_] := regressionP V P X _ IX; last by rewrite GE; eexists; eassumption.
by move=> _ B mB; rewrite setTI; apply: (proj2 subG); rewrite -GE; exists B.
Qed.

Theorem total_expectation X Y : is_version X Y -> E Y = E X.
Proof.
move=> XY; have := conditional_expectationM P G subG X Y _ XY (is_bounded_cst P G subG 1).
by rewrite !integral_ofZ; [lra | case: XY ..].
Qed.

Lemma conditional_expectation_self X : is_integrable P X -> is_measurable G X -> is_version X X.
Proof. by []. Qed.

Lemma conditional_expectation_tower H X Y Z : subset G H ->
  is_conditional_expectation P H X Y -> is_version X Z -> is_version Y Z.
Proof. by move=> GH [_ IY _ XY] [_ IZ mZ XZ]; split=> // A GA; rewrite XZ // XY //; exact: GH. Qed.

Lemma conditional_expectation_linear a b X Y X' Y' U V : is_version X Y -> is_version X' Y' ->
  (forall w, U w = a * X w + b * X' w) -> (forall w, V w = a * Y w + b * Y' w) -> is_version U V.
Proof.
move=> [IX IY mY same] [IX' IY' mY' same'] /funext -> /funext ->.
split=> [|||A GA]; try by apply: is_integrableD; exact: is_integrableZ.
  by apply: is_measurableD => //; apply: is_measurableM => //; exact: is_measurable_cst.
have expand Z Z' : is_integrable P Z -> is_integrable P Z' ->
    E (fun w => indicator A w * (a * Z w + b * Z' w))
    = a * E (fun w => indicator A w * Z w) + b * E (fun w => indicator A w * Z' w).
  have product Q := is_integrableM P G subG _ Q (is_bounded_indicator P G subG A GA).
  move=> /product IZ /product IZ'; rewrite -!integral_ofZ // -integral_ofD;
    try exact: is_integrableZ.
  by apply: eq_integral_of => w; ring.
by rewrite !expand // same // same'.
Qed.

Theorem conditional_expectation_unique X Y Y' : is_version X Y -> is_version X Y' ->
  for_almost_every w under P, Y w = Y' w.
Proof.
move=> XY XY'; have difference : is_version (fun _ => 0) (fun w => Y w - Y' w).
  by apply: (conditional_expectation_linear 1 (-1) _ _ _ _ _ _ XY XY') => w; lra.
have bound s := conditional_expectation_le P G subG _ _ 0 s difference
  (almost_surelyW P _ (fun _ => Req_le _ _ (Rmult_0_r s))).
by apply: (almost_surelyS2 _ _ _ _ (bound 1) (bound (-1))) => w; lra.
Qed.

(** Any version identifies the chosen one. *)
Corollary conditionalE X Y : is_version X Y ->
  conditional_exists P G X /\ for_almost_every w under P, conditional P G X w = Y w.
Proof.
move=> XY; have chosen : is_version X (conditional P G X) by apply: conditionalP; case: XY.
by split=> //; exact: conditional_expectation_unique chosen XY.
Qed.

Theorem conditional_expectation_abs X Y : is_version X Y ->
  E (fun w => Rabs (Y w)) <= E (fun w => Rabs (X w)).
Proof.
move=> XY; have [IX _ mY _] := XY; have GA := is_measurable_ge Y 0 mY.
pose sign w := 2 * indicator (fun w => 0 <= Y w) w - 1.
have bounded : is_bounded P G sign by rewrite /sign; prove_bounded.
rewrite (eq_integral_of P _ (fun w => sign w * Y w)) => [|w]; last first.
  by rewrite /sign; case: (indicatorP (fun w => 0 <= Y w) w) => -[? ->]; split_Rabs; lra.
rewrite (conditional_expectationM P G subG X Y) //.
apply: le_integral_of; [exact: (is_integrableM P G) | exact: is_integrable_abs |].
apply: almost_surelyW => w; rewrite /sign.
by case: (indicatorP (fun w => 0 <= Y w) w) => -[_ ->]; split_Rabs; lra.
Qed.

(** A variable with conditional mean 0 vanishes on each event of [G] where it has one sign. *)
Lemma centered_vanishes D A s : is_version D (fun _ => 0) -> G A ->
  (for_almost_every w under P, A w -> 0 <= s * D w) ->
  for_almost_every w under P, A w -> s * D w = 0.
Proof.
move=> centered GA signed.
have bounded : is_bounded P G (fun w => s * indicator A w) by prove_bounded.
have : for_almost_every w under P, s * indicator A w * D w = 0.
  apply: integral_of_eq0; first by apply: (is_integrableM P G) => //; case: centered.
    by apply: (almost_surelyS _ _ _ signed) => w; case: (indicatorP A w) => -[? ->]; intuition lra.
  rewrite -(conditional_expectationM P G subG _ _ _ centered bounded).
  by rewrite (eq_integral_of P _ (fun _ => 0)) ?integral_of_cst // => w; lra.
by move=> /almost_surelyS; apply=> w; case: (indicatorP A w) => -[? ->] //; lra.
Qed.
End Properties.

Section Prefixes.
Context {d} {T : measurableType d} {S : nat -> measurable_space} (U : forall j, T -> S j).

Lemma measurable_coordinate k j : (1 <= j <= k)%nat ->
  measurable_fun setT (fun u : prefixes S k => u j).
Proof. by move=> jk _ B mB; rewrite setTI; apply: sub_sigma_algebra; exists j, B. Qed.

Lemma measurable_prefixes0 (A : set (prefixes S 0)) : measurable A -> A = set0 \/ A = setT.
Proof.
move=> mA; apply: (mA (fun A => A = set0 \/ A = setT)); split=> [|B [j [_ [? _]]]]; last lia.
split=> [|B [-> | ->] | B each]; [by left | by right; exact: setD0 | by left; exact: setDv |].
have [[n full] | none] := pselect (exists n, B n = setT).
- by right; rewrite -subTset => u _; exists n; rewrite ?full.
- by left; apply: bigcup0 => n _; case: (each n) => // ?; case: none; exists n.
Qed.

Lemma measurable_prefix k : (forall j, (1 <= j <= k)%nat -> measurable_fun setT (U j)) ->
  measurable_fun setT (prefix U k).
Proof.
move=> mU; apply: (@measurability _ _ _ (prefixes S k) _ _ (cylinders S k)) => //.
by move=> _ [_ [j [B [jk [mB ->]]]] <-]; exact: (mU j jk measurableT B mB).
Qed.

Lemma generated_prefix_le i k : (i <= k)%nat ->
  subset (generated_by (prefix U i)) (generated_by (prefix U k)).
Proof.
move=> ik A [B mB ->]; exists B => //; apply: sub_sigma_algebra2 mB => C [j [D [ji rest]]].
by exists j, D; split=> //; lia.
Qed.

Lemma is_filtration_prefix : (forall j, measurable_fun setT (U j)) ->
  is_filtration (fun i => generated_by (prefix U i)).
Proof.
move=> mU i; split; last by apply: generated_prefix_le; lia.
exact/is_sub_sigma_algebra_generated/measurable_prefix.
Qed.
End Prefixes.
