(** The paper's Lemmas 3.2 and 3.3 and Remark 3.5, on any probability space with any filtration. *)
From mathcomp Require Import classical_sets measure.
Export (coercions) measure.
Require Export RRLA.Definitions.Measure.Variables RRLA.Definitions.Measure.Normal.
Local Open Scope R_scope.

Record filtered_space := {
  space : measurable_space;
  P : probability space Rreal;
  F : nat -> (space -> Prop) -> Prop }.

(** (i), (ii) and (iii) of Lemma 3.2. *)
Definition are_bounded_differences p (Delta : nat -> space p -> R) (K : R) :=
  is_martingale_difference (P p) (F p) Delta /\
  for_almost_every w under P p, forall i, Rabs (Delta i w) <= K.

(** (1/n) Σ E{Δ_i Δ'_i / F_i} tends to [l] in probability, for some versions [V] of its terms. *)
Definition average_covariance_tends_to p (Delta Delta' : nat -> space p -> R) (l : R) := exists V,
  (forall i, is_conditional_expectation (P p) (F p i) (fun w => Delta i w * Delta' i w) (V i)) /\
  converges_in_probability (P p) (fun n w => sum_below n (fun i => V i w) / INR n) l.

(** ** Lemmas 3.2 and 3.3 *)

Record sequence := {
  source :> filtered_space;
  Delta_i : nat -> space source -> R;
  step_bound : R;                                 (* K *)
  sigma2 : R }.
Definition valid_sequence (p : sequence) := is_filtration (F p) /\ 0 <= sigma2 p.
Definition M_n p n w := sum_below n (fun i => Delta_i p i w).

Definition bounded_differences (p : sequence) :=
  are_bounded_differences p (Delta_i p) (step_bound p).
Definition variances_settle (p : sequence) :=
  average_covariance_tends_to p (Delta_i p) (Delta_i p) (sigma2 p).

Definition is_far p n eps w := eps <= Rabs (M_n p n w / INR n).
Definition strays (p : sequence) n eps := measure_of (P p) (is_far p n eps).
Definition strays_exists (p : sequence) n eps := measurable (is_far p n eps).

(** ** Remark 3.5. Coordinates count from 0. *)

Record vectors := {
  shared :> filtered_space;
  dimension : nat;
  Deltas : nat -> nat -> space shared -> R;       (* Δ_i(s) is [Deltas s i] *)
  matrix_M : nat -> nat -> R }.
Definition coordinates p := seq 0 (dimension p).
Definition valid_vectors (p : vectors) :=
  is_filtration (F p) /\ is_covariance_matrix (dimension p) (matrix_M p).

Definition each_bounded_differences (p : vectors) :=
  forall s, In s (coordinates p) -> exists K, are_bounded_differences p (Deltas p s) K.
Definition covariances_settle (p : vectors) :=
  forall s t, In s (coordinates p) -> In t (coordinates p) ->
  average_covariance_tends_to p (Deltas p s) (Deltas p t) (matrix_M p s t).

(** M_n(s) without its 1/n, and as printed. *)
Definition vector_sum p n w s := sum_below n (fun i => Deltas p s i w).
Definition vector_average p n w s := vector_sum p n w s / INR n.
