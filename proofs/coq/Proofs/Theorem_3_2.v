(** Theorem 3.2: the limit covariance, from Library/Credits/Covariance.v. The limit in law is in
    Measure/Theorem_3_2.v. *)
Require Import RRLA.Claims.Theorem_3_2.
Require Import RRLA.Library.Credits.Covariance RRLA.Library.Witnesses.Examples.

Lemma lam_of_leader p x : lam p x = lam_h p (h_of p x) x.
Proof. unfold lam, D0, is_right, r; destruct (h_of p x); simpl; lra. Qed.

Theorem covariance_holds : covariance_claim.
Proof.
  intros p ok _ _ one_gains signs x first z second; pose proof (INR_pos _ (V_pos p ok)).
  destruct (M_value p one_gains signs x z first second) as [found ->].
  split; [exact found | split; [lra |]].
  rewrite !lam_of_leader; exact (gain_covariance p x z first second).
Qed.

(** The base problem meets (S) too, so the true forms give its limits. *)

Ltac not_the_covariance witness :=
  hnf; change witness with base;
  pose proof base_meets as (ok & signed & unique & one_gains & signs & ? & _ & ?);
  repeat (split; [assumption |]); assert (input : In O (inputs base)) by (left; reflexivity);
  intros formula; destruct (formula O input O input) as (_ & _ & wrong); contradict wrong;
  destruct (covariance_holds base ok signed unique one_gains signs O input O input) as (_ & _ & ->);
  clear; on_fractions base; compare.

Theorem covariance_refuted : covariance_refutation.
Proof. not_the_covariance covariance_witness. Qed.

(** Neither a plus before θ, nor the mending of all three slips, saves the formula. *)
Theorem with_plus_refuted : with_plus_refutation.
Proof. not_the_covariance with_plus_witness. Qed.

Theorem slips_mended_refuted : slips_mended_refutation.
Proof. not_the_covariance slips_mended_witness. Qed.

(** With two inputs, the formula fails if its only fault is that θ is not conditioned on X. *)
Theorem theta_unconditioned_refuted : theta_unconditioned_refutation.
Proof.
  set (p := theta_unconditioned_witness).
  assert (valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\
    no_ties p /\ sign_condition p) as (ok & signed & unique & one_gains & ? & ? & signs)
    by (unfold p; on_fractions theta_unconditioned_witness; meets_all).
  red; fold p; cbv zeta; repeat (split; [assumption |]); intro formula.
  assert (input : In O (inputs p)) by (left; reflexivity).
  destruct (formula O input O input) as (_ & _ & wrong); contradict wrong.
  destruct (covariance_holds p ok signed unique one_gains signs O input O input) as (_ & _ & ->).
  clear; unfold p; on_fractions theta_unconditioned_witness; compare.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.
