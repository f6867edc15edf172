"""Plots of `rrla analyze`: a panel for each key of a table, or τ_j against j."""

from itertools import cycle
from math import nan

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from rrla.analysis.result import Analysis
from rrla.errors import InputError
from rrla.render.analysis import Column, extract_columns
from rrla.render.figures import COLOURS, DASHES, GREY, STYLE, WIDTH, Plot
from rrla.render.text import escape_control_characters
from rrla.runtime.interval import Interval, Number

MAX_CURVES = 12  # in one panel
MAX_MARKED_POINTS = 60  # points on a curve


@rc_context(STYLE)
def plot(table: Analysis) -> Plot:
    """Plot the rows of `table`, or else its `tau_j`. An undefined value is a gap."""
    if "tau_j" in table:
        return _plot_reward_ratios(table)
    if "rows" not in table:
        raise InputError("plot: the result needs a range of sizes, a budget or the key tau_j.")
    panels = {key: curves for key, curves in extract_columns(table).items() if curves}
    if not panels:
        raise InputError("plot: none of these keys is a number that changes with T or V.")
    column_count = 1 + (len(panels) > 3)
    row_count = -(-len(panels) // column_count)
    figure = Plot(figsize=(WIDTH * column_count, 2.8 * row_count), layout="constrained")
    for number, (key, curves) in enumerate(panels.items(), 1):
        _draw_panel(figure.add_subplot(row_count, column_count, number, ylabel=key), table, curves)
    if best := table.get("best"):
        split = f"$T = {best['T']}$ and $V = {best['V']}$"
        figure.suptitle(f"The grey line marks the best split, {split}", fontsize="medium")
    return figure


def _plot_reward_ratios(result: Analysis) -> Plot:
    cycles, ratios = zip(*result["tau_j"].items(), strict=True)
    figure = Plot(figsize=(WIDTH, 3.7), layout="constrained")
    axes = figure.add_subplot(xlabel="cycle $j$", ylabel="RRLA's mean reward over NRLA's")
    midpoints = [*map(_compute_midpoint, ratios)]
    axes.plot(cycles, midpoints, color=COLOURS[0], marker="o", ms=3, label=r"$\tau_j$")
    if result.get("tau") is not None:
        limit = _compute_midpoint(result["tau"])
        axes.axhline(limit, color=GREY, ls="--", label=rf"its limit, $\tau = {limit:.6g}$")
    if len(cycles) < cycles[-1]:
        axes.set_xscale("log")
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
    return figure


def _draw_panel(axes: Axes, table: Analysis, curves: list[Column]) -> None:
    Ts, Vs = table.column("T"), table.column("V")
    is_budget = len(Ts) > 1 and len({T + V for T, V in zip(Ts, Vs, strict=True)}) == 1
    x_values = Ts if len(set(Ts)) > 1 or len(set(Vs)) == 1 else Vs
    # Over ranges of both sizes, each V has a curve of its own.
    has_two_ranges = not is_budget and x_values is Ts and len(set(Vs)) > 1
    groups = (
        {f"V = {V}": [i for i, v in enumerate(Vs) if v == V] for V in Vs}
        if has_two_ranges
        else {"": range(len(Ts))}
    )
    series = [(curve, name, rows) for curve in curves for name, rows in groups.items()]
    styles = zip(cycle(COLOURS), cycle(DASHES))
    lines, labels = [], []
    for (curve, name, rows), (colour, dashes) in zip(series[:MAX_CURVES], styles, strict=False):
        points = [x_values[i] for i in rows], [_compute_midpoint(curve.values[i]) for i in rows]
        marker = "o" if len(rows) <= MAX_MARKED_POINTS else ","
        lines += axes.plot(*points, color=colour, ls=dashes, marker=marker, ms=3)
        label = escape_control_characters(", ".join(filter(None, (*curve.names, name))))
        labels.append(label.replace("$", r"\$"))
    if any(labels):
        title = f"the first {MAX_CURVES} of {len(series)}" if len(series) > MAX_CURVES else None
        axes.legend(lines, labels, fontsize="x-small", title=title, title_fontsize="x-small")
    if best := table.get("best"):
        axes.axvline(best["T"], color=GREY, lw=1)
    axes.set_xlabel(
        f"$T$, with $V = {Ts[0] + Vs[0]} - T$" if is_budget else "$T$" if x_values is Ts else "$V$"
    )
    axes.ticklabel_format(useOffset=False)
    axes.set_xlim(min(x_values) - 0.5, max(x_values) + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _compute_midpoint(value: Number | int | None) -> float:
    if value is None:
        return nan
    interval = Interval.from_value(value)
    try:
        return float((interval.low + interval.high) / 2)
    except OverflowError:
        raise InputError("plot: a value is too large to draw. Rescale the rewards.") from None
