"""Many candidates at a small size: enumerate every count vector, in floats and bounded memory.

A vector is a head in the earlier cells and a tail in the later ones, each from a table of scores,
plus the few points between them. The side with more vectors is processed in tiles of similar
vectors, so that most candidates are excluded for a whole tile at once.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from math import comb, factorial
from os import process_cpu_count
from typing import NamedTuple

import numpy as np
from flint import arb

from rrla.errors import OutOfReach
from rrla.exact import costs
from rrla.exact.fit.scoring import Scoring
from rrla.exact.numerics.arrays import Array, select_integer_dtype
from rrla.exact.numerics.pmf_bounds import MAX_UNDERFLOW
from rrla.runtime.budget import check_budget
from rrla.runtime.progress import track_progress
lazy from rrla.exact.fit.argmax import count_vector_kernels as kernels

MAX_TABLE_SIZE = 2 * 10**7  # scores
MAX_T = 100  # the factorials must stay far from the largest float


class CountVectorTable(NamedTuple):
    """All count vectors of one size, sorted by their first cell."""

    keys: Array  # [vector, candidate]
    weights: Array  # Π qᶜ/c!
    counts: Array  # by cell: how many vectors, all at the end, have no point before it
    tiled: tuple[Array, ...]


def enclose_argmax_probabilities(scoring: Scoring, T: int) -> list[list[arb]]:
    """Return [candidate][0]: a ball around P(candidate is the argmax)."""
    cells, K = len(scoring.increments), scoring.candidate_count
    is_uniform, task = scoring.ties == "uniform", f"the enclosed distribution of f̂ at T = {T}"
    # A key is a score with the tie rank in its low bits.
    bits = 0 if is_uniform else (K - 1).bit_length()
    key_type = select_integer_dtype((T * max(map(max, scoring.increments)) + 1) << bits)
    if T > MAX_T or key_type is object:
        raise OutOfReach(f"{task} has too many count vectors")
    max_part_size = max(
        r for r in range((T + 1) // 2) if not r or comb(cells + r, r) * K <= MAX_TABLE_SIZE
    )
    key_bytes = np.dtype(key_type).itemsize
    check_budget(task, *costs.estimate_count_vectors(scoring, T, max_part_size, key_bytes))

    increments = np.array(scoring.increments, key_type) << bits
    ranks = np.arange(K, dtype=key_type)[:: -1 if scoring.ties == "first" and not is_uniform else 1]
    cell_probabilities = np.array([weight / scoring.total_weight for weight in scoring.weights])
    heads = list(_iter_tables(increments[::-1], cell_probabilities[::-1], max_part_size))
    tails = list(_iter_tables(increments, cell_probabilities, max_part_size))

    def run_job(job: tuple[int, int, CellCounts]) -> tuple[Array, int]:
        """Return each candidate's weight, and the maximum number of additions per term."""
        pivot, size, between = job
        keys, weight, remaining = ranks * (not is_uniform), 1.0, T - size
        for cell, count in between:
            keys, remaining = keys + increments[cell] * count, remaining - count
            weight *= np.prod(cell_probabilities[cell] / np.arange(1, count + 1))
        head, tail = heads[remaining], tails[size]
        sides = (head, head.counts[cells - between[-1][0]]), (tail, tail.counts[pivot + 1])
        (short, short_count), (long, long_count) = sorted(sides, key=lambda side: side[1])
        tile, skipped = divmod(long.tiled[1].size - long_count, kernels.TILE_SIZE)
        rows = slice(len(short.weights) - short_count, None)
        rank_weights = kernels.sum_weights_by_rank(
            short.keys[rows] + keys,
            short.weights[rows] * weight,
            *(table[tile:] for table in long.tiled),
            skipped,
            (1 << bits) - 1,
        )
        return rank_weights[ranks], int(
            short_count * kernels.TILE_SIZE // kernels.ACCUMULATOR_COUNT
            + len(long.tiled[1]) * kernels.ACCUMULATOR_COUNT
        )

    sums, additions, job_list = np.zeros(K), 0, list(_iter_jobs(cells, T, max_part_size))
    with ThreadPoolExecutor(process_cpu_count()) as pool:
        results = pool.map(run_job, job_list, buffersize=16)
        for part, addition_count in track_progress(results, "fitting", len(job_list)):
            sums, additions = sums + part, max(additions, addition_count)
            check_budget(task, 0)
    # A term has up to 4 roundings for each point. Then come the sums, from a tile's to the jobs'.
    rounding_count = 4 * T + kernels.TILE_SIZE + additions + len(job_list) + 100
    return [
        [arb(s, s * rounding_count * 2.0**-52 + MAX_UNDERFLOW) * factorial(T)]
        for s in sums.tolist()
    ]


type CellCounts = tuple[tuple[int, int], ...]  # cells in decreasing order, with their counts


def _iter_jobs(cells: int, T: int, max_part_size: int) -> Iterator[tuple[int, int, CellCounts]]:
    """Yield (last cell outside the tail, size of the tail, counts between head and tail)."""

    def extend_to_head(points: CellCounts, remaining: int) -> Iterator[CellCounts]:
        if remaining <= max_part_size:
            yield points
            return
        for cell in range(points[-1][0]):
            for count in range(1, remaining + 1):
                yield from extend_to_head((*points, (cell, count)), remaining - count)

    for pivot in range(cells):
        for size in range(max_part_size + 1):
            for count in range(max_part_size + 1 - size, T - size + 1):
                for points in extend_to_head(((pivot, count),), T - size - count):
                    yield pivot, size, points


def _iter_tables(
    increments: Array, cell_probabilities: Array, max_part_size: int
) -> Iterator[CountVectorTable]:
    """Yield a table for each size from 0 to `max_part_size`."""
    cells = len(cell_probabilities)
    keys, weights = np.zeros((1, increments.shape[1]), increments.dtype), np.ones(1)
    first, repeats = np.full(1, cells), np.zeros(1)
    for size in range(max_part_size + 1):
        if size:
            rests = [np.flatnonzero(first >= cell) for cell in range(cells)]
            rest, cell = np.concatenate(rests), np.repeat(np.arange(cells), [*map(len, rests)])
            repeats = np.where(first[rest] == cell, repeats[rest], 0) + 1
            keys = keys[rest] + increments[cell]
            weights = weights[rest] * cell_probabilities[cell] / repeats
            first = cell
        counts = len(first) - np.searchsorted(first, np.arange(cells + 1))
        yield CountVectorTable(keys, weights, counts, _build_tiles(keys, weights))


def _build_tiles(keys: Array, weights: Array) -> tuple[Array, ...]:
    """Return keys [tile, candidate, i], weights [tile, i], and each tile's min and max keys."""
    padding = -len(weights) % kernels.TILE_SIZE  # in front, where it is always skipped
    keys = np.pad(keys, ((padding, 0), (0, 0)), mode="edge")
    keys = keys.reshape(-1, kernels.TILE_SIZE, keys.shape[1])
    weights = np.pad(weights, (padding, 0)).reshape(-1, kernels.TILE_SIZE)
    # A load that straddles two cache lines costs double.
    buffer = np.empty(keys.size + 64, keys.dtype)
    tiles = buffer[-buffer.ctypes.data % 64 // buffer.itemsize :][: keys.size]
    tiles = tiles.reshape(len(keys), -1, kernels.TILE_SIZE)
    tiles[:] = keys.swapaxes(1, 2)
    return tiles, weights, keys.min(axis=1), keys.max(axis=1)
