"""One transition of a Markov chain on integer vectors, applied to lower bounds in floats.

As in `pmf_bounds`, every result is rounded down, so dropping a state only loosens the bounds.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rrla.exact.numerics.arrays import Array, rank_rows
from rrla.exact.numerics.pmf_bounds import MIN_PROBABILITY, compute_round_down_factor, round_down
lazy from rrla.exact.numerics.sparse_kernel import add_weighted_rows

MIN_STATE_PROBABILITY = 1e-16
MAX_COORDINATE = 2**60


class TransitionGroup(NamedTuple):
    """Source states whose moves have the same probabilities."""

    values: Array  # [state, column]; the columns are disjoint events that the transition ignores
    successors: Array  # [coordinate, state, move]
    probabilities: Array  # [move]


def apply_transition(groups: Sequence[TransitionGroup]) -> tuple[Array, Array]:
    """Return the sorted successor states and their values, without the negligible states."""
    successors = np.hstack([s.reshape(len(s), -1) for _, s, _ in groups])
    targets, examples = rank_rows(successors, successors.shape[1])
    result, start = np.zeros((len(examples), groups[0].values.shape[1])), 0
    for values, _, probabilities in groups:
        stop = start + len(values) * len(probabilities)
        group_targets, start = targets[start:stop], stop
        if result.shape[1] == 1:  # this needs no import of numba
            terms = (values * probabilities).ravel()
            result[:, 0] += np.bincount(group_targets, terms, len(result))
        else:
            add_weighted_rows(values, probabilities, group_targets, result)
    result *= result >= MIN_PROBABILITY
    result *= compute_round_down_factor(int(np.bincount(targets).max()) + 1)
    retained = result.sum(axis=1) >= MIN_STATE_PROBABILITY
    return successors[:, examples[retained]].T.astype(np.int64), result[retained]


def build_matrix(targets: Array, probabilities: Array, target_count: int) -> Array:
    """Return the transition matrix [source, target] for `targets[source, move]`."""
    indices = targets + target_count * np.arange(len(targets))[:, None]
    weights = np.repeat(probabilities[None], len(targets), axis=0)
    size = len(targets) * target_count
    return np.bincount(indices.ravel(), weights.ravel(), size).reshape(-1, target_count)


class MatrixPower(NamedTuple):
    """Lower bounds over several steps. Every state, transient or absorbing, has a class."""

    transition: Array  # [state, transient state]
    absorbed: Array  # [state, class]: the probability of absorption there within these steps
    counts: Array  # [state, class]: the expected number of steps that start there

    def compose_with(self, later: MatrixPower, later_step_count: int) -> MatrixPower:
        term_count = int(np.count_nonzero(self.transition, axis=1).max())
        transition, absorbed, counts = (round_down(self.transition @ a, term_count) for a in later)
        transition *= transition >= MIN_PROBABILITY
        counts += self.counts + later_step_count * self.absorbed
        return MatrixPower(
            transition, round_down(self.absorbed + absorbed, 1), round_down(counts, 3)
        )
