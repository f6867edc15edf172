(** The proof of Theorem 4.1: NRLA's fit in its j-th cycle, for j ≥ 1. *)
Require Export RRLA.Definitions.Algorithm.

(** The law of ĝʲ, which is fitted after j − 1 complete cycles. *)
Definition nrla_fitted p j : Law predictor := fun F =>
  after (nrla p) (pred j) (fun past => nrla p past (fun o => F (fit o))).
Definition nrla_q p j f := chance (nrla_fitted p j) (same f).

(** P(f̂ = f) under RRLA with j T training points. *)
Definition pooled_q p j f := q (with_T p (j * T p)) f.

(** E(r̂₀ʲ(x) − r₀(x))², and its limit in j. *)
Definition nrla_square_error p x j := nrla_fitted p j (fun f => (r_f p f x - r0 p x) ^ 2).
Definition nrla_square_error_limit p x := lim (nrla_square_error p x).
Definition nrla_square_error_limit_exists p x := converges (nrla_square_error p x).
