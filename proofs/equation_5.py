"""Equation (5): a credit stays close to its drift times its advisor's share of the turns."""

from proofs.definitions.credits import CYCLES, SHARES, c0, mean_credit, turns
from proofs.definitions.examples import SHARED_WORK, SMALL_PROBLEMS
from proofs.definitions.realizations import (
    ON_RRLA,
    state_almost_sure_limit,
    state_probability,
)
from proofs.remark_3_3 import lam_h
from rrla import exact, example, loads
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    STANDING,
    Claim,
    Every,
    Index,
    InlineEquation,
    InlineTerm,
    Limit,
    Rival,
    Statement,
    Step,
    load_statement_text,
)

conditional_step = Limit(
    "conditional_step(j, x, h)",
    r"\mathrm{E}\{c_{#1 + 1}(#2, #3) - c_{#1}(#2, #3) \mid \mathcal{F}_{#1}\}",
    "the conditional mean of a credit's next step, given the first $j$ cycles: a random variable",
    inline=InlineEquation(
        "is_conditional_expectation (Pr run) (natural_filtration run j)\n"
        "  (fun w => credit p (history run (S j) w) x h - credit p (history run j w) x h)\n"
        "  (fun w => #)",
        ON_RRLA,
    ),
)
is_selected = Limit(
    "is_selected(j, x, h)",
    r"1_{\{#2 \in U_{#3}^{#1}\}}",
    "1 if $h_j(x) = h$, else 0: a random variable",
    inline=InlineTerm("ind (leads p x h (history run j w))", binder=ON_RRLA),
)
difference_mean = Limit(
    "difference_mean(x, h)",
    r"\mathrm{E}\{\Delta_j(#1, #2) \mid \mathcal{F}_j\}",
    r"the conditional mean of every $\Delta_j$, which is measurable for the next $\sigma$-algebra "
    r"of the filtration $(\mathcal{F}_j)$",
    inline=InlineEquation(
        "is_filtration (natural_filtration run) /\\ forall j,\n"
        "  is_measurable (natural_filtration run (S j)) (centred_increment p run x h j) /\\\n"
        "  is_conditional_expectation (Pr run) (natural_filtration run j)\n"
        "    (centred_increment p run x h j) (fun _ => #)",
        ON_RRLA,
    ),
)
differences_bounded = Limit(
    "differences_bounded(x, h)",
    r"\mathrm{P}(\sup_j |\Delta_j(#1, #2)| \le 2 \max |R|)",
    r"the probability that no $|\Delta_j|$ exceeds twice the largest $|R|$",
    inline=state_probability("forall j, Rabs (centred_increment p run x h j w) <= 2 * R_max p"),
)
off_drift_limit = Limit(
    "off_drift_limit(x, h)",
    r"\lim_n (c_n(#1, #2)/n - \lambda_{#2}(#1) \pi(#1) \nu_n(#2))",
    "the almost sure limit of the difference in (5)",
    inline=state_almost_sure_limit(
        "credit p (history run n w) x h / INR n\n"
        "    - lam_h p h x * pi p x * nu p x h (history run n w)"
    ),
)
comes_within = Limit(
    "comes_within(eps, x)",
    r"\mathrm{P}(E_{#1}(#2))",
    r"the probability that (5) holds at $x$, with the tolerance $a\varepsilon/2$, from some cycle "
    r"on",
    inline=state_probability(
        "exists n, forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true"
    ),
)

# T₀ = 1 with the least a(T), and at T = 4 the fit's gains and losses cancel: γ = 0.
EVEN_FIT = loads("""
labels = ["a", "b"]
T = 4
V = 1
joint = { x = [4, 1] }
experts = { expert = ["b"] }
reward = [{ advisor = "model", matrix = [[400, -1231], [-400, 1344]] }]
""")

IN_THE_MEAN = "mean_credit(n, x, h) == (c0(x, h) + lam_h(h, x)*pi(x)*turns(n, x, h)) / n"

statement = Statement(
    id="equation-5",
    title="Credits follow their drifts",
    location="Section 3, proof of Theorem 3.1, (5)",
    order=35,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    indices={"n": CYCLES, "j": Index(lambda problem: (0, 1), coq=Every("nat")), "eps": SHARES},
    quantities=[
        *(conditional_step, is_selected, difference_mean, differences_bounded),
        *(off_drift_limit, comes_within, mean_credit, turns, lam_h, c0),
    ],
    claims=[
        Claim(
            "the conditional drift",
            "conditional_step(j, x, h) == lam_h(h, x)*pi(x)*is_selected(j, x, h)",
            coq="conditional_drift",
        ),
        Claim(
            "Δ meets (i) and (ii) of Lemma 3.2",
            "difference_mean(x, h) == 0",
            coq="martingale_difference",
        ),
        Claim(
            "Δ meets (iii) of Lemma 3.2",
            "differences_bounded(x, h) == 1",
            coq="bounded_differences",
        ),
        Claim("almost surely", "off_drift_limit(x, h) == 0", coq="almost_surely"),
        Claim(
            "in the mean",
            IN_THE_MEAN,
            rivals=[
                Rival("π(x) dropped", IN_THE_MEAN.replace("*pi(x)", "")),
                Rival("r₀ for γ", IN_THE_MEAN.replace("lam_h", "r_h")),
            ],
            ours=True,
            coq="in_the_mean",
        ),
        Claim(
            "a is positive",
            "min(abs(lam_h(h, x))*pi(x) for h) > 0",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=EVEN_FIT,
            implied=True,
            coq="tolerance",
        ),
        Claim(
            "the display",
            "comes_within(eps, x) == 1",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=EVEN_FIT,
            coq="display",
        ),
    ],
    examples={"even fit": EVEN_FIT, "base": example("base"), "shared work": SHARED_WORK},
    sweep=SMALL_PROBLEMS,
    proof=[
        Step(
            "A step less its conditional mean is bounded. Here turn is 1 if $h$ advises, and "
            "else 0.",
            given=["0 <= turn <= 1", "0 < pi <= 1", "abs(step) <= M", "abs(lam) <= M"],
            then="abs(step - lam*pi*turn) <= 2*M",
        ),
        Step(
            "By Lemma 3.2 the sum $S$ of these differences, over $n$, tends to 0. Once $S/n$ and "
            r"$c_0/n$ are each below $a\varepsilon/4$ in size, (5) holds.",
            given=["n >= 1", "c == c0 + mu*n*nu + S", "abs(S) < n*a*eps/4", "abs(c0) < n*a*eps/4"],
            then="abs(c/n - mu*nu) < a*eps/2",
        ),
    ],
    uses=["lemma-3.2", "remark-3.3"],
    coq=["LongRun", "Measure.Credits"],
    **load_statement_text(__file__),
)
