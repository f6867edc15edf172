(** Lévy's continuity theorem in dimension [m], for distributions with bounded second moments.

    - [cube_uniform_continuity]: a continuous function is uniformly continuous on a cube
    - [vector_trig_approximation]: trigonometric polynomials approximate bounded continuous functions
    - [vector_levy_continuity]: convergence of characteristic functions gives convergence in law
    - [is_vector_functional_gaussian], [gaussian_mean_cos]: N(0, A Aᵀ), its characteristic function *)
Require Export RRLA.Library.Measure.Gaussian.
Require Import RRLA.Library.Probability.Hoeffding RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp.
Local Open Scope R_scope.

Definition set_coordinate (x : vector) (i : nat) (v : R) : vector :=
  fun j => if (j =? i)%nat then v else x j.

Lemma exists_pos_lower_bound a b : 0 < a -> 0 < b -> exists r, 0 < r /\ r <= a /\ r <= b.
Proof. by move=> ? ?; exists (Rmin a b); rewrite /Rmin; case: Rle_dec; lra. Qed.

(** Compactness of [-1, 1]: a radius that exists locally exists uniformly. *)
Lemma interval_uniform_radius (Q : R -> R -> Prop) :
  (forall s r r', r' <= r -> Q s r -> Q s r') ->
  (forall t, exists r, 0 < r /\ forall s, Rabs (s - t) < r -> Q s r) -> exists r,
  0 < r /\ forall s, -1 <= s <= 1 -> Q s r.
Proof.
move=> monotone local; pose covered b := exists r, 0 < r /\ forall s, -1 <= s <= b -> Q s r.
have [||top [upper least]] := completeness (fun b => b <= 1 /\ covered b);
  first by exists 1 => b [].
  by exists (-2); split; [lra | exists 1; split=> *; [|exfalso]; lra].
have [r [r0 near]] := local top.
have [b [[_ [r' [r'0 before]]] close]] : exists b, (b <= 1 /\ covered b) /\ top - r < b.
  apply: contrapT => none; suff : top <= top - r by lra.
  by apply: least => b hb; apply: Rnot_lt_le => ?; apply: none; exists b.
