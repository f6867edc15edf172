"""The files that `rrla report` writes or preserves. test_browser.py renders the pages."""

import json
import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rrla
from rrla import api, curves
from rrla.ledger import Illustration
from rrla.ledger.discovery import load_notes, load_statements
from rrla.render import figures
from rrla.render.site import graph
from rrla.render.site.output_directory import MANIFEST, OutputDirectory

OLD_REPORT = Path(__file__).parents[1] / "stored" / "report-347e595"  # four of its files
SAMPLE_IDS = "lemma-3.1", "theorem-3.2", "lecture-example-1"
USER_MODULE = """
from rrla.ledger import Claim, Domain, Given, Statement
sizes = Domain({{}}, [Given("n", "n", "a size", lambda n: n)], str, lambda: [1, 2])
claims = [Claim("c", "n < 2", corrected="n > 0")]
statement = Statement(id={!r}, title="Mine", domain=sizes, claims=claims,
                      finding="See my_lemma.py by Li and Wu: $n^2$ grows.")
"""


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


@pytest.fixture
def verify_calls(monkeypatch, ledger):
    """Make `report` use the suite's ledger, and return the options of each call to `verify`."""
    calls = []

    def verify(*ids, **options):
        calls.append(options)
        return replace(ledger, statements=[ledger[id] for id in ids])

    monkeypatch.setattr(api, "verify", verify)
    return calls


