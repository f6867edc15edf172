"""NRLA's exact cumulative training scores, as far as they affect one input.

Their distribution is a polynomial with one variable per candidate, whose exponent is its score.
"""

from collections import Counter, defaultdict
from functools import cache
from math import lcm

from flint import fmpz, fmpz_mpoly, fmpz_mpoly_ctx

from rrla.exact.fit.scoring import Maximizers, break_tie, build_scorings, compute_cell_weights
from rrla.setting.problem import Problem

AnswerWeights = tuple[tuple[int, int], ...]  # the model's possible labels, with weights


class CumulativeScores:
    def __init__(self, problem: Problem, x: int) -> None:
        scoring = build_scorings(problem)[x if problem.model is None else 0]
        self.ties, self.candidates = problem.ties, scoring.candidate_count
        self.labels = range(problem.J) if problem.model is None else [f[x] for f in problem.model]
        self.unit = lcm(*range(1, self.candidates + 1)) if problem.ties == "uniform" else 1
        self.ring = fmpz_mpoly_ctx.get(("score", self.candidates))
        point = Counter(dict(zip(scoring.increments, scoring.weights, strict=True)))
        point[(0,) * self.candidates] += compute_cell_weights(problem)[1] - scoring.total_weight
        # Only differences matter, so every point adds the same to the first candidate.
        shift = max(increment[0] for increment in point)
        self.point = self.ring.from_dict(
            {
                tuple(g + shift - increment[0] for g in increment): weight
                for increment, weight in point.items()
            }
        )
        self.start = self.ring.constant(1)
        self.get_answer_weights = cache(self._compute_answer_weights)

    def split_by_answers(self, scores: fmpz_mpoly) -> dict[AnswerWeights, fmpz_mpoly]:
        parts: dict[AnswerWeights, dict[tuple[int, ...], fmpz]] = defaultdict(dict)
        for exponents, weight in scores.terms():
            state = tuple(map(int, exponents))
            top = max(state)
            tied = tuple([f for f, score in enumerate(state) if score == top])
            parts[self.get_answer_weights(tied)][state] = weight
        return {answers: self.ring.from_dict(part) for answers, part in parts.items()}

    def _compute_answer_weights(self, tied: Maximizers) -> AnswerWeights:
        """Return the answers when the `tied` candidates have the top score. They sum to `unit`."""
        maximizers = break_tie(tied, self.ties)
        votes = Counter(self.labels[f] for f in maximizers)
        return tuple(
            (u, count * self.unit // len(maximizers)) for u, count in sorted(votes.items())
        )
