"""What a module of `proofs` may list in `notes`, besides its statement."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

lazy from rrla.ledger.results import Result


@dataclass(frozen=True)
class Misprint:
    """A typographical error whose intended meaning is clear."""

    source: str
    location: str
    printed: str
    meant: str
    minor: bool = False  # spelling, punctuation or a likely extraction artifact: in no corrigendum


@dataclass(frozen=True)
class NothingToCheck:
    """A numbered item that makes no claim."""

    source: str
    location: str
    reason: str


@dataclass(frozen=True)
class GlossaryEntry:
    """An entry of a glossary. It stands for the `names` of formulas, or of hypotheses."""

    symbol: str
    meaning: str
    names: Sequence[str] = ()
    ours: bool = False  # the source's authors would not know it
    in_corrigendum: bool = True  # if False, only the site lists it


@dataclass(frozen=True)
class Restatement:
    """A result as a corrigendum states it: the true forms of `claims`, then `words`."""

    id: str
    claims: Sequence[str]
    words: str = ""
    displayed: bool = True  # or else the words alone, under the hypotheses of the one claim


@dataclass(frozen=True)
class ClosingRemark:
    """A section of a corrigendum that reports the project's own statement `id`, and no fault."""

    title: str
    text: str
    id: str


@dataclass(frozen=True, kw_only=True)
class Source:
    """A text under review, as the report and a corrigendum introduce it."""

    key: str
    title: str
    citation: str
    subject: str  # for a reader who has never seen it
    conclusion: str  # shown only if Coq proves the true forms of all the `main_results`
    main_results: Sequence[str]
    opening: str  # of the corrigendum
    conventions: str
    glossary: Sequence[GlossaryEntry]
    restated: Sequence[Restatement]  # in the order of their proofs
    unchanged: Sequence[Restatement] = ()  # need no new proof, and get only their `words`
    minor_points: str = ""  # omissions of the source that affect no verdict
    closing_remarks: Sequence[ClosingRemark] = ()


@dataclass(frozen=True, kw_only=True)
class Illustration:
    """A plot for the pages of some statements. The first one's result is given to `draw`."""

    ids: tuple[str, ...]
    alt: str
    draw: Callable[[Result, int], tuple[bytes, str]]  # with the seed: an SVG, and its caption

    @property
    def name(self) -> str:
        return self.draw.__name__.removeprefix("draw_")
