(** Generated from the claims of theorem-3.2: The limit covariance M. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Fluctuations.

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

(** M: M(x, z) == (delta(x, z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V + (V - 1)/V *
    pi(x)*pi(z)*D0(x)*D0(z)*C(x, z), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1); (S) *)
Definition covariance_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) ->
  M_exists p x z /\
  INR (V p) <> 0 /\
  M p x z = (delta p x z * pi p x * theta p x - pi p x * pi p z * lam p x * lam p z) / INR (V p)
      + (INR (V p) - 1) / INR (V p) * pi p x * pi p z * D0 p x * D0 p z * fit_covariance p x z.

(** M: it is false that M(x, z) == (V - 1)/V * lam(x)*lam(z)*pi(x)*pi(z) -
    theta_unconditional(x)*pi(x)*delta(x, z) / V, given: R > 0 for a right answer and R < 0 for
    a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties in
    training *)
Definition covariance_witness :=
  tabulated 1 2 keep_first [[7; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition covariance_refutation :=
  let p := covariance_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall x, In x (inputs p) -> forall z, In z (inputs p) ->
     M_exists p x z /\
     INR (V p) <> 0 /\
     M p x z = (INR (V p) - 1) / INR (V p) * lam p x * lam p z * pi p x * pi p z -
      theta_unconditional p x * pi p x * delta p x z / INR (V p)).

(** fault 3: independent points (the tempting repair): it is false that M(x, z) == (delta(x,
    z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V, given: R > 0 for a right answer and R <
    0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties in
    training; (S) *)
Definition slips_mended_witness :=
  tabulated 1 2 keep_first [[7; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition slips_mended_refutation :=
  let p := slips_mended_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\ sign_condition p /\
  ~ (forall x, In x (inputs p) -> forall z, In z (inputs p) ->
     M_exists p x z /\
     INR (V p) <> 0 /\
     M p x z = (delta p x z * pi p x * theta p x - pi p x * pi p z * lam p x * lam p z) / INR (V
      p)).

(** fault 4: θ not conditional: it is false that M(x, z) == (delta(x,
    z)*pi(x)*theta_unconditional(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V + (V - 1)/V *
    pi(x)*pi(z)*D0(x)*D0(z)*C(x, z), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties in training; (S) *)
Definition theta_unconditioned_witness :=
  tabulated 1 1 keep_first [[1; 0]; [0; 1]]%Z
  [[1; 0]]%nat [[0; 1]]%nat
  [[[[1; -2]; [-2; 1]]; [[1; -2]; [-2; 1]]]; [[[1; -2]; [-2; 1]]; [[1; -2]; [-2; 1]]]]%Z
  [[0; 0]; [0; 0]]%Z 1.
Definition theta_unconditioned_refutation :=
  let p := theta_unconditioned_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\ sign_condition p /\
  ~ (forall x, In x (inputs p) -> forall z, In z (inputs p) ->
     M_exists p x z /\
     INR (V p) <> 0 /\
     M p x z = (delta p x z * pi p x * theta_unconditional p x - pi p x * pi p z * lam p x * lam
      p z) / INR (V p) + (INR (V p) - 1) / INR (V p) * pi p x * pi p z * D0 p x * D0 p z *
      fit_covariance p x z).

(** read with a plus before θ: it is false that M(x, z) == (V - 1)/V * lam(x)*lam(z)*pi(x)*pi(z)
    + theta_unconditional(x)*pi(x)*delta(x, z) / V, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties in
    training; (S) *)
Definition with_plus_witness :=
  tabulated 1 2 keep_first [[7; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition with_plus_refutation :=
  let p := with_plus_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\ sign_condition p /\
  ~ (forall x, In x (inputs p) -> forall z, In z (inputs p) ->
     M_exists p x z /\
     INR (V p) <> 0 /\
     M p x z = (INR (V p) - 1) / INR (V p) * lam p x * lam p z * pi p x * pi p z +
      theta_unconditional p x * pi p x * delta p x z / INR (V p)).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p).
