"""Prose is text, apart from LaTeX between dollar signs."""

import re
from collections.abc import Iterator

from rrla.render.document.unicode_math import convert_to_unicode

# Pandoc's rule: no space inside either delimiter, and no digit after the closing one. So
# "$5 or $6" is text. A backslash makes a dollar sign text.
_DELIMITED = re.compile(r"\\\$|\$\$?(?=[^\s$])((?:[^$\\]|\\.)+)(?<=\S)\$\$?(?!\d)")


def split_math(prose: str) -> Iterator[tuple[str, bool]]:
    """Yield each nonempty part of `prose`, with True for a formula and False for text."""
    for index, part in enumerate(_DELIMITED.split(prose)):
        if part is None:
            yield "$", False
        elif part:
            yield part, index % 2 == 1


def convert_prose_to_unicode(prose: str) -> str:
    """Return `prose` with each formula written in Unicode."""
    parts = split_math(prose)
    return "".join(convert_to_unicode(part) if is_math else part for part, is_math in parts)
