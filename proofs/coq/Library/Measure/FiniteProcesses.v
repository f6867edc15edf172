(** Laws with finitely many values, as weighted lists, and the processes that draw from them.

    - [is_finitely_supported_bind], [is_finitely_supported_after]: closure
    - [is_finite_process]: a class, with instances for RRLA, NRLA and a growing sample *)
Require Export RRLA.Definitions.Preliminaries RRLA.Library.Training.WellDefined.
From mathcomp Require Import ssreflect boolp.
Local Open Scope R_scope.

Section WeightedLists.
Context {A : Type}.
Implicit Types entries : list (R * A).

Definition weighted_sum entries : Law A :=
  fun f => sum entries (fun entry => fst entry * f (snd entry)).
Definition has_nonneg_weights entries := Forall (fun entry => 0 <= fst entry) entries.

Definition is_finitely_supported (E : Law A) :=
  exists entries, has_nonneg_weights entries /\ forall f, E f = weighted_sum entries f.

Lemma finite_support E : is_finitely_supported E ->
  exists support, surely E (fun a => In a support).
Proof.
move=> [entries [_ weighted]]; exists (map snd entries) => f g agree.
by rewrite !weighted; apply: sum_ext => entry member; rewrite agree //; exact: in_map.
Qed.
End WeightedLists.

(** The weighted list of a draw from [entries], followed by a draw from [next]. *)
Definition bind_weights {A B} (entries : list (R * A)) (next : A -> list (R * B)) :=
  flat_map (fun first => map (fun second => (fst first * fst second, snd second))
    (next (snd first)))
    entries.

Lemma weighted_sum_bind {A B} entries (next : A -> list (R * B)) f :
  weighted_sum (bind_weights entries next) f
  = weighted_sum entries (fun a => weighted_sum (next a) f).
Proof.
rewrite /weighted_sum; elim: entries => //= entry rest IH.
rewrite sum_app IH sum_map -sum_scale /=.
by congr (_ + _); apply: sum_ext => *; ring.
Qed.

Lemma has_nonneg_weights_bind {A B} entries (next : A -> list (R * B)) :
  has_nonneg_weights entries -> (forall a, has_nonneg_weights (next a)) ->
  has_nonneg_weights (bind_weights entries next).
Proof.
move=> first_nonneg next_nonneg; apply/Forall_flat_map; apply: Forall_impl first_nonneg => first ?.
by apply/Forall_map; apply: Forall_impl (next_nonneg _) => second /=; nra.
Qed.

Lemma is_finitely_supported_dirac {A} (a : A) : is_finitely_supported (fun f => f a).
Proof.
exists [(1, a)]; split=> [|f]; last by rewrite /weighted_sum /=; lra.
by constructor=> //=; lra.
Qed.

Lemma is_finitely_supported_bind {A B} (E : Law A) (K : A -> Law B) :
  is_finitely_supported E -> (forall a, is_finitely_supported (K a)) ->
  is_finitely_supported (fun f => E (fun a => K a f)).
Proof.
move=> [entries [nonneg weighted]] /choice [next next_spec].
exists (bind_weights entries next); split=> [|f].
  by apply: has_nonneg_weights_bind => // a; case: (next_spec a).
rewrite weighted_sum_bind weighted; congr weighted_sum.
by apply/funext => a; case: (next_spec a).
Qed.

Lemma is_finitely_supported_after {A} (K : Process A) n :
  (forall past, is_finitely_supported (K past)) -> is_finitely_supported (after K n).
Proof.
move=> finite; elim: n => [|n IH]; first exact: is_finitely_supported_dirac.
apply: (is_finitely_supported_bind _ (fun past f => K past (fun a => f (a :: past))) IH) => past.
apply: (is_finitely_supported_bind _ (fun a f => f (a :: past)) (finite past)) => a.
exact: is_finitely_supported_dirac.
Qed.

Lemma is_finitely_supported_uniform {A} (values : list A) : is_finitely_supported (uniform values).
Proof.
exists (map (fun a => (/ INR (length values), a)) values); split=> [|f].
  apply/Forall_map/Forall_forall; case: values => // a rest ? _; left.
  by apply/Rinv_0_lt_compat/lt_0_INR => /=; lia.
by rewrite /weighted_sum sum_map /= sum_scale /uniform; lra.
Qed.

Class is_finite_process {A} (K : Process A) : Prop := {
  process_law : forall past, is_law (K past);
  process_support : forall past, is_finitely_supported (K past) }.

Section Algorithm.
Context (p : problem) {ok : valid p}.

Lemma is_finitely_supported_point : is_finitely_supported (point p).
Proof.
exists (flat_map (fun x => map (fun y => (rho p x y, (x, y))) (labels p)) (inputs p)); split=> [|f].
  apply/Forall_flat_map/Forall_forall => x ?; apply/Forall_map/Forall_forall => y ?.
  exact: rho_nonneg.
by rewrite /point /weighted_sum; elim: (inputs p) => //= x rest ->; rewrite sum_app sum_map.
Qed.

Lemma is_finitely_supported_cycle remembered : is_finitely_supported (cycle_with p remembered).
Proof.
have sample n := is_finitely_supported_after _ n (fun _ => is_finitely_supported_point).
apply: (is_finitely_supported_bind _ _ (sample (T p))) => s.
apply: (is_finitely_supported_bind _ _ (is_finitely_supported_uniform _)) => f.
apply: (is_finitely_supported_bind _ _ (sample (V p))) => v.
exact: is_finitely_supported_dirac.
Qed.

Lemma is_finite_rrla : is_finite_process (rrla p).
Proof. split=> past; [exact: law_cycle | exact: is_finitely_supported_cycle]. Qed.

Lemma is_finite_nrla : is_finite_process (nrla p).
Proof. split=> past; [exact: law_cycle | exact: is_finitely_supported_cycle]. Qed.

Lemma is_finite_growing_sample : is_finite_process (growing_sample p).
Proof. split=> past; [exact: law_point | exact: is_finitely_supported_point]. Qed.
End Algorithm.

(* As instances, these would be tried on every process, by unfolding it. *)
Global Hint Extern 0 (is_finite_process (rrla _)) =>
  simple apply @is_finite_rrla : typeclass_instances.
Global Hint Extern 0 (is_finite_process (nrla _)) =>
  simple apply @is_finite_nrla : typeclass_instances.
Global Hint Extern 0 (is_finite_process (growing_sample _)) =>
  simple apply @is_finite_growing_sample : typeclass_instances.
