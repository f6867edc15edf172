"""The five plots, from the numbers in `rrla.curves`. No lines differ by colour alone."""

from io import BytesIO
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rrla.curves import Crossings, Paths, Ratios, Spread, Tails
from rrla.render.text import escape_control_characters

# Okabe and Ito's palette.
BLUE, RED, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#e69f00", "#009e73", "#cc79a7"
COLOURS = BLUE, RED, GREEN, ORANGE, PURPLE, "#56b4e9", "#000000"
DASHES = "-", "--", ":", "-."
INK, GREY, PALE = "#222222", "#777777", "#d9d9d9"
WIDTH = 5.6  # inches: the lettering stays legible when a phone scales this down

STYLE: Any = {
    "font.family": "STIXGeneral",
    "font.size": 12,
    "mathtext.fontset": "stix",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "legend.frameon": False,
    "lines.markersize": 5,
    "svg.hashsalt": "rrla",
}


class Plot(Figure):
    """A figure that shows itself in Jupyter without pyplot."""

    def render_image(self, format: str, dpi: int = 130) -> bytes:
        """Return the image in `format`. The bytes are the same on every run."""
        file = BytesIO()
        with rc_context(STYLE):
            self.savefig(file, format=format, dpi=dpi, metadata={"Date": None})
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.render_image("png")


def _create_plot(xlabel: str, ylabel: str, height: float = 3.7) -> tuple[Plot, Axes]:
    plot = Plot(figsize=(WIDTH, height), layout="constrained")
    return plot, plot.add_subplot(xlabel=xlabel, ylabel=ylabel)


@rc_context(STYLE)
def paths(data: Paths) -> Plot:
    plot, axes = _create_plot("cycle $n$", "credit $c_n(x, h)$")
    styles = zip(cycle(COLOURS), cycle(DASHES))
    for h, (name, (colour, dashes)) in enumerate(zip(data.problem.advisors, styles, strict=False)):
        label = f"$h = {h}$: " + escape_control_characters(name).replace("$", r"\$")
        axes.plot(data.credit[1:, :, h].T, color=colour, ls=dashes, lw=0.7, alpha=0.25)
        axes.plot(data.credit[0, :, h], color=colour, ls=dashes, lw=2, label=label, zorder=3)
    last = data.credit.shape[1] - 1
    limit = r"$n\,\pi(x)\,\lambda(x)$, by Theorem 3.1"
    axes.plot([0, last], [0, last * data.slope], color=INK, lw=1, ls=(0, (8, 3)), label=limit)
    axes.set_xlim(0, last)
    axes.legend(loc="upper left")
    return plot


@rc_context(STYLE)
def crossings(data: Crossings) -> Plot:
    plot, axes = _create_plot("training sample size $T$", "$a(T)$, from the proof of Lemma 3.1")
    a: dict[int, Any] = dict(zip(data.sizes, data.a, strict=True))
    axes.plot(data.sizes, list(a.values()), "o-", color=BLUE, label="$a(T)$")
    axes.axhline(
        float(data.threshold), color=INK, ls="--", lw=1, label=r"threshold $\eta^2 \min\,\pi$"
    )
    recrossings = [T for T in a if data.first < T and a[T] >= data.threshold]
    for sizes, marker, colour, label in (
        ([data.first], "s", ORANGE, "$T_0$ as printed: the first crossing"),
        (recrossings, "X", RED, "$T > T_0$, not below the threshold"),
        ([data.last], "D", GREEN, "below for all larger $T$: the last crossing"),
    ):
        if plotted_sizes := [T for T in sizes if T in a]:
            axes.plot(
                plotted_sizes,
                [a[T] for T in plotted_sizes],
                marker,
                color=colour,
                ms=10,
                label=label,
            )
    axes.xaxis.set_major_locator(MaxNLocator(12, integer=True))
    axes.set_ylim(0, 1.3 * float(max(*data.a, data.threshold)))
    axes.legend(loc="upper right")
    return plot


@rc_context(STYLE)
def spread(data: Spread) -> Plot:
    plot = Plot(figsize=(WIDTH, 5.3), layout="constrained")
    histogram, variances = plot.subplots(2, height_ratios=[2, 1], gridspec_kw={"hspace": 0.08})
    histogram.stairs(data.density, data.edges, fill=True, color=PALE, label=f"{data.runs:,} runs")
    styles = {"printed": (RED, ":"), "tempting": (ORANGE, "--"), "true": (BLUE, "-")}
    for name, density in data.normal.items():
        histogram.plot(
            data.edges, density, color=styles[name][0], ls=styles[name][1], lw=2, label=name
        )
    histogram.set_xlabel(rf"$(c_n - n\pi\lambda)\,/\,\sqrt{{n}}$  after $n = {data.cycles}$ cycles")
    histogram.set(ylabel="density", xlim=data.edges[[0, -1]])
    histogram.legend(loc="upper left")

    values = [*map(float, data.predicted.values()), data.variance]
    colours = [*(styles[name][0] for name in data.predicted), PALE]
    bars = variances.barh([*data.predicted, "simulated"], values, 0.65, color=colours)
    texts = [*map(str, data.predicted.values()), f"{data.variance:.3f}"]
    variances.bar_label(bars, [text.replace("-", "−") for text in texts], padding=4)
    variances.axvline(0, color=INK, lw=0.8)
    variances.set_xlabel("variance $M$: three formulas, and the runs")
    variances.margins(x=0.24)
    variances.invert_yaxis()
    variances.tick_params(left=False)
    variances.spines.left.set_visible(False)
    return plot


@rc_context(STYLE)
def ratios(data: Ratios) -> Plot:
    plot, axes = _create_plot("training sample size $T$", "RRLA’s reward over NRLA’s, in the limit")
    axes.axhline(1, color=GREY, lw=0.6)
    axes.plot(data.sizes, np.array(data.tau, float), "o-", color=BLUE, label=r"$\tau$, exact")
    for kind, style, colour, description in (
        ("tight", "s--", ORANGE, "the least"),
        ("proof", "^:", RED, "the proof’s"),
    ):
        label = f"Corollary 4.1, with {description} $a(T)$"
        axes.plot(data.sizes, data.bound[kind], style, color=colour, label=label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="lower right")
    return plot


@rc_context(STYLE)
def tails(data: Tails) -> Plot:
    xlabel = rf"$\varepsilon$, with $m = {data.m}$ and $c = 1$"
    plot, axes = _create_plot(xlabel, r"$P(W_m - W_0 > \varepsilon)$", height=4)
    epsilon, wide, narrow = (np.array(v, float) for v in (data.epsilon, data.wide, data.narrow))
    general, sharp = r"$\exp(-m\varepsilon^2/2c^2)$", r"$\exp(-2m\varepsilon^2/c^2)$, as printed"
    axes.plot(epsilon, data.general, color=INK, ls="-.", lw=1.2, label=general)
    axes.plot(epsilon, wide, color=BLUE, lw=2.2, label=r"exact, steps $\pm c/m$")
    axes.plot(epsilon, data.sharp, color=RED, ls="--", label=sharp)
    axes.plot(epsilon, narrow, color=GREEN, lw=1, label=r"exact, steps $\pm c/2m$")
    axes.set_yscale("log", nonpositive="mask")
    failing = {"color": RED, "alpha": 0.12, "lw": 0, "label": "the printed bound fails"}
    axes.fill_between(epsilon, data.sharp, np.maximum(wide, data.sharp), **failing)  # type: ignore[arg-type]
    axes.set(xlim=epsilon[[0, -1]], ylim=(min(data.sharp), 2))
    axes.legend(loc="lower left")
    return plot
