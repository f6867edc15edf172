"""The SMT encoding of the language's operations, and implications between formulas by z3."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import combinations
from operator import mul
from typing import Literal, NamedTuple

import z3

from rrla.formula.arithmetic import COMPARISONS
from rrla.formula.evaluation import RING
from rrla.formula.printer import format_text
from rrla.formula.syntax import Apply, Formula, Name, Number, Reduce, Term, get_children
from rrla.setting.numbers import format_exact

# In z3's own steps and not in seconds, so that the result does not depend on the load.
RESOURCE_LIMIT = 5_000_000
MAX_EXPANDED_EXPONENT = 64

type Assertions = tuple[z3.BoolRef, ...]


class Encoding(NamedTuple):
    """A term or a comparison in z3, with the conditions for it to be defined."""

    value: z3.ExprRef
    necessary: Assertions = ()  # hold wherever it is defined
    sufficient: Assertions = ()  # together, they make it defined
    axioms: Assertions = ()  # hold everywhere, and constrain the auxiliary unknowns


def combine_encodings(value: z3.ExprRef, *parts: Encoding) -> Encoding:
    """Return `value` with the conditions and axioms of all `parts`."""
    return Encoding(value, *(sum((part[i] for part in parts), ()) for i in (1, 2, 3)))


class SmtEncoder:
    """Encodes operations in nonlinear real arithmetic. Any other operation becomes an unknown."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.has_opaque_terms = False  # if so, a model may not correspond to real values
        self._auxiliaries: dict[Hashable, z3.ArithRef] = {}
        self._operands: list[z3.ExprRef] = []  # referenced, so that z3 does not reuse their ids

    def encode_number(self, number: Fraction) -> Encoding:
        return Encoding(z3.RealVal(format_exact(number), self.context))

    def encode_unknown(self, key: Hashable) -> Encoding:
        """Return a real unknown, which is the same for equal keys."""
        if key not in self._auxiliaries:
            self._auxiliaries[key] = z3.Real(f"u!{len(self._auxiliaries)}", self.context)
        return Encoding(self._auxiliaries[key])

    def encode_comparison(self, relation: str, left: Encoding, right: Encoding) -> Encoding:
        return combine_encodings(COMPARISONS[relation](left.value, right.value), left, right)

    def encode_guarded(self, guard: Encoding, body: Encoding) -> Encoding:
        """Encode `body` where `guard` is not 0, and else 0 without evaluating `body`."""
        is_selected = guard.value != 0
        necessary, sufficient = (
            tuple(z3.Implies(is_selected, condition) for condition in conditions)
            for conditions in (body.necessary, body.sufficient)
        )
        value = z3.If(is_selected, body.value, 0)
        return combine_encodings(value, guard, Encoding(value, necessary, sufficient, body.axioms))

    def encode_operation(self, operation: str, *operands: Encoding) -> Encoding:
        """Encode the operation of an `Apply`. A relation gives 1 where it holds, else 0."""
        if operands[2:] and (operation in RING or operation in ("min", "max")):
            return reduce(lambda a, b: self.encode_operation(operation, a, b), operands)
        result = self._apply_operation(operation, *(operand.value for operand in operands))
        return combine_encodings(result.value, *operands, result)

    def _apply_operation(self, operation: str, *values: z3.ArithRef) -> Encoding:
        a, b = values[0], values[-1]
        match operation:
            case _ if operation in RING:
                return Encoding(RING[operation](*values))
            case _ if operation in COMPARISONS:
                holds = COMPARISONS[operation](a, b)
                return Encoding(z3.If(holds, z3.RealVal(1, self.context), 0))
            case "abs":
                return Encoding(z3.If(a >= 0, a, -a))
            case "min" | "max":
                return Encoding(z3.If(a <= b if operation == "min" else a >= b, a, b))
            case "/":
                return Encoding(a / b, (b != 0,), (b != 0,))
            case "sqrt":
                root = self._create_auxiliary(operation, a)
                definition = root >= 0, root * root == a
                axiom = z3.Implies(a >= 0, z3.And(definition))
                return Encoding(root, definition, (a >= 0,), (axiom,))
            case "**":
                return self._encode_power(a, b)
        self.has_opaque_terms = True
        value = self._create_auxiliary(operation, *values)
        if operation == "log":
            return Encoding(value, (a > 0,), (a > 0,))
        # The domain of any further function is not encoded, so it is never shown to be defined.
        return Encoding(value, (), () if operation == "exp" else (z3.BoolVal(False, self.context),))

    def _encode_power(self, base: z3.ArithRef, exponent: z3.ArithRef) -> Encoding:
        constant = z3.simplify(exponent)
        power = constant.as_fraction() if z3.is_rational_value(constant) else None
        if power is not None and power.denominator <= 2 and abs(power) <= MAX_EXPANDED_EXPONENT:
            factor = (
                Encoding(base) if power.denominator == 1 else self._apply_operation("sqrt", base)
            )
            unit = self.encode_number(Fraction(1))
            factors = [factor.value] * abs(power.numerator) or [unit.value]
            product = factor._replace(value=reduce(mul, factors))
            return self.encode_operation("/", unit, product) if power < 0 else product
        self.has_opaque_terms = True
        value, growth = self._create_auxiliary("**", base, constant), (base - 1) * exponent
        order = z3.And(value > 0, (value > 1) == (growth > 0), (value < 1) == (growth < 0))
        if z3.is_true(z3.simplify(z3.IsInt(constant))):
            is_defined = z3.Or(base != 0, exponent >= 0)
        else:
            is_defined = z3.Or(base > 0, z3.And(base == 0, exponent > 0))
        return Encoding(value, (), (is_defined,), (z3.Implies(base > 0, order),))

    def _create_auxiliary(self, operation: str, *values: z3.ArithRef) -> z3.ArithRef:
        self._operands += values
        return self.encode_unknown((operation, *(value.get_id() for value in values))).value


