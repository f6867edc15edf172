"""Comparisons, connectives, conditions and quantifiers, with the scope of each."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from rrla.formula.lexer import (
    CONDITION_WORDS,
    KEYWORDS,
    QUANTIFIER_WORDS,
    Spacing,
    Token,
    skip_group,
)
from rrla.formula.parser.binders import NO_SUCH_LIMIT, Binder, BinderParser, split_conjunction
from rrla.formula.parser.cursor import ParseError
from rrla.formula.printer import format_text
from rrla.formula.syntax import (
    NUMERIC,
    ONE,
    RELATIONS,
    ZERO,
    Apply,
    Connective,
    Formula,
    LimitOf,
    Membership,
    Name,
    Node,
    Proposition,
    Quantified,
    Reduce,
    Shifted,
    Term,
    build_name,
    collect_free_symbols,
    iter_names,
    iter_nodes,
    map_children,
    substitute_variable,
)

_IMPLICATIONS = ("implies", "->", "iff")
_FILTER_WORDS = ("with", "where", "such that")
_DEFINING_WORDS = (*_FILTER_WORDS, "given", "for")
_NOUNS = [noun + ending for noun in ("input", "advisor", "cycle", "label") for ending in ("", "s")]
_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}
_TRENDS = {"nondecreasing": ">=", "nonincreasing": "<=", "constant": "=="}
_STRICT_TRENDS = {"increasing": ">", "decreasing": "<"}


class _Quantifier(NamedTuple):
    token: Token
    binder: Binder

    @property
    def kind(self) -> Literal["forall", "exists"]:
        return "exists" if self.token.text == "exists" else "forall"


def _build_connective(
    operator: Any, operands: Sequence[Proposition], is_infix: bool = True
) -> Proposition:
    return Connective(operator, tuple(operands), is_infix) if operands[1:] else operands[0]


def _get_infix_operator(proposition: Proposition) -> str | None:
    return (
        proposition.operator
        if isinstance(proposition, Connective) and proposition.is_infix
        else None
    )


def _has_free_variable(node: Node, variables: Collection[str]) -> bool:
    return not collect_free_symbols(node).isdisjoint(variables)


class Parser(BinderParser):
    is_condition = False  # whether the tokens being parsed are assumed, not claimed

    def parse_document(self) -> Proposition:
        """Parse all the tokens as sentences, each of which is claimed."""
        sentences = self._parse_sentence_list()
        while self.accept_token(";") and self.token.kind != "end":
            sentences += self._parse_sentence_list(follows_claim=True)
        self.accept_token(".", "?")
        self.expect_end()
        return _build_connective("and", sentences, is_infix=False)

    def _parse_sentence_list(self, follows_claim: bool = False) -> list[Proposition]:
        """Parse sentences that are separated by `, and` or stand in rows."""
        sentences, is_qualified, all_words = list[Proposition](), set[bool](), set[str]()
        while True:
            token, start = self.token, self.index
            sentences.append(self.parse_sentence())
            words = {t.text for t in self.iter_level(start) if t.position < self.token.position}
            is_qualified.add(not words.isdisjoint((*CONDITION_WORDS, *QUANTIFIER_WORDS, "implies")))
            if len(is_qualified) > 1:
                first, second = "'if C then (A and B)'", "'(if C then A) and B'"
                raise self.build_ambiguity(token, "a condition on one of two claims", first, second)
            all_words |= words | {self.get_gap_before(token).strip()}
            if sentences[1:] and "&" in all_words and all_words & {*_IMPLICATIONS, "or", "unless"}:
                first, second = "'and' to join two comparisons", "';' to separate two claims"
                raise self.build_ambiguity(token, "'&' beside a connective", first, second)
            if (follows_claim or sentences[1:]) and self._is_side_condition(sentences[-1]):
                raise self._build_list_ambiguity(token)
            comma = self.accept_token(",")
            if self.peek_text() in ("", ";", ".", "?"):
                return sentences
            if not (comma and self.accept_token("and")) and self.token.spacing != Spacing.ROW:
                if comma:
                    raise self._build_list_ambiguity(comma)
                return sentences

    def _build_list_ambiguity(self, token: Token) -> ParseError:
        first, second = "'A and B' to claim both", "'A if B' for a condition"
        return self.build_ambiguity(token, "a list of formulas", first, second)

    def _is_side_condition(self, proposition: Proposition) -> bool:
        """Return whether `proposition` only restricts variables, as `x in D_0` or `n > 3` does."""
        words = {name.name for name in iter_names(proposition)}
        return bool(words) and words <= {*self.vocabulary.indices, *self.conventions.subsets}

    def parse_sentence(self) -> Proposition:
        with self.push_nesting_level():
            if self.peek_text() in QUANTIFIER_WORDS:
                return self._parse_leading_quantifier(self.parse_sentence)
            start = self.index
            return self._parse_qualifiers(self._parse_implication(()), start)

    def _parse_implication(self, outer_symbols: Collection[str]) -> Proposition:
        """Parse `if A then B`, `A implies B`, `A iff B` or `A`, without trailing conditions."""
        if self.peek_text() in QUANTIFIER_WORDS:
            return self.parse_sentence()
        if word := self.accept_token(*CONDITION_WORDS):
            self.accept_token("that")
            words = [t.text for t in self.iter_level() if t.text in ("then", "if", ";")]
            condition = self.parse_condition(allows_commas=words[:1] == ["then"])
            if not any([self.accept_token(",", ":"), self.accept_token("then")]):
                raise self.build_unexpected("'then'")
            with self.push_nesting_level():
                claim = self._parse_implication({*outer_symbols, *collect_free_symbols(condition)})
            self._reject_redefinition(claim, split_conjunction(condition), word)
            return Connective("implies", (condition, claim))
        left = self._parse_operand(outer_symbols)
        if self.peek_text() == "," and self.peek_text(1) in _IMPLICATIONS:
            self.consume_token()
        if not (arrow := self.accept_token(*_IMPLICATIONS)):
            return left
        symbols = {*outer_symbols, *collect_free_symbols(left)}
        is_nested = self.peek_text() in CONDITION_WORDS and arrow.text != "iff"
        right = self._parse_implication(symbols) if is_nested else self._parse_operand(symbols)
        if self.peek_text() in _IMPLICATIONS:
            first, second = "'A implies (B implies C)'", "'(A implies B) and (B implies C)'"
            raise self.build_ambiguity(self.token, "a chain of implications", first, second)
        return _build_connective("iff" if arrow.text == "iff" else "implies", (left, right))

    def _parse_qualifiers(self, claim: Proposition, start: int) -> Proposition:
        """Apply to `claim`, which begins at `start`, the conditions and quantifiers after it."""
        follows_list = False
        while True:
            if (
                self.peek_text(self.peek_text() == ",") == "a.s."
                and not self.is_condition
                and self.depth == 1
            ):
                self.accept_token(",")
                self.consume_token()
            comma = (
                self.accept_token(",")
                if self.peek_text(1) in KEYWORDS and self.peek_text(1) != "and"
                else None
            )
            token = self.token
            if token.text in QUANTIFIER_WORDS:
                quantifier = self._parse_quantifier(is_leading=False)
                conditions = tuple(quantifier.binder.conditions)
                claim = self._attach_quantifier(quantifier, claim, start)
            elif self.accept_token(*CONDITION_WORDS, "unless", "such that"):
                self.accept_token("that")
                if not comma and token.text in ("if", "when", "whenever", "unless"):
                    self._reject_compound_claim(claim, token)
                condition = self.parse_condition(collect_free_symbols(claim))
                conditions = split_conjunction(condition)
                self._reject_redefinition(claim, conditions, token)
                claim = Connective(
                    "or" if token.text == "unless" else "implies", (condition, claim)
                )
            else:
                self.index -= bool(comma)
                return claim
            if follows_list and conditions:
                first, second = "'(A if C) and (B if D)'", "'A if C and B and D'"
                raise self.build_ambiguity(token, "a second condition after a list", first, second)
            follows_list = len(conditions) > 1

    def _reject_redefinition(
        self, claim: Proposition, conditions: Sequence[Proposition], token: Token
    ) -> None:
        """Reject `A > 0 where A = b`, which may define A anew. A constant b gives a condition."""
        names = {name.name for name in iter_names(claim)} & self.vocabulary.names.keys()
        names -= {*self.conventions.sizes}
        for condition in conditions if token.text in _DEFINING_WORDS else ():
            match condition:
                case Formula(Name() | Reduce() as left, "==", value) if any(iter_names(value)):
                    # A letter such as I is an alias of a sum.
                    if left.name in names if isinstance(left, Name) else left in iter_nodes(claim):
                        text = format_text(left)
                        first, second = "'if' for a condition", f"its value in place of {text}"
                        subject = f"'{token.text} {text} = ...'"
                        raise self.build_ambiguity(token, subject, first, second)

    def _reject_compound_claim(self, claim: Proposition, token: Token) -> None:
        if (operator := _get_infix_operator(claim)) in ("and", "or"):
            first, second = f"'if C then A {operator} B'", f"'A {operator} (B if C)'"
            raise self.build_ambiguity(token, f"'A {operator} B if C'", first, second)

    def parse_condition(
        self, outer_symbols: Collection[str] = (), allows_commas: bool = True
    ) -> Proposition:
        """Parse what is assumed. `outer_symbols` are the free variables of what it qualifies."""
        was_condition, self.is_condition = self.is_condition, True
        try:
            items = [self._parse_operand(outer_symbols)]
            while (
                allows_commas
                and self.peek_text() == ","
                and self.peek_text(1) not in (*KEYWORDS, "")
            ):
                comma = self.consume_token()
                items.append(self._parse_operand(outer_symbols))
                if "or" in map(_get_infix_operator, items):
                    first, second = "'A and (B or C)'", "'A or B or C'"
                    raise self.build_ambiguity(comma, "'A, B or C'", first, second)
        finally:
            self.is_condition = was_condition
        if items[1:]:
            return _build_connective(
                "and", [part for item in items for part in split_conjunction(item)]
            )
        return items[0]

    def _is_assumed(self) -> bool:
        """Return whether this token is in a condition, or precedes an implication sign."""
        return self.is_condition or any(t.text in _IMPLICATIONS for t in self.iter_level())

    def _parse_operand(self, outer_symbols: Collection[str]) -> Proposition:
        """Parse a disjunction, with any trailing quantifier whose variables occur only there."""
        start, operand = self.index, self._parse_disjunction()
        while self.peek_text(self.peek_text() == ",") in QUANTIFIER_WORDS:
            checkpoint = self.index
            self.accept_token(",")
            quantifier = self._parse_quantifier(is_leading=False)
            variables, conditions = quantifier.binder.variables, quantifier.binder.conditions
            is_last = self.peek_text() not in (*_IMPLICATIONS, "then", "and", "or")
            if is_last and (
                (not self.is_condition and conditions[1:]) or {*variables} & {*outer_symbols}
            ):
                self.index = checkpoint
                break
            operand = self._attach_quantifier(quantifier, operand, start)
            if word := self.accept_token("and", "or"):
                with self.push_nesting_level():
                    other = self._parse_operand(outer_symbols)
                if conditions and not isinstance(other, Quantified):
                    first = f"'(A for x with C) {word.text} B'"
                    second = f"'for all x with (C {word.text} B): A'"
                    raise self.build_ambiguity(word, f"'{word.text}' after a range", first, second)
                return _build_connective(word.text, (operand, other))
        return operand

    def _parse_disjunction(self) -> Proposition:
        alternatives: list[Proposition] = []
        while not alternatives or self.accept_token("or"):
            conjuncts = [self.parse_assertion()]
            while self.accept_token("and"):
                conjuncts.append(self.parse_assertion())
            alternatives.append(_build_connective("and", conjuncts))
        return _build_connective("or", alternatives)

    # ---- Quantifiers

    def _parse_quantifier(self, is_leading: bool) -> _Quantifier:
        token, binder = self.consume_token(), Binder(self.index - 1)
        is_assumed = self._is_assumed()
        if token.text == "forany" and is_assumed and (self.is_condition or not is_leading):
            raise self.build_ambiguity(token, "'any' in a condition", "'for all'", "'for some'")
        bare_variables: list[str] = []
        while True:
            self.accept_token("an")
            self.accept_token(*_NOUNS)
            self.parse_binder_item(binder, bare_variables)
            offset = 1 + (self.peek_text(1) in ("all", "every") and token.text != "exists")
            is_bare = self.peek_text(offset + 1) not in (
                *RELATIONS,
                "(",
                "_",
                "+",
                "-",
                "*",
                "/",
                "**",
            )
            # In a condition, a trailing `and V = 1` is a further condition, and not in the range.
            continues = is_bare or (self.peek_text() == "and" if is_leading else not is_assumed)
            if not (self.peek_text() in (",", "and") and self.is_bindable(offset) and continues):
                break
            self.index += offset
        checkpoint = self.index
        if self.accept_token(*_FILTER_WORDS):
            condition = self.parse_condition(binder.variables, allows_commas=not is_leading)
            if is_leading and token.text == "exists":
                is_range = self.peek_text() in (":", "such that")
            else:
                is_range = is_leading or _has_free_variable(condition, binder.variables)
            if is_range:
                binder.conditions += split_conjunction(condition)
            else:
                self.index = checkpoint
        return _Quantifier(token, binder)

    def _parse_leading_quantifier(self, parse_body: Callable[[], Proposition]) -> Proposition:
        quantifier = self._parse_quantifier(is_leading=True)
        self.accept_token(",", ":", ".", *_FILTER_WORDS)
        self.accept_sequence("we", "have")
        body_start = self.index
        with self.push_nesting_level():
            body = parse_body()
        token, binder = quantifier
        variables = [v for v in binder.variables if v in self.vocabulary.indices]
        is_bracketed = skip_group(self.tokens, body_start) == self.index
        if variables and isinstance(body, Connective) and not is_bracketed:
            # Reject a last operand without the variables, if it means another thing outside.
            is_negated = binder.start > 0 and self.tokens[binder.start - 1].text == "not"
            has_range = bool(binder.conditions)
            if body.is_infix:
                last = body.operands[-1]
                matters = body.operator in _IMPLICATIONS or has_range
            else:  # a condition, which may have been typed last
                last = body.operands[0]
                matters = body.operator == "implies" and token.text == "exists" and has_range
            if (
                body.operator != "not"
                and (matters or is_negated)
                and not _has_free_variable(last, variables)
            ):
                head = f"for {'some' if token.text == 'exists' else 'all'} {', '.join(variables)}"
                first, second = (
                    f"'{head}: (A {body.operator} B)'",
                    f"'({head}: A) {body.operator} B'",
                )
                raise self.build_ambiguity(token, "this quantifier's scope", first, second)
        return self._build_quantified(quantifier, body, quantifier.binder.start)

    def _attach_quantifier(
        self, quantifier: _Quantifier, body: Proposition, start: int
    ) -> Proposition:
        """Apply a trailing quantifier to the part of `body` that mentions its variables."""
        token, variables, kind = quantifier.token, quantifier.binder.variables, quantifier.kind
        if isinstance(body, Quantified) and body.quantifier != kind and body.is_trailing:
            first, second = "'for all x: for some z: A'", "'for some z: for all x: A'"
            raise self.build_ambiguity(token, "the order of these quantifiers", first, second)
        if isinstance(body, Connective):
            *earlier, last = body.operands
            if _get_infix_operator(body) == "not":
                first, second = "'not (A for all x)'", "'(not A) for all x'"
                raise self.build_ambiguity(token, "a quantifier after 'not'", first, second)
            if (
                kind == "exists"
                and body.operator in _IMPLICATIONS
                and self.tokens[start].text != "("
            ):
                first, second = "'for some x: (if A then B)'", "'if A then (B for some z)'"
                raise self.build_ambiguity(token, "this quantifier's scope", first, second)
            if _get_infix_operator(body) in ("and", "or") and not all(
                _has_free_variable(operand, variables) for operand in body.operands
            ):
                if _has_free_variable(last, variables) and not any(
                    _has_free_variable(e, variables) for e in earlier
                ):
                    last = self._attach_quantifier(quantifier, last, start)
                    return replace(body, operands=(*earlier, last))
                if quantifier.binder.conditions:
                    self._reject_compound_claim(body, token)
        return replace(self._build_quantified(quantifier, body, start), is_trailing=True)

    def _build_quantified(
        self, quantifier: _Quantifier, body: Proposition, start: int
    ) -> Quantified:
        token, binder = quantifier
        variables = binder.variables
        self._reject_redefinition(body, binder.conditions, token)
        outside = {t.text for t in self.tokens[:start] + self.tokens[self.index :]}
        is_nested = not outside.isdisjoint((*_IMPLICATIONS, *CONDITION_WORDS, "not", "or"))
        for first, second in (pair for pair in binder.pairs if pair[1] not in variables):
            is_distinct = binder.has_inequation(first, second)
            is_local = second in collect_free_symbols(body) - outside
            if is_distinct and is_local and self.is_declared_before(first, second):
                variables = [*variables, second]
            elif is_nested or token.text == "exists":
                self.require_outer_occurrence(binder, (first, second), start)
        return Quantified(quantifier.kind, tuple(variables), tuple(binder.conditions), body)

    # ---- Assertions

    def parse_assertion(self) -> Proposition:
        if self.accept_token("not"):
            with self.push_nesting_level():
                return Connective("not", (self.parse_assertion(),), is_infix=True)
        if self.peek_text() in QUANTIFIER_WORDS:
            return self._parse_leading_quantifier(partial(self._parse_operand, ()))
        if (
            proposition := self.parse_phrase()
            or self._parse_memberships()
            or self._parse_convergence()
        ):
            return proposition
        end = skip_group(self.tokens, self.index)
        is_term = self.is_sum_continuation(end) or self.tokens[end].text in (*RELATIONS, "is")
        if self.is_proposition_start(self.index) and not is_term:
            with self.consume_brackets():
                proposition = self.parse_sentence()
            if isinstance(proposition, Quantified):
                return replace(proposition, is_trailing=False)
            return (
                replace(proposition, is_infix=False)
                if isinstance(proposition, Connective)
                else proposition
            )
        return self._parse_index_comparison() or self._parse_chain()

    def _parse_memberships(self) -> Proposition | None:
        """Parse `x in D_0` or `x, z in D_0`, if it starts here."""
        offset = 0
        while (
            self.peek_text(offset) in self.vocabulary.indices and self.peek_text(offset + 1) == ","
        ):
            offset += 2
        if not (self.is_bindable(offset) and self.peek_text(offset + 1) in ("in", "notin")):
            return None
        variables = [self.peek_text(n) for n in range(0, offset + 1, 2)]
        self.index += offset + 1
        return _build_connective(
            "and", self.parse_set(variables) or [Formula(ZERO, "==", ZERO)], False
        )

    def _parse_convergence(self) -> Proposition | None:
        """Parse `a -> b as n -> ∞`, if it starts here, as an equation for the limit of `a`."""
        level = [t for t in self.iter_level() if t.text in (*RELATIONS, *KEYWORDS, "->", ";")]
        if not level or level[0].text != "->" or self.is_proposition_start(self.index):
            return None
        start, variable, end = self.index, None, None
        if level[1:] and level[1].text == "as":
            self.index = self.tokens.index(level[1]) + 1
            variable, end = self.parse_limit_variable(), self.index
            self.index = start
        if not (limit := self.parse_limit_body(variable)) or not self.accept_token("->"):
            raise self.build_error(NO_SUCH_LIMIT, self.tokens[start])
        formula = Formula(limit, "==", self.parse_sum())
        if end is not None:
            self.accept_token(",")
            self.expect_token("as")
            self.index = end
        return formula

    def _parse_index_comparison(self) -> Formula | None:
        """Parse `x == z` or `x != z` between non-numeric variables, if it starts here."""
        variable_type, conventions = self.vocabulary.indices.get(self.peek_text()), self.conventions
        if (
            variable_type in (None, NUMERIC, *conventions.numbered_types)
            or self.peek_text(1) not in RELATIONS
        ):
            return None
        has_equality = (variable_type, variable_type) in conventions.equalities
        if self.peek_text(1) not in ("==", "!=") or not (
            has_equality or variable_type in conventions.comparable_types
        ):
            raise self.build_error(f"values of the type {variable_type} have no such comparison.")
        left, relation = self.consume_token().text, self.consume_token().text
        return Formula(Name(left), relation, Name(self.parse_variable(variable_type)))

    def _parse_chain(self) -> Proposition:
        left, formulas = self.parse_sum(), list[Formula]()
        if self.accept_token("is"):
            return self._parse_predicate(left)
        while relation := self.accept_token(*RELATIONS):
            formulas.append(Formula(left, relation.text, left := self.parse_sum()))
            if self.text.startswith(":=", relation.position) and self._is_assumed():
                raise self.build_error(
                    "a formula defines no name. Write its value instead.", relation
                )
            directions = {formula.relation[0] for formula in formulas}
            if formulas[1:] and ("!" in directions or {"<", ">"} <= directions):
                first, second = "'and' between the comparisons", "a chain in one direction"
                raise self.build_ambiguity(relation, "this chain", first, second)
        if not formulas:
            raise self.build_unexpected("a comparison (==, <=, <, >= or >)")
        return _build_connective("and", formulas, is_infix=False)

    def _parse_predicate(self, term: Term) -> Formula:
        """Parse what follows `term is`: a sign, or monotonicity in a size or an integer."""
        is_strict = bool(self.accept_token("strictly"))
        token, word = self.token, self.consume_token().text
        if word == "non" and self.accept_token("-"):
            word += self.consume_token().text
        if word in _SIGNS:
            return Formula(term, _SIGNS[word], ZERO)
        if word in _STRICT_TRENDS and not is_strict:
            weak = "nondecreasing" if word == "increasing" else "nonincreasing"
            raise self.build_ambiguity(token, f"'{word}'", f"'strictly {word}'", f"'{weak}'")
        if not (relation := (_STRICT_TRENDS if is_strict else _TRENDS).get(word)):
            raise self.build_error(f"expected one of {', '.join([*_SIGNS, *_TRENDS])}.", token)
        self.expect_token("in")
        declared, variable = self.vocabulary.ranges.get(self.peek_text()), self.peek_text()
        successor = Apply("+", (Name(variable), ONE))
        if variable in self.conventions.sizes:
            shifted = self._increment_size(term, variable)
        elif (
            declared and declared.type == "integer" and self.vocabulary.indices[variable] == NUMERIC
        ):
            shifted = substitute_variable(term, variable, successor)
        else:
            raise self.build_unexpected("a sample size or an integer variable")
        self.consume_token()
        return Formula(shifted, relation, term)

    def _increment_size(self, node: Node, size: str) -> Any:
        """Return `node` with every quantity evaluated at the sample size `size` + 1."""
        successor = Apply("+", (Name(size), ONE))
        if node == Name(size):
            return successor
        if isinstance(node, Membership) or (isinstance(node, LimitOf) and node.variable == size):
            return node
        node = map_children(node, partial(self._increment_size, size=size))
        if isinstance(node, Name | Shifted) and self.vocabulary.is_size_dependent(node.name, size):
            arguments = node.indices if isinstance(node, Name) else node.arguments
            sizes = dict(node.sizes) if isinstance(node, Shifted) else {}
            return build_name(node.name, arguments, {size: successor} | sizes)
        return node
