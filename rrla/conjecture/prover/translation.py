"""The translation of formulas into normal form, with definitions unfolded."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

import sympy as sp

from rrla import exact
from rrla.conjecture.notation import RIGHT_ADVISOR, SIZES, Notation, get_local_notation
from rrla.conjecture.prover import normal_form
from rrla.conjecture.prover.facts import Fact, get_basic_names, get_size_independent_names
from rrla.conjecture.prover.lemma import Lemma
from rrla.conjecture.prover.normal_form import (
    INPUT,
    Maximum,
    UnsupportedTermError,
    can_be_undefined,
    create_variable,
    depends_on_role,
    is_in_range,
)
from rrla.errors import Undefined
from rrla.formula.evaluation import evaluate_term
from rrla.formula.syntax import Apply, Clause, Formula, Name, Reduce, Term, get_children
from rrla.ledger import Defined
from rrla.ledger.problems import PROBLEMS
from rrla.ledger.quantity import Named
from rrla.setting.hypotheses import STANDING

type SizeOverrides = tuple[tuple[str, sp.Expr], ...]  # the sizes that differ from the problem's
# An index of kind WEIGHTING ranges over all real functions of the input, and is bound to one.
type Argument = sp.Expr | Callable[[sp.Expr], sp.Expr]
type VariableBinding = Mapping[str, Argument]

WEIGHTING = "weighting"
# The hypotheses that still hold when one size of a problem changes.
PRESERVED_HYPOTHESES = {"T": {*STANDING}, "V": {*STANDING, exact.SIGN}}
_variable_counter = count()


def is_valid_at_sizes(fact: Fact, sizes: SizeOverrides) -> bool:
    return all(fact.hypotheses <= PRESERVED_HYPOTHESES[size] for size, _ in sizes)


def is_given(notation: Notation, name: str) -> bool:
    """Return whether `name` refers to the declaration that the paper's setting has for it."""
    is_declared = name in notation.declaring_statements and name not in notation.indices
    return is_declared and notation.get_declaration(name) in PROBLEMS.givens


@dataclass(frozen=True)
class Unfolding:
    """`definitions` are unfolded, and so is each Defined name that is not in `opaque_names`."""

    facts: Sequence[Fact]
    opaque_names: frozenset[Named]
    definitions: Mapping[Named, Fact]

    @cached_property
    def symmetric_names(self) -> frozenset[Named]:
        """The names with a fact f(x, z) = f(z, x) that holds at every V."""
        return frozenset(
            fact.statement.names[left.name]
            for fact in self.facts
            if fact.hypotheses <= PRESERVED_HYPOTHESES["V"]
            and not fact.clause.conditions
            and isinstance(left := fact.clause.formula.left, Name)
            and len(set(left.indices)) == len(left.indices) == 2
            and all(fact.statement.all_indices[index] == INPUT for index in left.indices)
            and fact.clause.formula == Formula(left, "==", Name(left.name, left.indices[::-1]))
        )


@dataclass
class Translator:
    """Translates terms, and collects the definitions, sizes and index arguments that they use."""

    unfolding: Unfolding
    fixed_sizes: Mapping[str, int]
    used_definitions: dict[Fact, None] = field(default_factory=dict)
    sizes: dict[SizeOverrides, None] = field(default_factory=lambda: {(): None})
    arguments: dict[sp.Expr, None] = field(default_factory=dict)  # terms in place of an index
    argmax_variables: dict[sp.Expr, sp.Symbol] = field(default_factory=dict)  # by Maximum
    _functions: dict[tuple[Named, tuple[str, ...]], sp.FunctionClass] = field(default_factory=dict)

    def translate_term(
        self, term: Term, notation: Notation, binding: VariableBinding, sizes: SizeOverrides = ()
    ) -> sp.Expr:
        return _TranslationScope(self, notation, sizes).translate_term(term, binding)

    def translate_summand(
        self, term: Reduce, notation: Notation, binding: VariableBinding
    ) -> sp.Expr:
        """Return the argument for `build_summation`. `binding` includes the variable of `term`."""
        return _TranslationScope(self, notation, ()).translate_summand(term, binding)

    def translate_clause(
        self,
        clause: Clause,
        notation: Notation,
        binding: VariableBinding,
        sizes: SizeOverrides = (),
    ) -> Lemma:
        def translate_formula(formula: Formula) -> Lemma:
            difference = Apply("-", (formula.left, formula.right))
            return Lemma(
                self.translate_term(difference, notation, binding, sizes), formula.relation
            )

        premises = tuple(map(translate_formula, clause.conditions))
        return replace(translate_formula(clause.formula), premises=premises)

    def get_function(self, named: Named, size_names: tuple[str, ...]) -> sp.FunctionClass:
        if (named, size_names) not in self._functions:
            # Numbered, as two statements may give one name to two quantities.
            name = f"{named.name}.{len(self._functions)}"
            is_symmetric = named in self.unfolding.symmetric_names and "T" not in size_names
            create = normal_form.create_symmetric_function if is_symmetric else sp.Function
            self._functions[named, size_names] = create(name)
        return self._functions[named, size_names]


