"""The quantities of Sections 3 and 4, from the distribution of f̂, as Fractions or Intervals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import combinations_with_replacement, product, starmap
from operator import add, mul
from typing import cast

from rrla.errors import OutOfReach, Undefined
from rrla.exact import costs
from rrla.exact.fit.argmax.dp_sparse import SMALL_T
from rrla.exact.fit.dispatch import compute_fit_distribution, enclose_fit_distribution
from rrla.exact.fit.distribution import FitDistribution
from rrla.exact.fit.scoring import compute_cell_weights
from rrla.exact.numerics.generating_functions import MAX_PRECISION, PRECISION, Scalar, to_interval
from rrla.exact.validation import validate_indices
from rrla.runtime.budget import check_budget, run_fastest_method
from rrla.runtime.interval import Interval, set_precision
from rrla.runtime.progress import track_progress
from rrla.setting.hypotheses import Hypothesis
from rrla.setting.problem import Matrix, Problem


def compute_squared_errors(problem: Problem) -> Matrix:
    """Return [x][u]: the contribution to `a_tight` of answering u at x."""
    r0 = [problem.r(0, x) for x in range(problem.I)]
    return tuple(
        tuple(problem.pi[x] * (r - r0[x]) ** 2 for r in row)
        for x, row in enumerate(problem.model_rewards)
    )


class Quantities[Value: (Fraction, Interval)]:
    """The cached quantities of one problem. `Value` is Interval if `enclosed`, else Fraction."""

    def __init__(self, problem: Problem, enclosed: bool = False) -> None:
        self.problem, self.enclosed = problem, enclosed
        self._marginals: dict[int, tuple[Value, ...]] = {}
        self._covariances: dict[tuple[int, int], Value] = {}

    @cached_property
    def _training_problem(self) -> Problem:
        """The problem without the sizes that f̂ does not depend on, so that fits are shared."""
        if self.problem.class_size == 1:
            return self.problem.resized(T=1)
        return self.problem.resized(V=1) if self.problem.T > SMALL_T else self.problem

    @cached_property
    def fit(self) -> FitDistribution:
        problem = self._training_problem
        if self.enclosed:
            return enclose_fit_distribution(problem)
        return compute_fit_distribution(problem, range(problem.T, problem.T + 1))

    def compute_marginal(self, x: int) -> tuple[Value, ...]:
        validate_indices(self.problem, x=x)
        if x not in self._marginals:
            self._marginals[x] = tuple(map(self._convert_probability, self.fit.compute_marginal(x)))
        return self._marginals[x]

    @cached_property
    def gamma(self) -> tuple[Value, ...]:
        rows = track_progress(enumerate(self.problem.model_rewards), "γ", self.problem.I)
        return tuple(self._compute_expectation(x, rewards) for x, rewards in rows)

    def lam(self, h: int, x: int) -> Value | Fraction:
        validate_indices(self.problem, h=h, x=x)
        return self.problem.r(h, x) if h else self.gamma[x]

    def theta(self, h: int, x: int) -> Value | Fraction:
        validate_indices(problem := self.problem, h=h, x=x)
        rows = (zip(rewards, problem.rho[x], strict=True) for rewards in problem.reward[h][x])
        squares = [sum(r**2 * weight for r, weight in row) / problem.pi[x] for row in rows]
        return squares[problem.answer(h, x)] if h else self._compute_expectation(x, squares)

    def C(self, x: int, z: int) -> Value:
        validate_indices(self.problem, x=x, z=z)
        x, z = sorted((x, z))
        if (x, z) not in self._covariances:
            r = self.problem.model_rewards
            if x == z:
                moment = self._compute_expectation(x, [reward**2 for reward in r[x]])
            else:
                moment = self._convert_scalar(
                    self.fit.compute_product_expectation((x, r[x]), (z, r[z]))
                )
            self._covariances[x, z] = moment - self.gamma[x] * self.gamma[z]
        return self._covariances[x, z]

    @cached_property
    def p_miss(self) -> Value:
        _ = self.problem.best_predictor  # raises Undefined before the fit is computed
        return self._convert_probability(self.fit.compute_miss_probabilities()[-1])

    @cached_property
    def a_proof(self) -> Value:
        return self.p_miss * (2 * self.problem.reward_bound) ** 2

    @cached_property
    def a_tight(self) -> Value:
        rows = enumerate(compute_squared_errors(self.problem))
        return reduce(add, starmap(self._compute_expectation, rows))

    @cached_property
    def sign_failure(self) -> str | None:
        """The reason why (S) fails, or None if it holds."""
        problem = self.problem
        r0 = [problem.r(0, x) for x in range(problem.I)]
        if 0 in r0:
            return f"(S) fails at input {problem.inputs[r0.index(Fraction(0))]!r}: r₀ is 0"
        for x, name in enumerate(problem.inputs):
            if self.compute_gamma_sign(x) * r0[x] <= 0:
                sign = "positive" if r0[x] > 0 else "negative"
                return f"(S) fails at input {name!r}: r₀ is {sign} and γ is not"
        return None

    def compute_gamma_sign(self, x: int) -> int:
        """Return −1, 0 or 1. If the enclosure of γ(x) contains 0, the exact value decides."""
        gamma = Interval.from_value(self.gamma[x])
        if 0 not in gamma or gamma.low == gamma.high:
            return (gamma.low > 0) - (gamma.high < 0)
        try:
            return get_exact_quantities(self.problem).compute_gamma_sign(x)
        except OutOfReach as error:
            name = self.problem.inputs[x]
            raise OutOfReach(
                f"(S) is undecided at input {name!r}: the enclosure of γ contains 0, and {error}"
            ) from None

    @cached_property
    def advisors(self) -> tuple[int, ...]:
        """h(x) by input. Raises Undefined unless (H1) and (S) hold."""
        h = tuple(map(self.problem.h, range(self.problem.I)))
        if self.sign_failure:
            raise Undefined(self.sign_failure)
        return h

    @cached_property
    def drifts(self) -> tuple[Value | Fraction, ...]:
        return tuple(self.lam(h, x) * self.problem.pi[x] for x, h in enumerate(self.advisors))

    @cached_property
    def tau(self) -> Value | Fraction:
        pi, r = self.problem.pi, self.problem.r
        return reduce(add, self.drifts) / sum(pi[x] * r(h, x) for x, h in enumerate(self.advisors))

    @cached_property
    def M(self) -> tuple[tuple[Value | Fraction, ...], ...]:
        I, V, pi, h = self.problem.I, self.problem.V, self.problem.pi, self.advisors
        exact_bits = self._training_problem.T * compute_cell_weights(self.problem)[1].bit_length()
        cost = costs.estimate_fractions(4 * I**2, 2 * (PRECISION if self.enclosed else exact_bits))
        pair_count = h.count(0) * (h.count(0) - 1) // 2 if V > 1 else 0
        check_budget("M", pair_count * self.fit.estimate_pair_cost() + cost)
        entries = {}
        pairs = combinations_with_replacement(range(I), 2)
        for x, z in track_progress(pairs, "M", I * (I + 1) // 2):
            entry = -self.drifts[x] * self.drifts[z]
            if x == z:
                entry += pi[x] * self.theta(h[x], x)
            if h[x] == h[z] == 0 and V > 1:
                entry += (V - 1) * pi[x] * pi[z] * self.C(x, z)
            entries[x, z] = entries[z, x] = entry / V
        return tuple(tuple(entries[x, z] for z in range(I)) for x in range(I))

    def _compute_expectation(self, x: int, values: Sequence[Fraction]) -> Value:
        return reduce(add, map(mul, self.compute_marginal(x), values, strict=True))

    def _convert_scalar(self, value: Scalar) -> Value:
        with set_precision(MAX_PRECISION):
            return cast(Value, to_interval(value) if self.enclosed else value)

    def _convert_probability(self, value: Scalar) -> Value:
        q = self._convert_scalar(value)
        if isinstance(q, Interval):
            return Interval(max(q.low, Fraction(0)), min(q.high, Fraction(1)))
        return q


type AnyQuantities = Quantities[Fraction] | Quantities[Interval]


@lru_cache(maxsize=256)
def get_exact_quantities(problem: Problem) -> Quantities[Fraction]:
    return Quantities(problem)


@lru_cache(maxsize=256)
def enclosed(problem: Problem) -> Quantities[Interval]:
    """Return γ, M and the other quantities as enclosures, which support a much larger T."""
    return Quantities(problem, enclosed=True)


@lru_cache(maxsize=256)
def get_fastest_quantities(problem: Problem) -> AnyQuantities:
    """Return the exact or the enclosed quantities, whichever are faster to compute."""

    def compute_gamma(values: AnyQuantities) -> AnyQuantities:
        _ = values.gamma
        return values

    return run_fastest_method(
        lambda: compute_gamma(get_exact_quantities(problem)),
        lambda: compute_gamma(enclosed(problem)),
    )


SIGN = Hypothesis(
    "(S)",
    lambda problem: get_exact_quantities(problem).sign_failure or True,
    meaning=r"$\gamma(x)$ has the strict sign of $r_0(x)$ at every input $x$",
    coq="sign_condition",
)


def compute_marginal(problem: Problem, x: int) -> tuple[Fraction, ...]:
    """P(f̂(x) = u), by label."""
    return get_exact_quantities(problem).compute_marginal(x)


def pair_law(problem: Problem, x: int, z: int) -> dict[tuple[int, int], Fraction]:
    """P(f̂(x) = u and f̂(z) = v), for the pairs (u, v) that can occur."""
    validate_indices(problem, x=x, z=z)
    return dict(_compute_pair_law(problem, x, z))


@lru_cache(maxsize=256)
def _compute_pair_law(problem: Problem, x: int, z: int) -> Mapping[tuple[int, int], Fraction]:
    if x == z:
        return {(u, u): q for u, q in enumerate(compute_marginal(problem, x)) if q}
    fit, labels = get_exact_quantities(problem).fit, range(problem.J)
    indicators = [tuple(Fraction(u == v) for v in labels) for u in labels]
    probabilities = {
        (u, v): fit.compute_product_expectation((x, indicators[u]), (z, indicators[v]))
        for u, v in product(labels, repeat=2)
    }
    return {pair: q for pair, q in probabilities.items() if q}


def gamma(problem: Problem) -> tuple[Fraction, ...]:
    """γ, by input."""
    return get_exact_quantities(problem).gamma


def lam(problem: Problem, h: int, x: int) -> Fraction:
    """λ_h(x): γ(x) for the model and r_h(x) for an expert."""
    return get_exact_quantities(problem).lam(h, x)


def theta(problem: Problem, h: int, x: int) -> Fraction:
    """E[R² | X = x] when h advises."""
    return get_exact_quantities(problem).theta(h, x)


def C(problem: Problem, x: int, z: int) -> Fraction:
    """Cov(r₀ʲ(x), r₀ʲ(z))."""
    return get_exact_quantities(problem).C(x, z)


def p_miss(problem: Problem) -> Fraction:
    """P(f̂ ≠ f**)."""
    return get_exact_quantities(problem).p_miss


def a_proof(problem: Problem) -> Fraction:
    """The a(T) of the proof of Lemma 3.1: (2 max|R|)² P(f̂ ≠ f**)."""
    return get_exact_quantities(problem).a_proof


def a_tight(problem: Problem) -> Fraction:
    """The least a(T): E (r₀ʲ(X) − r₀(X))²."""
    return get_exact_quantities(problem).a_tight


def tau(problem: Problem) -> Fraction:
    """The limit ratio of Theorem 4.2. Needs (H1) and (S)."""
    return get_exact_quantities(problem).tau


def M(problem: Problem) -> Matrix:
    """The limit covariance of the reduced credit vector. Needs (H1) and (S)."""
    return get_exact_quantities(problem).M
