(** Generated from the claims of section-1.2-optimism: The training error is optimistic. *)

Require Import RRLA.Definitions.Algorithm.
Require Import RRLA.Definitions.Tables.
Require Import RRLA.Definitions.Losses.
Require Import RRLA.Definitions.Rates.

(** true_error: the mean expected loss of $\hat{f}$ *)
Definition true_error (p : problem) :=
  sum (class p) (fun f => q p f * tau_L p f).

(** optimistic: training_error <= true_error, given: L is a loss *)
Definition optimistic_claim :=
  forall p, valid p -> is_loss p ->
  training_error p <= true_error p.

(** a perfect fit, in the mean: error_if_distinct == 0, given: L is a loss; F holds all
    functions *)
Definition mean_fit_claim :=
  forall p, valid p -> is_loss p -> all_functions p ->
  error_if_distinct p = 0.

(** never above the best expected loss: training_error <= min(tau_L(f) for f), given: L is a
    loss *)
Definition below_the_best_claim :=
  forall p, valid p -> is_loss p ->
  class p <> [] /\
  training_error p <= minimum (class p) (fun f => tau_L p f).

(** when the bias is strict: training_error < true_error, where true_error > min(tau_L(f) for
    f), given: L is a loss *)
Definition strictly_claim :=
  forall p, valid p -> is_loss p ->
  class p <> [] -> true_error p > minimum (class p) (fun f => tau_L p f) ->
  training_error p < true_error p.

(** The hypotheses can be met. *)
Definition hypotheses_claim :=
  (exists p, valid p /\ is_loss p /\ all_functions p).

(** Each condition can be met, with its claim's hypotheses. *)
Definition conditions_claim :=
  (exists p, valid p /\ is_loss p /\ class p <> [] /\ true_error p > minimum (class p) (fun f =>
      tau_L p f)).
