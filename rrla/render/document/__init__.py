"""The document model. The modules beside this one write a document in each format.

A line is a t-string. A bare `str` in it is prose: text, apart from LaTeX in `$…$`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string.templatelib import Interpolation, Template
from typing import Literal

from rrla.render.document.prose import split_math


@dataclass(frozen=True)
class Verbatim:
    """Text from a problem or a data file, in which a dollar sign is never a delimiter."""

    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Math:
    latex: str


@dataclass(frozen=True)
class Number:
    text: str
    wrong: bool = False


@dataclass(frozen=True)
class Strong:
    line: Line


@dataclass(frozen=True)
class Badge:
    text: str
    tone: str  # a class of the style sheet


@dataclass(frozen=True)
class Link:
    """`target` is a key of the writer's addresses. Without an address, only `line` is written."""

    line: Line
    target: str
    anchor: str = ""


type Piece = str | Verbatim | Code | Math | Number | Strong | Badge | Link
type Line = Template | Piece


@dataclass(frozen=True)
class Paragraph:
    line: Line
    style: Literal["", "aside", "claim", "finding", "failure"] = ""


@dataclass(frozen=True)
class Display:
    latex: str


@dataclass(frozen=True)
class Listing:
    text: str
    language: str = ""
    anchor: str = ""
    links: Mapping[int, str] = field(default_factory=dict)  # offset of an identifier → its anchor


@dataclass(frozen=True)
class Items:
    items: Sequence[Sequence[Block]]
    numbered: bool = False


@dataclass(frozen=True)
class Glossary:
    entries: Sequence[tuple[Line, Line]]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]  # verbatim text
    rows: Sequence[Sequence[Line]]


@dataclass(frozen=True)
class Section:
    title: Line
    blocks: Sequence[Block]
    anchor: str = ""
    folded: bool = False  # collapsed initially, in formats that can collapse a section


type Block = Paragraph | Display | Listing | Items | Glossary | Table | Section


def iter_pieces(line: Line) -> Iterator[Piece]:
    """Flatten `line`, with each formula of its prose as `Math` and the remaining text as `str`.

    Adjacent prose is joined first, so a formula may contain an interpolated value.
    """
    for is_prose, pieces in groupby(_flatten(line), lambda piece: isinstance(piece, str)):
        if is_prose:
            parts = split_math("".join(map(str, pieces)))
            yield from (Math(part) if is_math else part for part, is_math in parts)
        else:
            yield from pieces


def _flatten(part: Line | Interpolation) -> Iterator[Piece]:
    if isinstance(part, Template):
        for child in part:
            yield from _flatten(child)
    elif isinstance(part, Interpolation):
        yield from _flatten(str(part.value) if isinstance(part.value, int) else part.value)
    else:
        yield part


def join_lines(
    lines: Iterable[Line], separator: str = ", ", last_separator: str | None = None
) -> Line:
    items = list(lines)
    parts: list[str | Interpolation] = []
    for index, line in enumerate(items):
        if index:
            parts.append(
                last_separator if last_separator and index == len(items) - 1 else separator
            )
        parts.append(Interpolation(line))
    return Template(*parts) if parts else ""


def join_with_and(lines: Iterable[Line]) -> Line:
    return join_lines(lines, ", ", " and ")


def make_paragraphs(*texts: str) -> list[Block]:
    """Split each of `texts` at blank lines. A paragraph that is only `$$…$$` becomes a Display."""
    return [
        Display(part[2:-2].strip())
        if part.startswith("$$") and part.endswith("$$") and part.count("$") == 4
        else Paragraph(part)
        for text in texts
        for part in text.split("\n\n")
        if part
    ]


def make_section(
    title: Line, blocks: Iterable[Block], anchor: str = "", folded: bool = False
) -> list[Section]:
    """Return a list of one Section, or an empty list if `blocks` is empty."""
    return [Section(title, content, anchor, folded)] if (content := list(blocks)) else []
