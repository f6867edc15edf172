"""Section 3's notation as sympy expressions that hold for every problem.

A derivation in this notation is made once, with no sizes or numbers. `instantiate` then writes its
last formula out in the symbols of one problem, which gives the symbolic route's value.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, cast

import sympy as sp
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.printer import Printer

from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.general_formula import GeneralFormula
from rrla.setting.problem import Predictor

type IndexValue = int | Predictor
type Bindings = Mapping[sp.Symbol, IndexValue]

# x and z are given inputs. X, y and f are the random input, the label and the fitted predictor.
x, z, X, y, f = sp.symbols("x z X y f")
V = sp.Symbol("V", real=True, positive=True)


class Notation(sp.Expr):
    """A function of indices, such as γ(x). `declare_function` and `define_function` make one."""

    is_commutative = True
    latex: ClassVar[str]  # #1, #2, … mark the arguments
    evaluate: ClassVar[Callable[..., sp.Expr | int]]  # (problem symbols, *index values)
    definition: ClassVar[tuple[Sequence[sp.Symbol], sp.Expr]]  # parameters and body

    def unfold(self) -> sp.Expr:
        """Return the body of the definition at this term's arguments."""
        parameters, body = self.definition
        return body.xreplace(dict(zip(parameters, self.args, strict=True)))

    def instantiate(self, s: ProblemSymbols, bindings: Bindings) -> sp.Expr:
        return _evaluate_function(self.func, s, *(bindings[index] for index in self.args))

    @classmethod
    def class_key(cls) -> tuple[int, int, str]:
        """Order the factors of a product as the paper does: π first and indicators last."""
        return 6, 0 if cls is pi else 2 if cls.latex.startswith("1_") else 1, cls.__name__

    def _latex(self, printer: Printer) -> str:
        text = self.latex
        for number, index in enumerate(self.args, 1):
            text = text.replace(f"#{number}", printer.doprint(index))
        return text


@lru_cache(maxsize=512)
def _evaluate_function(function: type[Notation], s: ProblemSymbols, *at: IndexValue) -> sp.Expr:
    return sp.S(function.evaluate(s, *at))


def declare_function(
    name: str, latex: str, evaluate: Callable[..., sp.Expr | int]
) -> type[Notation]:
    """Return a primitive function, whose value on a problem is `evaluate(s, *index values)`."""
    return type(name, (Notation,), {"latex": latex, "evaluate": staticmethod(evaluate)})


def define_function(
    name: str, latex: str, parameters: Sequence[sp.Symbol], body: sp.Expr
) -> type[Notation]:
    """Return a function that abbreviates `body`."""

    def evaluate(s: ProblemSymbols, *at: IndexValue) -> sp.Expr:
        return instantiate(s, body, dict(zip(parameters, at, strict=True)))

    function = declare_function(name, latex, evaluate)
    function.definition = parameters, body
    return function


class Expectation(sp.Expr):
    """The expectation of `args[0]` over `variable`. Any further argument is a condition."""

    is_commutative = True
    precedence = PRECEDENCE["Add"]  # a sum is bracketed inside a product
    variable: ClassVar[sp.Symbol]

    @property
    def free_symbols(self) -> set[sp.Symbol]:
        return {symbol for arg in self.args for symbol in arg.free_symbols} - {self.variable}

    def iter_outcomes(
        self, s: ProblemSymbols, bindings: Bindings
    ) -> Iterable[tuple[IndexValue, sp.Expr]]:
        """Yield each value of `variable` on the problem of `s`, with its probability."""
        raise NotImplementedError

    def instantiate(self, s: ProblemSymbols, bindings: Bindings) -> sp.Expr:
        terms = (
            probability * instantiate(s, self.args[0], {**bindings, self.variable: outcome})
            for outcome, probability in self.iter_outcomes(s, bindings)
        )
        return sp.Add(*terms)

    @classmethod
    def class_key(cls) -> tuple[int, int, str]:
        """Put a sum last in a product."""
        return 7, 0, cls.__name__

    def _eval_derivative(self, symbol: sp.Symbol) -> sp.Expr:
        return self.func(self.args[0].diff(symbol), *self.args[1:])

    def _format_summand(self, printer: Printer) -> str:
        text = printer.doprint(self.args[0])
        return rf"\left({text}\right)" if self.args[0].is_Add else text


class InputExpectation(Expectation):
    """E{g(X)}, where X has law π."""

    variable = X
    precedence = PRECEDENCE["Atom"]

    def iter_outcomes(self, s: ProblemSymbols, bindings: Bindings) -> Iterable[tuple[int, sp.Expr]]:
        return enumerate(s.pi)

    def _latex(self, printer: Printer) -> str:
        return rf"\mathrm{{E}}\left\{{{printer.doprint(self.args[0])}\right\}}"

    def _sympystr(self, printer: Printer) -> str:
        return f"E({printer.doprint(self.args[0])})"


class LabelExpectation(Expectation):
    """`LabelExpectation(g, x)` is Σ_y p(y|x) g(y)."""

    variable = y

    def iter_outcomes(self, s: ProblemSymbols, bindings: Bindings) -> Iterable[tuple[int, sp.Expr]]:
        point = cast(int, bindings[self.args[1]])
        return ((label, s.p(label, point)) for label in s.labels)

    def _latex(self, printer: Printer) -> str:
        return rf"\sum_y p(y \mid {self.args[1]}) \, {self._format_summand(printer)}"

    def _sympystr(self, printer: Printer) -> str:
        return f"sum(p(y, {self.args[1]})*({printer.doprint(self.args[0])}) for y)"


