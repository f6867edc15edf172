(** A family of problems in which one more training point makes a miss about n times as likely.

    There is one input. The label is b, with chance α, or else a uniform number below N. Each list
    S of n numbers whose sum is a multiple of m is a further label, which never occurs. The model
    may answer b or any S. With M = 2n + 2, a right answer earns M; a wrong b earns −3; and a wrong
    S earns −1 at its own members and −M elsewhere. The one expert answers b, for ±1. So that
    training meets no ties, each list also pays a toll of its own, below 1/(n + 1), each time. *)
Require Export RRLA.Library.Training.WellDefined RRLA.Library.Witnesses.Residues.
From Coq Require Import Permutation FinFun.

Fixpoint lists_below (N n : nat) : list (list nat) :=
  match n with
  | O => [[]]
  | S k => flat_map (fun y => map (cons y) (lists_below N k)) (seq 0 N)
  end.

Lemma in_lists_below N n :
  forall l, In l (lists_below N n) <-> length l = n /\ Forall (fun y => y < N)%nat l.
Proof.
  induction n as [| n IH]; intro l; simpl.
  - split; [intros [<- | []]; auto | intros [->%length_zero_iff_nil _]; auto].
  - rewrite in_flat_map; split.
    + intros (y & small%in_seq & (rest & <- & [<- ?]%IH)%in_map_iff); simpl; intuition.
    + destruct l as [| y rest]; intros [[= size] [? ?]%Forall_cons_iff].
      exists y; split; [apply in_seq; lia | apply in_map, IH; auto].
Qed.

Section Family.
Variables (n m blocks : nat) (alpha : R) (rule : list predictor -> list predictor).
Hypothesis rule_keeps_some : forall tied, tied <> [] -> rule tied <> [] /\ incl (rule tied) tied.
Hypothesis n_pos : (1 <= n)%nat.
Hypothesis m_pos : (1 <= m)%nat.
Hypothesis blocks_pos : (1 <= blocks)%nat.
Hypothesis alpha_range : 0 <= alpha <= 1.

(** The labels are the numbers below N, then b, then the lists. *)
Notation N := (blocks * m)%nat.
Notation b := N (only parsing).
Notation M := (2 * INR n + 2).
Notation number := (number m blocks).
Let number_is_law : is_law number := law_number m blocks m_pos blocks_pos.
Local Existing Instance number_is_law.

Let lists := filter (fun l => multiple m (list_sum l)) (lists_below N n).
Let members u := if (u <=? b)%nat then [] else nth (u - S b) lists [].
Let is_list u := (b < u < S b + length lists)%nat.
Let earns u y :=
  if (u =? y)%nat then M else if (u =? b)%nat then -3 else if among (members u) y then -1 else - M.
Let toll u := INR (u - b) / (INR (S n) * INR (S (length lists))).

Definition member (t : nat) : problem := {|
  input_count := 1; label_count := N + S (length lists); expert_count := 1; T := t; V := 1;
  rho := fun _ y => if (y <? N)%nat then (1 - alpha) / INR N else if (y =? b)%nat then alpha else 0;
  expert := fun _ _ => b;
  class := map (fun u => [u]) (seq b (S (length lists)));
  Reward := fun _ u y h =>
    match h with O => earns u y - toll u | _ => if (u =? y)%nat then 1 else -1 end;
  c0 := fun _ _ => 0; keep := rule |}.

Lemma members_spec u : is_list u -> length (members u) = n
  /\ Forall (fun y => y < N)%nat (members u) /\ multiple m (list_sum (members u)) = true.
Proof.
  unfold is_list, members; intro; rewrite leb_correct_conv by lia.
  assert (listed : In (nth (u - S b) lists []) lists) by (apply nth_In; lia).
  apply filter_In in listed; rewrite in_lists_below in listed; tauto.
Qed.

