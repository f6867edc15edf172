"""Each baseline of `replay --compare` against its textbook definition."""

import json
from dataclasses import replace
from fractions import Fraction
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla.setting.bundled import example_path
from rrla.setting.problem import ALGORITHMS

SEATTLE = example_path("seattle"), example_path("seattle.csv")


def write_csv(directory, rows):
    path = directory / "data.csv"
    path.write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    return path


def list_outcomes(p, algorithm, rows):
    """Return, by input, an array [validation row, (is correct, reward), advisor]."""
    # Without experts the model is always followed, so this learner predicts the fitted label.
    credit = tuple(row[:1] for row in p.initial_credit)
    alone = replace(p, advisors=("model",), answers=(), reward=p.reward[:1], initial_credit=credit)
    learner, outcomes = rrla.Learner(alone, algorithm), {}
    for i, (name, label) in enumerate(rows[: len(rows) - len(rows) % (p.T + p.V)]):
        if i % (p.T + p.V) >= p.T:
            x, y = p.inputs.index(name), p.labels.index(label)
            answers = [p.labels.index(learner.predict_one(name)), *(f[x] for f in p.answers)]
            rewards = [p.R(x, u, y, h) for h, u in enumerate(answers)]
            outcomes.setdefault(x, []).append([[int(u == y) for u in answers], rewards])
        learner.learn_one(name, label)
    return {x: np.array(by_row, object) for x, by_row in outcomes.items()}


def select_maximizer(totals):
    return np.eye(len(totals), dtype=int)[max(range(len(totals)), key=lambda h: (totals[h], h))]


def iter_weights(method, rewards, scaled):
    """Yield the distribution of the advisor followed at each row of one input."""
    n, N = rewards.shape
    alpha, m = 1 / (max(n, 3) - 1), max(n, 3)
    entropy = -alpha * log(alpha) - (1 - alpha) * log(1 - alpha)
    eta, shares = sqrt(8 / m * (2 * log(N) + (m - 1) * entropy)), np.full(N, 1 / N)
    for t in range(n):
        weights = np.exp(sqrt(8 * log(N) / (t + 1)) * scaled[:t].sum(0))
        yield {
            "refitted_model": np.eye(N, dtype=int)[0],
            "best_advisor": select_maximizer(rewards.sum(0)),
            "follow_the_leader": select_maximizer(rewards[:t].sum(0)),
            "exponential_weights": weights / weights.sum(),
            "fixed_share": shares,
        }[method]
        updated = shares * np.exp(eta * scaled[t])
        shares = alpha / N + (1 - alpha) * updated / updated.sum()


@settings(max_examples=20)
@given(problems(), st.sampled_from(ALGORITHMS), st.sampled_from([1, 2**61]))
def test_baselines_match_definitions(tmp_path_factory, p, algorithm, scale):
    reward = np.array(p.reward) * scale + (scale > 1)
    p = replace(p, reward=tuple(tuple(tuple(map(tuple, m)) for m in h) for h in reward))
    rng = np.random.default_rng(0)
    rows = list(zip(rng.choice(p.inputs, 47), rng.choice(p.labels, 47), strict=True))
    path = write_csv(tmp_path_factory.getbasetemp(), rows)
    result, outcomes = (
        rrla.replay(p, path, "x", "y", algorithm, compare=True),
        list_outcomes(p, algorithm, rows),
    )
    row_count = result.cycles * p.V
    for method, score in result.baselines.items():
        totals = np.array([Fraction(0)] * 2)
        for x, table in outcomes.items():
            possible = [
                *reward[0, x].flat,
                *(r for h, f in enumerate(p.answers, 1) for r in reward[h, x, f[x]]),
            ]
            scaled = (table[:, 1] - min(possible)) / (max(possible) - min(possible) or 1)
            weights = iter_weights(method, table[:, 1], scaled.astype(float))
            totals += sum(row @ w.astype(object) for row, w in zip(table, weights, strict=True))
        expected = list(totals / row_count)
        if method in ("exponential_weights", "fixed_share"):
            expected = [pytest.approx(expected[0]), pytest.approx(expected[1], abs=1e-9 * scale)]
        assert [score.accuracy, score.mean_reward] == expected, method
        assert score.cumulative_reward[-1] == pytest.approx(float(totals[1]), abs=1e-9 * scale)
    total_reward = float(result.mean_reward * row_count)
    assert result.cumulative_reward[-1] == pytest.approx(total_reward, abs=1e-9 * scale)


def test_compare_adds_only_baselines_to_json(run):
    arguments = "replay", *SEATTLE, "--input", "yesterday", "--label", "weather", "--json"
    compared = json.loads(run(*arguments, "--compare").stdout)
    baselines = compared.pop("baselines")
    assert compared == json.loads(run(*arguments).stdout)
    assert {method: type(score["accuracy"]) for method, score in baselines.items()} == {
        "refitted_model": str,
        "best_advisor": str,
        "follow_the_leader": str,
        "exponential_weights": float,
        "fixed_share": float,
    }


@pytest.mark.parametrize("row_count", [1, 60])
def test_compare_prints_and_plots_any_number_of_cycles(run, tmp_path, row_count):
    path, plot = write_csv(tmp_path, [("link", "fast")] * row_count), tmp_path / "plot.svg"
    arguments = "replay", example_path("network"), path, "--input", "x", "--label", "y", "--compare"
    printed = run(*arguments, "--plot", plot).stdout
    assert ("fixed share" in printed) == (row_count == 60)
    assert "fixed share" in plot.read_text()
    baselines = json.loads(run(*arguments, "--json").stdout)["baselines"]
    assert baselines["refitted_model"]["accuracy"] == ("1" if row_count == 60 else None)
