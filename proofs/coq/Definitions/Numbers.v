(** The real numbers of Coq's standard library, tests on them, and limits. *)
From Coq Require Export List Bool Arith Reals.
From Coq Require Classical_Prop.
Export ListNotations.
Global Open Scope R_scope.

Definition Rleb (a b : R) : bool := if Rle_dec a b then true else false.
Notation "a <=? b" := (Rleb a b) : R_scope.
Notation "a <? b" := (negb (Rleb b a)) : R_scope.
Notation "a =? b" := (Rleb a b && Rleb b a) : R_scope.

(** [lim u] names the limit of a sequence. How it is found need not be read: wherever a claim
    uses a limit, its theorem also asserts [converges u]. [Un_cv u l] is the usual ε-N sentence. *)
Definition lim (u : nat -> R) : R.
  pose (below l := exists n, forall m, (n <= m)%nat -> l <= u m).
  destruct (ClassicalDedekindReals.sig_not_dec (bound below /\ exists l, below l)) as [found | _]; [| exact 0].
  apply Classical_Prop.NNPP in found.
  exact (proj1_sig (completeness below (proj1 found) (proj2 found))).
Defined.

Definition converges (u : nat -> R) : Prop := Un_cv u (lim u).
