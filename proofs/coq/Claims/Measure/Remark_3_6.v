(** Generated from the claims of remark-3.6: Only the right advisors' credits fluctuate. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.
Require Import RRLA.Definitions.Measure.Realization.

(** no other term is relevant: credit_limit(x, h) == 0, where right(h, x) == 0, given: R > 0 for
    a right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition other_terms_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_right p h x = 0 ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n)
      0).

(** no other term is relevant: it is false that credit_limit(x, h) == 0, where right(h, x) == 0,
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as
    printed, with the least a(T); no ties in training *)
Definition other_terms_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition other_terms_refutation :=
  let p := other_terms_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     is_right p h x = 0 ->
     almost_surely (Pr run) (fun w =>
       Un_cv (fun n => credit p (history run n w) x h / INR n)
         0)).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
