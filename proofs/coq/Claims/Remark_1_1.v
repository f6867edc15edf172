(** Generated from the claims of remark-1.1: Rewards and losses are equivalent. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Losses.

(** C − L has the signs of Section 2: (2*same_label(u, y) - 1) * (loss_offset - L(x, u, y)) > 0,
    given: L is a loss *)
Definition to_reward_claim :=
  forall p, valid p -> is_loss p ->
  forall x, In x (inputs p) -> forall u, In u (labels p) -> forall y, In y (labels p) ->
  (2 * same_label p u y - 1) * (loss_offset p - L p x u y) > 0.

(** it ranks predictors as L does: offset_reward(f) == loss_offset - tau_L(f), given: L is a
    loss *)
Definition ranks_as_loss_claim :=
  forall p, valid p -> is_loss p ->
  forall f : predictor, is_function p f ->
  offset_reward p f = loss_offset p - tau_L p f.

(** the reward forgone is a loss: L(x, u, y) > 0, where same_label(u, y) == 0, given: R > 0 for
    a right answer and R < 0 for a wrong one *)
Definition to_loss_claim :=
  forall p, valid p -> reward_signs p ->
  forall x, In x (inputs p) -> forall u, In u (labels p) -> forall y, In y (labels p) ->
  same_label p u y = 0 ->
  L p x u y > 0.

(** it ranks predictors as R does: tau_L(f) == E(sum(p(y, x) * R(x, y, y, h) for y)) - Gamma(f),
    where is_model(h) == 1, given: R > 0 for a right answer and R < 0 for a wrong one *)
Definition ranks_as_reward_claim :=
  forall p, valid p -> reward_signs p ->
  forall h, In h (advisors p) -> forall f : predictor, is_function p f ->
  is_model p h = 1 ->
  tau_L p f = sum (inputs p) (fun x => pi p x * sum (labels p) (fun y => p_given p y x * Reward
      p x y y h)) - Gamma p f.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ is_loss p) /\
  (exists p, valid p /\ reward_signs p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ exists u, In u (labels p) /\ exists y, In y (labels p)
      /\ same_label p u y = 0) /\
  (exists p, valid p /\ reward_signs p /\ exists h, In h (advisors p) /\ is_model p h = 1).
