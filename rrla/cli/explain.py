import click

from rrla.cli import options
lazy from rrla.api import verify
lazy from rrla.render import ledger_terminal, serialization
lazy from rrla.render.console import print_json


@click.command("explain")
@click.argument("target", metavar="ID or FILE.py")
@options.problem
@options.T
@options.V
@options.seed
@click.option("--full", is_flag=True, help="Also show every claim, the Coq and the tests.")
@options.as_json
def command(
    target: str,
    problem: str | None,
    T: int | None,
    V: int | None,
    seed: int,
    full: bool,
    as_json: bool,
) -> None:
    """Show one statement with its verdict, witness, derivation and proof."""
    ledger = verify(target, problem=problem, T=T, V=V, seed=seed)
    (result,) = ledger
    if as_json:
        print_json(serialization.serialize_result(result))
    else:
        ledger_terminal.print_explanation(result, ledger.sources, full)
    raise SystemExit(1 if result.failures else 0)
