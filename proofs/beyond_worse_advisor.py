"""Without (H1): among several good advisors, RRLA keeps the one whose credit dips least."""

from fractions import Fraction
from math import prod

from proofs.beyond_lock_in import SETTLES
from proofs.definitions import walks
from proofs.definitions.credits import c0, chosen
from proofs.definitions.realizations import (
    REALIZATION,
    state_probability,
)
from proofs.definitions.walk_problems import Sweep, build_cycle_index
from proofs.remark_3_3 import mu
from rrla import Problem, exact, loads
from rrla.ledger import (
    Claim,
    Defined,
    Given,
    Hypothesis,
    Limit,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.walks import enumerate_highest_minimum_distribution
from rrla.routes.simulation.walks import simulate_highest_minimum_probability
from rrla.routes.symbolic.walks import derive_highest_minimum_probability

dips_least = Quantity(
    "dips_least(n, x, h)",
    r"\mathrm{P}(#3 \text{ dips least in } #1 \text{ steps at } #2)",
    "the probability that $h$'s lowest credit in $n$ steps of its own is the highest; ties as in "
    "RRLA",
)
dips_least.symbolic(derive_highest_minimum_probability)


@dips_least.enumerated
def enumerate_highest_minimum_probability(problem: Problem, n: int, x: int, h: int) -> Fraction:
    return enumerate_highest_minimum_distribution(problem, n, x).get(h, Fraction(0))


dips_least.simulated(simulate_highest_minimum_probability)


@dips_least.engine
def compute_highest_minimum_probability(problem: Problem, n: int, x: int, h: int) -> Fraction:
    minimum_weights = [
        exact.compute_running_minimum_weights(step, n)
        for step in walks.compute_increment_weights(problem, x)
    ]
    total = prod(sum(weights.values()) for weights in minimum_weights)
    return Fraction(
        exact.compute_highest_minimum_weight(
            exact.scale_initial_credits(problem, x), minimum_weights, h
        ),
        total,
    )


GOOD_ADVISOR = Hypothesis(
    "some λ is positive",
    lambda problem: any(max(walks.list_drifts(problem, x)) > 0 for x in range(problem.I)),
    coq="some_good_advisor",
    typeset_name=r"some $\lambda$ is positive",
)


def select_initial_advisor(problem: Problem, x: int) -> int:
    return max(range(problem.k + 1), key=lambda g: (problem.initial_credit[x][g], g))


WORSE_FIRST = Hypothesis(
    "at each input, the first leader has a positive λ, and another advisor has a larger one",
    lambda problem: all(
        0
        < walks.compute_drift(problem, x, select_initial_advisor(problem, x))
        < max(walks.list_drifts(problem, x))
        for x in range(problem.I)
    ),
    coq="worse_leads_first",
    typeset_name=r"at each input, the first leader has a positive $\lambda$, and another advisor "
    "has a larger one",
)

ever_settles = Limit(
    "ever_settles(x)",
    r"\mathrm{P}(h_j(#1) \text{ is constant for all large } j)",
    "the probability that the lead at $x$ changes hands only finitely often",
    inline=state_probability(
        "exists n, forall k, (n <= k)%nat ->\n"
        "  advisor p (history run k w) x = advisor p (history run n w) x"
    ),
)
leads_for_good = Limit(
    "leads_for_good(x, h)",
    r"\mathrm{P}(h_j(#1) = #2 \text{ for all large } j)",
    "the probability that $h$ leads at $x$ from some cycle on",
    inline=state_probability(
        "exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h"
    ),
)
safe_tilt = Defined(
    "safe_tilt(x)",
    r"t^*(#1)",
    r"an exponent up to which every $t > 0$ makes $\kappa < 1$",
    "min(abs(mu(h, x)) for h) / (expert_count * R_max^2)",
    [mu, walks.expert_count],
)
settled = Limit(
    "settled(n, x)",
    r"\mathrm{P}(h_j(#2) = h_{#1}(#2) \text{ for all } j \ge #1)",
    "the probability that the lead at $x$ never changes hands after cycle $n$",
    inline=state_probability(
        "forall k, (n <= k)%nat ->\n  advisor p (history run k w) x = advisor p (history run n w) x"
    ),
)
never_leads = Limit(
    "never_leads(x, h)",
    r"\mathrm{P}(h_j(#1) \ne #2 \text{ for all } j)",
    "the probability that $h$ never leads at $x$",
    inline=state_probability("forall k, advisor p (history run k w) x <> h"),
)
unsettled = Defined(
    "unsettled(n, t, x)",
    r"\varepsilon_{#1, #2}(#3)",
    "a bound on the probability that the lead at $x$ changes hands after cycle $n$",
    "settling_rate(t, x)^n * exp(t * sum(max(0, tilt(h, x))*pack_width(x)"
    " + tilt(h, x)*(c0(x, h) - max(c0(x, g) for g)) for h))",
    [c0, walks.settling_rate, walks.tilt, walks.pack_width],
)
first_leader = Given(
    "first_leader(h, x)",
    r"1_{\{#1 = h_0(#2)\}}",
    "1 if $h$ leads at $x$ at the start, else 0",
    lambda problem, h, x: h == select_initial_advisor(problem, x),
)

# ---- Steps of ±1

UNIT_STEPS = Hypothesis(
    "V = 1, every reward is ±1, and the advisors start level",
    lambda problem: (
        problem.V == 1
        and all(
            abs(r) == 1
            for by_input in problem.reward
            for matrix in by_input
            for row in matrix
            for r in row
        )
        and all(len(set(row)) == 1 for row in problem.initial_credit)
    ),
    coq="unit_steps",
    typeset_name=r"$V = 1$, every reward is $\pm 1$, and the advisors start level",
)


def compute_odds_product(problem: Problem, x: int, advisors: range) -> Fraction:
    """Return the probability that the random walk of each of `advisors` ever reaches −1."""
    lams = (max(Fraction(0), walks.compute_drift(problem, x, h)) / problem.pi[x] for h in advisors)
    return prod(((1 - lam) / (1 + lam) for lam in lams), start=Fraction(1))


odds = Given(
    "odds(h, x)",
    "o_{#1}(#2)",
    r"$(1 - \lambda)/(1 + \lambda)$, the odds of a step down, or 1 if $\lambda \le 0$",
    lambda problem, h, x: compute_odds_product(problem, x, range(h, h + 1)),
)
odds_after = Given(
    "odds_after(h, x)",
    r"\prod_{g > #1} o_g(#2)",
    "the product of the odds of the advisors who win a tie against $h$",
    lambda problem, h, x: compute_odds_product(problem, x, range(h + 1, problem.k + 1)),
)
odds_all = Given(
    "odds_all(x)",
    r"\prod_g o_g(#1)",
    "the product of all the odds",
    lambda problem, x: compute_odds_product(problem, x, range(problem.k + 1)),
)
ends_with = Defined(
    "ends_with(h, x)",
    "e_{#1}(#2)",
    r"the probability that RRLA ends with $h$ at $x$, for steps of $\pm 1$",
    "(1 - odds(h, x)) * odds_after(h, x) / (1 - odds_all(x))",
    [odds, odds_after, odds_all],
)

SOME_RISE = f"min(max(mu(g, x) for g), {SETTLES}) > 0"
NONE_FAIR = "expert_count, min(abs(mu(h, x)) for h)"
DIPS = "abs(chosen(n, x, h) - dips_least(n, x, h)) <= unsettled(n, t, x)"
UNIT = "abs(chosen(n, x, h) - ends_with(h, x)) <= unsettled(n, t, x)"
GOOD_FIRST_LEADER = "min(first_leader(h, x), mu(h, x)) > 0"
RIVAL_AHEAD = "min(c0(x, g) - c0(x, h), 1 - downward_mgf(s, g, x)) > 0"
CAUGHT_UP = "exp(-s * (c0(x, g) - c0(x, h)))"
NINE_IN_SEVENTEEN = loads("""
labels = ["a", "b", "c"]
T = 1
V = 1
model = [["a"]]
joint = { x = [20, 7, 3] }
experts = { expert = ["a"] }
reward = [{ advisor = "model", matrix = [[1, 1, -1], [-1, 1, -1], [-1, -1, 1]] }]
""")
FITTED_OR_KNOWN = loads("""
labels = ["a", "b"]
T = 1
V = 1
joint = { x = [7, 1] }
experts = { good = ["a"], bad = ["b"] }
""")
HEAD_START = loads("""
labels = ["a", "b"]
T = 1
V = 3
joint = { x = [7, 1] }
experts = { expert = ["a"] }
initial_credit = { x = ["1/3", 0] }
""")

statement = Statement(
    id="beyond-worse-advisor",
    title="Locking onto a worse advisor",
    location="This project",
    order=4,
    hypotheses=[GOOD_ADVISOR],
    indices={
        "n": build_cycle_index([2], [48]),
        "t": walks.TILT_AND_SAFE,
        "s": walks.LUNDBERG_EXPONENT,
    },
    quantities=[
        *(chosen, dips_least, mu, unsettled, ends_with, first_leader, settled, never_leads),
        *(safe_tilt, ever_settles, leads_for_good, walks.mean_fall),
        *(walks.keeps_lead, walks.highest_step, walks.downward_mgf),
    ],
    claims=[
        Claim(
            "any good advisor may lead for good",
            "leads_for_good(x, h) > 0",
            where="min(mu(h, x), min(mean_fall(g, x) for g)) > 0",
            ours=True,
            coq="any_good_advisor",
        ),
        Claim(
            "a worse advisor who starts in the lead may keep it",
            "keeps_lead(n, x, h) > 0",
            where="first_leader(h, x) > 0",
            assumes=[WORSE_FIRST],
            ours=True,
            coq="worse_for_ever",
        ),
        Claim(
            "the lead settles",
            "ever_settles(x) == 1",
            where=f"min(max(mu(g, x) for g), {NONE_FAIR}) > 0",
            ours=True,
            coq="surely_settles",
        ),
        Claim(
            "a range for t",
            "settling_rate(t, x) < 1",
            where="t <= safe_tilt(x)",
            ours=True,
            coq="range_for_t",
        ),
        Claim(
            "that range is not empty",
            "safe_tilt(x) > 0",
            where=f"min({NONE_FAIR}) > 0",
            ours=True,
            coq="range_not_empty",
        ),
        Claim(
            "how soon it settles",
            "1 - settled(n, x) <= unsettled(n, t, x)",
            where=SOME_RISE,
            ours=True,
            coq="settles",
        ),
        Claim(
            "the advisor who dips least",
            DIPS,
            where=SOME_RISE,
            rivals=[
                Rival("settled at once", "chosen(n, x, h) == dips_least(n, x, h)"),
                Rival("twice the rate", f"{DIPS} * settling_rate(t, x)^n"),
            ],
            ours=True,
            coq="dips_least",
        ),
        Claim(
            "steps of ±1",
            UNIT,
            where=SOME_RISE,
            assumes=[UNIT_STEPS],
            rivals=[
                Rival(
                    "ties overlooked",
                    UNIT.replace("ends_with(h, x)", "ends_with(h, x)/odds_after(h, x)"),
                ),
                Rival(
                    "no return to the lead",
                    UNIT.replace("ends_with(h, x)", "(1 - odds(h, x))*odds_after(h, x)"),
                ),
            ],
            ours=True,
            coq="unit_steps",
        ),
        Claim(
            "the first leader, for ever",
            "keeps_lead(n, x, h) >= mu(h, x) / highest_step(h, x)",
            where=GOOD_FIRST_LEADER,
            ours=True,
            coq="first_leader_for_ever",
        ),
        Claim(
            "the first leader, at cycle n",
            "chosen(n, x, h) >= mu(h, x) / highest_step(h, x)",
            where=GOOD_FIRST_LEADER,
            rivals=[
                Rival("twice as likely", "chosen(n, x, h) >= 2 * mu(h, x) / highest_step(h, x)")
            ],
            ours=True,
            coq="first_leader_at_cycle",
        ),
        Claim(
            "a head start, for ever",
            f"1 - never_leads(x, h) <= {CAUGHT_UP}",
            where=RIVAL_AHEAD,
            ours=True,
            coq="head_start_for_ever",
        ),
        Claim(
            "a head start, at cycle n",
            f"chosen(n, x, h) <= {CAUGHT_UP}",
            where=RIVAL_AHEAD,
            rivals=[Rival("twice the exponent", f"chosen(n, x, h) <= {CAUGHT_UP}^2")],
            ours=True,
            coq="head_start_at_cycle",
        ),
    ],
    examples={
        "near misses paid": NINE_IN_SEVENTEEN,
        "fitted or known": FITTED_OR_KNOWN,
        "head start": HEAD_START,
    },
    sweep=Sweep("++ ++- +++ +- ±++ ±+++ ±-++"),
    coq=["LowestPoints", REALIZATION],
    **load_statement_text(__file__),
)
