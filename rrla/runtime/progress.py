"""Progress reporting for long computations. The active listener decides how to display it."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

type Listener = Callable[[Iterable[Any], str, int], Iterable[Any]]

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def track_progress[Item](items: Iterable[Item], description: str, total: int) -> Iterable[Item]:
    """Return `items`, reporting each one to the active listener."""
    callback = listener.get()
    return items if callback is None else callback(items, description, total)
