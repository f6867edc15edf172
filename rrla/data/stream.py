"""One run of the algorithm on a stream of rows, each encoded as the cell index x·J + y."""

from fractions import Fraction
from typing import TypedDict

import numpy as np

from rrla.routes.simulation.batch import Batch, Rules, select_advisors
from rrla.setting.problem import Algorithm, Problem

_STATE_ARRAYS = "credit", "turns", "fitted", "totals"


class Progress(TypedDict):
    """The state of a stream, in built-in types. This is part of the pickle format."""

    key: int  # seeds the uniform tie-breaks
    cycles: int
    rows: int  # consumed in the current cycle
    counts: list[int]  # of the current sample, by cell
    arrays: dict[str, list[int]]  # the batch's, flattened, in the units of its `Rules`


def extract_progress(batch: Batch, rows: int, counts: np.ndarray) -> Progress:
    arrays = {name: list(map(int, getattr(batch, name).flat)) for name in _STATE_ARRAYS}
    return Progress(
        key=batch.key, cycles=batch.cycles, rows=rows, counts=counts.tolist(), arrays=arrays
    )


class Stream:
    """Of every T + V rows, the first T fit the model and the other V update the credits."""

    def __init__(self, problem: Problem, algorithm: Algorithm, seed: int) -> None:
        self.problem, self.rules = problem, Rules(problem, algorithm)
        self._batch = Batch(self.rules, 1, int(np.random.default_rng(seed).integers(2**63)))
        self._rows = 0
        self._counts = np.zeros(problem.I * problem.J, np.int32)
        self._finish_sample(training=True)  # with no rows, all predictors tie

    def export_progress(self) -> Progress:
        return extract_progress(self._batch, self._rows, self._counts)

    def restore_progress(self, saved: Progress) -> None:
        batch = self._batch
        batch.key, batch.cycles, self._rows = saved["key"], saved["cycles"], saved["rows"]
        self._counts[:] = saved["counts"]
        may_overflow = batch.cycles >= self.rules.max_int64_cycles
        for name, values in saved["arrays"].items():
            is_unbounded = may_overflow and name in ("credit", "totals")
            array = np.array(values, object if is_unbounded else np.int64)
            setattr(batch, name, array.reshape(getattr(batch, name).shape))

    @property
    def cycles(self) -> int:
        return self._batch.cycles

    def get_credit(self, x: int) -> list[Fraction]:
        return [self.rules.units[x] * value for value in self._batch.credit[x, :, 0].tolist()]

    def get_turns(self, x: int) -> list[int]:
        return self._batch.turns[x, :, 0].tolist()

    def select_advisor(self, x: int) -> int:
        return int(select_advisors(self._batch.credit[x])[0])

    def predict_label(self, x: int) -> int:
        h = self.select_advisor(x)
        return self.problem.answer(h, x) if h else int(self._batch.fitted[x, 0])

    def consume_row(self, cell: int) -> None:
        self._counts[cell] += 1
        self._record_rows(1)

    def consume_rows(self, cells: np.ndarray) -> None:
        p = self.problem
        while len(cells):
            cycles = len(cells) // (p.T + p.V)
            if cycles and not self._rows:
                row_count = cycles * (p.T + p.V)
                self.consume_cycles(cells[:row_count].reshape(cycles, -1))
            else:
                row_count = min(len(cells), p.T - self._rows + (p.V if self._rows >= p.T else 0))
                self._counts += self._count_cells(cells[:row_count])
                self._record_rows(row_count)
            cells = cells[row_count:]

    def consume_cycles(self, cycles: np.ndarray) -> np.ndarray:
        """Consume one or more whole `cycles`, [cycle, T + V], starting at a cycle boundary.

        For the validation rows, return [2, cycle, V]: the column of `rules.validation_rewards`
        that answered, and the label of the fitted model.
        """
        p, batch, rows = self.problem, self._batch, np.array(cycles, np.int64)
        samples = rows[-1, : p.T], rows[-1, p.T :]
        training, validation = (self._count_cells(s).reshape(p.I, p.J, 1, 1) for s in samples)
        earlier = batch.advance_cycles(training, validation, rows[:-1])
        inputs = rows[-1:, p.T :] // p.J
        return np.hstack([earlier, [batch.answer_columns[inputs, 0], batch.fitted[inputs, 0]]])

    def _count_cells(self, cells: np.ndarray) -> np.ndarray:
        return np.bincount(cells, minlength=len(self._counts)).astype(np.int32)

    def _record_rows(self, rows: int) -> None:
        self._rows = (self._rows + rows) % (self.problem.T + self.problem.V)
        if self._rows in (0, self.problem.T):
            self._finish_sample(training=self._rows > 0)

    def _finish_sample(self, training: bool) -> None:
        counts = self._counts.reshape(self.problem.I, self.problem.J, 1, 1)
        no_cycles = counts[:, :, :0]
        self._batch.advance_cycles(*((counts, no_cycles) if training else (no_cycles, counts)))
        self._counts[:] = 0
