"""Remark 3.1: the shift of the rewards."""

from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import problems

from proofs import remark_3_1
from rrla import loads
from rrla.ledger import UNIQUE_BEST
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement
from rrla.routes.enumeration import credit_law, mean, most_credible
from rrla.setting.hypotheses import H1, REWARD_SIGNS

HALF = Fraction(1, 2)


@pytest.mark.parametrize("alpha", [Fraction(1, 1000), HALF, Fraction(999, 1000)])
def test_the_shift_restores_h1_and_breaks_the_sign_convention(alpha):
    problem = remark_3_1.SMALL_PENALTY
    shifted = remark_3_1.build_shifted_problem(problem, alpha, 0)
    assert remark_3_1.compute_shift(problem, alpha, 0) == 1 + alpha
    assert H1.find_violation(problem) and not REWARD_SIGNS.find_violation(problem)
    assert REWARD_SIGNS.find_violation(shifted) and not H1.find_violation(shifted)


@pytest.mark.parametrize("alpha", [Fraction(0), Fraction(1)])
def test_no_shift_at_the_ends_of_the_range_restores_h1(alpha):
    assert H1.find_violation(remark_3_1.build_shifted_problem(remark_3_1.SMALL_PENALTY, alpha, 0))


def test_the_shift_changes_the_selected_advisor():
    def enumerate_expert_selection_probability(problem):
        return mean(credit_law(problem, 1), lambda credit: most_credible(credit[0]) == 1)

    problem = remark_3_1.SMALL_PENALTY.resized(V=3)
    assert enumerate_expert_selection_probability(problem) == Fraction(1, 8)
    assert (
        enumerate_expert_selection_probability(remark_3_1.build_shifted_problem(problem, HALF, 0))
        == HALF
    )


def test_the_shift_applies_to_a_single_advisor():
    alone = loads('labels = ["a", "b"]\nT = 1\nV = 1\nmodel = [["a"]]\njoint = { x = [0, 1] }')
    result = check_statement(find_statement("remark-3.1"), alone)
    assert (result.verdict, result.failures) == ("holds", [])


@settings(max_examples=20)
@given(problems(), st.fractions(0, 1, max_denominator=100).filter(lambda value: 0 < value < 1))
def test_shifts_give_H1_iff_each_best_advisor_is_unique_and_a_bonus_always_does(problem, fraction):
    assume(not UNIQUE_BEST.find_violation(problem))
    is_unique = all(remark_3_1.has_unique_best_advisor(problem, x) for x in range(problem.I))
    assert remark_3_1.satisfies_H1_after_shifts(problem, fraction) == is_unique
    assert remark_3_1.satisfies_H1_after_tie_break(problem, fraction)


def test_the_models_reward_at_one_input_depends_on_the_rewards_at_another():
    problem = remark_3_1.COUPLED_INPUTS
    tripled = remark_3_1.list_other_rewards(problem)["3R"]
    assert (problem.r(0, 0), remark_3_1.r_replaced.value(problem, tripled, 0, 0)) == (2, -2)
