"""`rrla prove` with an empty cache and with a full one. It needs MathComp-Analysis."""

from tempfile import TemporaryDirectory

from benchmarks.measurements import Measurement, make_absolute_measurement, measure_command

MAX_SECONDS = 480


def run_benchmarks() -> list[Measurement]:
    with TemporaryDirectory() as cache:
        cold, warm = (measure_command("prove", env={"XDG_CACHE_HOME": cache})[0] for _ in range(2))
    return [
        make_absolute_measurement("`prove`, from nothing", cold, MAX_SECONDS),
        make_absolute_measurement("`prove`, with nothing changed", warm),
    ]
