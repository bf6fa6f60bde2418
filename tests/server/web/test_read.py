"""The Read flow, on the example paper and the real pipeline."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from codex.export import FORMATS
from codex.geometry import Box, centred_in
from codex.kg.feedback import verdicts
from codex.library.store import edit_library
from codex.pdf import read_pdf
from tests.pdfs import Page, pdf, prose
from tests.server.serving import serving
from tests.server.web.driving import (
    choose_file,
    chosen,
    click_page,
    drop_files,
    expect_drawn,
    expect_tab,
    framed,
    sheet,
    tab,
)

EXAMPLE = (Path(__file__).parents[3] / "examples" / "paper.pdf").read_bytes()
TITLE = "Adverse events of five common drugs"


@pytest.fixture(scope="module")
def app(own_home):
    with serving() as client:
        yield client


@pytest.fixture
def paper(app):
    """The example's document, with its `address` in the app and the `width` of its pages."""
    checksum = app.post("/v1/papers", files={"file": ("paper.pdf", EXAMPLE)}).json()["sha256"]
    width = app.get(f"/v1/papers/{checksum}/pages").json()[0][0]
    found = app.get(f"/v1/papers/{checksum}").json()
    return found | {"address": f"{app.url}/#/read/{checksum}", "width": width}


def note(text, **options):
    page = Page()
    page.paragraph(f"{text} {prose(40)}")
    return pdf(page, **options)


def printed_in(data, number, box):
    (page,) = read_pdf(data, pages=[number]).pages
    return "".join(map(chr, page.glyphs.code[centred_in(page.glyphs.box, Box(*box))]))


def link_of(app, text, mention):
    found = app.post("/v1/extract", files={"file": ("new.txt", text.encode())}).json()
    (entity,) = (entity for entity in found["entities"] if entity["text"] == mention)
    return entity["link"] and entity["link"]["label"]


def test_a_chosen_file_is_read_shown_downloaded_and_found_again(page, app):
    page.goto(app.url)
    choose_file(page, "paper.pdf", EXAMPLE)
    expect(page.get_by_role("heading", level=1)).to_contain_text(TITLE)
    expect_drawn(page, 1)

    page.get_by_role("button", name="Download").click()
    expect(page.get_by_role("dialog").locator(".choice")).to_have_count(len(FORMATS))
    with page.expect_download() as download:
        page.get_by_role("button", name=".bib").click()
    assert download.value.suggested_filename == "paper.bib"
    assert "Ten years of prescriptions" in Path(download.value.path()).read_text()

    page.get_by_role("link", name="Search", exact=True).click()
    page.get_by_role("searchbox").fill("creatinine")
    page.keyboard.press("Enter")
    expect(page.locator(".snippet mark")).to_have_text("creatinine")
    page.get_by_role("link", name=TITLE).click()
    expect(chosen(page)).to_contain_text("A nurse saw each patient")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("creatinine")
    expect(page.locator(".snippet")).to_be_visible()


def test_items_and_their_places_on_the_pages_point_at_each_other(page, paper):
    page.goto(f"{paper['address']}?tab=outline")
    discussion = next(s for s in paper["sections"] if s["role"] == "discussion")
    page.get_by_role("navigation", name="Outline").get_by_text("4 Discussion").click()
    expect(chosen(page)).to_be_in_viewport()
    assert framed(page, 2, paper["width"]) == pytest.approx(discussion["bbox"], abs=1)

    click_page(page, 2, paper["width"], paper["references"][2]["bbox"])
    expect_tab(page, "References")
    expect(chosen(page)).to_contain_text("Ten years of prescriptions")

    click_page(page, 2, paper["width"], paper["figures"][0]["bbox"])
    expect(chosen(page).get_by_role("img", name="Figure 1")).to_have_js_property(
        "naturalWidth", 1600
    )

    tab(page, "Tables").click()
    page.get_by_role("gridcell", name="611").click()
    cells = {cell["text"]: cell["bbox"] for cell in paper["tables"][0]["cells"]}
    assert framed(page, 1, paper["width"]) == pytest.approx(cells["611"], abs=1)
    click_page(page, 1, paper["width"], cells["9.6"])
    expect(chosen(page)).to_have_text("9.6")

    tab(page, "Findings").click()
    page.get_by_role("tabpanel").get_by_role("link", name="cough").first.click()
    expect_tab(page, "Text")
    expect(chosen(page)).to_have_text("cough")
    page.wait_for_function("() => document.querySelector('.frame').offsetHeight < 20")
    assert printed_in(EXAMPLE, 1, framed(page, 1, paper["width"])) == "cough"


def test_citations_and_references_point_at_each_other_and_back_returns(page, paper):
    page.goto(f"{paper['address']}?tab=text")
    page.get_by_role("link", name="[2, 3]", exact=True).click()
    expect(chosen(page)).to_contain_text(["The order in which", "Ten years of prescriptions"])
    expect(sheet(page, 2).locator(".frame")).to_have_count(2)

    page.reload()
    chosen(page).last.get_by_role("link", name="1 Introduction").last.click()
    expect(chosen(page)).to_have_text("[2–4]")
    page.go_back()
    expect_tab(page, "References")
    page.go_back()
    expect(chosen(page)).to_have_text("[2, 3]")


