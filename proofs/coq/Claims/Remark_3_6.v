(** Generated from the claims of remark-3.6: Only the right advisors' credits fluctuate. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.

(** the other entries are 0: M_centred(x, h, z, g) == 0, where right(h, x)*right(g, z) == 0,
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition other_entries_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) -> forall h, In h (advisors p) ->
      forall g, In g (advisors p) ->
  is_right p h x * is_right p g z = 0 ->
  M_centred_exists p x h z g /\
  M_centred p x h z g = 0.

(** the other entries are 0: it is false that M_centred(x, h, z, g) == 0, where right(h,
    x)*right(g, z) == 0, given: R > 0 for a right answer and R < 0 for a wrong one; f** is
    unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties in training *)
Definition other_entries_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition other_entries_refutation :=
  let p := other_entries_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall x, In x (inputs p) -> forall z, In z (inputs p) -> forall h, In h (advisors p) ->
      forall g, In g (advisors p) ->
     is_right p h x * is_right p g z = 0 ->
     M_centred_exists p x h z g /\
     M_centred p x h z g = 0).

(** and so are those about the means: M_full(x, h, z, g) == 0, where right(h, x)*right(g, z) ==
    0, given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition about_the_means_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) -> forall z, In z (inputs p) -> forall h, In h (advisors p) ->
      forall g, In g (advisors p) ->
  is_right p h x * is_right p g z = 0 ->
  M_full_exists p x h z g /\
  M_full p x h z g = 0.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p
      /\ exists x, In x (inputs p) /\ exists h, In h (advisors p) /\ is_right p h x = 0) /\
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p
      /\ exists x, In x (inputs p) /\ exists z, In z (inputs p) /\ exists h, In h (advisors p)
      /\ exists g, In g (advisors p) /\ is_right p h x * is_right p g z = 0).
