"""The report and Jupyter's tables in Chromium, opened from a directory."""

import json
import re
import shutil
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import sync_playwright

import rrla
from rrla import api
from rrla.render import messages, site
from rrla.render.site.output_directory import OutputDirectory
from rrla.render.view import overview

CHROMIUM = shutil.which("chromium")
DISABLED_FEATURES = "gpu quic background-networking component-update sync"
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")]

NAMES = ["<script>alert(1)</script>", "a|b $x_1$", "\"q\" 'r' [red]", "_under_ c_n", "<b>&amp;"]
SPECIAL_NAMES_PROBLEM = """
labels = [{2}, {4}]
T = 1
V = 2
joint = {{ {0} = [7, 1], {1} = [3, 1] }}
experts = {{ {3} = [{4}, {4}] }}
""".format(*map(json.dumps, NAMES))

# The expanded page, without source listings, and with only its first list of Coq definitions.
READ_PAGE = """async () => {
    document.querySelectorAll("#coq ~ details ~ details").forEach(node => node.remove());
    document.querySelectorAll("details").forEach(node => node.open = true);
    await document.fonts.ready;
    const all = selector => [...document.querySelectorAll(selector)];
    const copy = document.body.cloneNode(true);
    copy.querySelectorAll("pre, style").forEach(node => node.remove());
    return {
        text: copy.textContent,
        links: all("a").map(a => new URL(a.getAttribute("href"), location).href)
            .filter(link => !link.startsWith("data:")),
        blank: all("img").filter(image => !image.naturalWidth).length,
        foreign: all("body script, b").length,
        formulas: all("math").filter(node => node.getBoundingClientRect().width).length,
    };
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
CUT_OFF = """[...document.querySelectorAll("math, td, pre, code, svg, img")]
    .filter(node => node.getBoundingClientRect().right > innerWidth + 1)
    .map(node => node.textContent)"""
PAPER_WIDTH = 670  # pixels of A4, within the margins


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        flags = [f"--disable-{feature}" for feature in DISABLED_FEATURES.split()]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture(scope="module")
def visit(page):
    """Open a page, wide, narrow and as printed. Return its content and its `defects`."""
    defects = []
    page.on("console", lambda message: defects.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: defects.append(f"error: {error}"))
    page.on("requestfailed", lambda request: defects.append(f"failed: {request.url}"))
    page.on("request", lambda r: r.url.startswith("file:") or defects.append(f"network: {r.url}"))

    def visit(path, printed=True):
        defects.clear()
        page.goto(path.as_uri())
        content = page.evaluate(READ_PAGE)
        for width in (1400, 375):
            page.set_viewport_size({"width": width, "height": 800})
            if page.evaluate(OVERFLOW) > 0:
                defects.append(f"overflow at {width} px")
        if printed:
            page.evaluate("dispatchEvent(new Event('beforeprint'))")
            page.emulate_media(media="print")
            page.set_viewport_size({"width": PAPER_WIDTH, "height": 800})
            defects.extend(f"cut off in print: {text[:40]}" for text in page.evaluate(CUT_OFF)[:1])
            page.emulate_media(media="screen")
        if (index := content["text"].find("\\")) >= 0:
            defects.append(f"raw LaTeX: {content['text'][max(index - 20, 0) : index + 30]}")
        defects.extend(
            ["a blank image"] * content["blank"] + ["a foreign tag"] * content["foreign"]
        )
        return content | {"defects": list(defects)}

    return visit


@pytest.fixture(scope="module")
def report(ledger, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(api, "verify", lambda **options: ledger)
        return rrla.report(tmp_path_factory.mktemp("a report")).index.parent


@pytest.fixture(scope="module")
def pages(visit, report):
    """The pages that are not a statement's, and every fourth of those that are."""
    statements = sorted(report.glob("statements/*.html"))
    other_pages = set(report.rglob("*.html")) - set(statements)
    return {path: visit(path) for path in (*other_pages, *statements[::6])}


def test_pages_render_without_defects(report, pages, ledger):
    other_pages = {"index", "definitions", "paper", "lecture"}
    assert {path.stem for path in report.rglob("*.html")} == {
        result.id for result in ledger
    } | other_pages
    assert {
        path.name: content["defects"] for path, content in pages.items() if content["defects"]
    } == {}
    assert all(
        content["formulas"] for path, content in pages.items() if path.stem not in other_pages
    )


@cache
def read_ids(path):
    ids = re.findall(r' id="([^"]*)"', path.read_text(encoding="utf-8"))
    assert len(ids) == len(set(ids)), f"{path.name} repeats an id"
    return set(ids)


def test_every_link_has_a_target_in_the_report(pages):
    for link in {link for content in pages.values() for link in content["links"]}:
        url, fragment = urldefrag(link)
        target = Path(url2pathname(urlparse(url).path))
        assert url.startswith("file:") and target.is_file(), link
        assert not fragment or unquote(fragment) in read_ids(target), link


