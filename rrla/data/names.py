"""Matching the values in data to the names in a problem."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation

import numpy as np

from rrla.errors import InputError, suggest_name


def normalize_text(text: str) -> str:
    """Strip surrounding whitespace from `text`, and normalize it to NFC."""
    return unicodedata.normalize("NFC", text.strip())


def combine_values(values: Sequence[str]) -> str:
    """Join several columns' `values` into one input name, "a, b". Quoting keeps this injective."""
    if len(values) == 1:
        return values[0]
    return ", ".join(
        '"' + value.replace('"', '""') + '"' if "," in value or '"' in value else value
        for value in map(normalize_text, values)
    )


def convert_like(example: object, name: str) -> object:
    """Convert `name` to the type of `example`. Return `name` if that does not round-trip."""
    is_boolean = isinstance(example, bool | np.bool_)
    source = name.lower() in ("true", "1") if is_boolean else name
    with suppress(ValueError, TypeError, ArithmeticError):
        if name in _iter_representations(value := type(example)(source)):  # type: ignore[call-arg]
            return value
    return name


def _iter_representations(value: object) -> Iterator[str]:
    """Yield the names that `value` matches. True, 1 and 1.0 are equal, so each matches "1"."""
    yield (text := str(value))
    yield normalize_text(text)
    if isinstance(value, bool | np.bool_):
        yield from (text.lower(), text.upper(), str(int(value)))
    elif isinstance(value, float | np.floating) and value.is_integer():
        yield str(int(value))


def group_similar_names(names: Sequence[str]) -> list[list[str]]:
    """Group the `names` that are equal as numbers, or up to case, width, spacing or a final dot."""
    groups: dict[str | Decimal, list[str]] = {}
    for name in names:
        text = unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
        visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
        key: str | Decimal = " ".join(visible.split())
        with suppress(InvalidOperation):
            key = number if (number := Decimal(key)).is_finite() else key
        groups.setdefault(key, []).append(name)
    return [group for group in groups.values() if len(group) > 1]


class Names:
    """An index of a problem's inputs or labels. `kind` is "an input" or "a label".

    Pickles of release 0.1.0 refer to this class by name.
    """

    def __init__(self, names: Sequence[str], kind: str) -> None:
        self.names, self.kind = names, kind
        self._indices = {normalize_text(name): index for index, name in enumerate(names)}
        self._indices |= {name: index for index, name in enumerate(names)}

    def find_index(self, value: object) -> int | None:
        if (index := self._indices.get(str(value))) is not None:
            return index
        names = (name for name in _iter_representations(value) if name in self._indices)
        return next(map(self._indices.get, names), None)

    def get_index(self, value: object) -> int:
        if (index := self.find_index(value)) is None:
            raise InputError(self.describe_unknown(str(value)))
        return index

    def describe_unknown(self, text: str) -> str:
        return (
            f"{text[:80]!r} is not {self.kind} of the problem. "
            f"{suggest_name(text, self.names)} If it is right, add it to the problem file."
        )
