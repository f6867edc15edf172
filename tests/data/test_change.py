"""`simulate` with a change of distribution, against enumeration and the proved recovery time."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla import exact
from rrla.routes.enumeration import mean, most_credible
from rrla.routes.enumeration.walks import enumerate_credits_after_change
from rrla.setting.bundled import example_path
from rrla.setting.hypotheses import STANDING

NETWORK, SLOW, DOWN = map(rrla.example, ("network", "network-slow", "network-down"))
RUNS = 20_000
TOLERANCE = 0.025  # by Hoeffding's inequality, exceeded with probability below 10⁻¹⁰


def rotate_labels(p):
    return replace(p, rho=tuple((row[-1], *row[:-1]) for row in p.rho))


def enumerate_selection(p, changed, m, n, x, h):
    """Return P(h_n(x) = h), where the distribution changes after m cycles."""
    distribution = enumerate_credits_after_change(p, changed, min(m, n), max(n - m, 0))
    return float(mean(distribution, lambda credit: most_credible(credit[x]) == h))


@settings(max_examples=15)
@given(problems(labels=2, T=2, V=1), st.integers(0, 2))
def test_selection_paths_match_enumeration(p, m):
    changed = rotate_labels(p)
    result = rrla.simulate(p, 2, RUNS, change_cycle=m, change_problem=changed)
    assert result.change.path_cycles == [0, 1, 2]
    for (x, name), (h, advisor) in product(enumerate(p.inputs), enumerate(p.advisors)):
        expected = [enumerate_selection(p, changed, m, n, x, h) for n in range(3)]
        assert result.change.chosen_paths[name][advisor] == pytest.approx(expected, abs=TOLERANCE)
        assert result.chosen[name][advisor] == result.change.chosen_paths[name][advisor][-1]


def test_turns_match_enumeration_only_at_correct_change_cycle():
    p, changed = NETWORK.resized(1, 1), DOWN.resized(1, 1)
    recovery = rrla.simulate(
        p, 6, 10 * RUNS, change_cycle=3, change_problem=changed
    ).change.recovery
    for m in (2, 3, 4):
        turns = sum(enumerate_selection(p, changed, m, n, 0, 0) for n in range(3, 6))
        assert (abs(recovery["link"].mean_turns - turns) < TOLERANCE) == (m == 3)


@pytest.mark.parametrize("m", [100, 1000])
def test_simulated_recovery_approaches_proved_time(m):
    result = rrla.simulate(NETWORK, 3 * m, 500, change_cycle=m, change_problem=DOWN)
    recovery = result.change.recovery["link"]
    assert recovery.proved.asymptotic_turns == m * exact.gamma(NETWORK)[0] / -exact.gamma(DOWN)[0]
    assert recovery.mean_turns == pytest.approx(float(recovery.proved.asymptotic_turns), abs=5)
    assert (recovery.proved.advisor, recovery.still_chosen) == ("model", 0)


def test_network_examples_meet_hypotheses():
    assert not any(h.find_violation(p) for h in STANDING for p in (NETWORK, SLOW, DOWN))


@pytest.mark.parametrize(
    ("before", "weights", "algorithm", "advisor"),
    [
        (NETWORK, (1, 8, 1), "rrla", "model"),
        (NETWORK, (3, 3, 4), "rrla", "model"),
        (NETWORK, (1, 1, 8), "nrla", "model"),
        (
            replace(NETWORK, rho=((Fraction(2, 5), Fraction(3, 10), Fraction(3, 10)),)),
            (1, 1, 8),
            "rrla",
            None,
        ),
        (
            replace(NETWORK, rho=((Fraction(11, 20), Fraction(1, 4), Fraction(1, 5)),), T=1),
            (1, 1, 8),
            "rrla",
            "model",
        ),
    ],
    ids=["still good", "no good advisor", "NRLA", "(H1) fails", "(S) fails"],
)
def test_no_time_is_proved_outside_hypotheses(before, weights, algorithm, advisor):
    after = replace(before, rho=(tuple(Fraction(w, 10) for w in weights),))
    result = rrla.simulate(before, 4, 1, algorithm, change_cycle=2, change_problem=after)
    proved = result.change.recovery["link"].proved
    assert (proved.advisor, proved.asymptotic_turns) == (advisor, None)
    assert proved.reason


def test_change_problem_supplies_only_its_joint_by_name():
    reordered = rrla.loads(
        'labels = ["down", "fast", "slow"]\nT = 1\nV = 1\njoint.link = [16, 1, 3]'
    )
    first, second = (
        rrla.simulate(NETWORK, 300, 700, threads=threads, change_cycle=7, change_problem=changed)
        for changed, threads in ((DOWN, 1), (reordered, 3))
    )
    assert first == second


@pytest.mark.parametrize(
    "arguments",
    [
        {"change_cycle": 1},
        {"change_problem": DOWN},
        {"change_cycle": -1, "change_problem": DOWN},
        {"change_cycle": 6, "change_problem": DOWN},
        {"change_cycle": 1, "change_problem": rrla.example("base")},
    ],
)
def test_invalid_change_is_rejected(arguments):
    with pytest.raises(rrla.InputError, match="change_"):
        rrla.simulate(NETWORK, 5, 1, **arguments)


def test_command_prints_recovery_and_never_overwrites_plot(run, tmp_path):
    unchanged = "simulate", example_path("network"), "--cycles", 60, "--runs", 50
    arguments = *unchanged, "--change-cycle", 20, "--change-problem", example_path("network-down")
    printed = json.loads(run(*arguments, "--json").stdout)["change"]["recovery"]["link"]
    change = rrla.simulate(NETWORK, 60, 50, change_cycle=20, change_problem=DOWN).change
    assert printed["mean_turns"] == change.recovery["link"].mean_turns
    assert Fraction(printed["asymptotic_turns"]) == change.recovery["link"].proved.asymptotic_turns
    plot = tmp_path / "leaders.svg"
    assert run(*unchanged, "--plot", plot).exit_code == 2
    assert f"{printed['mean_turns']:.5g}" in run(*arguments, "--plot", plot).stdout
    image = plot.read_text()
    assert "alarm" in image
    assert (run(*arguments, "--plot", plot).exit_code, plot.read_text()) == (2, image)
