"""Tables on generated pages, and what comes back from them."""

import codex
from tests.pdfs import BOLD, Page, pdf, prose

XS = (72, 200, 290, 380)
HEADER = ["Drug", "Dose (mg)", "Patients", "Rate (%)"]
ROWS = [
    ["Metformin", "1000", "982", "12.4"],
    ["Aspirin", "75", "611", "6.1"],
    ["Atorvastatin", "20", "574", "5.2"],
    ["Lisinopril", "10", "438", "9.6"],
]


def text_page():
    page = Page()
    page.paragraph(prose(90))
    return page


def add_caption(page, text="Table 1. Adverse events by drug.", x=None):
    page.line(text, x=x, font=BOLD, size=9, gap=16)


def add_rule(page, x0=70, x1=440):
    page.rule(x0, page.y + 5, x1, page.y + 5)
    page.y += 3


def add_table(page, rows=ROWS, header=HEADER, xs=XS, ruled=True):
    """With three rules, or none."""
    for block in ([], [header] if header else [], rows):
        for row in block:
            page.row(row, xs)
        if ruled:
            add_rule(page, xs[0] - 2, xs[-1] + 60)


def add_text(page):
    page.paragraph(prose(70, seed=1), gap=22)


def read(*pages, **options):
    return codex.extract(pdf(*pages), structure_only=True, **options)


def texts(table):
    """Row by row; a spanning cell stands in its first place."""
    rows = {}
    for cell in table.cells:
        rows.setdefault(cell.row, []).append(cell.text)
    return list(rows.values())


def body_text(document):
    return " ".join(paragraph.text for paragraph in document.paragraphs())
