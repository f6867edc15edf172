(** Real Hilbert spaces, with the operations of the standard library's [R] on scalars.

    - [inner_le_norms]: the Cauchy–Schwarz inequality
    - [riesz_representation]: a bounded linear form is the inner product with a vector
    - [weakly_measurableP]: in a separable space, weak and Borel measurability are equivalent
    - [mean_exists]: a law with a finite second moment has a mean *)
Require Import RRLA.Library.Analysis.Limits RRLA.Library.Measure.Events.
Require Export RRLA.Definitions.Measure.Norms RRLA.Library.Measure.ConditionalExistence.
From Coq Require Import Reals Lra Lia.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import topology normedtype measure numfun measurable_realfun.
From mathcomp Require Import set_interval lebesgue_integral Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.
Local Open Scope R_scope.
Delimit Scope ring_scope with ring.

Lemma is_measurable_superlevel {d} {S : measurableType d} (f : S -> R) :
  (forall r, measurable (fun s => r < f s)) -> is_measurable measurable f.
Proof.
move=> levels; apply/is_measurableTP.
apply: (@measurability _ _ S Rreal _ _ _ (RGenOInfty.measurableE Rreal)) => _ [_ [r ->] <-].
rewrite setTI set_itvE; have := levels r; congr measurable; apply/funext => s.
by apply/propext; split=> /RltP.
Qed.

Lemma null_sequence_exists : exists2 delta : nat -> R, forall n, 0 < delta n &
  forall eps, 0 < eps -> exists N, forall n, (N <= n)%coq_nat -> delta n < eps.
Proof.
exists (fun n => pos (RinvN n)) => [n | eps /RinvN_cv [N small]]; first exact: cond_pos.
by exists N => n /small; apply: Rle_lt_trans; rewrite -[X in X <= _]Rminus_0_r; exact: Rle_abs.
Qed.

Section Linear.
Context {E : normedModType Rreal} (l : E -> R) (linear : is_linear l).

Lemma is_linearD a b : l (a + b)%ring = l a + l b.
Proof. by rewrite -[a in LHS]scale1r linear mul1r. Qed.

Lemma is_linear0 : l 0%ring = 0.
Proof. by have := is_linearD 0%ring 0%ring; rewrite addr0; lra. Qed.

Lemma is_linearZ (t : R) a : l ((t : Rreal) *: a)%ring = t * l a.
Proof. by rewrite -[RHS]Rplus_0_r -is_linear0 -[X in l X]addr0; exact: linear. Qed.

Lemma is_linearN a : l (- a)%ring = - l a.
Proof. by have := is_linearD a (- a)%ring; rewrite subrr is_linear0; lra. Qed.
End Linear.

Section InnerProduct.
Context {E : normedModType Rreal} (inner : E -> E -> R) (innerP : is_inner_product inner).

