"""`analyze` at long horizons, on large classes, and when it rejects a request.

Run: python -m benchmarks.run exact_horizons. A command's time is its CPU seconds over all threads,
start-up included, and its memory is its peak.
"""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

import rrla
from benchmarks.exact import generate_problem, measure_cpu_time
from benchmarks.measurements import Measurement, make_absolute_measurement, make_ratio_measurement
from rrla import Problem, exact
from rrla.setting.reader import build_problem


def build_two_label_problem(
    joint: Sequence[Sequence[int]], experts: Sequence[str], **options: Any
) -> Problem:
    """Each expert is a word with a letter, a or b, for each input."""
    table = {
        "labels": ["a", "b"],
        "T": 10,
        "V": 5,
        "joint": {f"x{x}": list(row) for x, row in enumerate(joint)},
        "experts": {f"e{h}": list(word) for h, word in enumerate(experts)},
    }
    return build_problem(table | options)


def build_threshold_problem(inputs: int) -> Problem:
    """Every threshold on so many inputs, where the likelier label changes half way."""
    rng = Random(3)
    rows = [[rng.randint(7, 70), rng.randint(1, 6)] for _ in range(inputs)]
    joint = [row if 2 * x < inputs else row[::-1] for x, row in enumerate(rows)]
    model = [["a"] * cut + ["b"] * (inputs - cut) for cut in range(inputs + 1)]
    return build_two_label_problem(joint, ["b" * inputs], model=model)


def build_wrong_expert_problem(k: int) -> Problem:
    return build_two_label_problem([[1, 23], [9, 59]], ["aa"] * k)


TWO_GOOD = build_two_label_problem([[7, 3]], ["a"])
THREE_INPUTS = build_two_label_problem(
    [[36, 4], [20, 15], [5, 20]], ["bba"], V=10, model=[*map(list, ("aaa", "aab", "abb", "bbb"))]
)


class ResourceUsage(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def run_analyze(problem: Problem, arguments: str) -> ResourceUsage:
    with TemporaryDirectory() as directory:
        (path := Path(directory, "problem.toml")).write_text(rrla.dumps(problem), encoding="utf-8")
        command = [sys.executable, "-m", "rrla", "analyze", str(path), "--json", *arguments.split()]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return ResourceUsage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, child.returncode)


def _measure_command(
    name: str, problem: Problem, arguments: str, status: int = 0, seconds: int = 5
) -> Iterator[Measurement]:
    usage, task = (
        run_analyze(problem, arguments),
        f"{name}: `{arguments}`{', rejected' * (status == 2)}",
    )
    assert usage.status == status, f"{task}: status {usage.status}"
    yield make_absolute_measurement(task, usage.seconds, seconds)
    yield make_absolute_measurement(
        f"{task}, memory", usage.megabytes, 500 if status else 1000, "MB"
    )


def _compute_chosen_in_floats(problem: Problem, x: int, n: int, depth: int) -> list[float]:
    """First-passage times from zero credits, in dense arrays, with no bound on the error."""

    def compute_survival(step: dict[int, float]) -> np.ndarray:
        """[d, t]: the walk stays above −d for t steps."""
        max_drop, max_rise = max(0, -min(step)), max(0, *step)
        surviving, table = np.arange(max(n * max_drop, depth) + 2) > 0, np.empty((depth + 2, n + 1))
        for t in range(n + 1):
            table[:, t] = surviving[: depth + 2]
            padded = np.concatenate([np.zeros(max_drop), surviving, np.ones(max_rise)])
            surviving = sum(q * padded[max_drop + d :][: len(surviving)] for d, q in step.items())
            surviving[0] = 0
        return table

    def convolve_times(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.convolve(a, b)[: n + 1]

    tables = [
        compute_survival({d: w / sum(s.values()) for d, w in s.items()})
        for s in exact.compute_increments(problem, x)
    ]
    passages = [-np.diff(table, prepend=1.0) for table in tables]
    chosen, zero_time = [0.0] * len(tables), np.eye(1, n + 1)[0]
    for d in range(depth + 1):
        earlier, later = (
            [*accumulate((f[d] for f in passages[:-1]), convolve_times, initial=zero_time)],
            zero_time,
        )
        for h in reversed(range(len(tables))):
            chosen[h] += (tables[h][d + 1] - tables[h][d]) @ convolve_times(earlier[h], later)[::-1]
            later = convolve_times(later, passages[h][d + 1])
    return chosen


def _compare_with_floats(name: str, problem: Problem, n: int) -> Measurement:
    """The plain method is given, at no charge, the least depth at which it is right to 10⁻⁹."""
    depths = [
        next(d for d in count() if sum(_compute_chosen_in_floats(problem, x, 500, d)) > 1 - 5e-10)
        for x in range(problem.I)
    ]
    ours, table = measure_cpu_time(lambda: exact.enclosed_chosen(problem, n))
    theirs, expected = measure_cpu_time(
        lambda: [_compute_chosen_in_floats(problem, x, n, d) for x, d in enumerate(depths)]
    )
    for row, floats in zip(table, expected, strict=True):
        for actual, value in zip(row, floats, strict=True):
            assert actual.high - actual.low < 1e-9 > abs(actual.low - value), f"{name}: they differ"
    return make_ratio_measurement(
        f"{name}: enclosed chosen, {n} cycles", "plain floats", ours, theirs, 2
    )


def run_benchmarks() -> list[Measurement]:
    seattle, unstructured = rrla.example("seattle"), generate_problem(12, 3, 10, class_size=200)
    uneven_problem = generate_problem(20, 3, 1, uneven=True)
    enclosed, _ = measure_cpu_time(lambda: exact.enclosed_chosen(THREE_INPUTS, 200))
    return [
        *(_compare_with_floats("Two good advisors", TWO_GOOD, n) for n in (1000, 4000)),
        *(
            _compare_with_floats("Ten experts", build_wrong_expert_problem(10), n)
            for n in (1000, 4000)
        ),
        make_absolute_measurement("Three inputs: enclosed chosen, 200 cycles", enclosed, 0.19),
        *_measure_command(
            "A hundred experts", build_wrong_expert_problem(100), "--only chosen --cycles 10"
        ),
        *_measure_command("Seattle", seattle, "--cycles 48"),
        *_measure_command("Seattle", seattle, "--cycles 48 --enclose"),
        *_measure_command("Seattle", seattle, "--only gamma --enclose --T 1000"),
        *_measure_command("Seattle", seattle, "--only gamma --enclose --T 10000"),
        *_measure_command(
            "A hundred thresholds", build_threshold_problem(100), "--only gamma --enclose --T 200"
        ),
        # Five seconds on each of two cores.
        *_measure_command(
            "200 random predictors", unstructured, "--only gamma --enclose", seconds=10
        ),
        *_measure_command("200 random predictors", unstructured, "--T 20", 2, 2),
        *_measure_command("200 random predictors", unstructured, "--T 20 --enclose", 2, 2),
        *_measure_command("A hundred thresholds", build_threshold_problem(100), "--T 2000", 2, 2),
        *_measure_command("Seattle", seattle, "--cycles 4800", 2, 2),
        *_measure_command("Seattle", seattle, "--cycles 48 --algorithm nrla", 2, 2),
        *_measure_command("Seattle", seattle, "--only T0", 2, 2),
        *_measure_command(
            "Twenty inputs, uneven rewards", uneven_problem, "--only T0 --limit 1", 2, 2
        ),
    ]
