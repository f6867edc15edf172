"""A statement's notation, derivations and witnesses, kept so that a reader can follow them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

import sympy as sp

from rrla import exact
from rrla.errors import OutOfReach, Undefined
from rrla.formula.arithmetic import Value
from rrla.formula.syntax import Name, iter_names
from rrla.ledger.evidence import Case, typeset_term
from rrla.ledger.problems import PAST_T0, PAST_T0_PROOF, PROBLEMS
from rrla.ledger.quantity import Quantity
from rrla.ledger.results import (
    CheckedClaim,
    Crossing,
    Derivation,
    Notation,
    Typeset,
    WitnessDetails,
)
from rrla.ledger.statement import Statement
from rrla.ledger.valuation import Valuation
from rrla.routes.enumeration import fitted_law
from rrla.routes.symbolic.general_formula import GeneralFormula
from rrla.setting.hypotheses import H1
from rrla.setting.problem import Problem

MAX_EXPRESSION_LENGTH = 700  # characters of an expression
MAX_LISTED_VALUES = 9  # predictors, or values of a summed index, that a reader could go through
FIRST_NUMBER = {"input": 1, "label": 1, "advisor": 0}  # as the paper counts them


def list_notation(statement: Statement) -> list[Notation]:
    """Each name that the claims use, in the order of first use."""
    texts = [text for c in statement.claims for text in (c.printed, c.corrected, c.where) if text]
    used = {
        n.name: n
        for text in texts
        for n in statement.iter_declarations(statement.parse_formula(text))
    }
    return [
        Notation(
            typeset_term(statement, Name(name, named.indices)),
            named.meaning,
            typeset_term(statement, statement.definitions[name])
            if name in statement.definitions
            else None,
            {str(k): why for k, why in named.lacks.items()} if isinstance(named, Quantity) else {},
        )
        for name, named in used.items()
    ]


def collect_derivations(valuations: Sequence[Valuation]) -> list[Derivation]:
    """For each quantity, the first time that the symbolic route derived it."""
    found: dict[str, Derivation] = {}
    for valuation in valuations:
        for (name, at), steps in valuation.steps.items():
            if name not in found and (result := valuation.get_expression(name, at)) is not None:
                head = Name(name, valuation.statement.names[name].indices)
                last: Any = steps[-1][1] if steps else None
                is_general = isinstance(last, GeneralFormula) and last.result == result
                lines = steps if is_general or last == result else [*steps, ("Result", result)]
                labels = map(valuation.get_label, head.indices, at, strict=False)
                found[name] = Derivation(
                    typeset_term(valuation.statement, head),
                    str(valuation.instance),
                    dict(zip(head.indices, labels, strict=True)),
                    [(text, _typeset_expression(expression)) for text, expression in lines],
                    _format_term_values(valuation, result, last.terms if is_general else {}),
                    valuation.get_value("symbolic", name, at),
                )
    return list(found.values())


def _format_term_values(
    valuation: Valuation, result: sp.Expr, terms: Mapping[sp.Expr, sp.Expr]
) -> dict[str, str]:
    """The values of a general formula's `terms` if it has several, else of `result`'s symbols."""
    if len(terms) < 2:
        terms = {symbol: symbol for symbol in sp.S(result).free_symbols}
    return {
        _format_expression(term): str(valuation.symbols.evaluate_expression(terms[term]))
        for term in sorted(terms, key=str)
    }


def _format_expression(expression: Any) -> str:
    """R_1,2,1,0 is written R[1,2,1,0], so that its commas do not run into the formula."""
    text = sp.sstr(expression, order="lex").replace("**", "^")
    return re.sub(r"_(-?\d+(?:[,|]-?\d+)*)", r"[\1]", text)


def _typeset_expression(expression: Any) -> Typeset:
    text = _format_expression(expression)
    if len(text) > MAX_EXPRESSION_LENGTH:
        words = f"an expression of {len(text)} characters"
        return Typeset(f"({words})", rf"\text{{({words})}}")
    return Typeset(text, sp.latex(expression, order="lex"))


def add_witness_details(
    statement: Statement, claim: CheckedClaim, cases: Sequence[Case]
) -> CheckedClaim:
    if not claim.is_erratum:
        return claim
    witness = claim.printed.witness
    valuation = next((case.valuation for case in cases if case.name == witness.case), None)
    terms = dict(_iter_witness_terms(valuation, claim)) if valuation else {}
    working = WitnessDetails(list(terms.items()))
    assumed, p = {item.name for item in claim.printed.assumptions}, witness.problem
    if p and H1.name in assumed and max(p.class_size, p.I, p.k) <= MAX_LISTED_VALUES:
        with suppress(OutOfReach, Undefined):
            working = _add_problem_details(working, p, assumed)
    return replace(claim, working=working)


def _iter_witness_terms(
    valuation: Valuation, claim: CheckedClaim
) -> Iterator[tuple[Typeset, Value]]:
    """Each name in the printed formula and its repair, at the witness's indices."""
    statement, at = valuation.statement, claim.printed.witness.at

    def list_choices(index: str) -> list[tuple[str, Any]]:
        """Numbered where the paper numbers them; any other index keeps its letter."""
        values = valuation.get_range(index)
        first = FIRST_NUMBER.get(statement.all_indices[index].kind)
        if first is None or statement.domain is not PROBLEMS:
            return [(index, values[at[index]])] if at.get(index) in values else []
        chosen = [values[at[index]]] if index in at else list(values.values())[:MAX_LISTED_VALUES]
        return [(str(value + first), value) for value in chosen]

    formulas = (statement.parse_formula(t.formula.text) for t in (claim.printed, claim.true_form))
    for name in (
        n for formula in formulas for n in iter_names(formula) if statement.has_plain_arguments(n)
    ):
        with suppress(OutOfReach, Undefined):
            for chosen in product(*map(list_choices, name.indices)):
                value = valuation.get_value("exact", name.name, tuple(v for _, v in chosen))
                yield typeset_term(statement, Name(name.name, tuple(n for n, _ in chosen))), value


def _add_problem_details(working: WitnessDetails, p: Problem, assumed: set[str]) -> WitnessDetails:
    threshold = min(abs(p.r(0, x)) for x in range(p.I)) ** 2 * min(p.pi)
    choices = [
        ("the least $a(T)$", "tight", exact.a_tight),
        ("the $a(T)$ of Lemma 3.1's proof", "proof", exact.a_proof),
    ]
    return replace(
        working,
        best=p.best_predictor,
        means=[[p.r(h, x) for h in range(p.k + 1)] for x in range(p.I)],
        right=[p.h(x) for x in range(p.I)],
        fitted=[(f, chance) for f, chance in fitted_law(p).items() if chance],
        gamma=exact.gamma(p),
        crossings=[
            Crossing(choice, T0 := exact.find_first_crossing(p, kind), a(p.resized(T0)), threshold)
            for choice, kind, a in choices
            if assumed & {PAST_T0.name, PAST_T0_PROOF.name}
            and exact.is_past_first_crossing(p, kind)
        ],
    )
