(** (6): h(x) gains credit under (S), and need not without it. The paper's induction is in
    Measure/Equation_6.v. *)
Require Import RRLA.Claims.Equation_6.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Credits.AlmostSureLimits.

Theorem gains_holds : gains_claim.
Proof.
  intros p ok _ _ one_gains signs x input h _.
  destruct (is_right_spec p h x) as [[-> _] | [_ ->]];
    [intros _; apply lam_signs; assumption | lra].
Qed.

Theorem gains_refuted : gains_refutation.
Proof.
  refute_on_rare_label; intros p x ok _ one_gains input _ flipped printed.
  pose proof (all_lose p x input one_gains flipped _ (h_of_advises p x)).
  destruct (is_right_spec p (h_of p x) x) as [[_ right] | []]; [| tauto].
  specialize (printed x input _ (h_of_advises p x) right); lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
