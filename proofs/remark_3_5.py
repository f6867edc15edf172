"""Remark 3.5: the central limit theorem for vectors of martingale differences."""

from proofs.definitions.differences import (
    ANY_VECTORS,
    COVARIANCES_SETTLE,
    EACH_DIFFERENCES,
    FAIR_WALK,
    VECTORS,
    Chain,
)
from proofs.lemma_3_3 import define_conditional_covariance_average, define_sum_product
from rrla.ledger import (
    Claim,
    Given,
    InlineEquation,
    Limit,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)

matrix_M = Given(
    "matrix_M(s, t)",
    "M(#1, #2)",
    r"the limit in probability of $(1/n)\,\sum \mathrm{E}\{\Delta_i(s)\Delta_i(t)\,/\,F_i\}$",
    lambda chain, s, t: chain.list_limit_covariances(s, t)[0],
)


def define_limit_covariance(name: str, factor: str, vector: str) -> Limit:
    """Return the covariance of the normal limit of M_n/√n, where M_n is `vector` in Coq.

    `factor` is the LaTeX of the factor by which M_n multiplies Σ Δ_i.
    """
    return Limit(
        f"{name}(s, t)",
        r"\mathrm{Cov}_{#1, #2} \lim_n \frac{1}{\sqrt{n}} " + factor + r"\sum_{i<n} \Delta_i",
        r"the covariance of the centered normal law to which $M_n/\sqrt{n}$ converges in law, with "
        rf"$M_n = {factor}\sum \Delta_i$",
        inline=InlineEquation(
            "converges_to_normal (P p) (dimension p) "
            f"(fun n w r => {vector} p n w r / sqrt (INR n)) #",
            binds_indices=True,
        ),
    )


averages_limit = define_limit_covariance("averages_limit", r"\frac{1}{n} ", "vector_average")
sums_limit = define_limit_covariance("sums_limit", "", "vector_sum")

averages_product = define_sum_product(
    Quantity(
        "averages_product(n, s, t)",
        r"\frac{1}{#1^3} \mathrm{E} \sum_{i<#1} \Delta_i(#2) \sum_{i<#1} \Delta_i(#3)",
        r"the covariance of $M_n/\sqrt{n}$, with $M_n = (1/n)\,\sum \Delta_i$ as printed",
    ),
    power=3,
)
sums_product = define_sum_product(
    Quantity(
        "sums_product(n, s, t)",
        r"\frac{1}{#1} \mathrm{E} \sum_{i<#1} \Delta_i(#2) \sum_{i<#1} \Delta_i(#3)",
        r"the covariance of $M_n/\sqrt{n}$, with $M_n = \sum \Delta_i$",
    ),
    power=1,
)
mean_covariance = define_conditional_covariance_average(
    Quantity(
        "mean_covariance(n, s, t)",
        r"\mathrm{E} \frac{1}{#1} \sum_{i<#1} "
        r"\mathrm{E}\{\Delta_i(#2) \Delta_i(#3) / \mathcal{F}_i\}",
        "the mean of the average that tends to $M(s, t)$",
    )
)

DEPENDENT_PAIRS = Chain(
    steps=((1, 0), (-1, 0), (0, 2), (-1, -2)),
    weights=((1, 0, 1, 1), (1, 1, 0, 0), (1, 1, 0, 0), (2, 1, 1, 1)),
)

statement = Statement(
    id="remark-3.5",
    title="The multivariate central limit theorem",
    location="Section 3, Remark 3.5",
    order=41,
    kind="slip",
    domain=VECTORS,
    hypotheses=[EACH_DIFFERENCES],
    quantities=[
        matrix_M,
        averages_limit,
        sums_limit,
        averages_product,
        sums_product,
        mean_covariance,
    ],
    claims=[
        Claim(
            "the normal limit",
            "averages_limit(s, t) == matrix_M(s, t)",
            assumes=[COVARIANCES_SETTLE],
            corrected="sums_limit(s, t) == matrix_M(s, t)",
            witness=FAIR_WALK,
            coq="normal_limit",
            tier="measure",
        ),
        Claim(
            "the covariance at each n",
            "sums_product(n, s, t) == mean_covariance(n, s, t)",
            rivals=[
                Rival(
                    "the factor 1/n kept",
                    "averages_product(n, s, t) == mean_covariance(n, s, t)",
                    FAIR_WALK,
                )
            ],
            ours=True,
            coq="covariance",
            tier="finite",
        ),
    ],
    examples={"fair walk": FAIR_WALK, "dependent steps": DEPENDENT_PAIRS},
    uses=["lemma-3.3"],
    coq=[],
    generalization=ANY_VECTORS,
    **load_statement_text(__file__),
)
