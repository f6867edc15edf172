(** Generated from the claims of lemma-3.1: The fitted predictor approaches f**. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Fit.

(** a_proof: the $a(T)$ of the proof of Lemma 3.1 *)
Remark a_proof_agrees (p : problem) :
  a_proof p = (2 * R_max p) ^ 2 * p_miss p.
Proof. reflexivity. Qed.
Definition a_proof (p : problem) :=
  (2 * R_max p) ^ 2 * p_miss p.

(** a_hoeffding: the $a(T)$ of the proof, with Hoeffding's bound on the probability that
    training misses $f^{\ast\ast}$ *)
Remark a_hoeffding_agrees (p : problem) :
  a_hoeffding p = (2 * R_max p) ^ 2 * sum (class p) (fun f => is_rival p f * exp (- INR (T p) *
      gap p f ^ 2 / (8 * R_max p ^ 2))).
Proof. reflexivity. Qed.
Definition a_hoeffding (p : problem) :=
  (2 * R_max p) ^ 2 * sum (class p) (fun f => is_rival p f * exp (- INR (T p) * gap p f ^ 2 / (8
      * R_max p ^ 2))).
Definition a_hoeffding_exists (p : problem) :=
  (forall f, In f (class p) -> 8 * R_max p ^ 2 <> 0).

(** hoeffding_sum(t): Hoeffding's bound on $\mathrm{P}(\hat{f} \ne f^{\ast\ast})$ when $T = t$
    *)
Definition hoeffding_sum (p : problem) (t : nat) :=
  sum (class p) (fun f => is_rival p f * exp (- INR t * gap p f ^ 2 / (8 * R_max p ^ 2))).
Definition hoeffding_sum_exists (p : problem) (t : nat) :=
  (forall f, In f (class p) -> 8 * R_max p ^ 2 <> 0).

(** the definition of γ: gamma(x) == sum(r_f(f, x) * q(f) for f), given: f** is unique *)
Definition gamma_as_printed_claim :=
  forall p, valid p -> unique_best p ->
  forall x, In x (inputs p) ->
  gamma p x = sum (class p) (fun f => r_f p f x * q p f).

(** (i): fit_answers_limit(u) == best_answers(u), given: f** is unique *)
Definition in_law_claim :=
  forall p, valid p -> unique_best p ->
  forall u, In u (labels p) ->
  fit_answers_limit_exists p u /\
  fit_answers_limit p u = best_answers p u.

(** (i), as its proof has it: p_miss_limit == 0, given: f** is unique *)
Definition misses_vanish_claim :=
  forall p, valid p -> unique_best p ->
  p_miss_limit_exists p /\
  p_miss_limit p = 0.

(** (ii), the bound: a_tight <= a_proof, given: f** is unique *)
Definition error_bounded_claim :=
  forall p, valid p -> unique_best p ->
  a_tight p <= a_proof p.

(** (ii), the limit: a_proof_limit == 0, given: f** is unique *)
Definition bound_vanishes_claim :=
  forall p, valid p -> unique_best p ->
  a_proof_limit_exists p /\
  a_proof_limit p = 0.

(** (iv), in mean square: E((gamma(x) - r0(x))^2) <= a_tight, given: f** is unique *)
Definition in_mean_square_claim :=
  forall p, valid p -> unique_best p ->
  sum (inputs p) (fun x => pi p x * (gamma p x - r0 p x) ^ 2) <= a_tight p.

(** (iv), at each input: abs(gamma(x) - r0(x)) <= sqrt(a_tight / pi(x)), given: f** is unique *)
Definition at_each_input_claim :=
  forall p, valid p -> unique_best p ->
  forall x, In x (inputs p) ->
  pi p x <> 0 /\
  0 <= a_tight p / pi p x /\
  Rabs (gamma p x - r0 p x) <= sqrt (a_tight p / pi p x).

(** Hoeffding's a(T) is a bound: a_proof <= a_hoeffding, given: f** is unique; R > 0 for a right
    answer and R < 0 for a wrong one *)
Definition hoeffding_bounds_claim :=
  forall p, valid p -> unique_best p -> reward_signs p ->
  a_hoeffding_exists p /\
  a_proof p <= a_hoeffding p.

(** Hoeffding's a(T) never rises: (2*R_max)^2 * hoeffding_sum(t) <= a_hoeffding, where t >= T,
    given: f** is unique; R > 0 for a right answer and R < 0 for a wrong one *)
Definition hoeffding_never_rises_claim :=
  forall p, valid p -> unique_best p -> reward_signs p ->
  forall t : nat, (1 <= t)%nat ->
  INR t >= INR (T p) ->
  hoeffding_sum_exists p t /\
  a_hoeffding_exists p /\
  (2 * R_max p) ^ 2 * hoeffding_sum p t <= a_hoeffding p.

(** Hoeffding's a(T) tends to 0: a_hoeffding_limit == 0, given: f** is unique *)
Definition hoeffding_vanishes_claim :=
  forall p, valid p -> unique_best p ->
  a_hoeffding_limit_exists p /\
  a_hoeffding_limit p = 0.

(** the chance of a miss, at every size: p_miss_at(t) <= hoeffding_sum(t), given: f** is unique;
    R > 0 for a right answer and R < 0 for a wrong one *)
Definition miss_at_every_size_claim :=
  forall p, valid p -> unique_best p -> reward_signs p ->
  forall t : nat, (1 <= t)%nat ->
  hoeffding_sum_exists p t /\
  p_miss_at p t <= hoeffding_sum p t.

(** γ, at every size: abs(gamma_at(t, x) - r0(x)) <= 2*R_max * p_miss_at(t), given: f** is
    unique *)
Definition gamma_at_every_size_claim :=
  forall p, valid p -> unique_best p ->
  forall x, In x (inputs p) -> forall t : nat, (1 <= t)%nat ->
  Rabs (gamma_at p t x - r0 p x) <= 2 * R_max p * p_miss_at p t.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ unique_best p /\ reward_signs p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ unique_best p /\ reward_signs p /\ exists t : nat, (1 <= t)%nat /\ INR t
      >= INR (T p)).
