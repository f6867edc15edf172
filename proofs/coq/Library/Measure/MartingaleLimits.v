(** Convergence in law for sums of bounded martingale differences.

    - [martingale_converges_to_normal]: Remark 3.5, each coordinate with a bound of its own
    - [fair_walk_exists]: independent steps ±1 meet the hypotheses, with variance 1 *)
Require Export RRLA.Library.Measure.CentralLimitVector RRLA.Library.Measure.ConditionalExistence.
Require Import RRLA.Library.Measure.Existence RRLA.Library.Measure.NaturalFiltration.
Require Export RRLA.Definitions.Measure.Differences.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets reals measure.
Local Open Scope R_scope.

Lemma common_bound p (Delta : nat -> nat -> space p -> R) l :
  (forall s, In s l -> exists K, are_bounded_differences p (Delta s) K) ->
  exists K, forall s, In s l -> are_bounded_differences p (Delta s) K.
Proof.
have weaken D K K' : K <= K' -> are_bounded_differences p D K -> are_bounded_differences p D K'.
  by move=> ? [? bound]; split=> //; apply: (almost_surelyS _ _ _ bound) => w + i => /(_ i); lra.
elim: l => [|s l IH] each; first by exists 0.
have [K first] := each s (or_introl erefl); have [K' rest] := IH (fun r h => each r (or_intror h)).
exists (Rmax K K') => r [<- | /rest]; first exact: weaken (Rmax_l _ _) first.
exact: weaken (Rmax_r _ _).
Qed.

Theorem martingale_converges_to_normal (p : vectors) :
  valid_vectors p -> each_bounded_differences p -> covariances_settle p ->
  converges_to_normal (P p) (dimension p) (fun n w s => vector_sum p n w s / sqrt (INR n))
    (matrix_M p).
Proof.
move=> [filtration covariance] /common_bound [K bounded] settle.
split; first exact: factorization_exists.
have /choice [V versions] (st : nat * nat) : exists V,
    In (fst st) (coordinates p) -> In (snd st) (coordinates p) ->
    (forall i, is_conditional_expectation (P p) (F p i)
      (fun w => Deltas p (fst st) i w * Deltas p (snd st) i w) (V i)) /\
    converges_in_probability (P p) (fun n w => sum_below n (fun i => V i w) / INR n)
      (matrix_M p (fst st) (snd st)).
  case: (pselect (In (fst st) (coordinates p) /\ In (snd st) (coordinates p))) => [[hs ht] | ?].
  - by have [V ?] := settle _ _ hs ht; exists V.
  - by exists (fun _ _ => 0); tauto.
apply: (martingale_central_limit_vector (P p) _ (F p) (Deltas p) (fun s t => V (s, t)) K) => //;
  by [move=> s /bounded [] | move=> s t hs ht; case: (versions (s, t) hs ht)].
Qed.

Lemma is_covariance_matrix_scalar v : 0 <= v -> is_covariance_matrix 1 (fun _ _ => v).
Proof. by move=> ?; split=> // x; rewrite /quadratic_form /dot /=; nra. Qed.

(** A sequence as a vector with one coordinate. *)
Definition as_vectors (p : sequence) : vectors :=
  {| shared := p; dimension := 1; Deltas _ := Delta_i p; matrix_M _ _ := sigma2 p |}.

Lemma as_vectorsP p : valid_sequence p -> bounded_differences p -> variances_settle p ->
  valid_vectors (as_vectors p) /\ each_bounded_differences (as_vectors p) /\
  covariances_settle (as_vectors p).
Proof.
move=> [? /is_covariance_matrix_scalar ?] ? ?; do 2!split=> //.
by move=> s _; exists (step_bound p).
Qed.

Theorem fair_walk_exists : exists p : sequence,
  (valid_sequence p /\ bounded_differences p /\ variances_settle p) /\
  step_bound p = 1 /\ sigma2 p = 1.
Proof.
pose K : Process bool := fun _ => uniform [true; false].
have finite : is_finite_process K.
  by split=> past; [exact: law_uniform | exact: is_finitely_supported_uniform].
have [run] := realization_exists K; have filtration := is_filtration_natural run.
pose step (heads : bool) := if heads then 1 else -1; pose Delta i w := step (draw run i w).
exists {| source := {| space := {| points := Omega run |}; P := Pr run;
  F := natural_filtration run |};
  Delta_i := Delta; step_bound := 1; sigma2 := 1 |}.
split=> //; split; first by split=> //=; lra.
split.
  split=> /= [i|]; last first.
    by apply: almost_surelyW => w i; apply/abs_le; rewrite /Delta /step; case: draw; lra.
  split; first exact: (is_measurable_history run (fun past => step (hd true past)) (S i)).
  apply: (conditional_expectation_history run (fun _ => step) (fun _ => 0)) => past.
  by rewrite /K /uniform /step /=; lra.
have variance i : is_conditional_expectation (Pr run) (natural_filtration run i)
    (fun w => Delta i w * Delta i w) (fun _ => 1).
  apply: (conditional_expectation_history run (fun _ a => step a * step a) (fun _ => 1)) => past.
  by rewrite /K /uniform /step /=; lra.
exists (fun _ _ => 1); split=> // eps eps0.
apply: (tends_within _ _ _ 1%nat _ (tends_const 0)) => n /INR_pos n0.
rewrite (_ : (fun w => _) = set0) ?measure_of0; first by apply/abs_le; lra.
rewrite -subset0 => w /=; rewrite sum_below_cst (_ : _ - 1 = 0) ?Rabs_R0; first lra.
by field; lra.
Qed.
