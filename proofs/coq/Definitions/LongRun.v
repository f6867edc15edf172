(** The hypotheses of our additions to Theorem 3.1, the terms of (5), and Remark 3.6. *)
Require Export RRLA.Definitions.Fluctuations.

(** Λ₀ = D₀, in the notation of Remark 3.3. *)
Definition gains_agree p := forall x, In x (inputs p) -> (0 < gamma p x <-> 0 < r0 p x).

Definition some_expert p := (1 <= expert_count p)%nat.

(** ** (5): ν_n(h), the difference that tends to 0, the constant a, and the display itself *)
Definition nu p x h past := turns_taken p x h past / INR (length past).
Definition off_drift p x h past :=
  credit_per_cycle p x h past - lam_h p h x * pi p x * nu p x h past.

Definition least_drift p x := minimum (advisors p) (fun h => Rabs (lam_h p h x) * pi p x).
Definition display_5 p x eps past :=
  maximum (advisors p) (fun h => Rabs (off_drift p x h past)) <? least_drift p x * eps / 2.

(** ** Remark 3.6: the limit covariance of the credits, centred as in Theorem 3.2 *)
Definition centred_product p x h z g n :=
  after (rrla p) n (fun past => fluctuation p n x h past * fluctuation p n z g past).
Definition M_centred p x h z g := lim (centred_product p x h z g).
Definition M_centred_exists p x h z g := converges (centred_product p x h z g).
