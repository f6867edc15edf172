"""The argmax weights for few cells, from the samples on the boundary between two maximizers.

One more point multiplies a candidate's weight by the total weight, except where it changes the
argmax. With m cells, only about T^(m−1) of the T^m count vectors are that close to a boundary.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import frexp, lcm
from operator import mul
from typing import NamedTuple

import numpy as np
from flint import arb

from rrla.exact.fit.scoring import ArgmaxWeights, Scoring, break_tie
from rrla.exact.numerics.arrays import Array, build_segment_indices, rank_rows, select_integer_dtype
from rrla.exact.numerics.generating_functions import Scalar, SeriesArithmetic
from rrla.exact.numerics.pmf_bounds import MAX_UNDERFLOW
from rrla.setting.problem import Ties

MAX_CANDIDATES = 16  # a set of maximizers is stored as a bit mask


class Boundary(NamedTuple):
    """The count vectors at which one point can change the argmax, in runs of one size and kind."""

    counts: Array  # [cell, vector]
    orderings: Array | None  # by vector: its multinomial coefficient; None in floats
    runs: Array  # where each run starts
    sizes: list[int]  # by run
    kinds: list[int]  # by run
    maximizers: list[list[int]]  # by kind: the current mask, then after a point of each cell


def is_applicable(scoring: Scoring) -> bool:
    return scoring.candidate_count <= MAX_CANDIDATES


def compute_argmax_weights(scoring: Scoring, arithmetic: SeriesArithmetic) -> ArgmaxWeights:
    """Return the weights at every size from 0 to `arithmetic.T`."""
    candidates = range(scoring.candidate_count)
    unit = lcm(*range(1, scoring.candidate_count + 1)) if scoring.ties == "uniform" else 1

    def compute_share(maximizers: int, f: int) -> int:
        return (maximizers >> f & 1) * unit // maximizers.bit_count()

    def iter_changes(current: int, *successors: int) -> Iterator[tuple[int, int]]:
        for f in candidates:
            changes = (compute_share(mask, f) - compute_share(current, f) for mask in successors)
            if change := sum(map(mul, scoring.weights, changes, strict=True)):
                yield f, change

    flow = [[0] * arithmetic.T for _ in candidates]
    if boundary := _find_boundary(scoring.increments, scoring.ties, arithmetic):
        moves = [list(iter_changes(*masks)) for masks in boundary.maximizers]
        sums = _compute_run_weights(scoring, boundary, arithmetic)
        for n, kind, weight in zip(boundary.sizes, boundary.kinds, sums, strict=True):
            for f, change in moves[kind]:
                flow[f][n] += weight * change

    initial_mask = sum(1 << f for f in break_tie(candidates, scoring.ties))
    total = scoring.total_weight
    weights = [[arithmetic.convert_number(compute_share(initial_mask, f))] for f in candidates]
    for row, changes in zip(weights, flow, strict=True):
        for change in changes:
            row.append(row[-1] * total + change)
    return ArgmaxWeights(weights, unit)


def _compute_run_weights(
    scoring: Scoring, boundary: Boundary, arithmetic: SeriesArithmetic
) -> Iterable[Scalar]:
    if boundary.orderings is None:
        totals = arithmetic.compute_powers(scoring.total_weight)
        probabilities = _enclose_run_probabilities(scoring, boundary, arithmetic.T)
        return (q * totals[n] for q, n in zip(probabilities, boundary.sizes, strict=True))
    terms = boundary.orderings.copy()
    for weight, counts in zip(scoring.weights, boundary.counts, strict=True):
        terms *= np.array(arithmetic.compute_powers(weight), object)[counts]
    return np.add.reduceat(terms, boundary.runs)


def _enclose_run_probabilities(scoring: Scoring, boundary: Boundary, T: int) -> list[arb]:
    """Return balls from floats: n! Π qᶜ/c! takes at most 4n roundings, and one more per cell."""
    lengths = np.diff(boundary.runs, append=boundary.counts.shape[1])
    mantissas, exponents = (
        np.repeat(part[boundary.sizes], lengths) for part in _compute_prefix_products(range(1, T))
    )
    for weight, counts in zip(scoring.weights, boundary.counts, strict=True):
        probability = weight / scoring.total_weight
        mantissa, exponent = _compute_prefix_products([probability / c for c in range(1, T)])
        mantissas *= mantissa[counts]
        exponents += exponent[counts]
    sums = np.add.reduceat(np.ldexp(mantissas, exponents), boundary.runs)
    rounding_count = 4 * T + len(scoring.weights) + int(lengths.max())
    return [arb(s, s * rounding_count * 2.0**-52 + MAX_UNDERFLOW) for s in sums.tolist()]


def _compute_prefix_products(factors: Sequence[float]) -> tuple[Array, Array]:
    """Return the products of the first 0, 1, … `factors`, as mantissas and binary exponents."""
    mantissas, exponents = [1.0], [0]
    for factor in factors:
        mantissa, exponent = frexp(mantissas[-1] * factor)
        mantissas.append(mantissa)
        exponents.append(exponents[-1] + exponent)
    return np.array(mantissas), np.array(exponents, np.int32)


@lru_cache(maxsize=2)
def _find_boundary(
    increments: tuple[tuple[int, ...], ...], ties: Ties, arithmetic: SeriesArithmetic
) -> Boundary | None:
    """The result depends on the rewards but not on the weights, so inputs often share it."""
    T = arithmetic.T
    table = np.array(
        increments, select_integer_dtype(8 * (T + 2) * (max(map(max, increments)) + 1))
    )
    grid = _enumerate_count_vectors(len(increments) - 1, T - 1)
    parts = []
    for f, g in combinations(range(table.shape[1]), 2):
        if (difference := table[:, f] - table[:, g]).any():
            counts = _find_near_ties(difference, grid, T - 1)
            scores = _compute_scores(table, counts)
            rows = (0 * table[0], *table)
            masks = np.array(
                [_compute_maximizer_masks(scores + row[:, None], ties) for row in rows]
            )
            parts.append(np.vstack([masks, counts])[:, (masks != masks[0]).any(axis=0)])
    if not any(part.size for part in parts):
        return None
    maximizers, counts = np.split(np.hstack(parts), [len(increments) + 1])
    kind, of_kind = rank_rows(maximizers, counts.shape[1])
    size = counts.sum(axis=0)
    _, distinct = rank_rows([kind, size, *counts[1:]], len(size))
    counts, kind, size = counts[:, distinct], kind[distinct], size[distinct]
    runs = np.flatnonzero(np.diff(kind * T + size, prepend=-1))
    orderings = None
    if not arithmetic.uses_floats:
        factorials = np.array(arithmetic.factorials, object)
        orderings = factorials[size] / factorials[counts].prod(axis=0)
    kinds = maximizers[:, of_kind].T.tolist()
    return Boundary(counts, orderings, runs, size[runs].tolist(), kind[runs].tolist(), kinds)


def _enumerate_count_vectors(cells: int, max_size: int) -> Array:
    """Return [cell, vector]: all count vectors whose sum is at most `max_size`."""
    counts = np.zeros((0, 1), np.int32)
    for _ in range(cells):
        remaining = max_size + 1 - counts.sum(axis=0)
        last_counts = build_segment_indices(remaining).astype(np.int32)
        counts = np.vstack([np.repeat(counts, remaining, axis=1), last_counts])
    return counts


def _find_near_ties(difference: Array, grid: Array, max_size: int) -> Array:
    """Return the count vectors at which one point can change the sign of difference · counts."""
    pivot = int(np.argmax(abs(difference)))
    offsets = _compute_scores(np.delete(difference, pivot)[:, None], grid)[0]
    tie_count = -offsets // difference[pivot]
    remaining, parts = max_size - grid.sum(axis=0), []
    for count in (tie_count - 1, tie_count, tie_count + 1):
        is_valid = (count >= 0) & (count <= remaining)
        parts.append(np.insert(grid[:, is_valid], pivot, count[is_valid].astype(np.int32), axis=0))
    return np.hstack(parts)


def _compute_scores(table: Array, counts: Array) -> Array:
    """Return table.T @ counts, which NumPy's matmul computes slowly for integers."""
    scores = np.zeros((table.shape[1], counts.shape[1]), table.dtype)
    for row, count in zip(table, counts.astype(table.dtype), strict=True):
        scores += row[:, None] * count
    return scores


def _compute_maximizer_masks(scores: Array, ties: Ties) -> Array:
    top, maximizers = scores.max(axis=0), np.zeros(scores.shape[1], np.int32)
    for f in range(len(scores))[:: -1 if ties == "first" else 1]:
        others = maximizers if ties == "uniform" else 0
        maximizers = np.where(scores[f] == top, others | np.int32(1 << f), maximizers)
    return maximizers
