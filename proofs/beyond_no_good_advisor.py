"""Where no advisor has a positive mean reward, the credits sink together and turns are shared."""

from proofs.definitions import walks
from proofs.definitions.credits import c0, mean_credit, turns
from proofs.definitions.realizations import (
    REALIZATION,
    state_almost_sure_limit,
)
from proofs.definitions.walk_problems import Sweep, build_cycle_index
from proofs.remark_3_3 import mu
from proofs.theorem_3_1 import credit_limit
from rrla import loads
from rrla.ledger import Claim, Defined, Limit, Rival, Statement, load_statement_text

sinking_speed = Defined(
    "sinking_speed(x)",
    "v(#1)",
    "the speed at which all the credits at $x$ sink",
    "1 / sum(1/abs(mu(g, x)) for g)",
    [mu],
)
sinking_share = Defined(
    "sinking_share(h, x)",
    r"\sigma_{#1}(#2)",
    "$h$'s share of the turns while all the credits at $x$ sink",
    "sinking_speed(x) / abs(mu(h, x))",
    [sinking_speed],
)
gain_gap = Defined(
    "gain_gap(x)",
    "G(#1)",
    "a bound, for all $n$, on the difference between two advisors' mean gains at $x$",
    "first_spread(x) + pack_width(x) + max(mean_stray(g, x) for g)",
    [walks.pack_width, walks.mean_stray],
)
share_limit = Limit(
    "share_limit(x, h)",
    r"\lim_n \nu_n(#1, #2)",
    "the almost sure limit of $h$'s share of the turns at $x$",
    inline=state_almost_sure_limit("nu p x h (history run n w)"),
)
chosen_on_average = Limit(
    "chosen_on_average(x, h)",
    r"\lim_n \frac{1}{n} \sum_{j<n} \mathrm{P}(h_j(#1) = #2)",
    "the Cesàro limit of the probability that $h$ leads at $x$",
)
mean_credit_limit = Limit(
    "mean_credit_limit(x, h)",
    r"\lim_n \mathrm{E}\,c_n(#1, #2)/n",
    r"the limit of $\mathrm{E}\,c_n(x, h)/n$",
)

ALL_FALL = "max(mu(g, x) for g) < 0"
ERROR = "(1 - sinking_share(h, x)) * gain_gap(x)"
TURNS = f"abs(turns(n, x, h) - n*sinking_share(h, x)) <= {ERROR} / abs(mu(h, x))"
CREDITS = f"abs(mean_credit(n, x, h) - c0(x, h)/n + sinking_speed(x)) <= {ERROR} / n"
BESIDE_FAIR = "abs(mu(g, x)) + max(0, mu(h, x)) == 0"
FEW_TURNS = (
    "abs(mu(h, x)) * turns(n, x, h)"
    " <= max(0, c0(x, h) - c0(x, g) + largest_fall(h, x)) + step_range(g, x)*sqrt(n)/2"
)

BAD_AND_WORSE = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["b"]]
joint = { x = [9, 1] }
experts = { worse = ["b"] }
reward = [{ advisor = "model", matrix = [[1, -1], ["-1/2", "1/2"]] }]
""")
LARGE_PENALTIES = loads("""
labels = ["a", "b"]
T = 1
V = 3
joint = { x = [3, 2] }
experts = { expert = ["b"] }
reward = [{ matrix = [[1, -2], [-2, 1]] }]
initial_credit = { x = [2, 0] }
""")
BREAKS_EVEN = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a"]]
joint = { x = [1, 1] }
experts = { expert = ["b"] }
reward = [{ advisor = "expert", matrix = [[1, -1], [-1, "1/4"]] }]
""")
HEAD_START = """
labels = ["a", "b"]
T = 1
V = 1
model = [["a"]]
joint = { x = [1, 1] }
experts = { expert = ["b"] }
reward = [{ advisor = "expert", matrix = [[1, -3], [-3, 1]] }]
[initial_credit]
"""

statement = Statement(
    id="beyond-no-good-advisor",
    title="When no advisor is good",
    location="This project",
    order=5,
    indices={"n": build_cycle_index([2], [24], min_value=1)},
    quantities=[
        *(turns, mean_credit, c0, sinking_share, gain_gap),
        *(credit_limit, share_limit, chosen_on_average, mean_credit_limit),
    ],
    claims=[
        Claim(
            "turns",
            TURNS,
            where=ALL_FALL,
            rivals=[
                Rival("equal shares", TURNS.replace("n*sinking_share(h, x)", "n/sum(1 for g)")),
            ],
            ours=True,
            coq="turns",
        ),
        Claim(
            "credits",
            CREDITS,
            where=ALL_FALL,
            rivals=[
                Rival(
                    "the least bad advisor's drift",
                    CREDITS.replace("+ sinking_speed(x)", "- max(mu(g, x) for g)"),
                ),
            ],
            ours=True,
            coq="credits",
        ),
        Claim(
            "the limit of the credits",
            "credit_limit(x, h) == -sinking_speed(x)",
            where=ALL_FALL,
            ours=True,
            coq="credit_limit",
        ),
        Claim(
            "the limit of their means",
            "mean_credit_limit(x, h) == -sinking_speed(x)",
            where=ALL_FALL,
            ours=True,
            coq="mean_credit_limit",
        ),
        Claim(
            "the limit of the shares",
            "share_limit(x, h) == sinking_share(h, x)",
            where=ALL_FALL,
            ours=True,
            coq="share_limit",
        ),
        Claim(
            "the chance of leading, on average",
            "chosen_on_average(x, h) == sinking_share(h, x)",
            where=ALL_FALL,
            ours=True,
            coq="chosen_on_average",
        ),
        Claim(
            "turns beside an advisor who breaks even",
            FEW_TURNS,
            where=BESIDE_FAIR,
            rivals=[
                Rival(
                    "finitely many turns", FEW_TURNS.replace(" + step_range(g, x)*sqrt(n)/2", "")
                ),
                Rival("a quarter as many", FEW_TURNS.replace("sqrt(n)/2", "sqrt(n)/8")),
            ],
            ours=True,
            coq="turns_beside_fair",
        ),
        Claim(
            "credits beside an advisor who breaks even",
            "mean_credit_limit(x, h) == 0",
            where=BESIDE_FAIR,
            ours=True,
            coq="credits_beside_fair",
        ),
    ],
    examples={
        "bad and worse": BAD_AND_WORSE,
        "costly mistakes": LARGE_PENALTIES,
        "breaks even": BREAKS_EVEN,
        "expert ahead": loads(HEAD_START + "x = [0, 40]"),
        "model behind": loads(HEAD_START + "x = [-40, 0]"),
    },
    sweep=Sweep("-- --- -- 0- -0 0-- +0-"),
    coq=["Walks", REALIZATION],
    **load_statement_text(__file__),
)
