"""The symbolic route on a tree: a symbol for each transition probability, and for each W."""

from collections.abc import Callable
from functools import cached_property

import sympy as sp

from rrla.errors import OutOfReach
from rrla.routes.symbolic import Symbols
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import Conditioning, History, Tree

MAX_NODES = 600


def format_subscript(history: History) -> str:
    return ",".join(map(str, history))


class TreeSymbols(Symbols):
    """`p[history][u]`, written p_u|history, is the probability that u follows `history`."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        if len(tree.nodes) > MAX_NODES:
            raise OutOfReach(f"the tree has over {MAX_NODES} nodes")
        self.tree = tree
        self.p: dict[History, dict[int, sp.Expr]] = {}
        for history, distribution in tree.after.items():
            subscript = format_subscript(history)
            named = {f"p_{u}|{subscript}".rstrip("|"): q for u, q in distribution.items()}
            self.p[history] = dict(zip(distribution, self.declare_distribution(named), strict=True))

    def W(self, history: History) -> sp.Symbol:
        return self.symbol(f"W_{format_subscript(history)}".rstrip("_"), self.tree.W[history])

    def f(self, path: History) -> sp.Symbol:
        return self.symbol(f"f_{format_subscript(path)}", self.tree.f(path))

    def derive_iterated_expectation(
        self,
        variable: Callable[[History], sp.Expr | int],
        given: History = (),
        depth: int | None = None,
    ) -> sp.Expr:
        """Return E[variable(U₁, …, U_depth) | `given`], integrating out the last variable first."""
        if len(given) == (self.tree.m if depth is None else depth):
            return sp.Integer(0) + variable(given)
        branches = self.p[given].items()
        expect = self.derive_iterated_expectation
        return sp.Add(*(p * expect(variable, (*given, u), depth) for u, p in branches))

    @cached_property
    def P(self) -> dict[History, sp.Expr]:
        """A symbol for the probability of each path: the joint law."""
        paths = self.tree.list_histories(self.tree.m)
        products = (sp.Mul(*(self.p[path[:i]][u] for i, u in enumerate(path))) for path in paths)
        names = (f"P_{format_subscript(path)}" for path in paths)
        symbols = map(self.symbol, names, map(self.evaluate_expression, products), strict=False)
        return dict(zip(paths, symbols, strict=True))

    def derive_joint_expectation(self, variable: Callable[[History], sp.Expr]) -> sp.Expr:
        """Return E[`variable`], from the joint law."""
        return sp.Add(*(probability * variable(path) for path, probability in self.P.items()))

    def derive_conditional_expectation(
        self, variable: Callable[[History], sp.Expr], conditioning: Conditioning
    ) -> Callable[[History], sp.Expr]:
        """Return the random variable E[`variable` | `conditioning`], from the joint law."""

        def evaluate_at(path: History) -> sp.Expr:
            group = [other for other in self.P if conditioning(other) == conditioning(path)]
            total = sp.Add(*(self.P[other] * variable(other) for other in group))
            return total / sp.Add(*(self.P[other] for other in group))

        return evaluate_at


class LearnerSymbols(Symbols):
    """A symbol for each probability D_z and each loss l_h,z. The update rule is fixed."""

    def __init__(self, learner: OnlineLearner) -> None:
        super().__init__(learner)
        self.learner = learner
        self.D = self.declare_distribution({f"D_{z}": learner.D[z] for z in learner.examples})
        self.loss = [
            [self.symbol(f"l_{h},{z}", loss) for z, loss in enumerate(row)]
            for h, row in enumerate(learner.loss)
        ]

    def derive_example_expectation(self, variable: Callable[[int], sp.Expr | int]) -> sp.Expr:
        return sp.Add(*(probability * variable(z) for z, probability in enumerate(self.D)))

    def derive_risk(self, h: int) -> sp.Expr:
        return self.derive_example_expectation(lambda z: self.loss[h][z])

    def f(self, S: History) -> sp.Expr:
        gaps = (self.derive_risk(h) - self.loss[h][z] for h, z in self.learner.iter_rounds(S))
        return sp.Add(*gaps) / self.learner.m

    def derive_iterated_expectation(
        self, variable: Callable[[History], sp.Expr | int], given: History = ()
    ) -> sp.Expr:
        """Return E[variable(S) | S starts with `given`], integrating out the last example first."""
        if len(given) == self.learner.m:
            return sp.Integer(0) + variable(given)
        return self.derive_example_expectation(
            lambda z: self.derive_iterated_expectation(variable, (*given, z))
        )
