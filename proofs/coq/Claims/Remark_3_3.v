(** Generated from the claims of remark-3.3: From T₀ on, γ has the sign of r₀. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Crossings.

(** the signs, with the least a(T): lam_h(h, x) / r_h(h, x) > 0, given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀, with a nonincreasing a(T) *)
Definition signs_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
      past_T0_non_increasing p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  r_h p h x <> 0 /\
  lam_h p h x / r_h p h x > 0.

(** the signs, with the least a(T): it is false that lam_h(h, x) / r_h(h, x) > 0, given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with
    the least a(T); no ties in training *)
Definition signs_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition signs_refutation :=
  let p := signs_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     r_h p h x <> 0 /\
     lam_h p h x / r_h p h x > 0).

(** the signs, with the proof's a(T): lam_h(h, x) / r_h(h, x) > 0, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀, with Hoeffding's a(T) *)
Definition explicit_signs_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> past_T0 a_hoeffding
      p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  r_h p h x <> 0 /\
  lam_h p h x / r_h p h x > 0.

(** the signs, with the proof's a(T): it is false that lam_h(h, x) / r_h(h, x) > 0, given: R > 0
    for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with
    the proof's a(T); no ties in training *)
Definition explicit_signs_refutation :=
  exists p,
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_proof p /\ no_ties
      p /\
  ~ (forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     r_h p h x <> 0 /\
     lam_h p h x / r_h p h x > 0).

(** the experts, at every T: lam_h(h, x) == r_h(h, x), where is_model(h) == 0, given: R > 0 for
    a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition experts_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_model p h = 0 ->
  lam_h p h x = r_h p h x.

(** the signs, for T big enough: lam_for_large_T(h, x) / r_h(h, x) > 0, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition signs_in_the_end_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  lam_for_large_T_exists p h x /\
  r_h p h x <> 0 /\
  lam_for_large_T p h x / r_h p h x > 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\
      past_T0_non_increasing p) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0
      a_hoeffding p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ exists h, In h
      (advisors p) /\ is_model p h = 0).
