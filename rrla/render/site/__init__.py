"""The files of the site: pages, plots, corrigenda, and a referee's files for each finding."""

import platform
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import resources
from importlib.metadata import version
from urllib.parse import quote

from rrla.coq.sources import Sources
from rrla.errors import InputError
from rrla.ledger.notes import Illustration, Source
from rrla.ledger.results import Ledger, Result
from rrla.render import messages
from rrla.render.document import latex
from rrla.render.document.html import Html
from rrla.render.document.markdown import Markdown
from rrla.render.site import graph
from rrla.render.templating import render_template
from rrla.render.view import claims, corrigendum, findings, overview, statement
from rrla.runtime.parallel import map_short_job
from rrla.setting.problem import Problem
from rrla.setting.writer import dumps

INDEX, DEFINITIONS = "index.html", "definitions.html"
USER_PROBLEM_PATH = "problems/your-problem.toml"
LIBRARIES = ("sympy", "z3-solver", "python-flint", "numpy", "numba", "matplotlib", "latex2mathml")

_STATIC = resources.files(__name__) / "static"


@dataclass(frozen=True, kw_only=True)
class SiteAssets:
    """What the site shows besides the ledger."""

    problem: Problem | None = None  # the user's, if the ledger was checked on one
    plots: Mapping[Illustration, tuple[bytes, str]] = field(default_factory=dict)
    coq_sources: Sources | None = None  # with the generated claims of the statements
    scripts: Mapping[str, str] = field(default_factory=dict)  # by id
    corrigenda: Sequence[Source] = ()


def get_statement_paths(id: str) -> dict[str, str]:
    """Return the paths of statement `id` by kind. Without a finding, only "page" is written."""
    stem = re.sub(r"[^\w.-]+", "-", id).strip(".-")[:60] or "statement"
    return {
        "page": f"statements/{stem}.html",
        "script": f"scripts/{re.sub(r'\W', '_', stem)}.py",
        "witness": f"problems/{stem}.toml",
        "markdown": f"referee/{stem}.md",
        "latex": f"referee/{stem}.tex",
    }


def list_possible_paths(
    ids: Sequence[str], plots: Sequence[str], sources: Sequence[str]
) -> list[str]:
    """Return every path that `render_files` may write for any verdicts, but USER_PROBLEM_PATH."""
    statement_paths = [path for id in ids for path in get_statement_paths(id).values()]
    keys = [
        path.casefold()
        for path in (*statement_paths, USER_PROBLEM_PATH)
        if not path.endswith(".py")
    ]
    if duplicates := [path for path in statement_paths if keys.count(path.casefold()) > 1]:
        raise InputError(f"{duplicates[0]} would be written twice. Give each statement its own id.")
    return [
        INDEX,
        DEFINITIONS,
        *(f"static/{file.name}" for file in _STATIC.iterdir()),
        *(f"plots/{name}.svg" for name in plots),
        *(
            f"corrigendum/{key}.{suffix}"
            for key in sources
            for suffix in ("html", *corrigendum.FORMATS)
        ),
        *statement_paths,
    ]


def render_files(ledger: Ledger, assets: SiteAssets, jobs: int | None = 1) -> dict[str, bytes]:
    """Return the content of each file, by its path in the site."""
    return (
        {path: text.encode() for path, text in _render_text_files(ledger, assets, jobs)}
        | {f"static/{file.name}": file.read_bytes() for file in _STATIC.iterdir()}
        | {f"plots/{plot.name}.svg": image for plot, (image, _) in assets.plots.items()}
    )


def _render_text_files(
    ledger: Ledger, assets: SiteAssets, jobs: int | None
) -> Iterator[tuple[str, str]]:
    modules = {name for result in ledger if result.formal for name in result.formal.definitions}
    definitions = {}
    if sources := assets.coq_sources:
        definitions = {n: sources.texts[n] for n in sources.list_with_dependencies(sorted(modules))}
    addresses = {result.id: get_statement_paths(result.id)["page"] for result in ledger}
    addresses |= {name: f"{DEFINITIONS}#{name}" for name in definitions}
    titles = {result.id: result.title for result in ledger}
    context: dict[str, object] = {
        "claims": claims,
        "findings": findings,
        "overview": overview,
        "statement": statement,
    }
    context |= {"messages": messages, "ledger": ledger, "assets": assets, "quote": quote}
    context |= {"user_problem_path": USER_PROBLEM_PATH, "version": version("rrla")}
    context |= {"definitions": definitions}

    def render_page(path: str, template: str, **values: object) -> tuple[str, str]:
        root = "../" * path.count("/")
        html = Html({target: root + address for target, address in addresses.items()}, titles)
        return path, render_template(
            f"site/{template}.html", root=root, html=html, **context, **values
        )

    groups = overview.group_by_source(ledger)
    yield render_page(
        INDEX,
        "index",
        sources=[source for source in ledger.sources if source.key in groups],
        graphs={
            key: graph.layout_graph({result.id: result.uses for result in group})
            for key, group in groups.items()
        },
        libraries={"Python": platform.python_version()} | {n: version(n) for n in LIBRARIES},
    )
    if definitions:
        yield render_page(DEFINITIONS, "definitions")
    if assets.problem:
        yield USER_PROBLEM_PATH, dumps(assets.problem)

    def render_corrigendum(source: Source) -> Iterator[tuple[str, str]]:
        document, stem = corrigendum.build_corrigendum(ledger, source), f"corrigendum/{source.key}"
        texts = {suffix: render(document) for suffix, render in corrigendum.FORMATS.items()}
        yield from ((f"{stem}.{suffix}", text) for suffix, text in texts.items())
        yield render_page(
            f"{stem}.html",
            "corrigendum",
            document=document,
            source=source,
            texts=texts,
            unlinked=Html(),
        )

    def render_statement(result: Result) -> Iterator[tuple[str, str]]:
        paths, texts = get_statement_paths(result.id), _render_referee_files(result, ledger, assets)
        yield from ((paths[kind], text) for kind, text in texts.items())
        target = messages.format_target(result)
        yield render_page(
            paths["page"], "statement", result=result, paths=paths, texts=texts, target=target
        )

    # The generators run in whichever process takes them.
    parts = [*map(render_corrigendum, assets.corrigenda), *map(render_statement, ledger)]
    files: list[tuple[str, str]]
    for files in map_short_job(list, [(part,) for part in parts], jobs, "rendering"):
        yield from files


def _render_referee_files(result: Result, ledger: Ledger, assets: SiteAssets) -> dict[str, str]:
    if not (result.is_erratum or result.proof_finding):
        return {}
    problem = result.refuted_claims[0].printed.witness.problem if result.is_erratum else None
    paragraph = list(findings.build_referee_paragraph(result, ledger.sources))
    texts = {
        "script": assets.scripts.get(result.id),
        "witness": problem and dumps(problem),
        "markdown": Markdown().render_blocks(paragraph) + "\n",
        "latex": latex.render_fragment(paragraph),
    }
    return {kind: text for kind, text in texts.items() if text}
