"""Names and aliases as token patterns, and the matching of one pattern at one position."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from rrla.formula.lexer import CLOSERS, KEYWORDS, Token, skip_group, tokenize_text
from rrla.formula.syntax import RELATIONS
from rrla.formula.vocabulary import Alias

MEAN_OPERATORS = ("E", "P", "Var", "Cov")
_SEPARATORS = (*RELATIONS, *KEYWORDS, ",", ";", "|")

type Spans = Mapping[str, tuple[int, int]]  # by slot, the token indices of its argument


@dataclass(frozen=True)
class Pattern:
    """One token sequence that stands for `alias`. All brackets count as round ones."""

    texts: tuple[str, ...]
    alias: Alias

    @property
    def is_prefix_operator(self) -> bool:
        """Whether it applies an operator without brackets, as `E c_n(x, h)` does."""
        first, second, *_ = (*self.texts, "(")
        is_operator = first.isalpha() and first != "max" and self.alias.priority != 1
        return is_operator and second not in ("_", "**", "(")

    @property
    def is_reduction(self) -> bool:
        """Whether it starts with a subscripted max, Σ or Π, whose extent is open."""
        is_subscripted = self.texts[:2] in (("max", "_"), ("sum", "_"), ("prod", "_"))
        return is_subscripted and self.alias.priority != 1

    def match_tokens(self, tokens: list[Token], start: int) -> tuple[int, Spans] | None:
        """Return the index after the match at `start` and the span of each slot, or None."""
        spans: dict[str, tuple[int, int]] = {}
        index = start
        for offset, expected in enumerate(self.texts):
            if not expected.startswith("#"):
                if _normalize_bracket(tokens[index].text) != expected:
                    return None
                index += 1
                continue
            span = index, (index := self._find_slot_end(tokens, index, offset))
            first_span = spans.setdefault(expected, span)
            if span[0] == index or _get_texts(tokens, first_span) != _get_texts(tokens, span):
                return None
        # E(a - b)^2 is the mean of a square, but E[a - b]^2 is the square of a mean.
        is_power = self.texts[:2] == ("E", "(") and self.texts[-2] == "**"
        return None if is_power and tokens[start + 1].text != "(" else (index, spans)

    def _find_slot_end(self, tokens: list[Token], index: int, offset: int) -> int:
        """A slot between separators takes a whole term. Next to an operator, it takes one atom."""
        before, after = ("", *self.texts)[offset], (*self.texts, "")[offset + 1]
        if before not in (*_SEPARATORS, "(") or after not in (*_SEPARATORS, ")"):
            return skip_group(tokens, index)
        while _normalize_bracket(tokens[index].text) not in (after, ")", ""):
            index = skip_group(tokens, index)
        return index


def _get_texts(tokens: list[Token], span: tuple[int, int]) -> list[str]:
    return [_normalize_bracket(token.text) for token in tokens[slice(*span)]]


def _normalize_bracket(text: str) -> str:
    return "(" if text in CLOSERS else ")" if text in CLOSERS.values() else text


@cache
def split_symbol(text: str) -> tuple[str, ...]:
    return tuple(_normalize_bracket(token.text) for token in tokenize_text(text)[:-1])


@cache
def compile_alias(alias: Alias) -> tuple[Pattern, ...]:
    return tuple(Pattern(texts, alias) for texts in _iter_variants(split_symbol(alias.pattern)))


def _iter_variants(texts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Yield `texts` if it is a single factor or a limit, and a mean with brackets added."""
    depth, is_single_factor = 0, True
    for text in texts:
        depth += (text == "(") - (text == ")")
        is_single_factor &= bool(depth) or text not in ("+", "-", "/", "*", "frac")
    if texts and (is_single_factor or texts[0] == "lim"):
        yield texts
    if texts[:1] == ("E",) and texts[1:2] not in ((), ("_",), ("**",)):
        yield ("E", "(", *texts[1:], ")")
