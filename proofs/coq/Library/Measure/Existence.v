(** Each finite process has a realization on [0, 1) with Lebesgue measure: [realization_exists].

    The histories of length n partition [0, 1) into intervals whose lengths are their
    probabilities, and draw n + 1 refines that partition. *)
Require Import RRLA.Definitions.Measure.Normal.
Require Import RRLA.Library.Measure.Lebesgue RRLA.Library.Measure.Conditional.
Require Export RRLA.Definitions.Measure.Realization RRLA.Library.Measure.FiniteProcesses.
From mathcomp Require Import ssreflect ssrfun boolp classical_sets measure.
Local Open Scope R_scope.

(** ** Inverse transform sampling from a weighted list *)
Section InverseTransform.
Context {A : Type} (default : A).
Implicit Types entries : list (R * A).

Definition total_weight entries := weighted_sum entries (fun _ => 1).

(** The value whose interval contains [u], when the intervals are consecutive from [start]. *)
Fixpoint select_value entries (start u : R) : A :=
  match entries with
  | [] => default
  | entry :: rest =>
      if Rlt_dec u (start + fst entry) is left _ then snd entry
      else select_value rest (start + fst entry) u
  end.

Lemma total_weight_nil : total_weight [] = 0.
Proof. by []. Qed.

Lemma total_weight_cons entry rest : total_weight (entry :: rest) = fst entry + total_weight rest.
Proof. by rewrite /total_weight /weighted_sum /=; lra. Qed.

Lemma total_weight_ge0 entries : has_nonneg_weights entries -> 0 <= total_weight entries.
Proof. by elim=> [|entry rest ? _ ?]; [right | rewrite total_weight_cons; lra]. Qed.

Lemma select_value_app entries later start u : has_nonneg_weights entries -> start <= u ->
  select_value (entries ++ later) start u =
  if Rlt_dec u (start + total_weight entries) is left _ then select_value entries start u
  else select_value later (start + total_weight entries) u.
Proof.
move=> nonneg; elim: nonneg start => [|entry rest ? /total_weight_ge0 ? IH] start ?.
  by rewrite total_weight_nil Rplus_0_r; case: Rlt_dec => //= ?; lra.
rewrite total_weight_cons -Rplus_assoc /=.
case: (Rlt_dec u (start + _)) => /= ?; last by apply: IH; lra.
by case: Rlt_dec => //= ?; lra.
Qed.

Lemma select_value_satisfies (Q : A -> Prop) entries start u :
  Forall (fun entry => Q (snd entry)) entries -> start <= u < start + total_weight entries ->
  Q (select_value entries start u).
Proof.
move=> each; elim: each start => [|entry rest ? _ IH] start.
  by rewrite total_weight_nil; lra.
by rewrite total_weight_cons /=; case: Rlt_dec => //= ? ?; apply: IH; lra.
Qed.

(** A uniform [u] selects each value with its weight. *)
Lemma select_value_distribution f entries start :
  has_nonneg_weights entries -> 0 <= start -> start + total_weight entries <= 1 ->
  let g u := indicator (fun u => start <= u < start + total_weight entries) u
             * f (select_value entries start u) in
  is_bounded uniform_probability measurable g /\
  integral_of uniform_probability g = weighted_sum entries f.
Proof.
move=> nonneg; elim: nonneg start => [|entry rest ? /total_weight_ge0 ? IH] start start0; cbv zeta.
  move=> _; set g := fun u => _; have -> : g = fun _ => 0.
    apply/funext => u; rewrite /g total_weight_nil.
    by case: (indicatorP (fun u => start <= u < start + 0) u) => -[? ->]; lra.
  by split; [prove_bounded | exact: (integral_of_cst uniform_probability 0)].
rewrite total_weight_cons -Rplus_assoc => fits.
have [|bounded mean] := IH (start + fst entry) _ fits; first lra.
set tail := fun u => _ * _ in bounded mean; set g := fun u => _.
have interval := measurable_co start (start + fst entry).
have -> : g = fun u =>
    f (snd entry) * indicator (fun u => start <= u < start + fst entry) u + tail u.
  apply/funext => u; rewrite /g /tail /=.
  repeat match goal with |- context [indicator ?B u] => case: (indicatorP B u) => -[? ->] end;
    by case: Rlt_dec => /= ?; lra.
split; first prove_bounded.
rewrite integral_ofD ?integral_ofZ; try prove_bounded.
by rewrite mean integral_of_indicator // uniform_probability_co /weighted_sum /=; lra.
Qed.

(** The measure is on the whole line, and a point outside [0, 1) is treated as 0. *)
Definition clamp u := indicator (fun u => 0 <= u < 1) u * u.

Lemma clamp_range u : 0 <= clamp u < 0 + 1.
Proof. by rewrite /clamp; case: (indicatorP (fun u => 0 <= u < 1) u) => -[? ->]; lra. Qed.

Lemma select_value_probability entries (event : A -> bool) :
  has_nonneg_weights entries -> total_weight entries = 1 ->
  let outcomes (u : real_line) := event (select_value entries 0 (clamp u)) = true in
  measurable outcomes /\
  measure_of uniform_probability outcomes = weighted_sum entries (fun a => ind (event a)).
