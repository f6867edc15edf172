(** Section 1.2 and Remark 1.1, on finite sets. The sample sizes n and m are T and V. *)
Require Export RRLA.Definitions.Algorithm.

(** The loss is the model's reward for the true label, less that for its answer. Every loss is of
    this form: [valid] asks nothing of the rewards, so take R = −L. Then [fit_to] minimises the
    training error. *)
Definition L p x u y := Reward p x y y 0 - Reward p x u y 0.
Definition is_loss p := forall x u y, In x (inputs p) -> In u (labels p) -> In y (labels p) ->
  0 <= L p x u y /\ (L p x u y = 0 <-> u = y).

(** Any function from inputs to labels, in the class or not. *)
Definition is_function p (f : predictor) := length f = input_count p /\ incl f (labels p).
Definition says p f x u := ind (u =? answer p 0 f x)%nat.

Definition loss_on p f (w : nat * nat) := let (x, y) := w in L p x (answer p 0 f x) y.
Definition tau_L p f := point p (loss_on p f).
Definition error_rate p f := chance (point p) (fun w => negb (snd w =? answer p 0 f (fst w))%nat).

(** ** The means of τ_{L,n}(f̂) and τ^V_{L,m}(f̂) *)
Definition average_loss p (s : sample) f := sum s (loss_on p f) / INR (length s).
Definition training_error p := iid (point p) (T p) (fun s => fit_to p s (average_loss p s)).
Definition evaluation_error p :=
  fitted p (fun f => iid (point p) (V p) (fun v => average_loss p v f)).

(** The first again, counted only where the training inputs are all different. *)
Fixpoint inputs_differ (s : sample) :=
  match s with
  | [] => true
  | w :: rest => forallb (fun other => negb (fst other =? fst w)%nat) rest && inputs_differ rest
  end.
Definition error_if_distinct p :=
  iid (point p) (T p) (fun s => ind (inputs_differ s) * fit_to p s (average_loss p s)).

(** ** Remark 1.1. Its C is half the least loss of a wrong answer, if there is a wrong answer. *)
Definition same_label (p : problem) u y := ind (u =? y)%nat.
Definition mistakes p := filter (fun '(_, (u, y)) => negb (u =? y)%nat)
  (list_prod (inputs p) (list_prod (labels p) (labels p))).
Definition loss_offset p :=
  match mistakes p with [] => 1 | some => minimum some (fun '(x, (u, y)) => L p x u y) end / 2.
Definition offset_reward p f := point p (fun w => loss_offset p - loss_on p f w).
