(** Generated from the claims of theorem-3.1: RRLA locks onto the right advisor. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.
Require Import RRLA.Definitions.Crossings.

(** head_start(x): the model's least lead over an expert in the initial credits at $x$, capped
    at 1 *)
Definition head_start (p : problem) (x : nat) :=
  minimum (advisors p) (fun g => sum (advisors p) (fun h => is_model p h * c0 p x h) - c0 p x g
      + is_model p g).
Definition head_start_exists (p : problem) (x : nat) :=
  advisors p <> [].

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p)
      /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\
      past_T0_non_increasing p) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ gains_agree p) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ some_expert p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ exists x, In x
      (inputs p) /\ advisors p <> [] /\ maximum (advisors p) (fun g => lam_h p g x) < 0) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ some_expert p /\
      exists x, In x (inputs p) /\ Rmax (gamma p x) (- r0 p x) <= 0) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ exists x, In x
      (inputs p) /\ head_start_exists p x /\ Rmin (Rmin (gamma p x) (- r0 p x)) (head_start p x)
      > 0).
