import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.export.readers import needs_pandoc, nodes, one_line, pandoc, words
from tests.export.samples import OPENING, document, hostile_text, paper, paragraph, quick, table

DIALECTS = ["gfm", "markdown-smart"]


def test_a_paper_reads_in_order_with_floats_after_their_first_mention():
    assert paper().to_markdown().split("\n\n") == [
        "# Metformin & CO₂",
        "Zoë Müller, Li Wei",
        "University of Graz",
        "EURECOM",
        "Tests 7, 10–12, 2024, doi:10.1000/test.1",
        "## Abstract",
        "We gave metformin.",
        "Keywords: diabetes; lactate",
        "## 1 Introduction",
        OPENING,
        "Table 1. Effects & doses.",
        "| Drug | Effect / Mean | Effect / p | Gene |\n"
        "| --- | --- | --- | --- |\n"
        "| Metformin | −0.50 | <0.001 | SEPT2 |\n"
        "| Metformin | 1,200 | 0.03\\* | 007 |",
        "\\* One-sided.",
        "## 2 Methods",
        "### 2.1 Doses",
        "The dose is",
        "d = m/w (1)",
        "- daily",
        "Figure 1. Metformin.",
        "## Acknowledgements",
        "We thank the nurses.",
        "## Notes",
        "Deceased.",
        "## References",
        "- [1] Gödel K, van der Berg AB. BRCA1 at 50% & more. Cell 2019;12(3):33-41.",
        "- [2] Personal communication, see C:\\\\notes \\{old\n",
    ]


@needs_pandoc
@pytest.mark.parametrize("dialect", DIALECTS)
@settings(quick, max_examples=10)
@given(st.lists(hostile_text.filter(one_line), min_size=60, max_size=60))
def test_pandoc_reads_hostile_text_back_unchanged(dialect, texts):
    sections = [
        {"title": text, "paragraphs": [paragraph(f"p{n}", text)]} for n, text in enumerate(texts)
    ]
    grid = table([[text, text] for text in texts])
    read = pandoc(document(sections=sections, tables=[grid]).export("md"), dialect)["blocks"]
    expected = [one_line(text) for text in texts]
    assert [block["t"] for block in read] == ["Header", "Para"] * len(texts) + ["Table"]
    assert [(level, words(text)) for level, _, text in nodes(read, "Header")] == [
        (2, text) for text in expected
    ]
    assert [words(text) for text in nodes(read, "Para")] == expected
    assert [words(text) for text in nodes(read, "Plain")] == [t for t in expected for _ in "ab"]


def test_plain_text_has_a_paragraph_a_line_and_tabs_between_cells():
    lines = paper().export("txt").decode().splitlines()
    assert OPENING in lines
    assert "Metformin\t1,200\t0.03*\t007" in lines
    assert "• daily" in lines


@quick
@given(hostile_text.filter(one_line))
def test_plain_text_is_not_escaped_and_cannot_steer_a_terminal(text):
    written = document(sections=[{"title": "", "paragraphs": [paragraph("p0", text)]}])
    assert written.export("txt").decode() == one_line(text) + "\n"


def test_small_print_comes_last_but_a_cover_sheet_is_left_out():
    printed = [
        ("metadata", 1, "Author's version"),
        ("title", 2, "Algae"),
        ("metadata", 2, "Resumo"),
    ]
    blocks = [
        {"label": label, "page": page, "text": text, "bbox": (0, 0, 9, 9)}
        for label, page, text in printed
    ]
    text = document(metadata={"title": "Algae"}, blocks=blocks).to_markdown()
    assert text == "# Algae\n\n## About this document\n\nResumo\n"


def test_a_korean_name_keeps_its_family_name_first():
    authors = [{"given": "창호", "family": "김"}, {"given": "Wei", "family": "Li"}]
    assert document(metadata={"authors": authors}).to_markdown() == "김창호, Wei Li\n"
