(** The lecture's Section 4: an online learner on m independent examples z = (x, y). *)
Require Export RRLA.Definitions.Trees.

Record learner := {
  rounds : nat;                                   (* m *)
  loss_bound : R;                                 (* c *)
  examples : list Z;
  D : Z -> R;
  hypothesis : Type;
  h0 : hypothesis;
  loss_of : hypothesis -> Z -> R;                 (* l(h; z) *)
  update : hypothesis -> Z -> hypothesis }.       (* A(h; z) *)

Definition sampling p : draws := {| choices _ := examples p; weight _ := D p |}.
Definition valid_learner p := (1 <= rounds p)%nat /\ valid_draws (sampling p).
Definition bounded_loss p := forall h z, In z (examples p) -> 0 <= loss_of p h z <= loss_bound p.

(** The hypothesis held after a history; its loss on z; and its risk l(h; D). *)
Fixpoint held p (past : history) : hypothesis p :=
  match past with [] => h0 p | z :: earlier => update p (held p earlier) z end.
Definition loss p past z := loss_of p (held p past) z.
Definition risk p past := sum (examples p) (fun z => D p z * loss p past z).

(** The rounds of a sample: the history before each, and its example. *)
Fixpoint played (sample : history) : list (history * Z) :=
  match sample with [] => [] | z :: past => (past, z) :: played past end.
Definition cumulative_loss p sample := sum (played sample) (fun '(past, z) => loss p past z).
Definition f_S p sample :=
  (sum (played sample) (fun '(past, _) => risk p past) - cumulative_loss p sample) / INR (rounds p).

(** The samples S, as a tree whose X is f(S). *)
Definition samples p : tree := {| m := rounds p; variables := sampling p; W := f_S p |}.

(** Remarks 1 and 2: the chance that Y changes if all but the first k examples are drawn again. *)
Definition changes p (Y : history -> R) k := mean (samples p) (fun sample =>
  onward (sampling p) (rounds p - k) (earliest k sample)
    (fun other => ind (negb (Y other =? Y sample)))).
Definition risk_in p i sample := risk p (earliest (i - 1) sample).
Definition loss_in p i sample := loss p (earliest (i - 1) sample) (U i sample).
Definition risk_changes p i := changes p (risk_in p i).
Definition loss_changes p i := changes p (loss_in p i).

(** Remarks 3 and 4. *)
Definition next_loss p past :=
  mean_given (samples p) (loss_in p (S (length past))) (begins_with past).
Definition difference p past z := doob (samples p) (z :: past) - doob (samples p) past.

(** Theorem 7. *)
Definition mean_f p := mean (samples p) (f_S p).
Definition f_at_most p eps := chance (mean (samples p)) (fun sample => f_S p sample <=? eps).

(** (10). Q draws one of the m rounds, and takes the hypothesis held in it. *)
Definition risk_of_Q p sample :=
  sum (examples p) (fun z => D p z * uniform (played sample) (fun '(past, _) => loss p past z)).
Definition covered p eps := chance (mean (samples p)) (fun sample =>
  risk_of_Q p sample <=? cumulative_loss p sample / INR (rounds p) + eps).