have beyond : covered (top + r / 2).
  have [q [q0 [qr qr']]] := exists_pos_lower_bound r r' r0 r'0; exists q; split=> // s ?.
  case: (Rle_lt_dec s b) => ?; first by apply: monotone qr' (before _ _); lra.
  by apply: monotone qr (near _ _); apply: Rabs_def1; lra.
case: (Rle_lt_dec (top + r / 2) 1) => [inside | ?]; first by have := upper _ (conj inside beyond);
  lra.
by have [q [q0 all]] := beyond; exists q; split=> // s ?; apply: all; lra.
Qed.

(** The law of the average of [n] independent signs with mean [y]. *)
Definition average_law (n : nat) (y : R) : Law R :=
  fun f => iid (sign_law y) n (fun s => f (sum s id / INR n)).

Lemma is_law_average n y : -1 <= y <= 1 -> is_law (average_law n y).
Proof. by move=> /is_law_sign law; apply: law_map; exact: law_iid. Qed.

Lemma average_law_variance n y :
  0 < INR n -> -1 <= y <= 1 -> average_law n y (fun z => (z - y) ^ 2) <= / INR n.
Proof.
move=> n0 y1; have law := is_law_sign y y1; rewrite /average_law; set E := iid _ n.
have lawE : is_law E by exact: law_iid.
rewrite (E_ext E _
  (fun s => y ^ 2 + (-2 * y / INR n) * sum s id + / INR n ^ 2 * (sum s id * sum s id)));
  last by move=> s; field; lra.
rewrite !(E_add E) !(E_const E) !(E_scale E) /E iid_sum iid_sum_product /sign_law.
apply: (Rle_trans _ (/ INR n * (1 - y ^ 2))); first by right; field; lra.
by have := Rinv_0_lt_compat _ n0; nra.
Qed.

Fixpoint product_law (E : nat -> Law R) (l : list nat) : Law vector := fun f =>
  match l with
  | [] => f (fun _ => 0)
  | i :: rest => E i (fun v => product_law E rest (fun x => f (set_coordinate x i v)))
  end.

Lemma is_law_product E l : (forall i, is_law (E i)) -> is_law (product_law E l).
Proof.
move=> laws; elim: l => [|i l IH]; first by split=> //= *.
by apply: (law_bind (E i) (fun v f => product_law E l (fun x => f (set_coordinate x i v)))) => v;
  exact: law_map.
Qed.

Lemma product_law_marginal E l i h :
  (forall i, is_law (E i)) -> In i l -> product_law E l (fun x => h (x i)) = E i h.
Proof.
move=> laws; elim: l => //= j l IH member; have law := is_law_product E l laws;
  rewrite /set_coordinate.
case: Nat.eqb_spec => [-> | ?]; first by apply: (E_ext (E j)) => v; exact: E_const.
by rewrite IH ?E_const //; case: member => //; congruence.
Qed.

Section Dimension.
Context (m : nat).
Local Notation coordinates := (seq 0 m).
Local Notation dot := (dot m).
Local Notation is_continuous := (is_continuous m).
Implicit Types (f g h : vector -> R) (x y t a : vector).

Lemma dot_ge0 x : 0 <= dot x x.
Proof. by apply: sum_nonneg => *; nra. Qed.

Lemma dot_shift t x z a : dot t (fun i => x i + z * a i) = dot t x + z * dot t a.
Proof. by rewrite /Normal.dot -sum_scale -sum_add; apply: sum_ext => *; ring. Qed.

Lemma dot_shift_le x z a : dot (fun i => x i + z * a i) (fun i => x i + z * a i)
  <= 2 * dot x x + 2 * z ^ 2 * dot a a.
Proof.
by rewrite /Normal.dot -!sum_scale -sum_add; apply: sum_le => i _; have := pow2_ge_0 (x i - z * a i); lra.
Qed.

Lemma Un_cv_sum {A} (l : list A) u (limit : A -> R) :
  (forall i, In i l -> Un_cv (fun n => u n i) (limit i)) ->
  Un_cv (fun n => sum l (u n)) (sum l limit).
Proof. by elim: l => [|i l IH] /= each; [exact: tends_const | apply: CV_plus; auto]. Qed.

Lemma is_continuous_square : is_continuous (fun x => dot x x).
Proof. by move=> u x ux; apply: Un_cv_sum => i ?; apply: CV_mult; auto. Qed.

Lemma is_continuous_at f x eps :
  is_continuous f -> 0 < eps -> exists r, 0 < r /\ forall y,
  (forall i, In i coordinates -> Rabs (y i - x i) < r) -> Rabs (f y - f x) < eps.
Proof.
move=> cf eps0; apply: contrapT => none.
have /choice [u hu] n : exists y, (forall i, In i coordinates -> Rabs (y i - x i) < RinvN n) /\
  ~ Rabs (f y - f x) < eps.
  apply: contrapT => all; apply: none; exists (RinvN n); split=> [|y ?]; first exact: cond_pos.
  by apply: contrapT => ?; apply: all; exists y.
have [i member | n /(_ n (le_n n))] := cf u x _ eps eps0; last exact: (proj2 (hu n)).
by apply: (tends_within _ _ _ O _ RinvN_cv) => n _; left; exact: (proj1 (hu n)).
Qed.

Lemma cube_uniform_continuity f eps : is_continuous f -> 0 < eps -> exists r, 0 < r /\ forall y z :
  vector, (forall i, -1 <= y i <= 1) -> (forall i, In i coordinates -> Rabs (z i - y i) < r) ->
  Rabs (f z - f y) <= eps.
Proof.
move=> cf eps0; pose good l x r y := forall z : vector, (forall i, -1 <= y i <= 1) ->
  (forall i, In i coordinates -> ~ In i l -> Rabs (y i - x i) < r) ->
  (forall i, In i coordinates -> Rabs (z i - y i) < r) -> Rabs (f z - f y) <= eps.
suff /(_ coordinates (fun _ => 0)) [r [r0 all]] : forall l x, exists r, 0 < r /\ forall y,
  good l x r y.
  by exists r; split=> // y z ? ?; exact: all.
elim=> [|j l IH] x.
  have [|r [r0 close]] := is_continuous_at f x (eps / 2) cf; first lra.
  exists (r / 2); split=> [|y z _ yx zy]; first lra.
  suff : Rabs (f y - f x) < eps / 2 /\ Rabs (f z - f x) < eps / 2 by move=> [? ?]; split_Rabs; lra.
  by split; apply: close => i member; have ? := yx i member id; have ? := zy i member; split_Rabs;
    lra.
have [s r r' rr' all y yj z cube yx zy | t | r [r0 all]] :=
  interval_uniform_radius (fun s r => forall y, y j = s -> good (j :: l) x r y).
- by apply: (all y yj z cube) => [i ? ? | i ?]; apply: Rlt_le_trans rr'; auto.
- have [r [r0 all]] := IH (set_coordinate x j t); exists r; split=> // s st y yj z cube yx;
    apply: all => // i ? ?.
  by rewrite /set_coordinate; case: Nat.eqb_spec => [-> | ?];
    [rewrite yj | apply: yx => // -[] //; congruence].
- by exists r; split=> // y z cube; exact: (all (y j) (cube j) y erefl z cube).
Qed.

(** ** Approximation by trigonometric polynomials *)

Inductive is_vector_trig : (vector -> R) -> Prop :=
| vector_trig_cos t phase : is_vector_trig (fun x => cos (dot t x + phase))
| vector_trig_combination (a b : R) f g h : is_vector_trig f -> is_vector_trig g ->
    (forall x, h x = a * f x + b * g x) -> is_vector_trig h.

Lemma vector_trig_cst c : is_vector_trig (fun _ => c).
Proof.
apply: (vector_trig_combination c 0 _ _ _ (vector_trig_cos (fun _ => 0) 0)
  (vector_trig_cos (fun _ => 0) 0)) => x.
by rewrite /Normal.dot sum_zero ?Rplus_0_r ?cos_0 => *; lra.
Qed.

Lemma vector_trig_mul_sin s i f :
  In i coordinates -> is_vector_trig f -> is_vector_trig (fun x => sin (s * x i) * f x).
Proof.
move=> member; elim=> [t phase | a b g h k _ IHg _ IHh kE]; last first.
  by apply: (vector_trig_combination a b _ _ _ IHg IHh) => x; rewrite kE; ring.
have shifted c := vector_trig_cos (fun j => t j + c * ind (j =? i)%nat) (phase + PI / 2).
apply: (vector_trig_combination (- / 2) (/ 2) _ _ _ (shifted s) (shifted (- s))) => x.
have argument c : dot (fun j => t j + c * ind (j =? i)%nat) x + (phase + PI / 2)
  = PI / 2 + (dot t x + phase + c * x i).
  rewrite /Normal.dot (sum_ext _ _ (fun j => t j * x j + c * (ind (j =? i)%nat * x j))) => [|*]; last ring.
  by rewrite sum_add sum_scale sum_pick //; ring.
rewrite !argument !(cos_plus (PI / 2)) cos_PI2 sin_PI2 !(sin_plus _ (_ * x i))
  (Ropp_mult_distr_l_reverse s).
by rewrite sin_neg cos_neg; field.
Qed.

Lemma vector_trig_iid s i n (F : vector -> list R -> R) :
  In i coordinates -> (forall past, is_vector_trig (fun x => F x past)) ->
  is_vector_trig (fun x => iid (sign_law (sin (s * x i))) n (F x)).
Proof.
move=> member; elim: n F => [|n IH] F trig; first exact: trig.
apply: (IH (fun x past => sign_law (sin (s * x i)) (fun v => F x (v :: past)))) => past.
have mix b := vector_trig_combination (/ 2) b _ _ _ (trig (1 :: past)) (trig (-1 :: past))
  (fun _ => erefl).
apply: (vector_trig_combination 1 1 _ _ _ (mix (/ 2))
  (vector_trig_mul_sin s i _ member (mix (- / 2)))) => x.
by rewrite /sign_law; field.
Qed.

Lemma vector_trig_bernstein s n l g :
  incl l coordinates ->
  is_vector_trig (fun x => product_law (fun i => average_law n (sin (s * x i))) l g).
Proof.
elim: l g => [|i l IH] g; first by move=> _; exact: vector_trig_cst.
by move=> included; have [member rest] := incl_cons_inv included;
  apply: vector_trig_iid => // past; exact: IH.
Qed.

Lemma vector_bernstein_approximation g B eps :
  is_continuous g -> (forall y, Rabs (g y) <= B) -> 0 < eps -> exists n, forall y,
  (forall i, -1 <= y i <= 1) ->
  Rabs (product_law (fun i => average_law n (y i)) coordinates g - g y) <= 2 * eps.
Proof.
move=> cg gB eps0; have B0 : 0 <= B by apply: Rle_trans (Rabs_pos _) (gB (fun _ => 0)).
have [r [r0 close]] := cube_uniform_continuity g eps cg eps0.
pose C := 2 * B / (r * r); have CE : C * (r * r) = 2 * B by rewrite /C; field; lra.
have C0 : 0 <= C by apply: Rle_mult_inv_pos; nra.
have [n Cn] := INR_archimed eps (C * INR m) eps0; have n0 : 0 < INR n by have := pos_INR m; nra.
exists n => y cube; have laws i := is_law_average n (y i) (cube i); set E := product_law _ _.
have lawE : is_law E by exact: is_law_product.
rewrite -(E_const E (g y)) -(E_sub E); apply: Rle_trans (E_abs E _) _.
apply: (Rle_trans _ (E (fun z => eps + C * sum coordinates (fun i => (z i - y i) ^ 2)))).
  apply: (E_le E) => z; set D := sum _ _; have D0 : 0 <= D by apply: sum_nonneg => *;
    exact: pow2_ge_0.
  case: (Rlt_le_dec D (r * r)) => ?; last by have /abs_le ? := gB z; have /abs_le ? := gB y;
    apply/abs_le; nra.
  apply: Rle_trans (close y z cube _) _ => [i member|]; last nra.
  have := term_le_sum _ (fun i => (z i - y i) ^ 2) i (fun j _ => pow2_ge_0 _) member.
  by rewrite -/D -pow2_abs; nra.
rewrite (E_add E) (E_const E) (E_scale E) (E_sum E _ (fun i z => (z i - y i) ^ 2));
  set D := sum _ _.
have : D <= sum coordinates (fun _ => / INR n).
  apply: sum_le => i member; rewrite /E (product_law_marginal _ _ i (fun v => (v - y i) ^ 2)) //.
  exact: average_law_variance.
rewrite sum_const length_seq => /(Rmult_le_compat_l _ _ _ C0);
  have : C * (INR m * / INR n) * INR n = C * INR m by field; lra.
move=> ?; have : C * (INR m * / INR n) <= eps by nra.
lra.
Qed.

Theorem vector_trig_approximation f B eps :
  is_continuous f -> (forall x, Rabs (f x) <= B) -> 0 < eps -> exists h,
  is_vector_trig h /\ forall x, Rabs (f x - h x) <= eps * (1 + dot x x).
Proof.
move=> cf fB eps0; have B0 : 0 <= B by apply: Rle_trans (Rabs_pos _) (fB (fun _ => 0)).
have [|s [k [ck inverse]]] := sin_local_inverse (2 * B) eps _ eps0; first lra.
pose g y := f (fun i => k (y i)).
have cg : is_continuous g by move=> u y uy; apply: cf => i /uy; exact: continuity_seq.
have [|n close] := vector_bernstein_approximation g B (eps / 2) cg (fun y => fB _); first lra.
eexists; split=> [|x]; first exact: (vector_trig_bernstein s n coordinates g (incl_refl _)).
have /abs_le := close _ (fun i => SIN_bound (s * x i)); have := dot_ge0 x.
case: (Rlt_le_dec (eps * dot x x) (2 * B)) => ?; last first.
  by have /abs_le ? := fB x; have /abs_le ? := fB (fun i => k (sin (s * x i))); rewrite /g => *;
    apply/abs_le; lra.
suff -> : g (fun i => sin (s * x i)) = f x by move=> *; apply/abs_le; nra.
apply: (UL_sequence _ _ _ (tends_const _)); apply: (cf (fun _ i => k (sin (s * x i)))) => i member.
case: (inverse (x i)) => [-> | ?]; first exact: tends_const.
by have := term_le_sum _ (fun i => x i * x i) i (fun j _ => Rle_0_sqr _) member;
  rewrite -/(dot x x); nra.
Qed.

(** ** The continuity theorem *)

Definition is_vector_test f := is_continuous f /\ exists C, 0 <= C /\ forall x,
  Rabs (f x) <= C * (1 + dot x x).

Lemma is_vector_test_bounded f B :
  is_continuous f -> (forall x, Rabs (f x) <= B) -> is_vector_test f.
Proof.
move=> cf fB; have B0 : 0 <= B by apply: Rle_trans (Rabs_pos _) (fB (fun _ => 0)).
by split=> //; exists B; split=> // x; have := fB x; have := dot_ge0 x; nra.
Qed.

Lemma is_vector_test_cos t phase : is_vector_test (fun x => cos (dot t x + phase)).
Proof.
apply: (is_vector_test_bounded _ 1) => [u x ux | x]; last exact/abs_le/COS_bound.
apply: (continuity_seq cos _ _ (continuity_cos _)); apply: CV_plus (tends_const _).
by apply: Un_cv_sum => i /ux; exact: CV_mult (tends_const _).
Qed.

Lemma is_vector_test_quadratic : is_vector_test (fun x => 1 + dot x x).
Proof.
split=> [u x /is_continuous_square|]; first exact: CV_plus (tends_const _).
by exists 1; split=> [|x]; [|have ? := dot_ge0 x; apply/abs_le]; lra.
Qed.

Lemma is_vector_test_combination (a b : R) f g :
  is_vector_test f -> is_vector_test g -> is_vector_test (fun x => a * f x + b * g x).
Proof.
move=> [cf [C [C0 fC]]] [cg [D [D0 gD]]]; split=> [u x ux|].
  by apply: CV_plus; apply: CV_mult (tends_const _) _; auto.
have ? := Rabs_pos a; have ? := Rabs_pos b; exists (Rabs a * C + Rabs b * D);
  split=> [|x]; first nra.
by apply: Rle_trans (Rabs_triang _ _) _; rewrite !Rabs_mult; have := fC x; have := gD x; nra.
Qed.

Lemma is_vector_test_trig f : is_vector_trig f -> is_vector_test f.
Proof.
by elim=> [|a b g h k _ ? _ ? /funext ->];
  [exact: is_vector_test_cos | exact: is_vector_test_combination].
Qed.

Record is_vector_functional (L : Law vector) : Prop := {
  vector_linear : forall (a b : R) f g, is_vector_test f -> is_vector_test g ->
    L (fun x => a * f x + b * g x) = a * L f + b * L g;
  vector_monotone : forall f g, is_vector_test f -> is_vector_test g -> (forall x, f x <= g x) ->
    L f <= L g }.

Theorem vector_levy_continuity (L : nat -> Law vector) limit C :
  (forall n, is_vector_functional (L n)) -> is_vector_functional limit ->
  (forall n, L n (fun x => 1 + dot x x) <= C) ->
  (forall t phase,
  Un_cv (fun n => L n (fun x => cos (dot t x + phase))) (limit (fun x => cos (dot t x + phase))))
  -> forall f B, is_continuous f -> (forall x, Rabs (f x) <= B) -> Un_cv (fun n => L n f) (limit f).
Proof.
move=> positive positive_limit moments characteristic f B cf fB eps eps0.
have trig h : is_vector_trig h -> Un_cv (fun n => L n h) (limit h).
  elim=> // a b g k l /is_vector_test_trig tg IHg /is_vector_test_trig tk IHk /funext ->.
  rewrite vector_linear //; apply: (Un_cv_ext (fun n => a * L n g + b * L n k)) => [n|].
    by rewrite vector_linear.
  by apply: CV_plus; apply: CV_mult => //; exact: tends_const.
pose D := 1 + Rabs C + Rabs (limit (fun x => 1 + dot x x)).
have [D0 [CD limitD]] : 0 < D /\ C <= D /\ limit (fun x => 1 + dot x x) <= D by rewrite /D;
  split_Rabs; lra.
pose e := eps / (3 * D); have eE : e * D = eps / 3 by rewrite /e; field; lra.
have e0 : 0 < e by nra.
have [h [th close]] := vector_trig_approximation f B e cf fB e0.
have [|N near] := trig h th (eps / 3); first lra.
have tf := is_vector_test_bounded f B cf fB; have {}th := is_vector_test_trig h th;
  have tq := is_vector_test_quadratic.
have distance M : is_vector_functional M -> 1 * M h + - e * M (fun x => 1 + dot x x) <= M f
  <= 1 * M h + e * M (fun x => 1 + dot x x).
  move=> [linear monotone]; rewrite -!linear //.
  by split; apply: monotone => //; try exact: is_vector_test_combination; move=> x;
    have /abs_le := close x; lra.
exists N => n /near /Rabs_def2 ?; have ? := distance _ (positive n);
  have ? := distance _ positive_limit.
by have := moments n => ?; apply: Rabs_def1; nra.
Qed.

(** ** The normal distribution *)

Lemma growth_along f a : is_vector_test f -> exists C, 0 <= C /\ forall x z,
  Rabs (f (fun i => x i + z * a i)) <= C * (1 + dot x x) * (1 + z ^ 2).
Proof.
move=> [_ [C [C0 fC]]]; have a0 := dot_ge0 a; exists (C * (2 + 2 * dot a a));
  split=> [|x z]; first nra.
apply: Rle_trans (fC _) _; rewrite !Rmult_assoc; apply: Rmult_le_compat_l => //.
have := dot_shift_le x z a; have x0 := dot_ge0 x; have z0 := pow2_ge_0 z.
by have := Rmult_le_pos _ _ x0 z0; nra.
Qed.

Lemma is_test_function_along f a x :
  is_vector_test f -> is_test_function (fun z => f (fun i => x i + z * a i)).
Proof.
move=> test; split; last by have [C [_ fC]] := growth_along f a test; exists (C * (1 + dot x x)).
move=> z eps eps0;
  have [r [r0 close]] := is_continuous_at f (fun i => x i + z * a i) eps (proj1 test) eps0.
have a0 := dot_ge0 a; exists (r / (1 + dot a a));
  split=> [|v [_]]; first by apply: Rdiv_lt_0_compat; lra.
rewrite /= /R_dist => near; apply: close => i member.
rewrite (_ : _ - _ = (v - z) * a i) ?Rabs_mult; last ring.
have : Rabs (a i) <= 1 + dot a a.
  by have := term_le_sum _ (fun i => a i * a i) i (fun j _ => Rle_0_sqr _) member;
    rewrite -/(dot a a) => ?; apply/abs_le; nra.
have : r / (1 + dot a a) * (1 + dot a a) = r by field; lra.
by have := Rabs_pos (v - z); nra.
Qed.

Lemma is_vector_test_smooth a f : is_vector_test f -> is_vector_test (smooth_along a f).
Proof.
move=> test; have [C [C0 fC]] := growth_along f a test.
have along x := is_integrable_test_function _ (is_test_function_along f a x test).
have quadratic := is_integrable_test_function _ is_test_function_quadratic.
have dominated x D z : C * (1 + dot x x) <= D ->
  Rabs (f (fun i => x i + z * a i) * normal_density 1 z) <= D * ((1 + z ^ 2) * normal_density 1 z).
  move=> ?; rewrite -Rmult_assoc; apply: Rabs_mult_le; first by apply: Rle_trans (fC x z) _; nra.
  by have ? := phi_gt0 z; apply/abs_le; lra.
split=> [u x ux|].
  have [D [_ uD]] := maj_by_pos _ (exist _ _ (is_continuous_square u x ux)).
  apply: (integral_of_dominated_cvg lebesgue _ _ _ _ _
    (is_integrableZ _ (C * (1 + D)) _ quadratic)) => [n||z|n z].
  - exact: (is_integrable_measurable _ _ (along (u n))).
  - exact: (is_integrable_measurable _ _ (along x)).
  - by apply: CV_mult (tends_const _); apply: (proj1 test) => i /ux ?;
      exact: CV_plus (tends_const _).
  - by apply: dominated; have /abs_le := uD n; nra.
exists (C * Rabs (normal_mean (fun z => 1 + z ^ 2)));
  split=> [|x]; first exact: Rmult_le_pos (Rabs_pos _).
apply: Rle_trans
  (le_abs_integral_of _ _ _ (along x) (is_integrableZ _ (C * (1 + dot x x)) _ quadratic) _) _.
  by apply: almost_surelyW => z; apply: dominated; lra.
rewrite integral_ofZ // -/(normal_mean (fun z => 1 + z ^ 2));
  have := Rle_abs (normal_mean (fun z => 1 + z ^ 2)).
have : 0 <= C * (1 + dot x x) by have := dot_ge0 x; nra.
nra.
Qed.

Lemma is_vector_functional_gaussian columns : is_vector_functional (gaussian_mean columns).
Proof.
have [linear monotone] := is_positive_functional_normal.
elim: columns => [|a rest [linear' monotone']]; first by split=> //= *.
split=> [b c f g tf tg | f g tf tg fg] /=.
- rewrite -linear'; try exact: is_vector_test_smooth.
  by congr gaussian_mean; apply/funext => x; apply: linear; exact: is_test_function_along.
- apply: monotone' => [||x]; try exact: is_vector_test_smooth.
  by apply: monotone => //; exact: is_test_function_along.
Qed.

Theorem gaussian_mean_cos columns t phase :
  gaussian_mean columns (fun x => cos (dot t x + phase))
  = cos phase * exp (- (sum columns (fun a => dot t a ^ 2) / 2)).
Proof.
elim: columns => [|a rest IH]; cbn [gaussian_mean sum].
  have -> : - (0 / 2) = 0 by lra.
  by rewrite /Normal.dot sum_zero ?Rplus_0_l ?exp_0 => *; lra.
have -> : smooth_along a (fun x => cos (dot t x + phase)) = fun x
  => exp (- (dot t a ^ 2 / 2)) * cos (dot t x + phase) + 0 * cos (dot t x + phase).
  apply/funext => x; rewrite Rmult_0_l Rplus_0_r Rmult_comm -normal_mean_cos.
  by congr normal_mean; apply/funext => z; rewrite dot_shift; congr cos; ring.
rewrite (vector_linear _ (is_vector_functional_gaussian rest)); try exact: is_vector_test_cos.
by rewrite IH Rdiv_plus_distr Ropp_plus_distr exp_plus; ring.
Qed.
End Dimension.
