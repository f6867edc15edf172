"""A directory in which only the unmodified files of an earlier report are ever replaced."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from os import PathLike
from pathlib import Path

from rrla.errors import InputError

MANIFEST = ".rrla-report.json"
CONFLICT_HINT = "Nothing was changed. Move it away, or choose another directory."


class OutputDirectory:
    def __init__(self, directory: str | PathLike[str]) -> None:
        if not isinstance(directory, str | PathLike) or not os.fspath(directory):
            raise InputError("directory: expected the path of a directory for the report.")
        self.root = Path(directory)

    def check_writable(self, names: Iterable[str]) -> None:
        """Raise InputError if writing any of `names` would fail, or replace a user's file."""
        with self._convert_os_errors():
            paths = {name: self.root / name for name in names}
            for directory in sorted({path.parent for path in paths.values()}):
                nearest = next(
                    ancestor
                    for ancestor in (directory, *directory.parents)
                    if _is_existing_path(ancestor)
                )
                if not nearest.is_dir():
                    raise InputError(f"{nearest}: is not a directory. {CONFLICT_HINT}")
                if not os.access(nearest, os.W_OK | os.X_OK):
                    raise InputError(f"{nearest}: is not writable. Choose another directory.")
            manifest = self._read_manifest()
            for name, path in paths.items():
                if _is_existing_path(path) and not self._is_unmodified(name, manifest):
                    reason = (
                        "has been edited"
                        if name in manifest
                        else "was not written by `rrla report`"
                    )
                    raise InputError(f"{path}: {reason}, and would be overwritten. {CONFLICT_HINT}")

    def write(self, files: Mapping[str, bytes], superseded: Collection[str] = ()) -> None:
        """Write `files`, and delete each unmodified file in `superseded` that they lack."""
        self.check_writable(files)
        with self._convert_os_errors():
            old_digests = self._read_manifest()
            new_digests = {name: [_compute_digest(content)] for name, content in files.items()}
            # Both digests are valid until the end, so that an interrupted run can be repeated.
            self._write_manifest(
                {
                    name: old_digests.get(name, []) + new_digests.get(name, [])
                    for name in old_digests | new_digests
                }
            )
            for name, content in files.items():
                self._write_atomically(name, content)
            for name in old_digests.keys() - new_digests.keys():
                if name in superseded and self._is_unmodified(name, old_digests):
                    (self.root / name).unlink()
                    del old_digests[name]
            self._write_manifest(old_digests | new_digests)

    def _is_unmodified(self, name: str, manifest: Mapping[str, list[str]]) -> bool:
        path = self.root / name
        is_regular_file = name in manifest and path.is_file() and not path.is_symlink()
        return is_regular_file and _compute_digest(path.read_bytes()) in manifest[name]

    def _read_manifest(self) -> dict[str, list[str]]:
        path = self.root / MANIFEST
        if not _is_existing_path(path):
            return {}
        try:
            entries = json.loads(path.read_bytes())["sha256"].items()
            manifest = {name: list(digests) for name, digests in entries}
        except ValueError, KeyError, TypeError, AttributeError:
            raise InputError(f"{path}: is not a valid report manifest. {CONFLICT_HINT}") from None
        return {
            n: d for n, d in manifest.items() if not Path(n).anchor and ".." not in Path(n).parts
        }

    def _write_manifest(self, digests: Mapping[str, list[str]]) -> None:
        self._write_atomically(MANIFEST, json.dumps({"sha256": digests}, indent=1).encode())

    def _write_atomically(self, name: str, content: bytes) -> None:
        """A partly written file would later be taken for an edited one."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary_path = path.with_name(f".{os.urandom(8).hex()}.part")
        try:
            temporary_path.write_bytes(content)
            temporary_path.replace(path)
        finally:
            temporary_path.unlink(missing_ok=True)

    @contextmanager
    def _convert_os_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            path = error.filename or self.root
            raise InputError(f"{path}: {error.strerror}. Choose another directory.") from None


def _is_existing_path(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _compute_digest(content: bytes) -> str:
    return sha256(content).hexdigest()
