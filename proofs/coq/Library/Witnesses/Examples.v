(** A problem that meets all of the paper's hypotheses. *)
Require Export RRLA.Library.Witnesses.Computation.

(** One input, p = (7/8, 1/8), rewards ±1, and an expert who always gives the second label. *)
Definition base := tabulated 1 2 keep_first [[7; 1]]%Z [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z [[0; 0]]%Z 1.

Lemma base_meets : valid base /\ reward_signs base /\ unique_best base /\ hypothesis_H1 base
  /\ sign_condition base /\ past_T0 a_tight base /\ past_T0 a_proof base /\ no_ties base.
Proof. on_fractions base; meets_all. Qed.

(** Proves a [hypotheses_claim] that is made of these. *)
Ltac met_by_base :=
  hnf; repeat lazymatch goal with |- _ /\ _ => split end;
  exists base; decompose [and] base_meets; repeat lazymatch goal with |- _ /\ _ => split end;
  try assumption.
