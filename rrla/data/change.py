"""A simulated change of distribution: which advisor is selected when, and the time to recover."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from rrla.data.recovery import RecoveryTime, compute_recovery_times
from rrla.errors import InputError, require_integer
from rrla.routes.simulation.batch import Batch, select_advisors
from rrla.routes.simulation.engine import Block
from rrla.setting.problem import Algorithm, Problem
from rrla.setting.reader import ProblemSource, load

PATH_INPUTS = 12
PATH_POINTS = 100

type Observation = tuple[np.ndarray, np.ndarray | int]


@dataclass(frozen=True)
class Recovery:
    """The old advisor at one input. The simulated values are None if there is none."""

    proved: RecoveryTime
    mean_turns: float | None  # the cycles after the change in which it is selected
    standard_error: float | None  # of `mean_turns`; None with one run
    still_chosen: float | None  # the share of runs that select it at the end


@dataclass(frozen=True)
class ChangeSummary:
    cycle: int
    problem: Problem  # after the change
    recovery: dict[str, Recovery]  # by input
    path_cycles: list[int]
    # By input (the most probable ones) and advisor: the share of runs with h_n(x) = h.
    chosen_paths: dict[str, dict[str, list[float]]]


def load_changed_problem(problem: Problem, source: ProblemSource) -> Problem:
    """Return `problem` with the joint of `source`, matching inputs and labels by name."""
    other = load(source)
    for kind, names, other_names in (
        ("input", problem.inputs, other.inputs),
        ("label", problem.labels, other.labels),
    ):
        if unmatched := set(names) ^ set(other_names):
            raise InputError(
                f"change_problem must have the same inputs and labels as the problem, but the "
                f"{kind} {min(unmatched)!r} is in only one of them."
            )
    rows = dict(zip(other.inputs, other.rho, strict=True))
    columns = [other.labels.index(label) for label in problem.labels]
    return replace(problem, rho=tuple(tuple(rows[x][y] for y in columns) for x in problem.inputs))


class ChangeRecorder:
    """Accumulates a simulation of `cycles` cycles, in which `after` replaces `before`."""

    def __init__(self, before: Problem, after: Problem, cycle: int, cycles: int) -> None:
        self.before, self.after = before, after
        self.cycle = require_integer("change_cycle", cycle, 0)
        if self.cycle > cycles:
            raise InputError(f"change_cycle must be at most cycles = {cycles:,}, got {cycle:,}.")
        grid = (cycles * point // PATH_POINTS for point in range(PATH_POINTS + 1))
        self.checkpoints = sorted({self.cycle, *grid})
        by_probability = sorted(range(before.I), key=lambda x: -before.pi[x])
        self._inputs = sorted(by_probability[:PATH_INPUTS])
        self._advisors = np.arange(before.k + 1)[:, None]
        self._path_counts = np.zeros((len(self.checkpoints), len(self._inputs), before.k + 1))
        self._sums = np.zeros((3, before.I, before.k + 1))  # of turns, their squares, selections

    def observe_batch(self, batch: Batch) -> Observation:
        """Return the selection counts [x, h], and the turns if `batch` is at the change."""
        selected = select_advisors(batch.credit[self._inputs])
        counts = np.count_nonzero(selected[:, None] == self._advisors, axis=2)
        return counts, batch.turns.copy() if batch.cycles == self.cycle else 0

    def add_block(self, block: Block[Observation]) -> None:
        self._path_counts += [block.observations[n][0] for n in self.checkpoints]
        turns = (block.batch.turns - block.observations[self.cycle][1]).astype(float)
        is_selected = select_advisors(block.batch.credit)[:, None] == self._advisors
        self._sums += [turns.sum(2), (turns**2).sum(2), is_selected.sum(2)]

    def build_summary(self, runs: int, algorithm: Algorithm, seed: int) -> ChangeSummary:
        p, recovery = self.before, {}
        for x, proved in enumerate(
            compute_recovery_times(p, self.after, self.cycle, algorithm, seed)
        ):
            mean = error = share = None
            if proved.advisor is not None:
                h = p.advisors.index(proved.advisor)
                mean, mean_square, share = (self._sums[:, x, h] / runs).tolist()
                error = sqrt(max(mean_square - mean**2, 0) / (runs - 1)) if runs > 1 else None
            recovery[p.inputs[x]] = Recovery(proved, mean, error, share)
        shares = (self._path_counts / runs).transpose(1, 2, 0).tolist()
        paths = {
            p.inputs[x]: p.index_by_advisor(rows)
            for x, rows in zip(self._inputs, shares, strict=True)
        }
        return ChangeSummary(self.cycle, self.after, recovery, self.checkpoints, paths)
