(** Generated from the claims of equation-5: Credits follow their drifts. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.

(** in the mean: mean_credit(n, x, h) == (c0(x, h) + lam_h(h, x)*pi(x)*turns(n, x, h)) / n,
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition in_the_mean_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
  INR n <> 0 /\
  mean_credit p n x h = (c0 p x h + lam_h p h x * pi p x * turns p n x h) / INR n.

(** a is positive: min(abs(lam_h(h, x))*pi(x) for h) > 0, given: R > 0 for a right answer and R
    < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition tolerance_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall x, In x (inputs p) ->
  advisors p <> [] /\
  minimum (advisors p) (fun h => Rabs (lam_h p h x) * pi p x) > 0.

(** a is positive: it is false that min(abs(lam_h(h, x))*pi(x) for h) > 0, given: R > 0 for a
    right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the
    least a(T); no ties in training *)
Definition tolerance_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[400; -1231]; [-400; 1344]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition tolerance_refutation :=
  let p := tolerance_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall x, In x (inputs p) ->
     advisors p <> [] /\
     minimum (advisors p) (fun h => Rabs (lam_h p h x) * pi p x) > 0).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p).
