(** Generated from the claims of beyond-explicit-rate: An explicit rate and T₀. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Rates.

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

(** advantage_range(f): the length of the range of $A_f$ *)
Definition advantage_range (p : problem) (f : predictor) :=
  maximum (inputs p) (fun x => maximum (labels p) (fun y => advantage p f x y)) - minimum
      (inputs p) (fun x => minimum (labels p) (fun y => advantage p f x y)).
Definition advantage_range_exists (p : problem) (f : predictor) :=
  inputs p <> [] /\
  (forall x, In x (inputs p) -> labels p <> []).

(** advantage_mgf(f, s): the moment generating function of $A_f(X, Y)$ *)
Definition advantage_mgf (p : problem) (f : predictor) (s : R) :=
  sum (inputs p) (fun x => sum (labels p) (fun y => rho p x y * exp (s * advantage p f x y))).

(** T_explicit: a size such that the inequality of Remark 3.3 holds for all larger $T$ *)
Definition T_explicit (p : problem) :=
  8 * R_max p ^ 2 / least_gap p ^ 2 * ln ((2 * R_max p) ^ 2 * rival_count p / (eta p ^ 2 *
      minimum (inputs p) (fun z => pi p z))).
Definition T_explicit_exists (p : problem) :=
  least_gap p ^ 2 <> 0 /\
  inputs p <> [] /\
  eta p ^ 2 * minimum (inputs p) (fun z => pi p z) <> 0 /\
  0 < (2 * R_max p) ^ 2 * rival_count p / (eta p ^ 2 * minimum (inputs p) (fun z => pi p z)).

(** Chernoff: q(f) <= advantage_mgf(f, s)^T, where gap(f) > 0, given: f** is unique *)
Definition by_chernoff_claim :=
  forall p, valid p -> unique_best p ->
  forall f, In f (class p) -> forall s : R, 0 <= s ->
  gap p f > 0 ->
  q p f <= advantage_mgf p f s ^ T p.

(** Hoeffding: q(f) <= exp(-2*T*gap(f)^2 / advantage_range(f)^2), where advantage_range(f) > 0,
    given: f** is unique *)
Definition by_hoeffding_claim :=
  forall p, valid p -> unique_best p ->
  forall f, In f (class p) ->
  advantage_range_exists p f -> advantage_range p f > 0 ->
  advantage_range_exists p f /\
  advantage_range p f ^ 2 <> 0 /\
  q p f <= exp (- 2 * INR (T p) * gap p f ^ 2 / advantage_range p f ^ 2).

(** from the least gap alone: p_miss <= rival_count * exp(-T*least_gap^2 / (8*R_max^2)), given:
    f** is unique; F has more than one member *)
Definition by_least_gap_claim :=
  forall p, valid p -> unique_best p -> has_rival p ->
  8 * R_max p ^ 2 <> 0 /\
  p_miss p <= rival_count p * exp (- INR (T p) * least_gap p ^ 2 / (8 * R_max p ^ 2)).

(** among all functions: p_miss <= sum(sum(is_other_answer(x, u) * exp(-T*answer_gap(x, u)^2 /
    (8*R_max^2)) for u) for x), given: f** is unique; F has more than one member; F holds all
    functions *)
Definition by_single_answers_claim :=
  forall p, valid p -> unique_best p -> has_rival p -> all_functions p ->
  (forall x, In x (inputs p) -> (forall u, In u (labels p) -> 8 * R_max p ^ 2 <> 0)) /\
  p_miss p <= sum (inputs p) (fun x => sum (labels p) (fun u => is_other_answer p x u * exp (-
      INR (T p) * answer_gap p x u ^ 2 / (8 * R_max p ^ 2)))).

(** past the explicit size: a_hoeffding < eta^2 * pi(x), where T > T_explicit, given: f** is
    unique; F has more than one member *)
Definition past_explicit_size_claim :=
  forall p, valid p -> unique_best p -> has_rival p ->
  forall x, In x (inputs p) ->
  T_explicit_exists p -> INR (T p) > T_explicit p ->
  a_hoeffding_exists p /\
  a_hoeffding p < eta p ^ 2 * pi p x.

(** the signs, past the explicit size: gamma(x) / r0(x) > 0, where T > T_explicit, given: f** is
    unique; F has more than one member *)
Definition signs_past_explicit_size_claim :=
  forall p, valid p -> unique_best p -> has_rival p ->
  forall x, In x (inputs p) ->
  T_explicit_exists p -> INR (T p) > T_explicit p ->
  r0 p x <> 0 /\
  gamma p x / r0 p x > 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ unique_best p /\ has_rival p /\ all_functions p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ unique_best p /\ exists f, In f (class p) /\ gap p f > 0) /\
  (exists p, valid p /\ unique_best p /\ exists f, In f (class p) /\ advantage_range_exists p f
      /\ advantage_range p f > 0) /\
  (exists p, valid p /\ unique_best p /\ has_rival p /\ T_explicit_exists p /\ INR (T p) >
      T_explicit p).
