"""The state of every run, for confidence intervals and plots."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

import numpy as np

from rrla.errors import OutOfReach
from rrla.routes.simulation.batch import Batch, Rules, select_advisors
from rrla.routes.simulation.engine import Block, Change, SimulationPlan
from rrla.setting.problem import Algorithm, Problem

MAX_ARRAY_ELEMENTS = 20_000_000
_MAX_STEPS = 5 * 10**10  # a few seconds, since a statement makes many such requests
_MAX_PATH_CYCLES = 10**6
_BLOCK_SIZE = 16_384  # these requests have few cycles, so the overhead of a block matters


class Runs:
    """The final state of each run, as read-only arrays.

    A trial keeps many of these, so the state is stored in the narrowest integer types, and each
    array is expanded when it is read.
    """

    def __init__(self, rules: Rules, batches: Iterable[Batch]) -> None:
        parts = [tuple(map(_narrow_integers, (b.credit, b.fitted, b.turns))) for b in batches]
        self._rules = rules
        self._credit, self._fitted, self._turns = (
            np.concatenate(p, -1) for p in zip(*parts, strict=True)
        )

    @property
    def credit(self) -> np.ndarray:
        """[run, x, h]: c_n."""
        return self._expand_array("credit")

    @property
    def chosen(self) -> np.ndarray:
        """[run, x]: h_n."""
        return self._expand_array("chosen")

    @property
    def fitted(self) -> np.ndarray:
        """[run, x]: the last cycle's f̂(x)."""
        return self._expand_array("fitted")

    @property
    def turns(self) -> np.ndarray:
        """[run, x, h]: the number of cycles in which h was selected at x."""
        return self._expand_array("turns")

    @lru_cache(maxsize=3)  # noqa: B019 (shared between instances, to bound the memory)
    def _expand_array(self, name: Literal["credit", "chosen", "fitted", "turns"]) -> np.ndarray:
        match name:
            case "credit":
                array = self._rules.to_float_credit(self._credit)
            case "chosen":
                array = select_advisors(self._credit)
            case _:
                array = (self._fitted if name == "fitted" else self._turns).astype(np.int64)
        array.flags.writeable = False
        return np.moveaxis(array, -1, 0)


def _narrow_integers(array: np.ndarray) -> np.ndarray:
    if array.dtype == object:
        return array
    return array.astype(np.min_scalar_type(min(int(array.min()), -1 - int(array.max()), -1)))


def simulate_final_states(
    p: Problem, cycles: int, runs: int, seed: int, algorithm: Algorithm, change: Change | None
) -> Runs:
    check_array_size(2 * runs * p.I * (p.k + 2))
    plan = SimulationPlan(p, cycles, runs, seed, algorithm, change, _MAX_STEPS, (), _BLOCK_SIZE)
    blocks: Iterator[Block[None]] = plan.run_blocks()
    return Runs(plan.rules, (block.batch for block in blocks))


def simulate_credit_paths(problem: Problem, cycles: int, runs: int, seed: int = 0) -> np.ndarray:
    """Return RRLA's c_n for n = 0, …, `cycles`, indexed [run, n, x, h]."""
    plan = SimulationPlan(problem, cycles, runs, seed, "rrla", max_steps=_MAX_STEPS)
    check_array_size(runs * (cycles + 1) * problem.I * (problem.k + 1))
    if cycles > _MAX_PATH_CYCLES:
        raise OutOfReach(f"cycles must be at most {_MAX_PATH_CYCLES:,} for a path, got {cycles:,}")
    block = Block[None](plan, 0, runs, chunk_cycles=1)
    path = [block.batch.credit.copy(), *(block.batch.credit.copy() for _ in block.chunks)]
    return plan.rules.to_float_credit(np.stack(path, axis=2)).transpose(3, 2, 0, 1)


def check_array_size(element_count: int) -> None:
    if element_count > MAX_ARRAY_ELEMENTS:
        raise OutOfReach(
            f"the runs need over {MAX_ARRAY_ELEMENTS:,} array elements. Reduce `runs`."
        )
