(** The names that only the facts of the prover use. *)
Require Export RRLA.Definitions.Algorithm.

(** θ_h(x): the mean square of h's reward at x. *)
Definition theta_h p h x :=
  fitted p (fun f => given p x (fun y => Reward p x (answer p h f x) y h ^ 2)).
Definition expected_credit p n x h := after (rrla p) n (fun past => credit p past x h).
Definition chosen_limit p x h := lim (fun n => chosen p n x h).
Definition chosen_limit_exists p x h := converges (fun n => chosen p n x h).
Definition nrla_chosen_limit p x h := lim (fun n => nrla_chosen p n x h).
Definition nrla_chosen_limit_exists p x h := converges (fun n => nrla_chosen p n x h).
Definition a_tight_limit p := lim (fun t => a_tight (with_T p t)).
Definition a_tight_limit_exists p := converges (fun t => a_tight (with_T p t)).
Definition weight (p : problem) (w : nat -> R) (x : nat) := w x.
