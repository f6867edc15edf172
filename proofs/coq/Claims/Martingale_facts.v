(** Generated from the claims of martingale-facts: What the prover assumes of a martingale. *)

Require Import RRLA.Definitions.Trees.
Require Import RRLA.Definitions.Rises.

(** definition: 1: 0 <= c, given: W is a martingale (Definition 2) *)
Definition c_not_negative_claim :=
  forall p, valid_tree p -> is_martingale p ->
  0 <= c p.

(** definition: 2: 1 <= m, given: W is a martingale (Definition 2) *)
Definition some_steps_claim :=
  forall p, valid_tree p -> is_martingale p ->
  1 <= INR (m p).

(** a martingale: 1: end_mean == W_start, given: W is a martingale (Definition 2) *)
Definition keeps_mean_claim :=
  forall p, valid_tree p -> is_martingale p ->
  end_mean p = W_start p.

(** a martingale: 2: mean_at(i) == W_start, given: W is a martingale (Definition 2) *)
Definition always_keeps_mean_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall i, In i (seq 0 (S (m p))) ->
  mean_at p i = W_start p.

(** a martingale: 3: end_square == rise_square + W_start^2, given: W is a martingale (Definition
    2) *)
Definition square_of_end_claim :=
  forall p, valid_tree p -> is_martingale p ->
  end_square p = rise_square p + W_start p ^ 2.

(** a martingale: 4: rise_square <= c^2/m, given: W is a martingale (Definition 2) *)
Definition steps_add_up_claim :=
  forall p, valid_tree p -> is_martingale p ->
  INR (m p) <> 0 /\
  rise_square p <= c p ^ 2 / INR (m p).

(** a mean absolute value: 1: 0 <= rise_size, given: W is a martingale (Definition 2) *)
Definition size_not_negative_claim :=
  forall p, valid_tree p -> is_martingale p ->
  0 <= rise_size p.

(** a mean absolute value: 2: rise_size^2 <= rise_square, given: W is a martingale (Definition
    2) *)
Definition size_below_spread_claim :=
  forall p, valid_tree p -> is_martingale p ->
  rise_size p ^ 2 <= rise_square p.

(** a smaller event: 1: up_past(s) <= up_to(s), given: W is a martingale (Definition 2) *)
Definition up_within_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  up_past p s <= up_to p s.

(** a smaller event: 2: down_past(s) <= down_to(s), given: W is a martingale (Definition 2) *)
Definition down_within_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  down_past p s <= down_to p s.

(** a smaller event: 3: away_past(s) <= away_to(s), given: W is a martingale (Definition 2) *)
Definition away_within_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  away_past p s <= away_to p s.

(** a smaller event: 4: away_to(s) <= up_to(s) + down_to(s), given: W is a martingale
    (Definition 2) *)
Definition either_way_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  away_to p s <= up_to p s + down_to p s.

(** Hoeffding's lemma: 1: rise_mgf(s) <= exp(s^2*c^2/(2*m)), given: W is a martingale
    (Definition 2) *)
Definition mgf_bounded_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  2 * INR (m p) <> 0 /\
  rise_mgf p s <= exp (s ^ 2 * c p ^ 2 / (2 * INR (m p))).

(** Azuma: up_to: up_to(s) <= exp(-m*s^2/(2*c^2)), where 0 < min(s, c), given: W is a martingale
    (Definition 2) *)
Definition upper_tail_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  0 < Rmin s (c p) ->
  2 * c p ^ 2 <> 0 /\
  up_to p s <= exp (- INR (m p) * s ^ 2 / (2 * c p ^ 2)).

(** Azuma: down_to: down_to(s) <= exp(-m*s^2/(2*c^2)), where 0 < min(s, c), given: W is a
    martingale (Definition 2) *)
Definition lower_tail_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  0 < Rmin s (c p) ->
  2 * c p ^ 2 <> 0 /\
  down_to p s <= exp (- INR (m p) * s ^ 2 / (2 * c p ^ 2)).

(** a probability: up: up_to(s) <= 1, given: W is a martingale (Definition 2) *)
Definition up_at_most_1_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  up_to p s <= 1.

(** a probability: down: down_to(s) <= 1, given: W is a martingale (Definition 2) *)
Definition down_at_most_1_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  down_to p s <= 1.

(** Chebyshev: s^2*away_to(s) <= rise_square, where 0 <= s, given: W is a martingale (Definition
    2) *)
Definition chebyshev_claim :=
  forall p, valid_tree p -> is_martingale p ->
  forall s : R,
  0 <= s ->
  s ^ 2 * away_to p s <= rise_square p.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_tree p /\ is_martingale p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid_tree p /\ is_martingale p /\ exists s : R, 0 < Rmin s (c p)) /\
  (exists p, valid_tree p /\ is_martingale p /\ exists s : R, 0 <= s).
