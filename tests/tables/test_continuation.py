import pytest

from tests.pdfs import BOLD, Page
from tests.tables.printing import (
    HEADER,
    ROWS,
    XS,
    add_caption,
    add_rule,
    add_table,
    add_text,
    read,
    text_page,
    texts,
)

MORE = [["Warfarin", "5", "96", "7.3"], ["Digoxin", "25", "41", "3.9"], ["Insulin", "2", "7", "8"]]


def without(column, rows):
    return [["" if i == column else text for i, text in enumerate(row)] for row in rows]


def two_pages(caption="Table 1. Adverse events by drug.", rows=ROWS, header=HEADER):
    first = text_page()
    first.y = 600
    add_caption(first, caption)
    add_table(first, rows, header)
    return first, Page()


@pytest.mark.parametrize("caption", ["Table 1. Continued", None])
@pytest.mark.parametrize("column", [0, 2, 3])
@pytest.mark.parametrize("margin", [0, 40])
def test_a_column_that_the_second_page_leaves_empty_keeps_its_place(caption, column, margin):
    first, second = two_pages()
    if caption:
        add_caption(second, caption, 72 + margin)
    add_table(second, without(column, MORE), None, [x + margin for x in XS])
    add_text(second)
    (table,) = read(first, second).tables
    assert texts(table) == [HEADER, *ROWS, *without(column, MORE)]
    empty = next(cell for cell in table.cells if not cell.text)
    assert (empty.page, empty.bbox[0]) == (2, pytest.approx(XS[column] + margin, abs=1))


def test_a_column_may_first_be_filled_on_the_second_page():
    header, *rows = without(2, [HEADER, *ROWS])
    first, second = two_pages(rows=rows, header=header)
    add_caption(second, "Table 1. Continued")
    add_table(second, MORE, None)
    add_text(second)
    (table,) = read(first, second).tables
    assert texts(table) == [header, *rows, *MORE]


@pytest.mark.parametrize(
    "header", [["Site", "Town", "Beds", "Staff"], ["Site", "", "Beds", "Staff"]]
)
def test_a_table_with_a_header_of_its_own_is_no_continuation(header):
    first, second = two_pages()
    add_rule(second)
    second.row(header, XS, BOLD)
    add_table(second, MORE if header[1] else without(1, MORE), None)
    add_text(second)
    assert [texts(table)[0][0] for table in read(first, second).tables] == ["Drug", "Site"]


@pytest.mark.parametrize(
    ("opening", "caption", "count"),
    [
        ("Table 1. Events.", "Table 1 continue. Events.", 1),
        ("Chart 1. Events.", "Chart 1. Events.", 1),
        ("Chart 1. Events.", "Chart 2. Deaths.", 2),
    ],
)
def test_the_caption_tells_whether_a_table_goes_on(opening, caption, count):
    first, second = two_pages(opening)
    add_caption(second, caption)
    add_table(second, MORE)
    add_text(second)
    assert len(read(first, second).tables) == count
