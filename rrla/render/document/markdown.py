"""The Markdown writer, with formulas between dollar signs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from textwrap import indent

from rrla.render import document as d
from rrla.render.document.unicode_math import convert_to_unicode
from rrla.render.text import escape_control_characters, replace_minus_signs


def escape_markdown(text: str) -> str:
    """Return `text` with a backslash before each character that Markdown would interpret."""
    single_line = escape_control_characters(text).replace("\n", " ")
    return re.sub(r"([\\`*_\[\]<>|$&~#])", r"\\\1", single_line)


@dataclass(frozen=True)
class Markdown:
    addresses: Mapping[str, str] = field(default_factory=dict)  # by link target
    typeset: bool = True  # if False, formulas are written in Unicode

    def render_blocks(self, blocks: Iterable[d.Block], level: int = 1) -> str:
        return "\n\n".join(self._render_block(block, level) for block in blocks)

    def render_line(self, line: d.Line) -> str:
        return "".join(map(self._render_piece, d.iter_pieces(line)))

    def _render_block(self, block: d.Block, level: int) -> str:
        match block:
            case d.Paragraph(line):
                return self.render_line(line)
            case d.Display(latex):
                return f"$${latex}$$" if self.typeset else f"> {self.render_line(d.Math(latex))}"
            case d.Listing(text, language):
                fence = _make_fence(text, 3)
                return f"{fence}{language}\n{escape_control_characters(text).rstrip()}\n{fence}"
            case d.Items(items, numbered):
                markers = [f"{n}. " if numbered else "- " for n in range(1, len(items) + 1)]
                return ("\n\n" if any(item[1:] for item in items) else "\n").join(
                    marker + indent(self.render_blocks(item, level), " " * len(marker)).lstrip()
                    for marker, item in zip(markers, items, strict=True)
                )
            case d.Glossary(entries):
                lines = (self.render_line(t"{term}: {meaning}") for term, meaning in entries)
                return "\n".join(f"- {line}" for line in lines)
            case d.Table(header, rows):
                table = [[*map(escape_markdown, header)], ["---"] * len(header)]
                table += [[*map(self._render_cell, row)] for row in rows]
                return "\n".join(f"| {' | '.join(cells)} |" for cells in table)
            case d.Section(title, blocks):
                heading = f"{'#' * level} {self.render_line(title)}"
                return f"{heading}\n\n{self.render_blocks(blocks, level + 1)}"

    def _render_cell(self, line: d.Line) -> str:
        # An unescaped bar can only be inside a formula.
        return re.sub(r"(?<!\\)\|", r"\\vert ", self.render_line(line))

    def _render_piece(self, piece: d.Piece) -> str:
        match piece:
            case str():
                return escape_markdown(piece)
            case d.Math(latex) if self.typeset:
                return f"${latex.strip()}$"
            case d.Math(latex):
                return escape_markdown(convert_to_unicode(latex))
            case d.Code(text):
                fence, padding = _make_fence(text, 1), " " * ("`" in text)
                code = escape_control_characters(text).replace("\n", " ")
                return f"{fence}{padding}{code}{padding}{fence}"
            case d.Strong(line):
                return f"**{self.render_line(line)}**"
            case d.Link(line, target) if target in self.addresses:
                return f"[{self.render_line(line)}]({self.addresses[target]})"
            case d.Link(line):
                return self.render_line(line)
            case d.Number(text):
                return escape_markdown(replace_minus_signs(text))
        return escape_markdown(piece.text)


def _make_fence(text: str, min_length: int) -> str:
    return "`" * max([min_length, *(len(run) + 1 for run in re.findall("`+", text))])
