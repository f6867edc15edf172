import re
from pathlib import Path
from typing import Any

import click

from rrla.cli import options
lazy from rrla.analysis.result import Analysis, PartialResultError
lazy from rrla.analysis.runner import analyze
lazy from rrla.render import analysis, analysis_plot
lazy from rrla.render.console import create_console, print_json
lazy from rrla.render.document.terminal import Terminal
lazy from rrla.render.plot_file import save_plot, validate_plot_path


def _parse_sizes(
    context: click.Context, option: click.Parameter, text: str | None
) -> int | range | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,20})(?:\.\.(\d{1,20})(?::([1-9]\d{0,19}))?)?", text.strip())
    if not match:
        raise click.BadParameter(
            "expected a size such as 10, or a range such as 1..40 or 10..400:10."
        )
    first, last, step = match.groups()
    return int(first) if last is None else range(int(first), int(last) + 1, int(step or 1))


def _parse_cycles(
    context: click.Context, option: click.Parameter, text: str | None
) -> int | str | None:
    if text is None or text == "inf":
        return text
    if not re.fullmatch(r"\d{1,20}", text.strip()):
        raise click.BadParameter("expected an integer, or inf for the limit.")
    return int(text)


@click.command("analyze")
@click.argument("file")
@click.option("--only", multiple=True, metavar="KEY,...", help="Compute just these keys.")
@click.option(
    "--cycles",
    callback=_parse_cycles,
    metavar="N|inf",
    help="Add the chosen advisor, the mean credit and lock-in after N cycles, or their limits.",
)
@click.option("--confidence", metavar="P", help="Add the cycle by which lock-in has probability P.")
@options.algorithm
@click.option(
    "--T", "T", callback=_parse_sizes, metavar="N|A..B", help="Training sample size, or sizes."
)
@click.option(
    "--V", "V", callback=_parse_sizes, metavar="N|A..B", help="Validation sample size, or sizes."
)
@click.option("--budget", type=int, metavar="N", help="Run over every T + V = N.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Draw a range, a budget or else tau_j, in a new .png, .svg or .pdf file.",
)
@click.option("--enclose", is_flag=True, help="Give proved intervals, for much larger sizes.")
@click.option("--limit", type=float, metavar="SECONDS", help="The time limit. Default: 300.")
@options.as_json
def command(
    file: str, only: tuple[str, ...], plot: Path | None, as_json: bool, **request: Any
) -> None:
    """Exact values for one problem, or over a range of its sizes.

    The keys are hypotheses, r0, gamma, p_miss, a_proof, a_tight, M, tau, T0 (or just T0.proof,
    T0.tight or T0.sign), long_run_reward and long_run_ratio; with --cycles also chosen,
    mean_credit, mean_reward, tau_j, lock_in and lock_in_bound; and with --confidence,
    lock_in_cycle and lock_in_cycle_bound.
    """

    def print_result(result: Analysis) -> None:
        if as_json:
            print_json(analysis.serialize_analysis(result))
        else:
            Terminal(create_console()).print_blocks(analysis.build_blocks(result))

    arguments = {name: value for name, value in request.items() if value is not None}
    if plot:
        if "budget" not in arguments and range not in map(type, arguments.values()):
            if not isinstance(arguments.get("cycles"), int):
                raise click.UsageError("--plot needs --T A..B, --V A..B, --budget N or --cycles N.")
            only = (*only, "tau_j")
        validate_plot_path(plot)
    try:
        result = analyze(file, ",".join(only) if only else None, **arguments)
    except PartialResultError as error:
        if analysis.has_values(error.result):
            print_result(error.result)
        raise
    print_result(result)
    if plot:
        save_plot(analysis_plot.plot(result), plot)
