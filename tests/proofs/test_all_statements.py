"""What every statement must have. The cases are generated from the ledger."""

import pytest

import rrla
from rrla.ledger import Quantity
from rrla.ledger.discovery import load_statements, load_supporting_facts
from rrla.ledger.quantity import INDEPENDENT_ROUTES
from rrla.ledger.valuation import Valuation

each_statement = pytest.mark.parametrize("id", load_statements())


@each_statement
def test_statement_passes_and_routes_agree(ledger, id):
    result = ledger[id]
    assert result.failures == []
    assert result.agree is True or not any(claim.true_form.testable for claim in result.claims)
    assert result.verdict != "not-applicable"


@each_statement
def test_each_route_ran_or_has_a_reason(ledger, id):
    statement = load_statements()[id].statement
    quantities = [named for named in statement.names.values() if isinstance(named, Quantity)]
    for quantity in quantities:
        for route in INDEPENDENT_ROUTES:
            assert (route in quantity.routes) != bool(quantity.lacks.get(route)), quantity.name
    ran = {
        route for c in ledger[id].claims for item in c.printed.comparisons for route in item.left
    }
    excused = {route for quantity in quantities for route in quantity.lacks}
    assert not ran or set(INDEPENDENT_ROUTES) <= ran | excused


@each_statement
def test_statement_has_a_wrong_formula_and_a_description(id):
    entry = load_statements()[id]
    statement = entry.statement
    testable = [claim for claim in statement.claims if statement.is_testable(claim.printed)]
    assert not testable or any(claim.rivals or claim.has_repair for claim in statement.claims)
    assert statement.summary and statement.reading and statement.location
    assert set(statement.uses) <= set(load_statements())
    assert entry.module == f"proofs/{id.replace('-', '_').replace('.', '_')}.py"


@each_statement
def test_erratum_has_a_witness_and_a_repair(ledger, id):
    result, statement = ledger[id], load_statements()[id].statement
    assert bool(result.counterexamples) == bool(result.finding) == result.is_erratum
    assert (result.proof == "gap") == bool(result.refuted_steps)
    assert (
        result.proof != "gap" or result.our_steps or result.is_erratum or statement.coq is not None
    )
    for claim, checked in zip(statement.claims, result.claims, strict=True):
        assert checked.is_erratum == claim.has_repair
        for witness in checked.printed.witnesses:
            assert set(witness.rejected_by) - {"simulated"}
            if witness.problem:
                again = rrla.loads(rrla.dumps(witness.problem))
                assert Valuation(statement, again).find_violation(claim.assumes) is None


def test_ledger_has_a_repr(ledger):
    assert repr(ledger).count("Result(id=") == len(load_statements())


def test_false_alarm_probability_is_bounded(ledger):
    assert 0 < ledger.false_alarm <= 1e-6


def test_erratum_lists_its_dependents(ledger):
    assert {"theorem-3.1", "theorem-4.2", "corollary-4.1"} <= set(ledger["remark-3.3"].touches)
    assert "lecture-equation-10" in ledger["lecture-fact-6"].touches


def test_each_erratum_is_in_one_finding(ledger):
    roots = [item for item in ledger.findings if item.kind != "gap"]
    counted = [result.id for item in roots for result in (item.result, *item.inherited)]
    assert sorted(counted) == sorted(result.id for result in ledger.errata)
    assert "inherited" not in [finding.kind for finding in ledger.findings]
    leading_ids = [finding.result.id for finding in ledger.findings[:4]]
    assert leading_ids == ["theorem-3.2", "theorem-3.1", "lecture-fact-6", "remark-3.3"]


def test_supporting_facts_hold():
    for id in load_supporting_facts():
        result = rrla.explain(id)
        assert (id, result.verdict, result.failures) == (id, "holds", [])
