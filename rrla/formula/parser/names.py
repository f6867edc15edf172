"""Declared names and their arguments, aliases, limits, and quantities at other sample sizes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from rrla.errors import suggest_name
from rrla.formula.lexer import CLOSERS, Spacing, Token, skip_group, tokenize_text
from rrla.formula.parser.cursor import (
    UNDECLARED,
    AmbiguityError,
    Cursor,
    ParseError,
    UnknownNameError,
)
from rrla.formula.parser.patterns import MEAN_OPERATORS, Pattern, Spans, compile_alias, split_symbol
from rrla.formula.printer import format_text
from rrla.formula.syntax import (
    FUNCTIONS,
    NUMERIC,
    ONE,
    OUTCOME,
    Apply,
    LimitOf,
    Name,
    Number,
    Proposition,
    Term,
    build_name,
    collect_free_symbols,
    iter_names,
    iter_subterms,
)
from rrla.formula.vocabulary import Alias

_IDENTIFIER = re.compile(r"(?:(?![⁰¹²³⁴-⁹])\w)+")
_SUBSCRIPT_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


class NameParser(Cursor):
    @cached_property
    def patterns(self) -> Mapping[str, list[Pattern]]:
        """The patterns of all names and aliases, by their first token."""
        names = (Alias(name, name, priority=1) for name in self.vocabulary.names)
        patterns = defaultdict(list)
        for alias in (*names, *self.conventions.aliases):
            for pattern in compile_alias(alias):
                patterns[pattern.texts[0]].append(pattern)
        return patterns

    def parse_declared(self) -> Term | None:
        """Parse the longest name or alias that starts here. Return None if there is none."""
        matches = []
        identifier = _IDENTIFIER.match(self.text, self.token.position)
        for pattern in self.patterns.get(
            "(" if self.peek_text() in CLOSERS else self.peek_text(), ()
        ):
            if pattern.texts[0] != "lim" and (
                match := pattern.match_tokens(self.tokens, self.index)
            ):
                end, spans = match
                arity = len(self.vocabulary.names.get(pattern.alias.replacement, ()))
                if arity and self._count_arguments(end) >= arity:
                    end = skip_group(self.tokens, end)
                is_exact = identifier is not None and identifier[0] == pattern.alias.pattern
                rank = end, pattern.alias.priority, is_exact, -len(spans), len(pattern.texts)
                matches.append((rank, pattern, match))
        for _, pattern, (end, spans) in sorted(matches, key=lambda match: match[0], reverse=True):
            if pattern.is_prefix_operator and self.tokens[end].text in ("**", "!"):
                continue  # the power belongs to the operand
            if pattern.is_reduction and self.is_sum_continuation(end):
                continue
            if pattern.alias.replacement in self.vocabulary.names:
                token, self.index = self.token, end
                term: Term | None = self._parse_application(pattern.alias.replacement, token)
            else:
                term = self._expand_alias(pattern, end, spans)
            if term:
                self.open_mean_end = self.index if pattern.is_prefix_operator else -1
                return term
        return None

    def parse_phrase(self) -> Proposition | None:
        """Parse an alias of a whole proposition, such as `D_0 is empty`, if one starts here."""
        for pattern in (p for alias in self.conventions.phrases for p in compile_alias(alias)):
            if match := pattern.match_tokens(self.tokens, self.index):
                end, spans = match
                is_whole = not self.is_sum_continuation(end)
                if is_whole and (phrase := self._expand_alias(pattern, end, spans, is_phrase=True)):
                    return phrase
        return None

    def parse_limit_body(self, variable: str | None) -> Term | None:
        """Parse a whole product whose limit in `variable` is declared, if one starts here.

        If `variable` is None, it is any variable but a sample size.
        """
        sizes, is_bracketed = self.conventions.sizes, self.peek_text() in CLOSERS
        for declared in sorted(self.patterns["lim"], key=lambda p: -p.alias.priority):
            _, _, own_variable, *body = declared.texts
            if own_variable != variable and (own_variable in sizes or variable in sizes):
                continue
            limit_variable = variable or own_variable
            texts = tuple(limit_variable if text == own_variable else text for text in body)
            for variant in (texts, ("(", *texts, ")"))[: 1 + is_bracketed]:
                pattern = Pattern(variant, declared.alias)
                match = pattern.match_tokens(self.tokens, self.index)
                if match and not self.is_product_continuation(match[0]):
                    value = self._expand_alias(pattern, *match)
                    if value and limit_variable in collect_free_symbols(value):
                        raise self.build_error(f"{limit_variable} stays free in its own limit.")
                    if value:
                        return LimitOf(limit_variable, value)
        return None

    def _count_arguments(self, index: int) -> int:
        if self.tokens[index].text not in CLOSERS:
            return 0
        return 1 + sum(token.text == "," for token in self.iter_level(index + 1))

    def _expand_alias(
        self, pattern: Pattern, end: int, spans: Spans, is_phrase: bool = False
    ) -> Any:
        """Consume a match and return its replacement, or None if an argument does not fit."""
        start, slots = self.index, None
        with suppress(_ArgumentMismatch):
            slots = {slot: self._parse_slot(pattern, slot, span) for slot, span in spans.items()}
        self.index = start
        if slots is None:
            return None
        position = self.token.position  # where any error in the replacement is reported
        tokens = [
            t._replace(position=position, end=position)
            for t in tokenize_text(pattern.alias.replacement)
        ]
        vocabulary = replace(self.vocabulary, conventions=replace(self.conventions, aliases=()))
        parser = type(self)(self.text, tokens, vocabulary)
        parser.slots, self.index = slots, end
        return parser.parse_sentence() if is_phrase else parser.parse_sum()

    def _parse_slot(self, pattern: Pattern, slot: str, span: tuple[int, int]) -> str | Term:
        (self.index, end), alias = span, pattern.alias
        slot_type = dict(alias.slot_types).get(slot) or self.vocabulary.indices[slot[1:]]
        tokens = self.tokens
        is_grouped = self.peek_text() in CLOSERS and skip_group(tokens, self.index) == end
        self.tokens = [*tokens[: end - is_grouped], tokens[-1], *tokens[end + 1 - is_grouped :]]
        self.index += is_grouped
        try:
            with self.push_nesting_level():
                argument = self.parse_argument(slot_type)
            is_complete = self.index == end - is_grouped
        except AmbiguityError:
            raise
        except ParseError:
            raise _ArgumentMismatch from None
        finally:
            self.tokens = tokens
        term = Name(argument) if isinstance(argument, str) else argument
        # The declared mean does not average over a random argument, and γ_{T+1} is γ at a size.
        is_random = pattern.texts[0] in MEAN_OPERATORS and self.find_random_variables(term)
        is_size = not alias.priority and collect_free_symbols(term) & {*self.conventions.sizes}
        if not is_complete or is_random or is_size:
            raise _ArgumentMismatch
        return argument

    # ---- Arguments

    def parse_variable(self, expected_type: str | None = None) -> str:
        if self.vocabulary is UNDECLARED and self.token.kind == "name":
            return self._take_identifier()
        actual_type = self.vocabulary.indices.get(self.peek_text())
        if actual_type and expected_type in (None, actual_type):
            return self.consume_token().text
        if actual_type:
            raise self.build_error(
                f"{self.peek_text()} has the type {actual_type}, not {expected_type}."
            )
        variables = [v for v, t in self.vocabulary.indices.items() if expected_type in (None, t)]
        error = self.build_unexpected(f"a variable such as {' or '.join(variables[:2]) or 'x'}")
        raise UnknownNameError(self.text, error.position, error.reason)

    def parse_argument(self, expected_type: str) -> str | Term:
        """Parse an argument of `expected_type`: a variable, or a term if the type is numeric."""
        if self.token.kind == "slot" and self.peek_text(1) in (",", ")"):
            return self.slots[self.consume_token().text]
        if expected_type not in (NUMERIC, *self.conventions.numbered_types):
            return self.parse_variable(expected_type)
        token, term = self.token, self.parse_sum()
        actual_type, is_variable = NUMERIC, False
        if (
            isinstance(term, Name)
            and term.indices
            and term.name in self.conventions.index_functions
        ):
            actual_type = self.conventions.index_functions[term.name][1]
        elif isinstance(term, Name) and str(term) in self.vocabulary.indices:
            actual_type, is_variable = self.vocabulary.indices[term.name], True
        if actual_type != expected_type and not isinstance(term, Number):
            reason = f"{format_text(term)} has the type {actual_type}, not {expected_type}."
            raise self.build_error(reason, token)
        return str(term) if is_variable else term

    def _parse_application(self, name: str, token: Token) -> Term:
        """Parse what follows `name`: a size as a subscript, a power, and the arguments."""
        types, sizes = self.vocabulary.names[name], dict[str, Term]()
        if self.accept_token("_"):
            if not any(iter_names(subscript := self.parse_script())):
                raise self.build_error(f"{name} takes no such subscript.", token)
            self.add_size(sizes, name, subscript, token)
        explicit_types = types[:-1] if types[-1:] == (OUTCOME,) else types
        power = (
            self._parse_early_power(name, token)
            if explicit_types and self.accept_token("**")
            else None
        )
        arguments: list[str | Term] = []
        is_outcome_next = types and self.vocabulary.indices.get(self.peek_text(1)) == OUTCOME
        if self.peek_text() in CLOSERS and (
            explicit_types or is_outcome_next or self._is_size_start(name)
        ):
            with self.consume_brackets():
                while True:
                    if len(arguments) < len(types):
                        arguments.append(self.parse_argument(types[len(arguments)]))
                    else:
                        size = self.consume_token().text if self.peek_text(1) == "==" else None
                        self.accept_token("==")
                        self.add_size(sizes, name, self.parse_sum(), token, size)
                    if not self.accept_token(",", ";"):
                        break
        if len(arguments) < len(explicit_types):
            expected = " and ".join(f"one {argument_type}" for argument_type in explicit_types)
            raise self.build_error(f"{name} takes {expected}, in brackets.", token)
        if len(arguments) < len(types):
            arguments.append(next(v for v, t in self.vocabulary.indices.items() if t == OUTCOME))
        if explicit_types and (size := self._find_bracketed_size()):
            self._parse_trailing_size(sizes, name, size, token)
        term = build_name(name, tuple(arguments), sizes)
        return Apply("**", (term, power)) if power else term

    def _parse_early_power(self, name: str, token: Token) -> Term:
        """Parse the 2 of π²(x). Another superscript may be a cycle, inverse or matrix power."""
        power = self.parse_script()
        is_negative = isinstance(power, Apply) and power.operation == "neg"
        if power == ONE or is_negative or any(iter_names(power)) or self.vocabulary.names[name][1:]:
            raise self.build_error(
                "this superscript may be a cycle, an inverse or a matrix power, which have no "
                f"name. For a power of the value, write {name}(...)^({format_text(power)}).",
                token,
            )
        return power

    # ---- Other sample sizes

    def _get_bracketed_names(self) -> set[str]:
        """Return the names in the group that opens here, other than numeric variables."""
        group = self.tokens[self.index : skip_group(self.tokens, self.index)]
        words = (token.text for token in group if token.kind == "name")
        return {word for word in words if self.vocabulary.indices.get(word) != NUMERIC}

    def _find_bracketed_size(self) -> str | None:
        """Return the sample size if it is the only name in round brackets that open here."""
        words = self._get_bracketed_names() if self.peek_text() == "(" else set()
        return words.pop() if len(words) == 1 and words <= {*self.conventions.sizes} else None

    def _is_size_start(self, name: str) -> bool:
        """Return whether the brackets after `name`, which takes no index, hold a size."""
        sizes, words = self.conventions.sizes, self._get_bracketed_names()
        if (
            not sizes
            or name in sizes
            or self.peek_text() == "{"
            or self.token.spacing >= Spacing.GAP
        ):
            return False
        if self.peek_text(1) in sizes and self.peek_text(2) == "==":
            return True
        is_size = not words or self._find_bracketed_size() is not None
        # The token of a LaTeX command includes a space after it, and ^{τ} has lost its braces.
        has_space = self.token.spacing or self.text[self.tokens[self.index - 1].end - 1] == " "
        if is_size == bool(has_space or self.peek_text(-2) == "**") and (
            is_size or words & {*sizes}
        ):
            first, second = (
                f"{name}*(...) for a product",
                f"{name}({min(sizes)}=...) for another size",
            )
            raise self.build_ambiguity(self.token, f"{name}(...)", first, second)
        return is_size

    def _parse_trailing_size(
        self, sizes: dict[str, Term], name: str, size: str, token: Token
    ) -> None:
        """Parse the second brackets of M(x, z)(V + 1), unless they can only hold a factor."""
        if not self.vocabulary.is_size_dependent(name, size):
            return
        # A lone (V) is never a factor, so it shows what such brackets mean throughout the text.
        if f")({size})" not in self.text:
            first, second = (
                f"{name}(...)*(...) for a product",
                f"{name}(..., {size}=...) for another size",
            )
            raise self.build_ambiguity(self.token, f"{name}(...)(...)", first, second)
        self.add_size(sizes, name, self.parse_script(), token)

    def add_size(
        self, sizes: dict[str, Term], name: str, value: Term, token: Token, size: str | None = None
    ) -> None:
        """Record in `sizes` that `name` is evaluated with the sample size `size` set to `value`.

        By default `size` is the one that `value` mentions, or the first one if `value` is constant.
        """
        declared, symbols = list(self.conventions.sizes), collect_free_symbols(value)
        if size is None:
            is_constant = not symbols and not self.vocabulary.names[name]
            candidates = declared[:1] if is_constant else [s for s in declared if s in symbols]
            size = candidates[0] if len(candidates) == 1 else None
            if size and not all(map(_is_integer_operation, iter_subterms(value))):
                text = format_text(value)
                first, second = f"{name}*({text}) for a product", f"{size}={text} for another size"
                raise self.build_ambiguity(token, f"{name}({text})", first, second)
        if size not in declared or size in sizes:
            example = (
                f" Name another size, as in {declared[0]}={declared[0]}+1." if declared else ""
            )
            raise self.build_error(f"{name} takes no such argument.{example}", token)
        if not self.vocabulary.is_size_dependent(name, size):
            raise self.build_error(
                f"{name} does not depend on {size}, so it takes no such size, and a sample's own "
                "value has no name. For a product, write *.",
                token,
            )
        if value != Name(size):
            sizes[size] = value

    # ---- Variables, and names that are not declared

    def parse_identifier(self) -> Term:
        """Parse a variable that is used as a number, or an index function such as h(x)."""
        token, word = self.token, self.peek_text()
        if self.vocabulary is UNDECLARED:
            word, variables = self._take_identifier(), list[str]()
            if self.peek_text() in CLOSERS:
                with self.consume_brackets():
                    while not variables or self.accept_token(","):
                        variables.append(self.parse_variable())
            return Name(word, tuple(variables))
        if word in self.conventions.index_functions and self.peek_text(1) == "(":
            self.consume_token()
            with self.consume_brackets():
                argument = self.parse_argument(self.conventions.index_functions[word][0])
            return build_name(word, (argument,))
        if (variable_type := self.vocabulary.indices.get(word)) is None:
            word = self._take_identifier()
            hint = suggest_name(word, [*self.vocabulary.names, *FUNCTIONS, "E"], 24)
            raise UnknownNameError(self.text, token.position, f"unknown name {word!r}. {hint}")
        if variable_type not in (NUMERIC, *self.conventions.numbered_types):
            raise self.build_error(f"{word} has the type {variable_type}, and is not a number.")
        self.consume_token()
        if self.peek_text() == "(" and self.peek_text(2) == ")" and not self.token.spacing:
            raise self.build_error(f"{word} is a variable, not a function.", token)
        return Name(word)

    def _take_identifier(self) -> str:
        """Consume the tokens of one identifier, and return it as typed, with Greek spelled out."""
        token = self.consume_token()
        match = _IDENTIFIER.match(self.text, token.position)
        if not match or (
            match.end() <= token.end and (match[0] == "lambda" or not match[0].isascii())
        ):
            return token.text
        while self.token.kind != "end" and self.token.position < match.end():
            self.consume_token()
        return match[0].translate(_SUBSCRIPT_DIGITS)


class _ArgumentMismatch(Exception):
    """The tokens in a slot are not an argument of that slot's type."""


def _is_integer_operation(term: Term) -> bool:
    if isinstance(term, Apply):
        return term.operation in ("+", "-", "*", "**")
    return not isinstance(term, Number) or term.value.denominator == 1


def merge_variables(tokens: list[Token], variables: Iterable[str]) -> list[Token]:
    """Return `tokens` with each of `variables`, such as x_0 or `lambda`, as one token."""
    spellings = {split_symbol(v): v for v in variables if split_symbol(v) != (v,)}
    merged: list[Token] = []
    for token in tokens:
        merged.append(token)
        for texts, variable in spellings.items():
            if tuple(part.text for part in merged[-len(texts) :]) == texts:
                first = merged[-len(texts)]
                merged[-len(texts) :] = [first._replace(kind="name", text=variable, end=token.end)]
    return merged
