"""The cache rebuilds what has changed or is damaged, and nothing else."""

import os
from pathlib import Path

import pytest

from rrla import InputError
from rrla.coq import compiler
from rrla.coq.compiler import Compiler
from rrla.coq.sources import Sources
from rrla.coq.toolchain import Toolchain

pytestmark = pytest.mark.coq

TEXTS = {
    "Test.Base": "Definition one := 1.\n",
    "Test.Top": "Require Import RRLA.Test.Base.\nCompute one.\n",
}


@pytest.fixture
def compile_modules(tmp_path, monkeypatch):
    """Compile Test.Top with a private cache, and return the modules that Coq was run on."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    compile_file, stems = Toolchain.compile_file, []

    def record_call(toolchain, path, directory):
        stems.append(path.stem)
        return compile_file(toolchain, path, directory)

    def compile_top(texts=TEXTS):
        stems.clear()
        result = Compiler(Sources(texts)).compile(["Test.Top"])["Test.Top"]
        assert (result.error, result.output.split()[:2]) == (None, ["=", "1"])
        return [stem for stem in stems if stem != "Probe"]

    monkeypatch.setattr(Toolchain, "compile_file", record_call)
    return compile_top


def test_only_changed_modules_are_rebuilt(compile_modules):
    assert compile_modules() == ["Base", "Top"]
    assert compile_modules() == []
    assert compile_modules(TEXTS | {"Test.Top": TEXTS["Test.Top"] + "(* *)\n"}) == ["Top"]


def flip_byte(path):
    data = bytearray(path.read_bytes())
    data[100] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: os.truncate(path, 200), flip_byte])
def test_damaged_entry_is_rebuilt(compile_modules, tmp_path, damage):
    compile_modules()
    damage(next(tmp_path.rglob(f"*{Sources(TEXTS).compute_digest('Test.Base')}*")))
    assert compile_modules() == ["Base", "Top"]


def test_rebuilt_standard_library_invalidates_the_cache(compile_modules, monkeypatch):
    compile_modules()
    monkeypatch.setattr(compiler, "fingerprint_libraries", lambda toolchain, tier: "rebuilt")
    assert compile_modules() == ["Base", "Top"]


def test_cache_needs_no_hard_links(compile_modules, monkeypatch):
    monkeypatch.delattr(os, "link")
    assert compile_modules() == ["Base", "Top"]


def test_unwritable_cache_names_the_variable(compile_modules, tmp_path):
    (tmp_path / "rrla").write_text("a file, so that no directory can be made")
    with pytest.raises(InputError, match="XDG_CACHE_HOME"):
        compile_modules()
