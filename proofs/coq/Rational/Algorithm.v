(** RRLA (Section 2) and NRLA (Section 4). c_n is the credit after n cycles, and h_n is chosen
    from c_n. *)
Require Export RRLA.Rational.Setting.

Record cycle := { training : sample; fit : predictor; validation : sample }.

(** A cycle draws T points, fits the model to these and to any that it remembers, and draws V more. *)
Definition cycle_with p (remembered : sample) : Law cycle := fun F =>
  iid (point p) (T p) (fun s =>
  fit_to p (s ++ remembered) (fun f =>
  iid (point p) (V p) (fun v => F {| training := s; fit := f; validation := v |}))).

Definition rrla p : Process cycle := fun _ => cycle_with p [].
Definition nrla p : Process cycle := fun past => cycle_with p (flat_map training past).

(** What h earns at x from one point, and from a cycle's validation sample, if it advises at x. *)
Definition earned p x h f (w : nat * nat) :=
  ind (fst w =? x)%nat * Reward p x (answer p h f x) (snd w) h.
Definition gain p x h (o : cycle) := sum (validation o) (earned p x h (fit o)) / INR (V p).

(** c_n(x, h) and h_n(x), where n is the length of the history. Only the leader's credit moves. *)
Fixpoint credit p (past : list cycle) x h : R :=
  match past with
  | [] => c0 p x h
  | o :: earlier =>
      credit p earlier x h + ind (h =? leader p (credit p earlier x))%nat * gain p x h o
  end.
Definition advisor p past x := leader p (credit p past x).
Definition leads p x h past := (h =? advisor p past x)%nat.

(** The number of cycles in which h has advised at x: the paper's n ν_n(h). *)
Fixpoint turns_taken p x h (past : list cycle) : R :=
  match past with [] => 0 | _ :: earlier => turns_taken p x h earlier + ind (leads p x h earlier) end.

Definition credit_per_cycle p x h past := credit p past x h / INR (length past).

Definition mean_credit p n x h := after (rrla p) n (credit_per_cycle p x h).
Definition chosen p n x h := chance (after (rrla p) n) (leads p x h).
Definition turns p n x h := after (rrla p) n (turns_taken p x h).

Definition nrla_mean_credit p n x h := after (nrla p) n (credit_per_cycle p x h).
Definition nrla_chosen p n x h := chance (after (nrla p) n) (leads p x h).
Definition nrla_turns p n x h := after (nrla p) n (turns_taken p x h).
