(** Recovery from a change. *)
Require Import RRLA.Claims.Beyond_recovery.
Require Import RRLA.Library.Walks.Conditions.
Require Import RRLA.Library.Walks.DistributionChange.

Theorem turns_per_age_holds : turns_per_age_claim.
Proof.
  intros p ok holds signs x input h advises g successor new new_ok.
  intros [[right%right_advisor falls]%Rmin_Rgt rises]%Rmin_Rgt.
  assert (rose : 0 < drift p x h) by (rewrite right; apply right_rises; assumption).
  assert (fallen : mu_after p new h x < 0) by lra. rewrite (Rabs_left _ fallen).
  (* Before the change, Theorem 3.1 gives h's mean credit. *)
  destruct (credits_after_lock_in p x input h (rrla_locks_in p x holds signs input) advises)
    as [[means _] value].
  unfold converges, credit_limit, sure_limit, is_right in *.
  rewrite value, <- right, Nat.eqb_refl, Rmult_1_r, Rmult_comm in means.
  apply (turns_per_age_tends p new x input h g advises successor rose fallen rises), converges_to
    in means as [tends ratio].
  split; [split; [| exact tends] | split; [lra | exact ratio]].
  intro m; apply (all_turns_range p new x input h g); assumption.
Qed.

Theorem at_most_holds : at_most_claim.
Proof.
  intros p ok holds signs x input h advises g successor new new_ok m _ n.
  intros [[right%right_advisor falls]%Rmin_Rgt rises]%Rmin_Rgt.
  assert (rose : 0 < mu p h x) by (rewrite right; apply right_rises; assumption).
  assert (fallen : mu_after p new h x < 0) by lra. rewrite (Rabs_left _ fallen).
  split; [unfold mean_stray_exists; rewrite Rabs_pos_eq; lra | split; [lra |]].
  eapply Rle_trans.
  { exact (turns_after_at_most p new x input h g advises successor rose fallen rises m n). }
  rewrite <- (Rabs_pos_eq (mu_after p new g x)) by lra.
  unfold delay; rewrite <- !Rplus_assoc; apply Rle_refl.
Qed.

Section TurnedBad.
Context p {ok : valid p} (holds : hypothesis_H1 p) (signs : sign_condition p).
Context x (input : In x (inputs p)) new {new_ok : valid (with_rho p new)}.
Context (falls : - mu_after p new (h_of p x) x > 0).

Lemma fallen : drift (with_rho p new) x (h_of p x) < 0.
Proof. unfold drift, mu_after in *; lra. Qed.

(** The old and the new drift differ, and both lie in the range of a step. *)
Lemma step_varies : 0 < step_range p (h_of p x) x.
Proof.
  pose proof fallen; pose proof (right_rises p x holds signs input).
  destruct (drift_range p x input (h_of p x)) as [_ high].
  destruct (drift_range (with_rho p new) x input (h_of p x)) as [low _].
  change (lowest_step (with_rho p new)) with (lowest_step p) in low; unfold step_range; lra.
Qed.

Lemma spread_nonzero m n : (1 <= m)%nat -> (INR m + INR n) * step_range p (h_of p x) x ^ 2 <> 0.
Proof.
  intros ?%INR_pos; pose proof (pos_INR n); pose proof step_varies.
  apply Rgt_not_eq, Rmult_lt_0_compat; nra.
Qed.
End TurnedBad.

Theorem still_in_the_lead_holds : still_in_the_lead_claim.
Proof.
  intros p ok holds signs x input h advises new new_ok m old n l t positive.
  intros [[->%right_advisor falls]%Rmin_Rgt shrinks]%Rmin_Rgt.
  split; [has_value | split; [exact (spread_nonzero p holds signs x input new falls m n old) |]].
  eapply Rle_ge, Rle_trans; [| apply (still_leads p new x input _ advises m) with (l := l);
    auto using right_rises, fallen].
  apply Rplus_le_compat_l, Ropp_le_contravar, Rplus_le_compat_r, wrong_leader_rare; auto; lra.
Qed.

Theorem at_least_holds : at_least_claim.
Proof.
  intros p ok holds signs x input h advises new new_ok m old n l t positive.
  intros [[->%right_advisor falls]%Rmin_Rgt shrinks]%Rmin_Rgt.
  split; [has_value | split; [exact (spread_nonzero p holds signs x input new falls m n old) |]].
  pose proof (Rgt_not_eq _ _ (step_varies p holds signs x input new falls)).
  eapply Rle_ge, Rle_trans; [| apply (keeps_turns p new x input _ advises m) with (l := l);
    auto using right_rises, fallen].
  apply Rmult_le_compat_l; [apply pos_INR |].
  apply Rplus_le_compat_l, Ropp_le_contravar, Rplus_le_compat_r, wrong_leader_rare; auto; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

(** The model always gives the first label and the expert the second. The labels then swap. *)
Notation constant_advisors counts := (tabulated 1 1 keep_first [counts]%Z [[1]]%nat [[0]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z [[0; 0]]%Z 1).
Definition sure_model := constant_advisors [7; 1]%Z.
Definition flipped := constant_advisors [1; 7]%Z.

Theorem conditions_hold : conditions_claim.
Proof.
  assert (new_drifts : forall h, mu_after sure_model (rho flipped) h 0 = drift flipped 0 h)
    by reflexivity.
  assert (valid (with_rho sure_model (rho flipped)))
    by (change (valid flipped); on_fractions flipped; meets).
  assert (drift flipped 0 0 < 0 < drift flipped 0 1) by (on_fractions flipped; satisfy).
  assert (settling_rate sure_model (1 / 10) 0 < 1) by bound_rate sure_model.
  split; choose_problem sure_model; choose_index O; choose_index O; [choose_index 1%nat |].
  all: exists (rho flipped); (split; [assumption |]); rewrite !new_drifts.
  - satisfy_minimum sure_model.
  - choose_index (1 / 10); satisfy_minimum sure_model.
Qed.
