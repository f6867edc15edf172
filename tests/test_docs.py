"""The commands and programs that the docs show, run as a reader would run them."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rrla

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python|toml)\n(.*?)^```", re.M | re.S)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def shared_ledger(monkeypatch, ledger):
    """Several pages check many statements; they share the suite's one run."""
    from rrla import api

    map_short_job = api.map_short_job

    def reuse_ledger(function, tasks, *arguments):
        default_tasks = [(result.id, None, 0, False, None) for result in ledger]
        if len(tasks) > 2 and all(task in default_tasks for task in tasks):
            return [ledger[task[0]] for task in tasks]
        return map_short_job(function, tasks, *arguments)

    monkeypatch.setattr(api, "map_short_job", reuse_ledger)


@each_page
def test_code_blocks_run(page, run, tmp_path, monkeypatch, shared_ledger):
    monkeypatch.chdir(tmp_path)
    names = {}
    for index, (language, text) in enumerate(BLOCK.findall(page.read_text(encoding="utf-8"))):
        name_match = re.match(r"# (\S+\.(?:py|toml))\n", text)
        path = Path(name_match[1] if name_match else f"block_{index}.py")
        if language != "sh":
            path.write_text(text, encoding="utf-8")
        if language == "toml" and name_match:
            assert rrla.load(path).I
        if language == "python" and not name_match:
            names = runpy.run_path(str(path), names)
        for line in text.replace("\\\n", " ").splitlines() if language == "sh" else []:
            run_line(run, line)


def run_line(run, line):
    arguments = shlex.split(line, comments=True)
    if arguments[:1] == ["python"] and arguments[1].endswith(".py"):
        process = subprocess.run([sys.executable, *arguments[1:]], capture_output=True, check=False)
        assert process.returncode == 0, line
    if arguments[:1] != ["rrla"]:
        return  # installing, testing and benchmarks: see test_install.py and .ci/run
    if {"prove", "--prove"} & set(arguments) and not shutil.which("coqc"):
        return  # tests/coq reports that Coq is missing
    output_name = arguments[-1] if arguments[-2:-1] == [">"] else None
    result = run(*arguments[1 : -2 if output_name else None])
    assert result.exit_code == ("# status 1" in line), f"{line}\n{result.output}"
    if output_name:
        Path(output_name).write_bytes(result.stdout_bytes)


@each_page
def test_links_resolve(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in PAGES[0].read_text("utf-8").splitlines() if "bin/pytest" in line]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()


def test_user_module_is_under_40_lines():
    blocks = BLOCK.findall((ROOT / "docs" / "adding-a-statement.md").read_text(encoding="utf-8"))
    assert blocks[0][1].count("\n") < 40


def test_readme_shows_the_ledgers_findings(ledger):
    readme = PAGES[0].read_text(encoding="utf-8").replace("−", "-")
    rows = re.findall(r"^\| ([^|]*\d)( ‡)? \| ([a-z ]+) \|", readme, re.M)
    for (name, marker, kind), finding in zip(rows, ledger.findings, strict=True):
        assert finding.result.id.startswith(re.sub(",? ", "-", name.lower()))
        assert (kind.removeprefix("proof "), bool(marker)) == (
            finding.kind,
            bool(finding.result.damage),
        )
    witness = ledger["theorem-3.2"].counterexamples[0][2]
    assert f"it is {witness.right}, and the true value {witness.exact}." in readme
    general = [r for r in ledger if r.assurance == "kernel" and not (r.cites or r.scope)]
    printed_count = sum(result.is_printed for result in general)
    assert printed_count == sum(result.is_printed for result in ledger)
    text = " ".join(readme.split())
    assert f"all {printed_count} statements" in text
    assert f"{len(general) - printed_count} results of our own" in text


def test_code_map_names_every_package_and_only_existing_paths():
    text = (ROOT / "docs" / "code-map.md").read_text(encoding="utf-8")
    paths = set(re.findall(r"`([\w*/]+(?:/|\.py))`", text))
    assert {f"{path.parent.name}/" for path in ROOT.glob("rrla/*/__init__.py")} <= paths
    patterns = ("{}", "proofs/{}", "rrla/**/{}")
    missing = [p for p in paths if not any(any(ROOT.glob(s.format(p))) for s in patterns)]
    assert missing == []
