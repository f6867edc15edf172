"""The symbolic route: an instance's structure, with a sympy symbol for each of its numbers.

A derivation is an expression in these symbols. Substituting the numbers gives its value.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from math import comb, prod
from operator import add, mul
from typing import Any

import sympy as sp
from flint import fmpq

from rrla.errors import OutOfReach
from rrla.setting.problem import Predictor, Problem

MAX_CELLS = 24
MAX_PREDICTORS = 64
MAX_SCORES = 200_000


def expand_multinomial(
    probabilities: Sequence[sp.Expr], power: int, max_terms: int
) -> Iterator[tuple[tuple[int, ...], sp.Expr]]:
    """Yield (exponents, term) for each term of (Σ `probabilities`)^`power`.

    The probabilities may be elements of a sympy ring. Raises OutOfReach above `max_terms` terms.
    """
    if comb(power + len(probabilities) - 1, power) > max_terms:
        raise OutOfReach(f"a sum to the power {power} has too many terms to expand")
    return (
        (
            counts,
            prod(
                (c**n for c, n in zip(probabilities, counts, strict=True) if n), start=coefficient
            ),
        )
        for counts, coefficient in sp.multinomial_coefficients(len(probabilities), power).items()
    )


class Symbols:
    """The symbols of one instance, their values, and the recorded derivation steps."""

    def __init__(self, instance: Any) -> None:
        self.instance = instance
        self.values: dict[sp.Symbol, sp.Rational] = {}
        self.normalisation: dict[sp.Symbol, sp.Expr] = {}
        self.steps: list[tuple[str, sp.Expr]] = []

    def symbol(self, name: str, value: Fraction | int, **assumptions: bool) -> sp.Symbol:
        symbol = sp.Symbol(name, real=True, **assumptions)
        self.values[symbol] = sp.Rational(value.numerator, value.denominator)
        return symbol

    def declare_distribution(self, probabilities: dict[str, Fraction]) -> list[sp.Expr]:
        """Return a symbol for each named probability, and record that they sum to 1."""
        if len(probabilities) == 1:
            return [sp.Integer(1)]
        symbols = [self.symbol(name, probability) for name, probability in probabilities.items()]
        self.normalisation[symbols[-1]] = 1 - sp.Add(*symbols[:-1])
        return symbols

    def step(self, text: str, expression: sp.Expr) -> sp.Expr:
        """Record a line of the derivation for `rrla explain`, and return `expression`."""
        self.steps.append((text, expression))
        return expression

    def evaluate_expression(self, expression: sp.Expr | int) -> Fraction:
        """Return the value of `expression` at the instance's numbers."""
        results: dict[sp.Expr, fmpq] = {}

        # Sums and products are evaluated in FLINT, several times faster than by substitution.
        def evaluate_part(part: sp.Expr) -> fmpq:
            if part not in results:
                if part.is_Add or part.is_Mul:
                    results[part] = reduce(
                        add if part.is_Add else mul, map(evaluate_part, part.args)
                    )
                elif part.is_Pow and part.exp.is_Integer and part.exp.p > 0:
                    results[part] = evaluate_part(part.base) ** part.exp.p
                elif (number := part.xreplace(self.values)).is_Rational:
                    results[part] = fmpq(number.p, number.q)
                else:
                    raise TypeError(f"the symbolic route gave {number}, which is not rational")
            return results[part]

        expression = sp.Integer(0) + expression
        try:
            value = evaluate_part(expression)
        except TypeError:  # irrational parts may cancel in the whole
            value = evaluate_part(expression.xreplace(self.values))
        return Fraction(int(value.p), int(value.q))


class ProblemSymbols(Symbols):
    """ρ(x, y) = π(x) p(y|x), R, V, and q_f = P(f̂ = f). Subscripts start at 1."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        if problem.I * problem.J > MAX_CELLS:
            raise OutOfReach(f"I·J = {problem.I * problem.J} exceeds the limit of {MAX_CELLS}")
        self.problem = problem
        self.inputs, self.labels = range(problem.I), range(problem.J)
        self.V = self.symbol("V", problem.V, positive=True)
        self.pi = self.declare_distribution({f"pi_{x + 1}": problem.pi[x] for x in self.inputs})
        self._p = [
            self.declare_distribution({f"p_{y + 1}|{x + 1}": problem.p(y, x) for y in self.labels})
            for x in self.inputs
        ]

    def p(self, y: int, x: int) -> sp.Expr:
        return self._p[x][y]

    def rho(self, x: int, y: int) -> sp.Expr:
        return self.pi[x] * self.p(y, x)

    def R(self, x: int, u: int, y: int, h: int) -> sp.Symbol:
        return self.symbol(f"R_{x + 1},{u + 1},{y + 1},{h}", self.problem.R(x, u, y, h))

    def derive_label_expectation(self, x: int, by_label: Iterable[sp.Expr]) -> sp.Expr:
        """Return E[· | X = `x`], given a value for each label."""
        return sp.Add(*(self.p(y, x) * value for y, value in enumerate(by_label)))

    def derive_expected_reward(self, x: int, u: int, h: int) -> sp.Expr:
        return self.derive_label_expectation(x, (self.R(x, u, y, h) for y in self.labels))

    def r(self, h: int, x: int) -> sp.Expr:
        return self.derive_expected_reward(x, self.problem.answer(h, x), h)

    @cached_property
    def q(self) -> dict[Predictor, sp.Expr]:
        """A symbol for each P(f̂ = f), whose value is that of `fitted_polynomials`."""
        probabilities = {
            "q_" + ",".join(str(u + 1) for u in f): self.evaluate_expression(polynomial)
            for f, polynomial in self.fitted_polynomials.items()
        }
        symbols = self.declare_distribution(probabilities)
        return dict(zip(self.fitted_polynomials, symbols, strict=True))

    @cached_property
    def fitted_polynomials(self) -> dict[Predictor, sp.Expr]:
        """P(f̂ = f) in ρ: the terms of (Σ ρ(x, y))^T whose exponents, as counts, select f."""
        problem = self.problem
        cells = [(x, y) for x in self.inputs for y in self.labels]
        if problem.class_size > MAX_PREDICTORS:
            raise OutOfReach(f"the class has over {MAX_PREDICTORS} predictors")
        max_terms = MAX_SCORES // max(problem.class_size * len(cells), problem.T // 4, 40)
        rewards = {
            f: [problem.R(x, f[x], y, 0) for x, y in cells] for f in problem.iter_predictors()
        }
        rho = [self.rho(x, y) for x, y in cells]
        terms: dict[Predictor, list[sp.Expr]] = defaultdict(list)
        for counts, term in expand_multinomial(rho, problem.T, max_terms):
            scores = {
                f: sum(n * reward for n, reward in zip(counts, row, strict=True) if n)
                for f, row in rewards.items()
            }
            max_score = max(scores.values())
            tied = [f for f in scores if scores[f] == max_score]
            selected = {"first": tied[:1], "last": tied[-1:], "uniform": tied}[problem.ties]
            for f in selected:
                terms[f].append(sp.Rational(1, len(selected)) * term)
        return {f: sp.Add(*terms[f]) for f in rewards}

    def derive_fit_expectation(self, by_fit: Iterable[sp.Expr]) -> sp.Expr:
        """Return the expectation over f̂, given a value for each predictor in `q`."""
        return sp.Add(*(q * value for q, value in zip(self.q.values(), by_fit, strict=True)))
