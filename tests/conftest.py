import os
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import rrla
from rrla.cli import cli
lazy from rrla.coq.toolchain import find_toolchain, fingerprint_libraries

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    needs_mathcomp = item.get_closest_marker("mathcomp")
    # In CI a missing Coq is a failure.
    if os.environ.get("CI") or not (needs_mathcomp or item.get_closest_marker("coq")):
        return
    if not (shutil.which("coqc") or shutil.which("rocq")):
        pytest.skip("Coq is not installed, so the formal proofs were not run")
    if needs_mathcomp and not fingerprint_libraries(find_toolchain(), "measure"):
        pytest.skip("MathComp-Analysis is not installed, so the measure tier was not run")


@pytest.fixture
def run():
    """Run a command in this process; an exception that escapes fails the test."""
    return lambda *arguments: CliRunner().invoke(
        cli, list(map(str, arguments)), catch_exceptions=False
    )


@pytest.fixture(scope="session")
def ledger():
    """Every statement, checked once for the whole suite."""
    return rrla.verify()
