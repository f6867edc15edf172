"""RRLA's exact selection probabilities after n cycles, in time linear in the advisor count.

Rank the pairs (credit, advisor). Every advisor is selected until it first goes below a given rank
before any continues from there, so the cycle at which all have done so is a sum of independent
passage times. An advisor is selected from when its rank is reached until that rank is passed.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from flint import fmpz, fmpz_poly

from rrla.exact import costs
from rrla.exact.credits.increments import (
    Credits,
    IncrementWeights,
    compute_common_spacing,
    rank_advisors,
)
from rrla.runtime.budget import check_budget
from rrla.runtime.progress import track_progress


class ShiftedPolynomial(NamedTuple):
    """Weights by step count, from `offset` on."""

    offset: int
    weights: fmpz_poly


ZERO_TIME = ShiftedPolynomial(0, fmpz_poly([1]))


def compute_selection_statistics(
    start: Credits, increments: Sequence[IncrementWeights], n: int
) -> tuple[list[Fraction], list[Fraction]]:
    """Return, by advisor, P(selected after `n` cycles) and the expected number of selections.

    The model's weights have the most digits, so its passage times are combined last, in one sum.
    """
    spacing = compute_common_spacing(increments)
    totals = [sum(increment.values()) for increment in increments]
    order = rank_advisors(start, spacing)
    top = max(level for _, level in order)
    deficits = {h: top - level for h, level in order}
    max_drops = [max(0, -min(increment)) // spacing for increment in increments]
    depth = _find_max_depth([(deficits[h], max_drops[h]) for h in deficits], n)
    experts_total = lcm(*totals[1:])
    total = lcm(totals[0], experts_total)
    scales = [(experts_total if h else total) // weight for h, weight in enumerate(totals)]
    walks = [
        tuple(sorted((-d // spacing, w * scale) for d, w in increment.items()))
        for increment, scale in zip(increments, scales, strict=True)
    ]
    task = f"the exact credits after {n} cycles"
    bit_counts = experts_total.bit_length(), total.bit_length()
    check_budget(task, *costs.estimate_exact_passages(walks, depth, n, *bit_counts))
    tables = {walk: _compute_passage_table(walk, depth + 1, n) for walk in set(walks[1:])}
    # By step and depth: the model has reached the depth; and the sum of that over earlier steps.
    model_cdf = _compute_running_sums(_compute_passage_table(walks[0], depth + 1, n), total)
    model_cdf_sums = [fmpz_poly(), *_compute_running_sums(model_cdf[:-1], total)]
    ratio = fmpz(total // experts_total)

    def sum_weights(experts: ShiftedPolynomial, d: int) -> tuple[fmpz, fmpz]:
        """Return the weight of the model also reaching `d`: by cycle n, and summed before n."""
        now = before = fmpz(0)
        for t in reversed(range(len(experts.weights))):
            weight, remaining = experts.weights[t], n - experts.offset - t
            now = now * ratio + weight * model_cdf[remaining][d]
            before = before * ratio + weight * model_cdf_sums[remaining][d]
        return now * (scale := ratio**experts.offset), before * scale

    def convolve_times(a: ShiftedPolynomial, b: ShiftedPolynomial) -> ShiftedPolynomial:
        offset = a.offset + b.offset
        return ShiftedPolynomial(offset, a.weights.mul_low(b.weights, max(n + 1 - offset, 0)))

    def iter_ranks() -> Iterator[tuple[int, ShiftedPolynomial, int]]:
        """Yield by rank: its advisor, the experts' time to pass it, and the model's depth."""
        experts = [h for h, _ in order if h]
        kinds = {(walks[h], deficits[h]) for h in experts}
        reached = dict.fromkeys(kinds, ZERO_TIME)
        all_passed = ZERO_TIME
        for level in track_progress(range(1, depth + 2), "levels of credit", depth + 1):
            check_budget(task, 0)
            deeper = {(walk, b): _extract_column(tables[walk], level - b) for walk, b in kinds}
            earlier = (reached[walks[h], deficits[h]] for h in experts[:-1])
            earlier_reached = [*accumulate(earlier, convolve_times, initial=ZERO_TIME)]
            later_passed, model = ZERO_TIME, level - 1
            for h, _ in reversed(order):
                if h:
                    later_passed = convolve_times(later_passed, deeper[walks[h], deficits[h]])
                    all_passed = convolve_times(later_passed, earlier_reached.pop())
                else:
                    model = level
                yield h, all_passed, max(model - deficits[0], 0)
            reached = deeper

    selected, counts = [fmpz(0)] * len(increments), [fmpz(0)] * len(increments)
    now, before = sum_weights(ZERO_TIME, 0)
    for h, experts, d in iter_ranks():
        next_now, next_before = sum_weights(experts, d)
        selected[h] += now - next_now
        counts[h] += before - next_before
        now, before = next_now, next_before
        if not now:
            break
    return (
        [Fraction(int(weight), total**n) for weight in selected],
        [Fraction(int(weight) * total, total**n) for weight in counts],
    )


def _find_max_depth(walks: Sequence[tuple[int, int]], n: int) -> int:
    """Return the depth that all `walks`, pairs (deficit, largest drop), can reach in `n` cycles."""

    def is_reachable(depth: int) -> bool:
        gaps = [(depth - deficit, drop) for deficit, drop in walks if depth > deficit]
        return all(drop for _, drop in gaps) and sum(-(-gap // drop) for gap, drop in gaps) <= n

    low, high = 0, min(deficit + n * drop for deficit, drop in walks) + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if is_reachable(middle) else (low, middle)
    return low


def _compute_passage_table(
    downward_steps: Sequence[tuple[int, int]], depth: int, n: int
) -> list[fmpz_poly]:
    """Return [t][d], for d ≤ `depth`: the weight of first reaching depth ≥ d at step t."""
    max_rise = max(0, -downward_steps[0][0])
    move = fmpz_poly()
    for downward_step, weight in downward_steps:
        move[downward_step + max_rise] = weight
    # Depths from 1 on. Conditioning on the first step gives the next row.
    row = fmpz_poly([*accumulate(move.coeffs()[:max_rise:-1])][::-1])
    rows = [fmpz_poly([1])]
    for remaining in reversed(range(n)):
        rows.append(row.truncate(depth).left_shift(1))
        row = row.mul_low(move, depth + remaining * max_rise).right_shift(max_rise)
    return rows


def _compute_running_sums(rows: Sequence[fmpz_poly], total: int) -> list[fmpz_poly]:
    """Return the cumulative sums of `rows`, each over the denominator of its last row."""
    sums = [fmpz_poly()]
    for row in rows:
        sums.append(sums[-1] * total + row)
    return sums[1:]


def _extract_column(rows: Sequence[fmpz_poly], depth: int) -> ShiftedPolynomial:
    if depth <= 0:
        return ZERO_TIME
    offset = next((t for t, row in enumerate(rows) if row.degree() >= depth), len(rows))
    return ShiftedPolynomial(offset, fmpz_poly([row[depth] for row in rows[offset:]]))
