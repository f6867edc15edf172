(** What the prover of formulas assumes about the credits in one run. *)
Require Import RRLA.Claims.Run_facts.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Definitions.Runs.
Require Import RRLA.Library.Training.WellDefined RRLA.Library.Witnesses.Examples.

Lemma one_step p n j x h run : INR j = INR n + 1 ->
  credit_in p j x h run - credit_in p n x h run
  = ind (h =? advisor p (first_cycles run n) x)%nat * gain p x h (run n).
Proof. rewrite <- S_INR; intros ->%INR_eq; unfold credit_in, advisor; simpl; ring. Qed.

Theorem others_stay_holds : others_stay_claim.
Proof.
  intros p _ x _ h _ n _ j _ run _ next; rewrite one_step by exact next.
  unfold leader_in, advisor_number.
  destruct (Nat.eqb_spec h (advisor p (first_cycles run n) x)) as [<- |]; simpl; ring.
Qed.

Theorem step_bounded_holds : step_bounded_claim.
Proof.
  intros p ok x _ h advises n _ j _ run possible next; rewrite one_step by exact next.
  pose proof (gain_bounded p x h (run n) advises (possible n)) as bound.
  destruct Nat.eqb; simpl; [rewrite Rmult_1_l; exact bound |].
  rewrite Rmult_0_l, Rabs_R0; exact (Rle_trans _ _ _ (Rabs_pos _) bound).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
