(** Theorem 4.2: the limit of τ_j. Library/Performance/Ratio.v has the argument. *)
Require Import RRLA.Claims.Theorem_4_2.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Performance.RatioBounds RRLA.Library.Witnesses.Examples.

Lemma mean_r_nonzero p {ok : valid p} : hypothesis_H1 p -> input_law p (r p) <> 0.
Proof. intro holds; apply Rgt_not_eq, (mean_r_pos p holds). Qed.

Theorem as_ratio_holds : as_ratio_claim.
Proof.
  intros p ok _ unique one_gains signs; destruct (tau_value p unique one_gains signs) as [found ->].
  split; [exact found | split; [exact (mean_r_nonzero p one_gains) |]].
  apply Rmult_eq_compat_r, sum_ext; intros x _.
  unfold lam, D0, is_right, r; destruct (h_of p x); simpl; lra.
Qed.

Theorem as_loss_holds : as_loss_claim.
Proof.
  intros p ok _ unique one_gains signs;
    destruct (tau_as_loss p unique one_gains signs) as [found value].
  exact (conj found (conj (mean_r_nonzero p one_gains) value)).
Qed.

Theorem tau_if_any_holds : tau_if_any_claim.
Proof.
  intros p ok _ unique one_gains found;
    destruct (tau_is_long_run p unique one_gains found) as [? ->]; auto.
Qed.

Theorem in_the_long_run_holds : in_the_long_run_claim.
Proof.
  intros p ok signed unique one_gains signs.
  destruct (as_ratio_holds p ok signed unique one_gains signs) as [found value].
  destruct (tau_is_long_run p unique one_gains found) as [? ->]; auto.
Qed.

Theorem numerator_holds : numerator_claim.
Proof.
  intros p ok _ _ _ n; etransitivity; [apply (performance_by_input p (rrla p)) |].
  apply (E_ext (input_law p)), (rrla_performance p).
Qed.

Theorem denominator_holds : denominator_claim.
Proof.
  intros p ok _ unique one_gains; apply converges_to, (nrla_reward_tends p unique one_gains).
Qed.

Theorem all_losing_holds : all_losing_claim.
Proof.
  intros p ok _ unique one_gains _ _ (lose & found & value)%(ratio_if_all_lose p unique one_gains).
  refine (conj found (conj _ (conj _ (conj (mean_r_nonzero p one_gains) value)))); intros x input.
  - intros h advises; apply Rlt_not_eq; auto.
  - rewrite (sum_ext _ _ (fun h => / lam_h p h x)) by (intros; lra).
    apply Rlt_not_eq, inverses_negative; auto.
Qed.

(** ** The witness. Both of its advisors lose, so that τ can only be −113/369. *)

Notation witness := in_the_long_run_witness.

Lemma witness_meets : valid witness /\ reward_signs witness /\ unique_best witness
  /\ hypothesis_H1 witness /\ past_T0 a_tight witness /\ no_ties witness.
Proof. on_fractions witness; meets_all. Qed.

Lemma witness_ratio : long_run_ratio witness = -113 / 369.
Proof.
  destruct witness_meets as (ok & _ & unique & one_gains & _).
  destruct (ratio_if_all_lose witness unique one_gains) as (_ & _ & ->); clear;
    on_fractions witness; compare.
Qed.

Lemma witness_tau : tau_exists witness -> tau witness = -113 / 369.
Proof.
  destruct witness_meets as (ok & _ & unique & one_gains & _).
  intros [_ <-]%(tau_is_long_run witness unique one_gains); exact witness_ratio.
Qed.

(** Enters a refutation on the witness, as far as the printed equation. *)
Ltac printed_on_witness named :=
  change named with witness; cbv zeta; decompose [and] witness_meets;
    repeat (split; [assumption |]);
  clear; intros (found & _ & printed); contradict printed.

Theorem as_ratio_refuted : as_ratio_refutation.
Proof.
  unfold as_ratio_refutation; printed_on_witness as_ratio_witness.
  rewrite (witness_tau found); clear; on_fractions witness; compare.
Qed.

Theorem as_loss_refuted : as_loss_refutation.
Proof.
  unfold as_loss_refutation; printed_on_witness as_loss_witness.
  rewrite (witness_tau found); clear; on_fractions witness; compare.
Qed.

Theorem in_the_long_run_refuted : in_the_long_run_refutation.
Proof.
  unfold in_the_long_run_refutation; printed_on_witness witness.
  rewrite witness_ratio; clear; on_fractions witness; compare.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base; apply (tau_value base); assumption. Qed.

Theorem conditions_hold : conditions_claim.
Proof. satisfy_with negative_drifts. Qed.
