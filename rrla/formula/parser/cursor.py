"""The parser's state: its position in the tokens, its limits, and its errors."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rrla.errors import InputError
from rrla.formula.lexer import CLOSERS, KEYWORDS, Spacing, Token, skip_group
from rrla.formula.syntax import Node, Proposition, Term, collect_free_symbols
from rrla.formula.vocabulary import Conventions, Vocabulary

MAX_CHARACTERS = 5000
MAX_TOKENS = 600
MAX_DEPTH = 50
MAX_STEPS = 20_000  # bounds the backtracking over aliases
TOO_LONG = (
    f"the formula has over {MAX_TOKENS} parts or {MAX_CHARACTERS} characters. Check it in pieces."
)
# With this vocabulary every identifier is a real number, or a function of any variables.
UNDECLARED = Vocabulary({}, {}, conventions=Conventions(mean_variable="x"))


class ParseError(InputError):
    """An error at the character offset `position` of `text`."""

    def __init__(self, text: str, position: int = 0, reason: str = "") -> None:
        start = max(0, position - 60)
        line = "".join(c if c.isprintable() else " " for c in text[start : start + 100])
        pointer = " " * (position - start) + "^"
        super().__init__(f"at position {position + 1}: {reason}\n  {line}\n  {pointer}")
        self.text, self.position, self.reason = text, position, reason

    def __reduce__(self) -> tuple[type, tuple[str, int, str]]:
        return type(self), (self.text, self.position, self.reason)


class AmbiguityError(ParseError):
    """The text has two plausible meanings. The message says how to write each."""


class UnknownNameError(ParseError):
    """The vocabulary does not declare an identifier."""


class Cursor(ABC):
    """The base of the parser's layers: names, terms, binders and propositions."""

    def __init__(self, text: str, tokens: list[Token], vocabulary: Vocabulary) -> None:
        self.text, self.tokens, self.index = text, tokens, 0
        self.vocabulary, self.conventions = vocabulary, vocabulary.conventions
        self.depth = self.step_count = 0
        self.is_inside_bars = False
        self.slots: dict[str, str | Term] = {}  # the arguments of the alias being expanded
        self.implicit_products: set[int] = set()  # their token indices
        # A variable and the positions of a scope that binds it; or of one that may bind it, with
        # the error to raise unless the variable occurs outside such scopes.
        self.range_scopes: list[tuple[str, range, ParseError | None]] = []
        self.open_mean_end = -1  # the token index after the last alias such as `E c_n(x, h)`

    @abstractmethod
    def parse_sum(self) -> Term: ...

    @abstractmethod
    def parse_script(self) -> Term: ...

    @abstractmethod
    def parse_sentence(self) -> Proposition: ...

    @abstractmethod
    def parse_condition(self, outer_symbols: Collection[str] = ()) -> Proposition: ...

    @abstractmethod
    def parse_assertion(self) -> Proposition: ...

    @property
    def token(self) -> Token:
        return self.tokens[self.index]

    def peek_text(self, offset: int = 0) -> str:
        return self.tokens[min(self.index + offset, len(self.tokens) - 1)].text

    def consume_token(self) -> Token:
        token = self.token
        self.index += token.kind != "end"
        return token

    def accept_token(self, *texts: str) -> Token | None:
        """Consume and return the next token if it is one of `texts`."""
        return self.consume_token() if self.token.text in texts else None

    def accept_sequence(self, *texts: str) -> bool:
        """Consume the next tokens if they are `texts`, in order."""
        is_match = all(self.peek_text(offset) == text for offset, text in enumerate(texts))
        self.index += len(texts) * is_match
        return is_match

    def expect_token(self, *texts: str) -> Token:
        if token := self.accept_token(*texts):
            return token
        raise self.build_unexpected(" or ".join(map(repr, texts)))

    def iter_level(self, start: int | None = None) -> Iterator[Token]:
        """Yield the tokens from `start` to the end of its group, skipping inner groups."""
        index = self.index if start is None else start
        while (token := self.tokens[index]).kind != "end" and token.text not in CLOSERS.values():
            yield token
            index = skip_group(self.tokens, index)

    def get_gap_before(self, token: Token) -> str:
        return self.text[self.tokens[self.tokens.index(token) - 1].end : token.position]

    def is_factor_start(self, index: int | None = None) -> bool:
        """Return whether the token at `index` continues a product that has no sign."""
        token = self.token if index is None else self.tokens[index]
        if token.spacing >= Spacing.GAP or token.text in KEYWORDS:
            return False
        if token.text == "|" and token.kind == "sign":
            return not self.is_inside_bars
        return token.kind in ("name", "number", "slot", "opening") or token.text in CLOSERS

    def is_product_continuation(self, index: int) -> bool:
        return self.is_factor_start(index) or self.tokens[index].text in ("*", "/", "**", "_", "!")

    def is_sum_continuation(self, index: int) -> bool:
        return self.is_product_continuation(index) or self.tokens[index].text in ("+", "-")

    def find_random_variables(self, *nodes: Node) -> tuple[str, ...]:
        symbols = set[str]().union(*map(collect_free_symbols, nodes))
        return tuple(sorted(filter(self.vocabulary.is_random, symbols)))

    @contextmanager
    def push_nesting_level(self, is_inside_bars: bool = False) -> Iterator[None]:
        """Enter one level of nesting, within MAX_DEPTH and MAX_STEPS."""
        self.step_count += 1
        if self.step_count > MAX_STEPS:
            raise InputError(TOO_LONG)
        if self.depth >= MAX_DEPTH:
            raise self.build_error(f"nested over {MAX_DEPTH} deep. Flatten the formula.")
        was_inside_bars, self.is_inside_bars = self.is_inside_bars, is_inside_bars
        self.depth += 1
        try:
            yield
        finally:
            self.depth, self.is_inside_bars = self.depth - 1, was_inside_bars

    @contextmanager
    def consume_brackets(self) -> Iterator[Token]:
        """Consume an opening bracket, which is yielded, and then the matching closing one."""
        opener = self.expect_token(*CLOSERS)
        with self.push_nesting_level():
            yield opener
        self.expect_token(CLOSERS[opener.text])

    def build_error(self, reason: str, token: Token | None = None) -> ParseError:
        return ParseError(self.text, (token or self.token).position, reason)

    def build_unexpected(self, expected: str) -> ParseError:
        actual = "the formula ends" if self.token.kind == "end" else f"found {self.token.text!r}"
        return self.build_error(f"expected {expected}, but {actual}.")

    def build_ambiguity(self, token: Token, subject: str, first: str, second: str) -> ParseError:
        reason = f"{subject} has two readings. Write {first}, or {second}."
        return AmbiguityError(self.text, token.position, reason)
