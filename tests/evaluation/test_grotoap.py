import gzip
import json

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from typer.testing import CliRunner

from codex.cli import app
from codex.corpora.trueviz import list_truths, read_trueviz
from codex.document import Label
from codex.errors import InputError, UsageError
from codex.evaluation.grotoap import score_document, score_page
from codex.layout import read_layout
from codex.layout.types import TextBlock
from codex.pdf import read_pdf
from tests.pdfs import MONO, Page, pdf

ADVANCE = stringWidth("m", MONO, 10)
LINES = {100: "alpha beta gamma", 112: "delta epsilon", 200: "zeta eta"}


def word(text, column, y, corners=2):
    characters = ""
    for i, letter in enumerate(text, column):
        x0, x1 = 72 + i * ADVANCE, 72 + (i + 1) * ADVANCE
        points = [(x0, y - 8), (x1, y + 2), (x1, y - 8), (x0, y + 2)][:corners]
        vertices = "".join(f'<Vertex x="{a}" y="{b}"/>' for a, b in points)
        characters += f"<Character><CharacterCorners>{vertices}</CharacterCorners>"
        characters += f'<GT_Text Value="{letter}"/></Character>'
    return f"<Word>{characters}</Word>"


def line(y, corners=2):
    return "".join(word(w, LINES[y].rindex(w), y, corners) for w in LINES[y].split())


def document(*zones):
    inner = "".join(
        f'<Zone><Classification><Category Value="{label}"/></Classification>'
        + "".join(f"<Line>{words}</Line>" for words in lines)
        + "</Zone>"
        for label, *lines in zones
    )
    return f"<Document><Page>{inner}</Page></Document>"


def printed():
    page = Page()
    for y, text in LINES.items():
        page.line(text, y=y, font=MONO)
    return pdf(page)


def test_units_are_recognised_split_merged_or_missed(tmp_path):
    (tmp_path / "a.xml").write_text(
        document(
            ("TITLE", word("al", 0, 100) + word("pha", 2, 100) + word("beta gamma", 6, 100)),
            ("BODY", line(112, corners=4), line(200)),
            ("page_number", word("7", 0, 700)),
        )
    )
    (frame,) = read_layout(read_pdf(printed())).frames
    for own, label in zip(frame.lines, [Label.TITLE, *[Label.PARAGRAPH] * 2], strict=True):
        own.label = label
    blocks = [TextBlock(frame, [own]) for own in frame.lines]
    tally = score_page(read_trueviz(tmp_path / "a.xml")[0], blocks)
    assert tally.segmentation() == {
        "words": {"count": 8, "recognised": 0.5, "split": 0.125, "merged": 0.25, "missed": 0.125},
        "lines": {"count": 4, "recognised": 0.75, "split": 0, "merged": 0, "missed": 0.25},
        "blocks": {
            "count": 3,
            "recognised": 0.3333,
            "split": 0.3333,
            "merged": 0,
            "missed": 0.3333,
        },
    }
    assert tally.contingency() == {
        "body": {"title": 0, "paragraph": 1, "missed": 0},
        "page_number": {"title": 0, "paragraph": 0, "missed": 1},
        "title": {"title": 1, "paragraph": 0, "missed": 0},
    }


def test_both_corpora_are_read_as_they_lie(tmp_path):
    truth = document(("body", *map(line, LINES)))
    for folder in ("pdf", "xml", "dataset/00"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "pdf/a.pdf").write_bytes(printed())
    (tmp_path / "xml/a.xml.gz").write_bytes(gzip.compress(truth.encode()))
    (tmp_path / "dataset/00/b.cxml").write_text(truth)
    result = CliRunner().invoke(app, ["eval", "grotoap", str(tmp_path), "--json", "--workers", "1"])
    words = json.loads(result.stdout)["segmentation"]["words"]
    assert (result.exit_code, words["count"], words["recognised"]) == (0, 14, 1)
    assert "No PDF for 1 document" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "cannot be read as XML"),
        ("<article/>", "not a TrueViz document"),
        (document(("body", word("a", 0, 100, corners=0))), "broken box"),
        ("<Document><Page/><Page/></Document>", "differ in their pages"),
    ],
)
def test_bad_truth_is_refused(content, cause, tmp_path):
    (tmp_path / "a.xml").write_text(content)
    (tmp_path / "a.pdf").write_bytes(printed())
    with pytest.raises(InputError, match=cause):
        score_document((tmp_path / "a.xml", tmp_path / "a.pdf"), "unsupervised")


def test_a_folder_without_truth_is_refused(tmp_path):
    with pytest.raises(UsageError, match="has no"):
        list_truths(tmp_path)
