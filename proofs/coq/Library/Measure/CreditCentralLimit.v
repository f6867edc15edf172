(** Theorem 3.2, by the paper's argument: [fluctuations_converge_to_normal].

    Remark 3.5 applies to the Δ_j by fact a). Their sum over √n differs from the theorem's matrix
    by c₀/√n and by the term of fact b), which vanishes in L¹. *)
Require Import RRLA.Library.Measure.CentralLimitVector RRLA.Library.Measure.Slutsky.
Require Export RRLA.Definitions.Measure.Fluctuations RRLA.Library.Measure.CreditMartingale.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

(** The matrix of the mean products under a finitely supported law is A Aᵀ. *)
Lemma moment_factorization {A} (E : Law A) (X : nat -> A -> R) : is_finitely_supported E ->
  exists columns : list vector,
  forall s r, E (fun a => X s a * X r a) = sum columns (fun column => column s * column r).
Proof.
move=> [entries [/Forall_forall nonneg weighted]].
exists (map (fun entry s => sqrt (fst entry) * X s (snd entry)) entries) => s r.
rewrite weighted sum_map; apply: sum_ext => entry /nonneg /sqrt_sqrt {1}<-; ring.
Qed.

Section Realization.
Context (p : problem) {ok : valid p} (one_gains : hypothesis_H1 p) (signs : sign_condition p).
Context (run : realization (rrla p)).
Local Notation m := (entry_count p).
Local Notation input_of s := (s / S (expert_count p))%nat.
Local Notation advisor_of s := (s mod S (expert_count p))%nat.
Local Notation flatten_covariance M := (flatten p (fun x h => flatten p (M x h))).

Lemma entry_in_range s : In s (seq 0 m) ->
  In (input_of s) (inputs p) /\ In (advisor_of s) (advisors p).
Proof.
move=> /in_seq; rewrite /entry_count => range; split; apply/in_seq; split; try lia.
- by apply: Nat.Div0.div_lt_upper_bound; lia.
- exact: Nat.mod_upper_bound.
Qed.

Lemma limit_covariance_factorization :
  exists columns, is_factorization m (flatten_covariance (limit_covariance p)) columns.
Proof.
pose centred x h o := is_right p h x * (gain p x h o - cycle_with p [] (gain p x h)).
have [columns factors] :=
  moment_factorization _ (flatten p centred) (is_finitely_supported_cycle p []).
exists columns => s r _ _; rewrite -factors /flatten /limit_covariance.
rewrite (covariance_centred (cycle_with p [])); apply/esym/(E_scaled (cycle_with p [])) => o.
by rewrite /centred; ring.
Qed.

(** Σ_{j<n} Δ_j(x, h)/√n, as a function of the first n cycles. *)
Definition scaled_martingale n past x h :=
  (credit p past x h - c0 p x h - drift p x h * turns_taken p x h past) / sqrt (INR n).

Lemma scaled_martingale_normal columns :
  is_factorization m (flatten_covariance (limit_covariance p)) columns ->
  forall f B, is_continuous m f -> (forall x, Rabs (f x) <= B) ->
  Un_cv (fun n => after (rrla p) n (fun past => f (flatten p (scaled_martingale n past))))
    (gaussian_mean columns f).
Proof.
move=> factors f B continuous bounded.
pose C s r j w :=
  conditional_covariance p (input_of s) (advisor_of s) (input_of r) (advisor_of r)
    (history run j w).
apply: (Un_cv_ext _ _ _ _
  (martingale_central_limit_vector (Pr run) m _ (flatten p (centred_increment p run)) C
    (2 * R_max p) _ (is_filtration_natural run) _ _ _ _ columns factors f B continuous bounded)).
- move=> n; rewrite -(integral_of_history run); apply: eq_integral_of => w.
  by congr f; apply/funext => s; rewrite /flatten sum_of_Delta.
- by move=> s /entry_in_range [? _]; exact: is_martingale_difference_Delta.
- by move=> s /entry_in_range [? ?]; exact: Delta_bounded.
- by move=> s r /entry_in_range [? _] /entry_in_range [? _]; exact: conditional_covariances.
- move=> s r /entry_in_range [? _] /entry_in_range [? _].
  by apply: conditional_covariance_limit => //; exact: conditional_covariances.
Qed.

Lemma remainder_vanishes x h : In x (inputs p) -> Un_cv (fun n =>
  after (rrla p) n (fun past => Rabs (fluctuation p n x h past - scaled_martingale n past x h))) 0.
Proof.
move=> /(selection_count_mean_deviation p one_gains signs x h) [B deviation_le].
apply: (tends_within _ _ _ 1%nat _ (over_root_vanishes (Rabs (c0 p x h) + Rabs (drift p x h) * B))).
move=> n /INR_pos positive; have root_positive := sqrt_lt_R0 _ positive.
have inverse_positive := Rinv_0_lt_compat _ root_positive.
pose deviation past := turns_taken p x h past - INR n * is_right p h x.
have pointwise past : Rabs (fluctuation p n x h past - scaled_martingale n past x h)
    <= / sqrt (INR n) * (Rabs (c0 p x h) + Rabs (drift p x h) * Rabs (deviation past)).
  have -> : fluctuation p n x h past - scaled_martingale n past x h
      = / sqrt (INR n) * (c0 p x h + drift p x h * deviation past).
    rewrite /fluctuation /scaled_martingale /deviation /drift.
    move: (sqrt_sqrt _ (pos_INR n)) root_positive; move: (sqrt _) => root <- ?; field; lra.
  rewrite Rabs_mult Rabs_pos_eq -?Rabs_mult; last lra.
  by apply: Rmult_le_compat_l (Rabs_triang _ _); lra.
rewrite Rminus_0_r Rabs_pos_eq; last by apply: (E_nonneg (after _ n)) => past; exact: Rabs_pos.
apply: Rle_trans (E_le (after (rrla p) n) _ _ pointwise) _.
rewrite (E_scale (after _ n)) (E_add (after _ n)) (E_const (after _ n)) (E_scale (after _ n)).
rewrite Rmult_comm; apply: Rmult_le_compat_r; first lra.
exact/Rplus_le_compat_l/Rmult_le_compat_l/deviation_le/Rabs_pos.
Qed.

Theorem fluctuations_converge_to_normal M :
  (forall x h z g, In x (inputs p) -> In z (inputs p) -> M x h z g = limit_covariance p x h z g) ->
  matrix_converges_to_normal p run (fun n w x h => fluctuation p n x h (history run n w)) M.
Proof.
move=> covariance.
have same_factors columns : is_factorization m (flatten_covariance M) columns
    <-> is_factorization m (flatten_covariance (limit_covariance p)) columns.
  by split=> factors s r /[dup] ? /entry_in_range [? _] /[dup] ? /entry_in_range [? _];
    rewrite -factors // /flatten covariance.
split=> [|columns /same_factors factors f B continuous bounded].
  by have [columns /same_factors] := limit_covariance_factorization; exists columns.
pose Z n past := flatten p (fun x h => fluctuation p n x h past).
apply: (Un_cv_ext (fun n => after (rrla p) n (fun past => f (Z n past)))) => [n|].
  by rewrite -(integral_of_history run).
apply: (normal_limit_perturbed (after (rrla p)) m Z _ columns _ _
  (scaled_martingale_normal columns factors) f B continuous bounded) => s /entry_in_range [? ?].
- by eexists; exact: centred_product_tends.
- exact: remainder_vanishes.
Qed.
End Realization.
