"""The fields of a printed reference."""

import re
from collections import defaultdict
from functools import cache

from codex.article.identifiers import YEAR, find_dois
from codex.article.names import cited_people
from codex.article.references.features import KIND, TEMPLATES, Token, tokenize
from codex.document import Reference
from codex.learn.crf import Crf
from codex.learn.modelfile import load_model
from codex.resources import shipped

Span = tuple[int, int]

SAME_AUTHORS = re.compile(r"(?:[—―⸺⸻]+|[-–_](?:\s?[-–_])+|(?:Idem|Id\.)(?!\w))[\s.,:]*")
A_YEAR = re.compile(rf"(?<![\w/.-]){YEAR}(?!\d)")
NUMBER = r"[A-Za-z]{0,5}\d[\dA-Za-z]*|\b[ivxlc]+\b|\b[IVXLC]+\b"
VOLUME = re.compile(rf"(?:(?i:vol(?:ume)?|no)\.?\s?)?({NUMBER})")
PAGES = re.compile(rf"(?:pp\.?\s?)?({NUMBER})(?:\s?[-‐‑‒–—−]+\s?({NUMBER}))?")
MEDIUM = re.compile(r"\s*\[(?:Internet|J|M|C|D|[Oo]nline|in \w+)\]?$")
BRACKETS = (("(", ")"), ("[", "]"))


@cache
def shipped_crf() -> Crf:
    return Crf(load_model(shipped("models", "references.npz"), KIND), TEMPLATES)


def parse_references(entries: list[str], crf: Crf | None = None) -> list[Reference]:
    """Parse the entries of one list, given without their numbers."""
    # The model never saw a dash for "the same authors", so it is shown a name in its place.
    dashes = [SAME_AUTHORS.match(entry) for entry in entries]
    texts = [
        f"Same, A. {entry[dash.end() :]}" if dash else entry
        for entry, dash in zip(entries, dashes, strict=True)
    ]
    tokenized = [tokenize(text) for text in texts]
    taggings = (crf or shipped_crf()).tag([columns for _, columns in tokenized])
    references: list[Reference] = []
    for i, ((tokens, _), tagging) in enumerate(zip(tokenized, taggings, strict=True)):
        reference = _reference(texts[i], _spans(tokens, tagging.tags))
        if dashes[i]:
            reference.raw = entries[i]
            reference.authors[:1] = references[-1].authors if references else []
        references.append(reference)
    return references


def _spans(tokens: list[Token], tags: list[str]) -> dict[str, list[Span]]:
    spans: dict[str, list[Span]] = defaultdict(list)
    previous = ""
    for token, tag in zip(tokens, tags, strict=True):
        field = tag.removeprefix("B-")
        start = spans[field].pop()[0] if field == previous else token.start
        spans[field].append((start, token.end))
        previous = field
    return spans


def _reference(text: str, spans: dict[str, list[Span]]) -> Reference:
    def first(field: str) -> str:
        return _phrase(text, *spans[field][0]) if spans[field] else ""

    def with_stop(field: str) -> str:
        start, end = spans[field][0] if spans[field] else (0, 0)
        initial = end > 0 and text[end - 2 : end - 1] in " .-" and text[end : end + 1] == "."
        return text[start : end + initial]

    dates = " ".join(text[start:end] for start, end in spans["date"])
    year = re.search(YEAR, dates) or A_YEAR.search(text)
    volume, issue = VOLUME.search(first("volume")), VOLUME.search(first("issue"))
    pages = PAGES.search(first("pages"))
    # An edited book is cited by its editors.
    edited = spans["editor"] and not spans["author"]
    return Reference(
        raw=text,
        authors=cited_people(with_stop("editor" if edited else "author")),
        title=MEDIUM.sub("", first("title")) or None,
        journal=MEDIUM.sub("", first("journal") or first("book")).removeprefix("In ") or None,
        year=int(year[0]) if year else None,
        volume=volume[1] if volume else None,
        issue=issue[1] if issue else None,
        first_page=pages[1] if pages else None,
        last_page=_last_page(pages[1], pages[2]) if pages and pages[2] else None,
        doi=next(iter(find_dois(text)), None),
    )


def _phrase(text: str, start: int, end: int) -> str:
    """A span of words, with the marks around it that belong to it."""
    for opening, closing in BRACKETS:
        balance = text.count(opening, start, end) - text.count(closing, start, end)
        if balance > 0 and (close := text.find(closing, end, end + 3)) >= 0:
            end = close + 1
        elif balance < 0 and text[start - 1 : start] == opening:
            start -= 1
    return text[start : end + (text[end : end + 1] in ("?", "!", "+"))]


def _last_page(first: str, last: str) -> str:
    """The end of a range in full: 1123-9 ends at 1129."""
    shortened = last.isdecimal() and len(last) < len(first)
    return first[: -len(last)] + last if shortened else last
