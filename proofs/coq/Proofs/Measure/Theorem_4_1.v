(** Theorem 4.1: NRLA's credits grow at the rate r π, whatever T is. *)
Require Import RRLA.Claims.Measure.Theorem_4_1.
Require Import RRLA.Library.Measure.Transfer RRLA.Library.Performance.Nrla.
Require Import RRLA.Library.Witnesses.Examples.

Theorem credits_holds : credits_claim.
Proof.
  intros p ok _ unique one_gains run x input h advises; rewrite (Rmult_comm (r_h p h x)).
  apply (sure_limit_average_tends run (fun past => credit p past x h)).
  apply (credit_by_share p x _ (nrla p) (nrla_cycles p)
    (nrla_on_track p x unique input) h _ advises).
  apply (locked_shares p x (nrla p) (nrla_cycles p)), nrla_locks_in; assumption.
Qed.

(** On the base problem the true limit is r₀ = 3/4, and the printed one γ = 9/16. *)
Theorem credits_refuted : credits_refutation.
Proof.
  destruct base_meets as (ok & signs & unique & one_gains & _ & _ & ? & ?).
  hnf; change credits_witness with base; repeat (split; [assumption |]); intro printed.
  assert (input : In O (inputs base)) by (left; reflexivity).
  destruct (realization_exists (nrla base)) as [run].
  pose proof (almost_sure_limit_unique _ _ _ _ (printed run O input O (model_advises base))
    (credits_holds base ok signs unique one_gains run O input O (model_advises base))) as equal.
  contradict equal; clear; on_fractions base; compare.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (nrla p)). Qed.
