"""Exact numbers to and from text."""

import re
from decimal import Decimal
from fractions import Fraction

from rrla.errors import InputError

MAX_DIGITS = 1000

_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE](?P<exponent>[-+]?\d+))?"
_NUMBER = re.compile(rf"[-+]?\d+/\d+|{_DECIMAL}", re.ASCII)


def parse_number(text: str) -> Fraction:
    """Parse an integer, a decimal or p/q exactly: 0.1 is 1/10."""
    length_error = InputError(f"the number has over {MAX_DIGITS} digits. Round or rescale it.")
    if len(text) > MAX_DIGITS:
        raise length_error
    normalized = "/".join(part.strip() for part in text.replace("−", "-").split("/"))
    match = _NUMBER.fullmatch(normalized)
    if match is None:
        raise InputError(f'{text!r} is not a finite number. Write it like 3, 0.25 or "1/4".')
    if abs(int(match["exponent"] or 0)) > MAX_DIGITS:
        raise length_error
    try:
        return Fraction(normalized)
    except ZeroDivisionError:
        raise InputError(f"{text!r} divides by zero. Give a positive denominator.") from None


def format_exact(value: Fraction | int) -> str:
    """Return "p/q" at any length; `str` rejects integers of over 4300 digits."""
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    return f"{numerator}" if denominator == 1 else f"{numerator}/{denominator}"


def format_rounded(value: Fraction | int, digits: int = 6) -> str:
    """Round `value` to `digits` significant digits, without a float's underflow."""
    return f"{Decimal(value.numerator) / Decimal(value.denominator):.{digits}g}"
