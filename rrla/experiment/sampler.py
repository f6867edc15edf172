"""The draws that an experiment can make: each as a list of weighted options, and at random."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import batched
from math import comb, lcm
from random import Random
from sys import getsizeof
from typing import Any, NamedTuple, cast

import numpy as np

from rrla.errors import InputError, OutOfReach
from rrla.experiment.cost import DRAW_COST, ITEM_COST, RUN_COST, CostMeter
from rrla.experiment.real import Number, Real, require_exact, to_float, to_value
from rrla.runtime.budget import check_budget
from rrla.runtime.interval import Interval

MAX_WEIGHT_BITS = 2 * 10**8  # of all the weights that one enumeration holds
MAX_OPTION_COUNT = 10**6
MAX_FREE_ITEM_COUNT = 64  # the cost of a run covers building a sequence of this length
RECENT_SEQUENCE_COUNT = 4
BATCH_SIZE = 16


class ConditionFailed(BaseException):
    """Ends a run whose conditioning event did not occur. `except Exception` does not catch it."""


class Sampler(ABC):
    """The first argument of an experiment. Each call is one independent draw."""

    @cached_property
    def _recent_sequences(self) -> deque[Sequence[Any]]:
        return deque(maxlen=RECENT_SEQUENCE_COUNT)

    def draw_bernoulli(self, p: Number) -> int:
        """Return 1 with probability `p`, else 0."""
        return self._draw_index("binomial", 1, p)

    def draw_binomial(self, n: int, p: Number) -> int:
        """Return the number of successes in `n` trials of probability `p`."""
        return self._draw_index("binomial", n, p)

    def draw_uniform[Item](self, values: Iterable[Item]) -> Item:
        """Return one of `values`, each position being equally likely."""
        items: Sequence[Any] = values if isinstance(values, Sequence) else _list_values(values)
        if isinstance(items, range):
            items = items[: MAX_OPTION_COUNT + 1]  # as `len` overflows on a longer one
        elif len(items) > MAX_FREE_ITEM_COUNT and id(items) not in map(id, self._recent_sequences):
            CostMeter.total_ns += ITEM_COST * len(items)  # it was built in this run
            self._recent_sequences.append(items)
        return cast("Item", items[self._draw_index("uniform", len(items), None)])

    def draw_categorical[Item: Hashable](self, probabilities: Mapping[Item, Number]) -> Item:
        """Return a key of `probabilities`, with the probability that it maps to."""
        if not isinstance(probabilities, Mapping):
            raise InputError("draw_categorical takes a mapping, {value: probability}.")
        index = self._draw_index("categorical", len(probabilities), (*probabilities.values(),))
        return list(probabilities)[index]

    def condition_on(self, event: bool) -> None:
        """Condition the experiment on `event`: a run in which it is false is discarded."""
        if not isinstance(event, int | np.bool_):
            raise InputError(f"condition_on takes True or False, got {event!r:.60}.")
        if not event:
            raise ConditionFailed

    @abstractmethod
    def _draw_index(self, kind: str, size: int, probabilities: Any) -> int:
        """Return the index of one option. The arguments are those of `list_options`."""


class RandomSampler(Sampler):
    """Draws pseudorandomly. It uses no code of the enumeration, and validates nothing."""

    def __init__(self, random: Random) -> None:
        self.random = random

    def _draw_index(self, kind: str, size: int, probabilities: Any) -> int:
        CostMeter.total_ns += 4 * DRAW_COST
        if kind == "binomial":
            return self.random.binomialvariate(size, min(max(to_float(probabilities), 0), 1))
        if kind == "uniform":
            return self.random.randrange(size)
        return self.random.choices(range(size), list(map(to_float, probabilities)))[0]


class Options(NamedTuple):
    """Option `indices[i]` has probability `weights[i] / denominator`, which is not 0."""

    indices: Sequence[int]
    weights: Sequence[Number]
    denominator: int = 1


def list_options(kind: str, size: Any, probabilities: Any) -> Options:
    """Validate a draw and list its options. Rational probabilities get integer weights."""
    if not isinstance(size := require_exact(size, "n in draw_binomial"), int) or size < 0:
        raise InputError(f"in draw_binomial, n must be an int, 0 or more, got {size!r}.")
    if size > MAX_OPTION_COUNT:
        raise OutOfReach(f"a draw has over {MAX_OPTION_COUNT:,} options")
    if kind == "binomial":
        return _list_binomial_options(size, _require_probability(probabilities))
    if not size:
        raise InputError(f"draw_{kind} has no value to draw.")
    if kind == "uniform":
        return Options(range(size), [1] * size, size)
    checked: list[Any] = list(map(_require_probability, probabilities))
    if 1 not in Interval.from_value(to_value(total := sum(checked))):
        raise InputError(f"the probabilities of draw_categorical sum to {total}, not 1.")
    possible = {index: p for index, p in enumerate(checked) if not _is_zero(p)}
    if any(isinstance(p, Real) for p in checked):
        return Options(list(possible), list(possible.values()))
    denominator = lcm(*(p.denominator for p in checked))
    return Options(list(possible), [int(p * denominator) for p in possible.values()], denominator)


def _list_values[Item](values: Iterable[Item]) -> list[Item]:
    """Raises OutOfReach if listing `values` again for each of them would exceed the budget."""
    items, nanoseconds = list[Item](), 0
    for batch in batched(values, BATCH_SIZE, strict=False):
        items += batch
        nanoseconds += max(ITEM_COST * len(batch), sum(map(getsizeof, batch)))
        check_budget("listing the values of draw_uniform", len(items) * nanoseconds)
    return items


def _list_binomial_options(n: int, p: Number) -> Options:
    if _is_zero(p) or _is_zero(1 - p):
        return Options([0 if _is_zero(p) else n], [1])
    if isinstance(p, Real):
        check_budget("a binomial draw", 5 * n * p.cost + n**3)
        return Options(range(n + 1), [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])
    if (bit_count := n * n * (p.denominator - 1).bit_length()) > MAX_WEIGHT_BITS:
        raise OutOfReach(f"the probabilities of a binomial draw need {bit_count:,} bits")
    check_budget("a binomial draw", RUN_COST * n + bit_count // 2)
    success, failure = p.numerator, p.denominator - p.numerator
    weights = [failure**n]
    for k in range(n):
        weights.append(weights[-1] * ((n - k) * success) // ((k + 1) * failure))
    return Options(range(n + 1), weights, p.denominator**n)


def _require_probability(number: Any) -> Number:
    enclosure = Interval.from_value(to_value(p := require_exact(number, "a probability")))
    if enclosure.high < 0 or enclosure.low > 1:
        raise InputError(f"a probability must be between 0 and 1, got {p}.")
    return p


def _is_zero(p: Number) -> bool:
    # For a parametric number, the second test records a path condition.
    return 0 in Interval.from_value(to_value(p)) and p == 0
