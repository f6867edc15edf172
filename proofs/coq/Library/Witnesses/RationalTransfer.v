(** What the copy of the definitions computes in fractions is what the definitions give in the reals. *)
Require Export RRLA.Definitions.Algorithm RRLA.Definitions.Tables RRLA.Library.Analysis.Sums.
Require RRLA.Rational.Algorithm RRLA.Rational.Tables.
From Coq Require Import QArith Qreals FunctionalExtensionality.
From Coq Require Qabs.
Local Open Scope R_scope.

Module QN := RRLA.Rational.Numbers.
Module QP := RRLA.Rational.Probability.
Module QS := RRLA.Rational.Setting.
Module QA := RRLA.Rational.Algorithm.

(** The real number b is the fraction a. *)
Definition mirrors (b : R) (a : Q) : Prop := b = Q2R a.
Definition mirrors_law {A} (E : Law A) (E' : QP.Law A) : Prop :=
  forall f f', (forall a, mirrors (f a) (f' a)) -> mirrors (E f) (E' f').

(** ** Arithmetic *)

Lemma mirror_IZR n : mirrors (IZR n) (QN.IZR n).
Proof. unfold mirrors, Q2R; simpl; lra. Qed.
Lemma mirror_INR n : mirrors (INR n) (QN.INR n).
Proof. rewrite INR_IZR_INZ; apply mirror_IZR. Qed.
Lemma mirror_ind b : mirrors (ind b) (QP.ind b).
Proof. destruct b; apply mirror_IZR. Qed.

Section Operations.
Context {a b : R} {a' b' : Q} (first : mirrors a a') (second : mirrors b b').
Let reduced x : Q2R (Qred x) = Q2R x := Qeq_eqR _ _ (Qred_correct x).

