"""Remark 4.7: large A or B does not by itself bring τ close to 1."""

from fractions import Fraction

from proofs import corollary_4_1
from proofs.definitions.examples import scale_rewards
from proofs.theorem_4_2 import enumerate_tau
from rrla import exact, example


def test_the_base_problem_in_other_units_has_large_A_and_the_same_tau():
    problem = scale_rewards(example("base"), Fraction(10**6))
    assert exact.find_first_crossing(problem, "tight") == 1
    assert corollary_4_1.A.value(problem) == 750_000
    assert enumerate_tau(problem) == Fraction(3, 4)
