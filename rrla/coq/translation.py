"""Translate a formula to a Coq proposition. This module and the Coq definitions are trusted.

Coq's functions are total: x/0, the root of a negative number and the limit of a divergent sequence
all have a value. So each formula comes with the side conditions under which it is defined.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from rrla.errors import InputError
from rrla.formula.syntax import (
    Apply,
    Formula,
    Name,
    Number,
    Reduce,
    Term,
    find_free_variables,
    get_children,
)
from rrla.ledger import (
    CustomQuantifier,
    Defined,
    Every,
    InlineEquation,
    InlinePredicate,
    InlineTerm,
    Listed,
    Statement,
)

# Coq's precedence levels: a lower level needs fewer parentheses.
ATOM, CALL, POWER, SIGN, PRODUCT, SUM = range(6)
LEVELS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT}
FUNCTIONS = {"abs": "Rabs", "sqrt": "sqrt", "exp": "exp", "log": "ln", "min": "Rmin", "max": "Rmax"}
REDUCERS = {"sum": "sum", "min": "minimum", "max": "maximum"}
RELATIONS = {"==": "=", "!=": "<>"}
AS_REAL = {"nat": "INR {}", "Z": "IZR {}"}


@dataclass(frozen=True)
class Translation:
    statement: Statement
    declared: Container[str]  # the names that the files of definitions declare

    def translate_formula(self, formula: Formula) -> str:
        if inline_equation := self._match_inline_equation(formula):
            name, inline = inline_equation
            value = self.translate_term(formula.right, ATOM)
            if isinstance(inline, InlinePredicate) and value != "1":
                text = self._substitute_indices(inline.text, name)
                return f"({text} /\\ {value} = 1 \\/ ~ {text} /\\ {value} = 0)"
            if inline.binds_indices:
                if len(set(name.indices)) < len(name.indices):
                    raise InputError(f"{self.statement.id}: {name.name} needs distinct indices.")
                value = f"(fun {' '.join(name.indices)} => {self.translate_term(formula.right)})"
            variables = find_free_variables(formula.right, self.statement.vocabulary)
            return self._substitute_indices(inline.text, name, variables).replace("#", value)
        left, right = self.translate_term(formula.left), self.translate_term(formula.right)
        separator = "\n" if "\n" in left and "\n" in right else " "
        return f"{left}{separator}{RELATIONS.get(formula.relation, formula.relation)} {right}"

    def translate_term(self, term: Term, within: int = SUM) -> str:
        text, level = self._translate_with_level(term)
        return text if level <= within else f"({text})"

    def list_side_conditions(self, term: Term | Formula) -> list[str]:
        """Return the propositions that must hold for `term` to be defined."""
        conditions = list(dict.fromkeys(self._iter_side_conditions(term)))
        if conditions and isinstance(term, Formula) and (bound := self.list_bound_indices(term)):
            quantifiers = " ".join(self.generate_quantifiers(bound))
            return [f"({quantifiers} {' /\\ '.join(conditions)})"]
        return conditions

    def list_bound_indices(self, formula: Formula) -> Sequence[str]:
        """Return the indices of which the right side of `formula` is taken as a function."""
        match self._match_inline_equation(formula):
            case name, InlineEquation(binds_indices=True):
                return name.indices
        return ()

    def list_binders(self, formulas: Iterable[Formula]) -> list[str]:
        """Return the distinct binders of the inline names in `formulas`."""
        inlines = (d.inline for f in formulas for d in self.statement.iter_declarations(f))
        return list(dict.fromkeys(inline.binder for inline in inlines if inline and inline.binder))

    def generate_quantifiers(self, indices: Iterable[str]) -> list[str]:
        """Return the universal quantifier of each index, as a prefix for a proposition."""
        return [self._generate_quantifier(index) for index in indices]

    def generate_existential_quantifiers(self, indices: Iterable[str]) -> list[str]:
        """Return the dual of each universal quantifier: ∃ for ∀, and ∧ for the final arrow."""
        return [
            re.sub(r"->$", r"/\\", quantifier.replace("forall", "exists", 1))
            for quantifier in self.generate_quantifiers(indices)
        ]

    def get_range(self, index: str) -> Listed | Every | CustomQuantifier:
        if (range := self.statement.all_indices[index].coq) is None or index == "p":
            raise InputError(f"{self.statement.id}: the index {index} has no range in Coq.")
        return range

    def _generate_quantifier(self, index: str) -> str:
        match self.get_range(index):
            case Listed(members, _):
                return f"forall {index}, In {index} ({members}) ->"
            case CustomQuantifier(prefix):
                return prefix.replace("#", index)
            case Every(type, ""):
                return f"forall {index} : {type},"
            case Every(type, condition):
                return f"forall {index} : {type}, {condition.replace('#', index)} ->"

    def _get_members(self, index: str) -> str:
        if not isinstance(range := self.get_range(index), Listed):
            raise InputError(
                f"{self.statement.id}: a sum or extremum over {index} needs a Listed range."
            )
        return range.members

    def _translate_with_level(self, term: Term) -> tuple[str, int]:
        match term:
            case Number(value) if value < 0:
                return self._translate_with_level(Apply("neg", (Number(-value),)))
            case Number(value) if value.denominator == 1:
                return str(value), ATOM
            case Number(value):
                return f"{value.numerator} / {value.denominator}", PRODUCT
            case Name(name) if name in self.statement.all_indices:
                cast = AS_REAL.get(self.get_range(name).type)
                return (cast.format(name), CALL) if cast else (name, ATOM)
            case Name(name) if inline := self.statement.names[name].inline:
                if isinstance(inline, InlineEquation):
                    raise InputError(f"{self.statement.id}: {name} must be the left side of ==.")
                return self._substitute_indices(inline.text, term), CALL
            case Name(name) if self.statement.names[name].natural:
                return f"INR ({self._translate_application(term)})", CALL
            case Name():
                return self._translate_application(term), CALL
            case Apply("neg", (a,)):
                return f"- {self.translate_term(a, POWER)}", SIGN
            case Apply("**", (a, b)):
                if exponent := self._translate_natural(b):
                    return f"{self.translate_term(a, CALL)} ^ {exponent}", POWER
                return f"Rpower {self.translate_term(a, ATOM)} {self.translate_term(b, ATOM)}", CALL
            case Apply(operation, (a, b)) if operation in LEVELS:
                level = LEVELS[operation]
                left, right = self.translate_term(a, level), self.translate_term(b, level - 1)
                return f"{left} {operation} {right}", level
            case Apply("min" | "max" as function, (a, b, *more)) if more:
                return self._translate_with_level(
                    reduce(lambda u, v: Apply(function, (u, v)), (b, *more), a)
                )
            case Apply(function, operands) if function in FUNCTIONS:
                arguments = (self.translate_term(operand, ATOM) for operand in operands)
                return " ".join([FUNCTIONS[function], *arguments]), CALL
            case Reduce("E", index, body, ()):
                return self._translate_with_level(
                    Reduce("sum", index, Apply("*", (Name("pi", (index,)), body)))
                )
            case Reduce(reducer, index, body, ()):
                over = f"({self._get_members(index)}) (fun {index} => {self.translate_term(body)})"
                return f"{REDUCERS[reducer]} {over}", CALL
        raise InputError(f"{self.statement.id}: {term} cannot be written in Coq.")

    def _match_inline_equation(self, formula: Formula) -> tuple[Name, InlineEquation] | None:
        name = formula.left
        if formula.relation == "==" and isinstance(name, Name):
            declaration = self.statement.names.get(name.name)
            if declaration and isinstance(declaration.inline, InlineEquation):
                return name, declaration.inline
        return None

    def _substitute_indices(self, text: str, name: Name, variables: Iterable[str] = ()) -> str:
        """Return the inline `text` of `name`, with its declared indices replaced by the given ones.

        Raises InputError if `text` could capture one of those, or one of `variables`.
        """
        arguments = dict(zip(self.statement.names[name.name].indices, name.indices, strict=True))
        local_names = set(re.findall(r"\w+", text)) - set(arguments)
        if captured := local_names & {*name.indices, *variables}:
            raise InputError(
                f"{self.statement.id}: the Coq text of {name.name} already uses {min(captured)}."
            )
        return re.sub(r"\w+", lambda word: arguments.get(word[0], word[0]), text)

    def _translate_application(self, name: Name, suffix: str = "") -> str:
        return " ".join([self.get_coq_name(name.name) + suffix, "p", *name.indices])

    def get_coq_name(self, name: str) -> str:
        return self.statement.names[name].coq or name

    def _translate_natural(self, term: Term) -> str | None:
        """Return `term` in Coq's nat, or None unless it is a sum or product of naturals."""
        match term:
            case Number(value) if value >= 0 and value.denominator == 1:
                return str(value)
            case Name(name) if name in self.statement.all_indices:
                return name if self.get_range(name).type == "nat" else None
            case Name(name) if self.statement.names[name].natural:
                return self._translate_application(term)
            case Apply("+" | "*" as operation, (a, b)):
                left, right = self._translate_natural(a), self._translate_natural(b)
                return left and right and f"({left} {operation} {right})"
        return None

    def _iter_side_conditions(self, term: Term | Formula) -> Iterator[str]:
        if isinstance(term, Reduce):
            if term.reducer in ("min", "max"):
                yield f"{self._get_members(term.index)} <> []"
            yield from (
                f"({self._generate_quantifier(term.index)} {c})"
                for c in self._iter_side_conditions(term.body)
            )
            return
        for part in get_children(term):
            yield from self._iter_side_conditions(part)
        match term:
            case Apply("/", (_, Number(value))) if value:
                pass
            case Apply("/", (_, b)):
                yield f"{self.translate_term(b)} <> 0"
            case Apply("sqrt", (a,)):
                yield f"0 <= {self.translate_term(a)}"
            case Apply("log", (a,)):
                yield f"0 < {self.translate_term(a)}"
            case Apply("**", (a, b)) if not self._translate_natural(b):
                yield f"0 < {self.translate_term(a)}"
            case Name(name) if name in self.statement.all_indices:
                pass
            case Name(name) if inline := self.statement.names[name].inline:
                conditions = inline.conditions if isinstance(inline, InlineTerm) else ()
                yield from (self._substitute_indices(text, term) for text in conditions)
            case Name(name) if self._is_partial(name):
                yield self._translate_application(term, "_exists")

    def _is_partial(self, name: str) -> bool:
        if isinstance(self.statement.names[name], Defined):
            return bool(self.list_side_conditions(self.statement.definitions[name]))
        return f"{self.get_coq_name(name)}_exists" in self.declared
