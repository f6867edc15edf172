"""A witness that is too large to list, given by formulas in its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import Hypothesis


class Construction(ABC):
    """One member of a family of instances, which may be among a statement's `examples`.

    No route runs on it. The checker compares each formula and hypothesis that it uses with
    enumeration on the family's small members. `str` describes it in one line.
    """

    @property
    @abstractmethod
    def recipe(self) -> str:
        """How to build it, in words that let a reader do so."""

    @abstractmethod
    def get_range(self, index: str) -> Mapping[str, Any]:
        """Return the values of `index` by label. Raises OutOfReach if they are too many."""

    @abstractmethod
    def get_value(self, name: str, at: tuple[Any, ...]) -> Fraction | int | Interval:
        """Return `name` at indices `at`, or a proved enclosure. Raises OutOfReach if unknown."""

    @abstractmethod
    def check_hypothesis(self, hypothesis: Hypothesis) -> bool | str:
        """Return what `hypothesis.test` would. Raises OutOfReach if the formulas do not decide."""

    @abstractmethod
    def list_small_members(self) -> Sequence[tuple[Construction, Any]]:
        """Return members that can be enumerated, each with its explicit instance."""
