"""The parser on a vocabulary of its own, which shares no name with the paper."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rrla.errors import InputError
from rrla.formula.arithmetic import decide_formula
from rrla.formula.lowering import lower_to_clauses
from rrla.formula.parser import (
    AmbiguityError,
    ParseError,
    parse_conditions,
    parse_formula,
    parse_proposition,
    parse_term,
)
from rrla.formula.printer import format_latex, format_text
from rrla.formula.syntax import NUMERIC, OUTCOME
from rrla.formula.vocabulary import Range, Vocabulary

VOCABULARY = Vocabulary(
    names={"p": (), "N": (), "v": (NUMERIC,), "S": (OUTCOME,), "omega_chance": (OUTCOME,)},
    indices={"i": NUMERIC, "j": NUMERIC, "t": NUMERIC, "omega": OUTCOME},
    ranges=dict.fromkeys("ij", Range("integer", 0, last="N")) | {"t": Range("real")},
    infinite={"t"},
)
# S is the number of heads in two tosses, and v(i) = i² for i = 0, 1, 2.
VALUES = {
    "p": lambda: Fraction(1, 2),
    "N": lambda: 2,
    "v": lambda i: i * i,
    "S": lambda omega: omega,
    "omega_chance": lambda omega: Fraction(1 + (omega == 1), 4),
}
SCOPE = SimpleNamespace(
    get_value=lambda name, at: VALUES[name](*at), get_range=lambda index: range(3)
)


def parse(text):
    return parse_proposition(text, VOCABULARY)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("E(S) == N p", True),
        ("Var(S) == p and Cov(S, N - S) == -p", True),
        ("P(abs(S - E(S)) >= 1) <= Var(S)", True),
        ("P(S = 0 or S = 2) == 1/2", True),
        ("P(0 < S <= 2) == 1/2", False),
        ("E(S | S > 0) == 4/3", True),
        ("P(S = 2 | |S - 1| > 0) == 1/2", True),
        ("E(S - 1)^2 == 1/2", True),
        ("E[S - 1]^2 == 0", True),
        (r"\sum_{i=1}^N 1/v(i) == 5/4", True),
        ("max(v(i) for i if i < N) == 1", True),
        ("min(v(j) - v(i) for i, j if i < j) == 1", True),
        ("for some i: for all j: v(j) <= v(i)", True),
        ("for some i: for all j: v(j) == v(i)", False),
        ("not (for all i: for some j: v(j) > v(i))", True),
        ("not (1/v(i) >= 1/4 for all i > 0)", False),
        ("for some i with i > 2: v(i) >= 0", False),
        ("(v(i) > 0 for all i) iff p > 1", True),
        ("p > 1 unless N = 2", True),
        ("sign(p - 1) == -1{p < 1}", True),
        (r"\log_2 N = \binom{N}{2}", True),
    ],
)
def test_lowered_formula_has_the_truth_value_of_the_text(text, expected):
    assert decide_formula(parse_formula(text, VOCABULARY), SCOPE, {}) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("√N ≥ v(i)² − p·N", "sqrt(N) >= v(i)^2 - p*N"),
        ("\tv[i]\u00a0≠ .5\n", "v(i) != 0.50"),
        (r"\left| 2 \left| p \right| - 1 \right| > \frac12", "abs(2*abs(p) - 1) > 1/2"),
        ("p > 0\nN > 1", "p > 0 and N > 1"),
        ("p > 0 & N > 1", "p > 0 and N > 1"),
        (r"\begin{aligned} p &\le N \\ &- 1 \\ &< 3 \end{aligned}", "p <= N - 1 < 3"),
        ("v(i) is nonincreasing in i", "v(i + 1) <= v(i)"),
        ("p is nonnegative", "p >= 0"),
        (r"\log N \log p < 2 N!", "log(N)*log(p) < 2*factorial(N)"),
    ],
)
def test_spellings_parse_to_one_tree(text, expected):
    assert parse(text) == parse(expected)


@pytest.mark.parametrize(
    "text",
    [
        "1/2N > 0",
        r"\log 2N > 0",
        r"\log 1/p > 0",
        "√2N > 0",
        r"1\frac{1}{2} > p",
        "p <= 2 (3)",
        "N^1/2 > 0",
        "e^-2N < 1",
        "2^3N > 1",
        "|2|p| - 1| >= 0",
        "min(N, 1,000) <= 1",
        r"\max_i v(i) p > 0",
        r"1/\sum_i v(i) p > 0",
        "0 < p > N",
        "p > 0, N > 1",
        "p > 0\n-N < 1",
        "p > 0\ni > 1",
        "p > 0 and N > 1 if p < 1",
        "p > 0 if N = 1, and N > 0",
        "p > 0 if N = 1 and p < 1 if N = 2",
        "p > 0 implies N > 0 implies p < 1",
        "for all i, v(i) > 0 implies p > 0",
        "not v(i) > 0 for all i",
        "not for some i: v(i) > 0 or p > 0",
        "for some i > 0: v(i) > 0 if p > 0",
        "v(i) > v(j) for some i for all j",
        "if v(i) > 0 for any i then p > 0",
        "v(i) is increasing in i",
        r"\sum_{i \ne j} v(i) v(j) > 0",
        "there exists i > j such that v(i) > v(j)",
        "E((S - 1)^2) - E(S - 1)^2 == Var(S)",
        "E(S - 1)**2 == 0",
        "E[S - E(S)]^2 == Var(S)",
        "p > 0 & N > 1 -> N p > 0",
        "p > 0 or N > 1 & p < 1",
        "p > 0 where p = N - 3",
    ],
)
def test_ambiguous_text_is_rejected(text):
    with pytest.raises(AmbiguityError):
        parse(text)


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("q > 0", 0),
        ("v > 0", 0),
        ("p", 1),
        ("(p > 0", 6),
        ("~(p > 0)", 0),
        ("p ~= 1", 2),
        ("p < 50%", 6),
        (r"p > 0 \qquad (3)", 13),
        ("$p > 0$ $N > 1$", 9),
        ("p > 0 N > 1", 6),
        (r"p = \begin{cases} 1 \end{cases}", 4),
        (r"\sum_{i=0}^{N+1} v(i) > 0", 5),
        ("sum(t for t) > 0", 0),
        ("p < 1e999999999", 4),
        ("__import__('os') > 0", 0),
    ],
)
def test_parse_error_has_the_position_of_the_token(text, position):
    with pytest.raises(ParseError) as error:
        parse(text)
    assert error.value.position == position


@pytest.mark.parametrize(
    "text",
    [
        "(" * 60 + "1" + ")" * 60 + " > 0",
        "p " * 500 + "> 0",
        "not " * 200 + "p > 0",
        "sign(1 + " * 20 + "p" + ")" * 20 + " > 0",
        " iff ".join(["(p > 0 or N > 0 or p < 1 and N < 3 and N > 1)"] * 2) + " or p > 9 and N > 9",
        "for some t: p > t",
    ],
)
def test_formula_past_a_limit_is_rejected(text):
    with pytest.raises(InputError):
        lower_to_clauses(parse(text), VOCABULARY)


@pytest.mark.parametrize("sign", "+*/")
def test_longest_formula_is_parsed_and_printed(sign):
    formula = parse_formula(sign.join("N" * 298) + " > 0", VOCABULARY)
    assert format_text(formula).count("N") == format_latex(formula, VOCABULARY).count("N") == 298


@pytest.mark.parametrize("product", ["2*(1/2)", "2*3^N", "N*0.5", "p*(N + 1)", "2*(1/N)^2"])
def test_latex_of_a_product_has_a_dot_where_it_could_be_misread(product):
    assert r"\cdot" in format_latex(parse_term(product), VOCABULARY)


def test_undeclared_identifiers_are_real_numbers():
    conditions = parse_conditions("0 < given_x <= 2 P_u and Gamma_T(f) > e")
    expected = ["0 < given_x", "given_x <= 2*P_u", "Gamma_T(f) > e"]
    assert [format_text(condition) for condition in conditions] == expected


FRAGMENTS = [*"()[]{},;:+-*/^_=<>.!&e019ijtpNS|²√≤\\'\0\ud800\n", *("for", "all", "some", "if")]
FRAGMENTS += [
    *("then", "in", "is", "E(", "v(", r"\sum", r"\frac", r"\left", "lim", "->", "9" * 999)
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map(" ".join) | st.text(max_size=12))
def test_any_text_is_parsed_or_rejected(text):
    try:
        tree = parse(text + " < 1")
    except InputError:
        return
    assert format_text(parse(format_text(tree))) == format_text(tree)
