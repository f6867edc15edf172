(** Generated from the claims of remark-4.7: When RRLA nearly matches NRLA. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Performance.
Require Import RRLA.Definitions.ScaledRewards.

(** pi_D0: the probability of an input where the model is $h(x)$ *)
Definition pi_D0 (p : problem) :=
  sum (inputs p) (fun x => pi p x * D0 p x).

(** T is large: tau_limit == 1, given: R > 0 for a right answer and R < 0 for a wrong one; f**
    is unique; (H1) *)
Definition large_T_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  tau_limit_exists p /\
  tau_limit p = 1.

(** the bound of Corollary 4.1 (ii): tau >= 1 - sqrt(a*pi_D0) / (A*pi_D0 + B*(1 - pi_D0)), where
    a >= a_tight, given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique;
    (H1); (S); A and B are defined *)
Definition second_bound_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
      D0_splits p ->
  forall a : R,
  a >= a_tight p ->
  tau_exists p /\
  0 <= a * pi_D0 p /\
  least_on_D0_exists p /\
  least_off_D0_exists p /\
  least_on_D0 p * pi_D0 p + least_off_D0 p * (1 - pi_D0 p) <> 0 /\
  tau p >= 1 - sqrt (a * pi_D0 p) / (least_on_D0 p * pi_D0 p + least_off_D0 p * (1 - pi_D0 p)).

(** the bound of Corollary 4.1 (ii): it is false that tau >= 1 - sqrt(a*pi_D0) / (A*pi_D0 + B*(1
    - pi_D0)), where a >= a_tight, given: R > 0 for a right answer and R < 0 for a wrong one;
    f** is unique; (H1); T ≥ T₀ as printed, with the least a(T); no ties in training; A and B
    are defined *)
Definition second_bound_witness :=
  tabulated 3 1 keep_first [[1; 0]; [4; 2]]%Z
  [[1; 0]; [1; 1]; [1; 1]; [1; 1]]%nat [[0; 0]; [1; 1]]%nat
  [[[[5; -4]; [-4; 7]]; [[1; -17]; [-9; 4]]]; [[[9; -9]; [-9; 9]]; [[9; -9]; [-9; 9]]]; [[[9;
      -9]; [-9; 9]]; [[9; -9]; [-9; 9]]]; [[[9; -9]; [-9; 9]]; [[9; -9]; [-9; 9]]]; [[[9; -9];
      [-9; 9]]; [[9; -9]; [-9; 9]]]]%Z
  [[0; 0; 0; 0; 0]; [0; 0; 0; 0; 0]]%Z 1.
Definition second_bound_refutation :=
  let p := second_bound_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\ D0_splits p /\
  ~ (forall a : R,
     a >= a_tight p ->
     tau_exists p /\
     0 <= a * pi_D0 p /\
     least_on_D0_exists p /\
     least_off_D0_exists p /\
     least_on_D0 p * pi_D0 p + least_off_D0 p * (1 - pi_D0 p) <> 0 /\
     tau p >= 1 - sqrt (a * pi_D0 p) / (least_on_D0 p * pi_D0 p + least_off_D0 p * (1 - pi_D0
      p))).

(** what the bound of Corollary 4.1 (ii) implies for the long-run ratio: long_run_ratio >= 1 -
    sqrt(a*pi_D0) / (A*pi_D0 + B*(1 - pi_D0)), where a >= a_tight, given: R > 0 for a right
    answer and R < 0 for a wrong one; f** is unique; (H1); (S); A and B are defined *)
Definition long_run_second_bound_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
      D0_splits p ->
  forall a : R,
  a >= a_tight p ->
  long_run_ratio_exists p /\
  0 <= a * pi_D0 p /\
  least_on_D0_exists p /\
  least_off_D0_exists p /\
  least_on_D0 p * pi_D0 p + least_off_D0 p * (1 - pi_D0 p) <> 0 /\
  long_run_ratio p >= 1 - sqrt (a * pi_D0 p) / (least_on_D0 p * pi_D0 p + least_off_D0 p * (1 -
      pi_D0 p)).

(** what the bound of Corollary 4.1 (ii) implies for the long-run ratio: it is false that
    long_run_ratio >= 1 - sqrt(a*pi_D0) / (A*pi_D0 + B*(1 - pi_D0)), where a >= a_tight, given:
    R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); T ≥ T₀ as printed,
    with the least a(T); no ties in training; A and B are defined *)
