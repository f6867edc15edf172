"""The argmax weights of small samples: a dynamic program over cells, in dictionaries."""

from collections import defaultdict
from functools import lru_cache
from math import comb

from rrla.exact.fit.scoring import ArgmaxWeights, CellStage, Maximizers, Scoring, break_tie
from rrla.setting.problem import Ties

ScoreState = tuple[tuple[int, ...], tuple[Maximizers, ...]]  # by row: score, maximizers

SMALL_T = 12


def is_small(scoring: Scoring, T: int) -> bool:
    """Return whether this method finishes before the array methods would be set up."""
    if T > 3 * SMALL_T:
        return False
    # Each state holds up to a score for every candidate.
    operation_count = comb(T + len(scoring.weights), T) * max(scoring.candidate_count // 10, 1)
    return operation_count <= (100_000 if T <= SMALL_T else 2000)


@lru_cache(maxsize=4096)
def compute_argmax_weights(scoring: Scoring, T: int) -> ArgmaxWeights:
    """Return the weights at every size from 0 to `T`."""
    start = (0,), ((),)
    states: dict[ScoreState, dict[int, int]] = {start: {0: 1}}
    for stage in scoring.stages:
        next_states: dict[ScoreState, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        powers = [stage.weight**count for count in range(T + 1)]
        for (scores, maximizers), by_size in states.items():
            state = (
                tuple([scores[row] for row in stage.source]),
                tuple(
                    [stage.entering.get(i, maximizers[row]) for i, row in enumerate(stage.source)]
                ),
            )
            for count in range(T + 1 - min(by_size)):
                target = next_states[_advance_state(state, stage, count, scoring.ties)]
                for n, weight in by_size.items():
                    if n + count <= T:
                        target[n + count] += weight * comb(n + count, n) * powers[count]
        states = next_states
    rows = {
        maximizers[0]: [row[n] for n in range(T + 1)] for (_, maximizers), row in states.items()
    }
    return scoring.split_ties(rows)


def _advance_state(state: ScoreState, stage: CellStage, count: int, ties: Ties) -> ScoreState:
    """Return the state after `count` points of the cell of `stage`."""
    scores, maximizers = state
    increment, maxima, merged_maximizers = stage.increment, [], []
    for first, *others in stage.merged:
        maximum, group_maximizers = scores[first] + count * increment[first], maximizers[first]
        for row in others:
            score = scores[row] + count * increment[row]
            if score > maximum:
                maximum, group_maximizers = score, maximizers[row]
            elif score == maximum:
                group_maximizers = break_tie(group_maximizers + maximizers[row], ties)
        maxima.append(maximum)
        merged_maximizers.append(group_maximizers)
    return tuple([maximum - maxima[0] for maximum in maxima]), tuple(merged_maximizers)
