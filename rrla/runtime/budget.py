"""The time and memory budget of a request.

Costs are estimated from sizes, so a request has the same outcome on every machine. Only
`set_deadline` reads a clock, to stop a computation whose estimates were too low.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf, log2
from time import thread_time

from rrla.errors import OutOfReach

DEFAULT_SECONDS = 300.0
MAX_BYTES = 3e9
WARMUP_STEP_COUNT = 16
SLOW_STEP_NS = 10**8
FIRST_TRIAL_SECONDS = 0.02

_limit = ContextVar("limit", default=DEFAULT_SECONDS)
_part_count = ContextVar("repeats", default=1)
_deadline = ContextVar("deadline", default=(inf, inf))  # (CPU clock value, duration in seconds)


class TimeLimitExceeded(OutOfReach):
    """The time limit, which the caller can raise, would be or has been exceeded."""

    def __init__(self, message: str, seconds: float | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds  # the estimate; None if the deadline stopped the computation


def set_time_limit(seconds: float) -> AbstractContextManager[None]:
    return _set_variable(_limit, seconds)


def cap_time_limit(seconds: float) -> AbstractContextManager[None]:
    """Lower the time limit of each part to `seconds`; never raise it."""
    return set_time_limit(min(_limit.get(), seconds * _part_count.get()))


def set_deadline(seconds: float) -> AbstractContextManager[None]:
    """Make `check_budget` raise once this thread has used `seconds` more of CPU time."""
    return _set_variable(_deadline, (thread_time() + seconds, seconds))


def split_budget(part_count: int) -> AbstractContextManager[None]:
    """Treat the block as one of `part_count` similar parts that share the time limit."""
    return _set_variable(_part_count, _part_count.get() * max(part_count, 1))


@contextmanager
def _set_variable[Value](variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def check_budget(task: str, nanoseconds: float, memory: float = 0) -> None:
    """Raise OutOfReach if `nanoseconds` or `memory` (bytes) exceeds the active budget.

    Both estimates may be integers that overflow a float.
    """
    if memory > MAX_BYTES:
        raise OutOfReach(f"{task} needs more memory than the limit of {MAX_BYTES / 1e9:g} GB")
    if nanoseconds > _limit.get() * 1e9 / _part_count.get():
        raise TimeLimitExceeded(
            f"{task} would take longer than the limit of {_limit.get():g} s",
            min(nanoseconds, 1e100) * _part_count.get() / 1e9,
        )
    end, seconds = _deadline.get()
    if end < inf and thread_time() > end:
        raise TimeLimitExceeded(f"{task} was stopped at the limit of {seconds:g} s")


def run_fastest_method[Answer](*methods: Callable[[], Answer]) -> Answer:
    """Return the result of the method that is about the fastest. Each must check its budget early.

    The method with the least known estimate runs next, limited to the next smallest estimate.
    """
    estimates = dict.fromkeys(range(len(methods)), 0.0)
    max_seconds, failures = _limit.get() / _part_count.get(), list[tuple[float, OutOfReach]]()
    while estimates:
        estimate_seconds = estimates.pop(i := min(estimates, key=estimates.__getitem__))
        seconds = max(
            min(estimates.values(), default=inf), 3 * estimate_seconds, FIRST_TRIAL_SECONDS
        )
        try:
            with cap_time_limit(seconds):
                return methods[i]()
        except OutOfReach as error:
            estimate = error.seconds if isinstance(error, TimeLimitExceeded) else inf
            estimate_seconds = (estimate or 0) / _part_count.get()
            if seconds <= estimate_seconds < inf and seconds < max_seconds:
                estimates[i] = estimate_seconds
            else:
                failures.append((estimate_seconds, error))
    raise min(failures, key=lambda pair: pair[0])[1]


class CostForecast:
    """Rejects a long loop during its first steps, by extrapolating their costs.

    The cost of step i is assumed to grow at most as i to the power `max_exponent`.
    """

    def __init__(self, task: str, step_count: int, max_exponent: int) -> None:
        self.task, self.step_count, self.max_exponent = task, step_count, max_exponent
        self.costs: list[float] = []
        self.spent: float = 0

    def add_step(self, nanoseconds: float, memory: float) -> None:
        """Record the cost of the next step, and check the forecast total against the budget."""
        self.costs.append(nanoseconds)
        self.spent += nanoseconds
        steps_done = len(self.costs)
        # The last doubling gives the exponent, after a warm-up that is shorter for slow steps.
        is_warmed_up = steps_done >= (WARMUP_STEP_COUNT if nanoseconds < SLOW_STEP_NS else 4)
        growth = log2(nanoseconds / self.costs[steps_done // 2 - 1]) if is_warmed_up else 0
        exponent = 1 + min(max(growth, 0), self.max_exponent)
        remaining = (
            nanoseconds
            * steps_done
            * (max(self.step_count / steps_done, 1) ** exponent - 1)
            / exponent
        )
        check_budget(self.task, self.spent + remaining, memory)
