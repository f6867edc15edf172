(** Section 1.2, the MISE: the law of Y at one input, on finitely many points of a normed space. *)
Require Export RRLA.Definitions.Probability.

(** The coordinates of a vector. Those past the dimension play no part. *)
Definition vector := nat -> R.

Record normed_labels := {
  dimension : nat;
  squared_norm : vector -> R;
  outcomes : list (R * vector) }.  (* each value of Y, after its chance *)

Definition axes p := seq 0 (dimension p).
Definition norm p v := sqrt (squared_norm p v).

Record valid_normed p : Prop := {
  chances_nonneg : forall o, In o (outcomes p) -> 0 <= fst o;
  chances_total : sum (outcomes p) fst = 1;
  squared_norm_nonneg : forall v, 0 <= squared_norm p v;
  norm_zero : forall v, norm p v = 0 <-> forall i, In i (axes p) -> v i = 0;
  norm_scale : forall c v, norm p (fun i => c * v i) = Rabs c * norm p v;
  norm_triangle : forall u v, norm p (fun i => u i + v i) <= norm p u + norm p v }.

(** ‖v‖² = ⟨v, v⟩, where G holds the inner products of the axes. In finite dimension, such a space
    is complete and separable. *)
Definition is_separable_hilbert p := exists G : nat -> nat -> R, forall v,
  squared_norm p v = sum (axes p) (fun i => sum (axes p) (fun j => G i j * (v i * v j))).

Definition label_law p : Law vector := fun f => sum (outcomes p) (fun o => fst o * f (snd o)).
Definition mean_label p : vector := fun i => label_law p (fun y => y i).

Definition mise p (u : vector) := label_law p (fun y => squared_norm p (fun i => u i - y i)).
Definition mise_at_mean p := mise p (mean_label p).
Definition squared_distance p (u : vector) := squared_norm p (fun i => u i - mean_label p i).

(** ** The examples: three squared norms on the plane, and whole weights on whole points *)
Definition taxicab a b := (Rabs a + Rabs b) ^ 2.
Definition euclidean a b := a ^ 2 + b ^ 2.
Definition skewed a b := a ^ 2 + a * b + b ^ 2.

Definition whole_point (coordinates : list Z) : vector := fun i => IZR (nth i coordinates 0%Z).
Definition on_plane (squared : R -> R -> R) (weights : list Z) (points : list (list Z)) := {|
  dimension := 2;
  squared_norm v := squared (v 0%nat) (v 1%nat);
  outcomes :=
    combine (map (fun w => IZR w / sum weights IZR) weights) (map whole_point points) |}.
