import gzip
import json

import pytest
from typer.testing import CliRunner

from codex.cli import app
from codex.corpora.icdar import list_documents
from codex.document import Cell, Table
from codex.errors import InputError
from codex.evaluation.icdar import adjacencies, page_parts
from tests.pdfs import pdf
from tests.tables.printing import HEADER, ROWS, add_caption, add_table, text_page, texts


def cell(text, row, col, **rest):
    return Cell(id="", row=row, col=col, text=text, **rest)


def structure(rows):
    cells = "".join(
        f'<cell start-row="{r}" start-col="{c}"><content>{text}</content></cell>'
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    )
    return f'<document><table><region page="1">{cells}</region></table></document>'.encode()


def test_neighbours_count_once_with_the_empty_places_between():
    cells = [cell("a b", 0, 0, row_span=2), cell("", 0, 1), cell("1.5", 0, 2, row_span=2)]
    assert adjacencies(cells) == {("right", 1, "AB", "1_5"): 1}


def test_each_page_of_a_table_gets_the_header():
    cells = [
        cell("Drug", 0, 0, page=3, header=True),
        cell("x", 1, 0, page=3),
        cell("y", 2, 0, page=4),
    ]
    parts = page_parts(Table(id="", page=3, cells=cells))
    assert [(p.page, texts(p)) for p in parts] == [(3, [["Drug"], ["x"]]), (4, [["Drug"], ["y"]])]


def test_the_command_scores_against_the_better_truth(tmp_path):
    page = text_page()
    add_caption(page)
    top = page.height - page.y - 5
    add_table(page)
    (tmp_path / "1a.pdf").write_bytes(pdf(page))
    (tmp_path / "1a-str.xml").write_bytes(structure([["other"], ["words"]]))
    (tmp_path / "1b-str.xml.gz").write_bytes(gzip.compress(structure([HEADER, *ROWS[:3]])))
    (tmp_path / "1b-reg.xml").write_text(
        f'<document><region page="1"><bounding-box x1="0" y1="0" x2="190" y2="{top}"/>'
        "</region></document>"
    )
    ran = CliRunner().invoke(app, ["eval", "icdar", str(tmp_path), "--tables", "auto", "--json"])
    figures = {name: row["auto"] for name, row in json.loads(ran.stdout).items()}
    letters = [len(text.replace(" ", "")) for row in (HEADER, *ROWS) for text in row]
    assert figures["region precision"] == pytest.approx(sum(letters[::4]) / sum(letters))
    assert figures["cell precision"] == 16 / 20
    assert figures["adjacency precision"] == 24 / 31
    assert figures["region recall"] == figures["cell recall"] == figures["adjacency recall"] == 1


def test_a_damaged_truth_is_named(tmp_path):
    (tmp_path / "one.pdf").touch()
    (tmp_path / "one-str.xml").write_text("<document><table>")
    with pytest.raises(InputError, match="the truth of one"):
        list_documents(tmp_path)
