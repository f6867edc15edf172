"""Parallel maps: over forks for short jobs, and otherwise through any joblib backend."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from warnings import filterwarnings
lazy from multiprocessing import resource_tracker

lazy from joblib import Parallel, cpu_count, delayed, parallel
lazy from joblib.externals.loky.backend import resource_tracker as loky_tracker

from rrla.errors import require_integer
from rrla.runtime.fork import can_fork, map_in_forks
from rrla.runtime.progress import track_progress

MAX_DEFAULT_PROCESSES = 4  # each one imports sympy and numba, and holds about 300 MB


def map_short_job[Answer](
    function: Callable[..., Answer],
    tasks: Sequence[tuple[Any, ...]],
    jobs: int | None,
    description: str,
    initializer: Callable[[], object] = lambda: None,
) -> Iterable[Answer]:
    """As `map_in_parallel`, for a job of a few seconds, which starting interpreters would slow.

    It forks if that is safe and no joblib backend is configured, and calls `initializer` in each
    process. Otherwise `jobs=None` means one process.
    """
    jobs = None if jobs is None else require_integer("jobs", jobs, 1)
    if jobs != 1 and len(tasks) > 1 and can_fork() and not _has_configured_backend():
        process_count = jobs or min(os.process_cpu_count() or 1, MAX_DEFAULT_PROCESSES)
        return map_in_forks(function, tasks, process_count, description, initializer)
    return map_in_parallel(function, tasks, jobs or 1, description)


def _has_configured_backend() -> bool:
    if "joblib" not in sys.modules:
        return False
    return not isinstance(parallel.get_active_backend()[0], parallel.LokyBackend)


def map_in_parallel[Answer](
    function: Callable[..., Answer],
    tasks: Sequence[tuple[Any, ...]],
    jobs: int | None,
    description: str,
) -> Iterable[Answer]:
    """Yield `function(*task)` for each task, in order. `jobs=None` uses the available cores."""
    if jobs is not None and require_integer("jobs", jobs, 1) == 1:
        return track_progress((function(*task) for task in tasks), description, len(tasks))
    # loky replaces a worker whose caches have grown. No work is lost, so it needs no warning.
    filterwarnings("ignore", "A worker stopped while some jobs")
    filterwarnings("ignore", ".*tasks which were still being processed")  # after Ctrl-C
    processes = jobs or min(cpu_count(), MAX_DEFAULT_PROCESSES)
    calls = (delayed(function)(*task) for task in tasks)
    if not parallel.get_active_backend()[0].supports_return_generator:  # as in "multiprocessing"
        return Parallel(processes, batch_size=1)(calls)
    with _block_interrupts():
        results = Parallel(processes, return_as="generator", batch_size=1)(calls)
    return track_progress(results, description, len(tasks))


@contextmanager
def _block_interrupts() -> Iterator[None]:
    """Block SIGINT, so that workers started in the block inherit that. The parent stops them."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    # Starting a resource tracker would reset the signal mask.
    resource_tracker.ensure_running()
    loky_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
