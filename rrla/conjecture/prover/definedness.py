"""The proof obligations for a formula to be defined."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rrla.conjecture.notation import Notation, get_local_notation
from rrla.conjecture.prover.facts import Fact, select_facts
from rrla.conjecture.prover.normal_form import (
    NONEMPTY_RANGES,
    UnsupportedTermError,
    get_canonical_range,
)
from rrla.formula.syntax import (
    RELATIONS,
    Apply,
    Clause,
    Formula,
    Name,
    Number,
    Reduce,
    Shifted,
    Term,
    find_free_variables,
    get_children,
)
from rrla.ledger import Defined

TOTAL_OPERATIONS = ("+", "-", "*", "neg", "abs", "min", "max", "exp", *RELATIONS)
# By partial operation: the position of an operand, and its relation to 0 that suffices.
SUFFICIENT_CONDITIONS = {"/": (1, "!="), "sqrt": (0, ">="), "log": (0, ">"), "**": (0, ">")}


def iter_definedness_goals(
    term: Term | Formula, notation: Notation, conditions: tuple[Formula, ...]
) -> Iterator[tuple[Notation, Clause]]:
    """Yield clauses that together make `term` defined wherever `conditions` hold.

    Raises UnsupportedTermError if no such clauses are known.
    """
    if isinstance(term, Reduce):
        may_be_empty = term.conditions or notation.indices[term.index] not in NONEMPTY_RANGES
        if term.reducer in ("min", "max") and may_be_empty:
            raise UnsupportedTermError
        vocabulary = notation.vocabulary
        conditions = tuple(
            c for c in conditions if term.index not in find_free_variables(c, vocabulary)
        )
    for child in get_children(term):
        yield from iter_definedness_goals(child, notation, conditions)
        if isinstance(term, Reduce) and isinstance(child, Formula):
            conditions += (child,)  # a filter, which holds wherever the rest is evaluated
    match term:
        case Name(name) if statement := notation.declaring_statements.get(name):
            if isinstance(statement.names[name], Defined):
                inner = replace(get_local_notation(statement), hypotheses=notation.hypotheses)
                yield from iter_definedness_goals(statement.definitions[name], inner, ())
            elif not any(_shows_defined(fact, term, notation) for fact in select_facts(notation)):
                raise UnsupportedTermError
        case Apply("**", (_, Number(exponent))) if exponent.denominator == 1 and exponent >= 0:
            pass
        case Apply(operation, operands) if operation in SUFFICIENT_CONDITIONS:
            position, relation = SUFFICIENT_CONDITIONS[operation]
            formula = Formula(operands[position], relation, Number(Fraction(0)))
            yield notation, Clause(conditions, formula)
        case Apply(operation) if operation not in TOTAL_OPERATIONS:
            raise UnsupportedTermError
        case Shifted():
            raise UnsupportedTermError


def _shows_defined(fact: Fact, name: Name, notation: Notation) -> bool:
    """Coq proves that each name in an unconditional fact is defined, on the fact's ranges."""
    named = notation.get_declaration(name.name)
    if fact.clause.conditions or named not in fact.declarations:
        return False
    return fact.is_usable and all(
        get_canonical_range(notation.indices[argument])
        == get_canonical_range(fact.statement.all_indices[parameter])
        for argument, parameter in zip(name.indices, named.indices, strict=True)
    )
