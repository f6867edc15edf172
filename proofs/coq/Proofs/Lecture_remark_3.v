(** Remark 3: given the past, the mean loss of a round is the risk. *)
Require Import RRLA.Claims.Lecture_remark_3.
Require Import RRLA.Library.Martingales.OnlineLearning.

Theorem one_example_holds : one_example_claim.
Proof.
  intros p ok past listed; pose proof (proj1 (in_pasts _ _) listed) as [early occurs];
    unfold next_loss.
  rewrite (mean_given_past (samples p) (length past)) by (auto; lia).
  destruct (m (samples p) - length past)%nat as [| n] eqn:left; [lia |].
  apply (E_ext (next (sampling p) past)); intro z.
  rewrite <- (E_const (onward (sampling p) n (z :: past)) (loss p past z)).
  apply surely_onward; intros ? (later & ->); unfold loss_in, U.
  rewrite !earliest_before, Nat.sub_succ, Nat.sub_0_r, earliest_cons by (simpl; lia).
  change (S (length past)) with (length (z :: past)); rewrite !earliest_all; reflexivity.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists one_guess; apply one_guess_fits. Qed.
