"""The lecture's Definitions 2, 3 and 5 on finite trees, and the domain of such trees.

The tree itself is `rrla.setting.tree`, and each route has a module `trees`. Coq has the same
definitions in Trees.v.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from random import Random

from rrla.ledger import (
    FINITE_VALUED,
    CustomQuantifier,
    Domain,
    Every,
    Generalization,
    Given,
    Hypothesis,
    Index,
    Instances,
    Listed,
    Range,
    format_coq_list,
)
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import History, Number, TransitionWeights, Tree, Variable, format_tuple

# ---- Definition 2. On a finite tree, E|W_i| is always finite.


def _is_martingale(tree: Tree) -> bool | str:
    for history, transition in tree.after.items():
        if (
            sum(probability * tree.W[*history, u] for u, probability in transition.items())
            != tree.W[history]
        ):
            return (
                f"after U = {format_tuple(history)}, the mean of the next W is not the present one"
            )
    return True


MARTINGALE = Hypothesis(
    "W is a martingale (Definition 2)",
    _is_martingale,
    coq="is_martingale",
    typeset_name="$W$ is a martingale (Definition 2)",
)

# ---- Definition 3


def build_doob_martingale(
    m: int, transition: TransitionWeights, f: Variable, description: str = ""
) -> Tree:
    """The tree with W_i = E[f(U₁, …, U_m) | U₁, …, U_i]."""
    terminal_tree = Tree.grow(m, transition, lambda history: f(history) if len(history) == m else 0)
    return Tree.grow(
        m,
        transition,
        lambda history: enumerate_expectation(terminal_tree, terminal_tree.f, history),
        description,
    )


def _is_doob(tree: Tree) -> bool | str:
    for history in tree.after:
        if tree.W[history] != enumerate_expectation(tree, tree.f, history):
            return f"after U = {format_tuple(history)}, W is not the conditional mean of f"
    return True


DOOB = Hypothesis(
    "W is the Doob martingale of f (Definition 3)",
    _is_doob,
    coq="is_doob",
    typeset_name="$W$ is the Doob martingale of $f$ (Definition 3)",
)

# ---- Definition 5


def compute_max_difference(tree: Tree) -> Fraction:
    return max(abs(step) for history in tree.after for step in tree.list_next_differences(history))


def compute_difference_bound(tree: Tree) -> Fraction:
    """The least c for which W has c/m-bounded differences: |W_{i+1} − W_i| ≤ c/m."""
    return tree.m * compute_max_difference(tree)


def compute_max_conditional_range(tree: Tree) -> Fraction:
    """Return the largest range of the next difference, over all histories."""
    return max(max(steps) - min(steps) for steps in map(tree.list_next_differences, tree.after))


def _are_independent(tree: Tree) -> bool | str:
    for i in range(tree.m):
        first, *others = (tree.after[history] for history in tree.list_histories(i))
        if any(transition != first for transition in others):
            return f"the law of variable {i + 1} depends on those before it"
    return True


INDEPENDENT = Hypothesis(
    "U₁, …, U_m are independent",
    _are_independent,
    coq="independent",
    typeset_name=r"$U_1, \dots, U_m$ are independent",
)


def build_random_walk(m: int, weights: Mapping[int, Number], step: Number = 1) -> Tree:
    """W_i = step · (U₁ + … + U_i), for independent U of one law."""
    transition = " or ".join(
        f"${u}$ with probability {Fraction(w, sum(weights.values()))}" for u, w in weights.items()
    )
    total = r"U_1 + \dots + U_i" if step == 1 else rf"{step} \cdot (U_1 + \dots + U_i)"
    description = f"$m = {m}$ and $W_i = {total}$, where each $U_i$ is independently {transition}"
    return Tree.grow(m, lambda _: weights, lambda history: step * sum(history), description)


# The second variable is likelier to repeat the first, and the two are not equally likely.
DEPENDENT_PAIR = build_doob_martingale(
    2,
    lambda past: {past[0]: 3, 1 - past[0]: 1} if past else {0: 1, 1: 2},
    lambda u: u[0] + 2 * u[1],
)


def build_W_variable(tree: Tree, i: int) -> Variable:
    return lambda path: tree.W[path[:i]]


# ---- Margins ε and probabilities δ, for bounds on a tail


def list_thresholds(values: Iterable[Number]) -> list[Fraction]:
    """Return margins at and just below the positive `values`, where a tail bound is tightest."""
    positive = sorted({Fraction(value) for value in values if value > 0})
    nearby = {factor * value for value in positive for factor in (Fraction(99, 100), 1)}
    return sorted(nearby | {value * 3 / 4 for value in positive[:1]})


EVERY_MARGIN = Every.within(Range("real", 0))
CONFIDENCE = Index(
    lambda _: [Fraction(2, 5), Fraction(2, 3), Fraction(9, 10)],
    coq=Every.within(Range("real", 0, 1, low_open=True)),
)

# ---- The domain


def generate_doob_martingale(random: Random, m: int, independent: bool) -> Tree:
    transitions: dict[History | int, dict[int, int]] = {}

    def draw_transition(history: History) -> dict[int, int]:
        weights = {u: random.randint(1, 5) for u in range(random.randint(2, 3 if m < 3 else 2))}
        return transitions.setdefault(len(history) if independent else history, weights)

    return build_doob_martingale(m, draw_transition, lambda _: random.randint(-4, 6))


@cache
def generate_trees() -> list[Tree]:
    """Return Doob martingales of 1 to 4 steps, alternately on independent and dependent U."""
    random = Random(2011)
    sizes = (1, 2, 2, 3, 3, 2, 2, 3, 3, 2, 2, 3, 3, 4, 4, 1)
    return [generate_doob_martingale(random, m, n % 2 == 0) for n, m in enumerate(sizes)]


def label_histories(histories: Iterable[History]) -> dict[str, History]:
    return {format_tuple(history): history for history in histories}


def format_coq_history(history: History) -> str:
    """Return `history` as a Coq list, latest value first."""
    return f"{format_coq_list(history[::-1])}%Z"


def format_coq_match(scrutinee: str, cases: Mapping[str, object], default: object) -> str:
    branches = "".join(f"{pattern} => {value} | " for pattern, value in cases.items())
    return f"match {scrutinee} with {branches}_ => {default} end"


def format_coq_tree(tree: Tree) -> str:
    """Return `tree` as a Coq record. After a history outside it, the next value is 0."""
    choices = {
        format_coq_history(past): f"{format_coq_list(list(transition))}%Z"
        for past, transition in tree.after.items()
    }
    weights = {
        format_coq_history(history): probability for history, probability, _ in tree.nodes[1:]
    }
    values = {format_coq_history(history): value for history, value in tree.W.items()}
    return f"""{{| m := {tree.m}; variables :=
   {{| choices past := {format_coq_match("past", choices, "[0]%Z")};
      weight past u := {format_coq_match("u :: past", weights, 1)} |}};
   W past := {format_coq_match("past", values, 0)} |}}"""


TREES = Domain(
    indices={
        "i": Index(
            lambda tree: range(tree.m + 1),
            coq=Listed("seq 0 (S (m p))", bounds=Range("integer", 0, last="m")),
        ),
        "past": Index(  # U₁, …, U_i with i < m
            lambda tree: label_histories(tree.after),
            "history",
            Listed("pasts p", "history", format_coq_history),
        ),
    },
    givens=[
        Given("m", "m", "the number of variables", lambda tree: tree.m, natural=True),
        Given(
            "W(past)",
            "W_i(#1)",
            r"the value of $W_i$ once $U_1, \dots, U_i$ have taken these values",
            lambda tree, past: tree.W[past],
            TreeSymbols.W,
        ),
    ],
    symbols=TreeSymbols,
    sweep=generate_trees,
    coq=Instances("tree", "valid_tree", ["Trees"], format_coq_tree),
    scope=FINITE_VALUED,
    sizes=lambda tree: {"m": tree.m},
)


def quantify_over_pasts(step_count: str) -> CustomQuantifier:
    """Return the general range of a history: a time below `step_count`, and almost any outcome."""
    return CustomQuantifier(
        f"forall time, (time < {step_count})%nat -> "
        "for_almost_every omega under P p, let # := (time, omega) in"
    )


ANY_PROCESS = Generalization(
    Instances("process", "valid_process", ["Measure.Doob"]), {"past": quantify_over_pasts("m p")}
)
