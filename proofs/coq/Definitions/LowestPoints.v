(** Which of several good advisors RRLA keeps: the walks, let run on their own. *)
Require Export RRLA.Definitions.Walks.

(** The law of the lowest point, the start included, of h's gain in n steps of its own. *)
Fixpoint lowest_gain p x h n : Law R := fun F =>
  match n with
  | O => F 0
  | S m => cycle_with p [] (fun o =>
           lowest_gain p x h m (fun later => F (Rmin 0 (gain p x h o + later))))
  end.

Definition updated {A} (values : nat -> A) h value g := if (g =? h)%nat then value else values g.

(** One draw from [laws h] for each h in the list, all independent. *)
Fixpoint independently (laws : nat -> Law R) (l : list nat) : Law (nat -> R) := fun F =>
  match l with
  | [] => F (fun _ => 0)
  | h :: rest => laws h (fun y => independently laws rest (fun ys => F (updated ys h y)))
  end.

Definition dips_least p n x h :=
  chance (independently (fun g => lowest_gain p x g n) (advisors p))
         (fun low => (h =? leader p (fun g => (c0 p x g + low g)%R))%nat).

(** ** Steps of ±1 *)
Definition unit_steps p := V p = 1%nat /\ forall x h, In x (inputs p) -> In h (advisors p) ->
  c0 p x h = c0 p x 0 /\
  forall u y, In u (labels p) -> In y (labels p) -> Rabs (Reward p x u y h) = 1.

Definition odds p h x := (1 - Rmax 0 (lam_h p h x)) / (1 + Rmax 0 (lam_h p h x)).
Definition odds_among p x (l : list nat) := fold_right (fun g rest => odds p g x * rest) 1 l.
Definition odds_after p h x := odds_among p x (seq (S h) (expert_count p - h)).
Definition odds_all p x := odds_among p x (advisors p).
