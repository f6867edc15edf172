"""The lines of a CSV file, and the header among them."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rrla.data.names import normalize_text
from rrla.errors import InputError, OutOfReach, suggest_name

MAX_CHARACTERS = 2 * 10**9
MAX_LINE_LENGTH = 10**7
MAX_HEADER_LINE = 100
SEPARATORS = ",;\t|"

_BLOCK_SIZE = 2**20
_MAX_LISTED_COLUMNS = 100


@dataclass(frozen=True)
class Header:
    lines_above: int
    separator: str
    names: list[str]  # up to the last named column
    indices: list[int]  # of the requested columns


def read_blocks(path: Path, encoding: str) -> Iterator[str]:
    """Yield the text in blocks of whole lines, without any byte-order mark."""
    try:
        with path.open(encoding=encoding) as file:
            character_count = 0
            while start := file.read(_BLOCK_SIZE):
                text = start + (rest := file.readline(MAX_LINE_LENGTH))
                if "\0" in text:
                    raise InputError(
                        "it holds a NUL character, so it is damaged or is not plain text. "
                        "Save it as CSV in UTF-8, or try --encoding utf-16."
                    )
                if len(rest) == MAX_LINE_LENGTH:
                    raise OutOfReach(
                        f"a line has over {MAX_LINE_LENGTH:,} characters. Is this CSV?"
                    )
                if (character_count := character_count + len(text)) > MAX_CHARACTERS:
                    raise OutOfReach(f"over {MAX_CHARACTERS:,} characters. Keep fewer columns.")
                yield text.replace("\ufeff", "")
    except OSError as error:
        raise InputError(f"{error.strerror}. Check the path.") from None
    except UnicodeError:
        raise InputError(
            f"not {encoding} text. Save it as CSV in UTF-8, or name its encoding, "
            "as in --encoding cp1252 or --encoding utf-16."
        ) from None
    except LookupError:
        raise InputError(f"{encoding!r} is not a text encoding. Try cp1252 or utf-16.") from None


def strip_quote_padding(text: str, separator: str) -> str:
    """Remove spaces between a closing quote and the end of its cell, which `csv` rejects."""
    return re.sub(f'"(?<!"") +(?![^{separator}\n])', '"', text)


def find_header(first_lines: Sequence[str], requested: Sequence[str]) -> Header:
    """Return the first row that names every `requested` column, under any separator."""
    rows = []
    for start in range(min(len(first_lines), MAX_HEADER_LINE)):
        for separator in SEPARATORS:
            reader = csv.reader(first_lines[start:], delimiter=separator, skipinitialspace=True)
            names = [normalize_text(cell) for cell in next(reader)]
            while names and not names[-1]:
                names.pop()
            if all(matches := [_find_column(name, names) for name in requested]):
                return Header(start, separator, names, _require_unique_columns(requested, matches))
            rows.append(names)
    raise InputError(_describe_missing_header(rows, requested))


def _find_column(name: str, names: Sequence[str]) -> list[int]:
    """Return the indices of `name` in `names`, ignoring case unless there is an exact match."""
    same = [i for i, cell in enumerate(names) if cell and cell.casefold() == name.casefold()]
    return [i for i in same if names[i] == name] or same


def _require_unique_columns(requested: Sequence[str], matches: list[list[int]]) -> list[int]:
    for name, indices in zip(requested, matches, strict=True):
        if len(indices) > 1:
            raise InputError(f"{len(indices)} columns are named {name!r}. Rename all but one.")
        if matches.count(indices) > 1:
            raise InputError(f"{name!r} is requested twice. Name each input and the label once.")
    return [index for (index,) in matches]


def _describe_missing_header(rows: list[list[str]], requested: Sequence[str]) -> str:
    def score_header(names: list[str]) -> tuple[int, int]:
        # The cap keeps a row with many separators in its text from outranking the header.
        cell_count = sum(map(bool, names))
        match_count = sum(bool(_find_column(name, names)) for name in requested)
        return match_count, min(cell_count, len(requested) + 1)

    if not any(rows):
        return "the file is empty. It needs a header, and then a row for each example."
    best_row = max(rows, key=score_header)
    missing = next(name for name in requested if not _find_column(name, best_row))
    present = [cell[:80] for cell in best_row if cell]
    ellipsis = ", …" if present[_MAX_LISTED_COLUMNS:] else ""
    description = ", ".join(map(repr, present[:_MAX_LISTED_COLUMNS])) + ellipsis
    hint = suggest_name(missing, present)
    if len(present) == 1:
        hint = 'Separate columns with , ; | or tabs, and close every quote (").'
    elif not hint.endswith("?"):
        hint = "Choose one, or add a header."
    return f"there is no column {missing!r}. The columns are {description}. {hint}"
