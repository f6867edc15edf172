(** Remarks 2.2 and 3.1, and equations (1) to (3). *)
Require Export RRLA.Definitions.Algorithm.

(** ** Remark 2.2: the mean square of the change in a credit, in the cycle that follows [past];
    and the same, counted only where no validation point has the input x *)
Definition credit_change p past x h o := credit p (o :: past) x h - credit p past x h.
Definition move p past x h := rrla p past (fun o => credit_change p past x h o ^ 2).
Definition unseen x o := forallb (fun w => negb (fst w =? x)%nat) (validation o).
Definition move_if_unseen p past x h :=
  rrla p past (fun o => ind (unseen x o) * credit_change p past x h o ^ 2).
Definition most_credible p past x h := ind (leads p x h past).

(** ** (1): E r₀ʲ(X), where X is independent of the training sample *)
Definition fresh_reward p := fitted p (fun f => sum (inputs p) (fun x => pi p x * r_f p f x)).

(** ** (2): the means of ρ_T(x, y) and Γ_T(f) *)
Definition rho_T (s : sample) x y :=
  sum s (fun w => ind (fst w =? x)%nat * ind (snd w =? y)%nat) / INR (length s).
Definition mean_rho_T p x y := iid (point p) (T p) (fun s => rho_T s x y).
Definition mean_Gamma_T p f := iid (point p) (T p) (fun s => Gamma_T p s f).

(** ** (3): the largest errors of ρ_T and Γ_T, along one sample that grows a point at a time *)
Definition growing_sample p : Process (nat * nat) := fun _ => point p.
Definition rho_error p s :=
  maximum (inputs p) (fun x => maximum (labels p) (fun y => Rabs (rho_T s x y - rho p x y))).
Definition Gamma_error p s := maximum (class p) (fun f => Rabs (Gamma_T p s f - Gamma p f)).

(** Mean squares at the size T; and the variance of what f earns from one point. *)
Definition square_error p f := iid (point p) (T p) (fun s => (Gamma_T p s f - Gamma p f) ^ 2).
Definition worst_square_error p := iid (point p) (T p) (fun s => Gamma_error p s ^ 2).
Definition reward_variance p f := covariance (point p) (score p f) (score p f).

(** ** Remark 3.1. Here [h_of p x] is an advisor with the largest r_h(x), which is [r p x]. *)
Definition other_advisors p x := filter (fun h => negb (h =? h_of p x)%nat) (advisors p).
Definition one_best p x := ind (forallb (fun h => r_h p h x <? r p x) (other_advisors p x)).
Definition one_best_somewhere p := exists x, In x (inputs p) /\ one_best p x = 1.

(** The constant C. As α goes from 0 to 1, −C goes from the largest r_h(x) down to the next
    (or down by 1, if there is no other advisor). *)
Definition lead_over_next p x :=
  match other_advisors p x with [] => 1 | others => r p x - maximum others (fun h => r_h p h x) end.
Definition shift p alpha x := alpha * lead_over_next p x - r p x.

(** The problem with R_mod, and its r_h(z). It has its own f**. *)
Definition shifted p x C := {|
  Reward z u y h := Reward p z u y h + C * ind (x =? z)%nat;
  T := T p; V := V p; input_count := input_count p; label_count := label_count p;
  expert_count := expert_count p; rho := rho p; expert := expert p; class := class p;
  c0 := c0 p; keep := keep p |}.
Definition r_mod p alpha h x z := r_h (shifted p x (shift p alpha x)) h z.
