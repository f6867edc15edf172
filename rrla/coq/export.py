"""Write the project as files that Coq's own tools build, without Python."""

from collections.abc import Container, Iterable
from pathlib import Path

from rrla.coq.project import Project
from rrla.coq.sources import CLAIMS, RATIONAL, ROOT, get_tier, is_generated, to_path
from rrla.errors import InputError
from rrla.ledger.formal import Tier

PROJECT_FILE = Path("_CoqProject")
# MathComp's notations, and names that differ between the supported versions, cause these.
DISABLED_WARNINGS = (
    "-notation-overridden,-ambiguous-paths,-redundant-canonical-projection,"
    "-notation-incompatible-prefix,-projection-no-head-constant,-deprecated,-unknown-warning"
)
GUIDE = """\
Build with:  coq_makefile -f _CoqProject -o Makefile && make -j2

Read these, beside the sources:
  Definitions/  the setting, the algorithms and every quantity
  Claims/       each claim as a proposition, generated from its text in the ledger

Coq checks the rest:
  Proofs/       a proof of each proposition
  Library/      the lemmas that they use
  Rational/     the definitions over fractions, to compute on witnesses
  Audit/        ties each proof to its proposition, and prints its axioms during the build

Files in a Measure/ directory need MathComp-Analysis. If that was not installed when they were
written, their lines in _CoqProject start with #.

The build should print only the four axioms of the standard library's reals: sig_forall_dec,
sig_not_dec, classic and functional_extensionality_dep. Under Measure/, MathComp-Analysis adds
epsilon_statement and, from boolp, functional_extensionality_dep, propositional_extensionality
and constructive_indefinite_description.
"""


def format_project_file(modules: Iterable[str], skipped_tiers: Container[Tier] = ()) -> str:
    """Return a _CoqProject that lists `modules`, with those of `skipped_tiers` commented out."""
    lines = [f"-Q . {ROOT}", f"-arg -w -arg {DISABLED_WARNINGS}"]
    for name in sorted(modules):
        lines.append("# " * (get_tier(name) in skipped_tiers) + to_path(name).as_posix())
    return "\n".join(lines) + "\n"


def export_project(project: Project, directory: Path, skipped_tiers: Container[Tier] = ()) -> None:
    """Write `project` to `directory`. Raises InputError if a file there has other content."""
    sources = project.sources
    modules = sources.list_with_dependencies(file.audit_module for file in project.files)
    texts = {to_path(name): sources.texts[name] for name in modules}
    texts |= {PROJECT_FILE: format_project_file(modules, skipped_tiers), Path("README"): GUIDE}
    contents = {directory / path: text.encode() for path, text in texts.items()}
    try:
        new_contents = {path: data for path, data in contents.items() if not path.exists()}
        for path in contents.keys() - new_contents.keys():
            if path.read_bytes() != contents[path]:
                raise InputError(f"{path} exists with other content. Give --out a new directory.")
        for path, data in new_contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{error.filename or directory}: {error.strerror}.") from None


def generate_editor_files(project: Project) -> dict[Path, str]:
    """Return the generated files that an editor needs beside the hand-written ones, by path."""
    sources = project.sources
    roots = (name for file in project.files for name in sources.requires[file.audit_module])
    modules = sources.list_with_dependencies(roots)
    texts = {to_path(name): sources.texts[name] for name in modules if is_generated(name)}
    return texts | {PROJECT_FILE: format_project_file(modules)}


def list_generated_paths(directory: Path) -> list[Path]:
    """Return the generated modules that exist in `directory`, relative to it."""
    paths = (path for name in (CLAIMS, RATIONAL) for path in (directory / name).rglob("*.v"))
    relative_paths = (path.relative_to(directory) for path in paths)
    return [path for path in relative_paths if is_generated(".".join(path.with_suffix("").parts))]


def write_editor_files(project: Project) -> None:
    """Bring the generated files in the project's own directory up to date."""
    texts = generate_editor_files(project)
    for path in set(list_generated_paths(project.directory)) - texts.keys():
        (project.directory / path).unlink()
    for path, text in texts.items():
        (project.directory / path).parent.mkdir(parents=True, exist_ok=True)
        (project.directory / path).write_text(text, encoding="utf-8")
