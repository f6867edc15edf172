"""Samples from ρ, as counts by input and label, by the fastest of three methods.

A table-based draw is within 10⁻¹³ of its exact distribution in total variation. A pair of weight 0
is never drawn.
"""

from itertools import accumulate
from math import ceil, lcm, log, sqrt

import numpy as np

from rrla.setting.problem import Matrix
lazy from rrla.routes.simulation import kernels

_MAX_TABLE_ENTRIES = 2_000_000
_DIGIT_BITS = 7
# Approximate costs, in multiply-adds of the fit.
_POINT_COST, _BINOMIAL_COST, _ENTRY_COST, _NUMPY_CELL_COST = 5, 6, 150, 250


class Sampler:
    """Draws samples of `size` points. `sample_count` amortizes the cost of the tables."""

    def __init__(self, rho: Matrix, size: int, sample_count: int) -> None:
        self.size, self.shape = size, (len(rho), len(rho[0]))
        flat = [weight for row in rho for weight in row]
        self.pmf = np.array(flat, dtype=float)
        self.cells = np.flatnonzero([weight > 0 for weight in flat])
        self.digit_layout, entry_count = _layout_digits(max(size, 1))
        split_count = len(self.cells) - 1
        costs = {"points": _POINT_COST * size, "numpy": _NUMPY_CELL_COST * len(self.cells)}
        if split_count * entry_count <= _MAX_TABLE_ENTRIES:
            draw_cost = _BINOMIAL_COST * len(self.digit_layout)
            costs["binomials"] = split_count * (
                draw_cost + _ENTRY_COST * entry_count // sample_count
            )
        self.method = min(costs, key=costs.__getitem__)
        self.step_count = costs[self.method]
        if self.method == "points":
            padding = _round_up_to_power_of_two(len(flat)) - len(flat)
            self.tables = _build_alias_tables(np.pad(self.pmf, (0, padding))[None])
        elif self.method == "binomials":
            total = lcm(*(weight.denominator for weight in flat))
            weights = [int(flat[cell] * total) for cell in self.cells]
            tail_weights = list(accumulate(weights[:0:-1]))[::-1]
            log_odds = np.array(
                [log(w) - log(rest) for w, rest in zip(weights, tail_weights, strict=False)]
            )
            self.tables = _build_binomial_tables(log_odds, size, self.digit_layout)

    def draw_counts(self, rng: np.random.Generator, cycles: int, runs: int) -> np.ndarray:
        """Return counts indexed [x, y, cycle, run]."""
        sample_count, key = cycles * runs, rng.bit_generator.random_raw() >> 1
        counts = np.zeros((len(self.pmf), sample_count), np.int32)
        if self.method == "points":
            drawn = np.empty(sample_count, np.uint32)
            kernels.draw_points(counts, key, self.size, self.tables[0], drawn)
        elif self.method == "binomials":
            remaining = np.full(sample_count, self.size, np.int32)
            kernels.draw_binomials(
                counts, key, self.cells, self.digit_layout, self.tables, remaining
            )
        else:
            # The last cell absorbs the rounding error, so it must be the most probable.
            cells = self.cells[np.argsort(self.pmf[self.cells], kind="stable")]
            counts[cells] = rng.multinomial(self.size, self.pmf[cells], sample_count).T
        return counts.reshape(*self.shape, cycles, runs)


def _round_up_to_power_of_two(min_value: int) -> int:
    return 1 << (min_value - 1).bit_length()


def _layout_digits(size: int) -> tuple[np.ndarray, int]:
    """Return (shift, mask, first entry, table width) for each digit, and the entry count."""
    bits = ceil(size.bit_length() / ceil(size.bit_length() / _DIGIT_BITS))
    digit_layout, start, mask = [], 0, 2**bits - 1
    for shift in range(0, size.bit_length(), bits):
        max_digit = min(mask, size >> shift)
        points = max_digit << shift
        # By Hoeffding's inequality, this window misses less than 2⁻⁴⁹ of a binomial.
        width = _round_up_to_power_of_two(min(points + 1, ceil(8.4 * sqrt(points)) + 4))
        digit_layout.append((shift, mask, start, width))
        start += (max_digit + 1) * (width + 1)
    return np.array(digit_layout), start


def _build_binomial_tables(log_odds: np.ndarray, size: int, digit_layout: np.ndarray) -> np.ndarray:
    """Return the tables [cell, entry] in the layout that `draw_binomials` reads."""
    parts, odds = [], log_odds[:, None, None]
    probability = np.exp(-np.logaddexp(0, -odds))
    for shift, mask, _, width in digit_layout.tolist():
        n = np.arange(min(mask, size >> shift) + 1)[:, None] << shift
        centers = (n * probability).astype(int)
        min_outcome = np.clip(centers - width // 2, 0, np.maximum(n + 1 - width, 0))
        successes = min_outcome + np.arange(width)
        ratios = np.log(np.maximum(n + 1 - successes, 1) / np.maximum(successes, 1)) + odds
        logs = np.where(successes <= n, ratios.cumsum(2), -np.inf)
        tables = _build_alias_tables(np.exp(logs - logs.max(2, keepdims=True)))
        part = np.concatenate([min_outcome.astype(np.uint64), tables], axis=2)
        parts.append(part.reshape(len(odds), len(n) * (width + 1)))
    return np.concatenate(parts, axis=1)


def _build_alias_tables(weights: np.ndarray) -> np.ndarray:
    """Build an alias table for each distribution along the last axis of `weights`."""
    rows = (weights / weights.mean(-1, keepdims=True)).reshape(-1, weights.shape[-1])
    tables = np.empty(rows.shape, np.uint64)
    kernels.fill_alias_tables(rows, tables, np.empty(rows.shape[1], np.int64))
    return tables.reshape(weights.shape)
