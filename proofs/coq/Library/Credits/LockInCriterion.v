(** What decides lock-in is which drifts are positive. A credit of positive drift may never fall
    far, and any other credit cannot stay up through many turns. *)
Require Export RRLA.Library.Credits.LockIn RRLA.Library.Martingales.Supermartingales
  RRLA.Library.Martingales.Potentials.

Lemma E_positive {A} (E : Law A) {law : is_law E} l f :
  surely E (fun a => In a l) -> l <> [] -> (forall a, In a l -> 0 < f a) -> 0 < E f.
Proof.
  intros sure some positive; destruct (minimum_attained l f some) as (least & ?%positive & value).
  apply Rlt_le_trans with (E (fun _ => minimum l f)); [rewrite (E_const E); lra |].
  apply (E_le_surely E _ _ _ sure), minimum_le.
Qed.

Section Sharp.
Context (p : problem) {ok : valid p} (x : nat) (input : In x (inputs p)).
Notation one_cycle := (cycle_with p []).

(** No reward is 0, so a credit does move on its own turns. *)
Lemma gain_varies h : reward_signs p -> In h (advisors p) ->
  0 < one_cycle (fun o => gain p x h o ^ 2).
Proof.
  intros signs advises; pose proof (le_INR _ _ (V_pos p ok)) as size; simpl in size.
  pose proof (pi_pos p ok x input) as present; pose proof (law_given p x input).
  unfold gain; rewrite (cycle_by_fit p (fun f v => (sum v (earned p x h f) / INR (V p)) ^ 2)).
  apply (E_positive (fitted p) _ _ (surely_fitted p) (class_nonempty p ok)); intros f member.
  set (e := earned p x h f). assert (0 < point p (fun w => e w * e w)).
  { rewrite (E_ext (point p) _
      (fun w => ind (fst w =? x)%nat * Rsqr (Reward p x (answer p h f x) (snd w) h)))
      by (intro; unfold e, earned, Rsqr; destruct Nat.eqb; simpl; ring).
    rewrite (point_at p x (fun y => Rsqr (Reward p x _ y h)) input); apply Rmult_lt_0_compat; auto.
    pose proof (answer_is_label p h f x advises member input) as said.
    apply (E_positive (given p x) _ _ (surely_given p x));
      [intro none; rewrite none in said; auto |].
    intros y true; specialize (signs x _ y h input said true advises).
    apply Rsqr_pos_lt; destruct Nat.eqb; lra. }
  rewrite (E_scaled (iid _ _) _ (/ INR (V p) ^ 2) (fun v => sum v e * sum v e)),
    (iid_sum_product (point p))
    by (intro; field; lra).
  apply Rmult_lt_0_compat; [apply Rinv_0_lt_compat; nra |].
  apply Rplus_lt_le_0_compat; [nra | apply Rmult_le_pos; nra].
Qed.

Definition above h level past := level <=? credit p past x h.

(** ** A positive drift: exp(−s c_n) is a supermartingale for a small s *)
Theorem rarely_dips g : In g (advisors p) -> 0 < drift p x g -> exists s, 0 < s /\
  forall d N, failure (rrla p) (above g (c0 p x g - d)) O N <= exp (- s * d).
Proof.
  intros advises rises; pose proof (R_max_nonneg p). pose (w := R_max p + 1 - - R_max p).
  assert (0 < w) by (unfold w; lra). pose (s := 8 * drift p x g / w ^ 2).
  assert (0 < s) by (apply Rdiv_lt_0_compat; nra). exists s; split; [assumption | intros d N].
  pose (X past := exp (- s * (credit p past x g - (c0 p x g - d)))).
  replace (exp (- s * d)) with (X []) by (unfold X; simpl; f_equal; ring).
  apply (ville_from (rrla p) (surely_anything (rrla p)) _ X O); intro past;
    [apply exp_nonneg | intros _ ..].
  - destruct (rrla_gain p x g past input advises) as [mean bounded].
    rewrite (E_scaled (rrla p past) _ (X past)
      (fun o => exp (- s * ind (leads p x g past) * gain p x g o)))
      by (intro; unfold X; rewrite credit_step, <- exp_plus; f_equal; ring).
    rewrite <- Rmult_1_r; apply Rmult_le_compat_l; [apply exp_nonneg |].
    eapply Rle_trans; [apply (hoeffding_lemma (rrla p past) _ w) | apply exp_le_1].
    + apply (width_of_range _ _ _ _ _ bounded); intros o ?%abs_le; lra.
    + rewrite mean; right; destruct leads; unfold s; simpl; field; lra.
  - intros ?%Rleb_false; rewrite <- exp_0; apply exp_le; nra.
