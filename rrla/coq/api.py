"""`prove`: run Coq on the project's statements."""

from contextlib import suppress
from os import PathLike
from pathlib import Path

from rrla.coq.export import export_project, write_editor_files
from rrla.coq.project import CoqRun, Project
from rrla.coq.record import write_record
from rrla.errors import InputError
from rrla.ledger import Statement
from rrla.ledger.discovery import find_statement, load_statements, load_supporting_facts
from rrla.ledger.formal import Tier


def prove(
    *ids: str, out: str | PathLike[str] | None = None, recheck: bool = False, record: bool = False
) -> CoqRun:
    """Check the Coq proofs of the statements `ids`; with none, of all statements.

    `out` is a directory to write the files to, which needs no Coq. `recheck` also runs coqchk.
    `record` rewrites the record that `verify` reads, and the generated files beside it.
    Without MathComp-Analysis, the theorems of the measure tier are returned as `skipped`.
    """
    if record and ids:
        raise InputError("the record covers every statement. Give no id with --record.")
    project = Project(
        dict.fromkeys(map(_find_formalized_statement, ids)) or list_formalized_statements()
    )
    if out is not None:
        export_project(project, Path(out), _find_skipped_tiers(project))
    run = project.run(recheck)
    if record:
        write_record(project, run)
        write_editor_files(project)
    return run


def list_formalized_statements() -> list[Statement]:
    entries = (load_statements() | load_supporting_facts()).values()
    return [entry.statement for entry in entries if entry.statement.coq is not None]


def _find_formalized_statement(id: str) -> Statement:
    if id.endswith(".py"):
        raise InputError(f"only the ledger has proofs in Coq. To test a module: rrla verify {id}")
    if (statement := find_statement(id).statement).coq is None:
        raise InputError(f"{statement.id} has no proof in Coq.")
    return statement


def _find_skipped_tiers(project: Project) -> set[Tier]:
    """Return the tiers that the installed Coq cannot build; none if no Coq is installed."""
    with suppress(InputError):
        supported_tiers = {file.tier for file in project.list_supported_files()}
        return {file.tier for file in project.files} - supported_tiers
    return set()
