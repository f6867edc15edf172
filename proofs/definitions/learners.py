"""The domain of the lecture's Section 4: online learners. Coq has them in Learners.v."""

from fractions import Fraction
from functools import cache
from random import Random

from proofs.definitions.martingales import (
    CONFIDENCE,
    EVERY_MARGIN,
    format_coq_history,
    label_histories,
    list_thresholds,
    quantify_over_pasts,
)
from rrla.ledger import (
    FINITE_VALUED,
    CustomQuantifier,
    Domain,
    Generalization,
    Given,
    Hypothesis,
    Index,
    Instances,
    Listed,
    Range,
    format_coq_list,
)
from rrla.routes.enumeration.trees import build_sample_tree
from rrla.routes.symbolic.trees import LearnerSymbols
from rrla.setting.online import OnlineLearner

BOUNDED_LOSS = Hypothesis(
    "the loss lies in [0, c]",
    lambda learner: all(0 <= loss <= learner.c for row in learner.loss for loss in row),
    coq="bounded_loss",
    typeset_name="the loss lies in $[0, c]$",
)
PRINTED_MARGIN = "eps >= c*sqrt(log(1/delta) / (2*m))"

HALVES = (Fraction(1, 2), Fraction(1, 2))
ONE_GUESS = OnlineLearner(m=1, c=1, D=HALVES, loss=((0, 1),), update=((0, 0),))
# It predicts the label that it saw last, and pays 3 for a mistake.
COPYCAT = OnlineLearner(
    m=3, c=3, D=(Fraction(1, 4), Fraction(3, 4)), loss=((0, 3), (3, 0)), update=((0, 1), (0, 1))
)


def generate_learner(random: Random, m: int, examples: int) -> OnlineLearner:
    weights = [random.randint(1, 5) for _ in range(examples)]
    c, hypotheses = Fraction(random.randint(1, 6), 2), range(random.randint(2, 3))
    losses = [c * Fraction(quarters, 4) for quarters in (0, 0, 1, 3, 4, 4)]
    return OnlineLearner(
        m,
        c,
        D=tuple(Fraction(weight, sum(weights)) for weight in weights),
        loss=tuple(tuple(random.sample(losses, examples)) for _ in hypotheses),
        update=tuple(tuple(random.choices(hypotheses, k=examples)) for _ in hypotheses),
    )


@cache
def generate_learners() -> list[OnlineLearner]:
    random = Random(2011)
    shapes = [(1, 2), (1, 3), (2, 2), (2, 3), (3, 2), (4, 2)] * 2 + [(3, 3)]
    return [generate_learner(random, m, examples) for m, examples in shapes]


def format_coq_learner(learner: OnlineLearner) -> str:
    examples = format_coq_list(learner.examples)
    return f"""{{| rounds := {learner.m}; loss_bound := {learner.c}; examples := {examples}%Z;
   D z := nth (Z.to_nat z) {format_coq_list(learner.D)} 0; hypothesis := nat; h0 := O;
   loss_of h z := nth (Z.to_nat z) (nth h {format_coq_list(learner.loss)} []) 0;
   update h z := nth (Z.to_nat z) (nth h {format_coq_list(learner.update)}%nat []) O |}}"""


EXAMPLE = Index(
    lambda learner: learner.examples, "example", Listed("examples p", "Z", "{}%Z".format)
)
PREFIX_LENGTH = Index(
    lambda learner: range(learner.m + 1),
    coq=Listed("seq 0 (S (rounds p))", bounds=Range("integer", 0, last="m")),
)

LEARNERS = Domain(
    indices={
        "i": Index(
            lambda learner: range(1, learner.m + 1),
            coq=Listed("seq 1 (rounds p)", bounds=Range("integer", 1, last="m")),
        ),
        "k": PREFIX_LENGTH,
        "j": PREFIX_LENGTH,
        "past": Index(
            lambda learner: label_histories(
                S for i in range(learner.m) for S in learner.list_histories(i)
            ),
            "history",
            Listed("pasts (samples p)", "history", format_coq_history),
        ),
        "z": EXAMPLE,
        "w": EXAMPLE,
        "delta": CONFIDENCE,
        "eps": Index(
            lambda learner: list_thresholds(
                [learner.c, Fraction(learner.c, 8), *build_sample_tree(learner).W.values()]
            ),
            coq=EVERY_MARGIN,
        ),
    },
    givens=[
        Given(
            "m", "m", "the number of rounds", lambda learner: learner.m, coq="rounds", natural=True
        ),
        Given("c", "c", "the bound on the loss", lambda learner: learner.c, coq="loss_bound"),
        Given(
            "D(z)",
            r"\mathcal{D}",
            "the probability of $z$",
            lambda learner, z: learner.D[z],
            lambda s, z: s.D[z],
        ),
        Given(
            "loss(past, z)",
            "l(h_{#1}; #2)",
            "the loss on example $z$ of the hypothesis held after this history",
            lambda learner, past, z: learner.loss[learner.list_hypotheses(past)[-1]][z],
            lambda s, past, z: s.loss[s.learner.list_hypotheses(past)[-1]][z],
        ),
        Given(
            "risk(past)",
            r"l(h_{#1}; \mathcal{D})",
            "the mean loss under $D$ of the hypothesis held after this history",
            lambda learner, past: learner.compute_risk(learner.list_hypotheses(past)[-1]),
            lambda s, past: s.derive_risk(s.learner.list_hypotheses(past)[-1]),
        ),
    ],
    symbols=LearnerSymbols,
    sweep=generate_learners,
    coq=Instances("learner", "valid_learner", ["Learners"], format_coq_learner),
    scope=FINITE_VALUED,
    sizes=lambda learner: {
        "m": learner.m,
        "examples": len(learner.D),
        "hypotheses": len(learner.loss),
    },
)

GENERAL_RANGES = {
    "past": quantify_over_pasts("rounds p"),
    "z": CustomQuantifier("let # := next_example p past in"),
}
ANY_LEARNER = Generalization(
    Instances("learner", "valid_learner", ["Measure.Learners"]), GENERAL_RANGES
)
ANY_INTEGRABLE_LEARNER = Generalization(
    Instances("learner", "valid_integrable_learner", ["Measure.Learners"]), GENERAL_RANGES
)
