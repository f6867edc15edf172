(** A law made of finite sums can change places with any other law. *)
Require Export RRLA.Library.Training.WellDefined.

Definition commutes {A} (E : Law A) := forall B (F : Law B), is_law F -> forall f,
  F (fun b => E (f b)) = E (fun a => F (fun b => f b a)).

Lemma commutes_after {A} (K : Process A) {laws : forall past, is_law (K past)} n :
  (forall past, commutes (K past)) -> commutes (after K n).
Proof.
  intros each B F law; induction n as [| n IH]; intro f; [reflexivity |].
  cbn [after]; rewrite IH; apply (E_ext (after K n)); intro; apply each, law.
Qed.

Lemma commutes_uniform {A} (l : list A) : commutes (uniform l).
Proof.
  intros B F law f; unfold uniform.
  rewrite (E_scaled F _ (/ INR (length l)) (fun b => sum l (fun a => f b a))), (E_sum F);
    intros; apply Rmult_comm.
Qed.

Lemma commutes_point p : commutes (point p).
Proof.
  intros B F law f; unfold point; do 2 (rewrite (E_sum F); apply sum_ext; intros).
  apply (E_scale F).
Qed.

Theorem commutes_cycle p {ok : valid p} remembered : commutes (cycle_with p remembered).
Proof.
  assert (sample : forall n, commutes (iid (point p) n))
    by (intro; apply (commutes_after (fun _ => point p)); intro; apply commutes_point).
  intros B F law f; unfold cycle_with; rewrite sample by assumption.
  apply (E_ext (iid _ _)); intro s. etransitivity; [apply commutes_uniform, law |].
  apply (E_ext (fit_to p _)); intro; apply sample, law.
Qed.
