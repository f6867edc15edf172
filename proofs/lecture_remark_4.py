"""Remark 4: the Doob martingale of f(S) has c/m-bounded differences, and a range of c/m too."""

from fractions import Fraction

import sympy as sp

from proofs.definitions.learners import ANY_LEARNER, BOUNDED_LOSS, COPYCAT, LEARNERS
from rrla.ledger import Claim, Defined, Interval, Quantity, Rival, Statement, load_statement_text
from rrla.routes.enumeration.trees import build_sample_tree, enumerate_sample_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_learner
from rrla.routes.symbolic.trees import LearnerSymbols
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import History

difference = Quantity(
    "difference(past, z)",
    r"(W_i - W_{i-1})(#1, #2)",
    r"$W_i - W_{i-1}$, where $W_i = \mathrm{E}$[$f(S)\,|$ the first $i$ examples], when $z$ "
    "follows this history",
)


@difference.symbolic
def derive_doob_difference(s: LearnerSymbols, past: History, z: int) -> sp.Expr:
    change = s.derive_iterated_expectation(s.f, (*past, z)) - s.derive_iterated_expectation(
        s.f, past
    )
    reduced = sp.factor(sp.expand(change.xreplace(s.normalisation)))
    return s.step(
        "Average $f(S)$ after $z$ and before it, subtract, and use that $D$ sums to 1", reduced
    )


@difference.enumerated
def enumerate_doob_difference(learner: OnlineLearner, past: History, z: int) -> Fraction:
    f = build_sample_tree(learner).f
    return enumerate_sample_expectation(learner, f, (*past, z)) - enumerate_sample_expectation(
        learner, f, past
    )


@difference.simulated
def simulate_doob_difference(
    learner: OnlineLearner, trial: Trial, past: History, z: int
) -> Interval:
    return (
        simulate_learner(learner, trial, (*past, z)).estimate_expected_f()
        - simulate_learner(learner, trial, past).estimate_expected_f()
    )


mean_difference = Defined(
    "mean_difference(past)",
    r"\mathrm{E}[W_i - W_{i-1} \mid #1]",
    "the mean of the next difference, given this history",
    "sum(D(z)*difference(past, z) for z)",
    using=[difference],
)

# A loss that is nearly always c brings a difference close to c/m.
RARELY_RIGHT = OnlineLearner(
    m=2, c=2, D=(Fraction(1, 16), Fraction(15, 16)), loss=((0, 2), (2, 1)), update=((1, 0), (1, 0))
)

statement = Statement(
    id="lecture-remark-4",
    title="The learner's martingale has small steps",
    location="Section 4, Remark 4",
    order=44,
    domain=LEARNERS,
    hypotheses=[BOUNDED_LOSS],
    quantities=[difference, mean_difference],
    claims=[
        Claim("a martingale", "mean_difference(past) == 0", coq="martingale"),
        Claim(
            "bounded differences",
            "abs(difference(past, z)) <= c/m",
            rivals=[Rival("half the bound", "abs(difference(past, z)) <= c/(2*m)")],
            coq="bounded",
        ),
        Claim(
            "the difference",
            "difference(past, z) == (risk(past) - loss(past, z))/m",
            rivals=[Rival("no 1/m", "difference(past, z) == risk(past) - loss(past, z)")],
            ours=True,
            coq="exact",
        ),
        Claim(
            "the conditional range",
            "difference(past, z) - difference(past, w) <= c/m",
            rivals=[
                Rival("a strict bound", "difference(past, z) - difference(past, w) < c/m", COPYCAT)
            ],
            ours=True,
            coq="range",
            tier="finite",
        ),
    ],
    examples={"copycat": COPYCAT, "rarely right": RARELY_RIGHT},
    coq=[],
    generalization=ANY_LEARNER,
    **load_statement_text(__file__),
)
