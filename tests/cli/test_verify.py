"""`rrla verify` on a user's problem, and as a process."""

import json
import os
import subprocess
import sys

import pytest

import rrla

BASE = rrla.example("base")


def verify_problem(run, tmp_path, text, *arguments):
    (tmp_path / "p.toml").write_text(text, encoding="utf-8")
    return run("verify", "theorem-3.2", "--problem", tmp_path / "p.toml", *arguments)


def test_user_problem_is_the_first_counterexample(run, tmp_path):
    result = verify_problem(run, tmp_path, rrla.dumps(BASE), "--V", 3, "--json")
    (entry,) = json.loads(result.stdout)["statements"]
    assert rrla.loads(entry["counterexamples"][0]["problem"]) == BASE.resized(V=3)
    assert (result.exit_code, entry["agree"], entry["on_problem"]["unreached"]) == (0, True, {})


def test_route_past_its_limit_is_reported(run, tmp_path):
    text = rrla.dumps(rrla.example("thresholds").resized(T=60))
    (entry,) = json.loads(verify_problem(run, tmp_path, text, "--json").stdout)["statements"]
    assert entry["on_problem"]["routes"] == ["engine", "simulated"]
    assert "enumerated" in entry["on_problem"]["unreached"]


def test_problem_with_ties_in_training_is_tested(run, tmp_path):
    text = rrla.dumps(BASE.resized(T=2))
    (entry,) = json.loads(verify_problem(run, tmp_path, text, "--json").stdout)["statements"]
    assert (entry["verdict"], entry["on_problem"]["claims"]["M"]) == ("false", False)


def test_problem_outside_the_hypotheses_is_not_a_counterexample(run, tmp_path):
    text = rrla.dumps(BASE).replace('expert = ["b"]', '"[red]\\u001b" = ["a"]')
    (entry,) = json.loads(verify_problem(run, tmp_path, text, "--json").stdout)["statements"]
    assert (entry["verdict"], entry["counterexamples"]) == ("not-applicable", [])
    assert entry["agree"] is None
    output = verify_problem(run, tmp_path, text).stdout
    assert "(H1) fails at input 'x'" in output
    assert "[red]" in output
    assert "\x1b" not in output


def test_seed_determines_the_output(run):
    first, again, other = (run("verify", "theorem-3.2", "--seed", s).stdout for s in (1, 1, 2))
    assert first == again
    assert first.splitlines()[:-3] != other.splitlines()[:-3]
    assert all(number in first for number in ("-175/512", "119/256", "175/512"))


@pytest.mark.parametrize("arguments", [[], ["--json"]])
def test_closed_pipe_is_status_141(arguments):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [sys.executable, "-m", "rrla", "verify", "equation-2", *arguments]
    process = subprocess.run(command, stdout=write_end, stderr=subprocess.PIPE, text=True)
    os.close(write_end)
    assert process.returncode == 141
    assert "Error" not in process.stderr


def test_csv_file_as_problem_suggests_estimate(run, tmp_path):
    (data := tmp_path / "days.csv").write_text("x,y\na,b\n")
    assert "rrla estimate" in run("verify", "lemma-3.1", "--problem", data).stderr