Definition real_norm (v : E) : R := `|v|%ring.

Lemma innerC v w : inner v w = inner w v. Proof. exact: (innerP v).2.1. Qed.
Lemma real_normE v : real_norm v * real_norm v = inner v v. Proof. exact: (innerP v).2.2. Qed.
Lemma real_norm_ge0 v : 0 <= real_norm v. Proof. exact/RleP/normr_ge0. Qed.
Lemma inner_ge0 v : 0 <= inner v v. Proof. by rewrite -real_normE; nra. Qed.

Let innerD v := is_linearD _ (innerP v).1.
Let innerZ v := is_linearZ _ (innerP v).1.
Let innerN v := is_linearN _ (innerP v).1.

Lemma inner_squareD a b : inner (a + b)%ring (a + b)%ring = inner a a + 2 * inner a b + inner b b.
Proof. by rewrite innerD !(innerC (a + b)%ring) !innerD (innerC b a); lra. Qed.

Lemma inner_squareZ (t : R) a :
  inner ((t : Rreal) *: a)%ring ((t : Rreal) *: a)%ring = t * t * inner a a.
Proof. by rewrite innerZ innerC innerZ; lra. Qed.

Lemma inner_squareB a b : inner (a - b)%ring (a - b)%ring = inner a a - 2 * inner a b + inner b b.
Proof. by rewrite inner_squareD !innerN (innerC (- b)%ring) innerN; lra. Qed.

Lemma innerB v a b : inner v (a - b)%ring = inner v a - inner v b.
Proof. by rewrite innerD innerN. Qed.

Lemma real_norm_lt v r : 0 < r -> real_norm v < r <-> inner v v < r * r.
Proof. by rewrite -real_normE; have := real_norm_ge0 v; split; nra. Qed.

Lemma inner_le_norms a b : inner a b <= real_norm a * real_norm b.
Proof.
have : real_norm (a + b)%ring <= real_norm a + real_norm b by exact/RleP/ler_normD.
by have := inner_squareD a b; rewrite -!real_normE; have := real_norm_ge0 (a + b)%ring; nra.
Qed.

Lemma inner_continuous a eps : 0 < eps -> exists2 r, 0 < r &
  forall v w, real_norm (v - w)%ring < r -> Rabs (inner a v - inner a w) < eps.
Proof.
move=> eps0; have a0 := real_norm_ge0 a; pose r := eps / (real_norm a + 1).
have rE : r * (real_norm a + 1) = eps by rewrite /r; field; lra.
have r0 : 0 < r by nra.
exists r => // v w close; have := inner_le_norms a (v - w)%ring.
have := inner_le_norms a (w - v)%ring.
have -> : real_norm (w - v)%ring = real_norm (v - w)%ring by exact: distrC.
by rewrite !innerB => ? ?; apply: Rabs_def1; nra.
Qed.

(** The vector is the limit of a minimizing sequence of ‖u‖² − 2 l(u). *)
Theorem riesz_representation (l : E -> R) bound : is_complete E -> is_linear l ->
  (forall y, l y <= bound * real_norm y) -> exists v, forall a, l a = inner a v.
Proof.
move=> complete linear bounded; have [delta delta0 small] := null_sequence_exists.
pose gain u := 2 * l u - inner u u.
have [||top [upper least]] := completeness (fun r => exists u, r = gain u).
- exists (bound * bound) => _ [u ->]; rewrite /gain -real_normE.
  by have := bounded u; have := Rle_0_sqr (bound - real_norm u); rewrite /Rsqr; lra.
- by exists (gain 0%ring), 0%ring.
have {}upper u : gain u <= top by apply: upper; exists u.
have /choice [u near_top] n : exists u, top - delta n < gain u.
  apply: contrapT => none; suff : top <= top - delta n by have := delta0 n; lra.
  by apply: least => _ [u ->]; apply: Rnot_lt_le => ?; apply: none; exists u.
have [|v limit] := complete u.
  move=> eps /RltP eps0; have {}eps0 : 0 < (eps : R) := eps0; move: (eps : R) eps0 => r r0.
  have [|N tail] := small (r * r / 4); first nra.
  exists N => i j /tail ? /tail ?; apply/RltP/(real_norm_lt _ _ r0).
  have := upper (((/ 2 : R) : Rreal) *: (u i + u j))%ring; have := near_top i; have := near_top j.
  rewrite /gain inner_squareB inner_squareZ inner_squareD (is_linearZ l linear).
  by rewrite (is_linearD l linear); lra.
exists v => a; have a0 := inner_ge0 a; pose t := (l a - inner a v) / (inner a a + 1).
have tE : l a = inner a v + t * (inner a a + 1) by rewrite /t; field; lra.
suff t0 : t = 0 by rewrite tE t0; lra.
apply: contrapT => t0; have t2 : 0 < t * t by nra.
have [r /RltP r0 close] := inner_continuous a (Rabs t / 2) ltac:(have := Rabs_pos_lt t t0; lra).
have [N1 near_v] := limit r r0; have [N2 tail] := small _ t2; pose n := Nat.add N1 N2.
have /RltP /close /Rabs_def2 := near_v n (Nat.le_add_r _ _).
have := tail n (Nat.le_add_l _ _); have := near_top n; have := upper (u n + (t : Rreal) *: a)%ring.
rewrite /gain inner_squareD inner_squareZ innerZ (is_linearD l linear) (is_linearZ l linear).
rewrite (innerC (u n) a) tE; have : 0 <= t * t * inner a a by nra.
by clearbody t; rewrite /Rabs; case: Rcase_abs; nra.
Qed.

(** ** Measurability *)

Lemma is_measurable_inner a : is_measurable (@measurable _ (borel E)) (inner a).
Proof.
apply: is_measurable_superlevel => r; apply: sub_sigma_algebra; rewrite openE => v above.
have [|radius /RltP radius0 close] := inner_continuous a (inner a v - r); first lra.
apply/nbhs_ballP; exists radius => // w; rewrite -ball_normE => /RltP /close /Rabs_def2 /=; lra.
Qed.

Section Separable.
Context (separable : is_separable E) {d} {S : measurableType d}.

Definition is_weakly_measurable (f : S -> E) :=
  forall a, is_measurable measurable (fun s => inner a (f s)).

Let dense_sequence : exists e : nat -> E,
  forall v eps, 0 < eps -> exists n, real_norm (v - e n)%ring < eps.
Proof.
by have [e dense] := separable; exists e => v eps /RltP /(dense v) [n /RltP]; exists n.
Qed.

Lemma is_weakly_measurableB f g : is_weakly_measurable f -> is_weakly_measurable g ->
  is_weakly_measurable (fun s => f s - g s)%ring.
Proof.
move=> mf mg a; rewrite (funext (fun s => innerB a (f s) (g s))).
exact: (is_measurableB is_sub_sigma_algebraT).
Qed.

(** ‖v‖² is the supremum of 2⟨e, v⟩ − ‖e‖² over a dense sequence. *)
Lemma is_measurable_square f : is_weakly_measurable f ->
  is_measurable measurable (fun s => inner (f s) (f s)).
Proof.
move=> mf; have [e dense] := dense_sequence; apply: is_measurable_superlevel => r.
rewrite (_ : (fun s => _) = fun s => exists n, (r + inner (e n) (e n)) / 2 < inner (e n) (f s)).
  apply: measurable_exists => n.
  exact: (is_measurable_lt is_sub_sigma_algebraT _ _ (is_measurable_cst is_sub_sigma_algebraT _)).
apply/funext => s; apply/propext; split=> [above | [n]]; last first.
  by have := inner_ge0 (e n - f s)%ring; rewrite inner_squareB; lra.
have root0 : 0 < sqrt (inner (f s) (f s) - r) by apply: sqrt_lt_R0; lra.
have [n /(real_norm_lt _ _ root0)] := dense (f s) _ root0.
by rewrite sqrt_sqrt ?inner_squareB ?(innerC (f s) (e n)) => *; [exists n|]; lra.
Qed.

(** An open set is a countable union of balls whose centers are in the dense sequence. *)
Theorem weakly_measurableP (f : S -> borel E) : measurable_fun setT f <-> is_weakly_measurable f.
Proof.
split=> [mf a | mf]; first exact: (is_measurable_compose f _ mf (is_measurable_inner a)).
have [e dense] := dense_sequence; have [delta delta0 small] := null_sequence_exists.
apply: (@measurability _ _ S (borel E) _ _ (@open E)) => // _ [A openA <-]; rewrite setTI.
pose is_near k n (v : E) := real_norm (v - e n)%ring < delta k.
rewrite (_ : _ @^-1` _ = fun s => exists k n, is_near k n `<=` A /\ is_near k n (f s)).
  apply: measurable_exists => k; apply: measurable_exists => n; apply: measurableI.
    have [/propT -> | /propF ->] := pselect (is_near k n `<=` A).
    - exact: measurableT.
    - exact: measurable0.
  have m_distance := is_measurable_square _ (is_weakly_measurableB f (fun _ => e n) mf
    (fun a => is_measurable_cst (@is_sub_sigma_algebraT d S) (inner a (e n)))).
  have := is_measurable_lt is_sub_sigma_algebraT _ _ m_distance
    (is_measurable_cst (@is_sub_sigma_algebraT d S) (delta k * delta k)).
  by congr measurable; apply/funext => s; apply/esym/propext/real_norm_lt.
