(** The long run at one input: first for any way of drawing cycles, then for RRLA. *)
Require Export RRLA.Library.Credits.SelectionCounts.

(** h's share of the turns at x: the paper's ν_n(h). *)
Notation share_of p x h := (fun past => turns_taken p x h past / INR (length past)).

(** ** Any process of cycles whose credits follow the drifts [mu] almost surely *)
Section AnyProcess.
Context (p : problem) {ok : valid p} (x : nat) (mu : nat -> R).
Context (K : Process cycle) {laws : forall past, is_law (K past)}.
Context (cycles : forall past, surely (K past) (is_cycle p)).
Context (follows : forall eps, 0 < eps -> surely_in_the_end K (on_track p x mu eps)).

Lemma tracked_in_the_end eps : 0 < eps -> surely_in_the_end K (tracked p x mu eps).
Proof.
  intro positive; destruct (on_track_tracked p x mu eps positive) as (L & _ & implied).
  apply (in_the_end_follows K _ _ _ cycles (follows eps positive)); eauto.
Qed.

Theorem lone_riser_locks_in g : In g (advisors p) -> 0 < mu g ->
  (forall h, In h (advisors p) -> h <> g -> mu h < 0) -> surely_in_the_end K (leads p x g).
Proof.
  intros advises rises others.
  destruct (tracked_leads p x mu g advises rises others) as (eps & first & positive & implied).
  exact (in_the_end_weaken K first _ _ (tracked_in_the_end eps positive) implied).
Qed.

Lemma locked_shares g h : surely_in_the_end K (leads p x g) ->
  tends_almost_surely K (share_of p x h) (ind (h =? g)%nat).
Proof.
  intro locked; apply (tends_by_slope K (turns_taken p x h)); intros t positive.
  apply (in_the_end_follows K _ _ _ cycles locked); intro n.
  destruct (slope_wins (INR n) t positive) as (m & long); exists m; intros past _ late%long held.
  apply Rleb_true; pose proof (turns_once_locked p x g n h past held); lra.
Qed.

Lemma falling_shares h : (forall g, In g (advisors p) -> mu g < 0) -> In h (advisors p) ->
  tends_almost_surely K (share_of p x h) (common_rate p mu / mu h).
Proof.
  intros fall advises; pose proof (fall h advises).
  apply (tends_by_slope K (turns_taken p x h)); intros t ?.
  assert (positive : 0 < - mu h * t / 4) by nra.
  destruct (slope_wins (- minimum (advisors p) mu) _ positive) as (first & long).
  apply (in_the_end_weaken K first _ _ (tracked_in_the_end _ positive)); intros past late%long held.
  apply (tracked_falls p x mu _ h past fall advises), abs_le in held.
  assert (0 <= - mu h * t * INR (length past)) by (apply Rmult_le_pos; [lra | apply pos_INR]).
  set (s := common_rate p mu / mu h).
  replace (common_rate p mu) with (mu h * s) in held by (unfold s; field; lra).
  apply Rleb_true, abs_le; split; apply (Rmult_le_reg_l (- mu h)); lra.
Qed.

(** A credit per cycle tends to its drift times its share of the turns. *)
Theorem credit_by_share h s : In h (advisors p) -> tends_almost_surely K (share_of p x h) s ->
  has_sure_limit K (credit_per_cycle p x h) /\ sure_limit K (credit_per_cycle p x h) = mu h * s.
Proof.
  intros advises shares; apply (bounded_sure_limit K _ (Rabs (c0 p x h) + R_max p)).
  { intro n; apply (surely_weaken _ _ _ (surely_after K _ n cycles)).
    intros past []; apply credit_per_cycle_bounded; assumption. }
  intros d ?; pose proof (Rabs_pos (mu h)). pose (eps := d / (1 + Rabs (mu h))).
  assert (positive : 0 < eps) by (apply Rdiv_lt_0_compat; lra).
  apply (in_the_end_weaken K 1 _ _
    (in_the_end_and K _ _ (follows eps positive) (shares eps positive))).
  intros past ?%INR_pos [close near%Rleb_true]%andb_true_iff; apply Rleb_true.
  apply all_within_spec with (h := h) in close; [| assumption].
  replace (credit_per_cycle p x h past - mu h * s)
    with (deviation p x mu h past / INR (length past) + mu h * (share_of p x h past - s))
    by (unfold credit_per_cycle, deviation; field; lra).
  eapply Rle_trans; [apply Rabs_triang | rewrite Rabs_mult].
  replace d with (eps + Rabs (mu h) * eps) by (unfold eps; field; lra).
  apply Rplus_le_compat; [| apply Rmult_le_compat_l; assumption].
  apply abs_le; set (average := deviation p x mu h past / _).
  replace (deviation _ _ _ _ _) with (average * INR (length past)) in close
    by (unfold average; field; lra).
  nra.
