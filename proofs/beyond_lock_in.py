"""How fast RRLA settles on h(x): the probability of a wrong advisor, and the cycles lost to one."""

from proofs.definitions import walks
from proofs.definitions.credits import c0, chosen, turns
from proofs.definitions.realizations import (
    REALIZATION,
)
from proofs.definitions.walk_problems import TIMID_EXPERT, Sweep, build_cycle_index
from proofs.remark_3_3 import mu
from rrla import Problem, exact, example, loads
from rrla.ledger import H1, Claim, Defined, Index, Rival, Statement, load_statement_text

LOCKS_IN = (H1, exact.SIGN)


def satisfies_lock_in_hypotheses(problem: Problem) -> bool:
    return not any(hypothesis.find_violation(problem) for hypothesis in LOCKS_IN)


handicap = Defined(
    "handicap(t, x)",
    "K_{#1}(#2)",
    "the constant of the lock-in bound: 1 for two advisors who start level",
    "exp(t * (sum(c0(x, h) - sum(right(g, x) * c0(x, g) for g) for h)"
    " + (expert_count - 1)*pack_width(x)))",
    [c0, walks.expert_count, walks.pack_width],
)
SETTLES = "1 - settling_rate(t, x)"  # positive just where the exponent t gives a bound

BOUND = "handicap(t, x) * settling_rate(t, x)^n"
AT_CYCLE_N = f"1 - chosen(n, x, h) <= {BOUND}"
FOR_RIGHT_ADVISOR = f"min(right(h, x), {SETTLES}) > 0"
LOST = (
    "turns(n, x, h) <= exp(-s*max(0, c0(x, g) - c0(x, h)))"
    " * (max(0, c0(x, h) - c0(x, g)) + 1/s + largest_fall(h, x)) / abs(mu(h, x))"
)
HEAD_START = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a"]]
joint = { x = [9, 1] }
experts = { ahead = ["b"], behind = ["b"] }
initial_credit = { x = [1, 4, 0] }
""")

statement = Statement(
    id="beyond-lock-in",
    title="The speed of lock-in",
    location="This project",
    order=3,
    hypotheses=LOCKS_IN,
    indices={
        "n": build_cycle_index([3], [24]),
        "t": walks.TILT_AND_SAFE,
        "s": Index(
            lambda problem: [
                *walks.iter_lundberg_exponents(problem),
                walks.compute_hoeffding_exponent(problem),
            ],
            coq=walks.POSITIVE,
        ),
    },
    quantities=[
        *(chosen, turns, mu, handicap),
        *(walks.keeps_lead, walks.settling_rate, walks.downward_mgf, walks.step_range),
    ],
    claims=[
        Claim(
            "a wrong advisor from cycle n on",
            f"1 - keeps_lead(n, x, h) <= {BOUND}",
            where=FOR_RIGHT_ADVISOR,
            ours=True,
            coq="wrong_ever_again",
        ),
        Claim(
            "a wrong advisor at cycle n",
            AT_CYCLE_N,
            where=FOR_RIGHT_ADVISOR,
            rivals=[
                Rival("twice the rate", AT_CYCLE_N.replace("^n", "^(2*n)")),
                Rival("initial credits ignored", AT_CYCLE_N.replace("handicap(t, x) * ", "")),
            ],
            ours=True,
            coq="wrong_at_cycle",
        ),
        Claim(
            "cycles lost",
            LOST,
            where="min(mu(g, x), -mu(h, x), 1 - downward_mgf(s, g, x)) > 0",
            rivals=[
                Rival("no overshoot", LOST.replace(" + largest_fall(h, x)", "")),
                Rival("h(x) never falls", LOST.replace(" + 1/s", "")),
                Rival("no head start", LOST.replace("max(0, c0(x, h) - c0(x, g)) + ", "")),
            ],
            ours=True,
            coq="cycles_lost",
        ),
        Claim(
            "a range for t",
            "settling_rate(t, x) < 1",
            where="min(expert_count,"
            " min(8*abs(mu(h, x)) - t*expert_count*step_range(h, x)^2 for h)) > 0",
            ours=True,
            coq="range_for_t",
        ),
        Claim(
            "a range for s",
            "downward_mgf(s, g, x) < 1",
            where="s * step_range(g, x)^2 < 8*mu(g, x)",
            ours=True,
            coq="range_for_s",
        ),
    ],
    examples={
        "base": example("base"),
        "head start": HEAD_START,
        "timid expert": TIMID_EXPERT,
        "three advisors": example("three-advisors"),
    },
    sweep=Sweep("+- -+ +-- -+- --+", satisfies_lock_in_hypotheses),
    coq=["Walks", REALIZATION],
    **load_statement_text(__file__),
)
