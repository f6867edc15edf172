(** Theorem 4: a Doob martingale is a martingale. *)
Require Import RRLA.Claims.Lecture_theorem_4.
Require Import RRLA.Library.Martingales.Trees.

Theorem martingale_holds : martingale_claim.
Proof. intros p ok; exact (doob_is_martingale p). Qed.

(** The size of a mean is at most the mean of the sizes. *)
Theorem finite_mean_holds : finite_mean_claim.
Proof.
  intros p ok is_it i [_ early]%in_seq; apply le_S_n in early; unfold size_W, size_X.
  rewrite (mean_earliest p i (fun past => Rabs (W p past)) early).
  rewrite (mean_in_two p i (fun _ path => Rabs (X p path)) early).
  apply (E_le_surely (after _ i) _ _ _ (surely_histories _ i)); intros past occurs.
  rewrite (is_doob_throughout p i), (doob_onward p i) by assumption. apply (E_abs (onward _ _ _)).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists one_toss; apply one_toss_fits. Qed.
