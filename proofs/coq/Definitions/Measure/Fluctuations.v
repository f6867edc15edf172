(** Convergence in law of a random matrix that is indexed by inputs and advisors. *)
Require Export RRLA.Definitions.Measure.Normal RRLA.Definitions.Measure.Credits.

(** The entries are numbered row by row: coordinate s is the entry (x, h) with s = x (k + 1) + h. *)
Definition entry_count p := (input_count p * S (expert_count p))%nat.
Definition flatten {A} p (matrix : nat -> nat -> A) s :=
  matrix (s / S (expert_count p))%nat (s mod S (expert_count p))%nat.

(** [Z n] tends in law to N(0, M), where [M x h z g] is the paper's M(x, h; z, g). *)
Definition matrix_converges_to_normal p (run : realization (rrla p))
    (Z : nat -> Omega run -> nat -> nat -> R) (M : nat -> nat -> nat -> nat -> R) :=
  converges_to_normal (Pr run) (entry_count p)
    (fun n w => flatten p (Z n w)) (flatten p (fun x h => flatten p (M x h))).
