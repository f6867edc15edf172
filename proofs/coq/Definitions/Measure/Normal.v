(** The normal distribution N(0, M) in dimension [m]. The covariance matrix M may be singular. *)
Require Export RRLA.Definitions.Probability RRLA.Definitions.Measure.Space.
From mathcomp Require Import reals measure measurable_realfun lebesgue_measure.
From mathcomp Require probability.
Local Open Scope R_scope.

Definition real_line : measurableType _ := measurableTypeR Rreal.
Definition lebesgue : measure real_line Rreal := @lebesgue_measure Rreal.

(** The density of N(0, s²), for s ≠ 0. *)
Definition normal_density (s x : R) : R := @probability.normal_pdf Rreal 0 s x.

(** E f(Z), for a standard normal Z. *)
Definition normal_mean (f : R -> R) : R :=
  integral_of lebesgue (fun z => f z * normal_density 1 z).

(** In dimension [m], only the coordinates below [m] are used. *)
Definition vector := nat -> R.
Definition dot (m : nat) (t x : vector) := sum (seq 0 m) (fun i => t i * x i).

(** Sequential continuity, as a function of the first [m] coordinates. *)
Definition is_continuous (m : nat) (f : vector -> R) := forall (u : nat -> vector) x,
  (forall i, In i (seq 0 m) -> Un_cv (fun n => u n i) (x i)) -> Un_cv (fun n => f (u n)) (f x).

Definition quadratic_form (m : nat) (M : nat -> vector) (x : vector) :=
  dot m x (fun s => dot m x (M s)).
Definition is_covariance_matrix (m : nat) (M : nat -> vector) :=
  (forall s r, M s r = M r s) /\ forall x, 0 <= quadratic_form m M x.

(** M = A Aᵀ, where [columns] lists the columns a_1, ..., a_k of A. *)
Definition is_factorization (m : nat) (M : nat -> vector) (columns : list vector) :=
  forall s r, In s (seq 0 m) -> In r (seq 0 m) -> M s r = sum columns (fun a => a s * a r).

(** E f(x + Z a), as a function of x. *)
Definition smooth_along (a : vector) (f : vector -> R) : vector -> R :=
  fun x => normal_mean (fun z => f (fun i => x i + z * a i)).

(** E f(Z_1 a_1 + ... + Z_k a_k), for independent standard normal Z_j, as an iterated Lebesgue
    integral. This is the integral of [f] under N(0, A Aᵀ). *)
Fixpoint gaussian_mean (columns : list vector) (f : vector -> R) : R :=
  match columns with [] => f (fun _ => 0) | a :: rest => gaussian_mean rest (smooth_along a f) end.

(** The random vectors [U n] converge in law to N(0, M): M is A Aᵀ for some A, and for each such A
    and each bounded continuous [f], E f(U n) tends to the integral of [f] under N(0, A Aᵀ). *)
Definition converges_to_normal {d} {T : measurableType d} (P : probability T Rreal)
    (m : nat) (U : nat -> T -> vector) (M : nat -> vector) :=
  (exists columns, is_factorization m M columns) /\
  forall columns, is_factorization m M columns ->
  forall f B, is_continuous m f -> (forall x, Rabs (f x) <= B) ->
  Un_cv (fun n => integral_of P (fun w => f (U n w))) (gaussian_mean columns f).
