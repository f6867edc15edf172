import click

from rrla.render.text import escape_control_characters
lazy from rrla import api


@click.command("corrigendum")
@click.argument("source", default="paper", metavar="[paper|lecture]")
@click.option("--format", type=click.Choice(["md", "tex"]), default="md", help="Default: md.")
def command(source: str, format: str) -> None:
    """Print one document for a source's authors: its faults, their repairs, and the proofs.

    The LaTeX compiles with pdflatex. Status 1, and no document, if one of its checks fails.
    """
    try:
        click.echo(api.corrigendum(source, format), nl=False)
    except api.CheckFailed as failure:
        click.echo(escape_control_characters(f"FAILED {failure}"), err=True)
        raise SystemExit(1) from None
