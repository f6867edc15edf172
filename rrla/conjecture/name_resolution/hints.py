"""For a form that is not supported, the nearest one that is."""

import re
from collections.abc import Sequence

from rrla.formula.lexer import Token
from rrla.formula.parser import AmbiguityError, ParseError

# By a pattern in the tokens, joined with spaces. The first that is found is given.
HINTS = {
    r"\b(lim|limsup|liminf|infty|converges?|convergence|tends?|approach\w*|goes to|eventually"
    r"|asymptotic\w*)\b|\b[TVn] ->|\b[Oo] \(": (
        "Ask for a bound at each size, such as p_miss <= 10/T or 1 - chosen(n, x, h(x)) <= 10/n, "
        "or name a limit that has a formula: tau, M(x, z)."
    ),
    r"\b(non)?(increas|decreas|monoton|grow|shrink|rise[sn]|fall|improve|depend|independent"
    r"|convex|concave)": (
        "Write 'M(x, x) is nonincreasing in V', or compare two sizes: tau(T+1) >= tau."
    ),
    r"\b(semi\w*|definite|eigen\w*|det|trace|tr|matrix|symmetric|diagonal\w*|singular)\b": (
        "Write a matrix by its entries: M(x, z) == M(z, x), sum(M(x, x) for x) >= 0, or "
        '"M is positive semidefinite".'
    ),
    r"[ch]\u0302 _": (
        "NRLA is known through its law: nrla_chosen(n, x, h) is P(ĥ_n(x) = h), and "
        "nrla_mean_credit(n, x, h) is E ĉ_n(x, h)/n."
    ),
    r"[fg]\u0302|\br _ 0 \*\* j": (
        "The fit is known through p_miss, which is P(f̂ ≠ f**); gamma(x), which is E r_0^j(x); "
        "and C(x, z), which is Cov(r_0^j(x), r_0^j(z))."
    ),
    r"\bsum _ \{ [jn] == ": (
        "The sum of chosen(j, x, h) over the first n cycles is turns(n, x, h)."
    ),
    r"[≈~]|\b(approx|sim|about)\b": (
        "Write 'not' or != to negate. Say how close two values are: abs(tau - 1) <= 1/10."
    ),
    r"\b(are|has|have|always|never|than|the|does|can|must|beats?)\b": (
        "A sentence is not read. Write a comparison, with any condition on it: "
        "tau > 0, or if x != z then M(x, z) <= 0."
    ),
}


def add_hint(error: ParseError, tokens: Sequence[Token]) -> ParseError:
    """Return `error`, with the hint that fits `tokens` in place of its own."""
    if comma := re.search(r"(?<![\w{(\[,.])\d+,\d", error.text):
        return ParseError(
            error.text, comma.end() - 2, "a number takes no comma. Write 0.5, or 1000."
        )
    words = " ".join(token.text for token in tokens)
    hint = next((text for pattern, text in HINTS.items() if re.search(pattern, words)), None)
    if hint is None or isinstance(error, AmbiguityError):
        return error
    cause = error.reason.partition(". ")[0].rstrip(".")
    return ParseError(error.text, error.position, f"{cause}. {hint}")
