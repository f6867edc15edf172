"""RRLA's exact selection probabilities at one input: the fastest method for few advisors.

Only the selected advisor's credit changes. All states that differ only in its margin therefore form
one polynomial, and a cycle is one product.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from flint import fmpz, fmpz_poly

from rrla.exact import costs
from rrla.exact.credits.increments import (
    Credits,
    IncrementWeights,
    compute_common_spacing,
    select_advisor,
)
from rrla.runtime.budget import CostForecast
from rrla.runtime.progress import track_progress

# The selected advisor, and the credits relative to the least at which it is selected.
FrozenCredits = tuple[int, Credits]

MAX_SPARSITY = 40  # zero coefficients per nonzero one


def is_applicable(increments: Sequence[IncrementWeights]) -> bool:
    """Return whether `increments` are dense enough for polynomials."""
    spacing = compute_common_spacing(increments)
    spans = (max(0, *increment) - min(0, *increment) for increment in increments)
    return max(spans) <= MAX_SPARSITY * spacing * max(map(len, increments))


def compute_selection_statistics(
    start: Credits, increments: Sequence[IncrementWeights], n: int
) -> tuple[list[Fraction], list[Fraction]]:
    """Return, by advisor, P(selected after `n` cycles) and the expected number of selections."""
    total = sum(increments[0].values())
    selected = [0] * len(increments)
    counts = [0] * len(increments)
    for current in track_progress(_iter_selection_weights(start, increments, n), "cycles", n + 1):
        counts = [(count + weight) * total for count, weight in zip(counts, selected, strict=True)]
        selected = current
    return [Fraction(w, total**n) for w in selected], [Fraction(w, total**n) for w in counts]


def _iter_selection_weights(
    start: Credits, increments: Sequence[IncrementWeights], cycles: int
) -> Iterator[list[int]]:
    """Yield the weight with which each advisor is selected after 0, 1, …, `cycles` cycles."""
    spacing, total = compute_common_spacing(increments), sum(increments[0].values())
    drops = [-min(0, *increment) // spacing for increment in increments]
    moves = [
        fmpz_poly(
            [increment.get(d, 0) for d in range(-drop * spacing, max(increment) + 1, spacing)]
        )
        for increment, drop in zip(increments, drops, strict=True)
    ]

    @cache
    def locate_state(frozen: FrozenCredits, margin: int) -> tuple[FrozenCredits, int]:
        h, credits = frozen
        return _split_margin((*credits[:h], margin * spacing, *credits[h + 1 :]), spacing)

    frozen, margin = _split_margin(start, spacing)
    weights = [fmpz(h == frozen[0]) for h in range(len(increments))]
    # A margin that the remaining cycles cannot exhaust is dropped; `weights` still counts it.
    undecided = (
        {frozen: fmpz_poly([1]).left_shift(margin)} if margin < drops[frozen[0]] * cycles else {}
    )
    forecast = CostForecast(f"the exact credits after {cycles} cycles", cycles, max_exponent=2)
    for remaining in reversed(range(cycles)):
        yield [int(weight) for weight in weights]
        term_count, max_drops = sum(map(len, undecided.values())), [drops[h] for h, _ in undecided]
        sizes = max(map(len, moves)), total.bit_length(), cycles - remaining
        forecast.add_step(*costs.estimate_margins_cycle(term_count, max_drops, *sizes))
        weights = [weight * total for weight in weights]
        arrivals: dict[FrozenCredits, fmpz_poly] = defaultdict(fmpz_poly)
        for frozen, margins in undecided.items():
            h = frozen[0]
            moved = margins.mul_low(moves[h], drops[h] * (remaining + 1))
            for i in range(min(drops[h], len(moved))):
                if weight := moved[i]:
                    target, margin = locate_state(frozen, i - drops[h])
                    weights[h] -= weight
                    weights[target[0]] += weight
                    arrivals[target][margin] += weight
            undecided[frozen] = moved.right_shift(drops[h])
        for frozen, margins in arrivals.items():
            existing = undecided.setdefault(frozen, fmpz_poly())
            for margin, weight in enumerate(margins.coeffs()):
                existing[margin] += weight
        undecided = {frozen: margins for frozen, margins in undecided.items() if margins}
    yield [int(weight) for weight in weights]


def _split_margin(credits: Credits, spacing: int) -> tuple[FrozenCredits, int]:
    """Return the frozen credits, and the levels that the selected advisor can lose."""
    h = select_advisor(credits)
    min_credit = max((c + (g > h) for g, c in enumerate(credits) if g != h), default=credits[h])
    margin = (credits[h] - min_credit) // spacing
    base = credits[h] - margin * spacing
    return (h, tuple(0 if g == h else c - base for g, c in enumerate(credits))), margin
