"""The distribution of f̂ and the quantities derived from it, against literal enumeration."""

# ruff: noqa: B023  (each lambda is called within its iteration)

from dataclasses import replace
from fractions import Fraction
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla import exact
from rrla.errors import Undefined
from rrla.exact.fit import poisson_inputs, tail_bounds
from rrla.exact.fit.scoring import build_scorings
from rrla.exact.numerics.generating_functions import to_interval
from rrla.exact.quantities import Quantities, compute_squared_errors
from rrla.routes import enumeration
from rrla.routes.enumeration import covariance, law, mean
from rrla.setting.problem import TIES
from rrla.setting.reader import build_problem


@settings(max_examples=60)
@given(problems(inputs=3, T=3))
def test_fit_distribution_equals_enumeration(problem):
    fits, r = enumeration.fitted_law(problem), problem.model_rewards
    for x in range(problem.I):
        assert list(exact.compute_marginal(problem, x)) == [
            mean(fits, lambda f: f[x] == u) for u in range(problem.J)
        ]
        assert exact.gamma(problem)[x] == mean(fits, lambda f: r[x][f[x]])
        for z in range(problem.I):
            assert exact.pair_law(problem, x, z) == law(((f[x], f[z]), w) for f, w in fits.items())
            assert exact.C(problem, x, z) == covariance(
                fits, lambda f: r[x][f[x]], lambda f: r[z][f[z]]
            )
    if any(len(labels) > 1 for labels in problem.best_labels):
        with pytest.raises(Undefined, match="at input"):
            exact.p_miss(problem)
        return
    assert exact.p_miss(problem) == mean(fits, lambda f: f != problem.best_predictor)
    assert exact.a_tight(problem) == mean(
        fits,
        lambda f: sum(problem.pi[x] * (r[x][u] - problem.r(0, x)) ** 2 for x, u in enumerate(f)),
    )


@pytest.mark.parametrize("name", ["base", "ratio-above-one", "three-advisors"])
def test_M_equals_the_covariance_of_one_cycle_after_lock_in(name):
    problem = rrla.example(name).resized(V=2)
    ahead = tuple(
        tuple(Fraction(h == problem.h(x)) for h in range(problem.k + 1)) for x in range(problem.I)
    )
    after = enumeration.next_credit_law(problem, ahead)
    for x, row in enumerate(exact.M(problem)):
        assert exact.step_law(problem, x, problem.h(x)) == law(
            (c[x][problem.h(x)] - 1, w) for c, w in after.items()
        )
        for z, entry in enumerate(row):
            assert entry == covariance(
                after, lambda c: c[x][problem.h(x)], lambda c: c[z][problem.h(z)]
            )


@pytest.mark.parametrize("ties", TIES)
def test_threshold_class_tracks_three_scores_in_any_input_order(ties):
    order = Random(0).sample(range(12), 12)
    model = [["ab"[x < threshold] for x in order] for threshold in range(13)]
    joint = {f"x{x}": [1 + x % 5, 3] for x in order}
    problem = build_problem(
        {"labels": ["a", "b"], "T": 16, "V": 1, "joint": joint, "model": model, "ties": ties}
    )
    assert max(len(stage.source) for stage in build_scorings(problem)[0].stages) == 3
    for value, actual in zip(exact.gamma(problem), exact.enclosed(problem).gamma, strict=True):
        assert value in actual
        assert actual.high - actual.low < 1e-10


@settings(max_examples=40)
@given(problems(inputs=3, labels=4), st.sampled_from([1, 7, 30]), st.sampled_from([1e-16, 1e-2]))
def test_poissonized_fit_encloses_the_exact_distribution(problem, T, ratio):
    problem = replace(problem, model=None, T=T)
    with patch.object(poisson_inputs, "NEGLIGIBLE_RATIO", ratio):
        actual = poisson_inputs.PoissonizedFit(problem)
    law, r = exact.compute_fit_distribution(problem, range(T, T + 1)), problem.model_rewards
    pairs = [*zip(law.compute_marginal(0), actual.compute_marginal(0), strict=True)]
    pairs += zip(law.compute_expected_losses(r), actual.compute_expected_losses(r), strict=True)
    if problem.I > 1:
        pairs += [
            (
                law.compute_product_expectation((0, r[0]), (1, r[1])),
                actual.compute_product_expectation((0, r[0]), (1, r[1])),
            )
        ]
    if all(len(labels) == 1 for labels in problem.best_labels):
        pairs += zip(
            law.compute_miss_probabilities(), actual.compute_miss_probabilities(), strict=True
        )
    for value, ball in pairs:
        assert value in to_interval(ball)
        assert ratio > 1e-9 or ball.rad() < 1e-9


