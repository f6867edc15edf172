"""The simulation route on a tree: random paths, each drawn one variable after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm

import numpy as np

from rrla.routes.simulation import Trial
from rrla.runtime.interval import Interval
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import Conditioning, History, Tree, Variable

RUN_COUNT = 40_000


@dataclass(frozen=True)
class PathSample:
    """Run r followed the path `paths[taken[r]]`."""

    trial: Trial
    paths: list[History]
    taken: np.ndarray

    def estimate_expectation(self, variable: Variable) -> Interval:
        values = [variable(path) for path in self.paths]
        return self.trial.mean(np.array(values, float)[self.taken], min(values), max(values))

    def estimate_probability(self, event: Callable[[History], bool]) -> Interval:
        return self.trial.chance(np.array([event(path) for path in self.paths])[self.taken])

    def estimate_iterated_expectation(
        self, variable: Variable, conditioning: Conditioning
    ) -> Interval:
        """Estimate E E[variable | conditioning], by grouping the runs."""
        total = Interval.from_value(0)
        for value in dict.fromkeys(map(conditioning, self.paths)):
            in_group = np.array([conditioning(path) == value for path in self.paths])[self.taken]
            group = PathSample(self.trial, self.paths, self.taken[in_group])
            total += self.trial.chance(in_group) * group.estimate_expectation(variable)
        return total


@lru_cache(maxsize=16)
def simulate_paths(tree: Tree, trial: Trial, given: History = ()) -> PathSample:
    """Draw independent paths that extend `given`. Results are cached by argument."""
    level, node_indices = [given], np.zeros(RUN_COUNT, dtype=np.intp)
    for _ in range(len(given), tree.m):
        distributions = [tree.after[history] for history in level]
        sizes = np.array([len(distribution) for distribution in distributions])
        cdf = np.full((sizes.max() - 1, len(distributions)), np.inf)
        for node, distribution in enumerate(distributions):
            pmf = np.array(list(distribution.values()), float)
            cdf[: len(pmf) - 1, node] = np.cumsum(pmf)[:-1]
        branch = (cdf[:, node_indices] <= trial.rng.random(RUN_COUNT)).sum(axis=0)
        node_indices = (np.cumsum(sizes) - sizes)[node_indices] + branch
        level = [(*history, u) for history in level for u in tree.after[history]]
    return PathSample(trial, level, node_indices)


class LearnerRuns:
    """The learner on random examples. Losses are multiples of `unit`, so ties are exact.

    Each array is indexed [round, run], and round 0 is the lecture's round 1. `given` fixes the
    examples of the first rounds: one for all runs, or one for each run.
    """

    def __init__(
        self, learner: OnlineLearner, trial: Trial, given: Sequence[int] | np.ndarray = ()
    ) -> None:
        self.learner, self.trial = learner, trial
        cdf = np.cumsum(np.array(learner.D, float))[:-1]
        uniforms = trial.rng.random((learner.m, RUN_COUNT))
        # Indices are stored in the narrowest type, because many of these objects are cached.
        index_type = np.min_scalar_type(len(learner.D) * len(learner.loss))
        self.examples = np.zeros(uniforms.shape, index_type)
        for threshold in cdf:
            self.examples += uniforms >= threshold
        for i, z in enumerate(given):
            self.examples[i] = z
        self.held = np.zeros_like(self.examples)
        for i in range(1, learner.m):
            self.held[i] = np.take(learner.update, self._encode_cells(i - 1))
        risks = [learner.compute_risk(h) for h in range(len(learner.loss))]
        scale = lcm(*(value.denominator for row in (risks, *learner.loss) for value in row))
        self.unit = Fraction(1, scale)
        self._risk_table = np.array([int(risk * scale) for risk in risks])
        self._loss_table = np.array([[int(loss * scale) for loss in row] for row in learner.loss])

    def _encode_cells(self, rounds: int | slice) -> np.ndarray:
        """Return the index of (hypothesis, example) in a flattened table [h][z]."""
        return self.held[rounds] * len(self.learner.D) + self.examples[rounds]

    @property
    def risks(self) -> np.ndarray:
        return self._risk_table.take(self.held)

    @property
    def losses(self) -> np.ndarray:
        return self._loss_table.take(self._encode_cells(slice(None)))

    @cached_property
    def excess(self) -> np.ndarray:
        """m·f(S), in units."""
        return self.risks.sum(axis=0) - self.losses.sum(axis=0)

    def estimate_expected_f(self) -> Interval:
        learner = self.learner
        return self.trial.mean(self.excess * float(self.unit / learner.m), -learner.c, learner.c)


@lru_cache(maxsize=16)
def simulate_learner(learner: OnlineLearner, trial: Trial, given: History = ()) -> LearnerRuns:
    """Return `LearnerRuns`, cached by argument."""
    return LearnerRuns(learner, trial, given)
