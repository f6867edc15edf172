"""The inputs and labels in a CSV file. Each row is counted, skipped with a reason, or rejected."""

import csv
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import chain, islice
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rrla.data.csv_text import (
    MAX_HEADER_LINE,
    MAX_LINE_LENGTH,
    SEPARATORS,
    Header,
    find_header,
    read_blocks,
    strip_quote_padding,
)
from rrla.data.names import combine_values, normalize_text
from rrla.errors import InputError, OutOfReach

MAX_VALUES = 100_000

_COMMENT_MARKERS = "#", "//"
# A cell with a line break was quoted, so it is text rather than a comment.
_ANNOTATION = re.compile(r"(?!.*\n)((#+|//)\s?|(grand |sub)?totals?\b)", re.IGNORECASE)
_RULE = re.compile(r":?[-=]+:?")

type DataSource = str | PathLike[str]
type Columns = str | Sequence[str]


@dataclass(frozen=True)
class Column:
    values: list[str]  # distinct, sorted
    codes: np.ndarray  # by row, an index into `values`
    first_lines: dict[str, int]  # the line of each value's first occurrence, in file order


@dataclass(frozen=True)
class Rows:
    """The rows that have an input and a label, in the file's order, and a count of the rest."""

    inputs: Column
    labels: Column
    skipped: int  # rows that are not blank, but lack an input or a label
    ignored: dict[str, int]  # counts of "above_header", "repeated_header" and "blank"


def read_rows(source: DataSource, input: Columns, label: str, encoding: str = "utf-8") -> Rows:
    """Read the columns `input` and `label`. Several input columns are combined into one name."""
    input_columns = [input] if isinstance(input, str) else input
    requested = [normalize_text(name) for name in (*input_columns, label)]
    if len(requested) < 2:
        raise InputError("input: name at least one column.")
    previous_limit = csv.field_size_limit(MAX_LINE_LENGTH)
    try:
        texts = read_blocks(Path(source), encoding)
        first = next(texts, "")
        header = find_header(list(islice(StringIO(first), 2 * MAX_HEADER_LINE)), requested)
        lines = chain.from_iterable(
            StringIO(strip_quote_padding(text, header.separator)) for text in chain([first], texts)
        )
        return _RowParser(header).parse_rows(islice(lines, header.lines_above, None))
    except InputError as error:
        raise type(error)(f"{source}: {error}") from None
    except csv.Error as error:
        raise InputError(f"{source}: not readable as CSV ({error}). Save it as CSV.") from None
    finally:
        csv.field_size_limit(previous_limit)


class _Example(NamedTuple):
    """An (input, label) pair, and the first row of each form in which it occurs."""

    x: str
    y: str
    line: int
    cell_count: int  # up to the header's
    last_value: str  # in the rightmost requested column
    annotation: str  # the first cell, if it could start a comment or a total; else ""


