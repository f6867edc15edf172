import click

from rrla.cli import options
lazy from rrla.api import verify
lazy from rrla.render import ledger_terminal, paper_map, serialization
lazy from rrla.render.console import print_json


@click.command("verify")
@click.argument("targets", nargs=-1, metavar="[ID or FILE.py]...")
@options.problem
@options.T
@options.V
@options.seed
@click.option("--search", is_flag=True, help="Search for counterexamples, as for a FILE.py.")
@click.option("--prove", is_flag=True, help="Run Coq now, and do not rely on its recorded run.")
@options.jobs
@options.as_json
@click.option("--markdown", is_flag=True, help="Print the paper map.")
def command(
    targets: tuple[str, ...],
    problem: str | None,
    T: int | None,
    V: int | None,
    seed: int,
    search: bool,
    prove: bool,
    jobs: int | None,
    as_json: bool,
    markdown: bool,
) -> None:
    """Check statements by three routes, and give each a verdict.

    With no argument, every statement. An erratum is a finding and exits 0. Status 1 means that
    routes disagree, a proof step or a claim is undecided, or a repair fails.
    """
    if as_json and markdown:
        raise click.UsageError("choose --json or --markdown.")
    ledger = verify(
        *targets, problem=problem, T=T, V=V, seed=seed, search=search, jobs=jobs, prove=prove
    )
    if as_json:
        print_json(serialization.serialize_ledger(ledger))
    elif markdown:
        click.echo(paper_map.render_paper_map(ledger), nl=False)
    else:
        ledger_terminal.print_ledger(ledger, in_detail=bool(targets))
    raise SystemExit(0 if ledger.ok else 1)
