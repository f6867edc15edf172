"""CSV files as people save them, through `estimate`."""

import csv
import io
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rrla
from rrla.data.csv_rows import read_rows
from rrla.setting.bundled import example_path

CLEAN = "id,x,y\n1,01,NA\n2,Zürich,true\n3,01,true\n4,1,NA\n"
PAIRS = [("01", "NA"), ("Zürich", "true"), ("01", "true"), ("1", "NA")]


def read_pairs(path, **options):
    rows = read_rows(path, "x", "y", **options)
    columns = ([c.values[code] for code in c.codes] for c in (rows.inputs, rows.labels))
    return list(zip(*columns, strict=True))


@pytest.fixture
def write_file(tmp_path):
    def write_text(text, name="data.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write_text


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n,,\n \n"),
        CLEAN.replace("\n", "\r\n", 2),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("x,y", "X,Y").replace("ü", "u\u0308"),
        CLEAN.replace("3,", "id,x,y\n3,"),
        "\ufeffx,y\n" + "\n".join(map(",".join, PAIRS)),
        "Report\n\n" + CLEAN,
        "Report,,\n,,\n" + CLEAN,
        "Report of May 1, 2020\r\n\r\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("3,", '\ufeff"id","x","y"\n3,'),
        CLEAN.replace(",true", ',  "true" '),
        CLEAN.replace("id", '"row\nnumber"'),
        '"Quoted title\n' + CLEAN,
        "| x | y |\n|---|:-:|\n" + "".join(f"| {x} | {y} |\n" for x, y in PAIRS),
        "x|y\n-|-\n" + "\n".join(map("|".join, PAIRS)),
        CLEAN.replace("y\n", "y\n---,---,===\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
    ],
)
def test_read_rows_normalizes_formatting(write_file, text):
    assert read_pairs(write_file(text)) == PAIRS
    assert read_rows(write_file(text), "x", "y").skipped == 0


@pytest.mark.parametrize("name", ["d*.csv", "d[a]ta.csv", "it's.csv", "data.csv.gz", "x=1.parquet"])
def test_read_rows_treats_path_literally(write_file, name):
    write_file("x,y\nother,rows\n")
    assert read_pairs(write_file(CLEAN, name)) == PAIRS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_read_rows_requires_explicit_encoding(write_file, encoding):
    path = write_file(CLEAN, encoding=encoding)
    assert read_pairs(path, encoding=encoding) == PAIRS
    with pytest.raises(rrla.InputError, match="--encoding"):
        read_pairs(path)


def test_read_rows_preserves_order_across_blocks(write_file):
    rows = [(f"x{i * i % 101}", str(i % 7)) for i in range(150_000)] + [('a,\n"b"', "#")]
    text = io.StringIO()
    csv.writer(text).writerows([("x", "y"), *rows])
    assert read_pairs(write_file(text.getvalue())) == rows


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "is empty"),
        ("x,y\n", "no row has a value"),
        ("Title\nid,x,label\n1,a,b\n", "no column 'y'. The columns are 'id', 'x', 'label'"),
        ("x,y,y\na,b,c\n", "2 columns are named 'y'"),
        ("x,y\na,b\nc,d,e\n", "line 3 has more cells"),
        ("x,y\n" + "a,b\n" * 30_000 + "c,d,e\n", "line 30002"),
        ('x,y\na,"b\nc,d\n', "line 2 has a quote"),
        ("x,y,n\n" + "a,p,\n" * 2100 + 'b,q,"6 ft\n' + "a,p,\n" * 5000, "line 2102 has a quote"),
        ('x,y,n\na,p,ok\nb,p,"6 ft\na,p,ok\nb,p,5"\n', "line 3 encloses lines"),
        ("x,y\nx,y\nx,p\nb,y\n", "line 2 may repeat the header"),
        ("x,y\na,p\ny,x\nq,b\n", "line 3 looks like a second header"),
        ("x,y\na,p\nb;q\n", "line 3 has another separator"),
        ("x,y\na,\0\n", "NUL"),
        ("day,x,y,note\n1,sun,yes,ok\n2,rain,no,wet\nsun,yes,ok\n", "line 4 has 3 cells"),
        ("y,day,x,note\nyes,1,sun,ok\nno,2,rain,wet\nyes,sun,ok\n", "line 4 has 3 cells"),
        ("x,y\nsun,yes\n# checked on Monday, by hand\nrain,no\n", "line 3 starts with '#'"),
        ("x,y\nsun,yes\n//checked, twice\nrain,no\n", "line 3 starts with '//'"),
        ("x,y\nsun,yes\n#sun,no\nrain,no\n", "line 3 starts with '#'"),
        ("id,x,y\n1,sun,yes\n# 2,sun,yes\n3,rain,no\n", "line 3 starts with '#'"),
        ("x,y\n" + "sun,yes\nrain,no\nTotal,2\n" * 2, "line 4 starts with 'Total'"),
        ("x,y\nsun,yes\nrain,no\nTotal,2\n", "line 4 starts with 'Total'"),
        ("x,y\n" + "".join(f"a,{i}\n" for i in range(101)), "at most 100 labels"),
    ],
    ids=range(22),
)
def test_estimate_rejects_malformed_file(run, write_file, text, expected_message):
    result = run("estimate", write_file(text), "--input", "x", "--label", "y")
    assert (result.exit_code, result.stdout) == (2, "")
    assert expected_message in result.stderr
    assert "data.csv" in result.stderr


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeffx,y\na,p\n\ufeffx,y\nb,q\n", [("a", "p"), ("b", "q")]),
        ("x,y\nx,p\nb,q\nx,y\nb,p\n", [("x", "p"), ("b", "q"), ("b", "p")]),
        ("id,x,y\n1,x,y\n2,b,y\n", [("x", "y"), ("b", "y")]),
        ("x;y;note\n" + "a;u;ok\n" * 100 + "a;u;cold, wet, windy, grey\n", [("a", "u")] * 101),
        ("x\ty\nSeattle, WA, USA\train\n", [("Seattle, WA, USA", "rain")]),
        ('x,  y\na,  "u"\nb,  "v"\na, "u"\n', [("a", "u"), ("b", "v"), ("a", "u")]),
        ('x,y,note\na,p,"one\ntwo, three, four"\nb,p,6"\n', [("a", "p"), ("b", "p")]),
        (f"x,y,note\na,p,{'long ' * 50_000}\n", [("a", "p")]),
        ("x,y,note\na,p,ok\nb,q,ok\nc,p\n", [("a", "p"), ("b", "q"), ("c", "p")]),
        ("x,y,note\na,p,ok\nb,q\nc,r\n", [("a", "p"), ("b", "q"), ("c", "r")]),
        ("x,y\n#f00,p\n#0f0,q\n", [("#f00", "p"), ("#0f0", "q")]),
        ("x,y\na,p\n#N/A,p\nb,q\n", [("a", "p"), ("#N/A", "p"), ("b", "q")]),
        ("x,y\npartial,p\ntotal,p\n", [("partial", "p"), ("total", "p")]),
        ("x,y\n" + "total loss,p\nb,q\n" * 2, [("total loss", "p"), ("b", "q")] * 2),
        ('body,x,y\n"## Bug\nIt fails",a,p\nok,a,p\nok,b,q\n', [("a", "p")] * 2 + [("b", "q")]),
        ("x,y\n-,-\n+,-\n", [("-", "-"), ("+", "-")]),
    ],
    ids=range(16),
)
def test_read_rows_resolves_ambiguous_rows(write_file, text, expected):
    assert read_pairs(write_file(text)) == expected


