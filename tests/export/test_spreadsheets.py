import csv
import io

import openpyxl
import pandas
import pytest
from hypothesis import given
from openpyxl.utils.escape import unescape

from codex.errors import LimitError
from codex.export import FORMATS, render
from tests.export.readers import kept, one_line
from tests.export.samples import document, hostile_papers, paper, quick, table


def workbook(written):
    return openpyxl.load_workbook(io.BytesIO(written.export("xlsx")))


def csv_rows(written):
    text = io.StringIO(written.export("csv").decode("utf-8-sig"), newline="")
    return list(csv.reader(text, quoting=csv.QUOTE_NONNUMERIC))


def test_a_sheet_has_caption_merged_cells_numbers_and_notes():
    sheet = workbook(paper())["Table 1"]
    assert list(sheet.values) == [
        ("Table 1. Effects & doses.", None, None, None),
        ("Drug", "Effect", None, "Gene"),
        (None, "Mean", "p", None),
        ("Metformin", -0.5, "<0.001", "SEPT2"),
        (None, 1200, "0.03*", "007"),
        (None, None, None, None),
        ("* One-sided.", None, None, None),
    ]
    assert sorted(map(str, sheet.merged_cells.ranges)) == ["A2:A3", "A4:A5", "B2:C2", "D2:D3"]
    assert (sheet["B4"].number_format, sheet["D4"].number_format) == ("0.00", "@")


def test_pandas_reads_a_csv_file_for_each_table():
    written = paper()
    written.tables.append(table([["Code"], ["007"]], id="t1"))
    files = render(written, [FORMATS["csv"]], "paper")
    assert list(files) == ["paper.t0.csv", "paper.t1.csv"]
    assert pandas.read_csv(io.BytesIO(files["paper.t0.csv"])).to_dict("list") == {
        "Drug": ["Metformin", "Metformin"],
        "Effect / Mean": [-0.5, 1200],
        "Effect / p": ["<0.001", "0.03*"],
        "Gene": ["SEPT2", "007"],
    }
    assert files["paper.t1.csv"] == b'"Code"\r\n"007"\r\n'


@pytest.mark.parametrize(
    ("printed", "stored"),
    [
        ("-0.5", -0.5),
        ("−3", -3),
        ("+2", 2),
        (".05", 0.05),
        ("0", 0),
        ("0.000", 0),
        ("0,25", 0.25),
        ("12 345", 12345),
        ("1,200.50", 1200.5),
        ("1.2 × 10⁻⁵", 1.2e-5),
        ("10⁻³", 0.001),
        ("3e-8", 3e-8),
        ("0.00000010", 1e-7),
        *((text, text) for text in ["SEPT2", "007", "2310009E13", "1-3", "12%", "3²", "1.2.3"]),
        *((text, text) for text in ["12345678901234567", "1,2,3", "-", "1e-999", "1 2"]),
    ],
)
def test_only_a_bare_number_is_stored_as_a_number(printed, stored):
    written = document(tables=[table([[printed]], header=0)])
    assert workbook(written).active["A2"].value == stored
    assert csv_rows(written) == [[stored]]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "{=A1}"])
def test_no_cell_becomes_a_formula(text):
    written = document(tables=[table([[text], [text]], caption=text, notes=[text])])
    cells = [cell for cell in workbook(written).active["A"] if cell.value]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s")] * 4
    assert [field[0] in "'{" for [field] in csv_rows(written)] == [True, True]


@pytest.mark.parametrize("text", ["<r>a & b</r>", "_x0041_", "http://example.org"])
def test_text_that_looks_like_excels_own_markup_stays_text(text):
    stored = workbook(document(tables=[table([[text]])])).active["A2"]
    assert (stored.value, stored.hyperlink) == (text, None)


def test_what_excel_would_cut_short_is_refused():
    with pytest.raises(LimitError, match="too large for Excel; use csv"):
        document(tables=[table([["a" * 32_768]])]).export("xlsx")


def test_sheet_names_are_legal_and_differ():
    labels = ["Table 1", "table 1", "A/B: [c]?", None, "History", "x" * 40]
    written = document(tables=[table([["a"]], label=label) for label in labels])
    names = ["Table 1", "table 1 (2)", "A B c", "t3", "History (2)", "x" * 24]
    assert workbook(written).sheetnames == names


def test_a_table_without_cells_has_no_csv_and_the_others_keep_their_names():
    written = document(tables=[table([]), table([["a"]], id="t1")])
    assert list(render(written, [FORMATS["csv"]], "paper")) == ["paper.t1.csv"]


def test_a_paper_without_tables_has_no_csv_and_an_empty_workbook():
    assert render(document(), [FORMATS["csv"]], "paper") == {}
    assert workbook(document()).sheetnames == ["No tables"]


@quick
@given(hostile_papers())
def test_hostile_text_stays_text(written):
    sheet, rows = workbook(written).active, csv_rows(written)
    fields = [field for row in rows for field in row if isinstance(field, str)]
    assert not [field for field in fields if field.strip("+-") and field[0] in "=+-@\t\r"]
    top = max((cell.row + 1 for cell in written.tables[0].cells if cell.header), default=0)
    for cell in written.tables[0].cells:
        stored = sheet.cell(cell.row + 2, cell.col + 1)
        if stored.data_type == "n":
            assert stored.value == cell.quantity.value
            continue
        assert stored.data_type == "s"
        assert kept(cell.text) in (stored.value, unescape(stored.value))  # openpyxl leaves _x000D_
        if cell.row >= top:
            assert {one_line(cell.text), "'" + one_line(cell.text)} & set(fields)
