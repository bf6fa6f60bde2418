import pytest

from codex.pdf import read_pdf
from codex.server.reading.words import Quote, boxes_of
from tests.pdfs import MONO, Page, pdf

WHOLE = [(0, 0, 612, 200)]


def boxes(*quote):
    """In letters and lines: each letter is 6 points wide, and lines are 20 apart."""
    page = Page()
    for line, text in enumerate(["cough, then a second cough and hemor-", "rhage [2]"]):
        page.line(text, x=0, y=100 + 20 * line, font=MONO)
    page.line("cough in another block", x=0, y=400, font=MONO)
    (read,) = read_pdf(pdf(page)).pages
    found = boxes_of(Quote(*quote), read.glyphs, WHOLE)
    return [
        (round((bottom - 100) / 20), round(x0 / 6), round(x1 / 6)) for x0, _, x1, bottom in found
    ]


def test_the_right_one_of_two_like_words_is_found():
    assert boxes("", "cough", ", then a second cough and hemorrhage [2]") == [(0, 0, 5)]
    assert boxes("cough, then a second ", "cough", " and hemorrhage [2]") == [(0, 21, 26)]


def test_a_word_that_is_broken_at_a_line_end_has_a_box_on_each_line():
    assert boxes("cough, then a second cough and ", "hemorrhage", " [2]") == [
        (0, 31, 37),
        (1, 0, 5),
    ]


@pytest.mark.parametrize("quote", [("a ", "fever", ""), ("", "cough", " once"), ("a ", "±", " b")])
def test_nothing_is_framed_where_text_and_print_disagree(quote):
    assert boxes(*quote) == []
