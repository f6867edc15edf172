"""The report's plots: which statements each belongs to, and what its caption says."""

from rrla.ledger import Illustration
from rrla.ledger.results import Result
lazy from rrla import curves
lazy from rrla.render import figures


def draw_paths(theorem: Result, seed: int) -> tuple[bytes, str]:
    data = curves.paths(seed=seed)
    return figures.paths(data).render_image("svg"), (
        "Credits lock in. The advisors take turns until the right one pulls ahead; after that the "
        "others are never asked, and their credits stay where they were. These are "
        f"{len(data.credit)} simulated runs, one of them in bold, on one input with "
        f"{data.problem.J} labels, $T = {data.problem.T}$ and $V = {data.problem.V}$."
    )


def draw_crossings(remark: Result, seed: int) -> tuple[bytes, str]:
    data = curves.crossings()
    return figures.crossings(data).render_image("svg"), (
        "The $a(T)$ of Lemma 3.1's proof is not monotone. It is below the threshold at "
        f"$T = {data.first}$, which the paper calls $T_0$, but stays below only from "
        f"$T = {data.last}$. "
        "The values are exact, for one input whose labels have probabilities 7/8 and 1/8."
    )


def draw_spread(theorem: Result, seed: int) -> tuple[bytes, str]:
    return figures.spread(curves.spread(theorem, seed=seed)).render_image("svg"), (
        "The model's credit on the counterexample, centred and scaled, under the normal law that "
        "each formula predicts. The printed variance is negative, so it has no curve. The tempting "
        "repair corrects the algebra but still treats the points of one cycle as independent, and "
        "its curve is too narrow."
    )


def draw_ratios(theorem: Result, seed: int) -> tuple[bytes, str]:
    return figures.ratios(curves.ratios()).render_image("svg"), (
        r"The exact limit ratio $\tau$, for one input whose labels have probabilities 7/8 and 1/8, "
        "above the bound of Corollary 4.1 (i) for two choices of $a(T)$. An even $T$ does "
        "better than the next, as ties here go to the better label."
    )


def draw_tails(fact: Result, seed: int) -> tuple[bytes, str]:
    return figures.tails(curves.tails()).render_image("svg"), (
        r"Two fair walks and the two constants. Steps $\pm c/m$ are bounded by $c/m$, as Fact 6 "
        r"asks, yet their exact tail exceeds its bound. Steps $\pm c/2m$ lie in a range of length "
        "$c/m$, as in Theorem 7, and obey it."
    )


notes = [
    Illustration(
        draw=draw_paths,
        ids=("theorem-3.1",),
        alt="Credits against cycles: one advisor's rises, and the others' stop moving.",
    ),
    Illustration(
        draw=draw_crossings,
        ids=("remark-3.3",),
        alt="a(T) against T: it starts below the threshold, rises above it, and falls back.",
    ),
    Illustration(
        draw=draw_spread,
        ids=("theorem-3.2",),
        alt="A histogram of simulated credits under two normal curves, and four variances as bars.",
    ),
    Illustration(
        draw=draw_ratios,
        ids=("theorem-4.2", "corollary-4.1"),
        alt="The limit ratio against T, above the two lower bounds of Corollary 4.1.",
    ),
    Illustration(
        draw=draw_tails,
        ids=("lecture-fact-6", "lecture-theorem-7"),
        alt="Exact tails of two fair walks against two exponential bounds, on a log scale.",
    ),
]
