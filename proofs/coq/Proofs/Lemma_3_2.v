(** Lemma 3.2: the tail bound, for finite-valued steps. *)
Require Import RRLA.Claims.Lemma_3_2.
Require Import RRLA.Library.Martingales.Differences.

Theorem tail_holds : tail_claim.
Proof.
  intros p ok steps n ? eps ? ?; split; [nra |].
  apply (average_tail (source p) (ok := ok) _ _ _ _ _ steps); auto; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists fair_walk; split; apply fair_walk_fits. Qed.

Theorem conditions_hold : conditions_claim.
Proof. exists fair_walk; do 2 (split; [apply fair_walk_fits |]); simpl; lra. Qed.
