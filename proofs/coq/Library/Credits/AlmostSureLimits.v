(** RRLA's long run in the terms of Theorem 3.1: after lock-in, in the mean, and on a witness. *)
Require Export RRLA.Library.Credits.LockInCriterion RRLA.Library.Witnesses.Examples.

(** The almost sure limit of c_n(x, h)/n, and P(h_n(x) = h(x) for all large n). *)
Definition credit_limit p x h := sure_limit (rrla p) (credit_per_cycle p x h).
Definition credit_limit_exists p x h := has_sure_limit (rrla p) (credit_per_cycle p x h).
Definition ever_locks p x := in_time (rrla p) (leads p x (h_of p x)).

Lemma is_right_spec p h x :
  h = h_of p x /\ is_right p h x = 1 \/ h <> h_of p x /\ is_right p h x = 0.
Proof. unfold is_right; destruct (Nat.eqb_spec h (h_of p x)); auto. Qed.

Lemma nu_range p x h past : 0 <= nu p x h past <= 1.
Proof.
  pose proof (turns_range p x h past) as range; unfold nu.
  destruct (Req_dec (INR (length past)) 0) as [-> |]; [unfold Rdiv; rewrite Rinv_0; lra |].
  set (share := _ / _).
  replace (turns_taken _ _ _ _) with (share * INR (length past)) in range
    by (unfold share; field; lra).
  pose proof (pos_INR (length past)); assert (0 < INR (length past)) by lra; nra.
Qed.

Section AtOneInput.
Context (p : problem) {ok : valid p} (x : nat) (input : In x (inputs p)).

Theorem credits_after_lock_in h : surely_in_the_end (rrla p) (leads p x (h_of p x)) ->
  In h (advisors p) ->
  credit_limit_exists p x h /\ credit_limit p x h = lam_h p h x * pi p x * is_right p h x.
Proof.
  intros locked advises; rewrite (Rmult_comm (lam_h p h x)).
  apply (credit_by_share p x _ (rrla p) (rrla_cycles p) (rrla_on_track p x input) h _ advises).
  apply (locked_shares p x (rrla p) (rrla_cycles p)), locked.
Qed.

(** The difference in (5) tends to 0 almost surely. *)
Theorem off_drift_vanishes h : In h (advisors p) ->
  tends_almost_surely (rrla p) (off_drift p x h) 0.
Proof.
  intros advises d positive.
  apply (in_the_end_weaken (rrla p) 1 _ _ (rrla_on_track p x input d positive)).
  intros past ?%INR_pos close; apply all_within_spec with (h := h) in close; [| assumption].
  replace (deviation _ _ _ _ _) with (off_drift p x h past * INR (length past)) in close
    by (unfold off_drift, credit_per_cycle, nu, deviation, drift; field; lra).
  apply Rleb_true, abs_le; nra.
Qed.

Lemma least_drift_positive : (forall h, In h (advisors p) -> lam_h p h x <> 0) ->
  0 < least_drift p x.
Proof.
  intro nonzero; unfold least_drift.
  destruct (minimum_attained _ (fun h => Rabs (lam_h p h x) * pi p x) (advisors_nonempty p))
    as (h & ? & ->).
  apply Rmult_lt_0_compat; [apply Rabs_pos_lt, nonzero | apply ok]; assumption.
Qed.

Lemma display_5_spec eps past : display_5 p x eps past = true <->
  forall h, In h (advisors p) -> Rabs (off_drift p x h past) < least_drift p x * eps / 2.
Proof.
  unfold display_5; rewrite negb_true_iff, Rleb_false; set (size h := Rabs (off_drift p x h past));
    split.
  - intros below h advises; exact (Rle_lt_trans _ _ _ (maximum_ge _ size h advises) below).
  - intro each; destruct (maximum_attained _ size (advisors_nonempty p)) as (h & ? & ->);
      apply each; auto.
Qed.

(** So (5) comes to hold, if its tolerance is positive. *)
Theorem display_5_in_the_end eps : 0 < least_drift p x -> 0 < eps ->
  surely_in_the_end (rrla p) (display_5 p x eps).
Proof.
  intros; assert (room : 0 < least_drift p x * eps / 4) by nra.
  eapply (in_the_end_weaken (rrla p) O).
  { apply (in_the_end_forallb (rrla p) (advisors p)); intros h advises.
    exact (off_drift_vanishes h advises _ room). }
  intros past _ all; rewrite forallb_forall in all; apply display_5_spec.
  intros h near%all%Rleb_true; rewrite Rminus_0_r in near; lra.
Qed.

(** ** Means *)
Lemma turns_by_chances n h : turns p (S n) x h = turns p n x h + chosen p n x h.
Proof.
  unfold turns, chosen, chance; rewrite <- (E_add (after (rrla p) n)).
  apply (E_ext (after (rrla p) n)); intro past; exact (E_const (rrla p past) _).
Qed.

Theorem credit_in_the_mean n h :
  after (rrla p) n (fun past => credit p past x h) = c0 p x h + drift p x h * turns p n x h.
Proof.
  induction n as [| n IH]; [unfold turns; simpl; lra |].
  rewrite turns_by_chances, Rmult_plus_distr_l, <- Rplus_assoc, <- IH; unfold chosen, chance.
  rewrite <- (E_scale (after (rrla p) n)), <- (E_add (after (rrla p) n)).
  apply (E_ext (after (rrla p) n)); intro past.
  rewrite (E_affine (rrla p past) _ _ _ _ (fun o => credit_step p x h o past)).
  unfold rrla; rewrite (mean_gain p x h input); unfold drift; ring.
Qed.

(** ** Where γ(x) < 0 < r₀(x) *)
Context (one_gains : hypothesis_H1 p).

Lemma model_is_right : 0 < r0 p x -> h_of p x = O.
Proof.
  intro gains; destruct (Nat.eq_dec O (h_of p x)) as [| wrong]; [auto |].
  apply (H1_signs p x one_gains input) in wrong; [unfold r0 in gains; lra | apply model_advises].
Qed.

Lemma all_lose : gamma p x < 0 < r0 p x -> forall h, In h (advisors p) -> lam_h p h x < 0.
Proof.
  intros [loses model%model_is_right] [| h] advises; [exact loses |].
  apply (H1_signs p x one_gains input); [assumption | lia].
Qed.

Lemma common_rate_negative : (forall h, In h (advisors p) -> lam_h p h x < 0) ->
  common_rate p (drift p x) < 0.
Proof. intro; apply Rinv_lt_0_compat, inverses_negative; auto using drift_negative. Qed.

(** The first expert is then not h(x), and yet its credit falls in proportion to n. *)
Theorem expert_falls : some_expert p -> gamma p x < 0 < r0 p x ->
  In 1%nat (advisors p) /\ is_right p 1 x = 0 /\ credit_limit_exists p x 1 /\
  credit_limit p x 1 < 0.
Proof.
  intros advises%in_advisors flipped; pose proof (all_lose flipped) as lose.
  destruct (rrla_falls p x 1 input lose advises) as [? value].
  unfold is_right, credit_limit; rewrite value, model_is_right by apply flipped.
  auto using common_rate_negative.
Qed.

Theorem model_never_locks : reward_signs p -> some_expert p -> gamma p x <= 0 < r0 p x ->
  ever_locks p x = 0.
Proof.
  intros signs advises%in_advisors [? model%model_is_right]; unfold ever_locks; rewrite model.
  apply (never_locks_in p x input O 1); auto using model_advises.
  pose proof (pi_pos p ok x input); unfold drift; simpl; nra.
Qed.
End AtOneInput.

(** The witness of Remark 3.3: T₀ = 1 for the least a(T), and γ < 0 < r₀ at T = 4. *)
Definition rare_label := tabulated 4 1 keep_first [[4; 1]]%Z [[1]]%nat [[0]; [1]]%nat
  [[[[1; -3]; [-2; 7]]]; [[[1; -3]; [-2; 7]]]]%Z [[0; 0]]%Z 1.

(** To refute something on it, refute it at any input where γ < 0 < r₀ and there is an expert. *)
Lemma on_rare_label (printed : problem -> Prop) :
  (forall p x, valid p -> reward_signs p -> hypothesis_H1 p -> In x (inputs p) -> some_expert p ->
     gamma p x < 0 < r0 p x -> ~ printed p) ->
  let p := rare_label in
  valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p /\ past_T0 a_tight p
  /\ no_ties p /\ ~ printed p.
Proof.
  intros fails p. assert (valid p /\ reward_signs p /\ unique_best p /\ hypothesis_H1 p
    /\ past_T0 a_tight p /\ no_ties p /\ gamma p 0 < 0 < r0 p 0) as (? & ? & ? & ? & ? & ? & ?).
  { unfold p; clear; on_fractions rare_label; meets_all; split; compare. }
  repeat (split; [assumption |]). apply (fails p O); auto; [left; reflexivity | apply le_n].
Qed.

Ltac refute_on_rare_label :=
  lazymatch goal with |- ?refutation => let body := eval red in refutation in
    lazymatch body with let p := _ in _ /\ _ /\ _ /\ _ /\ _ /\ _ /\ ~ @?printed p =>
      apply (on_rare_label printed) end end.
