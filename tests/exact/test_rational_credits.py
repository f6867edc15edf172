"""The exact credits against literal enumeration, and their methods against each other."""

# ruff: noqa: B023  (each lambda is called within its iteration)

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla import exact
from rrla.errors import InputError, OutOfReach
from rrla.exact.credits import margins, passage_exact
from rrla.exact.credits.increments import compute_increments
from rrla.routes import enumeration
from rrla.routes.enumeration import law, mean, most_credible
from rrla.setting.problem import ALGORITHMS, TIES
from rrla.setting.reader import build_problem


@settings(max_examples=60)
@given(problems(labels=2, T=1), st.integers(1, 2), st.sampled_from(ALGORITHMS))
def test_credits_equal_enumeration(problem, cycles, algorithm):
    credits = enumeration.credit_law(problem, cycles, algorithm)
    for x in range(problem.I):
        at_x = law((c[x], w) for c, w in credits.items())
        assert exact.credit_law(problem, x, cycles, algorithm) == at_x
        for h in range(problem.k + 1):
            selected = mean(at_x, lambda c: most_credible(c) == h)
            assert exact.chosen(problem, cycles, algorithm)[x][h] == selected
            assert (
                exact.mean_credit(problem, cycles, algorithm)[x][h]
                == mean(at_x, lambda c: c[h]) / cycles
            )


@given(problems(T=2, experts=3), st.integers(3, 6))
def test_margins_agree_with_the_full_credit_distribution(problem, cycles):
    for x in range(problem.I):
        credits = exact.credit_law(problem, x, cycles)
        for h in range(problem.k + 1):
            assert exact.chosen(problem, cycles)[x][h] == mean(
                credits, lambda c: most_credible(c) == h
            )
            assert (
                exact.mean_credit(problem, cycles)[x][h] == mean(credits, lambda c: c[h]) / cycles
            )


def test_sparse_rewards_equal_enumeration():
    table = {"labels": ["a", "b"], "T": 1, "V": 2, "joint": {"x": [2, 1]}, "experts": {"e": ["b"]}}
    problem = build_problem(table | {"reward": [{"matrix": [[10**20 + 1, -1], [-(10**20), 3]]}]})
    assert not margins.is_applicable(compute_increments(problem, 0))
    credits = enumeration.credit_law(problem, 3)
    assert exact.chosen(problem, 3)[0][0] == mean(credits, lambda c: most_credible(c[0]) == 0)
    assert exact.mean_credit(problem, 3)[0][1] == mean(credits, lambda c: c[0][1]) / 3


@pytest.mark.parametrize("ties", TIES)
def test_nrla_equals_enumeration_after_regrouping_terms(ties):
    table = {"labels": ["a", "b"], "T": 1, "V": 1, "joint": {"x": [3, 2]}, "experts": {"e": ["b"]}}
    problem = build_problem({**table, "ties": ties})
    expected = law((c[0], w) for c, w in enumeration.credit_law(problem, 6, "nrla").items())
    assert exact.credit_law(problem, 0, 6, "nrla") == expected


@settings(max_examples=35)
@given(problems(T=2, experts=4), st.integers(0, 4))
def test_passage_times_agree_with_the_full_credit_distribution(problem, cycles):
    assume(problem.k)
    credits = exact.credit_law(problem, 0, cycles)
    selected, counts = passage_exact.compute_selection_statistics(
        exact.scale_initial_credits(problem, 0), exact.compute_increments(problem, 0), cycles
    )
    for h in range(problem.k + 1):
        assert selected[h] == mean(credits, lambda c: most_credible(c) == h)
        gain = mean(credits, lambda c: c[h]) - problem.initial_credit[0][h]
        assert counts[h] * problem.pi[0] * exact.lam(problem, h, 0) == gain


@pytest.mark.parametrize("name", ["base", "thresholds", "majority"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_requests_over_the_time_limit_are_rejected(name, algorithm):
    problem = rrla.example(name)
    for request in (
        lambda: exact.gamma(problem.resized(T=10**9)),
        lambda: exact.chosen(problem, 10**9, algorithm),
        lambda: exact.chosen(problem.resized(T=1, V=10**9), 2, algorithm),
        lambda: exact.chosen(problem.resized(T=10**9), 2, algorithm),
    ):
        with pytest.raises(OutOfReach):
            request()


@pytest.mark.parametrize(("cycles", "algorithm"), [(-1, "rrla"), (1.5, "rrla"), (1, "NRLA ")])
def test_invalid_horizon_is_rejected(cycles, algorithm):
    with pytest.raises(InputError):
        exact.chosen(rrla.example("base"), cycles, algorithm)
