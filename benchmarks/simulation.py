"""`simulate` against the same algorithm in NumPy, vectorised over runs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np

import rrla
from benchmarks.measurements import make_ratio_measurement
from rrla.setting.problem import Problem
from rrla.setting.reader import build_problem

CYCLES, RUNS = 200, 5000
PEER = "vectorised NumPy"


def simulate_with_numpy(p: Problem, cycles: int, runs: int) -> np.ndarray:
    """For rewards ±1, ties to the first predictor, and no initial credit."""
    rng, rho = np.random.default_rng(0), np.array(p.rho, float).ravel()
    reward, experts = 2 * np.eye(p.J, dtype=int) - 1, np.array(p.answers)
    if p.model is not None:
        model = np.array(p.model)
        scores = reward[model].reshape(len(model), -1).T
    credit = np.zeros((runs, p.I, p.k + 1), np.int64)
    run, x = np.arange(runs)[:, None], np.arange(p.I)
    for _ in range(cycles):
        training = rng.multinomial(p.T, rho, runs)
        if p.model is None:
            fitted = training.reshape(runs, p.I, p.J).argmax(2)
        else:
            fitted = model[(training @ scores).argmax(1)]
        advisor = p.k - credit[:, :, ::-1].argmax(2)
        answer = np.where(advisor == 0, fitted, experts[advisor - 1, x])
        seen = rng.multinomial(p.V, rho, runs).reshape(runs, p.I, p.J)
        credit[run, x, advisor] += (reward[answer] * seen).sum(2)
    return credit.mean(0) / (p.V * cycles)


def generate_problem(I: int, J: int, k: int, predictors: int | None, T: int, V: int) -> Problem:
    rng, labels = np.random.default_rng(1), [f"y{y}" for y in range(J)]
    model = predictors and sorted(set(map(tuple, rng.choice(labels, (predictors, I)).tolist())))
    joint = {f"x{x}": rng.integers(1, 1000, J).tolist() for x in range(I)}
    experts = {f"e{h}": rng.choice(labels, I).tolist() for h in range(k)}
    sizes = {"T": T, "V": V, "model": model or "all"}
    return build_problem({"labels": labels, "joint": joint, "experts": experts, **sizes})


def time_function(function: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    seconds = []
    for _ in range(repeats):
        start = perf_counter()
        result = function()
        seconds.append(perf_counter() - start)
    return min(seconds), result


def compare_with_numpy(description: str, p: Problem, runs: int, factor: int) -> dict[str, Any]:
    measured_seconds, result = time_function(partial(rrla.simulate, p, CYCLES, runs), 5)
    reference_seconds, expected = time_function(partial(simulate_with_numpy, p, CYCLES, runs), 2)
    actual, errors = (
        np.array([list(row.values()) for row in table.values()])
        for table in (result.mean_credit, result.standard_error)
    )
    # Two independent estimates; the last term allows for selections too rare to affect the error.
    if (abs(actual - expected) > 8 * errors + 1 / runs).any():
        raise AssertionError(f"{description}: the two simulations disagree")
    return make_ratio_measurement(
        f"simulate {description}", PEER, measured_seconds, reference_seconds, factor
    )


def run_benchmarks() -> list[dict[str, Any]]:
    thresholds = rrla.example("thresholds")
    rows = [
        compare_with_numpy(f"thresholds, T = {T}", replace(thresholds, T=T), RUNS, factor)
        for T, factor in ((10, 15), (100, 10), (2000, 2), (10**7, 2))
    ]
    rows += [
        compare_with_numpy(description, generate_problem(*sizes), 1000, 2)
        for description, sizes in {
            "all functions, I = 20, J = 3, T = 300": (20, 3, 3, None, 300, 50),
            "200 predictors, I = 12, J = 4, T = 40": (12, 4, 6, 200, 40, 7),
            "all functions, I = 100, J = 2, T = 5000": (100, 2, 1, None, 5000, 1000),
        }.items()
    ]
    # Alternating exposes both to the same noise.
    timings = [
        [
            time_function(partial(rrla.simulate, thresholds, 1000, RUNS, a), 1)[0]
            for a in ("nrla", "rrla")
        ]
        for _ in range(15)
    ]
    nrla_seconds, rrla_seconds = np.min(timings, axis=0).tolist()
    return [
        *rows,
        make_ratio_measurement("simulate NRLA", "our RRLA", nrla_seconds, rrla_seconds, 1),
    ]
