"""The type and the range of each variable of a conjecture."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from rrla.conjecture.notation import (
    CYCLE,
    SAMPLE_REALS,
    Notation,
    get_integer_minimum,
    list_statements,
)
from rrla.errors import InputError
from rrla.formula.lexer import Token
from rrla.formula.syntax import (
    NUMERIC,
    Apply,
    Connective,
    Formula,
    Name,
    Number,
    Proposition,
    Quantified,
    Shifted,
    Term,
    collect_free_symbols,
    get_bound_variables,
    iter_nodes,
)
from rrla.ledger import Every, Index
from rrla.ledger.problems import PROBLEMS

MAX_TYPINGS = 16
_INFINITESIMAL = Fraction(1, 10**30)
_SWAPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def add_variants(notation: Notation, tokens: Sequence[Token]) -> Notation:
    """Declare x' like x, for any variable; and likewise x* and x₁, for an input."""
    indices, words = dict(notation.indices), [token.text for token in tokens]
    subscripted = (a + c for a, b, c in zip(words, words[1:], words[2:], strict=False) if b == "_")
    for word in (*words, *subscripted):
        match = re.fullmatch(r"(\w)(?:'+|(\*|\d))", word)
        index = indices.get(match[1]) if match else None
        is_variant = (
            match and index and (not match[2] or (index.kind == "input" and word.islower()))
        )
        if index and is_variant and word not in notation.declaring_statements:
            indices.setdefault(word, index)
    return replace(notation, indices=indices)


def iter_typings(notation: Notation, tokens: Sequence[Token]) -> Iterator[Notation]:
    """Yield `notation`, then each variant in which some letters of `tokens` have another type."""
    options: dict[str, list[Index | None]] = {}
    fixed = notation.domain.indices.keys() | notation.declarations.variables.keys()
    for word in dict.fromkeys(token.text for token in tokens):
        declared = (s.indices.get(word) for s in list_statements() if s.domain is notation.domain)
        others = [index for index in declared if index and word not in fixed]
        others += [PROBLEMS.indices["x"]] * (word in notation.declarations.input_letters)
        by_type = {index.kind: index for index in others}
        by_type.pop(notation.vocabulary.indices.get(word, ""), None)
        if by_type:
            options[word] = [None, *by_type.values()]
    for choice in islice(product(*options.values()), MAX_TYPINGS):
        retyped = {word: index for word, index in zip(options, choice, strict=True) if index}
        names = {n: s for n, s in notation.declaring_statements.items() if n not in retyped}
        indices = {**notation.indices, **retyped}
        yield add_variants(replace(notation, declaring_statements=names, indices=indices), tokens)


def _list_variables(tree: Proposition, notation: Notation) -> list[str]:
    """Return the variables of `tree`, free or bound."""
    bound = (variable for node in iter_nodes(tree) for variable in get_bound_variables(node))
    used = collect_free_symbols(tree).union(bound)
    return [variable for variable in notation.indices if variable in used]


def resolve_ranges(tree: Proposition, notation: Notation) -> dict[str, Index] | None:
    """Return the range of each variable, or None if a letter was given another type needlessly.

    A variable has its fixed range, or that of the parameter that it is passed for, or its default
    one, or else the reals that a condition admits. Raise InputError if it has none of these.
    """
    declarations, ranges = notation.declarations, {}
    fixed = {**notation.domain.indices, **declarations.variables}
    conditions = list(_iter_conditions(tree))
    for variable in _list_variables(tree, notation):
        current, stem = notation.indices[variable], re.sub(r"(?<=^\w)('+|[*\d])$", "", variable)
        stem = declarations.conventions.random_variables.get(stem, stem)
        parameter = next(_iter_parameters(tree, variable, notation), None)
        if stem in declarations.input_letters and current.kind == "input" and not parameter:
            return None
        index = fixed[stem] if stem in fixed and fixed[stem].kind == current.kind else parameter
        index = index or declarations.default_variables.get(stem)
        if index and notation.domain is PROBLEMS and get_integer_minimum(index) is not None:
            index = CYCLE
        bounds = list(_iter_bounds(conditions, variable))
        is_conditioned = any(variable in collect_free_symbols(c) for c in conditions)
        if not index and not (is_conditioned and current.kind == NUMERIC):
            raise InputError(
                f"{variable} has no range here. Give it one, as in 'for {variable} > 0', or pass "
                "it to a name that takes it."
            )
        ranges[variable] = _fit_range(variable, index or current, bounds, is_declared=bool(index))
    return ranges


def _fit_range(
    variable: str, index: Index, bounds: Sequence[tuple[str, Fraction]], is_declared: bool
) -> Index:
    """Return `index` if its range holds all that `bounds` ask for, or else the reals."""
    if index.kind != NUMERIC or (is_declared and index.bounds is None):
        return index
    if declared := index.bounds:
        step = 1 if declared.type == "integer" else _INFINITESIMAL
        ends = [value + {">": step, "<": -step}.get(relation, 0) for relation, value in bounds]
        directions = {relation[0] for relation, _ in bounds}
        needed = {">"} | ({"<"} if declared.high is not None else set())
        is_covered = is_declared or (declared.type == "real" and needed <= directions)
        if is_covered and all(end in declared for end in ends):
            return index
        if is_declared and declared.type == "integer":
            raise InputError(
                f"{variable} ranges over the {declared}, and the condition on it goes outside "
                f"them. For the cycle before, write {variable} - 1."
            )
    near = (
        value + offset
        for _, value in bounds
        for offset in (-1, Fraction(-1, 8), 0, Fraction(1, 8), 1)
    )
    values = sorted({*SAMPLE_REALS, *near})
    return Index(lambda _: values, coq=Every("R"))


def _iter_parameters(tree: Proposition, variable: str, notation: Notation) -> Iterator[Index]:
    """Yield the declared range of each parameter for which `variable` itself is passed."""
    for node in iter_nodes(tree):
        if isinstance(node, Name | Shifted) and node.name in notation.declaring_statements:
            arguments = node.indices if isinstance(node, Name) else node.arguments
            parameters = notation.get_parameter_indices(node.name)
            yield from (p for p, a in zip(parameters, arguments, strict=True) if a == variable)


def _iter_conditions(tree: Proposition) -> Iterator[Formula]:
    """Yield the comparisons that are assumed, by a quantifier's range or by an implication."""
    for node in iter_nodes(tree):
        match node:
            case Quantified(conditions=conditions) | Connective("implies", (*conditions, _)):
                parts = (part for condition in conditions for part in iter_nodes(condition))
                yield from (part for part in parts if isinstance(part, Formula))


def _iter_bounds(conditions: Sequence[Formula], variable: str) -> Iterator[tuple[str, Fraction]]:
    """Yield (relation, constant) for each of `conditions` that compares `variable` with one."""
    for c in conditions:
        for left, relation, right in (
            (c.left, c.relation, c.right),
            (c.right, _SWAPPED[c.relation], c.left),
        ):
            value = _get_constant(right)
            if left == Name(variable) and relation != "!=" and value is not None:
                yield relation, value


def _get_constant(term: Term) -> Fraction | None:
    match term:
        case Number(value):
            return value
        case Apply("neg", (Number(value),)):
            return -value
        case Apply("/", (Number(numerator), Number(denominator))) if denominator:
            return numerator / denominator
    return None