class FitExpectation(Expectation):
    """Σ_f P(f̂ = f) g(f). A derivation depends on T only through these probabilities."""

    variable = f

    def iter_outcomes(
        self, s: ProblemSymbols, bindings: Bindings
    ) -> Iterable[tuple[Predictor, sp.Expr]]:
        return s.q.items()

    def _latex(self, printer: Printer) -> str:
        return rf"\sum_f \mathrm{{P}}(\hat f = f) \, {self._format_summand(printer)}"

    def _sympystr(self, printer: Printer) -> str:
        return f"sum(q(f)*({printer.doprint(self.args[0])}) for f)"


# ---- The setting

pi = declare_function("pi", r"\pi(#1)", lambda s, x: s.pi[x])
delta = declare_function("delta", r"1_{\{#1 = #2\}}", lambda s, x, z: int(x == z))
D0 = declare_function("D0", r"1_{D_0}(#1)", lambda s, x: int(s.problem.h(x) == 0))
model_reward = declare_function(
    "R_model", "R(#2, #1(#2), #3, 0)", lambda s, f, x, y: s.R(x, f[x], y, 0)
)
expert_reward = declare_function(
    "R_expert",
    "R(#1, y_{h(#1)}(#1), #2, h(#1))",
    lambda s, x, y: s.R(x, s.problem.answer(s.problem.h(x), x), y, s.problem.h(x)),
)
# The reward of h(x) at (x, y), in a cycle whose fit is f.
reward = define_function(
    "R",
    "R_{#1}(#2, #3)",
    (f, x, y),
    D0(x) * model_reward(f, x, y) + (1 - D0(x)) * expert_reward(x, y),
)
r_f = define_function("r_f", "r_{#1}(#2)", (f, x), LabelExpectation(model_reward(f, x, y), x))
r = define_function("r", "r_{h(#1)}(#1)", (x,), LabelExpectation(expert_reward(x, y), x))
r0 = declare_function("r0", "r_0(#1)", lambda s, x: s.r(0, x))


# ---- Rules for rewriting


def expand_expectations(expression: sp.Expr) -> sp.Expr:
    """Apply linearity, E 1 = 1 and E{1{X = x} g(X)} = π(x) g(x), innermost expectation first."""
    return _expand_products(
        expression.replace(lambda term: isinstance(term, Expectation), _apply_linearity)
    )


def _expand_products(expression: sp.Expr) -> sp.Expr:
    return expression.expand(basic=False, log=False, power_base=False, power_exp=False)


def _apply_linearity(expectation: Expectation) -> sp.Expr:
    integrand, *conditions = expectation.args
    terms = []
    for term in sp.Add.make_args(_expand_products(integrand)):
        constant, random = term.as_independent(expectation.variable, as_Add=False)
        indicators = [factor for factor in sp.Mul.make_args(random) if isinstance(factor, delta)]
        if indicators:
            indicator = min(indicators, key=str)
            (point,) = set(indicator.args) - {X}
            random = pi(point) * (random / indicator).xreplace({X: point})
        elif random != 1:
            random = expectation.func(random, *conditions)
        terms.append(constant * random)
    return sp.Add(*terms)


def fold_definitions(expression: sp.Expr, *terms: Notation) -> sp.Expr:
    """For each of `terms` in order, eliminate the expectation that occurs in its definition."""
    for term in terms:
        remainder, expectation = term.unfold().as_independent(Expectation, as_Add=True)
        expression = expression.xreplace({expectation: term - remainder})
    return expression


def derive_reward_given_fit(point: sp.Symbol) -> sp.Expr:
    """Return the expected reward of h(x) at the input `point`, given that the fit is f."""
    expectation = expand_expectations(LabelExpectation(reward(f, point, y).unfold(), point))
    return fold_definitions(expectation, r_f(f, point), r(point))


# ---- From every problem to one


class Coefficient(sp.UnevaluatedExpr):
    """A factor such as (V − 1)/V that is typeset whole, ahead of the other factors."""

    is_commutative = True


class Derivation:
    """The steps of a derivation for every problem. The last one is its result."""

    def __init__(self) -> None:
        self.steps: list[tuple[str, sp.Expr]] = []

    def step(self, text: str, expression: sp.Expr) -> sp.Expr:
        self.steps.append((text, expression))
        return expression

    @cached_property
    def formula(self) -> sp.Expr:
        """The last step, without the grouping that is there only for display."""
        return self.steps[-1][1].replace(Coefficient, sp.Id)

    def instantiate(self, s: ProblemSymbols, **inputs: int) -> sp.Expr:
        """Record the steps in `s`, and return `formula` on its problem at the given `inputs`."""
        bindings = {sp.Symbol(name): index for name, index in inputs.items()}
        terms = {term: instantiate(s, term, bindings) for term in _iter_terms(self.formula)}
        result = self.formula.xreplace(terms)
        *earlier_steps, (last_text, last_expression) = self.steps
        for text, expression in earlier_steps:
            s.step(text, GeneralFormula(expression))
        s.step(last_text, GeneralFormula(last_expression, terms, result))
        return result


def _iter_terms(expression: sp.Expr) -> Iterator[sp.Expr]:
    """Yield the outermost symbols, function applications and expectations."""
    if isinstance(expression, sp.Symbol | Notation | Expectation):
        yield expression
    else:
        for arg in expression.args:
            yield from _iter_terms(arg)


def instantiate(s: ProblemSymbols, expression: sp.Expr, bindings: Bindings) -> sp.Expr:
    """Return `expression` in the symbols of one problem, with every expectation written out."""
    if isinstance(expression, Notation | Expectation):
        return expression.instantiate(s, bindings)
    if not expression.args:
        return expression
    return expression.func(*(instantiate(s, arg, bindings) for arg in expression.args))
