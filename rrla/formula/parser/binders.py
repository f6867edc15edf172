"""Operators that bind a variable: sums, extrema, means and limits, and the ranges they run over."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rrla.formula.lexer import CLOSERS, Token, skip_group, tokenize_text
from rrla.formula.parser.cursor import UNDECLARED
from rrla.formula.parser.patterns import MEAN_OPERATORS, split_symbol
from rrla.formula.parser.terms import REDUCERS, TermParser, multiply_factors
from rrla.formula.printer import format_text
from rrla.formula.syntax import (
    NUMERIC,
    TWO,
    Apply,
    Connective,
    Formula,
    Indicator,
    Membership,
    Moment,
    Name,
    Number,
    Proposition,
    Quantified,
    Reduce,
    Shifted,
    Term,
    collect_free_symbols,
    find_free_variables,
    get_children,
    iter_names,
)

NO_SUCH_LIMIT = "this limit has no name, so it cannot be evaluated."
_POWER_READINGS = "E(a - b)^2", "E((a - b)^2)", "(E(a - b))^2"


@dataclass
class Binder:
    """The variables that a sum or a quantifier introduces, and the conditions on their values."""

    start: int  # the index of its first token
    variables: list[str] = field(default_factory=list)
    conditions: list[Proposition] = field(default_factory=list)
    # The variables of a range such as `x != z`, which binds the first and may bind the second.
    pairs: list[tuple[str, str]] = field(default_factory=list)

    def has_inequation(self, first: str, second: str) -> bool:
        return Formula(Name(first), "!=", Name(second)) in self.conditions


def split_conjunction(proposition: Proposition) -> tuple[Proposition, ...]:
    is_conjunction = isinstance(proposition, Connective) and proposition.operator == "and"
    return proposition.operands if is_conjunction else (proposition,)  # type: ignore[union-attr]


def _is_sum(term: Term) -> bool:
    return isinstance(term, Apply) and term.operation in ("+", "-")


class BinderParser(TermParser):
    # ---- Ranges

    def is_bindable(self, offset: int = 0) -> bool:
        word = self.peek_text(offset)
        return word in self.vocabulary.indices or word in self.conventions.sizes

    def parse_set(self, variables: Sequence[str]) -> list[Proposition]:
        """Parse `in SET` or `notin SET`. Return no condition if the set holds the whole type."""
        is_negated = self.expect_token("in", "notin").text == "notin"
        token, types = self.token, {self.vocabulary.indices.get(v) for v in variables}
        for name in self.conventions.subsets:
            if types == {*self.vocabulary.names[name]} and self.accept_sequence(
                *split_symbol(name)
            ):
                members = [Membership(Name(name, (variable,))) for variable in variables]
                return [Connective("not", (m,)) if is_negated else m for m in members]
        ranges = {str(self.vocabulary.ranges.get(v, "integers >= 1")) for v in variables}
        is_numeric = types <= {NUMERIC, None}
        universal = [
            s for s, s_type in self.conventions.universal_sets.items() if types == {s_type}
        ]
        universal += ["N"] * (is_numeric and ranges <= {"integers >= 0", "integers >= 1"})
        universal += ["R"] * (is_numeric and ranges == {"reals"})
        if not is_negated and any(self.accept_sequence(*split_symbol(name)) for name in universal):
            return []
        raise self.build_error(f"this is not a set of values of {', '.join(variables)}.", token)

    def parse_binder_item(self, binder: Binder, bare_variables: list[str]) -> None:
        """Add to `binder` one variable, with any `in SET`, or one comparison that introduces one.

        `bare_variables` are those just listed with no range, to which a set applies too.
        """
        token, start = self.token, self.index
        is_compared = self.peek_text(1) in ("==", "!=", "<", "<=", ">", ">=")
        is_call = self.peek_text() in self.conventions.index_functions and self.peek_text(1) == "("
        if self.vocabulary is UNDECLARED:
            binder.variables.append(self.parse_variable())
        elif self.is_bindable() and not is_compared and not is_call and self.peek_text(1) != "+":
            variable = self.consume_token().text
            binder.variables += [variable] * (variable not in binder.variables)
            bare_variables.append(variable)
            if self.peek_text() in ("in", "notin"):
                types = self.vocabulary.indices
                same_type = [v for v in bare_variables if types.get(v) == types.get(variable)]
                binder.conditions += self.parse_set(same_type)
                bare_variables.clear()
        else:
            condition = self.parse_assertion()
            symbols = collect_free_symbols(condition)
            types = self.vocabulary.indices
            words = ["", *(t.text for t in self.tokens[start : self.index + 1])]
            mentioned = [  # without the h of h(x), but with that of r_h(x)
                word
                for before, word, after in zip(words, words[1:], words[2:], strict=False)
                if word in symbols & {*types, *self.conventions.sizes}
                and (word not in self.conventions.index_functions or after != "(" or before == "_")
            ]
            variable = mentioned[0] if mentioned else ""
            variable_type = types.get(variable, NUMERIC)
            listed = [v for v in bare_variables if types.get(v, NUMERIC) == variable_type]
            if listed and symbols.isdisjoint(listed):
                first, second = f"a range for {listed[0]} too", f"{listed[0]} last if it has none"
                raise self.build_ambiguity(token, "a range after a list", first, second)
            if variable not in ("", *binder.variables):
                binder.variables.append(variable)
                is_bare = Name(variable) in get_children(split_conjunction(condition)[0])
                binder.pairs += [
                    (variable, other)
                    for other in mentioned
                    if other in types.keys() - {*binder.variables}
                    and (types[other] == types.get(variable) or not is_bare)
                ]
            binder.conditions += split_conjunction(condition)
            # In `1 <= h, g <= k`, both bounds may apply to both variables.
            bare_variables[:] = [variable] * (words[-2] == variable)

    def is_declared_before(self, first: str, second: str) -> bool:
        variables = list(self.vocabulary.indices)
        return variables.index(first) < variables.index(second)

    def require_outer_occurrence(self, binder: Binder, pair: tuple[str, str], start: int) -> None:
        """Have `expect_end` reject `binder`, unless `pair[1]` occurs outside its scope."""
        token, (first, second) = self.tokens[start], pair
        text = " and ".join(map(format_text, binder.conditions))
        both = f"'{first}, {second} with {text}' to bind both"
        alone = f"'{first} with {text}' to bind {first} alone"
        error = self.build_ambiguity(token, f"the range {text}", both, alone)
        self.range_scopes.append((second, range(token.position, self.token.position), error))

    def expect_end(self) -> None:
        if self.token.kind != "end":
            raise self.build_unexpected("an operator")
        for variable, own_scope, error in self.range_scopes:
            if error is None:
                continue
            scopes = [
                scope
                for other, scope, other_error in self.range_scopes
                if other == variable and (other_error or own_scope.start not in scope)
            ]
            positions = (token.position for token in self.tokens if token.text == variable)
            if all(any(position in scope for scope in scopes) for position in positions):
                raise error

    def _parse_index_range(self, binder: Binder) -> None:
        """Parse the variables of a sum, their ranges, and any filter after `if` or a colon."""
        bare_variables: list[str] = []
        self.parse_binder_item(binder, bare_variables)
        while self.accept_token(","):
            self.parse_binder_item(binder, bare_variables)
        binder.conditions = [c for c in binder.conditions if not self._is_whole_range(binder, c)]
        if self.accept_token("if", "where", "with", "such that", ":", "|"):
            binder.conditions += split_conjunction(self.parse_condition())

    def _is_whole_range(self, binder: Binder, condition: Proposition) -> bool:
        """Return whether a listed variable's bound is its declared one. Reject one outside it."""
        if not isinstance(condition, Formula) or condition.relation in ("==", "!="):
            return False
        low, high = (condition.left, condition.right)[:: 1 if "<" in condition.relation else -1]
        for variable in binder.variables:
            declared = self.vocabulary.ranges.get(variable)
            if Name(variable) not in (low, high) or variable in self.vocabulary.infinite:
                continue
            bound, is_strict = high if low == Name(variable) else low, "=" not in condition.relation
            if declared and declared.last:
                if isinstance(bound, Name) and self.vocabulary.ranges.get(bound.name) == declared:
                    return False
                if bound is low and isinstance(bound, Number) and bound.value in declared:
                    return bound.value == declared.low and not is_strict
                parser = type(self)(self.text, tokenize_text(declared.last), self.vocabulary)
                last = format_text(parser.parse_sum())
                if bound is high and format_text(bound) in (last, f"{last} - 1"):
                    return not is_strict and not format_text(bound).endswith("- 1")
            if self.vocabulary.indices.get(variable) in (NUMERIC, *self.conventions.numbered_types):
                raise self.build_error(
                    f"the bound {format_text(bound)} may lie outside the range of {variable}. "
                    f"To filter that range, write sum(... for {variable} if ...).",
                    self.tokens[binder.start],
                )
        return False

    def _parse_subscript_range(self) -> Binder:
        """Parse the range of Σ_x, Σ_{z ≠ x} or Σ_{i=1}^m."""
        binder = Binder(self.index)
        if self.peek_text() not in CLOSERS:
            binder.variables.append(self.parse_variable())
            return binder
        with self.consume_brackets():
            self._parse_index_range(binder)
        match binder.conditions:
            case [Formula(Name(variable, ()) as index, "==", first)] if self.accept_token("**"):
                last = self.parse_atom(True) if self.peek_text() == "k" else self.parse_script()
                bounds = [Formula(index, ">=", first), Formula(index, "<=", last)]
                if self.vocabulary.indices[variable] not in (
                    NUMERIC,
                    *self.conventions.numbered_types,
                ):
                    raise self.build_error(f"{variable} is not a number, so it has no bounds.")
                binder.conditions = [b for b in bounds if not self._is_whole_range(binder, b)]
                binder.pairs.clear()
            case [Formula(Name(_, ()), "==", Number())]:
                raise self.build_unexpected("an upper bound")
        return binder

    # ---- Sums and extrema

    def parse_operator(self, token: Token, is_operand: bool) -> Term:
        start = self.index - 1
        if token.text == "lim":
            variable = self.parse_limit_variable() if self.accept_token("_") else None
            if limit := self.parse_limit_body(variable):
                return limit
            raise self.build_error(NO_SUCH_LIMIT, token)
        if token.text == "E" and not self.accept_sequence("_", "pi") and self.accept_token("_"):
            binder = self._parse_subscript_range()
            is_call = self.peek_text() in CLOSERS
            body = (
                self.parse_group() if is_call else self._parse_open_body(token, binder, is_operand)
            )
            if self.peek_text() == "**" and _is_sum(body):
                raise self.build_ambiguity(token, *_POWER_READINGS)
            return self._build_reduction(token, binder, body, start)
        if token.text in REDUCERS and self.accept_token("_"):
            binder = self._parse_subscript_range()
            body = self._parse_open_body(token, binder, is_operand)
            return self._build_reduction(token, binder, body, start)
        if token.text in ("E", "P") and self._mark_conditioning_bar():
            return self._parse_conditional_mean(token)
        if token.text == "P":
            if not self.is_proposition_start(self.index):
                raise self.build_error("P takes an event, as in P(a > b).", token)
            return self._build_moment(token, (self.parse_event(),))
        if token.text in ("Var", "Cov"):
            return self._build_moment(token, self.parse_operands(token, 1 + (token.text == "Cov")))
        if token.text == "E" and self.peek_text() not in CLOSERS:
            random = list(filter(self.vocabulary.is_random, self.vocabulary.indices))
            binder = Binder(start, [*random, self.conventions.mean_variable])
            return self._build_moment(token, (self._parse_open_body(token, binder, is_operand),))
        return self._parse_reducer_call(token, start)

    def _mark_conditioning_bar(self) -> bool:
        """If the brackets that open here hold one unpaired bar, give it the kind "closing"."""
        level = list(self.iter_level(self.index + 1)) if self.peek_text() in CLOSERS else []
        bars = [token for token in level if token.text == "|" and token.kind == "sign"]
        if len(bars) % 2 == 0:
            return False
        indices = [self.tokens.index(bar) for bar in bars[::2]]
        if bars[1:]:  # the others delimit absolute values, which have no space inside
            indices = [n for n in indices if self.tokens[n].spacing and self.tokens[n + 1].spacing]
        if len(indices) != 1:
            raise self.build_ambiguity(
                bars[0], "this bar", "abs(...) for absolute values", "no condition"
            )
        self.tokens = [*self.tokens]
        self.tokens[indices[0]] = self.tokens[indices[0]]._replace(kind="closing")
        return True

    def _parse_conditional_mean(self, token: Token) -> Term:
        """Parse the brackets of E(a | event) or P(event | event), as a ratio of two means."""
        with self.consume_brackets():
            subject = self.parse_condition() if token.text == "P" else self.parse_sum()
            bar, condition = self.expect_token("|"), self.parse_condition()
        if not self.find_random_variables(condition):
            raise self.build_error("the condition of a mean must have a random variable.", bar)
        if isinstance(subject, Formula | Membership | Connective | Quantified):
            joint: Term = Indicator(Connective("and", (subject, condition)))
        else:
            joint = Apply("*", (subject, Indicator(condition)))
        probability = self._build_moment(token._replace(text="P"), (Indicator(condition),))
        return Apply("/", (self._build_moment(token, (joint,)), probability))

    def parse_limit_variable(self) -> str:
        """Parse `n`, `n -> ∞` or `{n -> ∞}`."""
        is_braced = self.accept_token("{")
        if not self.is_bindable():
            raise self.build_unexpected("the variable of the limit")
        variable = self.consume_token().text
        if self.accept_token("->"):
            self.accept_token("+")
            self.expect_token("infty", "min")  # `inf` is lexed as the infimum
        if is_braced:
            self.expect_token("}")
        return variable

    def _parse_reducer_call(self, token: Token, start: int) -> Term:
        """Parse the brackets of E(a), max(a, b) or sum(a for x)."""
        binder = Binder(self.index)
        with self.consume_brackets() as opener:
            operands = self.parse_term_list()
            while len(operands) == 1 and self.accept_token("for", "forall", ":"):
                self._parse_index_range(binder)
        if binder.variables or binder.conditions:
            return self._build_reduction(token, binder, operands[0], start, is_call=True)
        if token.text == "E" and len(operands) == 1:
            body = operands[0]
            if self._is_power_inside_mean(token, opener, body):
                self.consume_token()
                body = Apply("**", (body, self.parse_factor(is_operand=True)))
            mean = self._build_moment(token, (body,))
            is_call = self.text.startswith("E(", token.position)
            return replace(mean, is_call=is_call) if isinstance(mean, Reduce) else mean
        if token.text not in ("min", "max") or len(operands) == 1:
            raise self.build_error(f"say over what: {token.text}(... for x).", token)
        tokens = self.tokens[start : self.index]
        for (before, comma), after in zip(pairwise(tokens), tokens[2:], strict=False):
            is_numeral = before.kind == after.kind == "number" and comma.text == ","
            if is_numeral and not after.spacing and len(operands) > 2:
                first, second = "one number without a comma", "a space after the comma"
                raise self.build_ambiguity(comma, f"{before.text},{after.text}", first, second)
        return Apply(token.text, tuple(operands))

    def _is_power_inside_mean(self, token: Token, opener: Token, body: Term) -> bool:
        """Return whether a power follows that belongs to the random sum `body`, as in E(a - b)^2.

        That of E[a - b]^2 belongs to the mean. Reject either if the text suggests the other.
        """
        if not (self.peek_text() == "**" and _is_sum(body) and self.find_random_variables(body)):
            return False
        if opener.text == "(":  # Python's **, or another mean with a power in its brackets
            starts = (n for n, t in enumerate(self.tokens) if t.text == "E" and t is not token)
            means = (self.tokens[n : skip_group(self.tokens, n + 1)] for n in starts)
            is_ambiguous = self.text.startswith("**", self.token.position) or any(
                t.text == "**" for mean in means for t in mean
            )
        else:  # a variance, as in E[a - E(a)]^2
            is_ambiguous = any(isinstance(term, Moment) for term in get_children(body))
        if is_ambiguous or (opener.text == "(" and not self.conventions.allows_power_inside_mean):
            raise self.build_ambiguity(token, *_POWER_READINGS)
        return opener.text == "("

    def _parse_open_body(self, token: Token, binder: Binder, is_operand: bool) -> Term:
        """Parse the product after an operator that has no brackets.

        Reject final factors without the bound variable, if moving them outside changes the value.
        """
        factors = self.parse_factors(MEAN_OPERATORS if token.text == "E" else ())
        is_bound = [not collect_free_symbols(f.term).isdisjoint(binder.variables) for f in factors]
        inner_count = max((n + 1 for n, bound in enumerate(is_bound) if bound), default=1)
        for factor in factors[inner_count:]:
            if is_operand or (
                token.text in ("min", "max") and not self._is_nonnegative(factor.term)
            ):
                inner = format_text(multiply_factors(factors[:inner_count]))
                outer = f"{factor.operator}{format_text(factor.term)}"
                suffix = "" if token.text == "E" else f" for {', '.join(binder.variables)}"
                first, second = f"({inner}{outer}{suffix})", f"({inner}{suffix}){outer}"
                subject = f"the extent of {token.text}"
                raise self.build_ambiguity(
                    factor.token, subject, token.text + first, token.text + second
                )
        return multiply_factors(factors)

    def _is_nonnegative(self, term: Term) -> bool:
        match term:
            case Name(name) | Shifted(name):
                declared = self.vocabulary.ranges.get(name)
                is_bounded = declared is not None and declared.low is not None and declared.low >= 0
                return is_bounded or name in self.conventions.nonnegative_names
            case Apply("abs" | "sqrt" | "exp", _):
                return True
            case Apply("+" | "*" | "/" | "**" | "min" | "max" as operation, operands):
                is_square = operation == "**" and operands[1] == TWO
                return is_square or all(map(self._is_nonnegative, operands))
            case Reduce(_, _, body):
                return self._is_nonnegative(body)
        return isinstance(term, Number)

    def _build_reduction(
        self, token: Token, binder: Binder, body: Term, start: int, is_call: bool = False
    ) -> Term:
        variables, conditions = binder.variables, tuple(binder.conditions)
        for first, second in binder.pairs:
            # Σ_{z ≠ x} runs over z alone, but Σ_{x ≠ z} may run over pairs.
            if binder.has_inequation(first, second) and self.is_declared_before(second, first):
                continue
            is_used = token.text == "sum" or second in collect_free_symbols(body)
            if is_used and second not in variables:
                self.require_outer_occurrence(binder, (first, second), start)
        types, scope = self.vocabulary.indices, range(token.position, self.token.position)
        self.range_scopes += [(variable, scope, None) for variable in variables]
        for variable in variables or [""]:
            if variable in (*self.vocabulary.infinite, *self.conventions.sizes, ""):
                reason = (
                    f"{token.text} needs a variable with finitely many values, got {variable!r}."
                )
                raise self.build_error(reason, token)
            is_averaged = types.get(variable) == types.get(self.conventions.mean_variable)
            if token.text == "E" and (conditions or not is_averaged):
                raise self.build_error(f"E is not defined over this range of {variable}.", token)
        for variable in reversed(variables):
            body = Reduce(token.text, variable, body, conditions, is_call)
            # An outer extremum skips the values at which the inner range is empty.
            if conditions and token.text != "sum":
                inner = Connective("and", conditions) if conditions[1:] else conditions[0]
                conditions = (Quantified("exists", (variable,), (), inner),)
            else:
                conditions = ()
        return body

    def _build_moment(self, token: Token, operands: tuple[Term, ...]) -> Term:
        """Average over the random variables in `operands`, or else over the default variable."""
        if variables := self.find_random_variables(*operands):
            return Moment(token.text, operands, variables)
        default, types = self.conventions.mean_variable, self.vocabulary.indices
        if not default:
            return Moment(token.text, operands, ())
        free = {v for term in operands for v in find_free_variables(term, self.vocabulary)}
        if default not in free and (same_type := [v for v in free if types[v] == types[default]]):
            first = f"{default} in place of {same_type[0]} to average over it"
            raise self.build_ambiguity(token, "this mean", first, f"no {token.text} for a constant")
        names = (name.name for term in operands for name in iter_names(term))
        if not self.conventions.initial_values.isdisjoint(names):
            first = f"a capital {default.upper()} to average over it"
            raise self.build_ambiguity(token, "this mean", first, f"no {token.text} for a constant")
        if token.text == "E":
            return Reduce("E", default, operands[0])
        return Moment(token.text, operands, (default,))
