"""The hook by which Jupyter shows a problem or a result."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    # Set by `rrla` itself, so that the mathematics knows nothing of its renderers.
    renderer: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayed.renderer(self)
