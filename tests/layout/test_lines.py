import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from codex.document import Label
from codex.layout import read_layout
from codex.pdf import read_pdf
from tests.pdfs import ROMAN, Page, Span, pdf, prose


def lines_of(*pages):
    return list(read_layout(read_pdf(pdf(*pages))).lines())


def text_of(*pages):
    return [line.text for line in lines_of(*pages) if line.label is not Label.FURNITURE]


def test_scripts_keep_their_meaning():
    page = Page()
    up, down = {"size": 7, "rise": 3.5}, {"size": 7, "rise": -2}
    page.line(
        "We saw 10", Span("5", **up), " cells in CO", Span("2", **down), ".", Span("3-5", **up)
    )
    page.line("Dose", Span("a", **up), " was 10", Span("-3", **up), " mg")
    assert text_of(page) == ["We saw 10⁵ cells in CO₂.³⁻⁵", "Doseᵃ was 10⁻³ mg"]


def test_words_are_parted_by_gaps_where_no_space_is_drawn():
    page, x = Page(), 72
    for word in ("no", "spaces", "here"):
        page.line(word, x=x, y=100)
        x += stringWidth(word, ROMAN, 10) + 2.5
    assert text_of(page) == ["no spaces here"]


def test_spaced_out_letters_are_one_word():
    page, x = Page(), 72
    for letter in "ABSTRACT":
        page.line(letter, x=x, y=100)
        x += stringWidth(letter, ROMAN, 10) + 2.5
    assert text_of(page) == ["ABSTRACT"]


def test_a_drop_cap_opens_its_word():
    page = Page()
    page.line("T", size=34, y=112)
    page.line("he samples were kept in the dark for a week", x=94, y=100)
    page.line("and then measured twice on each of the days", x=94, y=112)
    page.line("that followed, with the same instrument each time.", y=124)
    assert [text.split()[0] for text in text_of(page)] == ["The", "and", "that"]


@pytest.mark.parametrize("rows", [8, 30])
def test_line_numbers_are_furniture(rows):
    page = Page()
    texts = [f"{prose(9, row)} On day 13" for row in range(rows)]
    for row, text in enumerate(texts):
        page.line(str(row + 1), x=50, y=90 + 20 * row)
        page.line(text, y=90 + 20 * row)
    assert text_of(page) == texts


def test_the_numbers_of_references_stay():
    page = Page()
    for number in range(1, 13):
        page.line(str(number), x=60, y=60 + 30 * number)
        page.line("Smith J, Jones K. The growth of cells in the dark.", x=80, y=60 + 30 * number)
        page.line("Cell Reports 2019;12:33-41.", x=80)
    assert [text.split()[0] for text in text_of(page)[::2]] == list(map(str, range(1, 13)))


def test_a_column_that_counts_the_rows_of_a_table_stays():
    page = Page()
    page.row(["Patient", "Treatment given"], [72, 130])
    for number in range(1, 21):
        page.row([str(number), "metformin daily"], [72, 130])
    assert all(line.label is not Label.FURNITURE for line in lines_of(page))


def test_a_cell_does_not_join_the_prose_across_the_gutter():
    page = Page()
    printed = page.paragraph(prose(60), x=312, y=100, width=228)
    for row in range(4):
        for x, cell in ((72, "Model"), (200, "1.25"), (280, "0.05")):
            page.line(cell, x=x, y=100 + 12 * row)
    assert set(text_of(page)) == {*printed, "Model", "1.25", "0.05"}


def test_a_slanted_watermark_is_furniture():
    page = Page()
    printed = page.paragraph(prose(300))
    page.line("UNCORRECTED PROOF", x=100, y=330, size=40, angle=35, colour="grey")
    assert text_of(page) == printed


def test_running_heads_are_furniture_but_captions_in_one_place_are_not():
    pages = [Page() for _ in range(4)]
    for number, page in enumerate(pages, 1):
        page.line(f"Journal of Examples 12, page {number}", y=40)
        page.paragraph(prose(100, number), y=200)
        page.line(f"Fig. {number} Growth in zone {number}", y=730)
    furniture = [line.text for line in lines_of(*pages) if line.label is Label.FURNITURE]
    assert furniture == [f"Journal of Examples 12, page {number}" for number in (1, 2, 3, 4)]


def test_line_numbers_on_a_page_that_is_half_empty():
    page = Page()
    texts = [prose(8, row) for row in range(6)]
    for row, text in enumerate(texts):
        page.line(str(row + 1), x=55, y=90 + 20 * row)
        page.line(text, y=90 + 20 * row)
    page.line("i", centred=True, y=750)
    assert text_of(page) == [*texts, "i"]


def test_the_row_numbers_of_a_table_that_goes_on_without_a_header_stay():
    page = Page()
    for number in range(31, 61):
        page.row([str(number), "Camphor", "1144", "0.52", "18.3"], [72, 130, 250, 320, 390])
    assert all(line.label is not Label.FURNITURE for line in lines_of(page))
