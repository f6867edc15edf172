"""The loader of a statement's Markdown prose."""

import pytest

import rrla
from rrla.ledger import Argued, load_statement_text


@pytest.fixture
def load(tmp_path):
    def write_and_load(text):
        (tmp_path / "text").mkdir()
        (tmp_path / "text" / "lemma.md").write_text(text, encoding="utf-8")
        (tmp_path / "text" / "shared.md").write_text("## A walk\n\nFirst.\n\nSecond.\n")
        return load_statement_text(str(tmp_path / "lemma.py"))

    return write_and_load


def test_sections_become_fields_and_links_include_sections(load):
    fields = load(
        "# Title\n\n## Summary\n\nOne\nline, $x$.\n\nTwo.\n\n## Notes\n\nA note.\n\n"
        "## Proof\n\n[A walk](shared.md#a-walk)\n\nThird.\n"
    )
    assert fields == {
        "summary": "One line, $x$.\n\nTwo.",
        "asides": ["A note."],
        "our_proof": [Argued("First."), Argued("Second."), Argued("Third.")],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("## Sumary\n\nText.", "Sumary"),
        ("## Proof\n\nOne.\n\n## Proof\n\nTwo.", "repeated"),
        ("## Proof\n\n[A run](shared.md#a-run)", "a-run"),
    ],
)
def test_a_wrong_heading_is_an_input_error(load, text, cause):
    with pytest.raises(rrla.InputError, match=cause):
        load(text)
