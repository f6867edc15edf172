(** The means and chances of W_m - W_0 that only the facts of the prover use. *)
Require Export RRLA.Definitions.Trees.

Definition W_start p := W p [].
Definition end_mean p := mean p (W p).
Definition mean_at p i := mean p (fun path => W p (earliest i path)).
Definition end_square p := mean p (fun path => W p path ^ 2).
Definition rise_square p := mean p (fun path => rise p path ^ 2).
Definition rise_size p := mean p (fun path => Rabs (rise p path)).
Definition rise_mgf p s := mean p (fun path => exp (s * rise p path)).

Definition up_to p s := chance (mean p) (fun path => s <=? rise p path).
Definition up_past p s := chance (mean p) (fun path => s <? rise p path).
Definition down_to p s := chance (mean p) (fun path => rise p path <=? - s).
Definition down_past p s := chance (mean p) (fun path => rise p path <? - s).
Definition away_to p s := chance (mean p) (fun path => s <=? Rabs (rise p path)).
Definition away_past p s := chance (mean p) (fun path => s <? Rabs (rise p path)).
