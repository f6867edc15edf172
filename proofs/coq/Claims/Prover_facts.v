(** Generated from the claims of prover-facts: What the prover assumes. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Fluctuations.
Require Import RRLA.Definitions.Crossings.
Require Import RRLA.Definitions.Walks.
Require Import RRLA.Definitions.Facts.

(** a_proof: the $a(T)$ of the proof of Lemma 3.1 *)
Remark a_proof_agrees (p : problem) :
  a_proof p = (2 * R_max p) ^ 2 * p_miss p.
Proof. reflexivity. Qed.
Definition a_proof (p : problem) :=
  (2 * R_max p) ^ 2 * p_miss p.

(** lam(x): $\lambda_h(x)$ at $h = h(x)$: $\gamma(x)$ where the model advises, and the expert's
    $r_h(x)$ elsewhere *)
Definition lam (p : problem) (x : nat) :=
  D0 p x * gamma p x + (1 - D0 p x) * r p x.

(** theta(x): the mean of $h(x)$'s squared reward, given $X = x$ *)
Definition theta (p : problem) (x : nat) :=
  mean_square p x x.

(** definition: 1: eta == min(abs(r0(x)) for x), given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition least_r0_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  inputs p <> [] /\
  eta p = minimum (inputs p) (fun x => Rabs (r0 p x)).

(** definition: 2: D0(x)*(1 - D0(x)) == 0, given: R > 0 for a right answer and R < 0 for a wrong
    one; f** is unique; (H1) *)
Definition D0_indicator_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  D0 p x * (1 - D0 p x) = 0.

(** definition: 3: delta(x, z)*(1 - delta(x, z)) == 0, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1) *)
Definition delta_indicator_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) ->
  delta p x z * (1 - delta p x z) = 0.

(** definition: 4: right(h, x)*(1 - right(h, x)) == 0, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1) *)
Definition right_indicator_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_right p h x * (1 - is_right p h x) = 0.

(** definition: 5: is_model(h)*(1 - is_model(h)) == 0, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1) *)
Definition model_indicator_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall h, In h (advisors p) ->
  is_model p h * (1 - is_model p h) = 0.

