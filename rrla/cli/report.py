import click

from rrla.cli import options
from rrla.render.text import escape_control_characters
lazy from rrla.api import report
lazy from rrla.render import messages


@click.command("report")
@click.argument("directory", metavar="DIR")
@click.argument("targets", nargs=-1, metavar="[ID or FILE.py]...")
@options.problem
@options.T
@options.V
@options.seed
@options.jobs
def command(
    directory: str,
    targets: tuple[str, ...],
    problem: str | None,
    T: int | None,
    V: int | None,
    seed: int,
    jobs: int | None,
) -> None:
    """Write the findings as a site that works offline.

    It holds a page for each statement (with none named, for all of them), and for each finding a
    paragraph for a referee's report. Files in DIR that you wrote or edited are never replaced.
    Status 1 means what it does for `rrla verify`.
    """
    written = report(directory, problem, T, V, seed, jobs, targets=targets)
    for result in written.ledger:
        for failure in result.failures:
            click.echo(escape_control_characters(f"FAILED {result.id}: {failure}"))
    click.echo(messages.format_verdict_counts(written.ledger))
    click.echo(f"Open {written.index.absolute().as_uri()}")
    raise SystemExit(0 if written.ledger.ok else 1)
