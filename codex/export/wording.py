"""Names, captions and other small texts that several formats put the same way."""

import re
from urllib.parse import quote

from codex.document import Equation, Figure, Metadata, Person, Reference, Table

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FAMILY_FIRST = re.compile("[\u4e00-\u9fff\uac00-\ud7a3]+")
_BULLET = re.compile(r"[•◦▪■●○‣∙·]\s*(?=\S)|[-–—*]\s+(?=\S)")


def legible(text: str) -> str:
    """Control characters, which XML forbids and terminals obey, become U+FFFD. Offsets hold."""
    return text if text.isprintable() else _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(legible(text).split())


def joined(separator: str, *parts: str | int | None) -> str:
    """The parts that are known."""
    return separator.join(str(part) for part in parts if part)


def full_name(person: Person) -> str:
    """Chinese and Korean names, in their own scripts, have the family name first."""
    if person.given and _FAMILY_FIRST.fullmatch(whole := person.family + person.given):
        return whole
    return joined(" ", person.given, person.family)


def full_caption(item: Figure | Table) -> str:
    return joined(". ", item.label, item.caption)


def full_equation(equation: Equation) -> str:
    return joined(" ", equation.text, equation.number and f"({equation.number})")


def full_reference(reference: Reference) -> str:
    return joined(" ", reference.label and f"[{reference.label}]", reference.raw)


def page_range(work: Metadata | Reference, dash: str) -> str:
    return joined(dash, work.first_page, work.last_page) if work.first_page else ""


def imprint(metadata: Metadata) -> str:
    """Where a paper appeared: "Cell 12(3), 33–41, 2019, doi:10.1/x"."""
    volume = joined("", metadata.volume, metadata.issue and f"({metadata.issue})")
    return joined(
        ", ",
        joined(" ", metadata.journal, volume),
        page_range(metadata, "–"),
        metadata.year,
        metadata.doi and f"doi:{metadata.doi}",
        metadata.arxiv_id and f"arXiv:{metadata.arxiv_id}",
    )


def doi_url(doi: str) -> str:
    return "https://doi.org/" + quote(doi, safe="/():;")


def bullet_length(text: str) -> int:
    """How much of a list item is its printed bullet."""
    bullet = _BULLET.match(text)
    return bullet.end() if bullet else 0
