"""One seeded experiment: its random runs, and the confidence intervals computed from them."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from rrla.errors import OutOfReach, require_integer
from rrla.routes.simulation import confidence_intervals
from rrla.routes.simulation.engine import Change
from rrla.routes.simulation.runs import Runs, check_array_size, simulate_final_states
from rrla.routes.simulation.sampling import Sampler
from rrla.runtime.interval import Interval
from rrla.setting.problem import MAX_SAMPLE_SIZE, Algorithm, Problem

Bound = Fraction | int | float


class Trial:
    """Each interval excludes its true value with probability at most `alpha`.

    This requires i.i.d. values, and a range [low, high] that is fixed before they are drawn.
    `intervals` counts the intervals returned, for the union bound.
    """

    def __init__(self, seed: int, alpha: float = 1e-11) -> None:
        self.seed = seed
        self.alpha = alpha
        self.rng = np.random.default_rng(seed)
        self.intervals = 0
        self._runs: dict[tuple[Problem, int, int, Algorithm, Change | None], Runs] = {}

    def mean(self, values: ArrayLike, low: Bound, high: Bound) -> Interval:
        """Return a confidence interval for the expectation of `values`, in [`low`, `high`]."""
        self.intervals += 1
        support = Interval(Fraction(low), Fraction(high))
        return confidence_intervals.bound_mean(values, support, self.alpha)

    def chance(self, events: ArrayLike) -> Interval:
        """Return a confidence interval for the probability of the Boolean `events`."""
        self.intervals += 1
        return confidence_intervals.bound_probability(events, self.alpha)

    def covariance(self, a: ArrayLike, b: ArrayLike, low: Bound, high: Bound) -> Interval:
        """Return a confidence interval for Cov(`a`, `b`). Both lie in [`low`, `high`]."""
        self.intervals += 1
        support = Interval(Fraction(low), Fraction(high))
        return confidence_intervals.bound_covariance(a, b, support, self.alpha)

    def runs(
        self,
        problem: Problem,
        cycles: int = 1,
        runs: int = 200_000,
        algorithm: Algorithm = "rrla",
        change: Change | None = None,
    ) -> Runs:
        """Simulate independent runs of the algorithm. Results are cached by argument.

        With `change=(m, other)`, the cycles after the first m sample from the ρ of `other`.
        """
        key = problem, cycles, runs, algorithm, change
        if key not in self._runs:
            seed = int(self.rng.integers(2**63))
            self._runs[key] = simulate_final_states(problem, cycles, runs, seed, algorithm, change)
        return self._runs[key]

    def samples(self, problem: Problem, size: int, runs: int) -> np.ndarray:
        """Draw `runs` new samples of `size` points, as counts indexed [run, x, y]."""
        size, runs = require_integer("size", size, 0), require_integer("runs", runs)
        check_array_size(runs * problem.I * problem.J)
        if size > MAX_SAMPLE_SIZE:
            raise OutOfReach(f"size must be at most {MAX_SAMPLE_SIZE:,}, got {size:,}")
        counts = Sampler(problem.rho, size, runs).draw_counts(self.rng, 1, runs)
        return np.moveaxis(counts[:, :, 0], -1, 0).astype(int)
