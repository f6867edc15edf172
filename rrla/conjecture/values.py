"""The exact values of a notation's names on one instance, at its own sample sizes or at others."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from rrla.conjecture.notation import CYCLE, Notation, get_integer_minimum, get_local_notation
from rrla.conjecture.prover.facts import find_limit_formula
from rrla.formula.arithmetic import Value, enclose_term
from rrla.formula.syntax import Term
from rrla.ledger import Defined, Domain, Hypothesis, Index, Limit, Quantity, Statement
from rrla.ledger.arguments import convert_argument, split_sizes
from rrla.ledger.valuation import Valuation

FIRST_CYCLES = (1, 2, 3)


class SummarizedInstance(ABC):
    """An instance too large to construct, which computes its own values.

    Its methods raise OutOfReach for whatever the summary does not determine.
    """

    domain: ClassVar[Domain]
    meets: ClassVar[Collection[Hypothesis]]

    @abstractmethod
    def get_labelled_range(self, variable: str, index: Index) -> Mapping[str, Any]: ...

    @abstractmethod
    def get_value(self, name: str, at: tuple[Any, ...]) -> Value: ...


class InstanceValues:
    """The evaluator's Scope. `add_cost` gets the instance and cycle count of each route's call."""

    def __init__(
        self,
        notation: Notation,
        instance: Any,
        cycles: Sequence[int] = FIRST_CYCLES,
        add_cost: Callable[[Any, int], None] = lambda instance, cycles: None,
    ) -> None:
        self.notation, self.instance = notation, instance
        self.cycles, self.add_cost = cycles, add_cost
        self._values: dict[tuple[str, tuple[Any, ...]], Value] = {}
        self._ranges: dict[str, Mapping[str, Any]] = {}
        self._by_statement: dict[Statement, tuple[InstanceValues, Valuation]] = {}
        self._by_instance: dict[Any, InstanceValues] = {}

    def get_labelled_range(self, variable: str) -> Mapping[str, Any]:
        if variable not in self._ranges:
            index = self.notation.indices[variable]
            if isinstance(self.instance, SummarizedInstance):
                self._ranges[variable] = self.instance.get_labelled_range(variable, index)
            elif index is CYCLE:
                self._ranges[variable] = {str(n): n for n in self.cycles}
            else:
                values = index.get_labelled_values(self.instance)
                self._ranges[variable] = {**values, **_label_range_ends(index, values.values())}
        return self._ranges[variable]

    def get_range(self, index: str) -> Iterable[Any]:
        return self.get_labelled_range(index).values()

    def get_label(self, variable: str, value: Any) -> str:
        return next(label for label, v in self.get_labelled_range(variable).items() if v == value)

    def get_value(self, name: str, at: tuple[Any, ...]) -> Value:
        if (name, at) not in self._values:
            self._values[name, at] = self._compute_value(name, at)
        return self._values[name, at]

    def _compute_value(self, name: str, at: tuple[Any, ...]) -> Value:
        notation = self.notation
        if isinstance(self.instance, SummarizedInstance):
            return self.instance.get_value(name, at)
        if "@" in name:
            resized, name, at = split_sizes(self.instance, name, at)
            if resized not in self._by_instance:
                self._by_instance[resized] = InstanceValues(
                    notation, resized, self.cycles, self.add_cost
                )
            return self._by_instance[resized].get_value(name, at)
        if name not in notation.declaring_statements:
            return Fraction(getattr(self.instance, name)(*at))  # an index function, such as h(x)
        named, statement = notation.get_declaration(name), notation.declaring_statements[name]
        parameters = notation.get_parameter_indices(name)
        is_total = name in notation.declarations.total_names
        at = tuple(
            convert_argument(
                self.instance, f"{variable} in {named.signature}", index, value, is_total
            )
            for variable, index, value in zip(named.indices, parameters, at, strict=True)
        )
        if isinstance(named, Defined):
            return self._evaluate_term(statement, statement.definitions[name], named.indices, at)
        if isinstance(named, Limit):
            formula = find_limit_formula(named, lambda h: not h.find_violation(self.instance))
            return self._evaluate_term(*formula, at)
        if isinstance(named, Quantity):
            pairs = zip(at, map(get_integer_minimum, parameters), strict=True)
            self.add_cost(self.instance, sum(n for n, minimum in pairs if minimum is not None))
        # The other routes are far slower, so they are not tried where the engine exceeds a limit.
        has_engine = isinstance(named, Quantity) and "engine" in named.routes
        return self._get_scopes(statement)[1].get_value(
            "engine" if has_engine else "exact", name, at
        )

    def _get_scopes(self, statement: Statement) -> tuple[InstanceValues, Valuation]:
        if statement not in self._by_statement:
            notation = get_local_notation(statement)
            values = self
            if notation is not self.notation:
                values = InstanceValues(notation, self.instance, self.cycles, self.add_cost)
            self._by_statement[statement] = values, Valuation(statement, self.instance)
        return self._by_statement[statement]

    def _evaluate_term(
        self, statement: Statement, term: Term, variables: Sequence[str], at: tuple[Any, ...]
    ) -> Value:
        return enclose_term(
            term, self._get_scopes(statement)[0], dict(zip(variables, at, strict=True))
        )


def _label_range_ends(index: Index, values: Collection[Any]) -> dict[str, Fraction | int]:
    """Return the ends of the range of `index`, and 0, where they are in it and not in `values`."""
    if not (bounds := index.bounds):
        return {}
    ends = (end for end in (bounds.low, bounds.high, 0) if end is not None and end in bounds)
    convert = int if bounds.type == "integer" else Fraction
    return {str(end): convert(end) for end in ends if end not in values}