Qed.

(** ** A drift that is not positive *)
Section NotRising.
Context (h : nat) (advises : In h (advisors p)) (level : R).
Context (signs : reward_signs p) (not_rising : drift p x h <= 0).
Let v := one_cycle (fun o => gain p x h o ^ 2).
Let height past := credit p past x h - level + R_max p.

(** Up to a height [top], this concave function of the height loses at least v on each of h's turns,
    which its last term pays back. It is 1 or more at the height 1/α, and after 1/(β v) turns. *)
Let potential alpha beta top past :=
  alpha * height past + beta * (height past * (2 * top - height past) + v * turns_taken p x h past).

Lemma potential_falls alpha beta top past : 0 <= alpha -> 0 <= beta -> height past <= top ->
  rrla p past (fun o => potential alpha beta top (o :: past)) <= potential alpha beta top past.
Proof.
  intros; set (turn := ind (leads p x h past));
    set (slope := alpha + beta * (2 * (top - height past))).
  rewrite (E_ext (rrla p past) _ (fun o => potential alpha beta top past + turn * beta * v
    + turn * slope * gain p x h o - turn * beta * gain p x h o ^ 2)).
  - rewrite (E_sub (rrla p past)), (E_add (rrla p past)), (E_const (rrla p past)),
      !(E_scale (rrla p past)).
    rewrite (proj1 (rrla_gain p x h past input advises)); change (rrla p past _) with v.
    assert (0 <= slope) by (unfold slope; nra).
    assert (0 <= turn * slope) by (apply Rmult_le_pos; [apply ind_range | assumption]). nra.
  - intro o; unfold potential, slope, height, turn; rewrite credit_step; cbn [turns_taken].
    destruct leads; simpl; ring.
Qed.

Theorem cannot_stay_up eps : 0 < eps -> exists m, forall N, chance (after (rrla p) N)
  (fun past => since O (above h level) past && (m <=? turns_taken p x h past)) <= eps.
Proof.
  intro; pose proof (R_max_nonneg p); assert (0 < v) by (apply gain_varies; assumption).
  pose (start := Rabs (height []) + 1); pose proof (Rle_abs (height []));
    pose proof (Rabs_pos (height [])).
  assert (0 < start /\ height [] < start) as [? ?] by (unfold start; lra).
  pose (alpha := eps / 2 / start); assert (0 < alpha) by (apply Rdiv_lt_0_compat; lra).
  pose proof (Rinv_0_lt_compat alpha ltac:(lra)); pose proof (Rinv_r alpha ltac:(lra)).
  pose (top := / alpha + R_max p + start); assert (0 < top) by (unfold top; lra).
  pose (beta := eps / 2 / top ^ 2); assert (0 < beta) by (apply Rdiv_lt_0_compat; nra).
  pose (psi := potential alpha beta top).
  assert (at_least : forall past, 0 <= height past <= top ->
    alpha * height past + beta * v * turns_taken p x h past <= psi past).
  { intros past ?; assert (0 <= height past * (2 * top - height past)) by nra.
    unfold psi, potential; nra. }
  assert (counted : forall past, 0 <= beta * v * turns_taken p x h past)
    by (intro; apply Rmult_le_pos; [nra | apply turns_range]).
  assert (alive : forall past, since O (above h level) past = true -> R_max p <= height past).
  { intros past held; apply since_now, Rleb_true in held; [unfold height; lra | lia]. }
  (* X bounds the chance that is sought, from any history on. *)
  pose (X past := if since O (above h level) past
                  then if / alpha <=? height past then 1 else Rmin 1 (psi past) else 0).
  assert (at_most_1 : forall past, X past <= 1).
  { intro; unfold X; destruct since; [destruct Rleb; [| apply Rmin_l] |]; lra. }
  assert (at_most_psi : forall past, 0 <= height past <= top -> X past <= psi past).
  { intros past range; specialize (at_least past range); specialize (counted past); unfold X.
    destruct since; [destruct (Rleb_spec (/ alpha) (height past)); [| apply Rmin_r] |]; nra. }
  exists (/ (beta * v)); intro N.
  apply Rle_trans with (after (rrla p) N X); [| apply Rle_trans with (X [])].
  - apply (E_le (after (rrla p) N)); intro past; unfold X.
    destruct since eqn:held; [apply alive in held | simpl; lra].
    destruct (Rleb_spec (/ alpha) (height past)); [apply ind_range |].
    specialize (at_least past ltac:(unfold top; lra)); specialize (counted past).
    apply Rmin_glb; [apply ind_range |]. assert (0 <= alpha * height past) by nra.
    destruct (Rleb_spec (/ (beta * v)) (turns_taken p x h past)) as [many |]; simpl; [| lra].
    apply (Rmult_le_compat_l (beta * v)) in many; [rewrite Rinv_r in many |]; nra.
  - apply (supermartingale_mean (rrla p)); intro past.
    assert (rrla p past (fun o => X (o :: past)) <= 1) as capped.
    { rewrite <- (E_const (rrla p past) 1); apply (E_le (rrla p past)); auto. }
    unfold X at 2; destruct (since O (above h level) past) eqn:held.
    + apply alive in held; destruct (Rleb_spec (/ alpha) (height past)); [exact capped |].
      apply Rmin_glb; [exact capped |].
      eapply Rle_trans; [| apply potential_falls; unfold top; lra].
      apply (E_le_surely _ _ _ _ (proj2 (rrla_gain p x h past input advises))); intros o ?%abs_le.
      apply at_most_psi; unfold top, height in *; rewrite credit_step; destruct leads; cbn [ind];
        lra.
    + eapply Rle_trans; [apply (E_le (rrla p past)) | right; apply (E_const (rrla p past))];
        intro o.
      unfold X; rewrite since_start_cons, held, andb_false_r; lra.
  - destruct (since O (above h level) []) eqn:held;
      [apply alive in held | unfold X; rewrite held; lra].
    eapply Rle_trans; [apply at_most_psi; unfold top; lra |].
    replace eps with (alpha * start + beta * top ^ 2) by (unfold alpha, beta; field; lra).
    unfold psi, potential; cbn [turns_taken]; pose proof (pow2_ge_0 (top - height [])).
    apply Rplus_le_compat; apply Rmult_le_compat_l; lra.
