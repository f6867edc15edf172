"""Escaping of users' text, and short forms of exact numbers."""

import re
import unicodedata
from fractions import Fraction

from rrla.setting.numbers import format_exact, format_rounded

MAX_FRACTION_LENGTH = 24


def escape_control_characters(text: str) -> str:
    """Replace each control character but newline by its escape sequence."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if char != "\n" and unicodedata.category(char) in ("Cc", "Cf") else char
        for char in text
    )


def format_short_number(value: Fraction | int) -> str:
    """Return a fraction of up to MAX_FRACTION_LENGTH characters, or else “≈” and a decimal."""
    bit_count = value.numerator.bit_length() + value.denominator.bit_length()
    if (
        bit_count < 4 * MAX_FRACTION_LENGTH
        and len(text := format_exact(value)) <= MAX_FRACTION_LENGTH
    ):
        return text
    return f"≈ {format_rounded(value, 8)}"


def replace_minus_signs(numbers: str) -> str:
    return re.sub(r"(?<![^\We])-(?=\d)", "−", numbers)
