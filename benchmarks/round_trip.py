r"""Random syntax trees, printed in human styles by a printer of their own, and parsed back.

python -m benchmarks.round_trip [COUNT] runs it unseeded. A text may be rejected, but it must never
parse to another tree. The printer omits brackets wherever the usual conventions do.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from rrla.conjecture.name_resolution import parse_conjecture
from rrla.errors import InputError
from rrla.formula.syntax import (
    Apply,
    Connective,
    Formula,
    Indicator,
    Membership,
    Moment,
    Name,
    Number,
    Quantified,
    Reduce,
    Shifted,
    map_children,
)

STYLES = ("plain", "unicode", "latex", "aligned", "words")
# Each symbol as plain text, Unicode and LaTeX. A bar separates alternatives.
SYMBOLS = {
    "pi": ("pi", "π", r"\pi"),
    "gamma": ("gamma", "γ", r"\gamma"),
    "r0": ("r0|r_0", "r₀", "r_0|r_{0}"),
    "tau": ("tau", "τ", r"\tau"),
    "p_miss": ("p_miss", "P(f̂ ≠ f**)", r"p_{\mathrm{miss}}|\Pr(\hat f \ne f^{**})"),
    "R_max": ("R_max", "R_max", r"R_{\max}"),
    "==": ("==|=", "=", "="),
    "!=": ("!=", "≠", r"\ne|\neq"),
    "<=": ("<=", "≤|⩽", r"\le|\leq"),
    ">=": (">=", "≥", r"\ge|\geqslant"),
    "-": ("-", "−", "-"),
    "*": ("*", "·|×", r" \cdot | \times "),
    "and": ("and", "∧|and", r"\land|\text{ and }"),
    "or": ("or", "∨|or", r"\lor|\text{ or }"),
    "not": ("not", "¬", r"\neg"),
    "implies": ("implies|=>", "⇒|⟹", r"\implies|\Rightarrow"),
    "iff": ("iff|if and only if", "⇔", r"\iff"),
    "in": ("in", "∈", r"\in"),
    "forall": ("for all|for every", "∀", r"\forall"),
    "exists": ("there exists|for some", "∃", r"\exists"),
    "sum": ("sum", "Σ|∑", r"\sum"),
    "E": ("E", "E|𝔼", r"E|\mathbb{E}|\mathsf{E}"),
    **{name: (name, name, rf"\{name}") for name in ("min", "max", "exp", "log")},
}
SUM, PRODUCT, SIGN, POWER, ATOM = range(5)


@dataclass(frozen=True)
class TreeGenerator:
    """`variables` are the inputs in scope. Each binder takes a letter that no outer one has."""

    random: Random
    variables: tuple[str, ...] = ()

    def bind_variable(self) -> tuple[str, TreeGenerator]:
        variable = next(v for v in ("x", "z", "x'", "z'", "x''", "z''") if v not in self.variables)
        return variable, replace(self, variables=(*self.variables, variable))

    def generate_name(self, variable: str) -> Name:
        name = self.random.choice(["pi", "gamma", "r0", "M"])
        other = self.random.choice([v for v in self.variables if v != "X"] or [variable])
        return Name(name, (variable, other) if name == "M" else (variable,))

    def generate_term(self, depth: int) -> Any:
        random = self.random
        match (
            random.choice(["leaf", "leaf", "binary", "binary", "unary", "binder"])
            if depth
            else "leaf"
        ):
            case "binary":
                operation = random.choice(["+", "-", "*", "*", "/", "**", "max", "binomial"])
                return Apply(
                    operation, (self.generate_term(depth - 1), self.generate_term(depth - 1))
                )
            case "unary":
                function = random.choice(["neg", "sqrt", "abs", "abs", "exp", "log", "factorial"])
                return Apply(function, (self.generate_term(depth - 1),))
            case "binder":
                return self._generate_binder(depth)
        if self.variables and random.random() < 0.5:
            return self.generate_name(random.choice(self.variables))
        larger_size = Shifted("tau", (), (("T", Apply("+", (Name("T"), Number(Fraction(1))))),))
        numbers = (Number(Fraction(value)) for value in (1, 2, 3, 12, "1/2"))
        return random.choice(
            [*map(Name, ("T", "V", "tau", "p_miss", "R_max")), larger_size, *numbers]
        )

    def _generate_binder(self, depth: int) -> Any:
        operator = self.random.choice(["sum", "sum", "max", "min", "E", "P"])
        variable, inner = self.bind_variable()
        if operator in ("E", "P"):
            if "X" in self.variables:
                return self.generate_name("X")
            variable, inner = "X", replace(self, variables=(*self.variables, "X"))
        body: Any = inner.generate_name(variable)
        if self.random.random() < 0.7:
            operands = self.random.sample([body, inner.generate_term(depth - 1)], 2)
            body = Apply(self.random.choice("+-*/"), tuple(operands))
        if operator == "P":
            return Moment("P", (Indicator(Formula(body, ">", inner.generate_term(0))),), ("X",))
        if operator == "E":
            return Moment("E", (body,), ("X",))
        return Reduce(operator, variable, body, self._generate_range(variable))

    def _generate_range(self, variable: str) -> tuple[Any, ...]:
        others = [Formula(Name(variable), "!=", Name(v)) for v in self.variables if v != "X"]
        options = [Membership(Name("D0", (variable,))), *others[:1]]
        return (self.random.choice(options),) if self.random.random() < 0.3 else ()

    def generate_proposition(self, depth: int) -> Any:
        random = self.random
        operator = random.choice(["", "and", "or", "implies", "iff", "not", "forall", "exists"])
        if not depth or not operator:
            left = self.generate_term(random.choice([0, 1, 2, 3 - depth]))
            if self.variables:  # so that the innermost quantifier's variable occurs
                left = Apply("+", (self.generate_name(self.variables[-1]), left))
            relation = random.choice(["==", "!=", "<", "<=", ">", ">="])
            return Formula(left, relation, self.generate_term(random.choice([0, 1])))
        if operator in ("forall", "exists"):
            variable, inner = self.bind_variable()
            conditions, body = self._generate_range(variable), inner.generate_proposition(depth - 1)
            return Quantified(operator, (variable,), conditions, body)  # type: ignore[arg-type]
        operands = (self.generate_proposition(depth - 1) for _ in range(1 + (operator != "not")))
        return Connective(operator, tuple(operands))  # type: ignore[arg-type]


@dataclass(frozen=True)
class HumanPrinter:
    random: Random
    style: str

    @property
    def is_latex(self) -> bool:
        return self.style in ("latex", "aligned")

    def spell(self, symbol: str) -> str:
        column = 2 if self.is_latex else int(self.style == "unicode")
        return self.random.choice(SYMBOLS.get(symbol, (symbol,) * 3)[column].split("|"))

    def spell_words(self, words: str) -> str:
        return rf" \text{{ {words} }} " if self.is_latex else f" {words} "

    def bracket(self, text: str) -> str:
        pairs = [
            "()",
            "()",
            "[]",
            *[(r"\left(", r"\right)"), (r"\bigl[", r"\bigr]")] * self.is_latex,
        ]
        opener, closer = self.random.choice(pairs)
        return f"{opener}{text}{closer}"

    def print_operand(self, term: Any, level: int) -> str:
        text, own_level = self.print_term(term)
        return text if own_level >= level else self.bracket(text)

    def print_term(self, term: Any) -> tuple[str, int]:
        """Return the text and its precedence. An operator without brackets has that of a sum."""
        is_short = self.random.random() < 0.6

        def print_whole(part: Any) -> str:
            return self.print_term(part)[0]

        match term:
            case Number(value):
                return str(value if value.denominator == 1 else float(value)), ATOM
            case Name(name, indices):
                return self.spell(
                    name
                ) + f"({self.random.choice([',', ', ']).join(indices)})" * bool(indices), ATOM
            case Shifted(name):
                return self.spell(name) + self.random.choice(["(T+1)", "(T=T+1)", "_{T+1}"]), ATOM
            case Apply("+" | "-" as sign, (a, b)):
                left = print_whole(a)
                return f"{left} {self.spell(sign)} {self.print_operand(b, PRODUCT)}", SUM
            case Apply("*", (a, b)):
                left, right = self.print_operand(a, PRODUCT), self.print_operand(b, POWER)
                separator = self.random.choice([" ", r"\," if self.is_latex else " "])
                needs_sign = left[-1] != ")" and right.startswith(("(", "[", r"\left(", r"\bigl"))
                needs_sign |= right[0].isdigit() or left == "1"  # nobody omits the sign there
                return left + (
                    separator if is_short and not needs_sign else self.spell("*")
                ) + right, PRODUCT
            case Apply("/" | "binomial" as name, (a, b)) if self.is_latex and is_short:
                command = "frac" if name == "/" else "binom"
                return rf"\{command}{{{print_whole(a)}}}{{{print_whole(b)}}}", POWER
            case Apply("/", (a, b)):
                return f"{self.print_operand(a, PRODUCT)}/{self.print_operand(b, POWER)}", PRODUCT
            case Apply("**", (a, b)):
                power = (
                    f"^{{{print_whole(b)}}}" if self.is_latex else f"^{self.print_operand(b, SIGN)}"
                )
                power = "²" if self.style == "unicode" and b == Number(Fraction(2)) else power
                return self.print_operand(a, ATOM) + power, POWER
            case Apply("neg", (a,)):
                return self.spell("-") + self.print_operand(a, POWER), SIGN
            case Apply("abs", (a,)) if is_short:
                needs_signd = self.is_latex and self.random.random() < 0.5
                return (
                    rf"\left|{print_whole(a)}\right|" if needs_signd else f"|{print_whole(a)}|"
                ), ATOM
            case Apply("factorial", (a,)) if is_short:
                return f"{self.print_operand(a, ATOM)}!", POWER
            case Apply("sqrt", (a,)) if self.is_latex:
                return rf"\sqrt{{{print_whole(a)}}}", ATOM
            case Apply("exp", (a,)) if is_short:
                return f"e^{{{print_whole(a)}}}", POWER
            case Apply("log", (Name() | Number() as a,)) if is_short:
                return f"{self.spell('log')} {print_whole(a)}", SIGN
            case Apply(function, operands):
                return f"{self.spell(function)}({', '.join(map(print_whole, operands))})", ATOM
            case Moment("P", (Indicator(event),)):
                return f"P({self.print_proposition(event)})", ATOM
            case Moment(_, (body,)):
                return f"{self.spell('E')}[{print_whole(body)}]", ATOM
        return self._print_reduction(term)

    def _print_reduction(self, term: Reduce) -> tuple[str, int]:
        condition = "".join(map(self.print_proposition, term.conditions))
        if self.style == "plain":
            suffix = f" if {condition}" if condition else ""
            return f"{term.reducer}({self.print_term(term.body)[0]} for {term.index}{suffix})", ATOM
        body = self.print_operand(term.body, PRODUCT)
        return f"{self.spell(term.reducer)}_{{{condition or term.index}}} {body}", SUM

    def print_proposition(self, node: Any, relation_prefix: str = "") -> str:
        def print_part(part: Any, *bare_operators: str) -> str:
            is_bare = isinstance(part, Formula) or getattr(part, "operator", "") in bare_operators
            return self.print_proposition(part) if is_bare else f"({self.print_proposition(part)})"

        is_verbal = self.style == "words" or self.random.random() < 0.3
        match node:
            case Formula(left, relation, right):
                sides = self.print_term(left)[0], self.print_term(right)[0]
                return f" {relation_prefix}{self.spell(relation)} ".join(sides)
            case Membership(Name(_, (variable,))):
                return f"{variable} {self.spell('in')} D_0"
            case Quantified(quantifier, (variable,), conditions, body):
                binder = "".join(map(self.print_proposition, conditions)) or variable
                if is_verbal:
                    words = self.spell_words("for all" if quantifier == "forall" else "for some")
                    return print_part(body, "and", "or", "implies", "iff", "not") + words + binder
                head = f"{self.spell(quantifier)} {binder}{self.random.choice(':,')}"
                return f"{head} {self.print_proposition(body)}"
            case Connective("not", (operand,)):
                return f"{self.spell('not')} {print_part(operand)}"
            case Connective("implies", operands) if is_verbal:
                condition, claim = (print_part(part, "and", "or", "not") for part in operands)
                if self.random.random() < 0.5:
                    return (
                        claim
                        + self.spell_words(self.random.choice(["if", "whenever", "where"]))
                        + condition
                    )
                return (
                    f"{self.spell_words('if')}{condition}{self.spell_words('then')}{claim}".strip()
                )
        tighter = {"and": ["not"], "or": ["not", "and"]}.get(node.operator, ["not", "and", "or"])
        return f" {self.spell(node.operator)} ".join(
            print_part(part, *tighter) for part in node.operands
        )

    def print_document(self, tree: Any) -> str:
        if self.style != "aligned":
            return self.print_proposition(tree)
        rows = tree.operands if getattr(tree, "operator", "") == "and" else [tree]
        body = r" \\ ".join(self.print_proposition(row, "&") for row in rows)
        return rf"\begin{{aligned}} {body} \end{{aligned}}"


def flatten_conjunctions(node: Any) -> Any:
    """Return `node` without nested conjunctions, whose grouping does not change the meaning."""
    node = map_children(node, flatten_conjunctions)
    if isinstance(node, Connective) and node.operator == "and":
        groups = (p.operands if getattr(p, "operator", "") == "and" else [p] for p in node.operands)  # type: ignore[union-attr]
        return Connective("and", tuple(part for group in groups for part in group))
    return node


def iter_outcomes(count: int, random: Random) -> Iterator[tuple[str, str]]:
    """For `count` trees in each style, yield the text and "same", "rejected" or "different"."""
    for _ in range(count):
        tree = TreeGenerator(random).generate_proposition(random.choice([0, 0, 1, 2]))
        for style in STYLES:
            text = HumanPrinter(random, style).print_document(tree)
            try:
                actual = parse_conjecture(text).tree
            except InputError:
                yield text, "rejected"
            else:
                is_same = flatten_conjunctions(actual) == flatten_conjunctions(tree)
                yield text, "same" if is_same else "different"


if __name__ == "__main__":
    counts: Counter[str] = Counter()
    for text, outcome in iter_outcomes(int(sys.argv[1]) if sys.argv[1:] else 2000, Random()):
        counts[outcome] += 1
        if outcome == "different":
            print(text)
    print(dict(counts))
    sys.exit(counts["different"] > 0)
