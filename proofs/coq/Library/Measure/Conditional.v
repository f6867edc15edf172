(** Almost surely bounded random variables, and conditional expectation.

    - [integral_ofB], [le_integral_of], [le_abs_integral_of]: differences and monotonicity
    - [is_bounded], [prove_bounded]: bounded variables, and a tactic for integrability
    - [conditional_expectationM]: E[Z E[X | G]] = E[Z X] for a bounded G-measurable Z
    - [conditional_expectation_le]: conditional expectation preserves almost sure bounds *)
Require Export RRLA.Definitions.Measure.Martingale RRLA.Library.Measure.Interface.
Require Import RRLA.Library.Analysis.Limits RRLA.Library.Probability.Hoeffding.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets reals measure.
Local Open Scope R_scope.

Ltac split_abs := unfold Rabs in *; repeat destruct Rcase_abs.

Lemma Rabs_mult_le x y a b : Rabs x <= a -> Rabs y <= b -> Rabs (x * y) <= a * b.
Proof. by move=> xa yb; rewrite Rabs_mult; apply: Rmult_le_compat => //; apply: Rabs_pos. Qed.

Lemma Rle_eps_eq0 x c : (forall eps, 0 < eps -> Rabs x <= eps * c) -> x = 0.
Proof.
move=> small; case: (Req_dec x 0) => // /Rabs_pos_lt x0.
have c0 : 0 < c by have := small 1; lra.
have := small (Rabs x / (2 * c)) ltac:(apply: Rdiv_lt_0_compat; lra).
have -> : Rabs x / (2 * c) * c = Rabs x / 2 by field; lra.
lra.
Qed.

Lemma continuity_exp : continuity exp.
Proof. exact: derivable_continuous derivable_exp. Qed.

Section Integral.
Context {d} {T : measurableType d} (mu : measure T Rreal).
Implicit Types f g h : T -> R.

Lemma eq_is_integrable f g : is_integrable mu f -> (forall w, f w = g w) -> is_integrable mu g.
Proof. by move=> If /funext <-. Qed.

Lemma is_integrableB f g : is_integrable mu f -> is_integrable mu g ->
  is_integrable mu (fun w => f w - g w).
Proof.
by move=> If /(is_integrableZ mu (-1)) /(is_integrableD mu _ _ If) /eq_is_integrable; apply=> w;
  lra.
Qed.

Lemma integral_ofB f g : is_integrable mu f -> is_integrable mu g ->
  integral_of mu (fun w => f w - g w) = integral_of mu f - integral_of mu g.
Proof.
move=> If Ig; rewrite (eq_integral_of mu _ (fun w => f w + -1 * g w)) => [|w]; last lra.
by rewrite integral_ofD ?integral_ofZ //; [lra | exact: is_integrableZ].
Qed.

Lemma le_integral_of f g : is_integrable mu f -> is_integrable mu g ->
  almost_surely mu (fun w => f w <= g w) -> integral_of mu f <= integral_of mu g.
Proof.
move=> If Ig fg; suff : 0 <= integral_of mu (fun w => g w - f w) by rewrite integral_ofB //; lra.
by apply: integral_of_ge0; [exact: is_integrableB | apply: (almost_surelyS _ _ _ fg) => w; lra].
Qed.

Lemma le_abs_integral_of f g : is_integrable mu f -> is_integrable mu g ->
  almost_surely mu (fun w => Rabs (f w) <= g w) -> Rabs (integral_of mu f) <= integral_of mu g.
Proof.
move=> If Ig fg; suff : integral_of mu (fun w => -1 * g w) <= integral_of mu f <= integral_of mu g.
  by rewrite integral_ofZ // abs_le; lra.
by split; apply: le_integral_of; auto using is_integrableZ;
  apply: (almost_surelyS _ _ _ fg) => w /abs_le; lra.
Qed.
End Integral.

Section Bounded.
Context {d} {T : measurableType d} (P : probability T Rreal).
Implicit Types (f g : T -> R) (G H : set (set T)).

(** [f] is [G]-measurable and almost surely bounded. *)
Definition is_bounded G f := is_measurable G f /\ exists B,
  almost_surely P (fun w => Rabs (f w) <= B).

Lemma is_boundedS G H f : subset G H -> is_bounded G f -> is_bounded H f.
Proof. by move=> GH [mf bf]; split=> //; exact: is_measurableS mf. Qed.

Lemma is_bounded_integrable f : is_bounded measurable f -> is_integrable P f.
Proof. by move=> [mf [B bf]]; exact: is_integrable_le mf (is_integrable_cst P B) bf. Qed.

Context (G : set (set T)) (subG : is_sub_sigma_algebra G).

Lemma is_boundedT f : is_bounded G f -> is_bounded measurable f.
Proof. exact: is_boundedS (proj2 subG). Qed.

Lemma is_bounded_cst c : is_bounded G (fun _ => c).
Proof. by split; [exact: is_measurable_cst | exists (Rabs c); apply: almost_surelyW => _; lra]. Qed.

