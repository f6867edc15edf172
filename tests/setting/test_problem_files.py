import contextlib
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla.setting.bundled import list_example_files
from rrla.setting.hypotheses import H1, REWARD_SIGNS, UNIQUE_BEST

CLEAN = """\
labels = ["bon", "médiocre"]
T = 2
V = 3

[joint]
idle = [9, 1]
busy = [2, 8]

[experts]
contrarian = ["médiocre", "bon"]
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("é", "e\u0301", 1).encode(),
        CLEAN.replace("[9, 1]", "[0.45, 5e-2]").replace("[2, 8]", '["1/10", "2 / 5"]').encode(),
        CLEAN.replace('["médiocre", "bon"]', '[["1/4", "3/4"], [0.9, 0.1]]').encode(),
    ],
    ids=["byte-order mark", "CRLF", "decomposed accent", "decimals", "transition matrix"],
)
def test_load_normalizes_formatting(tmp_path, saved):
    (tmp_path / "p.toml").write_bytes(saved)
    assert rrla.load(tmp_path / "p.toml") == rrla.loads(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "expected_parts"),
    [
        ("T = 2", "T = 2\ntie = 1", ["tie: unknown key", "Did you mean 'ties'"]),
        ("T = 2", "", ["T: missing", "T = 10"]),
        ("T = 2", "T = 0", ["T: must be an integer"]),
        ("T = 2", "T = true", ["T:", "not a finite number"]),
        ("[9, 1]", "[9, 1, 1]", ["joint.idle", "Give 2 numbers"]),
        ("[9, 1]", "[9, -1]", ["joint.idle", "negative"]),
        ("[9, 1]", "[0, 0]", ["joint.idle", "Remove the row"]),
        ("[9, 1]", "[nan, 1]", ["joint.idle", "not a finite number"]),
        ("[9, 1]", '["1/0", 1]', ["joint.idle", "divides by zero"]),
        ("[9, 1]", "[1e999999999, 1]", ["joint.idle", "digits"]),
        ("[9, 1]", "[0.5, 1]", ["joint", "sum to 23/2"]),
        ("[9, 1]", "[1/2, 1]", ["not valid TOML", '"1/4"']),
        ("busy =", "0.5 =", ["joint", 'quotes: "0.5" =']),
        ("contrarian", "v1.2.3", ["experts", 'quotes: "v1.2.3" =']),
        ("T = 2", "T =\xa02", ["line 2", "no-break space"]),
        ("labels", "```toml\nlabels", ["line 1", "Markdown"]),
        ("busy =", "idle =", ["repeated"]),
        ('["bon", "médiocre"]', '["bon", "bon"]', ["labels", "repeated"]),
        ('["médiocre", "bon"]', '["mediocre", "bon"]', ["experts.contrarian", "'médiocre'?"]),
        ("contrarian", "model", ["experts", "Rename"]),
    ],
)
def test_malformed_file_error_names_file_and_key(run, tmp_path, old, new, expected_parts):
    path = tmp_path / "bad.toml"
    path.write_text(CLEAN.replace(old, new), encoding="utf-8")
    result = run("analyze", path)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert all(part in result.stderr for part in [str(path), *expected_parts]), result.stderr


def test_unreadable_file_is_rejected(run, tmp_path):
    (tmp_path / "latin.toml").write_bytes(CLEAN.encode("latin-1"))
    for path in (tmp_path, tmp_path / "absent.toml", tmp_path / "latin.toml"):
        result = run("verify", "lemma-3.1", "--problem", path)
        assert result.exit_code == 2
        assert str(path) in result.stderr


PIECES = st.sampled_from(
    [*"[]{}=,\"'\n.-/#", "", "0", "1e400", "inf", "true", "model", "[[reward]]\n", "1979-05-27"]
)


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 8), PIECES), max_size=4))
def test_corrupted_text_is_parsed_or_rejected(edits):
    text = CLEAN
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    with contextlib.suppress(rrla.InputError):
        assert sum(rrla.loads(text).pi) == 1


@given(problems(inputs=3))
def test_dumps_round_trips(problem):
    assert rrla.loads(rrla.dumps(problem)) == problem


@pytest.mark.parametrize("name", ['a "b" \\ #', "<script>|$_[red]", "tab\there\x1b[2J\x7f"])
def test_dumps_escapes_names(name):
    table = {"labels": [name, "b"], "T": 1, "V": 1, "joint": {name: [1, 2]}}
    problem = rrla.setting.reader.build_problem(table | {"experts": {name: [name]}})
    assert rrla.loads(rrla.dumps(problem)) == problem


def test_later_reward_block_overrides_earlier():
    blocks = (
        '[[reward]]\ninput = "busy"\nmatrix = [[2, -2], [-2, 2]]\n'
        '[[reward]]\nadvisor = "model"\nmatrix = [[3, -0.1], [-3, 3]]\n'
    )
    problem = rrla.loads(CLEAN + blocks)
    assert [problem.R(x, 0, 0, h) for h in (0, 1) for x in (0, 1)] == [3, 3, 1, 2]
    assert problem.R(0, 0, 1, 0) == Fraction(-1, 10)


@pytest.mark.parametrize(
    ("hypothesis", "change", "named"),
    [
        (H1, ('["médiocre", "bon"]', '["bon", "bon"]'), ["'idle'", "'model'", "'contrarian'"]),
        (UNIQUE_BEST, ("[2, 8]", "[5, 5]"), ["'busy'", "'bon' and 'médiocre'"]),
        (REWARD_SIGNS, ("V = 3", "V = 3\nreward = [{matrix = [[1, 0], [-1, 1]]}]"), ["gets 0"]),
    ],
)
def test_hypothesis_violation_names_reason(hypothesis, change, named):
    assert hypothesis.find_violation(rrla.loads(CLEAN)) is None
    reason = hypothesis.find_violation(rrla.loads(CLEAN.replace(*change)))
    assert all(part in reason for part in named), reason


def test_examples_command_lists_and_prints_problems(run):
    listing = run("examples").stdout
    for name, path in list_example_files().items():
        assert name in listing
        if path.suffix == ".toml":
            assert rrla.loads(run("examples", name).stdout) == rrla.example(name)
    assert "Did you mean 'base'" in run("examples", "bsae").stderr
