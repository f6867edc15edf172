(** The rules of expectation; what holds surely; processes and independent draws. *)
Require Export RRLA.Library.Analysis.Sums.

Arguments E_const {A} E {_}.
Arguments E_add {A} E {_}.
Arguments E_scale {A} E {_}.
Arguments E_le {A} E {_}.

(** The law gives no weight to outcomes outside P. *)
Definition surely {A} (E : Law A) (P : A -> Prop) : Prop :=
  forall f g, (forall a, P a -> f a = g a) -> E f = E g.

Section Rules.
Context {A} (E : Law A) {law : is_law E}.

Lemma E_ext f g : (forall a, f a = g a) -> E f = E g.
Proof. intro equal; apply Rle_antisym; apply (E_le E); intro; rewrite equal; lra. Qed.
Lemma E_scaled F c f : (forall a, F a = c * f a) -> E F = c * E f.
Proof. intro equal; rewrite (E_ext _ _ equal); apply (E_scale E). Qed.
Lemma E_affine F b c f : (forall a, F a = b + c * f a) -> E F = b + c * E f.
Proof. intro equal; rewrite (E_ext _ _ equal), (E_add E), (E_const E), (E_scale E); reflexivity. Qed.
Lemma E_sub f g : E (fun a => f a - g a) = E f - E g.
Proof.
  rewrite (E_ext _ (fun a => f a + -1 * g a)), (E_add E), (E_scale E); intros; lra.
Qed.
Lemma E_sum {B} (l : list B) f : E (fun a => sum l (fun b => f b a)) = sum l (fun b => E (f b)).
Proof. induction l as [| b l IH]; simpl; [apply (E_const E) | rewrite (E_add E), IH; reflexivity]. Qed.
Lemma E_nonneg f : (forall a, 0 <= f a) -> 0 <= E f.
Proof. intro; rewrite <- (E_const E 0); apply (E_le E); assumption. Qed.

Lemma E_le_surely P f g : surely E P -> (forall a, P a -> f a <= g a) -> E f <= E g.
Proof.
  intros sure below. rewrite (sure f (fun a => Rmin (f a) (g a))).
  - apply (E_le E); intro; apply Rmin_r.
  - intros; symmetry; apply Rmin_left; auto.
Qed.
Lemma E_between P f low high :
  surely E P -> (forall a, P a -> low <= f a <= high) -> low <= E f <= high.
Proof.
  intros sure range. rewrite <- (E_const E low), <- (E_const E high).
  split; apply (E_le_surely P); auto; apply range.
Qed.
Lemma surely_true : surely E (fun _ => True).
Proof. intros f g equal; apply E_ext; auto. Qed.
Lemma surely_weaken (P Q : A -> Prop) : surely E P -> (forall a, P a -> Q a) -> surely E Q.
Proof. intros sure implies f g equal; apply sure; auto. Qed.

Lemma E_abs f : Rabs (E f) <= E (fun a => Rabs (f a)).
Proof.
  apply abs_le; split; [| apply (E_le E); intro; apply Rle_abs].
  enough (0 <= E (fun a => f a + Rabs (f a))) as total by (rewrite (E_add E) in total; lra).
  apply E_nonneg; intro a; unfold Rabs; destruct Rcase_abs; lra.
Qed.
Lemma chance_range event : 0 <= chance E event <= 1.
Proof. apply (E_between _ _ _ _ surely_true); intros; apply ind_range. Qed.
Lemma chance_negb event : chance E (fun a => negb (event a)) = 1 - chance E event.
Proof. unfold chance; rewrite (E_affine _ 1 (-1) (fun a => ind (event a))); intros; rewrite ?ind_negb; lra. Qed.

Lemma covariance_centred f g : covariance E f g = E (fun a => (f a - E f) * (g a - E g)).
Proof.
  rewrite (E_ext (fun a => (f a - E f) * _) (fun a => f a * g a - E g * f a - E f * g a + E f * E g))
    by (intro; ring).
  rewrite (E_add E), !E_sub, !(E_scale E), (E_const E); unfold covariance; ring.
Qed.
Lemma variance_nonneg f : 0 <= covariance E f f.
Proof. rewrite covariance_centred; apply E_nonneg; intro; apply Rle_0_sqr. Qed.
Lemma square_of_mean f : E f ^ 2 <= E (fun a => f a ^ 2).
Proof.
  pose proof (variance_nonneg f) as spread; unfold covariance in spread.
  rewrite (E_ext (fun a => f a ^ 2) (fun a => f a * f a)) by (intro; ring). lra.
Qed.
Theorem cauchy_schwarz f g :
  E (fun a => f a * g a) ^ 2 <= E (fun a => f a * f a) * E (fun a => g a * g a).
Proof.
  set (ff := E (fun a => f a * f a)); set (fg := E (fun a => f a * g a));
    set (gg := E (fun a => g a * g a)).
  assert (form : forall s t, 0 <= s * s * ff + 2 * s * t * fg + t * t * gg).
  { intros s t; unfold ff, fg, gg; rewrite <- !(E_scale E), <- !(E_add E).
    apply E_nonneg; intro a; pose proof (pow2_ge_0 (s * f a + t * g a)); lra. }
  pose proof (form 1 0); pose proof (form 0 1).
  destruct (Rlt_dec 0 ff); [pose proof (form fg (- ff)); nra |].
  destruct (Rlt_dec 0 gg); [pose proof (form gg (- fg)); nra |].
  pose proof (form 1 1); pose proof (form 1 (-1)); nra.
