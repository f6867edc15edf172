"""Section 1.2: the training error flatters the predictor that was fitted to it."""

from collections.abc import Callable
from fractions import Fraction
from itertools import starmap

import numpy as np
import sympy as sp

from proofs.beyond_explicit_rate import ALL_FUNCTIONS
from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.losses import (
    IN_CLASS,
    IS_LOSS,
    build_loss_function,
    build_symbolic_loss_function,
    compute_max_loss,
    generalize_losses,
    list_small_class,
)
from proofs.lemma_3_1 import q
from proofs.section_1_2_optimal_predictor import tau_L
from rrla import Problem, example
from rrla.ledger import (
    FINITE_VALUED,
    Claim,
    Defined,
    Given,
    InlinePredicate,
    Interval,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration import Sample, fit, mean
from rrla.routes.enumeration.averages import compute_sample_average, enumerate_unordered_samples
from rrla.routes.simulation import Trial
from rrla.routes.simulation.averages import simulate_sample_averages, simulate_sample_counts
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import Points, derive_sample_expectation


def define_training_error(
    signature: str, latex: str, meaning: str, get_max_repeats: Callable[[Problem], int]
) -> Quantity:
    """Return E τ_(L,n)(f̂), restricted to samples with at most `get_max_repeats` of each input."""
    quantity = Quantity(signature, latex, meaning)

    def is_included(problem: Problem, sample: Points) -> bool:
        inputs = [x for x, _ in sample]
        return max(map(inputs.count, inputs)) <= get_max_repeats(problem)

    @quantity.symbolic
    def derive_training_error(s: ProblemSymbols) -> sp.Expr:
        problem = s.problem

        def derive_min_loss(sample: Points) -> sp.Expr:
            best = min(
                problem.iter_predictors(),
                key=lambda f: sum(starmap(build_loss_function(problem, f), sample)),
            )
            total = sum(build_symbolic_loss_function(s, best)(x, y) for x, y in sample)
            return int(is_included(problem, sample)) * total / problem.T

        return derive_sample_expectation(s, derive_min_loss)

    @quantity.enumerated
    def enumerate_training_error(problem: Problem) -> Fraction:
        def compute_training_error(sample: Sample) -> Fraction:
            return is_included(problem, sample) * mean(
                fit(problem, sample),
                lambda f: compute_sample_average(build_loss_function(problem, f), sample),
            )

        return mean(
            enumerate_unordered_samples(problem, problem.T, problem.class_size),
            compute_training_error,
        )

    @quantity.simulated
    def simulate_training_error(problem: Problem, trial: Trial) -> Interval:
        losses = [build_loss_function(problem, f) for f in list_small_class(problem).values()]
        min_loss = np.min(
            [simulate_sample_averages(problem, trial, g, problem.T) for g in losses], axis=0
        )
        included = simulate_sample_counts(problem, trial, problem.T).sum(axis=2).max(
            axis=1
        ) <= get_max_repeats(problem)
        return trial.mean(included * min_loss, 0, compute_max_loss(problem))

    return quantity


def has_perfect_fit(problem: Problem) -> bool:
    """Return whether each f̂ predicts each training label, on each sample with distinct inputs."""
    return all(
        f[x] == y
        for sample in enumerate_unordered_samples(problem, problem.T, problem.class_size)
        if len({x for x, _ in sample}) == problem.T
        for f in fit(problem, sample)
        for x, y in sample
    )


fits_distinct_inputs = Given(
    "fits_distinct_inputs",
    r"1\{X_i \text{ distinct} \Rightarrow \hat f(X_i) = Y_i\}",
    r"1 if, on every sample whose inputs are all different, $\hat{f}(X_i) = Y_i$ for each $i$ and "
    "so the training error is 0, else 0",
    has_perfect_fit,
    inline=InlinePredicate("fits_distinct_inputs p"),
)
training_error = define_training_error(
    "training_error",
    r"\mathrm{E}\,\tau_{L,n}(\hat f)",
    r"the mean training error of $\hat{f}$",
    lambda problem: problem.T,
)
error_if_distinct = define_training_error(
    "error_if_distinct",
    r"\mathrm{E}[\tau_{L,n}(\hat f);\ X_i \text{ distinct}]",
    r"the mean training error of $\hat{f}$, counted only where the training inputs are all "
    "different",
    lambda problem: 1,
)
true_error = Defined(
    "true_error",
    r"\mathrm{E}\,\tau_L(\hat f)",
    r"the mean expected loss of $\hat{f}$",
    "sum(q(f) * tau_L(f) for f)",
    using=[q, tau_L],
)

statement = Statement(
    id="section-1.2-optimism",
    title="The training error is optimistic",
    location="Section 1.2, the training error",
    order=14,
    hypotheses=[IS_LOSS],
    indices={"f": IN_CLASS},
    quantities=[training_error, fits_distinct_inputs, error_if_distinct, true_error],
    scope=FINITE_VALUED,
    claims=[
        Claim(
            "optimistic",
            "training_error <= true_error",
            rivals=[Rival("unbiased", "training_error == true_error")],
            coq="optimistic",
        ),
        Claim(
            "a perfect fit",
            "fits_distinct_inputs == 1",
            assumes=[ALL_FUNCTIONS],
            coq="perfect_fit",
            tier="measure",
        ),
        Claim(
            "a perfect fit, in the mean",
            "error_if_distinct == 0",
            assumes=[ALL_FUNCTIONS],
            rivals=[Rival("even with repeated inputs", "training_error == 0")],
            ours=True,
            coq="mean_fit",
            tier="finite",
        ),
        Claim(
            "never above the best expected loss",
            "training_error <= min(tau_L(f) for f)",
            rivals=[Rival("unbiased for f**", "training_error == min(tau_L(f) for f)")],
            ours=True,
            coq="below_the_best",
            tier="finite",
        ),
        Claim(
            "when the bias is strict",
            "training_error < true_error",
            where="true_error > min(tau_L(f) for f)",
            ours=True,
            coq="strictly",
            tier="finite",
        ),
    ],
    examples={"two inputs": TWO_INPUTS.resized(T=2), "base, T = 3": example("base").resized(T=3)},
    coq=["Losses", "Rates"],
    generalization=generalize_losses("training", "valid_training"),
    **load_statement_text(__file__),
)
