(** One-dimensional analysis for Lévy's continuity theorem, which is in LevyVector.v.

    - [cos_taylor1], [cos_taylor2]: Taylor bounds
    - [sign_law], [sin_local_inverse]: for Bernstein polynomials in [sin (s x)]
    - [is_test_function]: continuous functions of at most quadratic growth
    - [is_positive_functional], [functional_distance]: linear monotone functionals on these *)
Require Import RRLA.Library.Probability.Hoeffding RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp.
Local Open Scope R_scope.

(** ** Taylor bounds for the trigonometric functions *)

Lemma bounded_by_slope f slope d bound :
  (forall u, derivable_pt_lim f u (slope u)) -> f 0 = 0 ->
  (forall u, - d <= u <= d -> - bound <= slope u <= bound) ->
  forall u, - d <= u <= d -> - (bound * d) <= f u <= bound * d.
Proof.
  intros derivative zero small u near. pose proof (small u near).
  destruct (Rtotal_order u 0) as [? | [-> | ?]]; [| nra |].
  - destruct (MVT_cor2 f slope u 0) as (v & ? & ?); auto. specialize (small v ltac:(lra)); nra.
  - destruct (MVT_cor2 f slope 0 u) as (v & ? & ?); auto. specialize (small v ltac:(lra)); nra.
Qed.