Qed.
End Rules.

(** ** Laws from laws *)

Lemma law_uniform {A} (l : list A) : l <> [] -> is_law (uniform l).
Proof.
  intro some; assert (0 < INR (length l)) by (apply INR_pos; destruct l; simpl; [tauto | lia]).
  split; unfold uniform; intros; rewrite ?sum_const, ?sum_add, ?sum_scale; try (field; lra).
  apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; assumption | apply sum_le; auto].
Qed.
Lemma surely_uniform {A} (l : list A) : surely (uniform l) (fun a => In a l).
Proof. intros f g equal; unfold uniform; f_equal; apply sum_ext, equal. Qed.

Lemma law_weights {A} (l : list A) (w : A -> R) :
  (forall a, In a l -> 0 <= w a) -> sum l w = 1 -> is_law (fun f => sum l (fun a => w a * f a)).
Proof.
  intros nonneg total; split; intros.
  - rewrite (sum_ext _ _ (fun a => c * w a)), sum_scale, total; intros; lra.
  - rewrite <- sum_add; apply sum_ext; intros; lra.
  - rewrite <- sum_scale; apply sum_ext; intros; lra.
  - apply sum_le; intros; apply Rmult_le_compat_l; auto.
Qed.

Lemma law_map {A B} (E : Law A) (g : A -> B) : is_law E -> is_law (fun F => E (fun a => F (g a))).
Proof.
  intro; split; intros; [apply (E_const E) | apply (E_add E) | apply (E_scale E) | apply (E_le E); auto].
Qed.

Lemma law_bind {A B} (E : Law A) (K : A -> Law B) :
  is_law E -> (forall a, is_law (K a)) -> is_law (fun F => E (fun a => K a F)).
Proof.
  intros first next; split; intros.
  - rewrite <- (E_const E c) at 1; apply (E_ext E); intro a; apply (E_const (K a)).
  - rewrite <- (E_add E); apply (E_ext E); intro a; apply (E_add (K a)).
  - apply (E_scaled E); intro a; apply (E_scale (K a)).
  - apply (E_le E); intro a; apply (E_le (K a)); assumption.
Qed.

(** ** Processes *)

Global Instance law_after {A} (K : Process A) {laws : forall past, is_law (K past)} n :
  is_law (after K n).
Proof.
  induction n; [split; simpl; auto |].
  apply (law_bind (after K n) (fun past F => K past (fun a => F (a :: past)))); auto.
  intro; apply law_map, laws.
Qed.
Global Instance law_iid {A} (E : Law A) {law : is_law E} n : is_law (iid E n).
Proof. apply law_after; auto. Qed.

(** What each draw surely preserves holds surely at every time. *)
Lemma surely_invariant {A} (K : Process A) (P : nat -> list A -> Prop) :
  P O [] -> (forall n past, P n past -> surely (K past) (fun a => P (S n) (a :: past))) ->
  forall n, surely (after K n) (P n).
Proof.
  intros start step; induction n as [| n IH]; intros f g equal; simpl; [auto |].
  apply IH; intros past so_far. apply (step n past so_far); auto.
Qed.
Lemma surely_after {A} (K : Process A) P n : (forall past, surely (K past) P) ->
  surely (after K n) (fun past => length past = n /\ Forall P past).
Proof.
  intro sure. apply (surely_invariant K (fun n past => length past = n /\ Forall P past)); auto.
  intros m past [<- all] f g equal. apply sure; auto.
Qed.
Lemma surely_length {A} (K : Process A) {laws : forall past, is_law (K past)} n :
  surely (after K n) (fun past => length past = n).
Proof.
  eapply surely_weaken; [apply surely_after; intro; apply surely_true, laws | intros ? []; assumption].
Qed.

Section Independent.
Context {A} (E : Law A) {law : is_law E}.

Lemma iid_S n F : iid E (S n) F = iid E n (fun s => E (fun a => F (a :: s))).
Proof. reflexivity. Qed.

Lemma iid_app n m F : iid E (n + m) F = iid E m (fun old => iid E n (fun new => F (new ++ old))).
Proof. revert F; induction n as [| n IH]; intro F; [reflexivity | apply IH]. Qed.

Lemma iid_sum n f : iid E n (fun s => sum s f) = INR n * E f.
Proof.
  induction n as [| n IH]; [cbn; lra |]. rewrite S_INR, iid_S; cbn [sum].
  rewrite (E_affine (iid E n) _ (E f) 1 (fun s => sum s f)), IH; [lra |].
  intro; rewrite (E_add E), (E_const E); lra.
Qed.

Lemma iid_sum_product n f g : iid E n (fun s => sum s f * sum s g)
  = INR n * E (fun a => f a * g a) + INR n * (INR n - 1) * (E f * E g).
Proof.
  induction n as [| n IH]; [cbn; lra |]. rewrite S_INR, iid_S; cbn [sum].
  rewrite (E_ext (iid E n) _
    (fun s => E (fun a => f a * g a) + E f * sum s g + E g * sum s f + sum s f * sum s g)).
  - rewrite !(E_add (iid E n)), (E_const (iid E n)), !(E_scale (iid E n)), !iid_sum, IH; ring.
  - intro s. rewrite (E_ext E _ (fun a => f a * g a + sum s g * f a + sum s f * g a + sum s f * sum s g))
      by (intro; ring).
    rewrite !(E_add E), (E_const E), !(E_scale E); ring.
Qed.
End Independent.
