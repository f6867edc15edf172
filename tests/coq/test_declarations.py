"""Name resolution in Coq source text, by which the site lists a proposition's definitions."""

import pytest

from rrla.coq.declarations import Declaration, build_scope, find_references, list_dependencies

SOURCE = """
(** A file's header, which mentions r. *)
Require Import Reals.
Record problem := { T : nat; rho : nat -> R }.
Definition r p := rho p 0.  (* the reward *)
(** ** A heading *)
(** Twice r. *)
Definition double p := 2 * r p.
Section Space.
Context {d} (P : probability d).
Local Notation E := (integral P).
Definition mean X := E X.
End Space.
Definition unused := 0.
"""


def list_sources(text, files=(SOURCE,)):
    root = Declaration(text, find_references(text, build_scope(files)))
    return [declaration.text for declaration in list_dependencies(root)]


def test_dependencies_are_transitive_in_file_order_and_keep_their_comments():
    assert list_sources("forall p, double p = 0") == [
        "Record problem := { T : nat; rho : nat -> R }.",
        "Definition r p := rho p 0.  (* the reward *)",
        "(** Twice r. *)\nDefinition double p := 2 * r p.",
    ]


@pytest.mark.parametrize(
    ("text", "expected_count"),
    [
        ("fun r => r", 0),
        ("Definition f r (T : nat) := r + T.", 0),
        ("Definition f (p : problem) := 0.", 1),
        ("(fun r => r) (r p)", 2),
        ("let r := r p in r", 2),
        ("let r := 0 in r", 0),
        ("(* r *) 0", 0),
        ("mean X", 3),
        ("E P", 0),
    ],
)
def test_only_free_identifiers_in_scope_are_references(text, expected_count):
    assert len(list_sources(text)) == expected_count


def test_a_later_declaration_shadows_an_earlier_one():
    assert list_sources("r", (SOURCE, "Definition r := 1.\n")) == ["Definition r := 1."]
