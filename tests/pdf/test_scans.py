"""Pages that are pictures of text."""

import shutil

import pytest
from reportlab.lib.utils import ImageReader

from codex.errors import InputError, NoTextError
from codex.pdf import read_pdf, render_page
from tests.pdf.forged import lines_of
from tests.pdfs import EMBEDDED, Page, pdf, prose

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
SIZE = 300, 220


def printed() -> tuple[Page, list[str]]:
    page = Page(*SIZE)
    return page, page.paragraph(prose(50), x=20, y=50, width=260, font=EMBEDDED)


def scan(turn: int = 0) -> Page:
    picture = render_page(pdf(printed()[0]), 1, dpi=200).rotate(turn, expand=True)
    page = Page(*(SIZE[::-1] if turn % 180 else SIZE))
    page.draw(lambda canvas: canvas.drawImage(ImageReader(picture), 0, 0, page.width, page.height))
    return page


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@needs_tesseract
@pytest.mark.parametrize("turn", [0, 90])
def test_a_scan_is_read_by_ocr(turn):
    data = pdf(scan(turn))
    read = read_pdf(data)
    assert [warning.code for warning in read.warnings] == ["ocr"]
    assert not len(read.pages[0].graphics.images)
    assert read.pages[0].glyphs.baseline[0] == pytest.approx(50, abs=1)
    assert lines_of(data) == printed()[1]


@needs_tesseract
def test_a_stamp_on_a_scan_is_read_once():
    page = scan()
    page.line("Downloaded by a library", x=20, y=210)
    assert lines_of(pdf(page)) == [*printed()[1], "Downloaded by a library"]


@needs_tesseract
def test_a_language_that_tesseract_lacks_is_named(monkeypatch):
    monkeypatch.setenv("CODEX_SCI_OCR_LANGUAGES", "none")
    with pytest.raises(InputError, match="languages 'none'"):
        read_pdf(pdf(scan()))


def test_without_tesseract_a_scan_says_how_to_get_it(no_tesseract):
    with pytest.raises(NoTextError, match=r"no text layer.*install Tesseract"):
        read_pdf(pdf(scan()))


def test_without_tesseract_one_scanned_page_is_a_warning(no_tesseract):
    warnings = read_pdf(pdf(printed()[0], scan())).warnings
    assert [(warning.code, warning.page) for warning in warnings] == [("no-text", 2)]


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
def test_a_hidden_layer_is_used_and_its_picture_is_no_figure(no_tesseract, reader):
    page = scan()
    page.draw(lambda canvas: canvas.drawString(20, 170, "As recognised", mode=3))
    assert lines_of(pdf(page), reader=reader) == ["As recognised"]
    assert not len(read_pdf(pdf(page), reader=reader).pages[0].graphics.images)


def test_a_blank_document_is_no_success():
    with pytest.raises(NoTextError, match="no text"):
        read_pdf(pdf(Page()))


@needs_tesseract
def test_a_figure_on_a_page_of_its_own_stays_a_figure():
    page = Page(*SIZE)
    picture = ImageReader(render_page(pdf(printed()[0]), 1, dpi=200))
    page.draw(lambda canvas: canvas.drawImage(picture, 30, 22, 240, 176))
    assert read_pdf(pdf(page)).pages[0].graphics.images.tolist() == [[30, 22, 270, 198]]
