(** Generated from the claims of lecture-fact-6: The Hoeffding–Azuma inequality. *)

Require Import RRLA.Definitions.Measure.Doob.

(** the first bound: rises_more(eps) <= exp(-m*eps^2 / (2*c^2)), where c > 0, given: W is the
    Doob martingale of f (Definition 3) *)
Definition first_bound_claim :=
  forall p, valid_bounded_process p -> is_doob p ->
  forall eps : R, 0 <= eps ->
  c p > 0 ->
  rises_more_exists p eps /\
  2 * c p ^ 2 <> 0 /\
  rises_more p eps <= exp (- INR (m p) * eps ^ 2 / (2 * c p ^ 2)).

(** the first bound, read with “>”: rises_more(eps) <= exp(-2*m*eps^2 / c_range^2), where
    c_range > 0, given: W is the Doob martingale of f (Definition 3) *)
Definition upper_tail_claim :=
  forall p, valid_bounded_process p -> is_doob p ->
  forall eps : R, 0 <= eps ->
  c_range p > 0 ->
  rises_more_exists p eps /\
  c_range p ^ 2 <> 0 /\
  rises_more p eps <= exp (- 2 * INR (m p) * eps ^ 2 / c_range p ^ 2).

(** (7): within_twice(eps) >= 1 - delta, where eps >= c*sqrt(log(1/delta) / (2*m)), given: W is
    the Doob martingale of f (Definition 3) *)
Definition confidence_claim :=
  forall p, valid_bounded_process p -> is_doob p ->
  forall delta : R, 0 < delta <= 1 -> forall eps : R, 0 <= eps ->
  delta <> 0 -> 0 < 1 / delta -> 2 * INR (m p) <> 0 -> 0 <= ln (1 / delta) / (2 * INR (m p)) ->
      eps >= c p * sqrt (ln (1 / delta) / (2 * INR (m p))) ->
  within_twice_exists p eps /\
  within_twice p eps >= 1 - delta.

(** general martingales: rises_more(eps) <= exp(-m*eps^2 / (2*c^2)), where c > 0, given: W is a
    martingale (Definition 2) *)
Definition general_bound_claim :=
  forall p, valid_bounded_process p -> is_martingale p ->
  forall eps : R, 0 <= eps ->
  c p > 0 ->
  rises_more_exists p eps /\
  2 * c p ^ 2 <> 0 /\
  rises_more p eps <= exp (- INR (m p) * eps ^ 2 / (2 * c p ^ 2)).

(** general martingales, with any larger c: rises_more(eps) <= exp(-m*eps^2 / (2*b^2)), where b
    >= c, given: W is a martingale (Definition 2) *)
Definition larger_constant_claim :=
  forall p, valid_bounded_process p -> is_martingale p ->
  forall b : R, 0 < b -> forall eps : R, 0 <= eps ->
  b >= c p ->
  rises_more_exists p eps /\
  2 * b ^ 2 <> 0 /\
  rises_more p eps <= exp (- INR (m p) * eps ^ 2 / (2 * b ^ 2)).

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_bounded_process p /\ is_doob p) /\
  (exists p, valid_bounded_process p /\ is_martingale p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_bounded_process p /\ is_doob p /\ c p > 0) /\
  (exists p, valid_bounded_process p /\ is_doob p /\ c_range p > 0) /\
  (exists p, valid_bounded_process p /\ is_doob p /\ exists delta : R, 0 < delta <= 1 /\ exists
      eps : R, 0 <= eps /\ delta <> 0 /\ 0 < 1 / delta /\ 2 * INR (m p) <> 0 /\ 0 <= ln (1 /
      delta) / (2 * INR (m p)) /\ eps >= c p * sqrt (ln (1 / delta) / (2 * INR (m p)))) /\
  (exists p, valid_bounded_process p /\ is_martingale p /\ c p > 0) /\
  (exists p, valid_bounded_process p /\ is_martingale p /\ exists b : R, 0 < b /\ b >= c p).
