"""Remark 3.1: where every advisor loses, a constant added to the rewards restores (H1).

As printed: r_h(x₀) depends only on R(x₀, ·, ·, h). So if one r_h(x₀) is the largest, some
R + C·1{x = x₀} satisfies (H1) at x₀, and (H1) essentially means that each input has one best
advisor. Ties can be broken by a small change in R. Under (H1), the sets D_h partition S_X.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import sympy as sp

from proofs.definitions.examples import scale_rewards
from rrla import Problem, loads
from rrla.ledger import (
    H1,
    REWARD_SIGNS,
    UNIQUE_BEST,
    Claim,
    Every,
    Given,
    Hypothesis,
    Index,
    Interval,
    Quantity,
    Range,
    Rival,
    Statement,
    format_coq_list,
    load_statement_text,
)
from rrla.routes.enumeration.averages import enumerate_average_moment
from rrla.routes.point_functions import PointFunction
from rrla.routes.simulation import Trial
from rrla.routes.simulation.averages import simulate_average_moment
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import derive_average_moment
from rrla.setting.problem import Matrix

ALPHA = Index(
    lambda problem: (Fraction(1, 2), Fraction(9, 10)),
    coq=Every.within(Range("real", 0, 1, low_open=True, high_open=True)),
)


type Rewards = tuple[tuple[Matrix, ...], ...]  # [h][x][u][y]


def find_two_largest_rewards(problem: Problem, x: int) -> tuple[Fraction, Fraction]:
    """Return the two largest r_h(x). With no expert, the second is defined as the first minus 1."""
    best, *others = sorted((problem.r(h, x) for h in range(problem.k + 1)), reverse=True)
    return best, others[0] if others else best - 1


def has_unique_best_advisor(problem: Problem, x: int) -> bool:
    best, second = find_two_largest_rewards(problem, x)
    return second < best


def compute_shift(problem: Problem, alpha: Fraction, x: int) -> Fraction:
    best, second = find_two_largest_rewards(problem, x)
    return alpha * (best - second) - best


def add_reward_offsets(problem: Problem, get_offset: Callable[[int, int], Fraction]) -> Problem:
    """Return `problem` with R(x, u, y, h) + `get_offset(x, h)`. Its f** is recomputed."""
    reward = tuple(
        tuple(
            tuple(tuple(R + get_offset(x, h) for R in row) for row in matrix)
            for x, matrix in enumerate(by_input)
        )
        for h, by_input in enumerate(problem.reward)
    )
    return replace(problem, reward=reward)


@lru_cache(maxsize=64)
def build_shifted_problem(problem: Problem, alpha: Fraction, x: int) -> Problem:
    """Return `problem` with the rewards R_mod."""
    C = compute_shift(problem, alpha, x)
    return add_reward_offsets(problem, lambda z, h: C * (z == x))


one_best = Given(
    "one_best(x)",
    r"1_{\{\text{one is best at } #1\}}",
    "1 if one $r_h(x)$ is above all the others, else 0",
    has_unique_best_advisor,
)
shift = Given(
    "shift(alpha, x)",
    "C_{#1}(#2)",
    r"the constant $C$: $-C$ lies the fraction $\alpha$ of the way from the largest $r_h(x)$ down "
    "to the next",
    compute_shift,
)
r_mod = Quantity(
    "r_mod(alpha, h, x, z)",
    r"r^{#1, #3}_{#2}(#4)",
    r"$h$'s mean reward at $z$ under $R_{\text{mod}}$, which adds the constant $C$ to the rewards "
    "at $x$",
)


def build_conditional_reward(problem: Problem, h: int, z: int) -> PointFunction[Fraction | int]:
    """Return h's reward times 1{X = z}/π(z), whose expectation is r_h(z)."""
    return lambda x, y: problem.R(z, problem.answer(h, z), y, h) / problem.pi[z] if x == z else 0


@r_mod.symbolic
def derive_shifted_reward(s: ProblemSymbols, alpha: Fraction, h: int, x: int, z: int) -> sp.Expr:
    problem = s.problem
    C, u = (
        sp.Rational(compute_shift(problem, alpha, x)),
        build_shifted_problem(problem, alpha, x).answer(h, z),
    )
    return derive_average_moment(
        s, lambda w, y: int(w == z) * (s.R(z, u, y, h) + C * int(z == x)) / s.pi[z], 1
    )


@r_mod.enumerated
def enumerate_shifted_reward(problem: Problem, alpha: Fraction, h: int, x: int, z: int) -> Fraction:
    return enumerate_average_moment(
        problem,
        build_conditional_reward(build_shifted_problem(problem, alpha, x), h, z),
        1,
        functions=problem.I**2 * (problem.k + 1),
    )


