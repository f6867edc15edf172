(** RRLA when the distribution changes from ρ to [new] after m cycles. *)
Require Export RRLA.Definitions.Walks.

Definition with_rho p new := {|
  rho := new; T := T p; V := V p; input_count := input_count p; label_count := label_count p;
  expert_count := expert_count p; expert := expert p; class := class p;
  Reward := Reward p; c0 := c0 p; keep := keep p |}.

Definition changing p new m : Process cycle :=
  fun past => rrla (if (length past <? m)%nat then p else with_rho p new) past.

Definition mu_after p new h x := pi (with_rho p new) x * lam_h (with_rho p new) h x.
Definition chosen_after p new m n x h := chance (after (changing p new m) (n + m)) (leads p x h).
Definition turns_after p new m n x h := sum (seq 0 n) (fun j => chosen_after p new m j x h).

(** The mean number of all of h's turns after the change, over m, as m grows. *)
Definition all_turns_after p new x h m := lim (fun n => turns_after p new m n x h).
Definition turns_per_age p new x h := lim (fun m => all_turns_after p new x h m / INR m).
Definition turns_per_age_exists p new x h :=
  (forall m, converges (fun n => turns_after p new m n x h))
  /\ converges (fun m => all_turns_after p new x h m / INR m).
