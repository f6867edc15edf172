"""`verify`, `explain`, `report` and `corrigendum`: the one place that joins the layers below."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from operator import call
from os import PathLike, fspath
from pathlib import Path
from typing import TypeGuard

from rrla import coq
from rrla.coq.project import CoqRun, Project
from rrla.coq.record import issue_certificates
from rrla.errors import InputError, require_integer
from rrla.ledger.checker import ALPHA, check_statement
from rrla.ledger.discovery import (
    SOURCES,
    USER_SOURCE,
    find_statement,
    get_proofs_directory,
    guard_user_code,
    load_notes,
    load_statements,
)
from rrla.ledger.notes import Illustration, Misprint, NothingToCheck, Source
from rrla.ledger.results import Ledger, Result
from rrla.ledger.statement import Statement
from rrla.runtime.budget import set_time_limit
from rrla.runtime.parallel import map_in_parallel, map_short_job
from rrla.runtime.timeout import start_worker
from rrla.setting.problem import Problem
from rrla.setting.reader import ProblemSource, load
lazy from rrla.conjecture.statement_search import prove_claim, search_counterexamples
lazy from rrla.render import site
lazy from rrla.render.site.output_directory import OutputDirectory
lazy from rrla.render.view import corrigendum as corrigendum_view

ENGINE_SECONDS = 3  # for one value on a user's problem; `rrla analyze` goes further


def verify(
    *targets: str | PathLike[str] | Statement,
    problem: ProblemSource | None = None,
    T: int | None = None,
    V: int | None = None,
    seed: int = 0,
    search: bool = False,
    jobs: int | None = None,
    prove: bool = False,
) -> Ledger:
    """Check statements, given by id, as .py files or as objects; with none, every statement.

    The user's are searched for counterexamples, and with `search` so are the project's.
    With `prove`, Coq is run now, and the record of its last run is not consulted.
    """
    if problem is None and (T, V) != (None, None):
        raise InputError("T and V resize a problem. Give one with --problem.")
    seed = require_integer("seed", seed, 0)
    loaded_problem = None if problem is None else load(problem, T, V)
    resolved_targets = _resolve_targets(targets)
    coq_run = _run_coq(resolved_targets) if prove else None
    schedule = _schedule_targets(resolved_targets)
    tasks = [(target, loaded_problem, seed, search, coq_run) for target in schedule]
    if any(isinstance(target, Statement) for target in resolved_targets):
        jobs = 1  # a statement holds functions, which may not pickle
    if search and tasks[1:]:
        outcomes = map_in_parallel(_check_target, tasks, jobs, "checking")
    else:
        outcomes = map_short_job(_check_target, tasks, jobs, "checking", start_worker)
    result_by_target = dict(zip(schedule, outcomes, strict=True))
    results = [result_by_target[target] for target in resolved_targets]
    uses = {id: entry.statement.uses for id, entry in load_statements().items()}
    return Ledger(
        [replace(result, touches=_find_dependents(result.id, uses)) for result in results],
        seed,
        ALPHA * sum(result.intervals for result in results),
        load_notes(Misprint),
        load_notes(NothingToCheck),
        sorted(load_notes(Source), key=lambda source: SOURCES.index(source.key)),
    )


def explain(
    target: str | PathLike[str] | Statement,
    problem: ProblemSource | None = None,
    T: int | None = None,
    V: int | None = None,
    seed: int = 0,
) -> Result:
    """Check the statement `target`, and return it with its derivations and witnesses."""
    return verify(target, problem=problem, T=T, V=V, seed=seed).statements[0]


@dataclass(frozen=True)
class Report:
    index: Path  # the page to open
    ledger: Ledger


def report(
    directory: str | PathLike[str],
    problem: ProblemSource | None = None,
    T: int | None = None,
    V: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    *,
    targets: Sequence[str | PathLike[str]] = (),
) -> Report:
    """Write the site into `directory`. With `problem`, each statement is also checked on that.

    `targets` are ids or .py files, as for `verify`; with none, the site has every statement.
    A file that an earlier report did not write, or that has been edited since, is never replaced.
    """
    output_directory = OutputDirectory(directory)
    if isinstance(targets, str | PathLike):
        raise InputError("targets: give a list of ids or .py files.")
    loaded_problem = None if problem is None else load(problem, T, V)
    ids = [find_statement(target).statement.id for target in _resolve_targets(targets)]
    plots = [plot for plot in load_notes(Illustration) if plot.ids[0] in ids]
    sources = [] if targets else [source.key for source in load_notes(Source)]
    paths = site.list_possible_paths(ids, [plot.name for plot in plots], sources)
    output_directory.check_writable(
        [*paths, *[site.USER_PROBLEM_PATH] * (loaded_problem is not None)]
    )
    ledger = verify(*targets, problem=loaded_problem, T=T, V=V, seed=seed, jobs=jobs)
    render_jobs = 1 if jobs == 1 else None  # rendering is worth forks, but no other processes
    plots = [plot for plot in plots if _is_plottable(ledger, plot)]
    drawings = [(plot.draw, ledger[plot.ids[0]], seed) for plot in plots]
    images = map_short_job(call, drawings, render_jobs, "plotting")
    formalized = [find_statement(result.id).statement for result in ledger if result.formal]
    assets = site.SiteAssets(
        problem=loaded_problem,
        plots=dict(zip(plots, images, strict=True)),
        coq_sources=Project(formalized).sources,
        scripts={result.id: text for result in ledger.errata if (text := _read_script(result))},
        corrigenda=[
            candidate
            for candidate in ledger.sources
            if candidate.key in sources and _is_complete(ledger, candidate)
        ],
    )
    output_directory.write(site.render_files(ledger, assets, render_jobs), superseded=paths)
    return Report(output_directory.root / site.INDEX, ledger)


class CheckFailed(Exception):
    """A document would rest on a check that has failed."""


def corrigendum(source: str = "paper", format: str = "md") -> str:
    """Return a self-contained document for the authors of `source`, in Markdown or LaTeX."""
    sources = {candidate.key: candidate for candidate in load_notes(Source)}
    if source not in sources:
        raise InputError(f"there is no source {source!r}. Choose {' or '.join(sources)}.")
    if format not in corrigendum_view.FORMATS:
        raise InputError(
            f"there is no format {format!r}. Choose {' or '.join(corrigendum_view.FORMATS)}."
        )
    ledger = verify(*(id for id, entry in load_statements().items() if entry.source == source))
    if failures := [f"{result.id}: {failure}" for result in ledger for failure in result.failures]:
        raise CheckFailed("\n".join(failures))
    return corrigendum_view.FORMATS[format](
        corrigendum_view.build_corrigendum(ledger, sources[source])
    )


def _resolve_targets(targets: Iterable[str | PathLike[str] | Statement]) -> list[str | Statement]:
    """Normalize the ids in `targets`, or return all ids. Raises InputError on an unknown id."""
    normalized = [t if isinstance(t, Statement) else fspath(t) for t in targets]
    named = (find_statement(t).statement.id if _is_id(t) else t for t in normalized)
    return list(dict.fromkeys(named)) or list(load_statements())


def _schedule_targets(targets: Sequence[str | Statement]) -> list[str | Statement]:
    """Return `targets` in the order that balances the load between processes.

    The ledger ends with its slowest statements, so it is reversed. The lecture's need no compiled
    kernel, so they run while the first task compiles the kernels, on a first run.
    """
    first, *others = reversed(targets)
    others.sort(key=lambda target: not (_is_id(target) and target.startswith("lecture-")))
    return [first, *others]


def _is_id(target: str | Statement) -> TypeGuard[str]:
    return isinstance(target, str) and not target.endswith(".py")


def _is_plottable(ledger: Ledger, plot: Illustration) -> bool:
    result = ledger[plot.ids[0]]
    return result.source != USER_SOURCE and not result.failures


def _is_complete(ledger: Ledger, source: Source) -> bool:
    """Return whether every statement of `source` applied and passed, as a corrigendum needs."""
    results = (result for result in ledger if result.source == source.key)
    return not any(result.failures or result.verdict == "not-applicable" for result in results)


def _read_script(result: Result) -> str | None:
    """Return the standard-library script that confirms the erratum in `result`, if any."""
    file = get_proofs_directory() / "scripts" / Path(result.module).name
    return (
        file.read_text(encoding="utf-8")
        if result.source != USER_SOURCE and file.is_file()
        else None
    )


def _run_coq(targets: Sequence[str | Statement]) -> CoqRun | None:
    """Run Coq once, on those of `targets` that have a formal proof."""
    ids = filter(_is_id, targets)
    formalized_ids = [id for id in ids if find_statement(id).statement.coq is not None]
    return coq.prove(*formalized_ids) if formalized_ids else None


def _check_target(
    target: str | Statement,
    problem: Problem | None,
    seed: int,
    search: bool,
    coq_run: CoqRun | None,
) -> Result:
    entry = find_statement(target)
    statement, is_user_file = entry.statement, entry.source == USER_SOURCE
    # A user's file gets no certificate: it could borrow an id, and redefine its names.
    project = None if is_user_file or statement.coq is None else Project([statement])
    certificates = issue_certificates(project, coq_run) if project else {}
    guard = guard_user_code(target) if is_user_file and isinstance(target, str) else nullcontext()
    with guard, set_time_limit(ENGINE_SECONDS):
        is_searched = search or is_user_file
        search_results, remarks = (
            search_counterexamples(statement, seed) if is_searched else (None, [])
        )
        prover = prove_claim if is_user_file else None
        result = check_statement(entry, problem, seed, search_results, certificates, prover)
    result = replace(result, reach=[*result.reach, *remarks])
    if project is None:
        return result
    error = coq_run.failures.get(statement.id) if coq_run else None
    coq_failures = [f"Coq rejects the proof: {error}"] if error else []
    return replace(
        result, formal=project.get_preamble(), failures=[*coq_failures, *result.failures]
    )


def _find_dependents(id: str, uses: Mapping[str, Iterable[str]]) -> Sequence[str]:
    """Return the ids of the statements that use `id`, directly or not."""
    dependents = {id}
    while (
        new_dependents := {later for later, used in uses.items() if dependents & set(used)}
        - dependents
    ):
        dependents |= new_dependents
    return [later for later in uses if later in dependents and later != id]