def test_first_screen_has_the_conclusion_and_the_coq_count(page, report, ledger):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((report / site.INDEX).as_uri())
    header = page.locator("header")
    assert (box := header.bounding_box())["y"] + box["height"] < 800
    for fragment in (
        "main conclusions",
        messages.format_finding_counts(ledger.findings),
        "Corrigendum",
    ):
        assert fragment in header.inner_text()
    assert messages.format_coq_count(ledger) in header.inner_text().replace("’", "'")
    assert len({messages.format_name(result) for result in ledger}) == len(ledger.statements)
    for source, results in overview.group_by_source(ledger).items():
        assert page.locator(f"[data-source={source}] .node").count() == len(results)


def test_a_paragraph_is_copied_and_a_script_downloaded(page, report):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto((report / "statements" / "theorem-3.2.html").as_uri())
    page.get_by_text("Copy as LaTeX").click()
    page.get_by_text("Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == (report / "referee" / "theorem-3.2.tex").read_text()
    with page.expect_download() as download:
        page.get_by_text("Download the script").click()
    script = report / "scripts" / download.value.suggested_filename
    assert download.value.path().read_bytes() == script.read_bytes()


def test_a_name_in_a_proposition_opens_its_definition(page, report):
    page.goto((report / "statements" / "theorem-3.2.html").as_uri())
    page.locator("pre[id$=covariance_holds]").get_by_text("M", exact=True).click()
    definition = page.locator("pre:target")
    assert definition.is_visible() and "Definition M " in definition.inner_text()


def test_graph_highlights_the_dependents_of_the_selected_statement(page, report, ledger):
    page.goto((report / "statements" / "remark-3.3.html").as_uri())
    assert "Theorem 3.2" in page.locator("header").inner_text()
    page.get_by_text("In the graph").click()
    page.mouse.move(0, 0)
    page.wait_for_selector("[id='node-remark-3.3'].selected")
    ids = page.locator(".node.lit").evaluate_all("nodes => nodes.map(node => node.id)")
    assert set(ids) == {f"node-{id}" for id in ("remark-3.3", *ledger["remark-3.3"].touches)}


def test_theme_follows_the_system_except_in_print(page, report):
    page.goto((report / site.INDEX).as_uri())
    colours = []
    for media, scheme in [("screen", "dark"), ("print", "dark"), ("screen", "light")]:
        page.emulate_media(media=media, color_scheme=scheme)
        colours.append(page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
    assert colours[0] != colours[1] == colours[2] == "rgb(255, 255, 255)"


def test_print_expands_collapsed_sections(page, report):
    page.goto((report / "statements" / "theorem-3.2.html").as_uri())
    table = page.locator("details table").first
    assert not table.evaluate("node => node.checkVisibility()")
    page.emulate_media(media="print")
    assert table.evaluate("node => node.checkVisibility()")
    page.emulate_media(media="screen")


def test_only_project_results_are_marked_as_unpublished(report, ledger):
    pages = report.rglob("*.html")
    marked_ids = {path.stem for path in pages if b"neither source states it" in path.read_bytes()}
    assert marked_ids == {result.id for result in ledger if result.source == "beyond"}


def test_defect_detection_reports_each_kind_of_defect(visit, tmp_path):
    page = tmp_path / "bad.html"
    page.write_text(
        r'<pre style="width: 900px">W</pre>\frac<img src="none"><script>nonsense()</script>'
    )
    kinds = {fault.split()[0] for fault in visit(page)["defects"]}
    assert kinds >= {"error:", "failed:", "overflow", "raw", "a", "cut"}


@pytest.fixture(scope="module")
def special_names_ledger():
    problem = rrla.loads(SPECIAL_NAMES_PROBLEM)
    return problem, rrla.verify("lemma-3.1", "theorem-3.2", problem=problem)


def test_names_are_plain_text_in_the_report(visit, special_names_ledger, tmp_path):
    problem, ledger = special_names_ledger
    OutputDirectory(tmp_path).write(site.render_files(ledger, site.SiteAssets(problem=problem)))
    content = {path.stem: visit(path) for path in tmp_path.rglob("*.html")}
    assert not any(page["defects"] for page in content.values())
    assert all(name in content["index"]["text"] for name in NAMES)
    assert NAMES[0] in content["theorem-3.2"]["text"]
    assert rrla.load(tmp_path / site.USER_PROBLEM_PATH) == problem


def test_names_are_plain_text_in_jupyter(visit, special_names_ledger, tmp_path):
    problem, ledger = special_names_ledger
    cases = [
        (problem, NAMES),
        (rrla.analyze(problem, cycles=2), [*NAMES[:2], NAMES[3]]),
        (rrla.simulate(problem, 3, 10), [*NAMES[:2], NAMES[3]]),
        (single_run := rrla.simulate(problem, 3, 1), [single_run.undefined["covariance"]]),
        (ledger["theorem-3.2"], [NAMES[0], "119/256"]),
        (rrla.check("gamma(x) > r0(x)", problem=problem), [NAMES[0], "Refuted"]),
        (ledger, ["theorem-3.2", "error"]),
    ]
    for value, expected in cases:
        html = value._repr_html_()
        assert html.count("$") == html.count("<span>$</span>")
        (tmp_path / "cell.html").write_text('<meta charset="utf-8">' + html, encoding="utf-8")
        content = visit(tmp_path / "cell.html", printed=False)
        assert not content["defects"]
        assert [fragment for fragment in expected if fragment not in content["text"]] == []
