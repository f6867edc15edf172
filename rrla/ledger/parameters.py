"""An instance that is identified by the values of named parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class ParameterizedInstance:
    """A comparison on it reports `parameters`, so that a user can reproduce it."""

    items: tuple[tuple[str, int | Fraction], ...]

    @property
    def parameters(self) -> Mapping[str, int | Fraction]:
        return dict(self.items)

    def __str__(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.items) or "the experiment"


def compute_shrink_key(parameters: Mapping[str, int | Fraction]) -> tuple[int, int]:
    """Return a key that orders witnesses by their integers, and then by their fractions' digits."""
    integers = [value for value in parameters.values() if isinstance(value, int)]
    reals = [value for value in parameters.values() if isinstance(value, Fraction)]
    return sum(map(abs, integers)), sum(abs(r.numerator) + r.denominator for r in reals)
