"""The exact distribution of the credits at one input, cycle by cycle, in dictionaries.

NRLA also accumulates scores. Given the model's answers so far they are independent of the credits,
so the joint distribution is a sum of products. For RRLA it has a single term.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from rrla.exact import costs
from rrla.exact.credits.increments import (
    Credits,
    IncrementWeights,
    compute_increments,
    compute_mixed_increment,
    scale_initial_credits,
    select_advisor,
    sum_weighted_increments,
)
from rrla.exact.credits.nrla_scores import AnswerWeights, CumulativeScores
from rrla.runtime.budget import CostForecast
from rrla.runtime.progress import track_progress
from rrla.setting.problem import Algorithm, Problem


class ProductTerm(NamedTuple):
    credits: Mapping[Credits, int]
    scores: Any  # a polynomial of `CumulativeScores`, or None for RRLA

    @property
    def mass(self) -> int:
        return 1 if self.scores is None else int(sum(self.scores.coeffs()))


class CreditChain:
    """If `relative`, only credit differences are stored. `total` divides weights and gains."""

    def __init__(self, problem: Problem, x: int, algorithm: Algorithm, relative: bool) -> None:
        self.problem, self.x, self.relative = problem, x, relative
        self.training = CumulativeScores(problem, x) if algorithm == "nrla" else None
        scores = self.training.start if self.training else None
        self.terms = [ProductTerm({scale_initial_credits(problem, x): 1}, scores)]
        self.total, self.gains = 1, [0] * (problem.k + 1)
        self.get_increments = cache(self._compute_increments)

    def run_cycles(self, cycles: int, progress_label: str) -> None:
        training = self.training
        T, candidates = (self.problem.T, training.candidates) if training else (1, 0)
        task = f"the exact credits after {cycles} cycles"
        forecast = CostForecast(task, cycles * T, max_exponent=3 + min(candidates, 3))
        move_count = max(map(len, self.get_increments(None)))
        for index in track_progress(range(cycles * T), progress_label, cycles * T):
            state_count = sum(len(term.credits) for term in self.terms)
            sizes = move_count, self.total.bit_length() // 30 + index % T // 6, T
            time, memory = costs.estimate_chain_cycle(state_count, *sizes)
            if training:
                lengths = [len(term.scores) for term in self.terms]
                cost = costs.estimate_chain_scores(lengths, len(training.point), candidates, *sizes)
                forecast.add_step(time + cost.nanoseconds, memory + cost.memory)
                self.terms = [ProductTerm(c, scores * training.point) for c, scores in self.terms]
            else:
                forecast.add_step(time, memory)
            if (index + 1) % T == 0:
                self._apply_validation()

    def compute_distribution(self) -> Mapping[Credits, int]:
        distribution: Counter[Credits] = Counter()
        for term in self.terms:
            mass = term.mass
            distribution.update({c: weight * mass for c, weight in term.credits.items()})
        return distribution

    def _apply_validation(self) -> None:
        gains, total, terms = [0] * len(self.gains), 0, []
        for answers, term in self._split_by_answers():
            increments, selected, mass = self.get_increments(answers), [0] * len(gains), term.mass
            after: dict[Credits, int] = defaultdict(int)
            for credits, weight in term.credits.items():
                h = select_advisor(credits)
                selected[h] += weight
                for moved, probability in self._iter_transitions(credits, h, increments[h]):
                    after[moved] += weight * probability
            for h, increment in enumerate(increments):
                gains[h] += mass * selected[h] * sum_weighted_increments(increment)
            total += mass * sum(selected) * sum(increments[0].values())
            terms.append(ProductTerm(after, term.scores))
        growth = total // self.total
        self.gains = [old * growth + new for old, new in zip(self.gains, gains, strict=True)]
        self.total, self.terms = total, _regroup_terms(terms)

    def _split_by_answers(self) -> Iterator[tuple[AnswerWeights | None, ProductTerm]]:
        """Yield the terms, split by the model's answer where the model can be selected."""
        for distribution, scores in self.terms:
            if self.training and not all(map(select_advisor, distribution)):
                for answers, subset in self.training.split_by_answers(scores).items():
                    yield answers, ProductTerm(distribution, subset)
            else:
                yield None, ProductTerm(distribution, scores)

    def _iter_transitions(
        self, credits: Credits, h: int, increment: IncrementWeights
    ) -> Iterator[tuple[Credits, int]]:
        if self.relative and h == 0:
            return (((credits[0], *[c - d for c in credits[1:]]), w) for d, w in increment.items())
        head, credit, tail = credits[:h], credits[h], credits[h + 1 :]
        return (((*head, credit + d, *tail), w) for d, w in increment.items())

    def _compute_increments(self, answers: AnswerWeights | None) -> Sequence[IncrementWeights]:
        problem, x, training = self.problem, self.x, self.training
        if training is None:
            return compute_increments(problem, x)
        model = dict(answers or training.get_answer_weights((0,)))
        experts = ({problem.answer(h, x): training.unit} for h in range(1, problem.k + 1))
        return [compute_mixed_increment(problem, x, *pair) for pair in enumerate([model, *experts])]


def _regroup_terms(terms: list[ProductTerm]) -> list[ProductTerm]:
    """Each cycle can multiply the terms. Once they are many, keep one per credit vector."""
    if len(terms) == 1 or 2 * len(terms) <= len(set().union(*(t.credits for t in terms))):
        return terms
    by_credits: dict[Credits, Any] = defaultdict(int)
    for distribution, scores in terms:
        for credits, weight in distribution.items():
            by_credits[credits] += scores * weight
    return [ProductTerm({credits: 1}, scores) for credits, scores in by_credits.items()]
