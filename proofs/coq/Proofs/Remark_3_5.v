(** Remark 3.5: the covariance at each n, for finite-valued steps. *)
Require Import RRLA.Claims.Remark_3_5.
Require Import RRLA.Library.Martingales.Differences.

Theorem covariance_holds : covariance_claim.
Proof.
  intros p ok steps n _ s first%steps t second%steps; red in ok.
  unfold sums_product, covariance, vector_sum;
    rewrite (sum_centred _ _ _ n first), Rmult_0_l, Rminus_0_r.
  apply (sums_orthogonal _ _ _ _ n first second).
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  exists {| shared := source fair_walk; dimension := 1; Deltas _ := Delta_i fair_walk;
            common_bound := step_bound fair_walk |}.
  split; [| intros s _]; apply fair_walk_fits.
Qed.
