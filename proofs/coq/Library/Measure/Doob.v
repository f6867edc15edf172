(** The lecture's processes.

    - [is_filtration_F], [doob_is_martingale]: Theorem 4
    - [azuma_tail], [mcdiarmid_tail], [azuma_confidence]: Fact 6, with each constant
    - [bounded_doob_exists]: an instance *)
Require Export RRLA.Definitions.Measure.Doob RRLA.Library.Measure.McDiarmid.
Require Import RRLA.Library.Measure.Lebesgue RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets reals measure.
Local Open Scope R_scope.

Lemma is_filtration_F p : valid_process p -> is_filtration (F p).
Proof. by move=> [_ [mU _]]; exact: is_filtration_prefix. Qed.

Theorem doob_is_martingale p : is_doob p -> is_martingale p.
Proof.
move=> doob i im; apply: (conditional_expectation_tower _ _ (F p (S i)) (X p)); try by apply: doob;
  lia.
by apply: generated_prefix_le; lia.
Qed.

Section Tails.
Context (p : bounded_process) (valid : valid_bounded_process p) (martingale : is_martingale p).

Let m_gt0 := proj1 (proj1 valid).
Let subF i (_ : (i < m p)%nat) := proj1 (is_filtration_F p (proj1 valid) i).
Let increasing i := generated_prefix_le (U p) 0 i (Nat.le_0_l i).

Lemma ranges_of_bound b : c p <= b -> forall i, (i < m p)%nat ->
  has_conditional_range (P p) (F p i) (fun w => W_i p (S i) w - W_i p i w) (2 * b / INR (m p)).
Proof.
move=> cb i im; rewrite /Rdiv Rmult_assoc; apply: (bounded_conditional_range _ _ _ _ (subF i im)).
apply: (almost_surelyS _ _ _ (proj1 (proj2 (proj2 valid) i im))) => w.
by have := Rinv_0_lt_compat _ (INR_pos _ m_gt0); rewrite /Rdiv; nra.
Qed.

Theorem mcdiarmid_tail eps : 0 < c_range p -> 0 <= eps ->
  rises_more_exists p eps /\ rises_more p eps <= exp (- 2 * INR (m p) * eps ^ 2 / c_range p ^ 2).
Proof.
exact: (mcdiarmid_inequality _ _ _ _ _ subF increasing martingale
  (fun i im => proj2 (proj2 (proj2 valid) i im)) m_gt0).
Qed.

Theorem azuma_tail b eps : c p <= b -> 0 < b -> 0 <= eps ->
  rises_more_exists p eps /\ rises_more p eps <= exp (- INR (m p) * eps ^ 2 / (2 * b ^ 2)).
Proof.
move=> /ranges_of_bound ranges b0 eps0.
rewrite (_ : _ / (2 * b ^ 2) = - 2 * INR (m p) * eps ^ 2 / (2 * b) ^ 2); last by field; lra.
by apply: (mcdiarmid_inequality _ _ _ _ _ subF increasing martingale ranges m_gt0); lra.
Qed.

Theorem azuma_confidence eps delta : 0 <= eps -> 0 < delta <= 1 ->
  eps >= c p * sqrt (ln (1 / delta) / (2 * INR (m p))) ->
  within_twice_exists p eps /\ within_twice p eps >= 1 - delta.
Proof.
move=> eps0 delta01 margin; have c0 := proj1 (proj2 valid).
have ? := confidence_radicand _ _ m_gt0 delta01.
by apply: (mcdiarmid_confidence _ _ _ _ _ subF increasing martingale
  (ranges_of_bound _ (Rle_refl _)) m_gt0); lra.
Qed.
End Tails.

(** U_1 is uniform on [0, 1), and X is 1 if U_1 ≥ 1/2 and otherwise 0. *)
Theorem bounded_doob_exists : exists p : bounded_process,
  valid_bounded_process p /\ is_doob p /\ c p = 1 /\ c_range p = 2.
Proof.
pose line := {| points := real_line |}; pose V (_ : nat) (w : real_line) : line := w.
pose G i := generated_by (prefix (S := fun _ => line) V i); pose A (w : real_line) := / 2 <= w.
have mV j : measurable_fun setT (V j) by exact: measurable_id.
have subG i := proj1 (is_filtration_prefix (S := fun _ => line) V mV i).
have mA : measurable A := is_measurable_ge _ _ is_measurable_id.
have IA : is_integrable uniform_probability (indicator A) by prove_bounded.
have doob i := conditionalP uniform_probability _ (subG i) _ IA.
pose Z i := conditional uniform_probability (G i) (indicator A).
have range i : for_almost_every w under uniform_probability, 0 <= Z i w <= 1.
  have bound b s := conditional_expectation_le _ _ (subG i) _ _ b s (doob i).
  apply: (almost_surelyS2 _ _ _ _ (bound 0 (-1) _) (bound 1 1 _)) => [||w];
    last by rewrite /Z /G; lra.
  1,2: by apply: almost_surelyW => w; case: (indicatorP A w) => -[_ ->]; lra.
exists {| c := 1; c_range := 2; underlying :=
  {| space := line; P := uniform_probability; m := 1; values _ := line; U := V;
     X := indicator A; W_i := Z |} |}.
split; last by split=> // i _; exact: doob.
split=> //; split=> /= [|i _]; first lra.
have step : for_almost_every w under uniform_probability, Rabs (Z (S i) w - Z i w) <= 1 / 1.
  by apply: (almost_surelyS2 _ _ _ _ (range i) (range (S i))) => w ? ?; apply/abs_le; lra.
split=> //; rewrite (_ : 2 / 1 = 2 * (1 / 1)); last lra.
exact: (bounded_conditional_range _ _ _ _ (subG i) step).
Qed.
