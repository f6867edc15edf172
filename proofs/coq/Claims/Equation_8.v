(** Generated from the claims of equation-8: The bound on a wrong leader's credit. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.

(** best_wrong_r(x): the paper's $a(x)$, the largest $r_h(x)$ among the advisors other than
    $h(x)$ *)
Definition best_wrong_r (p : problem) (x : nat) :=
  maximum (advisors p) (fun g => r_h p g x - 2 * R_max p * is_right p g x).
Definition best_wrong_r_exists (p : problem) (x : nat) :=
  advisors p <> [].

(** best_wrong_lam(x): the largest $\lambda_h(x)$ among the advisors other than $h(x)$ *)
Definition best_wrong_lam (p : problem) (x : nat) :=
  maximum (advisors p) (fun g => lam_h p g x - 2 * R_max p * is_right p g x).
Definition best_wrong_lam_exists (p : problem) (x : nat) :=
  advisors p <> [].

(** no other advisor gains credit: lam_h(h, x) <= 0, where right(h, x) == 0, given: R > 0 for a
    right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition others_lose_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_right p h x = 0 ->
  lam_h p h x <= 0.

(** no other advisor gains credit: it is false that lam_h(h, x) <= 0, where right(h, x) == 0,
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as
    printed, with the least a(T); no ties in training *)
Definition others_lose_witness :=
  tabulated 5 1 keep_first [[2; 1]; [3; 0]]%Z
  [[1; 1]]%nat [[0; 0]; [1; 1]]%nat
  [[[[25; -137]; [-25; 111]]; [[30; -1]; [-20; 1]]]; [[[1; -1]; [-1; 3]]; [[1; -1]; [-1; 1]]]]%Z
  [[1; 0]; [0; 0]]%Z 1.
Definition others_lose_refutation :=
  let p := others_lose_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     is_right p h x = 0 ->
     lam_h p h x <= 0).

(** a(x) is negative: best_wrong_r(x) < 0, given: R > 0 for a right answer and R < 0 for a wrong
    one; f** is unique; (H1) *)
Definition negative_constant_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  best_wrong_r_exists p x /\
  best_wrong_r p x < 0.

(** what remains of the bound: lam_h(h, x)*pi(x)*turns(n, x, h)/n <=
    best_wrong_lam(x)*pi(x)*turns(n, x, h)/n, where right(h, x) == 0, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition remaining_bound_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  is_right p h x = 0 ->
  INR n <> 0 /\
  best_wrong_lam_exists p x /\
  lam_h p h x * pi p x * turns p n x h / INR n <= best_wrong_lam p x * pi p x * turns p n x h /
      INR n.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p
      /\ exists x, In x (inputs p) /\ exists h, In h (advisors p) /\ is_right p h x = 0) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ exists x, In x
      (inputs p) /\ exists h, In h (advisors p) /\ is_right p h x = 0).
