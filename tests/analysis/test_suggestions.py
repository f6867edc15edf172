"""Every alternative in the message of a rejected request succeeds on the whole request."""

import re
from random import Random

import pytest

import rrla
from rrla.analysis import runner
from rrla.runtime import budget
from rrla.setting.bundled import example_path
from rrla.setting.reader import build_problem


def list_suggestions(result):
    """Return the arguments of each suggestion in the error of `result`."""
    assert result.exit_code == 2
    sentence = re.search(r"Try (.*?)\.(?: It needs|$)", result.stderr.strip())[1]
    return [re.sub(r" for .*|`", "", text).split() for text in sentence.split(", or ")]


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("base", "--only chosen --cycles 100000000", ["--enclose"]),
        ("base", "--cycles 1000 --algorithm nrla", ["--enclose"]),
        ("thresholds", "--only chosen --cycles 1000000000", ["--cycles", "inf"]),
        ("thresholds", "--only lock_in_bound,chosen --cycles 1000000000", ["--cycles", "10"]),
    ],
)
def test_every_suggested_option_succeeds(run, name, arguments, expected):
    command = ["analyze", example_path(name), *arguments.split()]
    suggestions = list_suggestions(run(*command))
    assert expected in suggestions
    for options in suggestions:
        assert run(*command, *options).exit_code == 0


@pytest.fixture(scope="module")
def large_class_path(tmp_path_factory):
    rng, labels = Random(0), ["a", "b", "c"]
    model = [[rng.choice(labels) for _ in range(12)] for _ in range(200)]
    joint = {f"x{x}": [rng.randint(1, 60) for _ in labels] for x in range(12)}
    problem = build_problem({"labels": labels, "T": 20, "V": 1, "joint": joint, "model": model})
    (path := tmp_path_factory.mktemp("problems") / "large.toml").write_text(rrla.dumps(problem))
    return path


@pytest.mark.parametrize(
    ("arguments", "option"), [("--budget 30", "--budget"), ("--T 1..30", "--T"), ("--V 2", "--T")]
)
def test_smaller_size_is_suggested_in_the_form_of_the_request(
    run, large_class_path, arguments, option
):
    command = ["analyze", large_class_path, "--only", "gamma", *arguments.split()]
    ((name, value),) = list_suggestions(run(*command))
    assert (name, ".." in value) == (option, ".." in arguments)
    assert run(*command, name, value).exit_code == 0


def test_suggestion_survives_a_trial_that_is_slower_than_its_estimate(monkeypatch):
    # Every run starts with half a second already used, which exceeds the limit of a trial.
    monkeypatch.setattr(runner, "set_deadline", lambda s: budget.set_deadline(s - 0.5))
    with pytest.raises(rrla.OutOfReach, match="--cycles inf"):
        rrla.analyze(example_path("thresholds"), "chosen", 10**9)


@pytest.mark.slow
def test_simulation_is_suggested_where_nrla_is_too_large(run):
    path = example_path("seattle")
    result = run(
        "analyze", path, "--cycles", 48, "--algorithm", "nrla", "--only", "chosen", "--enclose"
    )
    (command,) = (words for words in list_suggestions(result) if words[0] == "rrla")
    assert command[1:3] == ["simulate", "FILE"]
    assert run("simulate", path, *command[3:]).exit_code == 0
