"""The evidence on one formula: exact decisions, each route's value, and identities."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

import sympy as sp

from rrla.errors import OutOfReach, Undefined
from rrla.formula import printer
from rrla.formula.algebra import is_zero
from rrla.formula.arithmetic import Value, compare_with_zero
from rrla.formula.evaluation import Binding
from rrla.formula.syntax import Formula, Name, Term, iter_names
from rrla.ledger.construction import Construction
from rrla.ledger.parameters import ParameterizedInstance
from rrla.ledger.quantity import ROUTES, Given, Quantity
from rrla.ledger.results import (
    USER_PROBLEM_CASE,
    Assumption,
    Comparison,
    SizeRanges,
    Tested,
    Typeset,
)
from rrla.ledger.statement import Statement
from rrla.ledger.valuation import NoRoute, Valuation, View
from rrla.setting.hypotheses import Hypothesis
from rrla.setting.problem import Problem

MAX_IDENTITY_BINDINGS = 16
MAX_SUMMED_TERMS = 6


@dataclass
class Case:
    """An instance under test. All routes run on it if it is `shown`, or is a `witness`."""

    name: str
    valuation: Valuation
    shown: bool
    witness: bool = False


def typeset_term(statement: Statement, term: Term | Formula) -> Typeset:
    return Typeset(printer.format_text(term), printer.format_latex(term, statement.vocabulary))


def list_assumptions(hypotheses: Iterable[Hypothesis]) -> list[Assumption]:
    assumptions = (Assumption(h.name, h.meaning, h.typeset_name or h.name) for h in hypotheses)
    return list(dict.fromkeys(assumptions))


def compute_size_ranges(sizes_by_instance: Iterable[tuple[str, int]]) -> SizeRanges:
    by_name = defaultdict(list)
    for name, size in sizes_by_instance:
        by_name[name].append(size)
    return {name: (min(sizes), max(sizes)) for name, sizes in by_name.items()}


def _measure_instance(statement: Statement, instance: object) -> Mapping[str, int]:
    if isinstance(instance, Problem):
        return {name: getattr(instance, name) for name in "IJkTV"}
    measure = statement.domain.sizes
    return measure(instance) if measure and not isinstance(instance, Construction) else {}


def satisfies_hypotheses(valuation: Valuation, hypotheses: Sequence[Hypothesis]) -> bool:
    """Return whether the instance meets `hypotheses`; False if checking exceeds the budget."""
    with suppress(OutOfReach):
        return not valuation.find_violation(hypotheses)
    return False


def is_admitted(case: Case, provided: Sequence[Hypothesis] | None) -> bool:
    """Return whether `case` is the user's problem and meets the repair's hypotheses `provided`.

    The printed form is then tested on it too. The source's own hypotheses, such as no ties in
    training, would exclude most problems.
    """
    return (
        case.name == USER_PROBLEM_CASE
        and provided is not None
        and satisfies_hypotheses(case.valuation, provided)
    )


def decide_formula(
    valuation: Valuation, formula: Formula, where: Formula | None
) -> tuple[bool | None, Binding]:
    """Return whether `formula` holds where `where` does, and a binding to display.

    One binding refutes it. It holds only if there is a binding, and it is true at every one.
    """
    decisions = []
    with suppress(Undefined):
        for binding in valuation.iter_bindings(formula, where):
            if (decision := valuation.decide(formula, binding)) is False:
                return False, binding
            decisions.append((decision, binding))
        if decisions and all(decision for decision, _ in decisions):
            nonzero_bindings = (
                at for _, at in decisions if valuation.evaluate(formula.left, at) != 0
            )
            return True, next(nonzero_bindings, decisions[0][1])
    return None, {}


def check_formula(
    label: str,
    formula: Formula,
    where: Formula | None,
    hypotheses: Sequence[Hypothesis],
    cases: Sequence[Case],
    reference: Tested | None = None,
    until_refuted: bool = False,
    provided: Sequence[Hypothesis] | None = None,
) -> Tested:
    """Decide `formula` on each of `cases` that meets `hypotheses`.

    Comparisons are recorded at the same indices as in `reference`, where it has any.
    """
    decided_instances, comparisons, identities = list[object](), list[Comparison](), list[str]()
    undecided = 0
    for case in cases:
        if not (is_admitted(case, provided) or satisfies_hypotheses(case.valuation, hypotheses)):
            continue
        try:
            holds, binding = decide_formula(case.valuation, formula, where)
        except OutOfReach:
            if case.shown:
                comparisons += _compare_without_decision(case, formula, where)
            continue
        if holds is None:
            undecided += _is_claimed(case.valuation, formula, where)
            continue
        decided_instances.append(case.valuation.instance)
        is_first_witness = not holds and all(c.holds is not False for c in comparisons)
        case.witness |= is_first_witness
        is_paired = reference and any(
            comparison.case == case.name for comparison in reference.comparisons
        )
        if case.shown or is_first_witness or is_paired:
            if holds and reference:
                binding = _find_matching_binding(reference, case, formula, where) or binding
            comparisons.append(_build_comparison(case, formula, binding, holds))
        if until_refuted and not holds and case.name != USER_PROBLEM_CASE:
            break
        if case.shown and holds and not until_refuted and case.name != USER_PROBLEM_CASE:
            identities += _prove_identity(case, formula, where)
    statement = cases[0].valuation.statement
    if any(comparison.holds is False for comparison in comparisons):
        identities = []  # an identity at some sizes says nothing of a refuted formula
    return replace(
        build_untested_result(statement, label, formula, hypotheses),
        instances=len(decided_instances),
        undecided=undecided,
        comparisons=comparisons,
        identities=identities,
        sizes=compute_size_ranges(
            size
            for instance in decided_instances
            for size in _measure_instance(statement, instance).items()
        ),
    )


def _is_claimed(valuation: Valuation, formula: Formula, where: Formula | None) -> bool:
    with suppress(Undefined):
        return next(valuation.iter_bindings(formula, where), None) is not None
    return True


def build_untested_result(
    statement: Statement, label: str, formula: Formula, hypotheses: Sequence[Hypothesis]
) -> Tested:
    return Tested(
        label,
        typeset_term(statement, formula),
        formula.relation,
        [hypothesis.name for hypothesis in hypotheses],
        instances=0,
        comparisons=[],
        identities=[],
        assumptions=list_assumptions([*statement.hypotheses, *hypotheses]),
        sizes={},
    )


def _label_binding(valuation: Valuation, binding: Binding) -> dict[str, str]:
    return {index: valuation.get_label(index, value) for index, value in binding.items()}


def _find_matching_binding(
    reference: Tested, case: Case, formula: Formula, where: Formula | None
) -> Binding | None:
    reference_labels = [
        comparison.at for comparison in reference.comparisons if comparison.case == case.name
    ]
    for binding in case.valuation.iter_bindings(formula, where):
        if _label_binding(case.valuation, binding) in reference_labels and case.valuation.decide(
            formula, binding
        ):
            return binding
    return None


def _compare_without_decision(
    case: Case, formula: Formula, where: Formula | None
) -> list[Comparison]:
    with suppress(OutOfReach, Undefined):
        for binding in case.valuation.iter_bindings(formula, where):
            return [_build_comparison(case, formula, binding, None)]
    return []


def _build_comparison(
    case: Case, formula: Formula, binding: Binding, holds: bool | None
) -> Comparison:
    valuation = case.valuation
    left: dict[str, Value] = {}
    unreached: dict[str, str] = {}
    lacking: list[str] = []
    views: Mapping[str, View] = {route: route for route in ROUTES}
    if isinstance(valuation.instance, Construction):
        views = {"construction": "exact"}
    elif not any(
        isinstance(declaration, Quantity)
        for declaration in valuation.statement.iter_declarations(formula.left)
    ):
        views = {"given": "exact"}
    for route, view in views.items():
        try:
            left[route] = valuation.evaluate(formula.left, binding, view)
        except NoRoute:
            lacking += [route] * (route != "engine")
        except (OutOfReach, Undefined) as error:
            unreached[route] = str(error)
    if holds is not None and not left.keys() - {"simulated"}:
        # Each quantity has a value by some exact route, but no single route has them all.
        left = {"engine": valuation.evaluate(formula.left, binding), **left}
        unreached.pop("engine", None)
    right = _try_exact_value(valuation, formula.right, binding)
    rejected = [
        route
        for route, value in left.items()
        if right is not None and compare_with_zero(value - right, formula.relation) is False
    ]
    terms = {
        str(Name(name.name, tuple(labels[index] for index in name.indices))): value
        for name, name_binding in _iter_named_terms(valuation, formula, binding)
        for labels in [_label_binding(valuation, name_binding)]
        if (value := _try_exact_value(valuation, name, name_binding)) is not None
    }
    instance = valuation.instance
    return Comparison(
        case.name,
        str(instance),
        instance if isinstance(instance, Problem) else None,
        _label_binding(valuation, binding),
        holds,
        left,
        unreached,
        lacking,
        right,
        rejected,
        terms,
        instance.parameters if isinstance(instance, ParameterizedInstance) else None,
    )


def _iter_named_terms(
    valuation: Valuation, formula: Formula, binding: Binding
) -> Iterator[tuple[Name, Binding]]:
    """Yield each name in `formula`, at the first MAX_SUMMED_TERMS values of its bound indices."""
    for name in iter_names(formula):
        if valuation.statement.has_plain_arguments(name):
            bound_indices = [index for index in dict.fromkeys(name.indices) if index not in binding]
            with suppress(OutOfReach, Undefined):
                choices = product(*(valuation.get_range(index).values() for index in bound_indices))
                for values in islice(choices, MAX_SUMMED_TERMS):
                    yield name, {**binding, **dict(zip(bound_indices, values, strict=True))}


def _try_exact_value(valuation: Valuation, term: Term, binding: Binding) -> Value | None:
    with suppress(OutOfReach, Undefined):
        return valuation.evaluate(term, binding)
    return None


def _prove_identity(case: Case, formula: Formula, where: Formula | None) -> list[str]:
    """Return a description of the identity, if sympy proves `formula` at the sizes of `case`."""
    valuation, free_symbols = case.valuation, set[sp.Symbol]()
    bindings = list(valuation.iter_bindings(formula, where))
    if formula.relation != "==" or len(bindings) > MAX_IDENTITY_BINDINGS:
        return []
    with suppress(OutOfReach, Undefined):
        for binding in bindings:
            sides = [
                valuation.evaluate(s, binding, "expression") for s in (formula.left, formula.right)
            ]
            free_symbols |= sides[0].free_symbols | sides[1].free_symbols
            difference = (sides[0] - sides[1]).xreplace(valuation.symbols.normalisation)
            # sympy spends seconds on a symbolic maximum, and decides nothing.
            if difference.has(sp.Min, sp.Max, sp.Abs, sp.Piecewise) or not is_zero(difference):
                return []
        if families := sorted({symbol.name.partition("_")[0] for symbol in free_symbols}):
            names = valuation.statement.iter_declarations(formula)
            fixed_names = dict.fromkeys(
                n.signature for n in names if isinstance(n, Given) and not n.symbol
            )
            suffix = f", and {', '.join(fixed_names)} as there" if fixed_names else ""
            return [f"for all {', '.join(families)} in the shape of “{case.name}”{suffix}"]
    return []
