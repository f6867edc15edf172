from typing import Any

import click

from rrla.cli import options
lazy from rrla.conjecture.checking import check
lazy from rrla.conjecture.result import list_declared_names
lazy from rrla.render import conjecture
lazy from rrla.render.console import create_console, print_json
lazy from rrla.render.document.terminal import Terminal


class _FormulaCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A formula may start with a minus sign. A relation, a backslash or a space marks it."""
        option_names = {name for parameter in self.params for name in parameter.opts}

        def is_formula(word: str) -> bool:
            return word.partition("=")[0] not in option_names and any(
                sign in word for sign in "=<>≤≥⩽⩾≠\\ "
            )

        if "--" not in args and (formulas := [w for w in args if w[:1] == "-" and is_formula(w)]):
            args = [*(word for word in args if word not in formulas), "--", *formulas]
        return super().parse_args(ctx, args)


def _print_names(context: click.Context, _: click.Parameter, is_requested: bool) -> None:
    if is_requested:
        Terminal(create_console()).print_blocks(conjecture.build_name_blocks(list_declared_names()))
        context.exit()


@click.command("check", cls=_FormulaCommand)
@click.argument("formula")
@options.problem
@options.T
@options.V
@options.seed
@click.option("--rounds", type=click.IntRange(1), metavar="N", help="Search rounds. Default: 8.")
@options.jobs
@options.as_json
@click.option(
    "--names",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_names,
    help="List every name that a formula may use, and exit.",
)
def command(formula: str, as_json: bool, **request: Any) -> None:
    """Prove or refute your own formula, such as "tau <= 1".

    It is tested over problems that meet (H1) and (S) and have one f**, for all inputs x and z.
    With --problem it is decided on that problem alone. A refutation exits 1.

    \b
    Names:     T, V, tau, p_miss, a_proof, a_tight, R_max, eta,
               pi(x), r0(x), gamma(x), r(x), lam(x), theta(x), D0(x),
               delta(x, z), M(x, z), C(x, z)
    Cycles:    chosen(n, x, h), mean_credit(n, x, h), and those of --names
    Sizes:     tau(T+1), gamma(x, T=T+1), M(x, z, V=2*V)
    Functions: E, Var, sum(... for x), sqrt, |...|, min, max, exp, log, binomial
    Logic:     if A then B, B where A, A and B, a < b <= c, x != z, for some x
    LaTeX is read too. Text with two plausible meanings is rejected, with both.
    """
    result = check(formula, **{name: value for name, value in request.items() if value is not None})
    if as_json:
        print_json(conjecture.serialize_conjecture(result))
    else:
        conjecture.print_conjecture(result)
    raise SystemExit(1 if result.verdict == "refuted" else 0)
