"""Lemma 3.3: the variance of M_n by derivation, enumeration and simulation."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.definitions.differences import (
    DIFFERENCES,
    FAIR_WALK,
    STATE_DEPENDENT_VARIANCE,
    VARIANCES_SETTLE,
    Chain,
    ChainSymbols,
    generate_chain,
)
from proofs.lemma_3_3 import mean_variance, sum_square
from rrla.ledger.discovery import find_statement
from rrla.ledger.valuation import Valuation
from rrla.routes.simulation import Trial

CHAINS = st.builds(generate_chain, st.randoms(use_true_random=True), st.just(1))


def run_routes(quantity, chain, n):
    """Return the derived value, the enumerated value and the simulated interval."""
    symbols = ChainSymbols(chain)
    return (
        symbols.evaluate_expression(quantity.routes["symbolic"](symbols, n)),
        quantity.routes["enumerated"](chain, n),
        quantity.routes["simulated"](chain, Trial(0), n),
    )


@settings(max_examples=10)
@given(CHAINS, st.integers(1, 3))
def test_routes_agree_that_the_conditional_variances_add(chain, n):
    square, enumerated, simulated = run_routes(sum_square, chain, n)
    assert square == enumerated and square in simulated
    variance, enumerated, simulated = run_routes(mean_variance, chain, n)
    assert variance == enumerated and variance in simulated
    assert square == n * variance


def test_every_route_rejects_scaling_by_n():
    n = 3
    wrong = n**2  # E M_n², if M_n/n had the variance of one step
    derived, enumerated, simulated = run_routes(sum_square, FAIR_WALK, n)
    assert wrong != derived == enumerated == n
    assert wrong not in simulated


def test_steps_with_a_drift_are_not_orthogonal():
    statement = find_statement("lemma-3.3").statement
    valuation = Valuation(statement, replace(FAIR_WALK, weights=((1, 1), (1, 3))))
    assert DIFFERENCES.find_violation(valuation.instance)
    assert valuation.decide(statement.parse_formula(statement.claims[1].printed), {"n": 3}) is False


def test_the_limit_variance_uses_the_stationary_distribution():
    # Two thirds of the steps follow a gain and have variance 3; the others have variance 1.
    assert STATE_DEPENDENT_VARIANCE.list_limit_covariances(0, 0) == [Fraction(7, 3)]
    assert VARIANCES_SETTLE.find_violation(STATE_DEPENDENT_VARIANCE) is None


def test_variances_have_no_constant_limit_if_the_first_step_decides_them():
    small, large = (0, 1, 1, 0, 0), (0, 0, 0, 1, 1)
    forked = Chain(((0,), (-1,), (1,), (-2,), (2,)), ((0, 1, 1, 1, 1), small, small, large, large))
    assert DIFFERENCES.find_violation(forked) is None
    assert sorted(forked.list_limit_covariances(0, 0)) == [1, 4]
    assert VARIANCES_SETTLE.find_violation(forked)
