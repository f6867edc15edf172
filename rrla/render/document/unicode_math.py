"""Conversion of a LaTeX formula to one line of Unicode, for terminals and JSON."""

import re
from collections import deque
from functools import cache

lazy from pylatexenc.latex2text import LatexNodes2Text

ACCENTS = {r"\hat": "\u0302", r"\tilde": "\u0303", r"\bar": "\u0304", r"\overline": "\u0304"}
FONTS = (r"\mathrm", r"\text", r"\operatorname", r"\mathbf", r"\mathcal", r"\mathit")
SYMBOLS = {r"\left": "", r"\right": "", r"\,": " ", r"\mid": " | ", r"\cdot": "·", r"\sum": "Σ"}
SYMBOLS |= {"-": "−", r"\ast": "*", r"\le": " ≤ ", r"\ge": " ≥ ", r"\{": "{", r"\}": "}"}
SYMBOLS |= {"'": "′", r"\prod": "Π", r"\Vert": "‖", r"\|": "‖", r"\limits": "", r"\ldots": "…"}
SYMBOLS |= {r"\middle": "", r"\displaystyle": "", r"\limsup": "lim sup", r"\liminf": "lim inf"}
SYMBOLS |= {r"\varepsilon": "ε", r"\varphi": "φ", r"\\": "; ", "&": " ", r"\!": "", r"\ne": " ≠ "}
SCRIPTS = {
    "_": dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
    "^": dict(zip("0123456789−*jn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻*ʲⁿ", strict=True)),
}


@cache
def convert_to_unicode(latex: str) -> str:
    """Return `latex` as text, with parentheses wherever a fraction or a root needs them."""
    tokens = deque(re.findall(r"\\(?:[A-Za-z]+|.)|\s+|.", latex))
    return re.sub(r"(?<=[(\[]) | (?=[)\],])", "", " ".join(_parse_group(tokens).split()))


def _parse_group(tokens: deque[str]) -> str:
    parts = []
    while tokens and (token := tokens.popleft()) != "}":
        parts.append(_parse_token(token, tokens))
    return "".join(parts)


def _skip_spaces(tokens: deque[str]) -> str:
    return tokens.popleft() if tokens and tokens[0].isspace() else ""


def _parse_argument(tokens: deque[str]) -> str:
    _skip_spaces(tokens)
    return _parse_token(tokens.popleft(), tokens).strip() if tokens else ""


def _parse_token(token: str, tokens: deque[str]) -> str:
    if token == "{":
        return _parse_group(tokens)
    if token in (r"\frac", r"\tfrac", r"\dfrac"):
        numerator, denominator = _parse_argument(tokens), _parse_argument(tokens)
        if re.fullmatch(r"\d+\D", denominator):
            denominator = f"({denominator})"
        fraction = f"{_wrap_operand(numerator, '+−')}/{_wrap_operand(denominator, '+− ·/')}"
        space = _skip_spaces(tokens)
        # Without the dot, the next factor would read as part of the denominator.
        return fraction + (" · " if tokens and _is_factor_start(tokens[0]) else space)
    if token == r"\binom":
        return f"C({_parse_argument(tokens)}, {_parse_argument(tokens)})"
    if token == r"\sqrt":
        radicand = _parse_argument(tokens)
        return f"√{radicand}" if len(radicand) == 1 or radicand.isdigit() else f"√({radicand})"
    if token in ACCENTS:
        return _parse_argument(tokens) + ACCENTS[token]
    if token in FONTS:
        return _parse_argument(tokens)
    if token == r"\mathbb":
        return _convert_symbol(rf"\mathbb{{{_parse_argument(tokens)}}}")
    if token in (r"\begin", r"\end"):
        _parse_argument(tokens)
        return "{" if token == r"\begin" else "}"
    if token in SCRIPTS:
        script = _parse_argument(tokens)
        if set(script) <= SCRIPTS[token].keys():
            return "".join(SCRIPTS[token][char] for char in script)
        is_atom = script.isalpha() or (script[0] == "{" and script[-1] == "}")
        return token + (script if is_atom else f"{{{script}}}")
    symbol = _convert_symbol(token)
    is_ordinary = (symbol.isalpha() and symbol not in "ΣΠ") or symbol in ("‖", "±")
    is_command = token.startswith("\\") and len(symbol) == 1
    if is_command and is_ordinary and len(tokens) > 1 and _convert_symbol(tokens[1]).isalnum():
        _skip_spaces(tokens)  # it only ends the command's name
    return symbol


def _is_factor_start(token: str) -> bool:
    if token in (r"\,", r"\left", r"\frac", r"\sqrt", r"\operatorname", r"\mathrm", "(", "{"):
        return True
    return token != r"\text" and _convert_symbol(token).isalnum()


def _wrap_operand(text: str, operators: str) -> str:
    """Parenthesize `text` if one of `operators` occurs in it outside all brackets."""
    outside, replacement_count = text, 1
    while replacement_count:
        outside, replacement_count = re.subn(r"[([{][^][(){}]*[])}]", "x", outside)
    return f"({text})" if set(operators) & set(outside[1:]) else text


@cache
def _convert_symbol(token: str) -> str:
    if token in SYMBOLS or not token.startswith("\\"):
        return SYMBOLS.get(token, token)
    return LatexNodes2Text().latex_to_text(token) or token[1:]
