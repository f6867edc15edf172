(** Bounded martingale differences without a last step: Azuma's inequality, and orthogonality. *)
Require Export RRLA.Definitions.Differences RRLA.Library.Probability.FiniteSupport.
Require Export RRLA.Library.Probability.Hoeffding.

Lemma partial_sum_is Delta path : partial_sum Delta path = accumulated Delta path.
Proof. induction path; simpl; lra. Qed.

Section Draws.
Context (U : draws) {ok : valid_draws U}.
Local Notation until := (after (next U)).

(** Azuma's inequality for M_n/n. *)
Theorem average_tail Delta K B n eps : are_bounded_differences U Delta K -> K <= B -> 0 < B ->
  (1 <= n)%nat -> 0 <= eps ->
  chance (until n) (fun path => eps <=? Rabs (partial_sum Delta path / INR (length path)))
  <= 2 * exp (- INR n * eps ^ 2 / (2 * B ^ 2)).
Proof.
  intros steps ? ? ?%INR_pos ?.
  replace (_ / (2 * B ^ 2)) with (- 2 * (INR n * eps) ^ 2 / (INR n * (B - - B) ^ 2))
    by (field; lra).
  eapply Rle_trans; [| apply (azuma_two_sided _ _ (surely_histories U) Delta); [nra |]].
  - apply (chance_le (until n) _ _ _ (surely_length _ n)); intros path ->.
    rewrite !Rleb_true, <- partial_sum_is; set (average := _ / INR n).
    replace (partial_sum _ _) with (INR n * average) by (unfold average; field; lra).
    rewrite Rabs_mult, (Rabs_pos_eq (INR n)); nra.
  - intros i past _ [fair bounded]%steps; split; [exact fair |].
    apply (width_of_range _ _ _ _ _ (surely_next U past)); intros u ?%bounded%abs_le; lra.
Qed.

Lemma sum_centred Delta K n : are_bounded_differences U Delta K -> until n (partial_sum Delta) = 0.
Proof.
  intro steps; induction n as [| n <-]; [reflexivity |].
  apply (surely_histories U n); intros past [fair _]%steps; simpl.
  rewrite (E_add (next U past)), (E_const (next U past));
    change (fun u => Delta past u) with (Delta past); lra.
Qed.

(** Steps at different times are orthogonal. *)
Theorem sums_orthogonal Delta Delta' K n :
  are_bounded_differences U Delta K -> are_bounded_differences U Delta' K ->
  until n (fun path => partial_sum Delta path * partial_sum Delta' path) / INR n
  = until n (average_covariance U Delta Delta').
Proof.
  intros steps steps'.
  pose (each past (_ : Z) := next U past (fun u => Delta past u * Delta' past u)).
  rewrite (surely_length _ n (average_covariance _ _ _)
    (fun path => / INR n * partial_sum each path))
    by (intros ? <-; apply Rmult_comm).
  rewrite (E_scale (until n)), Rmult_comm; apply Rmult_eq_compat_r.
  induction n as [| n IH]; [simpl; lra |]; cbn [after partial_sum].
  transitivity (until n (fun past =>
    partial_sum Delta past * partial_sum Delta' past + each past 0%Z)).
  - apply surely_histories; intros past occurs.
    destruct (steps n past occurs) as [fair _], (steps' n past occurs) as [fair' _].
    set (M := partial_sum Delta past); set (M' := partial_sum Delta' past).
    rewrite (E_ext (next U past) _
      (fun u => M * M' + M * Delta' past u + M' * Delta past u + Delta past u * Delta' past u))
        by (intro; ring).
    rewrite !(E_add (next U past)), (E_const (next U past)), !(E_scale (next U past)), fair, fair'.
    unfold each; ring.
  - rewrite (E_add (until n)), IH, <- (E_add (until n)); apply (E_ext (until n)); intro past.
    symmetry; apply (E_const (next U past) (_ + each past 0%Z)).
Qed.
End Draws.

(** The endless walk with fair steps ±1 meets every hypothesis. *)
Definition fair_walk : sequence :=
  {| source := {| choices _ := [-1; 1]%Z; weight _ _ := 1 / 2 |};
     Delta_i _ u := IZR u; step_bound := 1 |}.
Lemma fair_walk_fits : valid_sequence fair_walk /\ bounded_differences fair_walk.
Proof.
  split; [intro; simpl; split; intros; lra |]; intros i past _.
  split; [unfold next; simpl; lra | intros u [<- | [<- | []]]; apply abs_le; simpl; lra].
Qed.
