(** Section 1.2 and Remark 1.1, for inputs and labels in any measurable spaces. An expected loss may
    be infinite, so each quantity here is an extended real number. *)
From mathcomp Require Import all_ssreflect all_algebra classical_sets reals ereal measure.
From mathcomp Require Import lebesgue_integral Rstruct.
Require Export RRLA.Definitions.Measure.Variables.
Local Open Scope R_scope.

(** The claims are read in [extended_scope]: the operations of MathComp-Analysis on [\bar R]. *)
Definition extended := \bar Rreal.
Definition extended_le (a b : extended) : Prop := (a <= b)%E.
Definition extended_add (a b : extended) : extended := (a + b)%E.
Definition extended_sub (a b : extended) : extended := (a - b)%E.
Definition extended_zero : extended := 0%E.

Definition mean {d} {S : measurableType d} (mu : probability S Rreal) (f : S -> R) : extended :=
  (\int[mu]_s (f s)%:E)%E.

Record loss_problem := {
  space : measurable_space;
  P : probability space Rreal;
  inputs : measurable_space;
  labels : measurable_space;
  rho : probability (inputs * labels)%type Rreal;
  L : inputs -> labels -> labels -> R }.

Definition has_measurable_loss p :=
  is_measurable measurable (fun t : inputs p * labels p * labels p => L p t.1.1 t.1.2 t.2).
Definition is_loss p := forall x u y, 0 <= L p x u y /\ (L p x u y = 0 <-> u = y).

Definition predictor p := inputs p -> labels p.
Definition is_function p (f : predictor p) := measurable_fun setT f.

Definition loss_on p (f : predictor p) (z : inputs p * labels p) := L p z.1 (f z.1) z.2.
Definition joint_loss p f := mean (rho p) (loss_on p f).

(** ** The optimal predictor. As in the paper, p(· | x) is assumed to be regular. *)

Record prediction := {
  problem :> loss_problem;
  X : space problem -> inputs problem;
  Y : space problem -> labels problem;
  pi : probability (inputs problem) Rreal;
  p_given : inputs problem -> probability (labels problem) Rreal }.
Definition valid_prediction (p : prediction) :=
  has_measurable_loss p /\ has_law (P p) (fun w => (X p w, Y p w)) (rho p) /\
  has_law (P p) (X p) (pi p) /\ is_conditional_law (P p) (X p) (Y p) (p_given p).

Definition tau_L (p : prediction) f := mean (P p) (fun w => loss_on p f (X p w, Y p w)).
Definition answer_loss (p : prediction) x u := mean (p_given p x) (L p x u).
Definition iterated_loss (p : prediction) f : extended := (\int[pi p]_x answer_loss p x (f x))%E.

(** The property that defines f*. Uniqueness is not needed. *)
Definition is_pointwise_optimal (p : prediction) (g : predictor p) := is_function p g /\
  for_almost_every x under pi p, forall u, extended_le (answer_loss p x (g x)) (answer_loss p x u).

(** ** The MAP predictor *)

Definition valid_classification (p : prediction) := valid_prediction p /\
  forall x u y, L p x u y = indicator (fun u => u <> y) u.
Definition zero_one_loss := tau_L.
Definition error_rate (p : prediction) (f : predictor p) : extended :=
  P p (fun w => f (X p w) <> Y p w).
Definition is_mode (p : prediction) (g : predictor p) := is_function p g /\
  for_almost_every x under pi p, forall u,
    extended_le (p_given p x (set1 u)) (p_given p x (set1 (g x))).

(** ** Remark 1.1

    C is any constant. The loss is the reward forgone; every loss is, for the reward −L. *)

Record rewarded_prediction := {
  unrewarded :> prediction;
  C : R;
  reward : inputs unrewarded -> labels unrewarded -> labels unrewarded -> R }.
Definition valid_rewarded (p : rewarded_prediction) := valid_prediction p /\
  (forall x u y, L p x u y = reward p x y y - reward p x u y) /\
  is_integrable (P p) (fun w => reward p (X p w) (Y p w) (Y p w)).
Definition reward_signs p := forall x u y,
  (u = y -> 0 < reward p x u y) /\ (u <> y -> reward p x u y < 0).

Definition loss_offset p : extended := (C p)%:E.
Definition offset_reward (p : rewarded_prediction) f :=
  mean (P p) (fun w => C p - loss_on p f (X p w, Y p w)).
Definition Gamma (p : rewarded_prediction) (f : predictor p) :=
  mean (P p) (fun w => reward p (X p w) (f (X p w)) (Y p w)).
Definition right_reward (p : rewarded_prediction) :=
  mean (P p) (fun w => reward p (X p w) (Y p w) (Y p w)).

(** ** Training and evaluation

    [data] is all that f̂ depends on: the training sample, and any draw that breaks ties. Sample
    points count from 0. The training points need not be independent. *)

Record training := {
  trained :> loss_problem;
  class : predictor trained -> Prop;
  T : nat;
  training_point : nat -> space trained -> inputs trained * labels trained;
  datasets : measurable_space;
  data : space trained -> datasets;
  fit : datasets -> predictor trained;
  V : nat;
  evaluation_point : nat -> space trained -> inputs trained * labels trained }.

Definition fitted p w := fit p (data p w).
Definition average_loss (p : training) n (z : nat -> space p -> inputs p * labels p) f w :=
  sum_below n (fun i => loss_on p f (z i w)) / INR n.
Definition tau_n p := average_loss p (T p) (training_point p).

Definition valid_training (p : training) :=
  has_measurable_loss p /\ (1 <= T p)%coq_nat /\
  (forall i, (i < T p)%coq_nat -> has_law (P p) (training_point p i) (rho p)) /\
  measurable_fun setT (data p) /\
  measurable_fun setT (fun t : datasets p * inputs p => fit p t.1 t.2) /\
  forall w, class p (fitted p w) /\ forall f, class p f -> tau_n p (fitted p w) w <= tau_n p f w.
Definition valid_evaluation (p : training) := valid_training p /\ (1 <= V p)%coq_nat /\
  forall i, (i < V p)%coq_nat -> is_independent_draw (P p) (data p) (evaluation_point p i) (rho p).

(** All that is used of "F holds every function": it holds those that are constant off a finite
    set. So F may also be the measurable functions, if points are measurable. *)
Definition all_functions (p : training) := forall (f : predictor p) exceptions y,
  (forall x, ~ In x exceptions -> f x = y) -> class p f.

Definition training_error (p : training) := mean (P p) (fun w => tau_n p (fitted p w) w).
Definition true_error (p : training) : extended := (\int[P p]_w joint_loss p (fitted p w))%E.
Definition evaluation_error (p : training) :=
  mean (P p) (fun w => average_loss p (V p) (evaluation_point p) (fitted p w) w).

Definition inputs_differ (p : training) w := forall i j, (i < j)%coq_nat -> (j < T p)%coq_nat ->
  (training_point p i w).1 <> (training_point p j w).1.
Definition fits_distinct_inputs (p : training) := forall w, inputs_differ p w ->
  (forall i, (i < T p)%coq_nat -> fitted p w (training_point p i w).1 = (training_point p i w).2) /\
  tau_n p (fitted p w) w = 0.

Declare Scope extended_scope.
Notation "a <= b" := (extended_le a b) : extended_scope.
Notation "a >= b" := (extended_le b a) (only parsing) : extended_scope.
Notation "a + b" := (extended_add a b) : extended_scope.
Notation "a - b" := (extended_sub a b) : extended_scope.
Notation "0" := extended_zero : extended_scope.
Open Scope extended_scope.
