"""Alternatives to a request that exceeded a limit. Each is first run to completion."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from math import ceil
from typing import Any

from rrla.analysis.request import CREDIT_KEYS, CYCLE_KEYS, T0_KEYS, AnalysisRequest
from rrla.errors import InputError, OutOfReach
from rrla.runtime.budget import TimeLimitExceeded
from rrla.setting.problem import Problem
lazy from rrla.routes.simulation.engine import SimulationPlan

type Alternative = tuple[str, dict[str, Any]]  # its description, and the fields that it changes

ENCLOSE_TIMEOUT, TRIAL_TIMEOUT = 5, 0.3  # seconds
MAX_REPORTED_SECONDS = 3600
SMALLER_SIZES = 100, 10, 3, 1
SIMULATED_RUNS, MAX_SIMULATED_STEPS = 1000, 10**12  # about a quarter of an hour


def suggest_alternatives(
    problem: Problem,
    request: AnalysisRequest,
    key: str,
    cause: OutOfReach,
    can_complete: Callable[[AnalysisRequest], bool],
) -> str:
    """Return the sentences that follow the message of `cause`, the error of `key`."""

    def try_changes(changes: dict[str, Any], timeout: float = TRIAL_TIMEOUT) -> bool:
        with suppress(InputError):
            return can_complete(replace(request, limit=min(timeout, request.limit), **changes))
        return False

    is_enclosed = request.enclose or key.startswith(("T0", "lock_in", "tau_j"))
    if not is_enclosed and try_changes({"enclose": True}, ENCLOSE_TIMEOUT):
        return " Try --enclose for proved intervals."
    alternatives = []
    if key == "T0":
        for part in T0_KEYS:
            only = tuple(part if name == key else name for name in request.only or ())
            alternatives += [f"--only {','.join(only)}"] * try_changes({"only": only})
    if key in CYCLE_KEYS and request.cycles != "inf" and try_changes({"cycles": "inf"}):
        alternatives.append("--cycles inf for the limit")
    if key in CREDIT_KEYS:
        alternatives += _suggest_simulation(problem, request)
    if not key.startswith("T0"):
        smaller = _iter_smaller_requests(problem, request, key)
        alternatives += islice((text for text, changes in smaller if try_changes(changes)), 1)
    hint = f" Try {', or '.join(alternatives)}." if alternatives else ""
    if isinstance(cause, TimeLimitExceeded) and (cause.seconds or 0) <= MAX_REPORTED_SECONDS:
        bound = f"at least {ceil(cause.seconds)}" if cause.seconds else f"over {request.limit:g}"
        hint += f" It needs {bound} s; see --limit."
    return hint


def _iter_smaller_requests(
    problem: Problem, request: AnalysisRequest, key: str
) -> Iterator[Alternative]:
    sizes: dict[str, Any] = {"cycles": request.cycles} if key in CYCLE_KEYS else {}
    if request.budget:
        sizes["budget"] = request.budget
    else:
        sizes |= {"T": request.T or problem.T, "V": request.V or problem.V}
    for (name, size), smaller in product(sizes.items(), SMALLER_SIZES):
        if isinstance(size, range) and size[0] <= smaller < size[-1]:
            shorter = range(size.start, smaller + 1, size.step)
            step = f":{size.step}" * (size.step > 1)
            yield f"--{name} {shorter[0]}..{shorter[-1]}{step}", {name: shorter}
        elif isinstance(size, int) and (3 * smaller <= size or smaller == 1 < size):
            yield f"--{name} {smaller}", {name: smaller}


def _suggest_simulation(problem: Problem, request: AnalysisRequest) -> list[str]:
    """Return the `simulate` command for the same values, if its own limits accept it."""
    T, V, cycles, algorithm = request.T, request.V, request.cycles, request.algorithm
    if (
        isinstance(T, range)
        or isinstance(V, range)
        or request.budget
        or not isinstance(cycles, int)
    ):
        return []
    try:
        resized = problem.resized(T, V)
        SimulationPlan(resized, cycles, SIMULATED_RUNS, 0, algorithm, max_steps=MAX_SIMULATED_STEPS)
    except OutOfReach:
        return []
    sizes = "".join(f" --{name} {size}" for name, size in (("T", T), ("V", V)) if size)
    options = f"--cycles {cycles} --runs {SIMULATED_RUNS} --algorithm {algorithm}{sizes}"
    return [f"`rrla simulate FILE {options}` for estimates"]