(** definition: 6: D0(x)*(r(x) - r0(x)) == 0, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition r_on_D0_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  D0 p x * (r p x - r0 p x) = 0.

(** definition: 7: right(h, x)*(r_h(h, x) - r(x)) == 0, given: R > 0 for a right answer and R <
    0 for a wrong one; f** is unique; (H1) *)
Definition r_of_right_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_right p h x * (r_h p h x - r p x) = 0.

(** definition: 8: is_model(h)*(r_h(h, x) - r0(x)) == 0, given: R > 0 for a right answer and R <
    0 for a wrong one; f** is unique; (H1) *)
Definition r_of_model_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_model p h * (r_h p h x - r0 p x) = 0.

(** definition: 9: right(h, x)*(is_model(h) - D0(x)) == 0, given: R > 0 for a right answer and R
    < 0 for a wrong one; f** is unique; (H1) *)
Definition right_is_model_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_right p h x * (is_model p h - D0 p x) = 0.

(** definition: 10: is_model(h)*(right(h, x) - D0(x)) == 0, given: R > 0 for a right answer and
    R < 0 for a wrong one; f** is unique; (H1) *)
Definition model_is_right_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_model p h * (is_right p h x - D0 p x) = 0.

(** definition: 11: lam_h(h, x) == is_model(h)*gamma(x) + (1 - is_model(h))*r_h(h, x), given: R
    > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition lam_by_advisor_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  lam_h p h x = is_model p h * gamma p x + (1 - is_model p h) * r_h p h x.

(** definition: 12: right(h, x)*(theta_h(h, x) - theta(x)) == 0, given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1) *)
Definition theta_of_right_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_right p h x * (theta_h p h x - theta p x) = 0.

(** definition: 13: rho(x, y) == pi(x)*p(y, x), given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition rho_by_input_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall y, In y (labels p) ->
  rho p x y = pi p x * p_given p y x.

(** a probability: 1: 0 < pi(x), given: R > 0 for a right answer and R < 0 for a wrong one; f**
    is unique; (H1) *)
Definition pi_positive_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  0 < pi p x.

(** a probability: 2: pi(x) <= 1, given: R > 0 for a right answer and R < 0 for a wrong one; f**
    is unique; (H1) *)
Definition pi_at_most_1_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  pi p x <= 1.

(** a probability: 3: 0 <= p(y, x), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition p_nonneg_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall y, In y (labels p) ->
  0 <= p_given p y x.

(** a probability: 4: sum(p(y, x) for y) == 1, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition p_total_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  sum (labels p) (fun y => p_given p y x) = 1.

(** a probability: 5: 0 <= p_miss, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition miss_nonneg_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  0 <= p_miss p.

(** a probability: 6: p_miss <= 1, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition miss_at_most_1_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  p_miss p <= 1.

(** a probability: 7: 0 <= chosen(n, x, h), given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition chosen_nonneg_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  0 <= chosen p n x h.

(** a probability: 8: chosen(n, x, h) <= 1, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition chosen_at_most_1_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  chosen p n x h <= 1.

(** a probability: 9: sum(chosen(n, x, h) for h) == 1, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1) *)
Definition chosen_total_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall n : nat, (1 <= n)%nat ->
  sum (advisors p) (fun h => chosen p n x h) = 1.

(** a sample size: 1: 1 <= T, given: R > 0 for a right answer and R < 0 for a wrong one; f** is
    unique; (H1) *)
Definition some_training_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  1 <= INR (T p).

(** a sample size: 2: 1 <= V, given: R > 0 for a right answer and R < 0 for a wrong one; f** is
    unique; (H1) *)
Definition some_validation_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  1 <= INR (V p).

(** a count: 1: 0 <= turns(n, x, h), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition turns_nonneg_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  0 <= turns p n x h.

(** a count: 2: sum(turns(n, x, h) for h) == n, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition turns_total_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall n : nat, (1 <= n)%nat ->
  sum (advisors p) (fun h => turns p n x h) = INR n.

(** a count: 3: turns(n, x, h) <= n, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition turns_at_most_n_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  turns p n x h <= INR n.

(** one more cycle: turns(j, x, h) == turns(n, x, h) + chosen(n, x, h), where j == n + 1, given:
    R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition turns_grow_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall j : nat, (1 <= j)%nat ->
  INR j = INR n + 1 ->
  turns p j x h = turns p n x h + chosen p n x h.

(** each selection adds the drift: 1: expected_credit(n, x, h) == c0(x, h) + pi(x)*lam_h(h,
    x)*turns(n, x, h), given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique;
    (H1) *)
Definition credit_by_turns_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  expected_credit p n x h = c0 p x h + pi p x * lam_h p h x * turns p n x h.

(** the limit in n: 1: chosen_limit(x, h) == right(h, x), given: R > 0 for a right answer and R
    < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition chosen_in_the_end_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  chosen_limit_exists p x h /\
  chosen_limit p x h = is_right p h x.

(** the limit in n: 2: mean_credit_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x), given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition credit_in_the_end_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  mean_credit_limit_exists p x h /\
  mean_credit_limit p x h = lam_h p h x * pi p x * is_right p h x.

(** the limit in T: 1: nrla_chosen_limit(x, h) == right(h, x), given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1) *)
Definition nrla_in_the_end_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  nrla_chosen_limit_exists p x h /\
  nrla_chosen_limit p x h = is_right p h x.

(** the limit in T: 2: a_tight_limit == 0, given: R > 0 for a right answer and R < 0 for a wrong
    one; f** is unique; (H1) *)
Definition least_a_in_the_end_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  a_tight_limit_exists p /\
  a_tight_limit p = 0.

(** the limit in T: 3: lam_for_large_T(h, x) == r_h(h, x), given: R > 0 for a right answer and R
    < 0 for a wrong one; f** is unique; (H1) *)
Definition lam_in_the_end_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  lam_for_large_T_exists p h x /\
  lam_for_large_T p h x = r_h p h x.

(** (H1): 1: 0 < r(x), given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique;
    (H1) *)
Definition r_positive_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  0 < r p x.

(** (H1): 2: 0 < (2*D0(x) - 1)*r0(x), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition r0_sign_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  0 < (2 * D0 p x - 1) * r0 p x.

(** (H1): 3: 0 < (2*right(h, x) - 1)*r_h(h, x), given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition r_h_sign_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  0 < (2 * is_right p h x - 1) * r_h p h x.

(** (H1): 4: sum(right(h, x) for h) == 1, given: R > 0 for a right answer and R < 0 for a wrong
    one; f** is unique; (H1) *)
Definition one_right_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  sum (advisors p) (fun h => is_right p h x) = 1.

(** (H1) and (S): 1: 0 < (2*D0(x) - 1)*gamma(x), given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1); (S) *)
Definition gamma_sign_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) ->
  0 < (2 * D0 p x - 1) * gamma p x.

(** (H1) and (S): 2: 0 < lam(x), given: R > 0 for a right answer and R < 0 for a wrong one; f**
    is unique; (H1); (S) *)
Definition lam_positive_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) ->
  0 < lam p x.

(** the best in the class: 1: E(gamma(x)) <= E(r0(x)), given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1) *)
Definition fit_below_best_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  sum (inputs p) (fun x => pi p x * gamma p x) <= sum (inputs p) (fun x => pi p x * r0 p x).

(** the best in the class: 2: Gamma(f) <= E(r0(x)), given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1) *)
Definition any_below_best_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall f, In f (class p) ->
  Gamma p f <= sum (inputs p) (fun x => pi p x * r0 p x).

(** a covariance: 1: C(x, z) == C(z, x), given: R > 0 for a right answer and R < 0 for a wrong
    one; f** is unique; (H1) *)
Definition C_symmetric_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) ->
  fit_covariance p x z = fit_covariance p z x.

(** a covariance: 2: 0 <= C(x, x), given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition C_diagonal_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  0 <= fit_covariance p x x.

(** a covariance: 3: C(x, z)^2 <= C(x, x)*C(z, z), given: R > 0 for a right answer and R < 0 for
    a wrong one; f** is unique; (H1) *)
Definition C_off_diagonal_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) ->
  fit_covariance p x z ^ 2 <= fit_covariance p x x * fit_covariance p z z.

(** a covariance: 4: 0 <= sum(sum(weight(w, x)*C(x, z)*weight(w, z) for z) for x), given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition C_form_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall w : nat -> R,
  0 <= sum (inputs p) (fun x => sum (inputs p) (fun z => weight p w x * fit_covariance p x z *
      weight p w z)).

(** a limit covariance: 1: M(x, z) == M(z, x), given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1); (S) *)
Definition M_symmetric_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) ->
  M_exists p x z /\
  M_exists p z x /\
  M p x z = M p z x.

(** a limit covariance: 2: 0 <= M(x, x), given: R > 0 for a right answer and R < 0 for a wrong
    one; f** is unique; (H1); (S) *)
Definition M_diagonal_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) ->
  M_exists p x x /\
  0 <= M p x x.

(** a limit covariance: 3: M(x, z)^2 <= M(x, x)*M(z, z), given: R > 0 for a right answer and R <
    0 for a wrong one; f** is unique; (H1); (S) *)
Definition M_off_diagonal_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) ->
  M_exists p x z /\
  M_exists p x x /\
  M_exists p z z /\
  M p x z ^ 2 <= M p x x * M p z z.

(** a limit covariance: 4: 0 <= sum(sum(weight(w, x)*M(x, z)*weight(w, z) for z) for x), given:
    R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition M_form_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall w : nat -> R,
  (forall x, In x (inputs p) -> (forall z, In z (inputs p) -> M_exists p x z)) /\
  0 <= sum (inputs p) (fun x => sum (inputs p) (fun z => weight p w x * M p x z * weight p w z)).

(** a limit covariance: 5: sum(sum(weight(w, x)*M(x, z)*weight(w, z) for z) for x) <=
    E(weight(w, x)^2*theta(x)) - E(weight(w, x)*lam(x))^2, given: R > 0 for a right answer and R
    < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition M_form_at_most_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall w : nat -> R,
  (forall x, In x (inputs p) -> (forall z, In z (inputs p) -> M_exists p x z)) /\
  sum (inputs p) (fun x => sum (inputs p) (fun z => weight p w x * M p x z * weight p w z)) <=
      sum (inputs p) (fun x => pi p x * (weight p w x ^ 2 * theta p x)) - sum (inputs p) (fun x
      => pi p x * (weight p w x * lam p x)) ^ 2.

(** a limit covariance: 6: M(x, x) <= pi(x)*theta(x), given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1); (S) *)
Definition M_diagonal_at_most_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) ->
  M_exists p x x /\
  M p x x <= pi p x * theta p x.

(** Jensen: 1: lam(x)^2 + D0(x)*C(x, x) <= theta(x), given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1); (S) *)
Definition theta_at_least_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) ->
  lam p x ^ 2 + D0 p x * fit_covariance p x x <= theta p x.

(** a square of a mean: 1: lam_h(h, x)^2 <= theta_h(h, x), given: R > 0 for a right answer and R
    < 0 for a wrong one; f** is unique; (H1) *)
Definition theta_h_at_least_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  lam_h p h x ^ 2 <= theta_h p h x.

(** |R| ≤ R_max: 1: r(x) <= R_max, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition r_bounded_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  r p x <= R_max p.

(** |R| ≤ R_max: 2: abs(r0(x)) <= R_max, given: R > 0 for a right answer and R < 0 for a wrong
    one; f** is unique; (H1) *)
Definition r0_bounded_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  Rabs (r0 p x) <= R_max p.

(** |R| ≤ R_max: 3: abs(r_h(h, x)) <= R_max, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition r_h_bounded_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  Rabs (r_h p h x) <= R_max p.

(** |R| ≤ R_max: 4: C(x, x) + gamma(x)^2 <= R_max^2, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1) *)
Definition fit_bounded_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  fit_covariance p x x + gamma p x ^ 2 <= R_max p ^ 2.

(** |R| ≤ R_max: 5: theta_h(h, x) <= R_max^2, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition theta_h_bounded_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  theta_h p h x <= R_max p ^ 2.

(** |R| ≤ R_max at h(x): 1: theta(x) <= R_max^2, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1); (S) *)
Definition theta_bounded_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) ->
  theta p x <= R_max p ^ 2.

(** f̂ = f** gives the reward r₀: 1: abs(gamma(x) - (1 - p_miss)*r0(x)) <= p_miss*R_max, given:
    R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition mean_on_miss_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  Rabs (gamma p x - (1 - p_miss p) * r0 p x) <= p_miss p * R_max p.

(** f̂ = f** gives the reward r₀: 2: C(x, x) + (gamma(x) - r0(x))^2 <= a_proof, given: R > 0 for
    a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition square_on_miss_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  fit_covariance p x x + (gamma p x - r0 p x) ^ 2 <= a_proof p.

(** f̂ = f** gives the reward r₀: 3: (gamma(x) - r0(x))^2 <= p_miss*(C(x, x) + (gamma(x) -
    r0(x))^2), given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition bias_on_miss_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  (gamma p x - r0 p x) ^ 2 <= p_miss p * (fit_covariance p x x + (gamma p x - r0 p x) ^ 2).

(** a mean square: 1: 0 <= a_tight, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition least_a_nonneg_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  0 <= a_tight p.

(** a mean square: 2: pi(x)*(C(x, x) + (gamma(x) - r0(x))^2) <= a_tight, given: R > 0 for a
    right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition least_a_term_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  pi p x * (fit_covariance p x x + (gamma p x - r0 p x) ^ 2) <= a_tight p.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ exists n : nat, (1
      <= n)%nat /\ exists j : nat, (1 <= j)%nat /\ INR j = INR n + 1).