Definition long_run_second_bound_witness :=
  tabulated 3 1 keep_first [[1; 0]; [4; 2]]%Z
  [[1; 0]; [1; 1]; [1; 1]; [1; 1]]%nat [[0; 0]; [1; 1]]%nat
  [[[[5; -4]; [-4; 7]]; [[1; -17]; [-9; 4]]]; [[[9; -9]; [-9; 9]]; [[9; -9]; [-9; 9]]]; [[[9;
      -9]; [-9; 9]]; [[9; -9]; [-9; 9]]]; [[[9; -9]; [-9; 9]]; [[9; -9]; [-9; 9]]]; [[[9; -9];
      [-9; 9]]; [[9; -9]; [-9; 9]]]]%Z
  [[0; 0; 0; 0; 0]; [0; 0; 0; 0; 0]]%Z 1.
Definition long_run_second_bound_refutation :=
  let p := long_run_second_bound_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p /\ no_ties
      p /\ D0_splits p /\
  ~ (forall a : R,
     a >= a_tight p ->
     long_run_ratio_exists p /\
     0 <= a * pi_D0 p /\
     least_on_D0_exists p /\
     least_off_D0_exists p /\
     least_on_D0 p * pi_D0 p + least_off_D0 p * (1 - pi_D0 p) <> 0 /\
     long_run_ratio p >= 1 - sqrt (a * pi_D0 p) / (least_on_D0 p * pi_D0 p + least_off_D0 p * (1
      - pi_D0 p))).

(** π(D₀) is small, or A or B is large: abs(1 - tau) <= sqrt(a*pi_D0) / max(A*pi_D0, B*(1 -
    pi_D0)), where a >= a_tight, given: R > 0 for a right answer and R < 0 for a wrong one; f**
    is unique; (H1); (S); A and B are defined *)
Definition large_A_or_B_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
      D0_splits p ->
  forall a : R,
  a >= a_tight p ->
  tau_exists p /\
  0 <= a * pi_D0 p /\
  least_on_D0_exists p /\
  least_off_D0_exists p /\
  Rmax (least_on_D0 p * pi_D0 p) (least_off_D0 p * (1 - pi_D0 p)) <> 0 /\
  Rabs (1 - tau p) <= sqrt (a * pi_D0 p) / Rmax (least_on_D0 p * pi_D0 p) (least_off_D0 p * (1 -
      pi_D0 p)).

(** a change of units scales A and B: scaled_r(c, x) == c*r(x), given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1) *)
Definition scales_rewards_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p ->
  forall x, In x (inputs p) -> forall c : R, 0 < c ->
  scaled_r p c x = c * r p x.

(** a change of units leaves τ unchanged: scaled_tau(c) == tau, given: R > 0 for a right answer
    and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition scale_invariant_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  forall c : R, 0 < c ->
  scaled_tau_exists p c /\
  tau_exists p /\
  scaled_tau p c = tau p.

(** large rewards alone bring τ closer to 1: it is false that abs(1 - scaled_tau(c)) <= 1/c,
    given: R > 0 for a right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition large_rewards_witness :=
  tabulated 1 2 keep_first [[7; 1]]%Z
  [[1]]%nat [[0]; [1]]%nat
  [[[[1; -1]; [-1; 1]]]; [[[1; -1]; [-1; 1]]]]%Z
  [[0; 0]]%Z 1.
Definition large_rewards_refutation :=
  let p := large_rewards_witness in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p /\
  ~ (forall c : R, 0 < c ->
     scaled_tau_exists p c /\
     c <> 0 /\
     Rabs (1 - scaled_tau p c) <= 1 / c).

(** on both sides, by a(T): abs(1 - tau) <= sqrt(a_tight*pi_D0) / E(r(x)), given: R > 0 for a
    right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition near_by_error_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  tau_exists p /\
  0 <= a_tight p * pi_D0 p /\
  sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
  Rabs (1 - tau p) <= sqrt (a_tight p * pi_D0 p) / sum (inputs p) (fun x => pi p x * r p x).

(** on both sides, by π(D₀) alone: abs(1 - tau) <= R_max*pi_D0 / E(r(x)), given: R > 0 for a
    right answer and R < 0 for a wrong one; f** is unique; (H1); (S) *)
Definition near_by_share_claim :=
  forall p, valid p -> reward_signs p -> unique_best p -> hypothesis_H1 p -> sign_condition p ->
  tau_exists p /\
  sum (inputs p) (fun x => pi p x * r p x) <> 0 /\
  Rabs (1 - tau p) <= R_max p * pi_D0 p / sum (inputs p) (fun x => pi p x * r p x).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p
      /\ D0_splits p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ sign_condition p
      /\ D0_splits p /\ exists a : R, a >= a_tight p).
