import pytest

from codex.article.metadata import read_metadata
from codex.document import Label
from tests.article.pages import ABSTRACT, TITLE, labelled, title_page, unlabelled, with_body
from tests.pdfs import BOLD, ITALIC, Page, prose


def test_reads_a_title_page():
    page = title_page()
    page.line("Keywords: algae; river ecology; climate", size=9, gap=6)
    metadata = read_metadata(labelled(with_body(page)))
    assert metadata.title == TITLE
    assert metadata.abstract == ABSTRACT
    assert metadata.keywords == ["algae", "river ecology", "climate"]


def test_a_cover_sheet_gives_neither_title_nor_abstract():
    cover = Page()
    cover.line("Northern University Research Repository", font=BOLD, size=24)
    cover.paragraph(f"This is the accepted manuscript of: Okafor, A. (2020) {TITLE}.", gap=30)
    cover.paragraph("Summary: Terms of use. " + prose(90, seed=9), gap=20)
    metadata = read_metadata(labelled(cover, with_body(title_page())))
    assert (metadata.title, metadata.abstract) == (TITLE, ABSTRACT)
    assert [author.family for author in metadata.authors] == ["Okafor", "Lindqvist"]


def test_a_heading_on_page_two_does_not_make_page_one_a_cover():
    first, second = title_page(), Page()
    first.paragraph("Accepted manuscript. Material and methods are in the repository.", size=9)
    second.line("MATERIAL AND METHODS", font=BOLD, size=14)
    second.paragraph(prose(300))
    assert read_metadata(unlabelled(first, second)).title == TITLE


def test_finds_the_parts_without_labels_and_mends_them():
    layout = unlabelled(with_body(title_page()))
    metadata = read_metadata(layout)
    assert (metadata.title, metadata.abstract) == (TITLE, ABSTRACT)
    labels = [line.label for line in layout.lines()]
    assert labels[:2] == [Label.TITLE, Label.AUTHOR]
    assert layout.text([x for x in layout.lines() if x.label is Label.ABSTRACT]) == ABSTRACT


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (["Case Report", "Septic shock in pregnancy"], "Septic shock in pregnancy"),
        (["Rabies today and", "tomorrow [version 2; peer review]"], "Rabies today and tomorrow"),
        (["Counting the algae of a river*"], "Counting the algae of a river"),
    ],
)
def test_a_title_leaves_out_what_is_set_with_it(lines, title):
    page = Page()
    for line in lines:
        page.line(line, font=BOLD, size=18)
    layout = unlabelled(with_body(page), title=tuple(lines))
    assert read_metadata(layout).title == title


def test_a_structured_abstract_is_whole_across_pages():
    first, second = Page(), Page()
    first.line(TITLE, font=BOLD, size=18)
    first.line("Abstract", font=BOLD, size=14, gap=20)
    parts = {"Background": prose(40, 1), "Methods": prose(50, 2), "Conclusions": prose(30, 3)}
    for page, (name, text) in zip((first, first, second), parts.items(), strict=True):
        page.line(name, font=BOLD, size=11, gap=12)
        page.paragraph(text, size=9)
    first.line("Citation: Okafor A (2020) Algae. Rivers 3: 1-9.", size=7, y=740)
    layout = unlabelled(first, with_body(second), heading=tuple(parts), metadata="Citation")
    assert read_metadata(layout).abstract == " ".join(f"{a} {b}" for a, b in parts.items())


def test_a_first_heading_is_no_part_of_a_plain_abstract():
    page = title_page()
    page.line("Case report", font=BOLD, size=9, gap=10)
    page.paragraph(prose(120), size=9)
    assert read_metadata(unlabelled(page, heading="Case")).abstract == ABSTRACT


def test_of_two_abstracts_takes_the_one_in_the_language_of_the_body():
    page = Page()
    page.line(TITLE, font=BOLD, size=18)
    page.line("Resumen", font=BOLD, gap=20)
    page.paragraph("Contamos las algas de la cuenca en el verano y en la primavera. " * 6, size=9)
    page.line("Abstract", font=BOLD, gap=20)
    page.paragraph(ABSTRACT + " © 2020 The Authors. All rights reserved.", size=9)
    assert read_metadata(unlabelled(with_body(page))).abstract == ABSTRACT


def test_in_one_size_of_type_the_title_is_what_stands_over_the_byline():
    page = Page()
    page.line("Exact Solitary Wave Solutions")
    page.line("Woo-Pyo Hong and Young-Dae Jung", gap=6)
    page.paragraph(prose(200), gap=30)
    metadata = read_metadata(unlabelled(page, author="Woo"))
    assert metadata.title == "Exact Solitary Wave Solutions"
    assert [author.family for author in metadata.authors] == ["Hong", "Jung"]


def test_a_slide_has_no_abstract():
    page = Page()
    page.line("A primer on power sources", font=BOLD, size=30)
    page.line("Abstract 5107", font=ITALIC, size=20, gap=30)
    metadata = read_metadata(labelled(page))
    assert (metadata.title, metadata.abstract) == ("A primer on power sources", None)


def test_capitals_in_a_brochure_are_no_author():
    page = Page()
    page.line("A recorder with thirty tracks", font=BOLD, size=22)
    page.paragraph(prose(30))
    page.line("Rapid Rewind", gap=6)
    assert read_metadata(unlabelled(page)).authors == []


def test_a_page_of_a_table_has_no_authors():
    page = Page()
    page.row(["Social Security", "725"], [72, 300])
    page.row(["Blood Pressure", "773"], [72, 300])
    assert read_metadata(unlabelled(page)).authors == []
