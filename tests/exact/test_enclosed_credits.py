"""RRLA's enclosed credits and their limits, against the exact values and the simulation."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla import exact
from rrla.exact.credits import passage_exact, passage_floats, walks
from rrla.exact.numerics import pmf_bounds
from rrla.runtime.interval import Interval, enclose_from_lower_bounds
from rrla.setting.reader import build_problem


def is_narrow(actual, width=1e-10):
    return actual.high - actual.low < width


def build_single_input_problem(row, experts, **more):
    experts = {f"e{h}": [label] for h, label in enumerate(experts)}
    table = {"labels": ["a", "b"], "T": 1, "V": 1, "joint": {"x": row}, "experts": experts}
    return build_problem(table | more)


@settings(max_examples=35)
@given(problems(experts=3, V=3), st.integers(1, 45))
def test_float_passages_enclose_the_exact_selection_statistics(problem, cycles):
    assume(problem.k)
    values = passage_exact.compute_selection_statistics(
        exact.scale_initial_credits(problem, 0), exact.compute_increments(problem, 0), cycles
    )
    lows = passage_floats.bound_selection_statistics(walks.build_credit_walks(problem, 0), cycles)
    for row, low, total in zip(values, lows, (1, cycles), strict=True):
        for value, actual in zip(row, enclose_from_lower_bounds(low, total), strict=True):
            assert value in actual
            assert is_narrow(actual)


@pytest.mark.parametrize(
    ("row", "experts", "more"),
    [
        ([9, 1], "ab", {"T": 5, "V": 3}),  # two positive drifts
        ([9, 1], "bb", {"model": [["b"]]}),  # all drifts negative
        ([1, 1], "ab", {}),  # none has a drift
        ([7, 3], "b", {"initial_credit": {"x": ["1/3", 40]}}),
    ],
)
def test_enclosures_hold_with_negligible_entries_and_levels_dropped(row, experts, more):
    problem = build_single_input_problem(row, experts, **more)
    for key in ("chosen", "mean_credit"):
        (values,), (actual,) = (
            getattr(exact, key)(problem, 150),
            getattr(exact, f"enclosed_{key}")(problem, 150),
        )
        assert all(
            v in enclosure and is_narrow(enclosure)
            for v, enclosure in zip(values, actual, strict=True)
        )


@pytest.mark.parametrize(
    ("first", "second"), [(1025, 1100), (1, (9, 3)), (130, (9, 65)), (2, (5, 7)), (1200, (2, 1024))]
)
def test_convolution_is_a_tight_lower_bound(first, second):
    draw = np.random.default_rng(0)
    a, b = draw.integers(1, 2**20, first), draw.integers(1, 2**20, second)
    product = np.apply_along_axis(np.convolve, -1, b, a) * 2.0**-80
    actual = pmf_bounds.convolve_round_down(a * 2.0**-40, b * 2.0**-40)
    assert (actual <= product).all()
    assert (actual > product * (1 - 1e-12)).all()


@pytest.mark.parametrize("weight", [7, 501])
def test_limit_for_two_equal_advisors_is_a_geometric_series(weight):
    # Each one's deepest fall is geometric with ratio r, and the model must fall strictly less.
    r, problem = (
        Fraction(weight - 2, weight),
        build_single_input_problem([weight, weight - 2], "a", model=[["a"]]),
    )
    model, _ = exact.compute_credit_limits(exact.get_fastest_quantities(problem), 0).chosen
    assert r / (1 + r) in model
    assert is_narrow(model, 1e-9)


@pytest.mark.slow
@settings(max_examples=18)
@given(problems(experts=3, T=2))
def test_limits_agree_with_the_simulation(problem):
    problem = replace(
        problem, initial_credit=tuple(tuple(c / 4 for c in row) for row in problem.initial_credit)
    )
    means = [problem.pi[0] * exact.lam(problem, h, 0) for h in range(problem.k + 1)]
    assume(all(abs(mu) > problem.reward_bound / 8 for mu in means))
    runs, cycles, limit = (
        1500,
        1200,
        exact.compute_credit_limits(exact.get_fastest_quantities(problem), 0),
    )
    simulated = rrla.simulate(problem, cycles=cycles, runs=runs, seed=1)
    error = sqrt(8 / runs)  # Hoeffding: a probability of 2e⁻¹⁶
    for h in range(problem.k + 1):
        credit = float(Interval.from_value(limit.mean_credit[h]).low)
        assert simulated.mean_credit[problem.inputs[0]][problem.advisors[h]] == pytest.approx(
            credit, abs=error * problem.reward_bound / 2
        )
        if limit.chosen:
            probability = float(Interval.from_value(limit.chosen[h]).low)
            assert simulated.chosen[problem.inputs[0]][problem.advisors[h]] == pytest.approx(
                probability, abs=error
            )
    assert (limit.chosen is None) == (problem.k > 0 and max(means) < 0)


@pytest.mark.slow
@settings(max_examples=18)
@given(problems(experts=3, T=2))
def test_limits_agree_with_a_billion_cycles(problem):
    means = [
        problem.pi[x] * exact.lam(problem, h, x)
        for x in range(problem.I)
        for h in range(problem.k + 1)
    ]
    limits = [
        exact.compute_credit_limits(exact.get_fastest_quantities(problem), x)
        for x in range(problem.I)
    ]
    assume(
        all(abs(mu) > problem.reward_bound / 20 for mu in means)
        and all(enclosure.chosen for enclosure in limits)
    )
    for limit, row in zip(limits, exact.enclosed_chosen(problem, 10**9), strict=True):
        for probability, actual in zip(map(Interval.from_value, limit.chosen), row, strict=True):
            assert is_narrow(actual, 1e-9)
            assert 0 in probability - actual
