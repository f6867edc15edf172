"""LaTeX to MathML, which browsers and Jupyter typeset with no script."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from rrla.errors import InputError

SIGNS = frozenset("=<>≤≥≠+−")
OPENING, CLOSING = frozenset("([{"), frozenset(")]}")
TIGHT = frozenset("/|*∗∞…")
UPRIGHT, BARS = frozenset("ΓΔΘΛΞΦΨΩ"), frozenset("¯―‾")
MAX_TERM_LENGTH = 10  # symbols, past which a product may be broken too
MAX_GROUP_LENGTH = 40  # characters, past which a line may break within brackets
MAX_INLINE_GROUP_LENGTH = 16

Run = list[Element]


@lru_cache(maxsize=8192)
def convert_to_mathml(latex: str, display: bool = False) -> Markup:
    """Return one <math> per term, since Chromium never breaks a line inside one.

    Raises InputError if `latex` cannot be parsed.
    """
    # latex2mathml would set a one-letter \mathrm{E} in italics, with no space before \exp.
    source = re.sub(r"\\mathrm(?=\{\w\})", r"\\text", latex)
    source = re.sub(r"(\\text\{\w\}) *(?=\\(exp|log)\b)", r"\1\\,", source)
    try:
        row = convert_to_element(source)[0]
    except Exception as error:  # the library's exceptions have no other common base
        raise InputError(f"invalid LaTeX in ${latex}$: {type(error).__name__}.") from None
    for node in list(row.iter()):
        _adjust_node(node)

    def render_run(run: Run) -> str:
        style = ' displaystyle="true"' if display else ""
        return f"<math{style}>{''.join(tostring(node, 'unicode') for node in run)}</math>"

    if not display and _count_characters(row) <= MAX_TERM_LENGTH:
        return Markup(f'<span class="term">{render_run([*row])}</span>')
    group_length = MAX_GROUP_LENGTH if display else MAX_INLINE_GROUP_LENGTH
    terms = (
        "".join(map(render_run, _split(term, _is_factor_start, group_length)))
        for term in _split(_flatten_long_groups(row), _is_term_start, group_length)
    )
    return Markup("".join(f'<span class="term">{term}</span>' for term in terms))


def _adjust_node(node: Element) -> None:
    """Correct `node` where browsers would set it differently from TeX."""
    node.text = node.text and unescape(node.text).replace("^", "ˆ")  # entities arrive as text
    if node.tag == "mo" and node.text in TIGHT:
        node.attrib |= {"lspace": "0", "rspace": "0"}
    elif node.tag == "mo" and (node.text or "")[:3].isalpha():  # lim, max, sup
        node.set("lspace", "0")
    elif node.text in UPRIGHT:
        node.set("mathvariant", "normal")
    elif node.text == "′":
        node.set("style", "font-feature-settings: 'ssty'")  # otherwise raised and shrunk twice
    elif node.tag == "msqrt":  # a strut, without which the sign hangs below a short letter
        node.insert(0, Element("mspace", height="0.65em"))
    elif node.tag == "mover" and unescape(node[1].text or "") in BARS:  # the glyph is too faint
        node.tag, node[:] = "mrow", node[:1]
        node.set("style", "border-top: 1px solid; padding-top: .12em")


def _count_characters(*nodes: Element) -> int:
    return sum(len(text) for node in nodes for text in node.itertext())


def _flatten_long_groups(nodes: Iterable[Element]) -> Iterator[Element]:
    """Replace each long group by its children. Its exponent moves to the closing bracket."""
    for node in nodes:
        if _count_characters(node) <= MAX_GROUP_LENGTH or node.tag not in ("mrow", "msup"):
            yield node
        elif node.tag == "mrow":
            yield from _flatten_long_groups(node)
        else:
            *leading, node[0] = _flatten_long_groups([node[0]])
            yield from (*leading, node)


def _split(
    nodes: Iterable[Element], is_start: Callable[[Run, Element], bool], group_length: int
) -> Iterator[Run]:
    """Split where `is_start`; inside brackets, only after `group_length` characters."""
    run: Run = []
    depth = 0
    for node in nodes:
        if node.text in SIGNS and run and run[-1].text in SIGNS | OPENING:
            node.set("form", "prefix")
        elif run and (not depth or _count_characters(*run) > group_length) and is_start(run, node):
            node.set("form", "infix")  # otherwise a leading sign loses its spacing
            yield run
            run = []
        depth += (node.text in OPENING) - (node.text in CLOSING)
        run.append(node)
    yield run


def _is_term_start(run: Run, node: Element) -> bool:
    return node.text in SIGNS or node.get("width") == "1em"  # the gap before "where"


def _is_factor_start(run: Run, node: Element) -> bool:
    return len(run) > MAX_TERM_LENGTH and (node.tag == "mspace" or node.text == "·")
