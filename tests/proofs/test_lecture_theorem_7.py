"""The lecture's Theorem 7: P(f(S) ≤ ε) by derivation, enumeration and simulation."""

from dataclasses import replace
from fractions import Fraction
from math import exp

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs import lecture_theorem_7 as theorem
from proofs.definitions import learners
from proofs.definitions.learners import ONE_GUESS, generate_learner
from proofs.definitions.martingales import (
    MARTINGALE,
    build_doob_martingale,
    compute_difference_bound,
    compute_max_conditional_range,
)
from rrla.ledger.discovery import find_statement
from rrla.ledger.valuation import Valuation
from rrla.routes.enumeration.trees import (
    build_sample_tree,
)
from rrla.routes.simulation import Trial
from rrla.routes.symbolic.trees import LearnerSymbols

LEARNERS = st.builds(
    generate_learner, st.randoms(use_true_random=True), st.integers(1, 3), st.integers(2, 3)
)


@settings(max_examples=10)
@given(LEARNERS, st.fractions(0, 1, max_denominator=16))
def test_routes_agree_and_satisfy_the_confidence_bound(learner, eps):
    symbols = LearnerSymbols(learner)
    derived = symbols.evaluate_expression(theorem.derive_cdf_of_f(symbols, eps))
    assert derived == theorem.enumerate_cdf_of_f(learner, eps)
    assert derived in theorem.simulate_cdf_of_f(learner, Trial(0), eps)
    assert derived >= 1 - exp(-2 * learner.m * eps**2 / learner.c**2)


def test_every_route_rejects_delta_squared():
    symbols, eps = LearnerSymbols(ONE_GUESS), Fraction(49, 100)
    wrong = 1 - exp(-2 * eps**2) ** 2
    derived = symbols.evaluate_expression(theorem.derive_cdf_of_f(symbols, eps))
    assert wrong > derived == theorem.enumerate_cdf_of_f(ONE_GUESS, eps)
    assert wrong > theorem.simulate_cdf_of_f(ONE_GUESS, Trial(0), eps).high


def test_the_loss_is_measured_before_the_update():
    # It holds 0, 1, 1, with risks 9/4, 3/4, 3/4, and loses 3, 0, 3.
    assert learners.COPYCAT.list_hypotheses((1, 1, 0)) == [0, 1, 1, 0]
    assert build_sample_tree(learners.COPYCAT).f((1, 1, 0)) == Fraction(-3, 4)


def test_every_swept_learner_meets_definitions_2_and_5_with_a_range_of_c_over_m():
    for learner in learners.generate_learners():
        drawn = build_sample_tree(learner)
        tree = build_doob_martingale(learner.m, drawn.after.__getitem__, drawn.f)
        assert learners.BOUNDED_LOSS.find_violation(learner) is None
        assert MARTINGALE.find_violation(tree) is None
        assert compute_difference_bound(tree) <= learner.c
        assert compute_max_conditional_range(tree) <= learner.c / learner.m


def test_theorem_7_needs_its_bound_on_the_loss():
    statement = find_statement("lecture-theorem-7").statement
    valuation = Valuation(statement, replace(learners.ONE_GUESS, c=Fraction(1, 2)))
    claim, at = statement.claims[0], {"eps": Fraction(3, 8), "delta": Fraction(2, 5)}
    assert valuation.find_violation()
    assert valuation.decide(statement.parse_formula(claim.where), at)
    assert valuation.decide(statement.parse_formula(claim.printed), at) is False
