"""The enumeration route on a tree: sums over every path, weighted by its probability."""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from math import prod

from rrla.routes.enumeration import mean
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import Conditioning, History, Tree, Variable


@lru_cache(maxsize=64)
def enumerate_paths(tree: Tree) -> dict[History, Fraction]:
    return {
        path: prod((tree.after[path[:i]][u] for i, u in enumerate(path)), start=Fraction(1))
        for path in tree.list_histories(tree.m)
    }


def enumerate_expectation(tree: Tree, variable: Variable, given: History = ()) -> Fraction:
    """Return E[variable(U₁, …, U_m) | U₁, …, U_i = `given`], by P(A | B) = P(A ∩ B)/P(B)."""
    paths = enumerate_paths(tree)
    if not given:
        return mean(paths, variable)
    extensions = {path: p for path, p in paths.items() if path[: len(given)] == given}
    return mean(extensions, variable) / mean(extensions, lambda _: 1)


def enumerate_conditional_expectation(
    tree: Tree, variable: Variable, conditioning: Conditioning
) -> Variable:
    """Return the random variable E[`variable` | `conditioning`]."""
    total: dict[Hashable, Fraction] = defaultdict(Fraction)
    mass: dict[Hashable, Fraction] = defaultdict(Fraction)
    for path, probability in enumerate_paths(tree).items():
        total[conditioning(path)] += probability * variable(path)
        mass[conditioning(path)] += probability
    return lambda path: total[conditioning(path)] / mass[conditioning(path)]


@lru_cache(maxsize=64)
def build_sample_tree(learner: OnlineLearner) -> Tree:
    """Return the tree of the samples S of m independent examples, with f(S) at the leaves."""
    risks = [learner.compute_risk(h) for h in range(len(learner.loss))]

    def f(S: History) -> Fraction:
        total_risk = sum(risks[h] for h, _ in learner.iter_rounds(S))
        cumulative_loss = sum(learner.loss[h][z] for h, z in learner.iter_rounds(S))
        return Fraction(total_risk - cumulative_loss, learner.m)

    return Tree.grow(
        learner.m,
        lambda _: dict(enumerate(learner.D)),
        lambda S: f(S) if len(S) == learner.m else 0,
    )


def enumerate_sample_expectation(
    learner: OnlineLearner, variable: Variable, given: History = ()
) -> Fraction:
    return enumerate_expectation(build_sample_tree(learner), variable, given)
