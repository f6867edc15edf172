from pathlib import Path

import click

from rrla.cli import options
from rrla.cli.estimate import add_data_options
from rrla.setting.problem import Algorithm
lazy from rrla.data.replay import replay
lazy from rrla.render import replay as render
lazy from rrla.render.console import create_console, print_json
lazy from rrla.render.document.terminal import Terminal
lazy from rrla.render.plot_file import save_plot, validate_plot_path


@click.command("replay")
@click.argument("file")
@click.argument("data", metavar="DATA.csv")
@add_data_options
@options.algorithm
@options.seed
@options.T
@options.V
@click.option("--compare", is_flag=True, help="Score five standard baselines on the same rows.")
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw the credits, and any baselines, in a new .png, .svg or .pdf file.",
)
@options.as_json
def command(
    file: str,
    data: str,
    input: tuple[str, ...],
    label: str,
    encoding: str,
    algorithm: Algorithm,
    seed: int,
    T: int | None,
    V: int | None,
    compare: bool,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Run the algorithm on the data's rows in order, and compare it with the theory.

    Each cycle takes T rows to train, then V to validate. FILE gives the advisors and rewards;
    its joint is not used.
    """
    if plot is not None:
        validate_plot_path(plot)
    result = replay(file, data, input, label, algorithm, seed, T, V, encoding, compare)
    if plot is not None:
        save_plot(render.figure(result), plot)
    for note in render.format_row_notes(result.skipped, result.ignored):
        click.echo(note, err=True)
    if as_json:
        print_json(render.serialize_replay(result))
    else:
        Terminal(create_console()).print_blocks(render.build_blocks(result))
