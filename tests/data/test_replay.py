"""`replay`: its credits, its theory and its plot."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla.data.theory import compute_theory
from rrla.routes import enumeration
from rrla.setting.bundled import example_path
from rrla.setting.problem import ALGORITHMS

BASE = rrla.example("base")
COLUMNS = "--input", "x", "--label", "y"


def write_csv(directory, rows):
    path = directory / "data.csv"
    path.write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    return path


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_replay_credit_matches_enumeration(run, tmp_path, algorithm):
    p, rng = rrla.example("thresholds"), np.random.default_rng(0)
    rows = [(int(rng.integers(p.I)), int(rng.integers(p.J))) for _ in range(20 * 15 + 13)]
    credit, training = p.initial_credit, ()
    for start in range(0, 300, 15):
        training = (training if algorithm == "nrla" else ()) + tuple(rows[start : start + 10])
        (fitted,) = enumeration.fit(p, training)
        credit = enumeration.update(p, credit, fitted, rows[start + 10 : start + 15])
    path = write_csv(tmp_path, [("idle", ""), *((p.inputs[x], p.labels[y]) for x, y in rows)])
    arguments = "replay", example_path("thresholds"), path, *COLUMNS, "--algorithm", algorithm
    printed = json.loads(run(*arguments, "--json").stdout)
    assert (printed["cycles"], printed["left_over"], printed["skipped"]) == (20, 13, 1)
    assert tuple(tuple(map(Fraction, row.values())) for row in printed["credit"].values()) == credit


@pytest.mark.parametrize(("algorithm", "limit"), [("rrla", "9/16"), ("nrla", "3/4")])
def test_replay_of_iid_rows_matches_theory(tmp_path, algorithm, limit):
    labels = np.random.default_rng(1).permutation(list("aaaaaaab" * 6000))
    other_joint = replace(BASE, rho=((Fraction(1, 8), Fraction(7, 8)),))
    result = rrla.replay(
        other_joint, write_csv(tmp_path, (("x", y) for y in labels)), "x", "y", algorithm
    )
    prediction = result.theory.predictions["x"]
    assert prediction.advisor == result.chosen["x"] == "model"
    assert prediction.drift == {"model": Fraction(limit), "expert": Fraction(-3, 4)}
    assert abs(result.per_turn["x"]["model"] - Fraction(limit)) < 0.03
    assert not any(result.theory.hypotheses.values())
    assert result.paths["x"][-1] == list(result.credit["x"].values())


@given(problems(inputs=3, T=3, V=3), st.sampled_from(ALGORITHMS), st.sampled_from([40, 1500]))
def test_replay_scores_match_learner(tmp_path_factory, p, algorithm, size):
    rng = np.random.default_rng(0)
    rows = list(zip(rng.choice(p.inputs, size), rng.choice(p.labels, size), strict=True))
    learner, correct_count, rewards = rrla.Learner(p, algorithm), 0, []
    for i, (x, y) in enumerate(rows[: size - size % (p.T + p.V)]):
        if i % (p.T + p.V) >= p.T:
            prediction, h = learner.predict_one(x), p.advisors.index(learner.advisor(x))
            correct_count += int(prediction == y)
            rewards.append(p.R(p.inputs.index(x), p.labels.index(prediction), p.labels.index(y), h))
        learner.learn_one(x, y)
    result = rrla.replay(p, write_csv(tmp_path_factory.getbasetemp(), rows), "x", "y", algorithm)
    assert result.accuracy == Fraction(correct_count, len(rewards))
    assert result.mean_reward == sum(rewards) / len(rewards)


def test_replay_scores_are_null_without_cycle(run, tmp_path):
    arguments = "replay", example_path("base"), write_csv(tmp_path, [("x", "b")] * 3), *COLUMNS
    assert "accuracy 100.0%, mean reward 1" in run(*arguments, "--T=2", "--V=1").stdout
    printed = json.loads(run(*arguments, "--T=9", "--json").stdout)
    assert (printed["accuracy"], printed["mean_reward"]) == (None, None)


def test_theory_reports_sign_condition_violation():
    p = rrla.example("sign-flip")
    counts = np.array([[int(w * 7**6) for w in row] for row in p.rho])
    theory = compute_theory(p, counts, "rrla", 0)
    assert theory.hypotheses["(S)"]
    assert not theory.hypotheses["(H1)"]
    assert theory.predictions[p.inputs[0]].advisor is None


def test_theory_with_simulated_gamma_may_be_undecided():
    clear = compute_theory(BASE.resized(T=5000), np.array([[7, 1]]), "rrla", 0)
    assert clear.predictions["x"].drift["model"] == pytest.approx(0.75)
    assert (clear.predictions["x"].advisor, clear.undecided) == ("model", [])
    close = compute_theory(BASE.resized(T=5000), np.array([[10**6 + 1, 10**6]]), "rrla", 0)
    assert (close.undecided, close.hypotheses["(S)"]) == (["x"], [])
    assert close.predictions["x"].advisor is None


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_replay_reports_absent_inputs_and_ties(run, tmp_path, algorithm):
    path = write_csv(tmp_path, [("idle", "good"), ("idle", "poor"), ("busy", "poor")])
    result = run("replay", example_path("thresholds"), path, *COLUMNS, "--algorithm", algorithm)
    assert result.exit_code == 0
    for text in ("A cycle takes 15 rows", "'light' is not in the data", "fails: f** is unique"):
        assert text in result.stdout


def test_replay_names_line_of_unknown_label(run, tmp_path):
    path = write_csv(tmp_path, [("x", "a"), ("x", ""), ("x", "z"), ("x", "c")])
    result = run("replay", example_path("base"), path, *COLUMNS)
    assert result.exit_code == 2
    assert "line 4: 'z' is not a label" in result.stderr


def test_replay_of_seattle_violates_H1():
    files = example_path("seattle"), example_path("seattle.csv")
    result = rrla.replay(*files, "yesterday", "weather")
    assert (result.cycles, result.rows) == (48, 1460)
    assert len(result.theory.hypotheses["(H1)"]) == result.problem.I


def test_replay_plot_escapes_names_and_never_overwrites(run, tmp_path):
    p = replace(BASE, inputs=("$\\x$",), advisors=("model", "_<script>"))
    file, plot = tmp_path / "p.toml", tmp_path / "credits.svg"
    file.write_text(rrla.dumps(p))
    arguments = "replay", file, write_csv(tmp_path, [("$\\x$", "a")] * 9), *COLUMNS, "--plot"
    assert run(*arguments, plot).exit_code == 0
    drawn = plot.read_text()
    assert all(text in drawn for text in ("cycle n", "$\\x$", "_&lt;script&gt;"))
    for path in (plot, tmp_path / "credits.txt", tmp_path / "missing" / "credits.png"):
        assert run(*arguments, path).exit_code == 2
    assert plot.read_text() == drawn
