"""A replay beside the theory: as a document, as JSON and as a plot."""

from collections.abc import Iterator

lazy import numpy as np

from rrla.errors import InputError
from rrla.render.document import Block, Items, Line, Number, Paragraph, Section, Table, Verbatim
from rrla.render.messages import format_count
from rrla.render.simulation import build_advisor_table, format_decimal
from rrla.render.text import format_short_number
lazy from rrla.data.replay import Replay
lazy from rrla.data.theory import Theory
lazy from rrla.render.figures import Plot
lazy from rrla.render.panels import create_plot, draw_lines, draw_panels

MAX_LISTED_ITEMS = 5
COMPARISON_HEIGHT = 3.8  # inches
BASELINE_NOTES = (
    "Each method works separately at each input, on the same N advisors. The last three see every "
    "advisor's reward after each validation row, while RRLA and NRLA credit only the advisor that "
    "they follow, once per cycle.",
    "The last two are expectations over their random choice of advisor, and are tuned for rewards "
    "scaled to [0, 1]. Exponential weights has η = √(8 ln N / t) at an input's t-th row. Fixed "
    "share is tuned for one switch in an input's n rows: α = 1/(n − 1) and "
    "η = √(8(2 ln N + (n − 1)H(α))/n), with H the binary entropy.",
)


def format_row_notes(skipped: int, ignored: dict[str, int]) -> list[str]:
    """Return a note for each kind of line that was not read as data, except blank ones."""
    reasons = (
        (skipped, "row", "with an empty input or label"),
        (ignored["above_header"], "line", "above the header"),
        (ignored["repeated_header"], "row", "repeating the header"),
    )
    return [f"note: skipped {format_count(n, noun)} {reason}" for n, noun, reason in reasons if n]


def format_similar_names_note(groups: list[list[str]]) -> str:
    names = "; ".join(" and ".join(map(repr, group)) for group in groups[:MAX_LISTED_ITEMS])
    ellipsis = "; …" if groups[MAX_LISTED_ITEMS:] else ""
    return f"note: counted as different values; use one spelling if they are not: {names}{ellipsis}"


def serialize_replay(result: Replay) -> dict[str, object]:
    baselines = {
        key: {"accuracy": score.accuracy, "mean_reward": score.mean_reward}
        for key, score in (result.baselines or {}).items()
    }
    return {
        "T": result.problem.T,
        "V": result.problem.V,
        "algorithm": result.algorithm,
        "rows": result.rows,
        "skipped": result.skipped,
        "ignored": result.ignored,
        "left_over": result.left_over,
        "cycles": result.cycles,
        "accuracy": result.accuracy,
        "mean_reward": result.mean_reward,
        "credit": result.credit,
        "turns": result.turns,
        "per_turn": result.per_turn,
        "chosen": result.chosen,
        "theory": {
            x: {"drift": prediction.drift, "advisor": prediction.advisor, "cause": prediction.cause}
            for x, prediction in result.theory.predictions.items()
        },
        "hypotheses": result.theory.hypotheses,
        "undecided": result.theory.undecided,
        **({"baselines": baselines} if baselines else {}),
    }


