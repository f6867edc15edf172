"""How a statement's words read in Coq. `rrla.coq` writes the theorems from this.

In each piece of Coq text here, `p` is the instance.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from rrla.formula.vocabulary import Range

type Nested = Fraction | int | Sequence[Nested]
type Run = Literal["recorded", "now"]
type Tier = Literal["finite", "measure"]


@dataclass(frozen=True)
class Listed:
    """An index runs over the members of a list, such as `inputs p`."""

    members: str
    type: str = "nat"
    literal: Callable[[Any], str] | None = None  # a value as a Coq term, if `coq_list` is not it
    bounds: Range | None = None  # if the members are consecutive integers


@dataclass(frozen=True)
class Every:
    """An index runs over a whole type, or where `condition` holds of it, written as #.

    The routes try a few of these values. No sum, minimum or maximum can run over them.
    For a range of numbers use `Every.within`, so that the prover knows its `bounds` too.
    """

    type: str
    condition: str = ""
    literal: Callable[[Any], str] | None = None
    bounds: Range | None = None

    def __post_init__(self) -> None:
        whole_types = {"nat": Range("integer", 0), "Z": Range("integer"), "R": Range("real")}
        if not self.condition:
            object.__setattr__(self, "bounds", whole_types.get(self.type))

    @staticmethod
    def within(bounds: Range) -> Every:
        """Return the numbers in `bounds`. If they are integers, `bounds.low` must be 0 or more."""
        is_natural = bounds.type == "integer"
        has_low = bounds.low is not None and (bounds.low or bounds.low_open or not is_natural)
        low = f"{bounds.low} {'<' if bounds.low_open else '<='} " if has_low else ""
        high = "" if bounds.high is None else f" {'<' if bounds.high_open else '<='} {bounds.high}"
        condition = (
            (f"({low}#{high})%nat" if is_natural else f"{low}#{high}") if low or high else ""
        )
        return Every("nat" if is_natural else "R", condition, bounds=bounds)


@dataclass(frozen=True)
class InlineTerm:
    """A name's value as a Coq application in `p` and the name's indices, such as a probability.

    A claim that uses the name also asserts `conditions`, such as that an event is measurable.
    It is stated for every value of `binder`, such as "run : realization (rrla p)", and the
    statement's theorems include that there is one.
    """

    text: str
    conditions: Sequence[str] = ()
    binder: str = ""


@dataclass(frozen=True)
class InlineEquation:
    """The Coq proposition that `name(indices) == #` stands for, such as an almost sure limit.

    The name may only be the left side of an equation. With `binds_indices`, # is the right side
    as a function of the name's indices. `binder` is as in `InlineTerm`.
    """

    text: str
    binder: str = ""
    binds_indices: bool = False


@dataclass(frozen=True)
class InlinePredicate(InlineEquation):
    """The Coq proposition of which the name is the indicator. `name == 1` is this text."""


@dataclass(frozen=True)
class Instances:
    """A domain's instances are the members of `type` that satisfy the predicate `valid`."""

    type: str
    valid: str
    definitions: Sequence[str]  # the files of proofs/coq/Definitions that every statement needs
    literal: Callable[[Any], str | None] | None = None  # one instance as a Coq term, if it can be


@dataclass(frozen=True)
class CustomQuantifier:
    """An index is bound by the Coq text `prefix`, in which it is written as #.

    This is for a quantifier that a type and a condition cannot express, such as "almost every".
    """

    prefix: str
    type: str = ""
    bounds: Range | None = None


@dataclass(frozen=True)
class Generalization:
    """The instances on any probability space for which a statement's claims are also proved.

    The definitions of `instances` declare each name in those claims, `Defined` ones included.
    `ranges` replaces the Coq range of each index that it lists.
    """

    instances: Instances
    ranges: Mapping[str, Every | CustomQuantifier] = field(default_factory=dict)


@dataclass(frozen=True)
class Theorem:
    name: str  # in full, such as RRLA.Proofs.Theorem_3_2.M_holds
    statement: str  # as generated
    run: Run | None  # the kernel run that accepted it, if one is current


@dataclass(frozen=True)
class Certificate:
    """What the kernel has to say of one claim."""

    true_form: Theorem
    refutation: Theorem | None  # of the printed form, if the claim has a repair
    rivals: Mapping[str, Theorem] = field(default_factory=dict)  # refutations, by fault
    tier: Tier = "finite"
    is_skipped: bool = False  # by a run without MathComp-Analysis


def format_coq_list(nested: Nested, times: int = 1) -> str:
    """Lists of numbers in Coq's notation, each multiplied by `times`."""
    if isinstance(nested, Sequence):
        return f"[{'; '.join(format_coq_list(part, times) for part in nested)}]"
    return str(nested * times)
