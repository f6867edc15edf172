"""The states of the dynamic program over cells, independent of its arithmetic.

An entry is a score state with the number n of points used so far. One more point of a cell moves it
along a line, so adding that cell convolves every line with the same series wᶜ/c!: a few matrix
products. `dp_modular` runs them modulo primes, and `dp_float` in floats with an error bound.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rrla.exact import costs
from rrla.exact.fit.scoring import CellStage, Maximizers, Scoring, break_tie
from rrla.exact.numerics.arrays import (
    Array,
    build_segment_indices,
    compute_segment_offsets,
    rank_rows,
    restrict_blas_threads,
    select_integer_dtype,
)
from rrla.runtime.budget import check_budget

ELIMINATED = 0  # the maximizer id of a group that can no longer be the argmax
SHARED = 1  # the maximizer id of a row that several groups share
MIN_EXTRAPOLATION_SIZE = 10**5  # scores; a smaller count predicts its growth poorly

MAX_STABLE_ROW_COUNT = 5  # up to this, the entry count soon stops growing
MAX_RANK = 40
# Lines are padded to one of these lengths, so that few matrix products cover them all.
WIDTHS = np.unique(np.ceil(1.25 ** np.arange(96))).astype(np.intp)


@dataclass(frozen=True)
class Convolution:
    slots: Array  # by entry: its index in the padded lines
    blocks: list[tuple[int, int, int]]  # line count, input width, output width
    output_indices: Array  # the indices in the result that are not padding

    def gather_values(self, values: Array) -> Array:
        return np.bincount(self.slots, values, sum(rows * a for rows, a, _ in self.blocks))

    def apply_forward(self, gathered: Array, series: Array) -> Array:
        return _multiply_lines(gathered, self.blocks, self._build_toeplitz(series))[
            self.output_indices
        ]

    def apply_transposed(self, values: Array, series: Array) -> Array:
        """Map a value per output entry to the weighted sum over each input entry's outputs."""
        padded = np.zeros(sum(rows * b for rows, _, b in self.blocks))
        padded[self.output_indices] = values
        blocks = [(rows, b, a) for rows, a, b in self.blocks]
        return _multiply_lines(padded, blocks, self._build_toeplitz(series).T)[self.slots]

    def _build_toeplitz(self, series: Array) -> Array:
        _, max_input_width, max_output_width = map(max, zip(*self.blocks, strict=True))
        padded = np.concatenate([np.zeros(max_input_width - 1), series, np.zeros(max_output_width)])
        return sliding_window_view(padded, max_output_width)[:max_input_width][::-1].copy()


def _multiply_lines(values: Array, blocks: list[tuple[int, int, int]], matrix: Array) -> Array:
    result = np.empty(sum(rows * b for rows, _, b in blocks))
    read = written = 0
    with restrict_blas_threads():
        for rows, a, b in blocks:
            lines = values[read : read + rows * a].reshape(rows, a)
            np.matmul(
                lines, matrix[:a, :b], out=result[written : written + rows * b].reshape(rows, b)
            )
            read, written = read + rows * a, written + rows * b
    return result


class Lines(NamedTuple):
    scores: Array  # [row, line], traced back to n = 0
    maximizers: Array  # [row, line]
    first: Array  # by line: the least n after the convolution
    length: Array


