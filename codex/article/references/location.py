"""A reference's volume, issue and pages."""

import re
from typing import NamedTuple

from codex.article.identifiers import YEAR, last_page
from codex.article.references.features import Span

DASH = r"\s?[-‐‑‒–—−]+\s?"
NUMBER = r"[A-Za-z]{0,5}\d[\dA-Za-z]*(?:\.e\d+)?|\b(?:[ivxlc]+|[IVXLC]+)\b(?!\.? ?\d)"
VOLUME = re.compile(
    rf"(?:(?i:vol(?:ume)?|no?|v)\.?\s?)?((?:{NUMBER})(?:[-–](?:\d{{1,4}}|[A-Za-z])\b)?)"
)
PAGES = re.compile(rf"(?:pp?\.\s?|pp)?({NUMBER})(?:{DASH}({NUMBER}))?")
# After a journal's name these say more surely than the model can: 12(3):45-67 and 2020, 12, 45.
PLAIN = re.compile(
    rf"(?P<dated>{YEAR}, )?(?<![\w./:–-])(?P<volume>\d{{1,4}}(?:[-–]\d{{1,4}})?)"
    r" ?(?:\((?P<issue>[^()]{1,15})\))? ?(?(dated),|:) ?"
    rf"(?P<pages>[A-Za-z]{{0,3}}\d++[A-Z]?(?:\.e\d+)?(?:{DASH}[A-Za-z]{{0,3}}\d+)?+)(?! ?[(:])"
)
LIKE_YEARS = re.compile(
    r"(?<=[.,:] )(?:1[6-8]\d\d|19[0-7]\d)[-–]\d{2,4}(?=[.,])"
)  # pages, untagged
REACH = 25  # characters between a journal's name and its volume


class Location(NamedTuple):
    volume: str | None
    issue: str | None
    first_page: str | None
    last_page: str | None


def read_location(text: str, spans: dict[str, list[Span]]) -> Location:
    def tagged(field: str) -> list[str]:
        """Numbers after the journal's name come first: others may be part of the title."""
        ordered = sorted(spans[field], key=lambda span: span[0] < named)
        return [text[start:end] for start, end in ordered] or [""]

    named = spans["journal"][-1][1] if spans["journal"] else 0
    volume, issue, pages = (
        tagged("volume")[0],
        tagged("issue")[0],
        max(tagged("pages")[::-1], key=len),
    )
    plain = PLAIN.search(text, named) if named else None
    if plain and _is_volume(plain, text[named : plain.start()], text):
        volume, issue, pages = plain["volume"], plain["issue"] or "", plain["pages"]
    if not pages and (
        dated := LIKE_YEARS.search(text, max(named, *(e for _, e in [(0, 0), *spans["title"]])))
    ):
        pages = dated[0]
    first, last = found.groups() if (found := PAGES.search(pages)) else (None, None)
    return Location(_number(volume), _number(issue), first, first and last_page(first, last))


def _is_volume(plain: re.Match[str], before: str, text: str) -> bool:
    """Some journals number their volumes by year, which is then printed twice."""
    if len(before) > REACH or re.search(r"(?i)\b(?:no?|issue|suppl|pt)\b\W*$", before):
        return False
    return not re.fullmatch(YEAR, plain["volume"]) or len(re.findall(rf"\b{YEAR}\b", text)) > 1


def _number(text: str) -> str | None:
    match = VOLUME.search(text)
    return match[1] if match else None
