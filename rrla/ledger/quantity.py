"""The names that a claim may use: given by the instance, found by the routes, or defined."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, Literal

from rrla.errors import InputError
from rrla.formula.parser import parse_term
from rrla.formula.syntax import NUMERIC, OUTCOME, Name
from rrla.formula.vocabulary import Conventions, Range, Vocabulary
from rrla.ledger.formal import (
    CustomQuantifier,
    Every,
    InlineEquation,
    InlineTerm,
    Instances,
    Listed,
)
from rrla.runtime.interval import Interval

type Route = Literal["symbolic", "enumerated", "engine", "simulated"]

INDEPENDENT_ROUTES: tuple[Route, ...] = ("symbolic", "enumerated", "simulated")
ROUTES: tuple[Route, ...] = ("symbolic", "enumerated", "engine", "simulated")
FINITE_VALUED = "Proved only for random variables that take finitely many values."


@dataclass(eq=False)
class Named:
    """`signature` is such as "M(x, z)". In `latex`, #1 and #2 mark where the indices go."""

    signature: str
    latex: str
    meaning: str
    _: KW_ONLY
    coq: str = ""  # its Coq definition, where that cannot have the same name
    inline: InlineTerm | InlineEquation | None = None  # its Coq text in the measure tier
    natural: bool = False  # in Coq it is a natural number, so it can be an exponent

    def __post_init__(self) -> None:
        head = parse_term(self.signature)
        if not isinstance(head, Name):
            raise InputError(f"{self.signature!r} is not of the form name(indices).")
        self.name, self.indices = head.name, head.indices


@dataclass(eq=False)
class Given(Named):
    """Read off the instance, the same for every route. With no `symbol`, sympy sees a constant."""

    value: Callable[..., Fraction | int | Interval]
    symbol: Callable[..., Any] | None = None


@dataclass(eq=False)
class Defined(Named):
    """Short for a term of the formula language. `using` lists the quantities that it mentions."""

    term: str
    using: Sequence[Named] = ()


@dataclass(eq=False)
class Limit(Named):
    """A limit that no route can find. Only the kernel can decide a claim that mentions one."""


@dataclass(eq=False)
class Quantity(Named):
    """A number that each route finds in its own way. `lacks` gives the reason for a missing one.

    A route takes the values of the indices last. It may raise `OutOfReach` or `Undefined`.
    """

    lacks: Mapping[Route, str] = field(default_factory=dict)
    shared_formula: str = ""  # if all routes end in one formula: what they find on their own
    routes: dict[Route, Callable[..., Any]] = field(default_factory=dict, init=False)

    def symbolic[Function: Callable[..., Any]](self, derive: Function) -> Function:
        """`derive(symbols, ...)` gives a sympy expression that is rational at the instance."""
        self.routes["symbolic"] = derive
        return derive

    def enumerated[Function: Callable[..., Any]](self, count: Function) -> Function:
        """`count(instance, ...)` gives a Fraction, or for a limit a proved Interval."""
        self.routes["enumerated"] = count
        return count

    def engine[Function: Callable[..., Any]](self, compute: Function) -> Function:
        """Optional: the value from `rrla.exact`, which reaches sizes that the routes do not."""
        self.routes["engine"] = compute
        return compute

    def simulated[Function: Callable[..., Any]](self, estimate: Function) -> Function:
        """`estimate(instance, trial, ...)` gives an Interval that the trial issued."""
        self.routes["simulated"] = estimate
        return estimate


@dataclass(frozen=True)
class Index:
    """What a letter ranges over on an instance: values by their labels, or plain numbers.

    Indices of one `kind` can stand in for each other. Numbers can also be used in arithmetic.
    """

    values: Callable[[Any], Mapping[str, Any] | Iterable[Fraction | int]]
    kind: str = NUMERIC
    coq: Listed | Every | CustomQuantifier | None = None

    @property
    def bounds(self) -> Range | None:
        """The declared range, if `values` are only samples from a range of numbers."""
        return self.coq.bounds if isinstance(self.coq, Every) else None

    def get_labelled_values(self, instance: Any) -> Mapping[str, Any]:
        values = self.values(instance)
        return values if isinstance(values, Mapping) else {str(value): value for value in values}


@dataclass(frozen=True, eq=False)
class Domain:
    """A kind of instance. Instances are hashable, and `str` describes one.

    `symbols` makes the symbolic route's view of an instance. `sweep` gives fixed small instances
    on which every claim is checked exactly. `sizes` measures one, to say how far tests reach.
    """

    indices: Mapping[str, Index]
    givens: Sequence[Named]
    symbols: Callable[[Any], Any]
    sweep: Callable[[], Sequence[Any]]
    coq: Instances | None = None
    sizes: Callable[[Any], Mapping[str, int]] | None = None
    scope: str = ""  # how its instances are fewer than those of which a source speaks
    conventions: Conventions = field(default_factory=Conventions)  # its notation in formulas


def build_vocabulary(
    names: Mapping[str, tuple[str, ...]],
    latex: Mapping[str, str],
    indices: Mapping[str, Index],
    conventions: Conventions,
) -> Vocabulary:
    """Return the parser's view of the variables `indices`, with `names` and their `latex`."""
    return Vocabulary(
        names,
        {variable: index.kind for variable, index in indices.items()},
        latex,
        {v: index.coq.bounds for v, index in indices.items() if index.coq and index.coq.bounds},
        {v for v, i in indices.items() if isinstance(i.coq, Every) and i.kind != OUTCOME},
        conventions,
    )
