"""A parallel map over forked processes, which start in milliseconds and share the imports."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from traceback import format_exc
from typing import IO, Any, NoReturn

from rrla.errors import InputError
from rrla.runtime import progress

_INDEX_BYTES = 4

type _Outcomes = dict[int, tuple[Any, BaseException | None]]  # by task: its result or exception


def can_fork() -> bool:
    """Return whether forking is safe. It is not on macOS, or with other threads, as in Jupyter."""
    # Unlike threading.active_count, this also counts threads that `threading` did not start.
    return sys.platform == "linux" and len(sys._current_frames()) == 1


def map_in_forks[Answer](
    function: Callable[..., Answer],
    tasks: Sequence[tuple[Any, ...]],
    process_count: int,
    description: str,
    initializer: Callable[[], object] = lambda: None,
) -> list[Answer]:
    """Return `function(*task)` for each task, computed by this process and its forks.

    Each of the `process_count` processes calls `initializer`, and then repeatedly takes the next
    task. Results must be picklable. If tasks fail, the first one's exception is raised.
    """
    parent = os.getpid()
    outcomes: _Outcomes = {}
    children: dict[int, IO[bytes]] = {}
    with ExitStack() as files:
        # The processes share this file's offset, which Linux advances atomically on each read.
        queue = files.enter_context(TemporaryFile(buffering=0))
        queue.write(b"".join(index.to_bytes(_INDEX_BYTES) for index in range(len(tasks))))
        queue.seek(0)

        def run_tasks() -> Iterator[None]:
            initializer()
            while entry := queue.read(_INDEX_BYTES):
                index = int.from_bytes(entry)
                try:
                    outcomes[index] = function(*tasks[index]), None
                except Exception as error:
                    if os.getpid() != parent and not isinstance(error, InputError):
                        error.add_note(f"In a worker process: {format_exc()}")  # pickle drops it
                    outcomes[index] = None, error
                    queue.seek(0, os.SEEK_END)  # cancel the tasks that have not started
                yield

        def iter_progress() -> Iterator[None]:
            reported_count = 0
            for _ in run_tasks():
                started_count = queue.tell() // _INDEX_BYTES
                yield from [None] * (started_count - reported_count)
                reported_count = started_count

        try:
            _flush_streams()
            for _ in range(min(process_count, len(tasks)) - 1):
                output = files.enter_context(TemporaryFile())
                if (pid := os.fork()) == 0:
                    _serve_parent(parent, run_tasks(), outcomes, output)
                children[pid] = output
            for _ in progress.track_progress(iter_progress(), description, len(tasks)):
                pass
            for pid, results in list(children.items()):
                status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
                del children[pid]
                if status:
                    raise ChildProcessError(f"a worker process ended with status {status}")
                results.seek(0)
                outcomes |= pickle.load(results)
        finally:
            for pid in children:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
    for index in sorted(outcomes):
        if error := outcomes[index][1]:
            raise error
    return [outcomes[index][0] for index in range(len(tasks))]


def _serve_parent(
    parent: int, tasks: Iterator[None], outcomes: _Outcomes, output: IO[bytes]
) -> NoReturn:
    """Run `tasks` in a forked child while `parent` is alive, write the `outcomes`, and exit."""
    status = 1
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its children
        progress.listener.set(None)
        if all(os.getppid() == parent for _ in tasks):
            pickle.dump(outcomes, output)
            output.flush()
            status = 0
    except Exception:
        sys.stderr.write(format_exc())
    finally:
        _flush_streams()
        os._exit(status)


def _flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
