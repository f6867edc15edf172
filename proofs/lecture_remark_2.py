"""Remark 2: the loss of round i is a random variable, fixed by the first i examples."""

from proofs.definitions.learners import ANY_LEARNER, COPYCAT, LEARNERS
from proofs.lecture_remark_1 import define_change_probability, define_measurability
from rrla.ledger import Claim, Rival, Statement, load_statement_text
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import Number


def get_loss(learner: OnlineLearner, h: int, z: int) -> Number:
    return learner.loss[h][z]


LOSS_LATEX = "l(h_{#1-1}; z_{#1})"
loss_is_measurable = define_measurability(
    "loss", LOSS_LATEX, get_loss, "is_measurable (F p k) (suffered p (i - 1))"
)
loss_changes = define_change_probability("loss", LOSS_LATEX, get_loss, lambda runs: runs.losses)

statement = Statement(
    id="lecture-remark-2",
    title="The loss depends on the examples so far",
    location="Section 4, Remark 2",
    order=42,
    domain=LEARNERS,
    quantities=[loss_is_measurable, loss_changes],
    claims=[
        Claim(
            "a random variable",
            "loss_is_measurable(i, k) == 1",
            where="k >= i",
            rivals=[Rival("any number of examples", "loss_is_measurable(i, j) == 1")],
            coq="measurable",
            tier="measure",
        ),
        Claim(
            "fixed by i examples",
            "loss_changes(i, k) == 0",
            where="k >= i",
            rivals=[Rival("one example fewer", "loss_changes(i, j) <= max(0, i - 1 - j)")],
            coq="fixed",
            ours=True,
            tier="finite",
        ),
    ],
    examples={"copycat": COPYCAT},
    coq=[],
    generalization=ANY_LEARNER,
    **load_statement_text(__file__),
)
