"""The declarations against which a formula is parsed. The parser itself knows no quantity."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Literal

from rrla.formula.syntax import OUTCOME


@dataclass(frozen=True)
class Range:
    """The values of a numeric variable. `last` is an upper end that depends on the instance."""

    type: Literal["integer", "real"]
    low: Fraction | int | None = None
    high: Fraction | int | None = None
    _: KW_ONLY
    low_open: bool = False
    high_open: bool = False
    last: str = ""

    def __contains__(self, value: Fraction | int) -> bool:
        is_above = self.low is None or value > self.low or (value == self.low and not self.low_open)
        is_below = (
            self.high is None or value < self.high or (value == self.high and not self.high_open)
        )
        return is_above and is_below and (self.type == "real" or value.denominator == 1)

    def __str__(self) -> str:
        ends = [f"{'>' if self.low_open else '>='} {self.low}"] * (self.low is not None)
        if self.last or self.high is not None:
            ends.append(f"{'<' if self.high_open else '<='} {self.last or self.high}")
        return f"{self.type}s {' and '.join(ends)}".strip()


@dataclass(frozen=True)
class Alias:
    """Another way to write `replacement`. A slot such as #x stands for an argument.

    `slot_types` gives each slot's type, which is otherwise that of the variable after the #.
    Of two aliases that match the same tokens, the one with the higher `priority` is used. A
    declared name has priority 1.
    """

    pattern: str
    replacement: str
    slot_types: tuple[tuple[str, str], ...] = ()
    priority: int = 2


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """The notation of one domain, beyond its names and variables."""

    # The variable that E(...) averages over if its argument has no random variable.
    mean_variable: str = ""
    # Each random variable, such as X, with the ordinary variable of its type.
    random_variables: Mapping[str, str] = field(default_factory=dict)
    # Each function whose value is an index, such as h(x), with its argument and result types.
    index_functions: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # The types, besides NUMERIC, whose values may be used in arithmetic; and in == and != alone.
    numbered_types: Collection[str] = ()
    comparable_types: Collection[str] = ()
    # The indicator of `a == b`, keyed by each side: a type, an index function, or "0".
    equalities: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # The names that are indicators of a set; and each set that holds a whole type, with that type.
    subsets: Collection[str] = ()
    universal_sets: Mapping[str, str] = field(default_factory=dict)
    # Each sample size at which a quantity can be evaluated, with the names independent of it.
    sizes: Mapping[str, Collection[str]] = field(default_factory=dict)
    nonnegative_names: Collection[str] = ()
    # The constant first values of random sequences. Their mean need not be over `mean_variable`.
    initial_values: frozenset[str] = frozenset()
    # Whether E(a - b)^2 is the mean of a square, as in the paper. Otherwise it is ambiguous.
    allows_power_inside_mean: bool = True
    aliases: Sequence[Alias] = ()  # of terms
    phrases: Sequence[Alias] = ()  # of propositions

    def remove_names(self, names: Collection[str], variables: Collection[str]) -> Conventions:
        """Return the conventions that remain when `names` and `variables` are declared anew."""
        return replace(
            self,
            random_variables={c: v for c, v in self.random_variables.items() if c not in variables},
            equalities={key: name for key, name in self.equalities.items() if name not in names},
            subsets=[name for name in self.subsets if name not in names],
            sizes={
                size: {*independent}.difference(names)
                for size, independent in self.sizes.items()
                if size not in names
            },
            nonnegative_names={*self.nonnegative_names}.difference(names),
        )


@dataclass(frozen=True)
class Vocabulary:
    """`indices` gives each variable's type, such as "input"; `names` gives each name's arguments'.

    `ranges` has the numeric variables whose range is declared. No sum, extremum or nested
    quantifier can run over one of the `infinite` variables.
    """

    names: Mapping[str, tuple[str, ...]]
    indices: Mapping[str, str]
    latex: Mapping[str, str] = field(default_factory=dict)
    ranges: Mapping[str, Range] = field(default_factory=dict)
    infinite: Collection[str] = ()
    conventions: Conventions = Conventions()

    def is_random(self, variable: str) -> bool:
        variable_type = self.indices.get(variable)
        is_declared = variable.rstrip("'") in self.conventions.random_variables
        return variable_type == OUTCOME or (variable_type is not None and is_declared)

    def is_size_dependent(self, name: str, size: str) -> bool:
        """Return whether the value of `name` may change with the sample size `size`."""
        sizes = self.conventions.sizes
        return name in self.names and name not in sizes and name not in sizes[size]
