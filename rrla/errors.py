"""The exceptions by which a request fails without a bug, and two helpers for their messages."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import SupportsIndex


class InputError(ValueError):
    """Bad input. The message names the cause and how to correct it."""


class OutOfReach(InputError):
    """A well-formed request exceeds a limit on time, memory or size."""


class Undefined(ArithmeticError):
    """A quantity has no value on this problem. The message gives the reason."""


def suggest_name(word: str, known: Iterable[str], max_listed: int = 12) -> str:
    """Return a hint for the unknown name `word`: the closest of `known`, or else a list of them."""
    names = list(known)
    folded = {name.casefold(): name for name in names}
    if matches := get_close_matches(word[:100].casefold(), folded, n=1):
        return f"Did you mean {folded[matches[0]]!r}?"
    return (
        "Choose from "
        + ", ".join(map(repr, names[:max_listed]))
        + (", …" if names[max_listed:] else ".")
    )


def require_integer(name: str, value: object, min_value: int = 1) -> int:
    """Return `value` as an int. Raises InputError unless it is an integer ≥ `min_value`."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex) or int(value) < min_value:
        raise InputError(f"{name}: expected an integer ≥ {min_value}, got {value!r}.")
    return int(value)
