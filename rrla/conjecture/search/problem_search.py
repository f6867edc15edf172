"""The search over problems of the paper's setting, and trials on listed instances."""

from bisect import bisect
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

from rrla import exact
from rrla.conjecture.search import mutations, scaling
from rrla.conjecture.search.candidate import CandidateProblem, repair_candidate
from rrla.conjecture.search.generator import (
    SizeChoices,
    generate_candidate,
    iter_degenerate_candidates,
)
from rrla.conjecture.search.local_search import (
    DEFAULT_TIME_DIVISOR,
    TRIAL_BUDGET,
    CounterexampleSignal,
    Coverage,
    LocalSearch,
    SearchCase,
)
from rrla.conjecture.search.scaling import ScalingAxis
from rrla.conjecture.search.schedule import SearchRound
from rrla.conjecture.search.trial import OperationBudget, Target, TrialResult, run_trial
from rrla.conjecture.values import InstanceValues
from rrla.errors import OutOfReach, Undefined
from rrla.setting.problem import Problem

type RoundResult = tuple[SearchCase | None, Coverage]  # a counterexample, and the other cases

MIN_LARGE_HINT = 300
HINTED_TIME_DIVISOR = 2  # a size that the formula itself names gets a larger time limit
# The engine overestimates a problem with a rare label about 20-fold. It takes 1 s at T = 10⁴.
RARE_LABEL_TIME_LIMIT = 50
AXIS_BUDGET = 2000
SUMMARY_BUDGET = 700_000


class ProblemSearch(LocalSearch[CandidateProblem]):
    def __init__(self, target: Target, sizes: SizeChoices, random: Random, timeout: float) -> None:
        super().__init__(target, random, timeout)
        self.sizes = sizes

    def build_case(self, candidate: CandidateProblem) -> SearchCase | None:
        self.operation_count += 30 + candidate.magnitudes.size * 2
        hypotheses = self.target.notation.hypotheses
        problem = repair_candidate(candidate, hypotheses, self.add_route_cost)
        if problem is None or any(h.find_violation(problem) for h in hypotheses):
            return None
        return SearchCase(problem, candidate.cycle)

    def classify_case(self, case: SearchCase, result: TrialResult) -> Hashable:
        """Classify by where r₀ > 0, where γ or another label exceeds r₀, and the size of p_miss."""
        problem = case.instance
        with suppress(OutOfReach, Undefined):
            rows = problem.model_rewards, problem.best_predictor, exact.gamma(problem)
            input_types = frozenset(
                (rewards[u] > 0, gamma > rewards[u], max(rewards) > rewards[u])
                for rewards, u, gamma in zip(*rows, strict=True)
            )
            return input_types, bisect((0.05, 0.35), exact.p_miss(problem))
        return None

    def mutate_candidate(self, candidate: CandidateProblem, random: Random) -> CandidateProblem:
        return mutations.mutate_candidate(candidate, self.sizes, random)

    def iter_simplifications(self, candidate: CandidateProblem) -> Iterator[CandidateProblem]:
        return mutations.iter_simplifications(candidate, self.sizes)

    def compute_shrink_key(self, candidate: CandidateProblem) -> tuple[int, ...]:
        return mutations.compute_shrink_key(candidate)

    def add_route_cost(self, instance: Problem, cycle_count: int = 0) -> None:
        p = instance
        fit_cost = 0 if p.class_size == 1 else p.T * p.I * p.J * p.J // 2
        self.operation_count += 5 + min(fit_cost + cycle_count * min(p.V, 30) * (p.k + 1), 2000)


def run_round(
    target: Target,
    search_round: SearchRound,
    seed: int,
    timeout: float,
    initial_problems: Iterable[Problem] = (),
) -> RoundResult:
    """Run `search_round`, and shrink any counterexample.

    The round without mutation, which precedes every proof, also tries the degenerate problems.
    """
    sizes, budget, random = search_round.sizes, search_round.generation_budget, Random(seed)
    search = ProblemSearch(target, sizes, random, timeout)
    try:
        search.try_candidates(map(CandidateProblem.from_problem, initial_problems), budget)
        search.try_candidates((generate_candidate(sizes, random) for _ in count()), budget)
        if not search_round.mutation_budget:
            search.try_candidates(iter_degenerate_candidates(sizes), 2 * budget)
        if search_round.scaled_count:
            _scale_all_axes(search, search_round)
        search.maximize_fitness(search_round.mutation_budget)
    except CounterexampleSignal as signal:
        candidate = search.shrink_counterexample(signal.candidate)
        return SearchCase(candidate.to_problem(), candidate.cycle), search.coverage
    return None, search.coverage


