(** The terms of Remark 3.3. *)
Require Export RRLA.Definitions.Algorithm.

(** T ≥ T₀ as printed, for some a(T) that satisfies Lemma 3.1 (ii) and never rises. *)
Definition past_T0_non_increasing p := exists a : nat -> R,
  (forall t, (1 <= t)%nat -> a_tight (with_T p t) <= a t /\ a (S t) <= a t)
  /\ past_T0 (fun sized => a (T sized)) p.

(** The limit of λ_h(x) as T grows. *)
Definition lam_for_large_T p h x := lim (fun t => lam_h (with_T p t) h x).
Definition lam_for_large_T_exists p h x := converges (fun t => lam_h (with_T p t) h x).
