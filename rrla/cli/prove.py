import click

from rrla.cli import options
lazy from rrla.coq import prove
lazy from rrla.render import coq_run
lazy from rrla.render.console import create_console, print_json
lazy from rrla.render.document.terminal import Terminal


@click.command("prove")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--out", metavar="DIR", help="Also write the development, to build without Python.")
@click.option("--recheck", is_flag=True, help="Also run coqchk on the compiled proofs.")
@click.option("--record", is_flag=True, help="Rewrite the record that verify reads.")
@options.as_json
def command(
    ids: tuple[str, ...], out: str | None, recheck: bool, record: bool, as_json: bool
) -> None:
    """Have Coq check the formal proofs, and audit their axioms.

    With no argument, every statement. Only what has changed is rebuilt. Status 1 means that a
    proof fails, or uses an axiom that no library declares. Without MathComp-Analysis, the
    theorems on probability spaces are skipped.
    """
    run = prove(*ids, out=out, recheck=recheck, record=record)
    if as_json:
        print_json(coq_run.serialize_run(run))
    else:
        Terminal(create_console()).print_blocks(coq_run.build_blocks(run))
    raise SystemExit(0 if run.ok else 1)
