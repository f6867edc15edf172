"""The result of `rrla analyze`, as JSON and as a document."""

from collections.abc import Iterator, Mapping
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from itertools import batched, product
from typing import Any, NamedTuple

from rrla.analysis.request import CONFIDENCE_KEYS, LOCK_IN_KEYS
from rrla.analysis.result import Analysis
from rrla.render.document import Block, Paragraph, Section, Table, Verbatim
from rrla.render.text import format_short_number
from rrla.runtime.interval import Interval, Number

JSON_DIGITS = 30
TABLE_DIGITS = 9
RANGE_DIGITS = 6
RANGE_COLUMNS = 5
MAX_MATRIX_WIDTH = 6

_SCALARS = {
    "p_miss": "P(f̂ ≠ f**)",
    "a_proof": "a(T) from the proof of Lemma 3.1",
    "a_tight": "the least a(T)",
    "tau": "the limit ratio of Theorem 4.2",
    "long_run_reward": "the limit of the mean reward per cycle",
    "long_run_ratio": "RRLA's long-run reward over NRLA's",
    "mean_reward": "the mean reward per cycle",
}
_CREDITS = {"chosen": "P(h_n(x) = h)", "mean_credit": "E c_n(x, h) / n"}
_VERDICTS = {True: "holds", False: "fails", None: "undecided"}
_CONDITIONS = {
    "proof": "Remark 3.3 with a_proof",
    "tight": "Remark 3.3 with a_tight",
    "sign": "(S)",
}


class TextTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


class Column(NamedTuple):
    """One number of a key, over a range of sizes."""

    names: tuple[str, ...]  # the input and advisor, where the key has them
    values: list[Number | int | None]


def serialize_analysis(value: Any) -> Any:
    """Convert integers to Fractions, and intervals to decimal endpoints rounded outwards."""
    if isinstance(value, dict):
        # The sizes of a row, and of the best split, stay plain numbers, as in `simulate`.
        has_sizes = isinstance(value, Analysis) or isinstance(value.get("level_with"), list)
        sizes = ("T", "V", "level_with") if has_sizes else ()
        return {k: item if k in sizes else serialize_analysis(item) for k, item in value.items()}
    if isinstance(value, list):
        return [serialize_analysis(item) for item in value]
    if isinstance(value, Interval):
        return dict(zip(("low", "high"), _format_endpoints(value, JSON_DIGITS), strict=True))
    return Fraction(value) if type(value) is int else value


def build_blocks(result: Analysis) -> Iterator[Block]:
    tables = [*(_iter_range_tables if "rows" in result else _iter_single_size_tables)(result)]
    yield Paragraph(Verbatim(_format_heading(result)))
    for title, header, rows in tables:
        yield Section(Verbatim(title), [Table(header, [[*map(Verbatim, row)] for row in rows])])
    notes = _list_notes(result)
    if any(cell.startswith("≈") for table in tables for row in table.rows for cell in row[1:]):
        notes.append("≈ marks a value rounded for display: --json gives it in full.")
    if notes:
        yield Section("Notes", [Paragraph(Verbatim(note), "aside") for note in notes])


def has_values(result: Analysis) -> bool:
    return bool(result.get("rows", [result])[0].keys() - {"T", "V", "enclosed", "left_out"})


def _contains_enclosure(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_contains_enclosure, value.values()))
    if isinstance(value, list | tuple):
        return any(map(_contains_enclosure, value))
    return isinstance(value, Interval)


def _format_heading(result: Analysis) -> str:
    kind = "Certified enclosures [low, high] and exact" if _contains_enclosure(result) else "Exact"
    if "rows" not in result:
        return f"{kind} values for {result.problem}"
    problem, sizes = result.problem, len(result["rows"])
    counts = f"I = {problem.I}, J = {problem.J}, k = {problem.k}"
    return f"{kind} values for {counts}, at {sizes} size{'s' * (sizes > 1)}"


