(** Section 1.2: the training error is optimistic, and can be 0. *)
Require Import RRLA.Claims.Section_1_2_optimism.
Require Import RRLA.Library.Witnesses.Conditions.
Require Import RRLA.Definitions.Rates.
Require Import RRLA.Library.Training.Losses RRLA.Library.Witnesses.Examples.

Theorem optimistic_holds : optimistic_claim.
Proof.
  intros p ok _; unfold true_error; rewrite (true_error_is_mean p).
  apply (training_error_optimistic p).
Qed.

(** If the inputs of a sample differ, some function gives each its own label. *)
Lemma interpolation p {ok : valid p} s : Forall (is_point p) s -> inputs_differ s = true ->
  exists g : nat -> nat, (forall x, In (g x) (labels p)) /\ forall w, In w s -> g (fst w) = snd w.
Proof.
  induction 1 as [| [x y] s [_ label] _ IH].
  - destruct (maximum_attained _ INR (labels_nonempty p)) as (y & label & _).
    exists (fun _ => y); split; [auto | contradiction].
  - intros [new (g & labelled & fits)%IH]%andb_prop; rewrite forallb_forall in new.
    exists (fun z => if (z =? x)%nat then y else g z); split.
    + intro z; destruct Nat.eqb; auto.
    + intros w [<- | earlier]; [simpl; rewrite Nat.eqb_refl; reflexivity |].
      rewrite (proj1 (negb_true_iff (fst w =? x)%nat) (new w earlier)); auto.
Qed.

Lemma some_predictor_fits p {ok : valid p} s : all_functions p ->
  Forall (is_point p) s -> inputs_differ s = true ->
  exists f, In f (class p) /\ average_loss p s f = 0.
Proof.
  intros everything points differ; destruct (interpolation p s points differ) as (g & ? & fits).
  exists (map g (inputs p)); split.
  - apply everything; [rewrite map_length; apply seq_length |].
    intros u (x & <- & _)%in_map_iff; auto.
  - unfold average_loss; rewrite sum_zero; [lra |]. intros [x y] member.
    rewrite Forall_forall in points; destruct (points _ member) as [input%in_seq _].
    specialize (fits _ member); cbn [fst snd loss_on answer] in *; unfold inputs.
    rewrite (nth_indep _ O (g O)), map_nth, seq_nth by (rewrite ?map_length, ?seq_length; lia).
    simpl; rewrite fits; unfold L; lra.
Qed.

Theorem mean_fit_holds : mean_fit_claim.
Proof.
  intros p ok loss everything; rewrite <- (E_const (iid (point p) (T p)) 0).
  apply (surely_sample p); intros s [size points].
  destruct (inputs_differ s) eqn:differ; simpl ind; [rewrite Rmult_1_l | apply Rmult_0_l].
  destruct (some_predictor_fits p s everything points differ) as (g & member & perfect).
  rewrite <- (E_const (fit_to p s) 0); apply (fit_minimises p s); intros f [kept least].
  apply Rle_antisym; [rewrite <- perfect; apply least, member |].
  apply Rle_mult_inv_pos; [apply sum_nonneg | rewrite size; apply INR_pos, ok].
  rewrite Forall_forall in points; intros [x y] []%points.
  apply loss; auto using answer_is_label, model_advises.
Qed.

Theorem below_the_best_holds : below_the_best_claim.
Proof. intros p ok _; split; [apply ok | apply (training_error_below p)]. Qed.

Theorem strictly_holds : strictly_claim.
Proof. intros p ok _ _; apply Rle_lt_trans, (training_error_below p). Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  met_by_base; [apply signs_give_loss; assumption |].
  intros [| u [|]] size labelled; try discriminate.
  destruct (labelled u) as [<- | [<- | []]]; simpl; auto.
Qed.

Theorem conditions_hold : conditions_claim.
Proof.
  destruct base_meets as (? & ? & _); exists base; split; [assumption |].
  split; [apply signs_give_loss; assumption |].
  unfold true_error, tau_L, point, loss_on; on_fractions base; satisfy.
Qed.
