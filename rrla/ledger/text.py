"""Loader for the prose of `proofs/<module>.py`, which is in `proofs/text/<module>.md`.

A file has `## Heading` sections of paragraphs, with mathematics in `$…$`. A paragraph that is only
a link, `[label](other.md#heading)`, is replaced by the paragraphs of that section.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypedDict, cast

from rrla.errors import InputError
from rrla.ledger.steps import Argued


class StatementText(TypedDict, total=False):
    """The keyword arguments of `Statement` that a Markdown file can provide."""

    summary: str
    reading: str
    headline: str
    repair: str
    finding: str
    kind_reason: str
    damage: str
    proof_headline: str
    proof_repair: str
    proof_finding: str
    asides: Sequence[str]
    our_proof: Sequence[Argued]
    witness_proof: Sequence[Argued]
    additions_proof: Sequence[Argued]


FIELD_BY_HEADING = {
    "Summary": "summary",
    "Reading": "reading",
    "Fault": "headline",
    "Repair": "repair",
    "Finding": "finding",
    "Classification": "kind_reason",
    "Extraction artifact": "damage",
    "Fault in the proof": "proof_headline",
    "Repair of the proof": "proof_repair",
    "Finding on the proof": "proof_finding",
    "Notes": "asides",
    "Proof": "our_proof",
    "Witness": "witness_proof",
    "Proof of our additions": "additions_proof",
}
_INCLUDE = re.compile(r"\[[^]]*\]\(([\w.-]+\.md)#([\w-]+)\)")


def load_statement_text(module_file: str) -> StatementText:
    """Return the prose of the module at `module_file`, for use as `Statement(**…)`.

    Raises InputError if a heading is not a key of FIELD_BY_HEADING.
    """
    path = _get_text_path(module_file)
    fields: dict[str, object] = {}
    for heading, paragraphs in _read_sections(path).items():
        if (field := FIELD_BY_HEADING.get(heading)) is None:
            expected = ", ".join(FIELD_BY_HEADING)
            raise InputError(f"{path}: unknown heading {heading!r}; expected one of {expected}.")
        if field.endswith("_proof"):
            fields[field] = [Argued(paragraph) for paragraph in paragraphs]
        else:
            fields[field] = paragraphs if field == "asides" else "\n\n".join(paragraphs)
    return cast(StatementText, fields)


def load_sections(module_file: str) -> dict[str, str]:
    """Return the text under each heading in the Markdown file of the module at `module_file`."""
    sections = _read_sections(_get_text_path(module_file))
    return {heading: "\n\n".join(paragraphs) for heading, paragraphs in sections.items()}


def _get_text_path(module_file: str) -> Path:
    module_path = Path(module_file)
    return module_path.parent / "text" / f"{module_path.stem}.md"


def _read_sections(path: Path) -> dict[str, list[str]]:
    return {heading: list(_iter_paragraphs(path, body)) for heading, body in _split_sections(path)}


def _split_sections(path: Path) -> list[tuple[str, str]]:
    _, *parts = re.split(r"^## +(.*?) *$", path.read_text(encoding="utf-8"), flags=re.M)
    headings = parts[::2]
    if len(set(headings)) < len(headings):
        raise InputError(f"{path}: the heading {max(headings, key=headings.count)!r} is repeated.")
    return list(zip(headings, parts[1::2], strict=True))


def _iter_paragraphs(path: Path, body: str) -> Iterator[str]:
    for block in filter(str.strip, re.split(r"\n\s*\n", body)):
        paragraph = " ".join(block.split())
        if not (link := _INCLUDE.fullmatch(paragraph)):
            yield paragraph
            continue
        target = path.with_name(link[1])
        bodies = {name.lower().replace(" ", "-"): text for name, text in _split_sections(target)}
        if link[2] not in bodies:
            raise InputError(f"{path}: {link[1]} has no section #{link[2]}.")
        yield from _iter_paragraphs(target, bodies[link[2]])
