"""The HTML writer, for the site and for Jupyter. Only anchors and addresses become attributes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from html import escape

from markupsafe import Markup

from rrla.render import document as d
from rrla.render.document.mathml import convert_to_mathml
from rrla.render.text import escape_control_characters, replace_minus_signs

MAX_NARROW_COLUMNS = 4  # on a phone, each row of a wider table becomes a card


@dataclass(frozen=True)
class Html:
    addresses: Mapping[str, str] = field(default_factory=dict)  # by link target
    titles: Mapping[str, str] = field(default_factory=dict)  # for links whose text is their target

    def render_blocks(self, blocks: Iterable[d.Block], level: int = 2) -> Markup:
        return Markup("\n".join(self._render_block(block, level) for block in blocks))

    def render_line(self, line: d.Line) -> Markup:
        html = "".join(map(self._render_piece, d.iter_pieces(line)))
        # Punctuation moves into a formula's last term, so that it cannot start a line.
        return Markup(re.sub(r"</math></span>([.,;:)]+|’s)", r"</math>\1</span>", html))

    def render_heading(self, title: d.Line, anchor: str, level: int = 2) -> Markup:
        link = f'<a class="anchor" href="#{escape(anchor)}" aria-label="Link to this section"></a>'
        content = f"{self.render_line(title)}{link if anchor else ''}"
        return Markup(f"<h{level}{_format_id(anchor)}>{content}</h{level}>")

    def _render_block(self, block: d.Block, level: int) -> str:
        match block:
            case d.Paragraph(line, style):
                return f"<p{f' class="{style}"' if style else ''}>{self.render_line(line)}</p>"
            case d.Display(latex):
                return f'<div class="formula">{convert_to_mathml(latex, True)}</div>'
            case d.Listing():
                return _render_listing(block)
            case d.Items(items, numbered):
                body = "\n".join(f"<li>{self.render_blocks(item, level)}</li>" for item in items)
                return f"<ol>{body}</ol>" if numbered else f"<ul>{body}</ul>"
            case d.Glossary(entries):
                pairs = (
                    f"<dt>{self.render_line(term)}</dt><dd>{self.render_line(meaning)}</dd>"
                    for term, meaning in entries
                )
                return f"<dl>{'\n'.join(pairs)}</dl>"
            case d.Table():
                return self._render_table(block)
            case d.Section(title, blocks, anchor, folded):
                body = self.render_blocks(blocks, level + 1)
                if folded:
                    summary = f"<summary>{self.render_line(title)}</summary>"
                    return f"<details{_format_id(anchor)}>{summary}\n{body}</details>"
                return f"<section>{self.render_heading(title, anchor, level)}\n{body}</section>"

    def _render_table(self, table: d.Table) -> str:
        is_wide = len(table.header) > MAX_NARROW_COLUMNS

        def render_cell(title: str, line: d.Line) -> str:
            content = self.render_line(line)
            label = f'<span class="column">{_escape_text(title)}</span>'
            return f"<td>{label if is_wide and content else ''}{content}</td>"

        head = "".join(f"<th>{_escape_text(title)}</th>" for title in table.header)
        rows = "\n".join(
            f"<tr>{''.join(map(render_cell, table.header, row, strict=True))}</tr>"
            for row in table.rows
        )
        return (
            f'<div class="scroll{" wide" * is_wide}"><table><thead><tr>{head}</tr></thead>\n'
            f"<tbody>{rows}</tbody></table></div>"
        )

    def _render_piece(self, piece: d.Piece) -> str:
        match piece:
            case str():
                return _escape_text(re.sub(r"(?<! )'", "’", piece))
            case d.Math(latex):
                return convert_to_mathml(latex)
            case d.Code(text):
                return f"<code>{_escape_text(text)}</code>"
            case d.Strong(line):
                return f"<strong>{self.render_line(line)}</strong>"
            case d.Badge(text, tone):
                return f'<span class="verdict {escape(tone)}">{_escape_text(text)}</span>'
            case d.Link(line, target, anchor):
                label = self.render_line(self.titles.get(target, line) if line == target else line)
                if target not in self.addresses:
                    return label
                address = self.addresses[target] + (f"#{anchor}" if anchor else "")
                return f'<a href="{escape(address)}">{label}</a>'
            case d.Number(text, wrong):
                digits = _escape_text(replace_minus_signs(text))
                return f'<span class="number{" wrong" * wrong}">{digits}</span>'
        return _escape_text(piece.text)


def _render_listing(listing: d.Listing) -> str:
    def render_token(token: re.Match[str]) -> str:
        text, anchor = _escape_text(token[0]), listing.links.get(token.start())
        return f'<a href="#{escape(anchor)}">{text}</a>' if anchor else text

    text = listing.text.rstrip()
    body = re.sub(r"\w[\w']*|\W+", render_token, text) if listing.links else _escape_text(text)
    return f"<pre{_format_id(listing.anchor)}>{body}</pre>"


def _format_id(anchor: str) -> str:
    return f' id="{escape(anchor)}"' if anchor else ""


def _escape_text(text: str) -> str:
    return escape(escape_control_characters(text))
