(** Lemma 1: the law of total expectation. *)
Require Import RRLA.Claims.Lecture_lemma_1.
Require Import RRLA.Library.Martingales.Trees.

Theorem total_expectation_holds : total_expectation_claim.
Proof. intros p ok j _; symmetry; apply (total_expectation p (U j) Z.eqb), Z.eqb_spec. Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists one_toss; apply one_toss_fits. Qed.
