(** Example 1: the sum of two independent variables. *)
Require Import RRLA.Claims.Lecture_example_1.
Require Import RRLA.Library.Martingales.Trees.

(** The four pairs have chance 1/4 each. A path lists Y before X. *)
Lemma four_pairs p : valid_tree p -> laws_of_example_1 p -> independent p ->
  forall F, mean p F = (F [0; 0]%Z + F [2; 0]%Z + F [0; 1]%Z + F [2; 1]%Z) / 4.
Proof.
  intros ok (two & law_X & law_Y) alike F; unfold mean; rewrite two; cbn [after].
  rewrite (surely_next _ [] _ (fun x => (F [0%Z; x] + F [2%Z; x]) / 2)).
  - rewrite (independent_step p [] _ alike (is_past p 0 [] (proj1 ok) (in_eq _ _))).
    etransitivity; [apply (law_X (fun x => (F [0%Z; x] + F [2%Z; x]) / 2)) | lra].
  - intros x choice; rewrite (independent_step p [x] _ alike);
      [apply (law_Y (fun y => F [y; x])) |].
    apply (is_past p 1); [lia | apply extended; simpl; auto].
Qed.

Theorem weights_holds : weights_claim.
Proof.
  intros p ok laws alike z listed; unfold chance_sum, chance; rewrite four_pairs by assumption.
  destruct listed as [<- | [<- | [<- | [<- | []]]]]; evaluate; decide_tests; simpl; lra.
Qed.

Theorem mean_holds : mean_claim.
Proof.
  intros p ok laws alike; unfold mean_sum; rewrite four_pairs by assumption; evaluate; lra.
Qed.

Theorem chances_holds : chances_claim.
Proof.
  intros p ok laws alike x listed; unfold chance_first, chance; rewrite four_pairs by assumption.
  destruct listed as [<- | [<- | []]]; evaluate; simpl; lra.
Qed.

Theorem conditional_value_holds : conditional_value_claim.
Proof.
  intros p ok laws alike x listed; unfold sum_given, mean_given, chance.
  rewrite !four_pairs by assumption. destruct listed as [<- | [<- | []]]; evaluate; simpl; field.
Qed.

Theorem conditional_mean_holds : conditional_mean_claim.
Proof.
  intros p ok laws alike x listed; unfold mean_Y.
  rewrite conditional_value_holds, four_pairs by assumption. f_equal; evaluate; lra.
Qed.

Theorem hypotheses_hold : hypotheses_claim.
Proof.
  exists (tosses 2 (fun _ => 0%Z) (fun i => Z.of_nat (S i))).
  split; [apply tosses_valid | split; [| apply tosses_independent]].
  split; [reflexivity | split; intro g; evaluate; lra].
Qed.
