"""Each statement's module is self-contained, and uses only public modules of rrla."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

from rrla.ledger import Quantity
from rrla.ledger.discovery import get_proofs_directory, load_statements
from rrla.ledger.quantity import INDEPENDENT_ROUTES

PROOFS = get_proofs_directory()
PUBLIC_MODULES = {"rrla", "rrla.errors", "rrla.exact", "rrla.ledger", "rrla.runtime.budget"}
PUBLIC_PACKAGES = ("rrla.routes.", "rrla.setting.")
MODULE_PATHS = [
    *(PROOFS / Path(entry.module).name for entry in load_statements().values()),
    *sorted(PROOFS.glob("definitions/*.py")),
]
# Corollary 4.1 bounds Theorem 4.2's τ, and so has no quantity of its own.
LEMMAS_AND_THEOREMS = [
    Path(entry.module).stem
    for id, entry in load_statements().items()
    if {"lemma", "theorem"} & set(id.split("-"))
]


def list_private_imports(source):
    nodes = list(ast.walk(ast.parse(source)))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [
        alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names
    ]
    return [
        module
        for module in modules
        if module.partition(".")[0] == "rrla"
        and module not in PUBLIC_MODULES
        and not module.startswith(PUBLIC_PACKAGES)
    ]


def test_statements_import_only_public_modules():
    imports = {path.name: list_private_imports(path.read_text("utf-8")) for path in MODULE_PATHS}
    assert {name: modules for name, modules in imports.items() if modules} == {}


def test_an_import_of_the_parser_is_detected():
    assert list_private_imports("from rrla.formula.parser import x") == ["rrla.formula.parser"]


@pytest.mark.parametrize("stem", LEMMAS_AND_THEOREMS)
def test_module_defines_a_quantity_by_all_three_routes_and_has_a_test_file(stem):
    module = import_module(f"proofs.{stem}")
    quantities = [item for item in module.statement.names.values() if isinstance(item, Quantity)]
    assert any(
        all(quantity.routes[route].__module__ == module.__name__ for route in INDEPENDENT_ROUTES)
        for quantity in quantities
    )
    assert Path(__file__).with_name(f"test_{stem}.py").is_file()
