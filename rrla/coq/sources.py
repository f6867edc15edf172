"""The Coq project as text: its modules by name, their dependencies, and their digests."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path
from typing import Self

from rrla.ledger.formal import Tier

ROOT = "RRLA"
DEFINITIONS, RATIONAL, CLAIMS, MEASURE = "Definitions", "Rational", "Claims", "Measure"
RATIONAL_NUMBERS = f"{RATIONAL}.Numbers"  # the one module of Rational/ that is not derived

_REQUIRE = re.compile(r"^(?:From \w+ )?Require\b(.*?)\.\s", re.M | re.S)
_MODULE_NAME = re.compile(rf"\b{ROOT}\.(\w+(?:\.\w+)+)")
_DECLARATION = re.compile(r"^(?:Definition|Fixpoint) (\w+)", re.M)


class Sources:
    """Module texts by name. "Library.Analysis.Sums" is the name of Library/Analysis/Sums.v."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self._digests: dict[str, str] = {}

    @classmethod
    def read(cls, directory: Path) -> Self:
        """Read the hand-written modules, and derive a rational copy of each finite definition.

        Generated files in `directory` are not read, nor are editors' files such as `.#Sums.v`.
        """
        texts = {}
        for path in sorted(directory.glob("*/**/*.v")):
            parts = path.relative_to(directory).with_suffix("").parts
            name = ".".join(parts)
            if all(part.isidentifier() for part in parts) and not is_generated(name):
                texts[name] = path.read_text(encoding="utf-8")
        rational_copies = {
            name.replace(DEFINITIONS, RATIONAL, 1): text.replace(
                f"{ROOT}.{DEFINITIONS}.", f"{ROOT}.{RATIONAL}."
            )
            for name, text in texts.items()
            if name.startswith(f"{DEFINITIONS}.") and get_tier(name) == "finite"
        }
        return cls(rational_copies | texts)

    def with_files(self, texts: Mapping[str, str]) -> Sources:
        return Sources({**self.texts, **texts})

    @cached_property
    def requires(self) -> Mapping[str, list[str]]:
        """Each module's direct dependencies. Coq sees no others, so a missed one is an error."""
        return {
            name: [dependency for dependency in _parse_requires(text) if dependency in self.texts]
            for name, text in self.texts.items()
        }

    def list_with_dependencies(self, names: Iterable[str]) -> list[str]:
        """Return `names` and their transitive dependencies, in topological order."""
        graph, pending = {}, list(names)
        while pending:
            if (name := pending.pop()) not in graph:
                graph[name] = self.requires[name]
                pending += graph[name]
        return list(TopologicalSorter(graph).static_order())

    def find_declared_names(self, names: Iterable[str]) -> set[str]:
        """Return the Coq identifiers that modules `names` and their dependencies define."""
        modules = self.list_with_dependencies(names)
        return {name for module in modules for name in _DECLARATION.findall(self.texts[module])}

    def compute_digest(self, name: str) -> str:
        """Return a hash of module `name` and of its transitive dependencies."""
        if name not in self._digests:
            parts = [name, self.texts[name], *map(self.compute_digest, self.requires[name])]
            self._digests[name] = sha256("\0".join(parts).encode()).hexdigest()
        return self._digests[name]


@cache
def _parse_requires(text: str) -> list[str]:
    return [name for command in _REQUIRE.findall(text) for name in _MODULE_NAME.findall(command)]


def get_tier(name: str) -> Tier:
    """Return the tier of module `name`. Only those under a Measure/ directory load MathComp."""
    return "measure" if MEASURE in name.split(".")[:-1] else "finite"


def is_generated(name: str) -> bool:
    """Return whether module `name` is written by `rrla prove --record`, and not by hand."""
    return name.partition(".")[0] in (CLAIMS, RATIONAL) and name != RATIONAL_NUMBERS


def to_path(name: str, suffix: str = ".v") -> Path:
    return Path(name.replace(".", "/") + suffix)