Qed.

Lemma locked_leader g h : surely_in_the_end K (leads p x g) ->
  tends_almost_surely K (fun past => ind (leads p x h past)) (ind (h =? g)%nat).
Proof.
  intros locked d ?; apply (in_the_end_weaken K O _ _ locked); intros past _ ->%Nat.eqb_eq.
  apply Rleb_true, abs_le; unfold leads; lra.
Qed.

Lemma locked_chances g h : surely_in_the_end K (leads p x g) ->
  Un_cv (fun n => chance (after K n) (leads p x h)) (ind (h =? g)%nat).
Proof.
  intro locked; apply (bounded_convergence K _ 1); [| apply locked_leader, locked].
  intro n; apply (surely_weaken _ _ _ (surely_true (after K n))); intros past _.
  apply abs_le; pose proof (ind_range (leads p x h past)); lra.
Qed.
End AnyProcess.

(** ** A bounded gain of constant mean, summed over h's own turns, follows its drift *)
Theorem own_turns_rarely_stray {A} (K : Process A) {laws : forall past, is_law (K past)}
  (turn : list A -> bool) z B mean start t : 0 < t ->
  (forall past, K past z = mean /\ surely (K past) (fun a => Rabs (z a) <= B)) ->
  rarely_fails K (fun past =>
    Rabs (start + accumulated (fun past a => ind (turn past) * (z a - mean)) past)
    <=? t * INR (length past)).
Proof.
  intros positive steps; apply (martingale_rarely_large K _ (B + Rabs mean) _ _ positive).
  intro past; destruct (steps past) as [value bounded]; split.
  - rewrite (E_scale (K past)), (E_sub (K past)), (E_const (K past)), value; ring.
  - apply (surely_weaken _ _ _ bounded); intros a ?%abs_le; apply abs_le.
    pose proof (proj1 (abs_le mean _) (Rle_refl _)); destruct (turn past); simpl; lra.
Qed.

(** ** RRLA *)
Definition drift p x h := pi p x * lam_h p h x.

Section Rrla.
Context (p : problem) {ok : valid p} (x : nat).

Lemma rrla_cycles past : surely (rrla p past) (is_cycle p).
Proof. apply surely_cycle, ok. Qed.

Lemma deviation_accumulates mu h past : deviation p x mu h past
  = c0 p x h + accumulated (fun past o => ind (leads p x h past) * (gain p x h o - mu h)) past.
Proof.
  unfold deviation; induction past; [| rewrite credit_step]; cbn [accumulated turns_taken];
    [simpl |]; lra.
Qed.

Lemma rrla_gain h past : In x (inputs p) -> In h (advisors p) ->
  rrla p past (gain p x h) = drift p x h /\
  surely (rrla p past) (fun o => Rabs (gain p x h o) <= R_max p).
Proof.
  intros; split; [apply mean_gain; assumption |].
  apply (surely_weaken _ _ _ (rrla_cycles past)); intro; apply gain_bounded; assumption.
Qed.

Lemma rrla_rarely_off_track eps : In x (inputs p) -> 0 < eps ->
  rarely_fails (rrla p) (on_track p x (drift p x) eps).
Proof.
  intros input positive; apply (rarely_forallb (rrla p)); intros h advises.
  eapply (rarely_weaken (rrla p) O);
    [| intros past _; rewrite deviation_accumulates; exact (fun held => held)].
  apply (own_turns_rarely_stray (rrla p) _ _ (R_max p)); auto using rrla_gain.
Qed.

Lemma rrla_on_track : In x (inputs p) ->
  forall eps, 0 < eps -> surely_in_the_end (rrla p) (on_track p x (drift p x) eps).
Proof. intros; apply (rarely_in_the_end (rrla p)), rrla_rarely_off_track; assumption. Qed.

Lemma drift_negative h : In x (inputs p) -> lam_h p h x < 0 -> drift p x h < 0.
Proof. intros input ?; pose proof (pi_pos p ok x input); unfold drift; nra. Qed.

(** Under (H1) and (S), the chance of a wrong leader falls geometrically. *)
Theorem rarely_wrong : hypothesis_H1 p -> sign_condition p -> In x (inputs p) ->
  rarely_fails (rrla p) (leads p x (h_of p x)).
Proof.
  intros holds signs input; destruct (lam_signs p x holds signs input) as [gains others].
  destruct (tracked_leads p x (drift p x) _ (h_of_advises p x))
    as (eps & first & positive & implied).
  - apply Rmult_lt_0_compat; [apply ok |]; assumption.
  - auto using drift_negative.
  - apply (rarely_weaken (rrla p) first (tracked p x (drift p x) eps)); [| exact implied].
    destruct (on_track_tracked p x (drift p x) eps positive) as (L & slow & follows).
    exact (rarely_follows (rrla p) _ L _ _ rrla_cycles slow
      (rrla_rarely_off_track eps input positive) follows).
Qed.

Corollary lock_in_rate : hypothesis_H1 p -> sign_condition p -> In x (inputs p) ->
  exists C ratio, 0 <= C /\ 0 < ratio < 1 /\
  forall n N, failure (rrla p) (leads p x (h_of p x)) n N <= C * ratio ^ n.
Proof. intros; apply (rarely_ever (rrla p)), rarely_wrong; assumption. Qed.

Corollary rrla_locks_in : hypothesis_H1 p -> sign_condition p -> In x (inputs p) ->
  surely_in_the_end (rrla p) (leads p x (h_of p x)).
Proof. intros; apply (rarely_in_the_end (rrla p)), rarely_wrong; assumption. Qed.

Corollary rrla_chosen_tends h : hypothesis_H1 p -> sign_condition p -> In x (inputs p) ->
  Un_cv (fun n => chosen p n x h) (is_right p h x).
Proof. intros; apply (locked_chances p x (rrla p)), rrla_locks_in; assumption. Qed.

(** If every drift is negative, each advisor keeps a share of the turns, and all credits fall at
    the rate 1/Σ(1/μ). *)
Theorem rrla_falling_shares h :
  In x (inputs p) -> (forall g, In g (advisors p) -> lam_h p g x < 0) -> In h (advisors p) ->
  tends_almost_surely (rrla p) (share_of p x h) (common_rate p (drift p x) / drift p x h).
Proof.
  intros input ? ?; apply (falling_shares p x _ (rrla p) rrla_cycles (rrla_on_track input));
    auto using drift_negative.
Qed.

Theorem rrla_falls h :
  In x (inputs p) -> (forall g, In g (advisors p) -> lam_h p g x < 0) -> In h (advisors p) ->
  has_sure_limit (rrla p) (credit_per_cycle p x h) /\
  sure_limit (rrla p) (credit_per_cycle p x h) = common_rate p (drift p x).
Proof.
  intros input fall advises; pose proof (drift_negative h input (fall h advises)).
  replace (common_rate _ _) with (drift p x h * (common_rate p (drift p x) / drift p x h))
    by (field; lra).
  apply (credit_by_share p x _ (rrla p) rrla_cycles (rrla_on_track input) h _ advises).
  apply rrla_falling_shares; assumption.
Qed.

Corollary falling_mean_credit h :
  In x (inputs p) -> (forall g, In g (advisors p) -> lam_h p g x < 0) -> In h (advisors p) ->
  Un_cv (fun n => mean_credit p n x h) (common_rate p (drift p x)).
Proof.
  intros input fall advises; destruct (rrla_falls h input fall advises) as [[means _] <-];
    exact means.
Qed.
End Rrla.
