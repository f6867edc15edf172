"""Section 1.2: under the squared norm, the best answer is said to be the conditional mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import sympy as sp

from rrla.ledger import (
    FINITE_VALUED,
    Claim,
    Domain,
    Every,
    Generalization,
    Given,
    Hypothesis,
    Index,
    Instances,
    Interval,
    Quantity,
    Rival,
    Statement,
    format_coq_list,
    load_statement_text,
)
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import Symbols

type Point = tuple[Fraction | int, ...]

RUNS = 40_000
# By their names in Coq.
NORMS = {"taxicab": "|a| + |b|", "euclidean": "√(a² + b²)", "skewed": "√(a² + ab + b²)"}
TAXICAB, EUCLIDEAN, SKEWED = NORMS


@dataclass(frozen=True)
class Labels:
    """The law of Y given X = x, on the plane with one of those norms."""

    norm: str
    points: tuple[Point, ...]
    weights: tuple[int, ...]

    @property
    def distribution(self) -> list[tuple[Point, Fraction]]:
        total = sum(self.weights)
        return [(y, Fraction(w, total)) for y, w in zip(self.points, self.weights, strict=True)]

    @property
    def mean(self) -> Point:
        return tuple(
            sum(probability * y[axis] for y, probability in self.distribution) for axis in (0, 1)
        )

    def compute_loss(self, u: Sequence[sp.Expr], y: Sequence[sp.Expr]) -> sp.Expr:
        """‖u − y‖², of numbers or of symbols."""
        a, b = u[0] - y[0], u[1] - y[1]
        if self.norm == TAXICAB:
            return (abs(a) + abs(b)) ** 2
        return a**2 + b**2 + (a * b if self.norm == SKEWED else 0)

    def format_coq(self) -> str:
        weights, points = format_coq_list(self.weights), format_coq_list(self.points)
        return f"on_plane {self.norm} {weights}%Z {points}%Z"

    def __str__(self) -> str:
        description = ", ".join(
            f"{y} with probability {probability}" for y, probability in self.distribution
        )
        return f"‖(a, b)‖ = {NORMS[self.norm]}; given X = x, Y is {description}"


class LabelSymbols(Symbols):
    def __init__(self, labels: Labels) -> None:
        super().__init__(labels)
        numbered = list(enumerate(labels.distribution, 1))
        self.p = self.declare_distribution(
            {f"p_{i}": probability for i, (_, probability) in numbered}
        )
        self.y = [self.declare_point(f"y_{i}", y) for i, (y, _) in numbered]

    def declare_point(self, name: str, at: Point) -> list[sp.Symbol]:
        return [self.symbol(f"{name},{axis}", value) for axis, value in enumerate(at, 1)]

    def derive_expectation(self, function: Callable[[Sequence[sp.Expr]], sp.Expr]) -> sp.Expr:
        return sp.Add(*(p * function(y) for p, y in zip(self.p, self.y, strict=True)))


mise = Quantity(
    "mise(u)", r"\mathrm{E}\Vert{}#1 - Y\Vert^2", "the mean loss of the answer $u$, given $X = x$"
)
mise_at_mean = Quantity(
    "mise_at_mean",
    r"\mathrm{E}\Vert{}\mathrm{E}Y - Y\Vert^2",
    r"the mean loss of the answer $\mathrm{E}(Y \mid X = x)$",
)


@mise.symbolic
def derive_mise(s: LabelSymbols, u: Point) -> sp.Expr:
    return s.step(
        "Average the loss over $Y$", s.derive_expectation(lambda y: s.instance.compute_loss(u, y))
    )


@mise_at_mean.symbolic
def derive_mise_at_mean(s: LabelSymbols) -> sp.Expr:
    mean = [
        s.step("The mean's first coordinate", s.derive_expectation(lambda y: y[0])),
        s.step("Its second", s.derive_expectation(lambda y: y[1])),
    ]
    return s.step(
        "Average the loss over $Y$",
        s.derive_expectation(lambda y: s.instance.compute_loss(mean, y)),
    )


@mise.enumerated
def enumerate_mise(labels: Labels, u: Point) -> Fraction:
    return sum(
        (probability * labels.compute_loss(u, y) for y, probability in labels.distribution),
        Fraction(0),
    )


@mise.simulated
def simulate_mise(labels: Labels, trial: Trial, u: Point) -> Interval:
    losses = [labels.compute_loss(u, y) for y in labels.points]
    probabilities = [float(probability) for _, probability in labels.distribution]
    samples = trial.rng.choice(np.array(losses, dtype=float), RUNS, p=probabilities)
    return trial.mean(samples, min(losses), max(losses))


mise_at_mean.enumerated(lambda labels: enumerate_mise(labels, labels.mean))
mise_at_mean.simulated(lambda labels, trial: simulate_mise(labels, trial, labels.mean))

squared_distance = Given(
    "squared_distance(u)",
    r"\Vert{}#1 - \mathrm{E}Y\Vert^2",
    "the squared distance from $u$ to the conditional mean",
    lambda labels, u: labels.compute_loss(u, labels.mean),
    lambda s, u: s.instance.compute_loss(
        u, [s.derive_expectation(lambda y: y[0]), s.derive_expectation(lambda y: y[1])]
    ),
)


def generate_label_distributions() -> list[Labels]:
    random, grid = Random(12), list(product(range(-1, 3), repeat=2))
    return [
        Labels(norm, tuple(random.sample(grid, size)), tuple(random.choices(range(1, 5), k=size)))
        for norm in NORMS
        for size in (1, 2, 3, 3, 4)
    ]


ANSWERS = Index(
    lambda _: {str(u): u for u in product((0, 1, -1), repeat=2)},
    "answer",
    Every("vector", literal=lambda u: f"whole_point {format_coq_list(u)}%Z"),
)
NORMED_LABELS = Domain(
    {"u": ANSWERS},
    [],
    LabelSymbols,
    generate_label_distributions,
    coq=Instances("normed_labels", "valid_normed", ["Norms"], Labels.format_coq),
    sizes=lambda labels: {"values of Y": len(labels.points)},
)
SEPARABLE_HILBERT = Hypothesis(
    "the labels lie in a separable Hilbert space",
    lambda labels: labels.norm != TAXICAB,
    coq="is_separable_hilbert",
)
CORNERS = ((0, 0), (1, 0), (0, 1))
THREE_CORNERS = Labels(TAXICAB, CORNERS, (1, 1, 1))

statement = Statement(
    id="section-1.2-conditional-mean",
    title="The conditional mean minimises the MISE",
    location="Section 1.2, the MISE",
    order=12,
    kind="aside",
    domain=NORMED_LABELS,
    quantities=[mise, mise_at_mean, squared_distance],
    scope=FINITE_VALUED,
    claims=[
        Claim(
            "the mean is optimal",
            "mise_at_mean <= mise(u)",
            provided=[SEPARABLE_HILBERT],
            witness=THREE_CORNERS,
            coq="optimal",
        ),
        Claim(
            "the cost of any other answer",
            "mise(u) == mise_at_mean + squared_distance(u)",
            assumes=[SEPARABLE_HILBERT],
            rivals=[Rival("no variance", "mise(u) == squared_distance(u)")],
            ours=True,
            coq="cost",
        ),
    ],
    examples={
        "three corners": THREE_CORNERS,
        "the same, Euclidean": Labels(EUCLIDEAN, CORNERS, (1, 1, 1)),
        "another inner product": Labels(SKEWED, ((2, -1), (0, 1)), (1, 3)),
    },
    uses=["section-1.2-optimal-predictor"],
    coq=[],
    generalization=Generalization(
        Instances("normed_prediction", "valid_normed", ["Measure.Norms"]),
        {"u": Every("answer p", "is_answer p #")},
    ),
    **load_statement_text(__file__),
)
