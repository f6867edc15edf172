(** Generated from the claims of remark-1.1: Rewards and losses are equivalent. *)

Require Import RRLA.Definitions.Measure.Losses.

(** it ranks predictors as L does: offset_reward(f) == loss_offset - tau_L(f), given: L is a
    loss *)
Definition ranks_as_loss_claim :=
  forall p, valid_rewarded p -> is_loss p ->
  forall f : predictor p, is_function p f ->
  offset_reward p f = loss_offset p - tau_L p f.

(** each reward ranks predictors as a loss does: Gamma(f) == right_reward - tau_L(f), given: R >
    0 for a right answer and R < 0 for a wrong one *)
Definition converse_claim :=
  forall p, valid_rewarded p -> reward_signs p ->
  forall f : predictor p, is_function p f ->
  Gamma p f = right_reward p - tau_L p f.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_rewarded p /\ is_loss p) /\
  (exists p, valid_rewarded p /\ reward_signs p).
