"""Text to syntax tree, for claims and conjectures alike.

Every token is parsed or rejected. Where ordinary notation has two plausible meanings, the result
is an AmbiguityError that says how to write each.
"""

from collections.abc import Iterator

from rrla.errors import InputError
from rrla.formula.lexer import KEYWORDS, Token, tokenize_text
from rrla.formula.lowering import lower_conditions, lower_term, lower_to_formula
from rrla.formula.parser.cursor import (
    MAX_CHARACTERS,
    MAX_TOKENS,
    TOO_LONG,
    UNDECLARED,
    AmbiguityError,
    ParseError,
    UnknownNameError,
)
from rrla.formula.parser.names import merge_variables
from rrla.formula.parser.propositions import Parser
from rrla.formula.parser.terms import OPERATOR_NAMES
from rrla.formula.syntax import NUMERIC, Formula, Proposition, Term
from rrla.formula.vocabulary import Vocabulary

__all__ = [
    "AmbiguityError",
    "ParseError",
    "UnknownNameError",
    "parse_conditions",
    "parse_formula",
    "parse_proposition",
    "parse_term",
    "tokenize_formula",
]


def tokenize_formula(text: str) -> list[Token]:
    """Return the tokens of `text`. Raise InputError past MAX_CHARACTERS or MAX_TOKENS."""
    if len(text) > MAX_CHARACTERS or len(tokens := tokenize_text(text)) > MAX_TOKENS:
        raise InputError(TOO_LONG)
    return tokens


def parse_proposition(
    text: str, vocabulary: Vocabulary = UNDECLARED, tokens: list[Token] | None = None
) -> Proposition:
    """Return the syntax tree of `text`, or of `tokens` if they have been rewritten from it."""
    return _create_parser(text, vocabulary, tokens).parse_document()


def parse_formula(text: str, vocabulary: Vocabulary = UNDECLARED) -> Formula:
    """Return `text` as a single comparison of core terms."""
    return lower_to_formula(parse_proposition(text, vocabulary), vocabulary)


def parse_conditions(text: str, vocabulary: Vocabulary = UNDECLARED) -> tuple[Formula, ...]:
    """Return comparisons of core terms whose conjunction is `text`, which is assumed."""
    parser = _create_parser(text, vocabulary)
    condition = parser.parse_condition()
    parser.expect_end()
    return lower_conditions((condition,), vocabulary)


def parse_term(text: str, vocabulary: Vocabulary = UNDECLARED) -> Term:
    """Return `text`, which is one side of a comparison, as a core term."""
    parser = _create_parser(text, vocabulary)
    term = parser.parse_sum()
    parser.expect_end()
    return lower_term(term, vocabulary)


def _create_parser(text: str, vocabulary: Vocabulary, tokens: list[Token] | None = None) -> Parser:
    tokens = merge_variables(tokens or tokenize_formula(text), vocabulary.indices)
    return Parser(text, list(_split_products(text, tokens, vocabulary)), vocabulary)


def _split_products(text: str, tokens: list[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Split an undeclared word such as nT, if it is a one-letter name next to another number."""
    names = {name for name, types in vocabulary.names.items() if not types}
    names.update(alias.pattern for alias in vocabulary.conventions.aliases)
    numbers = names | {v for v, v_type in vocabulary.indices.items() if v_type == NUMERIC}
    declared = {name.partition("_")[0] for name in (*vocabulary.names, *vocabulary.indices)}
    for previous, token in zip([tokens[-1], *tokens], tokens, strict=False):
        word = token.text
        is_product = len(word) == 2 and {*word} <= numbers and not names.isdisjoint(word)
        is_word = word in (*declared, *KEYWORDS, *OPERATOR_NAMES) or previous.text == "_"
        if is_product and not is_word and text.startswith(word, token.position):
            yield token._replace(text=word[0], end=token.position + 1)
            yield Token("name", word[1], token.position + 1, token.end)
        else:
            yield token
