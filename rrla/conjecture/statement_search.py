"""The search and the prover of `rrla check`, applied to the claims of a statement."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

from rrla.conjecture.notation import get_local_notation
from rrla.conjecture.search.parameter_search import ParameterSearch
from rrla.conjecture.search.problem_search import run_round
from rrla.conjecture.search.schedule import SHORT_SCHEDULE, SearchRound, adapt_schedule
from rrla.conjecture.search.trial import Target
from rrla.errors import OutOfReach
from rrla.experiment.distribution import validate_runs
from rrla.experiment.execution import Instance
from rrla.experiment.statement import ExperimentStatement
from rrla.formula.parser import parse_conditions
from rrla.formula.printer import format_text
from rrla.formula.syntax import Clause
from rrla.ledger.checker import SearchResults
from rrla.ledger.problems import PROBLEMS
from rrla.ledger.statement import Claim, Statement
from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import Hypothesis
from rrla.setting.problem import Problem
from rrla.setting.writer import dumps
lazy from rrla.conjecture.prover.proving import Prover

ROUND_TIMEOUT = 10.0  # CPU seconds, far more than a round's budget takes
SHARED_DESCRIPTION = (
    "all routes run the one function that describes the experiment, so they do not check that "
    "description"
)
SIZE_GETTERS: list[Callable[[Problem], int | Fraction]] = [
    *map(attrgetter, ["I", "J", "k", "T", "V", "reward_bound"])
]


def search_counterexamples(statement: Statement, seed: int = 0) -> tuple[SearchResults, list[str]]:
    """Search against each printed and each corrected formula, and describe the search's extent."""
    if statement.domain is PROBLEMS:
        return _search_problems(statement, seed), []
    if isinstance(statement, ExperimentStatement):
        return _search_parameters(statement, seed)
    return SearchResults(), ["not searched: only the examples and the domain's sweep were tried"]


def prove_claim(statement: Statement, claim: Claim) -> Sequence[str] | None:
    """Return the facts from which the true form of `claim` is defined and true, or None."""
    if isinstance(statement, ExperimentStatement):
        return None  # there are no facts about its names
    target = build_target(statement, claim.true_formula, claim.where, claim.true_hypotheses)
    proof = Prover().prove_defined(target.notation, target.clauses[0])
    return None if proof is None else list(proof.rests_on)


def build_target(
    statement: Statement, text: str, where: str | None = None, assumes: Sequence[Hypothesis] = ()
) -> Target:
    """Parse `text` and `where` in `statement`'s names, under its hypotheses and `assumes`."""
    conditions = parse_conditions(where, statement.vocabulary) if where else ()
    notation = replace(get_local_notation(statement), hypotheses=(*statement.hypotheses, *assumes))
    return Target(notation, [Clause(conditions, statement.parse_formula(text))])


def find_counterexample(
    target: Target,
    seed: int = 0,
    initial_problems: Sequence[Problem] = (),
    rounds: Iterable[SearchRound] = SHORT_SCHEDULE,
) -> tuple[Problem | None, set[Problem]]:
    """Return a shrunk counterexample or None, and the problems on which `target` held."""
    schedule, held = adapt_schedule(target, rounds, {}), set[Problem]()
    for round_seed, search_round in enumerate(schedule, seed * len(schedule)):
        case, coverage = run_round(
            target, search_round, round_seed, ROUND_TIMEOUT, initial_problems
        )
        held |= {passed.instance for passed in coverage.held}
        if case:
            return case.instance, held
    return None, held


def _search_problems(statement: Statement, seed: int) -> SearchResults:
    examples = [e for e in statement.examples.values() if isinstance(e, Problem)]
    witnesses: dict[str, Problem] = {}
    largest: dict[Problem, None] = {}
    for name, target in _iter_targets(statement):
        witness, held = find_counterexample(target, seed, examples)
        if witness:
            witnesses[f"searched: {name}"] = witness
        elif ordered := sorted(held, key=dumps):  # a set's order differs between runs
            largest |= dict.fromkeys(max(ordered, key=get_size) for get_size in SIZE_GETTERS)
    return SearchResults(witnesses, list(largest))


def _search_parameters(
    statement: ExperimentStatement, seed: int
) -> tuple[SearchResults, list[str]]:
    witnesses: dict[str, Instance] = {}
    extremes: dict[Instance, None] = {}
    remarks = [SHARED_DESCRIPTION]
    for name, target in _iter_targets(statement):
        search = ParameterSearch(target, statement.ranges, seed)
        if witness := search.find_counterexample(next(iter(statement.examples.values()))):
            with suppress(OutOfReach):
                validate_runs(witness)  # it may take branches that the examples do not
            witnesses[str(witness)] = witness
        else:
            extremes |= dict.fromkeys(search.list_extreme_instances())
            subject = "the corrected formula" if name.endswith(", corrected") else "the formula"
            remarks += _describe_search(subject, search, statement)
    return SearchResults(witnesses, list(extremes)), remarks


def _describe_search(
    subject: str, search: ParameterSearch, statement: ExperimentStatement
) -> Iterator[str]:
    coverage = search.coverage
    too_large, undefined = len(coverage.unreached.keys() - coverage.held), len(coverage.undefined)
    yield (
        f"in the search, {subject} held at {len(coverage.held):,} "
        + f"choice{'s' * (len(coverage.held) != 1)} of the parameters"
        + f", was undefined at {undefined:,}" * bool(undefined)
        + f", and was not decided at {too_large:,}" * bool(too_large)
    )
    if coverage.cut_short:
        yield "a timeout cut that search short"
    if reason := _explain_triviality(search, statement):
        yield f"{subject} is trivial there, as {reason}"


def _explain_triviality(search: ParameterSearch, statement: ExperimentStatement) -> str | None:
    """Return why a bound on a probability said nothing in any trial, if so."""
    formula = search.target.clauses[0].formula
    is_inequality = formula.relation[0] in "<>"
    for position, side in enumerate((formula.left, formula.right)):
        quantity = statement.claim_parser.moments.get(format_text(side))
        if is_inequality and search.sides and quantity and quantity.moment.operator == "P":
            is_upper_bound = formula.relation[0] == "<>"[position]
            bounds = [Interval.from_value(sides[1 - position]) for sides in search.sides]
            if all(b.low >= 1 if is_upper_bound else b.high <= 0 for b in bounds):
                return f"its bound is never {'below 1' if is_upper_bound else 'above 0'}"
            if all(
                sides[position] == (extreme := int(not is_upper_bound)) for sides in search.sides
            ):
                return f"its probability is always {extreme}"
    return None


def _iter_targets(statement: Statement) -> Iterator[tuple[str, Target]]:
    for claim in statement.claims:
        forms = {claim.name: (claim.printed, claim.assumes)}
        if claim.has_repair:
            forms[f"{claim.name}, corrected"] = claim.true_formula, claim.true_hypotheses
        for name, (text, assumes) in forms.items():
            if statement.is_testable(text) and statement.is_testable(claim.where):
                yield name, build_target(statement, text, claim.where, assumes)