def test_the_linker_learns_from_each_correction(page, app, paper, paused):
    """With time running, Undo could go away before a slow machine gets to it."""

    def linked():
        return link_of(app, "Patients took aspirin for headache and fever.", "aspirin")

    assert linked() == "Aspirin"
    page.goto(f"{paper['address']}?tab=entities")
    details, dialog = page.get_by_role("complementary", name="Details"), page.get_by_role("dialog")
    page.get_by_role("tabpanel").get_by_role("link", name="Aspirin").click()
    details.get_by_role("button", name="Correct link").click()
    dialog.get_by_role("searchbox").fill("ibuprofen")
    paused.run_for(1000)
    dialog.get_by_text("Ibuprofen", exact=True).first.click()
    expect(details.locator(".link b")).to_have_text("Ibuprofen")
    assert linked() == "Ibuprofen"
    assert app.get("/v1/library/search", params={"entity": "ibuprofen"}).json()["hits"]

    page.goto(f"{paper['address']}?at=t0.r2.c0")
    page.reload()
    expect(details.locator(".link b")).to_have_text("Ibuprofen")
    details.get_by_role("button", name="Correct link").click()
    dialog.get_by_role("group", name="Candidates").get_by_text("Aspirin", exact=True).click()
    expect(details.locator(".link b")).to_have_text("Aspirin")
    assert linked() == "Aspirin"

    details.get_by_role("button", name="Correct link").click()
    dialog.get_by_role("button", name="No link").click()
    expect(details).to_contain_text("Not linked")
    assert linked() is None

    page.get_by_role("button", name="Undo").click()
    expect(details.locator(".link b")).to_have_text("Aspirin")
    assert linked() == "Aspirin"
    assert [right for *_, right in verdicts("builtin")] == [True, False]  # Aspirin, not Ibuprofen

    details.get_by_role("button", name="Correct link").click()
    dialog.get_by_role("button", name="Let Codex decide").click()
    expect(page.get_by_text("Codex decides for itself again")).to_be_visible()
    assert verdicts("builtin") == []


def test_a_correction_that_a_busy_library_refuses_teaches_nothing(app, paper):
    with edit_library(None):
        reply = app.put(f"/v1/papers/{paper['source']['sha256']}/links/t0.r2.c0", json={})
    assert (reply.status_code, verdicts("builtin")) == (503, [])


def test_the_keyboard_reaches_cells_links_and_pages(page, paper):
    page.goto(paper["address"])
    tab(page, "Overview").focus()
    for name in ("Outline", "Text", "Tables"):
        page.keyboard.press("ArrowRight")
        expect_tab(page, name)
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_role("gridcell", name="Aspirin")).to_be_focused()
    expect(sheet(page, 1).locator(".frame")).to_be_in_viewport()
    asked = []
    page.on("request", lambda request: "/links/" in request.url and asked.append(request))
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("searchbox")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Correct link")).to_be_focused()
    assert len(asked) == 1  # the first Enter only moved the focus

    sheet(page, 1).get_by_role("link", name="heading: 2.1 Patients").press("Enter")
    expect(chosen(page)).to_be_focused()
    page.keyboard.press("j")
    expect(chosen(page)).to_contain_text("We enrolled 1,240 adults")


def test_a_narrow_window_shows_both_sides_and_needs_no_sideways_scrolling(page, paper):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{paper['address']}?at=b3")
    expect(chosen(page)).to_be_in_viewport()
    assert framed(page, 2, paper["width"]) == pytest.approx(paper["references"][3]["bbox"], abs=2)
    expect(page.locator(".view")).to_have_js_property("scrollWidth", 360)


def test_dropped_files_each_say_how_they_fared(page, app):
    page.goto(app.url)
    good = note("A dropped note.")
    drop_files(page, {"half.pdf": good[:900], "login.pdf": b"<html>Sign in", "good.pdf": good})
    expect(page.get_by_role("alert")).to_contain_text(["is cut short", "This is a web page"])
    page.get_by_role("button", name="Open").click()
    tab(page, "Text").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("A dropped note.")

    page.get_by_role("link", name="Papers").click()
    page.get_by_role("button", name="Remove good.pdf").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("button", name="Remove good.pdf")).to_have_count(0)
    page.go_back()
    expect(page.get_by_text("The library has no such paper")).to_be_visible()


def test_a_locked_file_asks_for_its_password(page, app):
    page.goto(app.url)
    choose_file(page, "locked.pdf", note("A secret note.", encrypt="sesame"))
    for message, password in (("needs a password", "guess"), ("password is wrong", "sesame")):
        expect(page.get_by_role("alert")).to_contain_text(message)
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
    expect_drawn(page, 1)


def test_a_text_file_opens_at_its_text(page, app):
    page.goto(app.url)
    choose_file(page, "note.txt", b"Nothing but a line of text.")
    expect(page.get_by_role("tabpanel")).to_contain_text("Nothing but a line of text.")
