from collections import Counter
from random import Random

from benchmarks.round_trip import HumanPrinter, TreeGenerator, flatten_conjunctions, iter_outcomes
from rrla.conjecture.name_resolution import parse_conjecture
from rrla.formula.printer import format_latex, format_text


def test_human_styles_parse_to_the_same_tree_or_are_rejected():
    outcomes = list(iter_outcomes(80, Random(19)))
    assert [text for text, outcome in outcomes if outcome == "different"] == []
    assert Counter(outcome for _, outcome in outcomes)["same"] > 0.8 * len(outcomes)


def test_round_trip_detects_a_printer_that_omits_brackets(monkeypatch):
    monkeypatch.setattr(HumanPrinter, "bracket", lambda self, text: text)
    assert any(outcome == "different" for _, outcome in iter_outcomes(80, Random(19)))


def test_format_text_parses_back_to_the_same_tree():
    random = Random(20)
    trees = [TreeGenerator(random).generate_proposition(random.randint(0, 2)) for _ in range(60)]
    for tree in trees:
        text = format_text(tree)
        target = parse_conjecture(text)
        # A decimal is printed as a quotient, so compare the texts.
        assert format_text(flatten_conjunctions(target.tree)) == format_text(
            flatten_conjunctions(tree)
        )
        latex = format_latex(tree, target.notation.vocabulary)
        assert latex.count("{") == latex.count("}")
