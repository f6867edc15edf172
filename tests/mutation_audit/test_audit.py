"""A sample of the mutation audit. benchmarks/mutation.py runs all of it."""

import re
from dataclasses import replace
from random import Random

import pytest

from benchmarks.mutation import REASONS, find_reason, get_assumptions
from mutation_audit.audit import REFUTING_SOURCES, MutationAudit, audit_statement
from mutation_audit.mutants import generate_mutants
from rrla.conjecture.name_resolution import parse_conjecture
from rrla.errors import InputError
from rrla.formula.printer import format_text
from rrla.ledger.discovery import find_statement


def create_audit(statement_id):
    return MutationAudit(find_statement(statement_id).statement, get_assumptions(statement_id))


def test_generate_mutants_applies_each_mutation():
    target = parse_conjecture("gamma(x) <= (V - 1)*tau + 2")
    mutants = generate_mutants(target.clauses[0].formula, target.notation.vocabulary)
    assert {format_text(mutant): mutation for mutant, mutation in mutants.items()}.items() >= {
        ("gamma(x) >= (V - 1)*tau + 2", "flipped inequality"),
        ("gamma(x) <= (V - 1)*tau - 2", "sign"),
        ("gamma(x) <= (V - 1)*tau", "dropped term"),
        ("gamma(x) <= tau + 2", "dropped factor"),
        ("gamma(x) <= V*tau + 2", "V for V − 1"),
        ("r0(x) <= (V - 1)*tau + 2", "γ for r₀"),
    }


def test_every_covariance_mutant_is_refuted():
    outcomes = [result.outcome for result in audit_statement("theorem-3.2", "")]
    assert len(outcomes) > 30 and set(outcomes) <= set(REFUTING_SOURCES)


@pytest.mark.parametrize("statement_id", ["lemma-3.1", "equation-5", "lecture-theorem-7"])
def test_sampled_mutants_are_decided_or_explained(statement_id):
    audit = create_audit(statement_id)
    mutants = list(audit.iter_mutants())
    sample = Random(statement_id).sample(mutants, min(2, len(mutants)))
    unexplained = [m for m in sample if not find_reason(statement_id, format_text(m.formula))]
    assert [r for r in map(audit.classify_mutant, unexplained) if r.outcome == "open"] == []


def test_proved_mutants_are_not_refuted():
    audit = create_audit("section-1.2-map")
    proved = list(filter(audit.is_provable, list(audit.iter_mutants())[-6:]))
    assert proved
    for claim, formula, _ in proved:
        assert audit.find_refuting_source(formula, claim.where, claim.true_hypotheses) is None


def test_false_assumption_is_rejected():
    with pytest.raises(InputError, match="refuted"):
        MutationAudit(find_statement("lemma-3.1").statement, "p_miss <= 0")


def test_mutant_stays_open_without_instances():
    statement = find_statement("lecture-fact-6").statement
    audit = MutationAudit(replace(statement, examples={}, sweep=[]))
    assert audit.classify_mutant(next(audit.iter_mutants())).outcome == "open"


def test_each_written_reason_matches_a_mutant():
    for statement_id, reasons in REASONS.items():
        texts = [format_text(m.formula) for m in create_audit(statement_id).iter_mutants()]
        assert all(any(re.search(pattern, text) for text in texts) for pattern in reasons), (
            statement_id
        )
