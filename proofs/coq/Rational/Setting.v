(** The paper's setting (Section 2), with the notation and hypotheses of Section 3.
    Inputs, labels and advisors are numbers from 0, and advisor 0 is the model. *)
Require Export RRLA.Rational.Probability.

Definition predictor := list nat.       (* its label at each input *)
Definition sample := list (nat * nat).  (* points (X, Y) *)

Record problem := {
  input_count : nat;                        (* I *)
  label_count : nat;                        (* J *)
  expert_count : nat;                       (* k *)
  T : nat;
  V : nat;
  rho : nat -> nat -> R;                    (* ρ(x, y) *)
  expert : nat -> nat -> nat;               (* y_h(x) *)
  class : list predictor;                   (* F *)
  Reward : nat -> nat -> nat -> nat -> R;   (* R(x, u, y, h) *)
  c0 : nat -> nat -> R;                     (* c₀(x, h) *)
  (* The paper assumes that training meets no ties. Here a rule keeps some of the tied
     predictors, and one of those is drawn uniformly. *)
  keep : list predictor -> list predictor }.

Definition keep_first (tied : list predictor) := firstn 1 tied.
Definition keep_last (tied : list predictor) := firstn 1 (rev tied).
Definition keep_uniform (tied : list predictor) := tied.

Definition inputs p := seq 0 (input_count p).
Definition labels p := seq 0 (label_count p).
Definition advisors p := seq 0 (S (expert_count p)).
Definition pi p x := sum (labels p) (rho p x).

(** What every problem satisfies. *)
Record valid p : Prop := {
  rho_nonneg : forall x y, In x (inputs p) -> In y (labels p) -> 0 <= rho p x y;
  pi_total : sum (inputs p) (pi p) = 1;
  pi_pos : forall x, In x (inputs p) -> 0 < pi p x;
  T_pos : (1 <= T p)%nat;
  V_pos : (1 <= V p)%nat;
  class_nonempty : class p <> [];
  class_distinct : NoDup (class p);
  class_predicts : forall f, In f (class p) -> length f = input_count p /\ incl f (labels p);
  experts_predict : forall h x,
    In (S h) (advisors p) -> In x (inputs p) -> In (expert p (S h) x) (labels p);
  keeps_some : forall tied, tied <> [] -> keep p tied <> [] /\ incl (keep p tied) tied }.

(** The same problem with another training size. *)
Definition with_T p t := {|
  T := t; V := V p; input_count := input_count p; label_count := label_count p;
  expert_count := expert_count p; rho := rho p; expert := expert p; class := class p;
  Reward := Reward p; c0 := c0 p; keep := keep p |}.

(** ** The data: the law of (X, Y), and of Y given X = x *)
Definition point p : Law (nat * nat) :=
  fun f => sum (inputs p) (fun x => sum (labels p) (fun y => rho p x y * f (x, y))).
Definition p_given p y x := rho p x y / pi p x.
Definition given p x : Law nat := fun f => sum (labels p) (fun y => p_given p y x * f y).

(** ** Rewards. [answer p h f x] is what h says at x while the model is f. *)
Definition answer p h (f : predictor) x := match h with O => nth x f O | _ => expert p h x end.
Definition mean_reward p h f x := given p x (fun y => Reward p x (answer p h f x) y h).
Definition R_max p :=
  maximum (inputs p) (fun x => maximum (labels p) (fun u => maximum (labels p) (fun y =>
  maximum (advisors p) (fun h => Rabs (Reward p x u y h))))).

Definition score p f (w : nat * nat) := let (x, y) := w in Reward p x (answer p 0 f x) y 0.
Definition Gamma p f := point p (score p f).
Definition best p : predictor := hd [] (maximisers (Gamma p) (class p)).  (* f** *)

Definition r_f p f x := mean_reward p 0 f x.
Definition r_h p h x := mean_reward p h (best p) x.
Definition r0 p x := r_h p 0 x.
Definition eta p := minimum (inputs p) (fun x => Rabs (r0 p x)).

(** The advisor with the largest value; among equals, the highest index. *)
Definition leader p (value : nat -> R) : nat := last (maximisers value (advisors p)) O.

Definition h_of p x := leader p (fun h => r_h p h x).  (* the h(x) of (H1) *)
Definition r p x := r_h p (h_of p x) x.
Definition is_right p h x := ind (h =? h_of p x)%nat.
Definition D0 p x := is_right p 0 x.
Definition is_model (p : problem) h := ind (h =? 0)%nat.
Definition delta (p : problem) x z := ind (x =? z)%nat.

(** ** The standing hypotheses *)
Definition reward_signs p := forall x u y h,
  In x (inputs p) -> In u (labels p) -> In y (labels p) -> In h (advisors p) ->
  if (u =? y)%nat then 0 < Reward p x u y h else Reward p x u y h < 0.

Definition unique_best p :=
  forall f, In f (class p) -> f <> best p -> Gamma p f < Gamma p (best p).

Definition hypothesis_H1 p := forall x, In x (inputs p) ->
  exists h, In h (advisors p) /\ 0 < r_h p h x /\
  forall g, In g (advisors p) -> g <> h -> r_h p g x < 0.

(** ** Training *)
Definition Gamma_T p (s : sample) f := sum s (score p f) / INR (length s).
Definition fit_to p (s : sample) : Law predictor :=
  uniform (keep p (maximisers (Gamma_T p s) (class p))).

(** The paper's assumption that f̂ is unique, at each size up to T: a tie has chance 0. *)
Definition has_tie p (s : sample) := (1 <? length (maximisers (Gamma_T p s) (class p)))%nat.
Definition no_ties p := forall t, (1 <= t <= T p)%nat -> chance (iid (point p) t) (has_tie p) = 0.

(** The law of f̂. *)
Definition fitted p : Law predictor := fun F => iid (point p) (T p) (fun s => fit_to p s F).

Definition same (f g : predictor) : bool := if list_eq_dec Nat.eq_dec f g then true else false.
Definition q p f := chance (fitted p) (same f).
Definition p_miss p := let top := best p in chance (fitted p) (fun f => negb (same top f)).
Definition gamma p x := fitted p (fun f => r_f p f x).
Definition lam_h p h x := match h with O => gamma p x | _ => r_h p h x end.
Definition fit_covariance p x z :=  (* C(x, z) *)
  covariance (fitted p) (fun f => r_f p f x) (fun f => r_f p f z).

(** ** Three choices of Lemma 3.1's a(T): the least, that of its proof, and one that never rises *)
Definition a_tight p := let top := best p in
  fitted p (fun f => sum (inputs p) (fun x => pi p x * (r_f p f x - r_f p top x) ^ 2)).
Definition a_proof p := (2 * R_max p) ^ 2 * p_miss p.
Definition a_hoeffding p := (2 * R_max p) ^ 2 * sum (class p) (fun f =>
  ind (negb (same (best p) f))
  * exp (- INR (T p) * (Gamma p (best p) - Gamma p f) ^ 2 / (8 * R_max p ^ 2))).

(** T ≥ T₀, as Remark 3.3 prints it: its inequality holds at some size up to T. *)
Definition close_enough (a : problem -> R) p :=
  forall x, In x (inputs p) -> sqrt (a p / pi p x) < eta p.
Definition past_T0 a p := exists t, (1 <= t <= T p)%nat /\ close_enough a (with_T p t).

(** (S): γ has the strict sign of r₀. *)
Definition sign_condition p := forall x, In x (inputs p) -> 0 < gamma p x * r0 p x.
