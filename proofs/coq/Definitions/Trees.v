(** The lecture's Sections 1 to 3: variables U_1, ..., U_m, and a process W_0, ..., W_m. *)
Require Export RRLA.Definitions.Draws.

(** W_i is [W] at a history of length i. A path is a history of length m. *)
Record tree := { m : nat; variables : draws; W : history -> R }.
Definition valid_tree p := (1 <= m p)%nat /\ valid_draws (variables p).

Definition mean p : Law history := after (next (variables p)) (m p).
Definition pasts p := flat_map (histories (variables p)) (seq 0 (m p)).

(** On a path: (U_1, ..., U_i); U_j; and X = f(U_1, ..., U_m), which is the last value of W. *)
Definition earliest i (path : history) : history := skipn (length path - i) path.
Definition U j path : Z := hd 0%Z (earliest j path).
Definition X p : history -> R := W p.

(** ** Section 1

    E[Y | B] is the sum of y P(Y = y | B), where P(A | B) = P(A ∩ B)/P(B). Here that sum runs over
    paths; [mean_given_by_values], in Library/Martingales/Trees.v, regroups it by the values y. *)
Definition mean_given p (Y : history -> R) (B : history -> bool) : R :=
  mean p (fun path => ind (B path) * Y path) / chance (mean p) B.

(** The event (U_1, ..., U_i) = past. *)
Definition begins_with (past path : history) : bool :=
  if list_eq_dec Z.eq_dec (earliest (length past) path) past then true else false.

(** The law of each variable is the same after every history. *)
Definition independent p := forall past other, In past (pasts p) -> In other (pasts p) ->
  length past = length other -> forall g, next (variables p) past g = next (variables p) other g.

(** U_j is a or b, with chance 1/2 each. *)
Definition fair_between p j (a b : Z) :=
  forall g, mean p (fun path => g (U j path)) = (g a + g b) / 2.

Definition total (past : history) : R := sum past IZR.

(** Example 1, whose X and Y are U_1 and U_2. *)
Definition laws_of_example_1 p := m p = 2%nat /\ fair_between p 1 0 1 /\ fair_between p 2 0 2.
Definition mean_sum p := mean p total.
Definition mean_Y p := mean p (fun path => IZR (U 2 path)).
Definition chance_sum p (z : nat) := chance (mean p) (fun path => total path =? INR z).
Definition chance_first p (x : nat) := chance (mean p) (begins_with [Z.of_nat x]).
Definition sum_given p (x : nat) := mean_given p total (begins_with [Z.of_nat x]).

(** Lemma 1, with U_j for Y. *)
Definition mean_X p := mean p (X p).
Definition in_stages p j :=
  mean p (fun path => mean_given p (X p) (fun other => (U j other =? U j path)%Z)).

(** Example 2. [doob] is E[X | U_1, ..., U_i], which is also Definition 3. *)
Definition doob p past := mean_given p (X p) (begins_with past).
Definition nested p k :=
  after (next (variables p)) k (fun past => onward (variables p) (m p - k) past (X p)).
Definition mean_Z p k := mean p (fun path => doob p (earliest k path)).

(** ** Sections 2 and 3 *)

(** Definitions 2 and 3. With finitely many paths, every mean is finite. *)
Definition next_W p past :=
  mean_given p (fun path => W p (earliest (S (length past)) path)) (begins_with past).
Definition is_martingale p := forall past, In past (pasts p) -> next_W p past = W p past.
Definition is_doob p := forall past, In past (pasts p) -> W p past = doob p past.
Definition size_W p i := mean p (fun path => Rabs (W p (earliest i path))).
Definition size_X p := mean p (fun path => Rabs (X p path)).

(** Example 3. *)
Definition is_fair_walk p :=
  (forall j, (1 <= j <= m p)%nat -> fair_between p j 1 (-1)) /\
  (forall i past, (i <= m p)%nat -> In past (histories (variables p) i) -> W p past = total past).

(** The least c of Definition 5; and the least c such that, given the past, the next value of W
    lies in an interval of length c/m. *)
Definition c p := INR (m p) * maximum (pasts p) (fun past =>
  maximum (choices (variables p) past) (fun u => Rabs (W p (u :: past) - W p past))).
Definition c_range p := INR (m p) * maximum (pasts p) (fun past =>
  maximum (choices (variables p) past) (fun u => W p (u :: past))
  - minimum (choices (variables p) past) (fun u => W p (u :: past))).

(** The events of Fact 6. *)
Definition rise p path := W p path - W p [].
Definition rises_less p eps := chance (mean p) (fun path => rise p path <? eps).
Definition rises_more p eps := chance (mean p) (fun path => eps <? rise p path).
Definition within p eps := chance (mean p) (fun path => rise p path <=? eps).
Definition within_twice p eps := within p (2 * eps).
