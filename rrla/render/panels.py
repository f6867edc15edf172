"""Plots with one panel for each input, and one line for each advisor."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.ticker import MaxNLocator

from rrla.render.figures import COLOURS, DASHES, Plot
from rrla.render.text import escape_control_characters
from rrla.setting.problem import Algorithm, Problem

MAX_COLUMNS = 3
MAX_CAPTION_LENGTH = 28


@contextmanager
def create_plot(
    problem: Problem, algorithm: Algorithm, panel_count: int, extra_height: float = 0
) -> Iterator[Plot]:
    """Yield a titled plot for `panel_count` inputs. Within the context, `$` is plain text."""
    row_count, column_count = _get_grid_shape(panel_count)
    height = 2.7 * row_count + 1 + 0.25 * (problem.k // 4) + extra_height
    subset = f", at the {panel_count} most frequent of {problem.I:,} inputs"
    with rc_context({"text.parse_math": False, "axes.formatter.use_mathtext": False}):
        plot = Plot(figsize=(max(3.6 * column_count, 6.5), height), layout="constrained")
        title = f"{algorithm.upper()} with T = {problem.T} and V = {problem.V}"
        plot.suptitle(title + (subset if panel_count < problem.I else ""))
        yield plot


def draw_panels(
    figure: FigureBase,
    cycles: Sequence[int],
    paths: Mapping[str, Mapping[str, Sequence[float]]],
    ylabel: str,
) -> list[Axes]:
    """Draw `paths[input][advisor]` against `cycles`, with a legend, and return the panels."""
    panels = []
    for number, (x, by_advisor) in enumerate(paths.items(), 1):
        axes = figure.add_subplot(*_get_grid_shape(len(paths)), number)
        axes.set(title=f"input: {_format_caption(x)}", ylabel=ylabel)
        draw_lines(axes, cycles, by_advisor)
        panels.append(axes)
    names = list(map(_format_caption, by_advisor))
    figure.legend(axes.lines, names, loc="outside lower center", ncols=4, frameon=False)
    return panels


def draw_lines(axes: Axes, cycles: Sequence[int], paths: Mapping[str, Sequence[float]]) -> None:
    axes.set_xlabel("cycle n")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.set_prop_cycle(color=COLOURS * len(DASHES), linestyle=DASHES * len(COLOURS))
    for path in paths.values():
        axes.plot(cycles, path)


def _get_grid_shape(panel_count: int) -> tuple[int, int]:
    column_count = min(panel_count, MAX_COLUMNS)
    return -(-panel_count // column_count), column_count


def _format_caption(name: str) -> str:
    text = " ".join(escape_control_characters(name).split())
    return text if len(text) <= MAX_CAPTION_LENGTH else f"{text[: MAX_CAPTION_LENGTH - 1]}…"
