from functools import cache

from tests.article import papers
from tests.pdfs import BOLD, Page, pdf, prose

TITLE = papers.TITLE
MARKUP = "<script>alert(1)</script> and <img src=x onerror=alert(2)>"
FINDING = "Aspirin eases headache [1]. Metformin lowers glucose in diabetes [2]."


@cache
def paper():
    """Two pages, with a finding that cites, and three references."""
    first, second = papers.first_page(), Page()
    papers.section(first, "1 Introduction", 1)
    first.paragraph(f"{FINDING} {prose(30, 2)}", gap=8)
    papers.section(second, "2 Methods", 3)
    papers.references(second)
    return pdf(first, second)


def titled(title):
    page = Page()
    page.line(title, font=BOLD, size=15, y=100)
    page.line("Ada Okafor and Li Wei", size=12, gap=12)
    papers.section(page, "1 Introduction", 1)
    return pdf(page)


def upload(data=None, name="paper.pdf", field="file"):
    return {field: (name, paper() if data is None else data)}


def refusal(reply):
    return reply.status_code, reply.json()["code"]
