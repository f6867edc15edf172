(** Small problems that meet the conditions of the claims, and the tactic [satisfy_with]. *)
Require Export RRLA.Library.Witnesses.Examples.

(** The base problem with the roles exchanged: the expert is right, and so D₀ is empty. *)
Definition right_expert := tabulated 1 1 keep_first [[7; 1]]%Z [[0]]%nat [[1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z [[0; 0]]%Z 1.

(** γ < 0 < r₀, so every λ is negative. *)
Definition negative_drifts := tabulated 4 1 keep_first [[4; 1]]%Z [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z [[0; 0]]%Z 1.

(** r₀ < 0 < γ at the first input, where the model starts ahead. *)
Definition lucky_model :=
  tabulated 1 1 keep_first [[1; 0]; [0; 3]]%Z [[0; 0]]%nat [[0; 0]; [1; 1]]%nat
  [[[[4; -1]; [-1; 1]]; [[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]; [[1; -1]; [-1; 1]]]]%Z
  [[1; 0]; [0; 0]]%Z 1.

(** Both labels are equally likely, so every λ is 0. *)
Definition zero_drifts := tabulated 1 1 keep_first [[1; 1]]%Z [[1]]%nat [[0]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z [[0; 0]]%Z 1.

(** Proves a conjunction of hypotheses and comparisons, trying 0, 1 and 2 for each index. *)
Ltac satisfy :=
  lazymatch goal with
  | |- _ /\ _ => split; satisfy
  | |- exists _ : nat, _ =>
      first [exists 0%nat; satisfy | exists 1%nat; satisfy | exists 2%nat; satisfy]
  | |- In _ _ => solve [member]
  | |- (_ <= _)%nat => lia
  | |- _ <> [] => discriminate
  | |- forall _, _ => intro; satisfy
  | |- ?goal => solve [assumption | meets | compare | hnf; intros; discriminate | red; satisfy]
  end.

Ltac satisfy_with W := exists W; on_fractions W; satisfy.

(** Splits a [conditions_claim] into one goal for each condition. *)
Ltac split_conditions := red; repeat lazymatch goal with |- _ /\ _ => split end.
