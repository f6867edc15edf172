(** Theorem 4.1: the law of NRLA's fit, and its convergence in L². The limit of the credits is in
    Measure/Theorem_4_1.v. *)
Require Import RRLA.Claims.Theorem_4_1.
Require Import RRLA.Definitions.NrlaFit.
Require Import RRLA.Library.Performance.Nrla RRLA.Library.Witnesses.Examples.

Theorem fit_law_holds : fit_law_claim.
Proof. intros p ok _ _ _ f _ [| n] ?; [lia | apply (nrla_fit p)]. Qed.

(** One input's term is at most the least a(T), and that is at most Hoeffding's. *)
Lemma square_error_le p {ok : valid p} x : In x (inputs p) ->
  pi p x * fitted p (fun f => (r_f p f x - r0 p x) ^ 2) <= a_hoeffding p.
Proof.
  intro input; eapply Rle_trans; [| apply (a_proof_le_hoeffding p)].
  eapply Rle_trans; [| apply (a_tight_le_proof p)].
  rewrite <- (E_scale (fitted p)); apply (E_le (fitted p)); intro f.
  apply (term_le_sum _ (fun z => pi p z * (r_f p f z - r0 p z) ^ 2)); [| exact input].
  intros z ?%(pi_pos p ok); apply Rmult_le_pos; [lra | apply pow2_ge_0].
Qed.

Theorem in_mean_square_holds : in_mean_square_claim.
Proof.
  intros p ok _ unique _ x input; apply converges_to; pose proof (pi_pos p ok x input).
  apply (tends_within _ _ (fun n => / pi p x * a_hoeffding (with_T p n)) 1);
    [| apply tends_scale, (a_hoeffding_vanishes p unique)].
  intros [| n] ?; [lia |]; pose proof (T_pos p ok).
  assert (sized : valid (with_T p (S n * T p))) by (apply valid_with_T; [assumption | nia]).
  unfold nrla_square_error, nrla_fitted; cbn [pred].
  rewrite (nrla_fit p n (fun f => (r_f p f x - r0 p x) ^ 2)), Rminus_0_r, Rabs_pos_eq
    by (apply (E_nonneg (fitted _)); intro; apply pow2_ge_0).
  apply (Rmult_le_reg_l (pi p x)); [assumption |]; rewrite <- Rmult_assoc, Rinv_r, Rmult_1_l by lra.
  eapply Rle_trans; [exact (square_error_le (with_T p (S n * T p)) x input) |].
  apply a_hoeffding_never_rises; nia.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof. met_by_base. Qed.
