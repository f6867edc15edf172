"""A syntax tree as text that parses to the same tree, or as LaTeX."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rrla.formula.syntax import (
    Apply,
    Clause,
    Connective,
    Formula,
    Indicator,
    LimitOf,
    Membership,
    Moment,
    Name,
    Node,
    Number,
    Proposition,
    Quantified,
    Reduce,
    Shifted,
    Term,
)
from rrla.formula.vocabulary import Vocabulary
from rrla.setting.numbers import format_exact

_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_PRECEDENCE = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "neg": _SIGN, "**": _POWER}
_RELATIONS = {"==": "=", "<=": r"\le", ">=": r"\ge", "!=": r"\ne", "<": "<", ">": ">"}
# Side by side, 2 and ½ would read as 2½, and τ and (T + 1) as τ at another T.
_NEEDS_A_DOT = re.compile(r"\{*(\d|\\frac|\\left\()")
_GREEK = {"lam": r"\lambda", "eps": r"\varepsilon"} | {
    letter: "\\" + letter
    for letter in re.findall(
        r"\w+", "alpha beta gamma Gamma delta Delta epsilon eta theta mu nu xi pi rho sigma tau phi"
    )
}


def _get_precedence(term: Term) -> int:
    match term:
        case Number(value) if value.denominator > 1:
            return _PRODUCT
        case Apply(operation, _):
            return _PRECEDENCE.get(operation, _ATOM)
        case LimitOf(_, value):
            return _get_precedence(value)
        case Moment("E", (Apply("+" | "-", _),), _):
            return _POWER  # E(a - b)^2 would be the mean of a square
    return _ATOM


def format_text(node: Node) -> str:
    def format_operand(term: Term, precedence: int) -> str:
        text = format_text(term)
        return text if _get_precedence(term) >= precedence else f"({text})"

    match node:
        case Formula(left, relation, right, None):
            return f"{format_text(left)} {relation} {format_text(right)}"
        case Membership(Name(subset, (variable,))):
            return f"{variable} in {subset}"
        case Connective("not", (Membership(Name(subset, (variable,))),)):
            return f"{variable} notin {subset}"
        case Number(value):
            return format_exact(value)
        case Name():
            return str(node)
        case Reduce(reducer, index, body, conditions):
            over = "" if (reducer, index) == ("E", "x") else f" for {index}"
            filters = f" if {_TEXT.join_conditions(conditions)}" if conditions else ""
            return f"{reducer}({format_text(body)}{over}{filters})"
        case Shifted(name, arguments, sizes):
            items = [a if isinstance(a, str) else format_text(a) for a in arguments]
            items += [f"{size}={format_text(value)}" for size, value in sizes]
            return f"{name}({', '.join(items)})"
        case Apply("neg", (operand,)):
            return f"-{format_operand(operand, _SIGN)}"
        case Apply("**", (base, exponent)):
            power = format_operand(exponent, _SIGN)
            return (
                f"{format_operand(base, _ATOM)}^{f'({power})' if power in ('1', '-1') else power}"
            )
        case Apply(sign, (a, b)) if sign in _PRECEDENCE:
            level, gap = _PRECEDENCE[sign], " " * (_PRECEDENCE[sign] == _SUM)
            return f"{format_operand(a, level)}{gap}{sign}{gap}{format_operand(b, level + 1)}"
        case Apply(relation, (a, b)) if relation in _RELATIONS:
            return format_text(Indicator(Formula(a, relation, b)))
        case Indicator(condition):
            return f"1{{{_TEXT.join_conditions([condition])}}}"
        case Moment("P", (Indicator(condition),), _):
            return f"P({_TEXT.join_conditions([condition])})"
        case Apply(function, operands) | Moment(function, operands):
            return f"{function}({', '.join(map(format_text, operands))})"
        case LimitOf(_, value):
            return format_text(value)
    return _TEXT.format_compound(node)


def format_latex(node: Node, vocabulary: Vocabulary) -> str:
    """A name is set as `vocabulary` declares if it has that many arguments, else by its letters."""

    def format_part(part: Node) -> str:
        return format_latex(part, vocabulary)

    def format_operand(term: Term, precedence: int) -> str:
        is_fraction = isinstance(term, Number) or (
            isinstance(term, Apply) and term.operation == "/"
        )
        level = (
            _POWER if is_fraction and _get_precedence(term) == _PRODUCT else _get_precedence(term)
        )
        if isinstance(term, Reduce) and term.reducer != "E":
            level = _PRODUCT
        return format_part(term) if level >= precedence else rf"\left({format_part(term)}\right)"

    style = _LogicStyle(format_part, _format_letter, lambda words: rf"\text{{{words}}}")
    match node:
        case Formula(left, relation, right, None):
            return f"{format_part(left)} {_RELATIONS[relation]} {format_part(right)}"
        case Membership(Name(subset, (variable,))):
            return rf"{_format_letter(variable)} \in {_format_letter(subset)}"
        case Connective("not", (Membership(Name(subset, (variable,))),)):
            return rf"{_format_letter(variable)} \notin {_format_letter(subset)}"
        case Number(value):
            top, _, bottom = format_exact(value).partition("/")
            return rf"\frac{{{top}}}{{{bottom}}}" if bottom else top
        case Name(name, indices):
            return _format_name(name, [_format_letter(index) for index in indices], vocabulary)
        case Shifted(name, arguments, sizes):
            items = [
                _format_letter(a) if isinstance(a, str) else format_operand(a, _ATOM)
                for a in arguments
            ]
            changes = r",\, ".join(rf"{size} \to {format_part(value)}" for size, value in sizes)
            quantity = _format_name(name, items, vocabulary)
            return rf"{{\left[{quantity}\right]}}_{{{changes}}}" if sizes else quantity
        case Reduce("E", index, body):
            over = "" if index == "x" else f"_{{{_format_letter(index)}}}"
            return rf"\mathrm{{E}}{over}\left[{format_part(body)}\right]"
        case Reduce(reducer, index, body, conditions):
            over = _format_letter(index) + f" : {style.join_conditions(conditions)}" * bool(
                conditions
            )
            return rf"\{reducer}_{{{over}}} {format_operand(body, _PRODUCT)}"
        case Apply("neg", (operand,)):
            return f"-{format_operand(operand, _PRODUCT)}"
        case Apply("/" | "binomial" as operation, (a, b)):
            command = "frac" if operation == "/" else "binom"
            return rf"\{command}{{{format_part(a)}}}{{{format_part(b)}}}"
        case Apply("**", (base, exponent)):
            return f"{{{format_operand(base, _ATOM)}}}^{{{format_part(exponent)}}}"
        case Apply("*", (a, b)):
            first = format_operand(a, _POWER if isinstance(a, Reduce) else _PRODUCT)
            second = format_operand(b, _POWER)
            return first + (r" \cdot " if _NEEDS_A_DOT.match(second) else r" \, ") + second
        case Apply("+" | "-" as sign, (a, b)):
            is_negative = isinstance(b, Apply) and b.operation == "neg"
            return (
                f"{format_part(a)} {sign} {format_operand(b, _POWER if is_negative else _PRODUCT)}"
            )
        case Apply(relation, (a, b)) if relation in _RELATIONS:
            return format_part(Indicator(Formula(a, relation, b)))
        case Indicator(condition):
            return rf"1_{{\{{{style.join_conditions([condition])}\}}}}"
        case Apply("sqrt", (operand,)):
            return rf"\sqrt{{{format_part(operand)}}}"
        case Apply("abs", (operand,)):
            return rf"\left|{format_part(operand)}\right|"
        case Apply("factorial", (operand,)):
            return f"{{{format_operand(operand, _ATOM)}!}}"
        case Moment("P", (Indicator(condition),), _):
            return rf"\mathrm{{P}}\left({style.join_conditions([condition])}\right)"
        case Apply(function, operands) | Moment(function, operands):
            is_builtin = function in ("min", "max", "exp", "log")
            head = rf"\{function}" if is_builtin else rf"\mathrm{{{function}}}"
            return rf"{head}\left({', '.join(map(format_part, operands))}\right)"
        case LimitOf(_, value):
            return format_part(value)
    return style.format_compound(node)


@dataclass(frozen=True)
class _LogicStyle:
    """Connectives and quantifiers, which are words in text and in LaTeX alike."""

    format_node: Callable[[Node], str]
    format_variable: Callable[[str], str]
    format_words: Callable[[str], str]

    def format_compound(self, node: Node) -> str:
        words = self.format_words
        match node:
            case Formula(source=source) if source:
                return self.format_node(source)
            case Quantified("forall", (), conditions, body):  # as in `tau = 1 for p_miss = 0`
                assumed = words("if ") + self.join_conditions(conditions)
                return assumed + words(" then ") + self._format_operand(body, "and")
            case Quantified(quantifier, variables, conditions, body):
                head = words("for all " if quantifier == "forall" else "for some ")
                filters = words(" with ") + self.join_conditions(conditions) if conditions else ""
                scope = (
                    self.format_node(body)
                    if isinstance(body, Quantified)
                    else self._format_operand(body)
                )
                return f"{head}{', '.join(map(self.format_variable, variables))}{filters}: {scope}"
            case Connective("not", (operand,)):
                return words("not ") + f"({self.format_node(operand)})"
            case Connective("implies", (condition, claim)):
                return (
                    words("if ")
                    + self._format_operand(condition, "and")
                    + words(" then ")
                    + self._format_operand(claim, "and")
                )
            case Connective(operator, operands):
                return words(f" {operator} ").join(map(self._format_operand, operands))
        raise TypeError(f"cannot format a {type(node).__name__}")

    def join_conditions(self, conditions: Sequence[Proposition]) -> str:
        parts = (self._format_operand(c, "and" if len(conditions) == 1 else "") for c in conditions)
        return self.format_words(" and ").join(parts)

    def _format_operand(self, proposition: Proposition, bare_operator: str = "") -> str:
        """Format an operand, in brackets unless it is atomic or its operator is `bare_operator`."""
        match proposition:
            case Connective("not", (Membership(),)):
                return self.format_node(proposition)
        is_bare = isinstance(proposition, Formula | Membership) or (
            isinstance(proposition, Connective) and proposition.operator == bare_operator
        )
        return self.format_node(proposition) if is_bare else f"({self.format_node(proposition)})"


_TEXT = _LogicStyle(format_text, str, str)


def format_clauses(clauses: Sequence[Clause]) -> str:
    sentences = []
    for conditions, group in groupby(clauses, lambda clause: clause.conditions):
        claims = _TEXT.join_conditions([clause.formula for clause in group])
        assumed = f"if {_TEXT.join_conditions(conditions)} then " if conditions else ""
        sentences.append(assumed + claims)
    return "; ".join(sentences)


def _format_name(name: str, arguments: Sequence[str], vocabulary: Vocabulary) -> str:
    is_declared = name in vocabulary.latex and len(vocabulary.names[name]) == len(arguments)
    template = vocabulary.latex[name] if is_declared else _format_letter(name)
    if "#" in template:
        return re.sub(r"#(\d)", lambda slot: arguments[int(slot[1]) - 1], template)
    return f"{template}({', '.join(arguments)})" if arguments else template


def _format_letter(name: str) -> str:
    """Set `r0` as r with subscript 0, and `nu_next` as ν with subscript next."""
    if name.endswith(("'", "*")):
        return _format_letter(name[:-1]) + name[-1].replace("*", "^*")
    stem, *subscripts = re.split(r"_+|(?<=[^\W\d_])(?=\d)", name.strip("_") or "u")

    def format_word(word: str) -> str:
        is_upright = len(word) > 1 and not word.isdigit()
        return _GREEK.get(word) or (rf"\mathrm{{{word}}}" if is_upright else word)

    subscript = ",".join(map(format_word, subscripts))
    return format_word(stem) + (f"_{{{subscript}}}" if subscripts else "")
