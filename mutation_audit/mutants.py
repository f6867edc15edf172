"""Mutants of a formula: each has one small, plausible error."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rrla.formula.syntax import Apply, Formula, Name, Number, Reduce, Term, Vocabulary

REVERSED_INEQUALITIES = {"<=": ">=", "<": ">", ">=": "<=", ">": "<"}
SIMILAR_NAMES = {
    "gamma": "r0",
    "r0": "gamma",
    "lam": "r",
    "r": "lam",
    "lam_h": "r_h",
    "r_h": "lam_h",
}
ZERO, ONE = Number(Fraction(0)), Number(Fraction(1))


def generate_mutants(formula: Formula, vocabulary: Vocabulary) -> dict[Formula, str]:
    """Return each formula that one mutation makes of `formula`, with the name of the mutation."""
    mutants: dict[Formula, str] = {}
    if formula.relation in REVERSED_INEQUALITIES:
        mutants[replace(formula, relation=REVERSED_INEQUALITIES[formula.relation])] = (
            "flipped inequality"
        )
    if formula.right != ZERO:
        mutants[replace(formula, right=Apply("neg", (formula.right,)))] = "sign"
    for mutation, left in _mutate_subterms(formula.left, vocabulary):
        mutants.setdefault(replace(formula, left=left), mutation)
    for mutation, right in _mutate_subterms(formula.right, vocabulary):
        mutants.setdefault(replace(formula, right=right), mutation)
    return mutants


def _mutate_subterms(term: Term, vocabulary: Vocabulary) -> Iterator[tuple[str, Term]]:
    yield from _mutate_root(term, vocabulary)
    if isinstance(term, Reduce):
        for mutation, body in _mutate_subterms(term.body, vocabulary):
            yield mutation, replace(term, body=body)
    elif isinstance(term, Apply):
        for n, operand in enumerate(term.operands):
            before, after = term.operands[:n], term.operands[n + 1 :]
            for mutation, mutated in _mutate_subterms(operand, vocabulary):
                yield mutation, replace(term, operands=(*before, mutated, *after))


def _mutate_root(term: Term, vocabulary: Vocabulary) -> Iterator[tuple[str, Term]]:
    match term:
        case Apply("neg", (operand,)):
            yield "sign", operand
        case Apply("+" | "-" as sign, (a, b)):
            yield "sign", Apply("-" if sign == "+" else "+", (a, b))
            yield "V for V − 1" if (a, b) == (Name("V"), ONE) else "dropped term", a
            yield "dropped term", b if sign == "+" else Apply("neg", (b,))
        case Apply("*", (a, b)):
            yield from (("dropped factor", a), ("dropped factor", b))
        case Apply("/", (a, b)):
            yield "dropped factor", a
            if a != ONE:
                yield "dropped factor", Apply("/", (ONE, b))
        case Name("V", ()):
            yield "V for V − 1", Apply("-", (term, ONE))
        case Name(name, indices) if name in SIMILAR_NAMES:
            if vocabulary.names.get(SIMILAR_NAMES[name]) == vocabulary.names.get(name):
                yield "γ for r₀", Name(SIMILAR_NAMES[name], indices)
