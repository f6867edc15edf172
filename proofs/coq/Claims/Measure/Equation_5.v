(** Generated from the claims of equation-5: Credits follow their drifts. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.
Require Import RRLA.Definitions.Measure.Credits.

(** the conditional drift: conditional_step(j, x, h) == lam_h(h, x)*pi(x)*is_selected(j, x, h),
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition conditional_drift_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) -> forall j : nat,
  is_conditional_expectation (Pr run) (natural_filtration run j)
    (fun w => credit p (history run (S j) w) x h - credit p (history run j w) x h)
    (fun w => (lam_h p h x * pi p x * ind (leads p x h (history run j w)))).

(** Δ meets (i) and (ii) of Lemma 3.2: difference_mean(x, h) == 0, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1) *)
Definition martingale_difference_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_filtration (natural_filtration run) /\ forall j,
    is_measurable (natural_filtration run (S j)) (centred_increment p run x h j) /\
    is_conditional_expectation (Pr run) (natural_filtration run j)
      (centred_increment p run x h j) (fun _ => 0).

(** Δ meets (iii) of Lemma 3.2: differences_bounded(x, h) == 1, given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1) *)
Definition bounded_differences_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  is_event run (fun w =>
    forall j, Rabs (centred_increment p run x h j w) <= 2 * R_max p) /\
  measure_of (Pr run) (fun w =>
    forall j, Rabs (centred_increment p run x h j w) <= 2 * R_max p) = 1.

(** almost surely: off_drift_limit(x, h) == 0, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1) *)
Definition almost_surely_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall h, In h (advisors p) ->
  almost_surely (Pr run) (fun w =>
    Un_cv (fun n => credit p (history run n w) x h / INR n
      - lam_h p h x * pi p x * nu p x h (history run n w))
      0).

(** the display: comes_within(eps, x) == 1, given: R > 0 for a right answer and R < 0 for a
    wrong one; f** is unique; (H1); (S) *)
Definition display_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) -> forall eps : R, 0 < eps < 1 ->
  is_event run (fun w =>
    exists n, forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\
  measure_of (Pr run) (fun w =>
    exists n, forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) = 1.

(** the display: it is false that comes_within(eps, x) == 1, given: R > 0 for a right answer and
    R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties
    in training *)
Definition display_witness :=
  tabulated 4 1 keep_first [[4; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[400; -1231]; [-400; 1344]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition display_refutation :=
  let p := display_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) -> forall eps : R, 0 < eps < 1 ->
     is_event run (fun w =>
       exists n, forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\
     measure_of (Pr run) (fun w =>
       exists n, forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) = 1).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
