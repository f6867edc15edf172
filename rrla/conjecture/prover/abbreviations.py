"""Rewriting of expectations over random outcomes into the names that the facts use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rrla.conjecture.name_resolution import parse_conjecture
from rrla.conjecture.notation import Notation
from rrla.conjecture.search.trial import Target
from rrla.formula.syntax import (
    OUTCOME,
    Apply,
    Clause,
    Name,
    Reduce,
    Shifted,
    Term,
    build_name,
    find_free_variables,
    iter_names,
    map_children,
)
from rrla.ledger.problems import PROBLEMS

type Pattern = Term | str  # a string is a variable
type Substitution = dict[str, Pattern]


def apply_abbreviations(clause: Clause, notation: Notation) -> Clause:
    """Replace the left side of each of `notation`'s abbreviations by its right side."""
    has_outcomes = any(_is_random(name, notation) for name in iter_names(clause))
    if notation.domain is PROBLEMS and not has_outcomes:
        return clause
    rewriter = _Rewriter(notation, list(_iter_rules(notation)))
    return map_children(clause, lambda formula: map_children(formula, rewriter.rewrite_term))


def _iter_rules(notation: Notation) -> Iterator[Target]:
    """Yield the abbreviations whose names have the same declarations in `notation`."""
    for rule in map(parse_conjecture, notation.declarations.abbreviations):
        names = {name.name for name in iter_names(rule.clauses[0])} - {*rule.notation.indices}
        if names <= {*notation.declaring_statements} and all(
            notation.get_declaration(name) is rule.notation.get_declaration(name) for name in names
        ):
            yield rule


@dataclass(frozen=True)
class _Rewriter:
    notation: Notation
    rules: Sequence[Target]

    def rewrite_term(self, term: Term) -> Term:
        for rule in self.rules:
            equation, substitution = rule.clauses[0].formula, dict[str, Pattern]()
            if self._match_pattern(equation.left, term, rule.free_variables[0], substitution):
                return _apply_substitution(equation.right, substitution)
        match term:
            case Reduce("sum", i, Apply("*", (weight, body)), ()) if weight == _build_weight(i):
                return self._apply_linearity(i, body) or term
            case Reduce():
                return replace(term, body=self.rewrite_term(term.body))
            case Apply():
                return map_children(term, self.rewrite_term)
        return term

    def _apply_linearity(self, outcome: str, body: Term) -> Term | None:
        """Return the expectation of `body` in terms of those of its operands, if it is linear."""

        def build_expectation(term: Term) -> Term:
            summand = Apply("*", (_build_weight(outcome), term))
            return self.rewrite_term(Reduce("sum", outcome, summand))

        def is_constant(term: Term) -> bool:
            return not _is_random(self.rewrite_term(term), self.notation)

        match body:
            case _ if is_constant(body):
                return self.rewrite_term(body)
            case Apply("+" | "-" | "neg"):
                return map_children(body, build_expectation)
            case Apply("*" | "/", (a, b)) if is_constant(b):
                return replace(body, operands=(build_expectation(a), self.rewrite_term(b)))
            case Apply("*", (a, b)) if is_constant(a):
                return replace(body, operands=(self.rewrite_term(a), build_expectation(b)))
        return None

    def _match_pattern(
        self, pattern: Pattern, term: Pattern, variables: Sequence[str], substitution: Substitution
    ) -> bool:
        """Each of `variables` matches any variable, and any term that is not random."""
        if isinstance(pattern, Name) and str(pattern) in variables:
            pattern = pattern.name
        if isinstance(term, Name) and str(term) in self.notation.indices:
            term = term.name
        if isinstance(pattern, str) and pattern in variables:
            is_constant = isinstance(term, str) or not _is_random(term, self.notation)
            return is_constant and substitution.setdefault(pattern, term) == term
        (pattern_head, patterns), (head, terms) = _split_term(pattern), _split_term(term)
        return (pattern_head, len(patterns)) == (head, len(terms)) and all(
            self._match_pattern(a, b, variables, substitution)
            for a, b in zip(patterns, terms, strict=True)
        )


def _is_random(term: Term, notation: Notation) -> bool:
    variables = find_free_variables(term, notation.vocabulary)
    return any(notation.indices[variable].kind == OUTCOME for variable in variables)


def _build_weight(outcome: str) -> Name:
    return Name(f"{outcome}_chance", (outcome,))


def _split_term(term: Pattern) -> tuple[object, tuple[Pattern, ...]]:
    """Return a head that must be equal in a match, and the arguments."""
    match term:
        case Name(name, arguments) | Shifted(name, arguments, ()):
            return ("name", name), arguments
        case Apply(operation, operands):
            return ("operation", operation), operands
        case Reduce(reducer, index, body, ()):
            return (reducer, index), (body,)
    return term, ()


def _apply_substitution(term: Term, substitution: Substitution) -> Term:
    if isinstance(term, Name | Shifted):
        arguments = term.indices if isinstance(term, Name) else term.arguments
        replaced = (substitution[a] if isinstance(a, str) else a for a in arguments)
        return build_name(term.name, tuple(replaced))
    return map_children(term, lambda child: _apply_substitution(child, substitution))
