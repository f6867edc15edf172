"""The installed Coq or Rocq: its commands, its version, and which tiers its libraries support."""

import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from rrla.coq.sources import ROOT
from rrla.errors import InputError
from rrla.ledger.formal import Tier

COMPILE_TIMEOUT = 600  # seconds, for one file
MEASURE_TIER_HINT = (
    "The measure tier needs MathComp-Analysis. On Debian 13: "
    "sudo apt install coq libcoq-mathcomp-analysis"
)
LIBRARY_PROBES: dict[Tier, str] = {
    "finite": "From Coq Require Reals QArith Psatz.",
    "measure": "From mathcomp Require ereal.",
}


@dataclass(frozen=True)
class Toolchain:
    compile_command: tuple[str, ...]
    check_command: tuple[str, ...]

    def compile_file(self, path: Path, directory: Path) -> subprocess.CompletedProcess[str]:
        """Compile `path`, relative to `directory`. Raises TimeoutExpired after COMPILE_TIMEOUT."""
        options = ["-q", "-noglob", "-w", "-all", "-Q", ".", ROOT]
        return run_program([*self.compile_command, *options, str(path)], directory, COMPILE_TIMEOUT)


def run_program(
    command: list[str], directory: Path | None = None, timeout: float | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=directory, capture_output=True, encoding="utf-8", timeout=timeout, check=False
    )


def find_toolchain() -> Toolchain:
    """Return the Coq on the PATH. Rocq 9 may have the one program `rocq`, and no `coqc`."""
    if coqc := shutil.which("coqc"):
        return Toolchain((coqc,), ("coqchk",))
    if rocq := shutil.which("rocq"):
        return Toolchain((rocq, "compile"), (rocq, "check"))
    raise InputError(
        "neither coqc nor rocq is on the PATH. On Debian or Ubuntu: sudo apt install coq"
    )


@cache
def get_version(toolchain: Toolchain) -> str:
    """Return the first line of the compiler's --version."""
    return run_program([*toolchain.compile_command, "--version"]).stdout.partition("\n")[0]


@cache
def fingerprint_libraries(toolchain: Toolchain, tier: Tier) -> str | None:
    """Return a hash of the libraries that `tier` loads, or None without MathComp-Analysis.

    A compiled file holds the digest of each library that it loads, so the hash of a compiled
    probe changes when one is rebuilt. Raises InputError if the standard library does not load.
    """
    with TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        (directory / "Probe.v").write_text(LIBRARY_PROBES[tier] + "\n", encoding="utf-8")
        process = toolchain.compile_file(Path("Probe.v"), directory)
        if process.returncode == 0:
            return sha256((directory / "Probe.vo").read_bytes()).hexdigest()[:16]
    if tier == "measure":
        return None
    raise InputError(
        f"{toolchain.compile_command[0]} cannot load Coq's standard library, which Rocq 9 "
        "packages separately (Debian: libcoq-stdlib; opam: rocq-stdlib). It reports: "
        + " ".join(process.stderr.split())
    )
