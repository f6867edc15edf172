"""The built wheel works away from the checkout, and the command behaves as a process."""

import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import rrla

ROOT = Path(__file__).parents[1]


def test_wheel_holds_every_file_and_verifies_on_its_own(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    sources = [path for package in ("rrla", "proofs") for path in (ROOT / package).rglob("*.*")]
    packaged_paths = [path.relative_to(ROOT) for path in sources if "__pycache__" not in path.parts]
    assert [path for path in packaged_paths if not (tmp_path / path).exists()] == []
    program = "import proofs, rrla; print(proofs.__file__, rrla.explain('theorem-3.2').verdict)"
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert output.split() == [str(tmp_path / "proofs" / "__init__.py"), "false"]


def run_python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_another_package_named_proofs_is_rejected_and_not_run(tmp_path):
    (tmp_path / "proofs").mkdir()
    (tmp_path / "proofs" / "__init__.py").write_text("print('theirs')")
    process = run_python("-m", "rrla", "verify", "--json", cwd=tmp_path)
    assert (process.returncode, process.stdout) == (2, "")
    assert "hides this project's package `proofs`" in process.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["analyze", "base.toml"], ["examples", "base"], ["--help"]])
def test_full_disk_is_one_message(tmp_path, arguments):
    (tmp_path / "base.toml").write_text(rrla.dumps(rrla.example("base")), encoding="utf-8")
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "rrla", *arguments]
        process = subprocess.run(
            command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=tmp_path
        )
    (message,) = process.stderr.splitlines()
    assert process.returncode == 2
    assert message.startswith("error: ") and "No space left" in message


def test_users_program_gets_real_types(tmp_path):
    pytest.importorskip("mypy")
    program = tmp_path / "mine.py"
    program.write_text('import rrla\nrrla.example("base").labels\nrrla.example("base").lables\n')
    options = "--follow-imports=silent", "--no-error-summary", "--no-site-packages"
    (error,) = run_python("-m", "mypy", *options, str(program), cwd=ROOT).stdout.splitlines()
    assert 'mine.py:3: error: "Problem" has no attribute "lables"' in error


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "rrla", "--help"]
    process = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"sympy", "numpy", "numba", "z3", "hypothesis", "matplotlib"}


SLOW_STEP = """
from rrla.ledger import Algebra, Claim, Statement, Step, steps
steps.STEP_TIMEOUT = 60
roots = " + ".join(f"1/sqrt({k})" for k in range(1, 11))
statement = Statement(
    id="slow", title="Slow", claims=[Claim("c", "T < 0")],
    proof=[
        Algebra("a", lambda: print("next", flush=True) or (1, 1)),
        Step("z3 does not return", then=f"{roots} <= 2*sqrt(10)"),
    ],
)
"""


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT to a process group")
@pytest.mark.parametrize(
    ("arguments", "prefix", "delay"), [(["--jobs", "2"], "checking", 0), (["slow.py"], "next", 2)]
)
def test_ctrl_c_exits_cleanly(tmp_path, arguments, prefix, delay):
    (tmp_path / "slow.py").write_text(SLOW_STEP, encoding="utf-8")
    with subprocess.Popen(
        [sys.executable, "-m", "rrla", "verify", *arguments],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert any(line.startswith(prefix) for line in iter(process.stderr.readline, ""))
        time.sleep(delay)
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=30)
    assert (process.returncode, output, errors.splitlines()[-1]) == (130, "", "interrupted")
    assert "Traceback" not in errors
