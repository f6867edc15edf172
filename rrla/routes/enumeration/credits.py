"""The enumeration route for the credits, cached across cycles."""

from fractions import Fraction
from functools import lru_cache

from rrla.errors import OutOfReach
from rrla.routes.enumeration import Law, credit_law, fitted_law, law, next_credit_law
from rrla.setting.problem import Algorithm, Matrix, Problem

MAX_ENUMERATED_CYCLES = 8
MAX_ENUMERATED_STEPS = 5000


@lru_cache(maxsize=1024)
def enumerate_credit_distribution(p: Problem, n: int, algorithm: Algorithm = "rrla") -> Law[Matrix]:
    """Return the law of c_n. RRLA's cycles are i.i.d., so the law of f̂ is enumerated once."""
    support_size = sum(probability > 0 for row in p.rho for probability in row)
    if n == 0:
        return {p.initial_credit: Fraction(1)}
    if n <= MAX_ENUMERATED_CYCLES and support_size ** min(p.V, 64) * p.V <= MAX_ENUMERATED_STEPS:
        if algorithm == "rrla":
            previous = enumerate_credit_distribution(p, n - 1)
            if len(previous) * len(fitted_law(p)) * support_size**p.V * p.V <= MAX_ENUMERATED_STEPS:
                transitions = ((next_credit_law(p, c).items(), q) for c, q in previous.items())
                return law((c, q * w) for successors, q in transitions for c, w in successors)
        elif p.class_size * support_size ** min(n * (p.T + p.V), 64) <= MAX_ENUMERATED_STEPS:
            return credit_law(p, n, algorithm)
    raise OutOfReach(f"{n} cycles have too many samples to enumerate")
