"""Compilation of LaTeX with pdflatex, for the tests of the documents."""

import shutil
import subprocess

import pytest

from rrla.render.document import latex

requires_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")


def compile_latex(text, directory):
    """Return the log of compiling `text`, after asserting that it is ASCII and compiles."""
    assert text.isascii()
    (directory / "main.tex").write_text(text)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    process = subprocess.run(
        [*command, "main.tex"], cwd=directory, capture_output=True, timeout=120
    )
    log = process.stdout.decode(errors="replace")
    assert process.returncode == 0, log[-1500:]
    return log


def wrap_in_article(body):
    return f"\\documentclass{{article}}{latex.PACKAGES}\\begin{{document}}\n{body}\\end{{document}}"
