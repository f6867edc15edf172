"""Every notebook runs, cell by cell, and what its cells end with can be displayed."""

from pathlib import Path

import jupytext
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.py"))


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    yield shell
    shell.cleanup()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook_runs_and_asserts_what_it_shows(path, shell):
    cells = jupytext.read(path).cells
    assert cells[0].source.splitlines()[0].endswith("?")
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    assert sum("assert " in source for source in code) >= 3
    for source in code:
        outcome = shell.run_cell(source)
        outcome.raise_error()
        # IPython would only print a fault in these.
        if type(outcome.result).__name__ in ("Plot", "Figure"):
            assert outcome.result.axes
        elif hasattr(outcome.result, "_repr_html_"):
            assert "<table" in outcome.result._repr_html_() or "<p" in outcome.result._repr_html_()
