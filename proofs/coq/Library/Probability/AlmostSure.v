(** What holds almost surely from some time on: the Borel–Cantelli lemma, reasoning path by path,
    and bounded convergence. *)
Require Export RRLA.Library.Analysis.Limits RRLA.Library.Probability.Hoeffding.

(** Whether [good] has held at every time from n until now. *)
Fixpoint since {A} (n : nat) (good : list A -> bool) (past : list A) : bool :=
  (length past <? n)%nat
  || good past && match past with [] => true | _ :: earlier => since n good earlier end.

(** "Almost surely, from some time on", on finite horizons: for each ε there is an n such that,
    whatever N is, the probability of a failure between n and N is below ε. *)
Definition surely_in_the_end {A} (K : Process A) (good : list A -> bool) : Prop :=
  forall eps, 0 < eps ->
  exists n, forall N, chance (after K N) (fun past => negb (since n good past)) < eps.

Definition tends_almost_surely {A} (K : Process A) (X : list A -> R) (l : R) : Prop :=
  forall d, 0 < d -> surely_in_the_end K (fun past => Rabs (X past - l) <=? d).

(** The constant to which a bounded X tends almost surely, if there is one. *)
Definition sure_limit {A} (K : Process A) (X : list A -> R) : R := lim (fun n => after K n X).
Definition has_sure_limit {A} (K : Process A) (X : list A -> R) : Prop :=
  converges (fun n => after K n X) /\ tends_almost_surely K X (sure_limit K X).

Lemma sure_limit_is {A} (K : Process A) X l :
  Un_cv (fun n => after K n X) l -> tends_almost_surely K X l ->
  has_sure_limit K X /\ sure_limit K X = l.
Proof.
  intros [? value]%converges_to ?; unfold has_sure_limit, sure_limit; rewrite value; auto.
Qed.

(** ** From time n on *)
Section Since.
Context {A : Type}.
Implicit Types (good : list A -> bool) (past : list A).

Lemma since_early n good past : (length past < n)%nat -> since n good past = true.
Proof. intros early%Nat.ltb_lt; destruct past; cbn [since]; rewrite early; reflexivity. Qed.

Lemma since_cons n good a past : since n good (a :: past) = true <->
  since n good past = true /\ ((n <= length (a :: past))%nat -> good (a :: past) = true).
Proof.
  cbn [since]; destruct (Nat.ltb_spec (length (a :: past)) n) as [early | late]; cbn [orb].
  - rewrite since_early by (simpl in early; lia). intuition lia.
  - rewrite andb_true_iff; tauto.
Qed.

(** The earlier states of a history are its tails. *)
Lemma since_spec n good past : since n good past = true <->
  forall later earlier, past = later ++ earlier -> (n <= length earlier)%nat -> good earlier = true.
Proof.
  induction past as [| a past IH].
  - split.
    + intros held later earlier [_ ->]%eq_sym%app_eq_nil ->%Nat.le_0_r.
      simpl in held; rewrite andb_true_r in held; exact held.
    + intro all; destruct n; [simpl; rewrite (all [] []) |]; auto.
  - rewrite since_cons, IH; split.
    + intros [before now] [| b later] earlier parts; [simpl in parts; subst earlier; exact now |].
      injection parts as _ parts; apply (before later), parts.
    + intro all; split; [intros later earlier ->; apply (all (a :: later)) | apply (all [])]; auto.
Qed.

Lemma since_now n good past : since n good past = true -> (n <= length past)%nat ->
  good past = true.
Proof. rewrite since_spec; intro all; apply (all []); reflexivity. Qed.

Lemma since_earlier n good later past :
  since n good (later ++ past) = true -> since n good past = true.
Proof. induction later; [auto | intros []%since_cons; auto]. Qed.