@r_mod.simulated
def simulate_shifted_reward(
    problem: Problem, trial: Trial, alpha: Fraction, h: int, x: int, z: int
) -> Interval:
    return simulate_average_moment(
        problem, trial, build_conditional_reward(build_shifted_problem(problem, alpha, x), h, z), 1
    )


# ---- What r_h(x) depends on


def list_other_rewards(problem: Problem) -> dict[str, Rewards]:
    return {f"{factor}R": scale_rewards(problem, Fraction(factor)).reward for factor in (3, -1)}


def format_coq_rewards(reward: Rewards) -> str:
    return f"fun x u y h => nth y (nth u (nth x (nth h {format_coq_list(reward)} []) []) []) 0"


@lru_cache(maxsize=64)
def replace_other_rewards(problem: Problem, other: Rewards, h: int, x: int) -> Problem:
    """Return `problem` with the rewards `other`, except for advisor h at input x."""
    by_input = (*other[h][:x], problem.reward[h][x], *other[h][x + 1 :])
    return replace(problem, reward=(*other[:h], by_input, *other[h + 1 :]))


OTHER_REWARDS = Index(
    list_other_rewards,
    "rewards",
    Every("nat -> nat -> nat -> nat -> R", literal=format_coq_rewards),
)
r_replaced = Given(
    "r_replaced(other, h, x)",
    "r^{#1}_{#2}(#3)",
    r"$r_h(x)$ once all rewards but $R(x, \cdot, \cdot, h)$ are replaced by any others",
    lambda problem, other, h, x: replace_other_rewards(problem, other, h, x).r(h, x),
)
answers_replaced = Given(
    "answers_replaced(other, h, x, u)",
    r"1_{\{y^{#1}_{#2}(#3) = #4\}}",
    r"1 if $h$ answers $u$ at $x$ after that replacement, the model with its new $f^{\ast\ast}$; "
    "else 0",
    lambda problem, other, h, x, u: replace_other_rewards(problem, other, h, x).answer(h, x) == u,
)

# ---- (H1) at every input


def satisfies_H1_after_shifts(problem: Problem, alpha: Fraction) -> bool:
    shifts = [compute_shift(problem, alpha, x) for x in range(problem.I)]
    return not H1.find_violation(add_reward_offsets(problem, lambda x, h: shifts[x]))


def satisfies_H1_after_tie_break(problem: Problem, eps: Fraction) -> bool:
    """Give a bonus `eps` to the best advisor of highest index, and shift by half of it less."""
    advisors = range(problem.k + 1)
    best = [max((problem.r(h, x), h) for h in advisors) for x in range(problem.I)]

    def get_offset(x: int, h: int) -> Fraction:
        best_reward, best_advisor = best[x]
        return eps * (h == best_advisor) - eps / 2 - best_reward

    return not H1.find_violation(add_reward_offsets(problem, get_offset))


H1_after_shifts = Given(
    "H1_after_shifts(alpha)",
    r"1_{\{\text{(H1) under } R + C_{#1}\}}",
    r"1 if (H1) holds once each input $x$ is shifted by its own $C_\alpha(x)$, else 0",
    satisfies_H1_after_shifts,
)
H1_after_tie_break = Given(
    "H1_after_tie_break(eps)",
    r"1_{\{\text{(H1) with a bonus } #1\}}",
    r"1 if (H1) holds once, at each $x$, the best advisor of highest index gets a bonus "
    r"$\varepsilon$ and all rewards are shifted by $-\max_h r_h(x) - \varepsilon/2$; else 0",
    satisfies_H1_after_tie_break,
)
in_D = Given(
    "in_D(h, x)",
    "1_{D_{#1}}(#2)",
    "1 if $r_h(x) > 0$, else 0",
    lambda problem, h, x: problem.r(h, x) > 0,
)
BONUS = Index(
    lambda problem: (Fraction(1, 1000),), coq=Every.within(Range("real", 0, low_open=True))
)


# ---- The claims

ONE_BEST_SOMEWHERE = Hypothesis(
    "at some input one r_h(x) is above all the others",
    lambda problem: any(has_unique_best_advisor(problem, x) for x in range(problem.I)),
    coq="one_best_somewhere",
    typeset_name="at some input one $r_h(x)$ is above all the others",
)

