"""Hypothesis strategies for small problems, from the generator of the counterexample search."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from rrla.conjecture.search.candidate import CandidateProblem, repair_candidate
from rrla.conjecture.search.generator import SizeChoices, ValueChoices, generate_candidate
from rrla.setting.hypotheses import STANDING

# Magnitudes of 0 or less give ties, and rewards that break the sign convention.
SMALL_VALUES = ValueChoices(
    counts=[(1, 2, 3, 4, 5), (1, 0, 2, 3, 5)],
    magnitudes=[(1, 2, 3), (1, 2, 3, 4, 0, -1, -2, -4)],
    input_weights=[1],
    biases=[1],
    reward_units=[Fraction(1), Fraction(1, 2)],
    initial_credits=(0, 1, -1, 2, -3, 4),
)


def problems(inputs=2, labels=3, experts=2, T=3, V=2):
    """Each argument is the largest size that is drawn. Most problems break some hypothesis."""
    shapes = list(product(range(1, inputs + 1), range(2, labels + 1)))
    sizes = SizeChoices(shapes, range(1, T + 1), range(1, V + 1), range(experts + 1))
    randoms = st.randoms(use_true_random=False)
    return randoms.map(lambda random: generate_candidate(sizes, random, SMALL_VALUES).to_problem())


def with_one_good_advisor(problem):
    """Return `problem` repaired to satisfy the standing hypotheses, or None if that fails."""
    repaired = repair_candidate(CandidateProblem.from_problem(problem), STANDING)
    return None if not repaired or any(h.find_violation(repaired) for h in STANDING) else repaired