Lemma mirror_add : mirrors (a + b) (QN.add a' b').
Proof. unfold mirrors, QN.add; rewrite reduced, Q2R_plus, first, second; reflexivity. Qed.
Lemma mirror_subtract : mirrors (a - b) (QN.subtract a' b').
Proof. unfold mirrors, QN.subtract; rewrite reduced, Q2R_minus, first, second; reflexivity. Qed.
Lemma mirror_multiply : mirrors (a * b) (QN.multiply a' b').
Proof. unfold mirrors, QN.multiply; rewrite reduced, Q2R_mult, first, second; reflexivity. Qed.
Lemma mirror_divide : mirrors (a / b) (QN.divide a' b').
Proof.
  unfold mirrors, QN.divide; rewrite reduced, first, second.
  destruct (Qeq_dec b' 0) as [zero |]; [| symmetry; apply Q2R_div; assumption].
  rewrite (Qeq_eqR (a' / b') 0), (Qeq_eqR _ _ zero), RMicromega.Q2R_0 by (rewrite zero; apply Qmult_0_r).
  unfold Rdiv; rewrite Rinv_0; lra.
Qed.
Lemma mirror_negate : mirrors (- a) (QN.negate a').
Proof. unfold mirrors, QN.negate; rewrite Q2R_opp, first; reflexivity. Qed.
Lemma mirror_test : Rleb a b = QN.Rleb a' b'.
Proof.
  apply eq_true_iff_eq; unfold QN.Rleb; rewrite Rleb_true, Qle_bool_iff, first, second.
  split; [apply Rle_Qle | apply Qle_Rle].
Qed.
Lemma mirror_max : mirrors (Rmax a b) (QN.Rmax a' b').
Proof. unfold QN.Rmax; rewrite <- mirror_test; unfold Rmax, Rleb; destruct Rle_dec; assumption. Qed.
Lemma mirror_min : mirrors (Rmin a b) (QN.Rmin a' b').
Proof. unfold QN.Rmin; rewrite <- mirror_test; unfold Rmin, Rleb; destruct Rle_dec; assumption. Qed.
Lemma mirror_abs : mirrors (Rabs a) (QN.Rabs a').
Proof.
  unfold mirrors, QN.Rabs; rewrite first.
  apply Qabs.Qabs_case; intros sign%Qle_Rle; rewrite RMicromega.Q2R_0 in sign;
    [apply Rabs_pos_eq | rewrite Q2R_opp; apply Rabs_left1]; assumption.
Qed.
End Operations.

Lemma mirror_power {a a'} n : mirrors a a' -> mirrors (a ^ n) (QN.power a' n).
Proof. intro; induction n; [apply mirror_IZR | apply mirror_multiply; assumption]. Qed.

(** ** Sums and laws *)

Section Lists.
Context {A : Type} (l : list A).
Lemma mirror_sum : mirrors_law (sum l) (QP.sum l).
Proof. intros f f' ?; induction l; [apply mirror_IZR | apply mirror_add; auto]. Qed.
Lemma mirror_maximum : mirrors_law (maximum l) (QP.maximum l).
Proof.
  intros f f' ?; induction l as [| a [| b rest] IH]; [apply mirror_IZR | simpl | apply mirror_max]; auto.
Qed.
Lemma mirror_minimum : mirrors_law (minimum l) (QP.minimum l).
Proof. intros f f' ?; apply mirror_negate, mirror_maximum; intro; apply mirror_negate; auto. Qed.
Lemma mirror_uniform : mirrors_law (uniform l) (QP.uniform l).
Proof. intros f f' ?; apply mirror_divide; [apply mirror_sum; assumption | apply mirror_INR]. Qed.
Lemma mirror_maximisers f f' :
  (forall a, mirrors (f a) (f' a)) -> maximisers f l = QP.maximisers f' l.
Proof. intro; apply filter_ext; intro; apply mirror_test; [apply mirror_maximum |]; auto. Qed.
End Lists.

Lemma mirror_iid {A} (E : Law A) E' n : mirrors_law E E' -> mirrors_law (iid E n) (QP.iid E' n).
Proof.
  intro each; induction n as [| n IH]; intros f f' values; [apply values |].
  apply IH; intro; apply each; auto.
Qed.

(** ** Problems *)

Definition lift (p : QS.problem) : problem := {|
  input_count := QS.input_count p; label_count := QS.label_count p;
  expert_count := QS.expert_count p; T := QS.T p; V := QS.V p;
  expert := QS.expert p; class := QS.class p; keep := QS.keep p;
  rho x y := Q2R (QS.rho p x y);
  Reward x u y h := Q2R (QS.Reward p x u y h);
  c0 x h := Q2R (QS.c0 p x h) |}.

Lemma tabulated_lifts T V keep counts experts class rewards credits denominator :
  tabulated T V keep counts experts class rewards credits denominator
  = lift (RRLA.Rational.Tables.tabulated T V keep counts experts class rewards credits denominator).
Proof.
  unfold tabulated, lift; f_equal; repeat (apply functional_extensionality; intro);
    apply mirror_divide; apply mirror_IZR.
Qed.

Section Problem.
Variable p : QS.problem.
Local Notation P := (lift p).

Lemma mirror_rho x y : mirrors (rho P x y) (QS.rho p x y).
Proof. reflexivity. Qed.
Lemma mirror_Reward x u y h : mirrors (Reward P x u y h) (QS.Reward p x u y h).
Proof. reflexivity. Qed.
Lemma mirror_c0 x h : mirrors (c0 P x h) (QS.c0 p x h).
Proof. reflexivity. Qed.
Lemma mirror_pi x : mirrors (pi P x) (QS.pi p x).
Proof. apply mirror_sum, mirror_rho. Qed.
Lemma mirror_p_given y x : mirrors (p_given P y x) (QS.p_given p y x).
Proof. apply mirror_divide; [apply mirror_rho | apply mirror_pi]. Qed.
Lemma mirror_point : mirrors_law (point P) (QS.point p).
Proof. intros f f' ?; do 2 (apply mirror_sum; intro); apply mirror_multiply; auto using mirror_rho. Qed.
Lemma mirror_given x : mirrors_law (given P x) (QS.given p x).
Proof. intros f f' ?; apply mirror_sum; intro; apply mirror_multiply; auto using mirror_p_given. Qed.
Lemma mirror_mean_reward h f x : mirrors (mean_reward P h f x) (QS.mean_reward p h f x).
Proof. apply mirror_given; intro; apply mirror_Reward. Qed.
Lemma mirror_R_max : mirrors (R_max P) (QS.R_max p).
Proof. do 4 (apply mirror_maximum; intro); apply mirror_abs, mirror_Reward. Qed.
Lemma mirror_score f w : mirrors (score P f w) (QS.score p f w).
Proof. destruct w; apply mirror_Reward. Qed.
Lemma mirror_Gamma f : mirrors (Gamma P f) (QS.Gamma p f).
Proof. apply mirror_point, mirror_score. Qed.
Lemma lift_best : best P = QS.best p.
Proof. unfold best; rewrite (mirror_maximisers _ _ _ mirror_Gamma); reflexivity. Qed.
Lemma mirror_r_h h x : mirrors (r_h P h x) (QS.r_h p h x).
Proof. unfold r_h; rewrite lift_best; apply mirror_mean_reward. Qed.
Lemma mirror_eta : mirrors (eta P) (QS.eta p).
Proof. apply mirror_minimum; intro; apply mirror_abs, mirror_r_h. Qed.
Lemma lift_h_of x : h_of P x = QS.h_of p x.
Proof.
  unfold h_of, leader; rewrite (mirror_maximisers _ _ _ (fun h => mirror_r_h h x)); reflexivity.
Qed.
Lemma mirror_r x : mirrors (r P x) (QS.r p x).
Proof. unfold r; rewrite lift_h_of; apply mirror_r_h. Qed.
Lemma mirror_is_right h x : mirrors (is_right P h x) (QS.is_right p h x).
Proof. unfold is_right; rewrite lift_h_of; apply mirror_ind. Qed.

Lemma lift_maximisers s :
  maximisers (Gamma_T P s) (class P) = QP.maximisers (QS.Gamma_T p s) (QS.class p).
Proof.
  apply mirror_maximisers; intro.
  apply mirror_divide; [apply mirror_sum, mirror_score | apply mirror_INR].
Qed.
Lemma mirror_tie_chance t :
  mirrors (chance (iid (point P) t) (has_tie P)) (QP.chance (QP.iid (QS.point p) t) (QS.has_tie p)).
Proof.
  apply (mirror_iid _ _ _ mirror_point); intro s; unfold has_tie.
  rewrite lift_maximisers; apply mirror_ind.
Qed.
Lemma mirror_fitted : mirrors_law (fitted P) (QS.fitted p).
Proof.
  intros f f' values; apply (mirror_iid _ _ _ mirror_point); intro s; unfold fit_to.
  rewrite lift_maximisers; apply mirror_uniform, values.
Qed.
Lemma mirror_q f : mirrors (q P f) (QS.q p f).
Proof. apply mirror_fitted; intro; apply mirror_ind. Qed.
Lemma mirror_p_miss : mirrors (p_miss P) (QS.p_miss p).
Proof. unfold p_miss; rewrite lift_best; apply mirror_fitted; intro; apply mirror_ind. Qed.
Lemma mirror_gamma x : mirrors (gamma P x) (QS.gamma p x).
Proof. apply mirror_fitted; intro; apply mirror_mean_reward. Qed.
Lemma mirror_lam_h h x : mirrors (lam_h P h x) (QS.lam_h p h x).
Proof. destruct h; [apply mirror_gamma | apply mirror_r_h]. Qed.
Lemma mirror_fit_covariance x z : mirrors (fit_covariance P x z) (QS.fit_covariance p x z).
Proof.
  apply mirror_subtract; [| apply mirror_multiply; apply mirror_gamma].
  apply mirror_fitted; intro; apply mirror_multiply; apply mirror_mean_reward.
Qed.
Lemma mirror_a_tight : mirrors (a_tight P) (QS.a_tight p).
Proof.
  unfold a_tight; rewrite lift_best; apply mirror_fitted; intro; apply mirror_sum; intro.
  apply mirror_multiply; [apply mirror_pi | apply mirror_power, mirror_subtract; apply mirror_mean_reward].
Qed.
Lemma mirror_a_proof : mirrors (a_proof P) (QS.a_proof p).
Proof.
  apply mirror_multiply; [| apply mirror_p_miss].
  apply mirror_power, mirror_multiply; [apply mirror_IZR | apply mirror_R_max].
Qed.
End Problem.
