"""The facts and the inference rules, instantiated at the indices and sizes of one goal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, product
from math import floor

import sympy as sp

from rrla.conjecture.notation import SIZES, Notation, get_integer_minimum, get_local_notation
from rrla.conjecture.prover import inference_rules as rules
from rrla.conjecture.prover import normal_form
from rrla.conjecture.prover.facts import Fact
from rrla.conjecture.prover.lemma import Lemma
from rrla.conjecture.prover.normal_form import (
    ADVISOR,
    INPUT,
    ONE,
    Summation,
    UnsupportedTermError,
    build_summation,
    create_variable,
    get_range,
    get_summand,
)
from rrla.conjecture.prover.translation import (
    WEIGHTING,
    Argument,
    SizeOverrides,
    Translator,
    VariableBinding,
    is_valid_at_sizes,
)
from rrla.errors import Undefined
from rrla.formula.syntax import (
    Clause,
    Formula,
    Name,
    Reduce,
    Term,
    find_free_variables,
    get_children,
)
from rrla.formula.vocabulary import Range
from rrla.ledger import Index

MAX_SUMMATION_COUNT = 8
MAX_INSTANCE_COUNT = 30  # of one fact
MAX_CUT_COUNT = 6


class Instantiator:
    """Translates `clause` into `goal`, and lists the lemmas that may prove it.

    A rule on summations has a side condition at a generic index, which is a goal at the next depth.
    """

    def __init__(
        self, translator: Translator, notation: Notation, clause: Clause, binding: VariableBinding
    ) -> None:
        self.translator, self.notation = translator, notation
        self.clause, self.binding = clause, binding
        self.goal = translator.translate_clause(clause, notation, binding)
        # Copied now, as only the terms of the goal are known to be defined.
        self.definitions = list(translator.used_definitions)
        self.argmax_variables = dict(translator.argmax_variables)
        self.sizes, self.arguments = list(translator.sizes), list(translator.arguments)
        self._instances: dict[tuple[Fact, SizeOverrides, tuple[Argument, ...]], Lemma | None] = {}

    def list_pointwise_lemmas(self, goal: Lemma, depth: int) -> list[Lemma]:
        """Return the lemmas for `goal`, except the rules on its own summations."""
        points = self._collect_points(goal)
        lemmas = [lemma for _, lemma in self.iter_fact_instances(points)]
        lemmas += self._iter_maximum_lemmas(points)
        lemmas += _iter_number_lemmas(goal, points)
        if not depth and any(unknown.func == Summation for unknown in goal.unknowns):
            lemmas += self._iter_averaged_facts()
        if len(inputs := _filter_in_range(points, INPUT)) > 1:
            lemmas += rules.iter_sign_lemmas(ONE, create_variable(f"generic{depth}", INPUT), inputs)
        # A premise about a summation may constrain each summand.
        premises = [premise.difference for premise in goal.premises if depth]
        for variable, premise in product(_create_generic_variables(premises, depth), premises):
            if (summand := rules.extract_summand(premise, variable)) is not None:
                in_range = _filter_in_range(points, get_range(variable))
                lemmas += rules.iter_sign_lemmas(summand, variable, in_range)
        atoms = dict.fromkeys(unknown for lemma in (goal, *lemmas) for unknown in lemma.unknowns)
        lemmas += rules.iter_monotonicity_lemmas(atoms)
        return [lemma for lemma in lemmas if lemma.unknowns]

    def iter_summation_lemmas(self, goal: Lemma, depth: int) -> Iterator[Lemma]:
        differences = [lemma.difference for lemma in (goal, *(() if depth else goal.premises))]
        points = self._collect_points(goal)
        for variable in _create_generic_variables(differences, depth):
            summations = rules.find_summations(differences, variable)
            if len(summations) > MAX_SUMMATION_COUNT:
                continue
            summands = [] if depth else list(self._iter_written_summands(variable))
            summands = [*dict.fromkeys(summands + [get_summand(s, variable) for s in summations])]
            numerators = [n for n in map(expand_numerator, differences) if n is not None]
            extracted = (rules.extract_summand(numerator, variable) for numerator in numerators)
            combined = [summand for summand in extracted if summand is not None]
            known = [] if depth else self._list_known_summands(variable)
            combined += [a + sign * b for a in combined[:1] for b in known for sign in (1, -1)]
            in_range = _filter_in_range(points, get_range(variable))
            for summand in dict.fromkeys(combined + summands + rules.list_differences(summands)):
                yield from rules.iter_sign_lemmas(summand, variable, in_range)
            if get_range(variable) == INPUT and not depth:
                yield from rules.iter_second_moment_lemmas(summands, variable)

    def iter_fact_instances(
        self, points: Sequence[sp.Expr] | None = None
    ) -> Iterator[tuple[Fact, Lemma]]:
        """Yield each fact at each of the goal's sizes, and at the `points` within its ranges."""
        points = self._collect_points(self.goal) if points is None else points
        for fact, sizes in product(self.translator.unfolding.facts, self.sizes):
            if is_valid_at_sizes(fact, sizes):
                choices = [
                    self._list_arguments(fact, v, points, sizes) for v in fact.free_variables
                ]
                for arguments in islice(product(*choices), MAX_INSTANCE_COUNT):
                    if lemma := self._instantiate_fact(fact, sizes, arguments):
                        yield fact, lemma

    def _list_arguments(
        self, fact: Fact, variable: str, points: Sequence[sp.Expr], sizes: SizeOverrides
    ) -> list[Argument]:
        index, notation = fact.statement.all_indices[variable], get_local_notation(fact.statement)
        arguments: list[Argument] = [*_filter_in_range(points, index)]
        arguments += self._weightings if index.kind == WEIGHTING else ()
        # A fact about every real a ≥ b is strongest at a = b.
        for condition in fact.clause.conditions if index.bounds == Range("real") else ():
            is_closed = not find_free_variables(condition.right, notation.vocabulary)
            if condition.left == Name(variable) and is_closed:
                with suppress(UnsupportedTermError, Undefined):
                    bound = self.translator.translate_term(condition.right, notation, {}, sizes)
                    arguments += [] if normal_form.can_be_undefined(bound) else [bound]
        return arguments

    def _instantiate_fact(
        self, fact: Fact, sizes: SizeOverrides, arguments: tuple[Argument, ...]
    ) -> Lemma | None:
        key = fact, sizes, arguments
        if key not in self._instances:
            self._instances[key] = None
            binding = dict(zip(fact.free_variables, arguments, strict=True))
            with suppress(UnsupportedTermError, Undefined):
                notation = get_local_notation(fact.statement)
                lemma = self.translator.translate_clause(fact.clause, notation, binding, sizes)
                self._instances[key] = replace(lemma, source=str(fact), is_fact=True)
        return self._instances[key]

    def _collect_points(self, goal: Lemma) -> list[sp.Expr]:
        """Return the free variables of `goal`, and the terms that stand for an index."""
        differences = sp.Tuple(*(lemma.difference for lemma in (goal, *goal.premises)))
        points = normal_form.list_free_variables(differences)
        points += [*self.argmax_variables.values(), *self.arguments]
        points += sorted(differences.atoms(normal_form.right_advisor), key=str)
        points += [normal_form.ZERO] * any(0 in unknown.args for unknown in goal.unknowns)
        unique = dict.fromkeys(points)
        return [
            point for point in unique if not normal_form.depends_on_role(point, "bound", "summed")
        ]

    def _iter_maximum_lemmas(self, points: Sequence[sp.Expr]) -> Iterator[Lemma]:
        """A maximum is at least each of its terms, and over the inputs their expectation."""
        for maximum, argmax in self.argmax_variables.items():
            largest = get_summand(maximum, argmax)
            for point in _filter_in_range(points, get_range(argmax)):
                yield Lemma(largest - get_summand(maximum, point), ">=")
            if get_range(argmax) == INPUT:
                x = create_variable("generic", INPUT)
                yield Lemma(largest - build_summation(get_summand(maximum, x), x), ">=")

    def _iter_averaged_facts(self) -> Iterator[Lemma]:
        x = create_variable("generic0", INPUT)
        for fact, lemma in self.iter_fact_instances([x]):
            if fact.free_variables and not lemma.premises and lemma.relation != "!=":
                with suppress(UnsupportedTermError):
                    yield replace(lemma, difference=build_summation(lemma.difference, x))

    def _list_known_summands(self, variable: sp.Symbol) -> list[sp.Expr]:
        """Return the summands of the first unconditional facts that compare only summations."""
        summands = (
            rules.extract_summand(lemma.difference, variable)
            for _, lemma in self.iter_fact_instances([])
            if not lemma.premises and {unknown.func for unknown in lemma.unknowns} == {Summation}
        )
        return [s for s in summands if s is not None and not s.has(Summation)][:2]

    def _iter_written_summands(self, variable: sp.Symbol) -> Iterator[sp.Expr]:
        """Yield the summands of the outermost sums as they are written, without expansion."""
        formulas = (self.clause.formula, *self.clause.conditions)
        sources = [(formula, self.notation, self.binding) for formula in formulas]
        sources += [
            (fact.clause.formula, get_local_notation(fact.statement), {})
            for fact in self.definitions
            if not fact.free_variables and len(self.sizes) == 1
        ]
        for formula, notation, binding in sources:
            for term in _iter_outermost_sums(formula):
                index = normal_form.get_canonical_range(notation.indices[term.index])
                if index == get_range(variable):
                    with suppress(UnsupportedTermError):
                        inner_binding = {**binding, term.index: variable}
                        yield self.translator.translate_summand(term, notation, inner_binding)

    @cached_property
    def _weightings(self) -> list[Argument]:
        """For a quadratic form: the factors of each double sum that have only its inner index."""
        x, z = create_variable("generic0", INPUT), create_variable("generic1", INPUT)
        weights: list[sp.Expr] = []
        for outer in _iter_outermost_sums(self.clause.formula):
            for inner in _iter_outermost_sums(outer.body):
                if all(self.notation.indices[term.index] == INPUT for term in (outer, inner)):
                    binding = {**self.binding, outer.index: x, inner.index: z}
                    with suppress(UnsupportedTermError):
                        summand = self.translator.translate_summand(inner, self.notation, binding)
                        factors = sp.Mul.make_args(summand * normal_form.pi(z))
                        if outer.conditions and normal_form.can_be_undefined(summand):
                            continue
                        weights += [sp.Mul(*(f for f in factors if f.has(z) and not f.has(x))), ONE]
        return [partial(_substitute_point, weight, z) for weight in dict.fromkeys(weights)]


