(** Generated from the claims of run-facts: What the prover assumes of a run. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Runs.

(** only the selected advisor's credit changes: (leader(n, x, run) -
    advisor_number(h))*(credit(j, x, h, run) - credit(n, x, h, run)) == 0, where j == n + 1 *)
Definition others_stay_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall j : nat, (1 <= j)%nat -> forall run : nat -> cycle, is_run p run ->
  INR j = INR n + 1 ->
  (leader_in p n x run - advisor_number p h) * (credit_in p j x h run - credit_in p n x h run) =
      0.

(** |R| ≤ R_max: one increment: abs(credit(j, x, h, run) - credit(n, x, h, run)) <= R_max, where
    j == n + 1 *)
Definition step_bounded_claim :=
  forall p, valid p ->
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall n : nat, (1 <= n)%nat ->
      forall j : nat, (1 <= j)%nat -> forall run : nat -> cycle, is_run p run ->
  INR j = INR n + 1 ->
  Rabs (credit_in p j x h run - credit_in p n x h run) <= R_max p.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ exists n : nat, (1 <= n)%nat /\ exists j : nat, (1 <= j)%nat /\ INR j =
      INR n + 1).
