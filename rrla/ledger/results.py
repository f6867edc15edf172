"""The checker's results as plain data, from which every output is rendered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Literal

from rrla.formula.arithmetic import Value
from rrla.ledger.formal import Certificate
from rrla.ledger.notes import Misprint, NothingToCheck, Source
from rrla.ledger.parameters import compute_shrink_key
from rrla.runtime.notebook_display import Displayed
from rrla.setting.problem import Predictor, Problem

type Verdict = Literal["holds", "conditional", "false", "not-applicable"]
type ProofStatus = Literal["checked", "gap", "cited", "none"]
type Assurance = Literal["tested", "solver", "kernel"]
type Kind = Literal["error", "slip", "aside", "inherited"]
type SizeRanges = Mapping[str, tuple[int, int]]  # the minimum and the maximum of each

ASSURANCES_BY_STRENGTH: tuple[Assurance, ...] = ("tested", "solver", "kernel")
KINDS_BY_SEVERITY = ("error", "gap", "inherited", "slip", "aside")
USER_PROBLEM_CASE = "your problem"


@dataclass(frozen=True)
class Typeset:
    text: str
    latex: str


@dataclass(frozen=True)
class Assumption:
    """A hypothesis as a reader meets it."""

    name: str
    meaning: str  # empty where the name says it all
    typeset_name: str = ""  # `name` with its mathematics in $…$


@dataclass(frozen=True)
class CheckedStep:
    text: str
    outcome: Literal["proved", "refuted", "vacuous", "undecided", "refused", "cited", "argued"]
    by: str  # z3, sympy, the cited theorem, or the id of the statement that proves an argued step
    given: Sequence[Typeset] = ()
    then: Sequence[Typeset] = ()
    counterexample: Mapping[str, str] = field(default_factory=dict)
    why: str = ""  # the reason, if it is undecided or refused

    @property
    def is_open(self) -> bool:
        return self.outcome in ("vacuous", "undecided", "refused")


@dataclass(frozen=True)
class Comparison:
    """One formula on one instance, at the first indices that refute it, or else at typical ones."""

    case: str  # the example's name
    instance: str  # its description
    problem: Problem | None  # the instance, if it is one of the paper's setting
    at: Mapping[str, str]
    holds: bool | None  # at all indices; None if the instance is too large for exact routes
    left: Mapping[str, Value]  # by route, or "construction"; "given" if it needs none
    unreached: Mapping[str, str]  # why a route has no value
    lacking: Sequence[str]  # the routes that the module does not have for it
    right: Value | None
    rejected_by: Sequence[str]  # the routes whose value of the left side contradicts the formula
    terms: Mapping[str, Value]  # the value of each name in the formula
    parameters: Mapping[str, Fraction | int] | None = None  # of an experiment's instance

    @property
    def by_kernel(self) -> bool:
        """Coq refutes the formula here, and there are no numbers to show."""
        return "kernel" in self.rejected_by

    @property
    def exact(self) -> Value | None:
        """The left side, from the first exact route that has it."""
        return next((value for route, value in self.left.items() if route != "simulated"), None)


@dataclass(frozen=True)
class Tested:
    """One formula over all the instances that meet its hypotheses."""

    label: str  # "printed", "corrected", or a rival's fault
    formula: Typeset
    relation: str
    hypotheses: Sequence[str]  # besides the statement's
    instances: int  # on which it was decided exactly
    comparisons: Sequence[Comparison]  # on the examples, and on any other witness
    identities: Sequence[str]  # how far sympy proves it
    assumptions: Sequence[Assumption]  # all that it is claimed under, the statement's first
    sizes: SizeRanges  # of the listed instances on which it was decided
    undecided: int = 0  # further instances on which it is claimed, and undefined or undecided
    testable: bool = True  # False if it mentions a `Limit`, which only Coq can decide

    @property
    def witnesses(self) -> list[Comparison]:
        """In the order of `comparisons`, but those with `parameters` from the simplest."""
        refuting = (comparison for comparison in self.comparisons if comparison.holds is False)
        return sorted(refuting, key=lambda witness: compute_shrink_key(witness.parameters or {}))

    @property
    def witness(self) -> Comparison:
        """The one to show: the module's first, and the user's problem only for want of another."""
        return min(self.witnesses, key=lambda comparison: comparison.case == USER_PROBLEM_CASE)


@dataclass(frozen=True)
class Crossing:
    """The printed T₀ for one a(T): where a(T) first falls below η² min π."""

    choice: str  # of a(T)
    T0: int
    a: Fraction
    threshold: Fraction


@dataclass(frozen=True)
class WitnessDetails:
    """The values by which a reader checks a witness. Inputs and labels count from 1 in `terms`."""

    terms: Sequence[tuple[Typeset, Value]]
    best: Predictor | None = None  # this and the rest are for a small problem that meets (H1)
    means: Sequence[Sequence[Fraction]] = ()  # [x][h]
    right: Sequence[int] = ()  # h(x)
    fitted: Sequence[tuple[Predictor, Fraction]] = ()
    gamma: Sequence[Fraction] = ()
    crossings: Sequence[Crossing] = ()


@dataclass(frozen=True)
class CheckedClaim:
    name: str
    verdict: Verdict
    where: Typeset | None
    printed: Tested
    corrected: Tested | None
    rivals: Sequence[Tested]
    ours: bool  # the source does not print it, so it has no part in the statement's verdict
    implied: bool
    reading_of: str
    assurance: Assurance  # of the true form
    certificate: Certificate | None
    solver_facts: Sequence[str]  # what the solver's proof rests on, if the assurance is "solver"
    is_met: bool = True  # some instance meets the true form's hypotheses and `where`
    working: WitnessDetails | None = None  # on the printed form's witness

    @property
    def is_erratum(self) -> bool:
        return bool(self.printed.witnesses)

    @property
    def is_skipped(self) -> bool:
        """Only Coq can decide it, and the run lacked the libraries to do so."""
        return bool(self.certificate and self.certificate.is_skipped) and not self.printed.testable

    @property
    def true_form(self) -> Tested:
        """The repair if there is one, and else what is printed."""
        return self.corrected or self.printed


def select_printed_claims(claims: Sequence[CheckedClaim]) -> Sequence[CheckedClaim]:
    """Return the claims that determine a statement's verdict: the source's, if it has any."""
    return [claim for claim in claims if not claim.ours] or claims


@dataclass(frozen=True)
class Derivation:
    """The symbolic route's work on one quantity, for the shape of one example."""

    quantity: Typeset
    instance: str
    at: Mapping[str, str]
    steps: Sequence[tuple[str, Typeset]]
    symbols: Mapping[str, str]  # the example's numbers
    value: Value  # with those put in


