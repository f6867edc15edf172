"""The terminal writer. Formulas are written in Unicode."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from rrla.render import document as d
from rrla.render.console import create_table
from rrla.render.document.unicode_math import convert_to_unicode
from rrla.render.text import escape_control_characters

MAX_PROSE_WIDTH = 100
MAX_UNBROKEN_LENGTH = 24  # an inline formula up to this length stays on one line
NO_BREAK = "\ue000"  # stands for a space during wrapping; rich also breaks at U+00A0
STYLE_BY_TONE = {"false": "bold red", "minor": "bold yellow", "inherited": "yellow"}
STYLE_BY_TONE |= {"proved": "green"}


def render_line(line: d.Line, protect_formulas: bool = False) -> Text:
    """With `protect_formulas`, the spaces in each short formula are NO_BREAK."""
    return Text.assemble(*(_render_piece(piece, protect_formulas) for piece in d.iter_pieces(line)))


def _render_piece(piece: d.Piece, protect_formulas: bool) -> Text:
    match piece:
        case str():
            return Text(escape_control_characters(piece))
        case d.Math(latex):
            text = escape_control_characters(convert_to_unicode(latex))
            return Text(_protect_spaces(text, MAX_UNBROKEN_LENGTH) if protect_formulas else text)
        case d.Strong(line):
            return Text.assemble(render_line(line, protect_formulas), style="bold")
        case d.Link(line):
            return render_line(line, protect_formulas)
        case d.Badge(text, tone):
            return Text(escape_control_characters(text), STYLE_BY_TONE.get(tone, ""))
        case d.Number(digits, wrong):
            return Text(digits, "red" if wrong else "")
    return Text(escape_control_characters(piece.text))


def _protect_spaces(text: str, max_length: int) -> str:
    return text.replace(" ", NO_BREAK) if len(text) <= max_length else text


def _protect_terms(formula: str, max_length: int) -> str:
    """Return `formula` with NO_BREAK inside each outermost term of up to `max_length`."""
    terms: list[str] = []
    for part in re.split(r" (?=[=+−≤≥<>] |where )", formula):
        if terms and sum(map(terms[-1].count, "([{")) > sum(map(terms[-1].count, ")]}")):
            terms[-1] += f" {part}"
        else:
            terms.append(part)
    return " ".join(_protect_spaces(term, max_length) for term in terms)


@dataclass(frozen=True)
class Terminal:
    console: Console

    def print_blocks(self, blocks: Iterable[d.Block], indent: int = 0, marker: str = "") -> None:
        """Print `blocks` from column `indent`, with `marker` in the margin of the first line."""
        needs_blank_line = False
        for index, block in enumerate(blocks):
            if needs_blank_line and isinstance(block, d.Paragraph):
                self.console.print()
            needs_blank_line = self._print_block(block, indent, "" if index else marker)

    def _print_block(self, block: d.Block, indent: int, marker: str) -> bool:
        """Return whether a paragraph after `block` needs a blank line before it."""
        match block:
            case d.Paragraph(line, style):
                text = render_line(line, protect_formulas=True)
                text.stylize("bold red" if style == "failure" else "")
                self._print_wrapped(text, indent, marker)
                return not marker and len(text) > 3 * MAX_PROSE_WIDTH
            case d.Display(latex):
                formula = escape_control_characters(convert_to_unicode(latex))
                text = Text(_protect_terms(formula, self._get_text_width(indent + 2) - 1))
                self._print_wrapped(text, indent + 2)
            case d.Listing(source):  # not wrapped, so that it can be pasted into a file
                for code in escape_control_characters(source).splitlines():
                    self.console.print((" " * (indent + 2) + code).rstrip(), soft_wrap=True)
            case d.Items(items, numbered):
                for number, item in enumerate(items, 1):
                    bullet = f"{number}. " if numbered else "- "
                    self.print_blocks(item, indent + len(bullet), bullet)
            case d.Glossary(entries):
                for term, meaning in entries:
                    self._print_wrapped(render_line(t"{term}: {meaning}", True), indent + 2, "- ")
            case d.Table(header, rows):
                self._print_table(header, [[*map(render_line, row)] for row in rows], indent)
            case d.Section(title, blocks):
                self.console.print()
                self._print_wrapped(render_line(d.Strong(title)), indent)
                self.print_blocks(blocks, indent + 2)
        return False

    def _get_text_width(self, indent: int) -> int:
        return max(min(self.console.width, MAX_PROSE_WIDTH) - indent, 20)

    def _print_wrapped(self, text: Text, indent: int, marker: str = "") -> None:
        for index, line in enumerate(text.wrap(self.console, self._get_text_width(indent))):
            line.rstrip()
            line.plain = line.plain.replace(NO_BREAK, " ")
            margin = ("" if index else marker).rjust(indent)
            self.console.print(Text.assemble(margin, line), soft_wrap=True)

    def _print_table(
        self, header: Sequence[str], rows: Sequence[Sequence[Text]], indent: int
    ) -> None:
        table = create_table(header, rows)
        unbounded = self.console.options.update(width=10**4)
        if self.console.measure(table, options=unbounded).maximum + indent <= self.console.width:
            self.console.print(Padding(table, (0, 0, 0, indent), expand=False))
            return
        # Each row becomes a paragraph, so that no number is split across lines.
        width = self._get_text_width(indent + 2) - 2
        for first, *cells in rows:
            self._print_wrapped(Text.assemble(first, style="bold"), indent)
            pairs = zip(header[1:], map(str, cells), strict=True)
            phrases = (_protect_spaces(f"{title} {cell}", width) for title, cell in pairs if cell)
            self._print_wrapped(Text(escape_control_characters("; ".join(phrases))), indent + 2)
