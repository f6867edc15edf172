(** The terms of display (8). *)
Require Export RRLA.Definitions.Measure.Limsup RRLA.Definitions.Measure.Realization.
Require Export RRLA.Definitions.LongRun RRLA.Definitions.Preliminaries.

Section Realization.
Context p (run : realization (rrla p)) (x : nat).

(** The event A, that ν_n(h(x)) tends to 0. *)
Definition share_vanishes w := Un_cv (fun n => nu p x (h_of p x) (history run n w)) 0.

(** 1_A λ_h(x) π(x) ν_n(h), at h = h_n(x). *)
Definition leader_term n w := let h := advisor p (history run n w) x in
  indicator share_vanishes w * (lam_h p h x * pi p x * nu p x h (history run n w)).

(** 1_A a(x) π(x) 1{h_n(x) ≠ h(x)}, where a(x) is the largest r_h(x) with h ≠ h(x). If there is no
    such h, the last factor is 0. *)
Definition wrong_leader_term n w := let a := maximum (other_advisors p x) (fun h => r_h p h x) in
  indicator share_vanishes w * (a * pi p x * ind (negb (leads p x (h_of p x) (history run n w)))).
End Realization.
