"""A simulation's sample means, as a document, as JSON and as a plot."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from rrla.errors import InputError
from rrla.render.document import Block, Line, Math, Number, Paragraph, Section, Table, Verbatim
from rrla.render.messages import format_count
from rrla.setting.numbers import format_rounded
from rrla.setting.problem import Problem
lazy from rrla.data.change import ChangeSummary
lazy from rrla.data.simulation import Simulation
lazy from rrla.render.figures import GREY, Plot
lazy from rrla.render.panels import create_plot, draw_panels

MAX_MATRIX_WIDTH = 8
MAX_TABLE_ROWS = 200


def serialize_simulation(result: Simulation) -> dict[str, object]:
    return {
        "T": result.problem.T,
        "V": result.problem.V,
        "cycles": result.cycles,
        "runs": result.runs,
        "algorithm": result.algorithm,
        "seed": result.seed,
        "chosen": result.chosen,
        "mean_credit": result.mean_credit,
        "standard_error": result.standard_error,
        "covariance": result.covariance,
        "undefined": result.undefined,
        **({"change": _serialize_change(result.change)} if result.change else {}),
    }


def _serialize_change(change: ChangeSummary) -> dict[str, object]:
    recovery = {
        x: {
            "advisor": entry.proved.advisor,
            "drift_before": entry.proved.drift_before,
            "drift_after": entry.proved.drift_after,
            "asymptotic_turns": entry.proved.asymptotic_turns,
            "reason": entry.proved.reason,
            "mean_turns": entry.mean_turns,
            "standard_error": entry.standard_error,
            "still_chosen": entry.still_chosen,
        }
        for x, entry in change.recovery.items()
    }
    paths = {"path_cycles": change.path_cycles, "chosen_paths": change.chosen_paths}
    return {"cycle": change.cycle, "recovery": recovery, **paths}


def format_decimal(value: Fraction | float | None, digits: int = 3) -> str:
    """Round `value`. A float is marked with ~, as simulated."""
    if value is None:
        return "–"
    return f"~{value:.{digits}g}" if isinstance(value, float) else format_rounded(value, digits)


def build_advisor_table(
    problem: Problem, header: Sequence[str], build_cells: Callable[[str, str], Sequence[Line]]
) -> Iterator[Block]:
    """Yield a table with the row `build_cells(x, h)` for each input and advisor, truncated."""
    inputs = problem.inputs[: MAX_TABLE_ROWS // len(problem.advisors)]
    rows = [
        (Verbatim(x if h == problem.advisors[0] else ""), Verbatim(h), *build_cells(x, h))
        for x in inputs
        for h in problem.advisors
    ]
    yield Table(["input", "advisor", *header], rows)
    if omitted_count := problem.I - len(inputs):
        yield Paragraph(f"… and {format_count(omitted_count, 'more input')}: see --json.")


def build_blocks(result: Simulation) -> list[Block]:
    p, errors = result.problem, result.standard_error

    def build_cells(x: str, h: str) -> list[Line]:
        return [
            Number(f"{result.chosen[x][h]:.6g}"),
            Number(f"{result.mean_credit[x][h]: .6g}"),
            "undefined" if errors is None else Number(f"{errors[x][h]:.2g}"),
        ]

    title = (
        f"{result.algorithm.upper()}: {format_count(result.runs, 'run')} of "
        f"{format_count(result.cycles, 'cycle')}, seed {result.seed} ({p})"
    )
    header = "share chosen", "mean c_n/n", "its standard error"
    return [
        Paragraph(Verbatim(title)),
        *build_advisor_table(p, header, build_cells),
        *_build_covariance(result),
        *([_build_recovery(result.change)] if result.change else []),
    ]


def _build_covariance(result: Simulation) -> Iterator[Block]:
    p, title = result.problem, t"Covariance of {Math(r'c_n(x, h(x))/\sqrt{n}')}"
    if result.covariance is None:
        yield Paragraph(t"{title} is undefined: {Verbatim(result.undefined['covariance'])}.")
    elif p.I > MAX_MATRIX_WIDTH:
        yield Paragraph(t"{title} is {p.I} × {p.I}: see --json.")
    else:
        yield Paragraph(t"{title}:")
        rows = zip(p.inputs, result.covariance, strict=True)
        cells: list[list[Line]] = [
            [Verbatim(x), *(Number(f"{value: .4g}") for value in row)] for x, row in rows
        ]
        yield Table(["", *p.inputs], cells)


def _build_recovery(change: ChangeSummary) -> Section:
    entries = list(change.recovery.items())[:MAX_TABLE_ROWS]
    rows: list[list[Line]] = []
    inputs_by_reason: dict[str, list[str]] = {}
    for x, entry in entries:
        proved = entry.proved
        numbers = [
            *map(format_decimal, (proved.drift_before, proved.drift_after)),
            format_decimal(proved.asymptotic_turns, 5),
            "–" if entry.mean_turns is None else f"{entry.mean_turns:.5g}",
            "–" if entry.standard_error is None else f"{entry.standard_error:.2g}",
            "–" if entry.still_chosen is None else f"{entry.still_chosen:.1%}",
        ]
        rows.append([Verbatim(x), Verbatim(proved.advisor or "–"), *map(Number, numbers)])
        if proved.reason:
            inputs_by_reason.setdefault(proved.reason, []).append(x)
    notes = [
        "The turns are the cycles after the change in which the old advisor h(x) is followed. "
        "Their expected number over m tends to μ/|μ′| as m grows, where μ and μ′ are its drifts "
        "before and after: see `rrla explain beyond-recovery`."
    ]
    for reason, inputs in inputs_by_reason.items():
        others = f" and {format_count(len(inputs) - 1, 'other input')}" if inputs[1:] else ""
        notes.append(f"That theorem does not apply at {inputs[0]!r}{others}: {reason}.")
    if any(
        entry.proved.asymptotic_turns is not None and entry.still_chosen for _, entry in entries
    ):
        notes.append(
            "Some runs end before they recover, so their turns are too few: raise --cycles."
        )
    if omitted_count := len(change.recovery) - len(entries):
        notes.append(f"… and {format_count(omitted_count, 'more input')}: see --json.")
    header = ["input", "old advisor", "μ", "μ′", "proved: m·μ/|μ′|", "simulated turns"]
    table = Table([*header, "standard error", "chosen at the end"], rows)
    title = Verbatim(f"Recovery from the change after m = {change.cycle:,} cycles")
    return Section(title, [table, *(Paragraph(Verbatim(note), "aside") for note in notes)])


def plot_change(result: Simulation) -> Plot:
    """Plot the share of runs that select each advisor, with the change and the recovery time."""
    if (change := result.change) is None:
        raise InputError("the plot needs a simulation with change_cycle and change_problem.")
    with create_plot(result.problem, result.algorithm, len(change.chosen_paths)) as plot:
        panels = draw_panels(plot, change.path_cycles, change.chosen_paths, "share of runs chosen")
        for axes, x in zip(panels, change.chosen_paths, strict=True):
            axes.set_ylim(-0.03, 1.03)
            markers = {float(change.cycle): "change"}
            turns = change.recovery[x].proved.asymptotic_turns
            if turns and change.cycle + turns <= result.cycles:
                markers[change.cycle + float(turns)] = "+ m·μ/|μ′|"
            axes.vlines(list(markers), -0.03, 1.03, color=GREY, linewidth=0.8)
            top_axis = axes.secondary_xaxis("top")
            top_axis.set_ticks(list(markers), list(markers.values()))
            top_axis.get_xticklabels()[0].set_horizontalalignment("right")
            top_axis.get_xticklabels()[-1].set_horizontalalignment("left")
    return plot
