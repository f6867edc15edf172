(** The learner's f(S) is a sum of martingale differences, each within a range of c/m. *)
Require Export RRLA.Definitions.Learners RRLA.Library.Martingales.Trees.

Existing Class valid_learner.
Global Instance valid_samples p {ok : valid_learner p} : valid_tree (samples p) := ok.
Global Instance valid_sampling p {ok : valid_learner p} : valid_draws (sampling p) := proj2 ok.

(** What one round adds to f(S). *)
Definition surprise p past z := (risk p past - loss p past z) / INR (rounds p).

Lemma f_by_rounds p sample : f_S p sample = accumulated (surprise p) sample.
Proof.
  unfold f_S, cumulative_loss; induction sample as [| z past IH]; simpl; [lra |].
  rewrite <- IH; unfold surprise; lra.
Qed.

Section Learner.
Context (p : learner) {ok : valid_learner p}.
Local Notation step := (next (sampling p)).

(** Remarks 1 and 2: what the first k examples fix is not changed by drawing the others again. *)
Lemma never_changes Y k : (k <= rounds p)%nat ->
  (forall sample other, earliest k other = earliest k sample ->
     (k <= length sample)%nat -> (k <= length other)%nat -> Y other = Y sample) ->
  changes p Y k = 0.
Proof.
  intros ? fixed; rewrite <- (E_const (mean (samples p)) 0).
  apply surely_histories; intros sample size%histories_length; simpl in size.
  rewrite <- (E_const (onward (sampling p) (rounds p - k) (earliest k sample)) 0).
  apply surely_onward; intros ? (later & ->).
  pose proof (earliest_length k sample ltac:(lia)) as kept.
  rewrite (fixed sample); [destruct (Rleb_spec (Y sample) (Y sample)); simpl; lra | | lia |].
  - rewrite <- kept at 1; apply earliest_app.
  - rewrite app_length; lia.
Qed.

Lemma surprise_fair past : step past (surprise p past) = 0.
Proof.
  rewrite (E_affine (step past) _ (risk p past / INR (rounds p)) (- / INR (rounds p)) (loss p past))
    by (intro; unfold surprise; lra).
  change (step past (loss p past)) with (risk p past); lra.
Qed.

Lemma onward_f n : forall past, onward (sampling p) n past (f_S p) = f_S p past.
Proof.
  induction n as [| n IH]; intro past; [reflexivity |]; cbn [onward].
  rewrite (E_affine (step past) _ (f_S p past) 1 (surprise p past)), surprise_fair; [lra |].
  intro z; rewrite IH, !f_by_rounds; simpl; lra.
Qed.

(** The rounds still to come add 0 to the mean of f(S). *)
Theorem difference_is_surprise past z : In past (pasts (samples p)) -> In z (examples p) ->
  difference p past z = surprise p past z.
Proof.
  intros [early occurs]%in_pasts example; unfold difference.
  rewrite (doob_onward _ _ _ early (extended _ _ _ _ occurs example)).
  rewrite (doob_onward _ _ _ (Nat.lt_le_incl _ _ early) occurs).
  cbn [samples variables X W]; rewrite !onward_f, !f_by_rounds; simpl; lra.
Qed.

Context (bounded : bounded_loss p).

Lemma risk_range past : 0 <= risk p past <= loss_bound p.
Proof. apply (E_between (step past) _ (loss p past) _ _ (surely_next _ past)), bounded. Qed.

Lemma surprise_range past z : In z (examples p) ->
  (risk p past - loss_bound p) / INR (rounds p) <= surprise p past z
  <= risk p past / INR (rounds p).
Proof.
  intros ?%(bounded (held p past)); pose proof (Rinv_0_lt_compat _ (INR_pos _ (proj1 ok))).
  unfold surprise, loss; split; apply Rmult_le_compat_r; lra.
Qed.

Lemma surprise_width past : has_width (step past) (surprise p past) (loss_bound p / INR (rounds p)).
Proof.
  exists ((risk p past - loss_bound p) / INR (rounds p)).
  apply (surely_weaken _ _ _ (surely_next _ past)); intros z ?%(surprise_range past); lra.
Qed.

(** Theorem 7. *)
Theorem f_is_small delta eps : 0 < delta <= 1 ->
  loss_bound p * sqrt (ln (1 / delta) / (2 * INR (rounds p))) <= eps ->
  1 - delta <= f_at_most p eps.
Proof.
  intros ? margin; pose proof (risk_range []).
  eapply Rle_trans;
    [apply (azuma_confidence (sampling p) (surprise p) (loss_bound p) (rounds p) delta eps) |];
    auto using surprise_fair, surprise_width; [apply ok | lra |].
  right; apply (E_ext (mean (samples p))); intro; rewrite f_by_rounds; reflexivity.
Qed.
End Learner.

(** One guess at a fair coin, at a loss of 1 if wrong. It meets every hypothesis. *)
Definition one_guess : learner :=
  {| rounds := 1; loss_bound := 1; examples := [0; 1]%Z; D _ := 1 / 2;
     hypothesis := unit; h0 := tt; loss_of _ z := IZR z; update h _ := h |}.
Lemma one_guess_fits : valid_learner one_guess /\ bounded_loss one_guess.
Proof.
  split; [split; [constructor | intro; simpl; split; intros; lra] |].
  intros h z [<- | [<- | []]]; simpl; lra.
Qed.
