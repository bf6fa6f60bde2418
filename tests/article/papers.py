"""Small articles for tests of the whole structure."""

from codex.pipeline.options import Options
from codex.pipeline.stages import extract
from tests.pdfs import BOLD, ITALIC, Page, Span, pdf, prose

TITLE = "Growth of cells in the dark and in the light"


def first_page():
    page = Page()
    page.line(TITLE, font=BOLD, size=17, y=100)
    page.line("Ada Okafor, Li Wei and Jonas Berg", size=12, gap=12)
    page.line("Department of Biology, University of Lagos, Nigeria", font=ITALIC, size=9, gap=6)
    page.line("Abstract", font=BOLD, size=10, gap=16)
    page.paragraph(prose(70, seed=100), size=9, gap=2)
    return page


def section(page, title, seed, font=BOLD, size=12):
    """A heading and a paragraph, whose text is returned."""
    page.line(title, font=font, size=size, gap=12)
    page.paragraph(text := prose(60, seed), gap=3)
    return text


def run_in(page, title, seed, font=BOLD):
    page.line(Span(title, font), " We kept the samples of each group in the dark for one", gap=8)
    page.paragraph(rest := prose(40, seed).lower(), gap=0)
    return "We kept the samples of each group in the dark for one " + rest


def references(page):
    page.line("References", font=BOLD, size=12, gap=12)
    for number, name in enumerate(["Smith J", "Jones K", "Brown L"], 1):
        page.line(f"{number}. {name}. Cells in the dark. Cell Rep. 2019;12:33-41.", size=9, gap=2)


def read(*pages, **options):
    return extract(pdf(*pages), "paper.pdf", Options(structure_only=True, **options))


def outline(document):
    return [(section.level, section.title) for section in document.sections]


def texts(document):
    return [paragraph.text for paragraph in document.paragraphs()]
