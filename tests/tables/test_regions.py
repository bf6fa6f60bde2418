import sys
from collections import Counter

import pytest

import codex
from codex.errors import UsageError
from tests.pdfs import BOLD, Page, pdf, prose
from tests.tables.printing import (
    HEADER,
    ROWS,
    XS,
    add_caption,
    add_rule,
    add_table,
    add_text,
    body_text,
    read,
    text_page,
    texts,
)  # fmt: skip

labellers = pytest.mark.parametrize("labeller", ["learned", "unsupervised"])


def page_with_table():
    page = text_page()
    add_caption(page)
    add_table(page)
    add_text(page)
    return page


@labellers
def test_a_table_with_no_rules_and_no_caption_is_found(labeller):
    page = text_page()
    page.y += 16
    add_table(page, ruled=False)
    add_text(page)
    document = read(page, labeller=labeller)
    assert [texts(table) for table in document.tables] == [[HEADER, *ROWS]]
    assert "Aspirin" not in body_text(document)


def test_no_word_is_lost_or_doubled():
    page = page_with_table()
    taken, left = (read(page, tables=method) for method in ("auto", "none"))
    words = [Counter(" ".join(b.text for b in d.blocks).split()) for d in (taken, left)]
    assert words[0] == words[1]
    in_blocks = " ".join(block.text for block in taken.blocks if block.label == "table").split()
    assert sorted(in_blocks) == sorted(" ".join(c.text for c in taken.tables[0].cells).split())
    assert left.tables == []


@labellers
def test_lists_and_two_columns_of_prose_are_no_tables(labeller):
    page = text_page()
    page.y += 10
    for number in range(1, 7):
        page.row([f"{number}.", prose(7, seed=number)], (80, 110))
    top = page.y + 30
    for x in (72, 320):
        page.paragraph(prose(110, seed=x), x=x, y=top, width=220)
    assert read(page, labeller=labeller).tables == []


@labellers
def test_the_labels_of_a_chart_are_no_table(labeller):
    page = text_page()
    top = page.y + 30
    for step in range(5):
        page.rule(110, top + 30 * step, 410, top + 30 * step)
        page.line(str(40 - 10 * step), x=92, y=top + 30 * step + 3, size=8)
    for step, value in enumerate((12, 31, 25, 38)):
        x, height = 130 + 70 * step, 3 * value
        page.draw(lambda c, x=x, h=height: c.rect(x, page.height - top - 120, 30, h, 0, 1))
        page.line(str(value), x=x + 10, y=top + 116 - height, size=8)
        page.line(str(2020 + step), x=x + 6, y=top + 132, size=8)
    add_caption(page, "Figure 1. Cases by year.")
    add_text(page)
    assert read(page, labeller=labeller).tables == []


@labellers
def test_a_sideways_table_is_read_upright(labeller):
    lying = Page()
    rows = [["Table 1. Adverse events by drug."], HEADER, *ROWS]
    for number, row in enumerate(rows):
        for text, x in zip(row, XS, strict=False):
            lying.line(text, x=150 + 18 * number, y=700 - x, size=9, angle=90)
    for x in (156, 174, 246):
        lying.rule(x, 250, x, 632)
    (table,) = read(text_page(), lying, labeller=labeller).tables
    assert (table.label, table.page, texts(table)) == ("Table 1", 2, [HEADER, *ROWS])
    x0, top, x1, bottom = table.cells[0].bbox
    assert x0 < 168 < x1 and bottom == pytest.approx(628, abs=0.5) and bottom - top > x1 - x0


@labellers
@pytest.mark.parametrize(
    ("caption", "header"), [("Table 1. Continued", HEADER), (None, HEADER), (None, None)]
)
def test_a_table_over_two_pages_is_one_table(caption, header, labeller):
    first, second = text_page(), Page()
    first.y = 600
    add_caption(first)
    add_table(first)
    more = [
        ["Warfarin", "5", "96", "7.3"],
        ["Digoxin", "0.25", "41", "3.9"],
        ["Insulin", "2", "77", "8.8"],
    ]
    if caption:
        add_caption(second, caption)
    add_table(second, more, header)
    add_text(second)
    (table,) = read(first, second, labeller=labeller).tables
    assert texts(table) == [HEADER, *ROWS, *more]
    assert [cell.page for cell in table.cells if cell.col == 0] == [1] * 5 + [2] * 3


def test_a_caption_under_the_last_page_names_the_whole_table():
    first, second = text_page(), Page()
    first.y = 620
    add_table(first)
    add_table(second, ROWS[::-1])
    add_caption(second)
    add_text(second)
    (table,) = read(first, second).tables
    assert (table.label, table.page, len(texts(table))) == ("Table 1", 1, 9)


def test_the_next_table_is_no_continuation():
    first, second = text_page(), Page()
    first.y = 600
    for page, number in ((first, 1), (second, 2)):
        add_caption(page, f"Table {number}. Adverse events in year {number}.")
        add_table(page)
    assert [table.label for table in read(first, second).tables] == ["Table 1", "Table 2"]


@labellers
@pytest.mark.parametrize("ruled", [True, False])
def test_tables_side_by_side_stay_apart(ruled, labeller):
    page = text_page()
    top = page.y
    for number, x in ((1, 72), (2, 320)):
        page.y = top
        add_caption(page, f"Table {number}. Doses at site {number}.", x)
        add_table(page, [row[:3] for row in ROWS], HEADER[:3], (x, x + 80, x + 150), ruled)
    add_text(page)
    tables = read(page, labeller=labeller).tables
    assert [table.label for table in tables] == ["Table 1", "Table 2"]
    assert [texts(table) for table in tables] == [[row[:3] for row in (HEADER, *ROWS)]] * 2


