(** Measure and integral. Each name abbreviates a notion of MathComp-Analysis, on the real numbers
    of Coq's standard library. *)
From Coq Require Import Reals.
From mathcomp Require Import all_ssreflect all_algebra classical_sets reals ereal measure numfun.
From mathcomp Require Import measurable_realfun lebesgue_measure lebesgue_integral Rstruct.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.

(** The Borel σ-algebra is inferred for a [realType], and not for [R] itself. *)
Definition Rreal : realType := R.

(** [f] is measurable from the σ-algebra [G] to the Borel sets. *)
Definition is_measurable {T} (G : set (set T)) (f : T -> R) :=
  forall B : set Rreal, measurable B -> G (f @^-1` B).

Definition indicator {T} (A : set T) (w : T) : R := \1_A w.

Section Measure.
Context {d} {T : measurableType d} (mu : {measure set T -> \bar Rreal}).

Definition is_sub_sigma_algebra (G : set (set T)) := sigma_algebra setT G /\ G `<=` measurable.

Definition is_integrable (f : T -> R) : Prop := mu.-integrable setT (EFin \o f).
Definition integral_of (f : T -> R) : R := Rintegral mu setT f.
Definition measure_of (A : set T) : R := fine (mu A).
Definition almost_surely (Q : T -> Prop) : Prop := {ae mu, forall w, Q w}.
End Measure.
