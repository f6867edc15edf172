"""The verdict, proof status and kind of each statement, and the completeness of the notes."""

from functools import cache

import pytest

from rrla.ledger import Misprint, NothingToCheck
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement, load_notes, load_statements

EXPECTED_PRELIMINARIES = {
    "section-1.2-optimal-predictor": ("holds", "none"),
    "section-1.2-map": ("holds", "none"),
    "section-1.2-conditional-mean": ("conditional", "none"),
    "section-1.2-optimism": ("holds", "none"),
    "section-1.2-evaluation": ("holds", "none"),
    "remark-1.1": ("holds", "none"),
    "remark-2.2": ("holds", "none"),
    "equation-1": ("holds", "checked"),
    "equation-2": ("holds", "checked"),
    "equation-3": ("holds", "checked"),
    "equation-4": ("holds", "checked"),
    "remark-3.1": ("holds", "none"),
}
EXPECTED_LECTURE = {
    "lecture-example-1": ("holds", "none"),
    "lecture-lemma-1": ("holds", "checked"),
    "lecture-example-2": ("holds", "cited"),
    "lecture-example-3": ("holds", "checked"),
    "lecture-theorem-4": ("holds", "checked"),
    "lecture-fact-6": ("false", "cited"),
    "lecture-remark-1": ("holds", "none"),
    "lecture-remark-2": ("holds", "none"),
    "lecture-remark-3": ("holds", "none"),
    "lecture-remark-4": ("holds", "none"),
    "lecture-theorem-7": ("holds", "gap"),
    "lecture-equation-10": ("holds", "checked"),
}
EXPECTED_LIMIT_THEOREMS = {
    "equation-5": ("conditional", "checked", "inherited"),
    "equation-6": ("conditional", "checked", "inherited"),
    "equation-7": ("holds", "checked", None),
    "equation-8": ("conditional", "gap", "inherited"),
    "theorem-3.1": ("conditional", "gap", "inherited"),
    "remark-3.6": ("conditional", "none", "inherited"),
    "theorem-4.1": ("false", "gap", "slip"),
}


@cache
def check_without_coq(id):
    return check_statement(find_statement(id))


@pytest.mark.parametrize("id", EXPECTED_PRELIMINARIES)
def test_verdict_and_proof_status_of_the_preliminaries(ledger, id):
    assert (ledger[id].verdict, ledger[id].proof) == EXPECTED_PRELIMINARIES[id]
    assert (ledger[id].assurance, ledger[id].failures) == ("kernel", [])


def test_each_remark_of_the_paper_has_a_module_or_a_reason_and_not_both():
    excused = {note.location for note in load_notes(NothingToCheck) if note.source == "paper"}
    for number in ["1.1", "1.2", "2.1", "2.2", "3.1", "3.2", "3.3", "3.4", "3.5", "3.6", "4.7"]:
        assert (f"remark-{number}" in load_statements()) != (f"Remark {number}" in excused), number


def test_no_misprint_is_listed_twice():
    listed = [(note.source, note.location, note.printed) for note in load_notes(Misprint)]
    assert len(set(listed)) == len(listed) > 0


@pytest.mark.parametrize("id", ["theorem-4.2", "corollary-4.1", "remark-4.7"])
def test_the_fault_is_inherited_and_shown_with_numbers(ledger, id):
    result = ledger[id]
    assert (result.verdict, result.kind, result.root) == ("conditional", "inherited", "remark-3.3")
    witnesses = [witness for claim in result.claims for witness in claim.printed.witnesses]
    assert any({"symbolic", "enumerated"} <= set(witness.rejected_by) for witness in witnesses)


def test_the_statements_follow_the_lecture():
    assert [
        id for id, registered in load_statements().items() if registered.source == "lecture"
    ] == list(EXPECTED_LECTURE)


@pytest.mark.parametrize("id", EXPECTED_LECTURE)
def test_verdict_and_proof_status_of_the_lecture(ledger, id):
    assert (ledger[id].verdict, ledger[id].proof) == EXPECTED_LECTURE[id]


@pytest.mark.parametrize("id", EXPECTED_LECTURE)
def test_the_routes_agree_and_every_rival_is_refuted(ledger, id):
    assert ledger[id].agree
    assert not ledger[id].failures


@pytest.mark.parametrize("id", ["lemma-3.2", "lemma-3.3", "remark-3.5"])
def test_a_limit_is_left_to_the_kernel_and_the_finite_claim_beside_it_is_tested(id):
    limit, finite = check_without_coq(id).claims
    assert (limit.verdict, finite.verdict) == ("not-applicable", "holds")
    assert {"undecided" in failure for failure in check_without_coq(id).failures} == {True}


@pytest.mark.parametrize("id", EXPECTED_LIMIT_THEOREMS)
def test_verdict_proof_status_and_kind_of_the_limit_theorems(ledger, id):
    assert (ledger[id].verdict, ledger[id].proof, ledger[id].kind) == EXPECTED_LIMIT_THEOREMS[id]