Lemma in_class t f : In f (class (member t)) <-> f = [b] \/ exists u, f = [u] /\ is_list u.
Proof.
  cbn [class member]; rewrite in_map_iff; unfold is_list; split.
  - intros (u & <- & ?%in_seq); destruct (Nat.eq_dec u b) as [-> |]; [auto | right; exists u].
    split; [reflexivity | lia].
  - intros [-> | (u & -> & ?)]; eexists; rewrite in_seq; (split; [reflexivity | lia]).
Qed.

Lemma no_toll : toll b = 0.
Proof. unfold toll; rewrite Nat.sub_diag; apply Rmult_0_l. Qed.

Lemma toll_scaled u : toll u * INR (S n) * INR (S (length lists)) = INR (u - b).
Proof. unfold toll; field; split; apply not_0_INR; discriminate. Qed.

(** On up to n + 1 points, the tolls come to less than 1. *)
Lemma toll_small u k : (u < N + S (length lists))%nat -> (k <= S n)%nat ->
  0 <= toll u /\ INR k * toll u < 1.
Proof.
  intros ? ?%le_INR; pose proof (toll_scaled u) as scaled; pose proof (pos_INR (u - b)).
  assert (INR (u - b) < INR (S (length lists))) by (apply lt_INR; lia).
  pose proof (INR_pos (S n) ltac:(lia)).
  assert (0 <= toll u * INR (S n) < 1) by (split; nra).
  clear scaled; assert (0 <= toll u) by nra; split; nra.
Qed.

Lemma toll_of_label t u : In u (labels (member t)) -> 0 <= toll u < 1.
Proof.
  intros [_ label]%in_seq; destruct (toll_small u 1 label) as [? small]; [lia | simpl in small; lra].
Qed.

Lemma toll_of_list u : is_list u -> 0 <= toll u /\ INR (S n) * toll u < 1.
Proof. intros []; apply toll_small; lia. Qed.

(** ** The law of a label *)

Let label : Law nat := fun F => (1 - alpha) * number F + alpha * F b.

Local Instance law_label : is_law label.
Proof.
  split; unfold label; intros;
    rewrite ?(E_const number), ?(E_add number), ?(E_scale number); try lra.
  apply Rplus_le_compat; apply Rmult_le_compat_l; try lra; auto using (E_le number).
Qed.

Lemma surely_number : surely number (fun y => y < N)%nat.
Proof. apply (surely_weaken _ _ _ (surely_uniform _)); intros y ?%in_seq; lia. Qed.
Lemma surely_label : surely label (fun y => y <= b)%nat.
Proof.
  intros F G equal; unfold label; rewrite (surely_number F G), equal; auto using Nat.lt_le_incl.
Qed.

Lemma weighted_labels t x F : sum (labels (member t)) (fun y => rho (member t) x y * F y) = label F.
Proof.
  unfold labels; cbn [member label_count rho]; rewrite seq_app, sum_app; cbn [seq sum Nat.add].
  rewrite Nat.ltb_irrefl, Nat.eqb_refl, (sum_zero (seq (S _) _)).
  - rewrite (sum_ext _ _ (fun y => (1 - alpha) / INR N * F y)), sum_scale.
    + unfold label, Residues.number, uniform; rewrite seq_length; lra.
    + intros y ?%in_seq; rewrite (proj2 (Nat.ltb_lt y N)) by lia; reflexivity.
  - intros y ?%in_seq; rewrite (proj2 (Nat.ltb_ge y N)), (proj2 (Nat.eqb_neq y b)) by lia; lra.
Qed.

Lemma pi_one t x : pi (member t) x = 1.
Proof. rewrite <- (E_const label 1), <- (weighted_labels t x); apply sum_ext; intros; lra. Qed.
Lemma given_is_label t x F : given (member t) x F = label F.
Proof.
  rewrite <- (weighted_labels t x); apply sum_ext; intros; unfold p_given; rewrite pi_one; lra.
Qed.
Lemma point_is_label t F : point (member t) F = label (fun y => F (O, y)).
Proof. rewrite <- (weighted_labels t O); apply Rplus_0_r. Qed.

