"""Lemma 3.3: the central limit theorem for bounded martingale differences.

As printed: under the hypotheses of Lemma 3.2, if (1/n) Σ_{i<n} E{Δ_i² / F_i} tends to σ² in
probability, then M_n/√n tends in law to N(0, σ²).

No route computes a limit. They find E M_n² and the expectation of that average, at each n.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial

import sympy as sp

from proofs.definitions.differences import (
    ANY_SEQUENCE,
    DIFFERENCES,
    FAIR_WALK,
    SEQUENCES,
    STATE_DEPENDENT_VARIANCE,
    VARIANCES_SETTLE,
    Chain,
    ChainSymbols,
)
from rrla.ledger import (
    Cited,
    Claim,
    Given,
    InlineEquation,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.setting.tree import History, Number

# ---- Quantities. Where one has no indices s and t, it is about the only coordinate.


def define_sum_product(quantity: Quantity, power: int) -> Quantity:
    """Register on `quantity` the routes of E[Σ_{i<n} Δ_i(s) · Σ_{i<n} Δ_i(t)] / n^`power`."""

    def compute_path_product[Value: (Number, sp.Expr)](
        steps: Sequence[Sequence[Value]], n: int, s: int, t: int, path: History
    ) -> Value:
        return sum(steps[u][s] for u in path[:n]) * sum(steps[u][t] for u in path[:n])

    @quantity.symbolic
    def derive_sum_product(symbols: ChainSymbols, n: int, s: int = 0, t: int = 0) -> sp.Expr:
        mean = (
            symbols.derive_iterated_expectation(
                partial(compute_path_product, symbols.Delta, n, s, t), depth=n
            )
            / n**power
        )
        return symbols.step("Average the product over one step at a time, from the last", mean)

    @quantity.enumerated
    def enumerate_sum_product(chain: Chain, n: int, s: int = 0, t: int = 0) -> Fraction:
        return (
            enumerate_expectation(chain.tree, partial(compute_path_product, chain.steps, n, s, t))
            / n**power
        )

    @quantity.simulated
    def simulate_sum_product(
        chain: Chain, trial: Trial, n: int, s: int = 0, t: int = 0
    ) -> Interval:
        return (
            simulate_paths(chain.tree, trial).estimate_expectation(
                partial(compute_path_product, chain.steps, n, s, t)
            )
            / n**power
        )

    return quantity


def define_conditional_covariance_average(quantity: Quantity) -> Quantity:
    """Register on `quantity` the routes of E (1/n) Σ_{i<n} E{Δ_i(s)Δ_i(t) / F_i}."""

    @quantity.symbolic
    def derive_average_covariance(symbols: ChainSymbols, n: int, s: int = 0, t: int = 0) -> sp.Expr:
        def compute_conditional_product(past: History) -> sp.Expr:
            Delta = symbols.Delta
            return sp.Add(*(p * Delta[u][s] * Delta[u][t] for u, p in symbols.p[past].items()))

        total = symbols.derive_iterated_expectation(
            lambda path: sum(compute_conditional_product(path[:i]) for i in range(n)), depth=n - 1
        )
        return symbols.step("Add the conditional means along each path, and average", total / n)

    @quantity.enumerated
    def enumerate_average_covariance(chain: Chain, n: int, s: int = 0, t: int = 0) -> Fraction:
        products = [step[s] * step[t] for step in chain.steps]

        @cache
        def compute_conditional_product(past: History) -> Fraction:
            return enumerate_expectation(chain.tree, lambda path: products[path[len(past)]], past)

        return (
            enumerate_expectation(
                chain.tree,
                lambda path: sum(compute_conditional_product(path[:i]) for i in range(n)),
            )
            / n
        )

    @quantity.simulated
    def simulate_average_covariance(
        chain: Chain, trial: Trial, n: int, s: int = 0, t: int = 0
    ) -> Interval:
        """Each conditional mean is replaced by the value drawn, which has the same mean."""
        products = [step[s] * step[t] for step in chain.steps]
        return (
            simulate_paths(chain.tree, trial).estimate_expectation(
                lambda path: sum(products[u] for u in path[:n])
            )
            / n
        )

    return quantity


sigma2 = Given(
    "sigma2",
    r"\sigma^2",
    r"the limit in probability of $(1/n)\,\sum \mathrm{E}\{\Delta_i^2\,/\,F_i\}$",
    lambda chain: chain.list_limit_covariances(0, 0)[0],
)
limit_variance = Limit(
    "limit_variance",
    r"\mathrm{Var} \lim_n M_n/\sqrt{n}",
    r"the variance of the centered normal law to which $M_n/\sqrt{n}$ converges in law",
    inline=InlineEquation(
        "converges_to_normal (P p) 1 (fun n w _ => M_n p n w / sqrt (INR n)) (fun _ _ => #)"
    ),
)
sum_square = define_sum_product(
    Quantity("sum_square(n)", r"\mathrm{E} M_{#1}^2", "the mean of $M_n^2$, its variance"), power=0
)
mean_variance = define_conditional_covariance_average(
    Quantity(
        "mean_variance(n)",
        r"\mathrm{E} \frac{1}{#1} \sum_{i<#1} \mathrm{E}\{\Delta_i^2 / \mathcal{F}_i\}",
        "the mean of the average conditional variance of the first $n$ steps",
    )
)

statement = Statement(
    id="lemma-3.3",
    title="The central limit theorem for martingales",
    location="Section 3, Lemma 3.3",
    order=40,
    domain=SEQUENCES,
    hypotheses=[DIFFERENCES],
    quantities=[sigma2, limit_variance, sum_square, mean_variance],
    claims=[
        Claim(
            "the normal limit",
            "limit_variance == sigma2",
            assumes=[VARIANCES_SETTLE],
            coq="normal_limit",
            tier="measure",
        ),
        Claim(
            "the variance at each n",
            "sum_square(n)/n == mean_variance(n)",
            rivals=[
                Rival("n for √n", "sum_square(n)/n^2 == mean_variance(n)"),
                Rival("the limit reached at once", "sum_square(n)/n == sigma2"),
            ],
            ours=True,
            coq="variance",
            tier="finite",
        ),
    ],
    examples={"dependent steps": STATE_DEPENDENT_VARIANCE, "fair walk": FAIR_WALK},
    proof=[
        Cited("The paper gives no proof of its own.", "the central limit theorem for martingales")
    ],
    coq=[],
    generalization=ANY_SEQUENCE,
    **load_statement_text(__file__),
)