def test_captions_below_go_to_the_tables_above_them():
    page = text_page()
    page.y += 14
    for number in (1, 2):
        add_table(page, ROWS[number:])
        add_caption(page, f"Table {number}. Adverse events in year {number}.")
        page.y += 4
    add_text(page)
    assert [(t.label, len(texts(t))) for t in read(page).tables] == [("Table 1", 4), ("Table 2", 3)]


def test_rules_under_the_figures_alone_do_not_cut_off_the_names():
    page = text_page()
    add_caption(page)
    add_rule(page)
    page.row(HEADER, XS, BOLD)
    add_rule(page)
    for row in ROWS * 2:
        page.row(row, XS)
        add_rule(page, x0=195)
    add_text(page)
    assert [texts(table) for table in read(page).tables] == [[HEADER, *ROWS * 2]]


def test_a_line_of_units_under_the_caption_is_part_of_it():
    page = text_page()
    page.line("Table 1. Adverse events by drug", font=BOLD, size=12, gap=16, x=170)
    page.line("(In thousands)", size=8, gap=3, x=230)
    add_table(page)
    add_text(page)
    (table,) = read(page).tables
    assert (table.caption, texts(table)[0]) == ("Adverse events by drug (In thousands)", HEADER)


@labellers
def test_prose_between_two_tables_of_one_width_parts_them(labeller):
    page = text_page()
    page.y += 14
    add_table(page)
    page.line("The second site reported fewer measures.", gap=8)
    page.y += 3
    add_table(page, [row[::3] for row in ROWS], HEADER[::3], XS[::3])
    add_text(page)
    assert [texts(t)[0] for t in read(page, labeller=labeller).tables] == [HEADER, HEADER[::3]]


def test_a_table_that_is_a_picture_is_reported_with_its_caption():
    page = text_page()
    add_caption(page)
    top = page.y + 8
    page.image(72, top, 400, top + 120)
    add_text(page)
    document = read(page)
    (table,) = document.tables
    assert (table.caption, table.cells) == ("Adverse events by drug.", [])
    assert table.bbox == pytest.approx((72, top, 400, top + 120), abs=0.1)
    assert [(w.code, w.page) for w in document.warnings] == [("table-without-cells", 1)]


def test_prose_that_wraps_before_a_tables_name_stays_prose():
    page = text_page()
    page.line("The patients who had an adverse event and those who had none are compared in", gap=6)
    page.line("Table 4. Among those with an event, fewer were male and more were smokers than in")
    page.line("the other group.")
    document = read(page)
    assert document.tables == []
    assert "compared in Table 4. Among" in body_text(document)


def test_camelot_reads_a_cropped_and_encrypted_page():
    pytest.importorskip("camelot")
    data = pdf(page_with_table(), cropBox=(30, 200, 600, 760), encrypt="secret")
    tables = codex.extract(data, structure_only=True, tables="camelot", password="secret").tables
    assert [row for table in tables for row in texts(table) if row in ROWS] == ROWS


def test_camelot_missing_says_what_to_install(monkeypatch):
    from codex.tables.camelot import camelot_finder

    monkeypatch.setitem(sys.modules, "camelot.io", None)
    with pytest.raises(UsageError, match=r"codex-sci\[camelot\]"):
        camelot_finder(b"")


def test_a_long_table_with_a_box_around_each_cell_is_whole(monkeypatch):
    monkeypatch.setattr("codex.pdf.pdfium.drawing.MOST_POINTS", 200)
    page, xs = Page(), range(72, 312, 40)
    add_caption(page)
    rows = [[str(100 * row + x) for x in xs] for row in range(30)]
    for row in rows:
        page.row(row, xs)
        for x in xs:
            page.draw(lambda canvas, x=x, y=page.height - page.y - 4: canvas.rect(x - 2, y, 40, 14))
    assert [texts(table) for table in read(page, labeller="unsupervised").tables] == [rows]


def test_a_legend_in_rows_and_columns_over_a_figures_caption_is_no_table():
    page = text_page()
    page.image(72, page.y + 10, 400, page.y + 130)
    page.y += 10
    for row in range(4):
        page.row([f"{10 * row + dose} uM" for dose in (11, 12, 15)], (100, 160, 220))
    page.y += 90
    add_caption(page, "Figure 1. Growth at each dose.")
    add_text(page)
    assert read(page, labeller="unsupervised").tables == []


def test_the_ticks_of_two_charts_are_no_table():
    page = text_page()
    top = page.y + 20
    for _ in range(2):
        page.y += 130
        page.rule(100, page.y, 400, page.y)
        page.row(["0", "0.2", "0.4", "0.6", "0.8"], range(110, 400, 60))
    for x in (100, 400):
        page.rule(x, top, x, page.y + 6)
    page.rule(100, page.y + 6, 400, page.y + 6)
    add_text(page)
    assert read(page, labeller="unsupervised").tables == []


def test_a_credit_inside_the_frame_is_a_note():
    page = text_page()
    add_caption(page)
    add_rule(page)
    for row in (HEADER, *ROWS):
        page.row(row, XS)
    page.line("Adapted from [4].")
    add_rule(page)
    add_text(page)
    (table,) = read(page).tables
    assert (texts(table), table.notes) == ([HEADER, *ROWS], ["Adapted from [4]."])
