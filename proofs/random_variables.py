"""For `rrla check`: the credits and a martingale as random variables, outcome by outcome.

A conjecture can state any mean or probability of them, or a bound that holds surely. They are
not in the ledger.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise, product
from math import isqrt, prod
from operator import gt, le, lt
from typing import Any

from proofs.definitions.credits import CYCLES
from proofs.definitions.martingales import (
    DOOB,
    INDEPENDENT,
    TREES,
    build_random_walk,
    label_histories,
)
from proofs.definitions.martingales import MARTINGALE as IS_MARTINGALE
from rrla import Problem
from rrla.conjecture.values import SummarizedInstance
from rrla.errors import OutOfReach
from rrla.formula.syntax import OUTCOME
from rrla.ledger import Claim, Every, Given, Index, Statement
from rrla.ledger.formal import format_coq_list
from rrla.routes.enumeration import fitted_law, most_credible, next_credit_law, update
from rrla.routes.enumeration.averages import enumerate_unordered_samples
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.setting.problem import Matrix
from rrla.setting.tree import History, Tree

MAX_RUNS = 300
MAX_CYCLES = 6
MAX_SAMPLES = 100  # of a cycle's training and validation points together

type Trajectory = tuple[Matrix, ...]  # c₀, c₁, …


@dataclass(frozen=True, eq=False)
class Run:
    problem: Problem
    trajectory: Trajectory
    probability: Fraction


@lru_cache(maxsize=16)
def enumerate_trajectories(problem: Problem) -> list[tuple[Trajectory, Fraction]]:
    """Return each trajectory of the first few cycles of RRLA, with its probability."""
    get_transitions = lru_cache(lambda credits: next_credit_law(problem, credits))
    trajectories: list[tuple[Trajectory, Fraction]] = [((problem.initial_credit,), Fraction(1))]
    sample_count = (problem.I * problem.J) ** min(problem.T + problem.V, 64)
    for _ in range(MAX_CYCLES if sample_count <= MAX_SAMPLES else 0):
        if len(trajectories) * len(get_transitions(trajectories[0][0][-1])) > MAX_RUNS:
            break
        trajectories = [
            ((*trajectory, credits), probability * transition)
            for trajectory, probability in trajectories
            for credits, transition in get_transitions(trajectory[-1]).items()
            if transition
        ]
    return trajectories


def get_credits(problem: Problem, run: Run, n: int) -> Matrix:
    """Return c_n in `run`."""
    if problem is not run.problem and problem != run.problem:
        raise OutOfReach("a run belongs to one size of the problem")
    if n >= len(run.trajectory):
        raise OutOfReach(f"{n} cycles have too many outcomes to follow one by one")
    return run.trajectory[n]


def label_runs(problem: Problem) -> Mapping[str, Run]:
    trajectories = enumerate(enumerate_trajectories(problem), 1)
    return {f"number {number}": Run(problem, *entry) for number, entry in trajectories}


def format_coq_run(run: Run) -> str:
    """Return fits and validation samples that produce the trajectory of `run`, as a Coq term."""
    problem = run.problem

    def format_cycle(before: Matrix, after: Matrix) -> str:
        samples = enumerate_unordered_samples(problem, problem.V, functions=problem.class_size)
        draws = product(fitted_law(problem), samples)
        f, sample = next(draw for draw in draws if update(problem, before, *draw) == after)
        points = "; ".join(f"({x}, {y})" for x, y in sample)
        return f"Build_cycle [] {format_coq_list(f)}%nat [{points}]%nat"

    cycles = "; ".join(format_cycle(*step) for step in pairwise(run.trajectory))
    return f"(fun i => nth i [{cycles}] (Build_cycle [] [] []))"


RUN = Index(label_runs, OUTCOME, Every("nat -> cycle", "is_run p #", format_coq_run))
credit = Given(
    "credit(n, x, h, run)",
    "c_{#1}(#2, #3)",
    "$c_n(x, h)$ in one run of RRLA",
    lambda problem, n, x, h, run: get_credits(problem, run, n)[x][h],
    coq="credit_in",
)
leader = Given(
    "leader(n, x, run)",
    "h_{#1}(#2)",
    "$h_n(x)$ in one run of RRLA",
    lambda problem, n, x, run: most_credible(get_credits(problem, run, n)[x]),
    coq="leader_in",
)
run_probability = Given(
    "run_chance(run)", r"\mathrm{P}(#1)", "the probability of a run", lambda _, run: run.probability
)
CREDITS = Statement(
    id="credits",
    title="The credits in one run",
    indices={"n": CYCLES, "run": RUN},
    quantities=[run_probability, credit, leader],
    claims=[Claim("the runs have a law", "sum(run_chance(run) for run) == 1")],
)


def compute_path_probability(tree: Tree, path: History) -> Fraction:
    return prod((tree.after[path[:i]][u] for i, u in enumerate(path)), start=Fraction(1))


def compute_conditional_mean(tree: Tree, j: int, i: int, path: History) -> Fraction:
    return enumerate_expectation(tree, lambda full_path: tree.W[full_path[:j]], path[:i])


def build_two_steps(first: Mapping[int, int], second: Mapping[int, int]) -> Tree:
    """Return two independent steps, with the weights by value `first` and `second`."""
    return Tree.grow(2, lambda past: second if past else first, sum)


MARTINGALE = Statement(
    id="martingale",
    title="A martingale along one path",
    domain=TREES,
    indices={"path": Index(lambda tree: label_histories(tree.list_histories(tree.m)), OUTCOME)},
    quantities=[
        Given(
            "path_chance(path)",
            r"\mathrm{P}(#1)",
            r"the probability of $U_1, \dots, U_m$",
            compute_path_probability,
        ),
        Given("W_at(i, path)", "W_{#1}", "$W_i$ on one path", lambda t, i, path: t.W[path[:i]]),
        Given(
            "W_given(i, i, path)",
            r"\mathrm{E}[W_{#1} \mid \mathcal{F}_{#2}]",
            "the mean of $W$ at one time, given the path up to another",
            compute_conditional_mean,
        ),
        Given(
            "W_given_U(i, i, path)",
            r"\mathrm{E}[W_{#1} \mid U_1, \dots, U_{#2}]",
            "the mean of $W$ at one time, given the path up to another",
            compute_conditional_mean,
        ),
    ],
    claims=[Claim("the paths have a law", "sum(path_chance(path) for path) == 1")],
    # Tails and moments are extreme on long or skewed walks.
    sweep=[
        build_random_walk(m, {sign * odds: 1, -sign: odds})
        for odds, m in ((1, 2), (1, 3), (1, 8), (9, 1), (9, 3), (3, 6), (999, 1), (999, 2))
        for sign in (1, -1)
    ]
    + [build_random_walk(2, {1: 1, -1: 1}, step) for step in (Fraction(1, 1000), 100)]
    # A skewed step nearly always reduces a symmetric one's gain, so the maximum is not at the end.
    + [
        build_two_steps({odds: 1, -odds: 1}, {2 * sign * odds: 1, -2 * sign: odds})
        for odds, sign in product((9, 999), (1, -1))
    ],
)

TAILS: Mapping[str, Callable[[Fraction, Fraction], bool]] = {
    "rises_less": lt,
    "rises_more": gt,
    "within": le,
    "falls_more": lambda rise, eps: rise < -eps,
}


@dataclass(frozen=True)
class LongWalk(SummarizedInstance):
    """Paths with equally many upward steps are merged, so only W₀ and W_m are known."""

    m: int
    up: int
    down: int
    unit: Fraction

    domain = TREES
    meets = (IS_MARTINGALE, DOOB, INDEPENDENT)

    def __str__(self) -> str:
        probability = Fraction(self.down, self.up + self.down)
        return (
            f"m = {self.m}; W₀ = 0, and the steps are independent, each {self.up * self.unit} with "
            f"probability {probability} and otherwise {-self.down * self.unit}"
        )

    def get_endpoint(self, up_count: int) -> Fraction:
        return self.unit * (up_count * self.up - (self.m - up_count) * self.down)

    @cached_property
    def pmf(self) -> list[Fraction]:
        """The probability of each number of upward steps."""
        pmf = [Fraction(self.up, self.up + self.down) ** self.m]
        for up_count in range(self.m):
            pmf.append(
                pmf[-1] * Fraction((self.m - up_count) * self.down, (up_count + 1) * self.up)
            )
        return pmf

    def get_labelled_range(self, variable: str, index: Index) -> Mapping[str, Any]:
        if index.kind == OUTCOME:
            return {f"those with {up_count} steps up": up_count for up_count in range(self.m + 1)}
        if variable == "eps":
            spread = self.unit * isqrt(self.m * self.up * self.down)
            return {str(n * spread / 2): n * spread / 2 for n in (1, 2, 4, 8)}
        if isinstance(index.coq, Every):
            return index.get_labelled_values(
                build_random_walk(1, {self.up: self.down, -self.down: self.up}, self.unit)
            )
        raise OutOfReach(f"{variable} has too many values on a long walk")

    def get_value(self, name: str, at: tuple[Any, ...]) -> Fraction:
        match name, at:
            case "m", ():
                return Fraction(self.m)
            case "c", ():
                return self.m * self.unit * max(self.up, self.down)
            case "c_range", ():
                return self.m * self.unit * (self.up + self.down)
            case "path_chance", (up_count,):
                return self.pmf[up_count]
            case "W_at", (i, up_count) if i in (0, self.m):
                return self.get_endpoint(up_count) if i else Fraction(0)
            case _, (eps,) if name in TAILS and isinstance(eps, Fraction):
                tail = (p for n, p in enumerate(self.pmf) if TAILS[name](self.get_endpoint(n), eps))
                return sum(tail, Fraction(0))
        raise OutOfReach(f"{name} is not known on a long walk")


LONG_WALKS = [
    *(
        LongWalk(m, up, down, unit)
        for m in (20, 100)
        for up, down in ((1, 1), (9, 1), (1, 9))
        for unit in (Fraction(1), Fraction(1, m * max(up, down)))
    ),
    *(LongWalk(m, 1, 1, Fraction(1, m)) for m in (400, 2500)),
]

RISE = "(W_m - W_0)"
PATH_ABBREVIATIONS = [
    "W_0 == W_start",
    "E(W_m) == end_mean",
    "E(W_i) == mean_at(i)",
    "E(W_m^2) == end_square",
    f"E({RISE}^2) == rise_square",
    f"E(abs{RISE}) == rise_size",
    f"E(exp{RISE}) == rise_mgf(1)",
    f"E(exp(s*{RISE})) == rise_mgf(s)",
    "rises_more(s) == up_past(s)",
    *(
        f"P({event}) == {side}_{end}(s)"
        for end, above, below in (("to", ">=", "<="), ("past", ">", "<"))
        for side, event in (
            ("up", f"{RISE} {above} s"),
            ("up", f"W_m {above} W_0 + s"),
            ("down", f"{RISE} {below} -s"),
            ("down", f"W_m {below} W_0 - s"),
            ("down", f"W_0 - W_m {above} s"),
            ("away", f"abs{RISE} {above} s"),
        )
    ),
]
RUN_ABBREVIATIONS = ["E(credit(n, x, h, run)) == expected_credit(n, x, h)"]
