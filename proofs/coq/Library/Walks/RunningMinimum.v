(** RRLA ends with the advisor whose walk has the highest lowest point.

    A step of the leader does not change who that is: its present credit is above every other
    walk's lowest point, so it can be left out of its own. The chance that h is that advisor is
    therefore a martingale of the credits. *)
Require Export RRLA.Definitions.LowestPoints RRLA.Library.Credits.LockInRate
  RRLA.Library.Probability.Fubini.

Lemma updated_same {A} values h (value : A) : updated values h value h = value.
Proof. unfold updated; rewrite Nat.eqb_refl; reflexivity. Qed.
Lemma updated_other {A} values h (value : A) g : g <> h -> updated values h value g = values g.
Proof. unfold updated; intros ->%Nat.eqb_neq; reflexivity. Qed.

(** ** Independent draws *)
Section Independently.
Context (laws : nat -> Law R) {each : forall h, is_law (laws h)}.

Global Instance law_independently l : is_law (independently laws l).
Proof.
  induction l as [| h l IH]; [split; simpl; auto |].
  apply (law_bind (laws h) (fun y F => independently laws l (fun ys => F (updated ys h y))));
    [apply each | intro; apply law_map, IH].
Qed.

Lemma surely_independently (P : nat -> R -> Prop) l : (forall h, surely (laws h) (P h)) ->
  (forall h, P h 0) -> surely (independently laws l) (fun ys => forall h, P h (ys h)).
Proof.
  intros sure default; induction l as [| h l IH]; intros F G equal; [apply equal, default |].
  apply sure; intros y ?; apply IH; intros ys ?; apply equal; intro g.
  unfold updated; destruct (Nat.eqb_spec g h) as [-> |]; auto.
Qed.

Lemma independently_ext others l F : (forall h, In h l -> others h = laws h) ->
  independently others l F = independently laws l F.
Proof.
  revert F; induction l as [| h l IH]; intros F equal; [reflexivity |].
  simpl; rewrite equal by (left; reflexivity). apply (E_ext (laws h)); auto with datatypes.
Qed.

(** If the h-th draw is made from a draw of E and a further one, then E can be drawn first. *)
Lemma drawn_first {A} (E : Law A) {law : is_law E} others h make l : commutes E ->
  (forall g, g <> h -> others g = laws g) ->
  (forall F, others h F = E (fun a => laws h (fun y => F (make a y)))) -> NoDup l -> In h l ->
  forall F, independently others l F
  = E (fun a => independently laws l (fun ys => F (updated ys h (make a (ys h))))).
Proof.
  intros swap same made; induction 1 as [| g l fresh _ IH]; [intros [] |].
  intros [-> | later] F; cbn [independently].
  - rewrite made; apply (E_ext E); intro a; apply (E_ext (laws h)); intro y.
    rewrite independently_ext by (intros; apply same; congruence).
    f_equal; extensionality ys; f_equal; extensionality g.
    rewrite updated_same; unfold updated; destruct (g =? h)%nat; reflexivity.
  - assert (g <> h) by congruence. rewrite same, <- swap by auto.
    apply (E_ext (laws g)); intro y; rewrite (IH later); apply (E_ext E); intro a.
    f_equal; extensionality ys; f_equal; extensionality i.
    rewrite (updated_other ys g y h) by auto; unfold updated.
    destruct (Nat.eqb_spec i g), (Nat.eqb_spec i h); congruence.
Qed.
End Independently.

(** The chance that h leads n cycles after the credits are c. *)
Definition leading p x h n c :=
  chance (iid (cycle_with p []) n) (fun past => (h =? leader p (credits_from p x c past))%nat).

(** The chance that it leads from n until N cycles after. *)
Definition leading_since p x h n N c :=
  chance (after (rrla p) N) (since n (fun past => (h =? leader p (credits_from p x c past))%nat)).

Lemma since_first {A} n good (a : A) later : (n = O -> good [] = true) ->
  since n good (later ++ [a]) = since (pred n) (fun past => good (past ++ [a])) later.
