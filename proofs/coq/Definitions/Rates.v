(** The terms of the explicit bounds on the chance that training misses f**. *)
Require Export RRLA.Definitions.Fit.

(** What f earns from the point (x, y), less what f** does. *)
Definition advantage p f x y := score p f (x, y) - score p (best p) (x, y).

Definition rivals p := filter (fun f => negb (same (best p) f)) (class p).
Definition has_rival p := rivals p <> [].
Definition rival_count p := INR (length (rivals p)).
Definition least_gap p := minimum (rivals p) (gap p).

Definition all_functions p :=
  forall f, length f = input_count p -> incl f (labels p) -> In f (class p).
Definition is_other_answer p x u := ind (negb (u =? answer p 0 (best p) x)%nat).
Definition answer_gap p x u := pi p x * (r0 p x - given p x (fun y => Reward p x u y 0)).
