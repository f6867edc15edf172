(** Remark 1.1: rewards and losses rank predictors alike. *)
From Coq Require Import Lra.
Require Import RRLA.Library.Measure.Prediction.
Require Import RRLA.Claims.Measure.Remark_1_1.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Lemma reward_less_loss (p : prediction) g f : valid_prediction p -> is_function p f ->
  (forall x u y, (0 <= L p x u y)%R) -> is_integrable (P p) g ->
  mean (P p) (fun w => g w - loss_on p f (X p w, Y p w))%R
    = extended_sub (mean (P p) g) (tau_L p f).
Proof.
move=> [mL [[mXY _] _]] mf nonneg Ig; apply: mean_integrable_sub => // [|w]; last exact: nonneg.
exact: (is_measurable_compose _ _ mXY (is_measurable_loss_on p f mL mf)).
Qed.

Theorem ranks_as_loss_holds : ranks_as_loss_claim.
Proof.
move=> p [valid _] loss f mf; have constant := is_integrable_cst (P p) (Losses.C p).
rewrite /offset_reward (reward_less_loss p (fun _ => Losses.C p)) // => [|x u y];
  last by case: (loss x u y).
by rewrite meanE // integral_of_cst.
Qed.

Theorem converse_holds : converse_claim.
Proof.
move=> p [valid [forgone integrable]] signs f mf; rewrite /right_reward -reward_less_loss //.
  by congr mean; apply/funext => w; rewrite /loss_on forgone /=; lra.
move=> x u y; rewrite forgone; have [-> | wrong] := pselect (u = y); first lra.
by have := proj1 (signs x y y) erefl; have := proj2 (signs x u y) wrong; lra.
Qed.

(** The coin, with the reward 1/2 − L. *)
Theorem hypotheses_hold : hypotheses_claim.
Proof.
have loss := zero_one_is_loss _ coin_predictionP.
pose p := {| unrewarded := coin_prediction; Losses.C := (/ 2)%R;
             reward x u y := (/ 2 - L coin_prediction x u y)%R |}.
have right x y : L coin_prediction x y y = 0%R by exact/(proj2 (loss x y y)).
have valid : valid_rewarded p.
  split; first exact: (proj1 coin_predictionP).
  split=> [x u y|]; first by have := right x y; rewrite /=; lra.
  by apply: (eq_is_integrable _ _ _ (is_integrable_cst (P p) (/ 2))) => w; have := right w w;
    rewrite /=; lra.
split; exists p; split=> // x u y /=.
by case: (indicatorP (fun u => u <> y) u) => -[? ->]; split=> ? //; lra.
Qed.
