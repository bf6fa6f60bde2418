"""Opening files: bad ones, locked ones and large ones, by both readers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from codex.errors import InputError, LimitError, PasswordError
from codex.pdf import limits, read_pdf, render_page, space
from codex.pdf.types import Bookmark
from tests.pdf.forged import Forge, lines_of
from tests.pdfs import Page, pdf, prose

both_readers = pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])


def saying(text: str) -> Page:
    page = Page()
    page.line(text)
    return page


WHOLE = pdf(saying("One"), saying("Two"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\n<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
        (b"PK\x03\x04 a word processor's file", "not a PDF"),
        (WHOLE[: len(WHOLE) // 2], "cut short"),
        (WHOLE + b"9 0 obj\n<<>>\nendobj\n10 0 o", "cut short"),
        (
            b"%PDF-1.5\n1 0 obj<</Linearized 1/L 90000>>endobj\n%%EOF\n2 0 obj<<>>stream",
            "cut short",
        ),
        (b"%PDF-1.5\nnothing of use\n%%EOF\n", "damaged"),
    ],
    ids=["empty", "login", "other", "half", "half an update", "half for the web", "damaged"],
)
def test_a_bad_file_gets_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_pdf(data)


def test_what_a_server_puts_around_a_pdf_does_no_harm():
    assert lines_of(b"\r\n" + WHOLE + b"<html>Thank you</html>") == ["One", "Two"]


def test_pdfminer_reads_what_pdfium_cannot():
    data = Forge().line("Still here").replace(b"/Type/Catalog/Pages", b"/Type/Catalog/Pagez")
    with pytest.raises(InputError, match="damaged"):
        read_pdf(data, reader="pdfium")
    with pytest.raises(InputError, match="cannot be drawn"):
        render_page(data, 1)
    assert lines_of(data) == ["Still here"]
    assert [warning.code for warning in read_pdf(data).warnings] == ["unchecked-symbols"]


@both_readers
def test_a_user_password_is_asked_for(reader):
    data = pdf(saying("Secret"), encrypt=StandardEncryption("1234", "owner", strength=128))
    with pytest.raises(PasswordError, match=r"needs a password.*--password"):
        read_pdf(data, reader=reader)
    with pytest.raises(PasswordError, match="wrong"):
        read_pdf(data, reader=reader, password="4321")
    assert lines_of(data, reader=reader, password="1234") == ["Secret"]


@both_readers
@pytest.mark.parametrize("password", [None, "for another file"])
def test_an_owner_password_opens_by_itself(reader, password):
    data = pdf(saying("Open"), encrypt=StandardEncryption("", "owner", canCopy=0, strength=128))
    assert lines_of(data, reader=reader, password=password) == ["Open"]


@both_readers
def test_pages_are_chosen_by_number(reader):
    read = read_pdf(WHOLE, pages={2, 9}, reader=reader)
    assert (read.page_count, [page.number for page in read.pages]) == (2, [2])
    with pytest.raises(InputError, match="its last is 2"):
        read_pdf(WHOLE, pages={9}, reader=reader)


@both_readers
@pytest.mark.parametrize(("limit", "most"), [("MAX_PAGES", 1), ("MAX_GLYPHS", 2)])
def test_a_file_past_a_limit_is_refused(monkeypatch, reader, limit, most):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(LimitError, match=f"limit of {most};"):
        read_pdf(WHOLE, reader=reader)


def test_a_thesis_of_a_thousand_pages_is_read():
    assert len(read_pdf(pdf(*[saying("Chapter")] * 1000)).pages) == 1000


def test_a_plot_of_a_hundred_thousand_points_is_one_curve():
    points = " ".join(f"{100 + n / 250} {300 + n * 37 % 101} l" for n in range(100_000))
    data = Forge().page(f"BT /T 10 Tf 72 700 Td (A plot of many points) Tj ET 100 300 m {points} S")
    assert read_pdf(data).pages[0].graphics.curves.tolist() == [
        pytest.approx([100, 392, 500, 492], abs=9)
    ]


@both_readers
def test_drawings_links_and_bookmarks_are_read(reader):
    page = saying("Methods")
    page.rule(72, 100, 300, 100)
    page.image(72, 200, 172, 250)
    page.draw(lambda canvas: canvas.linkURL("https://example.org/a", (72, 700, 100, 712)))
    page.draw(lambda canvas: canvas.bookmarkPage("here"))
    page.draw(lambda canvas: canvas.addOutlineEntry("2 Methods", "here"))
    page.draw(lambda canvas: canvas.setTitle("Étude"))
    read = read_pdf(pdf(saying("Title"), page), reader=reader)
    assert (read.bookmarks, read.info["Title"]) == ([Bookmark("2 Methods", 1, 2)], "Étude")
    assert read.pages[1].links == [("https://example.org/a", (72, 80, 100, 92))]
    assert read.pages[1].graphics.rules.tolist() == [[72, 100, 300, 100]]
    assert read.pages[1].graphics.images.tolist() == [[72, 200, 172, 250]]


def test_the_readers_agree():
    page = Page()
    page.paragraph(prose(80))
    first, second = (read_pdf(pdf(page), reader=r).pages[0].glyphs for r in ("pdfium", "pdfminer"))
    assert first.code.tolist() == second.code.tolist()
    assert first.spaced.tolist() == second.spaced.tolist()
    np.testing.assert_allclose(first.box, second.box, atol=0.6)


numbers = st.floats(-100, 100)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(numbers, min_size=6, max_size=6), st.lists(numbers, min_size=4, max_size=4))
def test_a_moved_box_is_the_box_of_its_moved_corners(entries, edges):
    matrix, box = np.reshape(entries, (3, 2)), np.sort(np.reshape(edges, (2, 2)), axis=0).ravel()
    corners = space.move_points(box[[[0, 1], [0, 3], [2, 1], [2, 3]]], matrix)
    expected = [[*corners.min(axis=0), *corners.max(axis=0)]]
    for moving in (matrix, matrix[None]):
        np.testing.assert_allclose(space.move_boxes(box[None], moving), expected, atol=1e-6)
