"""Text to tokens, with one token for the plain, Unicode and LaTeX forms of a symbol.

Only presentation is discarded: fonts, bracket sizes and spacing. Wide spaces and line breaks are
recorded on the next token, as they separate expressions. A name is split at each subscript, so
`r0`, `r_0`, `r₀` and `r_{0}` are the same three tokens.
"""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

CLOSERS = {"(": ")", "[": "]", "{": "}"}
CONDITION_WORDS = ("if", "when", "whenever", "where", "provided", "given", "assuming", "with")
QUANTIFIER_WORDS = ("for", "forall", "forany", "exists")
KEYWORDS = (
    *CONDITION_WORDS,
    *QUANTIFIER_WORDS,
    *("then", "implies", "iff", "unless", "and", "or", "not", "in", "notin", "such that"),
    *("is", "at", "as", "a.s."),
)


class Spacing(IntEnum):
    NONE = 0
    SPACE = 1
    GAP = 2  # \quad, two spaces, or the boundary of math mode
    ROW = 3  # a line break, \\ or &


class Token(NamedTuple):
    """A bar that is typed as a left or right delimiter has the kind "opening" or "closing"."""

    kind: Literal["number", "name", "sign", "slot", "opening", "closing", "end"]
    text: str
    position: int
    end: int
    spacing: Spacing = Spacing.NONE  # before it


_FONTS = (
    r"text(?:rm|it|bf|sf)?|math(?:rm|it|sf|bf|bbm?|ds|cal|scr)|mbox|operatorname\*?|boldsymbol|bm"
)
_ENVIRONMENTS = "align(?:ed)?|equation|gather(?:ed)?|split|multline|eqnarray|displaymath"
_STAR = r"(?:\*|∗|\\ast|\\star)"
_LEXEME = re.compile(
    r"(?P<ROW>[\n\r\v\f\x85\u2028\u2029]|\\\\|(?<!&)&(?!&))"
    r"|(?P<GAP>[$\t\u2003]|  +|\\[()\[\]]|\\(?:q?quad|nonumber|notag)(?![A-Za-z])"
    rf"|\\(?:begin|end)\{{(?:{_ENVIRONMENTS})\*?\}}|\\(?:label|tag)\{{[^{{}}]*\}})"
    r"|(?P<SPACE>\s|\\[,;: ]|(?<=[},])~(?![=(])|(?<=[\w)])~(?=\\))"
    r"|(?P<NONE>\\!|\\(?:displaystyle|textstyle|(?:no)?limits|rm|bf)(?![A-Za-z]))"
    r"|\\(?P<delimiter>left|right|middle|[bB]igg?[lrm]?)(?![A-Za-z])\s*"
    rf"|\\(?:{_FONTS})(?![A-Za-z])\s*(?:\{{(?P<font>[^{{}}]*)\}})?"
    r"|\\(?:wide)?hat(?:\s*\{\s*(?P<braced_hat>[A-Za-z])\s*\}|\s+(?P<hat>[A-Za-z]))"
    r"|(?P<accented>[A-Za-z]\u0302|[ĉĝĥ])"
    rf"|(?P<starred>[A-Za-z](?:\^\s*{_STAR}{{1,2}}|\^\{{(?:\s*{_STAR}){{1,2}}\s*\}}|∗∗"
    r"|[*∗]{1,2}(?=\s*(?:[,;:)\]}=<>!≠∈∉]|(?:for|then|and|or|if|in|implies)\b|$))))"
    r"|(?P<primed>[A-Za-z](?:['′’]+|\^\\prime|\^\{\\prime\}))"
    r"|(?P<digits>(?<=[A-Za-z])[0-9]+(?!\.?[0-9]))"
    r"|(?P<number>(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<superscript>[⁰¹²³⁴-⁹⁺⁻ʲⁿᵀⱽ]+)|(?P<subscript>[₀-₉₊₋ₕₙₘⱼₓᵢ]+)"
    r"|(?P<slot>#\w)|(?P<command>\\[A-Za-z]+) ?"
    rf"|(?P<word>a\.s\b\.?|s\.t\.|(?:{'|'.join(map(re.escape, KEYWORDS))})_\w+|[A-Za-z]+)"
    r"|(?P<sign>\.\.\.|<==?>|<->|==>|=>|->|\*\*|[<>=!:]=|=<|<>|&&|\\[{}|_]|.)",
    re.DOTALL,
)

