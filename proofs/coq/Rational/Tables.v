(** A problem written out in whole numbers, as the witnesses are. *)
Require Export RRLA.Rational.Setting.

Definition tabulated (T V : nat) keep
    (counts : list (list Z))                 (* ρ by x and y, over the total *)
    (experts class : list predictor)
    (rewards : list (list (list (list Z))))  (* by h, x, u and y, over the denominator *)
    (credits : list (list Z))                (* by x and h, over the denominator *)
    (denominator : Z) : problem :=
  let entry (table : list (list Z)) row column := IZR (nth column (nth row table []) 0%Z) in
  {| input_count := length counts; label_count := length (hd [] counts);
     expert_count := length experts; T := T; V := V; keep := keep; class := class;
     rho x y := entry counts x y / IZR (fold_right Z.add 0%Z (concat counts));
     expert h x := nth x (nth (pred h) experts []) O;
     Reward x u y h := entry (nth x (nth h rewards []) []) u y / IZR denominator;
     c0 x h := entry credits x h / IZR denominator |}.
