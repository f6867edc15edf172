"""Facts about martingales for the prover of `rrla check`, in addition to the ledger's claims."""

from collections.abc import Callable
from fractions import Fraction

from proofs.definitions.martingales import (
    DEPENDENT_PAIR,
    MARTINGALE,
    TREES,
    build_random_walk,
    build_W_variable,
)
from proofs.lecture_fact_6 import c
from proofs.prover_facts import build_facts
from proofs.random_variables import compute_path_probability
from rrla.formula.arithmetic import Value, build_arithmetic
from rrla.ledger import Claim, Every, Given, Index, Statement
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.runtime.interval import Interval
from rrla.setting.tree import Tree


def define_increment_expectation(
    signature: str, meaning: str, value: Callable[..., Fraction | bool]
) -> Given:
    """Return the name `signature` for E value(W_m − W₀, *indices)."""
    name, bracket, _ = signature.partition("(")
    return Given(
        signature,
        rf"\mathrm{{{name.replace('_', r'\_')}}}" + "(#1)" * bool(bracket),
        meaning,
        lambda tree, *at: enumerate_expectation(
            tree, lambda path: value(tree.W[path] - tree.W[()], *at)
        ),
    )


def compute_mgf(tree: Tree, s: Fraction) -> Value:
    arithmetic, total = build_arithmetic(), Interval.from_value(Fraction(0))
    for path in tree.list_histories(tree.m):
        tilted = arithmetic["exp"](s * (tree.W[path] - tree.W[()]))
        total = arithmetic["+"](
            total, arithmetic["*"](compute_path_probability(tree, path), tilted)
        )
    return total


TAILS = {
    "up_to": ("W_m − W₀ ≥ s", lambda rise, s: rise >= s),
    "up_past": ("W_m − W₀ > s", lambda rise, s: rise > s),
    "down_to": ("W_m − W₀ ≤ −s", lambda rise, s: rise <= -s),
    "down_past": ("W_m − W₀ < −s", lambda rise, s: rise < -s),
    "away_to": ("|W_m − W₀| ≥ s", lambda rise, s: abs(rise) >= s),
    "away_past": ("|W_m − W₀| > s", lambda rise, s: abs(rise) > s),
}
AZUMA = "exp(-m*s^2/(2*c^2))"

support = Statement(
    id="martingale-facts",
    title="What the prover assumes of a martingale",
    order=1000,  # after the facts on problems
    domain=TREES,
    hypotheses=[MARTINGALE],
    indices={"s": Index(lambda _: [Fraction(n, 2) for n in (-2, 0, 1, 2, 5)], coq=Every("R"))},
    quantities=[
        c,
        Given("W_start", r"W_{\mathrm{start}}", "W₀", lambda tree: tree.W[()]),
        Given("rise_mgf(s)", r"\mathrm{mgf}(#1)", "E exp(s (W_m − W₀))", compute_mgf),
        Given("end_mean", r"\mu_{\mathrm{end}}", "E W_m", lambda t: enumerate_expectation(t, t.f)),
        Given(
            "mean_at(i)",
            r"\mu_{#1}",
            "E W_i",
            lambda t, i: enumerate_expectation(t, build_W_variable(t, i)),
        ),
        Given(
            "end_square",
            r"\theta_{\mathrm{end}}",
            "E W_m²",
            lambda tree: enumerate_expectation(tree, lambda path: tree.f(path) ** 2),
        ),
        define_increment_expectation("rise_square", "E (W_m − W₀)²", lambda rise: rise**2),
        define_increment_expectation("rise_size", "E |W_m − W₀|", abs),
        *(
            define_increment_expectation(f"{name}(s)", f"the probability that {event}", occurs)
            for name, (event, occurs) in TAILS.items()
        ),
    ],
    claims=[
        *build_facts("definition", c_not_negative="0 <= c", some_steps="1 <= m"),
        *build_facts(
            "a martingale",
            keeps_mean="end_mean == W_start",
            always_keeps_mean="mean_at(i) == W_start",
            square_of_end="end_square == rise_square + W_start^2",
            steps_add_up="rise_square <= c^2/m",
        ),
        *build_facts(
            "a mean absolute value",
            size_not_negative="0 <= rise_size",
            size_below_spread="rise_size^2 <= rise_square",
        ),
        *build_facts(
            "a smaller event",
            up_within="up_past(s) <= up_to(s)",
            down_within="down_past(s) <= down_to(s)",
            away_within="away_past(s) <= away_to(s)",
            either_way="away_to(s) <= up_to(s) + down_to(s)",
        ),
        *build_facts("Hoeffding's lemma", mgf_bounded="rise_mgf(s) <= exp(s^2*c^2/(2*m))"),
        *(
            Claim(f"Azuma: {name}", f"{name}(s) <= {AZUMA}", where=where, ours=True, coq=coq)
            for where in ["0 < min(s, c)"]
            for name, coq in (("up_to", "upper_tail"), ("down_to", "lower_tail"))
        ),
        Claim("a probability: up", "up_to(s) <= 1", ours=True, coq="up_at_most_1"),
        Claim("a probability: down", "down_to(s) <= 1", ours=True, coq="down_at_most_1"),
        Claim(
            "Chebyshev", "s^2*away_to(s) <= rise_square", where="0 <= s", ours=True, coq="chebyshev"
        ),
    ],
    examples={
        "constant": build_random_walk(2, {0: 1}),
        "dependent pair": DEPENDENT_PAIR,
        "lopsided": build_random_walk(2, {3: 1, -1: 3}),
    },
    coq=["Rises"],
)
