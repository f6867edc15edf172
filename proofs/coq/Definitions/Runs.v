(** One run of RRLA, for the facts of the prover: [run i] is the cycle that follows i others. *)
Require Export RRLA.Definitions.Algorithm.

Fixpoint first_cycles (run : nat -> cycle) n : list cycle :=
  match n with O => [] | S i => run i :: first_cycles run i end.

(** Each fit is in the class, and the samples have T and V points of the problem. *)
Definition has_points p n (s : sample) :=
  length s = n /\ Forall (fun w => In (fst w) (inputs p) /\ In (snd w) (labels p)) s.
Definition is_run p (run : nat -> cycle) := forall i,
  has_points p (T p) (training (run i)) /\ In (fit (run i)) (class p) /\
  has_points p (V p) (validation (run i)).

Definition credit_in p n x h run := credit p (first_cycles run n) x h.
Definition leader_in p n x run := INR (advisor p (first_cycles run n) x).
Definition advisor_number (p : problem) h := INR h.
