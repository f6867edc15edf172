"""`define_experiment`: a function and the ranges of its parameters, and statements about them."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Any

from rrla.errors import InputError, OutOfReach, Undefined
from rrla.experiment.distribution import enumerate_distribution, validate_runs
from rrla.experiment.execution import ExperimentFunction, Instance, NonterminationError
from rrla.experiment.moments import ExperimentSymbols
from rrla.experiment.ranges import IntegerRange, ParameterRange, RealRange, iter_simple_points
from rrla.experiment.real import ARITHMETIC, PRECISION_BITS, to_expression
from rrla.experiment.sampler import Sampler
from rrla.experiment.statement import ClaimParser, ExperimentStatement
from rrla.formula.evaluation import evaluate_term
from rrla.formula.printer import format_latex
from rrla.formula.syntax import Apply, Name
from rrla.formula.vocabulary import Vocabulary
from rrla.ledger import Claim, Domain, Given
from rrla.runtime.budget import set_time_limit
from rrla.runtime.interval import set_precision

EXAMPLE_COUNT = 3
SWEEP_SIZE = 24
MAX_POINT_COUNT = 20_000  # that are tested against `where`
SWEEP_TIME_LIMIT = 0.03  # estimated seconds for one instance
FIRST_INSTANCE_TIME_LIMIT = 1.5


def define_experiment(**ranges: ParameterRange) -> Callable[[ExperimentFunction], Experiment]:
    """Return a decorator for `function(sampler, **parameters)`, with each parameter's range.

    The function takes all its randomness from `sampler`, ends after boundedly many draws, and
    returns a mapping from names to the exact values of random variables.
    """
    for name, value in ranges.items():
        if not isinstance(value, IntegerRange | RealRange):
            raise InputError(f"{name} must be an IntegerRange or a RealRange, got {value!r}.")
    return partial(Experiment, ranges=ranges)


@dataclass(frozen=True)
class Experiment:
    function: ExperimentFunction
    ranges: Mapping[str, ParameterRange]

    def __post_init__(self) -> None:
        try:
            inspect.signature(self.function).bind(None, **self.ranges)
        except TypeError as error:
            expected = ", ".join(["sampler", *self.ranges])
            raise InputError(f"{self.function.__name__} must take ({expected}): {error}.") from None

    def __call__(self, sampler: Sampler, *arguments: Any, **parameters: Any) -> Mapping[str, Any]:
        """Run the function, as a part of another experiment."""
        return self.function(sampler, *arguments, **parameters)

    def build_statement(
        self, printed: str, corrected: str | None = None, *, where: str | None = None, **fields: Any
    ) -> ExperimentStatement:
        """Return the statement that `printed` holds at all parameters that satisfy `where`.

        `fields` are those of Statement, such as `id`, `title` and `finding`. Raises InputError if
        a formula does not parse, or if the experiment is invalid at small parameters.
        """
        sweep = self._build_sweep(where)
        parser = ClaimParser(self.ranges, enumerate_distribution(sweep[0]).outcomes[0].keys())
        for text in filter(None, (printed, corrected)):
            parser.parse_formula(text)
        first_of_each_size = {instance.sizes: instance for instance in reversed(sweep)}
        examples = sorted(first_of_each_size.values(), key=sweep.index)[:EXAMPLE_COUNT]
        for instance in dict.fromkeys([*examples, sweep[-1]]):
            validate_runs(instance)
        for quantity in parser.moments.values():
            quantity.examples = examples
            if not any(isinstance(value, RealRange) for value in self.ranges.values()):
                del quantity.routes["symbolic"]
                quantity.lacks = {"symbolic": "the experiment has no real parameter"}
        words = self.function.__name__.strip("_<>").split("_")
        defaults: dict[str, Any] = {
            "id": "-".join(words).lower(),
            "title": " ".join(words).capitalize(),
            "summary": inspect.getdoc(self.function) or "",
        }
        return ExperimentStatement(
            **defaults | fields,
            domain=self._build_domain(sweep),
            quantities=list(parser.moments.values()),
            claims=[Claim("the claim", printed, corrected=corrected, where=where)],
            examples={str(example): example for example in examples},
            sweep=[instance for instance in sweep if instance not in examples],
            ranges=self.ranges,
            claim_parser=parser,
        )

    def _build_domain(self, sweep: Sequence[Instance]) -> Domain:
        def declare_parameter(name: str) -> Given:
            latex, bounds = format_latex(Name(name), Vocabulary({}, {})), self.ranges[name].bounds
            kind, sign = ("an integer", r"\le") if bounds.type == "integer" else ("a real", "<")
            chain = [str(part) for part in (bounds.low, latex, bounds.high) if part is not None]
            return Given(
                name,
                latex,
                f"{kind} parameter" + f" with ${f' {sign} '.join(chain)}$" * bool(chain[1:]),
                lambda instance: instance.parameters[name],
                lambda symbols: to_expression(symbols.arguments[name]),
            )

        givens = list(map(declare_parameter, self.ranges))
        return Domain({}, givens, ExperimentSymbols, lambda: sweep, sizes=attrgetter("parameters"))

    def _build_sweep(self, where: str | None) -> list[Instance]:
        """Return the simplest instances that satisfy `where` and are quick to enumerate."""
        sweep: list[Instance] = []
        excessive_sizes: list[tuple[int, ...]] = []
        for instance in islice(self._iter_instances(where), SWEEP_SIZE):
            # One run at a larger size may exhaust memory, as in list(permutations(range(n))).
            if any(map(instance.is_at_least, excessive_sizes)):
                continue
            try:
                # The first instance, and one that seems not to end, get the larger limit.
                with suppress(NonterminationError), set_time_limit(SWEEP_TIME_LIMIT):
                    if sweep and enumerate_distribution(instance):
                        sweep.append(instance)
                        continue
                with set_time_limit(FIRST_INSTANCE_TIME_LIMIT):
                    enumerate_distribution(instance)
                sweep.append(instance)
            except NonterminationError as error:
                hint = "An experiment must end after a bounded number of draws."
                raise InputError(instance.format_error(f"{error}. {hint}")) from None
            except OutOfReach as error:
                hint = "Allow smaller parameters, or count successes with draw_binomial."
                if not sweep:
                    raise InputError(instance.format_error(f"{error}. {hint}")) from None
                excessive_sizes.append(instance.sizes)
        if not sweep:
            raise InputError(f"no parameters that were tried satisfy where={where!r}.")
        return sweep

    def _iter_instances(self, where: str | None) -> Iterator[Instance]:
        condition = ClaimParser(self.ranges).parse_formula(where or "0 == 0")
        indicator = Apply(condition.relation, (condition.left, condition.right))
        no_names: Any = None  # each parameter is in the binding
        for values in islice(iter_simple_points(list(self.ranges.values())), MAX_POINT_COUNT):
            parameters, is_met = dict(zip(self.ranges, values, strict=True)), False
            with suppress(OutOfReach, Undefined), set_precision(PRECISION_BITS):
                is_met = evaluate_term(indicator, no_names, parameters, ARITHMETIC)
            if is_met:
                yield Instance(tuple(parameters.items()), self.function)
