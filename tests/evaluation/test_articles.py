import json

import pytest
from typer.testing import CliRunner

from codex.cli import app
from codex.corpora.outlines import Outline
from codex.document import (
    Author,
    Cell,
    Citation,
    Document,
    Figure,
    Metadata,
    Paragraph,
    Person,
    Reference,
    Section,
    Source,
    Table,
)
from codex.evaluation.articles import FIGURES, score_article
from codex.evaluation.outlines import score_outline
from tests.pdfs import BOLD, Page, pdf, prose

WORKS = ["Lichens of northern granite", "Mosses under deep snow", "Ferns along tropical rivers"]


def section(title, level, text="", cites=(), part="body"):
    citations = [Citation(start=0, end=1, references=list(cites))] if cites else []
    paragraphs = [Paragraph(id=title, text=text, citations=citations)]
    return Section(title=title, level=level, part=part, paragraphs=paragraphs)


@pytest.fixture
def true():
    values = [["Site", "Change"], ["Senja", "−1.5"]]
    cells = [Cell(id="", row=r, col=c, text=values[r][c]) for r in range(2) for c in range(2)]
    return Document(
        source=Source(name="a", sha256=""),
        metadata=Metadata(
            title="Lichens: a survey",
            abstract="We counted the lichens on forty rocks.",
            authors=[Author(family="Roe"), Author(family="Núñez")],
        ),
        sections=[
            section("Methods", 1, "one two three four", cites=[0, 2]),
            section("Sites", 2, "α β γ δ μ five"),
            section("Results", 1),
        ],
        figures=[Figure(id="f0", caption="Cover by height.", page=1, bbox=(0, 0, 0, 0))],
        tables=[Table(id="t0", caption="Change at each site.", cells=cells)],
        references=[
            Reference(raw=work, title=work, authors=[Person(family="Roe")], year=2001 + i)
            for i, work in enumerate(WORKS)
        ],
    )


@pytest.fixture
def found(true):
    return true.model_copy(deep=True)


def lost(found, true):
    """The figures that are not perfect."""
    scores = score_article(found, true)
    return {name: round(v, 3) for name, v in scores.items() if v != (name != "toc_distance")}


def test_nothing_found_scores_nothing(true):
    scores = score_article(Document(source=true.source), true)
    assert scores == dict.fromkeys(FIGURES, 0) | {"toc_distance": 3}


def test_a_part_that_the_truth_lacks_has_no_figure(true):
    assert score_article(true, Document(source=true.source)) == {"title": 0}


def test_case_accents_numbers_labels_and_statements_do_not_count(found, true):
    found.metadata.title = "LICHENS – A Survey"
    found.metadata.authors[1].family = "Nunez"
    found.sections[1].title = "2.1 Sites"
    found.sections += [section("Funding", 1, "none"), section("Grants", 2, "none")]
    found.sections.append(section("Proofs", 1, "more", part="back"))
    found.figures[0].caption = "Fig. 1. Cover by height"
    found.tables[0].cells[3].text = "-1.5"
    assert lost(found, true) == {}


def test_authors_must_be_in_order(found, true):
    found.metadata.authors.reverse()
    assert lost(found, true) == {"authors": 0}


def test_a_wrong_level_costs_tree_edits_but_no_heading(found, true):
    found.sections[1].level = 1
    assert lost(found, true) == {"toc_distance": 2}


def test_a_missed_heading_and_its_text(found, true):
    del found.sections[1]
    assert lost(found, true) == {"body": 0.571, "symbols": 0, "headings": 0.8, "toc_distance": 1}


def test_a_lost_minus_spoils_both_pairs_of_its_cell(found, true):
    found.tables[0].cells[3].text = "1.5"
    assert lost(found, true) == {"tables": 0.5}


def test_citations_follow_their_entries_when_one_is_missed(found, true):
    del found.references[1]
    found.sections[0].paragraphs[0].citations[0].references = [0, 1]
    assert lost(found, true) == {"ref_entries": 0.8, "ref_fields": 0.8}


def test_one_wrong_field_spoils_an_entry(found, true):
    found.references[0].year = 1999
    found.references[1].volume = "12"  # the truth has none
    assert lost(found, true) == {"ref_fields": 0.667}


def test_outlines_count_headings_and_their_levels(found):
    found.sections.append(section("A Proofs", 1, part="back"))
    headings = [(1, "Abstract"), (1, "1 Methods"), (1, "Sites"), (1, "Proofs"), (1, "Outlook")]
    outline = Outline.model_validate(
        {"title": "Lichens", "outline": [{"level": n, "title": title} for n, title in headings]}
    )
    assert score_outline(found, outline) == {
        "titles": (0, 1),
        "headings": (3, 4),
        "headings at their level": (2, 4),
    }


@pytest.mark.parametrize(
    ("command", "figure", "expected"),
    [
        ("articles", "title", {"mean": 0.5, "articles": 2}),
        ("outlines", "titles", {"share": 0.5, "right": 1, "of": 2}),
    ],
)
def test_a_broken_pdf_scores_nothing_and_a_broken_truth_is_left_out(
    command, figure, expected, tmp_path
):
    page, title = Page(), "Growth of lichens on granite"
    page.line(title, font=BOLD, size=18)
    page.paragraph(prose(200), gap=30)
    for name, data in (("good", pdf(page)), ("broken", b"%PDF-1.4")):
        (tmp_path / f"{name}.pdf").write_bytes(data)
        (tmp_path / f"{name}.json").write_text(json.dumps({"title": title}))
        (tmp_path / f"{name}.xml").write_text(
            f"<article><front><article-meta><title-group><article-title>{title}</article-title>"
            "</title-group></article-meta></front></article>"
        )
    for ending in ("pdf", "json", "xml"):
        (tmp_path / f"untrue.{ending}").write_bytes(pdf(page) if ending == "pdf" else b"?")
    options = ["--json", "--workers", "1", "--labeller", "unsupervised"]
    result = CliRunner().invoke(app, ["eval", command, str(tmp_path), *options])
    assert json.loads(result.stdout)[figure] == expected
    broken, untrue = result.stderr.splitlines()
    assert (result.exit_code, "broken.pdf" in broken, "untrue." in untrue) == (1, True, True)
