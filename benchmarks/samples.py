"""Generated PDFs for the benchmarks."""

import random

from reportlab.pdfgen.canvas import Canvas

from tests.pdfs import BOLD, EMBEDDED, Page, Span, prose

DRUGS = ["Metformin", "Aspirin", "Warfarin", "Insulin"]
COLUMNS = [72, 200, 300, 400]
ENTRIES_A_PAGE, ROWS_A_PAGE, SENTENCES_A_PAGE = 20, 25, 50


def article(chapters: int) -> list[Page]:
    """A title page, a page for each chapter, and references."""
    return [front(), *(chapter(number + 1) for number in range(chapters)), references()]


def front() -> Page:
    page = Page()
    page.line("Growth of cells under four drugs", font=BOLD, size=18, centred=True)
    authors = "Ada Berg", Span("1", size=6, rise=4), ", Tom Novak", Span("2", size=6, rise=4)
    page.line(*authors, size=12, gap=10, centred=True)
    page.line("1 Department of Biology, Example University, Sweden", size=9, gap=6, centred=True)
    page.line("Abstract", font=BOLD, size=12, gap=20)
    page.paragraph(prose(120), font=EMBEDDED, size=9)
    return page


def chapter(number: int) -> Page:
    page = Page()
    page.line(f"{number} Results of trial {number}", font=BOLD, size=13)
    for part in range(3):
        page.paragraph(f"{prose(90, 3 * number + part)} Aspirin eases pain [1-3].", indent=12)
    page.line(f"Table {number}. Doses and rates.", size=9, gap=14)
    page.rule(72, page.y + 4, 480, page.y + 4)
    page.row(["Drug", "Dose", "Patients", "Rate"], COLUMNS, BOLD)
    for row, drug in enumerate(DRUGS, 1):
        page.row([drug, str(25 * row), str(number + row), f"{row / 7:.2f}"], COLUMNS)
    page.rule(72, page.y + 5, 480, page.y + 5)
    page.image(150, page.y + 30, 450, page.y + 170)
    page.line(f"Figure {number}. Cells after one week.", size=9, gap=6)
    page.line(str(number + 1), y=750, centred=True)
    return page


def references(first: int = 1, count: int = 8) -> Page:
    page = Page()
    if first == 1:
        page.line("References", font=BOLD, size=13)
    for number in range(first, first + count):
        entry = f"[{number}] Berg A, Ito Y. {prose(14, number)} J Cell Growth. 2019;{number}:33-41."
        page.paragraph(entry, x=90, size=9, gap=2, indent=-18)
    return page


def review(entries: int) -> list[Page]:
    """An article with a long reference list."""
    listed = (references(first, ENTRIES_A_PAGE) for first in range(1, entries, ENTRIES_A_PAGE))
    return [front(), chapter(1), *listed]


def long_table(cells: int) -> list[Page]:
    """One table of drugs that goes on from page to page."""
    pages = []
    for first in range(0, cells // len(COLUMNS), ROWS_A_PAGE):
        page = Page()
        page.line("Table 1. (continued)" if first else "Table 1. Doses and rates.", size=9)
        page.rule(72, page.y + 4, 480, page.y + 4)
        page.row(["Drug", "Dose", "Patients", "Rate"], COLUMNS, BOLD)
        for row in range(first, first + ROWS_A_PAGE):
            page.row([DRUGS[row % 4], str(25 * row), str(row + 7), f"{row / 7:.2f}"], COLUMNS)
        page.rule(72, page.y + 5, 480, page.y + 5)
        pages.append(page)
    return [front(), *pages]


def case_series(mentions: int) -> list[Page]:
    """Prose with four mentions in each sentence, one of them unlike any other."""
    pages = []
    for first in range(0, mentions // 4, SENTENCES_A_PAGE):
        page = Page()
        sentences = (
            f"{DRUGS[n % 4]} at {n + 1} mg caused nausea and fever in patients."
            for n in range(first, first + SENTENCES_A_PAGE)
        )
        page.paragraph(" ".join(sentences))
        pages.append(page)
    return [front(), *pages]


def plot(points: int) -> Page:
    """A page of text with a scatter plot, each of whose points is a path of its own."""
    page = Page()
    page.paragraph(prose(150))

    def scatter(canvas: Canvas) -> None:
        chance = random.Random(0)
        for _ in range(points):
            canvas.circle(chance.uniform(100, 500), chance.uniform(250, 550), 0.6, stroke=0, fill=1)

    page.draw(scatter)
    page.line("Figure 1. Every cell that was measured.", y=565, size=9)
    return page
