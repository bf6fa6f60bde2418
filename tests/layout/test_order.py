import pytest

from codex.layout import read_layout
from codex.pdf import read_pdf
from tests.pdfs import Page, pdf, prose

LEFT, RIGHT, WIDTH = 72, 316, 224


def read(page):
    return [line.text for line in read_layout(read_pdf(pdf(page))).lines()]


def column(page, x, y, seed, words=70):
    return page.paragraph(prose(words, seed), x=x, y=y, width=WIDTH)


def test_two_columns_are_read_down_even_when_drawn_across():
    page = Page()
    left, right = ([prose(6, 20 * side + row) for row in range(12)] for side in (0, 1))
    for row, texts in enumerate(zip(left, right, strict=True)):
        for x, text in zip((LEFT, RIGHT), texts, strict=True):
            page.line(text, x=x, y=100 + 12 * row)
    assert read(page) == left + right


def test_a_wide_caption_parts_the_columns_above_it_from_those_below():
    page = Page()
    above = column(page, LEFT, 100, 1) + column(page, RIGHT, 100, 2)
    caption = page.paragraph("Figure 1. " + prose(35, 3), y=400, size=9)
    below = column(page, LEFT, 460, 4) + column(page, RIGHT, 460, 5)
    assert read(page) == above + caption + below


@pytest.mark.parametrize("paragraphs", [1, 3])
def test_text_under_a_picture_comes_before_the_column_beside_it(paragraphs):
    page = Page()
    page.image(LEFT, 90, LEFT + WIDTH, 80 + 130 * paragraphs)
    left = column(page, LEFT, 100 + 130 * paragraphs, 9)
    right = [line for n in range(paragraphs + 1) for line in column(page, RIGHT, 100 + 130 * n, n)]
    assert read(page) == left + right


def test_authors_in_a_grid_are_read_as_they_are_drawn():
    page = Page()
    names = [("Ada Okafor", "Lagos"), ("Li Wei", "Wuhan"), ("Jo Berg", "Oslo"), ("Al Ruiz", "Lima")]
    for number, (name, place) in enumerate(names):
        x = (LEFT, RIGHT)[number % 2]
        page.line(name, x=x, y=100 + 60 * (number // 2))
        page.line(place, x=x)
    assert read(page) == [text for pair in names for text in pair]


def test_headings_at_the_top_of_two_columns_stay_in_their_columns():
    page = Page()
    page.line("Ada Okafor", centred=True, y=100)
    page.line("Abstract", x=160, y=140)
    left = column(page, LEFT, 165, 1)
    page.line("1.2 Our approach", x=380, y=140)
    right = column(page, RIGHT, 165, 2)
    assert read(page) == ["Ada Okafor", "Abstract", *left, "1.2 Our approach", *right]