Lemma taylor_step f f' n : (forall u, derivable_pt_lim f u (f' u)) -> f 0 = 0 ->
  (forall u, Rabs (f' u) <= Rabs u ^ n) -> forall u, Rabs (f u) <= Rabs u ^ S n.
Proof.
move=> derivative f0 small u; rewrite /= Rmult_comm; apply/abs_le.
apply: (bounded_by_slope f f') => // [v /abs_le vu|]; last by apply/abs_le; lra.
by apply/abs_le; apply: Rle_trans (small v) _; apply: pow_incr; split=> //; exact: Rabs_pos.
Qed.

Lemma derivable_pt_lim_affine h h' t x u :
  (forall y, derivable_pt_lim h y (h' y)) ->
  derivable_pt_lim (fun v => h (t * v + x)) u (h' (t * u + x) * t).
Proof. by move=> dh; apply: (derivable_pt_lim_comp (fun v => t * v + x) h) => //; derive; lra. Qed.

Lemma derivable_pt_lim_shift h h' x u :
  (forall y, derivable_pt_lim h y (h' y)) -> derivable_pt_lim (fun v => h (x + v)) u (h' (x + u)).
Proof.
by move=> dh; rewrite -[h' _]Rmult_1_r; apply: (derivable_pt_lim_comp (fun v => x + v) h) => //;
  derive; lra.
Qed.

Lemma cos_taylor0 x : forall u, Rabs (cos (x + u) - cos x) <= Rabs u ^ 1.
Proof.
apply: (taylor_step _ (fun u => - sin (x + u) - 0)) => [u||u]; rewrite ?Rplus_0_r; try lra.
- exact: derivable_pt_lim_minus (derivable_pt_lim_shift _ _ x u derivable_pt_lim_cos)
    (derivable_pt_lim_const _ _).
- by apply/abs_le; have := SIN_bound (x + u); lra.
Qed.

Lemma sin_taylor1 x : forall u, Rabs (sin (x + u) - (sin x + u * cos x)) <= Rabs u ^ 2.
Proof.
apply: (taylor_step _ _ _ _ _ (cos_taylor0 x)) => [u|]; last by rewrite Rplus_0_r; lra.
apply: derivable_pt_lim_minus (derivable_pt_lim_shift _ _ x u derivable_pt_lim_sin) _; derive; lra.
Qed.

Lemma cos_taylor1 x u : Rabs (cos (x + u) - (cos x - u * sin x)) <= Rabs u ^ 2.
Proof.
have := sin_taylor1 (PI / 2 + x) u; rewrite Rplus_assoc -!cos_sin (sin_cos x).
by congr (Rabs _ <= _); ring.
Qed.

Lemma cos_taylor2 x : forall u, Rabs (cos (x + u) - (cos x - u * sin x - u * u * (cos x / 2)))
  <= Rabs u ^ 3.
Proof.
apply: (taylor_step _ (fun u => - sin (x + u) - - (sin x + u * cos x))) => [u||u].
- apply: derivable_pt_lim_minus (derivable_pt_lim_shift _ _ x u derivable_pt_lim_cos) _; derive;
    lra.
- by rewrite Rplus_0_r; lra.
- by have /abs_le ? := sin_taylor1 x u; apply/abs_le; lra.
Qed.

Lemma Rabs_sin_le u : Rabs (sin u) <= Rabs u.
Proof.
rewrite -[Rabs u]pow_1; apply: (taylor_step sin cos 0 derivable_pt_lim_sin sin_0) => v.
by apply/abs_le; have := COS_bound v; lra.
Qed.

(** ** Ingredients of the approximation by trigonometric polynomials *)

(** The law on {1, -1} with mean [y]. *)
Definition sign_law (y : R) : Law R := fun f => (1 + y) / 2 * f 1 + (1 - y) / 2 * f (-1).

Lemma is_law_sign y : -1 <= y <= 1 -> is_law (sign_law y).
Proof.
by move=> ?; split; rewrite /sign_law => *; try lra;
  match goal with h : forall a, _ |- _ => have := h 1; have := h (-1) end; nra.
Qed.

(** [k] inverts [sin (s x)] at each [x] with [eps x² < C]. *)
Lemma sin_local_inverse C eps :
  0 <= C -> 0 < eps -> exists s k, continuity k /\ forall x,
  k (sin (s * x)) = x \/ C <= eps * x ^ 2.
Proof.
move=> C0 eps0; pose L := 1 + 4 * C / eps; have LE : L * eps = eps + 4 * C by rewrite /L; field;
  lra.
have L1 : 1 <= L by nra.
pose clamp y := (Rabs (y + / 2) - Rabs (y - / 2)) * / 2;
  exists (/ L), (fun y => L * asin (clamp y)); split=> [y | x].
  apply: (continuity_pt_scal (fun y => asin (clamp y))); apply: (continuity_pt_comp clamp asin).
    by rewrite /clamp; reg.
  by apply/derivable_continuous_pt/derivable_pt_asin; rewrite /clamp; split_Rabs; lra.
have xE : x = L * (/ L * x) by field; lra.
set u := / L * x in xE *; case: (Rle_lt_dec (Rabs u) (/ 2)) => [near | far]; [left | right].
- have := Rabs_sin_le u => ?; rewrite (_ : clamp _ = sin u); last by rewrite /clamp; split_Rabs;
    lra.
  by rewrite asin_sin -?xE //; move/abs_le: near; have := PI2_1; lra.
- have u2 : / 4 <= u ^ 2 by rewrite -pow2_abs; nra.
  have LL : L <= L ^ 2 by nra.
  have x2 : L / 4 <= x ^ 2 by rewrite xE; nra.
  nra.
Qed.

(** ** Test functions *)

Definition is_test_function (f : R -> R) :=
  continuity f /\ exists C, forall x, Rabs (f x) <= C * (1 + x ^ 2).

Lemma is_test_function_bounded f B :
  continuity f -> (forall x, Rabs (f x) <= B) -> is_test_function f.
Proof. by move=> cf fB; split=> //; exists B => x; have := fB x; have := Rabs_pos (f x); nra. Qed.

Lemma is_test_function_cos t phase : is_test_function (fun x => cos (t * x + phase)).
Proof. by apply: (is_test_function_bounded _ 1) => [|x]; [reg | exact/abs_le/COS_bound]. Qed.

Lemma is_test_function_quadratic : is_test_function (fun x => 1 + x ^ 2).
Proof. by split; [reg | exists 1 => x; apply/abs_le; nra]. Qed.

Lemma is_test_function_combination a b f g :
  is_test_function f -> is_test_function g -> is_test_function (fun x => a * f x + b * g x).
Proof.
move=> [cf [C fC]] [cg [D gD]];
  split; first exact: continuity_plus (continuity_scal f a cf) (continuity_scal g b cg).
exists (Rabs a * C + Rabs b * D) => x; apply: Rle_trans (Rabs_triang _ _) _; rewrite !Rabs_mult.
by have := fC x; have := gD x; have := Rabs_pos a; have := Rabs_pos b; nra.
Qed.

(** [L] is linear and monotone on the continuous functions of at most quadratic growth. *)
Record is_positive_functional (L : (R -> R) -> R) : Prop := {
  functional_linear : forall a b f g, is_test_function f -> is_test_function g ->
    L (fun x => a * f x + b * g x) = a * L f + b * L g;
  functional_monotone : forall f g, is_test_function f -> is_test_function g ->
    (forall x, f x <= g x) -> L f <= L g }.

Lemma functional_distance L f h eps :
  is_positive_functional L -> is_test_function f -> is_test_function h ->
  (forall x, Rabs (f x - h x) <= eps * (1 + x ^ 2)) ->
  Rabs (L f - L h) <= eps * L (fun x => 1 + x ^ 2).
Proof.
move=> [linear monotone] tf th close; have tq := is_test_function_quadratic.
suff : L (fun x => 1 * h x + - eps * (1 + x ^ 2)) <= L f
  <= L (fun x => 1 * h x + eps * (1 + x ^ 2)).
  by rewrite !linear // abs_le; lra.
by split; apply: monotone => //; try exact: is_test_function_combination; move=> x;
  have /abs_le := close x; lra.
Qed.