Proof.
  intro start; induction later as [| b later IH]; cbn [since app].
  - destruct n as [| [| n]]; simpl; rewrite ?start; reflexivity.
  - rewrite IH; cbn [length]; rewrite last_length; destruct n; reflexivity.
Qed.

Section Lowest.
Context (p : problem) {ok : valid p} (x : nat).
Notation cycle_law := (cycle_with p []).

Lemma chosen_leading n h : chosen p n x h = leading p x h n (c0 p x).
Proof.
  apply (E_ext (after (rrla p) n)); intro; unfold leads, advisor.
  rewrite credit_from_start; reflexivity.
Qed.
Lemma leading_step h n c : leading p x h (S n) c
  = cycle_law (fun o => leading p x h n (moved p x c o)).
Proof.
  unfold leading, chance; rewrite iid_first; f_equal; extensionality o; f_equal;
    extensionality past.
  rewrite credits_from_first; reflexivity.
Qed.

Lemma failure_leading h n N :
  failure (rrla p) (leads p x h) n N = 1 - leading_since p x h n N (c0 p x).
Proof.
  unfold failure, leading_since; rewrite (chance_negb (after _ N)); do 3 f_equal.
  extensionality past; rewrite <- credit_from_start; reflexivity.
Qed.
Lemma leading_since_step h n N c : (n = O -> h = leader p c) -> leading_since p x h n (S N) c
  = cycle_law (fun o => leading_since p x h (pred n) N (moved p x c o)).
Proof.
  intro first; unfold leading_since, chance; change (after (rrla p)) with (iid cycle_law).
  rewrite iid_first; f_equal; extensionality o; f_equal; extensionality later.
  rewrite since_first by (intro; apply Nat.eqb_eq; auto).
  do 2 f_equal; extensionality past; rewrite credits_from_first; reflexivity.
Qed.

(** ** One walk *)
Global Instance law_lowest h n : is_law (lowest_gain p x h n).
Proof.
  induction n as [| n IH]; [split; simpl; auto |].
  apply (law_bind cycle_law (fun o F => lowest_gain p x h n
    (fun y => F (Rmin 0 (gain p x h o + y)))));
    [apply law_cycle, ok | intro; apply law_map, IH].
Qed.

Lemma surely_lowest h n : surely (lowest_gain p x h n) (fun y => y <= 0 /\ (n = O -> y = 0)).
Proof.
  intros F G equal; destruct n; [apply equal; lra |].
  apply (E_ext cycle_law); intro; apply (E_ext (lowest_gain p x h n)); intro.
  apply equal; split; [apply Rmin_l | discriminate].
Qed.

Lemma lowest_sinks h n : forall F, (forall y z, y <= z -> F y <= F z) ->
  lowest_gain p x h (S n) F <= lowest_gain p x h n F.
Proof.
  induction n as [| n IH]; intros F rises.
  - apply (E_at_most cycle_law (surely_cycle p [])); intros; apply rises, Rmin_l.
  - apply (E_le cycle_law); intro o.
    apply (IH (fun y => F (Rmin 0 (gain p x h o + y)))); intros; apply rises; by_cases.
Qed.

(** A first step adds μ to the mean of the lowest point, which yet does not rise. So as much is
    lost to the cap at 0: at most the highest step, and only where the walk never dips. *)
Lemma never_dips h n : In x (inputs p) -> 0 < drift p x h ->
  drift p x h <= highest_step p h x * chance (lowest_gain p x h (S n)) (fun y => 0 <=? y).
Proof.
  intros input rises.
  pose proof (drift_range p x input h); pose proof (lowest_sinks h n (fun y => y) ltac:(auto)).
  enough (drift p x h + lowest_gain p x h n (fun y => y)
    <= lowest_gain p x h (S n) (fun y => y + highest_step p h x * ind (0 <=? y))) as split
    by (rewrite (E_add (lowest_gain p x h _)), (E_scale (lowest_gain p x h _)) in split;
        unfold chance; lra).
  unfold drift; rewrite <- (mean_gain p), <- (E_const cycle_law (lowest_gain _ _ _ n _)),
    <- (E_add cycle_law) by assumption.
  apply (E_le_surely cycle_law _ _ _ (surely_cycle p [])); intros o ?%(gain_range p x h).
  rewrite <- (E_const (lowest_gain p x h n) (gain p x h o)) at 1.
  rewrite <- (E_add (lowest_gain p x h n)).
  apply (E_le_surely (lowest_gain p x h n) _ _ _ (surely_lowest h n)); intros y [? _].
  destruct (Rleb_spec 0 (Rmin 0 (gain p x h o + y))); simpl; by_cases.
