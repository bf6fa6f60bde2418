import base64
import hashlib
import io
import re

import html5lib
from hypothesis import given
from PIL import Image

from codex.export import FORMATS, Original
from tests.export.readers import kept
from tests.export.samples import BOX, OPENING, hostile_papers, paper, quick
from tests.pdfs import Page, pdf

SVG = "{http://www.w3.org/2000/svg}"


def parsed(html):
    """As a browser parses it."""
    return html5lib.parse(html, namespaceHTMLElements=False)


def report(written, original=None):
    return parsed(FORMATS["html"].stream(written, original).decode())


def text_of(node):
    return "".join(node.itertext())


def test_every_item_says_where_it_is_printed():
    page = report(paper())
    places = {node.get("id"): node.get("data-at") for node in page.iterfind(".//*[@data-at]")}
    assert places["p0"] == "1 72.0 100.0 300.0 160.0"
    assert [places[item][0] for item in ("s0", "f0", "t0", "b1")] == list("1223")
    assert page.find(".//td").get("data-at") == "2 72.0 228.0 130.0 240.0"


def test_entities_are_marked_in_the_text_and_links_lead_somewhere():
    page = report(paper())
    opening = page.find(".//p[@id='p0']")
    assert text_of(opening) == OPENING
    assert [(mark.text, mark.get("data-type")) for mark in opening.iter("mark")] == [
        ("𝛼 cells", "cell_type"),
        ("metformin", "chemical"),
        ("lactic acidosis", "disease"),
    ]
    targets = {link.get("href") for link in page.iter("a")}
    assert {"#s2", "#t0", "#b0"} <= targets <= {f"#{node.get('id')}" for node in page.iter()}


def test_relations_and_results_are_listed_with_their_places():
    listed = report(paper()).findall(".//ul[@class='findings']/li")
    assert [(text_of(item), item.get("data-at")[0]) for item in listed] == [
        ("metformin induces lactic acidosis", "1"),
        ("Metformin, Mean: -0.5", "2"),
    ]


def test_pages_are_inside_the_file_and_measured_in_points():
    first = Page(width=600, height=720)
    first.image(*BOX)
    page = report(paper(), Original(pdf(first, Page(), Page())))
    sheet = page.find(f".//{SVG}svg[@id='page1']")
    assert sheet.get("viewBox") == "0 0 600.0 720.0"
    picture = Image.open(io.BytesIO(base64.b64decode(sheet[0].get("href").split(",")[1])))
    scale = picture.width / 600
    shades = [picture.convert("L").getpixel((x * scale, 130 * scale)) for x in (60, 80)]
    assert [round(shade / 128) for shade in shades] == [2, 1]


def test_only_the_files_own_script_and_style_may_run():
    page = report(paper())
    policy = page.find(".//meta[@http-equiv='Content-Security-Policy']").get("content")
    own = [page.find(f".//{tag}").text.encode() for tag in ("style", "script")]
    assert policy.startswith("default-src 'none'")
    assert re.findall("sha256-([^']+)", policy) == [
        base64.b64encode(hashlib.sha256(source).digest()).decode() for source in own
    ]


def test_jupyter_shows_a_document_and_a_table():
    view = parsed(paper()._repr_html_())
    assert text_of(view.find(".//h1")) == "Metformin & CO₂"
    folds = [summary.text for summary in view.iter("summary")]
    assert folds == ["Sections (4)", "Tables (1)", "Figures (1)", "References (2)", "Entities (6)"]
    grid = parsed(paper().tables[0]._repr_html_())
    assert text_of(grid.find(".//figcaption")) == "Table 1. Effects & doses."
    assert grid.find(".//th[@colspan='2']").text == "Effect"


@quick
@given(hostile_papers())
def test_hostile_text_stays_text(written):
    def shown(text):
        return re.sub("\r\n?", "\n", kept(text))

    page, notebook = report(written), parsed(written._repr_html_())
    assert [len(list(view.iter("script"))) for view in (page, notebook)] == [1, 0]
    for view in (page, notebook):
        assert shown(text_of(view.find(".//h1"))) == shown(written.metadata.title)
        cells = [text_of(cell) for cell in view.iterfind(".//tr/*[@data-at]")]
        assert list(map(shown, cells)) == [shown(cell.text) for cell in written.tables[0].cells]
    for original in list(written.paragraphs())[1:]:
        assert shown(text_of(page.find(f".//p[@id='{original.id}']"))) == shown(original.text)
