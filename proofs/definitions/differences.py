"""The domains of Lemmas 3.2 and 3.3 and Remark 3.5: sequences of steps that never end.

Coq proves the lemmas for any filtration, in Measure/Differences.v. The routes run on the first few
steps of those that a finite Markov chain drives.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import product
from random import Random

import sympy as sp

from proofs.definitions.martingales import format_coq_match
from rrla.ledger import (
    FINITE_VALUED,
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
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import Number, Tree, format_tuple


@dataclass(frozen=True)
class Chain:
    """A Markov chain from state 0. A transition into state u has the increment `steps[u]`."""

    steps: tuple[tuple[Number, ...], ...]  # [u][s]: the coordinate s of Δ
    weights: tuple[tuple[int, ...], ...]  # [state][u]
    horizon: int = 3  # the number of steps that the routes follow
    description: str = ""

    @property
    def coordinates(self) -> range:
        return range(len(self.steps[0]))

    @property
    def K(self) -> Fraction:
        return max(abs(Fraction(value)) for step in self.steps for value in step)

    def get_transition_probabilities(self, state: int) -> dict[int, Fraction]:
        row = self.weights[state]
        return {u: Fraction(weight, sum(row)) for u, weight in enumerate(row) if weight}

    def find_reachable_states(self, state: int) -> frozenset[int]:
        reached = [state]
        for source in reached:
            reached += [u for u in self.get_transition_probabilities(source) if u not in reached]
        return frozenset(reached)

    @cached_property
    def tree(self) -> Tree:
        return Tree.grow(
            self.horizon,
            lambda past: self.get_transition_probabilities(past[-1] if past else 0),
            lambda _: 0,
        )

    @cached_property
    def stationary_distributions(self) -> list[dict[int, Fraction]]:
        """The stationary distribution of each closed class that is reachable from state 0."""
        reachable = {
            state: self.find_reachable_states(state) for state in self.find_reachable_states(0)
        }
        closed = {
            states for states in reachable.values() if all(reachable[u] == states for u in states)
        }
        distributions = []
        for states in map(sorted, closed):
            generator = sp.Matrix(
                [
                    [self.get_transition_probabilities(v).get(u, 0) - (u == v) for v in states]
                    for u in states
                ]
            )
            (eigenvector,) = generator.nullspace()
            probabilities = (Fraction(weight / sum(eigenvector)) for weight in eigenvector)
            distributions.append(dict(zip(states, probabilities, strict=True)))
        return distributions

    def list_limit_covariances(self, s: int, t: int) -> list[Number]:
        """Return the possible limits of (1/n) Σ E{Δ_i(s)Δ_i(t) / F_i}, one per closed class."""
        return [
            sum(weight * self.steps[u][s] * self.steps[u][t] for u, weight in distribution.items())
            for distribution in self.stationary_distributions
        ]

    def __str__(self) -> str:
        rows = (
            f"state {u} is entered by the step {format_tuple(step)} and left with weights "
            f"{format_tuple(row)}"
            for u, (step, row) in enumerate(zip(self.steps, self.weights, strict=True))
        )
        return self.description or f"a Markov chain from state 0: {'; '.join(rows)}"


class ChainSymbols(TreeSymbols):
    def __init__(self, chain: Chain) -> None:
        super().__init__(chain.tree)
        self.chain = chain
        self.Delta = [
            [self.symbol(f"Delta_{u}({s + 1})", value) for s, value in enumerate(step)]
            for u, step in enumerate(chain.steps)
        ]


# ---- The paper's hypotheses


def _are_differences(chain: Chain) -> bool | str:
    for state, s in product(chain.find_reachable_states(0), chain.coordinates):
        if sum(
            probability * chain.steps[u][s]
            for u, probability in chain.get_transition_probabilities(state).items()
        ):
            return f"from state {state}, the mean of the next step is not 0"
    return True


def _has_constant_covariance_limit(chain: Chain) -> bool | str:
    pairs = product(chain.coordinates, repeat=2)
    constant = all(len(set(chain.list_limit_covariances(s, t))) == 1 for s, t in pairs)
    return constant or "the average conditional covariance has a random limit"


DIFFERENCES = Hypothesis(
    "E{Δ_i / F_i} = 0 and |Δ_i| ≤ K for every i",
    _are_differences,
    coq="bounded_differences",
    typeset_name=r"$\mathrm{E}\{\Delta_i\,/\,F_i\} = 0$ and $|\Delta_i| \le K$ for every $i$",
)
EACH_DIFFERENCES = Hypothesis(
    "E{Δ_i(s) / F_i} = 0 and |Δ_i(s)| ≤ K for every i and s",
    _are_differences,
    coq="each_bounded_differences",
    typeset_name=r"$\mathrm{E}\{\Delta_i(s)\,/\,F_i\} = 0$ and $|\Delta_i(s)| \le K$ for every "
    "$i$ and $s$",
)
VARIANCES_SETTLE = Hypothesis(
    "(1/n) Σ E{Δ_i² / F_i} tends to σ² in probability",
    _has_constant_covariance_limit,
    coq="variances_settle",
    typeset_name=r"$(1/n)\,\sum \mathrm{E}\{\Delta_i^2\,/\,F_i\}$ tends to $\sigma^2$ in "
    "probability",
)
COVARIANCES_SETTLE = Hypothesis(
    "(1/n) Σ E{Δ_i(s)Δ_i(t) / F_i} tends to M(s, t) in probability",
    _has_constant_covariance_limit,
    coq="covariances_settle",
    typeset_name=r"$(1/n)\,\sum \mathrm{E}\{\Delta_i(s)\Delta_i(t)\,/\,F_i\}$ tends to $M(s, t)$ "
    "in probability",
)


# ---- The domains

FAIR_WALK = Chain(
    steps=((-1,), (1,)),
    weights=((1, 1), (1, 1)),
    description="independent steps, each +1 or −1 with probability 1/2",
)
STATE_DEPENDENT_VARIANCE = Chain(
    steps=((-1,), (1,), (-3,)),
    weights=((1, 1, 0), (0, 3, 1), (1, 1, 0)),
    description="after a gain the step is −3 with probability 1/4, and else +1; at other times it "
    "is +1 or −1 with probability 1/2",
)


def generate_chain(random: Random, d: int) -> Chain:
    """Return a chain of `d`-dimensional steps in which every state has conditional mean 0."""
    first, second = ([random.randint(-3, 3) for _ in range(d)] for _ in range(2))
    weight = random.randint(1, 3)
    third = [-a - weight * b for a, b in zip(first, second, strict=True)]
    steps = [tuple(sign * v for v in step) for sign in (1, -1) for step in (first, second, third)]
    rows = [(1, weight, 1, 0, 0, 0), (0, 0, 0, 1, weight, 1), (1, 0, 0, 1, 0, 0)]
    return Chain(tuple(steps), tuple(random.choices(rows, k=len(steps))))


@cache
def generate_chains(*dimensions: int) -> list[Chain]:
    random = Random(35)
    return [generate_chain(random, d) for d in dimensions for _ in range(8 // len(dimensions))]


def _format_coq_state_match(on: str, values: Sequence[object]) -> str:
    return format_coq_match(
        on, {f"{u}%Z": value for u, value in enumerate(values[1:], 1)}, values[0]
    )


def _format_coq_draws(chain: Chain) -> str:
    distributions = [chain.get_transition_probabilities(state) for state in range(len(chain.steps))]
    choices = [f"{format_coq_list(list(distribution))}%Z" for distribution in distributions]
    weights = [
        _format_coq_state_match("u", [distribution.get(u, 0) for u in range(len(distributions))])
        for distribution in distributions
    ]
    return f"""{{| choices past := {_format_coq_state_match("hd 0%Z past", choices)};
      weight past u := {_format_coq_state_match("hd 0%Z past", weights)} |}}"""


def format_coq_sequence(chain: Chain) -> str:
    return f"""{{| source := {_format_coq_draws(chain)};
   Delta_i _ u := {_format_coq_state_match("u", [step[0] for step in chain.steps])};
   step_bound := {chain.K} |}}"""


def format_coq_vectors(chain: Chain) -> str:
    steps = [format_coq_list(step) for step in chain.steps]
    return f"""{{| shared := {_format_coq_draws(chain)};
   dimension := {len(chain.coordinates)}; common_bound := {chain.K};
   Deltas s _ u := nth s ({_format_coq_state_match("u", steps)}) 0 |}}"""


LENGTH = Index(lambda chain: range(chain.horizon, 0, -1), coq=Every.within(Range("integer", 1)))
COORDINATE = Index(
    lambda chain: {str(s + 1): s for s in chain.coordinates}, "coordinate", Listed("coordinates p")
)

SEQUENCES = Domain(
    indices={"n": LENGTH},
    givens=[Given("step_bound", "K", r"the bound on every $|\Delta_i|$", lambda chain: chain.K)],
    symbols=ChainSymbols,
    sweep=partial(generate_chains, 1),
    coq=Instances("sequence", "valid_sequence", ["Differences"], format_coq_sequence),
    scope=FINITE_VALUED,
    sizes=lambda chain: {"n": chain.horizon},
)
VECTORS = Domain(
    indices={"n": LENGTH, "s": COORDINATE, "t": COORDINATE},
    givens=[],
    symbols=ChainSymbols,
    sweep=partial(generate_chains, 2, 3),
    coq=Instances("vectors", "valid_vectors", ["Differences"], format_coq_vectors),
    scope=FINITE_VALUED,
    sizes=lambda chain: {"n": chain.horizon, "d": len(chain.coordinates)},
)

ANY_SEQUENCE = Generalization(Instances("sequence", "valid_sequence", ["Measure.Differences"]))
ANY_VECTORS = Generalization(Instances("vectors", "valid_vectors", ["Measure.Differences"]))
