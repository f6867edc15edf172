(** Generated from the claims of equation-6: A share ε of the turns locks h(x) in. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.

(** h(x) gains credit: lam_h(h, x) > 0, where right(h, x) == 1, given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition gains_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_right p h x = 1 ->
  lam_h p h x > 0.

(** h(x) gains credit: it is false that lam_h(h, x) > 0, where right(h, x) == 1, given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with
    the least a(T); no ties in training *)
Definition gains_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition gains_refutation :=
  let p := gains_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     is_right p h x = 1 ->
     lam_h p h x > 0).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p
      /\ exists x, In x (inputs p) /\ exists h, In h (advisors p) /\ is_right p h x = 1).
