"""Compile Coq modules in parallel, with a cache by digest, so that only changes are rebuilt."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from rrla.coq.sources import ROOT, Sources, get_tier, to_path
from rrla.coq.toolchain import COMPILE_TIMEOUT, find_toolchain, fingerprint_libraries, run_program
from rrla.errors import InputError
from rrla.runtime.progress import track_progress

OUTPUT_MEMBER = "output.txt"


@dataclass(frozen=True)
class CompileResult:
    output: str = ""
    error: str | None = None


class Compiler:
    """A cache entry is a zip archive, so a damaged one fails its checksum and is rebuilt."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.toolchain = find_toolchain()
        cache_home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self.cache_directory = cache_home / "rrla"

    def compile(self, names: Iterable[str]) -> dict[str, CompileResult]:
        """Compile modules `names` and their dependencies. A module fails if a dependency does."""
        results: dict[str, CompileResult] = {}
        stale_names = []
        for name in self.sources.list_with_dependencies(names):
            has_cached_dependencies = results.keys() >= set(self.sources.requires[name])
            if has_cached_dependencies and (result := self._read_entry(name)):
                results[name] = result
            else:
                stale_names.append(name)
        if stale_names:
            built_names = self._build_modules(stale_names, results)
            for _ in track_progress(built_names, "compiling", len(stale_names)):
                pass
        return results

    def recheck(self, names: Sequence[str]) -> str | None:
        """Run coqchk on compiled modules `names` and their dependencies. Return its error."""
        modules = self.sources.list_with_dependencies(names)
        options = [option for name in modules for option in ("-norec", f"{ROOT}.{name}")]
        command = [*self.toolchain.check_command, "-silent", "-Q", ".", ROOT, *options]
        with self._open_build_directory(modules) as directory:
            process = run_program(command, directory)
        return (process.stderr.strip() or "coqchk failed") if process.returncode else None

    def _build_modules(self, names: list[str], results: dict[str, CompileResult]) -> Iterator[str]:
        """Compile `names` into `results`, and yield each name as it finishes."""
        requires = self.sources.requires
        order = TopologicalSorter({name: set(requires[name]) - set(results) for name in names})
        order.prepare()
        running: dict[Future[CompileResult], str] = {}
        pool = ThreadPoolExecutor(os.process_cpu_count() or 1)
        try:
            while order.is_active():
                for name in order.get_ready():
                    dependencies = [results[dependency] for dependency in requires[name]]
                    running[pool.submit(self._compile_module, name, dependencies)] = name
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    name = running.pop(future)
                    results[name] = future.result()
                    order.done(name)
                    yield name
        finally:
            pool.shutdown(cancel_futures=True)

    def _compile_module(self, name: str, dependencies: Iterable[CompileResult]) -> CompileResult:
        if failure := next((result for result in dependencies if result.error), None):
            return failure
        path, compiled_path = to_path(name), to_path(name, ".vo")
        modules = self.sources.list_with_dependencies(self.sources.requires[name])
        with self._open_build_directory(modules) as directory:
            (directory / path).parent.mkdir(parents=True, exist_ok=True)
            (directory / path).write_text(self.sources.texts[name], encoding="utf-8")
            try:
                process = self.toolchain.compile_file(path, directory)
            except TimeoutExpired:
                return CompileResult(error=f"{path} exceeded the timeout of {COMPILE_TIMEOUT} s")
            if process.returncode:
                error = process.stderr.strip() or f"Coq exited with {process.returncode} on {path}"
                return CompileResult(process.stdout, error)
            with ZipFile(directory / "entry.zip", "w") as archive:
                archive.write(directory / compiled_path, compiled_path)
                archive.writestr(OUTPUT_MEMBER, process.stdout)
            (directory / "entry.zip").replace(self._get_entry_path(name))
        return CompileResult(process.stdout)

    @contextmanager
    def _open_build_directory(self, modules: Iterable[str]) -> Iterator[Path]:
        """Yield a temporary directory that holds the compiled `modules` and no others."""
        try:
            self.cache_directory.mkdir(parents=True, exist_ok=True)
            temporary_directory = TemporaryDirectory(dir=self.cache_directory)
        except OSError as error:
            raise InputError(
                f"cannot write to the cache {self.cache_directory}: {error.strerror}. "
                "Set XDG_CACHE_HOME to a writable directory."
            ) from None
        with temporary_directory as directory:
            for name in modules:
                with ZipFile(self._get_entry_path(name)) as archive:
                    archive.extract(to_path(name, ".vo").as_posix(), directory)
            yield Path(directory)

    def _get_entry_path(self, name: str) -> Path:
        fingerprint = fingerprint_libraries(self.toolchain, get_tier(name))
        return self.cache_directory / f"{fingerprint}-{self.sources.compute_digest(name)}.zip"

    def _read_entry(self, name: str) -> CompileResult | None:
        """Return the cached result of module `name`, or None if it is missing or damaged."""
        try:
            with ZipFile(self._get_entry_path(name)) as archive:
                archive.read(to_path(name, ".vo").as_posix())  # verifies its checksum
                return CompileResult(archive.read(OUTPUT_MEMBER).decode())
        except OSError, BadZipFile, KeyError:
            return None
