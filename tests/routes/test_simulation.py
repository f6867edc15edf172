"""The simulation against the literal enumeration, and `rrla simulate`."""

import json
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla.data.simulation import simulate
from rrla.routes import enumeration
from rrla.routes.simulation import Trial, simulate_credit_paths
from rrla.runtime import progress
from rrla.setting.bundled import example_path
from rrla.setting.problem import ALGORITHMS, TIES
from rrla.setting.reader import build_problem

BASE = rrla.example("base")
LOCKED = replace(BASE, initial_credit=((Fraction(9), Fraction(0)),))


def make_problem(**keys):
    return build_problem({"labels": ["a", "b"], "T": 1, "V": 1, "joint": {"x": [1, 1]}, **keys})


def matches_distribution(p, runs, distribution, cycles):
    """Whether every mean credit and every chance of being chosen is within its interval."""
    trial, reach = Trial(0), cycles * p.reward_bound
    for x, h in product(range(p.I), range(p.k + 1)):
        start = p.initial_credit[x][h]
        credit = sum(w * c[x][h] for c, w in distribution.items())
        chosen = sum(w for c, w in distribution.items() if enumeration.most_credible(c[x]) == h)
        if credit not in trial.mean(runs.credit[:, x, h], start - reach, start + reach):
            return False
        if chosen not in trial.chance(runs.chosen[:, x] == h):
            return False
    return True


@settings(max_examples=25)
@given(problems(labels=2, T=2, V=1), st.sampled_from(ALGORITHMS))
def test_two_cycles_match_enumeration(p, algorithm):
    runs = Trial(1).runs(p, 2, 50_000, algorithm)
    assert matches_distribution(p, runs, enumeration.credit_law(p, 2, algorithm), 2)
    assert (runs.turns.sum(2) == 2).all()


@given(problems())
def test_fitted_predictor_matches_enumeration(p):
    trial, distribution = Trial(2), enumeration.fitted_law(p)
    fitted = trial.runs(p, runs=30_000).fitted
    for f in product(range(p.J), repeat=p.I):
        assert distribution.get(f, 0) in trial.chance((fitted == f).all(1))


@pytest.mark.parametrize(("simulated", "enumerated"), list(product(TIES, repeat=2)))
def test_wrong_tie_rule_is_rejected(simulated, enumerated):
    p = LOCKED.resized(T=2)
    distribution = enumeration.credit_law(replace(p, ties=enumerated), 1)
    runs = Trial(3).runs(replace(p, ties=simulated))
    assert matches_distribution(p, runs, distribution, 1) == (simulated == enumerated)


@pytest.mark.parametrize(("simulated", "enumerated"), list(product(ALGORITHMS, repeat=2)))
def test_wrong_algorithm_is_rejected(simulated, enumerated):
    distribution = enumeration.credit_law(LOCKED, 3, enumerated)
    runs = Trial(4).runs(LOCKED, 3, algorithm=simulated)
    assert matches_distribution(LOCKED, runs, distribution, 3) == (simulated == enumerated)


def test_covariance_interval_excludes_printed_M():
    trial = Trial(5)
    step = trial.runs(LOCKED).credit[:, 0, 0] - 9
    interval = trial.covariance(step, step, -1, 1)
    assert Fraction(119, 256) in interval
    assert interval.low > Fraction(175, 512) + Fraction(1, 10)


def test_change_takes_effect_after_its_cycle():
    before = make_problem(joint={"x": [1, 0]}, model=[["a"]])
    after = make_problem(joint={"x": [0, 1]}, model=[["a"]])
    assert (Trial(0).runs(before, 10, 5, change=(7, after)).credit == 7 - 3).all()
    with pytest.raises(rrla.InputError, match="only the joint"):
        Trial(0).runs(before, change=(1, make_problem()))


def test_decimal_credits_tie_exactly():
    """In floats, 0.1 + 0.1 + 0.1 would overtake 0.3."""
    p = make_problem(
        joint={"x": [1, 0]},
        experts={"e": ["a"]},
        reward={"matrix": [["-0.1", 0], ["-0.2", 0]]},
        initial_credit={"x": ["0.4", "0.1"]},
    )
    assert simulate_credit_paths(p, 4, 1)[0, :, 0].tolist() == [
        [0.4, 0.1],
        [0.3, 0.1],
        [0.2, 0.1],
        [0.1, 0.1],
        [0.1, 0.0],
    ]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("big", [2**58, 2**62, 10**40])
def test_credits_may_exceed_int64(big, algorithm):
    p = make_problem(joint={"x": [1, 0]}, reward={"matrix": [[big, -1], [-1, 1]]})
    assert simulate(p, 100, 3, algorithm).mean_credit == {"x": {"model": pytest.approx(big)}}


