from benchmarks.markdown import read_markdown
from codex.document import Document, Metadata, Paragraph, Section, Source
from tests.pdfs import prose

FIRST, LAST = prose(60, 1), prose(60, 2)
TRUTH = Document(
    source=Source(name="", sha256=""),
    metadata=Metadata(title="Growth of cells"),
    sections=[Section(title="Methods", paragraphs=[Paragraph(id="", text=f"{FIRST} {LAST}")])],
)
MARKDOWN = f"""
# Open Access

## **Growth of cells**

Ada Berg<sup>1</sup>

## Methods

{FIRST}

**Table 1**

Doses by drug

|Drug|Daily<br>dose|
|---|---|
|Aspirin|75|

Table 1 shows the doses.

Fig. 2. Cells after a week

{LAST}

## References

Berg A. Cells. 2019.
"""


def test_the_truth_picks_a_peers_title_and_body():
    document = read_markdown(MARKDOWN, TRUTH)
    assert document.metadata.title == "Growth of cells"
    sections = [(s.title, [p.text for p in s.paragraphs]) for s in document.sections if s.title]
    assert sections == [("Methods", [FIRST, "Table 1 shows the doses.", LAST])]


def test_a_peers_captions_and_cells_are_read():
    document = read_markdown(MARKDOWN, TRUTH)
    assert [f.caption for f in document.figures] == ["Doses by drug", "Cells after a week"]
    cells = [(cell.row, cell.col, cell.text) for cell in document.tables[0].cells]
    assert cells == [(0, 0, "Drug"), (0, 1, "Daily dose"), (1, 0, "Aspirin"), (1, 1, "75")]