Lemma since_weaken n m good good' past : (n <= m)%nat ->
  (forall earlier, good earlier = true -> good' earlier = true) ->
  since n good past = true -> since m good' past = true.
Proof.
  rewrite !since_spec; intros ? implies all later ? ? ?; apply implies, (all later); auto; lia.
Qed.

Lemma since_and n good good' past :
  since n (fun past => good past && good' past) past = since n good past && since n good' past.
Proof.
  apply eq_true_iff_eq; rewrite andb_true_iff, !since_spec; setoid_rewrite andb_true_iff.
  split; [intro all; split; intros; eapply all | intros []; split]; eauto.
Qed.
End Since.

(** ** Comparing chances *)
Section Chances.
Context {A} (E : Law A) {law : is_law E}.

Lemma chance_mono (e e' : A -> bool) :
  (forall a, e a = true -> e' a = true) -> chance E e <= chance E e'.
Proof. intro; apply (chance_le E _ _ _ (surely_true E)); auto. Qed.

Lemma chance_or (e e' : A -> bool) : chance E (fun a => e a || e' a) <= chance E e + chance E e'.
Proof.
  unfold chance; rewrite <- (E_add E); apply (E_le E); intro a; destruct (e a), (e' a); simpl; lra.
Qed.

Lemma chance_not_all {B} (l : list B) (e : B -> A -> bool) :
  chance E (fun a => negb (forallb (fun b => e b a) l))
  <= sum l (fun b => chance E (fun a => negb (e b a))).
Proof.
  induction l as [| b l IH]; simpl; [right; apply (E_const E 0) |].
  eapply Rle_trans; [| apply Rplus_le_compat_l, IH]. eapply Rle_trans; [| apply chance_or].
  apply chance_mono; intro; rewrite negb_andb; auto.
Qed.
End Chances.

(** The chance that [good] fails at some time from n to N. *)
Definition failure {A} (K : Process A) good n N :=
  chance (after K N) (fun past => negb (since n good past)).

Section InTheEnd.
Context {A} (K : Process A) {laws : forall past, is_law (K past)}.
Implicit Types (good : list A -> bool) (past : list A).

Lemma failure_range good n N : 0 <= failure K good n N <= 1.
Proof. apply (chance_range (after K N)). Qed.

Lemma failure_early good n N : (N < n)%nat -> failure K good n N = 0.
Proof.
  intro; rewrite <- (E_const (after K N) 0); apply (surely_length K); intros past size.
  rewrite since_early by lia; reflexivity.
Qed.

Lemma failure_now good n N : (n <= N)%nat ->
  chance (after K N) (fun past => negb (good past)) <= failure K good n N.
Proof.
  intro; apply (chance_le (after K N) _ _ _ (surely_length K N)); intros past size.
  destruct (since n good past) eqn:held; [rewrite (since_now _ _ _ held) by lia |]; auto.
Qed.

(** An event that the past has settled keeps its chance. *)
Lemma chance_a_step_later (event : list A -> bool) N :
  chance (after K (S N)) (fun past => event (tl past)) = chance (after K N) event.
Proof. apply (E_ext (after K N)); intro past; apply (E_const (K past) (ind (event past))). Qed.

Lemma failure_grows good n N : failure K good n N <= failure K good n (S N).
Proof.
  unfold failure at 1; rewrite <- chance_a_step_later; apply (chance_mono (after K (S N))).
  intros [| a past]; [auto |]. destruct (since n good (a :: past)) eqn:held; [| auto].
  apply since_cons in held as [held _]; simpl; rewrite held; auto.
Qed.

Lemma failure_step good n N : failure K good n (S N)
  <= failure K good n N + chance (after K (S N)) (fun past => negb (good past)).
Proof.
  unfold failure at 2; rewrite <- chance_a_step_later.
  eapply Rle_trans; [| apply (chance_or (after K (S N)))]. apply (chance_mono (after K (S N))).
  intros [| a past]; simpl tl; [intros ->; reflexivity |].
  pose proof (proj2 (since_cons n good a past)) as extends.
  destruct (since n good past), (good (a :: past)); auto. rewrite extends; auto.
Qed.

(** The union bound, where [tail j] bounds the sum of the chances from j on. *)
Theorem failure_telescoped good n (tail : nat -> R) :
  (forall j, (n <= j)%nat -> 0 <= tail j /\
     chance (after K j) (fun past => negb (good past)) <= tail j - tail (S j)) ->
  forall N, failure K good n N <= tail n.
Proof.
  intros bound N; destruct (lt_dec N n); [rewrite failure_early by assumption; apply bound; lia |].
  enough (failure K good n N <= tail n - tail (S N)) by (destruct (bound (S N)); [lia | lra]).
  assert (late : (n <= N)%nat) by lia; clear - late bound laws; induction late as [| N late IH].
  - eapply Rle_trans; [| apply bound; lia]. destruct n as [| n].
    + unfold failure, chance; simpl; rewrite andb_true_r; lra.
    + pose proof (failure_step good (S n) n) as step; rewrite (failure_early _ _ n) in step by lia;
        lra.
  - pose proof (failure_step good n N); destruct (bound (S N)); [lia | lra].
Qed.

Theorem failure_geometric good n C ratio : 0 <= ratio < 1 -> 0 <= C ->
  (forall j, (n <= j)%nat -> chance (after K j) (fun past => negb (good past)) <= C * ratio ^ j) ->
  forall N, failure K good n N <= C * ratio ^ n / (1 - ratio).
Proof.
  intros ? ? bound; apply (failure_telescoped good n (fun j => C * ratio ^ j / (1 - ratio))).
  intros j late; split; [| eapply Rle_trans; [apply bound, late | right; simpl; field; lra]].
  repeat apply Rmult_le_pos; [| apply pow_le | left; apply Rinv_0_lt_compat]; lra.
Qed.

Lemma in_the_end_by_rate good (rate : nat -> R) first : Un_cv rate 0 ->
  (forall n N, (first <= n)%nat -> failure K good n N <= rate n) -> surely_in_the_end K good.
Proof.
  intros vanishes bound eps positive; destruct (vanishes eps positive) as (n & small).
  exists (n + first)%nat; intro N. eapply Rle_lt_trans; [apply bound; lia |].
  specialize (small (n + first)%nat ltac:(lia)); apply Rabs_def2 in small; lra.
Qed.

(** The Borel–Cantelli lemma, for geometric chances. *)
Theorem in_the_end_geometric good C ratio first : 0 <= ratio < 1 -> 0 <= C ->
  (forall j, (first <= j)%nat ->
    chance (after K j) (fun past => negb (good past)) <= C * ratio ^ j) ->
  surely_in_the_end K good.
Proof.
  intros ? ? bound; apply (in_the_end_by_rate _ (fun n => C / (1 - ratio) * ratio ^ n) first).
  - apply tends_scale, powers_vanish; assumption.
  - intros n N ?; eapply Rle_trans; [apply (failure_geometric good n C ratio); auto | lra].
    intros; apply bound; lia.
Qed.

(** ** Reasoning path by path. P is what is known of every draw. *)

Lemma failure_follows P good good' n m N : (forall past, surely (K past) P) ->
  (forall past, Forall P past -> (m <= length past)%nat -> since n good past = true ->
     good' past = true) ->
  failure K good' m N <= failure K good n N.
Proof.
  intros sure follows; apply (chance_le (after K N) _ _ _ (surely_after K P N sure)).
  intros past [_ possible]; destruct (since n good past) eqn:held; [| auto].
  rewrite (proj2 (since_spec m good' past)); [auto |]. intros later earlier -> late.
  apply follows; [apply Forall_app in possible; tauto | exact late | eapply since_earlier, held].
Qed.

Theorem in_the_end_follows P good good' : (forall past, surely (K past) P) ->
  surely_in_the_end K good ->
  (forall n, exists m, forall past,
     Forall P past -> (m <= length past)%nat -> since n good past = true -> good' past = true) ->
  surely_in_the_end K good'.
Proof.
  intros sure holds follows eps positive; destruct (holds eps positive) as (n & small).
  destruct (follows n) as (m & implied); exists m; intro N.
  eapply Rle_lt_trans; [apply (failure_follows P good good' n m N sure implied) | apply small].
Qed.

Lemma surely_anything past : surely (K past) (fun _ => True).
Proof. apply surely_true, laws. Qed.

Lemma in_the_end_weaken first good good' : surely_in_the_end K good ->
  (forall past, (first <= length past)%nat -> good past = true -> good' past = true) ->
  surely_in_the_end K good'.
Proof.
  intros holds implies; apply (in_the_end_follows _ good _ surely_anything holds).
  intro n; exists (n + first)%nat; intros past _ ? held; apply implies, (since_now n); auto; lia.
Qed.

Lemma failure_later good n m N : (n <= m)%nat -> failure K good m N <= failure K good n N.
Proof.
  intro; apply (failure_follows _ _ _ _ _ _ surely_anything); intros; apply (since_now n); auto;
    lia.
Qed.

Lemma failure_and good good' n N :
  failure K (fun past => good past && good' past) n N <= failure K good n N + failure K good' n N.
Proof.
  eapply Rle_trans; [| apply (chance_or (after K N))]. apply (chance_mono (after K N)); intro.
  rewrite since_and, negb_andb; auto.
Qed.

Lemma in_the_end_and good good' : surely_in_the_end K good -> surely_in_the_end K good' ->
  surely_in_the_end K (fun past => good past && good' past).
Proof.
  intros one other eps ?.
  destruct (one (eps / 2)) as (n & small), (other (eps / 2)) as (m & small'); try lra.
  exists (n + m)%nat; intro N; eapply Rle_lt_trans; [apply failure_and |].
  pose proof (failure_later good n (n + m) N ltac:(lia)); specialize (small N).
  pose proof (failure_later good' m (n + m) N ltac:(lia)); specialize (small' N).
  unfold failure in *; lra.
Qed.

Lemma in_the_end_always good : (forall past, good past = true) -> surely_in_the_end K good.
Proof.
  intro always; apply (in_the_end_geometric good 0 0 O); try lra. intros j _.
  rewrite Rmult_0_l, <- (E_const (after K j) 0); apply (E_le (after K j)); intro.
  rewrite always; simpl; lra.
Qed.

Lemma in_the_end_forallb {B} (l : list B) (good : B -> list A -> bool) :
  (forall b, In b l -> surely_in_the_end K (good b)) ->
  surely_in_the_end K (fun past => forallb (fun b => good b past) l).
Proof.
  induction l; intro each; simpl; [apply in_the_end_always | apply in_the_end_and];
    auto with datatypes.
Qed.

(** ** From "almost surely" to chances and means *)

Theorem in_the_end_chance good : surely_in_the_end K good ->
  Un_cv (fun n => chance (after K n) (fun past => negb (good past))) 0.
Proof.
  intros holds eps positive; destruct (holds eps positive) as (n & small); exists n; intros N late.
  unfold R_dist; rewrite Rminus_0_r, Rabs_pos_eq by apply (chance_range (after K N)).
  eapply Rle_lt_trans; [apply failure_now, late | apply small].
Qed.

Lemma not_in_the_end : ~ surely_in_the_end K (fun _ => false).
Proof.
  intros never%in_the_end_chance; destruct (never 1 Rlt_0_1) as (n & small).
  specialize (small n (le_n n)); apply Rabs_def2 in small.
  unfold chance in small; rewrite (E_const (after K n)) in small; simpl in small; lra.
Qed.

Theorem bounded_convergence X B l :
  (forall n, surely (after K n) (fun past => Rabs (X past) <= B)) ->
  tends_almost_surely K X l -> Un_cv (fun n => after K n X) l.
Proof.
  intros bounded tends eps ?. pose (near past := Rabs (X past - l) <=? eps / 2).
  pose proof (in_the_end_chance near (tends (eps / 2) ltac:(lra))) as rare.
  destruct (tends_scale (B + Rabs l) _ rare (eps / 2)) as (N & small); [lra |].
  exists N; intros n late%small; apply Rabs_def2 in late; unfold R_dist.
  rewrite <- (E_const (after K n) l), <- (E_sub (after K n)).
  eapply Rle_lt_trans; [apply (E_abs (after K n)) |].
  apply Rle_lt_trans with (after K n (fun past => eps / 2 + (B + Rabs l) * ind (negb (near past)))).
  - apply (E_le_surely _ _ _ _ (bounded n)); intros past ?; unfold near.
    pose proof (Rabs_triang (X past) (- l)) as triangle; rewrite Rabs_Ropp in triangle.
    destruct (Rleb_spec (Rabs (X past - l)) (eps / 2)); simpl; unfold Rminus in *; lra.
  - rewrite (E_add (after K n)), (E_const (after K n)), (E_scale (after K n)).
    unfold chance in late; lra.
Qed.

Corollary bounded_sure_limit X B l :
  (forall n, surely (after K n) (fun past => Rabs (X past) <= B)) ->
  tends_almost_surely K X l -> has_sure_limit K X /\ sure_limit K X = l.
Proof. intros; apply sure_limit_is; [eapply bounded_convergence |]; eassumption. Qed.
End InTheEnd.
