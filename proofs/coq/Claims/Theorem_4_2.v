(** Generated from the claims of theorem-4.2: RRLA's reward against NRLA's. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Performance.

(** lam(x): $\lambda_h(x)$ at $h = h(x)$: $\gamma(x)$ where the model advises, and the expert's
    $r_h(x)$ elsewhere *)
Definition lam (p : problem) (x : nat) :=
  D0 p x * gamma p x + (1 - D0 p x) * r p x.

(** as a ratio: tau == E(lam(x)) / E(r(x)), given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1); (S) *)
Definition as_ratio_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  tau_exists p /\
  sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
  tau p = sum (inputs p) (fun x => pi p x * lam p x) / sum (inputs p) (fun x => pi p x * r p x).

(** as a ratio: it is false that tau == E(lam(x)) / E(r(x)), given: R > 0 for a right answer and
    R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties
    in training *)
Definition as_ratio_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition as_ratio_refutation :=
  let p := as_ratio_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (tau_exists p /\
     sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
     tau p = sum (inputs p) (fun x => pi p x * lam p x) / sum (inputs p) (fun x => pi p x * r p
      x)).

(** as a loss: tau == 1 - E((r0(x) - gamma(x))*D0(x)) / E(r(x)), given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition as_loss_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  tau_exists p /\
  sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
  tau p = 1 - sum (inputs p) (fun x => pi p x * ((r0 p x - gamma p x) * D0 p x)) / sum (inputs
      p) (fun x => pi p x * r p x).

(** as a loss: it is false that tau == 1 - E((r0(x) - gamma(x))*D0(x)) / E(r(x)), given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with
    the least a(T); no ties in training *)
Definition as_loss_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition as_loss_refutation :=
  let p := as_loss_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (tau_exists p /\
     sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
     tau p = 1 - sum (inputs p) (fun x => pi p x * ((r0 p x - gamma p x) * D0 p x)) / sum
      (inputs p) (fun x => pi p x * r p x)).

(** what it implies for the long-run ratio: long_run_ratio == E(lam(x)) / E(r(x)), given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition in_the_long_run_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  long_run_ratio_exists p /\
  sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
  long_run_ratio p = sum (inputs p) (fun x => pi p x * lam p x) / sum (inputs p) (fun x => pi p
      x * r p x).

(** what it implies for the long-run ratio: it is false that long_run_ratio == E(lam(x)) /
    E(r(x)), given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥
    T₀ as printed, with the least a(T); no ties in training *)
Definition in_the_long_run_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition in_the_long_run_refutation :=
  let p := in_the_long_run_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (long_run_ratio_exists p /\
     sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
     long_run_ratio p = sum (inputs p) (fun x => pi p x * lam p x) / sum (inputs p) (fun x => pi
      p x * r p x)).

(** the numerator, in its proof: rrla_reward(n) == E(sum(lam_h(h, x)*chosen(n, x, h) for h)),
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition numerator_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall n : nat,
  rrla_reward p n = sum (inputs p) (fun x => pi p x * sum (advisors p) (fun h => lam_h p h x *
      chosen p n x h)).

(** the denominator, in its proof: nrla_reward_limit == E(r(x)), given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1) *)
Definition denominator_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  nrla_reward_limit_exists p /\
  nrla_reward_limit p = sum (inputs p) (fun x => pi p x * r p x).

(** τ, if it exists, is the long-run ratio: tau == long_run_ratio, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); τ_j has a limit *)
Definition tau_if_any_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> tau_exists p ->
  tau_exists p /\
  long_run_ratio_exists p /\
  tau p = long_run_ratio p.

(** the long-run ratio, where every advisor loses: long_run_ratio == E(sum(1 for h) /
    sum(1/lam_h(h, x) for h)) / E(r(x)), where max(max(lam_h(h, x) for h) for x) < 0, given: R >
    0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition all_losing_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  inputs p <> [] -> (forall x, In x (inputs p) -> advisors p <> []) -> maximum (inputs p) (fun x
      => maximum (advisors p) (fun h => lam_h p h x)) < 0 ->
  long_run_ratio_exists p /\
  (forall x, In x (inputs p) -> (forall h, In h (advisors p) -> lam_h p h x <> 0)) /\
  (forall x, In x (inputs p) -> sum (advisors p) (fun h => 1 / lam_h p h x) <> 0) /\
  sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
  long_run_ratio p = sum (inputs p) (fun x => pi p x * (sum (advisors p) (fun h => 1) / sum
      (advisors p) (fun h => 1 / lam_h p h x))) / sum (inputs p) (fun x => pi p x * r p x).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p)
      /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ tau_exists p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ inputs p <> [] /\
      (forall x, In x (inputs p) -> advisors p <> []) /\ maximum (inputs p) (fun x => maximum
      (advisors p) (fun h => lam_h p h x)) < 0).
