"""Small papers for the tests of metadata and references."""

from codex.document import Label
from codex.layout import lay_out, read_layout
from codex.pdf import read_pdf
from tests.pdfs import BOLD, ITALIC, Page, Span, pdf, prose

TITLE = "Seasonal growth of river algae in a warming valley"
ABSTRACT = "We counted algae in the river for three years. " + prose(70, seed=1)


def mark(text):
    return Span(text, size=7, rise=4)


def title_page(*byline, places=(("Department of Botany, University of Leeds, Leeds, UK",),)):
    """A page as far as the end of its abstract."""
    page = Page()
    page.line(TITLE, font=BOLD, size=18, gap=10)
    page.line(*byline or ["Ada Okafor and Bruno Lindqvist"], size=12, gap=10)
    for i, place in enumerate(places):
        page.line(*place, font=ITALIC, size=9, gap=0 if i else 6)
    page.line("Abstract", font=BOLD, size=11, gap=14)
    page.paragraph(ABSTRACT, size=9)
    return page


def with_body(page, words=230):
    page.line("1 Introduction", font=BOLD, size=12, gap=14)
    page.paragraph(prose(words // 2, seed=2))
    page.paragraph(prose(words // 2, seed=3))
    return page


def list_page():
    """A last page, as far as the heading of its references."""
    page = Page()
    page.line("4 Conclusion", font=BOLD, size=12)
    page.paragraph(prose(120, seed=4))
    page.line("References", font=BOLD, size=12, gap=14)
    page.y += 6
    return page


def labelled(*pages, **options):
    return lay_out(read_pdf(pdf(*pages, **options)))


def unlabelled(*pages, **starts):
    """Every line is a paragraph's, but for those given as in `author="Ada"` by how they start."""
    layout = read_layout(read_pdf(pdf(*pages)))
    for line in layout.lines():
        line.label = next(
            (Label(name) for name, start in starts.items() if line.text.startswith(start)),
            Label.PARAGRAPH,
        )
    return layout