def try_fixed_instances(target: Target, fixed_sizes: Mapping[str, int]) -> RoundResult:
    """Try each of `target.fixed_instances` that meets the hypotheses, until one fails."""
    coverage, notation = Coverage(), target.notation
    for listed in target.fixed_instances:
        instance = listed.resized(**fixed_sizes) if fixed_sizes else listed
        with suppress(OutOfReach), coverage.limit_trial_time():
            if not any(hypothesis.find_violation(instance) for hypothesis in notation.hypotheses):
                values = InstanceValues(notation, instance)
                result = run_trial(target, values, OperationBudget(TRIAL_BUDGET))
                if result.outcome == "fails":
                    return SearchCase(instance), coverage
                coverage.record_result(SearchCase(instance), result)
    return None, coverage


def try_summarized_instances(target: Target) -> RoundResult:
    """Try the instances that are too large to list, smallest first, until one fails."""
    coverage, notation, budget = Coverage(), target.notation, OperationBudget(SUMMARY_BUDGET)
    for instance in notation.declarations.summarized_instances:
        if instance.domain is notation.domain and {*notation.hypotheses} <= {*instance.meets}:
            result = run_trial(target, InstanceValues(notation, instance), budget)
            if result.outcome == "fails":
                return SearchCase(instance), coverage
            if result.outcome != "unreached":
                coverage.record_result(SearchCase(instance), result)
    return None, coverage


def _scale_all_axes(search: ProblemSearch, search_round: SearchRound) -> None:
    """Scale the minimal problem and the fittest candidates along each axis in turn."""
    hints = scaling.extract_size_hints(search.target.clauses)
    excluded = {*search_round.fixed_sizes, *([] if search.target.has_cycles else ["cycle"])}
    axes = [axis for axis in scaling.SCALING_AXES if axis.size_name not in excluded]
    minimal_problems = []
    if search_round.scales_minimal_problem:
        minimal = CandidateProblem.create_minimal(search.sizes.T[0], min(search.sizes.V))
        # One predictor needs no fit, so every size that the formula names is within the limits.
        one_predictor = replace(minimal, predictors=minimal.answers * 0)
        minimal_problems = [minimal, one_predictor] if hints else [minimal]
        if "T" not in excluded and not search.coverage.held:
            _try_large_training_size(search, minimal, hints)

    def iter_parents() -> Iterator[CandidateProblem]:
        yield from minimal_problems
        # Selected only now, as scaling may have been needed to meet the formula's conditions.
        yield from search.select_fittest(search_round.scaled_count)

    for parent in iter_parents():
        for axis in axes:
            is_minimal = parent in minimal_problems
            has_large_hint = max(hints, default=0) >= MIN_LARGE_HINT
            is_hinted = is_minimal and axis.size_name == "T" and has_large_hint
            search.time_divisor = HINTED_TIME_DIVISOR if is_hinted else DEFAULT_TIME_DIVISOR
            budget = AXIS_BUDGET * (20 if is_hinted else 5 if is_minimal else 1)
            values = axis.list_scale_values(hints)
            search.scale_until_limit((axis.scale_candidate(parent, v) for v in values), budget)
    search.time_divisor = DEFAULT_TIME_DIVISOR
    search.try_candidates(_iter_jointly_scaled(search, axes, hints), search_round.mutation_budget)


def _try_large_training_size(
    search: ProblemSearch, minimal: CandidateProblem, hints: Sequence[int]
) -> None:
    """Try a problem with p_miss near 1, at the least hinted T that meets the conditions."""
    search.time_divisor, search.time_limit = HINTED_TIME_DIVISOR, RARE_LABEL_TIME_LIMIT
    for T in (size for c in hints if c >= MIN_LARGE_HINT for size in (c, c + 1)):
        scaling.set_rare_high_reward_label(candidate := replace(minimal, T=T).copy(), 20 * T)
        if search.try_candidate(candidate).outcome != "unmet":
            break
    search.time_limit = 1


def _iter_jointly_scaled(
    search: ProblemSearch, axes: Sequence[ScalingAxis], hints: Sequence[int]
) -> Iterator[CandidateProblem]:
    """Yield the fittest candidates, or a new one, scaled along two or three axes at once."""
    random = search.random
    axes = [axis for axis in axes if axis.default_values[0] == scaling.SCALES[0]]
    while parents := search.select_fittest(4):
        candidate = random.choice([*parents, generate_candidate(search.sizes, random)])
        for axis in random.sample(axes, random.choice((2, 2, 3))):
            candidate = axis.scale_candidate(
                candidate, random.choice(axis.list_scale_values(hints))
            )
        yield candidate
