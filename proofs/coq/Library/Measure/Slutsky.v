(** [normal_limit_perturbed]: a perturbation that vanishes in L¹ does not change a normal limit.
    The characteristic functions have the same limit, so Lévy's continuity theorem applies. *)
Require Export RRLA.Library.Measure.LevyVector.
Require Import RRLA.Library.Measure.Levy.
Require Export RRLA.Library.Analysis.Sequences.
From mathcomp Require Import ssreflect.
Local Open Scope R_scope.

Section Perturbation.
Context {A} (E : nat -> Law A) {laws : forall n, is_law (E n)}.
Context (m : nat) (Z U : nat -> A -> vector) (columns : list vector).
Local Notation coordinates := (seq 0 m).

Hypothesis second_moments : forall s, In s coordinates ->
  exists l, Un_cv (fun n => E n (fun a => Z n a s * Z n a s)) l.
Hypothesis close : forall s, In s coordinates ->
  Un_cv (fun n => E n (fun a => Rabs (Z n a s - U n a s))) 0.

Lemma second_moment_bounded : exists C, forall n, E n (fun a => 1 + dot m (Z n a) (Z n a)) <= C.
Proof.
pose moment n s := E n (fun a => Z n a s * Z n a s).
have tends : Un_cv (fun n => sum coordinates (moment n))
    (sum coordinates (fun s => lim (fun n => moment n s))).
  by apply: tends_termwise => s /second_moments [l /converges_to []].
have [C [_ bound]] := maj_by_pos _ (exist _ _ tends); exists (1 + C) => n.
rewrite (E_add (E n)) (E_const (E n)) /dot (E_sum (E n) coordinates (fun s a => Z n a s * Z n a s)).
by apply: Rplus_le_compat_l; exact: Rle_trans (Rle_abs _) (bound n).
Qed.

Lemma cos_dot_lipschitz t phase x y : Rabs (cos (dot m t x + phase) - cos (dot m t y + phase))
  <= sum coordinates (fun s => Rabs (t s) * Rabs (x s - y s)).
Proof.
have -> : dot m t x + phase = dot m t y + phase + (dot m t x - dot m t y) by ring.
apply: Rle_trans (cos_taylor0 _ _) _; rewrite pow_1 /dot -sum_sub.
apply: Rle_trans (sum_abs _ _) _; apply: sum_le => s _.
by rewrite -Rabs_mult Rmult_minus_distr_l; right.
Qed.

Lemma characteristic_difference_vanishes t phase : Un_cv (fun n =>
  E n (fun a => cos (dot m t (Z n a) + phase)) - E n (fun a => cos (dot m t (U n a) + phase))) 0.
Proof.
pose distance n s := Rabs (t s) * E n (fun a => Rabs (Z n a s - U n a s)).
apply: (tends_within _ _ (fun n => sum coordinates (distance n)) O) => [n _|].
  rewrite Rminus_0_r -(E_sub (E n)); apply: Rle_trans (E_abs (E n) _) _.
  apply: Rle_trans (E_le (E n) _ _ (fun a => cos_dot_lipschitz t phase (Z n a) (U n a))) _.
  rewrite (E_sum (E n) coordinates (fun s a => Rabs (t s) * Rabs (Z n a s - U n a s))).
  by apply: sum_le => s _; rewrite (E_scale (E n)); right.
rewrite -[X in Un_cv _ X](sum_zero coordinates (fun _ => 0)) //.
by apply: tends_termwise => s /close; exact: tends_scale.
Qed.

Theorem normal_limit_perturbed :
  (forall f B, is_continuous m f -> (forall x, Rabs (f x) <= B) ->
     Un_cv (fun n => E n (fun a => f (U n a))) (gaussian_mean columns f)) ->
  forall f B, is_continuous m f -> (forall x, Rabs (f x) <= B) ->
  Un_cv (fun n => E n (fun a => f (Z n a))) (gaussian_mean columns f).
Proof.
move=> normal; have [C bounded] := second_moment_bounded.
apply: (vector_levy_continuity m (fun n f => E n (fun a => f (Z n a))) _ C) => //.
- move=> n; split=> [a b f g _ _ | f g _ _ below]; last by apply: (E_le (E n)).
  by rewrite (E_add (E n)) !(E_scale (E n)).
- exact: is_vector_functional_gaussian.
move=> t phase; have [continuous _] := is_vector_test_cos m t phase.
have unperturbed := normal _ 1 continuous (fun x => proj2 (abs_le _ _) (COS_bound _)).
have := CV_plus _ _ _ _ (characteristic_difference_vanishes t phase) unperturbed.
by rewrite Rplus_0_l; apply: Un_cv_ext => n; ring.
Qed.
End Perturbation.