def extract_columns(table: Analysis) -> dict[str, list[Column]]:
    """Return the numbers that change with the sizes, by key. Of M, only the diagonal."""
    problem, columns = table.problem, dict[str, list[Column]]()
    for key in table["rows"][0]:
        if key == "M":
            columns[key] = [
                Column((name,), table.column(key, x, x)) for x, name in enumerate(problem.inputs)
            ]
        elif key in _CREDITS:
            pairs = product(problem.inputs, problem.advisors)
            columns[key] = [Column(pair, table.column(key, *pair)) for pair in pairs]
        elif key == "gamma" or key.startswith("lock_in"):
            columns[key] = [Column((name,), table.column(key, name)) for name in problem.inputs]
            if key == "lock_in_bound":
                columns[key] = [
                    Column(n, [v and Interval.from_value(v).low for v in row])
                    for n, row in columns[key]
                ]
        elif key in _SCALARS:
            columns[key] = [Column((), table.column(key))]
    return columns


def _iter_range_tables(table: Analysis) -> Iterator[TextTable]:
    first, *_ = rows = table["rows"]
    constants = Analysis(table.problem, table.request)
    constants.update({key: first[key] for key in ("r0", "T0", "T0_printed") if key in first})
    yield from _iter_single_size_tables(constants)
    cells: dict[str, list[str]] = {}
    for name in first.get("hypotheses", ()):
        verdicts = [_VERDICTS[holds] for holds in table.column("hypotheses", name, "holds")]
        if name == "(S)" or verdicts[0] != "holds":
            cells[name] = verdicts
    for key, numbers in extract_columns(table).items():
        for names, values in numbers:
            label = f"{key}({', '.join(names * (1 + (key == 'M')))})" if names else key
            cells[label] = [_format_cell(value, RANGE_DIGITS) for value in values]
    title = "By size" if table.cycles is None else f"By size, {_format_horizon(table)}"
    for labels in batched(cells, RANGE_COLUMNS, strict=False):
        lines = [
            [str(row["T"]), str(row["V"]), *(cells[label][i] for label in labels)]
            for i, row in enumerate(rows)
        ]
        yield TextTable(title, ["T", "V", *labels], lines)
        title = "By size, continued"


def _format_horizon(result: Analysis) -> str:
    cycles = "n → ∞" if result.cycles == "inf" else f"n = {result.cycles}"
    return f"under {result.algorithm.upper()}, {cycles}"


def _iter_single_size_tables(result: Analysis) -> Iterator[TextTable]:
    inputs = result.problem.inputs
    if checks := result.get("hypotheses"):
        rows = [
            [name, check["broken_by"] or _VERDICTS[check["holds"]]]
            for name, check in checks.items()
        ]
        yield TextTable("Hypotheses", ["hypothesis", "on this problem"], rows)
    if keys := [key for key in ("r0", "gamma") if key in result]:
        rows = [[x, *(_format_cell(result[key][x]) for key in keys)] for x in inputs]
        yield TextTable("The model's mean reward", ["input", *keys], rows)
    if rows := [
        [key, _format_cell(result[key]), text] for key, text in _SCALARS.items() if key in result
    ]:
        yield TextTable("Values", ["key", "value", "meaning"], rows)
    if result.get("M"):
        yield _build_covariance_table(inputs, result["M"])
    if "T0" in result:
        printed = {kind: _format_cell(T) for kind, T in result["T0_printed"].items()}
        rows = [
            [kind, _format_cell(T), printed.get(kind, ""), _CONDITIONS[kind]]
            for kind, T in result["T0"].items()
        ]
        header = ["T0", "holds for all T ≥", "first holds (as printed)", "condition"]
        yield TextTable("Training sizes", header, rows)
    for key, meaning in _CREDITS.items():
        if key in result:
            title = f"{key}: {meaning} {_format_horizon(result)}"
            yield _build_advisor_table(result, title, result[key])
    if "tau_j" in result:
        rows = [[str(j), _format_cell(ratio)] for j, ratio in result["tau_j"].items()]
        yield TextTable(
            "tau_j: RRLA's mean reward over NRLA's after j cycles", ["j", "tau_j"], rows
        )
    if keys := [key for key in LOCK_IN_KEYS if key in result]:
        title = f"lock_in: P(h_j(x) = h(x) for every j ≥ n) {_format_horizon(result)}"
        rows = [[x, *(_format_lock_in(key, result[key][x]) for key in keys)] for x in inputs]
        yield TextTable(title, ["input", *keys], rows)
    if keys := [key for key in CONFIDENCE_KEYS if key in result]:
        confidence = _format_cell(result.request.confidence)
        title = f"lock_in_cycle: the least n at which lock_in reaches {confidence}"
        rows = [[x, *(_format_cell(result[key][x]) for key in keys)] for x in inputs]
        yield TextTable(title, ["input", *keys], rows)


