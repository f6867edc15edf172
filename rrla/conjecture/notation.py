"""The names and variables that a conjecture may use, each from the statement that declares it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from importlib import import_module

from rrla import exact
from rrla.formula.syntax import NUMERIC
from rrla.formula.vocabulary import Conventions, Range, Vocabulary
from rrla.ledger import Domain, Every, Hypothesis, Index, Statement
from rrla.ledger.discovery import load_statements, load_supporting_facts
from rrla.ledger.problems import PROBLEMS
from rrla.ledger.quantity import Named, build_vocabulary
from rrla.setting.hypotheses import STANDING
lazy from rrla.conjecture.values import SummarizedInstance

SIZES = ("T", "V")
RIGHT_ADVISOR = "h"  # as in h(x), whose value is an advisor's number
HYPOTHESES = (*STANDING, exact.SIGN)
# The search chooses which cycles to try.
CYCLE = Index(lambda _: (), NUMERIC, Every.within(Range("integer", 1)))
# The values that it tries for a real variable that no statement gives values for.
SAMPLE_REALS = [
    Fraction(n, 100) for n in (-900, -200, -100, -90, -50, -1, 0, 1, 40, 50, 67, 90, 100, 200, 1000)
]


@dataclass(frozen=True, kw_only=True)
class Declarations:
    """What conjectures on `domain` may use beyond its statements. `proofs.notation` lists them."""

    domain: Domain
    conventions: Conventions
    statements: Sequence[Statement] = ()  # they declare further names, and are not in the ledger
    # The variables whose range is always the same, besides the domain's own.
    variables: Mapping[str, Index] = field(default_factory=dict)
    # Those whose range this is, unless they are an argument of a name that declares another.
    default_variables: Mapping[str, Index] = field(default_factory=dict)
    # The letters that may be written for a second input, as the y of M(x, y).
    input_letters: Collection[str] = ()
    # The names that have a value at any number, or any count from 0, outside their declared range.
    total_names: Collection[str] = ()
    abbreviations: Sequence[str] = ()  # each is "A == B", where B is by definition short for A
    summarized_instances: Sequence[SummarizedInstance] = ()


@dataclass(frozen=True, eq=False)
class Notation:
    """Names and variables on one domain, and the hypotheses that an instance must meet."""

    declarations: Declarations
    declaring_statements: Mapping[str, Statement]  # by name
    indices: Mapping[str, Index]
    hypotheses: tuple[Hypothesis, ...]

    @property
    def domain(self) -> Domain:
        return self.declarations.domain

    def get_declaration(self, name: str) -> Named:
        return self.declaring_statements[name].names[name]

    def get_parameter_indices(self, name: str) -> list[Index]:
        """Return the range of each parameter of `name`, in the statement that declares it."""
        indices = self.declaring_statements[name].all_indices
        return [indices[variable] for variable in self.get_declaration(name).indices]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        statements = self.declaring_statements
        return build_vocabulary(
            {name: statement.vocabulary.names[name] for name, statement in statements.items()},
            {name: self.get_declaration(name).latex for name in statements},
            self.indices,
            self.declarations.conventions,
        )


@cache
def load_declarations() -> Sequence[Declarations]:
    load_statements()  # rejects a foreign package named `proofs`
    return import_module("proofs.notation").DECLARATIONS


def get_declarations(domain: Domain) -> Declarations:
    declared = (entry for entry in load_declarations() if entry.domain is domain)
    return next(declared, None) or Declarations(domain=domain, conventions=domain.conventions)


def list_statements() -> list[Statement]:
    """Return every statement whose names a conjecture may use. Of two that share one, the first."""
    ledger = (entry.statement for entry in (load_supporting_facts() | load_statements()).values())
    return [*ledger, *(s for entry in load_declarations() for s in entry.statements)]


@cache
def get_local_notation(statement: Statement) -> Notation:
    """Return the names, variables and hypotheses of `statement` alone."""
    statements = dict.fromkeys(statement.names, statement)
    declarations = get_declarations(statement.domain)
    return Notation(declarations, statements, statement.all_indices, tuple(statement.hypotheses))


@cache
def get_shared_notation(first: Statement) -> Notation:
    """Return the notation of all statements on the domain of `first`, which takes precedence."""
    statements: dict[str, Statement] = {}
    indices = dict(first.all_indices)
    same_domain = [statement for statement in list_statements() if statement.domain is first.domain]
    for statement in (first, *same_domain):
        for name in statement.names.keys() - indices.keys() - statements.keys():
            statements[name] = statement
    for statement in same_domain:
        for variable, index in statement.all_indices.items():
            if variable not in statements:
                indices.setdefault(variable, index)
    declarations, statements = get_declarations(first.domain), dict(sorted(statements.items()))
    if first.domain is PROBLEMS:
        return Notation(declarations, statements, {**indices, **declarations.variables}, HYPOTHESES)
    indices |= {v: index for v, index in declarations.variables.items() if v not in indices}
    return Notation(declarations, statements, indices, _find_default_hypotheses(first, same_domain))


def _find_default_hypotheses(
    first: Statement, statements: list[Statement]
) -> tuple[Hypothesis, ...]:
    """Return the hypotheses of `first`, and those of `statements` that the whole sweep meets."""
    stated = dict.fromkeys(
        hypothesis
        for statement in statements
        for claim in statement.claims
        for hypothesis in (*statement.hypotheses, *claim.true_hypotheses)
    )
    sweep = first.domain.sweep()
    always_met = [h for h in stated if not any(map(h.find_violation, sweep))]
    return tuple(dict.fromkeys([*first.hypotheses, *always_met]))


def get_integer_minimum(index: Index) -> int | None:
    """Return 0 or 1 if `index` ranges over all integers from there on, else None."""
    return next((low for low in (0, 1) if index.bounds == Range("integer", low)), None)
