"""Equation (2): moments of a sample average."""

from dataclasses import replace

import pytest

from proofs.definitions.examples import TWO_INPUTS
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement
from rrla.routes.enumeration.averages import enumerate_average_moment
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import derive_average_moment


@pytest.mark.parametrize("power", [1, 2, 3])
@pytest.mark.parametrize("size", [1, 4])
def test_derived_moments_of_an_average_equal_the_enumerated_ones(size, power):
    def evaluate_point(x, y):
        return 3 * x - 2 * y + 1

    s = ProblemSymbols(TWO_INPUTS)
    derived = s.evaluate_expression(derive_average_moment(s, evaluate_point, size, power))
    assert derived == enumerate_average_moment(TWO_INPUTS, evaluate_point, size, 1, power)


def test_a_huge_sample_skips_enumeration_without_failure():
    result = check_statement(find_statement("equation-2"), replace(TWO_INPUTS, T=10**6))
    assert "enumerated" in result.on_problem.unreached
    assert {"symbolic", "simulated"} <= set(result.on_problem.routes)
    assert not result.failures
