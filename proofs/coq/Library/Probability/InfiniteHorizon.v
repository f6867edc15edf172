(** The probability that something holds at all later times, as a monotone limit over finite
    horizons. Library/Measure/Transfer.v shows that it is the measure of that event. *)
Require Export RRLA.Definitions.LongRun RRLA.Library.Probability.AlmostSure.

(** The probability that [good] holds at every time from n on; and from some n on. *)
Definition for_ever {A} (K : Process A) good n := lim (fun N => chance (after K N) (since n good)).
Definition in_time {A} (K : Process A) good := lim (for_ever K good).
Definition in_time_exists {A} (K : Process A) good :=
  (forall n, converges (fun N => chance (after K N) (since n good))) /\ converges (for_ever K good).

(** ** Monotone sequences of probabilities *)
Lemma rising_converges u : (forall n, u n <= u (S n)) -> (forall n, u n <= 1) -> converges u.
Proof.
  intros rises bounded; destruct (growing_cv u rises) as (l & tends);
    [| apply (converges_to _ _ tends)].
  exists 1; intros _ (n & ->); apply bounded.
Qed.
Lemma falling_converges u : (forall n, u (S n) <= u n) -> (forall n, 0 <= u n) -> converges u.
Proof.
  intros falls bounded; destruct (decreasing_cv u falls) as (l & tends);
    [| apply (converges_to _ _ tends)].
  exists 0; intros _ (n & ->); specialize (bounded n); unfold opp_seq; lra.
Qed.

Lemma limit_at_least first c u l : Un_cv u l -> (forall n, (first <= n)%nat -> c <= u n) -> c <= l.
Proof.
  intros tends above; apply Rnot_lt_le; intro; destruct (tends (c - l)) as (n & near); [lra |].
  destruct (Rabs_def2 _ _ (near (n + first)%nat ltac:(lia)));
    specialize (above (n + first)%nat ltac:(lia)); lra.
Qed.
Lemma limit_at_most first c u l : Un_cv u l -> (forall n, (first <= n)%nat -> u n <= c) -> l <= c.
Proof.
  intros tends%CV_opp below; apply Ropp_le_cancel, (limit_at_least first _ _ _ tends).
  intros; apply Ropp_le_contravar; auto.
Qed.

Section ForEver.
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.
Implicit Types (good : list A -> bool).

Lemma chance_since good n N : chance (after K N) (since n good) = 1 - failure K good n N.
Proof. unfold failure; rewrite (chance_negb (after K N)); lra. Qed.

Lemma for_ever_converges good n : converges (fun N => chance (after K N) (since n good)).
Proof.
  apply falling_converges; intro N; [| apply (chance_range (after K N))].
  rewrite !chance_since; pose proof (failure_grows K good n N); lra.
Qed.

Lemma for_ever_at_least good n c : (forall N, failure K good n N <= 1 - c) ->
  c <= for_ever K good n.
Proof.
  intro bound; apply (limit_at_least O _ _ _ (for_ever_converges good n)); intros N _.
  rewrite chance_since; specialize (bound N); lra.
Qed.
Lemma for_ever_at_most good n N : for_ever K good n <= chance (after K N) (since n good).
Proof.
  apply (decreasing_ineq (fun N => chance (after K N) (since n good))), for_ever_converges; intro M.
  rewrite !chance_since; pose proof (failure_grows K good n M); lra.
Qed.

Lemma for_ever_range good n : 0 <= for_ever K good n <= 1.
Proof.
  split; [apply for_ever_at_least; intro N; pose proof (failure_range K good n N); lra |].
  eapply Rle_trans; [apply (for_ever_at_most good n O) | apply (chance_range (after K O))].
Qed.

Lemma for_ever_weaken good good' n m : (n <= m)%nat ->
  (forall past, good past = true -> good' past = true) -> for_ever K good n <= for_ever K good' m.
Proof.
  intros later implies.
  refine (Rle_cv_lim _ (for_ever_converges good n) (for_ever_converges good' m)).
  intro N; apply (chance_mono (after K N)); intro; apply since_weaken; assumption.
Qed.

Theorem in_time_converges good : in_time_exists K good.
Proof.
  split; [apply for_ever_converges |].
  apply rising_converges; intro; [apply for_ever_weaken; auto | apply for_ever_range].
Qed.

Lemma for_ever_in_time good n : for_ever K good n <= in_time K good.
Proof. apply growing_ineq, in_time_converges; intro; apply for_ever_weaken; auto. Qed.

Lemma in_time_at_most good c : (forall n, for_ever K good n <= c) -> in_time K good <= c.
Proof. intro; apply (limit_at_most O _ _ _ (proj2 (in_time_converges good))); auto. Qed.

Lemma in_time_range good : 0 <= in_time K good <= 1.
Proof.
  split; [eapply Rle_trans; [| apply (for_ever_in_time good O)] | apply in_time_at_most; intro];
    apply for_ever_range.
Qed.

Lemma in_time_weaken good good' :
  (forall past, good past = true -> good' past = true) -> in_time K good <= in_time K good'.
Proof.
  intro; apply in_time_at_most; intro n.
  eapply Rle_trans; [apply (for_ever_weaken good good' n n) | apply for_ever_in_time]; auto.
Qed.

Theorem in_time_surely good : surely_in_the_end K good -> in_time K good = 1.
Proof.
  intro holds; apply Rle_antisym; [apply in_time_range | apply Rnot_lt_le; intro].
  destruct (holds ((1 - in_time K good) / 2)) as (n & small); [lra |].
  pose proof (for_ever_in_time good n).
  enough ((1 + in_time K good) / 2 <= for_ever K good n) by lra.
  apply for_ever_at_least; intro N; specialize (small N); unfold failure; lra.
Qed.

(** Two things that cannot hold together share the chance between them. *)
Theorem in_time_exclusive good good' :
  (forall past, good past = true -> good' past = true -> False) ->
  in_time K good + in_time K good' <= 1.
Proof.
  intro exclusive.
  enough (in_time K good <= 1 - in_time K good') by lra. apply in_time_at_most; intro n.
  enough (in_time K good' <= 1 - for_ever K good n) by lra. apply in_time_at_most; intro m.
  pose proof (for_ever_at_most good n (n + m));
    pose proof (for_ever_at_most good' m (n + m)) as other.
  rewrite chance_since in other.
  enough (chance (after K (n + m)) (since n good) <= failure K good' m (n + m)) by lra.
  apply (chance_le _ _ _ _ (surely_length K (n + m))); intros past size held.
  destruct (since m good' past) eqn:also; [elim (exclusive past) | reflexivity];
    eapply since_now; eauto; lia.
Qed.
End ForEver.
