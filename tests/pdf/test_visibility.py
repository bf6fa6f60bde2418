"""Only what a reader of the page can see is text, and each passage only once."""

import pytest

from codex.pdf import read_pdf
from tests.pdf.forged import Forge, lines_of
from tests.pdfs import Page, pdf

both_readers = pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
SHOWN = "BT /T 10 Tf 72 700 Td (Shown to all) Tj ET"
LEFTOVER = "BT /T 10 Tf 72 600 Td (Left) Tj ET"


@both_readers
@pytest.mark.parametrize(
    "setting",
    ["3 Tr", "0 650 612 100 re W n", "1 0 0 1 600 0 cm", "0.05 0 0 0.05 0 0 cm"],
    ids=["unpainted", "clipped", "off the page", "tiny"],
)
def test_hidden_text_is_left_out(setting, reader):
    data = Forge().page(f"q {setting} {LEFTOVER} Q 0 Tr {SHOWN}")
    assert lines_of(data, reader=reader) == ["Shown to all"]


def test_white_text_shows_only_on_a_ground():
    assert lines_of(Forge().page(f"{SHOWN} 1 g {LEFTOVER}")) == ["Shown to all"]
    band = "20 w 60 603 m 200 603 l S"
    assert lines_of(Forge().page(f"{SHOWN} {band} 1 g {LEFTOVER}")) == ["Shown to all", "Left"]


def test_a_white_patch_hides_only_what_was_drawn_before_it():
    patch = "q 1 g 60 590 200 130 re f Q"
    assert lines_of(Forge().page(f"{LEFTOVER} {patch} {SHOWN}")) == ["Shown to all"]


@both_readers
def test_a_page_placed_as_a_figure_shows_only_its_window(reader):
    forge = Forge()
    resources = f"/Resources<</Font<</T {forge.fonts['T']}>>>>"
    form = forge.add(f"/Subtype/Form/BBox[0 0 612 792]{resources}", f"{SHOWN} {LEFTOVER}".encode())
    data = forge.page("q 0 580 612 50 re W n 1 0 0 1 0 -100 cm /X Do Q", forms=f"/X {form}")
    assert lines_of(data, reader=reader) == ["Shown to all"]
    assert read_pdf(data, reader=reader).pages[0].glyphs.baseline[0] == pytest.approx(192)


@both_readers
def test_overprinted_bold_is_read_once(reader):
    def word(text, x, y):
        return f"BT /T 10 Tf {x} {y} Td ({text}) Tj ET "

    copies = word("Annual filling", 72, 700.1) + word("Annual", 72.3, 699.8) + word("An", 72, 700)
    assert lines_of(Forge().page(copies), reader=reader) == ["Annual filling"]


def test_a_slanted_watermark_stays_out_of_the_lines_that_it_crosses():
    page = Page()
    page.line("The dose was doubled.", x=200, y=400)
    page.line("DRAFT", x=190, y=450, size=60, angle=45, colour="lightgrey")
    assert lines_of(pdf(page)) == ["The dose was doubled.", "DRAFT"]


@both_readers
@pytest.mark.parametrize(
    ("rotation", "size", "corner"),
    [
        (0, (300, 200), (22, 42.5)),
        (90, (200, 300), (147.5, 22)),
        (180, (300, 200), (271.33, 147.5)),
    ],
)
def test_boxes_are_on_the_cropped_and_turned_page(rotation, size, corner, reader):
    data = Forge().page(
        f"{SHOWN} BT /T 10 Tf 72 99 Td (Cut) Tj ET", f"/CropBox[50 550 350 750]/Rotate {rotation}"
    )
    page = read_pdf(data, reader=reader).pages[0]
    assert (page.width, page.height, len(page.glyphs)) == (*size, len("Showntoall"))
    assert page.glyphs.box[0, :2].tolist() == pytest.approx(corner, abs=0.05)


@both_readers
def test_a_crop_box_that_leaves_nothing_is_ignored(reader):
    data = Forge().page(SHOWN, "/CropBox[700 800 900 900]")
    assert lines_of(data, reader=reader) == ["Shown to all"]


@pytest.mark.filterwarnings("error")
@both_readers
def test_text_and_lines_at_infinity_do_no_harm(reader):
    huge = "34" + "0" * 37 + ".0"
    data = Forge().page(f"q {huge} 0 0 {huge} 0 0 cm {LEFTOVER} 5 5 m 9 5 l S Q {SHOWN}")
    assert lines_of(data, reader=reader) == ["Shown to all"]


def test_text_that_is_drawn_in_white_and_then_in_black_is_read():
    assert lines_of(Forge().page(f"{SHOWN} 1 g {LEFTOVER} 0 g {LEFTOVER}")) == [
        "Shown to all",
        "Left",
    ]
