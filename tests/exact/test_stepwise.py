"""The cycle-by-cycle enclosures, NRLA's above all, against exact values and other methods."""

from dataclasses import replace
from fractions import Fraction
from math import comb
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import problems, with_one_good_advisor

import rrla
from rrla import exact
from rrla.exact.credits import (
    credit_process,
    enclosures,
    lock_in_distribution,
    score_process,
    stepwise,
    walks,
)
from rrla.exact.credits.exponents import bound_drawdown
from rrla.exact.credits.rational import compute_credit_summary
from rrla.runtime import budget
from rrla.setting.problem import TIES
from rrla.setting.reader import build_problem


def build_two_label_problem(row, experts, **options):
    experts = {f"e{h}": [label] for h, label in enumerate(experts)}
    table = {"labels": ["a", "b"], "T": 1, "V": 1, "joint": {"x": row}, "experts": experts}
    return build_problem(table | options)


def assert_encloses(summary, expected, max_width=1e-9):
    for intervals, values in zip(summary, expected, strict=True):
        for interval, value in zip(intervals, values, strict=True):
            assert value in interval
            assert interval.high - interval.low < max_width


@settings(max_examples=60)
@given(problems(T=2), st.integers(0, 4))
def test_nrla_enclosure_contains_the_exact_values(problem, cycles):
    horizons = sorted({cycles // 2, cycles})
    for n, summary in zip(horizons, stepwise.enclose_nrla(problem, 0, horizons), strict=True):
        assert_encloses(summary, compute_credit_summary(problem, 0, n, "nrla"))


@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("expert", "ab")
def test_nrla_enclosure_contains_the_exact_values_after_absorption(ties, expert):
    problem = build_two_label_problem([200, 1], expert, ties=ties)
    scores = score_process.ScoreProcess(problem, score_process.MissBounds(problem, 0), 30)
    assert scores.absorption_time < 20
    (summary,) = stepwise.enclose_nrla(problem, 0, [30])
    assert_encloses(summary, compute_credit_summary(problem, 0, 30, "nrla"))


@settings(max_examples=15)
@given(st.integers(3, 9), st.sampled_from("ab"), st.sampled_from(TIES), st.integers(-2, 2))
def test_enclosure_allows_for_the_reversals_that_it_ignores(weight, expert, ties, credit):
    # With so large a coupling error, scores and credits are absorbed within a few cycles.
    problem = build_two_label_problem(
        [weight, 1], expert, ties=ties, initial_credit={"x": [credit, 0]}
    )
    error = Fraction(1, 20)
    with (
        patch.object(credit_process, "COUPLING_ERROR", error),
        patch.object(score_process, "COUPLING_ERROR", error),
    ):
        ((selected, gains),) = stepwise.enclose_nrla(problem, 0, [12])
    expected_selected, expected_gains = compute_credit_summary(problem, 0, 12, "nrla")
    assert_encloses([selected], [expected_selected], max_width=0.25)
    assert_encloses([gains], [expected_gains], max_width=6)


@settings(max_examples=15)
@given(st.integers(2, 9), st.sampled_from(["a", "ab", "aa"]), st.sampled_from([0.001, 0.05]))
def test_absorbed_state_loses_the_probability_of_its_reversal(weight, experts, threshold):
    problem = build_two_label_problem([weight, 1], experts, model=[["a"]])
    with patch.object(credit_process, "MIN_STATE_PROBABILITY", threshold):
        (summary,) = stepwise.enclose_nrla(problem, 0, [20])
    selected, gains = compute_credit_summary(problem, 0, 20, "rrla")
    assert_encloses(summary[:1], [selected], max_width=1)
    assert_encloses(summary[1:], [gains], max_width=20)


def test_nrla_enclosure_excludes_the_values_of_rrla():
    problem = rrla.example("base")
    ((model, _),) = exact.enclosed_mean_credit(problem, 30, "nrla")
    assert exact.mean_credit(problem, 30)[0][0] not in model


@pytest.mark.parametrize("cycles", [1000, 10**6])
def test_nrla_enclosures_are_narrow_at_long_horizons(cycles):
    two_good = build_two_label_problem([7, 3], "a", T=10, V=5)
    for problem in (rrla.example("base"), two_good):
        result = rrla.analyze(
            problem, "chosen,mean_credit,mean_reward", cycles, algorithm="nrla", enclose=True
        )
        values = [*result["chosen"]["x"].values(), *result["mean_credit"]["x"].values()]
        assert all(value.high - value.low < 1e-9 for value in [*values, result["mean_reward"]])
        assert 0 < problem.r(0, 0) - result["mean_reward"].low < Fraction(3, cycles)


def test_nrla_rejects_finely_divided_rewards_within_a_few_cycles(monkeypatch):
    reward = [{"matrix": [["1.253", "-2.371"], ["-1.107", "0.991"]]}]
    table = {"labels": ["a", "b"], "T": 10, "V": 5, "reward": reward, "experts": {"e": ["b", "b"]}}
    problem = build_problem(table | {"joint": {"easy": [14, 1], "hard": [14, 2]}})
    monkeypatch.setattr(budget, "MAX_BYTES", 3e8)
    cycle = credit_process.CreditProcess.advance_cycle
    with (
        patch.object(credit_process.CreditProcess, "advance_cycle", autospec=True) as advance,
        pytest.raises(rrla.OutOfReach, match=r"'hard' after .* more memory"),
    ):
        advance.side_effect = cycle
        exact.enclosed_chosen(problem, 10**6, "nrla")
    assert advance.call_count < 6


@pytest.mark.slow
def test_nrla_enclosure_agrees_with_the_simulation():
    problem, runs = build_two_label_problem([7, 3], "ab", V=2), 20_000
    simulated = rrla.simulate(problem, cycles=60, runs=runs, algorithm="nrla", seed=1).chosen["x"]
    (enclosed,) = exact.enclosed_chosen(problem, 60, "nrla")
    radius = (8 / runs) ** 0.5  # Hoeffding: exceeded with probability 2e⁻¹⁶
    assert [float(q.low) for q in enclosed] == pytest.approx([*simulated.values()], abs=radius)


@pytest.mark.parametrize(("T", "credits"), [(14, [0, 0]), (4, [0, 3])])
def test_fixed_model_bound_contains_the_exact_values(monkeypatch, T, credits):
    problem = build_two_label_problem([50, 1], "b", T=T, initial_credit={"x": credits})
    monkeypatch.setattr(enclosures, "NEGLIGIBLE_ERROR", 1)
    (summary,) = enclosures._enclose_nrla(problem, 0, (7,))
    assert_encloses(summary, compute_credit_summary(problem, 0, 7, "nrla"), max_width=1e-6)


@settings(max_examples=30)
@given(problems(), st.integers(1, 25), st.sampled_from([0, 1000]))
def test_rrla_enclosure_contains_the_exact_values(problem, cycles, min_dense_cycles):
    with patch.object(credit_process, "MIN_DENSE_CYCLES", min_dense_cycles):
        (summary,) = stepwise.enclose_rrla(problem, 0, [cycles])
    assert_encloses(summary, compute_credit_summary(problem, 0, cycles, "rrla"))


@pytest.mark.parametrize(("row", "answer", "experts"), [([1, 3], "a", "a"), ([3, 1], "a", "ba")])
def test_matrix_powers_enclose_the_exact_values(monkeypatch, row, answer, experts):
    problem = build_two_label_problem(row, experts, model=[[answer]])
    monkeypatch.setattr(credit_process, "MIN_DENSE_CYCLES", 0)
    credits, answers = stepwise._start_rrla(problem, 0, 150)
    summaries = stepwise._run_fixed_model(credits, answers, [37, 150])
    assert credits.powers
    for n, summary in zip([37, 150], summaries, strict=True):
        assert_encloses(summary, compute_credit_summary(problem, 0, n, "rrla"), max_width=1e-8)


@settings(max_examples=12)
@given(problems(labels=2, V=1).map(with_one_good_advisor))
def test_stepwise_lock_in_agrees_with_the_passage_times(problem):
    assume(problem and problem.k and not exact.SIGN.find_violation(problem))
    walkers = walks.build_credit_walks(problem, 0)
    (walk,) = (w.walk for w in walkers if w.advisor == problem.h(0))
    assume(walk.variance < 10 * walk.mean**2 and len(walk.step.probabilities) < 60)
    actual = stepwise.enclose_lock_in_cdf(problem, 0, walk, 6)
    expected = lock_in_distribution.enclose_lock_in_cdf(walkers, problem.h(0), 6)
    assert actual.missing < 1e-9
    assert all(0 in actual.evaluate_at(n) - expected.evaluate_at(n) for n in range(7))


def test_enclosures_are_narrow_at_a_very_rare_input():
    joint = {"common": [10**20, 1], "rare": [3, 1]}
    table = {"labels": ["a", "b"], "T": 3, "V": 2, "joint": joint, "experts": {"e": ["b", "a"]}}
    problem = build_problem(table)
    assert_encloses(exact.enclosed_chosen(problem, 2), exact.chosen(problem, 2))
    assert exact.enclosed_chosen(problem, 10**4)[1][1].low > 1 - 1e-9
    # The untrained model answers as the expert does, and each minimum is geometric with ratio 1/3.
    limit = rrla.analyze(problem, "chosen", "inf")["chosen"]["rare"]["model"]
    assert float(limit.low) == pytest.approx(0.25, abs=1e-9) == float(limit.high)


@pytest.mark.parametrize("V", [1, 3])
def test_drawdown_bound_is_close_above_the_gamblers_ruin_probability(V):
    drawdown = bound_drawdown([(1, {1: 3, -1: 1})], V, Fraction(1, 3**20))
    assert 20 <= drawdown <= 22
    assert bound_drawdown([(1, {1: 1, -1: 1})], V, Fraction(1, 2)) == float("inf")


def test_reward_ratios_contain_the_closed_form():
    # With no expert, NRLA's reward after j cycles is that of a majority vote of j + 1 points.
    problem = replace(build_two_label_problem([3, 1], ""), ties="uniform")
    for j, ratio in exact.enclose_reward_ratios(problem, [2, 4, 40]).items():
        n = j + 1
        miss = sum(Fraction(comb(n, k) * 3**k, 4**n) for k in range(n // 2 + 1))
        assert_encloses([[ratio]], [[exact.gamma(problem)[0] / (Fraction(1, 2) - miss)]], 1e-8)
