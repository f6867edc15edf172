(** If every walk can fall, each good advisor may end with the lead: the others fall below it one
    after another, and then it never dips. *)
Require Export RRLA.Library.Walks.RunningMinimum.

Section Overtaking.
Context (p : problem) {ok : valid p} x (input : In x (inputs p)) h (rises : 0 < drift p x h).
Context (advises : In h (advisors p)).
Context d (positive : 0 < d) (falls : forall g, In g (advisors p) -> 2 * d <= mean_fall p g x).
Notation cycle_law := (cycle_with p []).
Let stays := drift p x h / highest_step p h x.
Let drops := d / (d + pack_width p x).

Lemma stays_range : 0 < stays <= 1.
Proof.
  pose proof (drift_range p x input h); split; [apply Rdiv_lt_0_compat; lra |].
  apply (Rmult_le_reg_r (highest_step p h x)); [| unfold stays; field_simplify]; lra.
Qed.

Lemma drops_pos : 0 < drops.
Proof. pose proof (pack_width_nonneg p x); apply Rdiv_lt_0_compat; lra. Qed.

Lemma may_drop g : In g (advisors p) -> drops <= chance cycle_law (fun o => gain p x g o <=? - d).
Proof.
  intro other; pose proof (pack_width_nonneg p x); pose proof (fall_within_pack p x g other).
  enough (split : mean_fall p g x
    <= cycle_law (fun o => d + (d + pack_width p x) * ind (gain p x g o <=? - d))).
  { rewrite (E_add cycle_law), (E_const cycle_law), (E_scale cycle_law) in split.
    apply (Rmult_le_reg_l (d + pack_width p x)); [lra |]; specialize (falls g other).
    replace (_ * drops) with d by (unfold drops; field; lra); unfold chance; lra. }
  apply (E_le_surely cycle_law _ _ _ (surely_cycle p [])); intros o ?%(falls_at_most p x g).
  destruct (Rleb_spec (gain p x g o) (- d)); simpl; apply Rmax_lub; lra.
Qed.

(** How far the credits must fall, in all, to be d below that of h. *)
Definition overhang (c : nat -> R) := sum (advisors p) (fun g => Rmax 0 (c g - c h + d)).

Lemma overhang_nonneg c : 0 <= overhang c.
Proof. apply sum_nonneg; intros; apply Rmax_l. Qed.

Lemma overhang_drops c o : h <> leader p c -> gain p x (leader p c) o <= - d ->
  overhang (moved p x c o) <= overhang c - d.
Proof.
  intros waits drop; destruct (leader_beats p c h advises) as [behind _]; unfold overhang.
  rewrite <- (sum_at p _ (fun _ => d) (leader_advises p c)) at 1.
  rewrite <- sum_sub; apply sum_le; intros g _; rewrite (moved_other p x c o h waits).
  unfold moved; destruct (Nat.eqb_spec g (leader p c)) as [-> |]; simpl; by_cases.
Qed.

Lemma overtakes n : forall N c, overhang c < INR n * d ->
  drops ^ n * stays <= leading_since p x h n N c.
Proof.
  pose proof stays_range as [? ?]; pose proof drops_pos.
  induction n as [| n IH]; intros N c near; [pose proof (overhang_nonneg c); simpl in near; lra |].
  pose proof (may_drop _ (leader_advises p c)) as likely.
  assert (below : drops ^ S n * stays <= stays).
  { rewrite <- (Rmult_1_l stays) at 2; apply Rmult_le_compat_r; [lra |].
    rewrite <- (pow1 (S n)); apply pow_incr; split; [lra |].
    eapply Rle_trans; [exact likely | apply (chance_range cycle_law)]. }
  destruct (Nat.eq_dec h (leader p c)) as [| waits].
  { eapply Rle_trans; [exact below | apply good_leader_stays; assumption]. }
  destruct N as [| N]; [change (drops ^ S n * stays <= 1); lra |].
  rewrite leading_since_step by easy.
  apply Rle_trans with (drops ^ n * stays
    * chance cycle_law (fun o => gain p x (leader p c) o <=? - d)).
  { apply (Rmult_le_compat_l (drops ^ n * stays)) in likely; [simpl; lra |].
    apply Rmult_le_pos; [apply pow_le |]; lra. }
  unfold chance; rewrite <- (E_scale cycle_law); apply (E_le cycle_law); intro o.
  destruct (Rleb_spec (gain p x (leader p c) o) (- d)) as [drop |]; cbn [ind pred].
  - rewrite Rmult_1_r; apply IH; pose proof (overhang_drops c o waits drop).
    rewrite S_INR in near; lra.
  - rewrite Rmult_0_r; apply (chance_range (after (rrla p) N)).
Qed.

Theorem may_lead_for_good : 0 < in_time (rrla p) (leads p x h).
Proof.
  assert (exists n, overhang (c0 p x) < INR n * d) as (n & near).
  { pose proof (overhang_nonneg (c0 p x)).
    destruct (archimed_cor1 (d / (overhang (c0 p x) + 1))) as (n & small & ?%lt_0_INR);
      [apply Rdiv_lt_0_compat; lra | exists n].
    apply (Rmult_lt_compat_r (INR n * (overhang (c0 p x) + 1))) in small; [| nra].
    field_simplify in small; lra. }
  apply Rlt_le_trans with (drops ^ n * stays).
  { apply Rmult_lt_0_compat; [apply pow_lt, drops_pos | apply stays_range]. }
  eapply Rle_trans; [| apply (for_ever_in_time (rrla p) _ n)].
  apply (for_ever_at_least (rrla p)); intro N; rewrite (failure_leading p).
  pose proof (overtakes n N _ near); lra.
Qed.
End Overtaking.
