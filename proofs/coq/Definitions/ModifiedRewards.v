(** Remark 3.1: the problem under other rewards, and (H1) as a test. *)
Require Export RRLA.Definitions.Preliminaries.

(** The same problem with other rewards. It has its own f**. *)
Definition with_rewards p rewards := {|
  Reward := rewards;
  T := T p; V := V p; input_count := input_count p; label_count := label_count p;
  expert_count := expert_count p; rho := rho p; expert := expert p; class := class p;
  c0 := c0 p; keep := keep p |}.

(** Every reward but those of h at x is replaced by [other]. *)
Definition replaced p other h x := with_rewards p (fun z u y g =>
  if (z =? x)%nat && (g =? h)%nat then Reward p z u y g else other z u y g).
Definition r_replaced p other h x := r_h (replaced p other h x) h x.
Definition answers_replaced p other h x u := ind (u =? answer p h (best (replaced p other h x)) x)%nat.

(** The indicator of D_h; and that of (H1). *)
Definition in_D p h x := ind (0 <? r_h p h x).
Definition H1_indicator p := ind (forallb (fun x => existsb (fun h =>
  (0 <? r_h p h x) && forallb (fun g => (g =? h)%nat || (r_h p g x <? 0)) (advisors p))
  (advisors p)) (inputs p)).

(** [f] on the inputs and advisors, with each value computed once when the definitions are run. *)
Definition memoized p (f : nat -> nat -> R) :=
  let table := map (fun x => map (f x) (advisors p)) (inputs p) in
  fun x h => nth h (nth x table []) 0.

(** Each input is shifted by its own constant; or h(x), the best advisor of highest index, also
    gets a bonus ε. *)
Definition with_offsets p offset := with_rewards p (fun x u y h => Reward p x u y h + offset x h).
Definition H1_after_shifts p alpha :=
  H1_indicator (with_offsets p (memoized p (fun x _ => shift p alpha x))).
Definition H1_after_tie_break p eps :=
  H1_indicator (with_offsets p (memoized p (fun x h => eps * is_right p h x - eps / 2 - r p x))).