def _build_advisor_table(result: Analysis, title: str, by_input: dict[str, Any]) -> TextTable:
    advisors = result.problem.advisors
    rows = [[x, *(_format_cell(row and row[h]) for h in advisors)] for x, row in by_input.items()]
    header = ["input", *advisors]
    if len(advisors) > max(len(rows), RANGE_COLUMNS):
        header, *rows = map(list, zip(["advisor", *advisors], *rows, strict=True))
    return TextTable(title, header, rows)


def _format_lock_in(key: str, value: Interval | None) -> str:
    if value and key == "lock_in_bound":
        return f"≥ {_format_endpoints(value, TABLE_DIGITS)[0]}"
    return _format_cell(value)


def _list_notes(result: Analysis) -> list[str]:
    """Describe the best split, and give each cause of an undefined or missing value once."""
    rows = result.get("rows", [])
    lines = [_format_best_split(result["best"])] if result.get("best") else []
    for kind, verb in (("undefined", "Undefined"), ("left_out", "Left out")):
        by_cause: dict[str, dict[str, None]] = {}
        for row in (result, *rows):
            for key, cause in row.get(kind, {}).items():
                by_cause.setdefault(cause, {})[key] = None
        lines += [
            f"{verb}: {', '.join(keys)}. Cause: {reason}." for reason, keys in by_cause.items()
        ]
    if {"lock_in_bound", "lock_in_cycle_bound"} & (rows or [result])[0].keys():
        lines.append("The bound is 1 − Kκⁿ, from this project's statement on the speed of lock-in.")
    return lines


def _format_best_split(best: dict[str, Any]) -> str:
    reward = _format_cell(best["mean_reward"])
    line = f"Best split: T = {best['T']}, V = {best['V']}, with mean reward {reward}."
    tied = ", ".join(map(str, best["level_with"]))
    return f"{line} Its mean reward is not separated from that of T = {tied}." if tied else line


def _build_covariance_table(inputs: tuple[str, ...], M: list[list[Any]]) -> TextTable:
    title = "M: the limit covariance of the reduced credit vector"
    if len(inputs) > MAX_MATRIX_WIDTH:
        rows = [[name, _format_cell(M[x][x])] for x, name in enumerate(inputs)]
        return TextTable(f"{title} (--json gives every entry)", ["input", "M(x, x)"], rows)
    rows = [[name, *map(_format_cell, row)] for name, row in zip(inputs, M, strict=True)]
    return TextTable(title, ["", *inputs], rows)


def _format_cell(value: Number | int | None, digits: int = TABLE_DIGITS) -> str:
    if isinstance(value, Interval) and value.low == value.high:
        value = value.low
    if isinstance(value, Interval):
        return f"[{', '.join(_format_endpoints(value, digits))}]"
    return "undefined" if value is None else format_short_number(value)


def _format_endpoints(interval: Interval, digits: int) -> list[str]:
    endpoints = ((interval.low, ROUND_FLOOR), (interval.high, ROUND_CEILING))
    return [
        f"{Context(digits, rounding, MIN_EMIN, MAX_EMAX).divide(*end.as_integer_ratio()):g}"
        for end, rounding in endpoints
    ]