@dataclass(frozen=True)
class Notation:
    name: Typeset
    meaning: str
    definition: Typeset | None
    lacks: Mapping[str, str]


@dataclass(frozen=True)
class CheckedConstruction:
    """A witness given by formulas, and which of them enumeration confirms."""

    case: str
    instance: str
    recipe: str
    members: Sequence[str]  # the small ones
    confirmed: Sequence[str]  # the names whose formulas agree with enumeration there


@dataclass(frozen=True)
class OnProblem:
    """The outcome on the problem given with --problem."""

    broken: Sequence[str]  # the causes for which the statement does not apply
    claims: Mapping[str, bool | None]  # whether each printed claim holds there; None if undecided
    routes: Sequence[str]  # those that gave a value
    unreached: Mapping[str, str]
    undecided: Mapping[str, str]  # the cause, for each claim that is None above


@dataclass(frozen=True)
class Formal:
    """What a statement's generated theorems need around them."""

    preamble: str  # imports and abbreviations
    definitions: Sequence[str]  # the files that it rests on, such as "Definitions.Setting"


@dataclass(frozen=True, kw_only=True)
class Result(Displayed):
    id: str
    title: str
    source: str  # paper, lecture, beyond or reader
    location: str
    module: str
    summary: str
    reading: str
    # From here to `damage`, all but `rank` are empty unless a printed claim is refuted.
    finding: str
    headline: str = ""
    repair: str = ""
    rank: int | None = None
    kind: Kind | None
    kind_reason: str
    root: str | None
    damage: str
    proof_finding: str  # empty unless a printed step is refuted
    proof_headline: str = ""
    proof_repair: str = ""
    asides: Sequence[str]
    hypotheses: Sequence[str]
    assumptions: Sequence[Assumption]  # the same, with their meanings
    verdict: Verdict
    proof: ProofStatus
    assurance: Assurance  # the weakest over the claims' true forms
    scope: str = ""  # how the claims are narrower than the source; empty if they are not
    cites: Sequence[str]
    sizes: SizeRanges  # over all the claims' true forms
    agree: bool | None  # None if no value came from two routes
    agree_on: Mapping[str, str]  # by quantity, where all routes end in one formula: what agrees
    failures: Sequence[str]  # each makes the exit status 1
    reach: Sequence[str]
    claims: Sequence[CheckedClaim]
    notation: Sequence[Notation]
    derivations: Sequence[Derivation]
    constructions: Sequence[CheckedConstruction]
    steps: Sequence[CheckedStep]
    our_steps: Sequence[CheckedStep]
    witness_steps: Sequence[CheckedStep]
    additions_steps: Sequence[CheckedStep]
    formal: Formal | None = None
    uses: Sequence[str]
    touches: Sequence[str] = ()  # the later statements that rest on this one
    on_problem: OnProblem | None
    intervals: int

    @property
    def is_erratum(self) -> bool:
        return self.verdict in ("false", "conditional")

    @property
    def is_printed(self) -> bool:
        """In one of the sources, and not the project's own or a reader's."""
        return self.source in ("paper", "lecture")

    @property
    def refuted_claims(self) -> list[CheckedClaim]:
        """Of an erratum. The first earns it its verdict, with numbers if any claim has them."""
        refuted = (
            c for c in select_printed_claims(self.claims) if c.is_erratum and self.is_erratum
        )
        return sorted(
            refuted, key=lambda c: (c.verdict != self.verdict, c.printed.witness.by_kernel)
        )

    @property
    def refuted_steps(self) -> list[CheckedStep]:
        return [step for step in self.steps if step.outcome == "refuted"]

    @property
    def counterexamples(self) -> list[tuple[CheckedClaim, Tested, Comparison]]:
        """The witnesses against each refuted claim, then one for each of its named faults."""
        refuted = self.refuted_claims
        return [(c, c.printed, witness) for c in refuted for witness in c.printed.witnesses] + [
            (c, rival, witness)
            for c in refuted
            for rival in c.rivals
            for witness in rival.witnesses
        ]


