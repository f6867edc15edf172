(** Values of t and s at which the exponential bounds on the credit walks are below 1. *)
Require Export RRLA.Library.Witnesses.Conditions RRLA.Library.Credits.LockInRate.

(** Proves [settling_rate W t x < 1] or [downward_mgf W s h x < 1] by Hoeffding's lemma. *)
Ltac bound_rate W :=
  assert (valid W) by (on_fractions W; meets);
  lazymatch goal with
  | |- settling_rate _ _ _ < 1 =>
      apply rate_below_1; [.. | intros ? [<- | [<- | []]]]; try assumption;
      try on_fractions W; satisfy
  | |- downward_mgf _ _ _ _ < 1 =>
      apply against_drift; try assumption; try on_fractions W; satisfy
  end.

Lemma base_rate_below_1 : settling_rate base (1 / 10) 0 < 1.
Proof. bound_rate base. Qed.

Lemma base_mgf_below_1 : downward_mgf base (1 / 10) 0 0 < 1.
Proof. bound_rate base. Qed.

(** Proves a condition on W in which some minimum has the term [1 - rate], given [rate < 1]. *)
Ltac satisfy_minimum W :=
  repeat lazymatch goal with
  | |- _ /\ _ => split
  | |- Rmin _ _ > 0 => apply Rmin_glb_lt
  | |- 0 < Rmin _ _ => apply Rmin_glb_lt
  end;
  first [lra | on_fractions W; satisfy | satisfy].

(** Introduces W with its hypotheses, and then one index after another. *)
Ltac choose_problem W :=
  exists W; repeat lazymatch goal with
  |- _ /\ _ => split; [first [assumption | on_fractions W; satisfy] |] end.
Ltac choose_index i := exists i; try (split; [solve [member | lia | lra] |]).
