(** NRLA's sample grows, so in the end it fits f**, and its credits follow the drifts π r_h. *)
Require Export RRLA.Library.Credits.LockIn RRLA.Library.Training.Consistency.

Definition nrla_drift p x h := pi p x * r_h p h x.

Section Nrla.
Context (p : problem) {ok : valid p}.

Lemma nrla_cycles past : surely (nrla p past) (is_cycle p).
Proof. apply surely_cycle, ok. Qed.

(** ** The fit *)

(** The training points of n cycles are n T independent points. *)
Lemma nrla_remembers n G :
  after (nrla p) n (fun past => G (flat_map training past)) = iid (point p) (n * T p) G.
Proof.
  revert G; induction n as [| n IH]; intro G; [reflexivity |].
  cbn [Nat.mul after]; rewrite iid_app, <- IH. apply (E_ext (after (nrla p) n)); intro past.
  apply (E_ext (iid _ _)); intro s; cbn [flat_map training].
  rewrite (E_const (iid _ _)); apply (E_const (fit_to p _)).
Qed.

Theorem nrla_fit n F : after (nrla p) n (fun past => nrla p past (fun o => F (fit o)))
  = fitted (with_T p (S n * T p)) F.
Proof.
  change (fitted _ F) with (iid (point p) (T p + n * T p) (fun s => fit_to p s F)).
  rewrite iid_app, <- nrla_remembers. apply (E_ext (after (nrla p) n)); intro past.
  apply (E_ext (iid _ _)); intro s; apply (E_ext (fit_to p _)); intro f.
  apply (E_const (iid (point p) (V p)) (F f)).
Qed.

Definition latest_fit_best (past : list cycle) :=
  match past with [] => true | o :: _ => same (best p) (fit o) end.

Theorem nrla_rarely_misses : unique_best p -> rarely_fails (nrla p) latest_fit_best.
Proof.
  intros (C & ratio & ? & ? & bound)%(miss_bound_geometric p).
  apply (geometric_below 1 _ (fun n => C * ratio ^ n)).
  - exists C, ((1 + ratio) / 2); repeat split; try lra.
    intro; apply Rmult_le_compat_l, pow_incr; lra.
  - intro n; apply (chance_range (after (nrla p) n)).
  - intros [| n] ?; [lia |].
    eapply Rle_trans; [right; apply (nrla_fit n (fun f => ind (misses p f))) |].
    eapply Rle_trans; [apply (miss_at_most p (S n * T p)) |].
    eapply Rle_trans; [apply miss_bound_never_rises | apply bound]. pose proof (T_pos p ok); nia.
Qed.

(** ** The credits *)
Context (x : nat).

(** What h would have gained had the fit been f**. *)
Definition ideal_gain h o :=
  gain p x h {| training := training o; fit := best p; validation := validation o |}.

Lemma ideal_gain_bounded h o : In h (advisors p) -> is_cycle p o ->
  Rabs (ideal_gain h o) <= R_max p.
Proof.
  intros advises (? & _ & ?); apply gain_bounded; auto.
  split; [| split; [apply best_spec |]]; assumption.
Qed.

Lemma ideal_gain_mean h past : In x (inputs p) -> nrla p past (ideal_gain h) = nrla_drift p x h.
Proof.
  intro input; unfold nrla, cycle_with, ideal_gain, gain; cbn [fit validation].
  rewrite (mean_gain_given_fit p x h (best p) input),
    <- (E_const (iid (point p) (T p)) (nrla_drift p x h)).
  apply (E_ext (iid _ _)); intro; apply (E_const (fit_to p _)).
Qed.

Definition ideal_deviation h past := c0 p x h +
  accumulated (fun past o => ind (leads p x h past) * (ideal_gain h o - nrla_drift p x h)) past.

(** Each cycle that misses f** costs at most 2 R_max, and none does from n on. *)
Lemma cost_of_misses h n past : In h (advisors p) -> Forall (is_cycle p) past ->
  since n latest_fit_best past = true ->
  Rabs (deviation p x (nrla_drift p x) h past - ideal_deviation h past)
  <= 2 * R_max p * INR (Nat.min (length past) n).
Proof.
  intros advises possible; rewrite deviation_accumulates, abs_le; unfold ideal_deviation.
  induction possible as [| o past real _ IH]; [simpl; lra |].
  intros [held%IH now]%since_cons; cbn [accumulated length] in *.
  destruct (le_lt_dec n (length past)) as [late | early].
  - rewrite Nat.min_r in * by lia. specialize (now ltac:(lia)); simpl in now.
    destruct (same_spec (best p) (fit o)) as [hit |]; [| discriminate].
    replace (ideal_gain h o) with (gain p x h o) by (unfold ideal_gain; rewrite hit; reflexivity).
    lra.
  - rewrite Nat.min_l in * by lia; rewrite S_INR.
    pose proof (gain_bounded p x h o advises real) as one.
    pose proof (ideal_gain_bounded h o advises real) as other.
    rewrite abs_le in one, other; destruct (leads p x h past); cbn [ind]; lra.
Qed.

Theorem nrla_on_track : unique_best p -> In x (inputs p) ->
  forall eps, 0 < eps -> surely_in_the_end (nrla p) (on_track p x (nrla_drift p x) eps).
Proof.
  intros unique input eps ?; assert (half : 0 < eps / 2) by lra.
  apply (in_the_end_forallb (nrla p)); intros h advises.
  assert (ideal : rarely_fails (nrla p)
    (fun past => Rabs (ideal_deviation h past) <=? eps / 2 * INR (length past))).
  { apply (own_turns_rarely_stray (nrla p) _ _ (R_max p) _ _ _ half); intro past.
    split; [apply ideal_gain_mean, input |].
    apply (surely_weaken _ _ _ (nrla_cycles past)); auto using ideal_gain_bounded. }
  eapply (in_the_end_follows (nrla p) _ _ _ nrla_cycles).
  { apply (in_the_end_and (nrla p)); apply (rarely_in_the_end (nrla p));
      [exact ideal | apply nrla_rarely_misses, unique]. }
  intro n; destruct (slope_wins (2 * R_max p * INR n) _ half) as (m & long).
  exists (n + m)%nat; intros past possible late; rewrite since_and.
  intros [close cost%(cost_of_misses h n past advises possible)]%andb_true_iff.
  apply since_now in close; [| lia]. rewrite Nat.min_r in cost by lia.
  specialize (long (length past) ltac:(lia)); rewrite Rleb_true, abs_le in *; lra.
Qed.

Theorem nrla_locks_in : unique_best p -> hypothesis_H1 p -> In x (inputs p) ->
  surely_in_the_end (nrla p) (leads p x (h_of p x)).
Proof.
  intros unique holds input; destruct (H1_signs p x holds input) as [gains others].
  pose proof (pi_pos p ok x input).
  apply (lone_riser_locks_in p x _ (nrla p) nrla_cycles (nrla_on_track unique input) _
    (h_of_advises p x)).
  - apply Rmult_lt_0_compat; assumption.
  - intros h advises wrong; specialize (others h advises wrong); unfold nrla_drift; nra.
Qed.

Corollary nrla_chosen_tends h : unique_best p -> hypothesis_H1 p -> In x (inputs p) ->
  Un_cv (fun n => nrla_chosen p n x h) (is_right p h x).
Proof. intros; apply (locked_chances p x (nrla p)), nrla_locks_in; assumption. Qed.
End Nrla.
