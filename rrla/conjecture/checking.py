"""`check`: a user's conjecture is refuted, proved, or reported as not refuted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import batched
from time import process_time

from rrla.conjecture.name_resolution import parse_conjecture
from rrla.conjecture.result import Conjecture, add_coverage, compare_sides, describe_target
from rrla.conjecture.search import problem_search
from rrla.conjecture.search.local_search import Coverage, SearchCase, get_most_common_reason
from rrla.conjecture.search.problem_search import RoundResult
from rrla.conjecture.search.scaling import LARGE_CYCLES, extract_size_hints
from rrla.conjecture.search.schedule import FULL_SCHEDULE, MAX_FIXED_T, SearchRound, adapt_schedule
from rrla.conjecture.search.trial import OperationBudget, Target, TrialResult, run_trial
from rrla.conjecture.values import FIRST_CYCLES, InstanceValues
from rrla.errors import InputError, OutOfReach, require_integer
from rrla.formula.syntax import Clause, Formula, Name, Number, iter_names
from rrla.ledger import Limit
from rrla.ledger.problems import PROBLEMS
from rrla.runtime.parallel import map_in_parallel
from rrla.runtime.progress import track_progress
from rrla.setting.problem import MAX_SAMPLE_SIZE, Problem
from rrla.setting.reader import ProblemSource, load
lazy from rrla.conjecture.prover.abbreviations import apply_abbreviations
lazy from rrla.conjecture.prover.proving import Proof, Prover

SINGLE_PROBLEM_BUDGET = 3_000_000
MAX_ROUNDS = 10_000
MEAN_ROUND_TIMEOUT = 0.8  # CPU seconds, including the time of the proof attempt
MAX_ROUND_TIMEOUT = 3.5
CONTRADICTION = Formula(Number(Fraction(0)), "==", Number(Fraction(1)))


def check(
    formula: str,
    problem: ProblemSource | None = None,
    T: int | None = None,
    V: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    rounds: int = len(FULL_SCHEDULE),
) -> Conjecture:
    """Test `formula` over the problems that satisfy (H1) and (S) and have one f**.

    With `problem`, decide it on that problem alone. `T` and `V` resize `problem`, or else are
    fixed in the search.
    """
    if not isinstance(formula, str):
        raise InputError(f'formula must be a string such as "tau <= 1", got {formula!r:.60}.')
    target = parse_conjecture(formula)
    seed, rounds = require_integer("seed", seed, 0), require_integer("rounds", rounds, 1)
    jobs = 1 if jobs is None else require_integer("jobs", jobs, 1)
    sizes = {name: require_integer(name, n, 1) for name, n in (("T", T), ("V", V)) if n is not None}
    if target.notation.domain is not PROBLEMS and (sizes or problem is not None):
        raise InputError("the formula is not about a problem, so problem, T and V do not apply.")
    if problem is not None:
        return _check_on_problem(target, load(problem, **sizes))
    if sizes.get("T", 1) > MAX_FIXED_T:
        raise OutOfReach(f"a search needs T ≤ {MAX_FIXED_T}, got {T}. For more, give --problem.")
    if sizes.get("V", 1) > MAX_SAMPLE_SIZE or rounds > MAX_ROUNDS:
        raise OutOfReach(f"a search needs V ≤ {MAX_SAMPLE_SIZE:,} and rounds ≤ {MAX_ROUNDS:,}.")
    result = replace(describe_target(target), seed=seed, fixed=sizes)
    return _search_and_prove(result, target, _iter_rounds(formula, sizes, seed, jobs, rounds))


def _check_on_problem(target: Target, problem: Problem) -> Conjecture:
    budget, coverage = OperationBudget(SINGLE_PROBLEM_BUDGET), Coverage()
    hinted = (n for c in extract_size_hints(target.clauses) for n in (c, c + 1, 3 * c))
    cycles = sorted({*range(4, 9), *LARGE_CYCLES, *hinted}) if target.has_cycles else []
    values = InstanceValues(target.notation, problem)
    result = run_trial(target, values, budget)
    coverage.record_result(SearchCase(problem), result)
    for cycle in (n for n in cycles if n > FIRST_CYCLES[-1] and result.outcome != "fails"):
        case = SearchCase(problem, cycle)
        later_values = InstanceValues(target.notation, problem, case.cycles)
        if (later := run_trial(target, later_values, budget)).outcome == "unreached":
            break
        coverage.record_result(case, later)
        if later.outcome in ("fails", "undefined") or result.outcome == "unmet":
            values, result = later_values, later
    if result.outcome == "unreached":
        reason = result.reason.rstrip(".")
        raise OutOfReach(f"{reason}. A smaller --T or a smaller problem may be in reach.")
    if result.outcome == "undefined":
        reason = _describe_undefined(result, values)
        raise InputError(f"the formula is undefined on this problem: {reason}.")
    violations = (hypothesis.find_violation(problem) for hypothesis in target.notation.hypotheses)
    return replace(
        add_coverage(describe_target(target), target, coverage),
        verdict="refuted" if result.outcome == "fails" else "not-refuted",
        comparison=compare_sides(result, values),
        outside=list(dict.fromkeys(filter(None, violations))),
        held_on=int(result.outcome == "holds"),
    )


def _describe_undefined(result: TrialResult, values: InstanceValues) -> str:
    labels = [f"{name} = {values.get_label(name, value)}" for name, value in result.binding.items()]
    return result.reason + (f", at {', '.join(labels)}" if labels else "")


def _run_round(text: str, search_round: SearchRound, seed: int, timeout: float) -> RoundResult:
    """A worker gets `text`, as a Target holds functions that cannot be pickled."""
    return problem_search.run_round(parse_conjecture(text), search_round, seed, timeout)


def _iter_rounds(
    text: str, sizes: Mapping[str, int], seed: int, jobs: int, round_count: int
) -> Iterator[RoundResult]:
    target, deadline = parse_conjecture(text), process_time() + MEAN_ROUND_TIMEOUT * round_count
    if target.fixed_instances:
        yield problem_search.try_fixed_instances(target, sizes)
    if target.notation.domain is not PROBLEMS:
        yield problem_search.try_summarized_instances(target)
        return
    rounds = (FULL_SCHEDULE[n % len(FULL_SCHEDULE)] for n in range(round_count))
    seeded = list(enumerate(adapt_schedule(target, rounds, sizes), seed * MAX_ROUNDS))
    # The first round runs alone in this process: it refutes most false formulas.
    batches = [seeded[:1], *batched(seeded[1:], jobs, strict=False)]
    for batch in track_progress(batches, "searching", len(batches)):
        # The scaling round gets its full time, however long a failed proof took.
        timeout = MAX_ROUND_TIMEOUT
        if not any(search_round.scales_minimal_problem for _, search_round in batch):
            timeout = min(max(deadline - process_time(), 0), timeout)
        tasks = [(text, search_round, round_seed, timeout) for round_seed, search_round in batch]
        yield from list(map_in_parallel(_run_round, tasks, min(jobs, len(batch)), "searching"))


def _search_and_prove(
    result: Conjecture, target: Target, rounds: Iterator[RoundResult]
) -> Conjecture:
    """Try to prove `target` after the first round, and search on until an instance confirms it."""
    coverage, has_tried_proof, proved = Coverage(), False, None
    has_limit = bool(_find_limit_names(target))
    for counterexample, round_coverage in rounds:
        coverage.merge_coverage(round_coverage)
        if counterexample:
            values = InstanceValues(target.notation, counterexample.instance, counterexample.cycles)
            failure = run_trial(target, values, OperationBudget(SINGLE_PROBLEM_BUDGET))
            result = replace(result, verdict="refuted", comparison=compare_sides(failure, values))
            return add_coverage(result, target, coverage)
        # A formula that is defined nowhere would be proved vacuously.
        if not has_tried_proof and (coverage.held or not coverage.undefined):
            has_tried_proof, proved = True, _try_proof(result, target, coverage)
        # Further rounds cannot meet a contradictory condition, or evaluate a limit.
        is_final = proved and (proved.proof == "vacuous" or (has_limit and not coverage.unmet))
        if proved and (coverage.held or is_final):
            return add_coverage(proved, target, coverage)
    if proved and not coverage.undefined and (coverage.unmet or proved.proof == "ledger"):
        return add_coverage(proved, target, coverage)
    if not coverage.held:
        raise InputError(" ".join([_explain_untested(target, coverage), *result.in_ledger]))
    return add_coverage(result, target, coverage)


def _try_proof(result: Conjecture, target: Target, coverage: Coverage) -> Conjecture | None:
    """Return `result` as proved, or None. A timeout of the prover is recorded in `coverage`."""
    prover, notation = Prover(result.fixed), target.notation

    def prove_clauses(clauses: Sequence[Clause]) -> Proof | None:
        abbreviated = (apply_abbreviations(clause, notation) for clause in clauses)
        proof = Proof.combine_all(prover.prove_clause(notation, c) for c in abbreviated)
        coverage.cut_short |= prover.timed_out
        return proof

    if not (proof := prove_clauses(target.clauses)):
        return None
    proved = replace(result, verdict="proved", rests_on=proof.rests_on)
    may_be_vacuous = not coverage.held and all(clause.conditions for clause in target.clauses)
    contradictions = [replace(clause, formula=CONTRADICTION) for clause in target.clauses]
    if may_be_vacuous and prove_clauses(contradictions):
        return replace(proved, proof="vacuous")
    return replace(proved, proof="ledger" if proof.is_quoted else "derived")


def _find_limit_names(target: Target) -> list[str]:
    statements = target.notation.declaring_statements
    names = {name.name for clause in target.clauses for name in iter_names(clause)} & {*statements}
    declarations = (d for n in sorted(names) for d in statements[n].iter_declarations(Name(n)))
    return [named.name for named in declarations if isinstance(named, Limit)]


def _explain_untested(target: Target, coverage: Coverage) -> str:
    if limits := _find_limit_names(target):
        return f"{limits[0]} is a limit that no search can test, and no proof was found."
    if reasons := coverage.undefined or coverage.unreached:
        hint = " A condition can leave such indices out." * bool(coverage.undefined)
        reason = get_most_common_reason(reasons)
        return f"the formula was decided on none of {len(reasons)} problems: {reason}.{hint}"
    if coverage.unmet:
        return (
            f"its condition was met on none of {len(coverage.unmet):,} problems, so nothing was "
            "tested. Weaken the condition, or give a problem that meets it with --problem."
        )
    return "no problem that meets the hypotheses was in reach. Give one with --problem."