@dataclass(frozen=True)
class _TranslationScope:
    """The scope in which `evaluate` resolves the names of `notation`, at `sizes`."""

    translator: Translator
    notation: Notation
    sizes: SizeOverrides

    def translate_term(self, term: Term, binding: VariableBinding) -> sp.Expr:
        arithmetic = {**normal_form.ARITHMETIC, "reduce": self.translate_reduction}
        return evaluate_term(term, self, binding, arithmetic)

    def get_range(self, index: str) -> tuple[()]:
        return ()

    def get_value(self, name: str, at: tuple[sp.Expr, ...]) -> sp.Expr:
        name, *size_names = name.split("@")
        if name == RIGHT_ADVISOR and name not in self.notation.declaring_statements:
            return normal_form.right_advisor(*at)
        named, translator = self.notation.get_declaration(name), self.translator
        arguments, size_values = at[: len(named.indices)], at[len(named.indices) :]
        if any(depends_on_role(value, "summed") for value in size_values):
            raise UnsupportedTermError
        requested = dict(self.sizes) | dict(zip(size_names, size_values, strict=True))
        if is_given(self.notation, name):
            if name in SIZES:
                return requested.get(name, self._get_size(name))
            if name in normal_form.BUILT_IN:
                return normal_form.BUILT_IN[name](*arguments)
        if named in get_basic_names():
            if name == "advisor_number":
                return arguments[0]
            if name == "weight" and not isinstance(arguments[0], sp.Expr):
                return arguments[0](arguments[1])
        sizes = tuple(
            (size, requested[size])
            for size in SIZES
            if requested.get(size, self._get_size(size)) != self._get_size(size)
            and named not in get_size_independent_names(size)
        )
        translator.sizes[sizes] = None
        translator.arguments |= dict.fromkeys(a for a in arguments if not a.is_Symbol)
        fact = translator.unfolding.definitions.get(named)
        if fact and is_valid_at_sizes(fact, sizes) and _covers_arguments(fact, arguments):
            translator.used_definitions[fact] = None
            statement, parameters, body = (
                fact.statement,
                fact.head.indices,
                fact.clause.formula.right,
            )
        elif isinstance(named, Defined) and named not in translator.unfolding.opaque_names:
            statement, parameters = self.notation.declaring_statements[name], named.indices
            body = statement.definitions[name]
        else:
            function = translator.get_function(named, tuple(dict(sizes)))
            return function(*arguments, *dict(sizes).values())
        binding = dict(zip(parameters, arguments, strict=True))
        return translator.translate_term(body, get_local_notation(statement), binding, sizes)

    def translate_reduction(self, term: Reduce, binding: VariableBinding) -> sp.Expr:
        index = self.notation.indices[term.index]
        variable = create_variable(f"summed{next(_variable_counter):012}", index)
        binding = {**binding, term.index: variable}
        if term.reducer in ("E", "sum"):
            return normal_form.build_summation(self.translate_summand(term, binding), variable)
        if term.conditions:
            raise UnsupportedTermError
        body, sign = self._translate_body(term, binding), 1 if term.reducer == "max" else -1
        maximum = normal_form.bind_variable(Maximum, sign * body, variable)
        if depends_on_role(maximum, "summed", "generic"):
            return sign * maximum  # its argmax depends on an outer variable
        argmaxes = self.translator.argmax_variables
        argmax = argmaxes.setdefault(maximum, create_variable(f"argmax{len(argmaxes)}", index))
        return body.xreplace({variable: argmax})

    def translate_summand(self, term: Reduce, binding: VariableBinding) -> sp.Expr:
        is_over_inputs = normal_form.get_range(variable := binding[term.index]) == INPUT
        if term.reducer == "E" and not (is_over_inputs and is_given(self.notation, "pi")):
            raise UnsupportedTermError
        body = self._translate_body(term, binding)
        return body / normal_form.pi(variable) if term.reducer == "sum" and is_over_inputs else body

    def _translate_body(self, term: Reduce, binding: VariableBinding) -> sp.Expr:
        """Translate the filtered body of `term`. If it may never be evaluated, it may be undefined.

        It must then add no size, argument or argmax, as facts are instantiated at all of those.
        """
        is_nonempty = normal_form.get_range(binding[term.index]) in normal_form.NONEMPTY_RANGES
        if is_nonempty and not term.conditions:
            return self.translate_term(term.body, binding)
        count_before = self._count_assumed_defined()
        with suppress(Undefined):
            body = self.translate_term(term.body, binding)
            # A condition is evaluated only where those before it hold.
            for condition in reversed(term.conditions):
                assert isinstance(condition, Formula)
                left, right = (self.translate_term(s, binding) for s in get_children(condition))
                guard = normal_form.build_indicator(left, condition.relation, right)
                body = normal_form.apply_guard(guard, body)
            if self._count_assumed_defined() == count_before:
                return body
        raise UnsupportedTermError

    def _count_assumed_defined(self) -> int:
        translator = self.translator
        argument_count = sum(map(can_be_undefined, translator.arguments))
        return len(translator.sizes) + len(translator.argmax_variables) + argument_count

    def _get_size(self, size: str) -> sp.Expr:
        fixed_sizes = self.translator.fixed_sizes
        return sp.Integer(fixed_sizes[size]) if size in fixed_sizes else sp.Symbol(size)


def _covers_arguments(fact: Fact, arguments: Sequence[sp.Expr]) -> bool:
    ranges = (fact.statement.all_indices[parameter] for parameter in fact.head.indices)
    return all(map(is_in_range, arguments, ranges, strict=True))
