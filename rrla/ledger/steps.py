"""The steps of a proof: those that z3 or sympy decides, and those that are cited or in words."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from types import UnionType

import sympy as sp

from rrla.errors import InputError
from rrla.formula import printer
from rrla.formula.algebra import are_equal
from rrla.formula.parser import parse_conditions
from rrla.formula.syntax import Formula
from rrla.formula.vocabulary import Vocabulary
from rrla.ledger.results import CheckedStep, Typeset
from rrla.runtime.timeout import run_with_timeout
lazy from rrla.formula.smt import decide_implication

STEP_TIMEOUT = 5  # seconds; the project's slowest step takes a thirtieth of this


def require_list(
    parameter: str, value: object, item_type: type | UnionType, type_name: str
) -> None:
    """Raise InputError unless `value`, passed as `parameter`, is a list of `item_type`."""
    if not isinstance(value, list | tuple) or not all(
        isinstance(item, item_type) for item in value
    ):
        raise InputError(f"{parameter}: give a list of {type_name}.")


@dataclass(frozen=True)
class Step:
    """For all real values of the names, `given` implies `then`.

    `given` must be satisfiable, and must make `then` defined.
    """

    text: str
    _: KW_ONLY
    then: str
    given: Sequence[str] = ()
    integers: Collection[str] = ()

    def __post_init__(self) -> None:
        require_list("given", self.given, str, "formulas")
        for text in (*self.given, self.then):
            parse_conditions(text)

    def check(self, vocabulary: Vocabulary) -> CheckedStep:
        def typeset_formula(formula: Formula) -> Typeset:
            return Typeset(printer.format_text(formula), printer.format_latex(formula, vocabulary))

        given = [formula for text in self.given for formula in parse_conditions(text)]
        then = parse_conditions(self.then)
        typeset_sides = list(map(typeset_formula, given)), list(map(typeset_formula, then))
        step = CheckedStep(self.text, "undecided", "z3", *typeset_sides)
        try:
            decision = run_with_timeout(
                STEP_TIMEOUT,
                decide_implication,
                given,
                then,
                set(self.integers),
                must_be_defined=True,
            )
        except TimeoutError as error:
            return replace(step, why=str(error))
        if decision.outcome == "undefined":
            reason = "`given` does not imply that the conclusion is defined"
            return replace(step, why=reason, counterexample=decision.values)
        return replace(step, outcome=decision.outcome, counterexample=decision.values)


@dataclass(frozen=True)
class Algebra:
    """`sides()` gives two sympy expressions, to be equal for all values of their symbols."""

    text: str
    sides: Callable[[], tuple[sp.Expr | int, sp.Expr | int]]

    def check(self, vocabulary: Vocabulary) -> CheckedStep:
        left, right = (sp.sympify(side, strict=True) for side in self.sides())
        if not all(isinstance(side, sp.Expr) and not side.is_Matrix for side in (left, right)):
            raise InputError(f"{self.text!r}: give two scalar sympy expressions.")
        typeset_sides = Typeset(
            f"{left} == {right}".replace("**", "^"), f"{sp.latex(left)} = {sp.latex(right)}"
        )
        step = CheckedStep(self.text, "undecided", "sympy", then=[typeset_sides])
        if left.has(sp.Float) or right.has(sp.Float):
            reason = "a float is not exact. Write sympy.Rational(1, 2) for 1/2 or 0.5"
            return replace(step, outcome="refused", why=reason)
        try:
            equal = run_with_timeout(STEP_TIMEOUT, are_equal, left, right)
        except TimeoutError as error:
            return replace(step, why=str(error))
        return step if equal is None else replace(step, outcome="proved" if equal else "refuted")


@dataclass(frozen=True)
class Cited:
    """A step that cites a classical theorem, and is not checked."""

    text: str
    theorem: str

    def check(self, vocabulary: Vocabulary) -> CheckedStep:
        return CheckedStep(self.text, "cited", self.theorem)


@dataclass(frozen=True)
class Argued:
    """A step in words. `proved_in` is the id of a statement whose claims include it, if any."""

    text: str
    proved_in: str = ""

    def check(self, vocabulary: Vocabulary) -> CheckedStep:
        return CheckedStep(self.text, "argued", self.proved_in)


type ProofStep = Step | Algebra | Cited | Argued
