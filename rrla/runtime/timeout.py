"""A timeout that is always enforced: z3 can ignore its own, and sympy has none.

The function runs in a subprocess, which exits when the timeout expires.
"""

import atexit
import faulthandler
import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from subprocess import DEVNULL, Popen
from threading import Lock
from typing import IO, NamedTuple

from rrla.runtime.fork import can_fork

_worker_lock = Lock()


class _Worker(NamedTuple):
    requests: IO[bytes]
    replies: IO[bytes]
    stop: Sequence[Callable[[], object]]  # kills the process, then waits for it


def run_with_timeout[**Arguments, Answer](
    seconds: float,
    function: Callable[Arguments, Answer],
    *arguments: Arguments.args,
    **keywords: Arguments.kwargs,
) -> Answer:
    """Return the result of `function`, or raise TimeoutError. All arguments must be picklable."""
    request = pickle.dumps((seconds, function, arguments, keywords))
    with _worker_lock:
        worker = start_worker()
        try:
            worker.requests.write(request)
            worker.requests.flush()
            result, error = pickle.load(worker.replies)
        except EOFError, BrokenPipeError:
            _stop_worker()
            raise TimeoutError(f"timed out after {seconds:g} s") from None
        except BaseException:  # mainly KeyboardInterrupt
            _stop_worker()
            raise
    if error:
        raise error
    return result


@cache
def start_worker() -> _Worker:
    """Start this process's worker. A fork is much faster, as it need not import sympy again."""
    (request_reader, request_writer), (reply_reader, reply_writer) = os.pipe(), os.pipe()
    if not can_fork():
        process = Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=request_reader,
            stdout=reply_writer,
            stderr=DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # only the parent process handles SIGINT
        )
        stop: list[Callable[[], object]] = [process.kill, process.wait]
    elif pid := os.fork():
        stop = [partial(os.kill, pid, signal.SIGKILL), partial(os.waitpid, pid, 0)]
    else:
        try:
            os.setsid()
            for source, target in (
                (request_reader, 0),
                (reply_writer, 1),
                (os.open(os.devnull, os.O_WRONLY), 2),
            ):
                os.dup2(source, target)
            # The worker outlives the call, so it must not keep the caller's pipes or locks open.
            gc.freeze()  # a collected file object would close a descriptor that has been reused
            os.closerange(3, os.sysconf("SC_OPEN_MAX"))
            _serve_requests()
        finally:
            os._exit(0)
    os.close(request_reader)
    os.close(reply_writer)
    return _Worker(os.fdopen(request_writer, "wb"), os.fdopen(reply_reader, "rb"), stop)


@atexit.register
def _stop_worker(is_owner: bool = True) -> None:
    """Close the worker's pipes and, unless it belongs to this fork's parent, kill it."""
    if start_worker.cache_info().currsize:
        worker = start_worker()
        start_worker.cache_clear()
        with suppress(BrokenPipeError), worker.requests, worker.replies:
            for action in worker.stop if is_owner else ():
                action()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=partial(_stop_worker, is_owner=False))


def _serve_requests() -> None:
    requests, replies, sys.stdout = os.fdopen(0, "rb"), os.fdopen(1, "wb"), sys.stderr
    while True:  # until the parent closes stdin
        seconds, function, arguments, keywords = pickle.load(requests)
        # This watchdog needs nothing from the interpreter, so it also ends a loop in C.
        faulthandler.dump_traceback_later(seconds, exit=True, file=2)
        result, exception = None, None
        try:
            result = function(*arguments, **keywords)
        except Exception as error:
            exception = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump((result, exception), replies)
        replies.flush()


if __name__ == "__main__":
    _serve_requests()