Qed.

(** A leader keeps the lead as long as its walk is not below its start. *)
Lemma leads_until_dip start h n : h = leader p start ->
  forall c, (forall g, g <> h -> c g = start g) ->
  chance (lowest_gain p x h n) (fun y => start h <=? c h + y) <= leading_since p x h 0 n c.
Proof.
  intro first; induction n as [| n IH]; intros c others.
  all: destruct (Rlt_le_dec (c h) (start h)).
  1, 3: eapply Rle_trans; [| apply (chance_range (after (rrla p) _))];
    apply (E_at_most (lowest_gain p x h _) (surely_lowest h _)); intros y [? _];
    destruct (Rleb_spec (start h) (c h + y)); simpl; lra.
  all: assert (leads : leader p c = h)
    by (rewrite first in *; apply leader_stays; [assumption | intros; rewrite others; auto; lra]).
  - unfold leading_since, chance; cbn -[leader]; rewrite leads, Nat.eqb_refl; apply ind_range.
  - rewrite leading_since_step by auto; apply (E_le cycle_law); intro o.
    eapply Rle_trans; [| apply (IH (moved p x c o))].
    + apply (chance_mono (lowest_gain p x h n)); intro y; rewrite !Rleb_true.
      pose proof (moved_leader p x c o) as step; rewrite leads in step; by_cases.
    + intros; rewrite moved_other by congruence; auto.
Qed.

Theorem good_leader_stays h c n N : In x (inputs p) -> h = leader p c -> 0 < drift p x h ->
  drift p x h / highest_step p h x <= leading_since p x h n N c.
Proof.
  intros input first rises; pose proof (drift_range p x input h).
  apply Rle_trans with (chance (lowest_gain p x h (S N)) (fun y => 0 <=? y)).
  { apply (Rmult_le_reg_l (highest_step p h x)); [lra |].
    replace (_ * (_ / _)) with (drift p x h) by (field; lra); apply never_dips; assumption. }
  apply Rle_trans with (leading_since p x h 0 (S N) c).
  - eapply Rle_trans; [| apply (leads_until_dip c h (S N) first); reflexivity].
    apply (chance_mono (lowest_gain p x h _)); intro; rewrite !Rleb_true; lra.
  - unfold leading_since; rewrite !(chance_since (rrla p)).
    apply Rplus_le_compat_l, Ropp_le_contravar.
    eapply Rle_trans; [apply (failure_later (rrla p) _ O); lia | apply (failure_grows (rrla p))].
Qed.

Corollary first_leader_stays h n N : In x (inputs p) -> leads p x h [] = true -> 0 < drift p x h ->
  failure (rrla p) (leads p x h) n N <= 1 - drift p x h / highest_step p h x.
Proof.
  intros input first%Nat.eqb_eq rises; rewrite failure_leading.
  apply Rplus_le_compat_l, Ropp_le_contravar, good_leader_stays; assumption.
Qed.

(** ** All the walks, from credits c, each g taking [steps g] steps *)
Notation walks steps := (independently (fun g => lowest_gain p x g (steps g)) (advisors p)).
Definition wins h (c : nat -> R) (steps : nat -> nat) :=
  chance (walks steps) (fun low => (h =? leader p (fun g => (c g + low g)%R))%nat).

Lemma surely_walks (steps : nat -> nat) :
  surely (walks steps) (fun low => forall g, low g <= 0 /\ (steps g = O -> low g = 0)).
Proof.
  apply (surely_independently _ (fun g y => y <= 0 /\ (steps g = O -> y = 0)));
    intro; [apply surely_lowest | lra].
Qed.

