"""The JSON form of the ledger."""

import json
from pathlib import Path

import pytest

import rrla
from rrla.render.console import print_json
from rrla.render.serialization import serialize_ledger

RELEASED_KEYS = Path(__file__).parents[1] / "stored" / "verify-keys-7d23b31.txt"
# Objects whose keys are data, such as the names of indices.
OPEN_OBJECTS = {"at", "terms", "sizes", "symbols", "agree_on", "counterexample", "lacks"}
OPEN_OBJECTS |= {"unreached", "left", "right"}


def iter_key_paths(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from iter_key_paths(item, path)
    elif isinstance(value, dict) and not path.endswith("certificate.rivals"):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from () if key in OPEN_OBJECTS else iter_key_paths(item, f"{path}.{key}")


@pytest.fixture
def output(ledger, capsys):
    print_json(serialize_ledger(ledger))
    return json.loads(capsys.readouterr().out)


def test_every_released_key_is_present(output):
    assert set(RELEASED_KEYS.read_text().split()) - set(iter_key_paths(output)) == set()


def test_numbers_are_exact_strings_and_prose_is_unicode(output):
    entries = {entry["id"]: entry for entry in output["statements"]}
    entry = entries["theorem-3.2"]
    assert (entry["verdict"], entry["proof"], entry["agree"]) == ("false", "gap", True)
    counterexample = entry["counterexamples"][0]
    assert (counterexample["right"], counterexample["left"]["enumerated"]) == (
        "-175/512",
        "119/256",
    )
    assert rrla.loads(counterexample["problem"]) == rrla.example("base")
    assert "problem" not in entries["lecture-fact-6"]["counterexamples"][0]
    assert entries["remark-3.3"]["verdict"] == "conditional"
    assert "$" not in json.dumps([entry | {"formal": None} for entry in entries.values()])