@dataclass(frozen=True)
class Decision:
    """`vacuous`: the premises are contradictory. `undefined`: the conclusion may be undefined.

    `values` are those at which the conclusion is false or undefined.
    """

    outcome: Literal["proved", "refuted", "vacuous", "undefined", "undecided"]
    values: dict[str, str] = field(default_factory=dict)


def decide_implication(
    given: Sequence[Formula],
    then: Sequence[Formula],
    integers: Collection[str] = (),
    must_be_defined: bool = False,
) -> Decision:
    """Decide whether `given` implies `then`: wherever it is defined, unless `must_be_defined`.

    An indexed name, a sum, an exponential and a logarithm each count as one real unknown.
    """
    encoder = _FormulaEncoder(integers)
    premise, conclusion = map(encoder.encode_conjunction, (given, then))
    premises = [premise.value, *premise.necessary, *premise.axioms, *conclusion.axioms]
    premises += encoder.list_congruences()
    assumptions = [*premises, *conclusion.necessary]

    def solve_assertions(*assertions: z3.BoolRef) -> tuple[z3.CheckSatResult, dict[str, str]]:
        # One solver for each query: unrelated assertions can turn unsat into unknown.
        solver = z3.Solver(ctx=encoder.context)
        solver.set("rlimit", RESOURCE_LIMIT, "ctrl_c", False)
        solver.add(*assertions)
        if (result := solver.check()) != z3.sat or encoder.has_opaque_terms:
            return result, {}
        model, variables = solver.model(), encoder.variables.items()
        return result, {str(name): str(model.evaluate(value, True)) for name, value in variables}

    satisfiability, _ = solve_assertions(*assumptions)
    result, values = z3.unknown, dict[str, str]()
    if satisfiability == z3.sat:
        result, values = solve_assertions(*assumptions, z3.Not(conclusion.value))
    if result == z3.sat and not encoder.has_opaque_terms:
        return Decision("refuted", values)
    if must_be_defined and conclusion.sufficient:
        undefined, values = solve_assertions(*premises, z3.Not(z3.And(conclusion.sufficient)))
        if undefined != z3.unsat:
            return Decision("undefined" if undefined == z3.sat else "undecided", values)
    if satisfiability == z3.unsat:
        return Decision("vacuous")
    return Decision("proved" if result == z3.unsat else "undecided")


class _FormulaEncoder(SmtEncoder):
    """Encodes syntax trees, with a variable for each name. Those in `integers` are integers."""

    def __init__(self, integers: Collection[str]) -> None:
        super().__init__()
        self.integers = integers
        self.variables: dict[Name, z3.ArithRef] = {}

    def encode_conjunction(self, formulas: Sequence[Formula]) -> Encoding:
        parts = [
            self.encode_comparison(
                f.relation, *(self.encode_term(s, {}) for s in (f.left, f.right))
            )
            for f in formulas
        ]
        return combine_encodings(z3.And(*(part.value for part in parts), self.context), *parts)

    def encode_term(self, term: Term, bound_names: Mapping[str, str]) -> Encoding:
        """`bound_names` renames summation variables, about which the premises say nothing."""
        match term:
            case Number(value):
                return self.encode_number(value)
            case Name(name, indices):
                name, *renamed = (bound_names.get(word, word) for word in (name, *indices))
                return Encoding(self._get_variable(Name(name, tuple(renamed))))
            case Apply(operation, operands):
                encoded = (self.encode_term(operand, bound_names) for operand in operands)
                return self.encode_operation(operation, *encoded)
        self.has_opaque_terms = True
        value = self.encode_unknown((term, *bound_names.items())).value
        if isinstance(term, Reduce):
            bound_names = {**bound_names, term.index: f"{term.index} in {format_text(term)}"}
        children = (self.encode_term(child, bound_names) for child in get_children(term))
        return combine_encodings(value, *children)._replace(necessary=())

    def list_congruences(self) -> list[z3.BoolRef]:
        """Return f(x) = f(z) if x = z, for indices that the formulas also use as numbers."""
        congruences = []
        for a, b in combinations(self.variables, 2):
            if (a.name, len(a.indices)) == (b.name, len(b.indices)):
                pairs = [
                    (Name(i), Name(j)) for i, j in zip(a.indices, b.indices, strict=True) if i != j
                ]
                if all(index in self.variables for pair in pairs for index in pair):
                    equalities = [self.variables[i] == self.variables[j] for i, j in pairs]
                    conclusion = self.variables[a] == self.variables[b]
                    congruences.append(z3.Implies(z3.And(equalities), conclusion))
        return congruences

    def _get_variable(self, name: Name) -> z3.ArithRef:
        if name not in self.variables:
            text, context = str(name), self.context
            is_integer = text in self.integers
            variable = z3.ToReal(z3.Int(text, context)) if is_integer else z3.Real(text, context)
            self.variables[name] = variable
        return self.variables[name]
