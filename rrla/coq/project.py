"""The hand-written and the generated Coq modules together, and a run of Coq on them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rrla.coq.audit import PERMITTED_AXIOMS, generate_audit_file, parse_axioms
from rrla.coq.compiler import Compiler
from rrla.coq.generator import ClaimsFile, generate_claims_file
from rrla.coq.sources import MEASURE, Sources
from rrla.coq.tiers import split_by_tier
from rrla.coq.toolchain import find_toolchain, fingerprint_libraries, get_version
from rrla.ledger import Statement
from rrla.ledger.discovery import get_proofs_directory
from rrla.ledger.formal import Tier
from rrla.ledger.results import Formal

BATCH_AUDIT_MODULES: Mapping[Tier, str] = {"finite": "Audit.All", "measure": f"Audit.{MEASURE}.All"}


@dataclass(frozen=True)
class ProvedTheorem:
    id: str
    name: str
    axioms: Sequence[str]  # of all the theorems of its tier that were audited with it


@dataclass(frozen=True)
class SkippedTheorem:
    """A theorem of the measure tier, in a run without MathComp-Analysis."""

    id: str
    name: str


@dataclass(frozen=True)
class CoqRun:
    coq: str  # the version
    theorems: Sequence[ProvedTheorem]
    failures: Mapping[str, str]  # Coq's message, by statement id
    skipped: Sequence[SkippedTheorem] = ()

    @property
    def ok(self) -> bool:
        return not self.failures

    def has_accepted(self, file: ClaimsFile) -> bool:
        name = file.qualify_theorem_name(file.goals[0])
        return any(theorem.name == name for theorem in self.theorems)


@dataclass(frozen=True)
class _AuditResult:
    axioms: Sequence[str] = ()
    error: str | None = None


@cache
def read_sources(directory: Path) -> Sources:
    return Sources.read(directory)


class Project:
    """The modules that state and prove `statements`."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.directory = get_proofs_directory() / "coq"
        written_sources = read_sources(self.directory)
        self.files = [
            generate_claims_file(part, written_sources)
            for statement in statements
            for part in split_by_tier(statement, written_sources)
        ]
        self.sources = written_sources.with_files(
            {file.claims_module: file.text for file in self.files}
            | {file.audit_module: generate_audit_file([file]) for file in self.files}
        )

    def compute_digest(self, file: ClaimsFile) -> str:
        """Return a hash of the claims in `file`, their definitions, proofs and audit."""
        return self.sources.compute_digest(file.audit_module)

    def get_preamble(self) -> Formal:
        """Return the imports, abbreviations and modules of definitions of all the files."""
        paragraphs = (text for file in self.files for text in file.formal.preamble.split("\n\n"))
        modules = (module for file in self.files for module in file.formal.definitions)
        return Formal("\n\n".join(dict.fromkeys(paragraphs)), list(dict.fromkeys(modules)))

    def list_supported_files(self) -> list[ClaimsFile]:
        """Return the files of those tiers for which the installed Coq has the libraries."""
        toolchain = find_toolchain()
        return [file for file in self.files if fingerprint_libraries(toolchain, file.tier)]

    def run(self, recheck: bool = False) -> CoqRun:
        """Compile and audit each supported file. With `recheck`, run coqchk on them too."""
        files = self.list_supported_files()
        results = self._audit_files(files, recheck)
        theorems, failures = list[ProvedTheorem](), dict[str, str]()
        for file in files:
            if error := results[file.stem].error:
                failures.setdefault(file.id, error)
            else:
                names = map(file.qualify_theorem_name, file.goals)
                theorems += [ProvedTheorem(file.id, n, results[file.stem].axioms) for n in names]
        skipped = [
            SkippedTheorem(file.id, file.qualify_theorem_name(goal))
            for file in self.files
            if file.stem not in results
            for goal in file.goals
        ]
        return CoqRun(get_version(find_toolchain()), theorems, failures, skipped)

    def _audit_files(self, files: Sequence[ClaimsFile], recheck: bool) -> dict[str, _AuditResult]:
        """Return each file's result by stem.

        Listing axioms takes seconds, so the files of a tier whose proofs compile share one audit.
        Only if that fails is each audited alone, to find the one at fault.
        """
        modules = [m for file in files for m in self.sources.requires[file.audit_module]]
        compiled = Compiler(self.sources).compile(modules)
        results, batches = {}, dict[str, list[ClaimsFile]]()
        for file in files:
            errors = (compiled[m].error for m in self.sources.requires[file.audit_module])
            if error := next(filter(None, errors), None):
                results[file.stem] = _AuditResult(error=error)
            else:
                batches.setdefault(BATCH_AUDIT_MODULES[file.tier], []).append(file)
        results |= self._audit_batches(batches, recheck)
        batched_files = (file for batch in batches.values() if batch[1:] for file in batch)
        suspects = {f.audit_module: [f] for f in batched_files if results[f.stem].error}
        return results | self._audit_batches(suspects, recheck)

    def _audit_batches(
        self, batches: Mapping[str, Sequence[ClaimsFile]], recheck: bool
    ) -> dict[str, _AuditResult]:
        """Compile one audit module for each batch of files, under the name that is its key."""
        texts = {module: generate_audit_file(files) for module, files in batches.items()}
        compiler = Compiler(self.sources.with_files(texts))
        compiled, results = compiler.compile(texts), dict[str, _AuditResult]()
        for module, files in batches.items():
            error = compiled[module].error
            axioms = [] if error else parse_axioms(compiled[module].output)
            if forbidden := [a for a in axioms if a not in PERMITTED_AXIOMS[files[0].tier]]:
                error = f"the proof assumes {', '.join(forbidden)}"
            if recheck and not error:
                error = compiler.recheck([module])
            results |= {file.stem: _AuditResult(axioms, error) for file in files}
        return results
