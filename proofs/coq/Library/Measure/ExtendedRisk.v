(** The risk of an online learner, for a loss that need not be integrable.

    - [is_measurable_extended_risk]: Remark 1 *)
Require Export RRLA.Definitions.Measure.Risks RRLA.Library.Measure.OnlineLearning.
From mathcomp Require Import all_ssreflect all_algebra boolp classical_sets functions reals ereal.
From mathcomp Require Import measure numfun measurable_realfun lebesgue_integral Rstruct.
Local Open Scope classical_set_scope.
Local Open Scope ereal_scope.

Lemma measurable_partial_integral {d e} {S1 : measurableType d} {S2 : measurableType e}
    (mu : probability S2 Rreal) (f : S1 * S2 -> \bar Rreal) :
  measurable_fun setT f -> measurable_fun setT (fun x => \int[mu]_y f (x, y)).
Proof.
move=> mf; have tonelli := @measurable_fun_fubini_tonelli_F _ _ S1 S2 Rreal mu.
apply: eq_measurable_fun (emeasurable_funB (tonelli _ (measurable_funepos mf) (funepos_ge0 f))
  (tonelli _ (measurable_funeneg mf) (funeneg_ge0 f))) => x _.
by rewrite [RHS]integralE; congr (_ - _); apply: eq_integral => y _; rewrite ?funeposE ?funenegE.
Qed.

Theorem is_measurable_extended_risk p i k : valid_learner p -> (i <= k)%coq_nat ->
  is_extended_measurable (F p k) (extended_risk p i).
Proof.
move=> valid ik B mB; have /is_measurableTP /measurable_EFinP m_loss := valid.2.1.
have m_risk := measurableT_comp (measurable_partial_integral (D p) _ m_loss)
  (measurable_held p valid i k ik).
by have := m_risk measurableT B mB; rewrite setTI => m_preimage; eexists; first exact: m_preimage.
Qed.
