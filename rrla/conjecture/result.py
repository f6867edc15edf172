"""The result of checking a conjecture, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product
from typing import Literal

from rrla.conjecture.notation import HYPOTHESES, list_statements
from rrla.conjecture.prover.facts import get_basic_names
from rrla.conjecture.search.local_search import Coverage, get_most_common_reason
from rrla.conjecture.search.trial import Target, TrialResult
from rrla.conjecture.values import InstanceValues
from rrla.errors import OutOfReach, Undefined
from rrla.formula.arithmetic import Value, enclose_term
from rrla.formula.evaluation import Binding
from rrla.formula.printer import format_latex, format_text
from rrla.formula.scopes import VariableUse, describe_variables
from rrla.formula.syntax import (
    Formula,
    Name,
    Shifted,
    Term,
    find_free_variables,
    iter_names,
    iter_nodes,
)
from rrla.ledger.discovery import load_statements
from rrla.ledger.evidence import compute_size_ranges
from rrla.ledger.quantity import Named
from rrla.ledger.results import Typeset
from rrla.runtime.notebook_display import Displayed
from rrla.setting.problem import Problem

MAX_SUMMED_TERMS = 6


@dataclass(frozen=True)
class Sides:
    """One comparison on one instance: where it fails, or else where it comes closest to failing."""

    formula: str
    instance: str  # its description
    problem: Problem | None  # the instance, if it is one of the paper's setting
    at: Mapping[str, str]
    exact: Value | None  # the left side
    right: Value | None
    terms: Mapping[str, Value]  # the value of each name in the formula


@dataclass(frozen=True)
class DeclaredName:
    signature: str
    meaning: str  # prose, with LaTeX in $…$
    statement_id: str


@dataclass(frozen=True)
class Conjecture(Displayed):
    formula: Typeset  # the syntax tree
    verdict: Literal["proved", "not-refuted", "refuted"] = "not-refuted"
    variables: Mapping[str, VariableUse] = field(default_factory=dict)
    hypotheses: Sequence[str] | None = None  # None for the default ones
    meanings: Sequence[DeclaredName] = ()  # of the names that are not basic
    in_ledger: Sequence[str] = ()  # sentences on the statements that have the same formula
    comparison: Sides | None = None  # on the counterexample, or on the problem given
    seed: int | None = None  # None if a problem was given, and nothing was searched
    outside: Sequence[str] = ()  # how the problem given violates the hypotheses
    fixed: Mapping[str, int] = field(default_factory=dict)  # T or V, if the search fixed it
    # The number of distinct instances with each outcome, and the most common reason.
    held_on: int = 0
    unmet_on: int = 0
    undefined_on: int = 0
    why_undefined: str = ""
    unreached_on: int = 0
    why_unreached: str = ""
    # The minimum and the maximum over the instances on which it held.
    sizes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    scales: Mapping[str, tuple[Fraction, Fraction]] = field(default_factory=dict)
    cut_short: bool = False  # a timeout ended the search or the proof
    proof: Literal["ledger", "derived", "vacuous"] | None = None
    rests_on: Sequence[str] = ()  # the facts that the proof uses

    @property
    def may_be_vacuous(self) -> bool:
        """It is proved, but no instance that meets its conditions has confirmed it."""
        return self.verdict == "proved" and not self.held_on

    @property
    def problem(self) -> Problem | None:
        """The counterexample, if there is one and it is a problem."""
        return self.comparison.problem if self.comparison and self.verdict == "refuted" else None


def list_declared_names() -> list[DeclaredName]:
    """Return every name that a conjecture may use, under the first statement that declares it."""
    names: dict[Named, DeclaredName] = {}
    for statement in list_statements():
        for named in statement.names.values():
            names.setdefault(named, DeclaredName(named.signature, named.meaning, statement.id))
    return list(names.values())


def describe_target(target: Target) -> Conjecture:
    """Return a result that says how `target` was parsed, and has no evidence yet."""
    notation, tree = target.notation, target.tree
    assert tree is not None
    statements = notation.declaring_statements
    meanings = [
        DeclaredName(named.signature, named.meaning, statements[name].id)
        for name in dict.fromkeys(name.name for name in iter_names(tree))
        if name in statements and (named := notation.get_declaration(name)) not in get_basic_names()
    ]
    is_default = notation.hypotheses == HYPOTHESES
    return Conjecture(
        Typeset(format_text(tree), format_latex(tree, notation.vocabulary)),
        variables=describe_variables(tree, notation.vocabulary),
        hypotheses=None if is_default else [hypothesis.name for hypothesis in notation.hypotheses],
        meanings=meanings,
        in_ledger=list(dict.fromkeys(_iter_ledger_remarks(target))),
    )


def _iter_ledger_remarks(target: Target) -> Iterator[str]:
    formulas = {clause.formula for clause in target.clauses}
    for statement in (entry.statement for entry in load_statements().values()):
        for claim in statement.claims if statement.domain is target.notation.domain else ():
            required = (*statement.hypotheses, *claim.true_hypotheses)
            missing = [h.name for h in required if h not in target.notation.hypotheses]
            missing += filter(None, [claim.where])
            if statement.parse_formula(claim.true_formula) in formulas and missing:
                yield f"{statement.id} claims it given: {'; '.join(missing)}."
            elif claim.corrected and statement.parse_formula(claim.printed) in formulas:
                yield f"It is printed so, and corrected: rrla explain {statement.id}"


def add_coverage(result: Conjecture, target: Target, coverage: Coverage) -> Conjecture:
    """Return `result` with the counts and the ranges of the instances in `coverage`."""
    held, get_sizes = {case.instance for case in coverage.held}, target.notation.domain.sizes
    problems = [instance for instance in held if isinstance(instance, Problem)]
    sizes = [(size, getattr(problem, size)) for problem in problems for size in "IJkTV"]
    if get_sizes:
        sizes += [size for instance in held for size in get_sizes(instance).items()]
    sizes += [("n", n) for case in coverage.held if target.has_cycles for n in case.cycles]
    scales = {
        "pi": [probability for problem in problems for probability in problem.pi],
        "R_max": [problem.reward_bound for problem in problems],
    }
    return replace(
        result,
        held_on=len(held),
        unmet_on=len({case.instance for case in coverage.unmet} - held),
        undefined_on=len({case.instance for case in coverage.undefined}),
        why_undefined=get_most_common_reason(coverage.undefined),
        unreached_on=len({case.instance for case in coverage.unreached} - held),
        why_unreached=get_most_common_reason(coverage.unreached),
        sizes=compute_size_ranges(sizes),
        scales={name: (min(values), max(values)) for name, values in scales.items() if values},
        cut_short=coverage.cut_short,
    )


def compare_sides(trial: TrialResult, values: InstanceValues) -> Sides | None:
    """Evaluate both sides of the comparison that decided `trial`, and each name in it."""
    if (formula := trial.formula) is None:
        return None

    def evaluate_side(side: Term) -> Value | None:
        with suppress(OutOfReach):
            return enclose_term(side, values, trial.binding)
        return None

    return Sides(
        format_text(formula),
        str(values.instance),
        values.instance if isinstance(values.instance, Problem) else None,
        {variable: values.get_label(variable, value) for variable, value in trial.binding.items()},
        evaluate_side(formula.left),
        evaluate_side(formula.right),
        dict(_iter_term_values(formula, trial.binding, values)),
    )


def _iter_term_values(
    formula: Formula, binding: Binding, values: InstanceValues
) -> Iterator[tuple[str, Value]]:
    """Yield each name in `formula`, at the first MAX_SUMMED_TERMS values of its bound variables."""
    notation = values.notation
    for term in iter_nodes(formula):
        if not isinstance(term, Name | Shifted) or term.name not in notation.declaring_statements:
            continue
        variables = find_free_variables(term, notation.vocabulary)
        bound = [variable for variable in variables if variable not in binding]
        with suppress(OutOfReach, Undefined):
            for choice in islice(product(*map(values.get_range, bound)), MAX_SUMMED_TERMS):
                at = {**binding, **dict(zip(bound, choice, strict=True))}
                labels = {v: values.get_label(v, at[v]) for v in variables}
                yield format_text(_substitute_labels(term, labels)), enclose_term(term, values, at)


def _substitute_labels(term: Name | Shifted, labels: Mapping[str, str]) -> Name | Shifted:
    if isinstance(term, Name):
        return Name(term.name, tuple(labels[variable] for variable in term.indices))
    return replace(
        term, arguments=tuple(labels[a] if isinstance(a, str) else a for a in term.arguments)
    )