Proof.
move=> nonneg total outcomes; pose unit (u : R) := 0 <= u < 1.
have [||] := select_value_distribution (fun a => ind (event a)) entries 0 nonneg; try lra.
rewrite total Rplus_0_l -/unit; set g := fun u => _ * _ => bounded mean.
have measurable_unit : @measurable _ real_line unit := measurable_co 0 1.
pose outside := ind (event (select_value entries 0 0)).
have indicatorE : indicator outcomes = fun u => g u + outside * (1 - indicator unit u).
  apply/funext => u; transitivity (ind (event (select_value entries 0 (clamp u)))).
    by case: (indicatorP outcomes u) => -[+ ->]; rewrite /outcomes; case: (event _).
  rewrite /g /outside /clamp -/unit.
  by case: (indicatorP unit u) => -[_ ->]; rewrite ?Rmult_1_l ?Rmult_0_l; lra.
have measurable_outcomes : measurable outcomes.
  have : is_bounded uniform_probability measurable (indicator outcomes).
    by rewrite indicatorE; prove_bounded.
  move=> [/(is_measurable_ge _ 1) + _]; congr measurable; apply/predeqP => u.
  by case: (indicatorP outcomes u) => -[? ->]; split=> //; lra.
split=> //; rewrite -integral_of_indicator // indicatorE.
rewrite integral_ofD ?integral_ofZ ?integral_ofB; try prove_bounded.
by rewrite mean integral_of_cst integral_of_indicator // uniform_probability_co; lra.
Qed.
End InverseTransform.

(** ** The nested partitions *)
Section Construction.
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.
Context (kernel : list A -> list (R * A)).
Hypothesis kernel_nonneg : forall past, has_nonneg_weights (kernel past).
Hypothesis kernelE : forall past f, K past f = weighted_sum (kernel past) f.

Definition extensions past := map (fun entry => (fst entry, snd entry :: past)) (kernel past).

(** The histories of length n with their probabilities, in the order of their intervals. *)
Fixpoint partition n : list (R * list A) :=
  if n is S m then bind_weights (partition m) extensions else [(1, [])].

Lemma extensionsE past f : weighted_sum (extensions past) f = K past (fun a => f (a :: past)).
Proof. by rewrite kernelE /weighted_sum sum_map. Qed.

Lemma extensions_nonneg past : has_nonneg_weights (extensions past).
Proof. by apply/Forall_map; exact: kernel_nonneg. Qed.

Lemma partition_nonneg n : has_nonneg_weights (partition n).
Proof.
elim: n => [|n IH]; first by constructor=> //=; lra.
exact: has_nonneg_weights_bind IH extensions_nonneg.
Qed.

Lemma partitionE n f : weighted_sum (partition n) f = after K n f.
Proof.
elim: n f => [|n IH] f /=; first by rewrite /weighted_sum /=; lra.
by rewrite weighted_sum_bind IH; congr after; apply/funext => past; exact: extensionsE.
Qed.

Lemma partition_total n : total_weight (partition n) = 1.
Proof. by rewrite /total_weight partitionE E_const. Qed.

(** The refined partition selects an extension of what the coarser one selects. *)
Lemma select_value_extends entries start u :
  has_nonneg_weights entries -> start <= u < start + total_weight entries ->
  exists a,
    select_value [] (bind_weights entries extensions) start u
      = a :: select_value [] entries start u.
Proof.
move=> nonneg; elim: nonneg start => [|entry rest ? _ IH] start.
  by rewrite total_weight_nil; lra.
rewrite total_weight_cons => range; rewrite /= -/(bind_weights rest extensions).
set block := map _ _.
have block_total : total_weight block = fst entry.
  have := weighted_sum_bind [entry] extensions (fun _ => 1).
  rewrite /= app_nil_r -/block -/(total_weight _) => ->.
  by rewrite {1}/weighted_sum /= extensionsE E_const; lra.
have block_nonneg : has_nonneg_weights block.
  by apply/Forall_map; apply: Forall_impl (extensions_nonneg _) => ? /=; nra.
rewrite select_value_app ?block_total //; last lra.
case: Rlt_dec => /= ?; last by apply: IH; lra.
apply: (select_value_satisfies [] (fun past => exists a, past = a :: snd entry)); last lra.
by apply/Forall_map/Forall_map/Forall_forall => next _; eexists.
Qed.

Context (default : A).

Definition selected_history n u := select_value [] (partition n) 0 (clamp u).
Definition selected_draw n (u : real_line) := hd default (selected_history (S n) u).

Lemma first_selected_draws n u : first_terms (fun i => selected_draw i u) n = selected_history n u.
Proof.
elim: n => [|n IH] /=; first by rewrite /selected_history /=; case: Rlt_dec.
rewrite IH /selected_draw /selected_history /=.
have [|a -> //] := select_value_extends (partition n) 0 (clamp u) (partition_nonneg n).
by rewrite partition_total; exact: clamp_range.
Qed.

Lemma unit_interval_realization : realization K.
Proof.
apply: (Build_realization _ K _ real_line uniform_probability selected_draw) => n event.
have := select_value_probability [] _ event (partition_nonneg n) (partition_total n).
rewrite partitionE /=; set outcomes := fun u => _ = true.
by rewrite (_ : (fun w => _) = outcomes) //; apply/funext => u; rewrite first_selected_draws.
Qed.
End Construction.

Theorem realization_exists {A} (K : Process A) {finite : is_finite_process K} :
  inhabited (realization K).
Proof.
have [laws /choice [kernel kernel_spec]] := finite.
have default : A.
  have := proj2 (kernel_spec []) (fun _ => 1); rewrite E_const.
  by case: (kernel []) => [|[_ a] _ _ //]; rewrite /weighted_sum /= => ?; exfalso; lra.
constructor; apply: (unit_interval_realization K kernel _ _ default) => past.
- exact: (proj1 (kernel_spec past)).
- exact: (proj2 (kernel_spec past)).
Qed.
