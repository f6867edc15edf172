(** Lemma 3.3: the variance at each n, for finite-valued steps. *)
Require Import RRLA.Claims.Lemma_3_3.
Require Import RRLA.Library.Martingales.Differences.

Theorem variance_holds : variance_claim.
Proof.
  intros p ok steps n ?%INR_pos; red in ok; split; [lra |].
  unfold mean_variance; rewrite <- (sums_orthogonal _ _ _ _ n steps steps); f_equal.
  apply (E_ext (after _ n)); intro; unfold M_n; ring.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. exists fair_walk; apply fair_walk_fits. Qed.
