(** Remark 3.6: under (S), c_n(x, h)/n tends to 0 almost surely unless h = h(x). *)
Require Import RRLA.Claims.Measure.Remark_3_6.
Require Import RRLA.Library.Measure.CreditLimits.

Theorem other_terms_holds : other_terms_claim.
Proof.
  intros p ok _ _ one_gains signs run x input h advises wrong; apply (credit_limit_tends p run).
  destruct (credits_after_lock_in p x input h) as [? ->]; auto using rrla_locks_in.
  rewrite wrong; split; [assumption | ring].
Qed.

Theorem other_terms_refuted : other_terms_refutation.
Proof.
  refute_on_rare_label; intros p x ok _ one_gains input some flipped printed.
  destruct (realization_exists (rrla p)) as [run].
  destruct (expert_falls p x input one_gains some flipped) as (advises & wrong & _).
  apply (Rlt_irrefl 0), (expert_credit_falls p run x); auto.
Qed.

Theorem existence_holds : existence_claim.
Proof. intros p ok; exact (realization_exists (rrla p)). Qed.