def test_report_is_reproducible_and_preserves_other_files(run, verify_calls, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    first = run("report", tmp_path, *SAMPLE_IDS, "--jobs", 1)
    assert first.exit_code == 0
    assert (tmp_path / "index.html").as_uri() in first.stdout
    before = read_files(tmp_path)
    assert rrla.report(tmp_path, targets=SAMPLE_IDS).index == tmp_path / "index.html"
    assert read_files(tmp_path) == before
    assert before[tmp_path / "notes.txt"] == b"mine"
    assert [call["jobs"] for call in verify_calls] == [1, None]


def test_failed_check_is_on_the_index_and_gives_status_1(run, monkeypatch, ledger, tmp_path):
    failed = replace(ledger, statements=[replace(ledger["theorem-3.2"], failures=["mismatch"])])
    monkeypatch.setattr(api, "verify", lambda *ids, **options: failed)
    outcome = run("report", tmp_path, "theorem-3.2")
    assert (outcome.exit_code, "mismatch" in outcome.stdout) == (1, True)
    assert "mismatch" in (tmp_path / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["index.html", "statements/lemma-3.1.html", "scripts", "static/style.css", MANIFEST]
)
def test_conflicting_file_is_rejected_before_verification(run, verify_calls, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    outcome = run("report", tmp_path)
    assert outcome.exit_code == 2
    assert str(tmp_path / name) in outcome.stderr
    assert not verify_calls
    assert read_files(tmp_path) == {tmp_path / name: b"mine"}


def test_bad_input_creates_no_directory(run, tmp_path):
    for options in (["--problem", tmp_path / "none.toml"], ["--T", 3], ["theorem-9"], ["none.py"]):
        assert run("report", tmp_path / "out", *options).exit_code == 2
    assert run("report", "").exit_code == 2
    assert not list(tmp_path.iterdir())


def test_released_report_is_updated_in_place(run, verify_calls, tmp_path):
    report_directory = shutil.copytree(OLD_REPORT, tmp_path / "out")
    (report_directory / "referee" / "lecture-example-1.tex").write_text("my notes")
    rejection = run("report", report_directory, *SAMPLE_IDS)
    assert (rejection.exit_code, "has been edited" in rejection.stderr) == (2, True)
    (report_directory / "referee" / "lecture-example-1.tex").rename(
        report_directory / "referee" / "mine.tex"
    )
    assert run("report", report_directory, *SAMPLE_IDS).exit_code == 0
    assert (report_directory / "referee" / "mine.tex").read_text() == "my notes"
    assert "63/256" in (report_directory / "referee" / "theorem-3.2.md").read_text(encoding="utf-8")
    assert not (report_directory / "referee" / "lecture-example-1.md").exists(), "it is no erratum"


@pytest.mark.parametrize(("id", "stem"), [("my-lemma", "my-lemma"), ("../my lemma", "my-lemma")])
def test_user_statement_gets_a_page_and_a_referee_paragraph(run, tmp_path, id, stem):
    (tmp_path / "mine.py").write_text(USER_MODULE.format(id))
    assert run("report", tmp_path / "out", "equation-2").exit_code == 0
    assert run("report", tmp_path / "out", tmp_path / "mine.py").exit_code == 0
    pages = {path.stem for path in (tmp_path / "out" / "statements").iterdir()}
    assert pages == {stem, "equation-2"}
    paragraph = (tmp_path / "out" / "referee" / f"{stem}.md").read_text(encoding="utf-8")
    assert all(
        fragment in paragraph for fragment in ("n < 2", "n > 0", "not refuted on 2 instances")
    )
    assert r"See my\_lemma.py by Li and Wu: $n^2$ grows." in paragraph


def test_two_statements_cannot_share_a_page(run, tmp_path):
    (tmp_path / "mine.py").write_text(USER_MODULE.format("equation-2"))
    outcome = run("report", tmp_path / "out", "equation-2", tmp_path / "mine.py")
    assert (outcome.exit_code, "its own id" in outcome.stderr) == (2, True)


def test_an_edited_file_is_neither_replaced_nor_removed(tmp_path):
    directory = OutputDirectory(tmp_path)
    directory.write({"kept": b"1", "edited": b"1", "stale": b"1"})
    (tmp_path / "edited").write_text("mine")
    before = read_files(tmp_path)
    with pytest.raises(rrla.InputError, match="has been edited"):
        directory.write({"kept": b"2", "edited": b"2"})
    assert read_files(tmp_path) == before
    directory.write({"kept": b"2"}, superseded=["edited", "stale"])
    contents = {
        path.name: text for path, text in read_files(tmp_path).items() if path.name != MANIFEST
    }
    assert contents == {"kept": b"2", "edited": b"mine"}


def test_files_outside_the_directory_are_not_modified(tmp_path):
    directory, outside = OutputDirectory(tmp_path / "out"), tmp_path / "outside"
    directory.write({"page": b"1"})
    outside.write_bytes(b"1")
    manifest = json.loads((directory.root / MANIFEST).read_text())
    manifest["sha256"]["../outside"] = manifest["sha256"]["page"]
    (directory.root / MANIFEST).write_text(json.dumps(manifest))
    directory.write({"page": b"1"}, superseded=["../outside"])
    (directory.root / "page").unlink()
    (directory.root / "page").symlink_to(outside)
    with pytest.raises(rrla.InputError):
        directory.write({"page": b"2"})
    assert outside.read_bytes() == b"1"


def test_an_interrupted_run_can_be_rerun(tmp_path, monkeypatch):
    directory, write = OutputDirectory(tmp_path), Path.write_bytes
    directory.write({"a": b"1", "b": b"1"})

    def write_until_interrupted(path, content):
        if content == b"stop":
            write(path, b"st")
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", write_until_interrupted)
        directory.write({"a": b"2", "b": b"stop"})
    directory.write({"a": b"3", "b": b"3"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [MANIFEST, "a", "b"]


def test_plots_belong_to_statements_that_exist():
    assert {id for plot in load_notes(Illustration) for id in plot.ids} <= set(load_statements())


def test_ratio_plot_omits_sizes_where_tau_is_undefined():
    ratios = curves.ratios(rrla.example("sign-flip"), range(1, 5))
    assert [tau is None for tau in ratios.tau[:2]] == [False, True]
    assert figures.ratios(ratios)._repr_png_().startswith(b"\x89PNG")


def test_plot_escapes_advisor_names():
    problem = replace(curves.CLOSE_RACE, advisors=("model", r"$\nonsense$", "_<script>"))
    plot = figures.paths(curves.paths(problem))
    assert plot._repr_png_().startswith(b"\x89PNG")
    assert len(plot.axes[0].get_legend().get_texts()) == 4


@given(st.lists(st.sets(st.integers(0, 30), max_size=3), min_size=1, max_size=25))
def test_graph_layout_has_disjoint_boxes_and_downward_edges(used_numbers):
    uses = {str(n): [str(used % n) for used in row if n] for n, row in enumerate(used_numbers)}
    layout = graph.layout_graph(uses)
    placed_ids = [id for drawing in layout.drawings for id in drawing.boxes]
    assert sorted([*placed_ids, *layout.isolated_ids]) == sorted(uses)
    edges = {ends for drawing in layout.drawings for ends in drawing.edge_paths}
    assert all(tail in uses[id] for tail, id in edges)
    for id, used in uses.items():
        ancestors = {id}
        for _ in uses:
            ancestors |= {tail for tail, head in edges if head in ancestors}
        assert set(used) <= ancestors
    for drawing in layout.drawings:
        assert all(drawing.boxes[tail][1] < drawing.boxes[id][1] for tail, id in drawing.edge_paths)
        assert all(0 <= x <= drawing.width - graph.WIDTH for x, _ in drawing.boxes.values())
        for (x, y), (other_x, other_y) in combinations(drawing.boxes.values(), 2):
            assert y != other_y or abs(x - other_x) > graph.WIDTH
