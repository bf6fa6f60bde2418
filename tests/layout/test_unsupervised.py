import pytest

from codex.document import Label
from tests.article.papers import TITLE, first_page, outline, read, references, section
from tests.pdfs import BOLD, Page, prose


def headings(*pages):
    return [title for _, title in outline(read(*pages, labeller="unsupervised"))]


@pytest.mark.parametrize("doses", [("Reference", "1.2", "1.9"), ("Reference", "1.2", "Reference")])
def test_a_cell_that_reads_reference_opens_no_reference_list(doses):
    first, second = first_page(), Page()
    section(first, "Results", 1)
    for dose in doses:
        first.y += 12
        first.row(["dose group", "45", dose], (72, 200, 300))
    first.paragraph(prose(60, seed=2) + " It ended in 2019." * (doses[0] == doses[2]), gap=20)
    section(second, "Discussion", 3)
    references(second)
    paper = read(first, second, labeller="unsupervised", tables="none")
    assert {block.page for block in paper.blocks if block.label is Label.REFERENCE} == {2}
    assert [title for _, title in outline(paper)] == ["Results", "Discussion", "References"]


def test_a_heading_may_lead_into_a_list():
    page = first_page()
    section(page, "Introduction", 1)
    page.line("Cholera", font=BOLD, size=12, gap=12)
    for seed in range(4):
        page.line("• " + prose(9, seed), gap=8)
    assert headings(page) == ["Introduction", "Cholera"]


def test_a_subheading_right_under_its_heading_is_another_heading():
    page = first_page()
    section(page, "Introduction", 1)
    page.line("Methods", font=BOLD, size=12, gap=12)
    page.line("Study design and setting", font=BOLD, size=12)
    page.paragraph(prose(60, seed=2), gap=3)
    assert headings(page) == ["Introduction", "Methods", "Study design and setting"]


def test_an_introduction_is_not_taken_for_a_missing_abstract():
    page = Page()
    page.line(TITLE, font=BOLD, size=17, y=100)
    page.line("Ada Okafor, Li Wei and Jonas Berg", size=12, gap=12)
    section(page, "Introduction", 1)
    section(page, "Case report", 2)
    assert headings(page) == ["Introduction", "Case report"]
