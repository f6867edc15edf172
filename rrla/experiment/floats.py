"""Detection of a float that decides an event, and so reaches neither a draw nor the result.

`abs(heads/n - 0.5) >= 0.1` gives a bool, but it is false at heads/n = 3/5.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import isfinite
from types import CodeType
from typing import Any

from rrla.errors import InputError
from rrla.experiment.real import EXACT_FORMS, require_exact

MONITORING_TOOL_ID = 4  # one that `sys.monitoring` does not reserve


def _define_checked_operator(name: str) -> Callable[..., Any]:
    def apply_operator(self: int, *operands: Any) -> Any:
        result = getattr(int, name)(self, *operands)
        if type(result) is float:
            raise InputError(f"it divides two integers, which gives a float. {EXACT_FORMS}")
        return CheckedInt(result) if type(result) is int else result

    return apply_operator


class CheckedInt(int):
    """An int that raises InputError where `/` or `**` would give a float, as do its results."""


for _operation in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    for _name in (f"__{_operation}__", f"__r{_operation}__"):
        setattr(CheckedInt, _name, _define_checked_operator(_name))
for _name in ("__neg__", "__abs__"):
    setattr(CheckedInt, _name, _define_checked_operator(_name))


def reject_float_constants(constant: object) -> None:
    """Raise InputError if `constant`, such as a function's code, holds a finite float."""
    if isinstance(constant, float) and isfinite(constant):
        require_exact(constant, "a constant")
    elif isinstance(constant, CodeType):
        reject_float_constants(constant.co_consts)
    elif isinstance(constant, tuple | frozenset):
        for item in constant:
            reject_float_constants(item)


@contextmanager
def reject_float_comparisons() -> Iterator[None]:
    """Raise InputError where a float is compared with a Fraction, which calls `from_float`."""
    thread_id, monitoring = threading.get_ident(), sys.monitoring
    code, event = Fraction.from_float.__code__, monitoring.events.PY_START

    def reject_float(*_: object) -> None:
        if threading.get_ident() == thread_id:
            raise InputError(
                f"it compares a float, which is inexact, with a Fraction. {EXACT_FORMS} "
                "For random() < p use sampler.draw_bernoulli(p)."
            )

    monitoring.use_tool_id(MONITORING_TOOL_ID, "rrla")
    try:
        monitoring.register_callback(MONITORING_TOOL_ID, event, reject_float)
        monitoring.set_local_events(MONITORING_TOOL_ID, code, event)
        yield
    finally:
        monitoring.free_tool_id(MONITORING_TOOL_ID)
