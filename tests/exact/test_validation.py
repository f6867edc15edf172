"""The engine's public functions reject invalid indices, and never expose a cached object."""

from fractions import Fraction

import numpy as np
import pytest

import rrla
from rrla import exact
from rrla.exact.credits.exponents import enclose_increment_mgf

PROBLEM = rrla.example("ratio-above-one")  # two inputs and two advisors
CALLS = {
    "C": lambda i: exact.C(PROBLEM, 1, i),
    "pair_law": lambda i: exact.pair_law(PROBLEM, i, 0),
    "compute_marginal": lambda i: exact.compute_marginal(PROBLEM, i),
    "lam by input": lambda i: exact.lam(PROBLEM, 1, i),
    "lam by advisor": lambda i: exact.lam(PROBLEM, i, 0),
    "theta by input": lambda i: exact.theta(PROBLEM, 1, i),
    "theta by advisor": lambda i: exact.theta(PROBLEM, i, 0),
    "step_law by input": lambda i: exact.step_law(PROBLEM, i, 1),
    "step_law by advisor": lambda i: exact.step_law(PROBLEM, 0, i),
    "credit_law": lambda i: exact.credit_law(PROBLEM, i, 1),
    "lock_in": lambda i: exact.lock_in(PROBLEM, i, 3),
    "lock_in_cycle": lambda i: exact.lock_in_cycle(PROBLEM, i, Fraction(1, 2)),
    "lock_in_bound": lambda i: exact.lock_in_bound(PROBLEM, i),
    "enclosed C": lambda i: exact.enclosed(PROBLEM).C(i, 0),
}


@pytest.mark.parametrize("name", CALLS)
def test_invalid_index_raises_input_error(name):
    assert CALLS[name](np.int64(1)) == CALLS[name](1)  # which also fills the caches
    for index in (-1, 2, 1.0, True, "x", None):
        with pytest.raises(rrla.InputError, match="index from 0 to 1"):
            CALLS[name](index)


@pytest.mark.parametrize("name", ["pair_law", "credit_law", "step_law by input"])
def test_mutating_a_result_does_not_affect_later_calls(name):
    CALLS[name](0).clear()
    assert sum(CALLS[name](0).values()) == 1


def test_astronomically_large_moment_is_rejected_before_it_is_allocated():
    with pytest.raises(rrla.OutOfReach):
        enclose_increment_mgf(PROBLEM, 0, 0, Fraction(10**12))
