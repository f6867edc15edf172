"""Independent runs, in blocks that each have their own random stream.

The blocks depend only on the request, so the thread count never changes the result.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import batched, islice, pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np
lazy import numba

from rrla.errors import InputError, OutOfReach, require_integer
from rrla.routes.simulation.batch import Batch, Rules
from rrla.routes.simulation.sampling import Sampler
from rrla.runtime.progress import track_progress
from rrla.setting.problem import Algorithm, Problem

Change = tuple[int, Problem]
type Observer[Observation] = Callable[[Batch], Observation]

MAX_STEPS = 10**13
_VECTOR_WIDTH = 32  # a cycle with fewer runs takes nearly as long
_CHUNK_COUNTS = 2**17  # drawn at once, to stay in the processor's cache
DEFAULT_THREADS = numba.config.NUMBA_NUM_THREADS
_MIN_THREADED_STEPS = 3 * 10**8  # a shorter simulation in `verify` leaves the cores to its forks
_TASK_STEPS = 10**8  # between progress reports and checks for an interrupt


class _Period(NamedTuple):
    """Consecutive cycles with one distribution, and no checkpoint between them."""

    cycles: int
    training: Sampler
    validation: Sampler


class Block[Observation]:
    """A batch of runs with its random stream. `chunks` advances it by one chunk per item.

    `observations` has the result of `observer` at the start and after each period, by cycle.
    """

    def __init__(
        self,
        plan: SimulationPlan,
        index: int,
        runs: int,
        chunk_cycles: int,
        observer: Observer[Observation] | None = None,
    ) -> None:
        rng = np.random.default_rng(np.random.SeedSequence(plan.seed, spawn_key=(index,)))
        # The generator must not refer to `self`: a reference cycle would retain the arrays.
        batch = self.batch = Batch(plan.rules, runs, rng.bit_generator.random_raw() >> 1)
        observations = self.observations = {0: observer(batch)} if observer else {}

        def iter_chunks() -> Iterator[None]:
            for cycles, training, validation in plan.periods:
                for first_cycle in range(0, cycles, chunk_cycles):
                    n = min(chunk_cycles, cycles - first_cycle)
                    training_counts = training.draw_counts(rng, n, runs)
                    batch.advance_cycles(training_counts, validation.draw_counts(rng, n, runs))
                    if observer and first_cycle + n == cycles:
                        observations[batch.cycles] = observer(batch)
                    yield

        self.chunks, self._lock = iter_chunks(), Lock()

    def run_chunks(self, chunk_count: int) -> None:
        with self._lock:
            deque(islice(self.chunks, chunk_count), maxlen=0)


type _Task = tuple[Future[None], Block | None]  # with the block, if this task completes it


class SimulationPlan:
    """A validated request, partitioned into blocks of runs and chunks of cycles.

    With `change=(m, other)`, the cycles after the first m sample from the ρ of `other`. An
    observer sees each block after every number of cycles in `checkpoints`, and after m.
    """

    def __init__(
        self,
        problem: Problem,
        cycles: int,
        runs: int,
        seed: int,
        algorithm: Algorithm,
        change: Change | None = None,
        max_steps: int = MAX_STEPS,
        checkpoints: Collection[int] = (),
        max_block_size: int = 4096,
    ) -> None:
        p, self.seed = problem, require_integer("seed", seed, 0)
        self.cycles = cycles = require_integer("cycles", cycles, 0)
        self.runs = runs = require_integer("runs", runs)
        self.rules = Rules(p, algorithm)
        self.rules.check_float_range()
        self.periods = list(_split_periods(p, cycles, runs, change, checkpoints))
        sampling_steps = max((T.step_count + V.step_count for _, T, V in self.periods), default=0)
        cycle_steps = self.rules.estimate_cycle_steps(cycles, p.I) + sampling_steps
        min_runs = _VECTOR_WIDTH if cycles <= self.rules.max_int64_cycles else 1
        if cycle_steps * (cycles + 1) * max(runs, min_runs) > max_steps:
            raise OutOfReach(self._format_limit_message(max_steps // cycle_steps, min_runs))

        self.step_count = cycle_steps * cycles * runs
        chunk_samples = max(1, min(_CHUNK_COUNTS // (p.I * p.J), _TASK_STEPS // cycle_steps))
        period_cycles = max(cycles // max(len(checkpoints), 1), 1)  # a chunk ends at a checkpoint
        preferred_size = max(256, min(chunk_samples // period_cycles, max_block_size))
        max_block_size = min(preferred_size, max(chunk_samples, min_runs))
        even_block_count = 2 * _divide_up(runs, 2 * max_block_size)
        self.block_size = _divide_up(runs, even_block_count)
        if self.block_size > _VECTOR_WIDTH:
            self.block_size = _VECTOR_WIDTH * _divide_up(self.block_size, _VECTOR_WIDTH)
        # Odd strides do not collide in the cache.
        self.chunk_cycles = max(1, chunk_samples // self.block_size) | 1
        chunk_steps = cycle_steps * self.chunk_cycles * max(self.block_size, min_runs)
        self.chunks_per_task = max(1, _TASK_STEPS // chunk_steps)

    def _format_limit_message(self, max_run_cycles: int, min_runs: int) -> str:
        hint = f"Keep cycles × runs under {max_run_cycles:,}"
        if min_runs == 1:
            return (
                "these rewards need integers of over 64 bits, which are slow. "
                f"{hint}, or round the rewards and initial credits to fewer digits."
            )
        caveat = f", counting at least {min_runs} runs" if self.runs < min_runs else ""
        return f"the simulation exceeds the step limit for this problem. {hint}{caveat}."

    def iter_blocks[Observation](
        self, observer: Observer[Observation] | None = None
    ) -> Iterator[Block[Observation]]:
        """Yield each block in its initial state."""
        for index, first_run in enumerate(range(0, self.runs, self.block_size)):
            runs = min(self.block_size, self.runs - first_run)
            yield Block(self, index, runs, self.chunk_cycles, observer)

    def run_blocks[Observation](
        self, threads: int | None = None, observer: Observer[Observation] | None = None
    ) -> Iterator[Block[Observation]]:
        """Yield each block in its final state, in order. At most 4·`threads` are in memory.

        With `threads=None`, a short simulation runs in the calling thread.
        """
        if self.step_count < _MIN_THREADED_STEPS and threads is None:
            for block in self.iter_blocks(observer):
                deque(block.chunks, maxlen=0)
                yield block
            return
        threads = threads or DEFAULT_THREADS
        chunk_count = sum(_divide_up(period.cycles, self.chunk_cycles) for period in self.periods)
        tasks_per_block = _divide_up(chunk_count, self.chunks_per_task) or 1
        task_count = _divide_up(self.runs, self.block_size) * tasks_per_block
        pool = ThreadPoolExecutor(threads)

        def submit_tasks() -> Iterator[_Task]:
            for active_blocks in batched(self.iter_blocks(observer), 2 * threads, strict=False):
                for task in range(1, tasks_per_block + 1):
                    for block in active_blocks:
                        future = pool.submit(block.run_chunks, self.chunks_per_task)
                        yield future, block if task == tasks_per_block else None

        try:
            tasks = _prefetch_tasks(submit_tasks(), 2 * threads)
            for future, completed in track_progress(tasks, "simulating", task_count):
                future.result()
                if completed is not None:
                    yield completed
        finally:
            pool.shutdown(cancel_futures=True)


def _prefetch_tasks(tasks: Iterable[_Task], count: int) -> Iterator[_Task]:
    """Yield `tasks` unchanged, reading `count` items ahead."""
    pending: deque[_Task] = deque()
    for task in tasks:
        pending.append(task)
        if len(pending) >= count:
            yield pending.popleft()
    yield from pending


def _split_periods(
    p: Problem, cycles: int, runs: int, change: Change | None, checkpoints: Collection[int]
) -> Iterator[_Period]:
    change_cycle, changed = change or (cycles, p)
    change_cycle = min(require_integer("change", change_cycle, 0), cycles)
    if (changed.answers, changed.model, changed.reward) != (p.answers, p.model, p.reward):
        raise InputError("change: only the joint may change. Keep the advisors and their rewards.")
    for start, stop, rho in ((0, change_cycle, p.rho), (change_cycle, cycles, changed.rho)):
        if start < stop:
            training, validation = (Sampler(rho, n, (stop - start) * runs) for n in (p.T, p.V))
            boundaries = [start, *sorted(n for n in checkpoints if start < n < stop), stop]
            yield from (_Period(b - a, training, validation) for a, b in pairwise(boundaries))


def _divide_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)
