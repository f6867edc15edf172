(** On its own turns at x, an advisor's credit is a random walk, whose step is its gain in a cycle.
    These are the walks' constants, and the probabilities that the project's own results bound. *)
Require Export RRLA.Definitions.LongRun.

(** ** A step *)

(** [extreme] is [maximum] or [minimum], here of what one validation point can earn h at x. *)
Definition over_earnings (extreme : forall A, list A -> (A -> R) -> R) p h x :=
  extreme _ (class p) (fun f => extreme _ (inputs p) (fun z => extreme _ (labels p) (fun y =>
  earned p x h f (z, y)))).
Definition highest_step := over_earnings (@maximum).
Definition lowest_step := over_earnings (@minimum).

(** E exp(tξ), where ξ is h's step. *)
Definition step_mgf p t h x := cycle_with p [] (fun o => exp (t * gain p x h o)).
Definition downward_mgf p s h x := step_mgf p (- s) h x.

Definition mean_fall p h x := cycle_with p [] (fun o => Rmax 0 (- gain p x h o)).

Definition tilt p h x := if 0 <? lam_h p h x then - INR (expert_count p) else 1.
Definition settling_rate p t x := maximum (advisors p) (fun h => step_mgf p (t * tilt p h x) h x).

(** ** The start *)
Definition first_leader p h x := ind (leads p x h []).
Definition runner_up p x :=
  maximum (filter (fun h => negb (leads p x h [])) (advisors p)) (c0 p x).

(** ** After n cycles *)
Definition gains_at_least p n a x h :=
  chance (after (rrla p) n) (fun past => INR n * a <=? credit p past x h - c0 p x h).
Definition gains_at_most p n a x h :=
  chance (after (rrla p) n) (fun past => credit p past x h - c0 p x h <=? INR n * a).

(** ** Limits: Cesàro's of P(h_n(x) = h), and that of E c_n/n *)
Definition chosen_so_far p x h n := sum (seq 0 n) (fun j => chosen p j x h) / INR n.
Definition chosen_on_average p x h := lim (chosen_so_far p x h).
Definition chosen_on_average_exists p x h := converges (chosen_so_far p x h).

Definition mean_credit_limit p x h := lim (fun n => mean_credit p n x h).
Definition mean_credit_limit_exists p x h := converges (fun n => mean_credit p n x h).

(** ** Hypotheses *)
Definition some_good_advisor p :=
  exists x h, In x (inputs p) /\ In h (advisors p) /\ 0 < lam_h p h x.
Definition worse_leads_first p := forall x, In x (inputs p) ->
  exists g, In g (advisors p) /\ 0 < lam_h p (advisor p [] x) x < lam_h p g x.
