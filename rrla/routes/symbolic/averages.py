"""Moments of an average, from its moment generating function or from the terms of (Σρ)^T."""

from collections.abc import Callable
from functools import cache
from itertools import product

import sympy as sp

from rrla.routes.point_functions import AnswerFunction, PointFunction, bind_predictor
from rrla.routes.symbolic import ProblemSymbols, expand_multinomial

type Points = tuple[tuple[int, int], ...]

MAX_POINTS = 2000  # in all the terms, times the size of the class


@cache
def _derive_general_moment(power: int) -> tuple[sp.Expr, sp.Symbol, list[sp.Symbol]]:
    t, n = sp.symbols("t n", positive=True)
    moments = list(sp.symbols(f"m1:{power + 1}"))
    point_mgf = 1 + sum(m * (t / n) ** k / sp.factorial(k) for k, m in enumerate(moments, 1))
    return sp.expand((point_mgf**n).diff(t, power).subs(t, 0)), n, moments


def derive_average_moment(
    s: ProblemSymbols, g: PointFunction[sp.Expr], size: sp.Expr | int, power: int = 1
) -> sp.Expr:
    general, n, moments = _derive_general_moment(power)
    s.step(
        "The moment generating function of an average of $n$ independent points is an $n$-th "
        r"power. In the moments $m1$, $m2$, $\dots$ of one point, its derivative at 0 is",
        general,
    )
    point_moments = {
        m: sp.Add(*(s.rho(x, y) * g(x, y) ** k for x in s.inputs for y in s.labels))
        for k, m in enumerate(moments, 1)
    }
    return s.step("Substitute those moments, and $n$", general.xreplace({n: size, **point_moments}))


def derive_average_after_training(
    s: ProblemSymbols, g: AnswerFunction[sp.Expr], size: sp.Expr | int, power: int = 1
) -> sp.Expr:
    by_fit = [derive_average_moment(s, bind_predictor(f, g), size, power) for f in s.q]
    del s.steps[2:]  # the other predictors repeat the first one's steps
    return s.step(
        r"Do so for each predictor, and average over $\hat{f}$", s.derive_fit_expectation(by_fit)
    )


def derive_sample_expectation(s: ProblemSymbols, value: Callable[[Points], sp.Expr]) -> sp.Expr:
    """Return the expectation of `value`, a symmetric function of the training sample."""
    p = s.problem
    cells = list(product(s.inputs, s.labels))
    rho = [s.rho(x, y) for x, y in cells]
    terms = [
        term * value(tuple(cell for cell, n in zip(cells, counts, strict=True) for _ in range(n)))
        for counts, term in expand_multinomial(rho, p.T, MAX_POINTS // (p.T * p.class_size))
    ]
    return s.step(r"Weight each term of $(\sum \rho)^T$ by the value at its counts", sp.Add(*terms))
