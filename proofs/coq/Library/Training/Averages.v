(** Averages over a sample, and means over the fit and over the inputs. *)
Require Export RRLA.Library.Training.WellDefined.

Section Samples.
Context {A} (E : Law A) {law : is_law E}.

(** On n draws, an average is the sum over n. *)
Lemma iid_average_by_size n g (F : R -> R) :
  iid E n (fun s => F (sum s g / INR (length s))) = iid E n (fun s => F (sum s g / INR n)).
Proof. apply (surely_length (fun _ => E) n); intros s ->; reflexivity. Qed.

Theorem mean_of_average n g : (1 <= n)%nat -> iid E n (fun s => sum s g / INR (length s)) = E g.
Proof.
  intros ?%INR_pos; rewrite (iid_average_by_size n g (fun a => a)).
  rewrite (E_scaled (iid E n) _ (/ INR n) (fun s => sum s g)), (iid_sum E) by (intro; lra).
  field; lra.
Qed.

Theorem variance_of_average n g : (1 <= n)%nat ->
  iid E n (fun s => (sum s g / INR (length s) - E g) ^ 2) = covariance E g g / INR n.
Proof.
  intros ?%INR_pos; rewrite (iid_average_by_size n g (fun a => (a - E g) ^ 2)).
  rewrite (E_ext (iid E n) _
    (fun s => / INR n ^ 2 * (sum s g * sum s g) - 2 * E g / INR n * sum s g + E g ^ 2))
    by (intro; field; lra).
  rewrite (E_add (iid E n)), (E_sub (iid E n)), !(E_scale (iid E n)), (E_const (iid E n)).
  rewrite (iid_sum_product E), (iid_sum E); unfold covariance; field; lra.
Qed.

Lemma square_of_average n g : (1 <= n)%nat ->
  iid E n (fun s => (sum s g / INR n) ^ 2) <= E (fun a => g a * g a).
Proof.
  intros some%le_INR; simpl in some.
  rewrite (E_scaled (iid E n) _ (/ INR n ^ 2) (fun s => sum s g * sum s g)) by (intro; field; lra).
  pose proof (variance_nonneg E g) as spread; unfold covariance in spread.
  rewrite (iid_sum_product E); apply (Rmult_le_reg_l (INR n)); [lra |].
  replace (INR n * (/ INR n ^ 2 * _)) with (E (fun a => g a * g a) + (INR n - 1) * (E g * E g))
    by (field; lra).
  nra.
Qed.

(** A mean square is the variance plus the square of the mean. *)
Lemma mean_square_about g c : E (fun a => (g a - c) ^ 2) = covariance E g g + (E g - c) ^ 2.
Proof.
  rewrite (E_ext E _ (fun a => g a * g a - 2 * c * g a + c ^ 2)) by (intro; ring).
  rewrite (E_add E), (E_sub E), (E_scale E), (E_const E); unfold covariance; ring.
Qed.
End Samples.

Section Valid.
Context (p : problem) {ok : valid p}.

Lemma labels_nonempty : labels p <> [].
Proof.
  intro none; destruct (maximum_attained _ (pi p) (inputs_nonempty p)) as (x & input & _).
  pose proof (pi_pos p ok x input) as positive; unfold pi in positive.
  rewrite none in positive; simpl in positive; lra.
Qed.

Lemma point_indicator x y : In x (inputs p) -> In y (labels p) ->
  point p (fun w => ind (fst w =? x)%nat * ind (snd w =? y)%nat) = rho p x y.
Proof.
  intros input label; rewrite <- (sum_pick _ x (fun z => rho p z y) input); apply sum_ext;
    intros z _.
  rewrite <- (sum_pick _ y (rho p z) label), <- sum_scale; apply sum_ext; intros; simpl; ring.
Qed.

(** A mean over f̂, split by the value of f̂. *)
Theorem fitted_by_value F : fitted p F = sum (class p) (fun f => F f * q p f).
Proof.
  transitivity (fitted p (fun g => sum (class p) (fun f => F f * ind (same f g)))).
  - apply (surely_fitted p); intros g member.
    rewrite (sum_single _ _ g (class_distinct p ok) member).
    + destruct (same_spec g g); [simpl; lra | contradiction].
    + intros f _ ?; destruct (same_spec f g); [contradiction | simpl; lra].
  - rewrite (E_sum (fitted p) (class p)); apply sum_ext; intros; apply (E_scale (fitted p)).
Qed.

Lemma input_term_le u x : (forall z, In z (inputs p) -> 0 <= u z) -> In x (inputs p) ->
  pi p x * u x <= input_law p u.
Proof.
  intro; apply (term_le_sum _ (fun x => pi p x * u x)); intros.
  apply Rmult_le_pos; [left; apply ok |]; auto.
Qed.

(** Of two functions of the input, one below the other, the means are equal if the largest
    difference is 0, and differ if it is positive. *)
Lemma input_means_compared u v : (forall x, In x (inputs p) -> u x <= v x) ->
  let widest := maximum (inputs p) (fun x => v x - u x) in
  (widest = 0 -> input_law p u = input_law p v) /\ (widest > 0 -> input_law p u < input_law p v).
Proof.
  intros below widest; split; intro wide.
  - apply Rle_antisym; apply (input_mean_le p); [assumption |]. intros x input.
    pose proof (maximum_ge _ (fun x => v x - u x) x input); unfold widest in wide; lra.
  - destruct (maximum_attained _ (fun x => v x - u x) (inputs_nonempty p)) as (x & input & top).
    assert (one : pi p x * (v x - u x) <= input_law p (fun x => v x - u x)).
    { apply (input_term_le (fun x => v x - u x)); [intros z ?%below; lra | assumption]. }
    rewrite (E_sub (input_law p)) in one; pose proof (pi_pos p ok x input).
    unfold widest in wide; nra.
Qed.

(** The least a(T), input by input. *)
Lemma a_tight_by_input :
  a_tight p = input_law p (fun x => fit_covariance p x x + (gamma p x - r0 p x) ^ 2).
Proof.
  unfold a_tight; rewrite (E_sum (fitted p) (inputs p)); apply sum_ext; intros x _.
  rewrite (E_scale (fitted p)), (mean_square_about (fitted p)); reflexivity.
Qed.
End Valid.
