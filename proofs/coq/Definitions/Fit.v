(** The terms of Lemma 3.1. *)
Require Export RRLA.Definitions.Algorithm.

Definition is_rival p f := ind (negb (same (best p) f)).
Definition gap p f := Gamma p (best p) - Gamma p f.

Definition p_miss_at p t := p_miss (with_T p t).
Definition gamma_at p t x := gamma (with_T p t) x.

(** The chance that f(X) = u; that for f**; and that for the fit, which is independent of X. *)
Definition answers p f u := sum (inputs p) (fun x => pi p x * ind (answer p 0 f x =? u)%nat).
Definition best_answers p u := answers p (best p) u.
Definition fit_answers p u := fitted p (fun f => answers p f u).

(** Limits as T grows. *)
Definition by_size (quantity : problem -> R) p := fun t => quantity (with_T p t).
Definition fit_answers_limit p u := lim (by_size (fun sized => fit_answers sized u) p).
Definition fit_answers_limit_exists p u := converges (by_size (fun sized => fit_answers sized u) p).
Definition p_miss_limit p := lim (by_size p_miss p).
Definition p_miss_limit_exists p := converges (by_size p_miss p).
Definition a_proof_limit p := lim (by_size a_proof p).
Definition a_proof_limit_exists p := converges (by_size a_proof p).
Definition a_hoeffding_limit p := lim (by_size a_hoeffding p).
Definition a_hoeffding_limit_exists p := converges (by_size a_hoeffding p).
