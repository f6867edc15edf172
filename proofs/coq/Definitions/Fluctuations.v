(** Theorem 3.2: how RRLA's credits vary about their limits. *)
Require Export RRLA.Definitions.Algorithm.

(** The covariance of c_n(x, h)/√n and c_n(z, g)/√n. *)
Definition scaled_covariance p x h z g n :=
  covariance (after (rrla p) n) (fun past => credit p past x h) (fun past => credit p past z g)
  / INR n.

(** Its limit, the paper's M(x, h; z, g); and the entries at h = h(x) and g = h(z). *)
Definition M_full p x h z g := lim (scaled_covariance p x h z g).
Definition M_full_exists p x h z g := converges (scaled_covariance p x h z g).
Definition M p x z := M_full p x (h_of p x) z (h_of p z).
Definition M_exists p x z := M_full_exists p x (h_of p x) z (h_of p z).

(** √n (c_n(x, h)/n − λ_h(x) π(x) 1{h = h(x)}). *)
Definition fluctuation p n x h past :=
  sqrt (INR n) * (credit p past x h / INR n - lam_h p h x * pi p x * is_right p h x).

(** The mean square of h(x)'s reward at x, when Y is drawn as at z. *)
Definition mean_square p x z := let h := h_of p x in
  fitted p (fun f => given p z (fun y => Reward p x (answer p h f x) y h ^ 2)).
