"""The LaTeX writer. Its output is ASCII, and needs only amsmath, amssymb and geometry."""

import re
import unicodedata
from collections.abc import Iterable

from pylatexenc.latexencode import unicode_to_latex

from rrla.render import document as d
from rrla.render.text import escape_control_characters, replace_minus_signs

PACKAGES = r"\usepackage{amsmath,amssymb}"
HEADINGS = ("section*", "subsection*", "paragraph")
MAX_DISPLAY_LENGTH = 120  # characters of LaTeX; a longer formula may be wider than the page
ACCENTS = {"\u0302": r"\^", "\u0303": r"\~", "\u0304": r"\="}
SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}


def render_article(document: d.Section) -> str:
    return "\n".join(
        [
            r"\documentclass[a4paper]{article}",
            PACKAGES,
            r"\usepackage[margin=25mm]{geometry}",
            r"\setlength{\parindent}{0pt}\setlength{\parskip}{4pt plus 1pt}",
            r"\clubpenalty=10000 \widowpenalty=10000 \sloppy",
            r"\begin{document}",
            rf"\begin{{center}}\Large\bfseries {render_line(document.title)}\end{{center}}",
            "",
            render_blocks(document.blocks),
            "",
            "\\end{document}\n",
        ]
    )


def render_fragment(blocks: Iterable[d.Block]) -> str:
    """Return `blocks` without a preamble, for pasting into another document."""
    body = render_blocks(blocks)
    return f"% Needs {PACKAGES}\n\\begin{{sloppypar}}\n{body}\n\\end{{sloppypar}}\n"


def render_blocks(blocks: Iterable[d.Block], level: int = 0) -> str:
    # A blank line before a display would add vertical space.
    return "".join(
        ("\n" if isinstance(block, d.Display) else "\n\n") + _render_block(block, level)
        for block in blocks
    ).lstrip()


def render_line(line: d.Line) -> str:
    return "".join(map(_render_piece, d.iter_pieces(line)))


def escape_latex(text: str) -> str:
    """Return ASCII that LaTeX typesets as `text`, character by character."""

    def encode_character(match: re.Match[str]) -> str:
        char, accent = match.groups()
        if script := SCRIPTS.get(unicodedata.decomposition(char).partition(" ")[0]):
            return f"{script}{{{escape_latex(unicodedata.normalize('NFKC', char))}}}"
        encoded = unicode_to_latex(char, unknown_char_policy="unihex", unknown_char_warning=False)
        return f"{ACCENTS[accent]}{{{encoded}}}" if accent else encoded

    text = re.sub(r"\s", " ", escape_control_characters(text)).replace('"', "''")
    return re.sub(r"([^A-Za-z0-9 ]|.(?=[\u0302-\u0304]))([\u0302-\u0304])?", encode_character, text)


def _render_block(block: d.Block, level: int) -> str:
    match block:
        case d.Paragraph(line, "aside"):
            return rf"{{\footnotesize\raggedright {render_line(line)}\par}}"
        case d.Paragraph(line, "claim"):
            return rf"\medbreak {render_line(line)}"
        case d.Paragraph(line):
            return render_line(line)
        case d.Display(latex) if len(latex) > MAX_DISPLAY_LENGTH:  # TeX breaks only inline formulas
            box = r"\parbox{\linewidth}{\centering\lineskiplimit=5pt\lineskip=5pt"
            return rf"\[{box}$\displaystyle {latex}$}}\]"
        case d.Display(latex):
            return rf"\[ {latex} \]"
        case d.Listing(text):
            return r"\\ ".join(_render_piece(d.Code(line)) for line in text.splitlines() if line)
        case d.Items(items, numbered):
            environment = "enumerate" if numbered else "itemize"
            body = "\n".join(rf"\item\relax {render_blocks(item, 2)}" for item in items)
            spacing = r"\setlength{\itemsep}{3pt}\setlength{\parskip}{1pt}"
            return f"\\begin{{{environment}}}{spacing}\n{body}\n\\end{{{environment}}}"
        case d.Glossary(entries):
            body = "\\par\n".join(
                r"\noindent\hangindent=1.5em " + render_line(t"{term}: {meaning}")
                for term, meaning in entries
            )
            style = r"\small\raggedright\setlength{\parskip}{1pt}\smallskip"
            return f"{{{style}\n{body}\\par}}"
        case d.Table(header, rows):
            columns = rf"p{{{0.9 / len(header):.2f}\linewidth}}" * len(header)
            body = " \\\\\n".join(
                " & ".join(map(render_line, row)) for row in ([*map(d.Verbatim, header)], *rows)
            )
            return f"\\begin{{tabular}}{{{columns}}}\n{body}\n\\end{{tabular}}"
        case d.Section(title, blocks):
            heading = rf"\{HEADINGS[min(level, 2)]}{{\boldmath {render_line(title)}}}"
            return f"{heading}\n{render_blocks(blocks, level + 1)}"


def _render_piece(piece: d.Piece) -> str:
    match piece:
        case str():  # "Theorem 3.2" is not split across lines
            return re.sub(r"\b([A-Z][a-z]{3,}) (?=\(?\d)", r"\1~", escape_latex(piece))
        case d.Math(latex):
            return f"${latex}$"
        case d.Code(text):
            parts = (
                escape_latex(part).replace(r"\_", r"\char95{}")
                for part in re.split(r"(?<=[./])", text)
            )
            return rf"\texttt{{{r'\allowbreak{}'.join(parts)}}}"
        case d.Strong(line):
            return rf"\textbf{{\boldmath {render_line(line)}}}"
        case d.Link(line):
            return render_line(line)
        case d.Number(text):
            digits = escape_latex(replace_minus_signs(text))
            return re.sub(r"(?<=\d)e\+?((?:\\ensuremath\{-\})?\d+)", r"$\\times 10^{\1}$", digits)
    return escape_latex(piece.text)