class ScoreStates:
    """The current entries. `pass_count` is how often the caller will run each convolution."""

    def __init__(self, scoring: Scoring, T: int, pass_count: int, task: str) -> None:
        self.T, self.ties, self.pass_count, self.task = T, scoring.ties, pass_count, task
        self.maximizer_sets: list[Maximizers] = [(), ()]
        self.maximizer_ids = dict[Maximizers, int]()
        self.min_score = -3 * (T + 1) * (max(map(max, scoring.increments)) + 1)
        self.n = np.zeros(1, np.int32)
        self.maximizers = np.full((1, 1), SHARED, np.int32)
        self.scores = np.zeros(self.maximizers.shape, select_integer_dtype(-2 * self.min_score))
        self.scoring, self.stage_index, self.spent, self.stored = scoring, 0, 0.0, 0

    def plan_convolution(self, stage: CellStage, counts: range) -> tuple[Convolution, Lines]:
        """Sort the entries into lines, for a cell whose count is in `counts`."""
        maximizers, scores = self.maximizers[list(stage.source)], self.scores[list(stage.source)]
        is_active = maximizers != ELIMINATED
        for row, row_maximizers in stage.entering.items():
            maximizers[row] = is_active[row] * self._get_maximizer_id(row_maximizers)
        scores = np.where(
            is_active, scores - self._compute_score_gain(stage, self.n), self.min_score
        )
        scores = (scores - scores.max(axis=0)) * is_active
        line, representatives = rank_rows([*scores, *maximizers], len(self.n))
        low, high = self.n[representatives], self.n[representatives]
        np.minimum.at(low, line, self.n)
        np.maximum.at(high, line, self.n)
        length = np.maximum(np.minimum(high + counts[-1], self.T) - low - counts[0] + 1, 0)
        before, after = (WIDTHS[np.searchsorted(WIDTHS, w)] for w in (high - low + 1, length))
        self._check_stage_budget(len(maximizers), before, after, int(length.sum()))

        shape, shapes = rank_rows([before, after], len(representatives))
        order = np.argsort(shape.astype(np.uint16), kind="stable")
        offsets = np.empty_like(order)
        offsets[order] = compute_segment_offsets(before[order])
        sizes = np.bincount(shape).tolist(), before[shapes].tolist(), after[shapes].tolist()
        length, representatives = length[order], representatives[order]
        output_indices = np.repeat(
            compute_segment_offsets(after[order]), length
        ) + build_segment_indices(length)
        convolution = Convolution(
            (offsets - low)[line] + self.n, [*zip(*sizes, strict=True)], output_indices
        )
        first = low[order] + counts[0]
        return convolution, Lines(
            scores[:, representatives], maximizers[:, representatives], first, length
        )

    def advance_stage(
        self, stage: CellStage, lines: Lines, selected_indices: Array | slice = slice(None)
    ) -> None:
        """Replace the entries by the `selected_indices` of the result, and merge the groups."""
        line = np.repeat(np.arange(len(lines.length)), lines.length)[selected_indices]
        self.n = (lines.first[line] + build_segment_indices(lines.length)[selected_indices]).astype(
            np.int32
        )
        maximizers = lines.maximizers.take(line, axis=1)
        scores = lines.scores.take(line, axis=1) + self._compute_score_gain(stage, self.n)
        scores = np.where(maximizers != ELIMINATED, scores, self.min_score)
        self._merge_groups(stage, scores, maximizers)
        heads = [rows[0] for rows in stage.merged]
        self.scores = scores[heads] - scores.max(axis=0)
        max_change = (self.T - self.n).astype(scores.dtype) * stage.max_score_change
        self.maximizers = maximizers[heads] * (self.scores >= -max_change)

    def _merge_groups(self, stage: CellStage, scores: Array, maximizers: Array) -> None:
        """Store each merged group's score and maximizers in its first row."""
        for head, *others in stage.merged:
            for row in others:
                tied = np.flatnonzero(
                    (scores[row] == scores[head]) & (maximizers[head] != ELIMINATED)
                )
                if len(tied):
                    maximizers[head, tied] = self._merge_ties(
                        maximizers[head, tied], maximizers[row, tied]
                    )
                np.copyto(maximizers[head], maximizers[row], where=scores[row] > scores[head])
                np.maximum(scores[head], scores[row], out=scores[head])

    def index_outcomes(self, sizes: range) -> tuple[list[Maximizers], Array]:
        """After the last cell, return the maximizer sets and each entry's index in [set, size].

        Entries of smaller sizes get one extra index, at the end.
        """
        row, representatives = rank_rows(self.maximizers, len(self.n))
        indices = row * len(sizes) + self.n - sizes[0]
        indices[self.n < sizes[0]] = len(representatives) * len(sizes)
        return [
            self.maximizer_sets[maximizer_id]
            for maximizer_id in self.maximizers[0, representatives]
        ], indices

    def _compute_score_gain(self, stage: CellStage, n: Array) -> Array:
        return np.array(stage.increment, self.scores.dtype)[:, None] * n.astype(self.scores.dtype)

    def _merge_ties(self, first: Array, second: Array) -> Array:
        pair, representatives = rank_rows([first, second], len(first))
        pairs = zip(first[representatives].tolist(), second[representatives].tolist(), strict=True)
        merged = (
            break_tie(self.maximizer_sets[a] + self.maximizer_sets[b], self.ties) for a, b in pairs
        )
        return np.array([*map(self._get_maximizer_id, merged)])[pair]

    def _get_maximizer_id(self, maximizers: Maximizers) -> int:
        if maximizers not in self.maximizer_ids:
            self.maximizer_ids[maximizers] = len(self.maximizer_sets)
            self.maximizer_sets.append(maximizers)
        return self.maximizer_ids[maximizers]

    def _check_stage_budget(self, rows: int, before: Array, after: Array, entries: int) -> None:
        """Charge this stage and, to fail fast, an extrapolation to the later ones."""
        score_bytes = None if self.scores.dtype == object else self.scores.itemsize
        toeplitz_size = int(before.max()) * int(after.max())
        products = int(before @ after) + 12 * toeplitz_size
        time, memory = costs.estimate_stage(entries, rows, score_bytes, products, self.pass_count)
        row_counts = [len(stage.source) for stage in self.scoring.stages[self.stage_index :]]
        growth = []
        if entries * rows > MIN_EXTRAPOLATION_SIZE and rows > MAX_STABLE_ROW_COUNT:
            growth = costs.estimate_stage_growth(
                entries, row_counts, self._ranks[self.stage_index :]
            )
        self.spent, self.stage_index = self.spent + time, self.stage_index + 1
        self.stored += 25 * entries if self.pass_count > 1 else 0
        later = sum(growth) or (len(row_counts) - 1) / 4
        memory = self.stored + memory * max([1, *growth]) + 8 * toeplitz_size
        check_budget(self.task, self.spent + time * later, memory)

    @cached_property
    def _ranks(self) -> list[int]:
        """By cell: the dimension spanned by n and the score differences so far."""
        top = max(map(max, self.scoring.increments)) or 1
        moves = [
            [1, *((g - increment[0]) / top for g in increment)]
            for increment in self.scoring.increments[:MAX_RANK]
        ]
        with restrict_blas_threads():
            ranks = [int(np.linalg.matrix_rank(moves[: i + 1])) for i in range(len(moves))]
        return ranks + ranks[-1:] * (len(self.scoring.increments) - len(ranks))


