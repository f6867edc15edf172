(** The random variables in the proofs of Theorems 3.1 and 3.2, on a realization of RRLA. *)
Require Export RRLA.Definitions.Measure.Martingale RRLA.Definitions.Measure.Realization.
Require Export RRLA.Definitions.LongRun.

(** Δ_j(x, h) = c_{j+1}(x, h) − c_j(x, h) − λ_h(x) π(x) 1{x ∈ U_h^j}. *)
Definition centred_increment p (run : realization (rrla p)) x h j w :=
  credit p (history run (S j) w) x h - credit p (history run j w) x h
  - lam_h p h x * pi p x * ind (leads p x h (history run j w)).

(** For each j, [C j] is a version of E[Δ_j(x, h) Δ_j(z, g) | F_j]. *)
Definition are_conditional_covariances p run x h z g (C : nat -> Omega run -> R) :=
  forall j, is_conditional_expectation (Pr run) (natural_filtration run j)
    (fun w => centred_increment p run x h j w * centred_increment p run z g j w) (C j).
