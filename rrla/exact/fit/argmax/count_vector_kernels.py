"""The numba kernels of `count_vectors`, kept apart because importing numba takes a second."""

from typing import Any

import numpy as np
from numba import carray, types
from numba.extending import intrinsic, register_jitable
from numpy import uint64

from rrla.exact.numerics.arrays import Array
from rrla.runtime.jit import compile_kernel

TILE_SIZE = 256  # vectors
ACCUMULATOR_COUNT = 8  # independent sums, which hide the latency of addition


@intrinsic
def _allocate_tile(_: Any, like: Any) -> Any:
    """Allocate a tile's keys on the stack. They alias no array, so they can stay in registers."""

    def generate_code(context: Any, builder: Any, *_: Any) -> Any:
        with builder.goto_entry_block():
            return builder.alloca(context.get_data_type(like.dtype), TILE_SIZE)

    return types.CPointer(like.dtype)(like), generate_code


@intrinsic
def _count_trailing_zeros(_: Any, bits: Any) -> Any:
    def generate_code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return bits(bits), generate_code


@compile_kernel
def sum_weights_by_rank(
    rows: Array,
    row_weights: Array,
    tiles: Array,
    tile_weights: Array,
    lows: Array,
    highs: Array,
    skipped: int,
    mask: int,
) -> Array:
    """Sum each candidate's argmax weight over every row plus every tiled vector after `skipped`.

    The bits of a key under `mask` identify its candidate. If `mask` is 0, ties split the weight.
    """
    K, key_type = rows.shape[1], rows.dtype.type
    sums, partial_sums = np.zeros(K), np.zeros((ACCUMULATOR_COUNT, K))
    best, contenders = carray(_allocate_tile(rows), TILE_SIZE), np.empty(K, np.uint32)
    for t in range(len(tiles)):
        tile, weights = tiles[t], tile_weights[t].copy()
        weights[: 0 if t else skipped] = 0
        for r in range(len(rows)):
            # Every maximum in the tile is at least `threshold`, which few candidates reach.
            threshold, count = key_type(0), uint64(0)
            for f in range(K):
                threshold = max(threshold, key_type(rows[r, f] + lows[t, f]))
            for i in range(TILE_SIZE):
                best[i] = threshold
            for start in range(0, K, 64):
                contender_bits, first = uint64(0), uint64(start)
                for bit in range(uint64(min(64, K - start))):
                    max_key = key_type(rows[r, first + bit] + highs[t, first + bit])
                    contender_bits |= uint64(max_key >= threshold) << bit
                while contender_bits:
                    g = first + _count_trailing_zeros(contender_bits)
                    contender_bits &= contender_bits - uint64(1)
                    key = rows[r, g]
                    for i in range(TILE_SIZE):
                        best[i] = max(best[i], key_type(key + tile[g, i]))
                    contenders[count] = g
                    count += uint64(1)
                threshold = best[0]
                for i in range(TILE_SIZE):
                    threshold = min(threshold, best[i])
            weight = row_weights[r]
            if mask:
                for i in range(TILE_SIZE):
                    rank = uint64(best[i] & mask)
                    partial_sums[i % ACCUMULATOR_COUNT, rank] += weights[i] * weight
            else:
                shares = weights * weight
                _split_ties(partial_sums[0], rows[r], tile, contenders[:count], best, shares)
        for row in range(ACCUMULATOR_COUNT):
            for f in range(K):
                sums[f] += partial_sums[row, f]
                partial_sums[row, f] = 0
    return sums


@register_jitable(fastmath={"reassoc"})  # the bound on rounding holds for sums in any order
def _split_ties(
    sums: Array, keys: Array, tile: Array, contenders: Array, best: Array, shares: Array
) -> None:
    key_type = keys.dtype.type
    tie_counts, count = np.zeros(TILE_SIZE, np.int32), 0
    for f in contenders:
        key, is_maximizer = keys[f], np.int32(0)
        for i in range(TILE_SIZE):
            is_top = np.int32(key_type(key + tile[f, i]) == best[i])
            tie_counts[i] += is_top
            is_maximizer = np.int32(is_maximizer | is_top)
        contenders[count] = f
        count += int(is_maximizer)
    for i in range(TILE_SIZE):
        shares[i] /= tie_counts[i]
    for f in contenders[:count]:
        key, total = keys[f], 0.0
        for i in range(TILE_SIZE):
            total += shares[i] * (key_type(key + tile[f, i]) == best[i])
        sums[f] += total