@dataclass(frozen=True)
class Finding:
    """One fault, counted once."""

    kind: Kind | Literal["gap"] | None  # None if the module does not class it
    result: Result  # where it lies
    inherited: Sequence[Result] = ()  # the statements that fail through it


@dataclass(frozen=True)
class Ledger(Displayed):
    """Results in the order of the sources. `ledger["theorem-3.2"]` picks one."""

    statements: Sequence[Result]
    seed: int
    false_alarm: float  # a bound on the probability that any simulated interval misses
    misprints: Sequence[Misprint]
    nothing_to_check: Sequence[NothingToCheck]
    sources: Sequence[Source] = ()

    def __iter__(self) -> Iterator[Result]:
        return iter(self.statements)

    def __getitem__(self, id: str) -> Result:
        return {result.id: result for result in self.statements}[id]

    @property
    def ok(self) -> bool:
        return bool(self.statements) and not any(result.failures for result in self.statements)

    @property
    def errata(self) -> list[Result]:
        """The statements that fail as printed, the gravest first."""
        errata = (result for result in self.statements if result.is_erratum)
        return sorted(errata, key=lambda result: _rank_finding(result.kind, result))

    @property
    def findings(self) -> list[Finding]:
        """Errata and gaps in proofs, the gravest first. What is inherited goes with its root."""
        errata = [result for result in self.statements if result.is_erratum]
        ids = {result.id for result in errata}
        findings = [
            Finding(
                root.kind, root, [inheritor for inheritor in errata if inheritor.root == root.id]
            )
            for root in errata
            if root.root not in ids
        ]
        # A step and the theorem that it serves share one text, and the theorem comes later.
        invalid = {r.proof_finding: r for r in self.statements if r.proof_finding}
        findings += [Finding("gap", result) for result in invalid.values()]
        return sorted(findings, key=lambda finding: _rank_finding(finding.kind, finding.result))


def _rank_finding(kind: str | None, result: Result) -> tuple[float, int, int]:
    """Return a sort key: the statement's `rank`, then the kind, then the number of dependents."""
    rank = inf if result.rank is None else result.rank
    return rank, KINDS_BY_SEVERITY.index(kind or "error"), -len(result.touches)