Lemma is_boundedD f g : is_bounded G f -> is_bounded G g -> is_bounded G (fun w => f w + g w).
Proof.
move=> [mf [a fa]] [mg [b gb]]; split; first exact: is_measurableD.
by exists (a + b); apply: (almost_surelyS2 _ _ _ _ fa gb) => w; have := Rabs_triang (f w) (g w);
  lra.
Qed.

Lemma is_boundedM f g : is_bounded G f -> is_bounded G g -> is_bounded G (fun w => f w * g w).
Proof.
move=> [mf [a fa]] [mg [b gb]]; split; first exact: is_measurableM.
by exists (a * b); apply: (almost_surelyS2 _ _ _ _ fa gb) => w; exact: Rabs_mult_le.
Qed.

Lemma is_bounded_comp (h : R -> R) f :
  continuity h -> is_bounded G f -> is_bounded G (fun w => h (f w)).
Proof.
move=> ch [mf [a fa]]; split; first exact: is_measurable_comp.
have [||x [top _]] := continuity_ab_maj (fun x => Rabs (h x)) (- Rabs a) (Rabs a).
- by have := Rabs_pos a; lra.
- by move=> x _; exact: (continuity_comp h Rabs ch Rcontinuity_abs).
exists (Rabs (h x)); apply: (almost_surelyS _ _ _ fa) => w fw; apply/top/abs_le.
by have := Rle_abs a; lra.
Qed.

Lemma is_bounded_indicator A : G A -> is_bounded G (indicator A).
Proof.
move=> GA; split; first exact: is_measurable_indicator.
by exists 1; apply: almost_surelyW => w; apply/abs_le; case: (indicatorP A w); lra.
Qed.

Lemma is_boundedN f : is_bounded G f -> is_bounded G (fun w => - f w).
Proof. by apply: (is_bounded_comp Ropp); reg. Qed.

Lemma is_bounded_pow f n : is_bounded G f -> is_bounded G (fun w => f w ^ n).
Proof. by apply: (is_bounded_comp (fun x => x ^ n)); exact/derivable_continuous/derivable_pow. Qed.
End Bounded.

Create HintDb bounded.
#[export] Hint Extern 0 (is_sub_sigma_algebra _) => exact is_sub_sigma_algebraT : bounded.
#[export] Hint Resolve continuity_exp continuity_sin continuity_cos Rcontinuity_abs : bounded.

(** Proves [is_bounded] and [is_integrable] goals by recursion on the expression. *)
Ltac prove_bounded :=
  let leaf := solve [auto with bounded] in
  first [leaf | lazymatch goal with
  | |- is_integrable _ _ => apply is_bounded_integrable; prove_bounded
  | |- is_bounded ?P ?G (fun _ => ?c) => refine (is_bounded_cst P G _ c); leaf
  | |- is_bounded ?P ?G (fun w => @?f w + @?g w) => refine (is_boundedD P G _ f g _ _);
    prove_bounded
  | |- is_bounded ?P ?G (fun w => @?f w - @?g w) =>
      refine (is_boundedD P G _ f _ _ (is_boundedN P G _ g _)); prove_bounded
  | |- is_bounded ?P ?G (fun w => @?f w * @?g w) => refine (is_boundedM P G _ f g _ _);
    prove_bounded
  | |- is_bounded ?P ?G (fun w => @?f w / ?c) => refine (is_boundedM P G _ f (fun _ => / c) _ _);
    prove_bounded
  | |- is_bounded ?P ?G (fun w => @?f w ^ ?n) => refine (is_bounded_pow P G _ f n _); prove_bounded
  | |- is_bounded ?P ?G (fun w => indicator ?A w) => refine (is_bounded_indicator P G _ A _); leaf
  | |- is_bounded ?P ?G (indicator ?A) => refine (is_bounded_indicator P G _ A _); leaf
  | |- is_bounded ?P ?G (fun w => - @?f w) => refine (is_boundedN P G _ f _); prove_bounded
  | |- is_bounded ?P ?G (fun w => ?h (@?f w)) => refine (is_bounded_comp P G _ h f _ _);
    prove_bounded
  end].

Section Conditional.
Context {d} {T : measurableType d} (P : probability T Rreal).
Implicit Types X Y Z : T -> R.
Local Notation E := (integral_of P).

Context (G : set (set T)) (subG : is_sub_sigma_algebra G).

Lemma is_integrableM Z X : is_bounded P G Z -> is_integrable P X ->
  is_integrable P (fun w => Z w * X w).
Proof.
move=> /(is_boundedT P G subG) [mZ [B ZB]] IX.
apply: (is_integrable_le P _ (fun w => B * Rabs (X w))).
- exact: (is_measurableM is_sub_sigma_algebraT _ _ mZ (is_integrable_measurable P _ IX)).
- exact/is_integrableZ/is_integrable_abs.
- by apply: (almost_surelyS _ _ _ ZB) => w ?; apply: Rabs_mult_le; lra.
Qed.

(** Induction on [n] with [0 <= Z <= (n + 1) eps]: each step subtracts [eps] on the event
    [eps <= Z]. *)