def build_blocks(result: Replay) -> list[Block]:
    p, predictions = result.problem, result.theory.predictions

    def build_cells(x: str, h: str) -> list[Line]:
        return [
            "yes" if h == result.chosen[x] else "",
            {h: "yes", None: "?"}.get(predictions[x].advisor, ""),
            Number(format_short_number(result.credit[x][h])),
            Number(f"{result.turns[x][h]:,}"),
            Number(format_decimal(result.per_turn[x][h])),
            Number(format_decimal(predictions[x].drift[h])),
        ]

    title = (
        f"{result.algorithm.upper()}: {format_count(result.cycles, 'cycle')} on "
        f"{format_count(result.rows, 'row')}, with {result.left_over:,} left over ({p})"
    )
    scores = f"A cycle takes {p.T + p.V:,} rows. Give a smaller --T or --V."
    if result.accuracy is not None:
        scores = (
            f"On {format_count(result.cycles * p.V, 'validation row')}: "
            f"accuracy {result.accuracy:.1%}, mean reward {format_decimal(result.mean_reward)}"
        )
    header = "chosen", "in theory", "credit", "turns", "per turn", "in theory"
    legend = (
        "The theory is for independent draws from the data's own distribution. "
        "? marks an input where the theorems name no advisor; ~ marks a simulated value."
    )
    return [
        Paragraph(Verbatim(title)),
        Paragraph(Verbatim(scores)),
        *build_advisor_table(p, header, build_cells),
        Paragraph(Verbatim(legend), "aside"),
        Section("Hypotheses", list(_build_hypotheses(result.theory))),
        *_build_comparison(result),
    ]


def _build_hypotheses(theory: Theory) -> Iterator[Block]:
    for name, violations in theory.hypotheses.items():
        undecided = theory.undecided if name == "(S)" else []
        status = "fails" if violations else "undecided" if undecided else "holds"
        yield Paragraph(Verbatim(f"{status}: {name}"))
        reasons = [reason.removeprefix(f"{name} fails ") for reason in dict.fromkeys(violations)]
        reasons += [f"the interval for γ contains 0 at input {x!r}" for x in undecided]
        if (omitted_count := len(reasons) - MAX_LISTED_ITEMS) > 0:
            reasons[MAX_LISTED_ITEMS:] = [f"… and {omitted_count:,} more: see --json."]
        if reasons:
            yield Items([[Paragraph(Verbatim(reason))] for reason in reasons])


def _build_comparison(result: Replay) -> Iterator[Block]:
    if result.baselines is None or result.accuracy is None:
        return
    scores = {
        result.algorithm.upper(): (result.accuracy, result.mean_reward),
        **{_format_method(key): (s.accuracy, s.mean_reward) for key, s in result.baselines.items()},
    }
    rows: list[list[Line]] = [
        [Verbatim(name), Number(f"{accuracy:.1%}"), Number(f"{float(reward or 0):.4g}")]
        for name, (accuracy, reward) in scores.items()
    ]
    table = Table(["method", "accuracy", "mean reward"], rows)
    notes = [Paragraph(Verbatim(note), "aside") for note in BASELINE_NOTES]
    yield Section("Baselines on the same validation rows", [table, *notes])


def _format_method(key: str) -> str:
    return key.replace("_", " ") + (" in hindsight" if key == "best_advisor" else "")


def figure(result: Replay) -> Plot:
    """Plot the credits at the most frequent inputs, below the baselines' rewards if any."""
    p, cycles = result.problem, result.path_cycles
    try:
        paths = {
            x: p.index_by_advisor(np.array(path, float).T.tolist())
            for x, path in result.paths.items()
        }
    except OverflowError:
        raise InputError("the credits overflow a float. Rescale the rewards.") from None
    height = COMPARISON_HEIGHT if result.baselines else 0
    with create_plot(p, result.algorithm, len(paths), height) as plot:
        if not (result.baselines and result.cumulative_reward):
            draw_panels(plot, cycles, paths, "credit cₙ")
            return plot
        grid = plot.add_gridspec(2, height_ratios=[height, plot.get_figheight() - height])
        top, bottom = plot.add_subfigure(grid[0]), plot.add_subfigure(grid[1])
        draw_panels(bottom, cycles, paths, "credit cₙ")
        rewards = {result.algorithm.upper(): result.cumulative_reward}
        rewards |= {_format_method(key): s.cumulative_reward for key, s in result.baselines.items()}
        axes = top.add_subplot(ylabel="cumulative reward")
        draw_lines(axes, cycles, rewards)
        axes.lines[0].set_linewidth(3)
        top.legend(axes.lines, rewards, loc="outside lower center", ncols=3, frameon=False)
    return plot