def test_estimate_combines_input_columns(run, write_file):
    path = write_file('a,b,y\n1,2,p\n1,3,p\n4,2,q\n1,,q\n"5, 6",7,p\n5,"6, 7",p\n')
    columns = "--input", "a", "--input", "b", "--label", "y"
    result = run("estimate", path, *columns)
    assert rrla.loads(result.stdout).inputs == ('"5, 6", 7', "1, 2", "1, 3", "4, 2", '5, "6, 7"')
    assert "skipped 1 row " in result.stderr
    assert "on 5 rows" in run("replay", write_file(result.stdout, "p.toml"), path, *columns).stdout
    assert "'a' is requested twice" in run("estimate", path, "--input", "a", *columns).stderr


def count_reported_rows(result):
    return result.rows + result.skipped + sum(result.ignored.values())


CELLS = st.text(alphabet='ab,;"\n\t |\\é', max_size=4)


@settings(max_examples=200)
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=8), st.sampled_from(",;\t|"))
def test_read_rows_round_trips_valid_file(tmp_path_factory, rows, separator):
    path, rows = tmp_path_factory.getbasetemp() / "valid.csv", [("a", "", "b"), *rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("x", "note", "y"), *rows])
    complete = [(x.strip(), y.strip()) for x, _, y in rows if x.strip() and y.strip()]
    assert read_pairs(path) == complete
    assert count_reported_rows(rrla.estimate(path, "x", "y")) == len(rows)


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.integers(0, 11), st.integers(0, 6), st.sampled_from([*'",; \n', "x,y,n\n"])),
        max_size=3,
    )
)
def test_estimate_counts_every_row_or_names_line(tmp_path_factory, edits):
    lines = ["a,p,ok\n", "b,q,ok\n"] * 6
    for row, column, piece in edits:
        lines[row] = lines[row][:column] + piece + lines[row][column:]
    path, body = tmp_path_factory.getbasetemp() / "damaged.csv", "".join(lines) + "a,p,\nb,q,\n"
    path.write_text("x,y,n\n" + body, encoding="utf-8")
    try:
        result = rrla.estimate(path, "x", "y")
    except rrla.InputError as error:
        assert "line " in str(error)
    else:
        # Two quotes may join the damaged lines into one valid row, but never an intact one.
        intact = Counter(tuple(line.split(",")[:2]) for line in lines if len(line) == 7)
        assert Counter(read_pairs(path)) >= intact
        if body.count('"') < 2:
            assert count_reported_rows(result) == body.count("\n")
        assert rrla.loads(str(result)) == result.problem


def test_estimate_prints_counts_and_notes(run, write_file):
    path = write_file('x,y\na,b\na,b\n,b\na,\n"q""[red]",B\n"q""[red]",B\n')
    result = run("estimate", path, "--input", "x", "--label", "y", "--T", 7)
    p = rrla.loads(result.stdout)
    assert (p.inputs, p.labels, p.T, p.V) == (("a", 'q"[red]'), ("B", "b"), 7, 5)
    assert "a = [0, 2]" in result.stdout
    assert "skipped 2 rows" in result.stderr
    assert "'B' and 'b'" in result.stderr


def test_estimate_groups_similar_names(write_file):
    path = write_file("x,y\n1,a b\n1.0,a  b\n10,c\nsNaN,c\u200b\n")
    groups = [["1", "1.0"], ["a  b", "a b"], ["c", "c\u200b"]]
    assert rrla.estimate(path, "x", "y").look_alikes == groups


def test_estimate_reproduces_bundled_problem():
    result = rrla.estimate(example_path("seattle.csv"), "yesterday", "weather")
    p = rrla.example("seattle")
    assert (result.problem.inputs, result.problem.labels) == (p.inputs, p.labels)
    assert (result.problem.rho, result.rows, result.skipped) == (p.rho, 1460, 1)