Lemma sample_is_labels t k :
  forall F, iid (point (member t)) k F = iid label k (fun l => F (map (pair O) l)).
Proof.
  induction k as [| k IH]; intro F; [reflexivity |]. rewrite !iid_S, IH.
  apply (E_ext (iid _ _)); intro; apply point_is_label.
Qed.

(** Given that a sample holds no b, its labels are uniform numbers. *)
Lemma without_b k : forall F,
  iid label k (fun l => ind (negb (among l b)) * F l) = (1 - alpha) ^ k * iid number k F.
Proof.
  induction k as [| k IH]; intro F; [reflexivity |].
  rewrite !iid_S, <- tech_pow_Rmult, Rmult_assoc, <- IH; apply (E_scaled (iid _ _)); intro l.
  unfold label; rewrite <- (E_scale number (ind _)).
  rewrite (surely_number _ (fun y => ind (negb (among l b)) * F (y :: l))).
  - simpl; rewrite Nat.eqb_refl; simpl; lra.
  - intros y ?; simpl; rewrite (proj2 (Nat.eqb_neq b y)) by lia; reflexivity.
Qed.

(** ** The paper's hypotheses *)

Let M_large : 4 <= M.
Proof. apply le_INR in n_pos; simpl in n_pos; lra. Qed.

Theorem member_valid t : (1 <= t)%nat -> valid (member t).
Proof.
  intro; split; auto.
  - intros x y _ _; cbn [rho member]; destruct (y <? N)%nat; [| destruct (y =? b)%nat; lra].
    apply Rmult_le_pos; [lra | left; apply Rinv_0_lt_compat, INR_pos; nia].
  - cbn [inputs input_count member seq sum]; rewrite pi_one; lra.
  - intros; rewrite pi_one; lra.
  - discriminate.
  - apply Injective_map_NoDup; [intros u v [=]; assumption | apply seq_NoDup].
  - intros f (u & <- & ?%in_seq)%in_map_iff; split; [reflexivity |].
    intros y [<- | []]; apply in_seq; simpl; lia.
  - intros; apply in_seq; simpl; lia.
Qed.

Theorem member_reward_signs t : reward_signs (member t).
Proof.
  intros x u y [| h] _ ?%toll_of_label _ _; simpl; unfold earns; destruct (u =? y)%nat; try lra.
  destruct (u =? b)%nat; [| destruct among]; lra.
Qed.

Lemma member_R_max t : R_max (member t) <= M + 1.
Proof.
  assert (below : forall A (l : list A) f, (forall e, In e l -> f e <= M + 1) ->
    maximum l f <= M + 1).
  { intros A [| e l] f small; [simpl; lra |].
    destruct (maximum_attained (e :: l) f) as (c & ? & ->); [discriminate | auto]. }
  apply below; intros x _; apply below; intros u ?%toll_of_label; apply below; intros y _.
  apply below; intros [| h] _; apply abs_le; simpl; unfold earns; destruct (u =? y)%nat; try lra.
  destruct (u =? b)%nat; [| destruct among]; lra.
Qed.

Lemma mean_of_right_or_wrong right wrong :
  label (fun y => if (b =? y)%nat then right else wrong) = alpha * right + (1 - alpha) * wrong.
Proof.
  unfold label; rewrite Nat.eqb_refl, (surely_number _ (fun _ => wrong)), (E_const number); [lra |].
  intros y ?; rewrite (proj2 (Nat.eqb_neq b y)) by lia; reflexivity.
Qed.

Definition mean_of_b := alpha * M - 3 * (1 - alpha).
Definition mean_of_list := - M + M * (INR n / INR N).  (* an upper bound *)

Lemma b_earns : label (earns b) = mean_of_b.
Proof. unfold earns, mean_of_b; rewrite Nat.eqb_refl, mean_of_right_or_wrong; lra. Qed.

Lemma list_earns_at u y : is_list u -> (y <= b)%nat ->
  earns u y = if among (members u) y then -1 else - M.
Proof. intros [] ?; unfold earns; rewrite !(proj2 (Nat.eqb_neq u _)) by lia; reflexivity. Qed.

Lemma b_in_no_list u : is_list u -> among (members u) b = false.
Proof.
  intros (_ & small & _)%members_spec; rewrite Forall_forall in small.
  destruct (among_spec (members u) b) as [?%small |]; [lia | reflexivity].
Qed.

Lemma list_earns u : is_list u -> label (earns u) <= mean_of_list.
Proof.
  intro listed; pose proof (chance_among m blocks m_pos blocks_pos (members u)) as rare.
  rewrite (proj1 (members_spec u listed)) in rare.
  apply Rle_trans with (label (fun y => - M + M * ind (among (members u) y))).
  - apply (E_le_surely label _ _ _ surely_label); intros; rewrite list_earns_at by assumption.
    destruct among; simpl; lra.
  - rewrite (E_add label), (E_const label), (E_scale label).
    apply Rplus_le_compat_l, Rmult_le_compat_l; [lra |].
    pose proof (chance_range number (among (members u))).
    unfold label, chance in *; rewrite b_in_no_list by assumption; simpl; nra.
Qed.

Hypothesis b_is_better : mean_of_list < mean_of_b.

Lemma less_toll u : label (fun y => earns u y - toll u) = label (earns u) - toll u.
Proof. unfold Rminus; rewrite (E_add label), (E_const label); reflexivity. Qed.
Lemma Gamma_of_answer t u : Gamma (member t) [u] = label (earns u) - toll u.
Proof. rewrite <- less_toll; apply point_is_label. Qed.
Lemma mean_of_answer t u : r_f (member t) [u] 0 = label (earns u) - toll u.
Proof. rewrite <- less_toll; apply given_is_label. Qed.

Lemma b_beats_others t f :
  In f (class (member t)) -> f <> [b] -> Gamma (member t) f < Gamma (member t) [b].
Proof.
  intros [-> | (u & -> & listed)]%in_class ?; [tauto |].
  pose proof (list_earns u listed); destruct (toll_of_list u listed).
  rewrite !Gamma_of_answer, b_earns, no_toll; lra.
Qed.

Lemma member_best t : best (member t) = [b].
Proof.
  destruct (@best_spec (member 1) (member_valid 1 (le_n 1))) as [inside top].
  change (best (member t)) with (best (member 1)).
  destruct (same_spec (best (member 1)) [b]) as [| other]; [assumption |].
  specialize (top [b] (or_introl eq_refl)); pose proof (b_beats_others 1 _ inside other); lra.
Qed.

Theorem member_unique_best t : unique_best (member t).
Proof. unfold unique_best; rewrite member_best; apply b_beats_others. Qed.

Theorem member_r0 t : r0 (member t) 0 = mean_of_b.
Proof.
  change (r_f (member t) (best (member t)) 0 = mean_of_b).
  rewrite member_best, mean_of_answer, b_earns, no_toll; lra.
Qed.

Theorem member_H1 t : 0 < mean_of_b -> alpha < 1 / 2 -> hypothesis_H1 (member t).
Proof.
  intros ? ? x [<- | []]; exists O; split; [apply model_advises | split].
  - rewrite <- (member_r0 t) in *; assumption.
  - intros g [<- | [<- | []]] ?; [tauto |]. unfold r_h, mean_reward; rewrite given_is_label.
    simpl; rewrite mean_of_right_or_wrong; lra.
Qed.

(** ** Training meets no ties *)

Lemma score_by_sums t u l : Gamma_T (member t) (map (pair O) l) [u]
  = (sum l (earns u) - INR (length l) * toll u) / INR (length l).
Proof. unfold Gamma_T; rewrite sum_map, map_length, <- sum_const, <- sum_sub; reflexivity. Qed.

Lemma earns_whole u l : exists z, sum l (earns u) = IZR z.
Proof.
  assert (M = IZR (2 * Z.of_nat n + 2)) by (rewrite plus_IZR, mult_IZR, <- INR_IZR_INZ; lra).
  induction l as [| y l [z IH]]; [exists 0%Z; reflexivity |].
  assert (exists e, earns u y = IZR e) as [e ?].
  { unfold earns; destruct (u =? y)%nat; [| destruct (u =? b)%nat; [| destruct among]]; eauto.
    exists (- (2 * Z.of_nat n + 2))%Z; rewrite opp_IZR; lra. }
  exists (e + z)%Z; rewrite plus_IZR; cbn [sum]; lra.
Qed.

(** Equal scores have equal whole parts, and so equal tolls. *)
Lemma scores_differ t l f g : (1 <= length l <= S n)%nat ->
  In f (class (member t)) -> In g (class (member t)) ->
  Gamma_T (member t) (map (pair O) l) f = Gamma_T (member t) (map (pair O) l) g -> f = g.
Proof.
  intros [some%INR_pos few] (u & <- & ?%in_seq)%in_map_iff (v & <- & ?%in_seq)%in_map_iff.
  rewrite !score_by_sums; intros equal%Rmult_eq_reg_r; [| apply Rinv_neq_0_compat; lra].
  destruct (earns_whole u l) as [i first], (earns_whole v l) as [j second].
  destruct (toll_small u _ ltac:(lia) few), (toll_small v _ ltac:(lia) few).
  assert (i - j = 0)%Z as whole%(f_equal IZR) by (apply one_IZR_lt1; rewrite minus_IZR; nra).
  rewrite minus_IZR in whole.
  assert (tolls : toll u = toll v) by (apply (Rmult_eq_reg_l (INR (length l))); lra).
  enough (u - b = v - b)%nat by (f_equal; lia).
  apply INR_eq; rewrite <- !toll_scaled, tolls; reflexivity.
Qed.

Theorem member_no_ties : no_ties (member (S n)).
Proof.
  intros t size; unfold chance; rewrite sample_is_labels.
  rewrite (surely_length (fun _ => label) t _ (fun _ => 0) : _ -> iid label t _ = _).
  { apply (E_const (iid label t)). }
  intros l <-; unfold has_tie; set (scores := Gamma_T _ _).
  assert (distinct : NoDup (maximisers scores (class (member (S n)))))
    by (apply NoDup_filter, member_valid; lia).
  pose proof (fun f => proj1 (in_maximisers scores (class (member (S n))) f)) as top.
  destruct maximisers as [| f [| g rest]]; [reflexivity .. | exfalso].
  destruct (top f) as [? first], (top g) as [? second]; auto with datatypes.
  apply NoDup_cons_iff in distinct as [[] _]; left.
  apply (scores_differ (S n) l); auto; apply Rle_antisym; [apply first | apply second]; assumption.
Qed.

(** ** When training misses

    Over b, and before its toll, a list S gains 2 at each of its members, and loses at least
    2n − 1 elsewhere. *)

Let lead u y := earns u y - earns b y.

Lemma lead_at_number u y : is_list u -> (y < N)%nat ->
  lead u y = if among (members u) y then 2 else 1 - 2 * INR n.
Proof.
  intros; unfold lead; rewrite list_earns_at by auto with arith; unfold earns.
  rewrite (proj2 (Nat.eqb_neq b y)), Nat.eqb_refl by lia; destruct among; lra.
Qed.

Lemma lead_at_most u y : is_list u -> (y <= b)%nat ->
  lead u y <= if among (members u) y then 2 else 1 - 2 * INR n.
Proof.
  intros ? [? | ->]%Nat.lt_eq_cases; [right; apply lead_at_number; assumption |].
  unfold lead; rewrite list_earns_at, b_in_no_list by auto; unfold earns; rewrite Nat.eqb_refl; lra.
Qed.

Lemma leads_by_sums t u l :
  Gamma_T (member t) (map (pair O) l) [u] - Gamma_T (member t) (map (pair O) l) [b]
  = (sum l (lead u) - INR (length l) * toll u) / INR (length l).
Proof.
  rewrite !score_by_sums, no_toll, (sum_sub l (earns u) (earns b) : sum l (lead u) = _); lra.
Qed.

(** On n points, a list keeps up with b only if it holds them all. *)
Lemma keeps_up_only_inside u l : is_list u -> length l = n -> Forall (fun y => y <= b)%nat l ->
  0 <= sum l (lead u) -> incl l (members u).
Proof.
  intros listed size possible ahead y inside; rewrite Forall_forall in possible.
  destruct (among_spec (members u) y) as [| outside]; [assumption | exfalso].
  assert (2 - lead u y <= sum l (fun z => 2 - lead u z)) as shortfall.
  { apply (term_le_sum l (fun z => 2 - lead u z)); [intros z ?%possible | assumption].
    pose proof (lead_at_most u z listed ltac:(assumption)); destruct among; lra. }
  rewrite sum_sub, sum_const, size in shortfall.
  pose proof (lead_at_most u y listed (possible y inside)).
  destruct (among_spec (members u) y); [tauto | lra].
Qed.

(** On n + 1 numbers, a list that holds all but one is ahead of b. *)
Lemma some_list_is_ahead l : length l = S n -> Forall (fun y => y < N)%nat l ->
  all_but_one m 0 l = true -> exists u, is_list u /\ 1 <= sum l (lead u).
Proof.
  intros size small (front & y & back & -> & total)%all_but_one_splits.
  apply Forall_app in small as [? [? ?]%Forall_cons_iff].
  assert (kept : length (front ++ back) = n) by (rewrite app_length in *; simpl in size; lia).
  assert (small : Forall (fun y => y < N)%nat (front ++ back)) by (apply Forall_app; auto).
  destruct (In_nth lists (front ++ back) []) as (i & ? & found).
  { apply filter_In; rewrite in_lists_below; auto. }
  assert (listed : is_list (S b + i)) by (unfold is_list; lia).
  assert (its_members : members (S b + i) = front ++ back).
  { unfold members; rewrite leb_correct_conv, <- found by lia; f_equal; lia. }
  exists (S b + i)%nat; split; [assumption |].
  assert (gains : sum (front ++ back) (lead (S b + i)) = INR n * 2).
  { rewrite <- kept, <- sum_const; apply sum_ext; intros z ?; rewrite Forall_forall in small.
    rewrite lead_at_number, its_members by auto; destruct (among_spec (front ++ back) z); tauto. }
  rewrite sum_app in *; cbn [sum]; rewrite lead_at_number by assumption; destruct among; lra.
Qed.

Let misses t l := chance (fit_to (member t) (map (pair O) l)) (fun f => negb (same [b] f)).

Lemma p_miss_by_labels t : p_miss (member t) = iid label t (misses t).
Proof. unfold p_miss; rewrite member_best; apply sample_is_labels. Qed.

(** A miss on n points needs a repeat, or else a sample that is some list S in another order. *)
Theorem miss_is_rare_at_n :
  p_miss (member n) <= (1 - alpha) ^ n * (INR n * (INR n - 1) / 2 / INR N + / INR m).
Proof.
  pose proof (member_valid n n_pos) as ok; rewrite p_miss_by_labels.
  pose (suspect l := repeats l || multiple m (0 + list_sum l)).
  apply Rle_trans with (iid label n (fun l => ind (negb (among l b)) * ind (suspect l))).
  - apply (E_le_surely (iid _ _) _ _ _ (surely_after _ _ n (fun _ => surely_label))).
    intros l [size possible]; rewrite <- ind_andb.
    apply (E_between (fit_to _ _) _ _ 0 _ (surely_fit_to (member n) _)).
    intros f [[-> | (u & -> & listed)]%in_class top]; (split; [apply ind_range |]).
    { destruct (same_spec [b] [b]); [apply ind_range | tauto]. }
    assert (inside : incl l (members u)).
    { apply keeps_up_only_inside; auto. specialize (top [b] (or_introl eq_refl)).
      pose proof (leads_by_sums n u l) as difference; rewrite size in difference.
      pose proof (INR_pos n n_pos); destruct (toll_of_list u listed) as [? _].
      replace (sum _ _) with (((sum l (lead u) - INR n * toll u) / INR n + toll u) * INR n)
        by (field; lra).
      apply Rmult_le_pos; lra. }
    destruct (among_spec l b) as [?%inside |].
    { pose proof (b_in_no_list u listed); destruct (among_spec (members u) b); easy. }
    unfold suspect; destruct (repeats l) eqn:distinct; [apply ind_range |].
    destruct (members_spec u listed) as (? & _ & total).
    rewrite (Permutation_list_sum (x := l) (y := members u)).
    + simpl; rewrite total; apply ind_range.
    + apply NoDup_Permutation_bis; auto using no_repeats; lia.
  - rewrite without_b; apply Rmult_le_compat_l; [apply pow_le; lra |].
    eapply Rle_trans; [apply (chance_orb_le (iid number n)) |].
    rewrite chance_sum_multiple by assumption; apply Rplus_le_compat_r, chance_repeats; assumption.
Qed.

(** On n + 1 points, any of the n + 1 ways to leave one out can bring a miss. *)
Theorem miss_is_common_after_n :
  (1 - alpha) ^ S n * (INR (S n) / INR m * (1 - INR n / 2 / INR m)) <= p_miss (member (S n)).
Proof.
  pose proof (member_valid (S n) ltac:(lia)) as ok; rewrite p_miss_by_labels.
  apply Rle_trans with (iid label (S n) (fun l => ind (negb (among l b)) * misses (S n) l)).
  - rewrite without_b; apply Rmult_le_compat_l; [apply pow_le; lra |].
    eapply Rle_trans; [apply (chance_all_but_one m blocks m_pos blocks_pos n n_pos O) |].
    apply (E_le_surely (iid _ _) _ _ _ (surely_after _ _ (S n) (fun _ => surely_number))).
    intros l [size small]; destruct all_but_one eqn:covered; [| apply chance_range; exact _].
    destruct (some_list_is_ahead l size small covered) as (u & listed & ahead).
    apply (E_between (fit_to _ _) _ _ _ 1 (surely_fit_to (member (S n)) _)); intros f [_ top].
    destruct (same_spec [b] f) as [<- |]; [exfalso | simpl; lra].
    specialize (top [u] ltac:(apply in_class; eauto)); pose proof (leads_by_sums (S n) u l).
    enough (0 < (sum l (lead u) - INR (length l) * toll u) / INR (length l)) by lra.
    destruct (toll_of_list u listed); rewrite size; apply Rdiv_lt_0_compat, INR_pos; [lra | lia].
  - apply (E_le (iid _ _)); intro l; assert (0 <= misses (S n) l) by (apply chance_range; exact _).
    destruct among; simpl; lra.
Qed.

(** Each miss costs nearly M. *)
Theorem member_gamma t : (1 <= t)%nat ->
  gamma (member t) 0 <= mean_of_b + (mean_of_list - mean_of_b) * p_miss (member t).
Proof.
  intros ok%member_valid; unfold p_miss, chance; rewrite member_best.
  rewrite <- (E_affine (fitted _) _ _ _ _ (fun _ => eq_refl)).
  apply (E_le_surely (fitted _) _ _ _ (surely_fitted (member t))).
  intros f [-> | (u & -> & listed)]%in_class; rewrite mean_of_answer.
  - rewrite b_earns, no_toll; destruct (same_spec [b] [b]); [simpl; lra | tauto].
  - pose proof (list_earns u listed); destruct (toll_of_list u listed), listed.
    destruct (same_spec [b] [u]) as [[=] |]; [lia | simpl; lra].
Qed.
End Family.
