"""The example paper, from its PDF to the whole result."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import codex

PAPER = Path(__file__).parents[1] / "examples" / "paper.pdf"


@pytest.fixture(scope="module")
def paper():
    return codex.extract(PAPER)


def paragraph(paper, opening):
    return next(p for p in paper.paragraphs() if p.text.startswith(opening))


def test_the_command_prints_the_same_bytes_as_the_library_gives(paper):
    command = [sys.executable, "-m", "codex", "extract", PAPER]
    ran = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert ran.stdout == paper.export("json")


def test_front_matter(paper):
    metadata = paper.metadata
    assert metadata.title == (
        "Adverse events of five common drugs in adults with type 2 diabetes: an example study"
    )
    assert [(a.given, a.family, a.affiliations) for a in metadata.authors] == [
        ("Ada", "Lindqvist", [0]),
        ("Tomás", "Okafor", [1]),
        ("Mei", "Tanaka", [0, 1]),
    ]
    assert metadata.authors[0].email == "ada.lindqvist@example.org"
    assert metadata.affiliations[1].text.startswith("Institute of Clinical Research")
    assert metadata.abstract.startswith("This paper is an example for Codex")
    assert metadata.abstract.endswith("the greater part of them.")
    assert metadata.keywords == ["adverse events", "diabetes", "metformin", "cohort study"]
    assert (metadata.journal, metadata.year) == ("Journal of Example Studies", 2024)
    assert metadata.doi == "10.5555/example.2024.001"


def test_sections(paper):
    assert [(s.title, s.level) for s in paper.sections if s.part == "body"] == [
        ("1 Introduction", 1),
        ("2 Methods", 1),
        ("2.1 Patients", 2),
        ("2.2 Measurements", 2),
        ("2.3 Statistics", 2),
        ("3 Results", 1),
        ("4 Discussion", 1),
        ("5 Conclusion", 1),
    ]


def test_a_paragraph_over_two_columns_is_whole_and_keeps_its_symbols(paper):
    assert paragraph(paper, "A nurse saw").text.endswith(
        "under 150 × 10⁹ per litre as thrombocytopenia,"
        " and a vitamin B₁₂ level under 0.2 µg/L as a deficiency."
    )


def test_table_and_figure(paper):
    [table], [figure] = paper.tables, paper.figures
    frame = table.to_pandas()
    assert table.label == "Table 1"
    assert list(frame.columns) == ["Drug", "Dose (mg)", "Patients", "Event", "Rate (%)"]
    assert list(frame.iloc[-1]) == ["Warfarin", "5", "96", "Hemorrhage", "7.3"]
    assert len(frame) == 5
    assert figure.label == "Figure 1"
    assert figure.caption == "Adverse events by the month of treatment in which they began."


def test_citations_lead_to_references(paper):
    [citation] = paragraph(paper, "Trials test").citations
    cited = [paper.references[position] for position in citation.references]
    assert len(paper.references) == 6
    assert [(r.authors[0].family, r.year, r.volume, r.first_page) for r in cited] == [
        ("Chen", 2019, "24", "512"),
        ("Farouk", 2020, "11", "8"),
        ("Haddad", 2021, "26", "201"),
    ]


def test_entities_and_cells_are_linked(paper):
    texts = {passage.id: passage.text for passage in paper.passages()}
    assert all(texts[e.passage][e.start : e.end] == e.text for e in paper.entities)
    found = {(e.text, e.type, e.link.label) for e in paper.entities if e.link}
    assert found >= {
        ("metformin", "chemical", "Metformin"),
        ("type 2 diabetes", "disease", "Diabetes Mellitus, Type 2"),
    }
    cell = next(cell for cell in paper.tables[0].cells if cell.text == "Metformin")
    assert cell.link.id == "http://id.nlm.nih.gov/mesh/D008687"
