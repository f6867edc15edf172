"""Options that several commands share."""

import click

from rrla.setting.problem import ALGORITHMS, MAX_SAMPLE_SIZE

_SIZE = click.IntRange(1, MAX_SAMPLE_SIZE)

T = click.option("--T", "T", type=_SIZE, metavar="N", help="Training sample size to use.")
V = click.option("--V", "V", type=_SIZE, metavar="N", help="Validation sample size to use.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seed = click.option(
    "--seed",
    type=click.IntRange(0, 2**64 - 1),
    default=0,
    metavar="N",
    help="Random seed. Default: 0.",
)
algorithm = click.option(
    "--algorithm", type=click.Choice(ALGORITHMS), default="rrla", help="Default: rrla."
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Number of worker processes."
)
problem = click.option("--problem", metavar="FILE", help="A problem file to check on.")
