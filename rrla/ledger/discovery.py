"""Discover statements as pytest discovers tests: in the modules of `proofs`, or in a file."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from rrla.errors import InputError, suggest_name
from rrla.ledger.statement import Statement

SOURCES = ("paper", "lecture", "beyond")
USER_SOURCE = "reader"
PROOFS_DIRECTORY = Path(__file__).resolve().parents[2] / "proofs"  # it is installed beside `rrla`


@dataclass(frozen=True)
class RegisteredStatement:
    statement: Statement
    source: str
    module: str  # its path, relative to the project or as the user gave it


def get_proofs_directory() -> Path:
    """Return the directory of `proofs`. Raises InputError if another package shadows it."""
    package = find_spec("proofs")
    if package and package.origin and Path(package.origin).resolve().parent != PROOFS_DIRECTORY:
        raise InputError(
            f"{package.origin} hides this project's package `proofs`, which holds the statements. "
            "Rename it, or remove its directory from sys.path."
        )
    return PROOFS_DIRECTORY


@cache
def _import_modules() -> list[ModuleType]:
    module_infos = iter_modules([str(get_proofs_directory())])
    return [import_module(f"proofs.{module.name}") for module in module_infos if not module.ispkg]


@cache
def load_statements() -> dict[str, RegisteredStatement]:
    """Return the project's statements by id, in the order of the sources."""
    if not (entries := _collect_statements("statement")):
        raise InputError(f"there are no statements in {PROOFS_DIRECTORY}. Install rrla again.")
    return entries


@cache
def load_supporting_facts() -> dict[str, RegisteredStatement]:
    """Return the prover's facts by id. They are checked as statements, outside the ledger."""
    return _collect_statements("support")


def _collect_statements(variable: str) -> dict[str, RegisteredStatement]:
    entries = []
    for module in _import_modules():
        if isinstance(statement := getattr(module, variable, None), Statement):
            prefix = statement.id.partition("-")[0]
            path = module.__name__.replace(".", "/") + ".py"
            entries.append(
                RegisteredStatement(statement, prefix if prefix in SOURCES else SOURCES[0], path)
            )
    entries.sort(key=lambda entry: (SOURCES.index(entry.source), entry.statement.order))
    by_id: dict[str, RegisteredStatement] = {}
    for entry in entries:
        if (first := by_id.setdefault(entry.statement.id, entry)) is not entry:
            raise InputError(
                f"{first.module} and {entry.module} have the same id, {entry.statement.id}."
            )
    return by_id


def load_notes[Note](kind: type[Note]) -> list[Note]:
    return [
        n
        for module in _import_modules()
        for n in getattr(module, "notes", ())
        if isinstance(n, kind)
    ]


def find_statement(target: str | Statement) -> RegisteredStatement:
    """Return the statement whose id is `target`, or that the Python file `target` defines."""
    if isinstance(target, Statement):
        return RegisteredStatement(target, USER_SOURCE, "<statement>")
    if target.endswith(".toml"):
        raise InputError(f"a problem file is not a statement. To check on it: --problem {target}")
    if not target.endswith(".py"):
        id = "-".join(target.lower().replace("_", " ").split())
        known = load_supporting_facts() | load_statements()
        if id not in known:
            matching_ids = [other for other in known if other.endswith(f"-{id.strip('()')}")]
            hint = suggest_name(id, matching_ids or load_statements(), 60)
            raise InputError(f"there is no statement {target!r}. {hint}")
        return known[id]
    load_statements()  # reports a foreign package `proofs` before the file's imports fail on it
    if not Path(target).is_file():
        raise InputError(f"{target}: no such file.")
    with guard_user_code(target):
        statement = runpy.run_path(target).get("statement")
    if not isinstance(statement, Statement):
        raise InputError(f"{target}: it must define `statement = Statement(...)`.")
    return RegisteredStatement(statement, USER_SOURCE, target)


@contextmanager
def guard_user_code(path: str) -> Iterator[None]:
    """Turn an exception in the user's module `path` into InputError; send its output to stderr."""
    try:
        with redirect_stdout(sys.stderr), _allow_sibling_imports(Path(path).resolve().parent):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [f", line {line}" for frame, line in frames if frame.f_code.co_filename == path]
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{path}{''.join(lines[-1:])}: {kind}{error}") from None


@contextmanager
def _allow_sibling_imports(directory: Path) -> Iterator[None]:
    """Let a module import from `directory`, as a script can, and unload those modules on exit."""
    known = set(sys.modules)
    sys.path.append(str(directory))  # last, so that a user's random.py shadows no library
    try:
        yield
    finally:
        sys.path.remove(str(directory))
        for name in set(sys.modules) - known:
            if getattr(sys.modules[name], "__file__", None) == str(directory / f"{name}.py"):
                del sys.modules[name]
