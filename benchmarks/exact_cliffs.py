"""NRLA's enclosures, and inputs that are hard for `analyze`: python -m benchmarks.run exact_cliffs

Each row is a ratio to a reference that is measured in the same run: a simulation of the same
values, or the same command on an easy input. Times are CPU seconds.
"""

from collections.abc import Iterator

import rrla
from benchmarks.exact import generate_problem, measure_cpu_time
from benchmarks.exact_horizons import TWO_GOOD, ResourceUsage, build_two_label_problem, run_analyze
from benchmarks.measurements import Measurement, make_absolute_measurement, make_ratio_measurement
from rrla import Problem
from rrla.analysis.result import PartialResultError

CREDITS = "chosen,mean_credit,mean_reward"
ZERO_DRIFT = build_two_label_problem(
    [[5, 4, 1]],
    ["a", "b"],
    labels=["a", "b", "c"],
    reward=[{"advisor": "e1", "matrix": [[1, -1, -1], [-1, 4, -1], [-1, -1, 1]]}],
)
VERY_RARE = build_two_label_problem([[10**20, 1], [3, 1]], ["ba"], T=3, V=2)


def _build_priced_problem(*rewards: str) -> Problem:
    matrix = [list(rewards[:2]), list(rewards[2:])]
    return build_two_label_problem([[14, 1], [14, 2]], ["bb"], reward=[{"matrix": matrix}])


def _measure_nrla(
    name: str, problem: Problem, cycles: int, usage: ResourceUsage
) -> Iterator[Measurement]:
    task, runs = f"NRLA, {name}, {cycles:,} cycles", 10**8 // cycles
    seconds, result = measure_cpu_time(
        lambda: rrla.analyze(problem, CREDITS, cycles, algorithm="nrla", enclose=True)
    )
    simulated, _ = measure_cpu_time(lambda: rrla.simulate(problem, cycles, runs, "nrla"))
    rows = [*result["chosen"].values(), *result["mean_credit"].values()]
    values = [result["mean_reward"], *(value for row in rows for value in row.values())]
    width = float(max(value.high - value.low for value in values))
    yield make_ratio_measurement(task, f"`simulate`, {runs:,} runs", seconds, simulated, 1)
    yield make_absolute_measurement(f"{task}, width", width, 1e-9, "")
    yield make_absolute_measurement(f"{task}, the command", usage.seconds, 5)
    yield make_absolute_measurement(f"{task}, memory", usage.megabytes, 1000, "MB")


def _compare_commands(
    task: str, hard: tuple[Problem, str], reference: str, easy: tuple[Problem, str], slowdown: int
) -> Iterator[Measurement]:
    """The `hard` command may take `slowdown` times as long as the `easy` one."""
    usage, baseline = run_analyze(*hard), run_analyze(*easy)
    assert baseline.status == 0 and usage.status == 2 * ("rejected" in task), task
    task = f"{task}: `{hard[1]}`"
    yield make_ratio_measurement(task, reference, usage.seconds, baseline.seconds, 1 / slowdown)
    yield make_absolute_measurement(f"{task}, memory", usage.megabytes, 1000, "MB")


def _measure_partial_table() -> Measurement:
    def count_rows() -> int:
        try:
            table = rrla.analyze(seattle, "mean_reward", 48, enclose=True, limit=8, budget=100)
        except PartialResultError as error:
            table = error.result
        return sum("mean_reward" in row for row in table["rows"])

    seattle = rrla.example("seattle")
    seconds, row_count = measure_cpu_time(count_rows)
    assert row_count, "no finished row"
    task = f"Seattle, `--budget 100 --limit 8`, {row_count} rows: time over the limit"
    return make_absolute_measurement(task, seconds / 8, 1.25, "×")


def _iter_measurements() -> Iterator[Measurement]:
    cents = _build_priced_problem("1.25", "-2.37", "-1.1", "0.99")
    tenths = _build_priced_problem("1.2", "-2.4", "-1.1", "1")
    options = "--only lock_in_cycle --confidence 0.99"
    yield from _compare_commands("Cents", (cents, options), "one decimal", (tenths, options), 4)
    long, short = ((ZERO_DRIFT, f"--only chosen --enclose --cycles {n}") for n in (10**5, 10**4))
    yield from _compare_commands("Zero drift", long, "10,000 cycles", short, 32)
    options = "--only chosen --cycles 2"
    enclosed = VERY_RARE, f"{options} --enclose"
    yield from _compare_commands("A very rare input", enclosed, "exact", (VERY_RARE, options), 2)
    large_class = generate_problem(10, 3, 20, class_size=20)
    large, small = ((large_class, f"--only gamma --budget {n}") for n in (30, 3))
    yield from _compare_commands("20 predictors, rejected", large, "a budget of 3", small, 5)
    yield _measure_partial_table()
    problems = ("`base`", rrla.example("base")), ("two good advisors", TWO_GOOD)
    cases = [(name, problem, cycles) for name, problem in problems for cycles in (1000, 10**6)]
    # The commands run before numba is loaded, since their peak memory includes this process's.
    options = f"--only {CREDITS} --algorithm nrla --enclose --cycles"
    usages = [run_analyze(problem, f"{options} {cycles}") for _, problem, cycles in cases]
    rrla.simulate(TWO_GOOD, 10, 10, "nrla")
    rrla.analyze(TWO_GOOD, CREDITS, 20, algorithm="nrla", enclose=True)  # loads the kernel
    for case, usage in zip(cases, usages, strict=True):
        yield from _measure_nrla(*case, usage)


def run_benchmarks() -> list[Measurement]:
    return list(_iter_measurements())
