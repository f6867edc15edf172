(** Example 2: a mean in two stages. *)
Require Import RRLA.Claims.Lecture_example_2.
Require Import RRLA.Library.Martingales.Trees.

Theorem two_stages_holds : two_stages_claim.
Proof. intros p ok k ?%in_seq; apply (mean_in_two p k (fun _ => X p)); lia. Qed.

Theorem inner_mean_holds : inner_mean_claim.
Proof.
  intros p ok k ?%in_seq; unfold mean_Z; rewrite (mean_earliest p) by lia.
  apply surely_histories; intros past occurs; symmetry; apply doob_onward; auto; lia.
Qed.

Theorem conclusion_holds : conclusion_claim.
Proof.
  intros p ok k listed; rewrite <- inner_mean_holds by assumption;
    apply two_stages_holds; assumption.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists one_toss; apply one_toss_fits. Qed.
