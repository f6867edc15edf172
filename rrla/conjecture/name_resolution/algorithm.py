"""The phrases `under NRLA` and `NRLA:`, which make the credits and the leader those of NRLA."""

from rrla.conjecture.notation import Notation, get_integer_minimum
from rrla.errors import InputError
from rrla.formula.lexer import Token
from rrla.formula.syntax import Proposition, iter_names
from rrla.ledger import Limit

ALGORITHMS = ("RRLA", "NRLA")


def apply_algorithm(tokens: list[Token]) -> tuple[list[Token], bool]:
    """Return `tokens` without such phrases, and whether NRLA is the only algorithm named.

    One phrase covers the conjecture. Of several, each covers what it follows or introduces.
    """
    is_heading = tokens[0].text in ALGORITHMS and tokens[1].text in (":", ",")
    segments: list[list[Token]] = [[]]
    algorithms: list[str] = []
    for token in [tokens[0]._replace(text="under")] * is_heading + tokens:
        segment = segments[-1]
        if token.text in ALGORITHMS and segment and segment[-1].text in ("for", "under", "with"):
            del segment[-2 if segment[1:] and segment[-2].text == "," else -1 :]
            algorithms.append(token.text)
            segments.append([])
        elif segment or segments[0] or not algorithms or token.text not in (",", ":"):
            segment.append(token)
    if not algorithms:
        return tokens, False
    is_after_claim = bool(segments[0])
    owners = [*algorithms, algorithms[-1]] if is_after_claim else [algorithms[0], *algorithms]
    rewritten: list[Token] = []
    for segment, owner in zip(segments, owners, strict=True):
        # In `a under NRLA >= b`, b may be either algorithm's.
        is_uncovered = is_after_claim and segment is segments[-1]
        for token, following in zip(segment, [*segment[1:], tokens[-1]], strict=False):
            replacement = _rewrite_for_nrla(token, following)
            if is_uncovered and replacement != [token]:
                raise InputError(
                    f"at position {token.position + 1}: this may be RRLA's or NRLA's. Write "
                    "'under RRLA' or 'under NRLA' after it."
                )
            rewritten += replacement if owner == "NRLA" else [token]
    return rewritten, "RRLA" not in algorithms


def _rewrite_for_nrla(token: Token, following: Token) -> list[Token]:
    if token.text in ("c", "h") and following.text == "_":
        return [token._replace(text=token.text + "\u0302")]
    if token.text in ("chosen", "mean", "turns"):
        return [token._replace(text="nrla"), token._replace(kind="sign", text="_"), token]
    return [token]


def check_algorithm(tree: Proposition, notation: Notation) -> None:
    """Raise InputError unless `tree`, which is said to be about NRLA, has only NRLA's dynamics."""
    names = {name.name for name in iter_names(tree)} & notation.declaring_statements.keys()
    for name in sorted(name for name in names if not name.startswith("nrla_")):
        has_cycle = any(
            get_integer_minimum(i) is not None for i in notation.get_parameter_indices(name)
        )
        if (
            has_cycle
            or name == "M"
            or isinstance(notation.get_declaration(name), Limit)
            or "limit" in name
        ):
            raise InputError(f"{name} is defined for RRLA only. Write 'under RRLA' after it.")
    if not any(name.startswith("nrla_") for name in names):
        raise InputError(
            "NRLA changes only the credits and the leader, and the formula has neither."
        )
