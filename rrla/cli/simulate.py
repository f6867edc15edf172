from pathlib import Path

import click

from rrla.cli import options
from rrla.setting.problem import Algorithm
lazy from rrla.data.simulation import simulate
lazy from rrla.render import simulation as render
lazy from rrla.render.console import create_console, print_json
lazy from rrla.render.document.terminal import Terminal
lazy from rrla.render.plot_file import save_plot, validate_plot_path

_COUNT = click.IntRange(1)


@click.command("simulate")
@click.argument("file")
@click.option("--cycles", type=_COUNT, required=True, metavar="N", help="Cycles in each run.")
@click.option("--runs", type=_COUNT, required=True, metavar="R", help="Independent runs.")
@options.algorithm
@options.seed
@options.T
@options.V
@click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Number of threads. Default: one for each core. The result does not depend on it.",
)
@click.option(
    "--change-cycle",
    type=click.IntRange(0),
    metavar="M",
    help="After M cycles, draw from the joint of --change-problem.",
)
@click.option(
    "--change-problem",
    metavar="FILE2",
    help="The problem after the change, with FILE's inputs and labels.",
)
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="With a change: plot the selected advisors by cycle, in a new .png, .svg or .pdf file.",
)
@options.as_json
def command(
    file: str,
    cycles: int,
    runs: int,
    algorithm: Algorithm,
    seed: int,
    T: int | None,
    V: int | None,
    threads: int | None,
    change_cycle: int | None,
    change_problem: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Run the algorithm on random samples from a problem, and average over the runs."""
    if (change_cycle is None) != (change_problem is None):
        raise click.UsageError("--change-cycle and --change-problem must be given together.")
    if plot is not None:
        if change_cycle is None:
            raise click.UsageError("--plot needs --change-cycle and --change-problem.")
        validate_plot_path(plot)
    result = simulate(
        file, cycles, runs, algorithm, seed, T, V, threads, change_cycle, change_problem
    )
    if plot is not None:
        save_plot(render.plot_change(result), plot)
    if as_json:
        print_json(render.serialize_simulation(result))
    else:
        Terminal(create_console()).print_blocks(render.build_blocks(result))
