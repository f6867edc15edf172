(** Generated from the claims of equation-8: The bound on a wrong leader's credit. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.LongRun.
Require Import RRLA.Definitions.Measure.Equation_8.

(** A has chance 0: starved(x) == 0, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1); (S) *)
Definition null_event_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  is_event run (fun w =>
    share_vanishes p run x w) /\
  measure_of (Pr run) (fun w =>
    share_vanishes p run x w) = 0.

(** A has chance 0: it is false that starved(x) == 0, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties in
    training *)
Definition null_event_witness :=
  tabulated 5 1 keep_first [[2; 1]; [3; 0]]%Z
  [[1; 1]]%nat [[0; 0]; [1; 1]]%nat
  [[[[25; -137]; [-25; 111]]; [[30; -1]; [-20; 1]]]; [[[1; -1]; [-1; 3]]; [[1; -1]; [-1; 1]]]]%Z
  [[1; 0]; [0; 0]]%Z 1.
Definition null_event_refutation :=
  let p := null_event_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) ->
     is_event run (fun w =>
       share_vanishes p run x w) /\
     measure_of (Pr run) (fun w =>
       share_vanishes p run x w) = 0).

(** (8) is an upper bound: leader_limsup(x) <= wrong_leader_limsup(x), given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition display_bounds_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  has_limsup_mean (Pr run) (leader_term p run x) /\
  has_limsup_mean (Pr run) (wrong_leader_term p run x) /\
  limsup_mean (Pr run) (leader_term p run x) <= limsup_mean (Pr run) (wrong_leader_term p run x).

(** (8) is an upper bound: it is false that leader_limsup(x) <= wrong_leader_limsup(x), given: R
    > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed,
    with the least a(T); no ties in training *)
Definition display_bounds_witness :=
  tabulated 5 1 keep_first [[2; 1]; [3; 0]]%Z
  [[1; 1]]%nat [[0; 0]; [1; 1]]%nat
  [[[[25; -137]; [-25; 111]]; [[30; -1]; [-20; 1]]]; [[[1; -1]; [-1; 3]]; [[1; -1]; [-1; 1]]]]%Z
  [[1; 0]; [0; 0]]%Z 1.
Definition display_bounds_refutation :=
  let p := display_bounds_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) ->
     has_limsup_mean (Pr run) (leader_term p run x) /\
     has_limsup_mean (Pr run) (wrong_leader_term p run x) /\
     limsup_mean (Pr run) (leader_term p run x) <= limsup_mean (Pr run) (wrong_leader_term p run
      x)).

(** (8) is not negative: wrong_leader_limsup(x) >= 0, given: R > 0 for a right answer and R < 0
    for a wrong one; f** is unique; (H1); (S) *)
Definition display_nonnegative_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall run : realization (rrla p),
  forall x, In x (inputs p) ->
  has_limsup_mean (Pr run) (wrong_leader_term p run x) /\
  limsup_mean (Pr run) (wrong_leader_term p run x) >= 0.

(** (8) is not negative: it is false that wrong_leader_limsup(x) >= 0, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed, with the least
    a(T); no ties in training *)
Definition display_nonnegative_witness :=
  tabulated 5 1 keep_first [[2; 1]; [3; 0]]%Z
  [[1; 1]]%nat [[0; 0]; [1; 1]]%nat
  [[[[25; -137]; [-25; 111]]; [[30; -1]; [-20; 1]]]; [[[1; -1]; [-1; 3]]; [[1; -1]; [-1; 1]]]]%Z
  [[1; 0]; [0; 0]]%Z 1.
Definition display_nonnegative_refutation :=
  let p := display_nonnegative_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\
  ~ (forall run : realization (rrla p),
     forall x, In x (inputs p) ->
     has_limsup_mean (Pr run) (wrong_leader_term p run x) /\
     limsup_mean (Pr run) (wrong_leader_term p run x) >= 0).

(** A probability space that carries the process exists. *)
Definition existence_claim :=
  forall p, valid p ->
  inhabited (realization (rrla p)).
