(** Section 1.2: losses, and the training error. *)
Require Export RRLA.Definitions.Losses RRLA.Library.Training.Averages.

Lemma function_answers p f x : is_function p f -> In x (inputs p) -> In (answer p 0 f x) (labels p).
Proof. intros [size inside] input%in_seq; apply inside, nth_In; lia. Qed.

Lemma sum_says p f x g : is_function p f -> In x (inputs p) ->
  sum (labels p) (fun u => says p f x u * g u) = g (answer p 0 f x).
Proof. intros; apply sum_pick, function_answers; assumption. Qed.

Lemma wrong_answer_loses p x u y : reward_signs p ->
  In x (inputs p) -> In u (labels p) -> In y (labels p) -> u <> y -> 0 < L p x u y.
Proof.
  intros signs input said true wrong%Nat.eqb_neq; unfold L.
  pose proof (signs x u y O input said true (model_advises p)) as loses.
  pose proof (signs x y y O input true true (model_advises p)) as gains.
  rewrite wrong in loses; rewrite Nat.eqb_refl in gains; lra.
Qed.

Lemma signs_give_loss p : reward_signs p -> is_loss p.
Proof.
  intros signs x u y ? ? ?; destruct (Nat.eq_dec u y) as [-> | wrong].
  - unfold L; repeat split; intros; lra.
  - assert (0 < L p x u y) by (apply wrong_answer_loses; assumption).
    repeat split; intros; lra || contradiction.
Qed.

(** On any sample, a loss is a constant less the reward. *)
Definition perfect_score p (w : nat * nat) := Reward p (fst w) (snd w) (snd w) 0.

Lemma loss_by_score p f w : loss_on p f w = perfect_score p w - score p f w.
Proof. destruct w; reflexivity. Qed.

Lemma average_loss_by_score p s f :
  average_loss p s f = sum s (perfect_score p) / INR (length s) - Gamma_T p s f.
Proof.
  unfold average_loss, Gamma_T.
  rewrite (sum_ext _ _ _ (fun w _ => loss_by_score p f w)), sum_sub; lra.
Qed.

Section Valid.
Context (p : problem) {ok : valid p}.

Lemma tau_by_score f : tau_L p f = point p (perfect_score p) - Gamma p f.
Proof.
  unfold tau_L; rewrite (E_ext (point p) _ _ (loss_by_score p f)); apply (E_sub (point p)).
Qed.

(** f̂ minimises the training error. *)
Lemma fit_minimises s : surely (fit_to p s)
  (fun f => In f (class p) /\ forall g, In g (class p) -> average_loss p s f <= average_loss p s g).
Proof.
  apply (surely_weaken _ _ _ (surely_fit_to p s)); intros f [member wins]; split; [assumption |].
  intros g ?%wins; rewrite !average_loss_by_score; lra.
Qed.

(** So it does as well as any fixed predictor, whose training error is unbiased. *)
Theorem training_error_below : training_error p <= minimum (class p) (tau_L p).
Proof.
  destruct (minimum_attained _ (tau_L p) (class_nonempty p ok)) as (g & member & ->).
  unfold tau_L; rewrite <- (mean_of_average (point p) (T p)) by apply ok.
  apply (E_le (iid _ _)); intro s. rewrite <- (E_const (fit_to p s) (_ / _)).
  apply (E_le_surely _ _ _ _ (fit_minimises s)); intros f [_ least]; apply least, member.
Qed.

Lemma true_error_is_mean : sum (class p) (fun f => q p f * tau_L p f) = fitted p (tau_L p).
Proof. rewrite (fitted_by_value p); apply sum_ext; intros; ring. Qed.

Theorem training_error_optimistic : training_error p <= fitted p (tau_L p).
Proof.
  eapply Rle_trans; [apply training_error_below |]. rewrite <- (E_const (fitted p) (minimum _ _)).
  apply (E_le_surely _ _ _ _ (surely_fitted p)); intro; apply minimum_le.
Qed.
End Valid.