class AnonymousScoreStates(ScoreStates):
    """States that keep only what a later tie needs of a group's maximizers.

    That is their number or, under the other tie rules, the maximizer's rank among non-members.
    `shares` gives, for each row that the last stage merged, its share of the merged maximum.
    """

    shares: dict[int, Array]

    def _merge_groups(self, stage: CellStage, scores: Array, maximizers: Array) -> None:
        before = {
            rows[0]: (scores[rows[0]].copy(), maximizers[rows[0]].copy())
            for rows in stage.merged
            if rows[1:]
        }
        super()._merge_groups(stage, scores, maximizers)
        self.shares, sizes = {}, np.array([*map(len, self.maximizer_sets)])
        for j, members in stage.members.items():
            head = stage.merged[j][0]
            for row in stage.merged[j]:
                score, row_maximizers = before.get(row) or (scores[row], maximizers[row])
                if self.ties == "uniform":
                    self.shares[row] = (
                        (score == scores[head])
                        * sizes[row_maximizers]
                        / sizes[maximizers[head]].clip(1)
                    )
                else:
                    self.shares[row] = (row_maximizers == maximizers[head]) & (
                        row_maximizers != ELIMINATED
                    )
            canonical_ids = np.zeros(len(sizes), np.int32)
            for maximizer_id in np.flatnonzero(np.bincount(maximizers[head])).tolist():
                if maximizer_id != ELIMINATED:
                    canonical_ids[maximizer_id] = self._get_maximizer_id(
                        self._find_representative(self.maximizer_sets[maximizer_id], members)
                    )
            maximizers[head] = canonical_ids[maximizers[head]]

    def _find_representative(self, maximizers: Maximizers, members: Maximizers) -> Maximizers:
        if self.ties == "uniform":
            return members[: len(maximizers)]
        nonmember_count = maximizers[0] - members.index(
            maximizers[0]
        )  # the non-members that precede the maximizer
        return (
            members[
                bisect_left(range(len(members)), nonmember_count, key=lambda i: members[i] - i)
            ],
        )
