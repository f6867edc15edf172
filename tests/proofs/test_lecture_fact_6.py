"""The lecture's Fact 6: P(W_m − W₀ > ε) by derivation, enumeration and simulation."""

from dataclasses import replace
from fractions import Fraction
from math import comb, exp

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from proofs import lecture_fact_6
from proofs.definitions.martingales import (
    DOOB,
    INDEPENDENT,
    build_random_walk,
    compute_difference_bound,
    generate_doob_martingale,
)
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement
from rrla.ledger.valuation import Valuation
from rrla.routes.simulation import Trial
from rrla.routes.symbolic.trees import TreeSymbols

TREES = st.builds(
    generate_doob_martingale, st.randoms(use_true_random=True), st.integers(1, 3), st.booleans()
)
COIN = {1: 1, -1: 1}


def run_tail_routes(tree, eps):
    """Return the derived value, the enumerated value and the simulated interval."""
    routes, symbols = lecture_fact_6.rises_more.routes, TreeSymbols(tree)
    return (
        symbols.evaluate_expression(routes["symbolic"](symbols, eps)),
        routes["enumerated"](tree, eps),
        routes["simulated"](tree, Trial(0), eps),
    )


def build_example_valuation(id):
    statement = find_statement(id).statement
    return Valuation(statement, next(iter(statement.examples.values())))


@settings(max_examples=10)
@given(TREES, st.fractions(0, 4, max_denominator=8))
def test_tail_routes_agree_and_satisfy_azumas_bound(tree, eps):
    c = compute_difference_bound(tree)
    assume(c > 0)
    derived, enumerated, simulated = run_tail_routes(tree, eps)
    assert derived == enumerated and derived in simulated
    assert derived <= exp(-tree.m * eps**2 / (2 * c**2))


def test_every_route_rejects_the_printed_constant():
    eps = Fraction(3, 4)
    derived, enumerated, simulated = run_tail_routes(lecture_fact_6.FAIR_STEP, eps)
    assert exp(-2 * eps**2) < simulated.low <= derived == enumerated


def test_only_the_faulty_claims_are_false(ledger):
    verdicts = [claim.verdict for claim in ledger["lecture-fact-6"].claims]
    assert verdicts == ["false", "false", "false", "holds", "holds"]


def test_one_fair_step_refutes_fact_6_in_either_direction():
    valuation, eps = build_example_valuation("lecture-fact-6"), Fraction(3, 4)
    assert not valuation.find_violation([DOOB, INDEPENDENT])
    assert valuation.get_value("exact", "c", ()) == 1
    for side in ("rises_less", "rises_more", "falls_more"):
        assert valuation.get_value("enumerated", side, (eps,)) == Fraction(1, 2)
        bound = valuation.statement.parse_formula(f"{side}(eps) <= exp(-9/8)")
        assert valuation.decide(bound, {"eps": eps}) is False


def test_correcting_fact_6_changes_its_verdict():
    registered = find_statement("lecture-fact-6")
    claims = [
        replace(c, printed=c.true_formula, corrected=None) for c in registered.statement.claims
    ]
    corrected = replace(registered.statement, claims=claims, our_proof=())
    assert check_statement(replace(registered, statement=corrected)).verdict == "holds"


def test_the_tail_of_a_walk_is_binomial():
    above = lecture_fact_6.rises_more.routes["enumerated"](build_random_walk(8, COIN), Fraction(2))
    assert above == Fraction(sum(comb(8, ups) for ups in (6, 7, 8)), 2**8)
