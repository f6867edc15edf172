"""`replay`: the algorithm on a data file's rows, in their order."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from rrla.data.csv_rows import Column, Columns, DataSource, read_rows
from rrla.data.names import Names
from rrla.data.stream import Stream
from rrla.data.theory import Theory, compute_theory
from rrla.errors import InputError, OutOfReach, require_integer
from rrla.runtime.progress import track_progress
from rrla.setting.problem import Algorithm, Problem
from rrla.setting.reader import ProblemSource, load
lazy from rrla.data.baselines import Comparison, Score

MAX_STEPS = 10**12
PATH_INPUTS = 12
PATH_POINTS = 400


@dataclass(frozen=True)
class Replay:
    """Tables are keyed by input, then by advisor."""

    problem: Problem
    algorithm: Algorithm
    rows: int
    skipped: int  # rows that lack an input or a label
    ignored: dict[str, int]  # counts of the lines that are not data, by reason
    left_over: int  # rows after the last whole cycle
    cycles: int
    accuracy: Fraction | None  # on the validation rows of those cycles; None if there is none
    mean_reward: Fraction | None  # of the chosen advisors, on the same rows
    credit: dict[str, dict[str, Fraction]]  # c_n
    turns: dict[str, dict[str, int]]  # the number of cycles in which the advisor was selected
    per_turn: dict[str, dict[str, Fraction | None]]  # its mean credit increment in those cycles
    chosen: dict[str, str]  # h_n
    theory: Theory
    path_cycles: list[int]
    paths: dict[str, list[list[Fraction]]]  # c at those cycles, for the most frequent inputs
    baselines: dict[str, Score] | None = None  # with `compare`, on the same validation rows
    cumulative_reward: list[float] | None = None  # with `compare`, at `path_cycles`


def replay(
    problem: ProblemSource,
    data: DataSource,
    input: Columns,
    label: str,
    algorithm: Algorithm = "rrla",
    seed: int = 0,
    T: int | None = None,
    V: int | None = None,
    encoding: str = "utf-8",
    compare: bool = False,
) -> Replay:
    """Run the algorithm on the CSV file `data`: T rows to train, then V to validate, repeatedly.

    With `compare`, also score the baselines of `rrla.data.baselines`.
    """
    p, seed = load(problem, T, V), require_integer("seed", seed, 0)
    rows = read_rows(data, input, label, encoding)
    cells = _encode_column(data, rows.inputs, Names(p.inputs, "an input")) * p.J
    cells += _encode_column(data, rows.labels, Names(p.labels, "a label"))
    counts = np.bincount(cells, minlength=p.I * p.J).reshape(p.I, p.J)
    cycles, left_over = divmod(len(cells), p.T + p.V)

    stream = Stream(p, algorithm, seed)
    max_cycles = MAX_STEPS // stream.rules.estimate_cycle_steps(cycles, min(p.I, p.T + p.V))
    if cycles > max_cycles:
        raise OutOfReach(
            f"{data}: {cycles:,} cycles are too many for this problem. "
            f"Raise T or V, or use fewer rows, to stay under {max_cycles:,}."
        )
    frequent_inputs = np.argsort(-counts.sum(1), kind="stable")[:PATH_INPUTS]
    paths: dict[int, list[list[Fraction]]] = {x: [] for x in sorted(frequent_inputs)}
    checkpoints = sorted({cycles * point // PATH_POINTS for point in range(PATH_POINTS + 1)})
    by_cycle = cells[: len(cells) - left_over].reshape(cycles, p.T + p.V)
    validation = by_cycle[:, p.T :].ravel()
    row_checkpoints = [n * p.V for n in checkpoints]
    comparison = Comparison(stream.rules, validation, row_checkpoints) if compare else None
    answers = np.empty((2, cycles, p.V), np.int64)
    for start, stop in track_progress(pairwise([0, *checkpoints]), "replaying", len(checkpoints)):
        if start < stop:
            answers[:, start:stop] = stream.consume_cycles(by_cycle[start:stop])
        for x, path in paths.items():
            path.append(stream.get_credit(x))
    columns, model_labels = answers.reshape(2, -1)
    predictions = stream.rules.column_labels[validation // p.J, columns]
    correct_count = int((predictions == validation % p.J).sum())
    baselines = cumulative_reward = None
    if comparison:
        baselines = comparison.score_baselines(model_labels)
        cumulative_reward = comparison.score_columns(columns).cumulative_reward

    credit = {name: p.index_by_advisor(stream.get_credit(x)) for x, name in enumerate(p.inputs)}
    turns = {name: p.index_by_advisor(stream.get_turns(x)) for x, name in enumerate(p.inputs)}
    per_turn = {
        x: {
            h: (credit[x][h] - start) / turns[x][h] if turns[x][h] else None
            for h, start in zip(p.advisors, starts, strict=True)
        }
        for x, starts in zip(p.inputs, p.initial_credit, strict=True)
    }
    total_credit = sum(sum(row.values()) for row in credit.values())
    total_increment = total_credit - sum(map(sum, p.initial_credit))
    return Replay(
        problem=p,
        algorithm=algorithm,
        rows=len(cells),
        skipped=rows.skipped,
        ignored=rows.ignored,
        left_over=left_over,
        cycles=cycles,
        accuracy=Fraction(correct_count, cycles * p.V) if cycles else None,
        mean_reward=Fraction(total_increment, cycles) if cycles else None,
        credit=credit,
        turns=turns,
        per_turn=per_turn,
        chosen={name: p.advisors[stream.select_advisor(x)] for x, name in enumerate(p.inputs)},
        theory=compute_theory(p, counts, algorithm, seed),
        path_cycles=checkpoints,
        paths={p.inputs[x]: path for x, path in paths.items()},
        baselines=baselines,
        cumulative_reward=cumulative_reward,
    )


def _encode_column(data: DataSource, column: Column, names: Names) -> np.ndarray:
    """Return, for each row, the index of its value in `names`."""
    for value, line in column.first_lines.items():
        if names.find_index(value) is None:
            raise InputError(f"{data}: line {line}: {names.describe_unknown(value)}")
    return np.array([names.get_index(value) for value in column.values])[column.codes]
