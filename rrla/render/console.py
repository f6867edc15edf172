"""Construction of the console, its tables, and the JSON encoder."""

import json
from collections.abc import Iterable
from fractions import Fraction

lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

from rrla.render.text import escape_control_characters
from rrla.setting.numbers import format_exact


def print_json(result: object) -> None:
    """Print `result` as JSON, with each Fraction as a string such as "119/256"."""

    def encode_fraction(value: object) -> str:
        if not isinstance(value, Fraction):
            raise TypeError(f"{type(value).__name__} has no JSON form")
        return format_exact(value)

    print(json.dumps(result, default=encode_fraction, indent=2, allow_nan=False))


def create_console() -> Console:
    """Return a console that interprets no markup, so that `[red]` in a name stays text."""

    class PlainConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with status 1

    console = PlainConsole(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, 140)
    return console


def create_table(header: Iterable[str], rows: Iterable[Iterable[str | Text]]) -> Table:
    """Return a table whose cells wrap and are never truncated."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=False)
    for title in header:
        table.add_column(escape_control_characters(title), overflow="fold")
    for row in rows:
        table.add_row(
            *(escape_control_characters(cell) if isinstance(cell, str) else cell for cell in row)
        )
    return table