Lemma orthogonal_indicator_bounded X Z :
  is_integrable P X -> (forall A, G A -> E (fun w => indicator A w * X w) = 0) ->
  is_bounded P G Z -> E (fun w => Z w * X w) = 0.
Proof.
move=> IX orthogonal bZ; apply: (Rle_eps_eq0 _ (E (fun w => Rabs (X w)))) => eps eps0.
have shift Y A c : G A -> is_bounded P G Y ->
  E (fun w => Y w * X w) = E (fun w => (Y w - c * indicator A w) * X w).
  move=> GA bY; have IA : is_integrable P (fun w => indicator A w * X w) by apply: is_integrableM;
    prove_bounded.
  rewrite [RHS](eq_integral_of P _ (fun w => Y w * X w - c * (indicator A w * X w))) => [|w];
    last ring.
  by rewrite integral_ofB ?integral_ofZ ?orthogonal; auto using is_integrableZ, is_integrableM; lra.
have [_ [B ZB]] := bZ.
have GT : G (fun _ => 0 <= 0) := is_measurable_ge _ 0 (is_measurable_cst subG 0).
have [n Bn] := INR_archimed eps (2 * B) eps0.
rewrite (shift Z _ (- B) GT bZ).
suff claim : forall n Y, is_bounded P G Y ->
  almost_surely P (fun w => 0 <= Y w <= INR n * eps + eps) ->
  Rabs (E (fun w => Y w * X w)) <= eps * E (fun w => Rabs (X w)).
  apply: (claim n); first prove_bounded.
  by apply: (almost_surelyS _ _ _ ZB) => w /abs_le;
    case: (indicatorP (fun _ => 0 <= 0) w) => -[? ->]; lra.
elim=> [|k IH] Y bY range.
  rewrite -integral_ofZ; last exact: is_integrable_abs.
  apply: le_abs_integral_of; auto using is_integrableM, is_integrableZ, is_integrable_abs.
  by apply: (almost_surelyS _ _ _ range) => w /= ?; apply: Rabs_mult_le; [apply/abs_le|]; lra.
have GA := is_measurable_ge Y eps (proj1 bY); rewrite (shift Y _ eps GA bY);
  apply: IH; first prove_bounded.
apply: (almost_surelyS _ _ _ range) => w; rewrite S_INR; have := pos_INR k.
by case: (indicatorP (fun w => eps <= Y w) w) => -[? ->]; nra.
Qed.

Theorem conditional_expectationM X Y Z :
  is_conditional_expectation P G X Y -> is_bounded P G Z ->
  E (fun w => Z w * Y w) = E (fun w => Z w * X w).
Proof.
move=> [IX IY _ same] bZ.
have expand U : is_bounded P G U ->
  E (fun w => U w * (Y w - X w)) = E (fun w => U w * Y w) - E (fun w => U w * X w).
  by move=> bU; rewrite -integral_ofB; auto using is_integrableM; apply: eq_integral_of => w; ring.
apply: Rminus_diag_uniq; rewrite -expand //; apply: orthogonal_indicator_bounded => //;
  first exact: is_integrableB.
by move=> A GA; rewrite expand ?same //; [lra | prove_bounded].
Qed.

Lemma conditional_expectation_le X Y c s :
  is_conditional_expectation P G X Y -> almost_surely P (fun w => s * X w <= c) ->
  almost_surely P (fun w => s * Y w <= c).
Proof.
move=> XY Xc; have [IX IY mY _] := XY; pose A w := c <= s * Y w.
have GA : G A by apply: is_measurable_ge; apply: is_measurableM => //; exact: is_measurable_cst.
pose excess (U : T -> R) w := s * indicator A w * U w - c * indicator A w.
have Iprod U : is_integrable P U -> is_integrable P (fun w => s * indicator A w * U w).
  by apply: is_integrableM; prove_bounded.
have Ic : is_integrable P (fun w => c * indicator A w) by have := proj2 subG A GA => ?;
  prove_bounded.
have Iexcess U : is_integrable P U -> is_integrable P (excess U) by move=> /Iprod ?;
  exact: is_integrableB.
have ge0 : almost_surely P (fun w => 0 <= excess Y w).
  by apply: almost_surelyW => w; rewrite /excess; case: (indicatorP A w) => -[+ ->]; rewrite /A;
    lra.
have : E (excess Y) <= 0.
  have -> : E (excess Y) = E (excess X).
    by rewrite !integral_ofB ?(conditional_expectationM X Y (fun w => s * indicator A w)); auto;
      prove_bounded.
  rewrite -(integral_of_cst P 0); apply: le_integral_of; auto using is_integrable_cst.
  by apply: (almost_surelyS _ _ _ Xc) => w; rewrite /excess; case: (indicatorP A w) => -[_ ->]; lra.
have := integral_of_ge0 P _ (Iexcess Y IY) ge0 => low high.
apply: (almost_surelyS _ _ _ (integral_of_eq0 P _ (Iexcess Y IY) ge0 (Rle_antisym _ _ high low)))
  => w.
by rewrite /excess; case: (indicatorP A w) => -[+ ->]; rewrite /A; lra.
Qed.
End Conditional.