class _RowParser:
    """Parses the rows below a header. Only an irregular or a new row takes the slow path."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.folded_header = [name.casefold() for name in header.names]
        self.requested = {self.folded_header[index] for index in header.indices}
        self.select_cells = itemgetter(*header.indices)
        self.examples: list[_Example] = []
        self.example_indices: dict[tuple[object, ...], int] = {}  # keyed by the requested cells
        self.inputs: dict[str, int] = {}  # each value's first line
        self.labels: dict[str, int] = {}
        self.skipped = 0
        self.ignored = {"above_header": header.lines_above, "repeated_header": 0, "blank": 0}
        # Ambiguous lines, which are resolved once every value in the file is known.
        self.header_like: dict[tuple[str, str, bool], int] = {}
        self.enclosed_labels: dict[int, Counter[str]] = {}

    def parse_rows(self, lines: Iterable[str]) -> Rows:
        header, select_cells, indices = self.header, self.select_cells, self.example_indices
        reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
        width, line_count, codes = len(header.names), 0, array("i")
        try:
            next(reader)
            line_count = reader.line_num
            for row in reader:
                line_count += 1
                if (
                    len(row) != width
                    or reader.line_num != line_count
                    or row[0].startswith(_COMMENT_MARKERS)
                    or (code := indices.get(select_cells(row))) is None
                ):
                    code = self._parse_row(row, header.lines_above + line_count)
                if code is not None:
                    codes.append(code)
                line_count = reader.line_num
        except csv.Error:
            raise InputError(
                f'the row at line {header.lines_above + line_count + 1} has a quote (") that is '
                "not closed at the end of its cell. Close it, and double any quote inside the cell."
            ) from None
        self._check_ambiguous_lines()
        if not codes:
            names = " and ".join(map(repr, select_cells(header.names)))
            raise InputError(f"no row has a value for each of {names}. Check the columns.")
        row_counts = np.bincount(codes).tolist()
        _check_annotations(self.examples, row_counts)
        _check_short_rows(self.examples, row_counts, header)
        inputs = _build_column([example.x for example in self.examples], codes, self.inputs)
        labels = _build_column([example.y for example in self.examples], codes, self.labels)
        return Rows(inputs, labels, self.skipped, self.ignored)

    def _parse_row(self, row: list[str], line: int) -> int | None:
        """Return the row's index in `examples`, adding it if it is new; None if it is not data."""
        cell_count = min(len(row), len(self.folded_header))
        row = self._pad_row(row, line)
        key = self.select_cells(row)
        annotation = match[0] if (match := _ANNOTATION.match(row[0])) else ""
        if annotation or cell_count < len(self.folded_header):
            key = (*key, cell_count, annotation)
        if key in self.example_indices:
            return self.example_indices[key]

        *parts, y = values = [normalize_text(cell) for cell in self.select_cells(row)]
        if not "".join(row).strip() or self._is_table_rule(row, line):
            self.ignored["blank"] += 1
            return None
        if not all(values):
            self.skipped += 1
            return None
        x = combine_values(parts)
        if y.casefold() in self.folded_header and self.requested <= set(cells := _fold_cells(row)):
            repeats = cells[: len(self.folded_header)] == self.folded_header
            self.header_like.setdefault((x, y, repeats), line)
            if repeats:
                self.ignored["repeated_header"] += 1
                return None
        else:
            self.example_indices[key] = len(self.examples)
        last_value = normalize_text(row[max(self.header.indices)])
        self.examples.append(_Example(x, y, line, cell_count, last_value, annotation))
        for kind, value, seen in (("inputs", x, self.inputs), ("labels", y, self.labels)):
            seen.setdefault(value, line)
            if len(seen) > MAX_VALUES:
                raise OutOfReach(f"over {MAX_VALUES:,} different {kind}. Group them into a few.")
        return len(self.examples) - 1

    def _is_table_rule(self, row: list[str], line: int) -> bool:
        """Return whether `row` is a horizontal rule, as below the header of a Markdown table."""
        is_markdown = self.header.separator == "|" and line == self.header.lines_above + 2
        cells = filter(None, map(str.strip, row))
        return all(_RULE.fullmatch(cell) and (is_markdown or len(cell) >= 3) for cell in cells)

    def _pad_row(self, row: list[str], line: int) -> list[str]:
        """Validate the length, separator and line breaks of `row`, and pad it to the header."""
        width, separator = len(self.folded_header), self.header.separator
        if "".join(row[width:]).strip():
            raise InputError(
                f"line {line} has more cells than the header. "
                "Name every column, and put quotes around a value that holds the separator."
            )
        others = SEPARATORS.replace(separator, "")
        if len(row) == 1 and any(row[0].count(other) == width - 1 for other in others):
            raise InputError(
                f"line {line} has another separator than the header's {separator!r}. "
                "Use one throughout, or remove the line if it is not data."
            )
        if "\n" in (text := separator.join(row)):
            parts = (part.split(separator) for part in text.split("\n"))
            rows = (cells for cells in parts if len(cells) >= width)
            labels = [normalize_text(self.select_cells(cells)[-1]) for cells in rows]
            if len(labels) > 1:
                self.enclosed_labels[line] = Counter(labels)
        return row + [""] * (width - len(row))

    def _check_ambiguous_lines(self) -> None:
        labels = {self.examples[code].y for code in self.example_indices.values()}
        for line, enclosed in self.enclosed_labels.items():
            if sum(count for y, count in enclosed.items() if y in labels) > 1:
                raise InputError(
                    f'a quote (") in the row at line {line} encloses lines that look like rows. '
                    "Close it on its own line, or take the line breaks out of the cell."
                )
        no_other_column = len(self.folded_header) == len(self.header.indices)
        for (x, y, repeats), line in self.header_like.items():
            if repeats and no_other_column and x in self.inputs and y in labels:
                raise InputError(
                    f"line {line} may repeat the header or be an example, as its values occur in "
                    "other rows. Remove it, or rename the columns."
                )
            if not repeats and y not in labels:
                raise InputError(
                    f"line {line} looks like a second header, with other columns. "
                    "Give all rows the same columns or, if it is an example, rename the columns."
                )


def _check_annotations(examples: Sequence[_Example], row_counts: Sequence[int]) -> None:
    """Raise InputError for a row that may be a comment or a total, in a file of other rows."""
    plain = [example for example in examples if not example.annotation]
    pairs = zip(examples, row_counts, strict=True)
    if 2 * sum(count for example, count in pairs if example.annotation) > sum(row_counts):
        return
    inputs, labels = {example.x for example in plain}, {example.y for example in plain}
    # A label that is a word and recurs is data, as in the rows "total loss,write-off".
    pairs = zip(examples, row_counts, strict=True)
    labels |= {e.y for e, count in pairs if count > 1 and not any(map(str.isdigit, e.y))}
    for x, y, line, _, _, annotation in examples:
        # A value such as #N/A or #ff0000 is data, unless it is another input commented out.
        is_commented_out = x not in inputs and x.removeprefix(annotation) in inputs
        if annotation and (y not in labels or annotation[-1].isspace() or is_commented_out):
            raise InputError(
                f"line {line} starts with {annotation.strip()!r}, so it may be a comment or a "
                "total. Remove the line or, if it is data, change its first value."
            )


def _check_short_rows(
    examples: Sequence[_Example], row_counts: Sequence[int], header: Header
) -> None:
    """Raise InputError for a row whose missing cells may have shifted the requested ones.

    Trailing cells may be omitted. A row with fewer cells than most is accepted if its value in
    the rightmost requested column also occurs there in a row of the usual length.
    """
    frequencies = Counter[int]()
    for example, count in zip(examples, row_counts, strict=True):
        frequencies[example.cell_count] += count
    usual_count = max(frequencies, key=lambda cell_count: (frequencies[cell_count], cell_count))
    values = {example.last_value for example in examples if example.cell_count >= usual_count}
    for example in examples:
        if example.last_value not in values:
            raise InputError(
                f"line {example.line} has {example.cell_count} cells and the header has "
                f"{len(header.names)}, so {example.last_value[:80]!r} may not belong to the column "
                f"{header.names[max(header.indices)]!r}. Add a separator for each missing cell."
            )


def _fold_cells(row: list[str]) -> list[str]:
    return [normalize_text(cell).casefold() for cell in row]


def _build_column(
    by_example: Sequence[str], codes: array[int], first_lines: dict[str, int]
) -> Column:
    indices = {value: index for index, value in enumerate(sorted(first_lines))}
    by_row = np.array([indices[value] for value in by_example])[np.asarray(codes)]
    return Column(list(indices), by_row, first_lines)
