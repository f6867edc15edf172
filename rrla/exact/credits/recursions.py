"""Recursions on integer increment weights: running minima, and time-varying increments."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import prod

from rrla.errors import OutOfReach
from rrla.exact.credits.increments import Credits, IncrementWeights, select_advisor

MAX_MINIMUM_TRANSITIONS = 200_000
MAX_CREDIT_TRANSITIONS = 400_000


def compute_running_minimum_weights(increment: IncrementWeights, n: int) -> IncrementWeights:
    """Lindley's recursion: a first step ξ before a maximum depth D makes it max(0, D − ξ)."""
    depths: dict[int, int] = {0: 1}
    for _ in range(n):
        if len(depths) * max(n * len(increment), len(depths)) > MAX_MINIMUM_TRANSITIONS:
            raise OutOfReach(f"the running minimum over {n} steps has too many values")
        before, depths = depths, defaultdict(int)
        for (depth, probability), (xi, weight) in product(before.items(), increment.items()):
            depths[max(0, depth - xi)] += probability * weight
    return depths


def compute_highest_minimum_weight(
    start: Credits, depths: Sequence[IncrementWeights], h: int
) -> int:
    """Return the weight with which `h` is selected after each credit drops by its `depths`."""

    def sum_weights_below(g: int, low: int) -> int:
        return sum(q for depth, q in depths[g].items() if (start[g] - depth, g) < (low, h))

    others = [g for g in range(len(start)) if g != h]
    return sum(
        q * prod(sum_weights_below(g, start[h] - depth) for g in others)
        for depth, q in depths[h].items()
    )


def compute_selection_weights(
    start: Credits, cycles: Sequence[Sequence[IncrementWeights]]
) -> list[list[int]]:
    """Return [j][h]: the weight of selecting h after j cycles, given each cycle's increments.

    Only credit differences matter, so the model's credit is fixed at 0.
    """
    states: dict[Credits, int] = {tuple(c - start[0] for c in start): 1}
    history = []
    for distributions in [*cycles, [{}] * len(start)]:
        if len(cycles) * len(states) * max(map(len, distributions)) > MAX_CREDIT_TRANSITIONS:
            raise OutOfReach(f"the credits over {len(cycles)} cycles have too many values")
        before, states, selected = states, defaultdict(int), [0] * len(start)
        for c, probability in before.items():
            h = select_advisor(c)
            selected[h] += probability
            for increment, weight in distributions[h].items():
                moved = (
                    (*c[:h], c[h] + increment, *c[h + 1 :])
                    if h
                    else (0, *(b - increment for b in c[1:]))
                )
                states[moved] += probability * weight
        history.append(selected)
    return history
