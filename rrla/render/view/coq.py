"""Views of what Coq proves: theorem names, propositions, and the definitions behind them."""

from collections.abc import Iterator, Sequence

from rrla.coq.declarations import Declaration, build_scope, find_references, list_dependencies
from rrla.coq.sources import CLAIMS, ROOT, Sources, to_path
from rrla.ledger.formal import Theorem
from rrla.ledger.results import CheckedClaim, Result, Tested
from rrla.render import messages
from rrla.render.document import (
    Block,
    Code,
    Line,
    Link,
    Listing,
    Paragraph,
    Section,
    Strong,
    join_lines,
    join_with_and,
)
from rrla.render.view.claims import NotationScope, display_with_assumptions

COQ_NOTATION = (
    t"Each proposition is generated from the formula above it, for an instance {Code('p')}. "
    t"{Code('INR n')} is the natural number $n$ as a real number, {Code('In x l')} says that "
    t"$x$ is a member of the list $l$, and {Code('Un_cv u a')} that the sequence $u$ tends to $a$."
)


def get_coq_path(module: str) -> str:
    """Return the path of the file of a Coq `module` such as "Definitions.Setting"."""
    return f"proofs/coq/{to_path(module.removeprefix(f'{ROOT}.')).as_posix()}"


def list_proof_paths(result: Result) -> list[str]:
    names = (claim.certificate.true_form.name for claim in result.claims if claim.certificate)
    return list(dict.fromkeys(get_coq_path(name.rpartition(".")[0]) for name in names))


def describe_evidence(result: Result, claims: Sequence[CheckedClaim]) -> Line:
    """Return what establishes the true forms of `claims`, with the names of their theorems."""
    if any(claim.assurance != "kernel" for claim in claims):
        assurances = ", or ".join(dict.fromkeys(map(messages.describe_assurance, claims)))
        qualifier = "corrected " * all(claim.corrected for claim in claims)
        return f"Each {qualifier}formula is {assurances}."
    theorems = [claim.certificate.true_form for claim in claims if claim.certificate]
    run, names = messages.describe_coq_run(claims), link_theorems(result, theorems)
    qualifier = "corrected " * any(claim.corrected for claim in claims)
    return (
        t"Coq proves the {qualifier}formulas for all sizes, {run}: {names}.{format_caveats(result)}"
    )


def link_theorems(result: Result, theorems: Sequence[Theorem]) -> Line:
    links_by_module: dict[str, list[Line]] = {}
    for theorem in theorems:
        module, _, name = theorem.name.rpartition(".")
        links_by_module.setdefault(module, []).append(Link(Code(name), result.id, theorem.name))
    return join_lines(
        (t"{join_with_and(links)} in {Code(module)}" for module, links in links_by_module.items()),
        "; ",
    )


def format_caveats(result: Result) -> Line:
    """Return what separates Coq's theorems from the source's words, after a leading space."""
    citations = t" Cited: {join_with_and(result.cites)}." if result.cites else ""
    return t"{citations}{f' {result.scope}' if result.scope else ''}"


def build_propositions(
    result: Result, scope: NotationScope, coq_sources: Sources | None
) -> Iterator[Block]:
    """Yield each formula with its proposition.

    With `coq_sources`, each proposition is followed by the definitions that it rests on.
    """
    if not (formal := result.formal):
        return
    files = join_with_and(Link(Code(get_coq_path(name)), name) for name in formal.definitions)
    yield Paragraph(t"{COQ_NOTATION}{format_caveats(result)}")
    yield Paragraph(t"The definitions, and the notations for operators, are in {files}.", "aside")
    if not coq_sources:
        yield Listing(formal.preamble, "coq")
    for claim in result.claims:
        for note, tested, theorem in _iter_theorems(claim):
            yield from display_with_assumptions(t"{Strong(claim.name)}{note}", claim, tested, scope)
            yield from _build_proposition(theorem, coq_sources)


def _iter_theorems(claim: CheckedClaim) -> Iterator[tuple[str, Tested, Theorem]]:
    if certificate := claim.certificate:
        yield ", corrected" * bool(claim.corrected), claim.true_form, certificate.true_form
        if certificate.refutation:
            yield ", refuted", claim.printed, certificate.refutation
        for rival in claim.rivals:
            if theorem := certificate.rivals.get(rival.label):
                yield f", {rival.label}, refuted", rival, theorem


def _build_proposition(theorem: Theorem, sources: Sources | None) -> Iterator[Block]:
    module = theorem.name.rpartition(".")[0].replace(f"{ROOT}.Proofs", CLAIMS, 1)
    texts = (
        [sources.texts[name] for name in sources.list_with_dependencies([module])]
        if sources
        else []
    )
    scope = build_scope(tuple(texts))
    root = Declaration(theorem.statement, find_references(theorem.statement, scope))
    dependencies = list_dependencies(root)
    anchors = {item: f"{theorem.name}-{number}" for number, item in enumerate(dependencies, 1)}
    anchors[root] = theorem.name

    def build_listing(declaration: Declaration) -> Listing:
        links = {offset: anchors[target] for offset, target in declaration.references.items()}
        return Listing(declaration.text, "coq", anchors[declaration], links)

    yield build_listing(root)
    yield Paragraph(t"{Code(theorem.name)}: {messages.RUN_LABELS[theorem.run]}.", "aside")
    if dependencies:
        title = f"It rests on {messages.format_count(len(dependencies), 'definition')}"
        yield Section(title, [*map(build_listing, dependencies)], folded=True)
