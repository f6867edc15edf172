"""Remark 3.3, and copies of it in which the first claim is wrong."""

from dataclasses import replace

from rrla.ledger.discovery import find_statement

STATEMENT = find_statement("remark-3.3").statement


def change_first_claim(**changes):
    first_claim, *other_claims = STATEMENT.claims
    return replace(STATEMENT, claims=[replace(first_claim, rivals=(), **changes), *other_claims])


WRONG_STATEMENTS = {
    "a wrong formula": change_first_claim(corrected="lam_h(h, x) / r_h(h, x) > 1"),
    "a formula wrong only past T = 10⁶": change_first_claim(
        corrected="lam_h(h, x) / r_h(h, x) > max(0, T - 1000000)"
    ),
    "a dropped hypothesis": change_first_claim(provided=[]),
    "a formula that divides by 0": change_first_claim(
        corrected="lam_h(h, x) / r_h(h, x) > 0 / (V - 1)"
    ),
    "a condition that is never met": change_first_claim(where="T < 0"),
}
