"""`simulate`: sample means over many runs, accumulated block by block."""

from dataclasses import dataclass

import numpy as np

from rrla.errors import InputError, Undefined, require_integer
from rrla.routes.simulation.batch import select_advisors
from rrla.routes.simulation.engine import DEFAULT_THREADS, SimulationPlan
from rrla.runtime.notebook_display import Displayed
from rrla.setting.problem import Algorithm, Problem
from rrla.setting.reader import ProblemSource, load
lazy from rrla.data.change import ChangeRecorder, ChangeSummary, load_changed_problem

MAX_COVARIANCE_INPUTS = 1000

ByAdvisor = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Simulation(Displayed):
    """Tables are keyed by input, then by advisor. `undefined` has the reason for each None."""

    problem: Problem
    cycles: int
    runs: int
    algorithm: Algorithm
    seed: int
    chosen: ByAdvisor  # the share of runs with h_n(x) = h
    mean_credit: ByAdvisor  # the mean of c_n(x, h) / n
    standard_error: ByAdvisor | None  # of `mean_credit`
    covariance: list[list[float]] | None  # of c_n(x, h(x)) / √n
    undefined: dict[str, str]
    change: ChangeSummary | None = None


def simulate(
    problem: ProblemSource,
    cycles: int,
    runs: int,
    algorithm: Algorithm = "rrla",
    seed: int = 0,
    T: int | None = None,
    V: int | None = None,
    threads: int | None = None,
    change_cycle: int | None = None,
    change_problem: ProblemSource | None = None,
) -> Simulation:
    """Run the algorithm `runs` times for `cycles` cycles. `threads` changes only the speed.

    The cycles after the first `change_cycle` sample from the joint of `change_problem`.
    """
    p, cycles = load(problem, T, V), require_integer("cycles", cycles)
    threads = DEFAULT_THREADS if threads is None else require_integer("threads", threads)
    if change_cycle is None and change_problem is None:
        plan, recorder = SimulationPlan(p, cycles, runs, seed, algorithm), None
    elif change_cycle is None or change_problem is None:
        raise InputError("change_cycle and change_problem must be given together.")
    else:
        recorder = ChangeRecorder(p, load_changed_problem(p, change_problem), change_cycle, cycles)
        change, checkpoints = (recorder.cycle, recorder.after), recorder.checkpoints
        plan = SimulationPlan(p, cycles, runs, seed, algorithm, change, checkpoints=checkpoints)
    runs, undefined = plan.runs, {}
    best = np.zeros(0, int)
    try:
        best = _find_best_advisors(p, runs)
    except Undefined as reason:
        undefined["covariance"] = str(reason)
    if runs == 1:
        undefined["standard_error"] = undefined["covariance"]

    inputs, advisors = np.arange(len(best)), np.arange(p.k + 1)[:, None]
    chosen, sums, squares = np.zeros((3, p.I, p.k + 1))
    products, origin = np.zeros((len(best), len(best))), None
    for block in plan.run_blocks(threads, recorder.observe_batch if recorder else None):
        batch = block.batch
        if recorder:
            recorder.add_block(block)
        if origin is None:
            # Subtracting the first run exactly avoids cancellation when credits are large.
            origin = batch.credit[:, :, :1].copy()
        offsets = plan.rules.to_float_credit(batch.credit - origin)
        chosen += np.count_nonzero(select_advisors(batch.credit)[:, None] == advisors, axis=2)
        sums += offsets.sum(2)
        # einsum, unlike a matrix product, adds in the same order on any number of cores.
        squares += np.einsum("xhr,xhr->xh", offsets, offsets)
        reduced = offsets[inputs, best]
        products += np.einsum("xr,zr->xz", reduced, reduced)
    assert origin is not None

    def label_table(table: np.ndarray) -> ByAdvisor:
        rows = zip(p.inputs, table.tolist(), strict=True)
        return {x: p.index_by_advisor(row) for x, row in rows}

    means, degrees_of_freedom = sums / runs, max(runs - 1, 1)
    error = np.sqrt(np.maximum(squares - sums * means, 0) / degrees_of_freedom / runs) / cycles
    centered_products = products - runs * np.outer(means[inputs, best], means[inputs, best])
    covariance = centered_products / degrees_of_freedom / cycles
    return Simulation(
        problem=p,
        cycles=cycles,
        runs=runs,
        algorithm=algorithm,
        seed=plan.seed,
        chosen=label_table(chosen / runs),
        mean_credit=label_table((plan.rules.to_float_credit(origin[:, :, 0]) + means) / cycles),
        standard_error=None if "standard_error" in undefined else label_table(error),
        covariance=None if "covariance" in undefined else covariance.tolist(),
        undefined=undefined,
        change=recorder.build_summary(runs, algorithm, plan.seed) if recorder else None,
    )


def _find_best_advisors(p: Problem, runs: int) -> np.ndarray:
    """Return h(x) by input. Raises Undefined if the covariance is not estimated."""
    if runs == 1:
        raise Undefined("it needs at least 2 runs")
    if p.I > MAX_COVARIANCE_INPUTS:
        raise Undefined(f"it is not computed for over {MAX_COVARIANCE_INPUTS} inputs")
    return np.array([p.h(x) for x in range(p.I)])
