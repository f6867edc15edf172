(** Generated from the claims of remark-3.1: Shifting the rewards to meet (H1). *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Preliminaries.
Require Import RRLA.Definitions.ModifiedRewards.

(** only x₀ is shifted: r_mod(alpha, h, x, z) == r_h(h, z) + shift(alpha, x)*delta(x, z), where
    one_best(x) == 1, given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique;
    at some input one r_h(x) is above all the others *)
Definition only_there_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> one_best_somewhere p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) -> forall h, In h (advisors p) ->
      forall alpha : R, 0 < alpha < 1 ->
  one_best p x = 1 ->
  r_mod p alpha h x z = r_h p h z + shift p alpha x * delta p x z.

(** (H1): the best gains: max(r_mod(alpha, h, x, x) for h) > 0, where one_best(x) == 1, given: R
    > 0 for a right answer and R < 0 for a wrong one; f** is unique; at some input one r_h(x) is
    above all the others *)
Definition best_gains_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> one_best_somewhere p ->
  forall x, In x (inputs p) -> forall alpha : R, 0 < alpha < 1 ->
  one_best p x = 1 ->
  advisors p <> [] /\
  maximum (advisors p) (fun h => r_mod p alpha h x x) > 0.

(** (H1): the others lose: r_mod(alpha, h, x, x) < 0, where one_best(x) * (max(r_h(g, x) for g)
    - r_h(h, x)) > 0, given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique;
    at some input one r_h(x) is above all the others *)
Definition others_lose_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> one_best_somewhere p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall alpha : R, 0 < alpha < 1 ->
  advisors p <> [] -> one_best p x * (maximum (advisors p) (fun g => r_h p g x) - r_h p h x) > 0
      ->
  r_mod p alpha h x x < 0.

(** r_h(x₀) depends only on h's answer and rewards at x₀: r_replaced(other, h, x) ==
    sum(answers_replaced(other, h, x, u) * sum(p(y, x)*R(x, u, y, h) for y) for u), given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique *)
Definition local_rewards_claim :=
  forall p, valid p -> reward_signs p -> unique_best p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall other : nat -> nat -> nat
      -> nat -> R,
  r_replaced p other h x = sum (labels p) (fun u => answers_replaced p other h x u * sum (labels
      p) (fun y => p_given p y x * Reward p x u y h)).

(** on those rewards alone, for the model too: it is false that r_replaced(other, h, x) ==
    r_h(h, x), given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique *)
Definition model_rewards_witness :=
  tabulated 1 1 keep_first [[1; 0]; [0; 1]]%Z
  [[1; 1]]%nat [[0; 0]; [1; 1]]%nat
  [[[[2; -2]; [-2; 2]]; [[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]; [[1; -1]; [-1; 1]]]]%Z
  [[0; 0]; [0; 0]]%Z 1.
Definition model_rewards_refutation :=
  let p := model_rewards_witness in
  valid p /\ reward_signs p /\ unique_best p /\
  ~ (forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall other : nat -> nat ->
      nat -> nat -> R,
     r_replaced p other h x = r_h p h x).

(** an expert's r_h(x₀) depends only on its rewards at x₀: r_replaced(other, h, x) == r_h(h, x),
    where is_model(h) == 0, given: R > 0 for a right answer and R < 0 for a wrong one; f** is
    unique *)
Definition expert_rewards_claim :=
  forall p, valid p -> reward_signs p -> unique_best p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall other : nat -> nat -> nat
      -> nat -> R,
  is_model p h = 0 ->
  r_replaced p other h x = r_h p h x.

(** one best advisor at every input gives (H1): H1_after_shifts(alpha) == 1, where
    min(one_best(x) for x) == 1, given: R > 0 for a right answer and R < 0 for a wrong one; f**
    is unique *)
Definition unique_gives_H1_claim :=
  forall p, valid p -> reward_signs p -> unique_best p ->
  forall alpha : R, 0 < alpha < 1 ->
  inputs p <> [] -> minimum (inputs p) (fun x => one_best p x) = 1 ->
  H1_after_shifts p alpha = 1.

(** (H1) gives one best advisor at every input: one_best(x) == 1, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition H1_gives_unique_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  one_best p x = 1.

(** ties can be broken: H1_after_tie_break(eps) == 1, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique *)
Definition ties_broken_claim :=
  forall p, valid p -> reward_signs p -> unique_best p ->
  forall eps : R, 0 < eps ->
  H1_after_tie_break p eps = 1.

(** the sets D_h partition the inputs: sum(in_D(h, x) for h) == 1, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition partition_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) ->
  sum (advisors p) (fun h => in_D p h x) = 1.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ one_best_somewhere p) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ one_best_somewhere p /\ exists x, In
      x (inputs p) /\ one_best p x = 1) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ one_best_somewhere p /\ exists x, In
      x (inputs p) /\ exists h, In h (advisors p) /\ advisors p <> [] /\ one_best p x * (maximum
      (advisors p) (fun g => r_h p g x) - r_h p h x) > 0) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ exists h, In h (advisors p) /\
      is_model p h = 0) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ inputs p <> [] /\ minimum (inputs p)
      (fun x => one_best p x) = 1).
