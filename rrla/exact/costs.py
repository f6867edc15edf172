"""The estimated time and memory of every method of the engine, from the sizes of its input.

The constants were fitted to timings, and an estimate can be off by a factor of about three. No
result depends on them: they only select a method, and reject a request that exceeds its budget.
"""

from bisect import bisect_left
from collections.abc import Sequence
from math import comb, inf, isqrt, prod
from typing import NamedTuple

lazy from rrla.exact.credits.walks import CreditWalk, RandomWalk
lazy from rrla.exact.fit.scoring import Scoring
lazy from rrla.exact.numerics.generating_functions import SeriesArithmetic
lazy from rrla.setting.problem import Problem

TAIL_DEVIATIONS = 9  # standard deviations beyond which the probability of a sum is negligible
MAX_DEPTH = 10**30  # larger depths are capped, so that they convert to floats


class Cost(NamedTuple):
    """Either field can be an integer that overflows a float."""

    nanoseconds: float
    memory: float = 0  # bytes


# ---- Arithmetic


def estimate_product(bits: int) -> int:
    """Return the nanoseconds for one product of two FLINT numbers, called from Python."""
    words = bits // 64
    return 150 + min(words * words // 2, 12 * words * words.bit_length())


def estimate_fractions(count: int, bits: int) -> int:
    """Return the nanoseconds to reduce or print `count` Fractions."""
    return count * (2000 + bits * bits // 400)


def estimate_series_pass(arithmetic: SeriesArithmetic, total: int) -> int:
    """Return the nanoseconds for one product at each size."""
    return (arithmetic.T + 1) * estimate_product(arithmetic.count_bits(total) // 2)


def estimate_series_convolutions(arithmetic: SeriesArithmetic, total: int, count: int) -> Cost:
    T, bits = arithmetic.T, arithmetic.precision or arithmetic.count_bits(total * arithmetic.T)
    per_size = 6 * estimate_product(bits) + 8 * bits + 3000 * bool(arithmetic.precision)
    return Cost(count * T * per_size, min(count, 1) * T * (3 * bits + 500))


# ---- The argmax distribution of one scoring


def estimate_boundary(scoring: Scoring, arithmetic: SeriesArithmetic) -> Cost:
    cell_count, bits = len(scoring.weights), arithmetic.count_bits(scoring.total_weight)
    vector_count = comb(arithmetic.T + cell_count - 1, cell_count - 1) * max(cell_count - 1, 1)
    product = 15 if arithmetic.uses_floats else estimate_product(bits // 2)
    per_vector = 100 * comb(scoring.candidate_count, 2) + cell_count * product
    passes = 8 * scoring.candidate_count * arithmetic.T * estimate_product(bits // 8)
    return Cost(vector_count * per_vector + passes, vector_count * (250 + bits // 6))


def estimate_plurality(scoring: Scoring, T: int) -> Cost:
    bits, cell_count = T * (T * scoring.total_weight).bit_length(), len(scoring.weights)
    scores = T * len(set(map(max, scoring.increments))) * (3 if scoring.ties == "uniform" else 1)
    return Cost(2 * scores * cell_count * T * estimate_product(bits), cell_count * T * bits)


def estimate_plurality_floats(term_count: int, candidate_count: int, width: int) -> int:
    per_term = 70_000 + 15 * width + width**2 * (candidate_count - 2) // 30
    return term_count * candidate_count * per_term


def estimate_difference_walk(scoring: Scoring, T: int) -> Cost:
    differences = [second - first for first, second in scoring.increments]
    width = (max(differences) - min(differences)) * 12 * (isqrt(T) + 2)
    return Cost(T * (len(differences) + 2) * (3000 + width), 32 * width)


def estimate_count_vectors(scoring: Scoring, T: int, part_size: int, key_bytes: int) -> Cost:
    """`part_size` is the largest tabulated size. The first second is the import of numba."""
    cells, width = len(scoring.weights), scoring.candidate_count * key_bytes
    job_count = comb(cells + T - 2 * part_size, T - 2 * part_size) * part_size
    vector_count = comb(cells + T - 1, T) + 100 * comb(cells + T - part_size - 1, T - part_size)
    per_vector = 300 + width * (16 if scoring.ties == "uniform" else 1) // 2
    table_size = comb(cells + part_size, part_size) + 256 * (part_size + 1)
    nanoseconds = 10**9 + 30_000 * job_count + vector_count * per_vector // 200
    return Cost(nanoseconds, 300 * job_count + 5 * width * table_size)


def estimate_float_setup(scoring: Scoring, T: int) -> Cost:
    return Cost((1000 * T + 3000 * scoring.candidate_count) * (len(scoring.weights) + 1), 200 * T)


def estimate_modular_setup(scoring: Scoring, T: int) -> int:
    return 30 * T * T * scoring.total_weight.bit_length() * len(scoring.stages)


def estimate_chinese_remainder(scoring: Scoring, entry_count: int, prime_count: int) -> Cost:
    return Cost(300 * entry_count * (prime_count + scoring.candidate_count), 200 * entry_count)


def estimate_stage(
    entry_count: int, row_count: int, score_bytes: int | None, products: int, pass_count: int
) -> Cost:
    """One cell of `dp_states`. `score_bytes` is None if the scores are Python integers."""
    time, memory = (300, 150) if score_bytes is None else (28, 8 + 4 * score_bytes)
    passes = pass_count * (12 * entry_count + products // 12 + 200_000)
    return Cost(
        entry_count * (10 + row_count * time) + passes, entry_count * (50 + row_count * memory)
    )


def estimate_stage_growth(
    entry_count: int, rows: Sequence[int], ranks: Sequence[int]
) -> list[float]:
    """Return a low estimate of each later stage's cost, relative to the first of `rows`.

    The entries are assumed to fill a simplex, whose side follows from `entry_count`. The exponent
    0.8 allows for eliminated rows and coinciding entries.
    """
    rank, *later = map(min, rows, ranks, strict=True)
    side = bisect_left(range(entry_count), entry_count, key=lambda s: comb(s + rank, rank)) - 1
    sizes = (comb(side + min(d, rank + 20), side) / comb(side + rank, rank) for d in later)
    pairs = zip(sizes, rows[1:], strict=True)
    return [min(size, 1e30) ** 0.8 * min(count / rows[0], 1) / 2 for size, count in pairs]


# ---- The distribution of f̂


def estimate_all_functions(
    problem: Problem, arithmetic: SeriesArithmetic, total: int, methods: Sequence[Cost]
) -> Cost:
    """`methods` has the cost of each distinct scoring."""
    I, J, bits = problem.I, problem.J, arithmetic.count_bits(total)
    marginals = I * J * (2 * estimate_series_pass(arithmetic, total) + estimate_fractions(8, bits))
    stored = len(methods) * J * arithmetic.T * (100 + bits // 16)
    times, memories = zip(*methods, strict=True)
    return Cost(sum(times) + marginals, max(memories) + stored)


def estimate_float_conversion(method: Cost, candidate_count: int, size: int) -> Cost:
    return Cost(method.nanoseconds + 5000 * size * candidate_count, method.memory + 1000 * size)


def estimate_poissonized(I: int, T: int, label_count: int = 1) -> tuple[float, float, float]:
    """Return the nanoseconds for the set-up, for `p_miss`, and for one pair of inputs."""
    pair = label_count**2 * (30_000 + 50 * T // I) + 30_000 * isqrt(T)
    return 100_000 * I * T**0.5, I * (200_000 + 100 * T), pair


def estimate_tail_bounds(scorings: Sequence[Scoring]) -> int:
    return sum(100_000 * s.candidate_count + 2000 * len(s.weights) for s in scorings)


# ---- Exact credits


def estimate_increment(term_count: int, point_size: int, bits: int) -> Cost:
    return Cost(term_count * point_size * (150 + bits // 10), term_count * (200 + bits // 4))


def estimate_chain_cycle(state_count: int, move_count: int, words: int, point_count: int) -> Cost:
    """The credits of `markov_chain`, for one of the `point_count` steps of a cycle."""
    nanoseconds = state_count * move_count * (400 + 4 * words) // point_count
    return Cost(nanoseconds, state_count * (300 + 8 * words))


def estimate_chain_scores(
    sizes: Sequence[int], cells: int, candidates: int, move_count: int, words: int, T: int
) -> Cost:
    """One training point of `markov_chain`, whose score polynomials have these `sizes`."""
    product = sum(sizes) * cells * (20 + words + candidates) + 2000 * len(sizes)
    split = sum(sizes) * (3000 + 600 * candidates + move_count * (40 + words)) // T
    return Cost(product + split, sum(sizes) * (300 + 50 * candidates + 8 * words))


def estimate_margins_cycle(
    term_count: int, drops: Sequence[int], move_count: int, bits: int, cycle: int
) -> Cost:
    """`drops` has the largest downward move of each polynomial, and `bits` is per cycle."""
    words = cycle * bits // 64 + 1
    per_term = 60 + words * (4 + min(move_count, 60) * (bits // 64 + 1))
    overhead = sum(4000 + 1500 * drop for drop in drops) + 2000 + 20 * words
    return Cost(term_count * per_term // 2 + overhead, term_count * (30 + 16 * words))


def estimate_exact_passages(
    walks: Sequence[Sequence[tuple[int, int]]], depth: int, n: int, bits: int, model_bits: int
) -> Cost:
    nanoseconds = memory = 0
    for walk, size in [(walks[0], model_bits), *((walk, bits) for walk in set(walks[1:]))]:
        drop, span = max(walk[-1][0], 0), max(walk[-1][0], 0) - min(walk[0][0], 0)
        entries, words = n * (n * drop // 3 + span), n * size // 128 + 1
        nanoseconds += entries * (30 + words * min(span, 12) * (size // 64 + 2))
        table_count = 3 if walk is walks[0] else 1
        memory += table_count * n * min(depth + 1, n * drop // 2 + 1) * (30 + 8 * words)
    products = max(3 * len(walks) - 7, 0) * (2000 + n * n * bits // 2)
    sums = len(walks) * n * (600 + estimate_product(n * (bits + model_bits) // 4))
    return Cost(nanoseconds + (depth + 1) * (products + sums), memory)


# ---- Enclosed credits, from the means and variances of the random walks


def estimate_max_depth(walk: RandomWalk, step_count: float) -> float:
    """Return the greatest depth within `step_count` steps whose probability is not negligible."""
    noise = TAIL_DEVIATIONS**2 * walk.variance
    if walk.mean > 0:
        return min((noise * step_count) ** 0.5, noise / (4 * walk.mean)) * walk.can_decrease + 1
    return (noise * step_count) ** 0.5 - walk.mean * step_count + 1


def estimate_passage_time(walk: RandomWalk, depth: float, max_steps: float) -> tuple[float, float]:
    """Return the latest likely step of the first passage to `depth`, and the span of such steps."""
    speed = max(abs(walk.mean), 1e-30)
    noise = TAIL_DEVIATIONS * walk.variance**0.5 / speed
    root = noise if walk.mean > 0 else noise / 2 + (noise**2 / 4 + depth / speed) ** 0.5
    latest = min(root**2, max_steps) + 1
    return latest, min(latest, 2 * noise * latest**0.5 + 1)


def estimate_ladder_heights(size: int, uses_newton: bool) -> Cost:
    return Cost(size**3 // 2, 40 * size**2) if uses_newton else Cost(100 * size**2)


def estimate_minimum_pmf(walk: RandomWalk, max_drop: int) -> Cost:
    size = estimate_max_depth(walk, inf) + max_drop
    return Cost(size * (1500 + max_drop), 40 * size)


def estimate_float_passages(walkers: Sequence[CreditWalk], n: int) -> tuple[Cost, int]:
    """Return the cost of `passage_floats`, and its likely number of levels."""
    top = max(walker.start for walker in walkers)
    walks = {(walker.walk, min(top - walker.start, MAX_DEPTH)) for walker in walkers}
    depth = convolved = min(estimate_max_depth(walk, n) + deficit for walk, deficit in walks)
    if all(walk.mean < 0 for walk, _ in walks):
        spread = max(estimate_max_depth(w, n) + w.mean * n for w, _ in walks) / len(walkers) ** 0.5
        common_depth = n / sum(-1 / walker.walk.mean for walker in walkers)
        depth = min(depth, common_depth + spread + max(deficit for _, deficit in walks))
        convolved = min(depth, 2 * spread)
    nanoseconds = memory = 0.0
    for walk, _ in walks:
        steps, span = estimate_passage_time(walk, depth, n)
        spread = 2 * TAIL_DEVIATIONS * (walk.variance * steps) ** 0.5
        width = min(estimate_max_depth(walk, steps), spread)
        nanoseconds += 3 * steps * (7000 + width * (3 + len(walk.step.probabilities) / 5))
        nanoseconds += depth * (15_000 + 25 * span)
        memory += 16 * span * (min(width, 2 * depth) + 128)
    *others, longest = sorted(estimate_passage_time(w.walk, depth, n)[1] for w in walkers)
    joint = sum(span**2 for span in (*others, longest)) ** 0.5
    products = sum(others[1:]) * joint * 0.3 + len(others) * 10 * joint
    return Cost(nanoseconds + convolved * (45_000 * len(walkers) + products), memory), int(depth)


def estimate_lock_in(
    candidate: RandomWalk, others: Sequence[tuple[RandomWalk, int]], row_count: int, n: int
) -> tuple[Cost, int]:
    """Return the cost of `lock_in_distribution`, and its likely number of levels."""
    depth = min(len(candidate.minimum_pmf), estimate_max_depth(candidate, n))
    nanoseconds = max_span = 0.0
    for walk, gap in {(candidate, 0), *others}:
        levels, max_drop = depth + min(max(gap, 0), MAX_DEPTH), max(-walk.step.offset, 1)
        epoch = estimate_passage_time(walk, 1, n)[0]
        span = estimate_passage_time(walk, levels, n)[1]
        width = TAIL_DEVIATIONS * (walk.variance * epoch) ** 0.5
        nanoseconds += epoch * (10_000 + width * (3 + len(walk.step.probabilities) / 5))
        nanoseconds += levels * (150_000 + max_drop * span * (30 + epoch / 40))
        max_span = max(max_span, span)
    span = max(estimate_passage_time(walk, depth, n)[1] for walk, _ in others) * len(others) ** 0.5
    per_advisor = 200_000 + row_count * span * (50 + span / 15)
    nanoseconds += depth * (len(others) * per_advisor + row_count * max_span * span / 20)
    return Cost(nanoseconds, 100 * row_count * max_span), int(depth)


def estimate_transition(state_count: int, dimension: int, move_count: int, columns: int) -> Cost:
    """One call of `sparse_chain.apply_transition`, with `columns` values per state."""
    successors = move_count * (20 + 12 * dimension)
    products = 0 if columns == 1 else 1000 + columns * (12 + move_count // 8)
    memory = state_count * (move_count * (30 + 32 * dimension) + 64 * columns)
    return Cost(200_000 + state_count * (successors + products), memory)


def estimate_absorption(moments: Sequence[Sequence[float]]) -> tuple[float, list[float]]:
    """Return the cycles until lock-in, and each advisor's largest likely margin.

    `moments` has the first two moments of each advisor's increment.
    """
    noises = [(mean, TAIL_DEVIATIONS**2 * (square - mean**2)) for mean, square in moments]
    times = (noise / mean**2 if abs(mean) > 1e-30 else inf for mean, noise in noises)
    duration = 100 + sum(times) if max(noises)[0] > 0 else inf
    return duration, [noise / (-4 * mean) if mean < 0 else inf for mean, noise in noises]


def estimate_credit_states(drops: Sequence[Sequence[int]], cycles: int) -> int:
    """An expert that is no longer selected can have overshot by about any of its `drops`."""
    overshoots = sorted(min(max(row), 2 * len(row)) if row else 1 for row in drops)
    return prod(overshoots[:-1][:cycles]) * min(len(drops), cycles) ** 2 * min(cycles, 10)


def estimate_matrix_powers(size: int, exponent: int) -> tuple[Cost, int]:
    """Return the cost of a vector times a matrix power, and the best number of squarings."""
    squarings = (8 * exponent // (size + 8)).bit_length()
    nanoseconds = squarings * (size**3 // 12 + 10 * size**2) + (exponent >> squarings) * size**2
    return Cost(nanoseconds, 8 * size**2 * (squarings + 4)), squarings


def estimate_array_passes(entry_count: int, pass_count: int = 1) -> Cost:
    """Work that is linear in an array of floats, at a nanosecond per entry and pass."""
    return Cost(entry_count * pass_count, 50 * entry_count)
