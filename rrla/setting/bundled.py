"""The example files that are installed with the package."""

from pathlib import Path

from rrla.errors import InputError, suggest_name
from rrla.setting.problem import Problem
from rrla.setting.reader import load

_EXAMPLE_DIRECTORY = Path(__file__).with_name("examples")


def list_example_files() -> dict[str, Path]:
    """Return the paths by name: the stem of a problem file, or the file name of a data file."""
    paths = sorted(_EXAMPLE_DIRECTORY.iterdir())
    return {path.stem if path.suffix == ".toml" else path.name: path for path in paths}


def example_path(name: str) -> Path:
    files = list_example_files()
    if (stem := name.removesuffix(".toml")) not in files:
        raise InputError(f"there is no example {name!r}. {suggest_name(name, files)}")
    return files[stem]


def example(name: str) -> Problem:
    """Load the bundled problem `name`, such as "base"."""
    return load(example_path(name))
