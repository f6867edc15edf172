"""What the prover may assume: the true form of each claim that Coq's record covers."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from rrla.conjecture.notation import Notation, get_shared_notation, list_statements
from rrla.errors import OutOfReach
from rrla.formula.parser import parse_conditions
from rrla.formula.printer import format_clauses
from rrla.formula.syntax import Clause, Name, Reduce, Term, find_free_variables, iter_subterms
from rrla.ledger import Claim, Defined, Hypothesis, Limit, Statement
from rrla.ledger.discovery import load_supporting_facts
from rrla.ledger.quantity import Named
lazy from rrla.coq import get_certificates


@dataclass(frozen=True, eq=False)
class Fact:
    statement: Statement  # declares the names in `clause`
    clause: Clause
    hypotheses: frozenset[Hypothesis]
    source: str
    claim_name: str | None = None  # None for an assumption, which needs no proof in Coq

    @staticmethod
    def from_claim(statement: Statement, claim: Claim) -> Fact:
        conditions = parse_conditions(claim.where, statement.vocabulary) if claim.where else ()
        is_supporting = statement.id in load_supporting_facts()
        return Fact(
            statement,
            Clause(conditions, statement.parse_formula(claim.true_formula)),
            frozenset((*statement.hypotheses, *claim.true_hypotheses)),
            claim.name.partition(":")[0] if is_supporting else statement.id,
            claim.name,
        )

    def __str__(self) -> str:
        return f"{format_clauses([self.clause])}  [{self.source}]"

    @property
    def is_usable(self) -> bool:
        """Whether it is an assumption, or a claim whose current text Coq's record covers."""
        return self.claim_name is None or self.claim_name in _get_recorded_claims(self.statement)

    @cached_property
    def free_variables(self) -> tuple[str, ...]:
        return find_free_variables(self.clause, self.statement.vocabulary)

    @cached_property
    def declarations(self) -> frozenset[Named]:
        """The names that it mentions, and those in their definitions."""
        formulas = (*self.clause.conditions, self.clause.formula)
        return frozenset(named for f in formulas for named in self.statement.iter_declarations(f))

    @cached_property
    def defined_name(self) -> Named | None:
        """The name that it equates with a term, unconditionally and at all of its indices."""
        formula, names = self.clause.formula, self.statement.names
        head = formula.left
        if self.clause.conditions or formula.relation != "==" or not isinstance(head, Name):
            return None
        if head.name not in names or sorted(head.indices) != sorted(self.free_variables):
            return None
        named, ranges = names[head.name], self.statement.all_indices
        if any(ranges[a] != ranges[b] for a, b in zip(head.indices, named.indices, strict=True)):
            return None
        return None if named in self.statement.iter_declarations(formula.right) else named

    @property
    def head(self) -> Name:
        assert isinstance(self.clause.formula.left, Name)
        return self.clause.formula.left


@cache
def get_size_independent_names(size: str) -> frozenset[Named]:
    notation = get_shared_notation(list_statements()[0])
    return frozenset(map(notation.get_declaration, notation.declarations.conventions.sizes[size]))


@cache
def list_facts() -> list[Fact]:
    """Return the claims that have a proof in Coq. Check `is_usable` before relying on one."""
    formalized = (statement for statement in list_statements() if statement.coq is not None)
    return [Fact.from_claim(s, claim) for s in formalized for claim in s.claims]


@cache
def get_basic_names() -> frozenset[Named]:
    """Return the names of the supporting facts. Other names are used only if the goal has them."""
    statements = (entry.statement for entry in load_supporting_facts().values())
    return frozenset(named for statement in statements for named in statement.names.values())


def select_facts(notation: Notation) -> list[Fact]:
    """Return the facts that hold under `notation`'s hypotheses and share its definitions."""
    definitions: dict[Named, Hashable] = {
        named: _resolve_definition(statement, name)
        for name, statement in notation.declaring_statements.items()
        if isinstance(named := statement.names[name], Defined)
    }
    return [
        fact
        for fact in list_facts()
        if fact.statement.domain is notation.domain and fact.hypotheses <= {*notation.hypotheses}
        if all(
            definitions[named] == _resolve_definition(fact.statement, named.name)
            for named in fact.declarations & definitions.keys()
        )
    ]


def find_limit_formula(
    limit: Limit, is_met: Callable[[Hypothesis], bool]
) -> tuple[Statement, Term, Sequence[str]]:
    """Return the statement, the term and the index variables of a proved formula for `limit`."""
    missing = ""
    for fact in list_facts():
        if fact.defined_name is limit and fact.is_usable:
            term = fact.clause.formula.right
            if any(isinstance(named, Limit) for named in fact.statement.iter_declarations(term)):
                continue
            unmet = sorted(h.name for h in fact.hypotheses if not is_met(h))
            if not unmet:
                return fact.statement, term, fact.head.indices
            missing = f" without {' and '.join(unmet)}"
    raise OutOfReach(f"{limit.name} is a limit, and no formula for it is proved{missing}")


@cache
def _get_recorded_claims(statement: Statement) -> frozenset[str]:
    certificates = get_certificates(statement).items()
    return frozenset(name for name, certificate in certificates if certificate.true_form.run)


def _resolve_definition(statement: Statement, name: str) -> Hashable:
    """Return all that the meaning of the Defined `name` depends on in `statement`.

    Its text is resolved where it is used, so a statement changes it by redeclaring a name in it.
    """
    declarations = tuple(statement.iter_declarations(Name(name)))
    bodies = (statement.definitions[n.name] for n in declarations if isinstance(n, Defined))
    sums = (term for body in bodies for term in iter_subterms(body) if isinstance(term, Reduce))
    ranges = tuple(statement.all_indices[term.index] for term in sums)
    return declarations, ranges, ranges and statement.names.get("pi")
