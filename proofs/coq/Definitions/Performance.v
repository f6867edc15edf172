(** Section 4: the mean reward of RRLA against that of NRLA. *)
Require Export RRLA.Definitions.Algorithm.

(** E R(X, f_j(X), Y, h_j(X)): the mean reward of cycle j's advice, on a new point (X, Y). *)
Definition performance p (algorithm : Process cycle) j :=
  after algorithm j (fun past => algorithm past (fun o => point p (fun w =>
    let (x, y) := w in let h := advisor p past x in Reward p x (answer p h (fit o) x) y h))).
Definition rrla_reward p := performance p (rrla p).
Definition nrla_reward p := performance p (nrla p).
Definition nrla_reward_limit p := lim (nrla_reward p).
Definition nrla_reward_limit_exists p := converges (nrla_reward p).

(** τ_j, and its limit. *)
Definition tau_at p j := rrla_reward p j / nrla_reward p j.
Definition tau p := lim (tau_at p).
Definition tau_exists p := converges (tau_at p).

(** The same ratio for the rewards of the first n cycles added up, and its limit. *)
Definition ratio_of_totals p n := sum (seq 0 n) (rrla_reward p) / sum (seq 0 n) (nrla_reward p).
Definition long_run_ratio p := lim (ratio_of_totals p).
Definition long_run_ratio_exists p := converges (ratio_of_totals p).

(** The limit of τ as T grows. *)
Definition tau_limit p := lim (fun t => tau (with_T p t)).
Definition tau_limit_exists p := converges (fun t => tau (with_T p t))
  /\ exists first, forall t, (first <= t)%nat -> tau_exists (with_T p t).

(** Corollary 4.1's A and B: the least mean reward of h(x) on D₀, and outside it. *)
Definition in_D0 p x := (h_of p x =? 0)%nat.
Definition least_on_D0 p := minimum (filter (in_D0 p) (inputs p)) (r p).
Definition least_on_D0_exists p := filter (in_D0 p) (inputs p) <> [].
Definition least_off_D0 p := minimum (filter (fun x => negb (in_D0 p x)) (inputs p)) (r p).
Definition least_off_D0_exists p := filter (fun x => negb (in_D0 p x)) (inputs p) <> [].
Definition D0_splits p := least_on_D0_exists p /\ least_off_D0_exists p.
