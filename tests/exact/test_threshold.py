"""T₀ against a scan of exact values, and the loss bounds against the exact losses."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla import exact
from rrla.errors import InputError, OutOfReach, Undefined
from rrla.exact.fit import tail_bounds
from rrla.exact.numerics.generating_functions import FLOAT_PRECISION, to_interval
from rrla.exact.quantities import Quantities, compute_squared_errors
from rrla.exact.threshold import all_functions_bounds, crossings, explicit_class_bounds
from rrla.setting.reader import build_problem


def is_satisfied(problem, kind, T):
    problem = problem.resized(T=T)
    if kind == "sign":
        return exact.SIGN.find_violation(problem) is None
    eta = min(abs(problem.r(0, x)) for x in range(problem.I))
    return getattr(exact, f"a_{kind}")(problem) < eta**2 * min(problem.pi)


def has_T0(problem):
    return all(len(u) == 1 and problem.r(0, x) for x, u in enumerate(problem.best_labels))


def build_single_input_problem(row, matrix=None, **more):
    table = {"labels": ["a", "b"], "T": 1, "V": 1, "joint": {"x": row}} | more
    return build_problem(table | {"reward": [{"matrix": matrix}] if matrix else []})


@pytest.mark.slow
@settings(max_examples=60)
@given(problems())
def test_crossings_equal_a_scan_of_exact_values(problem):
    assume(has_T0(problem))
    for kind in crossings.KINDS:
        if (horizon := crossings._find_tail_bound_threshold(problem, kind)) > 45:
            continue
        scan = {T: is_satisfied(problem, kind, T) for T in range(1, horizon + 4)}
        assert exact.find_last_crossing(problem, kind) == max(
            (T + 1 for T in scan if not scan[T]), default=1
        )
        first = min(T for T in scan if scan[T])
        assert exact.find_first_crossing(problem, kind) == first
        for T in (1, max(first - 1, 1), first, first + 20):
            assert exact.is_past_first_crossing(problem.resized(T=T), kind) == (first <= T)


@given(problems(inputs=3, T=9))
def test_tail_bound_is_at_least_the_exact_loss(problem):
    assume(has_T0(problem))
    for loss, value in (
        (None, exact.p_miss(problem)),
        (compute_squared_errors(problem), exact.a_tight(problem)),
    ):
        assert (
            value
            <= to_interval(
                tail_bounds.evaluate_bound(
                    tail_bounds.build_loss_bound_terms(problem, loss), problem.T
                )
            ).high
        )


def test_last_crossing_can_exceed_the_first():
    problem = build_single_input_problem([7, 1], [[2, -2], [-1, 2]])
    assert [is_satisfied(problem, "proof", T) for T in (1, 2, 3)] == [True, False, True]
    assert (
        exact.find_first_crossing(problem, "proof"),
        exact.find_last_crossing(problem, "proof"),
    ) == (1, 3)


@pytest.mark.parametrize("model", ["all", [["a"], ["b"]]])
@pytest.mark.parametrize(("perturbation", "T0"), [(0, 102), (1, 100)])
def test_equality_at_the_threshold_is_decided_exactly(model, perturbation, T0):
    # Rewards that put γ at exactly 0 at T = 101, or above it by far less than a ball can see.
    miss = sum(Fraction(comb(101, n) * 2 ** (101 - n) * 1**n, 3**101) for n in range(51, 102))
    shift = (2 * miss - 1) / 3 + Fraction(perturbation, 10**200)
    problem = build_single_input_problem(
        [2, 1], [[1 + shift, shift - 1], [shift - 1, 1 + shift]], model=model
    )
    assert (exact.gamma(problem.resized(T=101))[0] == 0) == (perturbation == 0)
    assert exact.find_last_crossing(problem, "sign") == T0
    assert Quantities(
        problem.resized(T=101), enclosed=True
    ).sign_failure == exact.SIGN.find_violation(problem.resized(T=101))


def test_T0_of_the_threshold_class_matches_the_exact_values():
    problem = rrla.example("thresholds")
    T0 = exact.find_last_crossing(problem, "tight")
    assert [is_satisfied(problem, "tight", T) for T in (T0 - 1, T0, T0 + 1)] == [False, True, True]


@settings(max_examples=60)
@given(problems(inputs=3, labels=3), st.integers(1, 150), st.sampled_from([1, 1e-2, 0]))
def test_all_functions_bounds_enclose_the_expected_losses(problem, T, cutoff_ratio):
    problem = replace(problem, model=None)
    assume(all(len(labels) == 1 for labels in problem.best_labels))
    for loss, value in ((None, exact.p_miss), (compute_squared_errors(problem), exact.a_tight)):
        actual = to_interval(
            all_functions_bounds.enclose_expected_losses(
                problem, loss, range(max(T - 9, 1), T + 5), cutoff_ratio, FLOAT_PRECISION
            )[-5]
        )
        assert value(problem.resized(T=T)) in actual
        assert cutoff_ratio or actual.high - actual.low < 1e-8


@settings(max_examples=60)
@given(problems(inputs=2, labels=3), st.integers(1, 25))
def test_explicit_class_bounds_enclose_the_expected_losses(problem, T):
    problem = replace(problem, model=tuple(problem.iter_predictors())[:4], T=T)
    assume(problem.class_size > 1 and all(len(labels) == 1 for labels in problem.best_labels))
    for loss, value in ((None, exact.p_miss), (compute_squared_errors(problem), exact.a_tight)):
        actual = to_interval(
            explicit_class_bounds.enclose_expected_losses(problem, loss, range(T, T + 2), 400)[0]
        )
        assert value(problem) in actual
        assert problem.class_size > 2 or actual.high - actual.low < 1e-8


def test_T0_is_equal_for_an_explicit_class_and_all_functions():
    explicit, every = (
        build_single_input_problem([21, 19], model=model) for model in ([["a"], ["b"]], "all")
    )
    assert (
        exact.find_last_crossing(explicit, "proof")
        == exact.find_last_crossing(every, "proof")
        > 2000
    )


def test_large_T0_matches_the_enclosures():
    joint = {"x": [23, 19], "y": [3, 30], "z": [14, 17]}
    problem = build_problem({"labels": ["a", "b"], "T": 1, "V": 1, "joint": joint})
    T0, limit = exact.find_last_crossing(problem, "proof"), problem.r(0, 0) ** 2 * min(problem.pi)
    before, at = (Quantities(problem.resized(T=T), enclosed=True).a_proof for T in (T0 - 1, T0))
    assert T0 > 1000
    assert before.low > limit > at.high


def test_T0_is_undefined_when_eta_is_zero():
    with pytest.raises(Undefined, match="'x3'"):
        exact.find_last_crossing(rrla.example("majority"), "sign")


def test_near_tie_and_unknown_kind_are_rejected():
    problem = build_single_input_problem([10**12 + 1, 10**12])
    with pytest.raises(OutOfReach):
        exact.find_last_crossing(problem, "proof")
    with pytest.raises(OutOfReach):
        exact.find_first_crossing(problem, "proof")
    with pytest.raises(InputError, match="'tight'"):
        exact.find_last_crossing(problem, "tigth")
