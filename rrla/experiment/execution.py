"""Calling a user's experiment: its arguments, its result, and a timeout on its CPU time."""

import ctypes
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from time import process_time
from typing import Any

from rrla.errors import InputError, OutOfReach
from rrla.experiment.floats import reject_float_comparisons
from rrla.experiment.ranges import ParameterValue
from rrla.experiment.real import PRECISION_BITS, Number, require_exact
from rrla.experiment.sampler import ConditionFailed, Sampler
from rrla.ledger.parameters import ParameterizedInstance
from rrla.runtime.interval import set_precision

type ExperimentFunction = Callable[..., Mapping[str, Any]]
type Outcome = Mapping[str, Number]

CPU_TIMEOUT = 4.0  # seconds, for all the runs at one choice of parameters
POLL_INTERVAL = 0.2  # seconds


@dataclass(frozen=True)
class Instance(ParameterizedInstance):
    """An experiment at one value of each parameter."""

    function: ExperimentFunction

    @property
    def sizes(self) -> tuple[int, ...]:
        """The values of the integer parameters."""
        return tuple(value for _, value in self.items if isinstance(value, int))

    def is_at_least(self, sizes: tuple[int, ...]) -> bool:
        """Return whether each integer parameter is at least as large as in `sizes`."""
        return all(abs(a) >= abs(b) for a, b in zip(self.sizes, sizes, strict=True))

    def replace_parameters(self, changes: Mapping[str, ParameterValue]) -> Instance:
        return Instance(tuple({**self.parameters, **changes}.items()), self.function)

    def format_error(self, message: str) -> str:
        location = f", at {self}" if self.items else ""
        return f"{self.function.__name__}{location}: {message}"


class NonterminationError(OutOfReach):
    """A run had not ended when a limit was reached."""


class _Interrupt(BaseException):
    """Raised asynchronously in the experiment's thread. `except Exception` does not catch it."""


def run_once(
    function: ExperimentFunction, sampler: Sampler, arguments: Mapping[str, Number]
) -> Outcome | None:
    """Return the random variables of one run, or None if its conditioning event did not occur."""
    try:
        result = function(sampler, **arguments)
    except ConditionFailed:
        return None
    if not isinstance(result, dict | Mapping) or not result:
        raise InputError(
            f'it must return its random variables by name, such as {{"S": total}}, '
            f"got {result!r:.60}."
        )
    return {name: require_exact(result[name], name) for name in sorted(result)}


@contextmanager
def guard_runs(instance: Instance) -> Iterator[None]:
    """Set the precision and the timeout, and name `instance` in any error of the experiment."""
    try:
        with set_precision(PRECISION_BITS), reject_float_comparisons(), _limit_cpu_time():
            yield
    except _Interrupt:
        raise NonterminationError(f"it did not end within {CPU_TIMEOUT:g} s") from None
    except RecursionError:
        raise NonterminationError("it did not end within Python's recursion limit") from None
    except MemoryError:
        raise OutOfReach("it ran out of memory") from None
    except OutOfReach:
        raise
    except Exception as error:
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        message = instance.format_error(f"{kind}{error}")
        raise InputError(message).with_traceback(error.__traceback__) from None


@contextmanager
def _limit_cpu_time() -> Iterator[None]:
    """Raise _Interrupt in the block after CPU_TIMEOUT, as a loop with no draw is not counted."""
    thread_id, is_done = ctypes.c_ulong(threading.get_ident()), threading.Event()
    deadline = process_time() + CPU_TIMEOUT

    def wait_for_deadline() -> None:
        while not is_done.wait(POLL_INTERVAL):
            if process_time() > deadline:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(_Interrupt))
                return

    watchdog = threading.Thread(target=wait_for_deadline, daemon=True)
    watchdog.start()
    try:
        yield
    finally:
        is_done.set()
        watchdog.join()
