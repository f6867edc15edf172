"""Arithmetic: sums, products with or without a sign, powers, bars, fractions and functions."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from rrla.errors import InputError
from rrla.formula.lexer import CLOSERS, KEYWORDS, Spacing, Token, skip_group
from rrla.formula.parser.cursor import MAX_TOKENS, TOO_LONG, UNDECLARED
from rrla.formula.parser.names import NameParser
from rrla.formula.parser.patterns import MEAN_OPERATORS
from rrla.formula.printer import format_text
from rrla.formula.syntax import (
    FUNCTIONS,
    NUMERIC,
    ONE,
    RELATIONS,
    ZERO,
    Apply,
    Indicator,
    Name,
    Number,
    Term,
    build_name,
    collect_free_symbols,
)
from rrla.setting.numbers import parse_number

REDUCERS = ("E", "sum", "min", "max")
OPERATOR_NAMES = (*FUNCTIONS, *MEAN_OPERATORS, "sum", "sign", "frac", "lim", "e")


class Factor(NamedTuple):
    operator: str  # "*" or "/", which joins it to the factors before it
    term: Term
    token: Token  # its first


def multiply_factors(factors: Sequence[Factor]) -> Term:
    product = factors[0].term
    for factor in factors[1:]:
        product = Apply(factor.operator, (product, factor.term))
    return product


class TermParser(NameParser):
    """`is_operand` marks a factor that is a denominator, an exponent or a function's argument.

    There, the extent of an operator without brackets, such as Σ, changes the value.
    """

    @abstractmethod
    def parse_operator(self, token: Token, is_operand: bool) -> Term:
        """Parse a sum, extremum, mean or limit, whose first token `token` has been consumed."""

    def parse_sum(self) -> Term:
        first_token, term = self.token, self._parse_addends()
        if word := self.accept_token("at"):
            return self._parse_size_suffix(term, first_token, word)
        return term

    def _parse_addends(self) -> Term:
        term = multiply_factors(self.parse_factors())
        while self.peek_text() in ("+", "-"):
            if self.token.spacing >= Spacing.GAP and self._is_between_comparisons():
                first, second = "the expression on one line", "'and' between two comparisons"
                raise self.build_ambiguity(self.token, "a sign after a break", first, second)
            term = Apply(self.consume_token().text, (term, multiply_factors(self.parse_factors())))
        return term

    def _is_between_comparisons(self) -> bool:
        """Return whether a relation precedes this token, and another follows it in its row."""
        for token in self.iter_level(self.index + 1):
            is_new_row = token.spacing == Spacing.ROW and "&" not in self.get_gap_before(token)[:2]
            if token.text in KEYWORDS or is_new_row:
                break
            if token.text in RELATIONS:
                return any(before.text in RELATIONS for before in self.tokens[: self.index])
        return False

    def _parse_size_suffix(self, term: Term, first_token: Token, word: Token) -> Term:
        """Parse the size in `M(x, x) at 2V`. The quantity and the size must each stand alone."""
        value, sizes = self._parse_addends(), dict[str, Term]()
        numeric = {v for v, v_type in self.vocabulary.indices.items() if v_type == NUMERIC}
        is_size = collect_free_symbols(value) <= {*self.conventions.sizes, *numeric}
        is_assignment = isinstance(value, Name) and self.peek_text() == "=="  # as in `at T = 5`
        is_quantity = isinstance(term, Name) and term.name in self.vocabulary.names
        if not (is_size and is_quantity) or is_assignment or first_token.text in CLOSERS:
            raise self.build_error("give a size among the arguments, as in V=2*V.", word)
        assert isinstance(term, Name)
        self.add_size(sizes, term.name, value, first_token)
        return build_name(term.name, term.indices, sizes)

    def parse_factors(self, stop_words: Sequence[str] = ()) -> list[Factor]:
        """Parse a product. It ends before a factor that starts with one of `stop_words`."""
        token = self.token
        factors = [Factor("*", self.parse_factor(), token)]
        follows_open_mean = self.open_mean_end == self.index
        while self.peek_text(self.peek_text() in ("*", "/")) not in stop_words:
            if not (sign := self.accept_token("*", "/")):
                if not self.is_factor_start():
                    break
                self.implicit_products.add(self.index)
                if len(self.tokens) + len(self.implicit_products) > MAX_TOKENS:
                    raise InputError(TOO_LONG)
            token, start, operator = self.token, self.index, sign.text if sign else "*"
            term = self.parse_factor(is_operand=operator == "/")
            if not sign:
                self._check_juxtaposition(factors[-1], term, start)
            if follows_open_mean and self.find_random_variables(term):
                raise self.build_ambiguity(token, "E a b", "E(a*b)", "E(a)*b")
            follows_open_mean |= self.open_mean_end == self.index
            factors.append(Factor(operator, term, token))
        return factors

    def _check_juxtaposition(self, previous: Factor, term: Term, start: int) -> None:
        """Reject `term`, whose tokens begin at `start`, if it need not be a factor of a product."""
        token, left, right = self.tokens[start], format_text(previous.term), format_text(term)
        follows_number = self.tokens[start - 1].kind == "number" and isinstance(
            previous.term, Number
        )
        is_numeral = token.kind == "number" and not isinstance(term, Indicator | Name)
        if is_numeral or (follows_number and previous.term in (ZERO, ONE) and token.text != "frac"):
            raise self.build_error("an operator is missing. Write * for a product.", token)
        if previous.operator == "/":
            first, second = f"a/({left}*{right})", f"a/{left}*{right}"
            raise self.build_ambiguity(token, f"a/{left} {right}", first, second)
        if follows_number and token.text == "frac" and not collect_free_symbols(term):
            first, second = f"{left} + {right}", f"{left}*{right}"
            raise self.build_ambiguity(token, "a number before a fraction", first, second)
        if token.text in CLOSERS and token.spacing and isinstance(term, Number):
            first, second = f"*{right} for a factor", "nothing for an equation number"
            raise self.build_ambiguity(token, f"({right})", first, second)
        if token.text == "(" and isinstance(term, Name) and term.name in self.conventions.sizes:
            raise self.build_error(f"give a size among the arguments, as in {right}=2.", token)

    def parse_factor(self, is_operand: bool = False) -> Term:
        if sign := self.accept_token("+", "-"):
            with self.push_nesting_level(self.is_inside_bars):
                term = self.parse_factor(is_operand)
            return term if sign.text == "+" else Apply("neg", (term,))
        term = self.parse_atom(is_operand)
        if self.accept_token("!"):
            term = Apply("factorial", (term,))
        if self.accept_token("**"):
            return Apply("**", (term, self._parse_exponent(isinstance(term, Number))))
        return term

    def _parse_exponent(self, is_base_constant: bool) -> Term:
        first_token = self.token
        with self.push_nesting_level(self.is_inside_bars):
            if (
                first_token.text == "{"
                and self.tokens[skip_group(self.tokens, self.index)].text != "**"
            ):
                return self.parse_group()
            exponent = self.parse_factor(is_operand=True)
        last_character, text = self.text[self.tokens[self.index - 1].end - 1], format_text(exponent)
        if last_character.isascii() and last_character.isalnum():  # no bracket ends the exponent
            if self.peek_text() == "/" and text in ("1", "-1") and self.peek_text(1).isdecimal():
                first, second = f"a^({text}/{self.peek_text(1)})", f"(a^{text})/{self.peek_text(1)}"
                raise self.build_ambiguity(
                    self.token, f"a^{text}/{self.peek_text(1)}", first, second
                )
            is_attached = is_base_constant and not self.token.spacing
            if self.is_factor_start() and (first_token.text == "-" or is_attached):
                raise self.build_ambiguity(
                    self.token, f"a^{text} b", f"a^({text}*b)", f"a^({text})*b"
                )
        return exponent

    def parse_group(self) -> Term:
        with self.consume_brackets():
            return self.parse_sum()

    def parse_script(self) -> Term:
        """Parse a subscript, superscript or LaTeX argument, which is a group or one token."""
        if self.peek_text() in CLOSERS:
            return self.parse_group()
        if self.token.kind == "number":
            return self._parse_number()
        if self.vocabulary.indices.get(self.peek_text()) == NUMERIC:
            return Name(self.consume_token().text)
        if self.vocabulary.names.get(self.peek_text()) == () and self.peek_text(1) != "_":
            return Name(self.consume_token().text)
        raise self.build_unexpected("a number, a variable or a group in braces")

    def _parse_command_argument(self) -> Term:
        """As in LaTeX, an argument without braces is a single digit: \\frac12 is 1/2."""
        token = self.token
        if token.kind == "number" and len(token.text) > 1:
            if not token.text.isdecimal():
                raise self.build_unexpected("a group in braces")
            digit, rest = token._replace(text=token.text[0]), token.text[1:]
            self.tokens[self.index : self.index + 1] = digit, token._replace(text=rest)
        return self.parse_script()

    def _parse_number(self) -> Number:
        try:
            number = Number(parse_number(self.peek_text()))
        except InputError as error:
            raise self.build_error(str(error)) from None
        self.consume_token()
        return number

    def parse_atom(self, is_operand: bool) -> Term:
        token = self.token
        if token.kind == "slot" and token.text in self.slots:
            value = self.slots[self.consume_token().text]
            return Name(value) if isinstance(value, str) else value
        if term := self.parse_declared():
            return term
        if token.text == "1" and self.is_proposition_start(self.index + 1):
            self.consume_token()
            return self.parse_event()
        if token.text in CLOSERS:
            return self.parse_group()
        if token.text == "|" and token.kind != "closing":
            return self._parse_absolute_value()
        if token.kind == "number":
            return self._parse_number()
        if token.kind != "name" or (token.text in KEYWORDS and self.vocabulary is not UNDECLARED):
            raise self.build_unexpected("a number or a name")
        if not self._is_operator_start():
            return self.parse_identifier()
        is_call = self.peek_text(1) in CLOSERS  # its brackets count as the level of nesting
        with nullcontext() if is_call else self.push_nesting_level(self.is_inside_bars):
            return self._parse_function(self.consume_token(), is_operand)

    def _is_operator_start(self) -> bool:
        if self.vocabulary is not UNDECLARED:
            return (
                self.peek_text() in OPERATOR_NAMES
                and self.peek_text() not in self.vocabulary.indices
            )
        is_symbol = self.text[self.token.position] in "\\√"
        is_call = self.peek_text() in (*FUNCTIONS, *REDUCERS) and self.peek_text(1) in CLOSERS
        return is_call or (is_symbol and self.peek_text() in OPERATOR_NAMES)

    def is_proposition_start(self, index: int) -> bool:
        """Return whether brackets open at `index` that directly contain a relation or a keyword."""
        words = (*RELATIONS, *KEYWORDS)
        is_opener = self.tokens[index].text in CLOSERS
        if is_opener and self.tokens[skip_group(self.tokens, index + 1)].text in CLOSERS.values():
            return self.is_proposition_start(index + 1)
        return is_opener and any(
            t.text in words and t.text != "at" for t in self.iter_level(index + 1)
        )

    def parse_event(self) -> Indicator:
        with self.consume_brackets():
            return Indicator(self.parse_condition())

    def _parse_absolute_value(self) -> Term:
        opener = self.consume_token()
        with self.push_nesting_level(is_inside_bars=opener.kind == "sign"):
            term = self.parse_sum()
        closer = self.expect_token("|")
        is_detached = self.token.spacing > closer.spacing
        if (
            closer.kind == "sign"
            and self.is_factor_start()
            and self.peek_text() != "|"
            and not is_detached
        ):
            for token in self.iter_level():
                if token.text in (*RELATIONS, *KEYWORDS):
                    break
                if token.text == "|":
                    first, second = "abs(a)*b*abs(c)", "abs(a*abs(b)*c)"
                    raise self.build_ambiguity(closer, "|a|b|c|", first, second)
        return Apply("abs", (term,))

    def _parse_function(self, token: Token, is_operand: bool) -> Term:
        is_command = self.text[token.position] == "\\"
        match token.text:
            case "e":
                return Apply(
                    "exp", (self._parse_exponent(True) if self.accept_token("**") else ONE,)
                )
            case "frac" | "binomial" if is_command or token.text == "frac":
                operands = self._parse_command_argument(), self._parse_command_argument()
                return Apply("/" if token.text == "frac" else token.text, operands)
            case "sqrt" if is_command and self.peek_text() == "[":
                exponent = Apply("/", (ONE, self.parse_group()))
                return Apply("**", (self._parse_command_argument(), exponent))
            case "log" if self.accept_token("_"):
                base = Apply("log", (self.parse_script(),))
                return Apply("/", (self._parse_unary_function(token), base))
            case "sqrt" | "exp" | "log":
                return self._parse_unary_function(token)
            case "abs" | "sign" | "factorial" | "binomial":
                return Apply(token.text, self.parse_operands(token, 1 + (token.text == "binomial")))
        return self.parse_operator(token, is_operand)

    def parse_term_list(self) -> list[Term]:
        terms = [self.parse_sum()]
        while self.accept_token(","):
            terms.append(self.parse_sum())
        return terms

    def parse_operands(self, token: Token, count: int) -> tuple[Term, ...]:
        with self.consume_brackets():
            operands = self.parse_term_list()
        if len(operands) != count:
            expected = ("one argument", "two arguments")[count - 1]
            raise self.build_error(f"{token.text} takes {expected}, got {len(operands)}.", token)
        return tuple(operands)

    def _parse_unary_function(self, token: Token) -> Term:
        """Parse the argument of sqrt, exp or log. Without brackets, no factor may follow it."""
        function = token.text
        # LaTeX does not show the braces of \log{2}V.
        is_invisible = function == "log" and self.text.startswith("{", self.token.position)
        if self.peek_text() in CLOSERS and not is_invisible:
            return Apply(function, self.parse_operands(token, 1))
        operand = self.parse_factor(is_operand=True)
        is_sign_next = self.peek_text() == "/" or (self.peek_text() == "*" and function != "sqrt")
        is_function_next = self.peek_text(is_sign_next) in ("log", "exp", "sqrt")
        if (is_sign_next or self.is_factor_start()) and not is_function_next:
            text, sign = format_text(operand), "/" if self.peek_text() == "/" else "*"
            first, second = f"{function}({text}{sign}b)", f"{function}({text}){sign}b"
            raise self.build_ambiguity(self.token, f"{function} {text}{sign}b", first, second)
        return Apply(function, (operand,))
