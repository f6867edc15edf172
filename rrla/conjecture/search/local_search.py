"""Local search for a counterexample, and shrinking, over candidates of any type.

Budgets count operations, so a seed determines the result. Timeouts are a safeguard, and each one
that expires sets `Coverage.cut_short`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from random import Random
from time import process_time, thread_time
from typing import Any, NamedTuple

from rrla.conjecture.search.trial import OperationBudget, Target, TrialResult, run_trial
from rrla.conjecture.values import FIRST_CYCLES, InstanceValues
from rrla.errors import OutOfReach
from rrla.runtime.budget import set_deadline, set_time_limit, split_budget

TOURNAMENT_SIZES = (1, 2, 5, 30)
MIN_IMPROVEMENT_RATIO = 0.999  # a mutation is repeated while it scales the fitness by less
# Budgets, in operations on small fractions.
TRIAL_BUDGET = 40_000
SHRINK_BUDGET = 100_000
# Times, in CPU seconds.
SHRINK_TIMEOUT = 3.0
STARTUP_SECONDS = 1.5  # the first use of a route loads its libraries
MAX_OVERRUN_SECONDS = 2.0
OVERRUN_FACTOR = 10  # by which one trial may exceed its estimated time
DEFAULT_TIME_DIVISOR = 25


class SearchCase(NamedTuple):
    instance: Any
    cycle: int = FIRST_CYCLES[-1]  # the largest that is tried

    @property
    def cycles(self) -> list[int]:
        return sorted({*FIRST_CYCLES, self.cycle})


@dataclass
class Coverage:
    """The distinct cases that met the hypotheses, by the outcome of their trial."""

    held: set[SearchCase] = field(default_factory=set)
    unmet: set[SearchCase] = field(default_factory=set)
    undefined: dict[SearchCase, str] = field(default_factory=dict)  # with the reason
    unreached: dict[SearchCase, str] = field(default_factory=dict)
    cut_short: bool = False  # a timeout expired

    def record_result(self, case: SearchCase, result: TrialResult) -> None:
        if result.outcome in ("holds", "unmet"):
            (self.held if result.outcome == "holds" else self.unmet).add(case)
        elif result.outcome != "fails":
            reasons = self.undefined if result.outcome == "undefined" else self.unreached
            reasons[case] = result.reason.rstrip(".")

    def merge_coverage(self, other: Coverage) -> None:
        self.held |= other.held
        self.unmet |= other.unmet
        self.undefined |= other.undefined
        self.unreached |= other.unreached
        self.cut_short |= other.cut_short

    @contextmanager
    def limit_trial_time(
        self, divisor: int = DEFAULT_TIME_DIVISOR, time_limit: float = 1
    ) -> Iterator[None]:
        """Limit the estimated time of each value to `time_limit` / `divisor`, and set a timeout."""
        timeout = STARTUP_SECONDS + min(OVERRUN_FACTOR / divisor, MAX_OVERRUN_SECONDS)
        deadline = thread_time() + timeout
        try:
            with set_time_limit(time_limit), split_budget(divisor), set_deadline(timeout):
                yield
        finally:
            self.cut_short |= thread_time() > deadline


def get_most_common_reason(reasons: dict[SearchCase, str]) -> str:
    return Counter(reasons.values()).most_common(1)[0][0] if reasons else ""


class ScoredCandidate[Candidate](NamedTuple):
    candidate: Candidate
    fitness: float


class CounterexampleSignal(Exception):
    """Ends a search at `candidate`, on which the conjecture fails."""

    def __init__(self, candidate: Any) -> None:
        self.candidate = candidate


class LocalSearch[Candidate](ABC):
    """Every method that tries candidates raises CounterexampleSignal at the first that fails."""

    shrink_budget = SHRINK_BUDGET

    def __init__(self, target: Target, random: Random, timeout: float) -> None:
        self.target, self.random, self.deadline = target, random, process_time() + timeout
        self.coverage, self.operation_count = Coverage(), 0
        self.time_divisor, self.time_limit = DEFAULT_TIME_DIVISOR, 1.0
        self._results: dict[SearchCase, TrialResult] = {}
        # The fittest candidate of each niche. The fittest of all is mostly a case in which a true
        # bound is tight, so a single population would converge to it.
        self._elites: dict[Hashable, ScoredCandidate[Candidate]] = {}

    @abstractmethod
    def build_case(self, candidate: Candidate) -> SearchCase | None:
        """Return the instance for `candidate`, or None if it cannot meet the hypotheses."""

    @abstractmethod
    def classify_case(self, case: SearchCase, result: TrialResult) -> Hashable:
        """Return the niche of `case`."""

    @abstractmethod
    def mutate_candidate(self, candidate: Candidate, random: Random) -> Candidate: ...

    @abstractmethod
    def iter_simplifications(self, candidate: Candidate) -> Iterator[Candidate]: ...

    @abstractmethod
    def compute_shrink_key(self, candidate: Candidate) -> tuple[int, ...]: ...

    @abstractmethod
    def add_route_cost(self, instance: Any, cycle_count: int = 0) -> None:
        """Add the cost of one quantity on `instance` to `operation_count`."""

    def try_candidates(self, candidates: Iterable[Candidate], budget: float) -> None:
        for _, candidate in zip(self._iterate_within_budget(budget), candidates, strict=False):
            self.try_candidate(candidate)

    def scale_until_limit(self, candidates: Iterable[Candidate], budget: float) -> None:
        """Try `candidates`, which increase in size, until one exceeds the limits."""
        for _, candidate in zip(self._iterate_within_budget(budget), candidates, strict=False):
            if self.try_candidate(candidate).outcome == "unreached":
                return

    def maximize_fitness(self, budget: float) -> None:
        """Mutate the winners of tournaments, and repeat a mutation while it raises the fitness."""
        current, mutation_seed, last_fitness = None, 0, -inf
        for _ in self._iterate_within_budget(budget if self._elites else 0):
            if current is None or not current.fitness > last_fitness * MIN_IMPROVEMENT_RATIO:
                size = self.random.choice(TOURNAMENT_SIZES)
                mutation_seed = self.random.getrandbits(64)
                entrants = self.random.choices([*self._elites.values()], k=size)
                current = max(entrants, key=lambda entrant: entrant.fitness)
            last_fitness = current.fitness
            mutant = self.mutate_candidate(current.candidate, Random(mutation_seed))
            current = ScoredCandidate(mutant, self.try_candidate(mutant).fitness)

    def select_fittest(self, count: int) -> list[Candidate]:
        ranked = sorted(self._elites.values(), key=lambda elite: -elite.fitness)
        return [elite.candidate for elite in ranked[:count]]

    def try_candidate(self, candidate: Candidate) -> TrialResult:
        with self.coverage.limit_trial_time(self.time_divisor, self.time_limit):
            case, result = self._evaluate_candidate(candidate)
            if result.outcome == "fails":
                raise CounterexampleSignal(candidate)
            if case and result.fitness > -inf:
                scored = ScoredCandidate(candidate, result.fitness)
                niche = self.classify_case(case, result)
                if scored.fitness >= self._elites.setdefault(niche, scored).fitness:
                    self._elites[niche] = scored
        return result

    def shrink_counterexample(self, candidate: Candidate) -> Candidate:
        """Return a counterexample that no simplification improves, if the budget suffices."""
        search_coverage, self.coverage = self.coverage, Coverage()
        self.deadline = process_time() + SHRINK_TIMEOUT
        key, simplifications = self.compute_shrink_key(candidate), None
        for _ in self._iterate_within_budget(self.shrink_budget):
            simplifications = simplifications or self.iter_simplifications(candidate)
            simpler = next((c for c in simplifications if self.compute_shrink_key(c) < key), None)
            if simpler is None:
                break
            with self.coverage.limit_trial_time(self.time_divisor, self.time_limit):
                _, result = self._evaluate_candidate(simpler)
            # Building the case may have repaired `simpler` in place.
            if result.outcome == "fails" and (new_key := self.compute_shrink_key(simpler)) < key:
                candidate, key, simplifications = simpler, new_key, None
        search_coverage.cut_short |= self.coverage.cut_short
        self.coverage = search_coverage
        return candidate

    def run_case(self, case: SearchCase) -> TrialResult:
        operation_limit = TRIAL_BUDGET * DEFAULT_TIME_DIVISOR // self.time_divisor
        budget = OperationBudget(operation_limit)
        notation = self.target.notation
        values = InstanceValues(notation, case.instance, case.cycles, self.add_route_cost)
        result = run_trial(self.target, values, budget)
        self.operation_count += operation_limit - max(budget.remaining, 0)
        return result

    def _iterate_within_budget(self, budget: float) -> Iterator[None]:
        limit = self.operation_count + budget
        while self.operation_count < limit:
            if process_time() > self.deadline:
                self.coverage.cut_short = True
                return
            yield

    def _evaluate_candidate(self, candidate: Candidate) -> tuple[SearchCase | None, TrialResult]:
        try:
            if (case := self.build_case(candidate)) is None:
                return None, TrialResult("unmet")
        except OutOfReach:
            return None, TrialResult("unreached")
        if case not in self._results:
            self._results[case] = self.run_case(case)
            self.coverage.record_result(case, self._results[case])
        return case, self._results[case]
