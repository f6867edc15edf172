(** (5): Lemma 3.2 applies to the Δ_j, and so each credit follows its drift almost surely. *)
Require Import RRLA.Claims.Measure.Equation_5.
Require Import RRLA.Library.Measure.CreditMartingale RRLA.Library.Measure.CreditLimits.
Require RRLA.Proofs.Equation_5.

Theorem conditional_drift_holds : conditional_drift_claim.
Proof. intros p ok _ _ _ run x input h _ j; exact (conditional_drift p run x h j input). Qed.

Theorem martingale_difference_holds : martingale_difference_claim.
Proof.
  intros p ok _ _ _ run x input h _.
  exact (conj (is_filtration_natural run) (is_martingale_difference_Delta p run x h input)).
Qed.

Theorem bounded_differences_holds : bounded_differences_claim.
Proof.
  intros p ok _ _ _ run x input h advises.
  pose proof (measurable_Delta_bounded p run x h (2 * R_max p)) as event.
  split; [exact event | apply (almost_surely_iff _ _ event), Delta_bounded; assumption].
Qed.

Theorem almost_surely_holds : almost_surely_claim.
Proof.
  intros p ok _ _ _ run x input h advises.
  apply (almost_surelyS _ _ _ (martingale_strong_law _ _ _ (is_filtration_natural run)
    (is_martingale_difference_Delta p run x h input) _ (Delta_bounded p run x h input advises))).
  intros w tends; rewrite <- Rplus_0_r.
  eapply tends_like; [| exact (CV_plus _ _ _ _ tends (over_n_vanishes (c0 p x h)))].
  intros n ?%INR_pos; cbv beta; rewrite sum_of_Delta; unfold nu, drift.
  rewrite length_history; field; lra.
Qed.

Lemma display_probability p {ok : valid p} (run : realization (rrla p)) x eps :
  has_probability (Pr run)
    (fun w => exists n, forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true)
    (in_time (rrla p) (display_5 p x eps)).
Proof.
  apply (eventually_probability run _ (fun k w => display_5 p x eps (history run k w) = true)).
  reflexivity.
Qed.

Theorem display_holds : display_claim.
Proof.
  intros p ok signed unique one_gains signs run x input eps [positive _].
  use_probability (display_probability p run x eps).
  apply (in_time_surely (rrla p)), (display_5_in_the_end p x input); [| exact positive].
  exact (proj2 (Proofs.Equation_5.tolerance_holds p ok signed unique one_gains signs x input)).
Qed.

(** If a = 0, then (5) holds at no cycle. *)
Lemma display_never_holds p x eps : valid p -> least_drift p x = 0 ->
  in_time (rrla p) (display_5 p x eps) <> 1.
Proof.
  intros ok none certain.
  enough (in_time (rrla p) (display_5 p x eps) + in_time (rrla p) (display_5 p x eps) <= 1) by lra.
  apply (in_time_exclusive (rrla p)); intros past _ close; rewrite display_5_spec, none in close.
  specialize (close O (model_advises p)); pose proof (Rabs_pos (off_drift p x 0 past)); lra.
Qed.

Theorem display_refuted : display_refutation.
Proof.
  destruct Proofs.Equation_5.tolerance_refuted as [ok _].
  apply Proofs.Equation_5.refuted_by_no_tolerance; intros none printed.
  change (valid display_witness) in ok; destruct (realization_exists (rrla display_witness))
    as [run].
  apply (display_never_holds display_witness O (1 / 2) ok none).
  rewrite <- (proj2 (display_probability display_witness run O (1 / 2))).
  apply (printed run); [left; reflexivity | lra].
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
