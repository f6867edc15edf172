"""Views of the routes: values on instances, rejected formulas, and derivations."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence

from rrla.ledger.problems import PROBLEMS
from rrla.ledger.results import USER_PROBLEM_CASE, CheckedClaim, Comparison, Derivation, Tested
from rrla.render import messages
from rrla.render.document import (
    Block,
    Code,
    Display,
    Line,
    Math,
    Number,
    Paragraph,
    Section,
    Table,
    Verbatim,
)
from rrla.render.document.unicode_math import convert_to_unicode
from rrla.render.view import witness
from rrla.render.view.claims import NotationScope

SYMBOL_LEGEND = (
    r"Inputs $x$, labels $y$ and predictors $f$ are numbered from 1: $R_{x,u,y,h}$ is $h$'s reward "
    r"for answering $u$, $p_{y|x}$ a label's probability, and $q_f = \mathrm{P}(\hat{f} = f)$."
)


def build_formula_texts(claim: CheckedClaim) -> Iterator[Block]:
    """Yield the formulas of `claim` in the language of `rrla check`."""
    condition = f" where {claim.where.text}" if claim.where else ""
    for tested in filter(None, (claim.printed, claim.corrected)):
        yield Paragraph(t"{_label_formula(claim, tested)}: {Code(tested.formula.text + condition)}")
        if assumptions := NotationScope().format_assumptions(tested.assumptions):
            yield Paragraph(f"assuming {assumptions}", "aside")
    if claim.corrected or not claim.is_erratum:
        yield Paragraph(messages.describe_assurance(claim), "aside")


def build_value_table(claim: CheckedClaim, cases: Collection[str] | None = None) -> Iterator[Block]:
    """Yield each formula's value beside each route's, on `cases` or else on all instances."""
    formulas = [tested for tested in (claim.printed, claim.corrected) if tested]
    rows: dict[Hashable, tuple[Comparison, dict[str, Line]]] = {}
    for tested in formulas:
        for comparison in (c for c in tested.comparisons if cases is None or c.case in cases):
            if comparison.by_kernel:
                case = Verbatim(comparison.case)
                yield Paragraph(t"✗ Coq refutes the formula on {case}.", "aside")
                continue
            key = comparison.case, tuple(comparison.at.items()), tuple(comparison.left.items())
            rows.setdefault(key, (comparison, {}))[1][tested.label] = _mark_value(
                tested, comparison
            )
    ordered = sorted(rows.values(), key=lambda row: row[0].case != USER_PROBLEM_CASE)
    routes = _select_routes([comparison for comparison, _ in ordered])
    labels = [_label_formula(claim, tested) for tested in formulas]
    if ordered:
        yield Table(
            ["instance", *labels, *(messages.ROUTE_TITLES[route] for route in routes)],
            [
                [
                    Verbatim(_label_instance(comparison)),
                    *(claimed_values.get(tested.label, "") for tested in formulas),
                    *(Number(messages.format_route_value(comparison, route)) for route in routes),
                ]
                for comparison, claimed_values in ordered
            ],
        )


def build_witness_table(claim: CheckedClaim) -> Iterator[Block]:
    return build_value_table(claim, (claim.printed.witness.case, USER_PROBLEM_CASE))


def build_rejections(claim: CheckedClaim, with_witnesses: bool) -> Iterator[Block]:
    """Yield the deliberately wrong formulas of `claim`, which show that the check can fail."""
    for rival in claim.rivals:
        for comparison in rival.comparisons:
            claimed = messages.format_claimed_value(comparison, rival.relation)
            number, case = Number(claimed, comparison.holds is False), Verbatim(comparison.case)
            opening = t"“{rival.label}” says {number} on {case}"
            if not (routes := comparison.rejected_by):
                yield Paragraph(t"{opening}, which does not refute it.", "aside")
                continue
            names = ", ".join(messages.ROUTE_TITLES[route] for route in routes)
            names = "every route" if len(routes) == len(comparison.left) > 2 else names
            value = Number(messages.format_value(comparison.exact))
            outcome = t"where the value is {value} (rejected by {names})"
            yield Paragraph(t"✗ {opening}, {outcome}.", "aside")
        if with_witnesses and rival.witnesses:
            instance = witness.describe_instance(rival.witness)
            indices = witness.format_indices(rival.witness)
            contradiction = witness.describe_contradiction(rival, rival.witness)
            text = t"Take {instance}{t'; {indices}' if indices else ''}. {contradiction}"
            blocks: list[Block] = [Display(rival.formula.latex), Paragraph(text)]
            yield Section(f"The wrong formula: {rival.label}", blocks, folded=True)


def build_derivations(
    derivations: Sequence[Derivation], with_symbols: bool = False
) -> Iterator[Block]:
    """Yield each derivation and its value. `with_symbols` adds the value of each of its symbols."""
    expressions = [expression.text for item in derivations for _, expression in item.steps]
    expressions += [symbol for item in derivations if with_symbols for symbol in item.symbols]
    if any(re.search(r"R\[\d", text) for text in expressions):
        yield Paragraph(SYMBOL_LEGEND)
    for derivation in derivations:
        blocks: list[Block] = []
        for text, expression in derivation.steps:
            blocks += [Paragraph(f"{text}:"), Display(expression.latex)]
        indices = Verbatim(f", for {_format_indices(derivation.at)}" if derivation.at else "")
        symbols = Code(messages.format_equations(derivation.symbols))
        values = t", with {symbols}" if with_symbols and derivation.symbols else ""
        value = Number(messages.format_value(derivation.value))
        instance = t"On an instance with {derivation.instance}{indices}{values}"
        blocks.append(Paragraph(t"{instance}, this is {value}.", "aside"))
        yield Section(t"Deriving {Math(derivation.quantity.latex)}", blocks, folded=True)


def _mark_value(tested: Tested, comparison: Comparison) -> Number:
    is_wrong = comparison.holds is False or bool(comparison.rejected_by)
    mark = " ✗" if is_wrong else " ✓" if comparison.holds else ""
    return Number(messages.format_claimed_value(comparison, tested.relation) + mark, is_wrong)


def _select_routes(comparisons: Sequence[Comparison]) -> list[str]:
    """The engine gets a column only if it has a value where enumeration has none."""
    routes = {route for c in comparisons for route in (*c.left, *c.unreached, *c.lacking)}
    if all("enumerated" in c.left for c in comparisons if "engine" in c.left):
        routes.discard("engine")
    return [route for route in messages.ROUTE_TITLES if route in routes]


def _label_formula(claim: CheckedClaim, tested: Tested) -> str:
    if tested is not claim.printed:
        return tested.label
    return "ours" if claim.ours else "as read" if claim.reading_of else tested.label


def _label_instance(comparison: Comparison) -> str:
    p = comparison.problem
    sole_input = p.inputs if p and p.I == 1 else ()
    indices = {index: label for index, label in comparison.at.items() if label not in sole_input}
    return f"{comparison.case} ({_format_indices(indices)})" if indices else comparison.case


def _format_indices(labels: Mapping[str, str]) -> str:
    """Return a name after its kind, as in "input idle", and a number as an equation."""

    def format_index(index: str, label: str) -> str:
        if index in PROBLEMS.indices and not label.lstrip("-").replace("/", "").isdigit():
            return f"{PROBLEMS.indices[index].kind} {label}"
        return f"{convert_to_unicode(witness.INDEX_LATEX.get(index, index))} = {label}"

    return ", ".join(dict.fromkeys(format_index(*item) for item in labels.items()))
