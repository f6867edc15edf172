(** Generated from the claims of remark-2.2: Which credits a cycle can change. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Preliminaries.

(** an input that is not seen: move_if_unseen(past, x, h) == 0 *)
Definition not_seen_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall past : list cycle,
  move_if_unseen p past x h = 0.

(** an advisor who does not lead: move(past, x, h) == 0, where most_credible(past, x, h) == 0 *)
Definition not_leading_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall past : list cycle,
  most_credible p past x h = 0 ->
  move p past x h = 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ exists x, In x (inputs p) /\ exists h, In h (advisors p) /\ exists past
      : list cycle, most_credible p past x h = 0).
