(** Section 1.2, the MISE: labels in a real normed space of any dimension, with its Borel sets. *)
From Coq Require Import Epsilon.
From mathcomp Require Import all_ssreflect all_algebra classical_sets reals ereal topology.
From mathcomp Require Import normedtype measure Rstruct.
Require Export RRLA.Definitions.Measure.Losses.
Local Open Scope ring_scope.

Definition borel (E : normedModType Rreal) : measurable_space :=
  {| points := g_sigma_algebraType (@open E) |}.

(** Every Cauchy sequence converges. *)
Definition is_complete (E : normedModType Rreal) := forall u : nat -> E,
  (forall eps : Rreal, 0 < eps ->
    exists N, forall i j, (N <= i)%coq_nat -> (N <= j)%coq_nat -> `|u i - u j| < eps) ->
  exists v, forall eps : Rreal, 0 < eps -> exists N, forall i, (N <= i)%coq_nat -> `|u i - v| < eps.

(** Some sequence is dense. *)
Definition is_separable (E : normedModType Rreal) :=
  exists e : nat -> E, forall v (eps : Rreal), 0 < eps -> exists n, `|v - e n| < eps.

Section NormedSpace.
Context {E : normedModType Rreal}.

Definition is_linear (l : E -> Rreal) := forall a v w, l (a *: v + w) = a * l v + l w.

Definition is_inner_product (inner : E -> E -> Rreal) :=
  forall v, is_linear (inner v) /\ (forall w, inner v w = inner w v) /\ `|v| ^+ 2 = inner v v.

(** [v] is the mean of [mu] in the weak sense, which a Bochner integral also satisfies. *)
Definition is_mean (mu : probability (borel E) Rreal) (v : E) := forall l : E -> Rreal,
  is_linear l -> (exists C, forall y, l y <= C * `|y|) ->
  is_integrable mu l /\ integral_of mu l = l v.
End NormedSpace.

Record normed_prediction := {
  normed_space : normedModType Rreal;
  outcomes : measurable_space;
  Pr : probability outcomes Rreal;
  patterns : measurable_space;
  pattern : outcomes -> patterns;                 (* X *)
  label : outcomes -> borel normed_space;         (* Y *)
  label_given : patterns -> probability (borel normed_space) Rreal }.

Definition squared_norm_loss p (u y : borel (normed_space p)) : R :=
  `|(u : normed_space p) - y| ^+ 2.
Definition answer p := patterns p -> borel (normed_space p).
Definition is_answer p (f : answer p) := measurable_fun setT f.

(** The paper's hypotheses: p(· | x) is regular, and E‖Y‖² is finite. *)
Definition valid_normed p :=
  measurable_fun setT (pattern p) /\ measurable_fun setT (label p) /\
  is_conditional_law (Pr p) (pattern p) (label p) (label_given p) /\
  is_integrable (Pr p) (fun w => `|label p w : normed_space p| ^+ 2).

Definition is_separable_hilbert p := (exists inner, @is_inner_product (normed_space p) inner) /\
  is_complete (normed_space p) /\ is_separable (normed_space p).

(** [g x] is E(Y | X = x). Each theorem that uses [conditional_mean] asserts this of it. *)
Definition is_conditional_mean p (g : answer p) := is_answer p g /\
  for_almost_every w under Pr p, is_mean (label_given p (pattern p w)) (g (pattern p w)).
Definition conditional_mean p : answer p :=
  epsilon (inhabits (fun _ => point)) (is_conditional_mean p).

Definition squared_error p (f : answer p) w := squared_norm_loss p (f (pattern p w)) (label p w).
Definition mise p f := mean (Pr p) (squared_error p f).
Definition mise_exists p f := is_measurable measurable (squared_error p f).
Definition mise_at_mean p := mise p (conditional_mean p).
Definition mise_at_mean_exists p :=
  is_conditional_mean p (conditional_mean p) /\ mise_exists p (conditional_mean p).

Definition squared_bias p (f : answer p) w :=
  squared_norm_loss p (f (pattern p w)) (conditional_mean p (pattern p w)).
Definition squared_distance p f := mean (Pr p) (squared_bias p f).
Definition squared_distance_exists p f := is_measurable measurable (squared_bias p f).
