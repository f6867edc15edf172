"""The inference rules that the prover trusts, as lemmas with their premises and side conditions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations, product

import sympy as sp

from rrla.conjecture.prover.lemma import Lemma
from rrla.conjecture.prover.normal_form import (
    D0,
    INPUT,
    NONEMPTY_RANGES,
    ONE,
    OPAQUE,
    Summation,
    build_summation,
    get_range,
    get_summand,
    has_role,
    list_unknowns,
    pi,
)
from rrla.formula.vocabulary import Range

MAX_COMPARED_SUMMANDS = 4
MAX_FUNCTION_ATOMS = 6
SIGN_RULE = "a sum or a mean keeps the sign of its terms"


def find_summations(terms: Iterable[sp.Expr], variable: sp.Symbol) -> list[sp.Expr]:
    """Return the summations in `terms` that run over the range of `variable`."""
    unknowns = dict.fromkeys(unknown for term in terms for unknown in list_unknowns(term))
    index = get_range(variable)
    return [u for u in unknowns if u.func == Summation and get_range(u.args[1]) == index]


def extract_summand(difference: sp.Expr, variable: sp.Symbol) -> sp.Expr | None:
    """Return what `difference` is the summation of, or None if it is not linear in summations."""
    summations, summands = find_summations([difference], variable), []
    for term in sp.Add.make_args(difference):
        factors = [factor for factor in sp.Mul.make_args(term) if factor.has(*summations)]
        if factors[1:] or any(factor not in summations for factor in factors):
            return None
        if factors or get_range(variable) == INPUT:
            summands.append(term.xreplace({s: get_summand(s, variable) for s in factors}))
    return sp.Add(*summands) if summations else None


def iter_sign_lemmas(
    summand: sp.Expr, variable: sp.Symbol, points: Sequence[sp.Expr]
) -> Iterator[Lemma]:
    """A summation has the sign of its summands, also without its terms at distinct `points`."""
    index, summation = get_range(variable), build_summation(summand, variable)
    distinct = [point for point in points if has_role(point, "distinct") and index == INPUT]
    subsets = [*([point] for point in points), *[distinct] * (len(distinct) > 1)]

    def get_term(point: sp.Expr) -> sp.Expr:
        return summand.xreplace({variable: point}) * (pi(point) if index == INPUT else 1)

    strict_relations = (">", "<") if index in NONEMPTY_RANGES else ()
    for relation in ("==", *strict_relations, ">=", "<="):
        side_conditions = (Lemma(summand, relation),)
        yield Lemma(summation, relation, SIGN_RULE, side_conditions)
        for subset in subsets if relation in (">=", "<=") else ():
            remainder = summation - sum(map(get_term, subset))
            yield Lemma(remainder, relation, SIGN_RULE, side_conditions)


def list_differences(summands: Sequence[sp.Expr]) -> list[sp.Expr]:
    return [a - b for a, b in combinations([*summands[:MAX_COMPARED_SUMMANDS], ONE], 2)]


def iter_second_moment_lemmas(summands: Sequence[sp.Expr], x: sp.Symbol) -> Iterator[Lemma]:
    """Yield the inequalities of Cauchy–Schwarz and Jensen, for expectations over the input `x`."""

    def build_cauchy_schwarz(a: sp.Expr, b: sp.Expr, c: sp.Expr) -> Lemma:
        side_conditions = Lemma(a, ">="), Lemma(b, ">="), Lemma(a * b - c**2, ">=")
        gap = build_summation(a, x) * build_summation(b, x) - build_summation(c, x) ** 2
        return Lemma(gap, ">=", "the Cauchy–Schwarz inequality for means", side_conditions)

    factors = [*summands, ONE]
    for c, (a, b) in product(factors, combinations_with_replacement(factors, 2)):
        if c not in (a, b) and _estimate_magnitude(c**2) == _estimate_magnitude(a * b):
            yield build_cauchy_schwarz(a, b, c)
    first, weights = summands[:MAX_COMPARED_SUMMANDS], [D0(x), ONE] if D0(x) in summands else [ONE]
    for c, a, b in product([*first, *list_differences(summands)], weights, first):
        if b not in (a, c):
            yield build_cauchy_schwarz(a, b, c)
    for summand in summands:
        variance = build_summation(summand**2, x) - build_summation(summand, x) ** 2
        yield Lemma(variance, ">=", "Jensen's inequality for means")


@lru_cache(maxsize=4096)
def _estimate_magnitude(term: sp.Expr) -> sp.Expr:
    """Drop absolute values and indicators, and write roots as powers, to match c² with a·b."""
    replacements = {OPAQUE["abs"]: lambda a: a, OPAQUE["sqrt"]: sp.sqrt, D0: lambda _: ONE}
    for function, replacement in replacements.items():
        term = term.replace(function, replacement)
    return term


def iter_integer_lemmas(n: sp.Expr, minimum: int | None, cuts: Iterable[int]) -> Iterator[Lemma]:
    """Yield n ≥ `minimum`, and for each c in `cuts` that n > c implies n ≥ c + 1."""
    source = "a whole number"
    if minimum is not None:
        yield Lemma(n - minimum, ">=", source)
    for cut in cuts:
        yield Lemma(n - cut - 1, ">=", source, premises=(Lemma(n - cut, ">"),))


def iter_range_lemmas(variable: sp.Expr, bounds: Range) -> Iterator[Lemma]:
    source = "an index stays in its range"
    if bounds.low is not None:
        yield Lemma(variable - bounds.low, ">" if bounds.low_open else ">=", source)
    if bounds.high is not None:
        yield Lemma(variable - bounds.high, "<" if bounds.high_open else "<=", source)


def iter_monotonicity_lemmas(unknowns: Iterable[sp.Expr]) -> Iterator[Lemma]:
    """exp, log and powers are monotone, and lie on one side of a tangent."""

    def build_rule(*comparisons: tuple[sp.Expr, str]) -> Lemma:
        *premises, conclusion = (Lemma(*comparison) for comparison in comparisons)
        source = "the order of exponentials, logarithms and powers"
        return Lemma(conclusion.difference, conclusion.relation, source, premises=tuple(premises))

    exp, log, power = (OPAQUE[name] for name in ("exp", "log", "**"))
    atoms = [atom for atom in unknowns if atom.func in (exp, log, power)][:MAX_FUNCTION_ATOMS]
    for atom in atoms:
        a, b = atom.args[0], atom.args[-1]
        if atom.func == exp:
            yield from map(
                build_rule, [(atom, ">"), (atom - 1 - a, ">="), (atom * (1 - a) - 1, "<=")]
            )
        elif atom.func == log:
            yield from (
                build_rule((a, ">"), (gap, ">=")) for gap in (a - 1 - atom, a * atom - a + 1)
            )
        else:
            yield build_rule((a, ">"), (atom, ">"))
            yield build_rule((a, "=="), (b, ">"), (atom, "=="))
            for relation, (pivot, value) in product(("<", "==", ">"), ((0, 1), (1, a))):
                yield build_rule(
                    (a, ">"), ((a - 1) * (b - pivot), relation), (atom - value, relation)
                )
    for first, second in permutations(atoms, 2):
        (a, *b), (c, *d) = first.args, second.args
        positivity = [] if first.func == exp else [(a, ">"), (c, ">")]
        if first.func == second.func and (b == d or a == c):
            increase = (a - c) * (b[0] if b else 1) if b == d else (a - 1) * (b[0] - d[0])
            for relation in (">", ">="):
                yield build_rule(*positivity, (increase, relation), (first - second, relation))
