"""The interface of every method that computes the distribution of f̂."""

from fractions import Fraction
from typing import Protocol

from rrla.exact.numerics.generating_functions import Scalar, Series
from rrla.setting.problem import Matrix

Payoff = tuple[int, tuple[Fraction, ...]]  # an input, and a value for each label that f̂ may give


class FitDistribution(Protocol):
    """Values are Fractions or balls. Results that are not by size refer to the largest size."""

    def compute_marginal(self, x: int) -> Series:
        """Return P(f̂(x) = u), by label."""

    def compute_product_expectation(self, first: Payoff, second: Payoff) -> Scalar:
        """Return the expected product of the payoffs at two different inputs."""

    def compute_miss_probabilities(self) -> Series:
        """Return P(f̂ ≠ f**), by size."""

    def compute_expected_losses(self, loss: Matrix) -> Series:
        """Return E Σₓ loss[x][f̂(x)], by size."""

    def restrict_to_size(self, T: int) -> FitDistribution:
        """Return the distribution at `T`, which is one of its sizes."""

    def estimate_pair_cost(self) -> float:
        """Return the average nanoseconds of `compute_product_expectation` over all pairs."""
