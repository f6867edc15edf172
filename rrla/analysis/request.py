"""The validated arguments of `analyze`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rrla.errors import InputError, require_integer, suggest_name
from rrla.exact.threshold.crossings import KINDS
from rrla.exact.validation import validate_horizon
from rrla.setting.numbers import parse_number
from rrla.setting.problem import MAX_SAMPLE_SIZE, Algorithm, Problem

type Cycles = int | Literal["inf"]
type SizeRange = int | range | None

BASIC_KEYS = ("hypotheses", "r0", "gamma", "p_miss", "a_proof", "a_tight", "M", "tau", "T0")
T0_KEYS = tuple(f"T0.{kind}" for kind in KINDS)
LONG_RUN_KEYS = ("long_run_reward", "long_run_ratio")
CREDIT_KEYS = ("chosen", "mean_credit", "mean_reward")
LOCK_IN_KEYS = ("lock_in", "lock_in_bound")
CONFIDENCE_KEYS = ("lock_in_cycle", "lock_in_cycle_bound")
CYCLE_KEYS = (*CREDIT_KEYS, "tau_j", *LOCK_IN_KEYS)
KEYS = (*BASIC_KEYS, *T0_KEYS, *LONG_RUN_KEYS, *CYCLE_KEYS, *CONFIDENCE_KEYS)

MAX_ROWS = 10_000


@dataclass(frozen=True)
class AnalysisRequest:
    """The fields are the parameters of `analyze`. An invalid combination raises InputError."""

    only: tuple[str, ...] | None
    cycles: Cycles | None
    T: SizeRange
    V: SizeRange
    algorithm: Algorithm
    enclose: bool
    limit: float
    confidence: Fraction | None
    budget: int | None

    def __post_init__(self) -> None:
        validate_horizon(1 if self.cycles in ("inf", None) else self.cycles, self.algorithm, 1)
        if self.algorithm != "rrla" and self.confidence is not None:
            raise InputError("lock-in is computed for RRLA only. Omit --algorithm.")
        if self.algorithm != "rrla" and self.cycles is None:
            raise InputError("the algorithm affects only the credits. Add --cycles N.")
        if type(self.limit) is bool or not (isinstance(self.limit, int | float) and self.limit > 0):
            raise InputError(f"limit must be a positive number of seconds, got {self.limit!r}.")
        if self.budget is not None and (self.T, self.V) != (None, None):
            raise InputError("--budget sets both T and V. Omit --T and --V.")
        for key in self.only or ():
            if key in CYCLE_KEYS and self.cycles is None:
                raise InputError(f"{key} needs a number of cycles. Add --cycles N.")
            if key in CONFIDENCE_KEYS and self.confidence is None:
                raise InputError(f"{key} needs a confidence. Add --confidence P.")
            if key in LOCK_IN_KEYS and self.algorithm != "rrla":
                raise InputError(f"{key} is computed for RRLA only. Omit --algorithm.")
            if key in ("lock_in_bound", "tau_j") and self.cycles == "inf":
                raise InputError(f"{key} needs a finite number of cycles.")
            if key == "tau_j" and self.is_table:
                raise InputError(f"{key} needs a single T and V, not a range or a budget.")

    @property
    def is_table(self) -> bool:
        return isinstance(self.T, range) or isinstance(self.V, range) or self.budget is not None

    def list_keys(self) -> list[str]:
        """Return the keys to compute, in the order of KEYS."""
        keys = {*(self.only or BASIC_KEYS)}
        if self.only is None and self.cycles is not None:
            keys.update(CREDIT_KEYS)
            if self.algorithm == "rrla":
                keys.update(["lock_in"] if self.cycles == "inf" else LOCK_IN_KEYS)
        if self.only is None and self.confidence is not None:
            keys.update(CONFIDENCE_KEYS)
        if self.budget is not None and self.cycles is not None:
            keys.add("mean_reward")
        if "tau_j" in keys:
            keys.add("tau")
        return [key for key in KEYS if key in keys]

    def list_sizes(self, problem: Problem) -> list[tuple[int, int]]:
        """Return the (T, V) of each row of the table."""
        if self.budget is None:
            Ts, Vs = _to_range("T", self.T, problem.T), _to_range("V", self.V, problem.V)
            row_count, sizes = len(Ts) * len(Vs), ((T, V) for T in Ts for V in Vs)
        else:
            total = require_integer("budget", self.budget, 2)
            row_count, sizes = total - 1, ((T, total - T) for T in range(1, total))
        if row_count > MAX_ROWS:
            raise InputError(
                f"a table has at most {MAX_ROWS:,} rows, got {row_count:,}. "
                "Shorten the range, or add a step, as in --T 100..5000:100."
            )
        return list(sizes)


def parse_keys(only: str | Iterable[str]) -> tuple[str, ...]:
    """Convert `only`, a list of keys or a comma-separated string, to a nonempty tuple."""
    words = only.split(",") if isinstance(only, str) else only
    if not isinstance(words, Iterable):
        raise InputError(f"only must be a list of keys, got {only!r}.")
    keys = tuple(key for word in words if (key := str(word).strip()))
    if not keys:
        raise InputError(f"only must have at least one of {', '.join(KEYS)}.")
    for key in keys:
        if key not in KEYS:
            raise InputError(f"only: unknown key {key!r}. {suggest_name(key, KEYS, len(KEYS))}")
    return keys


def parse_confidence(confidence: Fraction | float | str) -> Fraction:
    """Convert `confidence` to a Fraction in the open interval (0, 1)."""
    with suppress(InputError):
        if 0 < (probability := parse_number(str(confidence))) < 1:
            return probability
    raise InputError(f"confidence must be a number above 0 and below 1, got {confidence!r}.")


def _to_range(name: str, sizes: SizeRange, default: int) -> range:
    if not isinstance(sizes, range):
        size = require_integer(name, default if sizes is None else sizes)
        sizes = range(size, size + 1)
    if not sizes or sizes.step < 0 or sizes[0] < 1 or sizes[-1] > MAX_SAMPLE_SIZE:
        raise InputError(f"{name} must be an increasing range within 1 to {MAX_SAMPLE_SIZE:,}.")
    return sizes
