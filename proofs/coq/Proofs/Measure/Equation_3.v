(** Equation (3): the strong law, for finitely many averages at once. *)
Require Import RRLA.Claims.Measure.Equation_3.
Require Import RRLA.Library.Measure.Transfer RRLA.Library.Training.Averages.
Require Import RRLA.Library.Martingales.StrongLaw.

Lemma maximum_vanishes {B} (l : list B) (error : B -> nat -> R) :
  (forall b, In b l -> Un_cv (error b) 0) -> Un_cv (fun n => maximum l (fun b => error b n)) 0.
Proof.
  intro each; destruct l as [| first rest] eqn:members; [exact (tends_const 0) |].
  rewrite <- members in *.
  apply (tends_within _ _ (fun n => sum l (fun b => Rabs (error b n))) O).
  - intros n _; destruct (maximum_attained l (fun b => error b n)) as (b & member & ->);
      [congruence |].
    rewrite Rminus_0_r; apply (term_le_sum l (fun b => Rabs (error b n))); auto using Rabs_pos.
  - rewrite <- (sum_zero l (fun _ => Rabs 0)) by (intros; apply Rabs_R0).
    apply tends_termwise; intros b member; apply cv_cvabs, each, member.
Qed.

Section Realization.
Context (p : problem) {ok : valid p} (run : realization (growing_sample p)).
Local Instance law_growing past : is_law (growing_sample p past) := law_point p.

Definition vanishes (error : sample -> R) :=
  almost_surely (Pr run) (fun w => Un_cv (fun n => error (history run n w)) 0).

Lemma largest_error_vanishes {B} (l : list B) error :
  (forall b, In b l -> vanishes (error b)) -> vanishes (fun s => maximum l (fun b => error b s)).
Proof.
  intro each; apply (almost_surelyS _
    (fun w => forall b, In b l -> Un_cv (fun n => error b (history run n w)) 0)).
  - induction l as [| b l IH]; [apply almost_surelyW; intros w b [] |].
    apply (almost_surelyS2 _ _ _ _ (each b (in_eq b l)) (IH (fun c h => each c (in_cons b c l h)))).
    intros w first rest c [<- | member]; auto.
  - intro w; apply (maximum_vanishes l (fun b n => error b (history run n w))).
Qed.

Lemma average_error_vanishes g B : (forall a, is_point p a -> Rabs (g a) <= B) ->
  vanishes (fun s => Rabs (sum s g / INR (length s) - point p g)).
Proof.
  intro bounded; eapply almost_surelyS.
  - apply (almost_surely_tends run), (strong_law (growing_sample p) g B (point p g)); intro.
    split; [reflexivity | exact (surely_weaken _ _ _ (surely_point p) bounded)].
  - intros w tends; rewrite <- Rabs_R0, <- (Rminus_diag (point p g)).
    apply cv_cvabs, CV_minus; [exact tends | apply tends_const].
Qed.
End Realization.

Theorem empirical_law_holds : empirical_law_claim.
Proof.
  intros p ok run; change (vanishes p run (rho_error p)).
  apply largest_error_vanishes; intros x input; apply largest_error_vanishes; intros y label.
  rewrite <- (point_indicator p x y input label); apply (average_error_vanishes p run _ 1).
  intros a _; rewrite <- ind_andb; apply abs_le; destruct andb; simpl; lra.
Qed.

Theorem whole_class_holds : whole_class_claim.
Proof.
  intros p ok run; change (vanishes p run (Gamma_error p)).
  apply largest_error_vanishes; intros f member.
  apply (average_error_vanishes p run _ (R_max p)); intros [x y] [].
  apply reward_bounded; auto using model_advises, answer_is_label.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (growing_sample p)). Qed.