apply/funext => s; apply/propext; split=> [inside | [k [n [contained /contained]]] //].
have /nbhs_ballP [r /RltP r0 contained] : nbhs (f s : E) A by exact: open_nbhs_nbhs.
have [k /(_ k (le_n k)) half] := small (r / 2) (Rdiv_lt_0_compat r 2 r0 Rlt_0_2).
have [n close] := dense (f s) _ (delta0 k); exists k, n; split=> // v near_v.
apply: contained; rewrite -ball_normE; apply/RltP.
have : real_norm ((f s : E) - v)%ring
    <= real_norm ((f s : E) - e n)%ring + real_norm (v - e n)%ring.
  by apply/RleP; rewrite /real_norm (distrC v); exact: ler_distD.
move=> /Rle_lt_trans; apply; apply: Rlt_trans (Rplus_lt_compat _ _ _ _ close near_v) _.
by rewrite [X in _ < X]double_var; exact: Rplus_lt_compat.
Qed.
End Separable.

(** ** Means *)

Section Mean.
Context (complete : is_complete E) (mu : probability (borel E) Rreal).
Hypothesis second_moment : is_integrable mu (fun y => inner y y).

Lemma is_integrable_inner a : is_integrable mu (inner a).
Proof.
apply: (is_integrable_le mu _ _ (is_measurable_inner a)
  (is_integrableD mu _ _ (is_integrable_cst mu (inner a a)) second_moment)).
apply: almost_surelyW => y; have := inner_ge0 (a + y)%ring; have := inner_ge0 (a - y)%ring.
by rewrite inner_squareB inner_squareD => ? ?; apply: Rabs_le; lra.
Qed.

Theorem mean_exists : exists v, forall a, integral_of mu (inner a) = inner a v.
Proof.
have Ibound := is_integrableD mu _ _ (is_integrable_cst mu 1) second_moment.
have Iinner := is_integrable_inner.
apply: (riesz_representation _ (integral_of mu (fun y => 1 + inner y y)) complete) => [t a b | a].
  rewrite -RmultE -RplusE -integral_ofZ // -integral_ofD //; last exact: is_integrableZ.
  by apply: eq_integral_of => y; rewrite !(innerC _ y) innerD innerZ.
rewrite Rmult_comm -integral_ofZ //; apply: le_integral_of => //; first exact: is_integrableZ.
apply: almost_surelyW => y; apply: Rle_trans (inner_le_norms a y) _.
by apply: Rmult_le_compat_l (real_norm_ge0 a) _; rewrite -real_normE; nra.
Qed.

Lemma is_mean_inner v : (forall a, integral_of mu (inner a) = inner a v) -> is_mean mu v.
Proof.
move=> weak l linear [bound bounded].
have [|a lE] := riesz_representation l bound complete linear; first by move=> y; exact/RleP/bounded.
have -> : l = inner a by apply/funext => y; rewrite lE innerC.
by split; [exact: is_integrable_inner | exact: weak].
Qed.
End Mean.
End InnerProduct.
