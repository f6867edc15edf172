"""`rrla analyze` and `rrla.analyze`."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import isnan

import flint
import numpy as np
import pytest

import rrla
from rrla import exact
from rrla.analysis import runner
from rrla.render import analysis_plot
from rrla.runtime.interval import Interval
from rrla.setting.bundled import example_path

BASE, THRESHOLDS = example_path("base"), example_path("thresholds")
TIED = """
labels = ["a", "b"]
T = 3
V = 1
[joint]
"[red]even" = [2, 2]
clear = [3, 1]
"""


@pytest.fixture
def analyze(run):
    def analyze_as_json(*arguments):
        result = run("analyze", *arguments, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return analyze_as_json


def test_base_problem_values(analyze):
    result = analyze(BASE)
    assert all(check["holds"] for check in result.pop("hypotheses").values())
    assert result == {
        "r0": {"x": "3/4"},
        "gamma": {"x": "9/16"},
        "p_miss": "1/8",
        "a_proof": "1/2",
        "a_tight": "9/32",
        "M": [["119/256"]],
        "tau": "3/4",
        "T0": {"proof": "1", "tight": "1", "sign": "1"},
        "T0_printed": {"proof": "1", "tight": "1"},
    }


def test_only_selects_keys_and_sizes_override_the_file(analyze):
    assert analyze(BASE, "--only", "gamma", "--T", 2) == {"gamma": {"x": "93/128"}}
    assert analyze(BASE, "--only", "M, tau", "--V", 1) == {"M": [["175/256"]], "tau": "3/4"}
    assert list(analyze(BASE, "--only", "M", "--only", "T0.sign")["T0"]) == ["sign"]


@pytest.mark.parametrize("algorithm", ["rrla", "nrla"])
def test_credits_are_indexed_by_input_and_advisor(analyze, algorithm):
    result = analyze(BASE, "--cycles", 4, "--algorithm", algorithm)
    for key in ("chosen", "mean_credit"):
        model, expert = getattr(exact, key)(rrla.load(BASE), 4, algorithm)[0]
        assert result[key] == {"x": {"model": str(model), "expert": str(expert)}}


def test_undefined_values_are_null_with_their_cause(analyze, run, tmp_path):
    (path := tmp_path / "tied.toml").write_text(TIED)
    result = analyze(path)
    assert result["r0"] == {"[red]even": None, "clear": "1/2"}
    assert None not in result["gamma"].values()
    assert set(result["T0"].values()) == {None}
    for key in ("p_miss", "a_proof", "a_tight", "M", "tau"):
        assert result[key] is None
        assert "[red]even" in result["undefined"][key]
    assert "[red]even" in result["hypotheses"]["f** is unique"]["broken_by"]
    assert "[red]even" in run("analyze", path).stdout


def test_M_needs_the_sign_condition(analyze):
    result = analyze(example_path("sign-flip"))
    assert (result["M"], result["tau"], result["hypotheses"]["(S)"]["holds"]) == (None, None, False)
    assert int(result["T0_printed"]["tight"]) < 2 < int(result["T0"]["tight"])


def test_slow_key_is_left_out_with_a_note(analyze, tmp_path):
    (path := tmp_path / "close.toml").write_text(TIED.replace("[2, 2]", "[51, 49]"))
    result = analyze(path)
    assert "T0" not in result
    assert "--only T0" in result["left_out"]["T0"]


def test_numbers_with_thousands_of_digits_are_printed(analyze, run):
    digits = analyze(BASE, "--T", 5001, "--only", "p_miss")["p_miss"].split("/")
    assert len(digits[1]) > 4300
    value = Fraction(*(int(Decimal(part)) for part in digits))
    assert value == exact.p_miss(rrla.load(BASE, T=5001))
    assert "≈" in run("analyze", BASE, "--T", 5001).stdout


def test_enclosures_are_labelled_and_rounded_outwards(analyze, run):
    result = analyze(THRESHOLDS, "--T", 60, "--enclose")
    low, high = (Fraction(result["p_miss"][end]) for end in ("low", "high"))
    assert result["enclosed"] is True
    assert low < exact.p_miss(rrla.load(THRESHOLDS, T=60)) < high < low + Fraction(1, 10**10)
    assert "Certified enclosures" in run("analyze", THRESHOLDS, "--T", 60, "--enclose").stdout


@pytest.mark.parametrize(
    ("arguments", "expected_hint"),
    [
        (["--T", 20_000, "--only", "gamma"], "--enclose"),
        (["--T", 333, "--limit", 0.001, "--only", "gamma"], "--limit"),
        (["--only", "lock_in_cycle"], "--confidence"),
        (["--confidence", 1], "below 1"),
        (["--confidence", 0.9, "--algorithm", "nrla"], "RRLA only"),
        (["--cycles", "many"], "inf"),
        (["--cycles", 0], "from 1"),
        (["--T", "9..3"], "increasing"),
        (["--T", "0..3"], "increasing"),
        (["--V", "1-3"], "1..40"),
        (["--T", "1..1000", "--V", "1..1000"], "at most"),
        (["--budget", 1], "budget"),
        (["--budget", 9, "--T", 3], "--T"),
        (["--plot", "tau.png"], "--budget"),
        (["--only", "tau_j", "--cycles", 3, "--budget", 4], "single T"),
        (["--plot", "tau.toml", "--budget", 3], ".svg"),
        (["--only", "gama"], "'gamma'"),
        (["--only", ","], "at least one"),
        (["--only", "chosen"], "--cycles"),
        (["--algorithm", "nrla"], "--cycles"),
        (["--limit", "nan"], "positive"),
    ],
)
def test_invalid_request_exits_with_status_2_and_a_hint(run, arguments, expected_hint):
    result = run("analyze", THRESHOLDS, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert expected_hint in result.stderr


@pytest.mark.parametrize(
    "options", [{"T": 0}, {"cycles": 0}, {"cycles": "3"}, {"only": 3}, {"limit": "long"}]
)
def test_function_validates_as_the_command_does(options):
    with pytest.raises(rrla.InputError):
        rrla.analyze(BASE, **options)


def test_failed_request_still_prints_the_fast_keys(run):
    result = run("analyze", THRESHOLDS, "--T", 20_000, "--json")
    actual = json.loads(result.stdout)
    assert result.exit_code == 2
    assert (actual["r0"]["idle"], actual["hypotheses"]["(S)"]["holds"]) == ("4/5", True)
    assert "gamma" in actual["left_out"].keys() - actual.keys()


def test_hypotheses_need_no_gamma(analyze, tmp_path):
    (path := tmp_path / "close.toml").write_text(TIED.replace("[2, 2]", "[1000001, 1000000]"))
    result = analyze(path, "--only", "r0,hypotheses", "--T", 10**9)
    assert result["hypotheses"]["(H1)"]["holds"] is True
    assert result["hypotheses"]["(S)"]["holds"] is None
    assert "(S)" in result["left_out"]


def test_long_run_ratio_replaces_tau_without_the_sign_condition(analyze):
    path = example_path("sign-flip")
    result, limits = analyze(path), analyze(path, "--cycles", "inf")
    assert "long_run_ratio" in result["undefined"]["tau"]
    reward = Fraction(result["long_run_ratio"]) * Fraction(result["r0"]["x"])
    credits = limits["mean_credit"]["x"].values()
    low, high = (sum(Fraction(credit[end]) for credit in credits) for end in ("low", "high"))
    assert low <= reward <= high < low + Fraction(1, 10**20)
    assert limits["chosen"] == {"x": None}
    assert analyze(BASE, "--only", "long_run_ratio") == {"long_run_ratio": "3/4"}


def test_lock_in_is_reported_with_its_bound(analyze):
    result = analyze(BASE, "--cycles", 10, "--confidence", 0.99)
    bound, probability = (Fraction(result[key]["x"]["low"]) for key in ("lock_in_bound", "lock_in"))
    assert 0 < bound < Fraction(99, 100) < probability < Fraction(result["chosen"]["x"]["model"])
    assert int(result["lock_in_cycle"]["x"]) == 10 < int(result["lock_in_cycle_bound"]["x"])
    broken = analyze(example_path("seattle"), "--cycles", 2, "--only", "lock_in")
    assert "(H1)" in broken["undefined"]["lock_in.sun"]


@pytest.mark.parametrize("name", ["sign-flip", "thresholds", "majority"])
def test_each_row_of_a_range_is_the_result_at_its_size(name):
    problem, keys = rrla.example(name), "gamma,p_miss,M,tau,chosen"
    table = rrla.analyze(problem, keys, 2, T=range(2, 18, 3), V=range(1, 3))
    exact.quantities.get_exact_quantities.cache_clear()  # it holds the rows' shared fit
    assert table.column("T")[:3] == [2, 2, 5]
    for row in table["rows"]:
        T, V = row.pop("T"), row.pop("V")
        assert row == rrla.analyze(problem, keys, 2, T=T, V=V)


def test_undefined_size_is_a_gap_in_the_table_and_the_plot(analyze, run, tmp_path):
    path = example_path("sign-flip")
    rows = analyze(path, "--T", "1..3", "--only", "tau")["rows"]
    assert [(row["T"], row["tau"]) for row in rows] == [(1, "5/14"), (2, None), (3, "281/686")]
    (curve,) = analysis_plot.plot(rrla.analyze(path, "tau", T=range(1, 4))).axes[0].lines
    assert [isnan(y) for y in curve.get_ydata()] == [False, True, False]
    result = run("analyze", path, "--T", "1..3", "--cycles", "inf", "--plot", tmp_path / "a.svg")
    assert "undefined" in result.stdout
    assert "<svg" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("enclose", [False, True])
def test_best_split_has_the_highest_mean_reward(enclose):
    problem = replace(rrla.load(BASE), initial_credit=((Fraction(1), Fraction(2)),))
    rewards = {
        T: sum(map(sum, exact.mean_credit(problem.resized(T, 8 - T), 20))) - Fraction(3, 20)
        for T in range(1, 8)
    }
    best = rrla.analyze(problem, "tau", 20, budget=8, enclose=enclose)["best"]
    assert (best["T"], best["V"], best["level_with"]) == (
        T := max(rewards, key=rewards.get),
        8 - T,
        [],
    )
    assert rewards[T] in Interval.from_value(best["mean_reward"])


def test_enclosures_in_threads_leave_the_precision_of_flint_unchanged():
    def enclose_at(T):
        return rrla.analyze(BASE, "gamma,p_miss", T=T, enclose=True)

    before, switch_interval, sizes = flint.ctx.prec, sys.getswitchinterval(), range(100, 260, 4)
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            actual = list(pool.map(enclose_at, sizes))
    finally:
        sys.setswitchinterval(switch_interval)
    assert flint.ctx.prec == before
    for T, result in zip(sizes, actual, strict=True):
        miss = result["p_miss"]
        assert exact.p_miss(rrla.load(BASE, T=T)) in miss
        assert miss.high < miss.low * (1 + Fraction(1, 10**10))


def test_small_problem_loads_no_heavy_library():
    script = (
        f"import sys, rrla; rrla.analyze({str(BASE)!r}, 'gamma,T0,chosen', 5);"
        f"rrla.analyze({str(THRESHOLDS)!r}, only='M');"
        "print(*{'numpy', 'numba', 'sympy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_plot_does_not_overwrite_an_existing_file(run, tmp_path):
    (path := tmp_path / "paper.pdf").write_text("a paper")
    result = run("analyze", BASE, "--T", "1..3", "--only", "tau", "--plot", path)
    assert (result.exit_code, result.stdout, path.read_text()) == (2, "", "a paper")


def test_table_that_exceeds_its_limit_has_the_finished_rows(run, monkeypatch):
    add_value = runner.add_value

    def fail_at_T_4(result, key):
        if result.problem.T == 4:
            raise rrla.OutOfReach("too large")
        add_value(result, key)

    expected = json.loads(run("analyze", BASE, "--budget", 7, "--cycles", 2, "--json").stdout)
    monkeypatch.setattr(runner, "add_value", fail_at_T_4)
    result = run("analyze", BASE, "--budget", 7, "--cycles", 2, "--json")
    actual = json.loads(result.stdout)
    assert result.exit_code == 2
    assert actual["rows"] == [row for row in expected["rows"] if row["T"] in (1, 2, 3, 6)]
    assert "best" in expected.keys() - actual.keys()
    assert list(actual["left_out"]) == ["rows"]


def test_tau_j_contains_the_ratio_of_exact_rewards():
    problem = rrla.example("ratio-above-one")

    def compute_reward(j, algorithm):
        totals = [n * sum(map(sum, exact.mean_credit(problem, n, algorithm))) for n in (j, j + 1)]
        return totals[1] - totals[0]

    ratios = rrla.analyze(problem, "tau_j", 11)["tau_j"]
    assert list(ratios) == list(range(1, 12))
    for j in (1, 2, 3):
        assert compute_reward(j, "rrla") / compute_reward(j, "nrla") in ratios[j]
        assert ratios[j].high - ratios[j].low < 1e-9


def test_tau_j_is_plotted_beside_its_limit(run, tmp_path):
    result = rrla.analyze(BASE, "tau_j", 10**4)
    curve, limit = analysis_plot.plot(result).axes[0].lines
    assert (curve.get_xdata()[0], curve.get_xdata()[-1]) == (1, 10**4)
    assert curve.get_ydata()[-1] == pytest.approx(3 / 4) == limit.get_ydata()[0]
    assert run("analyze", BASE, "--cycles", 3, "--plot", tmp_path / "a.svg").exit_code == 0
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_analyze_accepts_a_numpy_integer_as_cycles():
    assert rrla.analyze(BASE, "chosen", np.int64(3)) == rrla.analyze(BASE, "chosen", 3)


@pytest.mark.parametrize(
    ("options", "has_enclosure"),
    [(["--only", "gamma"], False), (["--cycles", 3, "--only", "lock_in"], True)],
)
def test_heading_mentions_enclosures_exactly_when_there_is_one(run, options, has_enclosure):
    heading = run("analyze", example_path("base"), *options).stdout.splitlines()[0]
    assert ("enclosures" in heading) == has_enclosure
