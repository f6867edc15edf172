"""The argmax distribution at a large size, in floats with a proved error bound.

With a Poisson number of points the cell counts are independent, and every entry is a probability.
Only sums and products of positive numbers occur, so k roundings change a result by a factor within
(1 ± 2⁻⁵²)ᵏ. Entries below a cutoff are dropped, and their mass is added to the radius.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import fsum
from typing import NamedTuple

import numpy as np
from flint import arb

from rrla.exact import costs
from rrla.exact.fit.argmax.dp_states import AnonymousScoreStates, Convolution, ScoreStates
from rrla.exact.fit.scoring import CellStage, Scoring
from rrla.exact.numerics.arrays import Array
from rrla.runtime.budget import check_budget
from rrla.runtime.progress import track_progress

# The product of two cutoffs is far above the smallest float, so nothing underflows.
MIN_CUTOFF = 2.0**-140
MAX_FORWARD_CANDIDATES = 8  # with more, a second pass is faster than an entry per maximizer
CHUNK_SIZE = 256  # terms that are added in floats; the chunks' sums are added exactly


class ConvolutionStage(NamedTuple):
    stage: CellStage
    convolution: Convolution
    series: Array
    values: Array


def enclose_argmax_probabilities(
    scoring: Scoring, sizes: range, cutoff: float = MIN_CUTOFF
) -> list[list[arb]]:
    """Return [candidate][i]: a ball around P(candidate is the argmax) at `sizes[i]`."""
    solver = _FloatSolver(scoring, sizes, max(cutoff, MIN_CUTOFF))
    use_two_passes = len(sizes) == 1 and scoring.candidate_count > MAX_FORWARD_CANDIDATES
    weights = solver.run_forward_backward() if use_two_passes else solver.run_forward()
    error = arb(1, solver.rounding_count * 2.0**-51)
    dropped_mass = arb(0).union(arb(2 * solver.cutoff) * solver.dropped_count)
    size_probabilities = _compute_poisson_pmf(arb(solver.mean), sizes[-1])[sizes[0] :]
    return [
        [(error * w + dropped_mass) / q for w, q in zip(row, size_probabilities, strict=True)]
        for row in weights
    ]


class _FloatSolver:
    def __init__(self, scoring: Scoring, sizes: range, cutoff: float) -> None:
        self.scoring, self.sizes, self.cutoff = scoring, sizes, cutoff
        self.T, self.mean = sizes[-1], (sizes[0] + sizes[-1]) // 2
        self.task = f"the enclosed distribution of f̂ at T = {self.T}"
        self.rounding_count = self.dropped_count = 0
        check_budget(self.task, *costs.estimate_float_setup(scoring, self.T))

    def run_forward(self) -> list[list[arb]]:
        """Track the maximizers in each entry, so that the final entries cover every size."""
        states, sizes = ScoreStates(self.scoring, self.T, 1, self.task), self.sizes
        for step in self._iter_stages(states):
            values = step.values
        maximizer_sets, indices = states.index_outcomes(sizes)
        cells = len(maximizer_sets) * len(sizes)
        sums = np.bincount(indices, values, cells)[:cells].reshape(len(maximizer_sets), len(sizes))
        self.rounding_count += int(np.bincount(indices, minlength=cells)[:cells].max())
        rows = {s: [*map(arb, row)] for s, row in zip(maximizer_sets, sums.tolist(), strict=True)}
        weights, unit = self.scoring.split_ties(rows)
        return [[arb(weight) / unit for weight in row] for row in weights]

    def run_forward_backward(self) -> list[list[arb]]:
        """Compute backwards the probability that each row's maximizer is the final argmax.

        A candidate's probability is then a sum over the entries at which its group first merges.
        """
        states = AnonymousScoreStates(self.scoring, self.T, 4, self.task)
        history = [(step, states.shares) for step in self._iter_stages(states)]
        weights, later = [arb(0)] * self.scoring.candidate_count, {0: (states.n == self.T) * 1.0}
        for (stage, convolution, series, values), shares in reversed(history):
            check_budget(self.task, 0)
            earlier = {}
            for j, final in later.items():
                for row in stage.merged[j]:
                    row_final = final * shares[row] if row in shares else final
                    if maximizers := stage.entering.get(row):
                        sums = np.add.reduceat(
                            row_final * values, np.arange(0, len(values), CHUNK_SIZE)
                        )
                        for f in maximizers:
                            weights[f] = arb(fsum(sums.tolist())) / len(maximizers)
                    else:
                        row_final = convolution.apply_transposed(row_final, series)
                        earlier[stage.source[row]] = row_final * (row_final >= self.cutoff)
            later = earlier
            self.rounding_count += 2
            self.dropped_count += len(earlier)
        # Each stage is applied in one direction only, and the forward count covers both.
        self.rounding_count += CHUNK_SIZE + 2
        return [[weight] for weight in weights]

    def _iter_stages(self, states: ScoreStates) -> Iterator[ConvolutionStage]:
        scoring, values = self.scoring, np.ones(1)
        for stage in track_progress(scoring.stages, "fitting", len(scoring.stages)):
            mean = arb(self.mean * stage.weight) / scoring.total_weight
            series = np.array([*map(float, _compute_poisson_pmf(mean, self.T, self.cutoff))])
            first, last = np.flatnonzero(series >= self.cutoff)[[0, -1]].tolist()
            series = series[first : last + 1]
            convolution, lines = states.plan_convolution(stage, range(first, last + 1))
            values = convolution.apply_forward(convolution.gather_values(values), series)
            self.rounding_count += int(np.bincount(convolution.slots).max()) + len(series) + 3
            self.dropped_count += len(values) + self.T + 1
            selected_indices = np.flatnonzero(values >= self.cutoff)
            values = values[selected_indices]
            states.advance_stage(stage, lines, selected_indices)
            outputs = convolution.output_indices[selected_indices]
            yield ConvolutionStage(
                stage, replace(convolution, output_indices=outputs), series, values
            )


def _compute_poisson_pmf(mean: arb, max_count: int, cutoff: float = 0) -> list[arb]:
    """Return the pmf from 0 to `max_count`, or until its upper tail is below `cutoff`.

    The working precision must be well above 53 bits, so that each ball rounds as its midpoint.
    """
    pmf = [(-mean).exp()]
    while len(pmf) <= max_count and not (mean < len(pmf) and pmf[-1] < cutoff):
        pmf.append(pmf[-1] * mean / len(pmf))
    return pmf