Qed.
End NotRising.

(** While g stays above a level, no credit falls more than one step below it. *)
Lemma held_up g h level past : In g (advisors p) -> In h (advisors p) -> Forall (is_cycle p) past ->
  since O (above g level) past = true ->
  since O (above h (Rmin (c0 p x h) (level - R_max p))) past = true.
Proof.
  intros other advises possible; induction possible as [| o past real _ IH].
  { intros _; rewrite since_start_nil; apply Rleb_true, Rmin_l. }
  intros [held _]%since_cons; specialize (IH held); apply since_cons; split; [exact IH | intros _].
  apply since_now, Rleb_true in held, IH; try lia. apply Rleb_true; rewrite credit_step.
  destruct (leads_spec p x h past) as [-> |]; cbn [ind]; [| lra].
  pose proof (advisor_on_top p x past g other);
    pose proof (gain_bounded p x _ o advises real) as step.
  apply abs_le in step; eapply Rle_trans; [apply Rmin_r | lra].
Qed.

(** ** Lock-in needs only that one drift be positive and no other *)
Theorem only_riser_locks_in g : reward_signs p -> In g (advisors p) -> 0 < drift p x g ->
  (forall h, In h (advisors p) -> h <> g -> drift p x h <= 0) ->
  surely_in_the_end (rrla p) (leads p x g).
Proof.
  intros signs other rises others; destruct (rarely_dips g other rises) as (s & ? & dips).
  apply (in_the_end_weaken (rrla p) O
    (fun past => forallb (fun h => (h =? g)%nat || negb (leads p x h past)) (advisors p))).
  2: { intros past _ all; rewrite forallb_forall in all;
         specialize (all _ (advisor_advises p x past)).
       unfold leads in *; rewrite Nat.eqb_refl, orb_false_r, Nat.eqb_sym in all; exact all. }
  apply (in_the_end_forallb (rrla p)); intros h advises.
  destruct (Nat.eqb_spec h g) as [| wrong]; [apply (in_the_end_always (rrla p)); reflexivity |].
  apply (finitely_many_failures (rrla p) _ (turns_taken p x h));
    [intros; simpl; rewrite negb_involutive; reflexivity | intros eps ?].
  pose (d := ln (eps / 2) / - s); pose (level := Rmin (c0 p x h) (c0 p x g - d - R_max p)).
  destruct (cannot_stay_up h advises level signs (others h advises wrong) (eps / 2)) as (m & few);
    [lra |].
  exists m; intro N; specialize (dips d N).
  replace (- s * d) with (ln (eps / 2)) in dips by (unfold d; field; lra).
  rewrite exp_ln in dips by lra.
  rewrite (double_var eps); eapply Rle_trans;
    [| apply Rplus_le_compat; [exact dips | apply (few N)]].
  eapply Rle_trans; [| apply (chance_or (after (rrla p) N))].
  apply (chance_le _ _ _ _ (surely_after (rrla p) _ N (rrla_cycles p)));
    intros past [_ possible] ->.
  destruct (since O (above g _) past) eqn:held; [| reflexivity].
  unfold level; rewrite (held_up g h _ past other advises possible held); reflexivity.
