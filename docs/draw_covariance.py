"""Draw docs/covariance.svg: the printed, corrected and simulated M on the base problem, by V."""

from pathlib import Path

from matplotlib import rc_context

import rrla
from rrla.ledger.results import USER_PROBLEM_CASE, Comparison, Tested
from rrla.render.figures import BLUE, GREY, INK, RED, STYLE, Plot

VALIDATION_SIZES = range(1, 9)


def get_comparison(tested: Tested) -> Comparison:
    return next(c for c in tested.comparisons if c.case == USER_PROBLEM_CASE)


@rc_context(STYLE)
def draw_covariance() -> Plot:
    problem = rrla.example("base")
    claims = [rrla.explain("theorem-3.2", problem, V=V).claims[0] for V in VALIDATION_SIZES]
    printed = [get_comparison(claim.printed) for claim in claims]
    corrected = [get_comparison(claim.true_form) for claim in claims]
    intervals = [comparison.left["simulated"] for comparison in corrected]

    plot = Plot(figsize=(6.4, 3.4), layout="constrained")
    axes = plot.add_subplot(xlabel="validation sample size $V$", ylabel="limit variance $M$")
    axes.axhline(0, color=GREY, lw=0.6)
    axes.plot(VALIDATION_SIZES, [c.right for c in corrected], color=BLUE, lw=2, label="corrected")
    axes.plot(VALIDATION_SIZES, [c.right for c in printed], "s--", color=RED, label="printed")
    axes.errorbar(
        VALIDATION_SIZES,
        [float(interval.low + interval.high) / 2 for interval in intervals],
        [float(interval.high - interval.low) / 2 for interval in intervals],
        fmt="o",
        color=INK,
        ms=3.5,
        capsize=4,
        label="simulated, with its confidence interval",
    )
    axes.legend(loc="lower right")
    return plot


if __name__ == "__main__":
    Path(__file__).with_name("covariance.svg").write_bytes(draw_covariance().render_image("svg"))
