"""A statement is data: what is assumed, what is printed, what is true, and the steps between."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from rrla.errors import InputError
from rrla.formula.parser import parse_formula, parse_term
from rrla.formula.syntax import (
    FUNCTIONS,
    Formula,
    Name,
    Quantified,
    Shifted,
    Term,
    iter_names,
    iter_nodes,
)
from rrla.formula.vocabulary import Vocabulary
from rrla.ledger.construction import Construction
from rrla.ledger.formal import Generalization, Tier
from rrla.ledger.problems import PROBLEMS
from rrla.ledger.quantity import Defined, Domain, Index, Limit, Named, build_vocabulary
from rrla.ledger.results import KINDS_BY_SEVERITY, Kind
from rrla.ledger.steps import Argued, ProofStep, require_list
from rrla.setting.hypotheses import Hypothesis
from rrla.setting.problem import Problem


@dataclass(frozen=True)
class Rival:
    """A wrong formula that the checker must refute, on `witness` if one is given."""

    fault: str
    formula: str
    witness: Any = None
    coq: str = ""  # if the kernel refutes it too: "with_plus" is proved by with_plus_refuted


@dataclass(frozen=True)
class Claim:
    """One formula, with the quantity on the left and what the source says of it on the right.

    It is claimed for all values of its free indices at which the formula `where` is true.
    `assumes` adds the source's hypotheses for this claim to those of the statement. The repair is
    `corrected`, or the hypotheses `provided` in place of `assumes`, or both.
    """

    name: str
    printed: str
    _: KW_ONLY
    where: str | None = None
    assumes: Sequence[Hypothesis] = ()
    corrected: str | None = None
    provided: Sequence[Hypothesis] | None = None
    rivals: Sequence[Rival] = ()
    ours: bool = False  # the project's own addition: the source does not print it
    implied: bool = False  # by what the source prints, and so part of its verdict
    reading_of: str = ""  # what the source prints, where the formula is only our reading of it
    witness: Any = None  # the example on which the kernel refutes the printed form
    coq: str = ""  # names its theorems: "lock_in" is proved by lock_in_holds
    tier: Tier | None = None  # with a generalization: the only tier that states it; None for both

    @property
    def has_repair(self) -> bool:
        return self.corrected is not None or self.provided is not None

    @property
    def true_formula(self) -> str:
        return self.corrected or self.printed

    @property
    def true_hypotheses(self) -> Sequence[Hypothesis]:
        """Those under which `true_formula` is claimed, besides the statement's."""
        return self.assumes if self.provided is None else self.provided