# Each token, followed by its other spellings. Two spaces separate the entries.
_SPELLING_TABLE = r"""
    pi π  gamma γ  lam λ lambda  theta θ ϑ vartheta  tau τ  delta δ  eta η  rho ρ varrho
    eps ε ϵ epsilon varepsilon  mu μ  nu ν  kappa κ  sigma σ  beta β  alpha α  Gamma Γ  Delta Δ
    log ln  max sup  min inf  sum Σ ∑  sqrt √  frac dfrac tfrac  P Pr Prob  Var var  Cov cov
    binomial binom dbinom tbinom  sign sgn  dots ... … ldots cdots  a.s. a.s
    l ell ℓ  infty ∞ infinity  ∅ emptyset varnothing
    ** ^  * × · ⋅ ∗ \cdot \times  / ÷ \div  - − – —
    == = := ≡ \equiv  != ≠ <> \ne \neq  <= ≤ ⩽ ≦ =< \le \leq \leqslant  < \lt  > \gt
    >= ≥ ⩾ ≧ \ge \geq \geqslant  ⪰ ≽ \succeq  | ∣ \| \vert \lvert \rvert \mid
    { \{ \lbrace  } \} \rbrace  _ \_  : \colon  in ∈  notin ∉  forall ∀  exists ∃
    and ∧ && \land \wedge AND  or ∨ \lor \vee OR  not ¬ \neg \lnot NOT  if If IF  then THEN
    implies => ==> ⇒ ⟹ \Rightarrow \Longrightarrow  -> → ⟶ \rightarrow \longrightarrow \to
    iff <=> <==> <-> ⇔ ⟺ ↔ \Leftrightarrow \Longleftrightarrow \leftrightarrow
    under Under  for For  when When  whenever Whenever  assuming Assuming  there There  given Given
"""
_SPELLINGS = {
    spelling: entry.split()[0]
    for entry in re.split(r"\n|  ", _SPELLING_TABLE)
    for spelling in entry.split()[1:]
} | {"s.t.": "such that"}
_PHRASES: dict[tuple[str, ...], str] = {
    ("if", "and", "implies"): "iff",  # "only if" has been merged by then
    ("only", "if"): "implies",
    ("such", "that"): "such that",
    ("almost", "surely"): "a.s.",
    ("not", "in"): "notin",
    ("not", "=="): "!=",
    ("for", "any"): "forany",
    **{("for", word): "forall" for word in ("all", "every", "each")},
    ("for", "some"): "exists",
    **{("there", word): "exists" for word in ("exists", "exist", "is")},
}


def tokenize_text(text: str) -> list[Token]:
    """Return the tokens of `text`, followed by one of the kind "end"."""
    tokens: list[Token] = []
    spacing = Spacing.NONE
    for item in _scan_lexemes(text, 0):
        if isinstance(item, Spacing):
            spacing = max(spacing, item)
            continue
        tokens.append(item._replace(spacing=spacing) if spacing else item)
        spacing = Spacing.NONE
        _merge_last_tokens(tokens)
    return [*tokens, Token("end", "", len(text.rstrip()), len(text))]


