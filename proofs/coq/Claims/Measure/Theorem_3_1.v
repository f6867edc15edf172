(** Generated from the claims of theorem-3.1: RRLA locks onto the right advisor. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.
Require Import RRLA.Definitions.Crossings.
Require Import RRLA.Definitions.Measure.Realization.

(** mu(h, x): $\lambda_h(x)\,\pi(x)$, the drift of $h$'s credit at $x$ *)
Definition mu (p : problem) (h : nat) (x : nat) :=
  pi p x * lam_h p h x.

(** head_start(x): the model's least lead over an expert in the initial credits at $x$, capped
    at 1 *)
Definition head_start (p : problem) (x : nat) :=
  minimum (advisors p) (fun g => sum (advisors p) (fun h => is_model p h * c0 p x h) - c0 p x g
      + is_model p g).
Definition head_start_exists (p : problem) (x : nat) :=
  advisors p <> [].

(** the credits: credit_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x), given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition credits_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n)
      (lam_h p h x * pi p x * is_right p h x)).

(** the credits: it is false that credit_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x), given: R
    > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed,
    with the least a(T); no ties in training *)
Definition credits_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition credits_refutation :=
  let p := credits_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     almost_surely (Pr run) (fun w =>
       Un_cv (fun n => credit p (history run n w) x h / INR n)
         (lam_h p h x * pi p x * is_right p h x))).

(** the advisor: lead_limit(x, h) == right(h, x), given: R > 0 for a right answer and R < 0 for
    a wrong one; f** is unique; (H1); (S) *)
Definition advisor_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => ind (leads p x h (history run n w)))
      (is_right p h x)).

(** the advisor: it is false that lead_limit(x, h) == right(h, x), given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least
    a(T); no ties in training *)
Definition advisor_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z
  [[0; 0]]%Z 1.
Definition advisor_refutation :=
  let p := advisor_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     almost_surely (Pr run) (fun w =>
       Un_cv (fun n => ind (leads p x h (history run n w)))
         (is_right p h x))).

(** the credits, with the proof's a(T): credit_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x),
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀, with
    a nonincreasing a(T) *)
Definition credits_by_proof_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
      past_T0_non_increasing p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n)
      (lam_h p h x * pi p x * is_right p h x)).

(** the credits, with the proof's a(T): it is false that credit_limit(x, h) == lam_h(h,
    x)*pi(x)*right(h, x), given: R > 0 for a right answer and R < 0 for a wrong one; f** is
    unique; (H1); T ≥ T₀ as printed, with the proof's a(T); no ties in training *)
Definition credits_by_proof_refutation :=
  exists p,
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_proof p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     almost_surely (Pr run) (fun w =>
       Un_cv (fun n => credit p (history run n w) x h / INR n)
         (lam_h p h x * pi p x * is_right p h x))).

(** the advisor, with the proof's a(T): lead_limit(x, h) == right(h, x), given: R > 0 for a
    right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀, with a nonincreasing
    a(T) *)
Definition advisor_by_proof_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
      past_T0_non_increasing p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => ind (leads p x h (history run n w)))
      (is_right p h x)).

(** the advisor, with the proof's a(T): it is false that lead_limit(x, h) == right(h, x), given:
    R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed,
    with the proof's a(T); no ties in training *)
Definition advisor_by_proof_refutation :=
  exists p,
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_proof p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall h, In h (advisors p) ->
     almost_surely (Pr run) (fun w =>
       Un_cv (fun n => ind (leads p x h (history run n w)))
         (is_right p h x))).

(** the credits when every drift is negative: credit_limit(x, h) == 1/sum(1/mu(g, x) for g),
    where max(lam_h(g, x) for g) < 0, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1) *)
Definition common_fall_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  advisors p <> [] -> maximum (advisors p) (fun g => lam_h p g x) < 0 ->
  (forall g, In g (advisors p) -> mu p g x <> 0) /\
  sum (advisors p) (fun g => 1 / mu p g x) <> 0 /\
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n)
      (1 / sum (advisors p) (fun g => 1 / mu p g x))).

(** Λ₀ = D₀ is enough for the credits: credit_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x),
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); Λ₀ = D₀ *)
Definition sharp_credits_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> gains_agree p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n)
      (lam_h p h x * pi p x * is_right p h x)).

(** Λ₀ = D₀ is enough for lock-in: ever_locks(x) == 1, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1); Λ₀ = D₀ *)
Definition sharp_lock_in_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> gains_agree p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  is_event run (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x) /\
  measure_of (Pr run) (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x) = 1.

(** no lock-in on D₀ outside Λ₀: ever_locks(x) == 0, where max(gamma(x), -r0(x)) <= 0, given: R
    > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); there is an expert *)
Definition never_locks_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> some_expert p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  Rmax (gamma p x) (- r0 p x) <= 0 ->
  is_event run (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x) /\
  measure_of (Pr run) (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x) = 0.

(** on Λ₀ outside D₀, a model that starts ahead may stay there: ever_locks(x) < 1, where
    min(min(gamma(x), -r0(x)), head_start(x)) > 0, given: R > 0 for a right answer and R < 0 for
    a wrong one; f** is unique; (H1) *)
Definition may_not_lock_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  head_start_exists p x -> Rmin (Rmin (gamma p x) (- r0 p x)) (head_start p x) > 0 ->
  is_event run (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x) /\
  measure_of (Pr run) (fun w =>
    exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x) < 1.

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
