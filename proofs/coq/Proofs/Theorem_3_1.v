(** Theorem 3.1: its hypotheses can be met. The theorem is in Measure/Theorem_3_1.v. *)
Require Import RRLA.Claims.Theorem_3_1.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Credits.AlmostSureLimits RRLA.Library.Training.SignCondition
 .

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  destruct base_meets as (ok & signs & unique & one_gains & same_signs & _).
  destruct (hoeffding_T0_exists base ok unique one_gains)
    as (t & sized%(valid_with_T base t ok) & late).
  repeat apply conj; [exists base | exists (with_T base t) | exists base ..];
    repeat (split; [assumption |]).
  - assumption.
  - apply hoeffding_is_non_increasing; assumption.
  - intros x input; specialize (same_signs x input); split; nra.
  - apply le_n.
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  assert (some_expert negative_drifts) by (hnf; simpl; lia).
  split_conditions; [satisfy_with negative_drifts | | satisfy_with lucky_model].
  exists negative_drifts; do 4 (split; [on_fractions negative_drifts; meets |]).
  split; [assumption | on_fractions negative_drifts; satisfy].
Qed.