def _scan_lexemes(text: str, offset: int) -> Iterator[Token | Spacing]:
    previous_group, delimiter = None, ""
    for match in _LEXEME.finditer(text):
        group, span = match.lastgroup, (offset + match.start(), offset + match.end())
        lexeme = match[group] if group else ""
        match group:
            case "ROW" | "GAP" | "SPACE" | "NONE":
                yield Spacing[group]
            case "font":
                yield from _scan_lexemes(lexeme, offset + match.start(group))
            case "superscript" | "subscript":
                yield Token("sign", "**" if group == "superscript" else "_", *span)
                for token in _scan_lexemes(f"{{{unicodedata.normalize('NFKC', lexeme)}}}", 0):
                    assert isinstance(token, Token)
                    yield Token(token.kind, token.text, *span)
            case "hat" | "braced_hat" | "accented":
                yield Token("name", unicodedata.normalize("NFD", lexeme)[0] + "\u0302", *span)
            case "starred":
                yield Token("name", lexeme[0] + "*" * len(re.findall(_STAR, lexeme)), *span)
            case "primed":
                yield Token("name", lexeme[0] + "'" * len(re.findall("['′’]|prime", lexeme)), *span)
            case "digits" | "number":
                if group == "digits" and previous_group not in ("command", None):
                    yield Token("sign", "_", span[0], span[0])
                yield Token("number", lexeme, *span)
            case "slot":
                yield Token("slot", lexeme, *span)
            case "command" | "word" | "sign":
                yield _normalize_symbol(lexeme, span, delimiter)
        previous_group, delimiter = group, lexeme if group == "delimiter" else ""


def _normalize_symbol(lexeme: str, span: tuple[int, int], delimiter: str) -> Token:
    """Return the token for `lexeme`. `delimiter` is the sizing command before it, if any."""
    if len(lexeme) == 1 and unicodedata.decomposition(lexeme).startswith(("<font>", "<compat>")):
        lexeme = unicodedata.normalize("NFKC", lexeme)  # 𝔼 is E, and 𝟙 is 1
    bare = lexeme.removeprefix("\\") or lexeme
    text = _SPELLINGS.get(lexeme) or _SPELLINGS.get(bare, bare)
    if text == "|" and (delimiter == "left" or delimiter.endswith("l") or bare == "lvert"):
        return Token("opening", text, *span)
    if text == "|" and (delimiter == "right" or delimiter.endswith("r") or bare == "rvert"):
        return Token("closing", text, *span)
    return Token("number" if text == "1" else "name" if text[0].isalpha() else "sign", text, *span)


def _merge_last_tokens(tokens: list[Token]) -> None:
    """Join a phrase that the last token completes, or drop braces that it shows to be redundant."""
    texts = tuple(token.text for token in tokens[-4:])
    for length in (2, 3):
        if phrase := _PHRASES.get(texts[-length:]):
            tokens[-length:] = [tokens[-length]._replace(text=phrase, end=tokens[-1].end)]
            _merge_last_tokens(tokens)
            return
    if len(texts) == 4 and texts[0] in ("_", "**") and (texts[1], texts[3]) == ("{", "}"):
        tokens[-3:] = [tokens[-2]._replace(end=tokens[-1].end)]
    elif texts[-2:] == ("}", "}"):
        start = _find_opener(tokens, len(tokens) - 1)
        if start is not None and _find_opener(tokens, len(tokens) - 2) == start + 1:
            del tokens[start + 1], tokens[-2]
    elif texts[-3:-1] == ("1", "_") and texts[-1] in CLOSERS:  # as in 1_{x = z}
        del tokens[-2]


def _find_opener(tokens: list[Token], closer_index: int) -> int | None:
    depth = 0
    for index in range(closer_index, -1, -1):
        depth += (tokens[index].text in CLOSERS.values()) - (tokens[index].text in CLOSERS)
        if not depth:
            return index if tokens[index].text == "{" else None
    return None


def skip_group(tokens: list[Token], start: int) -> int:
    """Return the index after the token at `start`, or after the bracketed group that it opens."""
    depth = 0
    for index in range(start, len(tokens) - 1):
        depth += (tokens[index].text in CLOSERS) - (tokens[index].text in CLOSERS.values())
        if depth <= 0:
            return index + 1
    return len(tokens) - 1
