"""Progress on standard error, for work that lasts long enough to need it."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic

from rrla.runtime import progress

INITIAL_DELAY_SECONDS = 1.0


def show_progress[Item](items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """Yield `items`, updating one line on a terminal, or writing one every 5 s to a log."""
    is_terminal = sys.stderr.isatty()
    next_update, is_shown = monotonic() + INITIAL_DELAY_SECONDS, False
    progress.listener.set(None)  # only the outermost loop reports
    try:
        for done_count, item in enumerate(items):
            if monotonic() >= next_update:
                line = f"{description}: {done_count}/{total}"
                sys.stderr.write(f"\r{line}" if is_terminal else f"{line}\n")
                next_update, is_shown = monotonic() + (0.1 if is_terminal else 5), True
            yield item
    finally:
        progress.listener.set(show_progress)
        if is_shown and is_terminal:
            sys.stderr.write("\r\x1b[K")
