"""The syntax tree of a formula, and the operations that traverse it.

`lowering` reduces a tree to the core nodes: Number, Name, Apply, Reduce, Shifted and Formula.
Only those reach the evaluator, the prover and Coq.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

lazy from rrla.formula.vocabulary import Vocabulary

FUNCTIONS = ("sqrt", "abs", "min", "max", "exp", "log", "binomial", "factorial")
RELATIONS = ("==", "<=", "<", ">=", ">", "!=")
MEAN_WEIGHT = "pi"  # the distribution under which Reduce("E", ...) averages
NUMERIC = "number"
# The type of a variable over random outcomes. It may be left out as a name's last argument. If
# the variable is "path", the name "path_chance" gives its distribution.
OUTCOME = "outcome"


@dataclass(frozen=True)
class Number:
    value: Fraction


@dataclass(frozen=True)
class Name:
    """A quantity such as `M(x, z)`, or a variable such as `n`."""

    name: str
    indices: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.indices)})" if self.indices else self.name


@dataclass(frozen=True)
class Apply:
    """One of + - * / **, "neg", a function, or a relation, which gives 1 where it holds, else 0."""

    operation: str
    operands: tuple[Term, ...]


@dataclass(frozen=True)
class Reduce:
    """`sum(body for index if conditions)`, and likewise min, max and the mean E.

    `body` is not evaluated where a condition fails. After lowering, each condition is a Formula.
    `is_call`: it was typed in this form or as `E(body)`, which fixes the scope of `index`.
    """

    reducer: str
    index: str
    body: Term
    conditions: tuple[Proposition, ...] = ()
    is_call: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Shifted:
    """A quantity with a term for an index, as `chosen(n + 1, x, h)`, or at other sample sizes."""

    name: str
    arguments: tuple[str | Term, ...]
    sizes: tuple[tuple[str, Term], ...] = ()


@dataclass(frozen=True)
class Indicator:
    """1 where `condition` holds, else 0."""

    condition: Proposition


@dataclass(frozen=True)
class Moment:
    """E, Var or Cov of `operands`, or P of an Indicator, over independent random `variables`."""

    operator: str
    operands: tuple[Term, ...]
    variables: tuple[str, ...]


@dataclass(frozen=True)
class LimitOf:
    """A limit as `variable` tends to infinity, resolved to the declared term `value`."""

    variable: str
    value: Term


@dataclass(frozen=True)
class Formula:
    """One comparison. If it is the lowered form of a proposition, printers show `source`."""

    left: Term
    relation: str
    right: Term
    source: Proposition | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Membership:
    """`x in D0`, where `indicator` is the name D0(x)."""

    indicator: Name


@dataclass(frozen=True)
class Connective:
    """`is_infix`: it was typed between its operands with no enclosing brackets."""

    operator: Literal["not", "and", "or", "implies", "iff"]
    operands: tuple[Proposition, ...]
    is_infix: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Quantified:
    """`body` holds for all, or for some, values of `variables` that meet `conditions`.

    `is_trailing`: the quantifier was typed after `body`, with no enclosing brackets.
    """

    quantifier: Literal["forall", "exists"]
    variables: tuple[str, ...]
    conditions: tuple[Proposition, ...]
    body: Proposition
    is_trailing: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Clause:
    """A formula, claimed at each value of the free variables at which all `conditions` hold."""

    conditions: tuple[Formula, ...]
    formula: Formula


type Term = Number | Name | Apply | Reduce | Shifted | Indicator | Moment | LimitOf
type Proposition = Formula | Membership | Connective | Quantified
type Node = Term | Proposition | Clause

ZERO, ONE, TWO = (Number(Fraction(value)) for value in range(3))


def build_name(
    name: str, arguments: tuple[str | Term, ...], sizes: Mapping[str, Term] | None = None
) -> Name | Shifted:
    """Return a Name if every argument is a variable and `sizes` is empty, else a Shifted."""
    variables = tuple(argument for argument in arguments if isinstance(argument, str))
    if variables == arguments and not sizes:
        return Name(name, variables)
    return Shifted(name, arguments, tuple(sorted((sizes or {}).items())))


def get_children(node: Node) -> tuple[Any, ...]:
    match node:
        case Apply() | Moment() | Connective():
            return node.operands
        case Formula(left, _, right):
            return left, right
        case Reduce() | Quantified():
            return *node.conditions, node.body
        case Shifted(_, arguments, sizes):
            return *(a for a in arguments if not isinstance(a, str)), *dict(sizes).values()
        case Indicator(child) | Membership(child) | LimitOf(_, child):
            return (child,)
        case Clause(conditions, formula):
            return *conditions, formula
    return ()


def map_children(node: Node, transform: Callable[[Any], Any]) -> Any:
    """Return `node` with `transform` applied to each of its children."""
    children = tuple(map(transform, get_children(node)))
    match node:
        case Apply() | Moment() | Connective():
            return replace(node, operands=children)  # type: ignore[arg-type]
        case Formula(_, relation, _):
            return Formula(children[0], relation, children[1])
        case Reduce() | Quantified():
            return replace(node, conditions=children[:-1], body=children[-1])
        case Shifted(name, arguments, sizes):
            remaining = iter(children)
            arguments = tuple(a if isinstance(a, str) else next(remaining) for a in arguments)
            return Shifted(name, arguments, tuple(zip(dict(sizes), remaining, strict=True)))
        case Indicator() | Membership():
            return type(node)(*children)
        case LimitOf(variable, _):
            return LimitOf(variable, *children)
        case Clause():
            return Clause(children[:-1], children[-1])
    return node


def iter_nodes(node: Node) -> Iterator[Node]:
    """Yield `node` and its descendants in preorder."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(get_children(node))


