"""How documents of unusual content and size are shown."""

import io
import re

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from codex.document import Document, Label, Notice
from codex.export import FORMATS, Original
from codex.pipeline.options import Options
from codex.server.reading.shelf import Shelf
from tests.export import samples
from tests.pdfs import BOLD, Page, pdf, prose
from tests.server.serving import serving
from tests.server.web.driving import (
    choose_file,
    chosen,
    expect_drawn,
    framed,
    sheet,
    shelve,
    tab,
)

SCRIPT = "<script>alert(1)</script>"
MARKUP = f'"><img src=x onerror=alert(2)>{SCRIPT}'
STRUCTURAL = {"id", "passage", "head", "tail", "after", "targets", "sha256", "role", "part", "kind"}


@pytest.fixture(scope="module")
def app(own_home):
    with serving(options=Options(structure_only=True)) as client:
        yield client


def blank_pages(count, title):
    return pdf(*(Page() for _ in range(count))).replace(b"untitled", title.encode().ljust(8)[:8])


def with_markup(value, name=None):
    """Markup after every text of a document, so that the offsets of its spans still hold."""
    if isinstance(value, dict):
        return {key: with_markup(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [with_markup(each, name) for each in value]
    is_text = isinstance(value, str) and name not in {*STRUCTURAL, "comparator"}
    return f"{value} {MARKUP}" if is_text and value not in list(Label) else value


def hostile_paper():
    written = samples.paper()
    written.warnings = [Notice(code="odd", page=3, message="it is odd")]
    hostile = Document.model_validate(with_markup(written.model_dump(mode="json")))
    hostile.entities[2].link.id = "javascript:alert(3)"
    return hostile


def expect_only_text(page, *texts):
    for text in texts:
        expect(page.locator("body")).to_contain_text(f"{text} {MARKUP}")
    assert page.locator("img[src=x], [onerror], a[href^=javascript]").count() == 0
    assert page.evaluate("[...document.scripts].filter((s) => s.text === 'alert(1)').length") == 0


def test_an_empty_library_says_what_to_do(page, own_home, app):
    page.goto(f"{app.url}/#/search")
    expect(page.get_by_text("codex library add")).to_be_visible()
    page.get_by_role("link", name="Add papers").click()
    expect(page.get_by_role("heading", name="Drop a paper here")).to_be_visible()
    page.goto(f"{app.url}/#/nowhere")
    expect(page.get_by_role("heading", name="There is no such page")).to_be_visible()


def test_a_pdf_whose_title_and_name_are_markup_shows_them_as_text(page, app):
    first = Page()
    first.line(f"{SCRIPT} and the growth of cells", font=BOLD, size=20, centred=True)
    first.line("Ada Lovelace and Alan Turing", size=12, gap=10, centred=True)
    first.line("1 Introduction", font=BOLD, size=12, gap=20)
    first.paragraph(prose(200))
    name = "<img src=x onerror=alert(2)>.pdf"
    page.goto(app.url)
    choose_file(page, name, pdf(first))
    expect(page.get_by_role("heading", level=1)).to_contain_text(SCRIPT)
    expect(page).to_have_title(re.compile(re.escape(SCRIPT)))
    expect(page.locator(".facts")).to_contain_text(name)
    page.get_by_role("link", name="Papers").click()
    expect(page.get_by_role("link", name=SCRIPT)).to_be_visible()
    expect_only_text(page)


def test_markup_in_any_field_stays_text_in_every_view(page, app):
    address = shelve(Shelf(None), hostile_paper(), blank_pages(3, "hostile"))
    page.goto(f"{app.url}/{address}")
    shown = {
        "Overview": ("CO₂", "Müller", "EURECOM", "paper.pdf", "It is odd"),
        "Outline": ("2 Methods",),
        "Text": ("2 Methods", "We thank the nurses.", "d = m/w", "Deceased."),
        "Tables": ("Table 1", "SEPT2", "* One-sided.", "drug"),
        "Figures": ("Figure 1", "Metformin."),
        "References": ("BRCA1 at 50% & more", "Gödel"),
        "Findings": ("induces", "Mean"),
        "Entities": ("Acidosis, Lactic",),
    }
    for name, texts in shown.items():
        tab(page, name).click()
        expect(tab(page, name)).to_have_attribute("aria-selected", "true")
        expect_only_text(page, *texts)
    page.get_by_role("tabpanel").get_by_role("link", name="Acidosis").click()
    page.get_by_role("button", name="Correct link").click()
    expect(page.get_by_role("dialog")).to_contain_text("javascript:alert(3)")
    expect_only_text(page)

    page.goto(f"{app.url}/#/search?q=nurses {MARKUP}")
    expect(page.get_by_role("searchbox")).to_have_value(f"nurses {MARKUP}")
    expect_only_text(page, "CO₂", "Müller", "We thank the nurses.")


def test_the_exported_report_keeps_markup_as_text_and_points_both_ways(page, tmp_path):
    report = tmp_path / "report.html"
    original = Original(blank_pages(3, "report"))
    report.write_bytes(FORMATS["html"].stream(hostile_paper(), original))
    page.goto(report.as_uri())
    expect_only_text(page, "CO₂", "Müller", "2 Methods", "SEPT2", "Gödel")
    page.locator("main").get_by_role("link", name="[1-2]").click()
    expect(page.locator("#page3 .frame")).to_be_in_viewport()
    scale = page.locator("#page1").bounding_box()["width"] / 612
    page.locator("#page1").click(position={"x": 100 * scale, "y": 86 * scale})
    expect(page.locator(".chosen")).to_contain_text("1 Introduction")


def test_marks_count_code_points_and_warnings_lead_to_their_page(page, app):
    written = samples.paper()
    written.warnings = [Notice(code="scan", page=3, message="it is a scan")]
    page.goto(f"{app.url}/{shelve(Shelf(None), written, blank_pages(3, 'sample'))}")
    page.locator(".warnings").get_by_role("link", name="Page 3").click()
    expect(sheet(page, 3)).to_be_in_viewport()
    tab(page, "Text").click()
    opening = page.locator("[data-item=p0] p")
    expect(opening).to_have_text(samples.OPENING)
    expect(opening.locator("mark, a")).to_have_text(
        ["𝛼 cells", "metformin", "lactic acidosis", "Table 1", "[1-2]"]
    )
    tab(page, "Findings").click()
    page.get_by_role("link", name="from Table 1").click()
    expect(chosen(page)).to_have_text("−0.50")


def test_a_thesis_draws_only_the_pages_that_are_looked_at(page, app):
    drawn = set()
    page.on("request", lambda r: drawn.update(map(int, re.findall(r"/pages/(\d+)", r.url))))
    sections = [{"title": "End", "paragraphs": [samples.paragraph("p0", "The end.", 480)]}]
    address = shelve(Shelf(None), samples.document(sections=sections), blank_pages(500, "thesis"))
    page.goto(f"{app.url}/{address}?at=p0")
    assert framed(page, 480, 612) == pytest.approx(samples.BOX, abs=1)
    expect_drawn(page, 480)
    expect(page.get_by_role("spinbutton", name="Page")).to_have_value(re.compile("479|480"))
    page.get_by_role("spinbutton", name="Page").fill("250")
    page.keyboard.press("Enter")
    expect_drawn(page, 250)
    expect(sheet(page, 480).locator("img")).to_have_count(0)
    assert drawn <= {*range(248, 253), *range(478, 483)}


def test_a_frame_lies_on_the_ink_of_a_turned_and_cropped_page(page, app):
    sideways = Page()
    sideways.line("Only these words are printed here", x=300, y=600, size=16, angle=90)
    turned, file = pypdfium2.PdfDocument(pdf(sideways)), io.BytesIO()
    turned[0].set_rotation(90)
    turned[0].set_cropbox(200, 100, 500, 700)
    turned.save(file)
    page.goto(app.url)
    choose_file(page, "turned.pdf", file.getvalue())
    expect_drawn(page, 1)
    picture = Image.open(io.BytesIO(sheet(page, 1).screenshot())).convert("L")
    ink = picture.point(lambda grey: grey < 100).getbbox()
    sheet(page, 1).get_by_role("link").first.click()
    assert framed(page, 1, picture.width) == pytest.approx(ink, abs=4)
    assert picture.width / picture.height == pytest.approx(2, abs=0.02)


def test_search_turns_pages_and_explains_a_wrong_filter(page, app):
    for number in range(21):
        sections = [{"title": "", "paragraphs": [samples.paragraph("p0", "Zebras graze.")]}]
        written = samples.document(metadata={"title": f"Herd {number}"}, sections=sections)
        shelve(Shelf(None), written, blank_pages(1, f"herd {number}"))
    page.goto(f"{app.url}/#/search?q=zebra")
    expect(page.get_by_role("listitem")).to_have_count(20)
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.goto(f"{app.url}/#/search?q=zebra&year=recent")
    expect(page.get_by_role("alert")).to_contain_text("recent")
    page.get_by_label("Years").fill("1900")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="No paper fits")).to_be_visible()


def test_a_text_file_is_shown_without_pages(page, app):
    page.goto(app.url)
    choose_file(page, "notes.txt", b"First line.\nSecond line.")
    tab(page, "Text").click()
    page.get_by_text("Second line.").click()
    expect(chosen(page)).to_have_text("Second line.")
    expect(page.get_by_role("region", name="Pages")).to_have_count(0)
