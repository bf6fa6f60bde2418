import pytest

import codex
from codex.article.references import read_references
from codex.document import Label
from tests.article.pages import labelled, list_page, mark, title_page, unlabelled, with_body
from tests.pdfs import BOLD, Page, pdf, prose

ENTRIES = [
    "Abbott JA, Bell C, Cruz D. The growth of algae in slow rivers and its causes in the summer "
    "months of three dry years. J River Ecol. 2001;12(3):45-67.",
    "Baker T. Weeds. Nature. 1999;4:1.",
    "Chen W, Diaz M, Evans R, Fox L. Light, heat and the timing of blooms in upland streams of "
    "northern Europe between 1990 and 2000. Freshw Biol. 2010;55:100-12.",
    "Dunn E. Silt. Science. 2003;9:7.",
    "Ek B, Fry D, Gil E. A survey of methods for counting cells in turbid water, with notes on "
    "their cost and their speed. Water Res. 2015;70:211-9.",
]


def raws(layout):
    return [reference.raw for reference in read_references(layout)]


@pytest.mark.parametrize("form", ["{}.", "[{}]", "({})", "{}"])
def test_short_entries_keep_their_numbers(form):
    page = list_page()
    for number, entry in enumerate(ENTRIES, 1):
        page.line(form.format(number), size=9)
        page.paragraph(entry, x=92, y=page.y, width=300, size=9)
    references = read_references(labelled(with_body(title_page()), page))
    assert [(r.label, r.raw) for r in references] == list(zip("12345", ENTRIES, strict=True))
    assert {reference.page for reference in references} == {2}


def test_a_wrapped_number_opens_no_entry():
    page = list_page()
    lines = ["1. Baker T. Weeds. Nature. 1999;4:", "2. doi:10.1000/1", "2. " + ENTRIES[3]]
    for line, x in zip([*lines, "3. " + ENTRIES[1]], (72, 84, 72, 72), strict=True):
        page.line(line, x=x, size=9)
    assert raws(unlabelled(page))[1:] == [ENTRIES[3], ENTRIES[1]]


def test_an_entry_whose_number_is_lost_keeps_its_place():
    page = list_page()
    for number, entry in enumerate(ENTRIES, 1):
        page.paragraph(entry if number == 3 else f"[{number}] {entry}", width=300, size=9, gap=0)
    assert [r.label for r in read_references(unlabelled(page))] == list("12345")


def test_numbers_count_on_past_those_that_look_like_years():
    page = list_page()
    for number in range(1598, 1603):
        page.line(f"[{number}] {ENTRIES[1]}", size=9)
    assert raws(unlabelled(page)) == [ENTRIES[1]] * 5


@pytest.mark.parametrize(("indent", "gap"), [(-12, 0), (12, 0), (0, 5)])
def test_entries_without_numbers_part_by_indent_or_space(indent, gap):
    page = list_page()
    for entry in ENTRIES:
        page.paragraph(entry, x=90, width=260, size=9, indent=indent, gap=gap)
    assert raws(labelled(with_body(title_page()), page)) == ENTRIES


def test_a_list_without_labels_ends_where_the_small_print_starts():
    first, second = list_page(), Page()
    for page, entry in zip([first] * 3 + [second] * 2, ENTRIES, strict=True):
        page.paragraph(entry, x=90, width=260, size=9, indent=-12, gap=0)
    second.paragraph("Cite this article as: Okafor A, Wei C. Algae. Rivers 2020;3:1-9.", size=9)
    second.line("Appendix A", font=BOLD, size=12, gap=12)
    second.paragraph("As Baker (1999) and J. A. Dunn (2003) found. " + prose(40), size=9)
    layout = unlabelled(first, second, heading="Appendix")
    assert raws(layout) == ENTRIES
    listed = [line for line in layout.lines() if line.label is Label.REFERENCE]
    assert layout.text(listed) == " ".join(ENTRIES)


def test_a_column_headed_reference_starts_no_list():
    table, page = Page(), list_page()
    table.line("Reference", font=BOLD, size=9)
    rows = ("Testing alone on all samples", "92 (24) 1.45 (0.62, 3.38)", "Testing with culture")
    for row in rows * 2:
        table.line(row, size=9)
    for entry in ENTRIES:
        page.paragraph(entry, x=90, width=260, size=9, indent=-12, gap=0)
    assert raws(unlabelled(table, page, reference=rows)) == ENTRIES


def test_works_under_one_number_are_entries_of_their_own():
    page = list_page()
    page.line(
        "[1] a) N. Bart, Chem. Rev. 1968, 7, 433; b) K. Sepp, Chem. Sci. 2015, 5, 12.", size=9
    )
    page.line("[2] A. Sharpe, Inorg. Chem. 1950, 3, 344.", size=9)
    found = [(r.label, r.authors[0].family, r.year) for r in read_references(unlabelled(page))]
    assert found == [("1a", "Bart", 1968), ("1b", "Sepp", 2015), ("2", "Sharpe", 1950)]


def test_keys():
    page = list_page()
    page.line("[Knu84] D. E. Knuth. Literate programming. Comput. J., 27(2):97-111, 1984.", size=9)
    page.line("[LS+90] A. Lee and B. Shaw. Sorting. J. ACM, 3(1):1-9, 1990.", size=9)
    assert [r.label for r in read_references(unlabelled(page))] == ["Knu84", "LS+90"]


@pytest.mark.parametrize("dash", ["———.", "____.", "—,"])
def test_a_dash_repeats_the_authors(dash):
    page = list_page()
    for entry in (
        "Auster, Paul, and Ann Lee. 1997. The Art of Hunger. New York: Penguin.",
        f"{dash} 2003. Collected Prose and Other Writings. London: Faber.",
        "Brown, Ian. 2001. Rivers of the North. Oxford: Blackwell.",
    ):
        page.paragraph(entry, x=90, width=190, size=9, indent=-12, gap=0)
    references = read_references(labelled(with_body(title_page()), page))
    assert [[a.family for a in r.authors] for r in references] == [
        *[["Auster", "Lee"]] * 2,
        ["Brown"],
    ]
    assert (references[1].year, references[1].raw[0]) == (2003, dash[0])


def test_references_in_footnotes_are_found_and_cited():
    pages = [with_body(title_page(), 150), Page()]
    pages[1].paragraph(prose(400))
    notes = [
        ["Paul Auster, The Art of Hunger (New York: Penguin, 1997), 12.", "We thank the keepers."],
        ["See Ann Lee, “Rivers and their names,” Journal of Place 12 (2001): 33-40."],
    ]
    number = 0
    for page, texts in zip(pages, notes, strict=True):
        page.line("The valley was surveyed twice.", mark(str(number + 1)), " It has changed since.")
        page.rule(72, 700, 200, 700)
        page.y = 702
        for text in texts:
            number += 1
            page.line(mark(str(number)), " " + text, size=8)
    paper = codex.extract(pdf(*pages), structure_only=True)
    assert [(r.label, r.authors[0].family, r.year) for r in paper.references] == [
        ("1", "Auster", 1997),
        ("3", "Lee", 2001),
    ]
    paragraphs = [paragraph for section in paper.sections for paragraph in section.paragraphs]
    assert [c.references for p in paragraphs for c in p.citations] == [[0], [1]]


def test_numbered_lines_that_cite_nothing_are_no_references():
    page = Page()
    for number in range(1, 9):
        page.line(f"{number}. {prose(8, number)}")
    assert raws(unlabelled(page, reference=tuple("12345678"))) == []
