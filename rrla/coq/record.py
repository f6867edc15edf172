"""The record of the last run of Coq, and the certificates that it or a new run gives to claims."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from rrla.coq.generator import ClaimsFile
from rrla.coq.project import CoqRun, Project
from rrla.errors import InputError
from rrla.ledger import Statement
from rrla.ledger.formal import Certificate, Run, Theorem, Tier

RECORD_FILE = "record.json"
RECORD_KEYS: Mapping[Tier, str] = {"finite": "accepted", "measure": "accepted_measure"}


def read_record(directory: Path) -> dict[Tier, dict[str, str]]:
    """Return the accepted digests by tier and statement id. A missing file accepts nothing."""
    path = directory / RECORD_FILE
    try:
        record = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        return {tier: dict(record.get(key, {})) for tier, key in RECORD_KEYS.items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is not a valid record ({error}). Restore it, or run: rrla prove --record"
        ) from None


def is_recorded(project: Project, file: ClaimsFile) -> bool:
    """Return whether the recorded run accepted exactly these claims, definitions and proofs."""
    return read_record(project.directory)[file.tier].get(file.id) == project.compute_digest(file)


def write_record(project: Project, run: CoqRun) -> None:
    """Record what `run` accepted. A skipped file keeps its entry if that is still current."""
    skipped_ids = {theorem.id for theorem in run.skipped}
    accepted: dict[str, dict[str, str]] = {key: {} for key in RECORD_KEYS.values()}
    for file in project.files:
        is_skipped = file.tier == "measure" and file.id in skipped_ids
        if run.has_accepted(file) or (is_skipped and is_recorded(project, file)):
            accepted[RECORD_KEYS[file.tier]][file.id] = project.compute_digest(file)
    text = json.dumps({"coq": run.coq, **accepted}, indent=2)
    (project.directory / RECORD_FILE).write_text(text + "\n", encoding="utf-8")


def get_certificates(statement: Statement, run: CoqRun | None = None) -> dict[str, Certificate]:
    """Return each claim's theorems by its name, as covered by `run`, or else by the record."""
    return {} if statement.coq is None else issue_certificates(Project([statement]), run)


def issue_certificates(project: Project, run: CoqRun | None = None) -> dict[str, Certificate]:
    """Return the certificates of the one statement in `project`.

    Where both tiers state a claim, the measure tier's theorem is given, unless only the finite
    one is covered. The measure tier counts only if the finite one does, which shows that the
    hypotheses can be met.
    """
    skipped_names = {theorem.name for theorem in run.skipped} if run else set()
    certificates: dict[str, Certificate] = {}
    is_covered = True
    for file in project.files:
        is_covered &= run.has_accepted(file) if run else is_recorded(project, file)
        source: Run = "now" if run else "recorded"
        for name, certificate in _build_certificates(file, source if is_covered else None).items():
            if is_covered or name not in certificates:
                is_skipped = certificate.true_form.name in skipped_names
                if finite := certificates.get(name):
                    # A finite counterexample refutes the general claim too.
                    certificate = replace(
                        certificate, refutation=finite.refutation, rivals=finite.rivals
                    )
                certificates[name] = replace(certificate, is_skipped=is_skipped)
    return certificates


def _build_certificates(file: ClaimsFile, run: Run | None) -> dict[str, Certificate]:
    theorems, rivals = {}, defaultdict[str | None, dict[str, Theorem]](dict)
    for goal in file.goals:
        theorem = Theorem(file.qualify_theorem_name(goal), goal.text, run)
        if goal.rival is None:
            theorems[goal.claim, goal.refutes] = theorem
        else:
            rivals[goal.claim][goal.rival] = theorem
    return {
        claim: Certificate(theorem, theorems.get((claim, True)), rivals[claim], file.tier)
        for (claim, refutes), theorem in theorems.items()
        if claim is not None and not refutes
    }
