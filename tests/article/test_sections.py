import pytest

from tests.article.papers import first_page, outline, read, references, run_in, section, texts
from tests.pdfs import BOLD, ITALIC, Page, Span, prose


def last_page():
    page = Page()
    section(page, "Results", 50)
    section(page, "Discussion", 51)
    references(page)
    return page


@pytest.mark.parametrize("labeller", ["learned", "unsupervised"])
def test_unnumbered_headings_get_their_levels_from_their_style(labeller):
    page = first_page()
    section(page, "Introduction", 1)
    section(page, "Methods", 2)
    section(page, "Cell culture", 3, size=10)
    section(page, "Media and buffers", 4, font=ITALIC, size=10)
    section(page, "Statistics", 5, size=10)
    paper = read(page, last_page(), labeller=labeller)
    assert [(s.level, s.title, s.role, s.part) for s in paper.sections] == [
        (1, "Introduction", "introduction", "body"),
        (1, "Methods", "methods", "body"),
        (2, "Cell culture", "methods", "body"),
        (3, "Media and buffers", "methods", "body"),
        (2, "Statistics", "methods", "body"),
        (1, "Results", "results", "body"),
        (1, "Discussion", "discussion", "body"),
        (1, "References", "references", "back"),
    ]


def test_numbers_give_levels_to_headings_that_look_alike():
    page = first_page()
    titles = ["1 Introduction", "2 Methods", "2.1 Data", "2.1.1 Sources", "3 Results"]
    for seed, title in enumerate(titles):
        section(page, title, seed)
    assert outline(read(page)) == list(zip([1, 1, 2, 3, 1], titles, strict=True))


def test_an_introduction_with_no_heading_is_body_text():
    page = first_page()
    page.paragraph(first := prose(80, 1), gap=20)
    page.paragraph(second := prose(80, 2), indent=12, gap=0)
    section(page, "Methods", 3)
    paper = read(page, last_page())
    assert paper.metadata.abstract == prose(70, seed=100)
    assert (paper.sections[0].title, texts(paper)[:2]) == ("", [first, second])


def test_a_heading_stays_apart_from_the_subheading_under_it():
    page = first_page()
    section(page, "Introduction", 1)
    page.line("METHODS", font=BOLD, gap=12)
    page.line("Search strategy", font=BOLD)
    page.paragraph(prose(60, 2), gap=0)
    assert [title for _, title in outline(read(page, last_page()))[1:3]] == [
        "METHODS",
        "Search strategy",
    ]


def test_a_heading_goes_on_where_a_name_in_italics_opens_its_second_line():
    page = first_page()
    section(page, "Introduction", 1)
    page.line("Survival of the larvae after infection with", font=BOLD, gap=12)
    page.line(Span("Yersinia pestis", "Times-BoldItalic"), " in the dark", font=BOLD)
    page.paragraph(prose(60, 2), gap=3)
    title = "Survival of the larvae after infection with Yersinia pestis in the dark"
    assert outline(read(page, last_page()))[1] == (2, title)


@pytest.mark.parametrize("font", [BOLD, ITALIC])
def test_run_in_headings_are_headings(font):
    page = first_page()
    section(page, "Introduction", 1)
    section(page, "Methods", 2)
    titles = ["Cell culture", "Imaging", "Statistical analysis"]
    written = [run_in(page, f"{title}.", seed, font) for seed, title in enumerate(titles)]
    paper = read(page, last_page())
    assert [(s.level, s.title, s.paragraphs[0].text) for s in paper.sections[2:5]] == [
        (2, title, text) for title, text in zip(titles, written, strict=True)
    ]


def test_a_paragraph_is_whole_across_a_page_and_a_figure():
    page, following = first_page(), Page()
    section(page, "Introduction", 1)
    words = " ".join(prose(140, 2).replace(".", "").lower().split()).capitalize() + "."
    lines = Page().paragraph(words)
    for number, line in enumerate(lines[:3]):
        page.line(line, y=690 + 12 * number)
    following.image(72, 72, 540, 250)
    following.line("Figure 1. Growth of the cells.", size=9, gap=6)
    following.paragraph(" ".join(lines[3:]), gap=20)
    section(following, "Methods", 3)
    paragraph = read(page, following, last_page()).sections[0].paragraphs[-1]
    assert paragraph.text == words
    assert [(region.page, region.start) for region in paragraph.regions] == [
        (1, 0),
        (2, len(" ".join(lines[:3])) + 1),
    ]


def test_prose_that_opens_like_a_caption_stays_prose():
    page = first_page()
    section(page, "Introduction", 1)
    written = [f"{label} shows that {prose(50, 2).lower()}" for label in ("Table 1", "Figure 2")]
    for text in written:
        page.paragraph(text, indent=12, gap=0)
    paper = read(page, last_page())
    assert (texts(paper)[1:3], paper.figures, paper.tables) == (written, [], [])


def test_statements_on_the_first_page_are_back_matter():
    page = first_page()
    section(page, "Introduction", 1)
    page.rule(72, 690, 200, 690)
    page.line(
        Span("Funding:", BOLD), " This work was paid for by the Example Trust.", y=702, size=8
    )
    page.line(Span("Competing interests:", BOLD), " The authors declare none.", size=8, gap=3)
    found = {s.role: s for s in read(page, last_page()).sections if s.part == "back"}
    assert found["funding"].paragraphs[0].text == "This work was paid for by the Example Trust."
    assert found["conflicts"].paragraphs[0].text == "The authors declare none."


def test_an_appendix_after_the_references_is_back_matter():
    page, last = first_page(), last_page()
    section(page, "Introduction", 1)
    section(last, "A Proof of the bound", 7)
    appendix = read(page, last).sections[-1]
    assert (appendix.title, appendix.level, appendix.part) == ("A Proof of the bound", 1, "back")


def test_a_printed_table_of_contents_makes_no_sections():
    page, following = first_page(), Page()
    titles = ["1. Introduction", "2. The scheme", "3. The model", "4. Conclusions"]
    for title in titles:
        page.line(title, font=BOLD, size=12, gap=8)
    for seed, title in enumerate(titles):
        section(following, title, seed)
    assert [(s.title, s.page) for s in read(page, following).sections] == [(t, 2) for t in titles]


def test_a_letter_keeps_its_text():
    page = Page()
    lines = ["Example Hospital, 12 High Street", "13 January 2009", "Dear Dr Okafor,"]
    lines += ["Thank you for the samples, which came today.", "Yours sincerely,"]
    for line in lines:
        page.line(line, gap=14)
    assert "Thank you for the samples, which came today." in " ".join(texts(read(page)))


def test_a_document_of_one_line_keeps_it():
    page = Page()
    page.line("See you on Monday.", y=40)
    assert texts(read(page)) == ["See you on Monday."]