def iter_subterms(node: Node) -> Iterator[Term]:
    """Yield the terms among `node` and its descendants, in preorder."""
    for part in iter_nodes(node):
        if not isinstance(part, Formula | Membership | Connective | Quantified | Clause):
            yield part


def iter_names(node: Node) -> Iterator[Name]:
    """Yield each name in `node`, with those of its arguments that are variables."""
    for part in iter_nodes(node):
        if isinstance(part, Shifted):
            yield Name(part.name, tuple(a for a in part.arguments if isinstance(a, str)))
        elif isinstance(part, Name):
            yield part


def get_bound_variables(node: Node) -> tuple[str, ...]:
    """Return the variables that `node` itself binds."""
    match node:
        case Reduce(_, variable) | LimitOf(variable):
            return (variable,)
        case Moment() | Quantified():
            return node.variables
    return ()


def collect_free_symbols(node: Node) -> set[str]:
    """Return the free variables of `node`, together with its names that take no index."""
    if isinstance(node, Name):
        return set(node.indices or [node.name])
    symbols = set[str]().union(*map(collect_free_symbols, get_children(node)))
    if isinstance(node, Shifted):
        symbols.update(a for a in node.arguments if isinstance(a, str))
    return symbols.difference(get_bound_variables(node))


def find_free_variables(node: Node, vocabulary: Vocabulary) -> tuple[str, ...]:
    """Return the free variables of `node`, in the order in which `vocabulary` declares them."""
    symbols = collect_free_symbols(node)
    return tuple(variable for variable in vocabulary.indices if variable in symbols)


def substitute_variable(node: Node, variable: str, value: str | Term) -> Any:
    """Replace the free occurrences of `variable`. No binder in `node` may capture `value`."""

    def substitute_part(part: Node) -> Any:
        if variable in get_bound_variables(part):
            return part
        if part == Name(variable):
            return Name(value) if isinstance(value, str) else value
        match part := map_children(part, substitute_part):
            case Name(name, arguments) | Shifted(name, arguments):
                sizes = dict(part.sizes) if isinstance(part, Shifted) else None
                return build_name(
                    name, tuple(value if a == variable else a for a in arguments), sizes
                )
        return part

    return substitute_part(node)
