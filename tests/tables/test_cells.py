import pytest

from tests.pdfs import ITALIC, Span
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
)  # fmt: skip

METHODS = ["auto", "partition", "cluster", "rules"]


@pytest.fixture
def page():
    page = text_page()
    add_caption(page)
    return page


def only_table(page, **options):
    add_text(page)
    (table,) = read(page, **options).tables
    return table


@pytest.mark.parametrize("labeller", ["learned", "unsupervised"])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_reads_a_plain_table(page, method, labeller):
    add_table(page)
    table = only_table(page, tables=method, labeller=labeller)
    assert texts(table) == [HEADER, *ROWS]
    assert [cell.text for cell in table.cells if cell.header] == HEADER
    assert (table.label, table.caption) == ("Table 1", "Adverse events by drug.")


def test_a_cell_has_its_id_page_box_and_value(page):
    add_table(page)
    cell = next(cell for cell in only_table(page).cells if cell.text == "611")
    assert (cell.id, cell.page, cell.quantity.value) == ("t0.r2.c2", 1, 611)
    assert (cell.bbox[0], cell.bbox[2]) == pytest.approx((290, 303.5), abs=0.1)


@pytest.mark.parametrize("method", METHODS)
def test_values_do_not_slide_into_empty_cells(page, method):
    rows = [ROWS[0], ["Aspirin", "", "611", "6.1"], ["Atorvastatin", "20", "", ""], ROWS[3]]
    add_table(page, rows)
    assert texts(only_table(page, tables=method)) == [HEADER, *rows]


@pytest.mark.parametrize("method", METHODS)
def test_a_wrapped_cell_is_one_cell(page, method):
    add_rule(page)
    page.row(HEADER, XS)
    add_rule(page)
    page.row(ROWS[0], XS)
    page.row(["Aspirin with a coating that", "75", "611", "6.1"], XS)
    page.line("dissolves slowly", size=9)
    page.row(ROWS[2], XS)
    page.row(ROWS[3], XS)
    add_rule(page)
    rows = texts(only_table(page, tables=method))
    assert rows[2] == ["Aspirin with a coating that dissolves slowly", "75", "611", "6.1"]
    assert len(rows) == 5


def test_a_spanning_header_stays_whole_and_names_its_columns(page):
    xs = (72, 200, 250, 330, 380)
    add_rule(page)
    page.row(["Treated with the drug", "Given a placebo"], (198, 336))
    page.rule(198, page.y + 4, 282, page.y + 4)
    page.rule(328, page.y + 4, 410, page.y + 4)
    page.row(["Event", "Number", "Rate", "Number", "Rate"], xs)
    add_rule(page)
    for name in ("Nausea", "Headache", "Rash"):
        page.row([name, "120", "12.5", "98", "10.1"], xs)
    add_rule(page)
    table = only_table(page)
    spans = [(cell.text, cell.col, cell.col_span) for cell in table.cells if cell.col_span > 1]
    assert spans == [("Treated with the drug", 1, 2), ("Given a placebo", 3, 2)]
    frame = table.to_pandas(numeric=True)
    assert frame["Given a placebo", "Rate"].tolist() == [10.1] * 3


@pytest.mark.parametrize("method", ["auto", "rules"])
def test_a_ruled_cell_spans_the_rows_that_no_rule_parts(page, method):
    top = page.y + 8
    rows = [
        ["Site", "Drug", "Dose"],
        ["", "Aspirin", "75"],
        ["", "Warfarin", "5"],
        ["Oslo", "Aspirin", "150"],
    ]
    for number, row in enumerate(rows):
        if number == 1:
            page.line("Lyon", x=76, y=top + 43, size=9)
        page.y = top + 20 * number
        page.row(row, (76, 176, 276))
    for number in range(5):
        page.rule(172 if number == 2 else 72, top + 20 * number, 372, top + 20 * number)
    for x in (72, 172, 272, 372):
        page.rule(x, top, x, top + 80)
    table = only_table(page, tables=method)
    assert texts(table) == [rows[0], ["Lyon", "Aspirin", "75"], ["Warfarin", "5"], rows[3]]
    assert [(cell.text, cell.row_span) for cell in table.cells if cell.row_span > 1] == [
        ("Lyon", 2)
    ]


def test_rows_under_a_group_are_indented(page):
    add_rule(page)
    page.row(HEADER, XS)
    add_rule(page)
    for group, rows in (("Taken daily", ROWS[:2]), ("Taken weekly", ROWS[2:])):
        page.row([group], XS[:1], ITALIC)
        for row in rows:
            page.row(row, (82, *XS[1:]))
    add_rule(page)
    stub = [(cell.text, cell.indent) for cell in only_table(page).cells if cell.col == 0]
    assert stub[1:5] == [("Taken daily", 0), ("Metformin", 1), ("Aspirin", 1), ("Taken weekly", 0)]


def test_a_mark_points_to_its_note(page):
    add_table(page, [ROWS[0], ["Aspirin", "75", "611*", "6.1"], *ROWS[2:]])
    page.line(Span("a", size=5, rise=3), " Rates are per year of treatment.", size=8, gap=4)
    page.line("* Includes patients who left the study early.", size=8)
    table = only_table(page)
    assert table.notes == [
        "ᵃ Rates are per year of treatment.",
        "* Includes patients who left the study early.",
    ]
    assert [(cell.text, cell.notes) for cell in table.cells if cell.notes] == [("611*", [1])]


@pytest.mark.parametrize("leader", ["." * 30, " ." * 15])
def test_dot_leaders_part_columns_and_are_dropped(page, leader):
    add_table(page, [[name + leader, *values] for name, *values in ROWS])
    assert texts(only_table(page)) == [HEADER, *ROWS]


def test_a_header_set_sideways_is_in_its_column(page):
    add_rule(page)
    y = page.y + 48
    page.line("Drug", y=y, size=9)
    for name, x in zip(HEADER[1:], XS[1:], strict=True):
        page.line(name, x=x + 10, y=y, size=9, angle=90)
    add_table(page, header=None)
    assert texts(only_table(page)) == [HEADER, *ROWS]


def test_a_ragged_table_is_rated_below_a_clean_one(page):
    add_table(page)
    ragged = text_page()
    add_caption(ragged)
    add_rule(ragged)
    for number, row in enumerate([HEADER, *ROWS, *ROWS]):
        ragged.row(row, [72 + col * (48 + number * 7 % 23) for col in range(4)])
    add_rule(ragged)
    assert only_table(ragged).confidence < 0.9 < only_table(page).confidence
