"""Fact 6: the Hoeffding–Azuma inequality, printed with the wrong direction and constant.

As printed: a Doob martingale with |W_{i+1} − W_i| ≤ c/m has P(W_m − W₀ < ε) ≤ exp(−2mε²/c²), and a
general one has P(W_m − W₀ > ε) ≤ exp(−mε²/2c²).
"""

import operator
from collections.abc import Callable
from fractions import Fraction

import sympy as sp

from proofs.definitions.martingales import (
    CONFIDENCE,
    DOOB,
    EVERY_MARGIN,
    MARTINGALE,
    TREES,
    build_random_walk,
    compute_difference_bound,
    compute_max_conditional_range,
    list_thresholds,
)
from rrla.ledger import (
    Cited,
    Claim,
    Every,
    Generalization,
    Given,
    Index,
    Instances,
    Interval,
    Quantity,
    Range,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import History, Tree

c = Given(
    "c",
    "c",
    "the least number for which $W$ has $c/m$-bounded differences (Definition 5)",
    compute_difference_bound,
)
c_range = Given(
    "c_range",
    r"c_{\mathrm{range}}",
    "the least $w$ for which, given the past, each difference lies in an interval of length $w/m$",
    lambda tree: tree.m * compute_max_conditional_range(tree),
)


def define_tail_probability(
    name: str, latex: str, event: str, compare: Callable[[Fraction, Fraction], bool]
) -> Quantity:
    """Return the probability of `compare(W_m − W₀, ε)`, with its three routes."""
    probability = Quantity(
        f"{name}(eps)",
        rf"\mathrm{{P}}(W_m - W_0 {latex})",
        f"the probability that $W_m - W_0 {event}$",
    )

    def build_event(tree: Tree, eps: Fraction) -> Callable[[History], bool]:
        return lambda path: compare(tree.W[path] - tree.W[()], eps)

    @probability.symbolic
    def derive_tail_probability(s: TreeSymbols, eps: Fraction) -> sp.Expr:
        is_in_event = build_event(s.tree, eps)
        expectation = s.derive_iterated_expectation(lambda path: int(is_in_event(path)))
        return s.step(
            "Average the event's indicator over $U_m$, and so on back to $U_1$", expectation
        )

    @probability.enumerated
    def enumerate_tail_probability(tree: Tree, eps: Fraction) -> Fraction:
        return enumerate_expectation(tree, build_event(tree, eps))

    @probability.simulated
    def simulate_tail_probability(tree: Tree, trial: Trial, eps: Fraction) -> Interval:
        return simulate_paths(tree, trial).estimate_probability(build_event(tree, eps))

    return probability


rises_less = define_tail_probability("rises_less", "< #1", r"< \varepsilon", operator.lt)
rises_more = define_tail_probability("rises_more", "> #1", r"> \varepsilon", operator.gt)
falls_more = define_tail_probability(
    "falls_more", "< -#1", r"< -\varepsilon", lambda increment, eps: increment < -eps
)
within = define_tail_probability("within", r"\le #1", r"\le \varepsilon", operator.le)
within_twice = define_tail_probability(
    "within_twice", r"\le 2 #1", r"\le 2\varepsilon", lambda increment, eps: increment <= 2 * eps
)

FAIR_STEP = build_random_walk(1, {1: 1, -1: 1})
LONG_SHOT = build_random_walk(1, {3: 1, -1: 3})

PRINTED_BOUND = "exp(-2*m*eps^2 / c^2)"
TRUE_BOUND = "exp(-m*eps^2 / (2*c^2))"

statement = Statement(
    id="lecture-fact-6",
    title="The Hoeffding–Azuma inequality",
    location="Section 3, Fact 6 and (7)",
    order=30,
    rank=3,
    kind="error",
    domain=TREES,
    indices={
        "delta": CONFIDENCE,
        "b": Index(
            lambda t: [compute_difference_bound(t) + 1],
            coq=Every.within(Range("real", 0, low_open=True)),
        ),
        "eps": Index(
            lambda t: list_thresholds(t.W[path] - t.W[()] for path in t.list_histories(t.m)),
            coq=EVERY_MARGIN,
        ),
    },
    quantities=[c, c_range, rises_less, rises_more, falls_more, within, within_twice],
    claims=[
        Claim(
            "the first bound",
            f"rises_less(eps) <= {PRINTED_BOUND}",
            where="c > 0",
            assumes=[DOOB],
            corrected=f"rises_more(eps) <= {TRUE_BOUND}",
            rivals=[
                Rival("only the constant corrected", f"rises_less(eps) <= {TRUE_BOUND}", LONG_SHOT),
                Rival("a minus sign restored", f"falls_more(eps) <= {PRINTED_BOUND}", FAIR_STEP),
            ],
            witness=FAIR_STEP,
            coq="first_bound",
        ),
        Claim(
            "the first bound, read with “>”",
            f"rises_more(eps) <= {PRINTED_BOUND}",
            where="c_range > 0",
            assumes=[DOOB],
            corrected="rises_more(eps) <= exp(-2*m*eps^2 / c_range^2)",
            rivals=[Rival("3 for 2", "rises_more(eps) <= exp(-3*m*eps^2 / c_range^2)")],
            witness=FAIR_STEP,
            reading_of="the printed bound with “$>$” for “$<$”",
            coq="upper_tail",
        ),
        Claim(
            "(7)",
            "within(eps) >= 1 - delta",
            where="eps >= c*sqrt(log(1/delta) / (2*m))",
            assumes=[DOOB],
            corrected="within_twice(eps) >= 1 - delta",
            witness=FAIR_STEP,
            coq="confidence",
        ),
        Claim(
            "general martingales",
            f"rises_more(eps) <= {TRUE_BOUND}",
            where="c > 0",
            assumes=[MARTINGALE],
            rivals=[Rival("no 2 in the exponent", "rises_more(eps) <= exp(-m*eps^2 / c^2)")],
            coq="general_bound",
        ),
        Claim(
            "general martingales, with any larger c",
            "rises_more(eps) <= exp(-m*eps^2 / (2*b^2))",
            where="b >= c",
            assumes=[MARTINGALE],
            coq="larger_constant",
        ),
    ],
    examples={
        "one fair step": FAIR_STEP,
        "long shot": LONG_SHOT,
        "four small steps": build_random_walk(4, {1: 1, -1: 1}, Fraction(1, 8)),
    },
    proof=[Cited("The lecture names the inequality and gives no proof.", "Hoeffding–Azuma")],
    coq=[],
    generalization=Generalization(
        Instances("bounded_process", "valid_bounded_process", ["Measure.Doob"])
    ),
    **load_statement_text(__file__),
)
