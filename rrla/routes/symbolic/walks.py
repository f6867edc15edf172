"""The symbolic route for the credit walks: polynomials in ρ and in the law of f̂."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, product
from math import prod
from operator import mul

import sympy as sp

from rrla.errors import OutOfReach
from rrla.routes.symbolic import ProblemSymbols, expand_multinomial
from rrla.routes.symbolic.credits import select_advisor
from rrla.setting.problem import Problem

MAX_TERMS = 20
MAX_STEPS = 3
MAX_PATHS = 8000
MAX_CYCLES = 4


def derive_increment_distribution(s: ProblemSymbols, x: int, h: int) -> Mapping[Fraction, sp.Expr]:
    """Group the terms of (Σρ)^V, mixed over f̂, by the credit increment of `h` at `x`."""
    p = s.problem
    probabilities = [*(s.rho(x, y) for y in s.labels), 1 - s.pi[x]]
    answers = [(p.answer(h, x), 1)] if h else [(f[x], q) for f, q in s.q.items()]
    distribution: dict[Fraction, sp.Expr] = defaultdict(int)
    for counts, term in expand_multinomial(probabilities, p.V, MAX_TERMS):
        for u, fit_probability in answers if term else ():
            earned = sum(map(mul, counts, p.reward[h][x][u], strict=False))
            distribution[Fraction(earned, p.V)] += fit_probability * term
    return distribution


def derive_highest_minimum_probability(s: ProblemSymbols, n: int, x: int, h: int) -> sp.Expr:
    if n > MAX_STEPS:
        raise OutOfReach(f"over {MAX_STEPS} steps are too many to expand")
    start, minimum_distributions = s.problem.initial_credit[x], []
    for g, credit in enumerate(start):
        step = derive_increment_distribution(s, x, g)
        if len(step) ** n > MAX_PATHS:
            raise OutOfReach("a walk has too many paths to expand")
        terms = defaultdict(list)
        for path in product(step, repeat=n):
            terms[min(accumulate(path, initial=credit))].append(prod(step[xi] for xi in path))
        minimum_distributions.append({minimum: sp.Add(*entry) for minimum, entry in terms.items()})

    def derive_lower_probability(g: int, minimum: Fraction) -> sp.Expr:
        return sp.Add(
            *(q for entry, q in minimum_distributions[g].items() if (entry, g) < (minimum, h))
        )

    s.step(
        "Add over the paths on which $h$ never falls below its start",
        minimum_distributions[h].get(start[h], sp.S.Zero),
    )
    others = [g for g in range(len(start)) if g != h]
    return s.step(
        "For each minimum of $h$, multiply the probabilities that the others go lower",
        sp.Add(
            *(
                q * prod(derive_lower_probability(g, minimum) for g in others)
                for minimum, q in minimum_distributions[h].items()
            )
        ),
    )


def derive_selection_after_change(
    s: ProblemSymbols, changed: Problem, m: int, n: int, x: int, h: int
) -> list[sp.Expr]:
    """Return P(h_{m+j}(x) = `h`) for j = 0, …, `n`, where ρ changes after `m` cycles."""
    if m + n > MAX_CYCLES:
        raise OutOfReach(f"over {MAX_CYCLES} cycles are too many to expand")

    def declare_increments(symbols: ProblemSymbols, prefix: str, g: int) -> dict[Fraction, sp.Expr]:
        return {
            step: s.symbol(f"{prefix}_{x + 1},{g},{rank}", symbols.evaluate_expression(probability))
            for rank, (step, probability) in enumerate(
                sorted(derive_increment_distribution(symbols, x, g).items()), 1
            )
        }

    advisors, changed_symbols = range(s.problem.k + 1), ProblemSymbols(changed)
    old = [declare_increments(s, "a", g) for g in advisors]
    new = [declare_increments(changed_symbols, "b", g) for g in advisors]
    s.step(
        r"a$[x,g,i]$ is the probability of advisor $g$'s $i$-th lowest step under $\rho$, and "
        r"$b[x,g,i]$ under $\rho'$. Each is a part of $(\sum \rho)^V$, mixed over $\hat{f}$. For "
        r"$h$'s lowest step under $\rho$ it is",
        min(derive_increment_distribution(s, x, h).items())[1],
    )
    paths, selection_probabilities = [(s.problem.initial_credit[x], sp.S.One)], []
    for distributions in [old] * m + [new] * n + [[{} for _ in advisors]]:
        if len(paths) * max(map(len, distributions)) > MAX_PATHS:
            raise OutOfReach("the credits have too many paths to expand")
        selected = [(select_advisor(c), c, probability) for c, probability in paths]
        selection_probabilities.append(sp.Add(*(q for g, _, q in selected if g == h)))
        paths = [
            ((*c[:g], c[g] + step, *c[g + 1 :]), probability * q)
            for g, c, probability in selected
            for step, q in distributions[g].items()
        ]
    return selection_probabilities[m:]