Lemma wins_at_rest h c steps : steps (leader p c) = O -> wins h c steps = ind (h =? leader p c)%nat.
Proof.
  intro rests; rewrite <- (E_const (walks steps) (ind _)); apply surely_walks; intros low sure.
  rewrite (leader_stays p c); [reflexivity | | intros g _; destruct (sure g); lra].
  destruct (sure (leader p c)) as [_ ->]; auto; lra.
Qed.

Theorem wins_step h c steps m : steps (leader p c) = S m ->
  wins h c steps = cycle_law (fun o => wins h (moved p x c o) (updated steps (leader p c) m)).
Proof.
  intro more; unfold wins, chance.
  rewrite (drawn_first (fun g => lowest_gain p x g (updated steps (leader p c) m g)) cycle_law _
    (leader p c) (fun o y => Rmin 0 (gain p x (leader p c) o + y)) _ (commutes_cycle p []));
    [| intros; rewrite updated_other; auto | intro; rewrite more, updated_same; reflexivity
     | apply seq_NoDup | apply leader_advises].
  apply (E_ext cycle_law); intro o; apply surely_walks; intros low sure; do 2 f_equal.
  destruct (Rle_dec (gain p x (leader p c) o + low (leader p c)) 0).
  - f_equal; extensionality g; destruct (Nat.eq_dec g (leader p c)) as [-> | ?].
    + rewrite updated_same, moved_leader, Rmin_right; lra.
    + rewrite updated_other, moved_other; auto.
  - (* The leader's walk stays above its present credit, and wins either way. *)
    transitivity (leader p c); [| symmetry]; apply leader_stays.
    + rewrite updated_same, Rmin_left; lra.
    + intros g ?; destruct (sure g); rewrite updated_other by assumption; lra.
    + rewrite moved_leader; lra.
    + intros g ?; destruct (sure g); rewrite moved_other by assumption; lra.
Qed.

Context (t : R) (positive : 0 < t) (shrinks : settling_rate p t x <= 1).
Context (rises : exists g, In g (advisors p) /\ 0 < lam_h p g x).
Notation doubt c := (exp (t * height p x c)).

(** The leader wins unless its walk loses the lead. *)
Lemma leader_wins h m : forall c steps, packed p x (first_top p x) c -> steps (leader p c) = m ->
  Rabs (ind (h =? leader p c)%nat - wins h c steps) <= doubt c.
Proof.
  induction m as [| m IH]; intros c steps pack left.
  { rewrite wins_at_rest, Rminus_diag_eq, Rabs_R0; auto using exp_nonneg. }
  rewrite (wins_step h c steps m left), <- (E_const cycle_law (ind _)).
  apply Rle_trans with (cycle_law (fun o => doubt (moved p x c o))).
  2: { pose proof (height_shrinks p x t c); pose proof (exp_pos (t * height p x c)); nra. }
  apply (E_close cycle_law (surely_cycle p [])); intros o real.
  destruct (Nat.eq_dec (leader p (moved p x c o)) (leader p c)) as [<- | changes].
  - apply IH; [apply packed_moved; assumption | apply updated_same].
  - eapply Rle_trans; [| apply high_at_change; assumption].
    pose proof (ind_range (h =? leader p c)%nat); set (chance_h := wins _ _ _).
    assert (0 <= chance_h <= 1) by apply (chance_range (walks _)). apply abs_le; lra.
Qed.

Theorem leading_near_wins h n : forall c steps, packed p x (first_top p x) c ->
  (forall g, (n <= steps g)%nat) ->
  Rabs (leading p x h n c - wins h c steps) <= settling_rate p t x ^ n * doubt c.
Proof.
  induction n as [| n IH]; intros c steps pack enough.
  { rewrite Rmult_1_l; exact (leader_wins h _ c steps pack eq_refl). }
  pose proof (enough (leader p c)); destruct (steps (leader p c)) as [| m] eqn:left; [lia |].
  rewrite leading_step, (wins_step h c steps m left).
  eapply Rle_trans; [| apply (shrinks_further p x t)].
  apply (E_close cycle_law (surely_cycle p [])); intros o real.
  apply IH; [apply packed_moved; assumption |].
  intro g; specialize (enough g); unfold updated; destruct (g =? _)%nat; lia.
Qed.
End Lowest.
