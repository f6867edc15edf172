(** Remark 3.6: under (S) only the credits of h(x) matter; under T ≥ T₀ as printed, others may. *)
Require Import RRLA.Claims.Remark_3_6.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Library.Credits.Centering.

Theorem about_the_means_holds : about_the_means_claim.
Proof.
  intros p ok _ _ one_gains signs x input z other h advises g also wrong; apply converges_to.
  pose proof (scaled_covariance_tends p one_gains signs x h z g input advises other also) as tends.
  rewrite wrong, Rmult_0_l in tends; exact tends.
Qed.

Theorem other_entries_holds : other_entries_claim.
Proof.
  intros p ok _ _ one_gains signs x input z other h advises g also wrong; apply converges_to.
  pose proof (centred_product_tends p one_gains signs x h z g input advises other also) as tends.
  unfold limit_covariance in tends; rewrite wrong, Rmult_0_l in tends; exact tends.
Qed.

(** The expert's mean square is at least the square of its mean credit per cycle, whose limit is
    not 0. *)
Theorem other_entries_refuted : other_entries_refutation.
Proof.
  refute_on_rare_label; intros p x ok _ one_gains input some flipped printed.
  destruct (expert_falls p x input one_gains some flipped) as (advises & wrong & [means _] & falls).
  destruct (printed x input x input _ advises _ advises) as [tends value]; [rewrite wrong; ring |].
  enough (0 <= M_centred p x 1 x 1 - credit_limit p x 1 * credit_limit p x 1) by nra.
  apply (limit_at_least 1 _ _ _ (CV_minus _ _ _ _ tends (CV_mult _ _ _ _ means means)));
    intros n late%le_INR.
  simpl in late; pose proof (square_of_mean (after (rrla p) n) (credit_per_cycle p x 1)).
  enough (after (rrla p) n (fun past => credit_per_cycle p x 1 past ^ 2)
    <= centred_product p x 1 x 1 n) by lra.
  apply (E_le_surely _ _ _ _ (surely_length (rrla p) n)); intros past size.
  unfold fluctuation, credit_per_cycle; rewrite wrong, size; set (average := credit p past x 1 / _).
  replace (_ * _) with (sqrt (INR n) * sqrt (INR n) * average ^ 2) by ring. rewrite sqrt_sqrt; nra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.

Theorem conditions_hold : conditions_claim.
Proof. split_conditions; satisfy_with base. Qed.
