import json

import pytest
import xlsxwriter

from codex.delimited import read_rows
from codex.pipeline.sheets import read_sheets

TERMS = """id,label,synonyms,type,state
x:or,Oregon,,state,
x:oh,Ohio,,state,
x:salem-or,Salem (Oregon),,town,x:or
x:salem-oh,Salem (Ohio),,town,x:oh
x:eugene,Eugene,Track Town,town,x:or
x:medford,Medford,,town,x:or
x:akron,Akron,,town,x:oh
x:dayton,Dayton,,town,x:oh
"""


@pytest.fixture
def towns(here, run, monkeypatch):
    monkeypatch.setenv("CODEX_SCI_HOME", str(here / "home"))
    (here / "terms.csv").write_text(TERMS)
    (here / "t.csv").write_text("Town,People\nSalem,175000\nEugene,176000\nMedford,85000\n")
    assert run("kg", "add", "towns", "terms.csv")[0] == 0


def ids(output):
    return [cell["link"]["id"] for cell in json.loads(output)["tables"][0]["cells"] if cell["link"]]


def test_a_graph_from_import_to_removal(towns, here, run):
    assert json.loads(run("kg", "list", "--json")[1])["towns"]["embeddings"] == ["transe"]
    assert run("kg", "search", "towns", "trakc town")[1].split(b"\t")[1] == b"x:eugene"

    (here / "bad.nt").write_text("<x:a> <x:b> <x:c> .\noops\n")
    status, _, [message] = run("kg", "add", "towns", "bad.nt")
    assert (status, "bad.nt" in message, "line 2" in message) == (1, True, True)

    status, _, messages = run("link", "t.csv", "missing.csv", "--kg", "towns", "-o", "out")
    assert (status, len(messages)) == (1, 1)
    assert ids((here / "out/t.json").read_text()) == ["x:salem-or", "x:eugene", "x:medford"]

    assert run("kg", "feedback", "towns", "Salem", "x:salem-oh")[0] == 0
    assert ids(run("link", "t.csv", "--kg", "towns")[1])[0] == "x:salem-oh"

    assert run("kg", "remove", "towns")[0] == 0
    assert run("link", "t.csv", "--kg", "towns")[0] == 2


def test_a_spreadsheet_comes_back_with_identifiers(here, run):
    (here / "down.csv").write_text("Drug,n\nAspirin,1\nZorbamab,2\nWarfarin,3\n")
    (here / "along.csv").write_text("Drug,Aspirin,Warfarin,Heparin\nn,1,2,3\nDose,4,5,6\n")
    run("link", "down.csv", "along.csv", "-o", "out", "--to", "csv", "--to", "json")
    down, along = (read_rows((here / f"out/{n}.t0.csv").read_bytes()) for n in ("down", "along"))
    aspirin = "http://id.nlm.nih.gov/mesh/D001241"
    assert down[0] == ["Drug", "n", "Drug id", "Drug label", "Drug score"]
    assert [row[2:4] for row in down[1:3]] == [[aspirin, "Aspirin"], ["", ""]]
    assert [row[:2] for row in along[3:5]] == [["Drug id", aspirin], ["Drug label", "Aspirin"]]
    assert len(json.loads((here / "out/down.json").read_bytes())["tables"][0]["cells"]) == 8


def test_radar_station_on_another_systems_scores(towns, here, run):
    offers = "t,1,0,x:salem-oh,0.9\nt,1,0,x:salem-or,0.9\nt,2,0,x:eugene,1\nt,3,0,x:unknown,1\n"
    (here / "offers.csv").write_text(offers)
    lines = run("kg", "radar", "towns", "offers.csv")[1].decode().splitlines()
    assert [line.split(",")[3] for line in lines] == ["id", "x:salem-or", "x:eugene", "x:unknown"]


def grid(table):
    return [(cell.row, cell.col, cell.text, cell.header) for cell in table.cells]


PLAIN = "Town,Size\nSão Paulo,12\nGraz,3\n"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        f"sep=|\n{PLAIN.replace(',', '|')}".encode(),
        f"Towns of note\n\n{PLAIN}\n,\n".encode(),
        ',"Town", "Size",\n,São Paulo , 12,\n,Graz,3,\n'.encode(),
    ],
)
def test_csv_as_people_save_it(data):
    [table], [plain] = (read_sheets(each, "t.csv").tables for each in (data, PLAIN.encode()))
    assert grid(table) == grid(plain)


def test_a_first_row_with_numbers_is_no_header_and_one_column_keeps_its_commas():
    assert not read_sheets(b"Graz,3\nLinz,2\n", "t.csv").tables[0].cells[0].header
    [table] = read_sheets(b"Town\nParis, Texas\nGraz\n", "t.csv").tables
    assert [cell.text for cell in table.cells] == ["Town", "Paris, Texas", "Graz"]


def test_each_sheet_of_a_workbook_is_a_table(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet("Towns")
        book.add_worksheet("Empty")
        sheet.write(0, 1, "Towns of note")
        for number, row in enumerate([["Town", "Size"], ["São Paulo", 12], ["Graz", 3]], 2):
            sheet.write_row(number, 1, row)
    [table] = read_sheets((tmp_path / "t.xlsx").read_bytes(), "t.xlsx").tables
    assert (table.label, table.caption) == ("Towns", "Towns of note")
    assert grid(table) == grid(read_sheets(PLAIN.encode(), "t.csv").tables[0])
