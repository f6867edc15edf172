(** Remark 4.7: the problem with every reward multiplied by c. *)
Require Export RRLA.Definitions.Performance RRLA.Definitions.ModifiedRewards.

Definition scaled p c := with_rewards p (fun x u y h => c * Reward p x u y h).
Definition scaled_r p c x := r (scaled p c) x.
Definition scaled_tau p c := tau (scaled p c).
Definition scaled_tau_exists p c := tau_exists (scaled p c).
