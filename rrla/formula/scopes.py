"""The variables of a syntax tree: how each is bound, and the scopes that are rejected."""

from collections.abc import Iterator
from dataclasses import dataclass

from rrla.errors import InputError
from rrla.formula.printer import format_text
from rrla.formula.syntax import (
    NUMERIC,
    Connective,
    Formula,
    LimitOf,
    Moment,
    Name,
    Node,
    Proposition,
    Quantified,
    Reduce,
    Shifted,
    find_free_variables,
    get_bound_variables,
    get_children,
    iter_nodes,
)
from rrla.formula.vocabulary import Vocabulary


@dataclass(frozen=True)
class VariableUse:
    """`quantifier` is forall, exists, sum, min, max, mean or limit. Commas join several."""

    quantifier: str
    range: str


def describe_variables(tree: Proposition, vocabulary: Vocabulary) -> dict[str, VariableUse]:
    """Return each variable's quantifier and range, from the outermost inwards."""
    uses = [(variable, "forall", "") for variable in find_free_variables(tree, vocabulary)]
    for node in iter_nodes(tree):
        conditions = node.conditions if isinstance(node, Reduce | Quantified) else ()
        suffix = " with " + " and ".join(map(format_text, conditions)) if conditions else ""
        uses += [(v, _get_quantifier(node), suffix) for v in get_bound_variables(node)]

    def describe_range(variable: str) -> str:
        variable_type = vocabulary.indices.get(variable)
        if variable_type is None:
            return "integers >= 1"  # a sample size
        if variable_type != NUMERIC:
            return f"all {variable_type.replace('history', 'historie')}s"
        return str(vocabulary.ranges.get(variable, "the values that its statement declares"))

    return {
        variable: VariableUse(
            ", ".join(dict.fromkeys(quantifier for v, quantifier, _ in uses if v == variable)),
            ", ".join(dict.fromkeys(describe_range(v) + s for v, _, s in uses if v == variable)),
        )
        for variable, _, _ in uses
    }


def _get_quantifier(node: Node) -> str:
    match node:
        case Quantified(quantifier):
            return quantifier
        case Reduce(reducer) if reducer != "E":
            return reducer
    return "limit" if isinstance(node, LimitOf) else "mean"


def check_scopes(tree: Proposition, vocabulary: Vocabulary) -> None:
    """Raise InputError if a variable is both bound and free, or a limit's variable stays free.

    A variable under an outermost ∀ counts as free. A random variable may be both, as in
    `gamma(X) - E(gamma(X))`, and so may that of `sum(... for x)` or `E(...)`, as in Python.
    """
    match tree:
        case Connective("and", operands) if not tree.is_infix:
            for operand in operands:
                check_scopes(operand, vocabulary)
        case Quantified("forall", _, conditions, body):
            check_scopes(
                Connective("implies", (*conditions, body)) if conditions else body, vocabulary
            )
        case _:
            _check_binders(tree, set(find_free_variables(tree, vocabulary)), set(), vocabulary)


def _check_binders(node: Node, free: set[str], bound: set[str], vocabulary: Vocabulary) -> None:
    """`bound` holds the variables of the enclosing sums, extrema and quantifiers."""
    is_mean = isinstance(node, Moment) or (isinstance(node, Reduce) and node.reducer == "E")
    is_call = isinstance(node, Reduce) and node.is_call
    # In Σ_z Σ_{z ≠ x}, the inner sum may be meant to run over x.
    conditions = node.conditions if isinstance(node, Reduce) else ()
    is_relative = any(find_free_variables(c, vocabulary)[1:] for c in conditions)
    for variable in get_bound_variables(node):
        is_taken = variable in free or ((is_mean or is_relative) and variable in bound)
        if is_taken and not is_call and not vocabulary.is_random(variable):
            capitals = vocabulary.conventions.random_variables
            other = next(
                (c for c in capitals if is_mean and capitals[c] == variable), variable + "'"
            )
            raise InputError(
                f"{variable} is both bound and free, so the formula has two readings. It is bound "
                f"in: {format_text(node) if not isinstance(node, LimitOf) else 'a limit'}. If the "
                f"other {variable} is a different variable, write {other} for the bound one. If it "
                "is the same, put brackets round all that is in its scope."
            )
    if isinstance(node, Formula):
        _check_size_limits(node, vocabulary)
    inner = bound if is_mean else bound.union(get_bound_variables(node))
    for child in get_children(node):
        _check_binders(child, free, inner, vocabulary)


def _check_size_limits(formula: Formula, vocabulary: Vocabulary) -> None:
    variables = {node.variable for node in iter_nodes(formula) if isinstance(node, LimitOf)}
    for size in sorted(variables & {*vocabulary.conventions.sizes}):
        for name in _iter_names_outside_limits(formula, size):
            if name == size or vocabulary.is_size_dependent(name, size):
                raise InputError(
                    f"{size} stays free beside a limit in {size}, as {name} depends on it. Compare "
                    f"the limit with a value that does not depend on {size}."
                )


def _iter_names_outside_limits(node: Node, variable: str) -> Iterator[str]:
    if isinstance(node, Name | Shifted):
        yield node.name
    if not (isinstance(node, LimitOf) and node.variable == variable):
        for child in get_children(node):
            yield from _iter_names_outside_limits(child, variable)
