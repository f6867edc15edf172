(** Corollary 4.1: two lower bounds on τ. Library/Performance/RatioBounds.v has the argument. *)
Require Import RRLA.Claims.Corollary_4_1.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Performance.MinimumRewardBound.

Theorem first_bound_holds : first_bound_claim.
Proof.
  intros p ok _ unique one_gains signs a admissible%Rge_le;
    pose proof (mean_r_pos p one_gains) as positive.
  refine (conj (proj1 (tau_as_loss p unique one_gains signs)) (conj _ (conj _ _))).
  - exact (under_root_nonneg p a admissible).
  - exact (Rgt_not_eq _ _ positive).
  - exact (tau_at_least p unique one_gains signs a _ admissible (conj positive (Rle_refl _))).
Qed.

Theorem long_run_first_bound_holds : long_run_first_bound_claim.
Proof.
  intros p ok signed unique one_gains signs a admissible.
  destruct (first_bound_holds p ok signed unique one_gains signs a admissible) as [found bound].
  destruct (tau_is_long_run p unique one_gains found) as [? ->]; auto.
Qed.

Theorem without_B_holds : without_B_claim.
Proof.
  intros p ok _ unique one_gains signs everywhere; change (share_of_D0 p = 1) in everywhere.
  assert (some : least_on_D0_exists p).
  { intro none; enough (share_of_D0 p = 0) by lra. apply sum_zero; intros x input.
    destruct (D0_cases p x) as [(inside & _) | (_ & ->)]; [| lra].
    elim (in_nil (a := x)); rewrite <- none; apply filter_In; auto. }
  pose proof (least_r_pos p one_gains _ some (incl_filter _ _) : 0 < least_on_D0 p).
  pose proof (least_mean_le p) as below.
  pose proof (tau_at_least p unique one_gains signs _ (least_on_D0 p) (Rle_refl _)) as bound.
  rewrite everywhere, Rmult_1_r in below, bound.
  refine (conj (proj1 (tau_as_loss p unique one_gains signs))
    (conj (a_tight_nonneg p) (conj some _))).
  split; [| apply bound]; lra.
Qed.

Theorem without_A_holds : without_A_claim.
Proof.
  intros p ok _ unique one_gains signs nowhere; change (share_of_D0 p = 0) in nowhere.
  destruct (tau_as_loss p unique one_gains signs) as [found ->]; split; [exact found |].
  pose proof (loss_by_share p one_gains signs) as small%abs_le; rewrite nowhere in small.
  replace (loss_on_D0 p) with 0; lra.
Qed.

(** ** The witness against (i), on which every advisor loses *)

Notation one_input := long_run_first_bound_witness.

Theorem long_run_first_bound_refuted : long_run_first_bound_refutation.
Proof.
  assert (facts : valid one_input /\ reward_signs one_input /\ unique_best one_input
    /\ hypothesis_H1 one_input /\ past_T0 a_tight one_input /\ no_ties one_input)
    by (on_fractions one_input; meets_all).
  destruct facts as (ok & ? & unique & one_gains & ? & ?); repeat (split; [assumption |]).
  intro printed; destruct (printed _ (Rge_refl _)) as (_ & _ & _ & bound); contradict bound.
  destruct (ratio_if_all_lose one_input unique one_gains) as (_ & _ & ->); [| apply below_bound];
    clear; on_fractions one_input; compare.
Qed.

Theorem first_bound_refuted : first_bound_refutation.
Proof.
  destruct long_run_first_bound_refuted as (ok & ? & unique & one_gains & ? & ? & fails).
  unfold first_bound_refutation; change first_bound_witness with one_input;
    repeat (split; [assumption |]).
  contradict fails; intros a [found bound]%fails.
  destruct (tau_is_long_run one_input unique one_gains found) as [? ->]; split; assumption.
Qed.

(** ** Part (ii) *)

Theorem second_bound_holds : second_bound_claim.
Proof. intros p ok _; exact (second_bound_for_tau p). Qed.
Theorem long_run_second_bound_holds : long_run_second_bound_claim.
Proof. intros p ok _; exact (second_bound_for_long_run p). Qed.
Theorem second_bound_refuted : second_bound_refutation.
Proof. exact (refutes_second_bound _ fails_for_tau). Qed.
Theorem long_run_second_bound_refuted : long_run_second_bound_refutation.
Proof. exact (refutes_second_bound _ fails_for_long_run). Qed.
Theorem hypotheses_hold : hypotheses_claim.
Proof. exact second_bound_applies. Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  split_conditions.
  - exists base; on_fractions base; meets_all; eexists; apply Rge_refl.
  - destruct second_bound_applies as (p & meets); exists p.
    repeat (split; [apply meets |]); eexists; apply Rge_refl.
  - satisfy_with base.
  - satisfy_with right_expert.
Qed.
