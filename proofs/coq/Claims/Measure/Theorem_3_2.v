(** Generated from the claims of theorem-3.2: The limit covariance M. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Fluctuations.
Require Import RRLA.Definitions.Measure.Fluctuations.

(** lam(x): $\lambda_h(x)$ at $h = h(x)$: $\gamma(x)$ where the model advises, and the expert's
    $r_h(x)$ elsewhere *)
Definition lam (p : problem) (x : nat) :=
  D0 p x * gamma p x + (1 - D0 p x) * r p x.

(** theta(x): the mean of $h(x)$'s squared reward, given $X = x$ *)
Definition theta (p : problem) (x : nat) :=
  mean_square p x x.

(** theta_unconditional(x): the printed $\theta_{h(x)}(x)$: the mean squared reward, with $Y$
    not conditioned on $X$ *)
Definition theta_unconditional (p : problem) (x : nat) :=
  sum (inputs p) (fun z => pi p z * mean_square p x z).

(** the normal limit: normal_covariance(x, h, z, g) == right(h, x)*right(g, z)*((delta(x,
    z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V + (V - 1)/V *
    pi(x)*pi(z)*D0(x)*D0(z)*C(x, z)), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1); (S) *)
Definition normal_limit_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  (forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall z, In z (inputs p) ->
      forall g, In g (advisors p) -> INR (V p) <> 0) /\
  matrix_converges_to_normal p run
    (fun n w i a => fluctuation p n i a (history run n w))
    (fun x h z g => is_right p h x * is_right p g z * ((delta p x z * pi p x * theta p x - pi p
      x * pi p z * lam p x * lam p z) / INR (V p) + (INR (V p) - 1) / INR (V p) * pi p x * pi p
      z * D0 p x * D0 p z * fit_covariance p x z)).

(** the normal limit: it is false that normal_covariance(x, h, z, g) == right(h, x)*right(g,
    z)*((V - 1)/V * lam(x)*lam(z)*pi(x)*pi(z) - theta_unconditional(x)*pi(x)*delta(x, z) / V),
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as
    printed, with the proof's a(T); no ties in training *)
Definition normal_limit_witness :=
  tabulated 1 2 keep_first [[7; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition normal_limit_refutation :=
  let p := normal_limit_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_proof p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     (forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall z, In z (inputs p) ->
      forall g, In g (advisors p) -> INR (V p) <> 0) /\
     matrix_converges_to_normal p run
       (fun n w i a => fluctuation p n i a (history run n w))
       (fun x h z g => is_right p h x * is_right p g z * ((INR (V p) - 1) / INR (V p) * lam p x
      * lam p z * pi p x * pi p z - theta_unconditional p x * pi p x * delta p x z / INR (V
      p)))).

(** fact a): conditional_covariance_limit(x, h, z, g) == right(h, x)*right(g, z)*((delta(x,
    z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V + (V - 1)/V *
    pi(x)*pi(z)*D0(x)*D0(z)*C(x, z)), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1); (S) *)
Definition conditional_covariances_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall z, In z (inputs p) -> forall h, In h (advisors p) ->
      forall g, In g (advisors p) ->
  INR (V p) <> 0 /\
  (exists C, are_conditional_covariances p run x h z g C) /\
  forall C, are_conditional_covariances p run x h z g C ->
  converges_in_probability (Pr run) (fun n w => sum_below n (fun j => C j w) / INR n)
    (is_right p h x * is_right p g z * ((delta p x z * pi p x * theta p x - pi p x * pi p z *
      lam p x * lam p z) / INR (V p) + (INR (V p) - 1) / INR (V p) * pi p x * pi p z * D0 p x *
      D0 p z * fit_covariance p x z)).

(** fact a): it is false that conditional_covariance_limit(x, h, z, g) == right(h, x)*right(g,
    z)*((V - 1)/V * lam(x)*lam(z)*pi(x)*pi(z) - theta_unconditional(x)*pi(x)*delta(x, z) / V),
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as
    printed, with the proof's a(T); no ties in training *)
Definition conditional_covariances_witness :=
  tabulated 1 2 keep_first [[7; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition conditional_covariances_refutation :=
  let p := conditional_covariances_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_proof p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall z, In z (inputs p) -> forall h, In h (advisors p) ->
      forall g, In g (advisors p) ->
     INR (V p) <> 0 /\
     (exists C, are_conditional_covariances p run x h z g C) /\
     forall C, are_conditional_covariances p run x h z g C ->
     converges_in_probability (Pr run) (fun n w => sum_below n (fun j => C j w) / INR n)
       (is_right p h x * is_right p g z * ((INR (V p) - 1) / INR (V p) * lam p x * lam p z * pi
      p x * pi p z - theta_unconditional p x * pi p x * delta p x z / INR (V p)))).

(** fact b): scaled_share_limit(x, h) == 0, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1); (S) *)
Definition shares_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => sqrt (INR n) * (nu p x h (history run n w) - is_right p h x))
      0).

(** fact b): it is false that scaled_share_limit(x, h) == 0, given: R > 0 for a right answer and
    R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties
    in training *)
Definition shares_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition shares_refutation :=
  let p := shares_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     almost_surely (Pr run) (fun w =>
       Un_cv (fun n => sqrt (INR n) * (nu p x h (history run n w) - is_right p h x))
         0)).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