@dataclass(frozen=True, eq=False, kw_only=True)
class Statement:
    """A module of `proofs` holds one, named `statement`.

    Prose is text, apart from LaTeX in `$…$`. `load_statement_text` reads it from a Markdown file.
    """

    id: str
    title: str
    claims: Sequence[Claim]
    location: str = ""  # in the source, such as "Section 3, Lemma 3.1"
    order: float = 0  # its place among the statements of its source
    summary: str = ""  # what the source says
    reading: str = ""  # how the claims stand for that, and what they leave out
    scope: str = ""  # how they are narrower than the source, where the domain does not say it
    finding: str = ""  # what is wrong; shown only if the checker refutes a printed claim
    headline: str = ""  # the fault in one sentence; by default the first sentence of `finding`
    repair: str = ""  # the repair in one sentence
    rank: int | None = None  # findings with a rank are listed first, in increasing order
    kind: Kind | None = None  # of the finding: the project's judgment
    kind_reason: str = ""
    root: str | None = None  # the id from which an inherited finding comes
    damage: str = ""  # how the finding could be damage from text extraction
    proof_finding: str = ""  # why the printed proof is invalid; shown only if a step is refuted
    proof_headline: str = ""  # as `headline`, for `proof_finding`
    proof_repair: str = ""
    asides: Sequence[str] = ()  # worth a note, and no finding
    hypotheses: Sequence[Hypothesis] = ()
    quantities: Sequence[Named] = ()
    indices: Mapping[str, Index] = field(default_factory=dict)
    domain: Domain = PROBLEMS
    examples: Mapping[str, Any] = field(default_factory=dict)  # for every route; witness first
    sweep: Sequence[Any] | None = None  # in place of the domain's
    proof: Sequence[ProofStep] = ()  # the steps of the source's own proof
    our_proof: Sequence[ProofStep] = ()  # where that one has a gap, or is missing
    witness_proof: Sequence[Argued] = ()  # why the witness refutes it, where numbers cannot show it
    additions_proof: Sequence[Argued] = ()  # of the claims that are ours: in no corrigendum
    uses: Sequence[str] = ()  # the ids that the source's proof rests on
    cites: Sequence[str] = ()  # classical theorems between what Coq proves and the printed words
    coq: Sequence[str] | None = None  # its further files of definitions; None without a Coq proof
    generalization: Generalization | None = None  # what the measure tier proves its claims for

    def __post_init__(self) -> None:
        if not self.claims:
            raise InputError(f"{self.id}: has no claim, so nothing could be checked.")
        parts = {"claims": Claim, "hypotheses": Hypothesis, "quantities": Named, "uses": str}
        parts |= {"cites": str, "asides": str, "witness_proof": Argued, "additions_proof": Argued}
        for part, kind in parts.items():
            require_list(part, getattr(self, part), kind, kind.__name__)
        for part in ("proof", "our_proof"):
            require_list(
                part, getattr(self, part), ProofStep.__value__, "Step, Algebra, Cited or Argued"
            )
        if not isinstance(self.examples, Mapping) or (
            self.domain is PROBLEMS
            and not all(isinstance(e, Problem | Construction) for e in self.examples.values())
        ):
            raise InputError('examples: give instances by name, as in {"base": example("base")}.')
        if len({claim.name for claim in self.claims}) < len(self.claims):
            raise InputError("claims: give each a name of its own.")
        for claim in self.claims:
            rivals = [rival.formula for rival in claim.rivals]
            for text in filter(None, [claim.printed, claim.corrected, claim.where, *rivals]):
                self.parse_formula(text)
            self._check_condition(claim)
            if rivals and not all(map(self.is_testable, [claim.printed, claim.where, *rivals])):
                raise InputError(f"{claim.name}: no instance can refute a rival of a limit.")
        if self.kind not in (None, *KINDS_BY_SEVERITY) or self.kind == "gap":
            raise InputError('kind: give "error", "slip", "aside" or "inherited".')
        if (self.kind == "inherited") != (self.root is not None):
            raise InputError('root: give one just when the kind is "inherited".')

    def _check_condition(self, claim: Claim) -> None:
        """Reject `for all` in `where`, which would be evaluated separately at each value."""
        source = self.parse_formula(claim.where).source if claim.where else None
        nodes = iter_nodes(source) if source else ()
        if any(isinstance(node, Quantified) and node.quantifier == "forall" for node in nodes):
            raise InputError(f"{claim.name}: in where, write min(... for x) in place of 'for all'.")

    @cached_property
    def all_indices(self) -> Mapping[str, Index]:
        indices = {**self.domain.indices, **self.indices}
        capitals = self.domain.conventions.random_variables.items()
        return indices | {c: indices[v] for c, v in capitals if c not in {*indices, *self.names}}

    @cached_property
    def names(self) -> Mapping[str, Named]:
        def with_parts(listed: Sequence[Named]) -> Iterator[Named]:
            for named in listed:
                yield from with_parts(named.using if isinstance(named, Defined) else ())
                yield named

        return {named.name: named for named in with_parts([*self.domain.givens, *self.quantities])}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        kinds = {letter: index.kind for letter, index in self.all_indices.items()}
        for named in self.names.values():
            if unknown := set(named.indices) - set(kinds):
                raise InputError(f"{named.signature}: {min(unknown)} is not among the indices.")
            if named.name in (*kinds, *FUNCTIONS, "E", "sum"):
                raise InputError(f"{named.signature}: this is the name of an index or a function.")
        # A statement may give a name of its domain another meaning, which the notation lacks.
        redeclared = {g.name for g in self.domain.givens if self.names[g.name] is not g}
        return build_vocabulary(
            {name: tuple(kinds[i] for i in named.indices) for name, named in self.names.items()},
            {name: named.latex for name, named in self.names.items()},
            self.all_indices,
            self.domain.conventions.remove_names(redeclared, self.indices.keys()),
        )

    @cached_property
    def definitions(self) -> Mapping[str, Term]:
        defined = (named for named in self.names.values() if isinstance(named, Defined))
        return {named.name: parse_term(named.term, self.vocabulary) for named in defined}

    @cached_property
    def _formulas(self) -> dict[str, Formula]:
        return {}

    def parse_formula(self, text: str) -> Formula:
        if text not in self._formulas:
            self._formulas[text] = parse_formula(text, self.vocabulary)
        return self._formulas[text]

    @cached_property
    def has_term_arguments(self) -> bool:
        """Whether a formula or a definition passes a term to a name, as in `v(t + 1)`."""
        nodes = (*self._formulas.values(), *self.definitions.values())
        return any(isinstance(part, Shifted) for node in nodes for part in iter_nodes(node))

    def has_plain_arguments(self, name: Name) -> bool:
        """Return whether `name`, from `iter_names`, is declared and takes no term."""
        return name.name in self.names and len(name.indices) == len(self.names[name.name].indices)

    def iter_declarations(self, term: Term | Formula) -> Iterator[Named]:
        """The names in a term, and those in their definitions."""
        for name in iter_names(term):
            if name.name in self.names:
                yield self.names[name.name]
            if name.name in self.definitions:
                yield from self.iter_declarations(self.definitions[name.name])

    def is_testable(self, text: str | None) -> bool:
        """Whether instances can decide the formula, as they cannot one that mentions a limit."""
        mentioned = self.iter_declarations(self.parse_formula(text)) if text else ()
        return not any(isinstance(named, Limit) for named in mentioned)

    def get_sweep(self) -> Sequence[Any]:
        """The sweep that goes with the examples."""
        return self.domain.sweep() if self.sweep is None else self.sweep
