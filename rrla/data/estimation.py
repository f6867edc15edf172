"""`estimate`: the problem whose joint is a data file's counts."""

from dataclasses import dataclass

import numpy as np

from rrla.data.csv_rows import Columns, DataSource, read_rows
from rrla.data.names import group_similar_names
from rrla.errors import OutOfReach
from rrla.setting.problem import Problem
from rrla.setting.reader import MAX_COUNT, build_problem
from rrla.setting.writer import dumps

DEFAULT_T, DEFAULT_V = 10, 5


@dataclass(frozen=True)
class Estimate:
    problem: Problem  # inputs and labels in alphabetical order, and no experts
    rows: int
    skipped: int  # rows that lack an input or a label
    ignored: dict[str, int]  # counts of the lines that are not data, by reason
    look_alikes: list[list[str]]  # counted separately, though possibly typos of one value

    def __str__(self) -> str:
        """The text of a problem file."""
        return dumps(self.problem, total=self.rows)


def estimate(
    data: DataSource,
    input: Columns,
    label: str,
    T: int | None = None,
    V: int | None = None,
    encoding: str = "utf-8",
) -> Estimate:
    """Build a problem from the counts of the columns `input` and `label` in the CSV file `data`."""
    rows = read_rows(data, input, label, encoding)
    inputs, labels = rows.inputs.values, rows.labels.values
    input_columns = input if isinstance(input, str) else ", ".join(input)
    for column, values, kind in ((input_columns, inputs, "inputs"), (label, labels, "labels")):
        if len(values) > MAX_COUNT[kind]:
            raise OutOfReach(
                f"{data}: {column!r} has {len(values):,} values, and a problem has at most "
                f"{MAX_COUNT[kind]:,} {kind}. Group the values, or choose another column."
            )
    cells = rows.inputs.codes * len(labels) + rows.labels.codes
    counts = np.bincount(cells, minlength=len(inputs) * len(labels)).reshape(len(inputs), -1)
    joint = dict(zip(inputs, counts.tolist(), strict=True))
    problem = build_problem({"labels": labels, "T": DEFAULT_T, "V": DEFAULT_V, "joint": joint})
    similar_names = group_similar_names(inputs) + group_similar_names(labels)
    return Estimate(problem.resized(T, V), len(cells), rows.skipped, rows.ignored, similar_names)
