from collections.abc import Callable

import click

from rrla.cli import options
lazy from rrla.data.estimation import estimate
lazy from rrla.render.replay import format_row_notes, format_similar_names_note


def add_data_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that specify how to read a CSV file to `command`."""
    for option in (
        click.option("--encoding", default="utf-8", metavar="NAME", help="Default: utf-8."),
        click.option("--label", required=True, metavar="COLUMN", help="The column that holds y."),
        click.option(
            "--input",
            required=True,
            multiple=True,
            metavar="COLUMN",
            help="The column that holds x. Repeat it to make one input of several columns.",
        ),
    ):
        command = option(command)
    return command


@click.command("estimate")
@click.argument("data", metavar="DATA.csv")
@add_data_options
@options.T
@options.V
def command(
    data: str, input: tuple[str, ...], label: str, encoding: str, T: int | None, V: int | None
) -> None:
    """Print a problem file whose joint is the data's counts.

    It has T = 10 and V = 5 unless you give others, and no experts until you add them.
    """
    result = estimate(data, input, label, T, V, encoding)
    click.echo(str(result), nl=False)
    for note in format_row_notes(result.skipped, result.ignored):
        click.echo(note, err=True)
    if result.look_alikes:
        click.echo(format_similar_names_note(result.look_alikes), err=True)
