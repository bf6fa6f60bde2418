import pytest

from codex.article.pointers import add_pointers
from codex.document import Figure, Paragraph, Table
from tests.article.papers import first_page, read, section, texts
from tests.pdfs import BOLD, ITALIC, Page, Span, prose


def around(page):
    """The page, as the second of an article."""
    first = first_page()
    section(first, "Introduction", 1)
    section(page, "Discussion", 2)
    return read(first, page)


def test_a_figure_of_several_panels_is_one_figure():
    page = Page()
    for number, letter in enumerate("ABCD"):
        x, top = 100 + 220 * (number % 2), 160 + 130 * (number // 2)
        page.line(letter, x=x, y=top - 4, font=BOLD)
        page.image(x, top, x + 190, top + 110)
    page.line(Span("Figure 1.", BOLD), " Growth in the four groups (A to D).", size=9, gap=8)
    page.line("doi:10.1234/example.g001", size=9)
    (figure,) = around(page).figures
    assert (figure.label, figure.caption) == ("Figure 1", "Growth in the four groups (A to D).")
    assert figure.bbox == pytest.approx((100, 148, 510, 400), abs=2)


def test_a_label_over_the_figure_finds_the_caption_under_it():
    page = Page()
    page.line("Figure 1", font=BOLD, size=9)
    page.image(72, 90, 540, 300)
    page.paragraph(caption := prose(30, 5), size=8)
    assert [(f.label, f.caption) for f in around(page).figures] == [("Figure 1", caption)]


def test_a_display_equation_has_its_number_and_a_linear_text():
    page = Page()
    page.paragraph(prose(50, 3) + " The rate is")
    page.line(Span("r", ITALIC), " =", x=270, y=160)
    page.line(Span("a", ITALIC), " + 1", x=290, y=153)
    page.rule(289, 157, 313, 157)
    page.line("2", x=298, y=167)
    page.line("(1)", x=528, y=160)
    page.paragraph("where " + prose(40, 4).lower(), y=190)
    paper = around(page)
    assert [(e.number, e.text, e.page) for e in paper.equations] == [("1", "r = (a + 1)/2", 2)]
    assert "=" not in "".join(texts(paper))


def test_lists_and_footnotes_are_labelled():
    page = Page()
    page.paragraph(prose(50, 3) + " We made three changes:")
    items = [prose(10, seed) for seed in range(3)]
    for item in items:
        page.line("•", x=84, gap=4)
        page.line(item, x=96, y=page.y)
    section(page, "Results", 4)
    first = first_page()
    section(first, "Introduction", 1)
    page.rule(72, 700, 200, 700)
    page.line(Span("1", size=5.5, rise=3), "The code is given with the data.", size=8, y=711)
    paper = read(first, page)
    assert [p.text for p in paper.paragraphs() if p.kind == "list_item"] == [
        f"• {item}" for item in items
    ]
    assert [note.text for note in paper.footnotes] == ["¹The code is given with the data."]


@pytest.mark.parametrize(
    ("text", "pointers"),
    [
        ("as in Fig. 3a and Table 2.", [("Fig. 3a", ["f3"]), ("Table 2", ["t2"])]),
        ("see Figures 1–3", [("Figures 1–3", ["f1", "f2", "f3"])]),
        ("In Table 2, 1 patient died", [("Table 2", ["t2"])]),
        ("Supplementary Table 1 and Table 9", []),
    ],
)
def test_mentions_point_at_their_floats(text, pointers):
    figures = [
        Figure(id=f"f{n}", label=f"Figure {n}", page=1, bbox=(0, 0, 1, 1)) for n in (1, 2, 3)
    ]
    tables = [Table(id=f"t{n}", label=f"Table {n}") for n in (1, 2)]
    paragraph = Paragraph(id="p0", text=text)
    add_pointers([paragraph], figures + tables)
    assert [(text[p.start : p.end], p.targets) for p in paragraph.pointers] == pointers


def test_a_caption_at_the_side_finds_its_picture():
    page = Page()
    page.paragraph("Fig. 1 " + prose(25, 5), y=110, width=110, size=8)
    page.image(200, 100, 540, 320)
    assert [figure.bbox for figure in around(page).figures] == [(200, 100, 540, 320)]


def test_a_caption_goes_on_in_a_second_column():
    page = Page()
    page.image(72, 90, 540, 300)
    page.paragraph("Fig. 1 " + (left := prose(40, 5)[:-1]), y=315, width=224, size=8)
    page.paragraph(right := prose(40, 6).lower(), x=316, y=315, width=224, size=8)
    assert [figure.caption for figure in around(page).figures] == [f"{left} {right}"]


def test_the_only_figure_needs_no_number():
    page = Page()
    page.line("Figure", font=BOLD, size=9, y=110)
    page.line("Timeline of the three cases and their contacts", size=9)
    page.image(72, 130, 540, 300)
    (figure,) = around(page).figures
    assert (figure.label, figure.caption) == (
        "Figure",
        "Timeline of the three cases and their contacts",
    )


@pytest.mark.parametrize(
    ("here", "there"),
    [
        (["Fig. 1 (See legend on next page.)"], ["Fig. 1 Growth by day. Bars show the range."]),
        (
            ["Fig. 1 Growth by day.", "Fig. 1 continued on next page"],
            ["Fig. 1 continued", "Bars show the range."],
        ),
    ],
)
def test_a_caption_that_is_parted_between_pages_makes_one_figure(here, there):
    first, page, following = first_page(), Page(), Page(y=100)
    section(first, "Introduction", 1)
    page.image(72, 90, 540, 600)
    for sheet, lines in ((page, here), (following, there)):
        for line in lines:
            sheet.line(line, size=8)
    section(following, "Discussion", 2)
    assert [(f.caption, f.page) for f in read(first, page, following).figures] == [
        ("Growth by day. Bars show the range.", 2)
    ]