@pytest.mark.parametrize("ties", TIES)
def test_arbitrary_precision_matches_enumeration(ties):
    tiny = Fraction(1, 10**30)
    p = make_problem(T=2, ties=ties, joint={"x": [3, 1]}, reward={"matrix": [[1, tiny], [tiny, 1]]})
    assert matches_distribution(p, Trial(6).runs(p, 1, 20_000), enumeration.credit_law(p, 1), 1)


def test_all_functions_class_is_not_materialized():
    p = make_problem(T=10**9, V=10**6, joint={f"x{i}": [1, 2] for i in range(200)})
    result = simulate(p, 2, 10)
    assert sum(row["model"] for row in result.mean_credit.values()) == pytest.approx(1 / 3, 0.01)


def test_result_depends_on_seed_but_not_threads():
    p = replace(rrla.example("thresholds"), ties="uniform")
    single_thread, two_threads, five_threads = (
        simulate(p, 300, 3000, seed=7, threads=n) for n in (1, 2, 5)
    )
    assert single_thread == two_threads == five_threads
    assert simulate(p, 300, 3000, seed=8).mean_credit != single_thread.mean_credit


def test_summary_matches_individual_runs():
    from rrla.routes.simulation.runs import simulate_final_states

    p, n, count = rrla.example("thresholds"), 30, 1500
    result, runs = (
        simulate(p, n, count, seed=9),
        simulate_final_states(p, n, count, 9, "rrla", None),
    )

    def to_array(table):
        return np.array([list(row.values()) for row in table.values()])

    reduced = runs.credit[:, range(p.I), [p.h(x) for x in range(p.I)]]
    assert np.allclose(result.covariance, np.cov(reduced.T) / n)
    assert np.allclose(to_array(result.mean_credit), runs.credit.mean(0) / n)
    assert np.allclose(to_array(result.standard_error), runs.credit.std(0, ddof=1) / n / count**0.5)
    assert np.allclose(to_array(result.chosen)[:, 1], (runs.chosen == 1).mean(0))


def test_large_initial_credit_preserves_covariance():
    huge = replace(BASE, initial_credit=((Fraction(10**17), Fraction(0)),))
    assert simulate(huge, 5, 500).covariance == simulate(LOCKED, 5, 500).covariance


def test_memory_is_independent_of_cycles_and_runs():
    def measure_peak(cycles, runs):
        tracemalloc.start()
        simulate(BASE, cycles, runs, threads=1)
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak_bytes

    simulate(BASE, 500, 2048)
    assert max(measure_peak(10_000, 2048), measure_peak(500, 40_960)) < 2 * measure_peak(500, 2048)


def test_interrupt_stops_simulation():
    def interrupt(items, doing, total):
        yield next(iter(items))
        raise KeyboardInterrupt

    token = progress.listener.set(interrupt)
    with pytest.raises(KeyboardInterrupt):
        simulate(BASE, 10**8, 1000)
    progress.listener.reset(token)


@pytest.mark.parametrize(
    "request_",
    [{"cycles": 0}, {"runs": 1.5}, {"seed": -1}, {"algorithm": "RRLA"}, {"threads": 0}, {"T": 0}],
)
def test_simulate_rejects_invalid_arguments(request_):
    with pytest.raises(rrla.InputError):
        simulate(BASE, **{"cycles": 1, "runs": 1, **request_})


def test_requests_above_limits_are_rejected():
    for request in (
        lambda: simulate(BASE, 10**9, 10**9),
        lambda: simulate(BASE, 10**400, 1),
        lambda: simulate(make_problem(reward={"matrix": [["1e400", 0], [0, 1]]}), 1, 1),
        lambda: Trial(0).runs(BASE, runs=10**8),
        lambda: Trial(0).runs(BASE, cycles=10**7),
        lambda: Trial(0).samples(BASE, 1, 10**9),
        lambda: simulate_credit_paths(BASE, 10**5, 10**3),
    ):
        with pytest.raises(rrla.OutOfReach):
            request()


def test_simulate_command_matches_function(run):
    arguments = (
        "simulate",
        example_path("base"),
        "--cycles",
        20,
        "--runs",
        100,
        "--seed",
        3,
        "--T",
        4,
    )
    printed = json.loads(run(*arguments, "--algorithm", "nrla", "--json").stdout)
    result = simulate(BASE, 20, 100, "nrla", 3, T=4)
    for key in ("chosen", "mean_credit", "covariance"):
        assert printed[key] == getattr(result, key)
    assert f"{result.covariance[0][0]:.4g}" in run(*arguments, "--algorithm", "nrla").stdout


def test_covariance_is_undefined_without_H1(run, tmp_path):
    file = tmp_path / "p.toml"
    file.write_text(rrla.dumps(make_problem(joint={"[red]": [3, 1]}, experts={"twin": ["a"]})))
    arguments = "simulate", file, "--cycles", 2, "--runs", 5
    assert json.loads(run(*arguments, "--json").stdout)["covariance"] is None
    assert "(H1) fails at input '[red]'" in run(*arguments).stdout