def expand_numerator(difference: sp.Expr) -> sp.Expr | None:
    """Return the expanded numerator of `difference`, or None if it is too large."""
    with suppress(UnsupportedTermError):
        return normal_form.expand_products(difference.as_numer_denom()[0])
    return None


def _substitute_point(term: sp.Expr, variable: sp.Symbol, point: sp.Expr) -> sp.Expr:
    return term.xreplace({variable: point})


def _iter_number_lemmas(goal: Lemma, points: Sequence[sp.Expr]) -> Iterator[Lemma]:
    """Yield the range of each numeric variable, and cuts at the constants of `goal`."""
    constants = (c for lemma in (goal, *goal.premises) for c in lemma.difference.atoms(sp.Rational))
    cuts = sorted({1, *(floor(abs(c)) - step for c in constants for step in (0, 1))})
    for point in (point for point in (*map(sp.Symbol, SIZES), *points) if point.is_Symbol):
        index = get_range(point)
        minimum = None if index is None else 0 if index == ADVISOR else get_integer_minimum(index)
        if index is None or minimum is not None:
            yield from rules.iter_integer_lemmas(point, minimum, cuts[:MAX_CUT_COUNT])
        if index and index.bounds and minimum is None:
            yield from rules.iter_range_lemmas(point, index.bounds)


def _create_generic_variables(differences: Sequence[sp.Expr], depth: int) -> list[sp.Symbol]:
    """Return one variable for each range over which `differences` have a summation."""
    unknowns = (unknown for term in differences for unknown in normal_form.list_unknowns(term))
    ranges = dict.fromkeys(get_range(u.args[1]) for u in unknowns if u.func == Summation)
    return [create_variable(f"generic{depth}", index) for index in ranges if index]


def _iter_outermost_sums(term: Term | Formula) -> Iterator[Reduce]:
    if not isinstance(term, Reduce):
        for child in get_children(term):
            yield from _iter_outermost_sums(child)
    elif term.reducer in ("E", "sum"):
        yield term


def _filter_in_range(points: Sequence[sp.Expr], index: Index | None) -> list[sp.Expr]:
    return [point for point in points if index and normal_form.is_in_range(point, index)]