Qed.

(** ** Against another advisor, one whose drift is not positive cannot keep the lead *)
Theorem never_locks_in h g : reward_signs p -> In h (advisors p) -> In g (advisors p) -> g <> h ->
  drift p x h <= 0 -> in_time (rrla p) (leads p x h) = 0.
Proof.
  intros signs advises other differs not_rising; pose proof (R_max_nonneg p).
  apply Rle_antisym; [apply (in_time_at_most (rrla p)); intro n | apply (in_time_range (rrla p))].
  apply Rnot_lt_le; intro. pose (level := Rmin (c0 p x h) (c0 p x g) - R_max p * INR n).
  destruct (cannot_stay_up h advises level signs not_rising (for_ever (rrla p) (leads p x h) n / 2))
    as (m & few); [lra |].
  destruct (slope_wins (m + INR n) 1 Rlt_0_1) as (N & long); specialize (long N (le_n N)).
  pose proof (for_ever_at_most (rrla p) (leads p x h) n N) as kept.
  eapply (Rle_not_lt _ _ (few N)), Rlt_le_trans; [| eapply Rle_trans; [exact kept |]]; [lra |].
  apply (chance_le _ _ _ _ (surely_after (rrla p) _ N (rrla_cycles p)));
    intros past [<- possible] held.
  apply andb_true_iff; split.
  - (* g has had at most n turns, and h's credit has been at least g's since then. *)
    apply since_spec; intros later earlier -> _; apply Rleb_true.
    apply Forall_app in possible as [_ possible]; apply since_earlier in held.
    pose proof (Rmin_l (c0 p x h) (c0 p x g)); pose proof (Rmin_r (c0 p x h) (c0 p x g));
      unfold level.
    destruct (le_lt_dec n (length earlier)) as [late | early%lt_INR].
    + pose proof (turns_once_locked p x h n g earlier held) as idle.
      pose proof (credit_by_turns p x g earlier other possible) as moved.
      apply Nat.eqb_neq in differs; rewrite differs, abs_le in *; cbn [ind] in idle.
      apply since_now, Nat.eqb_eq in held; [| exact late].
      pose proof (advisor_on_top p x earlier g other) as ahead; rewrite <- held in ahead; nra.
    + pose proof (credit_range p x h earlier advises possible) as moved; apply abs_le in moved; nra.
  - apply (turns_once_locked p x h n h), abs_le in held; rewrite Nat.eqb_refl in held.
    apply Rleb_true; cbn [ind] in held; lra.
Qed.

(** ** An advisor of positive drift who starts ahead may never lose the lead *)
Theorem may_keep_the_lead g d : In g (advisors p) -> 0 < drift p x g -> 0 < d ->
  (forall h, In h (advisors p) -> h <> g -> c0 p x h < c0 p x g - d) ->
  0 < for_ever (rrla p) (leads p x g) O.
Proof.
  intros advises rises ? ahead; destruct (rarely_dips g advises rises) as (s & ? & dips).
  assert (exp (- s * d) < 1) by (rewrite <- exp_0; apply exp_increasing; nra).
  apply Rlt_le_trans with (1 - exp (- s * d)); [lra | apply (for_ever_at_least (rrla p)); intro N].
  apply Rle_trans with (failure (rrla p) (above g (c0 p x g - d)) O N);
    [| specialize (dips d N); lra].
  apply (failure_follows (rrla p) _ _ _ _ _ _ (surely_anything (rrla p))); intros past _ _.
  assert (leading : forall past, since O (above g (c0 p x g - d)) past = true ->
    (forall h, h <> g -> credit p past x h = c0 p x h) -> leads p x g past = true).
  { intros earlier held idle; apply since_now, Rleb_true in held; [| lia].
    apply leads_if_ahead; [assumption | intros h member wrong].
    rewrite (idle h wrong); specialize (ahead h member wrong); lra. }
  intro held; apply leading; [exact held |]. induction past as [| o past IH]; [reflexivity |].
  apply since_cons in held as [held _]; specialize (IH held); intros h wrong;
    rewrite credit_step, IH by auto.
  pose proof (proj1 (Nat.eqb_eq _ _) (leading past held IH)).
  destruct (leads_spec p x h past); [congruence | simpl; lra].
Qed.
End Sharp.
