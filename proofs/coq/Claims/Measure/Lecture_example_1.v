(** Generated from the claims of lecture-example-1: The conditional mean of a sum. *)

Require Import RRLA.Definitions.Measure.Pairs.

(** the weights 1/4: chance_sum(z) == 1/4, given: X and Y have the laws in (1); X and Y are
    independent *)
Definition weights_claim :=
  forall p, valid_pair p -> laws_of_example_1 p -> independent p ->
  forall z, In z (seq 0 4) ->
  chance_sum_exists p z /\
  chance_sum p z = 1 / 4.

(** E[Z]: mean_sum == 3/2, given: X and Y have the laws in (1); X and Y are independent *)
Definition mean_claim :=
  forall p, valid_pair p -> laws_of_example_1 p -> independent p ->
  mean_sum_exists p /\
  mean_sum p = 3 / 2.

(** (2): chance_first(x) == 1/2, given: X and Y have the laws in (1); X and Y are independent *)
Definition chances_claim :=
  forall p, valid_pair p -> laws_of_example_1 p -> independent p ->
  forall x, In x (seq 0 2) ->
  chance_first p x = 1 / 2.

(** E[Z | X] = E[Y] + X: sum_given(x) == mean_Y + x, given: X and Y have the laws in (1); X and
    Y are independent *)
Definition conditional_mean_claim :=
  forall p, valid_pair p -> laws_of_example_1 p -> independent p ->
  forall x, In x (seq 0 2) ->
  sum_given_exists p x /\
  mean_Y_exists p /\
  sum_given p x = mean_Y p + INR x.

(** E[Z | X] = 1 + X: sum_given(x) == 1 + x, given: X and Y have the laws in (1); X and Y are
    independent *)
Definition conditional_value_claim :=
  forall p, valid_pair p -> laws_of_example_1 p -> independent p ->
  forall x, In x (seq 0 2) ->
  sum_given_exists p x /\
  sum_given p x = 1 + INR x.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid_pair p /\ laws_of_example_1 p /\ independent p).
