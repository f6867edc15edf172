"""The exact engine against its peers and its time limits. Run: python -m benchmarks.exact

Times are CPU seconds over all threads, without imports, and with the engine's caches emptied.
"""

import pkgutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from random import Random
from time import perf_counter, process_time
from typing import Any

import rrla
from benchmarks import peers
from benchmarks.measurements import Measurement, make_absolute_measurement, make_ratio_measurement
from rrla import exact
from rrla.setting.bundled import example_path
from rrla.setting.problem import TIES, Problem
from rrla.setting.reader import build_problem


def measure_cpu_time(function: Callable[[], Any]) -> tuple[float, Any]:
    for module in pkgutil.walk_packages(exact.__path__, "rrla.exact."):
        if not module.name.endswith("kernels"):
            import_module(module.name)
    for name, module in list(sys.modules.items()):
        if name.startswith(("rrla.exact", "rrla.analysis")):
            for cached in vars(module).values():
                getattr(cached, "cache_clear", lambda: None)()
    start = process_time()
    result = function()
    return process_time() - start, result


def _compare_with_peer(
    task: str, against: str, target: int, ours: Callable, theirs: Callable
) -> Measurement:
    (our_time, result), (their_time, expected) = measure_cpu_time(ours), measure_cpu_time(theirs)
    assert result == expected, f"{task}: the answers differ"
    return make_ratio_measurement(task, against, our_time, their_time, target)


def _compare_fit(
    task: str, against: str, target: int, problem: Problem, peer: Callable
) -> Measurement:
    return _compare_with_peer(
        f"{task}: gamma and p_miss, T = {problem.T}",
        against,
        target,
        lambda: (exact.gamma(problem), exact.p_miss(problem)),
        lambda: peer(problem),
    )


def _measure_analysis(
    task: str, target: int, problem: Problem, only: str, enclose: bool = False
) -> Measurement:
    seconds, result = measure_cpu_time(lambda: rrla.analyze(problem, only, enclose=enclose))
    assert "undefined" not in result, result["undefined"]
    return make_absolute_measurement(task, seconds, target)


def generate_problem(I: int, J: int, T: int, class_size: int = 0, uneven: bool = False) -> Problem:
    """Seeded weights with a clear label at each input; optionally a random class or rewards."""
    rng, labels = Random(3), [f"y{y}" for y in range(J)]
    joint = {f"x{x}": [rng.randint(1, 5) for _ in labels] for x in range(I)}
    for row in joint.values():
        row[rng.randrange(J)] += 2 * sum(row)
    table: dict[str, Any] = {"labels": labels, "T": T, "V": 5, "joint": joint}
    model: set[tuple[str, ...]] = set()
    while len(model) < class_size:
        model.add(tuple(rng.choice(labels) for _ in joint))
    if model:
        table["model"] = sorted(map(list, model))

    def draw_reward(is_correct: bool) -> int:
        return rng.randint(5, 9) if is_correct else -rng.randint(1, 4)

    if uneven:
        matrices = ([[draw_reward(u == y) for y in labels] for u in labels] for _ in joint)
        table["reward"] = [{"input": x, "matrix": m} for x, m in zip(joint, matrices, strict=True)]
    return build_problem(table)


def _measure_start_up() -> Measurement:
    command = [sys.executable, "-m", "rrla", "analyze", str(example_path("thresholds"))]

    def measure_wall_time() -> float:
        start = perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return perf_counter() - start

    task = "`rrla analyze` on workload A, wall clock with start-up, median of 5"
    return make_absolute_measurement(task, sorted(measure_wall_time() for _ in range(5))[2], 0.4)


def run_benchmarks() -> list[Measurement]:
    A, B, C = map(rrla.example, ("thresholds", "majority", "three-advisors"))
    keys, description = (
        "gamma,a_proof,a_tight,M",
        "All functions, I = 20, J = 3, T = 300: γ, a(T) and M",
    )
    return [
        _compare_fit(
            "Workload B", "icepool", 50, B.resized(200), peers.solve_majority_with_icepool
        ),
        _compare_fit(
            "Workload A",
            "icepool, running best",
            5,
            A.resized(200),
            peers.solve_thresholds_with_icepool,
        ),
        _compare_fit(
            "Five random predictors",
            "icepool, all score differences",
            20,
            generate_problem(4, 2, 40, class_size=5),
            peers.solve_scores_with_icepool,
        ),
        _compare_with_peer(
            "Workload C: chosen, 600 cycles",
            "a Python dictionary, at one input of two",
            5,
            lambda: exact.chosen(C, 600)[0],
            lambda: peers.compute_chosen_with_dict(C, 0, 600),
        ),
        _measure_analysis(f"{description}, rewards ±1", 10, generate_problem(20, 3, 300), keys),
        *(
            _measure_analysis(
                f"{description}, uneven rewards, ties {ties}", 10, replace(problem, ties=ties), keys
            )
            for problem in [generate_problem(20, 3, 300, uneven=True)]
            for ties in TIES
        ),
        _measure_analysis("Enclosures, workload A, T = 10,000", 10, A.resized(10_000), keys, True),
        _measure_analysis(
            "Enclosures, I = 20, J = 2, T = 10,000", 10, generate_problem(20, 2, 10_000), keys, True
        ),
        _measure_analysis("T0, workload A", 60, A, "T0"),
        _measure_analysis("T0, all functions, I = 20, J = 3", 60, generate_problem(20, 3, 1), "T0"),
        _measure_start_up(),
    ]


if __name__ == "__main__":
    for row in run_benchmarks():
        print(row)
