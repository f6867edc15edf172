"""A conjecture's text as a Target: its domain, its names, and the range of each variable.

The domain is that of the paper's problems, unless a name belongs to another. A variable never
selects the domain or the hypotheses.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from rrla.conjecture.name_resolution.algorithm import apply_algorithm, check_algorithm
from rrla.conjecture.name_resolution.hints import add_hint
from rrla.conjecture.name_resolution.variables import (
    add_variants,
    iter_typings,
    resolve_ranges,
)
from rrla.conjecture.notation import HYPOTHESES, Notation, get_shared_notation, list_statements
from rrla.conjecture.search.trial import Target
from rrla.formula.lexer import Token
from rrla.formula.lowering import lower_to_clauses
from rrla.formula.parser import (
    ParseError,
    UnknownNameError,
    parse_conditions,
    parse_proposition,
    tokenize_formula,
)
from rrla.formula.scopes import check_scopes
from rrla.formula.syntax import (
    NUMERIC,
    OUTCOME,
    Clause,
    Proposition,
    find_free_variables,
    iter_names,
)
from rrla.formula.vocabulary import Alias
from rrla.ledger import Construction, Statement
from rrla.ledger.problems import PROBLEMS
from rrla.setting.problem import Problem


@lru_cache(maxsize=64)
def parse_conjecture(text: str) -> Target:
    """Parse `text` on the first domain that declares its names. Raise InputError if none does."""
    tokens, is_about_nrla = apply_algorithm(tokenize_formula(text))
    first_statements = {id(s.domain): s for s in reversed(list_statements())}
    errors: list[ParseError] = []
    for first in sorted(first_statements.values(), key=list_statements().index):
        for position, notation in enumerate(iter_typings(get_shared_notation(first), tokens)):
            try:
                tree = _parse_in_notation(notation, text, tokens)
            except ParseError as error:
                errors += [error] * (not position and _has_evidence(notation, tokens))
                continue
            if target := _resolve_target(notation, tree, text, tokens):
                if is_about_nrla:
                    check_algorithm(tree, notation)
                return target
    if not isinstance(errors[0], UnknownNameError):
        raise add_hint(errors[0], tokens)
    furthest = max(errors, key=lambda e: (e.position, not isinstance(e, UnknownNameError)))
    raise add_hint(furthest, tokens)


def _has_evidence(notation: Notation, tokens: Sequence[Token]) -> bool:
    """Return whether an error in `notation` is worth reporting: some name of it may be meant."""
    stems = {name.partition("_")[0] for name in notation.declaring_statements} - {"c", "m"}
    return notation.domain is PROBLEMS or any(token.text in stems for token in tokens)


def _parse_in_notation(notation: Notation, text: str, tokens: list[Token]) -> Proposition:
    """Parse with each name also accepted as its own LaTeX."""
    vocabulary = notation.vocabulary
    own_aliases = (
        alias
        for name, statement in notation.declaring_statements.items()
        for alias in _build_latex_aliases(statement, name)
    )
    conventions = vocabulary.conventions
    conventions = replace(conventions, aliases=(*conventions.aliases, *own_aliases))
    return parse_proposition(text, replace(vocabulary, conventions=conventions), list(tokens))


@cache
def _build_latex_aliases(statement: Statement, name: str) -> tuple[Alias, ...]:
    latex, types = statement.names[name].latex, statement.vocabulary.names[name]
    aliases = [Alias(name.replace("_", ""), name, priority=0)] * ("_" in name and len(name) > 3)
    slots = {f"#{n + 1}": slot_type for n, slot_type in enumerate(types) if slot_type != OUTCOME}
    if "#" not in latex and not re.fullmatch("[A-Za-z]", latex):  # many names share a letter
        aliases.append(Alias(latex, name, priority=0))
    elif slots and all(slot in latex for slot in slots):
        aliases.append(Alias(latex, f"{name}({', '.join(slots)})", tuple(slots.items()), 0))
    return tuple(aliases)


def _resolve_target(
    notation: Notation, tree: Proposition, text: str, tokens: list[Token]
) -> Target | None:
    """Return the target for `tree`, or None if only single letters suggest this `notation`."""
    clauses = lower_to_clauses(tree, notation.vocabulary)
    for statement in _iter_stating_statements(clauses):
        stated = add_variants(get_shared_notation(statement), tokens)
        if _is_outside_hypotheses(statement):
            stated = replace(stated, hypotheses=tuple(statement.hypotheses))
        try:
            return _build_target(stated, _parse_in_notation(stated, text, tokens), statement)
        except ParseError:
            continue
    names = {name.name for name in iter_names(tree)} & notation.declaring_statements.keys()
    if notation.domain is not PROBLEMS and all(len(name) == 1 for name in names):
        return None
    if (indices := resolve_ranges(tree, notation)) is None:
        return None
    statements = [
        statement for statement in list_statements() if statement.domain is notation.domain
    ]
    first = min(statements, key=lambda s: (-len(names & s.names.keys()), len(s.hypotheses)))
    hypotheses = get_shared_notation(first).hypotheses
    notation = replace(notation, indices={**notation.indices, **indices}, hypotheses=hypotheses)
    tree = _parse_in_notation(
        notation, text, tokens
    )  # the bounds of a sum depend on its variable's range
    check_scopes(tree, notation.vocabulary)
    return _build_target(notation, tree, first)


def _build_target(notation: Notation, tree: Proposition, first: Statement) -> Target:
    clauses = lower_to_clauses(tree, notation.vocabulary)
    if notation.hypotheses == HYPOTHESES:
        return Target(notation, clauses, tree=tree)
    others = [s for s in list_statements() if s.domain is first.domain and s.domain is not PROBLEMS]
    instances = (i for s in (first, *others) for i in (*s.examples.values(), *s.get_sweep()))
    fixed = dict.fromkeys(i for i in instances if not isinstance(i, Construction))
    return Target(notation, clauses, list(fixed), tree)


def _iter_stating_statements(clauses: Sequence[Clause]) -> Iterator[Statement]:
    """Yield the statements that claim exactly `clauses`, whose ranges and hypotheses then apply."""
    for statement in list_statements() if len(clauses) == 1 else ():
        for claim in statement.claims:
            formulas = map(statement.parse_formula, (claim.printed, claim.true_formula))
            if clauses[0].formula in formulas:
                where = parse_conditions(claim.where, statement.vocabulary) if claim.where else ()
                extra = (c for c in clauses[0].conditions if c not in where)
                variables = (v for c in extra for v in find_free_variables(c, statement.vocabulary))
                # A further condition on a number may ask for values outside the statement's range.
                is_in_range = all(statement.all_indices[v].kind != NUMERIC for v in variables)
                if is_in_range and {*where} <= {*clauses[0].conditions}:
                    yield statement


def _is_outside_hypotheses(statement: Statement) -> bool:
    """Return whether `statement` is about problems that break the usual hypotheses."""
    problems = [example for example in statement.examples.values() if isinstance(example, Problem)]
    is_usual = (not any(h.find_violation(problem) for h in HYPOTHESES) for problem in problems)
    return bool(problems and {*statement.hypotheses} - {*HYPOTHESES}) and not any(is_usual)