SMALL_PENALTY = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a"]]
joint = { x = [1, 1] }
experts = { expert = ["b"] }
reward = [
  { advisor = "model", matrix = [[1, -3], [-1, 1]] },
  { advisor = "expert", matrix = [[1, -5], [-5, 1]] },
]
""")


# f** answers a because of the rewards at x. With those at z tripled, it answers b.
COUPLED_INPUTS = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a", "a"], ["b", "b"]]
joint = { x = [1, 0], z = [0, 1] }
experts = { expert = ["b", "b"] }
reward = [{ advisor = "model", input = "x", matrix = [[2, -2], [-2, 2]] }]
""")
TIED_EXPERTS = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["b"]]
joint = { x = [3, 1] }
experts = { first = ["a"], second = ["a"] }
""")


def build_negative_reward_problem(weight: int, w: int) -> Problem:
    return loads(f"""
labels = ["a", "b", "c"]
T = 1
V = 1
joint = {{ x = [{weight}, 3, 2], z = [1, 5, 1] }}
experts = {{ expert = ["b", "a"] }}
reward = [{{ input = "x", matrix = [[1, -{w}, -{w}], [-{w}, 1, -{w}], [-{w}, -{w}, 1]] }}]
""")


statement = Statement(
    id="remark-3.1",
    title="Shifting the rewards to meet (H1)",
    location="Section 3, Remark 3.1",
    order=27,
    hypotheses=[REWARD_SIGNS, UNIQUE_BEST],
    indices={"alpha": ALPHA, "eps": BONUS, "other": OTHER_REWARDS},
    quantities=[
        *(r_mod, one_best, shift, r_replaced, answers_replaced),
        *(H1_after_shifts, H1_after_tie_break, in_D),
    ],
    claims=[
        Claim(
            "only x₀ is shifted",
            "r_mod(alpha, h, x, z) == r_h(h, z) + shift(alpha, x)*delta(x, z)",
            where="one_best(x) == 1",
            assumes=[ONE_BEST_SOMEWHERE],
            rivals=[
                Rival("every input shifted", "r_mod(alpha, h, x, z) == r_h(h, z) + shift(alpha, x)")
            ],
            coq="only_there",
        ),
        Claim(
            "(H1): the best gains",
            "max(r_mod(alpha, h, x, x) for h) > 0",
            where="one_best(x) == 1",
            assumes=[ONE_BEST_SOMEWHERE],
            coq="best_gains",
        ),
        Claim(
            "(H1): the others lose",
            "r_mod(alpha, h, x, x) < 0",
            where="one_best(x) * (max(r_h(g, x) for g) - r_h(h, x)) > 0",
            assumes=[ONE_BEST_SOMEWHERE],
            coq="others_lose",
        ),
        Claim(
            "r_h(x₀) depends only on h's answer and rewards at x₀",
            "r_replaced(other, h, x)"
            " == sum(answers_replaced(other, h, x, u) * sum(p(y, x)*R(x, u, y, h) for y) for u)",
            rivals=[
                Rival(
                    "on those rewards alone, for the model too",
                    "r_replaced(other, h, x) == r_h(h, x)",
                    witness=COUPLED_INPUTS,
                    coq="model_rewards",
                )
            ],
            ours=True,
            coq="local_rewards",
        ),
        Claim(
            "an expert's r_h(x₀) depends only on its rewards at x₀",
            "r_replaced(other, h, x) == r_h(h, x)",
            where="is_model(h) == 0",
            reading_of=r"the statement that $r_h(x_0)$ depends only on $R(x_0, \cdot, \cdot, h)$",
            coq="expert_rewards",
        ),
        Claim(
            "one best advisor at every input gives (H1)",
            "H1_after_shifts(alpha) == 1",
            where="min(one_best(x) for x) == 1",
            coq="unique_gives_H1",
        ),
        Claim(
            "(H1) gives one best advisor at every input",
            "one_best(x) == 1",
            assumes=[H1],
            coq="H1_gives_unique",
        ),
        Claim(
            "ties can be broken",
            "H1_after_tie_break(eps) == 1",
            reading_of="the statement that minor modifications of $R$ and a rule for ties give "
            "(H1)",
            rivals=[Rival("a shift alone", "H1_after_shifts(alpha) == 1", witness=TIED_EXPERTS)],
            coq="ties_broken",
        ),
        Claim(
            "the sets D_h partition the inputs",
            "sum(in_D(h, x) for h) == 1",
            assumes=[H1],
            coq="partition",
        ),
    ],
    examples={
        "two labels": SMALL_PENALTY,
        "two inputs": build_negative_reward_problem(4, 10),
        "coupled inputs": COUPLED_INPUTS,
        "tied experts": TIED_EXPERTS,
    },
    sweep=[build_negative_reward_problem(weight, w) for weight in (1, 4, 6) for w in (2, 5, 30)],
    coq=["Preliminaries", "ModifiedRewards"],
    **load_statement_text(__file__),
)
