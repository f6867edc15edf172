(** Lemma 3.1 (iii): the strong law for the r₀ʲ(x). *)
Require Import RRLA.Claims.Measure.Lemma_3_1.
Require Import RRLA.Library.Measure.Transfer RRLA.Library.Training.WellDefined.
Require Import RRLA.Library.Martingales.StrongLaw.

Theorem average_holds : average_claim.
Proof.
  intros p ok _ run x input.
  assert (tends : tends_almost_surely (rrla p)
    (fun past => sum past (fun o => r_f p (fit o) x) / INR (length past)) (gamma p x)).
  { apply (strong_law (rrla p) _ (R_max p)); intro past; split.
    - etransitivity; [apply (cycle_by_fit p (fun f _ => r_f p f x)) |].
      apply (E_ext (fitted p)); intro; apply (E_const (iid (point p) (V p))).
    - apply (surely_weaken _ _ _ (surely_cycle p [])); intros o (_ & ? & _).
      apply (mean_reward_bounded p); auto using model_advises. }
  apply (almost_surelyS _ _ _ (almost_surely_tends run _ _ tends)); intro w.
  apply Un_cv_ext; intro n; rewrite length_history; reflexivity.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