@pytest.mark.parametrize("ties", TIES)
def test_poissonized_fit_encloses_a_vote_with_both_tails_truncated(ties):
    joint = {"x": [16, 15, 15], "y": [1, 40, 2]}
    problem = build_problem({"labels": list("abc"), "T": 330, "V": 1, "joint": joint, "ties": ties})
    for value, ball in zip(
        exact.compute_marginal(problem, 0),
        poisson_inputs.PoissonizedFit(problem).compute_marginal(0),
        strict=True,
    ):
        assert value in to_interval(ball)
        assert ball.rad() < 1e-11


@given(problems(inputs=3, labels=2) | problems(), st.integers(13, 24))
def test_enclosures_are_narrow_and_contain_the_exact_values(problem, T):
    problem = problem.resized(T=T)
    enclosed = Quantities(problem, enclosed=True)
    pairs = [*zip(exact.gamma(problem), enclosed.gamma, strict=True)]
    pairs += [(exact.C(problem, 0, z), enclosed.C(0, z)) for z in range(problem.I)]
    if all(len(labels) == 1 for labels in problem.best_labels):
        pairs += [
            (exact.p_miss(problem), enclosed.p_miss),
            (exact.a_tight(problem), enclosed.a_tight),
        ]
        assert enclosed.sign_failure == exact.SIGN.find_violation(problem)
    for value, actual in pairs:
        assert value in actual
        assert actual.high - actual.low < 1e-9


@pytest.mark.parametrize("explicit", [False, True])
def test_enclosures_hold_with_negligible_terms_and_competitors_dropped(explicit):
    joint = {"x": [11, 9], "y": [0, 30], "z": [39, 1]}
    problem = build_problem({"labels": ["a", "b"], "T": 500, "V": 2, "joint": joint})
    enclosed = Quantities(
        replace(problem, model=tuple(problem.iter_predictors())) if explicit else problem,
        enclosed=True,
    )
    assert exact.p_miss(problem) in enclosed.p_miss
    for row, intervals in zip(exact.M(problem), enclosed.M, strict=True):
        for value, actual in zip(row, intervals, strict=True):
            assert value in actual
            assert actual.high - actual.low < 1e-10


def test_tail_bound_fit_encloses_the_exact_distribution():
    problem = rrla.example("thresholds").resized(T=60)
    tail, r = tail_bounds.TailBoundFit(problem), problem.model_rewards
    both = exact.C(problem, 1, 2) + exact.gamma(problem)[1] * exact.gamma(problem)[2]
    assert both in to_interval(tail.compute_product_expectation((1, r[1]), (2, r[2])))
    assert exact.a_tight(problem) in to_interval(
        tail.compute_expected_losses(compute_squared_errors(problem))[0]
    )
    assert all(
        q in to_interval(b)
        for q, b in zip(exact.compute_marginal(problem, 2), tail.compute_marginal(2), strict=True)
    )
    assert (
        0 < Quantities(problem.resized(T=10**9), enclosed=True).p_miss.high < Fraction(1, 10**1000)
    )


@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("rows", [[[5, 2], [1, 3], [9, 2]], [[4, 2, 1, 1], [1, 2, 6, 3]]])
def test_all_functions_equal_the_same_class_given_explicitly(rows, ties):
    joint = {f"x{x}": row for x, row in enumerate(rows)}
    labels = list("abcd"[: len(rows[0])])
    problem = build_problem({"labels": labels, "T": 14, "V": 3, "ties": ties, "joint": joint})
    explicit = replace(problem, model=tuple(problem.iter_predictors()))
    assert exact.p_miss(problem) == exact.p_miss(explicit)
    assert exact.pair_law(problem, 0, problem.I - 1) == exact.pair_law(explicit, 0, problem.I - 1)


def test_all_functions_are_never_enumerated():
    joint = {f"x{x}": [5, 1, 1] for x in range(60)}
    problem = build_problem({"labels": ["a", "b", "c"], "T": 1, "V": 1, "joint": joint})
    assert exact.p_miss(problem) == Fraction(2, 7)  # the one point must carry the first label


def test_sign_failure_names_the_input():
    problem = rrla.example("sign-flip")
    assert exact.gamma(problem) == (Fraction(-1, 343),)
    assert "'x'" in exact.SIGN.find_violation(problem)
    for quantity in (exact.M, exact.tau):
        with pytest.raises(Undefined, match=r"\(S\)"):
            quantity(problem)


def test_single_predictor_class_accepts_any_T():
    problem = rrla.example("three-advisors")
    assert exact.M(problem.resized(T=10**9)) == exact.M(problem)
