"""Enumeration detects a mutation of the Coq definitions for martingales."""

import pytest
from coq_values import evaluate_queries, generate_queries

from rrla.coq.sources import Sources
from rrla.ledger.discovery import find_statement, get_proofs_directory

MUTATIONS = {
    "lecture-theorem-4": ("Trees", " / chance (mean p) B", ""),
    "lecture-lemma-1": ("Draws", "weight U past u * f u", "weight U [] u * f u"),
    "lecture-remark-3": (
        "Learners",
        "loss_of p (held p past) z",
        "loss_of p (held p (z :: past)) z",
    ),
    "lemma-3.3": ("Differences", "Delta past u * Delta' past u", "Delta past u"),
}


@pytest.mark.coq
@pytest.mark.parametrize("id", MUTATIONS)
def test_enumeration_detects_a_mutated_coq_definition(id):
    statement, (file, original, replacement) = find_statement(id).statement, MUTATIONS[id]
    sources = Sources.read(get_proofs_directory() / "coq")
    expected = list(generate_queries(statement, sources, statement.examples.values()))
    text = sources.texts[f"Rational.{file}"]
    assert text.count(original) == 1
    mutated = sources.with_files({f"Rational.{file}": text.replace(original, replacement)})
    assert evaluate_queries(statement, mutated, expected) != expected
