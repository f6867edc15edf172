(** Lemma 3.2: the strong law for bounded martingale differences. *)
Require Import RRLA.Library.Measure.MartingaleLimits.
Require Import RRLA.Claims.Measure.Lemma_3_2.
Require Import RRLA.Library.Analysis.Limits.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.

Theorem strong_law_holds : strong_law_claim.
Proof. by move=> p [filtration _] [differences bound]; exact: martingale_strong_law bound. Qed.

Theorem tail_holds : tail_claim.
Proof.
move=> p [filtration _] [differences bound] n /INR_pos n0 eps eps0 K0.
pose tail sign w := INR n * eps <= sign * M_n p n w.
have m_tail sign : measurable (tail sign) :=
  measurable_tail _ _ _ filtration differences (fun _ => step_bound p) bound sign _ n.
have farE : is_far p n eps = setU (tail 1) (tail (-1)).
  apply/funext => w; apply/propext; rewrite /is_far /setU /tail /=.
  have : M_n p n w = M_n p n w / INR n * INR n by field; lra.
  by split_Rabs; split; nra.
rewrite /strays_exists /strays farE; split; first exact: measurableU.
split; first nra.
have azuma sign : sign ^ 2 = 1 ->
    measure_of (P p) (tail sign) <= exp (- INR n * eps ^ 2 / (2 * step_bound p ^ 2)).
  move=> unit; apply: Rle_trans (azuma_signed _ _ _ filtration differences _ bound _ _ n unit _) _.
    nra.
  by rewrite sum_below_cst; right; congr exp; field; lra.
apply: Rle_trans (measure_ofU2 (P p) _ _ (m_tail 1) (m_tail (-1))) _.
by rewrite -Rplus_diag; apply: Rplus_le_compat; apply: azuma; lra.
Qed.

Theorem conditions_hold : conditions_claim.
Proof. by have [p [[? [? _]] [? _]]] := fair_walk_exists; exists p; do 2!split=> //; lra. Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. by have [p [? [? _]]] := conditions_hold; exists p. Qed.
